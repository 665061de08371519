"""Dice in the usual notation, like ``4d6kh3 + 2 >= 15``, read by the grammar of the answers."""

import re
from typing import NamedTuple

from dicebook.answers.grammar import expression
from dicebook.answers.readings import TwoMeanings, checked_plain, own_separators
from dicebook.answers.tokens import RELATIONS, Token, tokens
from dicebook.answers.tree import Tree, meaning, written
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.sentences import _

# W is for the German "Würfel". Keeping is k, kh or kl, and dropping is dh or dl.
_POOL = re.compile(r"(?i)(?:([0-9]+) ?)?[dw] ?([0-9]+|%)(?: ?(k[hl]?|d[hl])(?: ?([0-9]+))?)?")
_SIGNS = {"=>": "≥", "=<": "≤", "==": "=", "=": "=", "!=": "≠", "<>": "≠", "≠": "≠"}
_SIGN = re.compile("|".join(_SIGNS))
_LISTED = re.compile(r"[1-9][0-9]*,[0-9]+$")
_TIMES = re.compile(r"(?i)x(?=[dw][0-9])")


class Pool(NamedTuple):
    """So many `dice` with `sides`, of which the `kept` highest or lowest are added up."""

    dice: int
    sides: int
    kept: int
    highest: bool = True

    def __str__(self) -> str:
        keep = f"k{'h' if self.highest else 'l'}{self.kept}" if self.kept < self.dice else ""
        return f"{self.dice}d{self.sides}{keep}"


def read_dice(text: str) -> Tree:
    """The tree of the text, with a leaf of the kind "dice" for each pool."""
    if not (text := checked_plain(text)):
        raise Refusal(_("Type some dice first, such as {example}.", example=quoted("2d6")))
    found = tokens(re.sub(r"^P ?(?=\()", "", text), "", own_separators()[0], _own_token)
    for token in found:
        # In 2d6 = 7,11 the comma is meant to list two values.
        if numbers.decimal_mark() != "," and "." in token.tree.text and _LISTED.match(token.text):
            raise _unreadable()
    found = [_comparing(t.kind, t.text) if t.kind in RELATIONS else t for t in found]
    first, second = (meaning(expression(found, _unreadable), which) for which in (0, 1))
    if first != second:
        raise TwoMeanings(written(first), written(second))
    return first


def pool_of(text: str) -> Pool:
    """The pool that a leaf's text names."""
    dice, sides, keep, count = _POOL.fullmatch(text.lower()).groups()  # type: ignore[union-attr]
    dice, count = int(dice or 1), int(count or 1)
    kept = dice if not keep else count if keep[0] == "k" else dice - count
    pool = Pool(dice, 100 if sides == "%" else int(sides), kept, keep not in ("kl", "dh"))
    if not (pool.dice and pool.sides):
        raise Refusal(_("{dice} needs at least one die and one side.", dice=quoted(text)))
    if not 1 <= kept <= dice:
        raise Refusal(
            _("{dice} must keep at least one die, and no more than it rolls.", dice=quoted(text))
        )
    return pool


def pools_in(tree: Tree) -> list[Pool]:
    if tree.kind == "dice":
        return [pool_of(tree.text)]
    return [pool for part in tree.parts for pool in pools_in(part)]


def _unreadable() -> Refusal:
    example = quoted("4d6kh3 + 2 >= 15")
    return Refusal(_("I cannot read that as dice. Write them like {example}.", example=example))


def _own_token(rest: str) -> Token | None:
    if pool := _POOL.match(rest):
        return Token("value", pool[0], tree=Tree("dice", text=str(pool_of(pool[0]))))
    if sign := _SIGN.match(rest):
        return _comparing(_SIGNS[sign[0]], sign[0])
    return Token("*", rest[0]) if _TIMES.match(rest) else None


def _comparing(sign: str, text: str) -> Token:
    return Token("compare", text, tree=Tree("compare", text=sign))
