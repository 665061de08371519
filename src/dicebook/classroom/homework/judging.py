"""Judges one cell of a table of answers, which a spreadsheet may have changed."""

import re

from dicebook.classroom.answers.verdict import Verdict
from dicebook.classroom.data.cells import DateCell, DecimalCell, FormulaCell, count_in, is_date
from dicebook.classroom.homework.marks import Marked
from dicebook.classroom.problems.problem import Problem
from dicebook.wording import numbers
from dicebook.wording.sentences import _

# Moodle writes a dash for a question that was left out.
_NO_ANSWER = ("", "-", "–", "—")
_PADDED = re.compile(r"0[1-9][./]\d\d")


def judged(problem: Problem, cell: str) -> Marked:
    typed = numbers.from_python(cell) if isinstance(cell, DecimalCell) else cell.strip()
    if typed in _NO_ANSWER:
        return Marked(problem, "", Verdict(False, _("No answer.")))
    if isinstance(cell, FormulaCell):
        reason = _("This is a formula without a saved value.")
        return Marked(problem, typed, Verdict(False, reason, unclear=True))
    checked = Marked(problem, typed, problem.check(typed))
    if checked.fits and not isinstance(cell, DateCell):
        return checked
    whole = (count_in(typed) or 0) if typed.isdecimal() else 0
    if is_date(cell) or _PADDED.fullmatch(typed):
        reason = _("This is a date or a time. The spreadsheet may have made it from a fraction.")
    elif checked.verdict.unclear:
        return checked
    elif problem.tolerance and whole >= max(1000, 10 * abs(float(problem.answer))):
        reason = _(
            "The spreadsheet may have made this number from a fraction that it took for a date, "
            "or by dropping a decimal mark."
        )
    else:
        return Marked(problem, typed, Verdict(False, _("Wrong.")))
    return Marked(problem, typed, Verdict(False, reason, unclear=True))
