"""One style for every figure, and how a figure is shown with its caption and alt text."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.util import find_spec
from io import BytesIO
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeAlias

from dicebook.support.markup import Content
from dicebook.support.plot import data_table, with_table
from dicebook.wording import catalogue, numbers
from dicebook.wording.sentences import Html, _

if TYPE_CHECKING:
    import matplotlib.axes
    from matplotlib.figure import Figure

Axes: TypeAlias = "matplotlib.axes.Axes"
"""For annotations. Matplotlib itself is imported only when a figure is drawn."""

Data: TypeAlias = tuple[str, Sequence[Content], Iterable[Sequence[Content]]]
"""The caption, the header and the rows of a figure's table."""

GREEN, ORANGE, INK, GREY, PALE = "#1f7a5c", "#b8500f", "#1f2623", "#6b726e", "#dcede4"
CENTRED = {"ha": "center", "va": "center"}

# Narrow, with large type: the same picture must be legible on a phone.
_INCHES_WIDE = 5.0
_STYLE: Any = {
    "font.size": 11,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": INK,
    "ytick.color": INK,
    "legend.frameon": False,
    "lines.linewidth": 2,
}


def _fonts() -> dict[str, list[str]]:
    """Matplotlib's own font has no Japanese."""
    is_japanese = catalogue.language() == "ja"
    return {"font.family": ["DejaVu Sans", _japanese_font()]} if is_japanese else {}


@cache
def _japanese_font() -> str:
    from matplotlib import rc_context
    from matplotlib.font_manager import FontEntry, fontManager

    with rc_context():  # importing it also makes it every figure's font
        from matplotlib_fontja import get_font_ttf_path
    name = "IPAexGothic"
    # It has one weight, and Matplotlib would warn at each bold label.
    fontManager.ttflist.append(
        FontEntry(fname=str(get_font_ttf_path()), name=name, weight=700, size="scalable")
    )
    return name


@dataclass(frozen=True, repr=False)
class Picture:
    """A figure that a notebook shows above its `caption`, with `alt` text for a screen reader.

    `draw` is given Matplotlib's axes to draw on. The figure is 5 inches wide, and `height` high.
    `data` returns the caption, the header and the rows of the table that is folded under it. Their
    cells are text or whole numbers.
    """

    draw: Callable[[Axes], object]
    caption: str
    alt: str
    height: float = 3.3
    data: Callable[[], Data] | None = None

    def figure(self) -> "Figure":
        """The Matplotlib figure, to change or to save."""
        from matplotlib import rc_context
        from matplotlib.figure import Figure
        from matplotlib.ticker import ScalarFormatter

        with rc_context(_STYLE | _fonts()):
            figure = Figure(figsize=(_INCHES_WIDE, self.height), layout="constrained")
            self.draw(axes := figure.subplots())
            for axis in (axes.xaxis, axes.yaxis):
                if isinstance(axis.get_major_formatter(), ScalarFormatter):
                    axis.set_major_formatter(lambda value, _place: numbers.significant(value))
            # Tick labels are made on the first draw, which must happen inside the style.
            figure.draw_without_rendering()
        return figure

    def __repr__(self) -> str:
        return self.caption

    def _repr_html_(self) -> str:
        # JupyterLite without a connection has no Matplotlib, and Run All must go on.
        if find_spec("matplotlib") is None:
            note = _("No figure here: Matplotlib could not be loaded. The website shows it.")
            return f"<p><em>{escape(note)}</em></p>"
        png = BytesIO()
        self.figure().savefig(png, dpi=200, facecolor="white", metadata={"Software": None})
        source = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
        size = f'width="{round(_INCHES_WIDE * 104)}" height="{round(self.height * 104)}"'
        figure = Html(
            f'<figure class="picture"><img src="{source}" alt="{escape(self.alt)}" {size}>'
            f"<figcaption>{escape(self.caption)}</figcaption></figure>"
        )
        return str(with_table(figure, data_table(*self.data())) if self.data else figure)


def percents(chances: Iterable[SupportsFloat]) -> list[float]:
    return [100 * float(chance) for chance in chances]


def labelled_bars(
    axes: Axes, names: Sequence[str], values: Sequence[float], labels: Sequence[str]
) -> None:
    """Horizontal bars from the top down, each with its number."""
    axes.bar_label(axes.barh(names, values, color=GREEN), labels, padding=3, fontsize=10)
    axes.set(xlim=(0, 1.25 * max(values)), ylim=(len(names) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0)


def node(axes: Axes, x: float, y: float, text: object, filled: bool, size: int = 11) -> None:
    """A circle with a label, for trees."""
    circle = {"boxstyle": "circle", "fc": GREEN if filled else PALE, "ec": GREEN}
    color = "white" if filled else INK
    axes.text(x, y, str(text), CENTRED, size=size, color=color, bbox=circle)


def on_white(axes: Axes, x: float, y: float, text: object, color: str = INK) -> None:
    """A label that hides the line behind it."""
    backing = {"fc": "white", "ec": "none", "pad": 1}
    axes.text(x, y, str(text), CENTRED, size=10, color=color, bbox=backing)


def log_x_axis(axes: Axes, label: str, limits: tuple[int, int], ticks: Sequence[int]) -> None:
    """A logarithmic scale whose ticks are written out, and not as powers of ten."""
    axes.set(xlabel=label, xlim=limits, xscale="log")
    axes.set_xticks(ticks, map(numbers.whole, ticks))


def only_x_axis(axes: Axes) -> None:
    """For a diagram whose height means nothing."""
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
