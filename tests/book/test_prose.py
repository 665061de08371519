"""The text must say what the code computes, and must do without the code."""

import ast
import json
import re
from fractions import Fraction

import pytest
from faithfulness import without_about_code
from notebooks import CHAPTERS, first_views, outputs, prose_of, sections

# Decimals and percentages. Whole numbers in the prose are mostly rules or given data.
QUOTED = re.compile(r"(?<![\w.])\d[\d,]*\.\d+|(?<![\w.])\d+(?=%)")
NUMBER = re.compile(r"\d[\d,]*\.?\d*")
NOT_A_FIGURE = re.compile(r"\b[Ee]xercises? \d+\.\d+( and \d+\.\d+)?|```.*?```", re.DOTALL)
LISTING_OR_ANSWER = re.compile(r"```.*?```|\*\*`[^`]+`\*\*", re.DOTALL)
# What a reader types into a box: a number, or a calculation with single letters and no `**`.
TYPED = re.compile(r"(?=.*[\d(!^])(?:sqrt|[A-Za-z](?![A-Za-z])|\*(?!\*)|[\d.,()+/^! -])+")
DICE_AND_WALLS = re.compile(r"[o|]+")


def printed(section):
    for cell in section:
        if not isinstance(cell, str):
            yield from (out.text for out in cell.outputs if "text" in out)
            yield from outputs(cell, "text/plain")


def numbers_in(texts):
    return [float(number.replace(",", "")) for number in NUMBER.findall("\n".join(texts))]


def given(section):
    """The floats that the code starts from, like a level of 0.05."""
    for cell in section:
        if not isinstance(cell, str):
            nodes = (n for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.Constant))
            yield from (node.value for node in nodes if isinstance(node.value, float))


def worked_out(exercise):
    """What an exercise's code computes or is given: its boxes' values, and what it asserts."""
    yield from given(exercise)
    for code in re.findall(r"```python\n(.*?)```", prose_of(exercise), re.DOTALL):
        asserts = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Assert))
        yield from numbers_in(map(ast.unparse, asserts))
    for cell in exercise:
        for _, arguments in () if isinstance(cell, str) else first_views(cell):
            box = json.loads(arguments)
            if "mistakes" in box and not {"letters", "choices"} & set(box):
                yield from (abs(float(Fraction(v))) for v in (box["answer"], *box["mistakes"]))


def unfounded(section, computed):
    def is_computed(quoted):
        digits = len(quoted.partition(".")[2])
        return any(f"{value:.{digits}f}" == quoted.replace(",", "") for value in computed)

    quoted = QUOTED.findall(NOT_A_FIGURE.sub("", prose_of(section)))
    return [number for number in quoted if not is_computed(number)]


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_figure_in_the_prose_stands_in_an_output(page):
    text, *_ = sections(page)
    assert unfounded(text, numbers_in(printed(text))) == []


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_figure_in_an_exercise_is_computed(page):
    text, *exercises = sections(page)
    assert exercises
    for exercise in exercises:
        own, shown = list(worked_out(exercise)), numbers_in(printed(text + exercise))
        shares = [*(100 * value for value in own), *(value / 100 for value in shown)]
        assert unfounded(exercise, own + shown + shares) == []


def inline_python(markdown):
    """With the code hidden. A solution's answers, in bold, are typed into their boxes elsewhere."""
    spans = re.findall(r"`([^`]+)`", LISTING_OR_ANSWER.sub("", without_about_code(markdown)))
    return [span for span in spans if not (TYPED.fullmatch(span) or DICE_AND_WALLS.fullmatch(span))]


@pytest.mark.parametrize("page", CHAPTERS)
def test_no_python_is_left_in_the_prose_when_the_code_is_hidden(page):
    texts = [text for text in map(prose_of, sections(page)) if "\n*Code.* " not in text]
    assert [span for text in texts for span in inline_python(text)] == []
    assert not any("about-code" in without_about_code(text) for text in texts)


def test_python_is_told_from_answers_and_from_what_is_marked():
    python = ["p", "True", "T[1, 3]", "sp.eye(4)", "exp(x)", "(-1) ** k", "rolls=3", "+"]
    assert inline_python(" ".join(f"`{span}`" for span in python)) == python
    assert not inline_python(
        '`1 - (5/6)^3`, `C(n, k)`, **`n`** <span class="about-code">`p`</span>\n\n'
        '<div class="about-code">\n\n`q`\n\n</div>'
    )
    assert inline_python('<span class="about-code">`p`\n\n`q`</span>') == ["p", "q"]
