"""Charts and pictures in SVG, 340 units wide so that their text is legible on a phone.

A shape's `kind` is a class of pictures.css: solid, warm, faint or hollow for an area; line, dashed
or heavy for a stroke. Two kinds that must be told apart differ in more than their colour. Outside
an activity there is no style sheet, so `chart` gives its shapes attributes.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import TypeAlias

from dicebook.support.markup import Content, fold, grid, named, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _, paragraph

WIDTH = 340
_TOP, _BELOW = 10, 40

Steps: TypeAlias = "str | complex | Iterable[Steps]"
"""A path's letters and numbers, nested at will. A complex number is a point."""


def picture(description: str, height: float, *shapes: Content, table: Html) -> Html:
    """A `drawing` above its `table`, which is a `data_table`."""
    return with_table(drawing(description, height, *shapes), table)


def with_table(chart: Content, table: Html) -> Html:
    """A chart of any kind above its `data_table`."""
    return tag("div.charted", chart, table)


def drawing(description: str, height: float, *shapes: Content, **attributes: object) -> Html:
    """Shapes, with the `description` that stands in for them on a screen reader."""
    box = f"0 0 {WIDTH} {height}"
    return tag("svg.chart", shapes, viewBox=box, role="img", aria_label=description, **attributes)


def data_table(caption: str, header: Sequence[Content], rows: Iterable[Sequence[Content]]) -> Html:
    """A chart's numbers, folded. The `caption` also tells it from the page's other tables."""
    label = _("The data as a table")
    return fold(label, grid(header, rows, caption), key="data", name=named(label, caption))


def in_steps(caption: str, step: float) -> str:
    """The `caption` of a table that leaves out the points between its rows."""
    note = _("The table goes in steps of {step}.", step=numbers.significant(step))
    return caption if step == 1 else paragraph(caption, note)


def shape(selector: str, /, *children: Content, **attributes: object) -> Html:
    """Like `tag`. Floats are rounded, since their last digits differ between processors."""
    return tag(selector, *children, **{name: _short(value) for name, value in attributes.items()})


def path(kind: str, *steps: Steps, **attributes: object) -> Html:
    """A path from its letters and numbers, like ``path("line", "M", 0, 0, "H", 9.5)``."""
    return shape(f"path.{kind}", d=path_data(steps), **attributes)


def path_data(steps: Iterable[Steps]) -> str:
    """The steps as SVG writes them."""
    return " ".join(_spell(steps))


def text(words: Content, x: float, y: float, anchor: str = "middle", **attributes: object) -> Html:
    return shape("text", words, x=x, y=y, text_anchor=anchor, **attributes)


def glide(x: float, y: float, *shapes: Content, key: object = None) -> Html:
    """Shapes drawn around (0, 0) and moved here. From one view to the next, they glide."""
    style = f"transform:translate({_short(x)}px,{_short(y)}px)"
    return tag("g.glide", shapes, style=style, data_key=key)


def as_percent(chance: float) -> str:
    """A tick's label."""
    return numbers.with_percent_sign(numbers.significant(100 * chance, 3))


def bar(label: Content, share: float, value: Content, mark: float | None = None) -> Html:
    """A bar that fills `share` of its track, with a tick at `mark`. In HTML, a label can wrap."""
    fill = tag("span.fill", style=f"width:{_short(100.0 * min(share, 1))}%")
    tick = None if mark is None else tag("span.tick", style=f"left:{_short(100.0 * min(mark, 1))}%")
    track = tag("span.track", fill, tick, aria_hidden=True)
    return tag("div.bar", tag("span", label), tag("span.value", value), track)


def bars(caption: str, *rows: Content) -> Html:
    """Bars under a caption that says what their length means."""
    return tag("div.bars", tag("p.caption", caption), *rows, role="group", aria_label=caption)


@dataclass(frozen=True)
class Plot:
    """Labelled axes, and shapes that are given in their units."""

    x_label: str
    x_range: tuple[float, float]
    y_label: str
    y_range: tuple[float, float]
    height: int = 210
    x_ticks: Sequence[float] | None = None
    y_ticks: Sequence[float] | None = None
    x_format: Callable[[float], str] = numbers.significant
    y_format: Callable[[float], str] = as_percent
    left: float = 52
    right: float = 328

    def x(self, value: float) -> float:
        low, high = self.x_range
        return self.left + (self.right - self.left) * (float(value) - low) / (high - low)

    def y(self, value: float) -> float:
        """What lies above the range is drawn at its top."""
        low, high = self.y_range
        return self._bottom - (self._bottom - _TOP) * (min(float(value), high) - low) / (high - low)

    def columns(
        self, heights: Mapping[float, float], kind: str = "solid", width: float = 0.84
    ) -> Html:
        """A column of this `width` around each value."""
        steps: list[Steps] = []
        for value, height in heights.items():
            left, right = self.x(value - width / 2), self.x(value + width / 2)
            steps += ["M", left, self._bottom, "V", self.y(height), "H", right, "V", self._bottom]
        return path(kind, steps)

    def curve(
        self, points: Iterable[tuple[float, float]], kind: str = "line", **attributes: object
    ) -> Html:
        return path(kind, "M", ((self.x(x), self.y(y)) for x, y in points), **attributes)

    def marker(self, value: float, label: str) -> Content:
        """A dashed upright, with its label at the top."""
        x = self.x(value)
        anchor, shift = ("start", 4) if x < 0.75 * WIDTH else ("end", -4)
        upright = path("dashed", "M", x, self._bottom, "V", _TOP)
        return [upright, text(label, x + shift, _TOP + 8, anchor)]

    def show(self, description: str, *shapes: Content, table: Html) -> Html:
        """The whole `picture`."""
        # Apart, so that a change in the number of ticks leaves the shapes in place.
        return picture(description, self.height, self.axes(), tag("g", shapes), table=table)

    def axes(self, **grid: object) -> Html:
        """The labels, the ticks, and a grid with these attributes."""
        across = ticks(*self.x_range) if self.x_ticks is None else self.x_ticks
        up = ticks(*self.y_range) if self.y_ticks is None else self.y_ticks
        lines = (("M", self.left, self.y(y), "H", self.right) for y in (self.y_range[0], *up))
        return tag(
            "g",
            path("grid", lines, **grid),
            (text(self.y_format(y), self.left - 4, self.y(y) + 4, "end") for y in up),
            (text(self.x_format(x), self.x(x), self._bottom + 14) for x in across),
            text(self.x_label, (self.left + self.right) / 2, self.height - 6),
            text(self.y_label, -(_TOP + self._bottom) / 2, 11, transform="rotate(-90)"),
        )

    @property
    def _bottom(self) -> int:
        return self.height - _BELOW


def _spell(steps: Iterable[Steps]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, (float, str, int)):
            yield str(_short(step))
        else:
            yield from _spell((step.real, step.imag) if isinstance(step, complex) else step)


def _short(value: object) -> object:
    return round(value, 1) + 0.0 if isinstance(value, float) else value


def ticks(low: float, high: float) -> list[float]:
    """Up to six round numbers."""
    unit = 10.0 ** floor(log10((high - low) / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if (high - low) / (unit * factor) <= 5)
    return [step * i for i in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
