"""Arrays with a column for each state of a batch, and work on their rows."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]

# Long enough that calling NumPy costs little, short enough that a few rows stay in the cache.
BATCH = 4000
_LINE = 8  # floats in a cache line
MAX_CHANCES = 250_000_000  # 2 GB


def require_room(chances: int) -> None:
    """Refuse a calculation that would have to keep too many chances at once."""
    if chances > MAX_CHANCES:
        raise Refusal(
            _(
                "These rules allow so many points that {count} chances would have to be kept. "
                "The limit is {limit}: start from a card with fewer open boxes.",
                count=chances,
                limit=MAX_CHANCES,
            )
        )


def batches(states: Ints) -> Iterator[Ints]:
    """The states in equal runs of at most BATCH."""
    yield from np.array_split(states, -(-len(states) // BATCH))


def empty_rows(rows: int, columns: int) -> Floats:
    """An array whose rows each start a cache line, which makes work on them a fifth faster."""
    width = columns + -columns % _LINE
    memory = np.empty(rows * width + _LINE)
    start = -(memory.ctypes.data // memory.itemsize) % _LINE
    return memory[start : start + rows * width].reshape(rows, width)[:, :columns]


def combine_rows(operation: np.ufunc, rows: Sequence[Floats], out: Floats) -> None:
    """Write the sum or the maximum of two or more rows to `out`."""
    operation(rows[0], rows[1], out=out)
    for row in rows[2:]:
        operation(out, row, out=out)
