"""The geometry of a Venn diagram of up to three equal circles."""

from collections.abc import Collection, Sequence
from itertools import permutations
from math import atan2, dist, sqrt
from statistics import fmean
from typing import TypeAlias

from dicebook.support.plot import path, shape
from dicebook.wording.sentences import Html

Point: TypeAlias = tuple[float, float]

RADIUS = 74


def common_part(kind: str, centres: Sequence[Point], **attributes: object) -> Html:
    """What the circles around these centres share. They must share something."""
    if len(centres) == 1:
        [(x, y)] = centres
        return shape(f"circle.{kind}", cx=x, cy=y, r=RADIUS, **attributes)
    corners = _corners(centres)
    arcs = (("A", RADIUS, RADIUS, 0, 0, 1, corner) for corner in corners)
    return path(kind, "M", corners[-1], arcs, "Z", **attributes)


def _corners(centres: Collection[Point]) -> list[Point]:
    """The crossings that no circle leaves outside, clockwise."""
    corners = [
        crossing
        for crossing in (_crossing(*pair) for pair in permutations(centres, 2))
        if all(dist(crossing, centre) < RADIUS + 1e-6 for centre in centres)
    ]
    x, y = (fmean(values) for values in zip(*centres, strict=True))
    return sorted(corners, key=lambda corner: atan2(corner[1] - y, corner[0] - x))


def _crossing(first: Point, second: Point) -> Point:
    """One of the two points where the circles cross. Swapping them gives the other."""
    (x1, y1), (x2, y2) = first, second
    aside = sqrt((RADIUS / dist(first, second)) ** 2 - 0.25)
    return (x1 + x2) / 2 + aside * (y2 - y1), (y1 + y2) / 2 - aside * (x2 - x1)
