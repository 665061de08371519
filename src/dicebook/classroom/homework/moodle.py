"""A question bank in Moodle's XML format: numerical questions, in a category for each family."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context
from fractions import Fraction
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Problem
from dicebook.support.markup import lines
from dicebook.wording.sentences import _


def question_bank(bank: Iterable[tuple[Family, Sequence[Problem]]]) -> str:
    quiz = Element("quiz")
    for family, problems in bank:
        title = _(
            "Chapter {chapter}: {title}", chapter=_sortable(family.chapter), title=family.title
        )
        # A slash starts a subcategory, unless it is doubled.
        path = "/".join(["$course$", _("Five Dice"), title.replace("/", "//")])
        _text(SubElement(quiz, "question", type="category"), "category", path)
        for number, problem in enumerate(problems, 1):
            name = _("{title} ({number})", title=family.title, number=_sortable(number))
            _question(quiz, name, problem)
    ElementTree.indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(quiz, "unicode")}\n'


def _sortable(number: int) -> str:
    """Moodle sorts by name, which would put 10 before 2."""
    return f"{number:02}"


def _question(quiz: Element, name: str, problem: Problem) -> None:
    question = SubElement(quiz, "question", type="numerical")
    if problem.tolerance:
        how = _(
            "Give a decimal with at least three significant digits. Do not type a fraction, a "
            "percent sign, a thousands separator or full-width digits."
        )
    else:
        how = _("Give a whole number. Do not type a thousands separator or full-width digits.")
    _text(question, "name", name)
    _html(question, "questiontext", f"{problem.question}\n{how}")
    _html(question, "generalfeedback", problem.solution)
    SubElement(question, "defaultgrade").text = "1"
    # Moodle takes the first answer that fits.
    _answer(question, 100, problem.answer, problem.tolerance, _("Correct!"))
    for wrong, hint in problem.mistakes.items():
        _answer(question, 0, wrong, problem.tolerance, hint)
    if problem.tolerance:
        _explain_near_misses(question, problem)


def _explain_near_misses(question: Element, problem: Problem) -> None:
    """Moodle would mark these 0 with no word why. With % as a unit, it would show a wrong key."""
    top, bottom = problem.answer.as_integer_ratio()
    halves = (ROUND_HALF_DOWN, ROUND_HALF_UP)
    short = sorted({Fraction(Context(2, rounding).divide(top, bottom)) for rounding in halves})
    too_short = _("That is right to two digits, but the question asks for at least three.")
    for value in short:
        _answer(question, 0, value, Fraction(0), too_short)
    if 0 < problem.answer < 1:
        percentage = _("That looks like a percentage. Divide it by 100, and give the decimal.")
        _answer(question, 0, 100 * problem.answer, problem.tolerance, percentage)
        for value in short:
            _answer(question, 0, 100 * value, Fraction(0), percentage)


def _answer(
    question: Element, percent: int, value: Fraction | float, share: Fraction, feedback: str
) -> None:
    answer = SubElement(question, "answer", fraction=str(percent))
    SubElement(answer, "text").text = _decimal(value)
    SubElement(answer, "tolerance").text = _decimal(abs(float(value)) * share)
    _html(answer, "feedback", feedback)


def _decimal(value: Fraction | float) -> str:
    return f"{float(value):.10f}".rstrip("0").rstrip(".")


def _text(parent: Element, name: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, name, attributes), "text").text = text


def _html(parent: Element, name: str, text: str) -> None:
    _text(parent, name, lines(text), format="html")
