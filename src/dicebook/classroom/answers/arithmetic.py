"""Exact arithmetic on typed text, by recursive descent. Nothing is ever run as code."""

import re
from collections import deque
from fractions import Fraction
from math import comb, factorial

from dicebook.refusal import Refusal
from dicebook.wording.sentences import _

MAX_BRACKETS = 30
MAX_FACTORIAL = 100
MAX_BITS = 10_000

DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_NUMBER = re.compile(rf"({DECIMAL})(?:e([+-]?[0-9]+))?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|in|\S")

Tokens = deque[str]


def evaluate(text: str) -> Fraction:
    """The value of numbers joined by ``+ - * / ^ % !``, brackets and the "in" of "1 in 6"."""
    if text.count("(") > MAX_BRACKETS:
        raise Refusal(_("That has too many brackets for me. Please simplify it a little."))
    tokens = deque(match.group() for match in _TOKEN.finditer(text))
    value = _sum(tokens)
    if _take(tokens, "in"):
        value = _divided(value, _sum(tokens))
    if tokens:
        raise Refusal(_("A bracket is never opened.") if tokens[0] == ")" else _unreadable())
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
    # A bracket straight after a factor multiplies it: 5(1/6).
    while tokens and tokens[0] in ("*", "/", "("):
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
    if _take(tokens, "c"):
        value = Fraction(comb(_small_count(value), _small_count(_atom(tokens))))
    if _take(tokens, "%"):
        value /= 100
    if _take(tokens, "^"):
        value = _power(value, _signed(tokens))
    return -value if negative else value


def _atom(tokens: Tokens) -> Fraction:
    if _take(tokens, "("):
        value = _sum(tokens)
        if not _take(tokens, ")"):
            raise Refusal(_unreadable() if tokens else _("A bracket is never closed."))
        return value
    if tokens and (number := _NUMBER.fullmatch(tokens.popleft())):
        return Fraction(number[1]) * _power(Fraction(10), Fraction(number[2] or 0))
    raise Refusal(_unreadable())


def _small_count(value: Fraction) -> int:
    if value.denominator != 1 or not 0 <= value <= MAX_FACTORIAL:
        raise Refusal(_("! and C work on whole numbers from 0 to {limit}.", limit=MAX_FACTORIAL))
    return value.numerator


def _divided(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise Refusal(_("That divides by zero."))
    return top / bottom


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise Refusal(_("I can only work out whole powers. Please give a decimal instead."))
    times = abs(exponent.numerator)
    if max(base.numerator.bit_length(), base.denominator.bit_length()) * times > MAX_BITS:
        raise Refusal(_("That power has too many digits for me to work out."))
    return base**times if exponent >= 0 else _divided(Fraction(1), base**times)


def _unreadable() -> str:
    return _("I cannot read that. Try a fraction, a decimal, a percentage or a short calculation.")
