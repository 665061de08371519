"""The reader's rule for banking, valued exactly and set against best play."""

from collections.abc import Mapping

from dicebook.activities.activity import Activity
from dicebook.activities.parts import charts, controls
from dicebook.activities.parts.markup import Content
from dicebook.activities.parts.typed import read_whole
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph
from dicebook.zehntausend.rules import STEP
from dicebook.zehntausend.solver.policy import threshold_distribution
from dicebook.zehntausend.solver.turn import solve_turn

_SPANS = {
    dice: range(STEP, top + 1, STEP)
    for dice, top in {1: 1000, 2: 1000, 3: 1000, 4: 2000, 5: 4000}.items()
}
_CAUTIOUS = dict.fromkeys(_SPANS, STEP)


class ThresholdRule(Activity):
    """One slider for each number of dice left, under the five-dice rules."""

    title = N_("Your rule against the best")

    def __init__(self) -> None:
        super().__init__("")
        self._best = solve_turn()
        self._record = 0.0
        self._revealed = False
        self._set(_CAUTIOUS)

    def _set(self, thresholds: dict[int, int]) -> None:
        self._thresholds = thresholds
        scores = threshold_distribution(thresholds.values())
        self._mean = float(scores.mean)
        # What starts from the best thresholds is no longer the reader's own find.
        if not self._revealed:
            self._record = max(self._record, self._mean)
        self.message = _(
            "This rule averages {mean} points a turn, and busts in {share} of turns.",
            mean=numbers.decimal(self._mean, 1),
            share=numbers.percent(scores[0]),
        )

    def do_threshold(self, moved: Mapping[str, object]) -> None:
        [(name, value)] = moved.items()
        dice = read_whole(name, _("Dice"), 1, len(_SPANS))
        total = read_whole(value, _("Bank from"), STEP, _SPANS[dice][-1], STEP)
        self._set(self._thresholds | {dice: total})

    def do_copy(self, _value: object) -> None:
        self._revealed = True
        self._set({dice: self._best.bank_from(dice) for dice in _SPANS})
        self.message = paragraph(
            self.message, _("The rest of the gap comes from taking every scoring die.")
        )

    def do_reset(self, _value: object) -> None:
        self._revealed = False
        self._set(_CAUTIOUS)

    def view(self) -> Content:
        best = float(self._best.expected_score)
        means = {_("This rule"): self._mean, _("Your record"): self._record, _("Best play"): best}
        sliders = (
            controls.slider(
                ngettext(
                    "With {count} die left, bank from", "With {count} dice left, bank from", dice
                ),
                "threshold",
                self._thresholds[dice],
                span,
                name=dice,
            )
            for dice, span in _SPANS.items()
        )
        return [
            charts.bars(
                _("Average points a turn, computed exactly"),
                (
                    charts.bar(name, mean / best, numbers.decimal(mean, 1))
                    for name, mean in means.items()
                ),
            ),
            sliders,
            self.status(),
            controls.row(
                controls.button(_("Best thresholds"), "copy"),
                controls.button(_("Reset"), "reset"),
            ),
        ]
