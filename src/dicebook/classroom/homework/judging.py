"""Judges one cell of the answers, which a spreadsheet program may have changed."""

import re
from fractions import Fraction
from math import log10

from dicebook.answers.readings import number_readings
from dicebook.answers.verdict import Verdict
from dicebook.classroom.homework.marks import Marked
from dicebook.classroom.problems.problem import Problem
from dicebook.spreadsheets.cells import DateCell, DecimalCell, FormulaCell, is_date
from dicebook.wording import numbers
from dicebook.wording.sentences import _

# Moodle writes a dash for a question that was left out.
_NO_ANSWER = ("", "-", "–", "—")
_PADDED = re.compile(r"0[1-9][./]\d\d|\d\d/0[1-9]")
# The serial number of January 1930, the earliest date that a spreadsheet makes of a fraction.
_FIRST_DAY = 10_959


def judge(problem: Problem, cell: str) -> Marked:
    typed = numbers.from_python(cell) if isinstance(cell, DecimalCell) else cell.strip()
    if typed in _NO_ANSWER:
        return Marked(problem, "", Verdict(False, _("No answer.")))
    if isinstance(cell, FormulaCell):
        reason = _("This is a formula without a saved value.")
        return Marked(problem, typed, Verdict(False, reason, unclear=True))
    checked = Marked(problem, typed, problem.check(typed))
    if checked.fits and not isinstance(cell, DateCell):
        return checked
    if is_date(cell) or _PADDED.fullmatch(typed):
        reason = _("This is a date or a time. The spreadsheet may have made it from a fraction.")
    elif checked.verdict.unclear:
        return checked
    elif any(_may_be_changed(value, problem) for value in _lone_numbers(typed)):
        reason = _(
            "The spreadsheet may have made this number from a fraction that it took for a date, "
            "or by dropping a decimal mark."
        )
    else:
        return Marked(problem, typed, Verdict(False, _("Wrong.")))
    return Marked(problem, typed, Verdict(False, reason, unclear=True))


def _lone_numbers(typed: str) -> list[Fraction]:
    """What a cell may stand for, if it holds one number and no calculation."""
    figures = (reading[0].figure for reading in number_readings(typed))
    return [one.value for one in figures if one.form in ("decimal", "percentage")]


def _may_be_changed(value: Fraction, problem: Problem) -> bool:
    """Whether it is a date's serial number, or has the answer's digits with the mark elsewhere."""
    if problem.tolerance and value.denominator == 1 and value >= _FIRST_DAY:
        return True
    ratio = value / Fraction(problem.answer)
    shift = round(log10(ratio.numerator) - log10(ratio.denominator)) if ratio > 0 else 0
    shifted = value / Fraction(10) ** shift
    return bool(shift) and problem.check(f"{shifted.numerator}.0/{shifted.denominator}").correct
