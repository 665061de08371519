"""The reader's rule for banking: its turns climb a map, and its mean is set against best play."""

from collections.abc import Mapping

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.dice import small
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import Pause, Work
from dicebook.activities.zehntausend.threshold_play import Climb, Thresholds
from dicebook.activities.zehntausend.turn_map import TurnMap
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.support.refusal import Refusal
from dicebook.throws import Cup
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, all_of, ngettext, paragraph
from dicebook.zehntausend.rules import STEP
from dicebook.zehntausend.solver.policy import threshold_distribution
from dicebook.zehntausend.solver.turn import bank_totals, solve_turn

_SPANS = {
    dice: range(STEP, top + 1, STEP)
    for dice, top in {5: 4000, 4: 2000, 3: 1000, 2: 1000, 1: 1000}.items()
}
_LEVEL = dict.fromkeys(_SPANS, 500)
_CROWD = 100


class ThresholdRule(Activity):
    """A line to bank at for each number of dice left, and turns that reach it or fall.

    The rules are the five-dice ones. Up to 100 turns are played at a time.
    """

    title = N_("Your rule against the best")

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("", seed=checked_seed(seed))
        self._cup, self._best = Cup(seed), solve_turn()
        self._record, self._batch = 0.0, 0
        self._revealed = False
        self._set(_LEVEL)

    def _set(self, lines: Mapping[int, int]) -> None:
        self._rule, self._climbs = Thresholds(lines), tuple[Climb, ...]()
        self._visits = self._rule.visits()
        scores = threshold_distribution(lines[dice] for dice in sorted(lines))
        self._mean, self._bust = float(scores.mean), float(scores[0])
        # What starts from the best thresholds is no longer the reader's own find.
        if not self._revealed:
            self._record = max(self._record, self._mean)
        self.message = _(
            "This rule averages {mean} points a turn, and busts in {share} of turns.",
            mean=numbers.decimal(self._mean, 1),
            share=numbers.percent(self._bust),
        )

    def settings(self) -> Settings:
        return {"bank": ",".join(str(self._rule.lines[dice]) for dice in sorted(_SPANS))}

    def set_bank(self, totals: str) -> None:
        """The thresholds for one die to five. They are someone else's find, so set no record."""
        if len(each := totals.split(",")) != len(_SPANS):
            raise Refusal(_("Each number of dice needs a threshold."))
        record = self._record
        for dice, total in enumerate(each, 1):
            self.do_threshold({str(dice): total})
        self._record = record

    def do_threshold(self, moved: Mapping[str, object]) -> None:
        [(name, value)] = moved.items()
        dice = read_whole(name, _("Dice"), 1, len(_SPANS))
        total = read_whole(value, _("Bank from"), STEP, _SPANS[dice][-1], STEP)
        self._set({**self._rule.lines, dice: total})

    def do_copy(self, _value: object) -> None:
        self._revealed = True
        self._set({dice: bank_totals()[dice] for dice in _SPANS})
        self.message = paragraph(
            self.message, _("The rest of the gap comes from taking every scoring die.")
        )

    def do_reset(self, _value: object) -> None:
        self._revealed = False
        self._set(_LEVEL)

    def do_play(self, turns: object) -> None:
        count = read_whole(turns, _("Turns"), 1, _CROWD)
        self._climbs, self._batch = (Climb(),) * count, self._batch + 1
        self.message = ngettext("{count} turn sets off.", "{count} turns set off.", count)

    def do_stop(self, _value: object) -> None:
        super().do_stop(None)
        self._climbs = ()

    def work(self) -> Work:
        while self._still_rolling():
            first, *others = self._climbs
            # A lone turn comes with words, which take time to read.
            yield Pause(300 if not first.throw else 850 if others else 1700)
            self._climbs = tuple(self._rule.rolled(climb, self._cup) for climb in self._climbs)
            if not others:
                self.message = self._latest_roll(self._climbs[0])
            elif not self._still_rolling():
                self.message = self._result()

    def _still_rolling(self) -> int:
        return sum(not self._rule.is_over(climb) for climb in self._climbs)

    def _busts(self) -> int:
        return sum(climb.bust for climb in self._climbs)

    def _latest_roll(self, climb: Climb) -> str:
        throw, (total, dice) = small(climb.throw), climb.spot
        if climb.bust and not total:
            return _("{throw} is a bust at once.", throw=throw)
        if climb.bust:
            return _("{throw} is a bust, and {total} points are lost.", throw=throw, total=total)
        if self._rule.banks(climb.spot):
            return _("{throw} reaches the line. You bank {total}.", throw=throw, total=total)
        return ngettext(
            "{throw} brings the total to {total}. On with {count} die.",
            "{throw} brings the total to {total}. On with {count} dice.",
            dice,
            throw=throw,
            total=total,
        )

    def _result(self) -> str:
        banked = sum(climb.spot.total for climb in self._climbs if not climb.bust)
        return _(
            "These turns averaged {mean} points. Busts: {busts} of {turns}.",
            mean=numbers.decimal(banked / len(self._climbs), 1),
            busts=self._busts(),
            turns=len(self._climbs),
        )

    def view(self) -> Content:
        means = {
            _("this rule"): self._mean,
            _("your record"): self._record,
            _("best play"): float(self._best.expected_score),
        }
        sliders = (
            controls.slider(
                ngettext("{count} die left", "{count} dice left", dice),
                "threshold",
                self._rule.lines[dice],
                span,
                name=dice,
            )
            for dice, span in _SPANS.items()
        )
        lines = tag("p.caption", _("Bank from"), aria_hidden=True), sliders
        return tag(
            "div.turn-map",
            tag(
                "div",
                self._picture(),
                controls.row(
                    controls.main_button(_("Play a turn"), "play", 1),
                    controls.main_button(_("Play {turns}", turns=_CROWD), "play", _CROWD),
                ),
            ),
            self.status(),
            tag(
                "div",
                tag("div.bank-lines", lines, role="group", aria_label=_("Bank from")),
                tag("p.caption", _("Average points a turn, computed exactly")),
                big_numbers({name: numbers.decimal(mean, 1) for name, mean in means.items()}),
                controls.row(
                    controls.button(_("Best thresholds"), "copy"),
                    controls.button(_("Reset"), "reset"),
                ),
            ),
        )

    def _picture(self) -> Content:
        drawing = TurnMap(self._rule)
        lines = _(
            "A map of points at stake against dice left. From five dice down to one, turns bank "
            "from {totals}.",
            totals=all_of(map(numbers.whole, self._rule.lines.values())),
        )
        if not self._climbs:
            fall = _("{share} of turns go bust first.", share=numbers.percent(self._bust))
            return drawing.long_run(paragraph(lines, fall), self._visits, self._bust)
        rolling, busts = self._still_rolling(), self._busts()
        tally = _(
            "Still rolling: {rolling}. Banked: {banked}. Bust: {busts}.",
            rolling=rolling,
            banked=len(self._climbs) - rolling - busts,
            busts=busts,
        )
        return drawing.played(paragraph(lines, tally), self._climbs, self._batch)
