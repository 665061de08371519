"""Confidence intervals from one sample after another, of which a few miss."""

import random
from collections import Counter, deque
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import fsum

from dicebook.activities.framework import controls
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_choice, read_switch
from dicebook.activities.inference.stack_picture import SAMPLES_SHOWN, Stack
from dicebook.statistics.binomial import count_chances
from dicebook.statistics.intervals import confidence_interval
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph

_FAIR, _LOADED = Fraction(1, 6), Fraction(1, 4)
_SAMPLE_SIZES = (25, 100, 400)
_CONFIDENCES = (80, 95, 99)


class IntervalStack(Experiment):
    """Samples of 25, 100 or 400 `throws` of a die, each with its interval for the chance of a six.

    The intervals are Wilson's, with a `confidence` of 80, 95 or 99 per cent.
    """

    title = N_("Catch the true chance")

    def __init__(self, throws: int = 100, confidence: int = 95, seed: int | None = None) -> None:
        self._throws = read_choice(throws, _("Throws"), _SAMPLE_SIZES)
        self._confidence = read_choice(confidence, _("Confidence"), _CONFIDENCES)
        self._chance = _FAIR
        self._random = random.Random(seed := checked_seed(seed))
        self._counts: Counter[int] = Counter()
        self._latest: deque[int] = deque(maxlen=SAMPLES_SHOWN)
        self._fresh = 0
        super().__init__(
            self.summary(), throws=self._throws, confidence=self._confidence, seed=seed
        )

    def settings(self) -> Settings:
        return {
            "throws": str(self._throws),
            "confidence": str(self._confidence),
            "loaded": str(int(self._chance == _LOADED)),
        }

    def set_loaded(self, on: str) -> None:
        self._chance = _LOADED if read_switch(on, _("Die")) else _FAIR
        self._clear()

    def do_sample(self, samples: object) -> None:
        self.start_batch(samples, _("Samples"))
        self._fresh = 0

    def do_throws(self, throws: object) -> None:
        self._throws = read_choice(throws, _("Throws"), _SAMPLE_SIZES)
        self._clear()

    def do_loaded(self, _value: object) -> None:
        self._chance = _LOADED if self._chance == _FAIR else _FAIR
        self._clear()

    def do_confidence(self, confidence: object) -> None:
        """The samples stay, so that the same intervals are seen to grow or shrink."""
        self._confidence = read_choice(confidence, _("Confidence"), _CONFIDENCES)
        self.message = self.summary()

    def trial(self) -> None:
        totals = _running_totals(self._throws, self._chance)
        [sixes] = self._random.choices(range(self._throws + 1), cum_weights=totals)
        self._counts[sixes] += 1
        self._latest.append(sixes)
        self._fresh += 1

    def summary(self) -> str:
        if not self._latest:
            return _(
                "A six has chance {chance}. Each sample of {throws} throws gives a {confidence} "
                "interval. Will it contain that chance?",
                chance=str(self._chance),
                throws=self._throws,
                confidence=numbers.percent(self._confidence / 100, 0),
            )
        sixes = self._latest[-1]
        low, high = _intervals(self._throws, self._confidence)[sixes]
        return paragraph(
            ngettext(
                "The last sample had {count} six: {low} to {high}.",
                "The last sample had {count} sixes: {low} to {high}.",
                sixes,
                low=numbers.percent(low, 1),
                high=numbers.percent(high, 1),
            ),
            _(
                "Misses so far: {misses} of {samples}.",
                misses=self._misses(self._chance),
                samples=self._counts.total(),
            ),
        )

    def view(self) -> Content:
        stack = Stack(
            count_chances(self._throws, float(self._chance)),
            _intervals(self._throws, self._confidence),
            self._chance,
            _FAIR,
        )
        due = fsum(chance for sixes, chance in enumerate(stack.chances) if stack.misses(sixes))
        samples = self._counts.total()
        values = {
            _("missed so far"): self._as_share(self._misses(self._chance)),
            _("miss in the long run"): numbers.percent(due, 1),
        }
        if self._chance != _FAIR:
            values[_("still allow a fair die")] = self._as_share(samples - self._misses(_FAIR))
        sizes = {throws: throws for throws in _SAMPLE_SIZES}
        confidences = {level: numbers.percent(level / 100, 0) for level in _CONFIDENCES}
        settings = [
            controls.row(
                controls.segments(_("Throws"), "throws", sizes, self._throws),
                controls.segments(_("Confidence"), "confidence", confidences, self._confidence),
                controls.switch(_("Loaded die"), "loaded", self._chance != _FAIR),
            ),
            big_numbers(values),
        ]
        # While a batch runs, the stack would only flicker.
        fresh = 0 if self.due else min(self._fresh, SAMPLES_SHOWN)
        picture = stack.show(self._latest, fresh, key=0 if self.due else samples)
        buttons = batch_buttons(_("Sample"), "sample")
        return [
            tag("div.interval-stack", buttons, picture, tag("div.settings", settings)),
            self.progress(_("Throwing")),
            self.status(),
        ]

    def _clear(self) -> None:
        self._counts.clear()
        self._latest.clear()
        self.due = self._fresh = 0
        self.message = self.summary()

    def _misses(self, chance: Fraction) -> int:
        ends = _intervals(self._throws, self._confidence)
        return sum(
            n for sixes, n in self._counts.items() if not ends[sixes][0] <= chance <= ends[sixes][1]
        )

    def _as_share(self, samples: int) -> str:
        return numbers.percent(samples / self._counts.total(), 1) if self._counts else "?"


@cache
def _intervals(throws: int, confidence: int) -> list[tuple[float, float]]:
    return [confidence_interval(sixes, throws, confidence / 100) for sixes in range(throws + 1)]


@cache
def _running_totals(throws: int, chance: Fraction) -> list[float]:
    return list(accumulate(count_chances(throws, float(chance))))
