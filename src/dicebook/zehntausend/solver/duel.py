"""The play that gives the best chance of winning a game for two.

The table holds only the chances at the start of a turn. Advice within a turn is worked out from
it on demand, in plain Python, so that a stored table can be used without NumPy.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from operator import truediv

from dicebook.support.arguments import whole_number
from dicebook.support.cache import Solves, store, stored
from dicebook.support.refusal import Refusal
from dicebook.throws import ThrowLike
from dicebook.wording.sentences import _
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import MAX_TOTAL, STEP, Rules, as_rules
from dicebook.zehntausend.solver.advice import Choice, checked_score, checked_total, ranked_choices
from dicebook.zehntausend.solver.chase import chase_chance
from dicebook.zehntausend.solver.induction import roll_values
from dicebook.zehntausend.solver.menus import dice_counts, menus, score_throws
from dicebook.zehntausend.solver.reply import LONGEST_REPLY, reply_chances

_GAME = "zehntausend"
MAX_SIZE = 2e11
"""The largest `_size` that is solved. It takes minutes, and "farkle_boxed" has a seventh of it."""
_RAREST_BANK = 1e-6  # Below this, rounding decides who is the first to bank.


@dataclass(frozen=True, eq=False)
class DuelSolution:
    """Best play against best play, as `solve_duel` returns it.

    `mine` is the banked score of the player to move and `theirs` the opponent's, both below the
    target; with a last round, `theirs` may have reached it, and this turn is then the last.
    Every value is the mover's chance of winning.
    """

    rules: Rules
    table: "memoryview[float]" = field(repr=False)
    """Every `win_probability`, below the target, with a row for each value of `mine`."""

    def win_probability(self, mine: int, theirs: int) -> float:
        """The chance of winning with `mine` against `theirs`, before the turn's first roll."""
        return self._wins(*self._checked(mine, theirs))

    def roll_value(self, mine: int, theirs: int, total: int, dice: int) -> float:
        """The chance of winning from `mine` and `theirs` if you roll with `total` at stake."""
        dice = whole_number(dice, "dice", 1, self.rules.dice)
        return self._roll(*self._checked(mine, theirs), checked_total(total), dice)

    def advise(
        self, throw: ThrowLike, turn_total: int, mine: int, theirs: int
    ) -> tuple[Choice[float], ...]:
        """Every legal keep at the scores `mine` and `theirs`, best first; empty on a bust.

        `turn_total` is from earlier throws.
        """
        scores = self._checked(mine, theirs)
        roll, bank = partial(self._roll, *scores), partial(self._bank, *scores)

        def rank(total: int, dice: int) -> tuple[float, bool]:
            # A sure win now comes before a roll that cannot lose, or the turn might never end.
            banked = (bank(total) if self.rules.may_bank(dice) else None) or 0
            return max(banked, roll(total, dice)), banked == 1

        return ranked_choices(throw, turn_total, self.rules, roll, bank, rank)

    def advise_in(self, situation: Situation) -> tuple[Choice[float], ...]:
        """`advise` for the player to move in a `situation` for two; empty before the first roll."""
        if not isinstance(situation, Situation):
            raise Refusal(_("Pass a game's situation, as in advise_in(game.situation)."))
        if situation.rules != self.rules or len(situation.scores) != 2:
            raise Refusal(_("This advice is for two players and the rules that were solved."))
        if not situation.throw:
            return ()
        theirs = situation.scores[1 - situation.player]
        return self.advise(situation.throw, situation.turn_total, situation.score, theirs)

    def bank_from(self, dice: int, mine: int, theirs: int) -> int | None:
        """The least total that may be banked and beats or ties rolling this many dice.

        The scores are `mine` and `theirs`. Unlike in a lone turn, rolling can be right again at a
        higher total, close to the target. None if these dice must be rolled, to confirm a total.
        """
        dice = whole_number(dice, "dice", 1, self.rules.dice)
        mine, theirs = self._checked(mine, theirs)
        if not self.rules.may_bank(dice):
            return None
        sure = self._sure_total(mine, theirs)
        for total in range(0, sure, STEP):
            bank = self._bank(mine, theirs, total)
            if bank and bank >= self._roll(mine, theirs, total, dice):
                return total
        return sure

    def _checked(self, mine: int, theirs: int) -> tuple[int, int]:
        most = MAX_TOTAL if self.rules.ending == "last_round" else self.rules.target - STEP
        return checked_score(mine, "mine", self.rules), whole_number(
            theirs, "theirs", 0, most, STEP
        )

    def _wins(self, mine: int, theirs: int) -> float:
        if theirs < self.rules.target:
            return self.table[mine // STEP * (self.rules.target // STEP) + theirs // STEP]
        chances = reply_chances(self.rules)
        return chances[min(self._sure_total(mine, theirs) // STEP, len(chances) - 1)]

    def _sure_total(self, mine: int, theirs: int) -> int:
        """The least total whose bank wins, leaving no reply or only a negligible chance."""
        if theirs >= self.rules.target:
            return max(theirs + STEP - mine, self.rules.least_bank(mine))
        lead = (len(reply_chances(self.rules)) - 1) * STEP
        return max(theirs + lead - mine, self.rules.winning_total(mine))

    def _bank(self, mine: int, theirs: int, total: int) -> float | None:
        if total < self.rules.least_bank(mine):
            return None
        if theirs >= self.rules.target:
            return float(mine + total > theirs)
        return 1 - self._wins(theirs, mine + total)

    def _roll(self, mine: int, theirs: int, total: int, dice: int) -> float:
        sure = self._sure_total(mine, theirs)
        if theirs >= self.rules.target:
            return chase_chance(sure, total, dice, self.rules)
        if total < sure:
            return _rolls(self, mine, theirs)[total // STEP][dice - 1]
        return 1 - (1 - chase_chance(STEP, 0, dice, self.rules)) * self._wins(theirs, mine)


def solve_duel(rules: Rules | str = "five_dice") -> DuelSolution:
    """The policy that maximises the chance of winning a game for two, converged to 1e-9.

    The first call for a set of rules takes some seconds, and shows a progress bar. It refuses a
    `bust_penalty`, the ending "finish_round", and rules under which a game or a last round could
    go on almost for ever, or that would take more than some minutes.

    >>> round(solve_duel().win_probability(0, 0), 4)
    0.5237
    """
    rules = as_rules(rules)
    load_duel(rules)
    if not is_solved(rules):
        from dicebook.support.progress import run_with_progress  # a stored table needs no tqdm

        run_with_progress(duel_steps(rules), _("Solving the duel"))
    return _duels.result(rules)


def duel_refusal(rules: Rules | str) -> str | None:
    """Why `solve_duel` refuses these rules, or None if it solves them."""
    rules = as_rules(rules)
    if rules.bust_penalty:
        return _("A duel cannot be solved with a penalty for the third bust in a row.")
    if rules.ending == "finish_round":
        return _("A duel cannot be solved if the round is finished so that all have equal turns.")
    # With the usual 1s and 5s, even the highest minimum is within reach.
    if rules.points and chase_chance(rules.least_bank(0), 0, rules.dice, rules) < _RAREST_BANK:
        return _("A duel cannot be solved if a turn can never, or almost never, be banked.")
    if reply_chances(rules)[-1]:
        return _(
            "A duel with a last round cannot be solved if one turn has a real chance of more than "
            "{points} points. Let fewer dice score, or let the target win at once.",
            points=LONGEST_REPLY,
        )
    if _size(rules, rules.target) > MAX_SIZE:
        return _(
            "With this scoring, a duel takes too long to solve for a target above {most}.",
            most=max(t for t in range(0, rules.target, 500) if _size(rules, t) <= MAX_SIZE),
        )
    return None


def is_solved(rules: Rules) -> bool:
    """Whether the table is in memory."""
    return rules in _duels.solved


def load_duel(rules: Rules) -> None:
    """Bring the table into memory, if it is on disk."""
    if not is_solved(rules) and (table := stored(_GAME, rules)) is not None:
        _duels.add(rules, DuelSolution(rules, table))


def duel_steps(rules: Rules) -> Iterator[float]:
    """Solve in small steps that can be broken off, yielding the share done after each."""
    if refusal := duel_refusal(rules):
        raise Refusal(refusal)
    yield from _duels.steps(rules)


def _size(rules: Rules, target: int) -> int:
    """The pairs of scores, times the totals of a turn, times the offers of all menus."""
    goal, every_keep = target // STEP, rules.ending == "last_round"
    offers = sum(len(m.offers) for n in dice_counts(rules) for m in menus(n, rules, every_keep))
    return goal * goal * (goal + len(reply_chances(rules))) * offers


def _solve(rules: Rules) -> Generator[float, None, DuelSolution]:
    from dicebook.zehntausend.solver.duel_table import table_steps  # only solving needs NumPy

    yield from (0.0 for _share in score_throws(rules))
    table = yield from table_steps(rules)
    return DuelSolution(rules, store(_GAME, rules, table.tobytes()))


_duels: Solves[Rules, DuelSolution] = Solves(_solve, room=7)


@lru_cache(maxsize=16)
def _rolls(duel: DuelSolution, mine: int, theirs: int) -> tuple[tuple[float, ...], ...]:
    """For each total that has not yet won, the values of rolling 1, 2, … dice."""
    bank, bust = partial(duel._bank, mine, theirs), 1 - duel._wins(theirs, mine)
    rules, top = duel.rules, duel._sure_total(mine, theirs)
    return tuple(roll_values(rules, top, bank, bust, truediv, rules.ending == "last_round"))[::-1]
