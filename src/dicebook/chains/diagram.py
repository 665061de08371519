"""Where the parts of a small chain's state diagram go, for a figure and an activity alike.

A point is a complex number: across from the left, and down from the top. States stand in a row,
with moves to the right above them and moves to the left below. Three or four that lead round in
a circle stand in a ring.
"""

from cmath import phase, rect
from collections.abc import Sequence
from fractions import Fraction
from math import pi, radians
from typing import NamedTuple

from dicebook.chains.transitions import Chance, Row, Transitions, read_transitions
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.sentences import _

MAX_DRAWN = 8
WIDTH = 340
_LOOP, _LEVEL, _CAPTION = 30, 24, 30
_LONGEST_FRACTION = 8

Curve = tuple[complex, complex, complex, complex]
"""The four points of a cubic Bézier curve."""


class Arrow(NamedTuple):
    curve: Curve
    label: str
    label_at: complex

    @property
    def head(self) -> tuple[complex, complex, complex]:
        """The corners of the arrowhead."""
        tip = self.curve[-1]
        back = rect(7, phase(along(self.curve, 0.92) - tip))
        return tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j)


class Diagram(NamedTuple):
    """Each state has a circle, and beside it room for a caption of two lines."""

    centres: tuple[complex, ...]
    radius: float
    captions: tuple[complex, ...]
    arrows: dict[tuple[int, int], Arrow]
    top: float
    bottom: float


def read_small(chain: object, states: object = None, start: object = None) -> Transitions:
    """A `MarkovChain`, or its arguments, if it is small enough to draw."""
    if hasattr(chain, "matrix") and hasattr(chain, "states") and hasattr(chain, "start"):
        own = read_transitions(chain.matrix, chain.states, chain.start if start is None else start)
        chain, states, start = own.rows, own.states if states is None else states, list(own.start)
    given = read_transitions(chain, states, start)
    if len(given.states) > MAX_DRAWN:
        raise Refusal(
            _(
                "A diagram has room for {limit} states, and this chain has {found}.",
                limit=MAX_DRAWN,
                found=len(given.states),
            )
        )
    return given


def lay_out(rows: Sequence[Row], *, ring: bool = False) -> Diagram:
    """The diagram of these rows. `ring` puts three or four states in a ring in any case."""
    moves = [(i, j) for i, row in enumerate(rows) for j, chance in enumerate(row) if chance != 0]
    ring = ring or (len(rows) in (3, 4) and any(i - j > 1 for i, j in moves))
    centres, radius, captions, places = (_ring if ring else _row)(len(rows), moves)
    labels = written(rows)
    arrows = {(i, j): Arrow(curve, labels[i][j], at) for (i, j), (curve, at) in places.items()}
    heights = [
        *(arrow.label_at.imag + side * 9 for arrow in arrows.values() for side in (-1, 1)),
        *(centre.imag + side * (radius + 3) for centre in centres for side in (-1, 1)),
    ]
    return Diagram(centres, radius, captions, arrows, min(heights), max(heights))


def written(rows: Sequence[Row]) -> list[list[str]]:
    """The chances as text: decimals if they look given so, and fractions while those are short."""
    denominators = {getattr(chance, "denominator", 3) for row in rows for chance in row}
    decimal = all(1000 % d == 0 for d in denominators) and any(d % 5 == 0 for d in denominators)

    def write(chance: Chance) -> str:
        if isinstance(chance, Fraction) and (decimal or len(str(chance)) > _LONGEST_FRACTION):
            return numbers.significant(chance, 3)
        return str(chance).replace("-", "\N{MINUS SIGN}")

    return [list(map(write, row)) for row in rows]


def shortened(name: str, letters: int) -> str:
    return name if len(name) <= letters else name[: letters - 1] + "…"


def along(curve: Curve, share: float) -> complex:
    a, b, c, d = curve
    rest = 1 - share
    return rest**3 * a + 3 * rest * share * (rest * b + share * c) + share**3 * d


_Placed = tuple[Curve, complex]
_Layout = tuple[tuple[complex, ...], float, tuple[complex, ...], dict[tuple[int, int], _Placed]]


def _row(size: int, moves: Sequence[tuple[int, int]]) -> _Layout:
    gap = min(WIDTH / size, 140)
    radius = min(0.37 * gap, 32)
    centres = tuple(complex(WIDTH / 2 + gap * (i - (size - 1) / 2)) for i in range(size))
    looped = {i for i, j in moves if i == j}
    places = {}
    for i, j in moves:
        if i == j:
            places[i, j] = _loop(centres[i], radius, pi / 2)
            continue
        reach, side = abs(j - i), 1 if j > i else -1
        # Longer arrows leave more steeply and rise higher. Below, they keep clear of the loops.
        steepest = 98 if j > i else 62
        rim = rect(radius, -radians(steepest - (steepest - 36) / reach**1.3))
        height = 0.7 * radius + 8 + (_LEVEL * (reach - 1) + 10 if reach > 1 else 0)
        if j < i and looped.intersection(range(j + 1, i)):
            height += _LEVEL
        start, end = centres[i] + side * rim, centres[j] - side * rim.conjugate()
        lift = -1j * side * (height + rim.imag) * 4 / 3
        inward = (end - start) * (0.28 if reach == 1 else 0.1 if j > i else 0.16)
        curve = (start, start + lift + inward, end + lift - inward, end)
        beside = -8j if j > i else 4 + 9j
        places[i, j] = curve, along(curve, 0.5) + (beside if reach == 1 else 0)
    lowest = max(radius, *(at.imag + 6 for _curve, at in places.values()))
    return centres, radius, tuple(c + 1j * (lowest + 18) for c in centres), places


def _ring(size: int, moves: Sequence[tuple[int, int]]) -> _Layout:
    radius = 28
    corners = (
        (-70j, 82 + 70j, -82 + 70j) if size == 3 else (-76 - 76j, 76 - 76j, 76 + 76j, -76 + 76j)
    )
    centres = tuple(WIDTH / 2 + corner for corner in corners)
    places = {}
    for i, j in moves:
        if i == j:
            places[i, j] = _loop(centres[i], radius, pi if corners[i].real < 0 else 0)
            continue
        heading, bend = phase(centres[j] - centres[i]), radians(20) * ((j, i) in moves)
        out, back = rect(1, heading - bend), -rect(1, heading + bend)
        start, end = centres[i] + radius * out, centres[j] + radius * back
        curve = (start, start + 24 * out, end + 24 * back, end)
        # The diagonals of a square cross in the middle.
        places[i, j] = curve, along(curve, 0.25 if size == 4 and abs(i - j) == 2 else 0.5)
    beside = (c + 1j * (radius + 14 if c.imag > 0 else 8 - radius - _CAPTION) for c in centres)
    return centres, radius, tuple(beside), places


def _loop(centre: complex, radius: float, heading: float) -> _Placed:
    start, end = (centre + rect(radius, heading + turn) for turn in (-0.28, 0.28))
    curve = (start, start + rect(_LOOP, heading - 0.5), end + rect(_LOOP, heading + 0.5), end)
    downward = heading == pi / 2
    return curve, along(curve, 0.5) + (9j if downward else rect(4, heading) - 19j)
