"""HTML in which all text is escaped unless this module made it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TypeAlias

from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _

Content: TypeAlias = "str | int | Iterable[Content] | None"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def storable(text: str) -> str:
    """Without what is no character, and would spoil a file of XML or UTF-8."""
    return text if text.isprintable() else _NOT_IN_XML.sub("", text)


def join(*children: Content) -> Html:
    """Children side by side. None stands for nothing."""
    return Html("".join(map(_render, children)))


def _render(child: Content) -> str:
    if isinstance(child, Html):
        return child
    if isinstance(child, int):
        return numbers.whole(child)
    if isinstance(child, str):
        return escape(storable(child), quote=False)
    return "" if child is None else join(*child)


def tag(selector: str, /, *children: Content, **attributes: object) -> Html:
    """An element. ``"p.note"`` is ``<p class="db-note">``; ``data_act`` is ``data-act``."""
    name, *classes = selector.split(".")
    opening = name + (f' class="{" ".join("db-" + c for c in classes)}"' if classes else "")
    for key, value in attributes.items():
        if isinstance(value, bool) and key.startswith("aria_"):
            value = "true" if value else "false"
        if value is not None and value is not False:
            text = "" if value is True else escape(storable(str(value)))
            opening += f' {key.replace("_", "-")}="{text}"'
    return Html(f"<{opening}>" if name == "input" else f"<{opening}>{join(*children)}</{name}>")


def lines(text: str) -> Html:
    """A paragraph for each line of the text."""
    return join(tag("p", line) for line in text.splitlines())


def unseen(text: str) -> Html:
    """Text for screen readers only."""
    return tag("span.unseen", text)


def grid(header: Sequence[Content], rows: Iterable[Sequence[Content]], caption: str) -> Html:
    """Rows and columns, of which the first names the rows. A narrow screen scrolls it alone."""
    head = tag("tr", (tag("th", cell, scope="col") for cell in header))
    body = map(_row, rows)
    cells = tag("table.table", tag("caption", caption), tag("thead", head), tag("tbody", body))
    return tag("div.scroll", cells, tabindex=0, role="group", aria_label=caption)


def _row(cells: Sequence[Content]) -> Html:
    """Without `tag`, which would be slow for the tables that an animation writes at each step."""
    first, *rest = map(_render, cells)
    others = "".join([f"<td>{cell}</td>" for cell in rest])
    return Html(f'<tr><th scope="row">{first}</th>{others}</tr>')


def named(label: str, subject: str) -> str:
    """What a screen reader calls one of several things that show the same `label`."""
    return _("{label}: {subject}", label=label, subject=subject)


def fold(
    summary: Content, *children: Content, key: str, unfolded: bool = False, name: str | None = None
) -> Html:
    """A part that the reader can open and close. A screen reader says its `name`, if it has one."""
    handle = tag("summary", summary, aria_label=name)
    return tag("details.fold", handle, *children, data_key=key, open=unfolded)


def big_numbers(values: Mapping[str, str | int]) -> Html:
    """A few numbers, large, each above its name."""
    items = (tag("div", tag("dt", name), tag("dd", value)) for name, value in values.items())
    return tag("dl.big-numbers", items)
