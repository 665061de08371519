"""Pictures with an event shaded, each above its caption and its data.

The event is also underlined, since a far tail is too low to be seen.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise
from math import ceil, fsum
from typing import Any, NamedTuple

from dicebook.activities.calculator.writing import Number, rounded, short
from dicebook.chains.diagram import shortened
from dicebook.support import plot
from dicebook.support.chart_axis import Axis, frame_of
from dicebook.support.markup import Content, join, tag
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import Html, _, paragraph

_MOST_COLUMNS = 120
_UNSEEN_SHARE = 1e-4
_CURVE_POINTS, _CURVE_ROWS = 120, 16

Range = tuple[float, float]


class Column(NamedTuple):
    """The `chance` of the values from `low` to `high`, and the part `inside` the event, if any."""

    low: Number
    high: Number
    chance: float
    inside: float | None


def columns_of(
    chances: Mapping[Any, float], is_inside: Callable[[Number], bool]
) -> tuple[list[Column], Number]:
    """The columns of the values that can be seen or that border on the event, and their step."""
    values, least = list(chances), max(chances.values()) * _UNSEEN_SHARE
    inside = {value for value in values if is_inside(value)}
    if len(values) > _MOST_COLUMNS / 2:
        borders = [v for a, b in pairwise(values) if (a in inside) != (b in inside) for v in (a, b)]
        seen = [value for value in values if chances[value] >= least] + borders
        values = values[values.index(min(seen)) : values.index(max(seen)) + 1]
    step = min((b - a for a, b in pairwise(values)), default=1)
    width = step * max(1, ceil(Fraction(values[-1] - values[0]) / Fraction(step) / _MOST_COLUMNS))
    columns = []
    for _place, grouped in groupby(values, lambda value: (value - values[0]) // width):
        group = list(grouped)
        parts = [chances[value] for value in group if value in inside]
        total = fsum(chances[value] for value in group)
        columns.append(Column(group[0], group[-1], total, fsum(parts) if parts else None))
    return columns, step


def columns_between(
    first: int, last: int, chance: Callable[[int, int], float], event: Sequence[Range]
) -> tuple[list[Column], Number]:
    """The same for counts, which may be too many to list. `chance` takes a range of them."""
    width, columns = ceil((last - first + 1) / _MOST_COLUMNS), []
    for low in range(first, last + 1, width):
        high = min(low + width - 1, last)
        shared = [(int(max(a, low)), int(min(b, high))) for a, b in event if a <= high and b >= low]
        inside = fsum(chance(*part) for part in shared) if shared else None
        columns.append(Column(low, high, chance(low, high), inside))
    return columns, 1


def column_chart(
    found: tuple[Sequence[Column], Number],
    x_label: str,
    caption: str,
    names: Sequence[str] | None = None,
) -> Html:
    """With `names`, the values are places in that list."""
    (columns, step), y_label = found, pgettext("a probability", "Chance")
    if any(column.low != column.high for column in columns):
        caption = paragraph(caption, _("Each column holds several neighbouring values."))
    half = float(step) / 2
    places = [float(column.low) for column in columns]
    is_whole = all(float(column.high).is_integer() for column in columns)
    across = Axis(places[0] - half, float(columns[-1].high) + half, is_whole, columns=tuple(places))
    up = Axis.from_zero([column.chance for column in columns], True)
    frame = frame_of(across, x_label, up, y_label)
    if names:
        room = int((frame.right - frame.left) / len(names) / 6.5)
        frame = replace(frame, x_ticks=places, x_format=lambda x: shortened(names[int(x)], room))
    gap = 0.08 if len(columns) < _MOST_COLUMNS / 2 else 0

    def edges(column: Column) -> Range:
        left, right = frame.x(float(column.low) - half), frame.x(float(column.high) + half)
        inset = max((right - left) * gap, (right - left - 60) / 2) - max(1 - right + left, 0) / 2
        return left + inset, right - inset

    def block(column: Column, low: float, high: float) -> plot.Steps:
        left, right = edges(column)
        return "M", left, frame.y(low), "V", frame.y(high), "H", right, "V", frame.y(low)

    shaded = [column for column in columns if column.inside is not None]
    shapes = [
        plot.path("faint", (block(c, c.inside or 0, c.chance) for c in columns)),
        plot.path("solid", (block(c, 0, c.inside or 0) for c in shaded)),
        _underline(frame, map(edges, shaded)),
    ]

    def name(column: Column) -> str:
        if column.low == column.high:
            return names[int(column.low)] if names else short(column.low)
        return _("{low} to {high}", low=short(column.low), high=short(column.high))

    top = max(columns, key=lambda column: column.chance)
    highest = _(
        "The highest column is at {value}, with {chance}.",
        value=name(top),
        chance=numbers.percent(top.chance),
    )
    header = [x_label, y_label, *([_("Shaded")] if shaded else [])]
    rows = (
        [name(c), rounded(c.chance), "" if c.inside is None else rounded(c.inside)][: len(header)]
        for c in columns
    )
    return frame.show(paragraph(caption, highest), shapes, table=under(caption, header, rows))


def area_chart(
    height: Callable[[float], float], span: Range, event: Sequence[Range], label: str, caption: str
) -> Html:
    """A curve over its `span`, with the area over the `event` shaded."""
    y_label = _("Density")

    def points(low: float, high: float, count: int = _CURVE_POINTS) -> list[Range]:
        places = (low + (high - low) * i / count for i in range(count + 1))
        return [(x, height(x)) for x in places]

    curve = points(*span)
    top = max(curve, key=lambda point: point[1])
    across, up = Axis(*span), Axis(0, 1.04 * top[1])
    frame = frame_of(across, label, up, y_label)
    seen = [(max(a, span[0]), min(b, span[1])) for a, b in event if a < span[1] and b > span[0]]
    shapes = [
        (frame.curve([(a, 0), *points(a, b, 60), (b, 0)], "solid") for a, b in seen),
        frame.curve(curve),
        _underline(frame, ((frame.x(a), frame.x(b)) for a, b in seen)),
    ]
    unit = (span[1] - span[0]) * 10
    listed = sorted({*points(*span, _CURVE_ROWS), *((x, height(x)) for ab in seen for x in ab)})
    rows = (
        [rounded(x, unit=unit), rounded(y), "✓" if any(a <= x <= b for a, b in seen) else ""]
        for x, y in listed
    )
    highest = _("The curve is highest at {value}.", value=rounded(top[0], 3, unit))
    table = under(caption, [label, y_label, _("Shaded")], rows)
    return frame.show(paragraph(caption, highest), shapes, table=table)


def interval_chart(
    intervals: Mapping[str, Range], chosen: str, estimate: float, label: str, caption: str
) -> Html:
    """Intervals one below the other, each under its name. The `chosen` one is shaded."""
    across = Axis.around([end for ends in intervals.values() for end in ends], 0.12)
    height = 46 * len(intervals) + 56
    frame = plot.Plot(
        across.label(label, 300), (across.low, across.high), "", (0, 1), height, left=20, right=320
    )
    frame = replace(frame, x_ticks=across.ticks_within(300), x_format=across.format, y_ticks=())
    shapes: list[Content] = [plot.path("dashed", "M", frame.x(estimate), 10, "V", frame.y(0))]
    for place, (name, (low, high)) in enumerate(intervals.items()):
        y, left, right = 30 + 46 * place, frame.x(low), frame.x(high)
        box = ("M", left, y, "H", max(right, left + 1), "v", 14, "H", left, "Z")
        shapes += [plot.path("solid" if name == chosen else "hollow", box)]
        shapes += [plot.text(name, 20, y - 5, "start")]
    rows = [
        [name, *(rounded(end, unit=10 * (ends[1] - ends[0])) for end in ends)]
        for name, ends in intervals.items()
    ]
    told = (_("{label}: from {low} to {high}.", label=n, low=a, high=b) for n, a, b in rows)
    table = under(caption, [_("Method"), _("Lower end"), _("Upper end")], rows)
    return frame.show(paragraph(caption, *told), shapes, table=table)


def under(caption: str, header: Sequence[Content], rows: Iterable[Sequence[Content]]) -> Html:
    """What stands below a picture: its caption, and its data."""
    return join(tag("p.caption", caption), plot.data_table(caption, header, rows))


def _underline(frame: plot.Plot, edges: Iterable[Range]) -> Html:
    return plot.path("heavy", (("M", left, frame.y(0) + 2, "H", right) for left, right in edges))
