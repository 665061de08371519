"""Judges the cells of one problem, which a spreadsheet program may have changed."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import log10

from dicebook.answers.readings import number_readings
from dicebook.answers.verdict import Verdict
from dicebook.classroom.homework.marks import MarkedPart
from dicebook.classroom.problems.problem import FOLLOWS, Part, Problem
from dicebook.spreadsheets.cells import DateCell, DecimalCell, FormulaCell, is_date
from dicebook.wording import numbers
from dicebook.wording.sentences import _, translate

# Moodle writes a dash for a question that was left out.
_NO_ANSWER = ("", "-", "–", "—")
_PADDED = re.compile(r"0[1-9][./]\d\d|\d\d/0[1-9]")
# The serial number of January 1930, the earliest date that a spreadsheet makes of a fraction.
_FIRST_DAY = 10_959


def judge(problem: Problem, cells: Sequence[str]) -> tuple[MarkedPart, ...]:
    """There is a cell for each part."""
    texts = list(map(_typed, cells))
    checked = []
    for part, text, verdict in zip(problem.parts, texts, problem.check_parts(texts), strict=True):
        follows = verdict.message == translate(FOLLOWS)
        checked.append(MarkedPart(problem, part, text, verdict, follows))
    return tuple(map(_with_doubts, checked, cells))


def _typed(cell: str) -> str:
    typed = numbers.from_python(cell) if isinstance(cell, DecimalCell) else cell.strip()
    return "" if typed in _NO_ANSWER else typed


def _with_doubts(checked: MarkedPart, cell: str) -> MarkedPart:
    part, typed = checked.part, checked.typed
    # What is judged by hand may stand on paper, so an empty cell says nothing.
    if part.answer is None:
        return checked
    if not typed:
        verdict = Verdict(False, _("No answer."))
    elif isinstance(cell, FormulaCell):
        verdict = Verdict(False, _("This is a formula without a saved value."), unclear=True)
    elif checked.fits and not isinstance(cell, DateCell):
        return checked
    elif is_date(cell) or _PADDED.fullmatch(typed):
        reason = _("This is a date or a time. The spreadsheet may have made it from a fraction.")
        verdict = Verdict(False, reason, unclear=True)
    elif checked.verdict.unclear:
        return checked
    elif not part.choices and any(_may_be_changed(value, part) for value in _lone_numbers(typed)):
        reason = _(
            "The spreadsheet may have made this number from a fraction that it took for a date, "
            "or by dropping a decimal mark."
        )
        verdict = Verdict(False, reason, unclear=True)
    else:
        verdict = Verdict(False, _("Wrong."))
    return checked._replace(verdict=verdict, follows=False)


def _lone_numbers(typed: str) -> list[Fraction]:
    """What a cell may stand for, if it holds one number and no calculation."""
    figures = (reading[0].figure for reading in number_readings(typed))
    return [one.value for one in figures if one.form in ("decimal", "percentage")]


def _may_be_changed(value: Fraction, part: Part) -> bool:
    """Whether it is a date's serial number, or has the answer's digits with the mark elsewhere."""
    if part.tolerance and value.denominator == 1 and value >= _FIRST_DAY:
        return True
    ratio = value / Fraction(part.answer) if part.answer else Fraction(0)
    shift = round(log10(ratio.numerator) - log10(ratio.denominator)) if ratio > 0 else 0
    shifted = value / Fraction(10) ** shift
    return bool(shift) and part.check(f"{shifted.numerator}.0/{shifted.denominator}").correct
