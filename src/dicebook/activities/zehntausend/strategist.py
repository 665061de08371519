"""The best advice to be had at once: the winning chance once it is solved, else the average."""

from dataclasses import dataclass
from typing import Any

from dicebook.activities.framework.work import NO_ADVICE, Fetch, Progress, Work
from dicebook.activities.zehntausend.house_rules import preset_name
from dicebook.support import cache
from dicebook.wording import numbers
from dicebook.wording.sentences import _
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import STEP
from dicebook.zehntausend.solver.advice import Choice
from dicebook.zehntausend.solver.average import average_advice, turn_rules
from dicebook.zehntausend.solver.duel import is_solved, load_duel, solve_duel
from dicebook.zehntausend.solver.turn import turn_steps

SHIPPED = ("five_dice", "six_dice", "farkle")
"""The presets whose duel tables come with the website. A `DuelSolver` makes any other."""


@dataclass(frozen=True)
class Strategist:
    """Advises in a `situation`: to win if there are two players and the duel's table exists."""

    situation: Situation

    @property
    def is_duel(self) -> bool:
        return len(self.situation.scores) == 2

    @property
    def plays_to_win(self) -> bool:
        rules = self.situation.rules
        return self.is_duel and (preset_name(rules) in SHIPPED or is_solved(rules))

    def solving(self) -> Work:
        """Get what `advise` needs in any situation of this game."""
        rules = self.situation.rules
        if self.is_duel and preset_name(rules) in SHIPPED:
            yield Fetch(f"zehntausend/{preset_name(rules)}", NO_ADVICE)
            return
        if self.is_duel:
            yield Fetch(f"kept/{cache.file_name('zehntausend', rules)}", NO_ADVICE)
            load_duel(rules)
        if self.plays_to_win:
            return
        for done, banked in enumerate((0, STEP)):
            yield from (
                Progress((done + share) / 2) for share in turn_steps(turn_rules(banked, rules))
            )

    def advise(self) -> tuple[Choice[Any], ...]:
        """Every legal keep, best first."""
        now = self.situation
        return solve_duel(now.rules).advise_in(now) if self.plays_to_win else average_advice(now)

    def worded(self, value: float) -> str:
        """A choice's value as the reader sees it."""
        return numbers.percent(value) if self.plays_to_win else numbers.decimal(value, 1)

    @property
    def measure(self) -> str:
        """The label for what a value means."""
        if self.plays_to_win:
            return _("Chance of winning")
        if self.situation.turns_left is not None:
            return _("Worth in points, if only the lead counts")
        if self.situation.rules.bust_penalty:
            return _("Worth in points, allowing for the penalty")
        return _("Average points for the turn")
