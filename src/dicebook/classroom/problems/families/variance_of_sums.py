"""Chapter 13: the distribution and the variance of a sum."""

from collections import Counter
from fractions import Fraction
from math import sqrt

from dicebook.classroom.problems.calculation import sum_of, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.distribution import Distribution
from dicebook.throws import spell
from dicebook.wording.sentences import N_, _, listed, paragraph


@family(13, N_("The distribution of a sum"))
def convolution(draw: Draw) -> Draft | None:
    return _convolution(draw, [6, 6])


@family(13, N_("The distribution of a sum"), replaces=convolution)
def repainted_dice(draw: Draw) -> Draft | None:
    return _convolution(draw, draw.some((4, 6, 8, 10), 2))


def _convolution(draw: Draw, sides: list[int]) -> Draft | None:
    red, blue = (sorted(draw.whole(0, 5) for _face in range(count)) for count in sides)
    first, second, total = Counter(red), Counter(blue), draw.whole(3, 7)
    splits = [face for face in first if total - face in second]
    if len(splits) < 2:
        return None
    answer = (Distribution.of(red) + Distribution.of(blue))[total]
    question = _(
        "Two fair dice have been repainted. The red one shows {red}, and the blue one {blue}. "
        "What is the chance that their total is {total}?",
        red=spell(red),
        blue=spell(blue),
        total=total,
    )
    terms = (n for face in splits for n in (first[face], len(red), second[total - face], len(blue)))
    return Draft(
        question,
        [
            _(
                "With red first, the total can be split in these ways: {splits}.",
                splits=listed(spell((face, total - face)) for face in splits),
            ),
            _("Multiply the two chances for each split, and add."),
            worked(sum_of("{}/{} × {}/{}", len(splits)), *terms, result=answer),
        ],
        answer,
        {
            Fraction(len(splits), len(red) * len(blue)): _(
                "A number that stands on several faces is more likely."
            ),
            Fraction(len(splits), len(first) * len(second)): _(
                "The splits are not equally likely."
            ),
        },
        {"red": red, "blue": blue, "total": total},
    )


@family(13, N_("Variances add"))
def spread_of_sum(draw: Draw) -> Draft:
    count, each, other = draw.whole(2, 9), draw.whole(2, 12), draw.whole(3, 20)
    question = draw.sentence(
        N_(
            "A game has {count} rounds and a final, all independent. Each round's points have the "
            "standard deviation {each}, and the final's have {other}. What is the standard "
            "deviation of the total?"
        ),
        N_(
            "A bag holds {count} plums and a pear. Each plum's weight has the standard deviation "
            "{each} g, and the pear's has {other} g, all independently. What is the standard "
            "deviation of their total, in grams?"
        ),
        N_(
            "You play {count} rounds, each with the standard deviation {each}. Your opponent's "
            "total has the standard deviation {other}. All are independent. What is the standard "
            "deviation of your total minus your opponent's?"
        ),
        count=count,
        each=each,
        other=other,
    )
    variance = count * each**2 + other**2
    return Draft(
        question,
        [
            _("Variances of independent parts add, whether a part is added or taken away."),
            worked("{} × {}^2 + {}^2", count, each, other, result=variance),
            _("The standard deviation is the root of the variance."),
            worked("√{}", variance, result=sqrt(variance)),
        ],
        sqrt(variance),
        {
            count * each + other: _("Standard deviations do not add. Variances do."),
            variance: _("That is the variance. Take its root."),
            sqrt((count * each) ** 2 + other**2): _(
                "Several independent parts vary less than one part multiplied."
            ),
        },
        {"count": count, "each": each, "other": other},
    )


@family(13, N_("Variables that move together"))
def correlated_sum(draw: Draw) -> Draft:
    first, second, correlation = draw.whole(3, 15), draw.whole(3, 15), draw.percent(-80, 80, 10)
    story = draw.sentence(
        N_(
            "A player's upper and lower scores have the standard deviations {first} and {second}, "
            "and the correlation {correlation}."
        ),
        N_(
            "A stall's daily sales of ice cream and of drinks have the standard deviations {first} "
            "and {second}, and the correlation {correlation}."
        ),
        first=first,
        second=second,
        correlation=written(correlation),
    )
    covariance, apart = correlation * first * second, first**2 + second**2
    variance = apart + 2 * covariance
    return Draft(
        paragraph(story, _("What is the standard deviation of their sum?")),
        [
            _("The covariance is the correlation times both standard deviations."),
            worked("{} × {} × {}", correlation, first, second, result=covariance),
            _("Add both variances and twice the covariance."),
            worked("{}^2 + {}^2 + 2 × {}", first, second, covariance, result=variance),
            _("The standard deviation is the root of the variance."),
            worked("√{}", variance, result=sqrt(variance)),
        ],
        sqrt(variance),
        {
            sqrt(apart): _("They are not independent, so the covariance counts too."),
            sqrt(apart + covariance): _("The covariance counts twice."),
            first + second: _("Standard deviations do not add. Variances do."),
        },
        {"first": first, "second": second, "correlation": correlation},
    )
