"""What the search page searches: each section of the book, in plain words."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from html import unescape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils.nodes import make_id

from dicebook.wording.catalogue import SOURCE
from dicebook.wording.sentences import _
from website.extension import assets

_NOT_PROSE = (
    ".db-activity, .cell_input, details, pre, .headerlink, .page-tools, .languages, "
    ".toctree-wrapper, .without-code, .routes, .progress-overview"
)
# Most of a page's tags, and slow to parse. A formula is read from its TeX.
_TYPESET = re.compile(r"<mjx-container.*?</mjx-container>", re.DOTALL)
_SIGNS = {
    **{"times": "×", "cdot": "·", "div": "÷", "pm": "±", "approx": "≈", "le": "≤", "ge": "≥"},
    **{"cup": "∪", "cap": "∩", "mid": "|", "dots": "…", "pi": "π", "mu": "μ", "sigma": "σ"},
    **{"lambda": "λ", "rho": "ρ", "chi": "χ", "Phi": "Φ", "alpha": "α", "log": "log"},
    **{"leqq": "≦", "geqq": "≧", "Omega": "Ω", "beta": "β"},
}
_FRACTION = re.compile(r"\\[td]?frac(?:\{(\w+)\}|(\w))(?:\{(\w+)\}|(\w))")
_POWERS = str.maketrans("0123456789n", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ")
_ENTRY = re.compile(r'<p>(?=<strong>([^<]+)</strong> · <span lang="(\w+)">([^<]+))')


def with_entry_anchors(glossary: str) -> str:
    """Each entry gets an address of its own, from its first English name in every language."""

    def opening(entry: re.Match[str]) -> str:
        names = unescape(entry[3] if entry[2] == SOURCE else entry[1])
        return f'<p id="{make_id("term " + names.partition(", ")[0])}">'

    return _ENTRY.sub(opening, glossary)


def publish(site: Path, pages: Iterable[str]) -> None:
    """Add the sections to the assets, and name them in the search page."""
    found = [
        section
        for page in sorted(pages)
        for section in sections(f"{page}.html", (site / f"{page}.html").read_text("utf-8"))
    ]
    # A term leads first to its explanation, under any of its names in any language.
    by_address = {a: section for section in found for a in section.pop("addresses", ())}
    for term in found:
        if explanation := by_address.get(term.pop("explained", None)):
            explanation["names"] += term["names"]
    text = json.dumps(found, ensure_ascii=False)
    name, page = "sections.json", site / "search.html"
    folder = assets.add("search", lambda to: (to / name).write_text(text, "utf-8"), site / "assets")
    named = f'data-sections="assets/{folder.name}/{name}"'
    page.write_text(re.sub('data-sections=".*?"', named, page.read_text("utf-8")), "utf-8")


def sections(address: str, html: str) -> Iterator[dict[str, Any]]:
    written = html[html.index("<article") : html.index("</article>")]
    article = BeautifulSoup(_TYPESET.sub("", written), "html.parser")
    for part in article.select(_NOT_PROSE):
        part.extract()
    for formula in article.select("div.math, .text_latex"):
        formula.replace_with(" … ")
    for formula in article.select("span.math"):
        formula.replace_with(in_plain_text(formula["data-tex"]))
    heading, subtitle = _words(article.h1), article.select_one(".subtitle")
    page = f"{heading} · {_words(subtitle)}" if subtitle else heading

    def entry(part: Tag, anchor: str, title: str, kind: str, *names: str) -> dict[str, Any]:
        """A query that is one of the `names` finds this first."""
        terms = " ".join(map(_words, part.select("p > strong"))) if subtitle else ""
        place = {"address": f"{address}#{anchor}", "title": title, "page": page, "kind": kind}
        return place | {"names": [*names], "terms": terms, "text": _words(part.extract())}

    # From the last to the first, so that each part has lost its own parts before it is read.
    for member in reversed(article.select("dl.py:has(> dt[id])")):
        name = member.dt.extract()["id"]
        yield entry(member, name, name.removeprefix("dicebook."), "api")
    for term in article.select("p[id^=term-]"):
        *_others, link = (link.extract() for link in term.select("a"))
        explained = posixpath.normpath(posixpath.join(address, "..", link["href"]))
        lists = map(_words, term.select(":scope > strong, :scope > span[lang]"))
        names = [name for names in lists for name in re.split(", |、", names)]
        found = entry(term, term["id"], _words(term.strong.extract()), "term", *names)
        yield found | {"explained": explained}
    for section in reversed(article.select("section[id]")):
        title = _words(section.find(re.compile("^h[1-6]$")).extract())
        if not section.get_text().strip():
            continue
        # A translated link names a section by its translated heading.
        ids = [part["id"] for part in (section, *section.select(":scope > span[id]"))]
        addresses = [f"{address}#{anchor}" for anchor in ids]
        if number := re.match(r"\d+\.\d+", title):
            name = _("Exercise {number}", number=number[0])
            yield entry(section, ids[0], title, "exercise", name, number[0])
        elif subtitle and title == heading:
            name = _("Chapter {chapter}", chapter=title.partition(".")[0])
            yield entry(section, ids[0], page, "chapter", name) | {"addresses": [address]}
        else:
            kind = "chapter" if subtitle else "page"
            yield entry(section, ids[0], title, kind) | {"addresses": addresses}


def in_plain_text(tex: str) -> str:
    """A simple formula as one would type it. Any other is left out."""
    text = _FRACTION.sub(lambda found: "/".join(filter(None, found.groups())), tex)
    text = re.sub(r"\\([a-zA-Z]+)", lambda found: _SIGNS.get(found[1], found[0]), text)
    text = re.sub(r"\^(?:([\dn])|\{(\d+)\})", lambda f: (f[1] or f[2]).translate(_POWERS), text)
    text = text.replace(r"\,", " ").replace("{,}", ",").replace(r"\%", "%")
    return "…" if re.search(r"[\\{}^_]", text) else text


def _words(part: Tag) -> str:
    for line_end in part.select("br"):
        line_end.replace_with(" ")
    return " ".join(part.get_text().split()).lstrip("· ")
