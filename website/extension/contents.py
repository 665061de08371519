"""The contents in the sidebar, folded to one part, and the choice of a route through them."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from dicebook.classroom.routes import NEEDS, ROUTES
from dicebook.support.markup import Content, join, tag
from dicebook.wording.sentences import Html, _, listed, ngettext
from website.extension import course

CHOICE = "<div data-routes></div>"
WHOLE_BOOK = "book"


def note_subtitle(app: Sphinx, tree: nodes.document) -> None:
    """A chapter names its topics in italics under its title."""
    if not course.number_of(app.env.docname):
        return
    paragraph = tree.next_node(nodes.paragraph)
    if [type(child) for child in paragraph.children] != [nodes.emphasis]:
        raise ExtensionError(f"{app.env.docname} has no subtitle in italics under its title.")
    paragraph["classes"].append("subtitle")
    app.env.metadata[app.env.docname]["subtitle"] = paragraph.astext()


def chapter_link(app: Sphinx, page: str, address: str, **attributes: object) -> Html:
    """A page's title, above its subtitle if it has one."""
    subtitle = app.env.metadata[page].get("subtitle")
    title = tag("span", app.env.titles[page].astext())
    return tag("a", title, subtitle and [" ", tag("small", subtitle)], href=address, **attributes)


def sidebar(app: Sphinx, here: str, path_to: Callable[[str], str]) -> Html:
    """`route.js` moves the chapters into the two empty folds, if the reader has chosen a route."""

    def item(entry: Mapping[str, Any]) -> Html:
        page, sections = entry["file"], entry.get("sections", ())
        link = chapter_link(app, page, path_to(page), aria_current="page" if page == here else None)
        below = tag("ul", map(item, sections)) if sections and here in _pages(entry) else None
        return tag("li", link, below, data_chapter=course.number_of(page))

    def part(part: Mapping[str, Any]) -> Html:
        items = tag("ul", map(item, part["chapters"]))
        if "caption" not in part:
            return items
        is_open = any(here in _pages(entry) for entry in part["chapters"])
        return tag("details", tag("summary", part["caption"]), items, open=is_open)

    options = (tag("option", title, value=name) for name, title in _titles().items())
    choice = tag("select", options, data_route_choice=True)
    return join(
        tag("label", _("Your route"), choice, **{"class": "pst-js-only"}),
        tag("details", tag("summary", _("On your route")), tag("ul", data_on_route=True)),
        tag("details", tag("summary", _("Other chapters")), tag("ul", data_off_route=True)),
        map(part, _parts(Path(app.srcdir))),
    )


def route_choice() -> Html:
    """The routes side by side, each with its number of chapters."""

    def card(name: str, title: str) -> Content:
        chapters = ROUTES[name].chapters if name in ROUTES else tuple(NEEDS)
        count = ngettext("{count} chapter", "{count} chapters", len(chapters))
        button = tag("input", type="radio", name="route", value=name, data_route_choice=True)
        return tag("label", button, tag("b", title), " ", tag("small", count))

    cards = (card(name, title) for name, title in _titles().items())
    return tag("div", cards, role="radiogroup", aria_label=_("Your route"), **{"class": "routes"})


def groundwork_note(page: str, path_to: Callable[[str], str]) -> str:
    """For a reader who arrives from a search or another route."""
    needs = NEEDS.get(course.number_of(page) or 0)
    if not needs:
        return ""
    pages = {chapter["number"]: chapter["page"] for chapter in course.chapters()}
    links = listed(tag("a", number, href=path_to(pages[number])) for number in needs)
    one_or_more = ngettext(
        "Builds on chapter {numbers}", "Builds on chapters {numbers}", len(needs), numbers=links
    )
    return tag("span", one_or_more, **{"class": "groundwork"})


def after_heading(body: str, html: str) -> str:
    """The page with `html` under its title, or under its subtitle if it has one."""
    heading = re.search(r'</h1>(\s*<p class="subtitle">.*?</p>)?', body)
    end = heading.end() if heading else 0
    return f"{body[:end]}{html}{body[end:]}"


def _titles() -> dict[str, str]:
    return {WHOLE_BOOK: _("The whole book")} | {name: route.title for name, route in ROUTES.items()}


def _pages(entry: Mapping[str, Any]) -> Iterator[str]:
    yield entry["file"]
    yield from (section["file"] for section in entry.get("sections", ()))


@cache
def _parts(sources: Path) -> list[dict[str, Any]]:
    return yaml.safe_load((sources / "_toc.yml").read_text("utf-8"))["parts"]
