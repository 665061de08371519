"""The keep-the-most experiment with real dice, many turns at a time."""

import numpy as np
from numpy.typing import NDArray

from dicebook.estimate import Estimate
from dicebook.kniffel.boxes import DICE, ROLLS
from dicebook.kniffel.turn import MAX_ROLLS
from dicebook.support.arguments import checked_seed, whole_number
from dicebook.support.progress import with_progress
from dicebook.throws import FACES
from dicebook.wording.sentences import _

_MAX_SIMULATED_TURNS = 10**8
# Small enough to stay in the processor's cache, which also makes memory constant.
_TURNS_AT_ONCE = 50_000


def simulate(trials: int = 1_000_000, seed: int | None = None, *, rolls: int = ROLLS) -> Estimate:
    """Play turns that keep the largest group, and estimate the chance of five alike.

    `trials` times `rolls` may be at most 300 million: 100 million turns of three rolls.

    >>> round(simulate(100_000, seed=1).value, 2)
    0.05
    """
    rolls = whole_number(rolls, "rolls", 1, MAX_ROLLS)
    trials = whole_number(trials, "trials", 1, _MAX_SIMULATED_TURNS * ROLLS // max(rolls, ROLLS))
    generator = np.random.default_rng(checked_seed(seed))
    hits = sum(
        int(play_turns(min(_TURNS_AT_ONCE, trials - done), rolls, generator).sum())
        for done in with_progress(range(0, trials, _TURNS_AT_ONCE), _("Rolling"))
    )
    return Estimate.of_share(hits, trials)


def play_turns(turns: int, rolls: int, generator: np.random.Generator) -> NDArray[np.bool_]:
    """Whether each turn ends in five alike. A row of the arrays is a die, a column a turn."""
    dice = generator.integers(1, 7, (DICE, turns), dtype=np.uint8)
    for _roll in range(rolls - 1):
        held = dice == _commonest_face(dice)
        fresh = generator.integers(1, 7, (DICE, turns), dtype=np.uint8)
        # np.where would branch on every die; this arithmetic does not.
        dice = dice * held + fresh * ~held
    return np.asarray((dice == dice[0]).all(axis=0))


def _commonest_face(dice: NDArray[np.uint8]) -> NDArray[np.uint8]:
    # The count sits in the high bits and the face in the low three, so one maximum finds both.
    best = np.zeros(dice.shape[1], dtype=np.uint8)
    for face in FACES:
        count = (dice == face).sum(axis=0, dtype=np.uint8)
        np.maximum(best, count * 8 + face, out=best)
    return best & np.uint8(7)
