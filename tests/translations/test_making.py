"""From an English page and a catalogue to a translated page."""

import re

import pytest
from catalogues import BOOK, PAGES, TRANSLATED

from dicebook import classroom
from dicebook.language import Local, translations
from dicebook.translating import code, prose
from dicebook.translating.notation import NOTATIONS
from dicebook.translating.pages import Translation, english_cells, translator
from dicebook.translating.passages import Passage
from dicebook.wording.catalogue import translated_by
from dicebook.wording.sentences import all_of


def test_a_translation_that_changes_nothing_gives_every_page_back():
    for page in PAGES:
        for cell in english_cells(BOOK / page):
            kind = code if cell.cell_type == "code" else prose
            assert kind.translate(cell.source, lambda passage: passage.text) == cell.source


def test_code_keeps_all_but_its_words():
    source = 'print(\n    "★", f"one {x} "\n    "two",  # both\n    "12",\n)'
    texts = {'f"one {x} "\n"two"': 'f"eins "\nf"{x} zwei"', "# both": "# beide"}
    assert code.translate(source, lambda passage: texts[passage.text]) == (
        'print(\n    "★", f"eins "\n    f"{x} zwei",  # beide\n    "12",\n)'
    )


def test_an_outdated_translation_is_not_used(tmp_path):
    path = tmp_path / "page.po"
    path.write_text('msgid "a"\nmsgstr "b"\n\n#, fuzzy\nmsgid "c"\nmsgstr "d"\n')
    assert translator(path)(Passage("a")) == "b"
    with pytest.raises(LookupError, match="no translation of 'c'"):
        translator(path)(Passage("c"))


@pytest.mark.parametrize(
    ("language", "written", "shown"),
    [
        ("de", r"$1{,}296 \\[1.5pt] 4.6\%$", r"$1\,296 \\[1.5pt] 4{,}6\,\%$"),
        ("de", "$(0.5, 0.25)$ and $(1, 2)$", "$(0{,}5; 0{,}25)$ and $(1, 2)$"),
        ("de", "10 000 und 4,6 %, `1 000`", "10\u202f000 und 4,6\u00a0%, `1 000`"),
        (
            "de",
            r"$2 \times 3 \div 4$, $5 \times 5$-Matrix",
            r"$2 \cdot 3 : 4$, $5 \times 5$-Matrix",
        ),
        ("de", r"$E[(X - E[X])^2] = E\bigl[Y\bigr]$", r"$E((X - E(X))^2) = E\bigl(Y\bigr)$"),
        ("de", r"$B(n, \tfrac{1}{6})$, $B(10, 0.5)$", r"$B(n; \tfrac{1}{6})$, $B(10; 0{,}5)$"),
        ("de", r"$P(H) P(E \mid \bar H) + P(A)$", r"$P(H) P_{\bar H}(E) + P(A)$"),
        ("de", r"$P(W > 8 \mid W > 6)$", r"$P(W > 8 \mid W > 6)$"),
        ("de", r"$P(A \mid B)$ oder $P_B(A)$, $E[X]$", r"$P(A \mid B)$ oder $P_B(A)$, $E(X)$"),
        ("ja", r"$E[X \mid B] \le \left(1\right)$", r"$E(X \mid B) \leqq \left(1\right)$"),
        ("ja", r"$\operatorname{Var}(X) \ge \log q$", r"${V}(X) \geqq \log_{10} q$"),
        ("ja", r"$\binom{n}{k-1}$", r"${}_{n}\mathrm{C}_{k-1}$"),
        ("ja", r"$\binom52\binom31$", r"${}_{5}\mathrm{C}_{2} \times {}_{3}\mathrm{C}_{1}$"),
    ],
)
def test_notation(language, written, shown):
    assert NOTATIONS[language](written) == shown


def test_a_cell_s_numbers_get_the_language_s_marks():
    source = code.with_local_numbers('f"{x:,.1f}, {y:.1%}, {n:>3} {{z:.1f}}"')
    with translated_by(translations("de")):
        text = eval(source, {"x": 1234.56, "y": 0.046, "n": 5, "Local": Local})
    assert text == "1\u202f234,6, 4,6\u00a0%,   5 {z:.1f}"


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_practice_problem_keeps_its_answer_and_accepts_it_as_the_key_writes_it(language):
    for family in classroom.FAMILIES.values():
        with translated_by(translations(language)):
            problem = family.problem(1)
            assert problem.check(problem.answer_text).correct, problem
        assert problem.answer == family.problem(1).answer
        assert problem.question != family.problem(1).question


def test_a_german_list_of_decimals_has_semicolons():
    with translated_by(translations("de")):
        assert all_of(["0,3", "0,3", "0,4"]) == "0,3; 0,3 und 0,4"


def test_the_german_glossary_is_in_its_own_alphabetical_order():
    [cell] = Translation(BOOK, "de").notebook("reference/glossary.ipynb").cells
    terms = re.findall(r"^\*\*(.+?)\*\*", cell.source, re.MULTILINE)
    some = ["Baumdiagramm", "Gegenereignis", "Übergangsmatrix", "Varianz", "Vierfeldertafel"]
    assert [term for term in terms if term in some] == some
