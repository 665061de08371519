"""No route meets a term that it has not taught."""

import json
import re

import pytest
from notebooks import CHAPTERS, GLOSSARY_ENTRIES, cells, first_views

from dicebook.classroom.routes import NEEDS, ROUTES, groundwork

# These are also plain English or words of the games, so finding one proves nothing.
EVERYDAY = {
    *("cost", "coverage", "e", "evidence", "forecast", "given", "greedy", "hand", "keep", "limit"),
    *("luck", "pattern", "power", "sample", "split", "state", "tail", "threshold", "value"),
    *("all alike", "bank", "bust", "set aside", "zehntausend", "ten thousand", "waiting time"),
}
# A term that is itself a link points the reader to it, and does not build on it.
POINTER = re.compile(r"\[[^\]]+\]\([^)]+\)")
CODE = re.compile(r"```.*?```|`[^`]+`|\\[a-z]+", re.DOTALL)


def pattern(term):
    singular = re.sub(r"(y|is|x)$", "", term)
    ending = "(?:y|ies|is|es|x|ces)" if singular != term else "s?"
    return re.compile(rf"(?<![\w-]){re.escape(singular)}{ending}(?!\w)", re.IGNORECASE)


TERMS = {
    term: (int(chapter), pattern(term))
    for entry, _meaning, chapter, *_place in GLOSSARY_ENTRIES
    for term in entry.lower().split(", ")
    if term not in EVERYDAY
}


def words_of(page):
    """The prose, and what the boxes and guesses say."""
    for cell in cells(page):
        if cell.cell_type == "markdown":
            yield POINTER.sub("", CODE.sub("", cell.source))
        for _name, arguments in first_views(cell):
            yield json.dumps(json.loads(arguments), ensure_ascii=False)


def untaught(text, known):
    """Terms of other chapters, unless they are only part of a longer term that is known."""
    for term, (chapter, found) in sorted(TERMS.items(), key=lambda item: -len(item[0])):
        text, count = found.subn("", text)
        if count and chapter not in known:
            yield f"{term} ({chapter})"


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_chapter_uses_only_its_own_terms_and_those_that_it_builds_on(page):
    chapter = CHAPTERS.index(page) + 1
    assert list(untaught("\n".join(words_of(page)), {chapter, *groundwork(chapter)})) == []


def test_a_term_is_found_in_the_plural_and_beside_a_link_to_its_chapter():
    text = "By [chapter 8](08.ipynb), Fundamental matrices help. So do [eigenvalues](09.ipynb)."
    assert list(untaught(POINTER.sub("", text), range(8))) == ["fundamental matrix (8)"]


@pytest.mark.parametrize(
    "order", [*(route.chapters for route in ROUTES.values()), range(1, len(CHAPTERS) + 1)]
)
def test_on_each_route_and_in_the_book_a_chapter_follows_all_that_it_builds_on(order):
    assert len(set(order)) == len(order)
    for place, chapter in enumerate(order):
        assert groundwork(chapter) <= set(order[:place]), chapter


def test_every_chapter_is_on_some_route():
    every = set(range(1, len(CHAPTERS) + 1))
    assert {chapter for route in ROUTES.values() for chapter in route.chapters} == every
    assert set(NEEDS) == every
