"""Bars. Each one carries its number, so nothing rests on colour."""

from dicebook.support.markup import Content, tag
from dicebook.wording.sentences import Html


def bar(label: Content, share: float, value: Content, mark: float | None = None) -> Html:
    """A labelled bar that fills `share` of its track, with a tick at `mark`."""
    fill = tag("span.fill", style=f"width:{100 * min(share, 1):.1f}%")
    tick = None if mark is None else tag("span.tick", style=f"left:{100 * min(mark, 1):.1f}%")
    track = tag("span.track", fill, tick, aria_hidden=True)
    return tag("div.bar", tag("span", label), tag("span.value", value), track)


def bars(caption: str, *rows: Content) -> Html:
    """Bars under a caption that says what their length means."""
    return tag("div.bars", tag("p.caption", caption), *rows, role="group", aria_label=caption)
