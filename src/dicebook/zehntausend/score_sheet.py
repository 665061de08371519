"""The score sheet of a game with real dice: the points of every turn, and what they come to."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias

from dicebook.play.game import require_running
from dicebook.play.score_sheet import BaseScoreSheet, spliced
from dicebook.support.refusal import Refusal
from dicebook.throws import Throw
from dicebook.wording.sentences import _
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import PRESETS, RANGES, Rules

ABSENT = -1
"""In place of a turn from before its player joined."""
Steps: TypeAlias = tuple[tuple[Throw, Throw], ...]
"""Each throw of a turn that scored, with what was kept of it."""
Written: TypeAlias = int | tuple[int, Steps] | None
"""A turn's points, with its steps if those are known."""


class Counted(NamedTuple):
    """A turn on the sheet, and what the rules make of it."""

    points: int | None
    before: Situation
    after: Situation
    steps: Steps | None

    @property
    def is_played(self) -> bool:
        return self.points is not None and not self.before.winners

    @property
    def penalty(self) -> int:
        return self.after.ended.penalty if self.after.ended and not self.before.winners else 0

    @property
    def is_disputed(self) -> bool:
        """Whether it does not count as it was entered: it is too low, or the game was over."""
        if self.before.winners:
            return self.points is not None
        return bool(self.points and self.after.ended and self.after.ended.bust)


@dataclass(frozen=True)
class ScoreSheet(BaseScoreSheet):
    """Only `insert` and `take_out` ever move a turn from one player to another."""

    presets, rules_class = PRESETS, Rules
    rules: Rules = PRESETS["five_dice"]
    turns: tuple[Written, ...] = ()
    """The points in the order of play: 0 for a bust; None for a gap or `ABSENT`, which are none."""

    @property
    def counted(self) -> tuple[Counted, ...]:
        return _count(self)

    @property
    def situation(self) -> Situation:
        """At the start of the next turn."""
        start = Situation(self.rules, (0,) * len(self.names))
        return self.counted[-1].after if self.turns else start

    @property
    def scores(self) -> tuple[int, ...]:
        return self.situation.scores

    @property
    def is_blank(self) -> bool:
        return not self.turns

    @property
    def player(self) -> int:
        return len(self.turns) % len(self.names)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.situation.winners

    def write(self, points: int, steps: Steps | None = None) -> Self:
        """End the turn, with points that the rules allow."""
        require_running(self.situation)
        if 0 < points < (least := self.situation.least_bank):
            raise Refusal(
                _(
                    "This bank needs {least} or more, so {points} cannot be written.",
                    least=least,
                    points=points,
                )
            )
        self.situation.after_points(points)  # refuses what no turn can bring
        return replace(self, turns=(*self.turns, points if steps is None else (points, steps)))

    def change_rules(self, rules: Rules) -> Self:
        """Decisions cannot be judged by other rules than they were made under."""
        is_same_turn = _without_end(rules) == _without_end(self.rules)
        turns = self.turns if is_same_turn else tuple(_parts(turn)[0] for turn in self.turns)
        return replace(self, rules=rules, turns=turns)

    def correct(self, place: int, points: int) -> Self:
        if points == self.counted[place].points:
            return self
        return replace(self, turns=spliced(self.turns, place, points))

    def erase(self, place: int) -> Self:
        return replace(self, turns=spliced(self.turns, place, None))

    def insert(self, place: int) -> Self:
        """Make a gap for a turn that was left out. Each later turn moves to the next player."""
        return self._shift(place, None, self.turns[place])

    def take_out(self, place: int) -> Self:
        """Drop a turn that was entered twice. Each later turn moves to the player before."""
        return self._shift(place)

    def _shift(self, place: int, *new: Written) -> Self:
        """Put `new` turns in the place of one. The later ones pass over whoever was absent."""
        later = [*new, *(turn for turn in self.turns[place + 1 :] if turn != ABSENT)]
        turns = [*self.turns[:place]]
        for old in self.turns[place:]:
            if old != ABSENT and not later:
                break
            turns.append(old if old == ABSENT else later.pop(0))
        return replace(self, turns=(*turns, *later))

    def add(self, name: str) -> Self:
        if self.situation.turns_left and not self.winners:
            raise Refusal(_("Nobody can join during the final turns."))
        return super().add(name)

    def move_up(self, player: int) -> Self:
        if self.turns:
            raise Refusal(_("The order of play can change only before the first turn."))
        return super().move_up(player)

    def _seat(self, names: tuple[str, ...]) -> Self:
        """Whoever joins is `ABSENT` from each round that is over."""
        turns: list[Written] = []
        for start in range(0, len(self.turns), len(self.names) or 1):
            played = dict(zip(self.names, self.turns[start:], strict=False))
            is_over = len(played) == len(self.names)
            turns += (played.get(name, ABSENT) for name in names if is_over or name in played)
        return replace(self, names=names, turns=tuple(turns))


# Every tap asks again. A sheet must not keep the answer, or Undo would hold one for every turn.
@lru_cache(maxsize=4)
def _count(sheet: ScoreSheet) -> tuple[Counted, ...]:
    counted, now = [], replace(sheet, turns=()).situation
    for written in sheet.turns:
        points, steps = _parts(written)
        points = None if points == ABSENT else points
        counted.append(Counted(points, now, _after(now, points), steps))
        now = counted[-1].after
    return tuple(counted)


def _without_end(rules: Rules) -> Rules:
    return replace(rules, target=RANGES["target"][1], ending=Rules.ending)


def _parts(turn: Written) -> tuple[int | None, Steps | None]:
    return turn if isinstance(turn, tuple) else (turn, None)


def _after(now: Situation, points: int | None) -> Situation:
    """A bank that the rules forbid counts as a bust, and a turn after the end not at all."""
    if now.winners:
        return now
    if points is None:  # the dice pass on as after a bust, but it is not counted as one
        return replace(replace(now, busts=()).after_points(0), busts=now.busts, ended=None)
    return now.after_points(points if points >= now.least_bank else 0)
