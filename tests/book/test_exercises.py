"""Every exercise can be done, and its solution is right."""

import ast
import json
import re
from fractions import Fraction

import pytest
from notations import made_from, wrong_texts
from notebooks import CHAPTERS, cells, code_of, first_views, prose_of, run_cell, sections
from playing import play

from dicebook.classroom import check_answer
from website.browser.host import revive

KINDS = ("Quick check", "Problem", "Explain", "Find the flaw", "Code")
ANSWER = re.compile(
    r"(?:\$(?P<tex>[^$]+)\$(?:, about)? )?\*\*`?(?P<bold>.+?)`?\*\*"
    r"(?P<tail>, about (?P<about>\d+(?:\.\d+)?%?))?"
)
# TeX lets a single digit go without its braces.
SHORT_TEX = re.compile(r"(\\(?:t?frac|binom))(\d)(\d)")


def exercises(page):
    return sections(page)[1:]


def solution(exercise):
    return prose_of(exercise).partition("<summary>Solution</summary>")[2]


def snippets(text):
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def kind(exercise):
    return re.match(r".*\n\n\*([\w ]+)\.\* ", prose_of(exercise))[1]


def boxes(exercise):
    views = (view for cell in code_of(exercise) for view in first_views(cell))
    return [arguments for name, arguments in views if name == "Answer"]


def checks(exercise):
    """The `with checks():` blocks of a coding exercise."""
    statements = (node for cell in code_of(exercise) for node in ast.parse(cell.source).body)
    return [ast.unparse(node) for node in statements if isinstance(node, ast.With)]


def printed_forms(found):
    """The answer in bold, the calculation before it, its restatement, and all three in a row."""
    calculation = typed(found["tex"] or "").strip(" =")
    forms = [found["bold"], found["about"], found["bold"] + (found["tail"] or "")]
    if calculation and is_arithmetic(calculation):
        forms += [calculation, f"{calculation} = {forms[-1]}"]
    return list(filter(None, forms))


def typed(tex):
    return SHORT_TEX.sub(r"\1{\2}{\3}", tex)


def is_arithmetic(tex):
    """Whether a formula holds no letter but e, and is no list, ratio or inequality."""
    return not re.search(
        r"[a-df-zA-Z<>&]|, | : |\\(?:[gl]e|sum|dots|pi|lambda|chi)",
        re.sub(r"\\(?:t?frac|binom|times|cdot|sqrt|log|Phi|left|right|,)", "", tex),
    )


def is_right(arguments, typed):
    return play(revive("Answer", arguments), "check", {"answer": typed}).correct


def test_the_book_has_at_least_220_exercises():
    assert sum(len(exercises(page)) for page in CHAPTERS) >= 220


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_chapter_has_numbered_exercises_of_every_kind(page):
    chapter = int(re.search(r"/(\d\d)-", page)[1])
    text = "\n".join(cell.source for cell in cells(page))
    headings = re.findall(r"^### (\d+\.\d+) (.*)", text, re.MULTILINE)
    assert [number for number, _ in headings] == [
        f"{chapter}.{n + 1}" for n in range(len(headings))
    ]
    assert {kind(exercise) for exercise in exercises(page)} == set(KINDS)
    assert headings[-1][1].endswith(" ★")


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_exercise_has_a_hint_a_solution_and_a_check(page):
    for exercise in exercises(page):
        assert re.findall("<summary>(.*)</summary>", prose_of(exercise)) == ["Hint", "Solution"]
        assert bool(checks(exercise)) == (kind(exercise) == "Code"), exercise[0]
        assert boxes(exercise) or kind(exercise) in ("Code", "Explain"), exercise[0]


def test_the_forms_of_an_answer_are_found():
    assert printed_forms(
        ANSWER.search(r"So $2 \times (1/6)^{2} =$ **1/18**, about 5.6%. Or 7.")
    ) == [
        "1/18",
        "5.6%",
        "1/18, about 5.6%",
        r"2 \times (1/6)^{2}",
        r"2 \times (1/6)^{2} = 1/18, about 5.6%",
    ]


@pytest.mark.parametrize("page", CHAPTERS)
def test_the_answers_in_a_solution_pass_their_boxes(page):
    for exercise in exercises(page):
        answers = ANSWER.finditer(re.sub(r"```.*?```", "", solution(exercise), flags=re.DOTALL))
        for box, answer in zip(boxes(exercise), answers, strict=True):
            forms = [answer["bold"]] if "choices" in json.loads(box) else printed_forms(answer)
            assert [form for form in forms if not is_right(box, form)] == [], box


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_known_mistake_gets_its_own_reason(page):
    for box in (box for exercise in exercises(page) for box in boxes(exercise)):
        arguments = json.loads(box)
        for wrong, reason in (arguments["mistakes"] | arguments.get("choices", {})).items():
            answered = play(revive("Answer", box), "check", {"answer": wrong})
            assert answered.correct == (wrong == arguments["answer"] and "choices" in arguments)
            assert reason
            assert reason in answered.message, (wrong, box)


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_calculation_in_a_solution_can_be_typed_and_is_true(page):
    for exercise in exercises(page):
        text = re.sub(r"```.*?```", "", solution(exercise), flags=re.DOTALL)
        for _dollars, tex in re.findall(r"(\$\$?)(.+?)\1", text, re.DOTALL):
            if is_arithmetic(tex):
                assert check_answer(typed(tex), 10**99).reading, tex


