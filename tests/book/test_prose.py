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


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_solution_passes_its_own_answer_box(page):
    boxes = [
        (revive(name, arguments), re.search(r"\*\*([\d.,/%]+)\*\*", following.source)[1])
        for cell, following in pairwise(cells(page))
        for name, arguments in first_views(cell)
        if name == "Answer"
    ]
    assert boxes
    for box, stated in boxes:
        assert play(box, "check", {"answer": stated}).correct, (stated, box.message)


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
