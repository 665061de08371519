"""Values as a failed check shows them, and where two of them differ."""

import re
import reprlib
from contextlib import suppress
from math import isclose
from numbers import Number, Rational
from typing import Any

from dicebook.support.long_fractions import is_too_long
from dicebook.support.refusal import quoted
from dicebook.wording.sentences import _

_LONGEST = 160


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 3
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdict = 8
        self.maxstring = self.maxother = 80

    def repr1(self, x: object, level: int) -> str:
        if isinstance(x, Rational) and is_too_long(x):
            return _as_float(x) or quoted(int(x.numerator) // int(x.denominator))
        return super().repr1(x, level)


def brief(value: object) -> str:
    """A value as Python writes it, on one short line. An unwieldy fraction also gets its size."""
    text = one_line(_Brief().repr(value))
    if isinstance(value, Rational) and int(value.denominator) > 100 and not is_too_long(value):
        return f"{text} {_as_float(value)}".strip()
    return text


def one_line(text: str) -> str:
    line = re.sub(r"\s*\n\s*", " ", text.replace("[\n", "["))
    return line if len(line) <= _LONGEST else f"{line[: _LONGEST - 33]}...{line[-30:]}"


def differences(given: Any, expected: Any, place: str = "") -> list[str]:  # noqa: ANN401
    """What is easy to miss about two unequal values. `place` is where they stand in larger ones."""
    both = (given, expected)
    for key in _shared_keys(given, expected):
        if given[key] != expected[key]:
            return differences(given[key], expected[key], f"{place}[{brief(key)}]")
    lines = []
    if place:
        lines.append(
            _(
                "The first difference is at {place}: {given} instead of {expected}",
                place=place,
                given=brief(given),
                expected=brief(expected),
            )
        )
    if all(isinstance(value, Number) for value in both):
        if not isinstance(given, Rational) and isinstance(expected, Rational) and _close(*both):
            lines.append(_("That is close, but a float is not exact. Calculate with fractions."))
    elif all(isinstance(value, dict) for value in both):
        if missing := [key for key in expected if key not in given]:
            lines.append(_("These keys are missing: {keys}", keys=brief(missing)))
        if extra := [key for key in given if key not in expected]:
            lines.append(_("These keys do not belong: {keys}", keys=brief(extra)))
    elif type(given) is not type(expected):
        kinds = ["Rational" if _is_sympy_fraction(v) else type(v).__name__ for v in both]
        if given is not None and expected is not None:
            lines.append(
                _("The type is {given}, not {expected}.", given=kinds[0], expected=kinds[1])
            )
    elif isinstance(given, list | tuple | set) and len(given) != len(expected):
        lines.append(
            _("The length is {given}, not {expected}.", given=len(given), expected=len(expected))
        )
    return lines


def _shared_keys(given: object, expected: object) -> list[Any]:
    """The keys or indices of two collections of the same shape."""
    if isinstance(given, dict) and isinstance(expected, dict) and given.keys() == expected.keys():
        return list(expected)
    for kind in (list, tuple):
        if isinstance(given, kind) and isinstance(expected, kind) and len(given) == len(expected):
            return list(range(len(expected)))
    return []


def _is_sympy_fraction(value: object) -> bool:
    """SymPy gives some of them classes of their own, like `Half` and `Zero`."""
    return getattr(value, "is_Rational", False) is True


def _close(given: Any, expected: Any) -> bool:  # noqa: ANN401
    with suppress(TypeError, OverflowError):
        return isclose(given, expected, rel_tol=1e-9, abs_tol=0 if expected else 1e-12)
    return False


def _as_float(fraction: Rational) -> str:
    with suppress(OverflowError):
        return f"≈ {float(fraction)!r}"
    return ""