@pytest.mark.parametrize("page", CHAPTERS)
def test_the_square_the_complement_the_reciprocal_and_the_mistakes_are_never_right(page):
    for box in (box for exercise in exercises(page) for box in boxes(exercise)):
        arguments, activity = json.loads(box), revive("Answer", box)
        answer, mistakes = arguments["answer"], arguments["mistakes"]
        if "letters" in arguments:
            texts = [text for text, _change in made_from(answer)]
        elif "choices" not in arguments:
            texts = wrong_texts(Fraction(answer), map(Fraction, mistakes))
        else:
            continue
        for text in texts:
            activity.act("check", {"answer": text})
            assert not activity.correct, (text, box)


@pytest.mark.parametrize(
    ("number", "place", "text", "correct"),
    [
        ("9.1", 0, "105/32 × (5/6)^20 − 265/78 × (25/36)^20", True),
        ("9.1", 0, "105/32 × (5/6)^20", False),
        ("12.5", 0, "n ≥ 42", True),
        ("12.5", 0, "log 0.05 / log 0.93", False),
        ("12.6", 1, "200 × 0.543", True),
        ("12.6", 1, "108.6", True),
        ("14.4", 1, "Φ(−1.75)", True),
        ("19.4", 1, "1/15 ÷ 8/15", True),
        ("19.9", 2, "0.504% / 2.158%", True),
        ("19.9", 2, "23.35%", True),
        ("20.3", 0, "40 or fewer", True),
        ("20.3", 0, "40 or more", False),
        ("22.4", 2, "1.96^2*0.25/0.025^2", False),
        ("20.6", 1, "1 − (1 − 0.0379)^30", True),
        ("20.6", 1, "68.62%", True),
    ],
)
def test_work_from_the_printed_figures(number, place, text, correct):
    chapter, exercise = map(int, number.split("."))
    box = boxes(exercises(CHAPTERS[chapter - 1])[exercise - 1])[place]
    assert is_right(box, text) == correct


def test_the_division_that_looking_backwards_asks_for_gives_its_answer():
    [exercise] = (e for e in exercises(CHAPTERS[4]) if "Looking backwards" in e[0])
    both, kniffel, *_answers = re.findall(r"([\d.]+)%", solution(exercise))
    for form in (f"{both}% / {kniffel}%", f"{float(both) / float(kniffel):.1%}"):
        assert is_right(boxes(exercise)[0], form)


def assert_wrong_solutions_are_explained(exercise, names):
    [cell] = (cell.source for cell in code_of(exercise) if "with checks():" in cell.source)
    name = re.search(r"def (\w+)\(.*\n.*\n +raise NotImplementedError", cell)[1]
    for body, gave in (("pass", "None"), ("return 77", "77")):
        with pytest.raises(AssertionError) as failure:
            run_cell(cell.replace("raise NotImplementedError", body), names)
        report = str(failure.value)
        assert re.search(
            rf"\nCall: {name}\(.*\)\nIt gave: {gave}\n(So .*\n)?Expected: .", report
        ), report
        assert ("Is a return missing?" in report) == (gave == "None")
        assert "second time" not in report
    with pytest.raises(ZeroDivisionError) as error:
        run_cell(cell.replace("raise NotImplementedError", "1 / 0"), names)
    assert error.value.__notes__[0].startswith(f"This happened in the call {name}(")


@pytest.mark.parametrize("page", CHAPTERS)
def test_the_code_in_the_solutions_runs_and_passes_the_exercise_s_checks(page, capsys):
    """That code may use whatever the chapter's visible cells have defined."""
    names = {}
    for section in sections(page):
        for cell in code_of(section):
            if "remove-input" not in cell.metadata.get("tags", ()):
                exec(cell.source, names)
        if blocks := checks(section):
            assert "Not written yet" in capsys.readouterr().out
            assert_wrong_solutions_are_explained(section, names)
        for code in snippets(solution(section)):
            assert "assert " in code or blocks
            exec(code, names)
        for block in blocks:
            assert block.count("assert ") >= 2
            capsys.readouterr()
            exec(block, names)
            assert capsys.readouterr().out.endswith("All checks pass.\n")
