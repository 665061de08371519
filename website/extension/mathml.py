"""From MathJax's MathML to Word's OMML. What is not known here stops the build."""

from collections.abc import Iterable

from bs4 import Tag
from sphinx.errors import ExtensionError

from dicebook.classroom.documents import omml

_ACCENTS = {"^": "\u0302", "¯": "\u0305"}
_BRACKETS = {"(": ")", "[": "]"}


def as_omml(math: Tag) -> str:
    # German writes 0{,}5, which MathJax may take for three things.
    for mark in math.select("mn + mrow:has(+ mn)"):
        if mark.text == ",":
            mark.previous_sibling.string += f",{mark.next_sibling.extract().text}"
            mark.extract()
    return _set(math)


def _set(element: Tag) -> str:
    parts, text = element.find_all(recursive=False), element.text
    match element.name, parts:
        case "math" | "mrow" | "mstyle", _:
            return _row(parts)
        case "mn", _:
            return omml.numeral(text)
        case "mtext", _:
            return omml.words(text)
        case "mspace", _:
            return omml.words("\N{THIN SPACE}")
        case "mo", _ if text in ("∣", "|"):
            return omml.words(" | ")
        case "mi" | "mo", _:
            return omml.words(text) if len(text) > 1 or text in "!%" else omml.symbols(text)
        case "mfrac", [top, bottom] if not element.has_attr("linethickness"):
            return omml.fraction(_set(top), _set(bottom))
        case "msqrt", _:
            return omml.root(_row(parts))
        case "msup", [base, exponent]:
            return omml.power(_set(base), _set(exponent))
        case "msub", [base, index]:
            return omml.indexed(_set(base), _set(index))
        case "mover", [base, accent] if accent.text in _ACCENTS:
            return omml.accented(_set(base), _ACCENTS[accent.text])
    raise ExtensionError(f"A worksheet's Word file cannot hold the formula {element}")


def _row(parts: Iterable[Tag]) -> str:
    """In MathML a bracket is a sign like any other, and a power stands on the closing one alone."""
    opened = [("", "")]
    for part in parts:
        sign = part.find(recursive=False) if part.name == "msup" else part
        opening, inside = opened[-1]
        if part.name == "mo" and part.text in _BRACKETS:
            opened.append((part.text, ""))
            continue
        if sign.name == "mo" and opening and sign.text in _BRACKETS.values():
            opened.pop()
            piece = omml.bracketed(inside, opening, sign.text)
            if sign is not part:
                piece = omml.power(piece, _set(sign.find_next_sibling()))
        else:
            piece = _set(part)
        opened[-1] = (opened[-1][0], opened[-1][1] + piece)
    if opened[1:]:
        raise ExtensionError("A bracket in a worksheet's formula is never closed.")
    return opened[0][1]
