"""One turn from one position, in plain Python: every choice with its value."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from math import inf

from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.position import Entry, Position
from dicebook.kniffel.rules import entries
from dicebook.kniffel.solver.hands import GROWN, KEEPS, NUMBERS, SHRUNK, THROWS, TIE
from dicebook.kniffel.solver.options import FIVE_ALIKE, plain_entries
from dicebook.kniffel.solver.states import States
from dicebook.support.arguments import whole_number
from dicebook.support.refusal import Refusal
from dicebook.throws import FACES, Throw, ThrowLike, parse, subsets
from dicebook.wording.sentences import _


@dataclass(frozen=True)
class Choice:
    """Write the throw in a `box`, or `keep` 0 to 4 dice and roll on. The other one is None."""

    box: Box | None
    keep: Throw | None
    value: float
    """The points still to come after this choice, those of this turn included.

    From a `Goal`, it is the chance of enough points instead.
    """


class TurnSearch:
    """The turn that starts from `position`, given the `worth` of reaching a state with a gain."""

    def __init__(
        self, position: Position, states: States, worth: Callable[[int, int], float]
    ) -> None:
        if not position.open:
            raise Refusal(_("All thirteen boxes are filled, so there is nothing left to choose."))
        self._position = position
        self._states = states
        self._outcome_worth = worth
        self._state = states.number(position)
        self._worth = cache(self._entry_worth)

    def choices(self, throw: ThrowLike, rolls_left: int) -> tuple[Choice, ...]:
        """Best first. On a tie: boxes in the order of the card, then keeps from the largest."""
        throw = parse(throw, DICE)
        rolls_left = whole_number(rolls_left, "rolls_left", 0, ROLLS - 1)
        choices = self._boxes(throw)
        if rolls_left:
            values = self._keep_values(rolls_left)
            keeps = (keep for keep in reversed(subsets(throw)) if len(keep) < DICE)
            choices += [Choice(None, keep, values[NUMBERS[keep]]) for keep in keeps]
        return _ranked(choices)

    def _boxes(self, throw: Throw) -> list[Choice]:
        allowed = entries(self._position, throw, self._states.rules)
        return [Choice(box, None, self._worth(entry)) for box, entry in allowed.items()]

    def _entry_worth(self, entry: Entry) -> float:
        if entry.box in self._position.filled:
            return -inf
        return self._outcome_worth(*self._states.after(self._state, entry))

    def _keep_values(self, rolls_left: int) -> list[float]:
        values = [0.0] * KEEPS + self._last_throw_values()
        _roll(values)
        for _roll_left in range(rolls_left - 1):
            _choose_keep(values)
            _roll(values)
        return values

    def _last_throw_values(self) -> list[float]:
        distinct, by_throw = plain_entries()
        worth = [self._worth(entry) for entry in distinct]
        values = [max([worth[entry] for entry in numbers]) for numbers in by_throw]
        for throw in FIVE_ALIKE:
            values[throw] = max(choice.value for choice in self._boxes(THROWS[throw]))
        return values


def _roll(values: list[float]) -> None:
    """Give each keep the mean of the six hands with one die more."""
    for keep in reversed(range(KEEPS)):
        values[keep] = sum([values[hand] for hand in GROWN[keep]]) / len(FACES)


def _choose_keep(values: list[float]) -> None:
    """Give each hand the value of the best keep within it."""
    for hand, smaller in enumerate(SHRUNK):
        values[hand] = max([values[keep] for keep in (hand, *smaller)])


def _ranked(choices: list[Choice]) -> tuple[Choice, ...]:
    # Tied choices get the very same value, so that the stable sort leaves them in their order.
    levelled = {}
    level = inf
    for value in sorted((choice.value for choice in choices), reverse=True):
        if value < level - TIE * min(level, 1):  # tiny chances still differ
            level = value
        levelled[value] = level
    tied = (replace(choice, value=levelled[choice.value]) for choice in choices)
    return tuple(sorted(tied, key=lambda choice: -choice.value))
