"""Chapter 12 backwards: from what a binomial count does to the chance of a hit."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, written
from dicebook.classroom.problems.choices import Choices
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, InParts, family
from dicebook.classroom.problems.look_up import rounded
from dicebook.statistics.backwards import least_chance
from dicebook.statistics.binomial import binomial
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, paragraph

# Thus the longest bar fits on a phone, also where a block is as wide as a Japanese letter.
_BLOCK, _TALLEST = Fraction(3, 100), Fraction(42, 100)


def _bar(count: int, chance: Fraction) -> str:
    """Counts have one digit, so the bars start in line in any font."""
    blocks = "\N{FULL BLOCK}" * int(rounded(chance / _BLOCK, 0))
    return " ".join(filter(None, [f"{count}:", blocks, numbers.percent(chance, 1)]))


@family(12, N_("Matching a histogram"))
def histogram(draw: Draw) -> InParts | None:
    count = draw.whole(5, 9)
    # Two chances and their mirror images, so that the list itself favours none of them.
    pair = draw.some([Fraction(percent, 100) for percent in range(10, 50, 5)], 2)
    chances = [*pair, *(1 - chance for chance in pair)]
    chance = draw.one(chances)
    hits, mean = binomial(count, chance), count * chance
    bars = [rounded(hits[k], 3) for k in hits]
    peaks = {int((count + 1) * one) for one in chances}
    has_ties = any((count + 1) * one % 1 == 0 for one in chances)
    above = bars[int(mean) + 1 :]
    answer = sum(above, Fraction(0))
    # The complement of the other bars must pass too, and so must the unrounded chances.
    others = (1 - sum(bars) + answer, hits.at_least(int(mean) + 1))
    is_robust = all(abs(other - answer) < answer / 300 for other in others)
    if len(peaks) < len(chances) or has_ties or max(bars) > _TALLEST or not is_robust:
        return None
    story = draw.sentence(
        N_("An archer shoots {count} arrows, and X counts her hits."),
        N_("A player takes {count} free throws, and X counts his hits."),
        N_("A wheel is spun {count} times. A stop on gold is a hit, and X counts the hits."),
        count=count,
    )
    setting = paragraph(
        story, _("X is binomial. Its histogram has a bar for each value, with that value's chance.")
    )
    choices = Choices(
        draw, {one: _("A hit has the chance {chance}.", chance=written(one)) for one in chances}
    )
    match = choices.part(
        _("Which sentence matches the histogram?"),
        [
            _(
                "The longest bar is less than 1 away from the mean, which is the number of trials "
                "times the chance of a hit. Try each chance."
            ),
            _("Here the longest bar is at {peak}.", peak=hits.mode),
        ],
        chance,
        lambda wrong: (
            _("That is the chance of a miss. Its histogram is the mirror image.")
            if wrong == 1 - chance
            else _("With that chance, the longest bar would be elsewhere.")
        ),
        points=2,
    )

    def beyond(own: Sequence[Fraction]) -> Fraction | None:
        due = sum(bars[int(own[1]) + 1 :], Fraction(0))
        return due if own[1] > 0 and 0 < due < 1 else None

    average = Draft(
        _("What is the mean of X?"),
        [
            _("Multiply the number of trials by the chance of a hit."),
            worked("{} × {}", count, chance, result=mean),
        ],
        mean,
        {hits.mode: _("That is the likeliest value. The mean need not be a whole number.")},
        follow=lambda own: count * choices.meaning(own[0]),
    )
    tail = Draft(
        _("What is the chance that X is greater than its mean?"),
        [
            _("Add up the bars of the values above the mean."),
            worked(sum_of("{}", len(above)), *above, result=answer),
        ],
        answer,
        {
            1 - answer: _("That is the chance of the opposite."),
            Fraction(1, 2): _("The mean need not split the chances in half."),
        },
        follow=beyond,
    )
    return InParts(
        "\n".join([setting, *(_bar(k, bar) for k, bar in enumerate(bars))]),
        [match, average, tail],
        {"count": count, "bars": bars, "chances": sorted(chances)},
    )


@family(12, N_("The least chance of a hit"))
def least_p(draw: Draw) -> Draft | None:
    count, goal = draw.whole(3, 30), Fraction(draw.one((75, 80, 90, 95, 98, 99)), 100)
    risk = 1 - goal
    # From 0.1 to 0.2, rounding up to three digits, as a least value invites, can miss the margin.
    if Fraction(8, 10) ** count <= risk <= Fraction(9, 10) ** count:
        return None
    question = draw.sentence(
        N_(
            "A stall wants at least one of {count} spins of its wheel to win, with a chance of at "
            "least {goal}. What is the least chance of a win that one spin must have?"
        ),
        N_(
            "A gardener puts {count} seeds in a pot. They sprout independently, and at least one "
            "should do so with a chance of at least {goal}. What is the least chance of sprouting "
            "that one seed must have?"
        ),
        N_(
            "A sensor sends its signal {count} times, independently. It should get through at "
            "least once with a chance of at least {goal}. What is the least chance of getting "
            "through that one signal must have?"
        ),
        count=count,
        goal=as_percent(goal),
    )
    answer = least_chance(count, 1, goal)
    return Draft(
        question,
        [
            _(
                "Go to the opposite: all n tries fail with the chance (1 − p)ⁿ. Set that equal to "
                "the risk that is allowed, and take the nth root."
            ),
            worked("1 − {}", goal, result=risk),
            worked("1 − {}^(1/{})", risk, count, result=answer),
        ],
        answer,
        {
            goal / count: _("The chances of the tries overlap, and do not add."),
            1 - answer: _("That is the chance that one try fails."),
            least_chance(count, count, goal): _("That makes all tries succeed. One is enough."),
            least_chance(count, 1, risk): _("Take the root of the risk, and not of the goal."),
        },
        {"count": count, "goal": goal},
        bound="at least",
    )
