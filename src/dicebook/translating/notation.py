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
_OPENING = re.compile(r"(?<![A-Za-z\\])(?:E(?:\\!)?(?:\\left|\\[bB]igl?)?\[|P\()")
_SIGNS = re.compile(r"\\[A-Za-z]+|.", re.DOTALL)
_COMPARES = re.compile(r"[=<>,]|\\[lg]e\b")
_SCHOOL_S_OWN = {"E": re.compile(r"(?<![A-Za-z])E\("), "P": re.compile(r"P_(?:\w|\{[^{}]*\})\(")}
_COMMAND = re.compile(r"\\operatorname\{Var\}|\\log_?|\\[A-Za-z]+")
_JAPANESE_SIGNS = MappingProxyType(
    {r"\le": r"\leqq", r"\ge": r"\geqq", r"\log": r"\log_{10}", r"\operatorname{Var}": "{V}"}
)
_NAMED_DISTRIBUTION = re.compile(r"(?<![A-Za-z])([BN]\((?:[^(),{}]|\{[^{}]*\})*),")


def _as_at_school(markdown: str) -> str:
    """E(X) for E[X], and P_B(A) for P(A | B). A block that compares two spellings keeps both."""
    wanted = {letter for letter, own in _SCHOOL_S_OWN.items() if not own.search(markdown)}

    def convert(formula: re.Match[str]) -> str:
        tex = formula[0]
        # From the last, so that what has yet to change stays in its place.
        for opening in reversed(list(_OPENING.finditer(tex))):
            start, letter = opening.end(), opening[0][0]
            end, bar = _closing(tex, start)
            if letter == "E" and letter in wanted:
                tex = f"{tex[: start - 1]}({tex[start:end]}){tex[end + 1 :]}"
            # An equation would be too small to read as an index.
            elif letter in wanted and bar and not _COMPARES.search(tex[bar:end]):
                event, given = tex[start:bar].strip(), tex[bar + len(r"\mid") : end].strip()
                tex = f"{tex[: start - 1]}_{{{given}}}({event}){tex[end + 1 :]}"
        return tex

    return FORMULA.sub(convert, markdown)


def _closing(tex: str, start: int) -> tuple[int, int | None]:
    """Where the bracket before `start` is closed, and where its own bar stands."""
    depth, bar = 0, None
    for sign in _SIGNS.finditer(tex, start):
        depth += (sign[0] in "([") - (sign[0] in ")]")
        if depth < 0:
            return sign.start(), bar
        if depth == 0 and sign[0] == r"\mid":
            bar = sign.start()
    raise LookupError(f"No bracket closes the one in {tex}.")


def _german_formula(formula: str) -> str:
    parts = _LENGTH.split(_NAMED_DISTRIBUTION.sub(r"\1;", formula))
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
    markdown = _FORMULA_OR_SIZE.sub(_with_german_signs, _as_at_school(markdown))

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
        tex = _BINOMIAL.sub(choose, _TWO_BINOMIALS.sub(r"\g<0> \\times ", formula[0]))
        return _COMMAND.sub(lambda command: signs.get(command[0], command[0]), tex)

    signs = dict(_JAPANESE_SIGNS)
    if "V(" in markdown:
        del signs[r"\operatorname{Var}"]
    return _GAP_AT_FORMULA.sub("", FORMULA.sub(convert, _as_at_school(markdown)))


NOTATIONS: MappingProxyType[str, Callable[[str], str]] = MappingProxyType(
    {"de": _german, "ja": _japanese}
)
"""Each turns a block of Markdown, as a catalogue has it, into what the reader sees."""
