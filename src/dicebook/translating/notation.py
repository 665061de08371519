"""What follows by rule from a language's way to write numbers and formulas.

Catalogues keep each formula as the English has it, so that the two can be compared.
"""

import re
from collections.abc import Callable
from types import MappingProxyType

from dicebook.translating.prose import FORMULA

_ARGUMENT = r"\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\w))"
_BINOMIAL = re.compile(rf"\\[td]?binom{_ARGUMENT}{_ARGUMENT}")
_TWO_BINOMIALS = re.compile(rf"{_BINOMIAL.pattern}(?=\s*\\[td]?binom)")
_JAPANESE = "[\\u3001-\\u9fff\\uff01-\\uff5e]"
_GAP_AT_FORMULA = re.compile(rf"(?<={_JAPANESE}) (?=\$)|(?<=\$) (?={_JAPANESE})")
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d|\\overline)")
_LENGTH = re.compile(r"(\\\\\[[\d.]+pt\]|\\text\{[^{}]*\})")
_FORMULA_OR_SIZE = re.compile(rf"(?:{FORMULA.pattern})(?P<size>-[A-Z])?", re.DOTALL)
_NOT_PROSE = re.compile(rf"({FORMULA.pattern}|`[^`]+`|\]\([^)]*\))", re.DOTALL)


def _german_formula(formula: str) -> str:
    parts = _LENGTH.split(formula)
    has_decimals = any(map(_DECIMAL_POINT.search, parts[::2]))

    def convert(part: str) -> str:
        part = part.replace("{,}", r"\,")
        if has_decimals:
            part = re.sub(r"(?<=\d),(?=\\? ?\d)", ";", part)  # 0,5, 0,2 could not be read
        return re.sub(r"(?<!\\,)\\%", r"\\,\\%", _DECIMAL_POINT.sub("{,}", part))

    return "".join(part if odd % 2 else convert(part) for odd, part in enumerate(parts))


def _with_german_signs(formula: re.Match[str]) -> str:
    """A cross stays only in the size of a matrix, which a hyphen joins to its noun."""
    return (
        formula[0]
        if formula["size"]
        else formula[0].replace(r"\times", r"\cdot").replace(r"\div", ":")
    )


def _german(markdown: str) -> str:
    markdown = _FORMULA_OR_SIZE.sub(_with_german_signs, markdown)

    def convert(part: str, is_prose: bool) -> str:
        if not is_prose:
            return _german_formula(part) if part.startswith("$") else part
        part = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "\N{NARROW NO-BREAK SPACE}", part)
        return re.sub(r"(?<=\d) %", "\N{NO-BREAK SPACE}%", part)

    return "".join(convert(part, not i % 2) for i, part in enumerate(_NOT_PROSE.split(markdown)))


def _japanese(markdown: str) -> str:
    def choose(found: re.Match[str]) -> str:
        return rf"{{}}_{{{found[1] or found[2]}}}\mathrm{{C}}_{{{found[3] or found[4]}}}"

    def convert(formula: re.Match[str]) -> str:
        # Side by side, the indices of two would run together.
        return _BINOMIAL.sub(choose, _TWO_BINOMIALS.sub(r"\g<0> \\times ", formula[0]))

    return _GAP_AT_FORMULA.sub("", FORMULA.sub(convert, markdown))


NOTATIONS: MappingProxyType[str, Callable[[str], str]] = MappingProxyType(
    {"de": _german, "ja": _japanese}
)
"""Each turns a block of Markdown, as a catalogue has it, into what the reader sees."""
