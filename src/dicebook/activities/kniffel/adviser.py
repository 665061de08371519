"""Advice for a real game of Kniffel, in either view."""

from dataclasses import replace
from types import MappingProxyType

from dicebook import kniffel
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_place, read_whole
from dicebook.activities.framework.work import Work
from dicebook.activities.kniffel import presets
from dicebook.activities.kniffel.coach import describe
from dicebook.activities.kniffel.need import MOST_NEEDED, Prospects, need_field, weighed
from dicebook.activities.kniffel.notes import ENDGAME_BOXES, KniffelNotes
from dicebook.activities.kniffel.quick_adviser import QuickAdviser
from dicebook.activities.kniffel.review import luck_and_skill, reviewing
from dicebook.activities.kniffel.scorekeeper import Scorekeeper
from dicebook.activities.play.adviser import Adviser
from dicebook.activities.play.finished import handed_over, result_of
from dicebook.kniffel.boxes import DICE, ROLLS
from dicebook.kniffel.game import Game
from dicebook.kniffel.score_sheet import ScoreSheet
from dicebook.play.score_sheet import spliced
from dicebook.support.arguments import chosen_word
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import Refusal
from dicebook.throws import spell
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _

_CHOICES_SHOWN = 4


class KniffelAdviser(Adviser[KniffelNotes, QuickAdviser, Scorekeeper]):
    """Tap in the dice and see the best choices, or keep the score of 1 to 8 players.

    `rules` are those at the start: a `Rules`, or a preset's name.
    """

    title = N_("Kniffel adviser")
    ways = MappingProxyType(
        {"rolls": N_("Every roll"), "last": N_("Last roll"), "points": N_("Points")}
    )

    def __init__(self, rules: presets.RulesLike = "basic") -> None:
        rules = presets.read_rules(rules)
        self._reviewed: dict[int, Game] = {}
        self._prospects: Prospects | None = None
        views = QuickAdviser(self), Scorekeeper(self)
        super().__init__(KniffelNotes(ScoreSheet(rules)), *views, rules=presets.as_json(rules))

    def work(self) -> Work:
        self._reviewed, self._prospects, notes = {}, None, self.notes
        yield from super().work()
        if self.shown.opened:
            return
        if notes.sheet.winners:
            self._reviewed = yield from reviewing(notes.sheet)
        elif self.shown.advises and notes.need:
            self._prospects = yield from weighed(notes, notes.need, self.choices)
            if self.choices:
                self.message = self._prospects.verdict(self.choices)

    def solving(self) -> Work:
        return presets.solving(self.notes.sheet.rules)

    def advise(self) -> None:
        notes = self.notes
        solution = kniffel.solve(notes.sheet.rules)
        self.choices = solution.advise(notes.card.position, notes.faces, notes.rolls_left)
        self.message = _("Best: {choice}.", choice=describe(self.choices[0], spell))

    def for_store(self) -> Memo:
        if not self.has_result:
            return {}
        sheet = self.notes.sheet
        has_rolls = any(all(line.steps is not None for line in lines) for lines in sheet.lines)
        outcome = result_of("kniffel", presets.as_json(sheet.rules), sheet)
        return handed_over(self.notes.key, outcome, sheet.lines, has_rolls)

    def settings(self) -> Settings:
        return presets.setting(self.notes.sheet.rules)

    @property
    def in_progress(self) -> bool:
        # Other rules would score the cards afresh.
        return any(self.notes.sheet.lines)

    def do_remove(self, place: object) -> None:
        place = read_place(place, DICE)
        held = tuple(other - (other > place) for other in self.notes.held if other != place)
        self.edit(faces=spliced(self.notes.faces, place), held=held)

    def do_entering(self, way: object) -> None:
        notes = replace(self.notes, entering=chosen_word(way, self.ways, _("What to enter")))
        stays = notes.steps or notes == self.notes
        self.note(notes if stays else replace(notes.new_turn(), faces=notes.faces))

    def do_rules(self, rules: presets.RulesLike) -> None:
        self.edit(sheet=self.notes.sheet.change_rules(presets.read_rules(rules)))

    def do_rolls_left(self, rolls: object) -> None:
        self.edit(rolls_left=read_whole(rolls, _("Rolls left"), 0, ROLLS - 1), held=())

    def do_need(self, typed: object) -> None:
        notes, sheet, goal = self.notes, self.notes.sheet, None
        if not notes.is_endgame:
            raise Refusal(_("A goal needs 1 to {limit} open boxes.", limit=ENDGAME_BOXES))
        if need := read_whole(str(typed).strip() or 0, _("Points needed"), 0, MOST_NEEDED):
            goal = notes.card.total + need
        self.edit(sheet=replace(sheet, goals=spliced(sheet.goals, sheet.player, goal)))

    def do_follow(self, index: object) -> None:
        if not self.choices:
            raise Refusal(_("There is no advice to follow yet."))
        choice = self.choices[read_whole(index, _("Choice"), 0, len(self.choices) - 1)]
        if choice.box:
            self.shown.end_turn(self.notes.line_for(choice.box))
        else:
            self.note(self.notes.roll_on(choice.keep))

    def view(self) -> Content:
        return self.shown.view()

    def advice(self) -> Content:
        notes, need = self.notes, None
        if notes.sheet.winners:
            working = self.progress(_("Weighing luck and skill"), stoppable=False)
            return tag("div.form", working or luck_and_skill(notes.sheet, self._reviewed))
        if notes.is_endgame:
            working = self.progress(_("Solving for your goal"), stoppable=False)
            need = tag("div.form", need_field(notes, self._prospects), working, data_key="need")
        return tag("div", self._choices() if self.choices else None), need

    def _choices(self) -> Content:
        prospects, values = self._prospects, [choice.value for choice in self.choices]
        if prospects and any(prospects.chances):
            caption = _("The chance of reaching your goal. Tap the choice you make.")
            order, worths = prospects.order, [*map(numbers.percent, prospects.chances)]
            # However poor its chance, the best choice on average stays in view.
            order.insert(min(order.index(0), _CHOICES_SHOWN - 1), order.pop(order.index(0)))
            notes = {0: _("best average")}
        else:
            caption = _("Points still to come, on average. Tap the choice you make.")
            order, worths = [*range(len(values))], [numbers.decimal(value, 2) for value in values]
            notes = {i: numbers.decimal(values[i] - values[0], 2) for i in order} | {0: _("best")}
        rows = [self._choice(i, notes.get(i), worths[i], i == order[0]) for i in order]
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
