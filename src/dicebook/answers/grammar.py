"""The one grammar of numbers and formulas, from the tightest rule to the loosest.

Where people write the same signs for two things, as in 1/np, it keeps both in an "either".
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple

import parsy
from parsy import seq

from dicebook.answers.tokens import RELATIONS, Token, unknown
from dicebook.answers.tree import Tree, is_whole, node
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

MAX_DEPTH = 10

Parser = Any
_TURNED = dict(zip("≥≤><", "≤≥<>", strict=True))


class Statement(NamedTuple):
    tree: Tree
    relation: str = ""
    """For a bound, how the quantity stands to the tree: ≥, ≤, > or <."""
    cut_off: bool = False
    """Whether dots say that more digits follow."""
    is_offered: bool = False
    """Whether only "or" or a comma stands before it, so that it may be a second guess."""


def statements(tokens: Sequence[Token], letters: str) -> list[Statement]:
    """An answer and its restatements, as in ``p = 1/6, about 17%``."""
    if [token.kind for token in tokens] == ["value"]:  # most answers, and far quicker
        return [Statement(tokens[0].tree)]
    return list(_parsed(_ANSWER, tokens, letters, _unreadable))


def expression(tokens: Sequence[Token], unreadable: Callable[[], Refusal] | None = None) -> Tree:
    """One calculation, with no words around it."""
    tree: Tree = _parsed(_EXPRESSION, tokens, "", unreadable or _unreadable)
    return tree


def _parsed(
    parser: Parser, tokens: Sequence[Token], letters: str, unreadable: Callable[[], Refusal]
) -> Any:  # noqa: ANN401
    _check_brackets(tokens)
    try:
        return parser.parse(tokens)
    except parsy.ParseError as error:
        at_fault = tokens[min(error.index, len(tokens) - 1)]
        if at_fault.text[0].isalpha() and at_fault.tree.kind not in ("letter", "dice"):
            raise unknown(at_fault.text, letters) from None
        raise unreadable() from None


def _unreadable() -> Refusal:
    return Refusal(
        _("I cannot read that. Try a fraction, a decimal, a percentage or a short calculation.")
    )


def depths(tokens: Sequence[Token]) -> list[int]:
    """How many brackets are open after each token."""
    return list(accumulate((token.kind == "(") - (token.kind == ")") for token in tokens))


def _check_brackets(tokens: Sequence[Token]) -> None:
    opened = depths(tokens)
    if max(opened) > MAX_DEPTH:
        raise Refusal(_("That has too many brackets for me. Please simplify it a little."))
    if min(opened) < 0:
        raise Refusal(_("A bracket is never opened."))
    if opened[-1]:
        raise Refusal(_("A bracket is never closed."))


def _token(*kinds: str) -> Parser:
    return parsy.test_item(lambda token: token.kind in kinds, kinds[0])


def _chain(
    operand: Parser, signs: Sequence[str], join: Callable[[Tree, Token, Tree], Tree]
) -> Parser:
    """Operands with signs between them, from left to right."""
    return seq(operand, seq(_token(*signs), operand).many()).combine(
        lambda first, rest: reduce(lambda left, step: join(left, *step), rest, first)
    )


def _apply(function: Token, *arguments: Tree) -> Tree:
    if function.tree.kind == "log":
        return node("either", node("ln", *arguments), node("log10", *arguments))
    return node(function.tree.kind, *arguments)


def _suffixed(tree: Tree, suffix: Token) -> Tree:
    return node("scale", tree, suffix.tree) if suffix.kind == "scale" else node(suffix.kind, tree)


def _signed(signs: Sequence[Token], tree: Tree) -> Tree:
    return node("minus", tree) if sum(sign.kind == "-" for sign in signs) % 2 else tree


def _power(base: Tree, exponents: Sequence[Sequence[Any]], percent: Token | None) -> Tree:
    """2^3^2 is worked out from the right."""
    raised = None
    for signs, exponent in reversed(exponents):
        raised = _signed(signs, node("^", exponent, raised) if raised else exponent)
    power = node("^", base, raised) if raised else base
    return node("%", power) if percent else power


def _factor(first: Token, functions: Sequence[Token], tree: Tree) -> tuple[Token, Tree]:
    return first, reduce(lambda inner, f: _apply(f, inner), reversed(functions), tree)


def _run(
    signs: Sequence[Token], first: tuple[Token, Tree], rest: Sequence[tuple[Token, Tree]]
) -> Tree:
    """Factors with no sign between them, like 2np(1 − p). Each comes with its first token."""
    parts = [first[1]]
    for token, tree in rest:
        if token.kind == "letter" and not token.spaced and _may_reach_on(parts[-1]):
            base, exponent = parts[-1].parts
            wider = node("^", base, node("run", exponent, tree))
            parts[-1] = node("either", wider, node("run", parts[-1], tree))
        else:
            parts.append(tree)
    parts[0] = _signed(signs, parts[0])
    return node("run", *parts) if parts[1:] else parts[0]


def _may_reach_on(tree: Tree) -> bool:
    """Whether an exponent may take in the next letter, as in (5/6)^2n. In p^2q it does not."""
    if tree.kind != "^":
        return False
    base, exponent = tree.parts
    return exponent.kind != "brackets" and (base.kind != "letter" or exponent.kind == "minus")


def _divide(top: Tree, bottom: Tree) -> Tree:
    whole = node("/", top, bottom)
    # 5!/2!2! divides by both, wherever it is written.
    if bottom.kind != "run" or all(part.kind == "!" for part in bottom.parts):
        return whole
    first, *others = bottom.parts
    return node("either", whole, node("run", node("/", top, first), *others))


def _fraction(left: Tree, sign: Token, right: Tree) -> Tree:
    if sign.kind == "分の":
        fraction = node("in" if right.text == "1" else "/", right, left)
        if right.kind != "^":
            return fraction
        base, exponent = right.parts
        return node("either", node("^", node("/", base, left), exponent), fraction)
    if left.kind == "^" and left.parts[1].text == "1":  # 30^1/2
        root = node("^", left.parts[0], node("/", left.parts[1], right))
        return node("either", root, node("/", left.parts[0], right))
    if right.kind == "%" and left.kind != "%":  # 50/3%
        return node("either", node("%", node("/", left, *right.parts)), node("/", left, right))
    if left.kind == "/" and left.parts[0].kind == "/" and left.parts[1] != right:  # 1/15/8/15
        by_fraction = node("/", left.parts[0], node("/", left.parts[1], right))
        return node("either", by_fraction, node("/", left, right))
    return _divide(left, right)


def _product(left: Tree, sign: Token, right: Tree) -> Tree:
    if sign.kind == ":" and left.text == "1" and right.kind == "number":  # 1:114 may be rounded
        return node("in", left, right)
    return _divide(left, right) if sign.kind in ("÷", ":") else node("*", left, right)


def _ratio(left: Tree, sign: Token, right: Tree) -> Tree:
    if sign.kind == "choose":
        return node("C", left, right)
    if {left.kind, right.kind} & {"+", "-"}:  # it is not clear how far the word reaches
        raise _unreadable()
    # 12 of 18 is a share, and 1/3 of 18 is 6.
    return node("in" if sign.kind == "in" or is_whole(left) else "*", left, right)


def _comparison(first: Tree, rest: Sequence[tuple[Token, Tree]]) -> Tree:
    signs = "".join(sign.tree.text for sign, _tree in rest)
    return Tree("compare", (first, *(tree for _sign, tree in rest)), signs) if rest else first


def _statement(
    words: Sequence[Token],
    before: Token | None,
    tree: Tree,
    dots: Sequence[Token],
    after: str | None,
) -> Statement:
    kinds = {word.kind for word in words}
    return Statement(
        node("%", tree) if dots[1:] else tree,  # 33.3…%
        before.kind if before else after or "",
        bool(dots),
        "or" in kinds or ("," in kinds and "=" not in kinds),
    )


_EXPRESSION = parsy.forward_declaration()
_OPEN, _CLOSE, _PLUS_OR_MINUS = _token("("), _token(")"), _token("+", "-").many()
_BRACKETS = seq(_OPEN, _EXPRESSION, _CLOSE).map(lambda found: node("brackets", found[1]))
_CALL = seq(_token("function"), _BRACKETS).combine(_apply)
# C(5, 2), or TeX's \frac{1}{6}. Both begin alike, and no bracket is ever parsed twice.
_PAIR = seq(
    _token("pair"), _OPEN, _EXPRESSION, _token(",") | seq(_CLOSE, _OPEN), _EXPRESSION, _CLOSE
).map(lambda found: node("brackets", _apply(*found[::2])))
_ATOM = parsy.alt(_token("value", "letter").map(lambda token: token.tree), _BRACKETS, _CALL, _PAIR)

_SUFFIXED = seq(_ATOM, _token("!").at_most(1), _token("scale", "%").many()).combine(
    lambda tree, factorial, scales: reduce(_suffixed, factorial + scales, tree)
)
_COUNTED = _chain(_SUFFIXED, ["counting"], lambda n, sign, k: _apply(sign, n, k))
_EXPONENT = _token("^") >> seq(_PLUS_OR_MINUS, _ATOM)
_POWER = seq(_COUNTED, _EXPONENT.many(), _token("%").optional()).combine(_power)
_BARE_FUNCTION = _token("function") << _OPEN.should_fail("a call")
_FACTOR = seq(parsy.peek(parsy.any_char), _BARE_FUNCTION.many(), _POWER).combine(_factor)
# The 2 in (5/6)2 or n2 may be an exponent that has slipped.
_LATER_FACTOR = seq(_token("value"), _token("^", "!", "counting").should_fail("a bare number"))
_RUN = seq(
    _PLUS_OR_MINUS, _FACTOR, (_LATER_FACTOR.should_fail("a factor") >> _FACTOR).many()
).combine(_run)
_FRACTION = _chain(_RUN, ["/", "分の"], _fraction)
_PRODUCT = _chain(_FRACTION, ["*", "times", "÷", ":"], _product)
_SUM = _chain(_PRODUCT, ["+", "-"], lambda left, sign, right: node(sign.kind, left, right))
_UNIT = _token("idle").many()
_RATIO = seq(_SUM, seq(_UNIT >> _token("in", "of", "choose") << _UNIT, _SUM).optional()).combine(
    lambda left, rest: _ratio(left, *rest) if rest else left
)
# Only dice have tokens that compare. In an answer, ≥ makes a bound of a statement.
_EXPRESSION.become(seq(_RATIO, seq(_token("compare"), _RATIO).many()).combine(_comparison))

_BEFORE = _token("idle", "name", "=", "or", ",", ":", "of").many()
_DOTS = (_token("…").times(1) + _token("%").at_most(1)).optional(())
_AFTER = (
    _token("idle", "times", "of", "in") >> _token("idle", "times", "of", "in", "!").many()
).optional()
_RELATION = _token(*RELATIONS)
_RELATION_AFTER = parsy.alt(
    _token(*(f"or {sign}" for sign in RELATIONS)).map(lambda token: token.kind[-1]),
    (_RELATION << _token("name")).map(lambda token: _TURNED[token.kind]),
)
_STATEMENT = (
    parsy.alt(
        seq(_BEFORE, _RELATION << _BEFORE, _EXPRESSION, _DOTS, parsy.success(None)),
        seq(
            _BEFORE, parsy.success(None), _EXPRESSION, _DOTS, (_AFTER >> _RELATION_AFTER).optional()
        ),
    ).combine(_statement)
    << _AFTER
)
_JOINT = parsy.peek(_token("=", "or", ","))
_ANSWER = _STATEMENT.sep_by(_JOINT, min=1) << _token("idle", "=", "or", ",").many()
