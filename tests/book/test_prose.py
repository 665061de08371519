"""The text must say what the code computes."""

import ast
import json
import re
from fractions import Fraction
from itertools import pairwise

import pytest
from notebooks import CHAPTERS, cells, first_views, outputs
from playing import play

from dicebook.activities.website import revive

# Decimals and percentages. Whole numbers in the prose are mostly rules or given data.
QUOTED = re.compile(r"(?<![\w.])\d[\d,]*\.\d+|(?<![\w.])\d+(?=%)")
NUMBER = re.compile(r"\d[\d,]*\.?\d*")
ANSWER = re.compile(
    r"(?:\$(?P<tex>[^$]+)\$(?:, about)? )?\*\*(?P<bold>[\d.,/%]+)\*\*"
    r"(?P<tail>, about (?P<about>\d+(?:\.\d+)?%?))?"
)
TYPED_AS = {"{": "(", "}": ")", r"\,": "", r"\times": "×"}


def printed(page):
    for cell in cells(page):
        yield from (out.text for out in cell.get("outputs", ()) if "text" in out)
        yield from outputs(cell, "text/plain")


def sections(page):
    """The chapter's own cells, then those of each exercise."""
    found = [[]]
    for cell in cells(page):
        if cell.cell_type == "code":
            found[-1].append(cell)
            continue
        for number, part in enumerate(re.split(r"^### \d+\.\d+", cell.source, flags=re.MULTILINE)):
            found += [[]] if number else []
            found[-1].append(part)
    return found


def numbers_in(texts):
    return [float(number.replace(",", "")) for number in NUMBER.findall("\n".join(texts))]


def worked_out(exercise):
    """What an exercise's code computes or is given: its box's values, and the code's literals."""
    for part in exercise:
        if isinstance(part, str):
            yield from numbers_in(re.findall(r"^assert .*", part, re.MULTILINE))
            continue
        literals = (
            node.value
            for node in ast.walk(ast.parse(part.source))
            if isinstance(node, ast.Constant)
        )
        yield from (value for value in literals if isinstance(value, float))
        for _, arguments in first_views(part):
            box = json.loads(arguments)
            yield from (float(Fraction(value)) for value in (box["answer"], *box["mistakes"]))


def unfounded(section, computed):
    prose = "\n".join(part for part in section if isinstance(part, str))

    def is_computed(quoted):
        digits = len(quoted.partition(".")[2])
        return any(f"{value:.{digits}f}" == quoted.replace(",", "") for value in computed)

    return [number for number in QUOTED.findall(prose) if not is_computed(number)]


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_figure_in_the_prose_stands_in_an_output(page):
    assert unfounded(sections(page)[0], numbers_in(printed(page))) == []


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_figure_in_an_exercise_is_computed(page):
    _, *exercises = sections(page)
    assert exercises
    in_chapter = numbers_in(printed(page))
    for exercise in exercises:
        own = list(worked_out(exercise))
        shares = [*(100 * value for value in own), *(value / 100 for value in in_chapter)]
        assert unfounded(exercise, own + in_chapter + shares) == []


def printed_forms(solution):
    """The answer in bold, the calculation before it, its restatement, and all three in a row."""
    found = ANSWER.search(solution)
    calculation = re.sub(r"[{}]|\\,|\\times", lambda tex: TYPED_AS[tex[0]], found["tex"] or "")
    calculation = calculation.strip(" =")
    forms = [found["bold"], found["about"], found["bold"] + (found["tail"] or "")]
    if calculation and not re.search("[a-z]", calculation):
        forms += [calculation, f"{calculation} = {forms[-1]}"]
    return list(filter(None, forms))


def test_the_forms_of_an_answer_are_found():
    assert printed_forms(r"So $2 \times (1/6)^{2} =$ **1/18**, about 5.6%. Or 7.") == [
        "1/18",
        "5.6%",
        "1/18, about 5.6%",
        "2 × (1/6)^(2)",
        "2 × (1/6)^(2) = 1/18, about 5.6%",
    ]


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_form_in_a_solution_passes_its_answer_box(page):
    boxes = [
        (revive(name, arguments), printed_forms(following.source))
        for cell, following in pairwise(cells(page))
        for name, arguments in first_views(cell)
        if name == "Answer"
    ]
    assert boxes
    for box, forms in boxes:
        for form in forms:
            assert play(box, "check", {"answer": form}).correct, (form, box.message)


def test_the_division_that_solution_7_4_asks_for_gives_its_answer():
    *_, box, solution = cells("book/chain/07-five-states")
    [(name, arguments)] = first_views(box)
    both, kniffel, _answer = re.findall(r"([\d.]+)%", solution.source)
    for form in (f"{both}% / {kniffel}%", f"{float(both) / float(kniffel):.1%}"):
        assert play(revive(name, arguments), "check", {"answer": form}).correct


@pytest.mark.parametrize("page", CHAPTERS)
def test_the_code_in_the_solutions_runs(page):
    """That code ends in assertions, and may use whatever the chapter has defined."""
    names = {}
    prose = "\n".join(cell.source for cell in cells(page) if cell.cell_type == "markdown")
    if snippets := re.findall(r"```python\n(.*?)```", prose, re.DOTALL):
        shown = [c for c in cells(page) if "remove-input" not in c.metadata.get("tags", ())]
        assert "assert " in snippets[-1]
        for source in [cell.source for cell in shown if cell.cell_type == "code"] + snippets:
            exec(source, names)
