"""Numbers as readers see them. The catalogue gives the marks."""

from decimal import Decimal
from typing import SupportsFloat

from dicebook.wording.catalogue import pgettext


def whole(number: int) -> str:
    """``1,296``."""
    return _localised(f"{number:,}")


def decimal(number: SupportsFloat, places: int, *, signed: bool = False) -> str:
    """``245.87``, or ``+7.63`` if `signed`."""
    return _localised(f"{float(number):{'+' if signed else ''}z,.{places}f}")


def significant(number: SupportsFloat, digits: int = 10, *, grouped: bool = True) -> str:
    """At most so many digits, and no zeros after the last one: ``11.09`` and ``7``."""
    return _localised(f"{float(number):z{',' * grouped}.{digits}g}")


def in_full(number: SupportsFloat) -> str:
    """``0.00009`` and never ``9e−05``, in which a pupil would see the number e."""
    digits = Decimal(f"{float(number):z.15g}")
    return _localised(f"{digits:,f}")


def percent(chance: SupportsFloat, places: int | None = None) -> str:
    """A percentage. By default a small chance never reads as 0, nor a large one as 100."""
    value = 100 * float(chance)
    if places is not None:
        number = decimal(value, places)
    elif value in (0, 100):
        number = decimal(value, 0)
    elif value < 0.001:
        number = f"<{decimal(0.001, 3)}"
    elif value > 99.99:
        number = f">{decimal(99.99, 2)}"
    else:
        number = decimal(value, 3 if value < 0.1 else 2 if value < 10 or value > 99.9 else 1)
    return with_percent_sign(number)


def with_percent_sign(number: str) -> str:
    return pgettext("a percentage", "{number}%").format(number=number)


def decimal_mark() -> str:
    return pgettext("decimal mark", ".")


def with_signs(calculation: str) -> str:
    """A line of arithmetic, with the language's signs for × and ÷."""
    signs = {"×": pgettext("times", "×"), "÷": pgettext("divided by", "÷")}
    return calculation.translate(str.maketrans(signs))


def with_relations(statement: str) -> str:
    """A line of mathematics, with the language's signs for ≤ and ≥."""
    signs = {"≤": pgettext("at most", "≤"), "≥": pgettext("at least", "≥")}
    return statement.translate(str.maketrans(signs))


def from_python(formatted: str) -> str:
    """What one of Python's formats has made of a number."""
    number = _localised(formatted.removesuffix("%"))
    return with_percent_sign(number) if formatted.endswith("%") else number


def _localised(number: str) -> str:
    marks = {
        ".": decimal_mark(),
        ",": pgettext("thousands separator", ","),
        "-": "\N{MINUS SIGN}",
    }
    return number.translate(str.maketrans(marks))
