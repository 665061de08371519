"""What ties a page to the same page in the other languages."""

import re
from collections.abc import Callable
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from dicebook.language import LANGUAGES
from dicebook.support.markup import tag
from dicebook.translating.pages import REFERENCE, english_cells
from dicebook.translating.prose import headings
from dicebook.wording.catalogue import SOURCE
from website.extension import translations, words
from website.extension.steps import BOOK


def links(page: str, language: str, from_top: Callable[[str], str]) -> str:
    """The switch, if the site has more than one language."""
    if len(built := translations.built()) == 1:
        return ""
    others = (
        tag(
            "a",
            LANGUAGES[other],
            href=from_top(f"{translations.folder(other)}{page}.html"),
            lang=other,
            hreflang=other,
            aria_current="true" if other == language else None,
        )
        for other in built
    )
    return tag(
        "nav", others, aria_label=words.for_templates()["language"], **{"class": "languages"}
    )


def with_notices(body: str, page: str, first_page: str) -> str:
    """A translated page that says how it was made, or marks what is still English."""
    if page == first_page:
        notice = tag("p", words.about_translation(), **{"class": "aside"})
        # Under the Start button, which a phone must show at once.
        return re.sub(r'(?s)<div class="start".*?</div>', lambda start: start[0] + notice, body)
    if f"{page}.md" == f"book/{REFERENCE}":
        head, note_end, rest = body.partition("</p>")
        return head + note_end + re.sub("<(p|ul|section)(?=[ >])", rf'<\1 lang="{SOURCE}"', rest)
    return body


def use_english_anchors(app: Sphinx, tree: nodes.document) -> None:
    """A section has one address in every language, so that the switch and the ticks find it."""
    if app.config.language == SOURCE:
        return
    page = Path(app.env.doc2path(app.env.docname)).relative_to(app.srcdir / "book")
    texts = (cell.source for cell in english_cells(BOOK / page) if cell.cell_type == "markdown")
    names = [nodes.make_id(heading) for text in texts for heading in headings(text)]
    for section, name in zip(tree.findall(nodes.section), names, strict=True):
        if name and name not in tree.ids:
            section["ids"].insert(0, name)
            tree.ids[name] = section
