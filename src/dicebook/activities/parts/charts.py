"""Small charts. Every bar carries its number, so nothing rests on colour."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10

from dicebook.activities.parts.markup import Content, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _

_WIDTH, _HEIGHT = 340, 210
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 330, 10, 170


def bar(label: Content, share: float, value: Content, mark: float | None = None) -> Html:
    """A labelled bar that fills `share` of its track, with a tick at `mark`."""
    fill = tag("span.fill", style=f"width:{100 * min(share, 1):.1f}%")
    tick = None if mark is None else tag("span.tick", style=f"left:{100 * min(mark, 1):.1f}%")
    track = tag("span.track", fill, tick, aria_hidden=True)
    return tag("div.bar", tag("span", label), tag("span.value", value), track)


def bars(caption: str, *rows: Content) -> Html:
    """Bars under a caption that says what their length means."""
    return tag("div.bars", tag("p.caption", caption), *rows, role="group", aria_label=caption)


def columns(
    chances: Sequence[float], marks: Mapping[str, float], x_label: str, description: str
) -> Html:
    """The chances of 1, 2, 3, … as columns, with a labelled line at each of the `marks`."""
    count, top = len(chances), max(chances) * 1.08

    def x(value: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * value / (count + 0.5):.1f}"

    def y(chance: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * chance / top:.1f}"

    outline = "".join(
        f"M{x(n - 0.42)} {_BOTTOM}V{y(chance)}H{x(n + 0.42)}V{_BOTTOM}z"
        for n, chance in enumerate(chances, start=1)
    )
    shapes = [
        tag("path.grid", d="".join(f"M{_LEFT} {y(t)}H{_RIGHT}" for t in _ticks(top))),
        tag("path.columns", d=outline),
        *(
            _text(
                numbers.with_percent_sign(numbers.significant(100 * t, 3)),
                _LEFT - 4,
                y(t),
                "end",
                dy=4,
            )
            for t in _ticks(top)
        ),
        *(_text(numbers.significant(t), x(t), _BOTTOM + 14) for t in _ticks(count)),
        _text(x_label, (_LEFT + _RIGHT) // 2, _HEIGHT - 6),
        _text(_("Chance"), -(_TOP + _BOTTOM) // 2, 11, transform="rotate(-90)"),
    ]
    for line, (name, value) in enumerate(sorted(marks.items(), key=lambda mark: mark[1])):
        height = _TOP + 15 * line
        shapes.append(tag("path.marker", d=f"M{x(value)} {_BOTTOM}V{height}"))
        shapes.append(_text(name, x(value), height + 8, "start", dx=4))
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return tag("svg.chart", shapes, viewBox=box, role="img", aria_label=description)


def _text(text: str, x: object, y: object, anchor: str = "middle", **more: object) -> Html:
    return tag("text", text, x=x, y=y, text_anchor=anchor, **more)


def _ticks(limit: float) -> list[float]:
    """Up to six round numbers from 0 to `limit`."""
    unit = 10.0 ** floor(log10(limit / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if limit / (unit * factor) <= 5)
    return [step * i for i in range(ceil(limit / step + 1e-9))]
