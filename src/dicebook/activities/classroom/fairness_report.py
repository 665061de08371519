"""A comparison with fair dice, as bars, a curve, figures and a verdict."""

from fractions import Fraction

from dicebook.statistics.chi_squared import chi_square_density
from dicebook.statistics.fairness import LEAST_EXPECTED, Comparison, follows_curve
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.support.plot import Plot, bar, bars, data_table, in_steps
from dicebook.wording import numbers
from dicebook.wording.sentences import _

_SURPRISING = 0.05
# For the degrees of freedom of faces and patterns, almost no area lies further right.
_CURVE_END, _CURVE_STEPS = 25, 100


def result(name: str, source: str, comparison: Comparison) -> Content:
    observed, expected = comparison.observed, comparison.expected
    track = 1.05 * max(*observed, *map(float, expected))

    def row(label: str, seen: int, due: Fraction) -> Content:
        text = _("{seen} (expected {expected})", seen=seen, expected=numbers.decimal(due, 1))
        return bar(label, seen / track, text, float(due) / track)

    rows = map(row, comparison.labels, observed, expected)
    results: dict[str, str | int] = {
        "χ²": numbers.decimal(comparison.statistic, 2),
        _("degrees of freedom"): comparison.degrees,
        _("p-value"): _p_value(comparison),
    }
    from_curve = follows_curve(sum(comparison.observed), comparison.chances)
    counted = _(
        "An expected count is below 5, so this p-value is counted, not read from the χ² curve."
    )
    return [
        tag("p.title", _("{test}: {source}", test=name, source=source)),
        bars(_("Bar: count. Tick: what fair dice give on average"), rows),
        _curve(comparison) if from_curve else None,
        big_numbers(results),
        None if from_curve else tag("p", counted),
        tag("p", verdict(comparison)[1]),
    ]


def _curve(comparison: Comparison) -> Content:
    """The χ² curve, shaded beyond the statistic."""

    def beyond(start: float) -> list[tuple[float, float]]:
        places = (
            start + (_CURVE_END - start) * step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1)
        )
        return [(x, chi_square_density(x, comparison.degrees)) for x in places]

    whole, ours = beyond(0), min(float(comparison.statistic), _CURVE_END)
    plot = Plot(
        _("χ² of fair dice. Shaded: the p-value"),
        (0, _CURVE_END),
        _("Density"),
        (0, 1.25 * max(height for _x, height in whole)),
        height=140,
        y_ticks=(),
    )
    return plot.show(
        _(
            "The χ² curve of fair dice. Beyond your value lies {share} of its area.",
            share=_p_value(comparison),
        ),
        plot.curve([(ours, 0), *beyond(ours), (_CURVE_END, 0)], "solid"),
        plot.curve(whole),
        plot.marker(ours, _("yours") if ours < _CURVE_END else _("yours is further right")),
        table=data_table(
            in_steps(_("The height of the χ² curve."), 2 * _CURVE_END / _CURVE_STEPS),
            ("χ²", plot.y_label),
            ((numbers.significant(x), numbers.decimal(height, 4)) for x, height in whole[::2]),
        ),
    )


def _p_value(comparison: Comparison) -> str:
    return numbers.percent(max(comparison.p_value, 1e-9))


def verdict(comparison: Comparison) -> tuple[str, str]:
    """The result in two words, and in a sentence or two."""
    if comparison.p_value < _SURPRISING:
        advice = _("Fair dice seldom stray this far. Throw again, and see whether it repeats.")
        return _("suspicious"), advice
    # Patterns have one small class long after the others have filled.
    if sorted(comparison.expected)[1] < LEAST_EXPECTED:
        return _("too few"), _("So few throws can show only a gross bias. Throw some more.")
    return (
        _("nothing unusual"),
        _("Fair dice stray this far at least 1 time in 20. A bias is neither shown nor ruled out."),
    )
