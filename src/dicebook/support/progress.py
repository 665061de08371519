"""The one progress bar for long work."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")

# A browser's Python has no threads, and tqdm would warn about its monitor thread.
if sys.platform == "emscripten":
    tqdm.monitor_interval = 0


def with_progress(steps: Iterable[T], label: str) -> Iterable[T]:
    """Show a bar once the loop has run for two seconds, so that short work prints nothing."""
    return tqdm(steps, desc=label, delay=2, leave=False)


def run_with_progress(shares: Iterable[float], label: str) -> None:
    """Run steps that each yield the share done, under the same bar."""
    with tqdm(total=100, desc=label, delay=2, leave=False) as bar:
        for share in shares:
            bar.update(int(100 * share) - bar.n)
