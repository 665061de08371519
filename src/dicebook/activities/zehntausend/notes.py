"""What a Zehntausend adviser has been told: this turn, and two scores or a table's every turn."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.play.adviser import Notes
from dicebook.activities.zehntausend import house_rules
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import MAX_TOTAL, PRESETS, STEP, Rules


class Counted(NamedTuple):
    """A turn on the sheet, and what the rules make of it."""

    points: int
    before: Situation
    after: Situation

    @property
    def is_late(self) -> bool:
        """Whether the game was over before it."""
        return bool(self.before.winners)

    @property
    def is_disputed(self) -> bool:
        """Whether it does not count as it was entered."""
        return self.is_late or bool(self.points and self.after.ended and self.after.ended.bust)


# Every tap of a turn asks again.
@lru_cache(maxsize=8)
def _counted(rules: Rules, players: int, turns: tuple[int, ...]) -> tuple[Counted, ...]:
    """A bank that the rules forbid counts as a bust, and a turn after the end not at all."""
    counted, now = [], Situation(rules, (0,) * players)
    for points in turns:
        try:
            after = now.after_points(points)
        except Refusal:
            after = now if now.winners else now.after_points(0)
        counted.append(Counted(points, now, after))
        now = after
    return tuple(counted)


@dataclass(frozen=True)
class ZehntausendNotes(Notes):
    """Numbers are kept as typed, so that a bad one is reported until it has been corrected."""

    rules: Rules = PRESETS["five_dice"]
    total: str = "0"
    turns: tuple[int, ...] = ()
    """The points of each turn at a table, in the order of play; 0 for a bust."""
    # The rest stands in for the turns while nobody is named.
    mine: str = "0"
    theirs: str = ""
    busts: int = 0
    lost: int = 0
    """What penalties have taken from `mine`."""

    @cached_property
    def counted(self) -> tuple[Counted, ...]:
        return _counted(self.rules, len(self.names), self.turns)

    @property
    def turn_start(self) -> Situation:
        if not self.names:
            return self._as_typed()
        return (
            self.counted[-1].after if self.turns else Situation(self.rules, (0,) * len(self.names))
        )

    @property
    def situation(self) -> Situation:
        start = self.turn_start
        total = read_whole(self.total, _("Turn's total"), 0, MAX_TOTAL, STEP)
        return replace(start, throw=tuple(sorted(self.faces)), turn_total=total)

    def _as_typed(self) -> Situation:
        rules = self.rules
        low, top = -MAX_TOTAL if rules.bust_penalty else 0, rules.target - STEP
        scores = [read_whole(self.mine, _("Your score"), low, top, STEP)]
        if self.theirs:
            top = top if rules.ending == "at_once" else MAX_TOTAL
            scores.append(read_whole(self.theirs, _("Their score"), low, top, STEP))
        now = Situation(rules, tuple(scores), turns_left=1 if max(scores) >= rules.target else None)
        if not rules.bust_penalty:
            return now
        others = (0,) * (len(scores) - 1)
        return replace(now, busts=(self.busts, *others), penalties=(self.lost, *others))

    def new_turn(self) -> Self:
        return replace(self, faces=(), dice=self.rules.dice, total="0")

    def new_game(self) -> Self:
        fresh = type(self)(names=self.names, entering=self.entering, rules=self.rules)
        return fresh.new_turn()

    def as_json(self) -> Memo:
        return self.values() | {"rules": house_rules.as_json(self.rules)}

    @classmethod
    def recalled(cls, memo: Memo) -> Self:
        lists = {name: tuple(memo[name]) for name in ("faces", "names", "turns")}
        return replace(cls(**{**memo, **lists}), rules=house_rules.read_rules(memo["rules"]))
