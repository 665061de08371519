"""The chance of every score under the best play, followed from one turn to the next.

Each state that the play reaches has a run of cells in one flat array, from the fewest points with
which it is reached to the most. An entry adds that run, shifted by its gain, to the next state's.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dicebook.kniffel.position import Position
from dicebook.kniffel.rules import Rules
from dicebook.kniffel.solver.arrays import Floats, Ints, batches, require_room
from dicebook.kniffel.solver.policy import best_policy, entry_chances
from dicebook.kniffel.solver.transitions import Transitions, transitions_of
from dicebook.support.progress import with_progress
from dicebook.wording.sentences import _

_CELLS_AT_ONCE = 30_000  # few enough to stay in the cache


class _Runs(NamedTuple):
    """For each of `states`, the chances of being there with `fewest` points so far, and more."""

    states: Ints
    fewest: Ints
    lengths: Ints
    chances: Floats


class _Entries(NamedTuple):
    """The entries that the best play makes in one turn. `origins` are places in `_Runs.states`."""

    origins: Ints
    following: Ints
    gains: Ints
    chances: Floats


def score_chances(rules: Rules, values: Sequence[float], position: Position) -> Floats:
    """The chances of 0, 1, 2, … more points, playing as a solved table of `values` prescribes."""
    transitions, table = transitions_of(rules), np.asarray(values)
    start = transitions.states.number(position)
    runs = _Runs(np.array([start]), np.array([0]), np.array([1]), np.ones(1))
    for _turn in with_progress(position.open, _("Following every game")):
        runs = _after(runs, _best_entries(transitions, table, runs.states))
    points, chances = _ranges(runs.fewest, runs.lengths), runs.chances
    # Rounding can carry a certainty just past 1.
    return np.minimum(np.bincount(points, chances), 1.0)


def _best_entries(transitions: Transitions, table: Floats, states: Ints) -> _Entries:
    parts = []
    for places in batches(np.arange(len(states))):
        policy = best_policy(transitions, states[places], table)
        chances = entry_chances(policy, np.ones(len(places)), len(transitions.entries))
        columns, rows = np.nonzero(chances.T)
        following, gains = (array[rows, columns] for array in transitions.after(states[places]))
        parts.append((places[columns], following, gains.astype(np.intp), chances[rows, columns]))
    return _Entries(*map(np.concatenate, zip(*parts, strict=True)))


def _after(runs: _Runs, entries: _Entries) -> _Runs:
    reached = np.bincount(entries.following) > 0
    states, places = np.flatnonzero(reached), (np.cumsum(reached) - 1)[entries.following]
    lows, widths = runs.fewest[entries.origins] + entries.gains, runs.lengths[entries.origins]
    fewest, beyond = np.full(len(states), lows.max()), np.zeros_like(states)
    np.minimum.at(fewest, places, lows)
    np.maximum.at(beyond, places, lows + widths)
    lengths = beyond - fewest
    size = int(lengths.sum(dtype=np.int64))
    require_room(size + len(runs.chances))

    chances = np.zeros(size)
    sources = _starts(runs.lengths)[entries.origins]
    targets = (_starts(lengths) - fewest)[places] + lows
    for part in _parts(widths):
        shares = runs.chances.take(_ranges(sources[part], widths[part]))
        shares *= np.repeat(entries.chances[part], widths[part])
        np.add.at(chances, _ranges(targets[part], widths[part]), shares)
    return _Runs(states, fewest, lengths, chances)


def _parts(widths: Ints) -> Iterator[slice]:
    """Slices whose widths add up to about `_CELLS_AT_ONCE`."""
    cuts = np.flatnonzero(np.diff(np.cumsum(widths, dtype=np.int64) // _CELLS_AT_ONCE)) + 1
    return (slice(low, high) for low, high in pairwise([0, *cuts.tolist(), len(widths)]))


def _starts(lengths: Ints) -> Ints:
    return np.cumsum(lengths) - lengths


def _ranges(starts: Ints, lengths: Ints) -> Ints:
    """One after another, the `lengths` numbers from each of `starts` on."""
    numbers = np.repeat(starts - _starts(lengths), lengths)
    numbers += np.arange(len(numbers))
    return numbers
