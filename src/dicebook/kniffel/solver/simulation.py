"""Whole games with random dice, all played side by side, a turn at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dicebook.kniffel.boxes import DICE, ROLLS, UPPER, Box
from dicebook.kniffel.position import upper_bonus
from dicebook.kniffel.rules import Rules, as_rules
from dicebook.kniffel.solver.arrays import Floats, Ints, batches
from dicebook.kniffel.solver.hands import GROWN, HANDS, KEEPS
from dicebook.kniffel.solver.policy import Policy, best_policy
from dicebook.kniffel.solver.states import START, states_of
from dicebook.kniffel.solver.transitions import Transitions, transitions_of
from dicebook.support.arguments import checked_seed, whole_number
from dicebook.throws import FACES

MAX_GAMES = 10**6

# A hand that has five dice already ignores further ones.
_WITH_DIE = np.array([*GROWN, *([hand] * len(FACES) for hand in range(KEEPS, len(HANDS)))])


@dataclass(frozen=True, eq=False)
class Games:
    """Finished games as read-only arrays, with a row for each game."""

    scores: NDArray[np.int64]
    """The final score, with bonus and extra points."""
    boxes: NDArray[np.int64]
    """The points in the thirteen boxes, in the order of the card."""
    bonus: NDArray[np.int64]
    """The upper bonus: 35 or 0."""

    def __post_init__(self) -> None:
        for array in (self.scores, self.boxes, self.bonus):
            array.flags.writeable = False


def simulate_greedy(
    games: int = 100_000, rules: Rules | str = "basic", seed: int | None = None
) -> Games:
    """Play 1 to 1,000,000 `games`, each turn for the most expected points in that turn alone.

    A bonus or extra points count in the turn that earns them.

    >>> simulate_greedy(10, seed=1).boxes.shape
    (10, 13)
    """
    rules = as_rules(rules)
    return play_games(rules, [0.0] * len(states_of(rules)), games, seed)


def play_games(rules: Rules, values: Sequence[float], games: int, seed: int | None) -> Games:
    """Play games as someone who believes each state to be worth its entry in `values`."""
    *_, (_states, boxes, extras) = _turns(rules, values, games, seed)
    bonus = _bonus(boxes)
    return Games(boxes.sum(axis=1) + bonus + extras, boxes, bonus)


def follow_forecasts(rules: Rules, values: Sequence[float], games: int, seed: int | None) -> Floats:
    """For the same games, the points so far plus the state's value, in a column for each turn."""
    table = np.asarray(values)
    columns = [
        boxes.sum(axis=1) + _bonus(boxes) + extras + table[states]
        for states, boxes, extras in _turns(rules, values, games, seed)
    ]
    return np.stack(columns, axis=1)


def _bonus(boxes: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.asarray(upper_bonus(boxes[:, : len(UPPER)].sum(axis=1)), dtype=np.int64)


def _turns(
    rules: Rules, values: Sequence[float], games: int, seed: int | None
) -> Iterator[tuple[Ints, NDArray[np.int64], NDArray[np.int64]]]:
    """The states, boxes and extra points at the start and after each turn, which changes them."""
    games = whole_number(games, "games", 1, MAX_GAMES)
    generator = np.random.default_rng(checked_seed(seed))
    transitions, table = transitions_of(rules), np.asarray(values)
    box, points, extra = np.array(
        [(tuple(Box).index(entry.box), entry.points, entry.extra) for entry in transitions.entries]
    ).T
    states = np.full(games, START, dtype=np.intp)
    boxes = np.zeros((games, len(Box)), dtype=np.int64)
    extras = np.zeros(games, dtype=np.int64)
    yield states, boxes, extras
    for _ in Box:
        dice = generator.integers(len(FACES), size=(ROLLS, DICE, games), dtype=np.uint8)
        entries, states = _play_turn(transitions, table, states, dice)
        boxes[np.arange(games), box[entries]] = points[entries]
        extras += extra[entries]
        yield states, boxes, extras


def _play_turn(
    transitions: Transitions, table: Floats, states: Ints, dice: NDArray[np.uint8]
) -> tuple[Ints, Ints]:
    """Each game's entry and next state. Games in the same state share one column of a policy."""
    entries, following = np.empty_like(states), np.empty_like(states)
    for batch in batches(np.unique(states)):
        games = np.flatnonzero((batch[0] <= states) & (states <= batch[-1]))
        columns = np.searchsorted(batch, states[games])
        entries[games] = _entries(
            best_policy(transitions, batch, table), columns, dice[:, :, games]
        )
        following[games] = transitions.after(batch)[0][entries[games], columns]
    return entries, following


def _entries(policy: Policy, columns: Ints, dice: NDArray[np.uint8]) -> Ints:
    chosen = np.zeros_like(columns)  # hand 0: nothing is kept before the first roll
    for choices, roll in zip((*policy.keeps, policy.entries), dice, strict=True):
        hands = chosen
        for die in roll:
            hands = _WITH_DIE[hands, die]
        chosen = choices[hands - KEEPS, columns].astype(np.intp)
    return chosen
