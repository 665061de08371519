"""What each chapter builds on, and the orders in which the chapters can be read."""

from dataclasses import dataclass, field
from functools import cache
from types import MappingProxyType

from dicebook.wording.sentences import N_, translate

NEEDS = MappingProxyType(
    {
        **{1: (), 2: (1,), 3: (2,), 4: (2,), 5: (4,), 6: (3, 5)},
        **{7: (5,), 8: (7,), 9: (8,), 10: (8,)},
        **{11: (5,), 12: (11,), 13: (12,), 14: (13,)},
        **{15: (5,), 16: (7, 15), 17: (15,), 18: (16, 17)},
        **{19: (12,), 20: (14, 19), 21: (20,), 22: (20,), 23: (21, 22)},
        **{24: (5,), 25: (14,), 26: (8, 14), 27: (10,)},
    }
)
"""For each chapter, those that it builds on directly."""


@dataclass(frozen=True)
class Route:
    """Some of the `chapters`, in an order in which each comes after all that it needs."""

    _title: str = field(repr=False)
    chapters: tuple[int, ...]

    @property
    def title(self) -> str:
        """Whom the route is for."""
        return translate(self._title)


_COURSE = (1, 2, 4, 5, 24, 11, 12, 13, 14)
# Links and browsers hold these names, so they never change.
ROUTES = MappingProxyType(
    {
        "school": Route(N_("School exam"), (*_COURSE, 19, 20, 22, 21, 23)),
        "university": Route(
            N_("University course"), (*_COURSE, 7, 8, 10, 25, 26, 19, 20, 22, 21, 23, 27)
        ),
        "chains": Route(N_("Markov chains"), (1, 2, 4, 5, 7, 8, 9, 10, 27)),
        "games": Route(N_("The games"), (1, 2, 3, 4, 5, 6, 7, 15, 16, 17, 18)),
    }
)
"""Each `Route` by its name."""


@cache
def groundwork(chapter: int) -> frozenset[int]:
    """All that a chapter builds on, directly or not."""
    return frozenset(NEEDS[chapter]).union(*map(groundwork, NEEDS[chapter]))
