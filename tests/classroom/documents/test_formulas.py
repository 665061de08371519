"""The formulas of a Word file mean what the plain lines do. Both are worked out by Python here."""

import re
from math import comb, exp, factorial, log, sqrt
from xml.etree import ElementTree

import pytest
from papers import M, W

from dicebook import classroom
from dicebook.classroom.documents.blocks import Formula
from dicebook.classroom.documents.formulas import with_formulas
from dicebook.language import LANGUAGES, translations
from dicebook.wording.catalogue import translated_by

RELATION = "[=≈≠≤≥≦≧<>]"
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏ", "0123456789nk")
MARKS = {
    "de": {r"(?<=\d)\s(?=\d)": "", r"(?<=\d),(?=\d)": "."},
    **{language: {r"(?<=\d),(?=\d{3})": ""} for language in ("en", "ja")},
}
AS_PYTHON = {
    r"\((\w+) über (\w+)\)": r"C(\1, \2)",
    r"(\d+)C(\d+)": r"C(\1, \2)",
    "[⁰¹²³⁴-⁹ⁿᵏ]+": lambda found: "**" + found[0].translate(RAISED),
    r"\^": "**",
    r"√([\w.]+)": r"sqrt(\1)",
    "√": "sqrt",
    r"(\d+)!": r"factorial(\1)",
    r"\s?%": "*0.01",
    "[×·⋅]": "*",
    "[÷:]": "/",
    "−": "-",
    RELATION: ",",
}
LAYOUTS = {
    "f": "(({num})/({den}))",
    "d": "({e})",
    "sSup": "({e})**({sup})",
    "rad": "sqrt({e})",
    "sSub": "{e}, {sub}",
}


class Letter(float):
    def __call__(self, argument):  # as in σ(X)
        return self**argument


class Names(dict):
    def __missing__(self, letter):
        return Letter(ord(letter) % 97 / 211 + 0.01)


def values(text, language):
    """Of each side. What P and Φ really are does not matter."""
    for sign, python in (MARKS[language] | AS_PYTHON).items():
        text = re.sub(sign, python, text)
    names = Names(C=comb, exp=exp, log=log, sqrt=sqrt, factorial=factorial, Φ=lambda z: exp(z / 9))
    names["P"] = lambda *sides: sum(place * side for place, side in enumerate(sides, 2))
    sides = eval(f"[{text}]", {}, names)
    return [one for side in sides for one in (side if isinstance(side, tuple) else [side])]


def read_back(element):
    """As a line again, with brackets around all that the layout holds together."""
    name = element.tag.removeprefix(M)
    if name == "r":
        return element.find(f"{M}t").text
    inside = {child.tag.removeprefix(M): "".join(map(read_back, child)) for child in element}
    if name == "f" and element.find(f"{M}fPr/{M}type[@{M}val='noBar']") is not None:
        return "C({num}, {den})".format_map(inside)
    if name == "sPre":
        return f"C({inside['sub']}{inside['e'].removeprefix('C')})"
    return LAYOUTS.get(name, "").format_map(inside)


def as_line(formula):
    xml = f'<all xmlns:m="{M[1:-1]}" xmlns:w="{W[1:-1]}">{formula.omml}</all>'
    return "".join(map(read_back, ElementTree.fromstring(xml)))


def formulas_in(line):
    pieces = with_formulas(line)
    assert "".join(piece.text for piece in pieces) == line
    return [piece for piece in pieces if isinstance(piece, Formula)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_calculation_is_set_and_has_the_values_of_its_text(language):
    with translated_by(translations(language)):
        problems = [f.problem(seed) for f in classroom.FAMILIES.values() for seed in range(4)]
        lines = {line for p in problems for line in f"{p.question}\n{p.solution}".splitlines()}
        found = {line: formulas_in(line) for line in sorted(lines)}
    assert sum(map(len, found.values())) > 400
    for line, formulas in found.items():
        if re.fullmatch(r"[^=]* [=≈] .*\d", line) and not re.search(
            r"[a-z]{5}|[:：] \D|[ぁ-ん]", line
        ):
            assert len(formulas) == 1, line
        for formula in formulas:
            text, back = formula.text, as_line(formula)
            if len(values(back, language)) < len(values(text, language)):
                # Stacked, the first side would be written twice.
                first, text = text.split(" = ", 1)
                assert values(first, language) == values(text, language)[:1], line
            assert values(back, language) == pytest.approx(values(text, language), rel=1e-12), line
            assert re.findall(RELATION, back) == re.findall(RELATION, text), line


@pytest.mark.parametrize(
    ("language", "line", "layout"),
    [
        ("en", "C(5, 2) × 1,296 ÷ √7", "(((C(5, 2))×1,296)/(sqrt(7)))"),
        ("de", "(5 über 2) · 1\xa0296 : √0,5", "(((C(5, 2))⋅1\xa0296)/(sqrt(0,5)))"),
        ("ja", "5C2 × (1/6)²", "C(5, 2)×((((1)/(6))))**(2)"),
        ("en", "−1/3 × 0.3ⁿ", "−((1)/(3))×(0.3)**(n)"),
        ("en", "5 ÷ 14 = 5/14 ≈ 0.3571", "((5)/(14))≈0.3571"),
    ],
)
def test_a_formula_is_stacked_and_keeps_its_notation(language, line, layout):
    with translated_by(translations(language)):
        assert list(map(as_line, formulas_in(line))) == [layout]


@pytest.mark.parametrize(
    ("language", "line", "formulas"),
    [
        (
            "en",
            "So w = 0.4 + 0.36 × w. A 1/6 chance.",
            ["w = 0.4 + 0.36 × w", "1/6"],
        ),
        ("en", "P(two reds) = 3/6 × 2/5", ["3/6 × 2/5"]),
        ("ja", "確率wはw = 1/6を満たします。", ["w = 1/6"]),
        ("en", "The hand 2-2-3, the ratio 1 : 2 : 1 and the odds 1 : 5 × 2.", []),
        ("de", "Es steht 10 : 10, und 3 über 4 Runden, im Verhältnis 1 : 2 : 1.", []),
        ("en", "It is wins ÷ 3 ÷ 2, or wins − 3 ÷ 2, or 0.3 ÷ P(two reds).", []),
        ("ja", "勝ち ÷ 3 ÷ 2と、勝ち − 3 ÷ 2と、5人/10人です。", []),
        ("en", "Is it 1/2n, and/or 2/3rds, or 3 km/h? It is 1/6!", []),
    ],
)
def test_only_what_is_surely_a_formula_is_set(language, line, formulas):
    with translated_by(translations(language)):
        assert [formula.text for formula in formulas_in(line)] == formulas
