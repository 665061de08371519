"""What a Kniffel adviser has been told: each player's card, with the dice where they are known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Self, TypeAlias

from dicebook.activities.framework.activity import Memo
from dicebook.activities.kniffel import presets
from dicebook.activities.play.adviser import Notes
from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.card import Card
from dicebook.kniffel.game import Enter, Situation
from dicebook.kniffel.position import Entry, Position
from dicebook.kniffel.rules import PRESETS, Rules, entries
from dicebook.kniffel.solver.options import plain_entries
from dicebook.throws import FACES, Throw, parse, parse_keep, spell
from dicebook.wording import numbers
from dicebook.wording.sentences import _

ENDGAME_BOXES = 6  # with more, a phone would solve for too long

Step: TypeAlias = tuple[Throw, Throw]
"""A throw, and the dice that were kept of it."""


@dataclass(frozen=True)
class Line:
    """An entry, its `throw` if that is known, and the `steps` before it if they all are."""

    entry: Entry
    throw: Throw = ()
    steps: tuple[Step, ...] | None = None

    @cached_property
    def memo(self) -> tuple[Any, ...]:
        return self.entry.box, self.entry.points, self.entry.extra, self.throw, self.steps

    @classmethod
    def recalled(cls, memo: Sequence[Any]) -> Self:
        box, points, extra, throw, steps = memo
        known = None if steps is None else _recalled_steps(steps)
        return cls(Entry(Box(box), points, extra), parse_keep(throw), known)


Lines: TypeAlias = tuple[Line, ...]


def card_of(lines: Lines) -> Card:
    return Card(tuple(line.entry for line in lines))


def place_of(box: Box, lines: Lines) -> int:
    """Where a box stands among the lines, or would stand if it were filled next."""
    return next((i for i, line in enumerate(lines) if line.entry.box is box), len(lines))


def scored(before: Lines, throw: Throw, box: Box, rules: Rules) -> Entry:
    """The entry for a throw, as the game would make or refuse it."""
    return Situation(rules, (card_of(before),), 0, throw).after(Enter(box)).card.entries[-1]


@dataclass(frozen=True)
class KniffelNotes(Notes):
    rules: Rules = PRESETS["basic"]
    lines: tuple[Lines, ...] = ((),)
    """Each player's, in the order in which they were written."""
    goals: tuple[int | None, ...] = (None,)
    """The total that each player needs, for those who have said so."""
    player: int = 0
    rolls_left: int = ROLLS - 1
    steps: tuple[Step, ...] = ()
    held: tuple[int, ...] = ()
    """The places of the `faces` that stay for the next roll."""

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(map(card_of, self.lines))

    @property
    def card(self) -> Card:
        return self.cards[self.player]

    @property
    def winners(self) -> tuple[int, ...]:
        # A latecomer's card may be the last to fill, wherever it lies.
        if any(len(lines) < len(Box) for lines in self.lines):
            return ()
        return Situation(self.rules, self.cards).winners

    @property
    def is_endgame(self) -> bool:
        """Whether few enough boxes are open to play for a goal."""
        return 0 < len(self.card.position.open) <= ENDGAME_BOXES

    @property
    def need(self) -> int | None:
        """The points that the player still lacks, if there is a goal."""
        goal = self.goals[self.player]
        return None if goal is None or not self.is_endgame else max(goal - self.card.total, 0)

    def with_lines(self, player: int, lines: Lines) -> Self:
        return replace(self, lines=(*self.lines[:player], lines, *self.lines[player + 1 :]))

    def turn_of(self, player: int) -> Self:
        """The start of a turn: this player's, unless another has fewer boxes filled."""
        count = len(self.lines)
        order = ((player + later) % count for later in range(count))
        return replace(
            self,
            player=min(order, key=lambda other: len(self.lines[other])),
            rolls_left=0 if self.names and self.entering == "last" else ROLLS - 1,
            faces=(),
            steps=(),
            held=(),
        )

    def rolled_on(self, keep: Throw) -> Self:
        steps = (*self.steps, (parse(self.faces), parse_keep(keep)))
        return replace(self, faces=keep, held=(), steps=steps, rolls_left=self.rolls_left - 1)

    def line_for(self, box: Box) -> Line:
        """The present turn, ended in a box."""
        throw = parse(self.faces, DICE)
        entry = scored(self.lines[self.player], throw, box, self.rules)
        if len(self.steps) + self.rolls_left != ROLLS - 1:
            return Line(entry, throw)
        # A kept die that was taken back and replaced has been rolled after all.
        throws = [*(earlier for earlier, _keep in self.steps), throw]
        steps = tuple(
            (earlier, tuple((Counter(keep) & Counter(following)).elements()))
            for (earlier, keep), following in zip(self.steps, throws[1:], strict=True)
        )
        return Line(entry, throw, steps)

    def conflicts(self) -> Iterator[str]:
        """The entries that a correction or a change of rules has left without their grounds."""
        for name, lines in zip(self.names, self.lines, strict=False):
            for line, due in disputed(lines, self.rules):
                yield _conflict(name, line, due)

    def as_json(self) -> Memo:
        return self.values() | {
            "rules": presets.as_json(self.rules),
            "lines": [[line.memo for line in lines] for lines in self.lines],
        }

    @classmethod
    def recalled(cls, memo: Memo) -> Self:
        lists = {name: tuple(memo[name]) for name in ("faces", "names", "goals", "held")}
        return replace(
            cls(**{**memo, **lists}),
            rules=presets.read_rules(memo["rules"]),
            lines=tuple(tuple(map(Line.recalled, lines)) for lines in memo["lines"]),
            steps=_recalled_steps(memo["steps"]),
        )


