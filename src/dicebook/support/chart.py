"""A reader's own chart. It needs no style sheet, and takes the colour of the text around it."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from math import ceil
from numbers import Complex, Real
from typing import SupportsFloat

from dicebook.support import plot
from dicebook.support.arguments import of_type, yes_or_no
from dicebook.support.chart_axis import FONT_SIZE, HEIGHT, Axis, frame_of
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import Html, _, ngettext, paragraph

MAX_POINTS = 10_000
_LARGEST = 1e300
_GREEN = "#2f9470"  # a contrast above 3 on both white and black
_WIDEST_COLUMN, _THINNEST_COLUMN = 40, 1.2
_MANY_DOTS = 60
_MOST_ROWS = 1000

Point = tuple[float, float]


@dataclass(frozen=True, repr=False)
class Chart:
    """A picture that a notebook shows. As text, it is its caption and its description."""

    html: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def draw(
    data: object,
    x_label: str | None,
    y_label: str | None,
    caption: str | None,
    *,
    join: bool,
    chances: bool,
) -> Chart:
    """What `show.chart` describes. If the heights are `chances`, they are shown as percentages."""
    columns = not yes_or_no(join, "join") and isinstance(data, Mapping)
    defaults = (_("Value"), pgettext("a probability", "Chance")) if chances else ("x", "y")
    x_label, y_label = _or(x_label, defaults[0], "x_label"), _or(y_label, defaults[1], "y_label")
    if chances and y_label == defaults[1]:
        title = _("The chance of each value")
    else:
        title = _("{y_label} against {x_label}", x_label=x_label, y_label=y_label)
    caption = _or(caption, title, "caption")
    points = _points(data)
    if isinstance(data, Mapping):
        points.sort()

    xs, ys = [x for x, _y in points], [y for _x, y in points]
    across = Axis.under_columns(xs) if columns else Axis.around(xs)
    up = Axis.from_zero(ys, chances) if columns or chances else Axis.around(ys)
    frame = frame_of(across, x_label, up, y_label)
    description = paragraph(
        _kind(len(points), columns, join), *_extremes(points, x_label, y_label, across, up)
    )
    picture = plot.drawing(
        description,
        HEIGHT,
        frame.axes(stroke="currentColor", stroke_opacity=0.2),
        _columns(frame, points) if columns else _dots(frame, points, join),
        _base_line(frame, 0 if columns else up.low),
        fill="currentColor",
        font_size=FONT_SIZE,
        style="display:block;width:100%;height:auto",
    )
    under = tag("figcaption", caption, style="font-size:0.9em;text-align:center")
    style = "max-width:30rem;margin:0.5em 0;overflow-wrap:anywhere"
    table = _table(points, caption, (x_label, y_label), across, up)
    html = plot.with_table(tag("figure", picture, under, style=style), table)
    return Chart(str(html), f"{caption}\n{description}")


def _table(
    points: list[Point], caption: str, labels: tuple[str, str], across: Axis, up: Axis
) -> Html:
    step = ceil(len(points) / _MOST_ROWS)
    listed = [*points[:-1:step], points[-1]]
    if step > 1:
        caption = _("{caption} (one point in every {step})", caption=caption, step=step)
    return plot.data_table(caption, labels, ((across.cell(x), up.cell(y)) for x, y in listed))


def _or(text: object, default: str, name: str) -> str:
    return default if text is None else of_type(text, str, name)


def _points(data: object) -> list[Point]:
    if not isinstance(data, Iterable) or isinstance(data, str | bytes):
        raise Refusal(
            _(
                "A chart needs a distribution, a dictionary or a list of (x, y) pairs, "
                "not {value}.",
                value=quoted(data),
            )
        )
    # A generator may never end.
    pairs = list(islice(data.items() if isinstance(data, Mapping) else data, MAX_POINTS + 1))
    if not 0 < len(pairs) <= MAX_POINTS:
        raise Refusal(_("A chart needs from 1 to {limit} points.", limit=MAX_POINTS))
    if all(isinstance(item, SupportsFloat) and not isinstance(item, Iterable) for item in pairs):
        raise Refusal(
            _(
                "These are single numbers, not (x, y) pairs. For the share of each, draw {shares}. "
                "For one after another, draw {in_order}.",
                shares="Distribution.of(numbers)",
                in_order="enumerate(numbers, 1)",
            )
        )
    return list(map(_point, pairs))


def _point(pair: object) -> Point:
    if isinstance(pair, Iterable) and not isinstance(pair, str | bytes | Mapping | Set):
        match list(islice(pair, 3)):
            case [x, y]:
                return _number(x), _number(y)
    raise Refusal(_("A point is a pair (x, y), not {value}.", value=quoted(pair)))


def _number(value: object) -> float:
    # NumPy would make a float of its text, of a small array, and of half a complex number.
    is_complex = isinstance(value, Complex) and not isinstance(value, Real)
    if isinstance(value, SupportsFloat) and not isinstance(value, Iterable) and not is_complex:
        with suppress(TypeError, ValueError, OverflowError):
            if abs(number := float(value)) <= _LARGEST:
                return number
    raise Refusal(
        _(
            "A chart needs numbers from {low} to {high}, not {value}.",
            low=numbers.significant(-_LARGEST),
            high=numbers.significant(_LARGEST),
            value=quoted(value),
        )
    )


def _columns(frame: plot.Plot, points: list[Point]) -> Content:
    length = frame.right - frame.left
    gaps = (frame.x(b) - frame.x(a) for (a, _ya), (b, _yb) in pairwise(points))
    gap = min(gaps, default=length)
    # Gaps too fine to see would only shimmer, so close columns touch.
    width = min(0.84 * gap, _WIDEST_COLUMN) if gap > 4 else max(gap + 0.2, _THINNEST_COLUMN)
    steps = (
        ("M", frame.x(x) - width / 2, frame.y(0), "V", frame.y(y), "h", width, "V", frame.y(0))
        for x, y in points
    )
    return plot.path("solid", steps, fill=_GREEN)


def _dots(frame: plot.Plot, points: list[Point], join: bool) -> Content:
    stroke = {"fill": "none", "stroke": _GREEN, "stroke_linecap": "round"}
    few = len(points) <= _MANY_DOTS
    # A stroke of no length is a dot, in far fewer bytes than a circle.
    steps = (("M", frame.x(x), frame.y(y), "h", 0) for x, y in points)
    dots = plot.path("line", steps, stroke_width=5 if few else 2.5, **stroke)
    if not join:
        return dots
    line = frame.curve(points, stroke_width=1.5, stroke_linejoin="round", **stroke)
    return [line, dots if few else None]


def _base_line(frame: plot.Plot, height: float) -> Content:
    """A line at this `height`, and a mark above each number of the horizontal axis."""
    marks = (("M", frame.x(x), frame.y(frame.y_range[0]), "v", 3) for x in frame.x_ticks or ())
    line = ("M", frame.left, frame.y(height), "H", frame.right)
    return plot.path("line", line, marks, stroke="currentColor", stroke_opacity=0.6)


def _kind(count: int, columns: bool, join: bool) -> str:
    if columns:
        return ngettext("A chart of {count} column.", "A chart of {count} columns.", count)
    if join and count > 1:
        return _("A line through {count} points.", count=count)
    return ngettext("A chart of {count} point.", "A chart of {count} points.", count)


def _extremes(points: list[Point], x_label: str, y_label: str, across: Axis, up: Axis) -> list[str]:
    def extent(label: str, low: str, high: str) -> str:
        if low == high:
            return _("{label}: only {value}.", label=label, value=low)
        return _("{label}: from {low} to {high}.", label=label, low=low, high=high)

    top, bottom = max(y for _x, y in points), min(y for _x, y in points)
    sentences = [
        extent(x_label, across.spell(min(points)[0]), across.spell(max(points)[0])),
        extent(y_label, up.spell(bottom), up.spell(top)),
    ]
    if up.spell(bottom) != up.spell(top):
        peak = across.spell(min(x for x, y in points if y == top))
        sentences.append(_("The first highest point is at {x}.", x=peak))
    return sentences
