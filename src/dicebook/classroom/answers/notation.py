"""The many ways in which people write a number, brought to one."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from dicebook.classroom.answers.arithmetic import DECIMAL, evaluate
from dicebook.refusal import Refusal
from dicebook.wording.sentences import _

MAX_LENGTH = 200

_SYMBOLS = str.maketrans("×x·⋅∙・∗÷:⁄∕−–—‐ー[{]}、。’", "*******////-----(()),.'")
_UNITS = (
    "points?|pts?|rolls?|throws?|turns?|times|games?|steps?|ways?|outcomes?|hands?|dice|die|"
    "trials?|pupils?|kniffels?|punkte?|w[uü]rfe?|wuerfe|würfel|mal|点|回|倍|個|通り"
)
# These two lose their meaning in NFKC, which turns 6² into 62 and 3½ into 31⁄2.
_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_REWRITES = (
    # Of "p = 1/6" and "1/6 = 0.17", the last side is the answer.
    (r"^.*[=≈]", ""),
    (r"(?:c|binomial) ?\( ?([0-9]+) ?[,;] ?([0-9]+) ?\)", r"(\1c\2)"),
    (r"^(?:[~≒]|about|approx\.?|ca\.?|etwa|約|\s)+", ""),
    (rf"(?<=[0-9)%])\s*(?:{_UNITS})\.?$", ""),
    (r"per ?cent|prozent|パーセント", "%"),
    (r"(?<=[0-9)%])\.$", ""),
    (r"out of|von", "in"),
    (r"\*\*", "^"),
    (r"^([0-9]+) ([0-9]+ ?/ ?[0-9]+)( ?%)?$", r"(\1+\2)\3"),
    (
        rf"^([+-]?{DECIMAL}|[0-9]+,[0-9]+) ?\* ?10 ?\^ ?(\()?([+-]?[0-9]+)(?(2)\))( ?%)?$",
        r"\1e\3\4",
    ),
    (r"(?<![0-9.,])[1-9][0-9]{0,2}(?:[ '][0-9]{3})+(?![0-9])", lambda m: re.sub("[ ']", "", m[0])),
)
_DIGITS = re.compile("[0-9.,]*[0-9]")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_LONE_DECIMAL = re.compile(rf"[+-]? ?({DECIMAL})(?:e[+-]?[0-9]+)? ?%?")


class Reading(NamedTuple):
    """A typed `value`, and its significant `digits` as a number: 770 for 0.0770.

    A fraction or a calculation is meant exactly, and has None for `digits`.
    """

    value: Fraction
    digits: int | None


def read_number(text: str, thousands: str = "") -> Reading:
    """Read an answer. `thousands` is the mark known to group digits, if one is."""
    plain = _plain(text)
    thousands = thousands or _grouping_mark(plain)
    plain = _DIGITS.sub(lambda number: _with_point(number[0], thousands), plain)
    lone = _LONE_DECIMAL.fullmatch(plain)
    return Reading(evaluate(plain), int(lone[1].replace(".", "")) if lone else None)


def _plain(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refusal(
            _("That is too long. Please use at most {limit} characters.", limit=MAX_LENGTH)
        )
    text = _VULGAR.sub(r" \g<0>", _SUPERSCRIPT.sub(r"^\g<0>", text))
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS).split())
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if not text:
        raise Refusal(_("Type an answer first."))
    return text


def _grouping_mark(text: str) -> str:
    """The mark of a number such as 7,558,272, which settles how to read the others."""
    for number in _DIGITS.findall(text):
        if (grouped := _GROUPED.fullmatch(number)) and not _has_one_mark(number):
            return grouped[1]
    return ""


def _has_one_mark(number: str) -> bool:
    return number.count(".") + number.count(",") == 1


def _with_point(number: str, thousands: str) -> str:
    """The number with no grouping, and with a point as its decimal mark."""
    if grouped := _GROUPED.fullmatch(number):
        if grouped[1] == thousands:
            number = number.replace(thousands, "")
        elif grouped[1] == "," and not thousands:
            whole, decimal = number.replace(",", ""), number.replace(",", ".")
            raise Refusal(
                _(
                    "Do you mean {whole} or {decimal}? Please write it without a comma.",
                    whole=whole,
                    decimal=decimal,
                )
            )
    if number.count(".") + number.count(",") > 1:
        raise Refusal(
            _(
                "I cannot read {number}. Please give one number, with one decimal mark.",
                number=number,
            )
        )
    return number.replace(",", ".")
