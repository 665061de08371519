"""Exact results with more digits than Python will print, which is 4,300 unless it is told more."""

import sys
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from math import log10
from typing import Any, TypeVar

T = TypeVar("T")

_SHOWN = Context(prec=15, Emin=MIN_EMIN, Emax=MAX_EMAX)


def is_too_long(fraction: Any) -> bool:  # noqa: ANN401
    """Whether printing this fraction, Python's or SymPy's, may raise an error."""
    bits = max(abs(fraction.numerator), fraction.denominator).bit_length()
    return bool(0 < sys.get_int_max_str_digits() < bits * log10(2))


def printable(number: T) -> T:
    """The same number, as a `LongFraction` if it has to be."""
    if type(number) is Fraction and is_too_long(number):
        return LongFraction(number)  # type: ignore[call-overload, no-any-return]
    return number


def _staying_printable(operation: Callable[..., object]) -> Any:  # noqa: ANN401
    return lambda *operands: printable(operation(*operands))


class LongFraction(Fraction):
    """As exact as any fraction, but it prints as 15 digits. So does what is worked out from it.

    >>> 1 - printable(Fraction(1295, 1296) ** 2000)
    Fraction(≈0.786433187714665)
    """

    __slots__ = ()

    def __format__(self, specification: str) -> str:
        return format(_SHOWN.divide(Decimal(self.numerator), self.denominator), specification)

    def __str__(self) -> str:
        return format(self, "g")

    def __repr__(self) -> str:
        return f"Fraction(≈{self})"


for _name in (
    *("add", "sub", "mul", "truediv", "mod", "pow", "neg", "pos", "abs"),
    *("radd", "rsub", "rmul", "rtruediv", "rmod"),
):
    setattr(LongFraction, f"__{_name}__", _staying_printable(getattr(Fraction, f"__{_name}__")))
