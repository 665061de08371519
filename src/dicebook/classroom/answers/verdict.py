"""Judging a typed answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from numbers import Rational
from typing import Any, NamedTuple

from dicebook.classroom.answers.notation import Reading, read_number
from dicebook.refusal import Refusal, quoted
from dicebook.wording.sentences import _

# A float is only near the number it stands for, and 1/3 must still equal 0.3333333333.
_FLOAT_ERROR = Fraction(1, 10**9)
_HAS_DECIMALS = re.compile(r"\d[.,]\d")


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is `correct`, and a `message` in plain text that never gives it away."""

    correct: bool
    message: str


class _Target(NamedTuple):
    value: Fraction
    error: Fraction


def check_answer(
    text: str, answer: Fraction | float, mistakes: Mapping[Any, str] | None = None
) -> Verdict:
    """Judge `text`, such as ``1/1296``, ``(1/6)^4`` or ``0,077 %``, against `answer`.

    It is right if it is equal, or if it is a decimal of at least two significant digits to
    which the answer rounds. `mistakes` maps known wrong values to their hints. Text that cannot
    be read gives a verdict, not an error.

    >>> check_answer("0.077%", Fraction(1, 1296)).correct
    True
    """
    if not isinstance(text, str):
        raise Refusal(_("An answer to check is text like '1/6', not {value}.", value=quoted(text)))
    target = _target(answer)
    hints = {_target(value): hint for value, hint in (mistakes or {}).items()}
    try:
        reading = read_number(text)
    except Refusal as refusal:
        return Verdict(False, str(refusal))
    if _matches(reading, target):
        exact = _equals(reading, target)
        return Verdict(True, _("Correct!") if exact else _("Correct, to the digits you gave."))
    for mistake, hint in hints.items():
        if _matches(reading, mistake):
            return Verdict(False, hint)
    return Verdict(False, _advice(text, reading, target))


def _target(number: object) -> _Target:
    if isinstance(number, Rational) and not isinstance(number, bool):
        return _Target(Fraction(int(number.numerator), int(number.denominator)), Fraction(0))
    if isinstance(number, float) and isfinite(number):
        return _Target(Fraction(number), abs(Fraction(number)) * _FLOAT_ERROR)
    raise Refusal(
        _("An answer is a fraction or a finite number, not {value}.", value=quoted(number))
    )


def _equals(reading: Reading, target: _Target) -> bool:
    return abs(reading.value - target.value) <= target.error


def _within(places: Fraction, reading: Reading, target: _Target) -> bool:
    """Whether a decimal is off by at most so many units of its last digit."""
    if not reading.digits:
        return False
    unit = abs(reading.value) / reading.digits
    return abs(reading.value - target.value) <= places * unit + target.error


def _rounds(reading: Reading, target: _Target) -> bool:
    # Schools round a half up and Python rounds it to even, so both neighbours pass.
    return _within(Fraction(1, 2), reading, target)


def _matches(reading: Reading, target: _Target) -> bool:
    return _equals(reading, target) or ((reading.digits or 0) >= 10 and _rounds(reading, target))


def _advice(text: str, reading: Reading, target: _Target) -> str:
    if _rounds(reading, target):
        return _("That is rounded too far to tell. Please give at least two significant digits.")
    if _point_groups_thousands(text, target):
        return _("I read the point as a decimal point. If it marks thousands, please leave it out.")
    as_percent = reading._replace(value=reading.value / 100)
    if 0 < target.value < 1 and _matches(as_percent, target):
        return _("Is that a percentage? Then it needs a % sign.")
    if (reading.digits or 0) >= 100 and _within(Fraction(1), reading, target):
        return _("Very close. Check the last digit.")
    if _rounded_on_the_way(text, reading, target):
        return _("Very close. Use exact numbers in a calculation, or give its result as a decimal.")
    return _("Not quite. Try again, or open the hint.")


def _rounded_on_the_way(text: str, reading: Reading, target: _Target) -> bool:
    """Whether a calculation with a decimal in it, like 1 - 0.954^13, is off by less than 1%."""
    near = abs(reading.value - target.value) < abs(target.value) / 100
    return near and reading.digits is None and bool(_HAS_DECIMALS.search(text))


def _point_groups_thousands(text: str, target: _Target) -> bool:
    """Whether the answer would be right with 1.296 read as Germans write 1296."""
    try:
        return _matches(read_number(text, thousands="."), target)
    except Refusal:
        return False
