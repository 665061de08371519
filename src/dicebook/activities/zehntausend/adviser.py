"""Advice and a score sheet for a real game of Zehntausend."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import Progress, Work
from dicebook.activities.play.adviser import Adviser, conflicts_note, standings
from dicebook.activities.zehntausend import house_rules, score_sheet
from dicebook.activities.zehntausend.duel_solver import DuelSolver
from dicebook.activities.zehntausend.notes import ZehntausendNotes
from dicebook.activities.zehntausend.rules_link import RulesLink
from dicebook.activities.zehntausend.strategist import Strategist
from dicebook.activities.zehntausend.strategy_card import strategy_card
from dicebook.play.game import require_running
from dicebook.support.markup import Content, fold, grid, tag, unseen
from dicebook.support.refusal import Refusal
from dicebook.throws import Throw, parse, spell
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _, ngettext, paragraph
from dicebook.zehntausend.game import Bank, Situation
from dicebook.zehntausend.rules import BUSTS_FOR_PENALTY, MAX_TOTAL, STEP, Rules
from dicebook.zehntausend.scoring import keeps
from dicebook.zehntausend.solver.advice import Choice
from dicebook.zehntausend.solver.turn import turn_steps


class ZehntausendAdviser(Adviser[ZehntausendNotes]):
    """Enter the dice and see what each keep is worth, or keep the score of 1 to 8 players."""

    title = N_("Zehntausend adviser")
    ways = MappingProxyType({"rolls": N_("Dice"), "points": N_("Points")})
    opened: int | None

    def __init__(self, rules: house_rules.RulesLike = "five_dice") -> None:
        rules = house_rules.read_rules(rules)
        notes = ZehntausendNotes(dice=rules.dice, rules=rules)
        self._link, self._duel = RulesLink(self), DuelSolver(lambda: self._advised)
        self.parts = self._link, self._duel
        super().__init__(notes, rules=house_rules.as_json(rules))
        self._card_wanted = False
        self._cards: dict[Rules, Html] = {}
        self._typed = ""
        self._advised: Situation | None = None

    @property
    def rules(self) -> Rules:
        return self.notes.rules

    @property
    def in_progress(self) -> bool:
        # A finished sheet counts too: other rules would score it afresh.
        return bool(self.notes.turns) or self.notes.total != "0" or self.notes.mine != "0"

    def start_with(self, rules: Rules) -> None:
        self.become(replace(self.notes, rules=rules).new_game())

    def spare_work(self) -> Work | None:
        return self._duel.work()

    @property
    def _is_bust(self) -> bool:
        return self.notes.is_complete and not keeps(self.notes.faces, self.notes.rules)

    @property
    def _has_ended(self) -> bool:
        return bool(self.notes.names and self.notes.turn_start.winners)

    def request(self) -> str:
        notes = self.notes
        if not notes.names:
            return super().request()
        if self.opened is not None:
            return _("Correct the entry, or go back.")
        if self._has_ended:
            return score_sheet.result(notes.names, notes.turn_start)
        name = notes.names[notes.turn_start.player]
        return self.request_of(name) if self.takes_dice else _("{name} is to play.", name=name)

    def prompt(self) -> str:
        return self._about_bust() if self._is_bust else _("Tap the move you make.")

    def _about_bust(self) -> str:
        return _("Bust: nothing scores. Tap “{button}”.", button=self._bust_label())

    def _bust_label(self) -> str:
        return _("Bust") if self.notes.names else _("New turn")

    def work(self) -> Work:
        self.choices, self._advised, rules = (), None, self.notes.rules
        if self._card_wanted and rules not in self._cards:
            try:
                yield from map(Progress, turn_steps(rules))
            except Refusal:
                self._card_wanted = False  # or the refusal would hide every later message
                raise
            self._cards[rules] = strategy_card(rules)
        yield from super().work()

    def solving(self) -> Work:
        if not self._has_ended:
            yield from Strategist(self.notes.situation).solving()
            self._advised = self.notes.situation

    def advise(self) -> None:
        situation = self.notes.situation
        self.choices = Strategist(situation).advise()
        if not self.choices:
            self.message = self._about_bust()
            return
        best, keep = self.choices[0], spell(self.choices[0].keep)
        if best.banks:
            self.message = _(
                "Best: keep {dice} and bank {total}.",
                dice=keep,
                total=situation.turn_total + best.points,
            )
        else:
            self.message = ngettext(
                "Best: keep {dice} and roll {count} die.",
                "Best: keep {dice} and roll {count} dice.",
                best.dice_left,
                dice=keep,
            )

    def seat(self, names: tuple[str, ...]) -> None:
        lost = _("“{button}” brings back what was written.", button=_("Undo"))
        self.become(replace(self.notes, names=names).new_game(), lost if self.notes.turns else "")

    def become(self, notes: ZehntausendNotes, outcome: str = "") -> None:
        self._typed = ""
        super().become(notes, outcome)

    def do_undo(self, value: object) -> None:
        super().do_undo(value)
        self._typed = ""

    def do_dice(self, count: object) -> None:
        count = read_whole(count, _("Dice rolled"), 1, self.notes.rules.dice)
        self.edit(dice=count, faces=self.notes.faces[:count])

    def do_total(self, total: object) -> None:
        if self.notes.names:
            total = numbers.whole(read_whole(total or 0, _("Turn's total"), 0, MAX_TOTAL, STEP))
        self.edit(total=str(total).strip() or "0")

    def do_mine(self, score: object) -> None:
        self.edit(mine=str(score).strip() or "0", lost=0)

    def do_theirs(self, score: object) -> None:
        self.edit(theirs=str(score).strip())

    def do_busts(self, count: object) -> None:
        self.edit(busts=read_whole(count, _("Busts in a row"), 0, BUSTS_FOR_PENALTY - 1))

    def do_roll(self, index: object) -> None:
        self._roll(self.chosen(index).keep)

    def do_bank(self, index: object) -> None:
        self.do_keep_and_bank(self.chosen(index).keep)

    def do_keep_and_roll(self, keep: Throw | str) -> None:
        self._roll(parse(keep))

    def do_keep_and_bank(self, keep: Throw | str) -> None:
        now = self._throw_to_decide()
        self._end_turn(now, now.after(Bank(parse(keep))))

    def _roll(self, keep: Throw) -> None:
        now = self._throw_to_decide()
        left = now.dice_to_roll(keep)
        self.edit(faces=(), dice=left, total=numbers.whole(now.turn_total + now.options()[keep]))

    def _throw_to_decide(self) -> Situation:
        if not self.notes.is_complete:
            raise Refusal(super().request())
        return self.notes.situation

    def do_new(self, _value: object) -> None:
        if self._is_bust and (self.notes.names or self.notes.rules.bust_penalty):
            self.do_bust(None)
        else:
            self.become(self.notes.new_turn())

    def do_again(self, _value: object) -> None:
        self.become(self.notes.new_game())

    def do_digits(self, digits: object) -> None:
        self.do_typed(self._typed + str(digits))

    def do_rub_out(self, _value: object) -> None:
        self._typed = self._typed[:-1]

    def do_typed(self, typed: object) -> None:
        text = str(typed).strip()
        if len(text) > len(numbers.whole(MAX_TOTAL)):
            raise Refusal(_("A turn brings at most {limit} points.", limit=MAX_TOTAL))
        self._typed = text

    def do_points(self, points: object) -> None:
        given = self._typed if points is None else points
        self._enter(read_whole(given, _("Points of the turn"), 0, MAX_TOTAL, STEP))

    def do_bust(self, _value: object) -> None:
        self._enter(0)

    def _enter(self, points: int) -> None:
        if self.opened is not None:
            self._replace_turn(points, outcome=_("The turn is corrected."))
            return
        now = self.notes.turn_start
        require_running(now)
        if 0 < points < now.least_bank:
            raise Refusal(
                _(
                    "This bank needs {least} or more, so {points} cannot be written.",
                    least=now.least_bank,
                    points=points,
                )
            )
        self._end_turn(now, now.after_points(points))

    def _end_turn(self, before: Situation, after: Situation) -> None:
        notes = self.notes.new_turn()
        if notes.names:
            points = max(after.scores[before.player] - before.score, 0)
            outcome = score_sheet.outcome(notes.names[before.player], before, after)
            self.become(replace(notes, turns=(*notes.turns, points)), outcome)
        elif after.turns_left is None:
            busts, lost = (after.busts or (0,))[0], (after.penalties or (0,))[0]
            notes = replace(notes, mine=numbers.whole(after.scores[0]), busts=busts, lost=lost)
            self.become(notes, _own_outcome(before, after))
        else:
            self.become(notes.new_game(), _own_outcome(before, after))

    def do_open(self, place: object) -> None:
        if not self.notes.turns:
            raise Refusal(_("There is no turn to correct yet."))
        self.opened, self._typed = read_whole(place, _("Turn"), 0, len(self.notes.turns) - 1), ""

    def do_close(self, _value: object) -> None:
        self.become(self.notes)

    def do_insert(self, _value: object) -> None:
        place = self._opened_place()
        self._replace_turn(0, self.notes.turns[place], outcome=_("A bust is inserted."))
        self.opened = place

    def do_erase(self, _value: object) -> None:
        self._replace_turn(outcome=_("The turn is erased."))

    def _opened_place(self) -> int:
        if self.opened is None:
            raise Refusal(_("Tap an entry first."))
        return self.opened

    def _replace_turn(self, *points: int, outcome: str) -> None:
        place, turns = self._opened_place(), self.notes.turns
        self.edit(outcome, turns=(*turns[:place], *points, *turns[place + 1 :]))

    def do_rules(self, rules: house_rules.RulesLike) -> None:
        self.become(replace(self.notes, rules=house_rules.read_rules(rules)).new_turn())

    def do_rule(self, typed: Mapping[str, object]) -> None:
        self.do_rules(house_rules.changed(self.notes.rules, typed))

    def do_card(self, _value: object) -> None:
        self._card_wanted = True

    def view(self) -> Content:
        card = self._cards.get(self.notes.rules)
        return [
            self._link.notice(),
            self._table_view() if self.notes.names else self._quick_view(),
            house_rules.panel(self.notes.rules, self._link.button()),
            tag(
                "div.row",
                tag("button.button.main", _("Print the card"), type="button", data_print=True)
                if card
                else controls.button(_("Make a strategy card"), "card"),
                data_key="card",
            ),
            card,
        ]

    def _quick_view(self) -> Content:
        notes = self.notes
        counts = {count: count for count in range(BUSTS_FOR_PENALTY)}
        busts = controls.segments(_("Busts in a row"), "busts", counts, notes.busts)
        return [
            self.invitation(),
            dice.keypad(notes.faces, notes.dice),
            self.status(),
            tag("div", self._advice() if self.choices else None),
            self._solving_bar(),
            controls.row(self._bust_button("new"), self.undo_button()),
            self._turn_fields(),
            controls.row(
                controls.number_field(_("Your score"), "mine", notes.mine),
                controls.number_field(_("Their score (optional)"), "theirs", notes.theirs),
                busts if notes.rules.bust_penalty else None,
            ),
            tag("p.hint", self._about_scores()),
        ]

    def _table_view(self) -> Content:
        notes, now = self.notes, self.notes.turn_start
        if self.opened is not None:
            middle: Content = [
                self.status(),
                score_sheet.turn_form(notes, self.opened, self._typed),
            ]
        elif now.winners:
            again = controls.next_move_button(_("Play again"), "again")
            middle = [
                tag("div.right", self.status()),
                tag("div.row.apart", again, self.undo_button()),
            ]
        else:
            middle = self._turn(now)
        sheet = score_sheet.score_sheet(notes) if notes.turns else None
        return [
            standings(notes.names, now.scores, now.player, now.winners),
            middle,
            self._solving_bar(),
            conflicts_note(score_sheet.conflicts(notes)),
            sheet and fold(_("All turns"), sheet, key="turns", unfolded=True),
            tag(
                "div.row.apart",
                self.ways_choice(),
                None if now.winners else controls.move_button(_("New game"), "again"),
                data_key="ways",
            ),
            self.players_fold(_("Other players start a new game. Correcting a name does not.")),
        ]

    def _turn(self, now: Situation) -> Content:
        notes, stakes = self.notes, tag("p.hint", score_sheet.stakes(now), data_key="stakes")
        if not self.takes_dice:
            pad = score_sheet.points_pad(self._typed, _("Bank"))
            return [self.status(), stakes, tag("div", pad, data_key="pad"), self.table_controls()]
        so_far = _("This turn so far: {total}.", total=notes.situation.turn_total)
        hint = paragraph(so_far, _("Tap a die to take it back.") if notes.faces else None)
        moves = self._advice() if self.choices else self._moves()
        pad = score_sheet.points_pad(self._typed, _("Bank")) if notes.entering == "points" else None
        return [
            tag("div", dice.keypad(notes.faces, notes.dice, hint=hint), data_key="dice"),
            self.status(),
            tag("div", moves, data_key="moves"),
            stakes,
            self.table_controls(None if pad else self._bust_button("bust")),
            tag("div.form", self._turn_fields(), pad, data_key="fields") if self.advises else None,
        ]

    def _solving_bar(self) -> Content:
        return self.progress(_("Solving these rules"), stoppable=False), self._duel.view()

    def _bust_button(self, action: str) -> Content:
        button = controls.next_move_button if self._is_bust else controls.move_button
        return button(self._bust_label(), action)

    def _turn_fields(self) -> Content:
        notes = self.notes
        counts = {count: count for count in range(1, notes.rules.dice + 1)}
        return controls.row(
            controls.segments(_("Dice rolled"), "dice", counts, notes.dice),
            controls.number_field(_("Turn's total before this throw"), "total", notes.total),
        )

    def _about_scores(self) -> str:
        rules = self.notes.rules
        opening = rules.least_bank(0) > rules.least_bank(STEP)
        return paragraph(
            _("While your score is 0, a bank needs {least}.", least=rules.least_bank(0))
            if opening
            else None,
            _("With both scores, the advice is for the best chance of winning, under most rules."),
        )

    def _moves(self) -> Content:
        """Every legal move, the most points first, with no word on which is best."""
        if not self.notes.is_complete or self._is_bust:
            return None
        now = self.notes.situation

        def row(keep: Throw, points: int) -> tuple[Content, ...]:
            left, faces = now.dice_to_roll(keep), _digits(keep)
            # The columns' heads name the moves, which leaves a phone room for long words.
            roll = [unseen(_("Roll")), " ", ngettext("{count} die", "{count} dice", left)]
            bank = [unseen(_("Bank")), " ", numbers.whole(now.turn_total + points)]
            return (
                dice.small(keep),
                controls.move_button(roll, "keep_and_roll", faces),
                controls.move_button(bank, "keep_and_bank", faces)
                if now.can_bank(keep)
                else _no_bank(now, left),
            )

        options = sorted(now.options().items(), key=lambda option: -option[1])
        rows = (row(*option) for option in options)
        return grid((_("Keep"), _("Roll"), _("Bank")), rows, _("What do you set aside?"))

    def _advice(self) -> Content:
        strategist = Strategist(self.notes.situation)
        rows = (_row(strategist, index, choice) for index, choice in enumerate(self.choices))
        caption = _("{measure}. Tap the move you make.", measure=strategist.measure)
        return grid((_("Keep"), _("Roll"), _("Bank")), rows, caption)


def _row(strategist: Strategist, index: int, choice: Choice[Any]) -> tuple[Content, ...]:
    def button(action: str, name: str, worth: str, is_better: bool) -> Content:
        best = is_better and not index
        label = [unseen(name), " ★ " if best else " ", worth]
        # It names its dice, since the order changes at the moment when a duel is solved.
        kind = "button.main" if best else "button"
        return controls.move_button(label, action, _digits(choice.keep), kind=kind)

    bank: Content = _no_bank(strategist.situation, choice.dice_left)
    if choice.bank is not None:
        wins = strategist.situation.wins(choice.points)
        bank = button(
            "keep_and_bank",
            _("Bank"),
            _("wins") if wins else strategist.worded(choice.bank),
            choice.banks,
        )
    roll = button("keep_and_roll", _("Roll"), strategist.worded(choice.roll), not choice.banks)
    return dice.small(choice.keep), roll, bank


def _digits(keep: Throw) -> str:
    return "".join(map(str, keep))


def _no_bank(now: Situation, dice_left: int) -> str:
    return _("too low") if now.rules.may_bank(dice_left) else _("must roll")


def _own_outcome(before: Situation, after: Situation) -> str:
    """What the turn has brought a reader who asks alone."""
    total = after.scores[0] - before.score
    if total < 0:
        return _("That bust costs you {penalty}.", penalty=-total)
    if not total:
        return ""
    if after.turns_left is None:
        return _("You banked {total}.", total=total)
    if before.turns_left is None and before.rules.ending != "at_once":
        return _("You banked {total} and reached the target. Any final turns follow.", total=total)
    if after.winners == (0,):
        return _("You banked {total}, and that wins the game!", total=total)
    return _("You banked {total}, which is not enough to win.", total=total)
