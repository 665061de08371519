"""For each page with activities, a bare one beside it that shows any one of them alone.

It stands in the same folder, so that relative links and pictures work as they are.
"""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from dicebook.support.markup import tag
from dicebook.wording.sentences import _
from website.extension import assets, live, translations
from website.extension.steps import BROWSER

# These are most of a page's tags, and slow to parse. They also have to stay exactly as they are.
_VERBATIM = re.compile(
    r"<mjx-container.*?</mjx-container>|<svg.*?</svg>"
    r'|<section data-id="(?P<id>[^"]*)".*?data-activity="(?P<name>\w+)".*?</section>',
    re.DOTALL,
)
_STAND_IN = re.compile(r'<verbatim [^>]*?number="(\d+)"></verbatim>')
_FORMULA_STYLES = re.compile(r"<style>\s*mjx-container.*?</style>", re.DOTALL)
# No code can run here, so the text reads as it does with the code hidden.
_LEFT_OUT = (
    ".about-code, .tag_about-code, .cell_input, .cell-bar, .without-code, .headerlink, .page-tools"
)
# The reader's choice in the book, where that can be read, and else the device's.
_THEME = """(function () {
var dark = matchMedia("(prefers-color-scheme: dark)"), mode;
try { mode = localStorage.getItem("mode"); } catch (blocked) {}
(dark.onchange = function () {
  var isDark = mode === "dark" || (mode !== "light" && dark.matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
})();
})();"""


def publish(site: Path, pages: Iterable[str], language: str) -> None:
    for page in pages:
        html = (site / f"{page}.html").read_text("utf-8")
        if "<section data-id=" in html:
            (site / f"{page}-alone.html").write_text(_bare(page, html, language), "utf-8")


def _bare(page: str, html: str, language: str) -> str:
    own_top, book = "../" * page.count("/"), f"{Path(page).name}.html"
    is_translated = bool(translations.folder(language))
    scripts = own_top + "../" * is_translated + assets.address("scripts")
    catalogue = own_top + live.catalogue_address(language) if is_translated else ""
    title = BeautifulSoup(html[html.index("<title>") : html.index("</title>")], "html.parser").text
    stages = "".join(templates(html, book))
    formulas = _FORMULA_STYLES.findall(html) if "<mjx-container" in stages else []
    back = tag("a", _("In the book: {page}", page=title), href=book)
    start = (BROWSER / "scripts" / "alone-start.js").read_text("utf-8")
    return f"""<!DOCTYPE html>
<html lang="{language}" data-content_root="{own_top}" data-book="{book}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">{tag("title", title)}
{live.head(scripts, catalogue)}<script>{_THEME}</script>
<link rel="icon" href="{own_top}_static/logo.svg">
<link rel="stylesheet" href="{scripts}activity.css">
<link rel="stylesheet" href="{scripts}alone.css">
<script type="module" src="{scripts}alone.js"></script>{"".join(formulas)}</head>
<body><main><article></article></main>
<noscript>{tag("p", _("The activities need JavaScript."))}</noscript>
<footer>{back}</footer>{stages}<script>{start}</script></body></html>
"""


def templates(html: str, book: str) -> Iterator[str]:
    """Each activity of a page with the text that it needs, from which the address chooses."""
    kept: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        kept.append(found[0])
        name, key = found["name"] or "", found["id"] or ""
        return f'<verbatim key="{key}" name="{name}" number="{len(kept) - 1}"></verbatim>'

    written = html[html.index("<article") : html.index("</article>")]
    article = BeautifulSoup(_VERBATIM.sub(set_aside, written), "html.parser")
    for part in article.select(_LEFT_OUT):
        part.extract()
    for link in article.select("a[href^='#']"):
        link["href"] = f"{book}{link['href']}"
    shown: set[str] = set()
    for view in article.select("verbatim:not([name=''])"):
        if view["key"] in shown:
            continue
        section = view.find_parent("section")
        is_box = view["name"] == "Answer"
        keys = [one["key"] for one in (section.select("[name=Answer]") if is_box else [view])]
        shown.update(keys)
        stage = "".join(map(str, _stage(view, article)))
        content = _STAND_IN.sub(lambda found: kept[int(found[1])], stage)
        names = f'data-for="{" ".join(keys)}" data-anchor="{section["id"]}"'
        yield f"<template {names}>{content}</template>"


def _stage(view: Tag, article: Tag) -> list[Tag]:
    """An answer box comes with its exercise, a guess with what leads up to it."""
    cell = view.find_parent(class_="cell")
    if view["name"] == "Answer":
        exercise = copy(view.find_parent("section"))
        for other in exercise.select("section, verbatim:not([name=''], [name=Answer])"):
            other.extract()
        return [exercise]
    if view["name"] == "Guess":
        before = reversed(cell.find_previous_siblings())
        return [*(part for part in before if not part.select("verbatim:not([name=''])")), cell]
    if view["name"] == "LookBack":
        return [*_stage(article.select_one("[name=Guess]"), article), cell]
    return [cell]
