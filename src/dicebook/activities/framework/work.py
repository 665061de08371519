"""The one way in which an activity waits, or does what takes long.

Its `work` is a generator that yields what it waits for. The host sends the action ``work`` when
that wait is over, and answers the reader in the meantime.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

from dicebook.support.refusal import Refusal


@dataclass(frozen=True)
class Fetch:
    """Wait for the website to fetch a package or a solved table. `Unavailable` if it cannot."""

    name: str


SOLVER_PACKAGES = Fetch("solvers")
"""All that any solver imports, which is NumPy and its progress bar."""


@dataclass(frozen=True)
class Pause:
    """Give the reader time to look."""

    milliseconds: int


@dataclass(frozen=True)
class Progress:
    """This `share` is done, and the work may be interrupted here."""

    share: float


Wait: TypeAlias = Fetch | Pause | Progress
Work: TypeAlias = Generator[Wait, None, None]


class Unavailable(Refusal):
    """Raised within the work, at a `Fetch` that has failed."""
