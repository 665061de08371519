"""Chapters 5 and 7: conditional chances, and the steps of a chain."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import sum_of, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family, with_mistakes
from dicebook.throws import spell
from dicebook.wording.sentences import N_, _, all_of, listed, paragraph, translate

_ASKED: tuple[tuple[str, Callable[[int, int], bool]], ...] = (
    (N_("What is the chance that the dice match, given that?"), lambda red, blue: red == blue),
    (N_("What is the chance that red is higher, given that?"), lambda red, blue: red > blue),
    (N_("What is the chance that both are even, given that?"), lambda r, b: r % 2 == b % 2 == 0),
)


@family(7, N_("Conditional chances"))
def given_total(draw: Draw) -> Draft | None:
    return _given_total(draw, sides=(4, 6, 8), farthest=4)


@family(7, N_("Conditional chances"), replaces=given_total)
def news_of_total(draw: Draw) -> Draft | None:
    if (draft := _given_total(draw, sides=(4, 6, 8, 10), farthest=5)) is None:
        return None
    red, blue, kind, high, limit = draft.given.values()
    beyond = _outcomes_left(red, blue, high, limit + 1 if high else limit - 1)
    without_limit = Fraction(sum(_ASKED[kind][1](*pair) for pair in beyond), len(beyond))
    hint = _("“At least” and “at most” both include the limit itself.")
    return with_mistakes(draft, {without_limit: hint})


def _outcomes_left(red: int, blue: int, high: bool, limit: int) -> list[tuple[int, int]]:
    outcomes = product(range(1, red + 1), range(1, blue + 1))
    return [pair for pair in outcomes if (sum(pair) >= limit if high else sum(pair) <= limit)]


def _given_total(draw: Draw, sides: tuple[int, ...], farthest: int) -> Draft | None:
    red, blue, kind = draw.one(sides), draw.one(sides), draw.whole(0, 2)
    high, reach = draw.coin(), draw.whole(2, farthest)
    limit = red + blue - reach if high else 2 + reach
    asked, holds = _ASKED[kind]
    outcomes = list(product(range(1, red + 1), range(1, blue + 1)))
    known = _outcomes_left(red, blue, high, limit)
    both = [pair for pair in known if holds(*pair)]
    if not both:
        return None
    if high:
        news = _("A friend tells you that the total is at least {limit}.", limit=limit)
    else:
        news = _("A friend tells you that the total is at most {limit}.", limit=limit)
    answer, alone = Fraction(len(both), len(known)), sum(holds(*pair) for pair in outcomes)
    if Fraction(alone, red * blue) == Fraction(len(both), alone):
        return None
    return Draft(
        paragraph(stories.two_unlike_dice(red, blue), news, translate(asked)),
        [
            _(
                "With red first, the news leaves these equally likely outcomes: {outcomes}.",
                outcomes=listed(map(spell, known)),
            ),
            _("Of those, the event holds in: {outcomes}.", outcomes=listed(map(spell, both))),
            worked("{} ÷ {}", len(both), len(known), result=answer),
        ],
        answer,
        {
            Fraction(len(both), red * blue): _("Divide by the outcomes that the news leaves."),
            Fraction(alone, red * blue): _("That is the chance without the news."),
            Fraction(len(both), alone): _("That is the chance of the news, given the event."),
        },
        {"red": red, "blue": blue, "kind": kind, "high": high, "limit": limit},
    )


def _row(draw: Draw) -> list[Fraction]:
    first, second = sorted(draw.some(range(1, 10), 2))
    return [Fraction(tenths, 10) for tenths in (first, second - first, 10 - second)]


@family(7, N_("Two steps of a chain"))
def two_steps(draw: Draw) -> Draft:
    rows, start, end = [_row(draw) for _state in range(3)], draw.whole(0, 2), draw.whole(0, 2)
    story = draw.sentence(
        N_(
            "Each day a hire bike ends up at station 1, 2 or 3, with the chances below. Today it "
            "is at station {start}. What is the chance that it is at station {end} in two days?"
        ),
        N_(
            "Each week a customer goes to shop 1, 2 or 3, with the chances below. This week it was "
            "shop {start}. What is the chance that it is shop {end} in two weeks?"
        ),
        N_(
            "Each roll puts a counter on square 1, 2 or 3, with the chances below. It is on square "
            "{start}. What is the chance that it is on square {end} after two rolls?"
        ),
        start=start + 1,
        end=end + 1,
    )
    transitions = (
        _("From {state} to 1, 2 and 3: {chances}.", state=state, chances=all_of(map(written, row)))
        for state, row in enumerate(rows, 1)
    )
    paths = [(rows[start][middle], rows[middle][end]) for middle in range(3)]
    answer = sum(map(prod, paths), Fraction(0))
    return Draft(
        "\n".join([story, *transitions]),
        [
            _("The first step leads to 1, 2 or 3. Multiply along each path, and add."),
            _("That is row {start} times column {end}.", start=start + 1, end=end + 1),
            worked(sum_of("{} × {}", 3), *(step for path in paths for step in path), result=answer),
        ],
        answer,
        {
            rows[start][end]: _("That is the chance after one step."),
            rows[start][end] ** 2: _("Squaring one entry is not squaring the matrix."),
            sum(a * b for a, b in zip(rows[start], rows[end], strict=True)): _(
                "That is a row times a row. The second step needs a column."
            ),
        },
        {"rows": rows, "start": start, "end": end},
    )
