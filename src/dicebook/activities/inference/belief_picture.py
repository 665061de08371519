"""A belief about a die's chance of a six, as bars over a few candidates or as a beta curve."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, fsum

from dicebook.statistics.beta import beta_area, beta_density, beta_quantile
from dicebook.support import plot
from dicebook.support.markup import Content
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _

_CURVE_POINTS, _TABLE_STRIPS = 250, 20
_CREDIBLE = 0.95
_LOWEST_TOP = 4


@dataclass(frozen=True)
class Belief:
    """Weights of p^(a − 1) (1 − p)^(b − 1), on so many `candidates`, or on every p if that is 0."""

    a: int
    b: int
    candidates: int

    def heights(self) -> dict[float, float]:
        """The density in the middle of each strip. A bar's area is its candidate's chance."""
        strips = self.candidates or _CURVE_POINTS
        middles = ((strip + 0.5) / strips for strip in range(strips))
        curve = {p: beta_density(p, self.a, self.b) for p in middles}
        area = fsum(curve.values()) / strips if self.candidates else 1
        return {p: height / area for p, height in curve.items()}

    def middle(self) -> tuple[float, float]:
        """The curve's credible interval."""
        tail = (1 - _CREDIBLE) / 2
        return beta_quantile(tail, self.a, self.b), beta_quantile(1 - tail, self.a, self.b)

    def in_words(self) -> str:
        if not self.candidates:
            low, high = (numbers.percent(end, 1) for end in self.middle())
            return _(
                "The middle {share} of the belief runs from {low} to {high}.",
                share=numbers.percent(_CREDIBLE, 0),
                low=low,
                high=high,
            )
        if self.a == self.b == 1:
            return _("All candidates are equally likely.")
        best, height = max(self.heights().items(), key=lambda bar: round(bar[1], 9))
        return _(
            "The belief is highest at the candidate {candidate}, whose bar holds {share} of it.",
            candidate=plot.as_percent(best),
            share=numbers.percent(height / self.candidates, 0),
        )

    def show(self, earlier: "Belief", truth: float | None) -> Html:
        """In front of the outline of an `earlier` belief, with the `truth` if that is known."""
        heights, before = self.heights(), earlier.heights()
        # The scale grows in steps, so that the hill is seen to rise between them.
        top = _LOWEST_TOP * ceil(1.15 * max(*heights.values(), *before.values()) / _LOWEST_TOP)
        axes = plot.Plot(
            _("The die's chance of a six"),
            (0, 1),
            _("Belief (density)"),
            (0, top),
            height=250,
            x_format=plot.as_percent,
            y_format=numbers.significant,
            left=40,
            right=322,
        )
        if self.candidates:
            width = 1 / self.candidates
            steps = [(p + side * width, h) for p, h in before.items() for side in (-0.5, 0.5)]
            shapes = [axes.columns(heights, "solid.now", 0.96 * width), axes.curve(steps, "dashed")]
        else:
            low, high = self.middle()
            # Always as many points, so that the browser can morph one view into the next.
            inner = (low + (high - low) * step / 60 for step in range(61))
            hill = ((p, beta_density(p, self.a, self.b)) for p in inner)
            shapes = [
                axes.curve([(low, 0), *hill, (high, 0)], "faint.now"),
                axes.curve(before.items(), "dashed"),
                axes.curve(heights.items(), "line.now"),
            ]
        marker = None if truth is None else _true_chance(axes, truth)
        legend = None if earlier == self else self._legend(axes)
        return axes.show(self.in_words(), shapes, legend, marker, table=self._table(earlier))

    def _legend(self, axes: plot.Plot) -> Content:
        """On the side that the hill leaves free."""
        x, y = axes.x(0.6 if self.a <= self.b else 0.02), axes.y(0.85 * axes.y_range[1])
        return [
            plot.path("dashed", "M", x, y - 4, "h", 16),
            plot.text(_("Belief before"), x + 20, y, "start"),
        ]

    def _strip_chances(self) -> dict[str, float]:
        if self.candidates:
            return {plot.as_percent(p): h / self.candidates for p, h in self.heights().items()}
        edges = [strip / _TABLE_STRIPS for strip in range(_TABLE_STRIPS + 1)]
        left = {edge: beta_area(edge, self.a, self.b) for edge in edges}
        return {
            _("{low} to {high}", low=plot.as_percent(low), high=plot.as_percent(high)): (
                left[high] - left[low]
            )
            for low, high in pairwise(edges)
        }

    def _table(self, earlier: "Belief") -> Html:
        before = earlier._strip_chances()
        rows = (
            (strip, numbers.percent(before[strip], 1), numbers.percent(now, 1))
            for strip, now in self._strip_chances().items()
        )
        header = _("The die's chance of a six"), _("Belief before"), _("Belief now")
        return plot.data_table(_("The belief before the last throws, and now."), header, rows)


def _true_chance(axes: plot.Plot, truth: float) -> Content:
    x, top = axes.x(truth), axes.y(axes.y_range[1])
    label = _("true: {chance}", chance=plot.as_percent(truth))
    anchor, shift = ("start", 5) if truth < 0.5 else ("end", -5)
    return [
        plot.path("heavy", "M", x, axes.y(0), "V", top),
        plot.text(label, x + shift, top + 10, anchor, font_weight=700),
    ]
