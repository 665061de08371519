"""Finds the formulas in a line of a problem, and sets them as the one grammar reads them.

Whatever could have another meaning stays text: a ratio, a hand of dice, a sum that begins in words.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from dicebook.answers.grammar import expression
from dicebook.answers.tokens import Token, plain, tokens
from dicebook.answers.tree import Tree, node, without_brackets
from dicebook.classroom.documents import omml
from dicebook.classroom.documents.blocks import Formula, Run
from dicebook.classroom.problems.calculation import ways
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.catalogue import language

_RELATIONS = "=≈≠≤≥≦≧<>"
# These bind less tightly than any sum, so nothing is stacked across them.
_LOOSE = f"{_RELATIONS}±|∩∪"
_OPERATORS = f"{_LOOSE}+−×·÷/"
# A number or a letter alone reads better as text. The last is a binomial coefficient's bracket.
_IS_WORTH_SETTING = re.compile(rf".[{_OPERATORS}^⁰¹²³⁴-⁹ⁿᵏ]|√|\d!|\dC\d|Φ\(| \d+\)")
# The grammar's other tokens are words, which prose uses in other senses.
_SIGNS = frozenset("()+-*/÷:^!%,")
_KINDS = {*_SIGNS, "value", "letter", "function", "pair", "counting", "choose", "compare"}
_LETTER = re.compile("(?:[a-zA-Z](?![a-zA-Z])|[α-ω])[₀-₉ₙₖ]*")
_RAISED_LETTERS = "nk"
_CALLED = re.compile(r"(?:[PEVF]|Var)(?=\()")


def with_formulas(line: str) -> tuple[Run | Formula, ...]:
    """The whole line in pieces, in the notation of the language in force."""
    pieces, done = list[Run | Formula](), 0
    for start, formula in _found(line):
        pieces += [Run(line[done:start]), formula]
        done = start + len(formula.text)
    return tuple(piece for piece in (*pieces, Run(line[done:])) if piece.text)


def _found(line: str) -> Iterator[tuple[int, Formula]]:
    """Each stretch as a whole, or else its sides, as in ``P(two reds) = 3/6 × 2/5``."""
    if not _IS_WORTH_SETTING.search(line):
        return
    for stretch in _stretches(ways("{}", "{}")).finditer(line):
        text, start = stretch[0], stretch.start()
        if not _IS_WORTH_SETTING.search(text):
            continue
        if whole := _formula(text, language()):
            yield start, whole
            continue
        for side in re.finditer(rf"[^{_RELATIONS}\s](?:[^{_RELATIONS}]*[^{_RELATIONS}\s])?", text):
            if _IS_WORTH_SETTING.search(side[0]) and (formula := _formula(side[0], language())):
                yield start + side.start(), formula


@cache
def _stretches(binomial: str) -> re.Pattern[str]:
    """What hangs together by its signs. Words belong to it if a sign ties them on."""
    coefficient = re.escape(binomial).replace(r"\{\}", "[0-9a-z]+")
    return re.compile(
        rf"(?:{coefficient}|(?<=\d)[.,\xa0\u202f](?=\d)|[\xa0\u202f]%| [{_OPERATORS}:] "
        r"|[^\s.,;:?„“”\u3000-\u9fff\uff00-\uffef])+"
    )


# The sheets of a class quote the same entries of tables, and parsing is the slow part.
@lru_cache(maxsize=4096)
def _formula(text: str, _language: str) -> Formula | None:
    is_a_ratio = ":" in text and numbers.with_signs("÷") != ":"
    may_exclaim = text.endswith("!") and not set(text) & set(_RELATIONS)
    # A hyphen joins words, and the rest of a sum may stand before it in words.
    if is_a_ratio or may_exclaim or "-" in text or text.startswith((" ", "+", "− ")):
        return None
    try:
        read = list(map(_as_written, tokens(plain(text), _RAISED_LETTERS, "", _own_token)))
        if not all(token.kind in _KINDS for token in read):
            return None
        return Formula(text, _set(expression(read)))
    except (Refusal, _Doubt):
        return None


class _Doubt(Exception):
    """The text has two meanings, or one that is not set here."""


def _own_token(text: str) -> Token | None:
    """An answer has few letters, no relation inside it, and no function like P(…)."""
    if text[0] in _LOOSE:
        return Token("compare", text[0], tree=Tree("", text=text[0]))
    if called := _CALLED.match(text):
        return Token("function", called[0], tree=Tree(f"{called[0]}()"))
    if (letter := _LETTER.match(text)) and not re.match(r"C[(\d]", text):
        return Token("letter", letter[0], tree=Tree("letter", text=letter[0]))
    return None


def _as_written(token: Token) -> Token:
    """The tree is to keep a number's marks, and 5C2 apart from C(5, 2)."""
    if token.kind == "counting":
        return token._replace(tree=Tree(f"n{token.tree.kind}k"))
    if token.kind == "value" and token.tree.kind == "number" and token.text[-1].isdigit():
        return token._replace(tree=Tree("number", text=token.text.replace(" ", "\xa0")))
    if token.kind == "value" or (token.kind in _SIGNS and re.search("[a-zA-Z]", token.text)):
        raise _Doubt
    return token


