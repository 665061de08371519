"""Advice for a real game of Zehntausend under its house rules, in either view."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Self

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.links import LinkWords
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import Progress, Work
from dicebook.activities.play.adviser import Adviser
from dicebook.activities.zehntausend import house_rules, rules_link
from dicebook.activities.zehntausend.duel_solver import DuelSolver
from dicebook.activities.zehntausend.finished import hand_over
from dicebook.activities.zehntausend.moves import valued_moves
from dicebook.activities.zehntausend.notes import ZehntausendNotes
from dicebook.activities.zehntausend.quick_adviser import QuickAdviser
from dicebook.activities.zehntausend.scorekeeper import Scorekeeper
from dicebook.activities.zehntausend.strategist import Strategist
from dicebook.activities.zehntausend.strategy_card import strategy_card
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal
from dicebook.throws import parse, spell
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _, ngettext
from dicebook.zehntausend.game import Bank, Situation
from dicebook.zehntausend.rules import Rules
from dicebook.zehntausend.score_sheet import ScoreSheet
from dicebook.zehntausend.solver.turn import turn_steps


class ZehntausendAdviser(Adviser[ZehntausendNotes, QuickAdviser, Scorekeeper]):
    """Enter the dice and see what each keep is worth, or keep the score of 1 to 8 players.

    `rules` are the house rules at the start: a `Rules`, a preset's name, or some of their fields.
    """

    title = N_("Zehntausend adviser")
    ways = MappingProxyType({"rolls": N_("Dice"), "points": N_("Points")})

    def __init__(self, rules: house_rules.RulesLike = "five_dice") -> None:
        rules = house_rules.read_rules(rules)
        notes = ZehntausendNotes(ScoreSheet(rules), dice=rules.dice)
        self._duel = DuelSolver(lambda: self._advised)
        self._card_wanted = False
        self._cards: dict[Rules, Html] = {}
        self._advised: Situation | None = None
        parts = QuickAdviser(self), Scorekeeper(self), self._duel
        super().__init__(notes, *parts, rules=house_rules.as_json(rules))

    @property
    def rules(self) -> Rules:
        return self.notes.sheet.rules

    @property
    def situation(self) -> Situation:
        return self.notes.in_turn(self.shown.turn_start)

    @property
    def in_progress(self) -> bool:
        # A finished sheet counts too: other rules would score it afresh.
        return bool(self.notes.sheet.turns) or self.notes.total != "0" or self.notes.mine != "0"

    @property
    def holds_work(self) -> bool:
        return self.in_progress or not house_rules.preset_name(self.rules)

    def for_store(self) -> Memo:
        return hand_over(self.notes.key, self.notes.sheet) if self.has_result else {}

    def settings(self) -> Settings:
        return {"rules": rules_link.write(self.rules)}

    def link_words(self, linked: Self) -> LinkWords:
        return rules_link.words(linked.rules, self.rules, self.in_progress)

    def set_rules(self, text: str) -> None:
        rules = rules_link.read(text)
        self.shown.clear()
        self.note(replace(self.notes, sheet=ScoreSheet(rules)).new_game(self.notes.sheet.names))

    def spare_work(self) -> Work | None:
        return self._duel.work()

    def work(self) -> Work:
        self.choices, self._advised, rules = (), None, self.rules
        if self._card_wanted and rules not in self._cards:
            try:
                yield from map(Progress, turn_steps(rules))
            except Refusal:
                self._card_wanted = False  # or the refusal would hide every later message
                raise
            self._cards[rules] = strategy_card(rules)
        yield from super().work()

    def solving(self) -> Work:
        if not self.notes.sheet.winners:
            yield from Strategist(self.situation).solving()
            self._advised = self.situation

    def advise(self) -> None:
        self.choices = Strategist(self.situation).advise()
        if not self.choices:
            self.message = self.shown.about_bust()
            return
        best, keep = self.choices[0], spell(self.choices[0].keep)
        if best.banks:
            total = self.situation.turn_total + best.points
            self.message = _("Best: keep {dice} and bank {total}.", dice=keep, total=total)
        else:
            self.message = ngettext(
                "Best: keep {dice} and roll {count} die.",
                "Best: keep {dice} and roll {count} dice.",
                best.dice_left,
                dice=keep,
            )

    def do_dice(self, count: object) -> None:
        count = read_whole(count, _("Dice rolled"), 1, self.rules.dice)
        self.edit(dice=count, faces=self.notes.faces[:count])

    def do_keep_and_roll(self, faces: str) -> None:
        now, keep = self._throw_to_decide(), parse(faces)
        left = now.dice_to_roll(keep)
        total = numbers.whole(now.turn_total + now.options()[keep])
        self.edit(faces=(), dice=left, total=total, steps=self.notes.steps_with(keep))

    def do_keep_and_bank(self, faces: str) -> None:
        now, keep = self._throw_to_decide(), parse(faces)
        points = now.after(Bank(keep)).scores[now.player] - now.score
        self.shown.end_turn(points, self.notes.steps_with(keep))

    def _throw_to_decide(self) -> Situation:
        if self.notes.missing:
            raise Refusal(self.quick.request())
        return self.situation

    def do_rules(self, rules: house_rules.RulesLike) -> None:
        """The turn under way goes on, with as many dice set aside as before."""
        rules, notes = house_rules.read_rules(rules), self.notes
        if notes.steps and rules != self.rules:
            notes = replace(notes, steps=None)
        if more := rules.dice - self.rules.dice:
            notes = replace(notes, faces=(), dice=notes.dice + more or rules.dice)
        kept = _("This turn keeps the points that it has so far.") if notes.total != "0" else ""
        self.note(replace(notes, sheet=notes.sheet.change_rules(rules)), kept)

    def do_rule(self, typed: Mapping[str, object]) -> None:
        self.do_rules(house_rules.changed(self.rules, typed))

    def do_card(self, _value: object) -> None:
        self._card_wanted = True

    def view(self) -> Content:
        card = self._cards.get(self.rules)
        return [
            self.shown.view(),
            house_rules.panel(self.rules, rules_link.button()),
            tag(
                "div.row",
                tag("button.button.main", _("Print the card"), type="button", data_print=True)
                if card
                else controls.button(_("Make a strategy card"), "card"),
                data_key="card",
            ),
            card,
        ]

    def advice(self) -> Content:
        moves = tag("div", valued_moves(self.situation, self.choices) if self.choices else None)
        return moves, self.progress(_("Solving these rules"), stoppable=False), self._duel.view()
