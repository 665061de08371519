"""The play that gives the best chance of winning a game for two.

The table holds only the chances at the start of a turn. Advice within a turn is worked out from
it on demand, in plain Python, so that a stored table can be used without NumPy.
"""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from operator import truediv

from dicebook.limits import whole_number
from dicebook.tables import read_or_solve
from dicebook.throws import ThrowLike
from dicebook.zehntausend.rules import STEP, Rules, as_rules
from dicebook.zehntausend.solver.advice import Choice, checked_score, checked_total, ranked_choices
from dicebook.zehntausend.solver.induction import roll_values
from dicebook.zehntausend.solver.menus import bust_weight


@dataclass(frozen=True, eq=False)
class DuelSolution:
    """Best play against best play, as `solve_duel` returns it.

    `mine` is the banked score of the player to move and `theirs` the opponent's, both below the
    target. Every value is the mover's chance of winning.
    """

    rules: Rules
    table: "memoryview[float]" = field(repr=False)
    """Every `win_probability`, with a row for each value of `mine`."""

    def win_probability(self, mine: int, theirs: int) -> float:
        """The chance of winning before the turn's first roll."""
        return self._wins(*self._checked(mine, theirs))

    def roll_value(self, mine: int, theirs: int, total: int, dice: int) -> float:
        """The chance of winning if you roll now and play best afterwards."""
        dice = whole_number(dice, "dice", 1, self.rules.dice)
        return self._roll(*self._checked(mine, theirs), checked_total(total), dice)

    def advise(
        self, throw: ThrowLike, turn_total: int, mine: int, theirs: int
    ) -> tuple[Choice[float], ...]:
        """Every legal keep, best first; empty on a bust. `turn_total` is from earlier throws."""
        scores = self._checked(mine, theirs)
        roll, bank = partial(self._roll, *scores), partial(self._bank, *scores)
        return ranked_choices(throw, turn_total, self.rules, roll, bank)

    def bank_from(self, dice: int, mine: int, theirs: int) -> int:
        """The least total that may be banked and beats or ties rolling this many dice.

        Unlike in a lone turn, rolling can be right again at a higher total, close to the target.
        """
        dice = whole_number(dice, "dice", 1, self.rules.dice)
        mine, theirs = self._checked(mine, theirs)
        for total, values in enumerate(_rolls(self, mine, theirs)):
            bank = self._bank(mine, theirs, total * STEP)
            if bank is not None and bank >= values[dice - 1]:
                return total * STEP
        return self.rules.winning_total(mine)

    def _checked(self, mine: int, theirs: int) -> tuple[int, int]:
        return checked_score(mine, "mine", self.rules), checked_score(theirs, "theirs", self.rules)

    def _wins(self, mine: int, theirs: int) -> float:
        return self.table[mine // STEP * (self.rules.target // STEP) + theirs // STEP]

    def _bank(self, mine: int, theirs: int, total: int) -> float | None:
        if total < self.rules.least_bank(mine):
            return None
        if total >= self.rules.winning_total(mine):
            return 1.0
        return 1 - self._wins(theirs, mine + total)

    def _roll(self, mine: int, theirs: int, total: int, dice: int) -> float:
        if total < self.rules.winning_total(mine):
            return _rolls(self, mine, theirs)[total // STEP][dice - 1]
        bust: float = bust_weight(dice, self.rules) / 6**dice
        return 1 - bust * self._wins(theirs, mine)


def solve_duel(rules: Rules | str = "five_dice") -> DuelSolution:
    """The policy that maximises the chance of winning a game for two, converged to 1e-9.

    The first call for a set of rules takes some seconds, and shows a progress bar.

    >>> round(solve_duel().win_probability(0, 0), 4)
    0.5237
    """
    return _solved(as_rules(rules))


@lru_cache(maxsize=8)
def _solved(rules: Rules) -> DuelSolution:
    def solve() -> bytes:
        # Only solving needs NumPy.
        from dicebook.zehntausend.solver.duel_table import win_table

        return win_table(rules).tobytes()

    return DuelSolution(rules, read_or_solve("zehntausend", rules, solve))


@lru_cache(maxsize=16)
def _rolls(duel: DuelSolution, mine: int, theirs: int) -> tuple[tuple[float, ...], ...]:
    """For each total that has not yet won, the values of rolling 1, 2, … dice."""
    bank, bust = partial(duel._bank, mine, theirs), 1 - duel._wins(theirs, mine)
    top = duel.rules.winning_total(mine)
    return tuple(roll_values(duel.rules, top, bank, bust, truediv))[::-1]