def _set(tree: Tree) -> str:
    match tree:
        case Tree("number", _, text):
            return omml.numeral(text)
        case Tree("letter", _, text):
            letter, index = omml.symbols(text[0]), unicodedata.normalize("NFKC", text[1:])
            return omml.indexed(letter, omml.symbols(index)) if index else letter
        case Tree("compare", (first, *others), signs):
            sides = [_set(first)]
            line = sides[0]
            for sign, side in zip(signs, map(_set, others), strict=True):
                if sign != "=" or side != sides[-1]:  # stacked, 5 ÷ 14 = 5/14 says one thing twice
                    line += (omml.words(" | ") if sign == "|" else omml.symbols(sign)) + side
                sides.append(side)
            return line
        case Tree("+" | "-" | "*" as sign, parts):
            written = {"-": "−", "*": numbers.with_signs("×").replace("·", "⋅")}.get(sign, sign)
            return omml.symbols(written).join(map(_set, parts))
        case Tree("run", parts):
            return "".join(map(_set, parts))
        case Tree("minus", (part,)):
            return omml.symbols("−") + _set(part)
        case Tree("/" | "in", (Tree("minus", (top,)), bottom)):
            return _set(node("minus", node("/", top, bottom)))
        case Tree("/" | "in", (top, bottom)):
            return omml.fraction(_bare(top), _bare(bottom))
        case Tree("^", (base, exponent)):
            return omml.power(_set(base), _bare(exponent))
        case Tree("√", (radicand,)):
            return omml.root(_bare(radicand))
        case Tree("!", (part,)):
            return _set(part) + omml.words("!")
        case Tree("%", (part,)):
            return _set(part) + omml.words(numbers.with_percent_sign(""))
        case Tree("brackets", (Tree("C", (things, chosen)),)):
            return omml.binomial(_set(things), _set(chosen))
        case Tree("nCk", (things, chosen)):
            return omml.indexed_in_front(_set(things), omml.indexed(omml.words("C"), _set(chosen)))
        case Tree("brackets", (part,)):
            return omml.bracketed(_set(part))
        case Tree("either", (Tree("ln", (argument,)), Tree("log10"))):
            return omml.words("log") + _set(argument)
        case Tree("exp" | "ln" | "Φ" | "Var()" as name, (Tree("brackets") as argument,)):
            return omml.words(name.removesuffix("()")) + _set(argument)
        case Tree(name, (argument,)) if name.endswith("()"):
            return omml.symbols(name[0]) + _set(argument)
    raise _Doubt


def _bare(tree: Tree) -> str:
    """Where a bar or a raised place holds it together. A binomial coefficient keeps its own."""
    inside = without_brackets(tree)
    return _set(tree if inside.kind == "C" else inside)
