"""The Zehntausend adviser as a scorekeeper: dice or keys for a turn's points, and every turn."""

from collections.abc import Iterator
from dataclasses import replace

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.play.scorekeeper import BaseScorekeeper
from dicebook.activities.zehntausend.moves import legal_moves
from dicebook.activities.zehntausend.notes import ZehntausendNotes, turn_fields
from dicebook.support.markup import Content, fold, grid, tag, unseen
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.sentences import _, ngettext, paragraph
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import BUSTS_FOR_PENALTY, MAX_TOTAL, STEP
from dicebook.zehntausend.score_sheet import ABSENT, Counted, ScoreSheet, Steps
from dicebook.zehntausend.scoring import keeps

_KEYS = (*"123456789", "50", "0", "00")


class Scorekeeper(BaseScorekeeper[ZehntausendNotes]):
    typed = ""
    """The points on the keys' display."""
    _set_aside = ""
    """Those of the turn under way, while the keys serve a correction."""

    @property
    def _is_under_way(self) -> bool:
        points = self.typed if self.opened is None else self._set_aside
        return self.notes.is_under_way or bool(points)

    @property
    def turn_start(self) -> Situation:
        return self.notes.sheet.situation

    def request(self) -> str:
        if self.takes_dice or self.opened is not None or self.notes.sheet.winners:
            return super().request()
        return _("{name} is to play.", name=self.name)

    def prompt(self) -> str:
        return self.about_bust() if self.notes.is_bust else _("Tap the move you make.")

    def about_bust(self) -> str:
        return _("Bust: nothing scores. Tap “{button}”.", button=_("Bust"))

    def do_total(self, total: object) -> None:
        total = numbers.whole(read_whole(total or 0, _("Turn's total"), 0, MAX_TOTAL, STEP))
        if total != self.notes.total:
            self.adviser.edit(total=total, steps=None)

    def do_digits(self, digits: object) -> None:
        self.do_typed(self.typed + str(digits))

    def do_delete_digit(self, _value: object) -> None:
        self.typed = self.typed[:-1]

    def do_typed(self, typed: object) -> None:
        text = str(typed).strip()
        if len(text) > len(numbers.whole(MAX_TOTAL)):
            raise Refusal(_("A turn brings at most {limit} points.", limit=MAX_TOTAL))
        self.typed = text

    def do_points(self, _value: object) -> None:
        self._enter(read_whole(self.typed, _("Points of the turn"), 0, MAX_TOTAL, STEP))

    def do_bust(self, _value: object) -> None:
        self._enter(0)

    def _enter(self, points: int) -> None:
        if self.opened is None:
            self.end_turn(points, None if points else self._steps_to_bust())
        else:
            sheet = self.notes.sheet.correct(self.opened, points)
            self.adviser.edit(_("The turn is corrected."), sheet=sheet)

    def _steps_to_bust(self) -> Steps | None:
        """People tap Bust without tapping in its dice. Dice that score show that more happened."""
        faces, rules = self.notes.faces, self.notes.sheet.rules
        return self.notes.steps if self.takes_dice and not (faces and keeps(faces, rules)) else None

    def end_turn(self, points: int, steps: Steps | None) -> None:
        sheet, name = self.notes.sheet.write(points, steps), self.name
        if points:
            outcome = _("{name} banked {total}.", name=name, total=points)
        elif penalty := sheet.counted[-1].penalty:
            outcome = _(
                "{name} went bust again, which costs {penalty}.", name=name, penalty=penalty
            )
        else:
            outcome = _("{name} went bust.", name=name)
        self.clear()
        self.adviser.note(replace(self.notes, sheet=sheet).new_turn(), outcome)

    def do_open(self, place: object) -> None:
        if not (turns := self.notes.sheet.turns):
            raise Refusal(_("There is no turn to correct yet."))
        place = read_whole(place, _("Turn"), 0, len(turns) - 1)
        self.close()
        self.opened, self._set_aside, self.typed = place, self.typed, ""

    def close(self) -> None:
        if self.opened is not None:
            self.opened, self.typed = None, self._set_aside

    def clear(self) -> None:
        self.opened, self.typed = None, ""

    def do_leave(self, player: object) -> None:
        if self.read_player(player) == self.notes.sheet.player:
            self.clear()
        super().do_leave(player)

    def do_erase(self, _value: object) -> None:
        """The last turn is played again, unless the next has begun. Any other leaves a gap."""
        place, sheet = self.require_opened(), self.notes.sheet
        is_last = place == len(sheet.turns) - 1 and not self._is_under_way
        sheet = sheet.take_out(place) if is_last else sheet.erase(place)
        self.adviser.edit(_("The turn is erased."), sheet=sheet)

    def do_insert(self, _value: object) -> None:
        sheet = self.notes.sheet.insert(self.require_opened())
        self._shift(sheet, _("Later turns have moved to the next player. Tap the gap to fill it."))

    def do_take_out(self, _value: object) -> None:
        sheet = self.notes.sheet.take_out(self.require_opened())
        self._shift(sheet, _("The turn is taken out. Later turns have moved to the player before."))

    def _shift(self, sheet: ScoreSheet, outcome: str) -> None:
        passed = self.handed_on(sheet) if self._is_under_way else ""
        self.adviser.edit(paragraph(outcome, passed), sheet=sheet)

    def view(self) -> Content:
        is_blank = self.notes.sheet.is_blank
        turns = (
            None if is_blank else fold(_("All turns"), self._turns(), key="turns", unfolded=True)
        )
        hint = _(
            "A new name keeps the score. Whoever joins late starts at 0 and plays last. The order "
            "can change only before the first turn."
        )
        return self.frame(turns), self.players(hint, can_move=is_blank and not self._is_under_way)

    def turn(self) -> Content:
        adviser, notes, now = self.adviser, self.notes, self.notes.in_turn(self.turn_start)
        stakes = tag("p.hint", _stakes(now), data_key="stakes")
        pad = self._pad(_("Bank")) if notes.entering == "points" else None
        if not self.takes_dice:
            return [adviser.status(), stakes, pad, self.within_reach(), adviser.advice()]
        so_far = _("This turn so far: {total}.", total=now.turn_total)
        hint = paragraph(so_far, _("Tap a die to take it back.") if notes.faces else None)
        moves = None if adviser.choices or notes.missing or notes.is_bust else legal_moves(now)
        button = controls.next_move_button if notes.is_bust else controls.move_button
        return [
            tag("div", dice.keypad(notes.faces, notes.dice, hint=hint), data_key="dice"),
            adviser.status(),
            tag("div", moves, adviser.advice(), data_key="moves"),
            stakes,
            self.within_reach(None if pad else button(_("Bust"), "bust")),
            tag("div.form", turn_fields(notes), pad, data_key="fields") if self.advises else None,
        ]

    def _pad(self, confirm: str) -> Content:
        """Keys for a turn's points, so that a phone's keyboard need not cover the sheet."""
        label, typed = _("Points of the turn"), self.typed
        return tag(
            "div.pad",
            controls.text_field(
                label, typed, inputmode="numeric", data_act="typed", data_enter="points"
            ),
            controls.button("⌫", "delete_digit", aria_label=_("Delete the last digit")),
            (controls.button(key, "digits", key) for key in _KEYS),
            controls.move_button(_("Bust"), "bust"),
            controls.next_move_button(confirm, "points"),
            data_key="pad",
        )

    def correction(self) -> Content:
        sheet = self.notes.sheet
        number, player = divmod(self.opened, len(sheet.names))
        points, is_absent = sheet.counted[self.opened].points, sheet.turns[self.opened] == ABSENT
        heading = _(
            "{name}, round {number}: {points}",
            name=sheet.names[player],
            number=number + 1,
            points=_points(points),
        )
        hint = _(
            "Was a turn left out, or entered twice? These two move every later turn by one player."
        )
        shifts = (
            controls.move_button(_("Insert a turn before"), "insert"),
            controls.move_button(_("Take this turn out"), "take_out"),
        )
        return tag(
            "div.form.entry",
            tag("div.row.apart", tag("b", heading), controls.move_button(_("Back"), "close")),
            self._pad(_("Correct")),
            None if points is None else controls.row(controls.move_button(_("Erase"), "erase")),
            None if is_absent else (tag("p.hint", hint), controls.row(shifts)),
            data_key="entry",
        )

    def _turns(self) -> Content:
        """A row a round, the newest first. Each turn is a button that opens it."""
        sheet, count = self.notes.sheet, len(self.notes.sheet.names)
        cells = [_cell(place, turn) for place, turn in enumerate(sheet.counted)]
        cells += [None] * (-len(cells) % count)
        rows = [(i // count + 1, *cells[i : i + count]) for i in range(0, len(cells), count)]
        caption = _("Each turn above the total after it. Tap a turn to correct it.")
        return tag("div.ledger", grid((_("Round"), *sheet.names), reversed(rows), caption))

    def conflicts(self) -> Iterator[str]:
        sheet, late = self.notes.sheet, 0
        for place, turn in enumerate(sheet.counted):
            if turn.before.winners:
                late += turn.is_disputed
            elif turn.is_disputed:
                yield _(
                    "{name} banked {points} in round {number}, but needed {least}. It stays on the "
                    "sheet, and counts as a bust.",
                    name=sheet.names[turn.before.player],
                    points=_points(turn.points),
                    number=place // len(sheet.names) + 1,
                    least=turn.before.least_bank,
                )
        if late:
            yield ngettext(
                "The game was over before the last turn. It stays on the sheet, but does not "
                "count.",
                "The game was over before the last {count} turns. They stay on the sheet, but do "
                "not count.",
                late,
            )
        if sheet.winners and self.notes.is_under_way:
            yield _(
                "The game is over, so the turn that {name} began does not count.", name=self.name
            )


def _points(points: int | None) -> str:
    return "–" if points is None else numbers.whole(points) if points else _("bust")


def turn_as_written(turn: Counted) -> Content:
    """Its points, above the total after it."""
    points = (
        numbers.whole(-turn.penalty) if turn.penalty and not turn.points else _points(turn.points)
    )
    total = None if turn.before.winners else tag("small", turn.after.scores[turn.before.player])
    return [points, " ", unseen(_("(does not count)")) if turn.is_disputed else None, total]


def _cell(place: int, turn: Counted) -> Content:
    kind = "cell.doubted" if turn.is_disputed else "cell"
    return controls.move_button(turn_as_written(turn), "open", place, kind=kind)


def _stakes(now: Situation) -> str:
    """What the player to move should know before the turn."""
    rules = now.rules
    if now.turns_left is not None:
        aim = _("Last turn: {total} takes the lead.", total=now.winning_total)
    else:
        aim = _("{total} more reaches the target.", total=rules.target - now.score)
    return paragraph(
        aim,
        _("A bank needs {least}.", least=now.least_bank) if now.least_bank > STEP else None,
        _("Another bust costs {penalty}.", penalty=rules.bust_penalty)
        if now.busts_in_a_row == BUSTS_FOR_PENALTY - 1
        else None,
    )
