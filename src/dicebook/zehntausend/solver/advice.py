"""Advice on a throw, in the one form that both solvers give it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeAlias, TypeVar

from dicebook.support.arguments import whole_number
from dicebook.throws import Throw, ThrowLike, parse
from dicebook.zehntausend.rules import MAX_TOTAL, STEP, Rules
from dicebook.zehntausend.scoring import keeps

Real: TypeAlias = Fraction | float
Value = TypeVar("Value", bound=Real, covariant=True)


@dataclass(frozen=True)
class Choice(Generic[Value]):
    """A `keep`, with what it is worth to `roll` on and to `bank` after it.

    Values are expected points for one turn, and winning chances in a duel.
    """

    keep: Throw
    points: int
    """What the keep adds to the turn's total."""
    dice_left: int
    """How many dice the next roll would have."""
    roll: Value
    bank: Value | None
    """None if the total is too low to bank, or the roll must be confirmed."""

    @property
    def value(self) -> Value:
        """The better of rolling and banking."""
        return self.roll if self.bank is None else max(self.bank, self.roll)

    @property
    def banks(self) -> bool:
        """Whether banking is allowed, and beats or ties rolling."""
        return self.bank is not None and self.value == self.bank


def checked_total(total: object, name: str = "total") -> int:
    """A turn's total: a multiple of 50 from 0 to 1,000,000."""
    return whole_number(total, name, 0, MAX_TOTAL, STEP)


def checked_score(score: object, name: str, rules: Rules) -> int:
    """A banked score in a game that is still running."""
    return whole_number(score, name, 0, rules.target - STEP, STEP)


def ranked_choices(
    throw: ThrowLike,
    turn_total: int,
    rules: Rules,
    roll: Callable[[int, int], Value],
    bank: Callable[[int], Value | None],
    rank: Callable[[int, int], Any] | None = None,
) -> tuple[Choice[Value], ...]:
    """Every legal keep, valued by ``roll(total, dice)`` and ``bank(total)``, best first.

    Best means the highest value, or the highest ``rank(total, dice)`` if that is given. Ties go to
    more points and then to more dice, which is also the order of a menu.
    """
    throw, turn_total = parse(throw), checked_total(turn_total, "turn_total")
    choices: list[Choice[Value]] = []
    for keep, points in keeps(throw, rules).items():
        total, left = turn_total + points, rules.dice_left(len(throw), len(keep))
        banked = bank(total) if rules.may_bank(left) else None
        choices.append(Choice(keep, points, left, roll(total, left), banked))

    def order(choice: Choice[Value]) -> tuple[Any, ...]:
        first = rank(turn_total + choice.points, choice.dice_left) if rank else choice.value
        return first, choice.points, len(choice.keep)

    return tuple(sorted(choices, key=order, reverse=True))
