"""A class's results as pictures. The theory, if it is given, is a line or an outline over them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

from dicebook.support.markup import Content, named
from dicebook.support.plot import Plot, data_table, path, shape, text, ticks
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _, listed, paragraph

_HEIGHT = 230
_BAR_ROOM = 42
_LEAST_TOP = 5


def tally_chart(
    kind: str, unit: str, counts: Mapping[str, int], expected: Sequence[float] | None
) -> Content:
    """A column for each short label. `kind` and `unit` name the axes."""
    plot = _counting_plot(
        kind, (-0.6, len(counts) - 0.4), unit, [*counts.values(), *(expected or ())]
    )
    labels = list(counts)
    plot = replace(plot, x_ticks=range(len(labels)), x_format=lambda x: labels[int(x)])
    tops = map(max, counts.values(), expected or counts.values())
    return plot.show(
        _described(kind, counts),
        plot.columns(dict(enumerate(counts.values())), width=0.62),
        plot.columns(dict(enumerate(expected)), "heavy", width=0.82) if expected else None,
        (
            text(count, plot.x(place), plot.y(top) - 5, font_weight=700)
            for place, (count, top) in enumerate(zip(counts.values(), tops, strict=True))
        ),
        table=_tally_table(kind, unit, counts, expected),
    )


def tally_bars(
    kind: str, unit: str, counts: Mapping[str, int], expected: Sequence[float] | None
) -> Content:
    """Like `tally_chart`, on its side, for long labels."""
    top, rows = _top([*counts.values(), *(expected or ())]), len(counts)
    height = max(_HEIGHT, _BAR_ROOM * rows)
    plot = Plot(unit, (0, top), kind, (0, rows), height, y_ticks=(), left=22)
    shapes: list[Content] = []
    for place, (label, count) in enumerate(counts.items()):
        # The label stands above its bar, where any language has room.
        low, high = plot.y(rows - place - 0.9), plot.y(rows - place - 0.52)
        lengths = {"solid": float(count)} | ({"heavy": expected[place]} if expected else {})
        reach = plot.x(max(lengths.values()))
        shapes += [
            [
                path(look, "M", plot.left, low, "H", plot.x(length), "V", high, "H", plot.left)
                for look, length in lengths.items()
            ],
            text(label, plot.left, high - 4, "start"),
            text(count, reach + 5, (low + high) / 2 + 4, "start", font_weight=700),
        ]
    table = _tally_table(kind, unit, counts, expected)
    return plot.show(_described(kind, counts), shapes, table=table)


def pile_chart(
    kind: str,
    unit: str,
    results: Sequence[int],
    span: range,
    expected: Mapping[int, float] | None,
    marks: Mapping[float, str],
    height: int = _HEIGHT,
) -> Content:
    """A column over each result in the `span`, and dashed uprights at the `marks`."""
    counts = Counter(results)
    heights = [*counts.values(), *(expected or {}).values()]
    plot = _counting_plot(kind, (span[0] - 1, span[-1] + 1), unit, heights, height)
    listing = {numbers.whole(value): counts[value] for value in span}
    due = expected and [expected[value] for value in span]
    return plot.show(
        _described(kind, {label: count for label, count in listing.items() if count}),
        plot.columns({value: counts[value] for value in sorted(counts)}) if counts else None,
        plot.curve(zip(span, due, strict=True), "heavy") if due else None,
        (plot.marker(value, label) for value, label in marks.items()),
        table=_tally_table(kind, unit, listing, due or None),
    )


def totals_chart(
    results: Sequence[tuple[int, int]], usual: Mapping[int, tuple[float, float, float]] | None
) -> Content:
    """A dot for each rule and total. For each rule, `usual` has a range and the mean within."""
    right = max([1000, *(rule for rule, _total in results)])
    highs = [4000, *(total for _rule, total in results), *(u[2] for u in (usual or {}).values())]
    rule_label, total_label = _("Bank from"), _("Total of ten turns")
    plot = Plot(
        rule_label,
        (0, 1.04 * right),
        total_label,
        (0, 1.08 * max(highs)),
        _HEIGHT,
        y_format=numbers.significant,
        left=60,
    )
    theory: Content = None
    if usual:
        low, mean, high = ([(rule, ends[i]) for rule, ends in usual.items()] for i in range(3))
        theory = [plot.curve([*low, *reversed(high)], "faint"), plot.curve(mean, "heavy")]
    dots = Counter(results)
    rules = sorted({rule for rule, _total in results} | set(usual or ())) or [0, right]

    def row(rule: int) -> list[Content]:
        totals = listed(numbers.whole(total) for own, total in sorted(results) if own == rule)
        ends = [numbers.decimal(value, 0) for value in usual[rule]] if usual else []
        return [rule, totals, *ends]

    header = [_("Usually from"), _("Mean"), _("Usually up to")] if usual else []
    return plot.show(
        _("Each player's total, against the points from which that player banks."),
        theory,
        (
            [
                shape("circle.solid", cx=plot.x(rule), cy=plot.y(total), r=4),
                text(times, plot.x(rule) + 6, plot.y(total) + 4, "start") if times > 1 else None,
            ]
            for (rule, total), times in dots.items()
        ),
        table=data_table(total_label, [rule_label, _("Our class"), *header], map(row, rules)),
    )


def _top(heights: Sequence[float]) -> int:
    return max(_LEAST_TOP, ceil(1.14 * max(heights, default=0)))


def _counting_plot(
    kind: str,
    across: tuple[float, float],
    unit: str,
    heights: Sequence[float],
    height: int = _HEIGHT,
) -> Plot:
    top = _top(heights)
    return Plot(
        kind, across, unit, (0, top), height, None, ticks(0, top), y_format=numbers.significant
    )


def _described(kind: str, counts: Mapping[str, int]) -> str:
    found = listed(named(label, numbers.whole(n)) for label, n in counts.items())
    return paragraph(_("The class's results: {kind}.", kind=kind), found)


def _tally_table(
    kind: str, unit: str, counts: Mapping[str, int], expected: Sequence[float] | None
) -> Html:
    columns: list[Sequence[Content]] = [list(counts), list(counts.values())]
    columns += [[numbers.decimal(due, 1) for due in expected]] if expected else []
    header = [kind, _("Our class"), _("Theory")][: len(columns)]
    return data_table(named(unit, kind), header, zip(*columns, strict=True))
