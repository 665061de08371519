"""The value of a tree: exact where it can be, and else to 60 digits. Nothing is run as code."""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import partial

from dicebook.answers.tree import Tree
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

MAX_FACTORIAL = 100
MAX_POWER_BITS = 10_000

_SIXTY_DIGITS = Context(prec=60)

Letters = Mapping[str, Fraction]


def value(tree: Tree, letters: Letters) -> Fraction:
    """Of a tree with one meaning, where the `letters` have these values."""
    if tree.kind == "number":
        digits, _e, exponent = tree.text.partition("e")
        return Fraction(digits) * _power(Fraction(10), Fraction(exponent or 0))
    if tree.kind == "letter":
        return letters[tree.text]
    return Fraction(_OPERATIONS[tree.kind](*(value(part, letters) for part in tree.parts)))


def too_large() -> Refusal:
    return Refusal(_("That power has too many digits for me to work out."))


def _decimal(number: Fraction) -> Decimal:
    return _SIXTY_DIGITS.divide(*number.as_integer_ratio())


def _divide(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise Refusal(_("That divides by zero."))
    return top / bottom


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    times = math.ceil(abs(exponent))
    if max(base.numerator.bit_length(), base.denominator.bit_length()) * times > MAX_POWER_BITS:
        raise too_large()
    if exponent.denominator == 1 or not base:
        power = base**times
    elif base < 0:
        raise Refusal(_("That takes the root of a negative number."))
    else:
        power = Fraction(_SIXTY_DIGITS.power(_decimal(base), _decimal(abs(exponent))))
    return power if exponent >= 0 else _divide(Fraction(1), power)


def _exp(exponent: Fraction) -> Decimal:
    if abs(exponent) > MAX_POWER_BITS:
        raise too_large()
    return _SIXTY_DIGITS.exp(_decimal(exponent))


def _ln(number: Fraction) -> Fraction:
    if number <= 0:
        raise Refusal(_("A logarithm needs a number above 0."))
    return Fraction(_SIXTY_DIGITS.ln(_decimal(number)))


def _normal_area(score: Fraction) -> float:
    return math.erfc(-float(_decimal(score)) / math.sqrt(2)) / 2


def _counting(count: Callable[..., int], *numbers: Fraction) -> int:
    if any(n.denominator != 1 or not 0 <= n <= MAX_FACTORIAL for n in numbers):
        raise Refusal(_("!, C and P work on whole numbers from 0 to {limit}.", limit=MAX_FACTORIAL))
    return count(*map(int, numbers))


_OPERATIONS: Mapping[str, Callable[..., Fraction | Decimal | float]] = {
    "+": operator.add,
    "-": operator.sub,
    "minus": operator.neg,
    **dict.fromkeys(("*", "run", "scale", "brackets"), lambda *factors: math.prod(factors)),
    **dict.fromkeys(("/", "in"), _divide),
    "%": lambda number: number / 100,
    "^": _power,
    "√": lambda number: _power(number, Fraction(1, 2)),
    "e": partial(_exp, Fraction(1)),
    "π": lambda: math.pi,
    "exp": _exp,
    "ln": _ln,
    "log10": lambda number: _ln(number) / _ln(Fraction(10)),
    "log2": lambda number: _ln(number) / _ln(Fraction(2)),
    "Φ": _normal_area,
    # The 60th digit of a logarithm must not tip a whole number over.
    "ceil": lambda number: math.ceil(round(number, 40)),
    "floor": lambda number: math.floor(round(number, 40)),
    "max": max,
    "min": min,
    "!": partial(_counting, math.factorial),
    "C": partial(_counting, math.comb),
    "P": partial(_counting, math.perm),
    # The selections with repeats, which Japanese schools write ₙHᵣ.
    "H": partial(_counting, lambda kinds, chosen: math.comb(max(kinds + chosen - 1, 0), chosen)),
}
