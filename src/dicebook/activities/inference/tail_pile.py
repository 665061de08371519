"""Samples pile up by their number of sixes, and a line cuts off the pile's upper tail."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import fsum

from dicebook.activities.framework import controls
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_switch, read_whole
from dicebook.statistics.binomial import count_chances
from dicebook.support import plot
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph

_FAIR, _LOADED = Fraction(1, 6), Fraction(1, 4)
_THROWS = 100
_LINES = range(15, 36)
_COUNTS_SHOWN = range(2, 45)
_LEAST_OUTLINE = 100


class TailPile(Experiment):
    """Samples of 100 throws, and how many of them reach a `line` at 15 to 35 sixes."""

    title = N_("Could a fair die do that?")

    def __init__(self, line: int = 30, seed: int | None = None) -> None:
        self._line = _read_line(line)
        self._chance = _FAIR
        self._random = random.Random(seed := checked_seed(seed))
        self._counts: Counter[int] = Counter()
        self._latest = 0
        super().__init__(self.summary(), line=self._line, seed=seed)

    def settings(self) -> Settings:
        return {"line": str(self._line), "loaded": str(int(self._chance == _LOADED))}

    def set_loaded(self, on: str) -> None:
        self._take_die(_LOADED if read_switch(on, _("Die")) else _FAIR)

    def do_loaded(self, _value: object) -> None:
        self._take_die(_LOADED if self._chance == _FAIR else _FAIR)

    def do_line(self, line: object) -> None:
        self._line = _read_line(line)
        self.message = self.summary()

    def do_sample(self, samples: object) -> None:
        self.start_batch(samples, _("Samples"))

    def trial(self) -> None:
        totals = _running_totals(self._chance)
        [self._latest] = self._random.choices(range(_THROWS + 1), cum_weights=totals)
        self._counts[self._latest] += 1

    def summary(self) -> str:
        if not self._counts:
            return _(
                "A six has chance {chance}. How many samples of {throws} throws will have {line} "
                "sixes or more?",
                chance=str(self._chance),
                throws=_THROWS,
                line=self._line,
            )
        return paragraph(
            ngettext(
                "The last sample had {count} six.",
                "The last sample had {count} sixes.",
                self._latest,
            ),
            self._tally(),
        )

    def view(self) -> Content:
        chances, samples = count_chances(_THROWS, float(self._chance)), self._counts.total()
        so_far = numbers.percent(self._reached() / samples, 2) if samples else "?"
        settings = [
            controls.slider(_("Line, in sixes"), "line", self._line, _LINES),
            controls.row(controls.switch(_("Loaded die"), "loaded", self._chance != _FAIR)),
            big_numbers(
                {
                    _("reached it so far"): so_far,
                    _("reach it in the long run"): numbers.percent(fsum(chances[self._line :]), 2),
                }
            ),
        ]
        buttons = batch_buttons(_("Sample"), "sample")
        return [
            tag("div.tail-pile", buttons, self._picture(chances), tag("div.settings", settings)),
            self.progress(_("Throwing")),
            self.status(),
        ]

    def _picture(self, chances: list[float]) -> Content:
        """The first samples fill an outline that is ready for them. Later ones make it grow."""
        samples = max(_LEAST_OUTLINE, self._counts.total())
        due = {sixes: samples * chances[sixes] for sixes in _COUNTS_SHOWN}
        across = _("Sixes in {throws} throws", throws=_THROWS)
        top = 1.25 * max([*due.values(), *self._counts.values()])
        axes = plot.Plot(
            across,
            (_COUNTS_SHOWN[0] - 0.5, _COUNTS_SHOWN[-1] + 0.5),
            _("Samples"),
            (0, top),
            height=230,
            y_format=lambda count: numbers.whole(round(count)),
        )
        seen = {sixes: self._counts[sixes] for sixes in due if self._counts[sixes]}
        outline = ((sixes + side, n) for sixes, n in due.items() for side in (-0.5, 0.5))
        expected = _("Expected in {samples} samples", samples=samples)
        rows = (
            (numbers.whole(sixes), numbers.whole(self._counts[sixes]), numbers.decimal(n, 1))
            for sixes, n in due.items()
        )
        return axes.show(
            paragraph(_("Samples pile up under the outline of a hill."), self._tally()),
            axes.columns({k: n for k, n in seen.items() if k < self._line}, "solid"),
            axes.columns({k: n for k, n in seen.items() if k >= self._line}, "warm"),
            axes.curve(outline),
            axes.marker(self._line - 0.5, _("{line} or more", line=self._line)),
            table=plot.data_table(
                _("The samples by their number of sixes."), (across, _("Samples"), expected), rows
            ),
        )

    def _tally(self) -> str:
        return _(
            "Samples with {line} sixes or more: {reached} of {samples}.",
            line=self._line,
            reached=self._reached(),
            samples=self._counts.total(),
        )

    def _reached(self) -> int:
        return sum(n for sixes, n in self._counts.items() if sixes >= self._line)

    def _take_die(self, chance: Fraction) -> None:
        self._chance, self.due = chance, 0
        self._counts.clear()
        self.message = self.summary()


@cache
def _running_totals(chance: Fraction) -> list[float]:
    return list(accumulate(count_chances(_THROWS, float(chance))))


def _read_line(line: object) -> int:
    return read_whole(line, _("Line, in sixes"), _LINES[0], _LINES[-1])
