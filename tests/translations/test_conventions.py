"""Typed answers and worked lines follow each language's way to write numbers."""

import re
from fractions import Fraction

import pytest
from catalogues import TRANSLATED

from dicebook.classroom import FAMILIES, check_answer
from dicebook.language import translations
from dicebook.wording.catalogue import translated_by

THOUSAND, DECIMAL = Fraction(1296), Fraction(1296, 1000)


@pytest.mark.parametrize(
    ("language", "text", "meanings"),
    [
        ("en", "1,296", {THOUSAND, DECIMAL}),
        ("en", "1.296", {THOUSAND, DECIMAL}),
        ("de", "1,296", {DECIMAL}),
        ("de", "1.296", {THOUSAND, DECIMAL}),
        ("ja", "1,296", {THOUSAND}),
        ("ja", "１，２９６", {THOUSAND}),
        ("ja", "1.296", {DECIMAL}),
    ],
)
def test_a_mark_before_three_digits_means_what_it_does_in_that_language(language, text, meanings):
    with translated_by(translations(language)):
        verdicts = {value: check_answer(text, value) for value in (THOUSAND, DECIMAL)}
    assert {value for value, verdict in verdicts.items() if verdict.correct} == meanings
    assert all(verdict.correct or verdict.unclear for verdict in verdicts.values())


def test_foreign_marks_are_named_and_a_wrong_number_stays_wrong():
    with translated_by(translations("de")):
        assert "Komma und Punkt" in check_answer("1/1,296", 1 / THOUSAND).message
        assert not check_answer("1,295", THOUSAND * 2).unclear


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("text", ["1296,5", "1296.5", "1.296,5", "1,296.5", "1 296,5"])
def test_marks_that_can_mean_only_one_thing_pass_everywhere(language, text):
    with translated_by(translations(language)):
        assert check_answer(text, Fraction(2593, 2)).correct


@pytest.mark.parametrize(
    ("language", "signs"), [("de", {"·", ":", "über"}), ("ja", {"×", "÷", "C"})]
)
def test_a_worked_line_has_the_language_s_signs(language, signs):
    with translated_by(translations(language)):
        solutions = [family.problem(0).solution for family in FAMILIES.values()]
    lines = (line for text in solutions for line in text.splitlines() if line[-1].isdigit())
    assert set(re.findall("[×÷·:C]|über", " ".join(lines))) == signs
