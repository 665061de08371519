"""Solving a duel under the reader's own rules, while the activity goes on."""

from collections.abc import Callable
from dataclasses import dataclass

from dicebook.activities.framework import controls
from dicebook.activities.framework.work import SOLVER_PACKAGES, Progress, Unavailable, Work
from dicebook.activities.zehntausend.strategist import Strategist
from dicebook.support.markup import Content, tag
from dicebook.wording.sentences import _, paragraph
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import Rules
from dicebook.zehntausend.solver.duel import duel_refusal, duel_steps


@dataclass
class _Attempt:
    rules: Rules
    share: float = 0
    halt: str | None = None
    """Why the solving does not go on."""
    is_refused: bool = False


class DuelSolver:
    """A part of an activity, whose spare work makes the table with which a `Strategist` wins.

    `advised` gives the situation, if advice is wanted and `Strategist.solving` is over.
    """

    def __init__(self, advised: Callable[[], Situation | None]) -> None:
        self._advised = advised
        self._attempt: _Attempt | None = None

    def _unsolved(self) -> _Attempt | None:
        """The attempt at the duel that is wanted now."""
        now = self._advised()
        if now is None or not Strategist(now).is_duel or Strategist(now).plays_to_win:
            return None
        if self._attempt is None or self._attempt.rules != now.rules:
            self._attempt = _Attempt(now.rules)
        return self._attempt

    def work(self) -> Work | None:
        attempt = self._unsolved()
        return None if attempt is None or attempt.halt else _solving(attempt)

    def do_stop_solving(self, _value: object) -> None:
        if (attempt := self._unsolved()) and not attempt.halt:
            attempt.halt = _("The solving is stopped.")

    def do_solve(self, _value: object) -> None:
        if attempt := self._unsolved():
            attempt.halt = None

    def view(self) -> Content:
        """How far the solving has come, or why it does not go on."""
        attempt, content = self._unsolved(), None
        if attempt and attempt.halt:
            note = paragraph(attempt.halt, _("So the play is for the best average turn."))
            again = None if attempt.is_refused else controls.button(_("Go on solving"), "solve")
            content = [tag("p.hint", note), again]
        elif attempt:
            note = _("You can play on. Until this is done, the play is for the best average turn.")
            bar = controls.progress(_("Solving how to win"), attempt.share, "stop_solving")
            content = [bar, tag("p.hint", note)]
        return tag("div.solving", content, data_key="solving")


def _solving(attempt: _Attempt) -> Work:
    if refusal := duel_refusal(attempt.rules):
        attempt.halt, attempt.is_refused = refusal, True
        return
    try:
        yield SOLVER_PACKAGES
    except Unavailable as failure:
        attempt.halt = str(failure)
        return
    for share in duel_steps(attempt.rules):
        attempt.share = share
        yield Progress(share)
