"""What a document is made of. Each style is a class in web.css and a style in styles.xml."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Style: TypeAlias = Literal[
    "title",
    "student",
    "about",
    "word",
    "text",
    "question",
    "part",
    "choice",
    "figure",
    "line",
    "blank",
    "worked",
    "result",
    "cell",
    "roomy",
]


class Run(NamedTuple):
    """Text that is never taken for anything else."""

    text: str
    style: Literal["", "strong", "emphasis"] = ""


class Calculated(NamedTuple):
    """The package's own text, in which a Word file sets the formulas."""

    text: str


class Formula(NamedTuple):
    """One that is set already. The `text` stands for it where there is no OMML."""

    text: str
    omml: str


Inline: TypeAlias = Run | Calculated | Formula


class Paragraph(NamedTuple):
    style: Style
    inlines: Sequence[Inline] = ()
    label: str = ""
    """Hangs before the first line."""
    aside: str = ""
    """Stands at the right margin."""


class Fields(NamedTuple):
    """Blanks to fill in, side by side. The first is as long as the others together."""

    labels: Sequence[str]


class Table(NamedTuple):
    """The first row is the header. A table to write in is as wide as the page, with tall rows."""

    rows: Sequence[Sequence[Sequence[Inline]]]
    is_to_write_in: bool = False


class Entries(NamedTuple):
    """Short texts under a `title`, each with its label, in columns."""

    title: str
    entries: Sequence[tuple[str, str]]


Passage: TypeAlias = Sequence[Paragraph]
"""Paragraphs that stay on one page, if they fit."""


class Numbered(NamedTuple):
    """A list that counts from 1."""

    items: Sequence[Sequence[Passage]]


Block: TypeAlias = Paragraph | Fields | Table | Entries | Numbered
Page: TypeAlias = Sequence[Block]
"""It begins on a new page with a paragraph, and may run over."""


def plain(style: Style, text: str, aside: str = "") -> Paragraph:
    return Paragraph(style, [Run(text)], aside=aside)
