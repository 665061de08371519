"""The translated notebooks, as the build has run them."""

import json
import re
from collections import Counter

import pytest
from browsing import require
from catalogues import TRANSLATED
from notebooks import (
    CHAPTERS,
    NOTEBOOKS,
    cells,
    code_of,
    first_views,
    outputs,
    path_of,
    prose_of,
    sections,
)
from playing import play

from dicebook.language import translations
from dicebook.translating.pages import SET_UP_CELL
from dicebook.wording.catalogue import translated_by
from website.browser.host import revive

ANSWER = re.compile(r"\*\*`?(.+?)`?\*\*(?:(?:, etwa | ?、約)([\d.,]*\d(?:\s?%)?))?")


@pytest.fixture(params=TRANSLATED)
def language(request):
    built = path_of(NOTEBOOKS[0], request.param).exists()
    require(built, 'the translations are not built: run `make book LANGUAGES="en de ja"`')
    with translated_by(translations(request.param)):
        yield request.param


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_answer_box_accepts_its_solution_and_no_known_mistake(page, language):
    for exercise in sections(page, language)[1:]:
        views = (view for cell in code_of(exercise) for view in first_views(cell))
        boxes = [arguments for name, arguments in views if name == "Answer"]
        solution = prose_of(exercise).split("<summary>")[2]
        answers = ANSWER.findall(re.sub(r"```.*?```", "", solution, flags=re.DOTALL))
        for box, forms in zip(boxes, answers, strict=True):
            expected = dict.fromkeys(json.loads(box)["mistakes"], False)
            for typed, is_right in (expected | dict.fromkeys(filter(None, forms), True)).items():
                assert play(revive("Answer", box), "check", {"answer": typed}).correct == is_right


def results(cell):
    """The digits of each number that a cell prints, bar the short ones that a label may hold."""
    text = " ".join(output.get("text", "") for output in cell.get("outputs", ()))
    return Counter(re.findall(r"\d{3,}", re.sub(r"(?<=\d)[.,\u202f](?=\d)", "", text)))


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_what_a_german_cell_prints_has_the_decimal_comma(page):
    require(path_of(page, "de").exists(), "the German edition is not built")
    for cell in cells(page, "de"):
        if "about-code" not in cell.metadata.get("tags", ()) and not any(first_views(cell)):
            printed = [output.get("text", "") for output in cell.get("outputs", ())]
            text = " ".join(
                [*printed, *outputs(cell, "text/markdown"), *outputs(cell, "text/latex")]
            )
            assert re.findall(r"\S*\d\.\d\S*|\d%", re.sub(r"Aufgabe \S+", "", text)) == [], cell.id


def answers(cell):
    boxes = (json.loads(arguments) for name, arguments in first_views(cell) if name == "Answer")
    return [box["answer"] for box in boxes if "choices" not in box]


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_a_translated_notebook_computes_what_the_english_one_does(page, language):
    translated = [cell for cell in cells(page, language) if cell.id != SET_UP_CELL]
    for english, cell in zip(cells(page), translated, strict=True):
        assert cell.id == english.id
        assert answers(cell) == answers(english)
        if "remove-input" not in cell.metadata.get("tags", ()):
            assert results(cell) == results(english)
        assert "missing from font" not in str(cell.get("outputs"))
