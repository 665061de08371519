"""A comparison with fair dice, as bars, figures and a verdict."""

from collections.abc import Iterator

from dicebook import classroom
from dicebook.activities.parts import charts
from dicebook.activities.parts.markup import Content, readings, tag
from dicebook.classroom.statistics.fairness import LEAST_EXPECTED
from dicebook.wording import numbers
from dicebook.wording.sentences import _

_SURPRISING = 0.05


def result(name: str, source: str, comparison: "classroom.Comparison") -> Content:
    def rows() -> Iterator[Content]:
        track = 1.05 * max(*comparison.observed, *map(float, comparison.expected))
        for label, seen, due in zip(
            comparison.labels, comparison.observed, comparison.expected, strict=True
        ):
            text = _("{seen} (expected {expected})", seen=seen, expected=numbers.decimal(due, 1))
            yield charts.bar(label, seen / track, text, float(due) / track)

    results: dict[str, str | int] = {
        "χ²": numbers.decimal(comparison.statistic, 2),
        _("degrees of freedom"): comparison.degrees,
        _("p-value"): numbers.percent(max(comparison.p_value, 1e-9)),
    }
    return [
        tag("p.title", _("{test}: {source}", test=name, source=source)),
        charts.bars(_("Bar: count. Tick: what fair dice give on average"), rows()),
        readings(results),
        tag("p", verdict(comparison)[1]),
    ]


def verdict(comparison: "classroom.Comparison") -> tuple[str, str]:
    """The result in two words, and in a sentence or two."""
    if min(comparison.expected) < LEAST_EXPECTED:
        return _("too few"), _("That is too few for a reliable p-value. Throw some more.")
    if comparison.p_value < _SURPRISING:
        return (
            _("suspicious"),
            _("Fair dice seldom stray this far. Throw again, and see whether it repeats."),
        )
    return _("nothing unusual"), _("Fair dice often stray this far, so there is no sign of a bias.")
