"""The glossary and the chapters must agree on the terms, and on where each is explained."""

import re

import pytest
from notebooks import CHAPTERS, GLOSSARY, GLOSSARY_ENTRIES, prose_of, sections

# Bold inside a sentence defines a term. At the start of a paragraph or an item it is a label.
DEFINED = re.compile(r"(?<=[\w,] )\*\*([^*]+)\*\*")


def stem(term):
    """The same for a term's singular and plural, with or without its noun."""
    return re.sub(r"(y|ies|is|es| state| variable)$", "", term.lower())


def names(entry):
    return {stem(name) for name in entry.split(", ")}


def terms_by_section(page):
    parts = re.split(r"^## (.+)", prose_of(sections(page)[0]), flags=re.MULTILINE)
    return {
        heading.replace(" ", "-"): set(map(stem, DEFINED.findall(text)))
        for heading, text in zip(["", *parts[1::2]], parts[::2], strict=True)
    }


def test_every_entry_has_a_meaning_and_a_link():
    assert len(GLOSSARY_ENTRIES) == GLOSSARY.source.count("\n**") > 0


@pytest.mark.parametrize("page", CHAPTERS)
def test_every_term_that_a_chapter_defines_has_an_entry(page):
    listed = set().union(*(names(entry) for entry, *_ in GLOSSARY_ENTRIES))
    assert set().union(*terms_by_section(page).values()) <= listed


def test_an_entry_leads_to_a_section_that_defines_it():
    terms = {page: terms_by_section(page) for page in CHAPTERS}
    defined = {term for page in terms.values() for found in page.values() for term in found}
    for entry, _meaning, chapter, path, section in GLOSSARY_ENTRIES:
        assert f"book/{path}" == CHAPTERS[int(chapter) - 1], entry
        found = terms[f"book/{path}"][section]
        # Some words of the games stand in the rules without bold.
        assert not names(entry) & defined or names(entry) & found, entry
