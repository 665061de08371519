"""Cuts typed text into tokens. Whatever is not one is named."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dicebook.answers.numerals import STARTS, numeral_at
from dicebook.answers.tree import Tree
from dicebook.answers.words import LONGEST, WORDS
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _, all_of

RELATIONS = ("≥", "≤", ">", "<")

_SAME_SIGNS = str.maketrans("⋅∙•∗✕⁄∕⌟−–—‐‑‒、。’", "···*×///------,.'")
# Other compatibility forms would lose their meaning: 6² would be 62, and ①5 would be 15.
_SAME_LETTERS = ("<wide>", "<narrow>", "<font>")
# What TeX and Python put around a formula or in front of a word. \over reaches too far to read.
_MARKUP = (
    r"\\(?:left|right|boxed|mathrm|[,;! ()[\]]|(?!over)(?=[a-zA-Z%]))|[$`€¥£]|\{\}"
    r"|\b(?:math|sp|sympy|np)\.(?:float64|int64|(?=[a-zA-Z]))"
)
_RAISED = "⁺⁻⁽⁾⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏᵐˢᵗ"
_LOWERED = "₊₋₀₁₂₃₄₅₆₇₈₉ₙₖₘₛₜᵣ"
_LATIN = "a-zA-ZäöüßÄÖÜ"
# p, m₃, σ², E[W] or P(X ≥ 1). C(5, 2) and Φ(1) are values.
_NAME = (
    r"(?:(?i:var|cov|pr|sd|se)|(?i:[σχsx]|chi|sigma)(?:²|\^2)|sigma|mu|\|\w\||[a-zA-Zα-ω])"
    rf"(?:_?[0-9{_LOWERED}]+|_[a-zA-Z]|_\{{\w+\}})?"
    r"(?:(?<!C)(?:\((?:[^()]|\([^()]*\))*\)|\[[^][]*\]))?"
)
_NAMED = rf"{_NAME}(?= ?(?:[=≈≒<>≤≥≦≧は]|:(?: |=)| (?:is|ist|[gl]eq?) ))"
_ON_ROUNDING = (
    r"(?i)(?:to |auf |有効数字|小数第)?[0-9]{1,2} ?(?:s\.? ?f|d\.? ?p|sig\.? ?figs?"
    r"|significant (?:figures|digits)|decimal places|(?:nachkomma|dezimal)?stellen"
    r"|桁|位まで)(?![a-z])"
)


class Token(NamedTuple):
    kind: str
    text: str
    spaced: bool = False
    """Whether a space stands before it."""
    tree: Tree = Tree("")


def plain(text: str) -> str:
    """The text in ordinary letters, with one sign for each operation and single spaces."""
    narrow = "".join(
        unicodedata.normalize("NFKC", sign)
        if unicodedata.decomposition(sign).startswith(_SAME_LETTERS)
        else sign
        for sign in text
        if unicodedata.category(sign) != "Cf"
    )
    signs = unicodedata.normalize("NFC", narrow).translate(_SAME_SIGNS).replace("{,}", ",")
    return " ".join(re.sub(_MARKUP, " ", signs).split())


def tokens(
    text: str, letters: str, thousands: str, own: Callable[[str], Token | None] | None = None
) -> list[Token]:
    """The tokens of `plain` text. `letters` are those of a formula.

    `own` gives the token that some text starts with, if that is one which no answer has.
    """
    found: list[Token] = []
    place = 0
    while place < len(text):
        spaced = text[place] == " "
        place += spaced
        if own and (token := own(text[place:])):
            found.append(token._replace(spaced=spaced))
            place += len(token.text)
            continue
        (first, *others), end = _next(text, place, letters, thousands, found)
        if first.kind == "pair" and (parted := _with_two_arguments(text, end)):
            text = parted
        elif first.kind == "pair" and first.tree.kind in ("C", "P", "H"):
            first = first._replace(kind="counting")  # as in 5C2
        elif first.kind == "!" and first.text.isalpha() and text[end : end + 1] == "(":
            first = first._replace(kind="function", tree=Tree("!"))  # as in factorial(5)
        elif (
            first.kind == "-" and spaced and found[-1].kind == "idle" and text[end : end + 1] == " "
        ):
            raise unknown(first.text, "")  # in "Mean - 2" it may be a dash
        elif first.kind == "/" and spaced and text[end : end + 1] == " ":
            first = first._replace(kind="÷")  # 1/15 / 8/15 divides two fractions
        elif first.kind == "letter" and spaced and found[-1].kind == ")":
            found.append(Token("*", " "))  # in n!/(k! m!) p, the divisor has ended
        found += [first._replace(spaced=spaced), *others]
        place = end
    return found


def unknown(word: str, letters: str) -> Refusal:
    if letters:
        return Refusal(
            _(
                "I cannot read {word}. Use numbers and only these letters: {letters}.",
                word=quoted(word),
                letters=all_of(sorted(letters)),
            )
        )
    return Refusal(
        _(
            "I cannot read {word} here. Please give just a number or a calculation.",
            word=quoted(word),
        )
    )


def _next(
    text: str, place: int, letters: str, thousands: str, before: list[Token]
) -> tuple[list[Token], int]:
    sign, rest = text[place], text[place:]
    last = before[-1].kind if before else "="

    def bracketed(inside: str) -> Iterator[Token]:
        yield Token("(", sign)
        yield from tokens(plain(unicodedata.normalize("NFKC", inside)), letters, thousands)
        yield Token(")", sign)

    if note := re.match(_ON_ROUNDING, rest):
        return [Token("idle", note[0])], place + note.end()
    if sign in STARTS or (
        re.match("[.,][0-9]", rest) and last not in ("value", "letter", ")", "%")
    ):
        tree, end = numeral_at(text, place, thousands)
        return [Token("value", text[place:end], tree=tree)], end
    if name := _name(rest, letters, last):
        return [Token("name", name)], place + len(name)
    if power := re.match(f"([{_RAISED}]+)|の([^の乗]+)乗", rest):
        return [Token("^", sign), *bracketed(power[1] or power[2])], place + power.end()
    if count := re.match(f"[{_LOWERED}]+" + ("" if last == "counting" else "(?=[CPH])"), rest):
        return list(bracketed(count[0])), place + count.end()
    return _word(rest, letters, place)


def _name(rest: str, letters: str, last: str) -> str | None:
    """What the value is called, as in ``P(X = 3) = …`` or ``42 ≤ n``."""
    if last in ("=", "or", ",", ":", "idle") and (name := re.match(_NAMED, rest)):
        # n(n − 1) = … is the first step of a calculation.
        return None if name[0][0] in letters and name[0][1:2] == "(" else name[0]
    is_last = last in RELATIONS and re.fullmatch("[a-zA-Z]", rest) and rest.lower() not in letters
    return rest if is_last else None


def _word(rest: str, letters: str, place: int) -> tuple[list[Token], int]:
    spelt = re.match(f"[{_LATIN}]*", rest)[0].lower()  # type: ignore[index]
    # In a formula, letters stand side by side, and so do the C of nCk, e, and x for times.
    if spelt[:1] in set(letters) and (
        set(spelt) <= set(letters) or (spelt not in WORDS and set(spelt) <= set(f"{letters}cex"))
    ):
        return [Token("letter", rest[0], tree=Tree("letter", text=spelt[0]))], place + 1
    in_run = bool(letters) and spelt not in WORDS and set(spelt) <= set(f"{letters}cex")
    for length in range(1 if in_run and spelt else min(LONGEST, len(rest)), 0, -1):
        word = rest[:length]
        # The small φ is the density, and sqrt[3] is a cube root.
        is_whole = in_run or not re.match(rf"[{_LATIN}]{{2}}|[0-9]{{2}}|t\[", rest[length - 1 :])
        if is_whole and (entry := WORDS.get(word if word == "Φ" else word.lower())):
            kind, tree = entry
            opening = [Token("(", word)] if word in ("⌈", "⌊") else []
            return [Token(kind, word, tree=tree or Tree("")), *opening], place + length
    raise unknown(re.match(f"[{_LATIN}]+|[^\\W\\d_]+|.", rest)[0], letters)  # type: ignore[index]


def _with_two_arguments(text: str, start: int) -> str | None:
    """The text, if two arguments start here. The comma in C(5,2) is no decimal mark."""
    depth, commas = 0, []
    for place in range(start + (text[start : start + 1] == " "), len(text)):
        depth += (text[place] in "([{") - (text[place] in ")]}")
        if depth < 1:
            break
        if depth == 1 and text[place] in ",;":
            commas.append(place)
    if len(commas) == 1:
        return f"{text[: commas[0]]};{text[commas[0] + 1 :]}"
    return text if commas or text[start : start + 1] == "{" else None
