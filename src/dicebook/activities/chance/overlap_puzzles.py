"""Events that overlap, and where each of their regions is drawn."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TypeAlias

from dicebook.activities.chance.venn import Point
from dicebook.throws import FACES, weights
from dicebook.wording.sentences import N_

Events: TypeAlias = tuple[int, ...]
"""Some of a puzzle's events, by their places. As a region: those events and no others."""


@dataclass(frozen=True)
class Circle:
    name: str
    centre: Point
    name_at: Point


@dataclass(frozen=True)
class Puzzle:
    """`count` gives the outcomes in each region. `spots` has the regions in the sum's order."""

    label: str
    question: str
    count: Callable[[], Counter[Events]]
    circles: tuple[Circle, ...]
    spots: Mapping[Events, Point]
    height: int

    @cached_property
    def regions(self) -> Mapping[Events, int]:
        """The outcomes in each region that lies within a circle."""
        counts = self.count()
        return {region: counts[region] for region in self.spots}

    def size(self, events: Events) -> int:
        """The outcomes in which all these events happen, whatever the others do."""
        return sum(size for region, size in self.regions.items() if covers(events, region))


def covers(events: Events, region: Events) -> bool:
    """Whether the region is part of the intersection of these events."""
    return set(events) <= set(region)


def _runs() -> Counter[Events]:
    runs = [set(FACES[low : low + 4]) for low in range(3)]
    counts = Counter[Events]()
    for throw, weight in weights(5).items():
        counts[tuple(place for place, run in enumerate(runs) if run.issubset(throw))] += weight
    return counts


def _ones_and_fives(dice: int) -> Counter[Events]:
    return Counter(
        tuple(place for place, face in enumerate(outcome) if face in (1, 5))
        for outcome in product(FACES, repeat=dice)
    )


VENN_PUZZLES = {
    "two_dice": Puzzle(
        N_("2 dice"),
        N_("In how many outcomes does at least one of two dice show a 1 or a 5?"),
        lambda: _ones_and_fives(2),
        (
            Circle(N_("A: first die"), (128, 98), (110, 15)),
            Circle(N_("B: second die"), (212, 98), (230, 15)),
        ),
        {(0,): (98, 98), (1,): (242, 98), (0, 1): (170, 98)},
        height=176,
    ),
    "straight": Puzzle(
        N_("Small straight"),
        N_("In how many outcomes do five dice contain at least one of the three runs?"),
        _runs,
        (
            Circle(N_("A: 1-2-3-4"), (76, 98), (76, 15)),
            Circle(N_("B: 2-3-4-5"), (170, 98), (170, 15)),
            Circle(N_("C: 3-4-5-6"), (264, 98), (264, 15)),
        ),
        {(0,): (52, 98), (1,): (170, 128), (2,): (288, 98), (0, 1): (123, 98), (1, 2): (217, 98)},
        height=176,
    ),
    "three_dice": Puzzle(
        N_("3 dice"),
        N_("In how many outcomes does at least one of three dice show a 1 or a 5?"),
        lambda: _ones_and_fives(3),
        (
            Circle(N_("A: first die"), (130, 78), (44, 14)),
            Circle(N_("B: second die"), (210, 78), (292, 14)),
            Circle(N_("C: third die"), (170, 147), (274, 208)),
        ),
        {
            (0,): (96, 62),
            (1,): (244, 62),
            (2,): (170, 186),
            (0, 1): (170, 48),
            (0, 2): (124, 124),
            (1, 2): (216, 124),
            (0, 1, 2): (170, 99),
        },
        height=224,
    ),
}
