"""Intervals stacked above the hill of possible samples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from dicebook.support import plot
from dicebook.support.markup import Content, tag
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import Html, _, paragraph

SAMPLES_SHOWN = 40
_ORIGIN, _RIGHT, _LARGEST_SHARE = 22, 328, 0.6
_PITCH = 4.6
_STACK_TOP, _HILL = 20, 52
_STACK_FLOOR = _STACK_TOP + SAMPLES_SHOWN * _PITCH
_AXIS = _STACK_FLOOR + _HILL + 6
_STACKING_MS = 1400


@dataclass(frozen=True)
class Stack:
    """For each count of sixes, its chance and its interval. The `truth` may differ from `fair`."""

    chances: Sequence[float]
    intervals: Sequence[tuple[float, float]]
    truth: Fraction
    fair: Fraction

    def misses(self, sixes: int) -> bool:
        low, high = self.intervals[sixes]
        return not low <= float(self.truth) <= high

    def show(self, samples: Sequence[int], fresh: int, key: int) -> Content:
        """The `samples` from the bottom up. The last `fresh` of them are seen to rise."""
        old = len(samples) - fresh
        rows = (
            self._row(sixes, row, _STACKING_MS * (row - old) // fresh if row >= old else None)
            for row, sixes in enumerate(samples)
        )
        caught = [sixes for sixes in range(len(self.chances)) if not self.misses(sixes)]
        description = paragraph(
            _(
                "A line marks the true chance, {chance}. An interval crosses it if the sample has "
                "{low} to {high} sixes.",
                chance=str(self.truth),
                low=caught[0],
                high=caught[-1],
            ),
            _(
                "Intervals shown: {shown}. Misses among them: {misses}.",
                shown=len(samples),
                misses=sum(map(self.misses, samples)),
            ),
        )
        return plot.picture(
            description,
            _AXIS + 34,
            tag("g", self._hill(), _axis()),
            tag("g", rows if samples else self._examples(caught), data_key=key),
            tag("g", self._lines()),
            table=self._table(samples),
        )

    def _table(self, samples: Sequence[int]) -> Html:
        rows = (
            (
                numbers.whole(sixes),
                numbers.percent(self.chances[sixes]),
                *(numbers.percent(end, 1) for end in self.intervals[sixes]),
                _("misses") if self.misses(sixes) else _("catches it"),
                numbers.whole(samples.count(sixes)),
            )
            for sixes in sorted({*self._columns(), *samples})
        )
        header = (
            _("Sixes in {throws} throws", throws=len(self.chances) - 1),
            pgettext("a probability, with very little room", "Chance"),
            *(_("Interval from"), _("Interval to"), _("Verdict"), _("In the stack")),
        )
        return plot.data_table(_("The possible samples, and their intervals."), header, rows)

    def _columns(self) -> dict[int, float]:
        """The height of the hill at each count of sixes, where it can be seen."""
        tallest = max(self.chances)
        heights = (_HILL * chance / tallest for chance in self.chances)
        return {sixes: height for sixes, height in enumerate(heights) if height >= 0.05}

    def _row(self, sixes: int, row: int, delay: int | None) -> Content:
        low, high = map(_x, self.intervals[sixes])
        x, y = _x(self._share(sixes)), _STACK_FLOOR - _PITCH * (row + 0.5)
        cross = ("M", 6, y - 3, "l", 6, 6, "m", 0, -6, "l", -6, 6) if self.misses(sixes) else ()
        rising = f"--x:{round(x)}px;--drop:{round(_AXIS - y)}px;animation-delay:{delay}ms"
        return tag(
            "g.interval" + ".miss" * self.misses(sixes) + ".rising" * (delay is not None),
            plot.path("span", "M", low, y, "H", high),
            plot.shape("circle", cx=x, cy=y, r=2.1),
            plot.path("cross", cross) if cross else None,
            style=None if delay is None else rising,
        )

    def _examples(self, caught: Sequence[int]) -> Iterator[Content]:
        """Until there are samples, one interval of each kind serves as the legend."""
        likeliest = max(caught, key=self.chances.__getitem__)
        examples = (
            (likeliest, 22, _("one that catches it")),
            (caught[-1] + 2, 10, _("one that misses")),
        )
        for sixes, row, label in examples:
            yield self._row(sixes, row, None)
            x = _x(max(self.intervals[sixes][0], float(self.truth))) + 5
            yield plot.text(label, x, _STACK_FLOOR - _PITCH * (row + 2), "start")

    def _hill(self) -> Content:
        width = 0.8 * (_x(self._share(1)) - _ORIGIN)
        steps: dict[bool, list[plot.Steps]] = {False: [], True: []}
        for sixes, height in self._columns().items():
            steps[self.misses(sixes)] += ["M", _x(self._share(sixes)), _AXIS, "v", -height]
        return [
            plot.path("hill", steps[False], stroke_width=width),
            plot.path("hill.miss", steps[True], stroke_width=width),
            plot.text(_("possible samples"), _RIGHT, _AXIS - 22, "end"),
        ]

    def _lines(self) -> Iterator[Content]:
        lines = [("line", self.truth, _("true: {chance}", chance=str(self.truth)), "start")]
        if self.truth != self.fair:
            lines += [("dashed", self.fair, _("fair: {chance}", chance=str(self.fair)), "end")]
        for kind, chance, label, anchor in lines:
            x, gap = _x(float(chance)), 4 if anchor == "start" else -4
            yield plot.path(kind, "M", x, _AXIS, "V", 4)
            yield plot.text(label, x + gap, 12, anchor, font_weight=700)

    def _share(self, sixes: int) -> float:
        return sixes / (len(self.chances) - 1)


def _x(share: float) -> float:
    """What lies beyond the axis runs off the picture."""
    return _ORIGIN + (_RIGHT - _ORIGIN) * share / _LARGEST_SHARE


def _axis() -> Content:
    ticks = (tenths / 10 for tenths in range(round(10 * _LARGEST_SHARE) + 1))
    return [
        plot.path("grid", "M", _ORIGIN, _AXIS, "H", _RIGHT),
        (plot.text(plot.as_percent(tick), _x(tick), _AXIS + 14) for tick in ticks),
        plot.text(_("Share of sixes"), (_ORIGIN + _RIGHT) / 2, _AXIS + 29),
    ]
