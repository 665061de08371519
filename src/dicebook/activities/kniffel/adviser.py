"""Advice and a score sheet for a real game of Kniffel."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from types import MappingProxyType

from dicebook import kniffel
from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.typed import read_place, read_whole
from dicebook.activities.framework.work import Progress, Work
from dicebook.activities.kniffel import presets, score_sheet
from dicebook.activities.kniffel.coach import describe
from dicebook.activities.kniffel.entry_form import EntryForm
from dicebook.activities.kniffel.need import MOST_NEEDED, Prospects, need_field, weighed
from dicebook.activities.kniffel.notes import (
    ENDGAME_BOXES,
    KniffelNotes,
    Line,
    possible_points,
    written,
)
from dicebook.activities.kniffel.score_card import card_layout
from dicebook.activities.play.adviser import Adviser, conflicts_note, standings
from dicebook.kniffel.boxes import DICE, ROLLS, UPPER, Box
from dicebook.kniffel.game import Game
from dicebook.kniffel.position import MAX_UPPER_TOTAL, Entry
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import spell
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph

_CHOICES_SHOWN = 4


class KniffelAdviser(Adviser[KniffelNotes]):
    """Tap in the dice and see the best choices, or keep the score of 1 to 8 players."""

    title = N_("Kniffel adviser")
    ways = MappingProxyType(
        {"rolls": N_("Every roll"), "last": N_("Last roll"), "points": N_("Points")}
    )
    opened: EntryForm | None

    def __init__(self, rules: presets.RulesLike = "basic") -> None:
        rules = presets.read_rules(rules)
        self._reviewed: dict[int, Game] = {}
        self._prospects: Prospects | None = None
        super().__init__(KniffelNotes(rules=rules), rules=presets.as_json(rules))

    @property
    def _holds(self) -> bool:
        """Whether a tap on a die keeps it for the next roll, instead of taking it back."""
        notes = self.notes
        by_roll = bool(notes.names) and notes.entering == "rolls"
        return by_roll and notes.is_complete and notes.rolls_left > 0

    def request(self) -> str:
        notes, card = self.notes, self.notes.card
        if self.opened:
            return _("Correct the entry, or go back.") if self.opened.line else _("Tap the points.")
        if notes.names and notes.winners:
            return score_sheet.result(notes)
        if not card.position.open:
            return ngettext(
                "The card is full, with {count} point.",
                "The card is full, with {count} points.",
                card.total,
            )
        if not notes.names:
            return super().request()
        if not self.takes_dice:
            return _("{name}, tap the box that you fill.", name=notes.names[notes.player])
        return self.request_of(notes.names[notes.player])

    def prompt(self) -> str:
        if self._holds:
            return _("Tap the dice that you keep, and tap in the new ones. Or choose a box.")
        return _("Choose a box.")

    def work(self) -> Work:
        self._reviewed, self._prospects, notes = {}, None, self.notes
        yield from super().work()
        if self.opened:
            return
        if notes.winners:
            yield from self._reviewing()
        elif self.advises and notes.need:
            self._prospects = yield from weighed(notes, notes.need, self.choices)
            if self.choices:
                self.message = self._prospects.verdict(self.choices)

    def _reviewing(self) -> Work:
        notes = self.notes
        cards = {
            p: ls for p, ls in enumerate(notes.lines) if score_sheet.can_review(ls, notes.rules)
        }
        if cards:
            yield from self.solving()
        reviewed = {}
        for done, (player, lines) in enumerate(cards.items()):
            name = notes.names[player] if notes.names else _("You")
            for game in score_sheet.replayed(name, lines, notes.rules):
                reviewed[player] = game
                yield Progress((done + len(game.card.entries) / len(Box)) / len(cards))
        self._reviewed = reviewed

    def solving(self) -> Work:
        return presets.solving(self.notes.rules)

    def advise(self) -> None:
        notes = self.notes
        solution = kniffel.solve(notes.rules)
        self.choices = solution.advise(notes.card.position, notes.faces, notes.rolls_left)
        self.message = _("Best: {choice}.", choice=describe(self.choices[0], spell))

    def seat(self, names: tuple[str, ...]) -> None:
        notes = self.notes
        cards = dict(zip(notes.names, notes.lines, strict=False))
        goals = dict(zip(notes.names, notes.goals, strict=False))
        seated = replace(
            notes,
            names=names,
            lines=tuple(cards.get(name, ()) for name in names) or ((),),
            goals=tuple(map(goals.get, names)) or (None,),
        )
        dropped = sum(map(len, seated.lines)) < sum(map(len, notes.lines))
        first = names.index(notes.names[notes.player]) if self._stays(names) else 0
        outcome = _("“{button}” brings back what was written.", button=_("Undo")) if dropped else ""
        self.become(seated.turn_of(first), outcome)

    def _stays(self, names: tuple[str, ...]) -> bool:
        """Whether a game is under way, and the player to move is still among the `names`."""
        notes = self.notes
        return bool(notes.names) and any(notes.lines) and notes.names[notes.player] in names

    def do_add(self, face: object) -> None:
        notes = self.notes
        if not self._holds:
            super().do_add(face)
            return
        if len(notes.held) == DICE:
            raise Refusal(_("All five dice are held. Release one to roll, or choose a box."))
        rolled = notes.rolled_on(tuple(notes.faces[place] for place in notes.held))
        self.become(replace(rolled, faces=(*rolled.faces, read_whole(face, _("Face"), 1, 6))))

    def do_remove(self, place: object) -> None:
        place, faces = read_place(place, DICE), self.notes.faces
        self.edit(faces=faces[:place] + faces[place + 1 :], held=())

    def do_hold(self, place: object) -> None:
        if not self._holds:
            raise Refusal(_("There is no roll to hold dice for."))
        self.edit(held=tuple(sorted({*self.notes.held} ^ {read_place(place, DICE)})))

    def do_entering(self, way: object) -> None:
        notes = replace(self.notes, entering=self.read_way(way), held=())
        if not notes.steps:
            notes = replace(notes, rolls_left=notes.turn_of(notes.player).rolls_left)
        self.become(notes)

    def do_rules(self, rules: presets.RulesLike) -> None:
        rules = presets.read_rules(rules)

        def rescored(line: Line) -> Line:
            return replace(line, entry=replace(line.entry, extra=line.entry.extra and rules.extra))

        lines = self.notes.lines
        # At a table, extra points that the new rules lack stay on the sheet, and are queried.
        if rules.extra or not self.notes.names:
            lines = tuple(tuple(map(rescored, card)) for card in lines)
        self.edit(rules=rules, lines=lines)

    def do_rolls_left(self, rolls: object) -> None:
        self.edit(rolls_left=read_whole(rolls, _("Rolls left"), 0, ROLLS - 1), held=())

    def do_need(self, typed: object) -> None:
        notes, goal = self.notes, None
        if not notes.is_endgame:
            raise Refusal(_("A goal needs 1 to {limit} open boxes.", limit=ENDGAME_BOXES))
        if need := read_whole(str(typed).strip() or 0, _("Points needed"), 0, MOST_NEEDED):
            goal = notes.card.total + need
        self.edit(goals=(*notes.goals[: notes.player], goal, *notes.goals[notes.player + 1 :]))

    def do_player(self, player: object) -> None:
        self.edit(player=self._read_player(player))

    def do_follow(self, index: object) -> None:
        choice = self.chosen(index)
        if choice.box:
            self.do_enter(choice.box)
        else:
            self.become(self.notes.rolled_on(choice.keep))

    def do_enter(self, box: str) -> None:
        notes = self.notes
        if not notes.is_complete:
            raise Refusal(_("Tap in all five dice before you choose a box."))
        self._fill(EntryForm(notes, notes.player, Box(box)), notes.line_for(Box(box)))

    def do_open(self, place: str) -> None:
        if not self.notes.names:
            raise Refusal(_("Type the players' names first, with commas between them."))
        player, _space, box = str(place).partition(" ")
        self.opened = EntryForm(self.notes, self._read_player(player), Box(box))

    def do_points(self, index: object) -> None:
        form = self._form()
        entry = form.entries[read_whole(index, _("Choice"), 0, len(form.entries) - 1)]
        self._fill(form, form.line if form.line and form.line.entry == entry else Line(entry))

    def do_move(self, box: str) -> None:
        self._fill(self._form(), self._form().moved(Box(box)))

    def do_rolls(self, typed: Mapping[str, str]) -> None:
        self._fill(self._form(), self._form().with_dice(typed))

    def do_erase(self, _value: object) -> None:
        form = self._form()
        name, notes = form.notes.names[form.player], form.holding()
        outcome = _("{name} has {box} open again.", name=name, box=form.box.label)
        self.become(notes if notes.faces else notes.turn_of(form.player), outcome)

    def _form(self) -> EntryForm:
        if self.opened is None:
            raise Refusal(_("Tap an entry first."))
        return self.opened

    def _read_player(self, player: object) -> int:
        return read_whole(player, _("Player"), 0, len(self.notes.lines) - 1)

    def _fill(self, form: EntryForm, line: Line) -> None:
        """Write a line. If it is a new one of the player to move, that ends the turn."""
        notes = form.holding(line)
        if form.line is None and form.player == notes.player:
            notes = notes.turn_of(notes.player + 1)
        self.become(notes, _outcome(form, line, notes))

    def do_write(self, chosen: Mapping[str, object]) -> None:
        [(name, value)] = chosen.items()
        box = Box(name)
        possible = possible_points(box)
        points = None if value == "" else read_whole(value, box.label, 0, possible[-1])
        if points not in (None, *possible):
            raise Refusal(_("“{box}” cannot hold {points}.", box=box.label, points=quoted(points)))
        self._write({box: points})

    def do_new(self, _value: object) -> None:
        count = len(self.notes.lines)
        self.become(replace(self.notes, lines=((),) * count, goals=(None,) * count).turn_of(0))

    # No control sends the next three. They serve programs that describe a card by its position.

    def do_tick(self, name: str) -> None:
        box = Box(name)
        self._write({box: possible_points(box)[0] if self.notes.card.points(box) is None else None})

    def do_holds_50(self, _value: object) -> None:
        nothing, fifty = possible_points(Box.KNIFFEL)
        self._write({Box.KNIFFEL: nothing if self.notes.card.points(Box.KNIFFEL) else fifty})

    def do_upper_total(self, typed: object) -> None:
        total = read_whole(typed or 0, _("Upper total"), 0, MAX_UPPER_TOTAL)
        boxes = [box for box in UPPER if box in self.notes.card.position.filled]
        kniffel.Position(boxes, total)  # refuses a total that these boxes cannot make
        ways = product(*map(possible_points, boxes))
        points = min(ways, key=lambda way: (sum(way) < total, abs(sum(way) - total)))
        self._write(dict(zip(boxes, points, strict=True)))

    def _write(self, points: Mapping[Box, int | None]) -> None:
        notes = self.notes
        for box, value in points.items():
            form = EntryForm(notes, notes.player, box)
            notes = form.holding() if value is None else form.holding(Line(Entry(box, value)))
        self.become(notes)

    def view(self) -> Content:
        return self._table_view() if self.notes.names else self._quick_view()

    def _quick_view(self) -> Content:
        notes, card = self.notes, self.notes.card
        heading = ngettext("Your card: {count} point", "Your card: {count} points", card.total)
        boxes = card_layout(card, {box: self._box(box) for box in Box}, notes.rules)
        return [
            self.invitation(),
            dice.keypad(notes.faces, notes.dice),
            controls.row(self._which_roll(), self.undo_button()),
            self.status(),
            tag("div", self._advice() if self.choices else self._review()),
            self._need(),
            fold(heading, boxes, presets.rules_choice(notes.rules), key="card", unfolded=True),
            controls.row(controls.move_button(_("New game"), "new")),
        ]

    def _table_view(self) -> Content:
        notes, over = self.notes, bool(self.notes.winners)
        totals = [card.total for card in notes.cards]
        sheet = score_sheet.score_sheet(notes)
        hint = _("A card follows its name, so players can join, leave or change places.")
        if self.opened:
            middle: Content = [self.status(), self.opened.view()]
        else:
            middle = self._ending() if over else self._turn()
        return [
            standings(notes.names, totals, notes.player, notes.winners, None if over else "player"),
            middle,
            conflicts_note(notes.conflicts()),
            fold(_("All cards"), sheet, key=f"cards {over}", unfolded=over),
            tag("div.row", self.ways_choice(), data_key="ways"),
            tag(
                "div.row",
                presets.rules_choice(notes.rules),
                None if over else controls.move_button(_("New game"), "new"),
                data_key="rules",
            ),
            self.players_fold(hint),
        ]

    def _turn(self) -> Content:
        notes = self.notes
        choosing = not self.takes_dice or (notes.is_complete and not notes.rolls_left)
        asks_roll = self.advises and notes.entering != "rolls"
        return [
            tag("div", self._dice(), data_key="dice") if self.takes_dice else None,
            self.status(),
            tag(
                "div.form",
                self._which_roll() if asks_roll else None,
                tag("div", self._advice()) if self.choices else None,
                self._need(),
                data_key="advice",
            )
            if self.advises
            else None,
            tag(
                "div",
                score_sheet.players_card(notes, choosing and not self.advises),
                data_key="card",
            ),
            self.table_controls(),
        ]

    def _dice(self) -> Content:
        notes = self.notes
        roll = _("Roll {number} of {rolls}.", number=ROLLS - notes.rolls_left, rolls=ROLLS)
        if self._holds:
            held = dice.pickable(notes.faces, "hold", notes.held, _("held"))
            return tag("div.holding", dice.keypad(notes.faces, DICE, held, roll))
        back = _("Tap a die to take it back.") if notes.faces else _("Your throw goes here.")
        hint = paragraph(roll if notes.entering == "rolls" else None, back)
        return tag("div.holding", dice.keypad(notes.faces, DICE, hint=hint))

    def _ending(self) -> Content:
        again = controls.next_move_button(_("Play again"), "new")
        return [
            tag("div.right", self.status()),
            tag("div.row.apart", again, self.undo_button()),
            tag("div.form", self._review(), data_key="review"),
        ]

    def _review(self) -> Content:
        if not self.notes.winners:
            return None
        working = self.progress(_("Weighing luck and skill"), stoppable=False)
        return working or score_sheet.luck_and_skill(self.notes, self._reviewed)

    def _which_roll(self) -> Content:
        rolls = {2: _("First"), 1: _("Second"), 0: _("Last")}
        return controls.segments(_("Which roll?"), "rolls_left", rolls, self.notes.rolls_left)

    def _need(self) -> Content:
        if not self.notes.is_endgame:
            return None
        working = self.progress(_("Solving for your goal"), stoppable=False)
        return tag("div.form", need_field(self.notes, self._prospects), working, data_key="need")

    def _advice(self) -> Content:
        prospects = self._prospects
        if prospects and any(prospects.chances):
            caption = _("The chance of reaching your goal. Tap the choice you make.")
            order = prospects.order
            # However poor its chance, the best choice on average stays in view.
            order.insert(min(order.index(0), _CHOICES_SHOWN - 1), order.pop(order.index(0)))
            rows = [
                self._choice(
                    index,
                    None if index else _("best average"),
                    numbers.percent(prospects.chances[index]),
                    index == order[0],
                )
                for index in order
            ]
        else:
            caption = _("Points still to come, on average. Tap the choice you make.")
            rows = [
                self._choice(
                    index,
                    numbers.decimal(choice.value - self.choices[0].value, 2)
                    if index
                    else _("best"),
                    numbers.decimal(choice.value, 2),
                    not index,
                )
                for index, choice in enumerate(self.choices)
            ]
        others = rows[_CHOICES_SHOWN:]
        return [
            tag("p.caption", caption),
            rows[:_CHOICES_SHOWN],
            fold(_("Other choices"), tag("div", others), key="others") if others else None,
        ]

    def _choice(self, index: int, note: str | None, worth: str, is_best: bool) -> Content:
        name = tag("span.name", describe(self.choices[index]))
        label = [name, " ", tag("small", note), " ", tag("b", worth)]
        return controls.move_button(label, "follow", index, kind="box.offer" if is_best else "box")

    def _box(self, box: Box) -> Content:
        points = self.notes.card.points(box)
        options = {"": "–"} | {value: numbers.whole(value) for value in possible_points(box)}
        menu = controls.drop_down(
            options, "" if points is None else points, name=box, data_act="write"
        )
        return tag(
            "label.box" if points is None else "label.box.filled", tag("span.name", box.label), menu
        )


def _outcome(form: EntryForm, line: Line, after: KniffelNotes) -> str:
    entry, box = line.entry, line.entry.box.label
    if not after.names and entry.extra:
        return _(
            "Write {points} in {box}, and {extra} extra.",
            points=entry.points,
            box=box,
            extra=entry.extra,
        )
    if not after.names:
        return _("Write {points} in {box}.", points=entry.points, box=box)
    name, points = after.names[form.player], written(entry)
    bonus = after.cards[form.player].bonus - form.notes.cards[form.player].bonus
    return paragraph(
        _("{name} now has {points} in {box}.", name=name, points=points, box=box)
        if form.line
        else _("{name} scored {points} in {box}.", name=name, points=points, box=box),
        _("That earns the bonus of {bonus}!", bonus=bonus) if bonus > 0 else None,
        _("Its dice no longer fit, and are dropped.")
        if form.line and form.line.throw and not line.throw
        else None,
    )
