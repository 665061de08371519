"""The Python that gives a result. Whatever the reader has typed goes in as a literal."""

import re
from collections.abc import Iterable
from fractions import Fraction

from dicebook.activities.calculator.writing import EXACT_DIGITS, Number, exactly

_LIBRARIES = {"Fraction": "fractions", "sqrt": "math", "NormalDist": "statistics"}
_OURS = ("Distribution", "chains", "classroom", "kniffel", "throws")


def fraction(number: Number) -> str:
    """A literal that is as exact as the number."""
    if isinstance(number, float) or number.denominator == 1:
        return str(number)
    return f"Fraction({number.numerator}, {number.denominator})"


def decimal(number: Number) -> str:
    """A literal for where a float will do."""
    if isinstance(number, Fraction) and 10**9 % number.denominator:
        return f"{number.numerator} / {number.denominator}"
    return str(int(number) if number == int(number) else float(number))


def decimals(values: Iterable[Number]) -> str:
    return f"[{', '.join(map(decimal, values))}]"


def printed(answer: Number) -> str:
    """The line that prints a number called ``answer``."""
    if isinstance(answer, float) or not exactly(answer, EXACT_DIGITS):
        return "print(float(answer))"
    return "print(answer)" if answer.denominator == 1 else 'print(answer, "≈", float(answer))'


def script(*lines: str | None) -> str:
    """The lines, below the imports that they need. One of them sets ``answer``."""
    body = "\n".join(filter(None, lines))
    used = set(re.findall(r"(?<![\w.'])\w+(?=[.(])", body))
    imports = [f"from {home} import {name}" for name, home in _LIBRARIES.items() if name in used]
    if ours := [name for name in _OURS if name in used]:
        imports.append(f"from dicebook import {', '.join(ours)}")
    return "\n".join([*imports, "", body])