def _recalled_steps(steps: Sequence[Sequence[Throw]]) -> tuple[Step, ...]:
    return tuple((parse(throw, DICE), parse_keep(keep)) for throw, keep in steps)


def disputed(lines: Lines, rules: Rules) -> Iterator[tuple[Line, Entry | None]]:
    """Each line that the rules would not give, with what they give for its dice, if anything."""
    for place, line in enumerate(lines):
        entry = line.entry
        # Only five alike depends on the rest of the card.
        if len(set(line.throw)) == 1:
            due = entries(card_of(lines[:place]).position, line.throw, rules).get(entry.box)
            if due != entry:
                yield line, due
        elif entry.extra and not (rules.extra and card_of(lines).position.kniffel_holds_50):
            yield line, None


def _conflict(name: str, line: Line, due: Entry | None) -> str:
    box, points = line.entry.box.label, written(line.entry)
    if due:
        return _(
            "{name} has {points} in {box}, but {dice} now earns {due} there. Tap it to correct it.",
            name=name,
            points=points,
            box=box,
            dice=spell(line.throw),
            due=written(due),
        )
    return _(
        "{name} has {points} in {box}, which the rules do not allow with the rest of the card. "
        "Tap it to correct it.",
        name=name,
        points=points,
        box=box,
    )


def written(entry: Entry) -> str:
    """``20``, or ``20+100`` with extra points."""
    return "+".join(map(numbers.whole, [entry.points, *filter(None, [entry.extra])]))


@cache
def possible_points(box: Box) -> tuple[int, ...]:
    """The points that a box can hold, lowest first."""
    distinct, _by_throw = plain_entries()
    return tuple(sorted(entry.points for entry in distinct if entry.box is box))


def possible_entries(box: Box, position: Position, rules: Rules) -> tuple[Entry, ...]:
    """The same as entries, followed by those of a further Kniffel that bring extra points."""
    further = (entries(position, (face,) * DICE, rules).get(box) for face in FACES)
    with_extra = dict.fromkeys(entry for entry in further if entry and entry.extra)
    return (*(Entry(box, points) for points in possible_points(box)), *with_extra)
