"""Arithmetic on typed text, by recursive descent: exact but for roots, and never run as code."""

import re
from collections import deque
from collections.abc import Callable
from decimal import Context
from fractions import Fraction
from math import ceil, comb, factorial, perm

from dicebook.refusal import Refusal
from dicebook.wording.sentences import _

MAX_BRACKETS = 30
MAX_FACTORIAL = 100
MAX_BITS = 10_000

DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_NUMBER = re.compile(rf"({DECIMAL})(?:e([+-]?[0-9]+))?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|in|\S")

_ROOTS = Context(prec=60)
# Selections, arrangements, and the selections with repeats that Japanese schools write ₙHᵣ.
_COUNTING: dict[str, Callable[[int, int], int]] = {
    "c": comb,
    "p": perm,
    "h": lambda kinds, chosen: comb(max(kinds + chosen - 1, 0), chosen),
}

Tokens = deque[str]


def evaluate(text: str) -> Fraction:
    """The value of numbers joined by ``+ - * / ^ √ % ! c p h``, brackets and "in"."""
    if text.count("(") > MAX_BRACKETS:
        raise Refusal(_("That has too many brackets for me. Please simplify it a little."))
    tokens = deque(match.group() for match in _TOKEN.finditer(text))
    value = _sum(tokens)
    if _take(tokens, "in"):
        value = _divided(value, _sum(tokens))
    if tokens:
        raise Refusal(_("A bracket is never opened.")) if tokens[0] == ")" else unreadable()
    return value


def _take(tokens: Tokens, *wanted: str) -> str | None:
    return tokens.popleft() if tokens and tokens[0] in wanted else None


def _sum(tokens: Tokens) -> Fraction:
    value = _product(tokens)
    while sign := _take(tokens, "+", "-"):
        value += _product(tokens) if sign == "+" else -_product(tokens)
    return value


def _product(tokens: Tokens) -> Fraction:
    value = _signed(tokens)
    # A bracket or a root straight after a factor multiplies it: 5(1/6).
    while tokens and tokens[0] in ("*", "/", "(", "√"):
        if _take(tokens, "*", "/") == "/":
            value = _divided(value, _signed(tokens))
        else:
            value *= _signed(tokens)
    return value


def _signed(tokens: Tokens) -> Fraction:
    negative = False
    while sign := _take(tokens, "+", "-"):
        negative ^= sign == "-"
    value = _atom(tokens)
    if _take(tokens, "!"):
        value = Fraction(factorial(_small_count(value)))
    if counting := _take(tokens, *_COUNTING):
        value = Fraction(_COUNTING[counting](_small_count(value), _small_count(_atom(tokens))))
    if _take(tokens, "%"):
        value /= 100
    if _take(tokens, "^"):
        value = _power(value, _signed(tokens))
    return -value if negative else value


def _atom(tokens: Tokens) -> Fraction:
    if _take(tokens, "√"):
        return _power(_atom(tokens), Fraction(1, 2))
    if _take(tokens, "("):
        value = _sum(tokens)
        if not _take(tokens, ")"):
            raise unreadable() if tokens else Refusal(_("A bracket is never closed."))
        return value
    if tokens and (number := _NUMBER.fullmatch(tokens.popleft())):
        return Fraction(number[1]) * _power(Fraction(10), Fraction(number[2] or 0))
    raise unreadable()


def _small_count(value: Fraction) -> int:
    if value.denominator != 1 or not 0 <= value <= MAX_FACTORIAL:
        raise Refusal(_("!, C and P work on whole numbers from 0 to {limit}.", limit=MAX_FACTORIAL))
    return value.numerator


def _divided(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise Refusal(_("That divides by zero."))
    return top / bottom


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    times = ceil(abs(exponent))
    if max(base.numerator.bit_length(), base.denominator.bit_length()) * times > MAX_BITS:
        raise Refusal(_("That power has too many digits for me to work out."))
    if exponent.denominator == 1 or not base:
        power = base**times
    elif base < 0:
        raise Refusal(_("That takes the root of a negative number."))
    else:
        operands = (_ROOTS.divide(*x.as_integer_ratio()) for x in (base, abs(exponent)))
        power = Fraction(_ROOTS.power(*operands))
    return power if exponent >= 0 else _divided(Fraction(1), power)


def unreadable() -> Refusal:
    return Refusal(
        _("I cannot read that. Try a fraction, a decimal, a percentage or a short calculation.")
    )
