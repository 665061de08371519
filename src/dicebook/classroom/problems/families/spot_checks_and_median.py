"""Chapter 3: what examples can miss, and the median."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import sum_of, worked
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family, with_mistakes
from dicebook.distribution import Distribution
from dicebook.wording.sentences import N_, _, all_of, ngettext, paragraph


@family(3, N_("What spot checks miss"))
def missed_fault(draw: Draw) -> Draft:
    dice, checks = draw.whole(3, 5), draw.whole(5, 40, 5)
    outcomes = 6**dice
    wrong = 6 ** (dice - 3) * draw.whole(2, 20)
    passes = 1 - Fraction(wrong, outcomes)
    question = draw.sentence(
        N_(
            "A scorer is wrong on {wrong} of the {outcomes} outcomes of {dice} dice. You try it on "
            "{checks} random throws. What is the chance that it gets all of them right?"
        ),
        N_(
            "A table of {outcomes} entries has {wrong} misprints. You check {checks} entries, each "
            "picked at random, so that one may be picked again. What is the chance that you find "
            "none?"
        ),
        wrong=wrong,
        outcomes=outcomes,
        dice=dice,
        checks=checks,
    )
    return Draft(
        question,
        [
            _("First find the chance that one check shows nothing wrong."),
            worked("1 − {}/{}", wrong, outcomes, result=passes),
            _("The checks are independent, so their chances multiply."),
            worked("{}^{}", passes, checks, result=passes**checks),
        ],
        passes**checks,
        {
            1 - passes**checks: _("That is the chance that a fault is found."),
            1 - checks * (1 - passes): _("The chances of finding a fault overlap, and do not add."),
        },
        {"outcomes": outcomes, "wrong": wrong, "checks": checks},
    )


@family(3, N_("Median and mean"))
def median_and_mean(draw: Draw) -> Draft | None:
    values = [*sorted(draw.some(range(0, 500, 50), 4)), draw.whole(1000, 4000, 500)]
    counts = [draw.whole(3, 9), draw.whole(3, 9), draw.whole(2, 5), draw.whole(1, 4), 1]
    return _mean_minus_median(draw, values, counts)


@family(3, N_("Median and mean"), replaces=median_and_mean)
def skewed_results(draw: Draw) -> Draft | None:
    values = [*sorted(draw.some(range(0, 500, 50), 5)), draw.whole(1000, 4000, 500)]
    counts = [*(draw.whole(1, 7) for _value in values[:-1]), 1]
    if (draft := _mean_minus_median(draw, values, counts)) is None:
        return None
    data = Distribution.of_counts(dict(zip(values, counts, strict=True)))
    commonest = (value for value, n in zip(values, counts, strict=True) if n == max(counts))
    hint = _("The median is the result in the middle, and not the commonest.")
    return with_mistakes(draft, {data.mean - value: hint for value in commonest})


def _mean_minus_median(draw: Draw, values: list[int], counts: list[int]) -> Draft | None:
    size, kinds = sum(counts), len(values)
    if size % 2 == 0:
        return None
    data = Distribution.of_counts(dict(zip(values, counts, strict=True)))
    results = (
        ngettext("{value} (once)", "{value} ({count} times)", count, value=value)
        for value, count in zip(values, counts, strict=True)
    )
    story = draw.sentence(
        N_("These are your points in {size} turns: {results}."),
        N_("These are the numbers of views of {size} videos: {results}."),
        size=size,
        results=all_of(results),
    )
    terms = (number for pair in zip(counts, values, strict=True) for number in pair)
    answer = data.mean - data.median
    middle = Fraction(values[(kinds - 1) // 2] + values[kinds // 2], 2)
    return Draft(
        paragraph(story, _("What is the mean minus the median?")),
        [
            _("The mean is the total, shared out equally."),
            worked(f"({sum_of('{} × {}', kinds)}) ÷ {{}}", *terms, size, result=data.mean),
            _(
                "Put all {size} results in order. The median stands in place {place}, so it is "
                "{median}.",
                size=size,
                place=size // 2 + 1,
                median=data.median,
            ),
            worked("{} − {}", data.mean, data.median, result=answer),
        ],
        answer,
        {
            data.mean - middle: _("The median is the middle of all results, repeats included."),
            Fraction(sum(values), kinds) - data.median: _("Count each value as often as it came."),
        },
        {"values": values, "counts": counts},
    )
