"""Numbers and lines of working. A float is never written as if it were exact."""

from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import inf, isqrt, sqrt

from dicebook.classroom.problems.calculation import filled
from dicebook.wording import numbers

DIGITS = 4
EXACT_DIGITS = 40
"""A result is shown as a fraction if neither of its parts is longer."""
_IN_A_LINE = 6
_MOST_DIGITS = 12
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

Number = int | Fraction | float


def exactly(number: Number, room: int = 12) -> str | None:
    """As a decimal that ends, or as a fraction with so much `room` for each part's digits."""
    if isinstance(number, float):
        return None
    top, bottom = number.as_integer_ratio()
    if 10**10 % bottom == 0 and len(_decimal(number, 16).normalize().as_tuple().digits) <= 15:
        return numbers.in_full(number) if abs(top) < 10**15 * bottom else None
    if max(abs(top), bottom) >= 10**room:
        return None
    return str(number).replace("-", "\N{MINUS SIGN}")


def rounded(number: Number, digits: int = DIGITS, unit: Number | None = None) -> str:
    """To so many digits of itself or of a smaller `unit`. Only a float can come out as 1."""
    if number in (inf, -inf):
        return "∞" if number > 0 else "−∞"
    size = _decimal(number, digits).adjusted()
    if number and not -7 < size < 15:
        mantissa = _decimal(number, digits).scaleb(-size)
        power = f"10{str(size).translate(_RAISED)}"
        return numbers.with_signs(f"{numbers.significant(mantissa)} × {power}")
    finer = size - _decimal(unit, digits).adjusted() if unit else 0
    digits = min(max(digits + max(finer, 0), size + 3), 15)
    while digits < _MOST_DIGITS and _decimal(number, digits) == 1:
        digits += 1
    near = _decimal(number, digits)
    if near == _decimal(number, _MOST_DIGITS):
        return numbers.in_full(near)
    return numbers.decimal(near, max(0, digits - 1 - near.adjusted()))  # with its last zeros


def short(number: Number, unit: Number | None = None) -> str:
    """As it stands within a line."""
    return exactly(number) or rounded(number, _IN_A_LINE, unit)


def brief(number: Number) -> str:
    """For a table's cell or a picture."""
    exact = exactly(number)
    return exact if exact and len(exact) <= 7 else rounded(number)


def equals(number: Number, unit: Number | None = None) -> str:
    """``= 0.25``, ``= 1/6 ≈ 0.1667`` or ``≈ 0.3679``."""
    exact, about = exactly(number), f"≈ {rounded(number, unit=unit)}"
    if exact is None:
        return about
    return f"= {exact} {about}" if "/" in exact else f"= {exact}"


def formula(pattern: str, *values: Number | str, unit: Number | None = None) -> str:
    """A `pattern` like ``1 − {}^{}``, filled in. An exponent is given as text."""
    texts = [value if isinstance(value, str) else short(value, unit) for value in values]
    is_power = [not isinstance(v, str) and " " in t for v, t in zip(values, texts, strict=True)]
    raised = filled(pattern, [f"({t})" if p else t for t, p in zip(texts, is_power, strict=True)])
    return raised.replace("^k", "ᵏ").replace("^n", "ⁿ")


def line(
    name: str, pattern: str, *values: Number | str, result: Number, unit: Number | None = None
) -> str:
    """Like ``P(X ≥ 1) = 1 − (5/6)³ = 91/216 ≈ 0.4213``."""
    is_exact = all(isinstance(value, str) or exactly(value) for value in values)
    # A small difference needs the later digits of its terms.
    worked = formula(pattern, *values, unit=unit or (10 * result if " − " in pattern else None))
    ending = equals(result if is_exact else _no_longer_exact(result), unit)
    if ending == f"= {worked}":
        return f"{name} {ending}"
    return f"{name} {'=' if is_exact else '≈'} {worked} {ending}"


def stated(name: str, number: Number, unit: Number | None = None) -> str:
    """Like ``P(X ≥ 1) = 91/216 ≈ 0.4213``."""
    return f"{name} {equals(number, unit)}"


def beside(limit: Number, name: str, number: Number) -> str:
    """`stated`, with enough digits to tell it from the `limit`."""
    return stated(name, number, 1000 * (number - limit))


def root(number: Number) -> Number:
    """Exact if it can be."""
    if isinstance(number, float):
        return sqrt(number)
    exact = Fraction(*map(isqrt, number.as_integer_ratio()))
    return exact if exact**2 == number else sqrt(number)


def added(terms: Sequence[str], most: int = 6) -> str:
    """A sum, with dots for its middle if it is long."""
    return " + ".join(terms if len(terms) <= most else [*terms[:2], "…", terms[-1]])


def _no_longer_exact(number: Number) -> Number:
    return float(number) if exactly(number) else number


def _decimal(number: Number, digits: int) -> Decimal:
    context = Context(prec=digits, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
    top, bottom = number.as_integer_ratio()
    # Turning thousands of digits into a Decimal is slow, and only the first ones matter.
    spare = max(min(abs(top).bit_length(), bottom.bit_length()) - 200, 0)
    return context.divide(top >> spare, bottom >> spare)
