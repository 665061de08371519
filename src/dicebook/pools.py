"""How many outcomes give each value of a calculation with dice.

All limits are checked before anything is counted, so that a refusal comes at once.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, floor, prod
from typing import Any, NamedTuple, TypeAlias

from dicebook.answers import arithmetic
from dicebook.answers.dice import Pool, pool_of, pools_in
from dicebook.answers.tree import Tree, written
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_DICE = 1000
MAX_SUM = 10_000
MAX_KEEPING = 100
MAX_KEEPING_WORK = 40_000
MAX_PAIRS = 300_000
MAX_VALUE = 10**12

Value: TypeAlias = int | Fraction
Counts: TypeAlias = Mapping[Value, int]

_RELATIONS = {
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "≠": operator.ne,
}
_OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "brackets": operator.pos,
    "+": operator.add,
    "-": operator.sub,
    "minus": operator.neg,
    **dict.fromkeys(("*", "run"), lambda *factors: prod(factors)),
    "/": Fraction,
    "max": max,
    "min": min,
    "floor": floor,
    "ceil": ceil,
}
# A pair of fractions takes about so many times the work of two whole numbers.
_FRACTION_WORK = 10


class _Extent(NamedTuple):
    """Bounds on a part's values, and on the pairs that it takes to count them."""

    low: Value
    high: Value
    values: int
    is_whole: bool = True
    pairs: int = 0


def counts_of(tree: Tree) -> Counts:
    """The counts add up to the number of equally likely outcomes."""
    check_limits(tree)
    return _counts(tree)


def holds(signs: str, *values: Value) -> bool:
    """Whether each of the `signs` is true of the values beside it."""
    return all(_RELATIONS[sign](*pair) for sign, pair in zip(signs, pairwise(values), strict=True))


def keeps_some(tree: Tree) -> bool:
    """Whether counting needs icepool, which a browser has to fetch."""
    return any(pool.kept < pool.dice for pool in pools_in(tree))


def check_limits(tree: Tree) -> None:
    pools = pools_in(tree)
    if sum(pool.dice for pool in pools) > MAX_DICE:
        raise Refusal(_("Please use at most {limit} dice in all.", limit=MAX_DICE))
    if large := next((pool for pool in pools if pool.dice * pool.sides > MAX_SUM), None):
        raise Refusal(
            _(
                "Dice times sides may come to {limit} at most, unlike in {dice}.",
                limit=MAX_SUM,
                dice=quoted(str(large)),
            )
        )
    keeping = [pool for pool in pools if pool.kept < pool.dice]
    if any(max(pool.dice, pool.sides) > MAX_KEEPING for pool in keeping):
        raise Refusal(
            _(
                "To keep some dice, roll at most {limit}, with at most {limit} sides.",
                limit=MAX_KEEPING,
            )
        )
    if sum(pool.dice * pool.sides * pool.kept for pool in keeping) > MAX_KEEPING_WORK:
        raise Refusal(
            _(
                "Dice times sides times kept dice may come to {limit} at most.",
                limit=MAX_KEEPING_WORK,
            )
        )
    if _extent(tree).pairs > MAX_PAIRS:
        raise Refusal(
            _(
                "That would pair more than {limit} values. Use fewer dice or sides.",
                limit=MAX_PAIRS,
            )
        )


def _is_constant(tree: Tree) -> bool:
    return tree.kind not in ("dice", "compare") and all(map(_is_constant, tree.parts))


def _constant(tree: Tree) -> Value:
    return _plain(arithmetic.value(tree, {}))


def _plain(value: Value) -> Value:
    return int(value) if value.denominator == 1 else value


def _operation(tree: Tree) -> Callable[..., Any]:
    if tree.kind == "compare":
        return lambda *values: int(holds(tree.text, *values))
    if tree.kind not in _OPERATIONS or (tree.kind == "/" and not _is_constant(tree.parts[1])):
        raise Refusal(
            _(
                "I cannot work out {part}. Dice can be added, subtracted, multiplied, compared, "
                "and divided by a number.",
                part=quoted(written(tree)),
            )
        )
    if tree.kind == "/" and not _constant(tree.parts[1]):
        raise Refusal(_("That divides by zero."))
    return _OPERATIONS[tree.kind]


def _extent(tree: Tree) -> _Extent:
    if tree.kind == "dice":
        pool = pool_of(tree.text)
        return _Extent(pool.kept, pool.kept * pool.sides, pool.kept * (pool.sides - 1) + 1)
    if _is_constant(tree):
        value = _constant(tree)
        extent = _Extent(value, value, 1, isinstance(value, int))
    else:
        extent = _joint_extent(tree)
    if max(-extent.low, extent.high) > MAX_VALUE:
        raise Refusal(_("The values may reach {limit} at most.", limit=MAX_VALUE))
    return extent


def _joint_extent(tree: Tree) -> _Extent:
    operation, parts = _operation(tree), list(map(_extent, tree.parts))
    pairs, in_whole = prod(part.values for part in parts), all(part.is_whole for part in parts)
    work = sum(part.pairs for part in parts) + pairs * (1 if in_whole else _FRACTION_WORK)
    if tree.kind == "compare":
        return _Extent(0, 1, 2, pairs=work)
    if work > MAX_PAIRS:  # a long product has too many corners, too
        return _Extent(0, 0, pairs, pairs=work)
    corners = [operation(*ends) for ends in product(*({part.low, part.high} for part in parts))]
    low, high = min(corners), max(corners)
    is_whole = tree.kind in ("floor", "ceil") or (in_whole and tree.kind != "/")
    return _Extent(
        low, high, min(pairs, int(high - low) + 1) if is_whole else pairs, is_whole, work
    )


def _counts(tree: Tree) -> Counts:
    if tree.kind == "dice":
        pool = pool_of(tree.text)
        return _of_sum(pool.dice, pool.sides) if pool.kept == pool.dice else _of_kept(pool)
    if _is_constant(tree):
        return {_constant(tree): 1}
    operation, parts = _operation(tree), list(map(_counts, tree.parts))
    counts: dict[Value, int] = defaultdict(int)
    for values, ways in zip(product(*parts), product(*(p.values() for p in parts)), strict=True):
        counts[operation(*values)] += prod(ways)
    return {_plain(value): counts[value] for value in sorted(counts)}


def _of_sum(dice: int, sides: int) -> Counts:
    """The coefficients of P = ((1 − xˢ) / (1 − x))ⁿ, each from three earlier ones.

    Compare the powers of x in P′ (1 − x)(1 − xˢ) = n P (1 − s xˢ⁻¹ + (s − 1) xˢ). icepool adds one
    die at a time, by recursion, and its stack does not hold a thousand.
    """
    top = dice * (sides - 1)
    ways = [0] * sides + [1]
    for k in range(top):
        step = (k + dice) * ways[-1] + (k + 1 - sides - dice * sides) * ways[-sides]
        ways.append((step + (top + sides - k) * ways[-sides - 1]) // (k + 1))
    return dict(enumerate(ways[sides:], dice))


def _of_kept(pool: Pool) -> Counts:
    import icepool

    rolled = icepool.d(pool.sides).pool(pool.dice)
    kept = rolled.highest(pool.kept) if pool.highest else rolled.lowest(pool.kept)
    return dict(kept.sum().items())
