"""The score sheet of a game with real dice: each player's card, with the dice that are known."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, Self, TypeAlias

from dicebook.kniffel.boxes import DICE, Box
from dicebook.kniffel.card import Card
from dicebook.kniffel.game import Enter, Situation
from dicebook.kniffel.position import Entry
from dicebook.kniffel.rules import PRESETS, Rules, entries
from dicebook.kniffel.solver.options import plain_entries
from dicebook.play.score_sheet import BaseScoreSheet, spliced
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import FACES, Throw
from dicebook.wording.sentences import _

Step: TypeAlias = tuple[Throw, Throw]
"""A throw, and the dice that were kept of it."""
Gap: TypeAlias = tuple[int, Box, int]
"""A player, a box that was erased, and the round in which it had been filled."""


class Line(NamedTuple):
    """An entry, its `throw` if that is known, and the `steps` before it if they all are."""

    box: Box
    points: int
    extra: int = 0
    throw: Throw = ()
    steps: tuple[Step, ...] | None = None

    @property
    def entry(self) -> Entry:
        return Entry(self.box, self.points, self.extra)


@dataclass(frozen=True)
class ScoreSheet(BaseScoreSheet):
    """Whose turn it is follows from the cards, so an entry that is erased is played again."""

    presets, rules_class = PRESETS, Rules
    rules: Rules = PRESETS["basic"]
    lines: tuple[tuple[Line, ...], ...] = ((),)
    """Each player's, in the order in which they were written, since a joker depends on that."""
    goals: tuple[int | None, ...] = (None,)
    """The total that each player needs, for those who have said so."""
    first: int = 0
    """Who opens each round."""
    called: tuple[int, int] | None = None
    """A player who has the turn whatever the order, until the card has this many lines."""
    gaps: tuple[Gap, ...] = ()
    """What was erased, so that a line that is written again is scored as it was at that time."""

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card(tuple(line.entry for line in lines)) for lines in self.lines)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(card.total for card in self.cards)

    @property
    def is_blank(self) -> bool:
        return not any(self.lines)

    @cached_property
    def player(self) -> int:
        """Whose turn it is: of those with the fewest boxes filled, the next in the round."""
        order = (*range(self.first, len(self.lines)), *range(self.first))
        return self.called[0] if self.called else min(order, key=lambda p: len(self.lines[p]))

    @property
    def winners(self) -> tuple[int, ...]:
        # A latecomer's card may be the last to fill, wherever it lies.
        is_full = all(len(lines) == len(Box) for lines in self.lines)
        return Situation(self.rules, self.cards).winners if is_full else ()

    def line(self, player: int, box: Box) -> Line | None:
        return next((line for line in self.lines[player] if line.box is box), None)

    def _gap_for(self, player: int, box: Box) -> Gap | None:
        """The gap that a new line fills: its box's, or else the first, but not in a called turn."""
        own = sorted((gap[1] != box, gap[2], gap) for gap in self.gaps if gap[0] == player)
        return next((gap for is_other, _round, gap in own if not (is_other and self.called)), None)

    def card_before(self, player: int, box: Box) -> Card:
        """The card as it was before a box was filled, or as it counts for filling it now."""
        place = len(self.lines[player])
        if line := self.line(player, box):
            place = self.lines[player].index(line)
        elif gap := self._gap_for(player, box):
            place = gap[2] - sum(who == player and at < gap[2] for who, _box, at in self.gaps)
        return Card(self.cards[player].entries[:place])

    def score(self, player: int, box: Box, throw: Throw, instead_of: Box | None = None) -> Line:
        """The line for a throw, as the game would make or refuse it: next, or for an older one."""
        if not instead_of:
            self.cards[player].position.require_open(box)
        card = self.card_before(player, instead_of or box)
        entry = Situation(self.rules, (card,), 0, throw).after(Enter(box)).card.entries[-1]
        return Line(box, entry.points, entry.extra, throw)

    def possible_lines(self, player: int, box: Box) -> tuple[Line, ...]:
        """What a box can hold: its points, then those of a further Kniffel with extra points."""
        position = self.card_before(player, box).position
        further = (entries(position, (face,) * DICE, self.rules).get(box) for face in FACES)
        with_extra = dict.fromkeys(Line(box, e.points, e.extra) for e in further if e and e.extra)
        return (*(Line(box, points) for points in possible_points(box)), *with_extra)

    def disputed(self, player: int) -> Iterator[tuple[Line, Entry | None]]:
        """Each line that has lost its grounds, with what its dice would earn now, if anything."""
        rules, card = self.rules, self.cards[player]
        for line in self.lines[player]:
            # Only five alike depends on the rest of the card.
            if len(set(line.throw)) == 1:
                position = self.card_before(player, line.box).position
                if (due := entries(position, line.throw, rules).get(line.box)) != line.entry:
                    yield line, due
            elif line.extra and not (rules.extra and card.position.kniffel_holds_50):
                yield line, None

    def write(self, player: int, line: Line) -> Self:
        """Fill an open box."""
        self.cards[player].position.require_open(line.box)
        sheet = self.correct(player, line.box, line)
        filled = self._gap_for(player, line.box)
        is_answered = self.called == (player, len(sheet.lines[player]))
        return replace(
            sheet,
            gaps=tuple(gap for gap in self.gaps if gap != filled),
            called=None if is_answered else sheet.called,
        )

    def correct(self, player: int, box: Box, line: Line) -> Self:
        """Put a line, which may be for another box, in the place of this box's."""
        if line.box is not box:
            self.cards[player].position.require_open(line.box)
        if line.points not in possible_points(line.box):
            raise Refusal(
                _("“{box}” cannot hold {points}.", box=line.box.label, points=quoted(line.points))
            )
        return self._splice(player, box, line)

    def erase(self, player: int, box: Box) -> Self:
        """Open a box again. One reader's card is only a copy, in no order, and keeps no gap."""
        gaps = self.gaps
        if self.names and self.line(player, box):
            taken = {at for who, _box, at in gaps if who == player}
            rounds = [at for at in range(len(Box)) if at not in taken]
            gaps = (*gaps, (player, box, rounds[len(self.card_before(player, box).entries)]))
        return replace(self._splice(player, box), gaps=gaps)

    def _splice(self, player: int, box: Box, *new: Line) -> Self:
        place, old = len(self.card_before(player, box).entries), self.lines[player]
        lines = (*old[:place], *new, *(line for line in old[place:] if line.box is not box))
        # Whoever has a full card was called only to look at it.
        called = self.called if self.called and self.called[1] <= len(Box) else None
        return replace(self, lines=spliced(self.lines, player, lines), called=called)

    def call(self, player: int) -> Self:
        """Give a player the turn. Between two rounds, that player opens the rounds from now on."""
        filled = [*map(len, self.lines)]
        first = player if len(set(filled)) == 1 else self.first
        return replace(self, first=first, called=(player, filled[player] + 1))

    def change_rules(self, rules: Rules) -> Self:
        def rescored(line: Line) -> Line:
            return line._replace(extra=line.extra and rules.extra)

        # Among players, extra points that the new rules lack stay on the sheet, and are disputed.
        if self.names and not rules.extra:
            return replace(self, rules=rules)
        lines = tuple(tuple(map(rescored, lines)) for lines in self.lines)
        return replace(self, rules=rules, lines=lines)

    def _seat(self, names: tuple[str, ...]) -> Self:
        moved = {old: names.index(name) for old, name in enumerate(self.names) if name in names}
        lines = dict(zip(self.names, self.lines, strict=False))
        goals = dict(zip(self.names, self.goals, strict=False))
        called = self.called
        return replace(
            self,
            names=names,
            lines=tuple(lines.get(name, ()) for name in names),
            goals=tuple(map(goals.get, names)),
            first=self.first and moved.get(self.first, self.first % len(names)),
            called=(moved[called[0]], called[1]) if called and called[0] in moved else None,
            gaps=tuple((moved[who], box, at) for who, box, at in self.gaps if who in moved),
        )

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        sheet = super().from_json(saved)
        lines = (tuple(Line(Box(row[0]), *row[1:]) for row in card) for card in sheet.lines)
        return replace(sheet, lines=tuple(lines))


@cache
def possible_points(box: Box) -> tuple[int, ...]:
    """The points that a box can hold, lowest first."""
    distinct, _by_throw = plain_entries()
    return tuple(sorted(entry.points for entry in distinct if entry.box is box))
