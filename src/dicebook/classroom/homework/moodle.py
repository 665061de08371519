"""A question bank in Moodle's XML format, with a category for each family.

A problem with one number for an answer is a numerical question, one with a sentence to write an
essay question, and one with parts or choices a cloze question.
"""

from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from html import escape
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Part, Problem, numbered_choices, part_label
from dicebook.support.markup import lines
from dicebook.wording.sentences import _

# A gap has no way to escape a tilde, so it gets a sign that looks the same.
_GAP_SIGNS = str.maketrans({"}": r"\}", "#": r"\#", "~": "\N{TILDE OPERATOR}"})


def question_bank(
    bank: Iterable[tuple[Family, Sequence[Problem]]], own: Sequence[Problem] = ()
) -> str:
    """A teacher's `own` questions get a category after those of the families."""
    quiz = Element("quiz")
    for family, problems in bank:
        category = _(
            "Chapter {chapter}: {title}", chapter=_sortable(family.chapter), title=family.title
        )
        _category(quiz, category, family.title, problems)
    if own:
        title = _("Your own questions")
        _category(quiz, title, title, own)
    ElementTree.indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(quiz, "unicode")}\n'


def _category(quiz: Element, category: str, title: str, problems: Sequence[Problem]) -> None:
    # A slash starts a subcategory, unless it is doubled.
    path = "/".join(["$course$", _("Five Dice"), category.replace("/", "//")])
    _text(SubElement(quiz, "question", type="category"), "category", path)
    for number, problem in enumerate(problems, 1):
        _question(quiz, _("{title} ({number})", title=title, number=_sortable(number)), problem)


def _sortable(number: int) -> str:
    """Moodle sorts by name, which would put 10 before 2."""
    return f"{number:02}"


class _Answer(NamedTuple):
    """Moodle takes the first that fits, to within a `share` of its value."""

    percent: int
    value: Fraction | float
    share: Fraction
    feedback: str

    @property
    def tolerance(self) -> str:
        return _decimal(abs(float(self.value)) * self.share)


def _question(quiz: Element, name: str, problem: Problem) -> None:
    first, *later = problem.parts
    text: str
    if later or first.choices:
        kind, text = "cloze", _with_gaps(problem)
    elif first.answer is None:
        kind, text = "essay", lines(problem.question)
    else:
        kind, text = "numerical", lines(f"{problem.question}\n{_how(first)}")
    question = SubElement(quiz, "question", type=kind)
    _text(question, "name", name)
    _text(question, "questiontext", text, format="html")
    _html(question, "generalfeedback", problem.solution)
    if kind != "cloze":
        SubElement(question, "defaultgrade").text = str(first.points)
    for one in _answers(first) if kind == "numerical" else ():
        answer = SubElement(question, "answer", fraction=str(one.percent))
        SubElement(answer, "text").text = _decimal(one.value)
        SubElement(answer, "tolerance").text = one.tolerance
        _html(answer, "feedback", one.feedback)


def _how(part: Part) -> str:
    if part.tolerance:
        return _(
            "Give a decimal with at least three significant digits. Do not type a fraction, a "
            "percent sign, a thousands separator or full-width digits."
        )
    return _("Give a whole number. Do not type a thousands separator or full-width digits.")


def _with_gaps(problem: Problem) -> str:
    """Moodle adds up the gaps' points. A gap can neither follow another nor hold an essay."""
    alone = _("Each part is marked by itself, so keep all digits for the later ones.")
    blocks: list[str] = [_gapless(problem.setting), lines(alone if problem.parts[1:] else "")]
    for place, part in enumerate(problem.parts):
        blocks.append(_gapless(f"{part_label(place, len(problem.parts))} {part.question}".strip()))
        if part.answer is None:
            on_paper = _("This part has no points here. Compare your sentence with the solution.")
            blocks.append(lines(on_paper))
        elif part.choices:
            # Radio buttons stand in a block, which a paragraph cannot hold.
            blocks.append(f"<div>{_gap(part, 'MULTICHOICE_V', _options(part))}</div>")
        else:
            numbers = (
                (one.percent, f"{_decimal(one.value)}:{one.tolerance}", one.feedback)
                for one in _answers(part)
            )
            blocks += [lines(_how(part)), f"<p>{_gap(part, 'NUMERICAL', numbers)}</p>"]
    return "".join(blocks)


def _gapless(text: str) -> str:
    """A brace in a teacher's wording must not open a gap."""
    return lines(text).replace("{", "&#123;")


def _options(part: Part) -> Iterator[tuple[int, str, str]]:
    """They keep their order and their numbers, which the solution refers to."""
    for number, choice in enumerate(numbered_choices(part), 1):
        if number == part.answer:
            yield 100, choice, _("Correct!")
        else:
            yield 0, choice, part.mistakes.get(number, "")


def _gap(part: Part, kind: str, answers: Iterable[tuple[int, str, str]]) -> str:
    listed = (f"%{mark}%{_in_gap(text)}#{_in_gap(feedback)}" for mark, text, feedback in answers)
    return f"{{{part.points}:{kind}:{'~'.join(listed)}}}"


def _in_gap(text: str) -> str:
    """Moodle decodes a gap's entities once, and then takes it for HTML."""
    return escape(escape(text, quote=False), quote=False).translate(_GAP_SIGNS)


def _answers(part: Part) -> Iterator[_Answer]:
    answer = Fraction(part.answer or 0)
    yield _Answer(100, answer, part.tolerance, _("Correct!"))
    for wrong, hint in part.mistakes.items():
        yield _Answer(0, wrong, part.tolerance, hint)
    if part.tolerance:
        yield from _near_misses(answer, part.tolerance)


def _near_misses(answer: Fraction, share: Fraction) -> Iterator[_Answer]:
    """Moodle would mark these 0 with no word why. With % as a unit, it would show a wrong key."""
    top, bottom = answer.as_integer_ratio()
    halves = (ROUND_HALF_DOWN, ROUND_HALF_UP)
    short = sorted({Fraction(Context(2, rounding).divide(top, bottom)) for rounding in halves})
    too_short = _("That is right to two digits, but the question asks for at least three.")
    for value in short:
        yield _Answer(0, value, Fraction(0), too_short)
    if 0 < answer < 1:
        percentage = _("That looks like a percentage. Divide it by 100, and give the decimal.")
        yield _Answer(0, 100 * answer, share, percentage)
        for value in short:
            yield _Answer(0, 100 * value, Fraction(0), percentage)


def _decimal(value: Fraction | float) -> str:
    # The last digits of a float differ between machines.
    digits = Decimal(f"{float(value):.12g}")
    return f"{digits:f}"


def _text(parent: Element, name: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, name, attributes), "text").text = text


def _html(parent: Element, name: str, text: str) -> None:
    _text(parent, name, lines(text), format="html")
