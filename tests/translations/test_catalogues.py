"""Each catalogue covers its English, and says the same."""

import ast

import catalogues
import faithfulness
import pytest
from catalogues import BOOK, NAMES, PACKAGE, PAGES, TRANSLATED

from dicebook.language import compiled_catalogue
from dicebook.translating import code
from dicebook.translating.pages import catalogue_path, english_cells, translator

each_language = pytest.mark.parametrize("language", TRANSLATED)


def keys(messages):
    return {(message.id, message.context) for message in messages if message.id}


def faults(message, name, language):
    if name != PACKAGE:
        return faithfulness.of_passage(message.id, message.context, message.string, language)
    if not message.pluralizable:
        return faithfulness.of_message(message.id, message.string, language)
    # A language with one form translates the plural.
    pairs = zip(message.id[-len(message.string) :], message.string, strict=True)
    return [fault for pair in pairs for fault in faithfulness.of_message(*pair, language)]


@pytest.mark.parametrize("name", NAMES)
def test_a_catalogue_is_complete_up_to_date_and_faithful(name):
    english = keys(catalogues.template(name))
    for language in TRANSLATED:
        messages = [message for message in catalogues.read(language, name) if message.id]
        assert keys(messages) == english, "run `make catalogues`, and translate what is new"
        assert [message.id for message in messages if not catalogues.is_done(message)] == []
        assert [(m.id, fault) for m in messages for fault in faults(m, name, language)] == []


@each_language
def test_no_catalogue_has_lost_its_page(language):
    found = set((BOOK / "_locales" / language).rglob("*.po"))
    assert found == {catalogues.path_of(language, name) for name in NAMES if name != PACKAGE}


@each_language
def test_the_compiled_catalogue_is_the_written_one(language):
    written = catalogues.compiled(catalogues.read(language, PACKAGE))
    assert compiled_catalogue(language).read_bytes() == written, "run `make catalogues`"


@each_language
def test_translated_code_differs_only_in_strings_and_comments(language):
    for page in PAGES:
        translate = translator(catalogue_path(BOOK, language, page))
        for cell in english_cells(BOOK / page):
            if cell.cell_type == "code":
                trees = map(ast.parse, (cell.source, code.translate(cell.source, translate)))
                english, translated = map(faithfulness.skeleton, trees)
                assert translated == english, page


ENGLISH = "It is **4.6%** of 1,296, or $p^2$: see [`roll`](a.ipynb#B)."
GERMAN = "Es sind **4,6 %** von 1 296, also $p^2$: siehe [`roll`](a.ipynb#B)."


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("4,6 %", "4,7 %"),
        ("4,6 %", "4.6 %"),
        ("4,6 %", "4,6%"),
        ("1 296", "1,296"),
        ("also", "also 50 mal"),
        ("p^2", "p^3"),
        ("#B", "#C"),
        ("`roll`", "`wurf`"),
        ("%** ", "%**"),
        (", also", "\n\nalso"),
    ],
)
def test_the_checks_find_each_kind_of_slip_in_prose(right, wrong):
    assert not list(faithfulness.of_passage(ENGLISH, None, GERMAN, "de"))
    assert list(faithfulness.of_passage(ENGLISH, None, GERMAN.replace(right, wrong), "de"))


@pytest.mark.parametrize("wrong", ["Wirf. Nimm `roll`.", "Wirf `roll`. {}Ja.</span>", "{}`roll`"])
def test_the_checks_find_code_that_has_left_its_mark(wrong):
    mark = '<span class="about-code">'
    english, german = f"Roll. {mark}Use `roll`.</span>", f"Wirf. {mark}Nimm `roll`.</span>"
    assert not list(faithfulness.of_passage(english, None, german, "de"))
    assert list(faithfulness.of_passage(english, None, wrong.format(mark), "de"))


@pytest.mark.parametrize("wrong", ['f"Mittel {x:.1f}"', 'f"Mittel {y:.2f}"', '"Mittel"', "x", 'f"'])
def test_the_checks_find_each_kind_of_slip_in_code(wrong):
    assert not list(faithfulness.of_passage('f"mean {x:.2f}"', "code", 'f"Mittel {x:6.2f}"', "de"))
    assert list(faithfulness.of_passage('f"mean {x:.2f}"', "code", wrong, "de"))


def test_the_checks_find_a_lost_placeholder():
    assert list(faithfulness.of_message("{name} won.", "{Name} hat gewonnen.", "de"))
