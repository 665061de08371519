"""The ways to write one number: ``1,296.5``, ``3 1/2``, ``0,1 Periode 6``, ``2万5000``."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from dicebook.answers.tree import Tree, node, number
from dicebook.support.refusal import Refusal
from dicebook.wording.catalogue import language
from dicebook.wording.sentences import _

AMBIGUOUS_MARK = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}(?![0-9])")
"""Found in any text where a mark could stand for thousands as well as for decimals."""

_VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
STARTS = frozenset(f"0123456789{_VULGAR}")
_MYRIADS = {"百": 10**2, "千": 10**3, "万": 10**4, "億": 10**8}
_PLAIN_NUMBER = r"(?:[1-9][0-9]{0,2}(?:[ '][0-9]{3}(?![0-9]))+|[0-9]+|(?=[.,][0-9]))(?:[.,][0-9]+)*"
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")

Found = re.Match[str]


def numeral_at(text: str, start: int, thousands: str) -> tuple[Tree, int]:
    """The number that starts here, and where it ends. `thousands` is the mark that groups."""
    for pattern, read in _FORMS:
        if (found := re.compile(pattern).match(text, start)) and (tree := read(found, thousands)):
            return tree, found.end()
    raise AssertionError(text)


def _plain(found: Found, thousands: str) -> Tree:
    return number(_with_point(found[1], thousands) + (found[2] or "").lower().replace(" ", ""))


def _with_point(digits: str, thousands: str) -> str:
    """The digits with no grouping, and with a point as their decimal mark."""
    marks = digits.count(".") + digits.count(",")
    if (grouped := _GROUPED.fullmatch(digits)) and (grouped[1] == thousands or marks > 1):
        return digits.replace(grouped[1], "").replace(",", ".")
    if marks > 1:
        raise Refusal(
            _(
                "I cannot read {number}. Please give one number, with one decimal mark.",
                number=digits,
            )
        )
    return re.sub("[ ']", "", digits).replace(",", ".")


def _fraction(top: str | int, bottom: str | int, whole: str | None = None) -> Tree:
    fraction = node("/", number(top), number(bottom))
    return node("brackets", node("+", number(whole), fraction) if whole else fraction)


def _vulgar(found: Found, _thousands: str) -> Tree:
    top, bottom = unicodedata.normalize("NFKC", found[2]).split("⁄")
    return _fraction(top, bottom, found[1])


def _mixed(found: Found, _thousands: str) -> Tree | None:
    whole, gap, top, bottom = found[1], found[2], found[3] or found[6], found[4] or found[5]
    may_be_grouped = gap == " " and len(top) == 3 and len(whole) <= 3
    if int(top) >= int(bottom) or (may_be_grouped and (len(bottom) > 3 or top[0] == "0")):
        return None
    mixed = _fraction(top, bottom, whole)
    return node("either", mixed, _fraction(whole + top, bottom)) if may_be_grouped else mixed


def _repeating(whole: str, fixed: str, period: str) -> Tree:
    value = int(whole) + (
        int(fixed or 0) + Fraction(int(period), int("9" * len(period)))
    ) / 10 ** len(fixed)
    return _fraction(*value.as_integer_ratio())


def _period(found: Found, _thousands: str) -> Tree:
    return _repeating(found[1], found[2], re.sub("[^0-9]", "", found[3]))


def _recurring(found: Found, _thousands: str) -> Tree:
    """The word does not say which digits recur, and a bracket may hold a factor."""
    whole, digits, bracketed = found.groups()
    if bracketed:
        product = node("*", number(f"{whole}.{digits or 0}"), number(bracketed))
        return node("either", _repeating(whole, digits, bracketed), product)
    return node("either", _repeating(whole, digits[:-1], digits[-1]), _repeating(whole, "", digits))


def _raised_point(found: Found, _thousands: str) -> Tree | None:
    """British schools write 3·5 for three and a half, and German ones for fifteen."""
    decimal = number(f"{found[1]}.{found[2]}")
    if found[1] == "0":
        return decimal
    product = node("*", number(found[1]), number(found[2]))
    return node("either", decimal, product) if _stands_alone(found) and language() == "en" else None


def _kana_slash(found: Found, _thousands: str) -> Tree | None:
    """The slash key of a Japanese keyboard gives the dot that also multiplies."""
    product = node("*", number(found[1]), number(found[2]))
    return node("either", _fraction(found[1], found[2]), product) if _stands_alone(found) else None


def _stands_alone(found: Found) -> bool:
    return not re.search("[0-9]", found.string.replace(found[0], "", 1))


def _before_a_fraction(found: Found, _thousands: str) -> Tree:
    whole, top, bottom = found.groups()
    product = node("*", number(whole), _fraction(top, bottom))
    return node("either", _fraction(top, bottom, whole), product)


def _slipped_exponent(found: Found, thousands: str) -> Tree:
    """Copied as plain text, 7.7 × 10⁻⁴ becomes a subtraction."""
    digits, ten, exponent = number(_with_point(found[1], thousands)), number(10), number(found[2])
    power = node("*", digits, node("^", ten, node("minus", exponent)))
    return node("either", power, node("-", node("*", digits, ten), exponent))


def _myriads(found: Found, thousands: str) -> Tree:
    terms = re.findall(r"([0-9.,]*)([百千万億]?)", found[0])[:-1]
    total = section = Fraction(0)
    for digits, unit in terms:
        count, size = Fraction(_with_point(digits or "0", thousands)), _MYRIADS.get(unit, 1)
        if size < _MYRIADS["万"]:
            section += count * size
        else:
            total, section = total + (section + count) * size, Fraction(0)
    first = number(_with_point(terms[0][0], thousands))
    # In 2.5万 and 3千万 the units only scale the digits, which may be rounded.
    if Fraction(first.text) and not any(digits for digits, _unit in terms[1:]):
        return node("scale", first, number(int((total + section) / Fraction(first.text))))
    value = total + section
    return number(int(value)) if value.denominator == 1 else _fraction(*value.as_integer_ratio())


_FORMS: tuple[tuple[str, Callable[[Found, str], Tree | None]], ...] = (
    (rf"(?:([0-9]+) ?)?([{_VULGAR}])", _vulgar),
    (
        r"(?<![/^])([0-9]+)( |と| and | und )(?:([0-9]+) ?/ ?([0-9]+)|([0-9]+)分の([0-9]+))"
        r"(?![0-9^!/⁰¹²³⁴-⁹]|[.,][0-9]| [0-9]{3})",
        _mixed,
    ),
    (
        r"(?i)([0-9]+)[.,]([0-9]*?)"
        r"( ?periode ?[0-9]+|[0-9]\u0307[0-9]+\u0307|(?:[0-9][\u0304\u0305\u0307])+)",
        _period,
    ),
    (
        r"(?i)([0-9]+)[.,]([0-9]+|(?=\())"
        r"(?:\(([0-9]+)\)| ?(?:recurring|repeating|periodisch|periode))",
        _recurring,
    ),
    (r"([0-9]+) ?[dt]?frac\{([0-9]+)\}\{([0-9]+)\}", _before_a_fraction),
    (r"([0-9]+[.,][0-9]+) ?[x×*·] ?10-([0-9]+)", _slipped_exponent),
    (r"([0-9]+)・([0-9]+)(?![0-9]|[.,][0-9])", _kana_slash),
    (r"([0-9]+)·([0-9]+)(?![0-9]|[.,][0-9])", _raised_point),
    (
        r"(?:[0-9]+(?:[.,][0-9]+)*(?:[百千][万億]?|[万億]))+(?:[0-9]+(?:[.,][0-9]+)*[万億]?)*",
        _myriads,
    ),
    (rf"({_PLAIN_NUMBER})([eE][0-9]+| ?[eE] ?[+-] ?[0-9]+)?", _plain),
)
