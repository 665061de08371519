"""What an activity's work can wait for.

Work is a generator that yields each wait. The host sends the action ``work`` when that wait is
over, and answers the reader in the meantime.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import N_

NO_ADVICE = N_("What is needed to find the best play could not be loaded. Check your connection.")
NO_FILES = N_("What is needed to read and write files could not be loaded. Check your connection.")


@dataclass(frozen=True)
class Fetch:
    """Wait for the website to fetch a package or a solved table. `Unavailable` if it cannot."""

    name: str
    failure: str
    """What the reader is told then, in English."""


SOLVER_PACKAGES = Fetch("solvers", NO_ADVICE)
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
