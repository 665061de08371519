"""Each lesson's worksheet as a Word file, made from its typeset page."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from bs4 import BeautifulSoup, Tag
from sphinx.errors import ExtensionError

from dicebook.classroom.documents.blocks import (
    Block,
    Fields,
    Formula,
    Inline,
    Paragraph,
    Run,
    Table,
)
from dicebook.classroom.documents.docx import write_docx
from dicebook.support.markup import tag
from dicebook.wording.sentences import _
from website.extension.mathml import as_omml

_NOT_PRINTED = ".page-tools, .languages, .notice, .headerlink, .tag_d-print-none, script, style"
_STYLES = {"strong": "strong", "em": "emphasis"}


def is_one(page: str) -> bool:
    return page.endswith("-worksheet")


def link(page: str, title: str) -> str:
    """The file is saved under the page's `title`, and so in the reader's language."""
    name = "-".join(re.findall(r"\w+", title))
    address = f"{PurePosixPath(page).name}.docx"
    return tag("a", _("Download as a Word file"), href=address, download=f"{name}.docx")


def publish(site: Path, pages: Iterable[str]) -> None:
    for page in filter(is_one, pages):
        (site / f"{page}.docx").write_bytes(as_docx((site / f"{page}.html").read_text("utf-8")))


def as_docx(html: str) -> bytes:
    written = html[html.index("<article") : html.index("</article>")]
    article = BeautifulSoup(written, "html.parser").article
    for part in article.select(_NOT_PRINTED):
        part.extract()
    return write_docx([list(_blocks(article))], article.h1.text)


def _blocks(container: Tag) -> Iterator[Block]:
    for part in container.find_all(recursive=False):
        classes = part.get("class", ())
        if part.name == "h1":
            yield Paragraph("title", list(_inlines(part)))
        elif "name-line" in classes:
            yield Fields([part.text])
        elif "math" in classes:
            yield Paragraph("text", [_formula(part)])
        elif part.name == "p":
            has_room = "questions" in container.get("class", ())
            yield Paragraph("roomy" if has_room else "text", list(_inlines(part)))
        elif part.name == "table":
            rows = [[list(_inlines(cell)) for cell in row(["th", "td"])] for row in part("tr")]
            yield Table(rows, is_to_write_in=bool(part.find_parent(class_="sheet")))
        elif part.name in ("div", "section"):
            yield from _blocks(part)
        elif part.name != "span" or part.text:  # an empty one is an anchor
            raise _unknown(part)


def _inlines(container: Tag, style: str = "") -> Iterator[Inline]:
    for part in container.children:
        if not isinstance(part, Tag):
            yield Run(re.sub("[ \n]+", " ", part.text), style)
        elif "math" in part.get("class", ()):
            yield _formula(part)
        elif part.name in ("p", "span", "a", *_STYLES):
            yield from _inlines(part, _STYLES.get(part.name, style))
        else:
            raise _unknown(part)


def _formula(typeset: Tag) -> Formula:
    """MathJax has read the TeX, and left MathML for screen readers."""
    return Formula(typeset.math.text, as_omml(typeset.math))


def _unknown(part: Tag) -> ExtensionError:
    return ExtensionError(f"A worksheet's Word file cannot hold {str(part)[:80]}")
