"""Numbers and lines of arithmetic in plain text, which suits a page, paper and Moodle alike."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from dicebook.answers import arithmetic
from dicebook.answers.grammar import statements
from dicebook.answers.tokens import plain, tokens
from dicebook.answers.tree import Tree
from dicebook.statistics.tree import is_short_fraction
from dicebook.wording import numbers
from dicebook.wording.sentences import _

Number: TypeAlias = int | Fraction | float

_DIGITS, _MORE_DIGITS = 4, range(4, 12)
_VARIABLES = "abdfgijlmnoqrstuvwyz"
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def written(number: Number, digits: int = _DIGITS) -> str:
    """Exactly if that is short, as in ``0.25`` or ``1/6``, and else to so many digits."""
    if _is_short_decimal(number):
        return numbers.in_full(number)
    if is_short_fraction(number):
        return str(number).replace("-", "\N{MINUS SIGN}")
    return _as_decimal(number, digits)


def stated(number: Number) -> str:
    """A result: ``0.25``, ``1/6 ≈ 0.1667`` or ``0.3679``."""
    text = written(number)
    return f"{text} ≈ {_as_decimal(number)}" if "/" in text else text


def as_percent(chance: Fraction) -> str:
    return numbers.with_percent_sign(written(100 * chance))


def ways(things: int | str, chosen: int | str) -> str:
    """The name of a binomial coefficient."""
    return _("C({things}, {chosen})", things=things, chosen=chosen)


def worked(pattern: str, *values: Number | str, result: Number) -> str:
    """A line like ``1 − (5/6)³ = 91/216 ≈ 0.4213``, from a `pattern` like ``1 − {}^{}``."""
    # Rounded figures come to the result only roughly, however exactly that is known.
    if all(isinstance(value, str) or _is_written_exactly(value) for value in values):
        sign = "=" if _is_written_exactly(result) else "≈"
        return f"{filled(pattern, values, _DIGITS)} {sign} {stated(result)}"
    digits = next((d for d in _MORE_DIGITS if _comes_to(result, pattern, values, d)), _DIGITS)
    return f"{filled(pattern, values, digits)} ≈ {_as_decimal(result)}"


def worked_mean(terms: Sequence[int | Fraction], size: int) -> str:
    """A line like ``(1 + 2 + 6) ÷ 4 = 2.25``. Terms that are 0 may be left out."""
    pattern = f"({sum_of('{}', len(terms))}) ÷ {{}}"
    return worked(pattern, *terms, size, result=Fraction(sum(terms), size))


def filled(pattern: str, values: Sequence[Number | str], digits: int = _DIGITS) -> str:
    """The pattern with its values, and with the brackets that those need."""
    line, *pieces = pattern.split("{}")
    for value, after in zip(values, pieces, strict=True):
        text = value if isinstance(value, str) else written(value, digits)
        binds = line.rstrip().endswith(("÷", "/", "√")) or after.lstrip()[:1] in ("^", "÷", "/")
        is_signed = text.startswith("\N{MINUS SIGN}") and (line or binds)
        line += (f"({text})" if is_signed or (binds and "/" in text) else text) + after
    return numbers.with_signs(
        re.sub(r"\^(\d+)", lambda power: power[1].translate(_SUPERSCRIPTS), line)
    )


def _comes_to(result: Number, pattern: str, values: Sequence[Number | str], digits: int) -> bool:
    """Whether a student who types the line in, with so many digits, gets the result as printed."""
    printed = (
        Fraction(v) if isinstance(v, str) or _is_written_exactly(v) else _round(v, digits)
        for v in values
    )
    got = arithmetic.value(_tree(pattern), dict(zip(_VARIABLES, printed, strict=False)))
    return _round(got, _DIGITS) == _round(result, _DIGITS)


@cache
def _tree(pattern: str) -> Tree:
    [statement] = statements(tokens(plain(pattern.format(*_VARIABLES)), _VARIABLES, ""), _VARIABLES)
    return statement.tree


def sum_of(term: str, count: int) -> str:
    """The pattern of a sum."""
    return " + ".join([term] * count)


def product_of(term: str, count: int) -> str:
    return " × ".join([term] * count)


def _is_written_exactly(number: Number) -> bool:
    return _is_short_decimal(number) or is_short_fraction(number)


def _is_short_decimal(number: Number) -> bool:
    return number == int(number) or Fraction(str(round(float(number), 6))) == number


def _round(number: Number, digits: int) -> Fraction:
    """Rounded to so many digits, and to one decimal place at least."""
    exact = Fraction(number)
    context = Context(prec=max(digits, len(str(abs(int(number)))) + 1), rounding=ROUND_HALF_UP)
    return Fraction(context.divide(*exact.as_integer_ratio()))


def _as_decimal(number: Number, digits: int = _DIGITS) -> str:
    return numbers.in_full(_round(number, digits))
