"""Writes a document as HTML, for printing."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from dicebook.classroom.documents.blocks import (
    Block,
    Entries,
    Fields,
    Inline,
    Numbered,
    Page,
    Paragraph,
    Table,
)
from dicebook.support.markup import Content, tag
from dicebook.wording.sentences import Html


def write_html(pages: Iterable[Page]) -> Html:
    style = Html(Path(__file__).with_suffix(".css").read_text("utf-8"))
    return tag("div.paper", tag("style", style), (tag("div.page", map(_block, p)) for p in pages))


def _block(block: Block) -> Html:
    match block:
        case Paragraph(style, inlines, label, aside):
            margins = (("span.aside", aside), ("span.label", label))
            return tag(f"p.{style}", (tag(*one) for one in margins if one[1]), _text(inlines))
        case Fields(labels):
            return tag("p.fields", (tag("span", label) for label in labels))
        case Table((header, *rows)):
            body = (tag("tr", (tag("td", _text(cell)) for cell in row)) for row in rows)
            return tag("table", tag("tr", (tag("th", _text(cell)) for cell in header)), body)
        case Entries(title, entries):
            cells = (tag("span", tag("b", label), " ", text) for label, text in entries)
            return tag("div.key", tag("b", title), tag("div", cells))
        case Numbered(items):
            passages = ((tag("div.passage", map(_block, one)) for one in item) for item in items)
            return tag("ol", (tag("li", item) for item in passages))
    raise AssertionError(block)


def _text(inlines: Sequence[Inline]) -> Content:
    return [inline.text for inline in inlines]
