"""Chapter 14: Chebyshev's inequality and the normal curve."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from dicebook.classroom.problems.calculation import worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, Mistakes, family, stricter
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, all_of, paragraph

_AREA = NormalDist().cdf
# Numbers of trials and chances for which the standard deviation is 6, 10 or 14.
_BINOMIALS = (
    *((144, "1/2"), (150, "2/5"), (150, "3/5"), (162, "1/3"), (192, "1/4"), (225, "1/5")),
    *((400, "1/10"), (400, "1/2"), (450, "1/3"), (625, "1/5"), (720, "1/6"), (784, "1/2")),
)
# With 5 or 10, every edge of a bar has a standard score that a table lists.
_TABLED_BINOMIALS = (
    *((100, "1/2"), (180, "1/6"), (180, "5/6")),
    *((400, "1/2"), (450, "1/3"), (450, "2/3"), (625, "1/5"), (625, "4/5"), (720, "1/6")),
)


def _area_left_of(score: Fraction) -> str:
    return _("Φ({score})", score=written(score))


def _areas_to_look_up(steps: Sequence[int], per_unit: int) -> str:
    """The part of the normal table that a student may need."""
    scores = (Fraction(step, per_unit) for step in steps)
    entries = (f"{_area_left_of(z)} ≈ {numbers.decimal(_AREA(float(z)), 4)}" for z in scores)
    return _("From the table: {entries}.", entries=all_of(entries))


@family(14, N_("Chebyshev's inequality"))
def chebyshev(draw: Draw) -> Draft | None:
    count, spread = draw.one((10, 16, 20, 25, 40, 50, 100)), draw.whole(10, 60, 10)
    distance = draw.whole(5, 40, 5)
    variance = Fraction(spread**2, count)
    answer = variance / distance**2
    if answer > Fraction(1, 2):
        return None
    story = draw.sentence(
        N_("You average {count} independent turns. One turn has the standard deviation {spread}."),
        N_(
            "You average {count} independent readings of a gauge. One reading has the standard "
            "deviation {spread}."
        ),
        count=count,
        spread=spread,
    )
    asked = _(
        "What bound does Chebyshev's inequality give for the chance that the average misses its "
        "mean by {distance} or more?",
        distance=distance,
    )
    return Draft(
        paragraph(story, asked),
        [
            _("The variance of an average is that of one result, divided by their number."),
            worked("{}^2 ÷ {}", spread, count, result=variance),
            _("The bound is the variance divided by the squared distance."),
            worked("{} ÷ {}^2", variance, distance, result=answer),
        ],
        answer,
        {
            answer * count: _("That uses the spread of one result. An average varies less."),
            sqrt(answer): _("Square both the standard deviation and the distance."),
            1 - answer: _("That bounds the chance of staying close."),
        },
        {"count": count, "spread": spread, "distance": distance},
        bound="at most",
    )


@stricter(chebyshev)
def chebyshev_bound(count: int, **_others: object) -> Mistakes:
    return {Fraction(1, count): _("The bound depends on the spread and the distance too.")}


@family(14, N_("Areas under the normal curve"))
def normal_area(draw: Draw) -> Draft:
    return _area_between(draw, per_unit=2)


@family(14, N_("Areas under the normal curve"), replaces=normal_area)
def normal_between(draw: Draw) -> Draft | None:
    draft = _area_between(draw, per_unit=4)
    # The table's four places are too few for a narrower strip.
    return (
        draft if 2 * (draft.given["high"] - draft.given["low"]) >= draft.given["spread"] else None
    )


def _area_between(draw: Draw, per_unit: int) -> Draft:
    mean, spread = draw.whole(200, 500, 10), draw.whole(4, 40, 4)
    steps = range(1, 2 * per_unit + 1)
    ends = draw.some([*(-step for step in reversed(steps)), *steps], 2)
    scores = sorted(Fraction(end, per_unit) for end in ends)
    low, high = (int(mean + score * spread) for score in scores)
    question = draw.sentence(
        N_(
            "A player's scores are about normal, with the mean {mean} and the standard deviation "
            "{spread}. What is the area under that curve between {low} and {high}?"
        ),
        N_(
            "The weights of loaves are normal, with the mean {mean} g and the standard deviation "
            "{spread} g. What share weigh between {low} g and {high} g?"
        ),
        mean=mean,
        spread=spread,
        low=low,
        high=high,
    )
    lower, upper = (_AREA(float(score)) for score in scores)
    from_table = [Fraction(round(10_000 * area), 10_000) for area in (upper, lower)]
    return Draft(
        "\n".join([question, _areas_to_look_up(steps, per_unit)]),
        [
            _("Turn both ends into standard scores."),
            worked("({} − {}) ÷ {}", low, mean, spread, result=scores[0]),
            worked("({} − {}) ÷ {}", high, mean, spread, result=scores[1]),
            _("Take the difference of the areas to their left. By symmetry, Φ(−z) = 1 − Φ(z)."),
            worked(
                "{} − {} ≈ {} − {}",
                *map(_area_left_of, scores[::-1]),
                *from_table,
                result=from_table[0] - from_table[1],
            ),
        ],
        upper - lower,
        {
            upper: _("That is all the area left of the upper end."),
            1 - upper + lower: _("That is the area outside the two ends."),
        },
        {"mean": mean, "spread": spread, "low": low, "high": high},
    )


@family(14, N_("A count by the normal curve"))
def normal_count(draw: Draw) -> Draft:
    count, fraction = draw.one(_BINOMIALS)
    score, table = Fraction(draw.whole(-7, 7, 2), 4), _areas_to_look_up((1, 3, 5, 7), 4)
    return _normal_count(draw, count, Fraction(fraction), score, table)


@family(14, N_("A count by the normal curve"), replaces=normal_count)
def continuity_correction(draw: Draw) -> Draft:
    count, fraction = draw.one(_TABLED_BINOMIALS)
    chance = Fraction(fraction)
    per_unit = 2 * round(sqrt(count * chance * (1 - chance)))
    half_steps = draw.whole(1 - 2 * per_unit, 2 * per_unit - 1, 2)
    # The table must not give away which entry is needed, and has those of the usual slips too.
    first = max(0, abs(half_steps) - draw.whole(1, 6))
    table = _areas_to_look_up(range(first, first + 8), per_unit)
    return _normal_count(draw, count, chance, Fraction(half_steps, per_unit), table)


def _normal_count(draw: Draw, count: int, chance: Fraction, score: Fraction, table: str) -> Draft:
    mean, at_least = count * chance, draw.coin()
    spread = round(sqrt(mean * (1 - chance)))
    edge, step = mean + score * spread, Fraction(1 if at_least else -1, 2)
    limit = int(edge + step)
    story = draw.sentence(
        N_("You play {count} independent games, and each is a hit with chance {chance}."),
        N_("A shop mails {count} offers. Each is a hit with chance {chance}, independently."),
        count=count,
        chance=written(chance),
    )
    if at_least:
        asked = _("Estimate the chance of at least {limit} hits.", limit=limit)
    else:
        asked = _("Estimate the chance of at most {limit} hits.", limit=limit)

    def area(end: Fraction | int) -> float:
        left = _AREA(float((end - mean) / spread))
        return 1 - left if at_least else left

    method = _("Use the normal curve, with the half step of the continuity correction.")
    return Draft(
        "\n".join([paragraph(story, asked, method), table]),
        [
            _("Find the mean and the standard deviation of the count."),
            worked("{} × {}", count, chance, result=mean),
            worked("√({} × {} × {})", count, chance, 1 - chance, result=spread),
            _(
                "The whole bar of the limit counts, so the edge of the area is {edge}.",
                edge=written(edge),
            ),
            worked("({} − {}) ÷ {}", edge, mean, spread, result=score),
            _("Take the area to its right.") if at_least else _("Take the area to its left."),
            *([_("By symmetry, Φ(−z) = 1 − Φ(z).")] if score < 0 else []),
            worked("1 − {}" if at_least else "{}", _area_left_of(score), result=area(edge)),
        ],
        area(edge),
        {
            area(limit): _("Move the edge by half a step, to take in the whole bar of the limit."),
            area(limit + step): _("The half step goes the other way: the limit's own bar counts."),
            1 - area(edge): _("That is the area on the other side."),
        },
        {"count": count, "chance": chance, "limit": limit, "at_least": at_least},
    )
