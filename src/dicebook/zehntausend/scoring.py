"""Which dice may be set aside, and what they are worth."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from dicebook.support.arguments import whole_number
from dicebook.support.refusal import Refusal
from dicebook.throws import Throw, ThrowLike, parse, spell, subsets, weights, without
from dicebook.wording.sentences import ngettext
from dicebook.zehntausend.combination import Combination, combinations
from dicebook.zehntausend.rules import Rules, as_rules

Split: TypeAlias = tuple[Combination, ...]


def keeps(throw: ThrowLike, rules: Rules | str = "five_dice") -> dict[Throw, int]:
    """Every legal keep with its points; empty on a bust.

    >>> keeps("12356")
    {(1,): 100, (5,): 50, (1, 5): 150}
    """
    rules = as_rules(rules)
    throw, splits = _checked(throw, rules), best_splits(rules)
    return {keep: worth(splits[keep]) for keep in subsets(throw) if keep and keep in splits}


def score(throw: ThrowLike, rules: Rules | str = "five_dice") -> int:
    """The points of the best legal keep; 0 on a bust.

    >>> score("44415")
    550
    """
    return max(keeps(throw, rules).values(), default=0)


def split(throw: ThrowLike, rules: Rules | str = "five_dice") -> Split:
    """The combinations that make up the throw's `score`, largest first.

    >>> [part.label for part in split("44415")]
    ['Three 4s', 'A 1', 'A 5']
    """
    legal = keeps(throw, rules)
    best = max(legal, key=lambda keep: (legal[keep], len(keep)), default=())
    return tuple(sorted(best_splits(as_rules(rules))[best], key=lambda part: -part.points))


def idle_dice(throw: ThrowLike, rules: Rules | str = "five_dice") -> Throw:
    """The dice that the best split leaves out."""
    return without(throw, [face for part in split(throw, rules) for face in part.throw])


def bust_probability(dice: int, rules: Rules | str = "five_dice") -> Fraction:
    """The chance that nothing scores when this many dice are rolled.

    >>> bust_probability(2)
    Fraction(4, 9)
    """
    rules = as_rules(rules)
    dice = whole_number(dice, "dice", 1, rules.dice)
    busts = sum(weight for throw, weight in weights(dice).items() if not keeps(throw, rules))
    return Fraction(busts, 6**dice)


@lru_cache(maxsize=64)
def best_splits(rules: Rules) -> Mapping[Throw, Split]:
    """Every set of dice that combinations can use up, with its most valuable split."""
    best: dict[Throw, Split] = {(): ()}
    for size in range(rules.dice):
        for keep in [keep for keep in best if len(keep) == size]:
            for combination in combinations(rules):
                grown = tuple(sorted(keep + combination.throw))
                parts = (*best[keep], combination)
                if len(grown) <= rules.dice and worth(parts) > worth(best.get(grown, ())):
                    best[grown] = parts
    return best


def worth(parts: Split) -> int:
    """The points of a split."""
    return sum(part.points for part in parts)


def _checked(throw: ThrowLike, rules: Rules) -> Throw:
    faces = parse(throw)
    if len(faces) > rules.dice:
        raise Refusal(
            ngettext(
                "These rules use {count} die, but {throw} has {found}.",
                "These rules use {count} dice, but {throw} has {found}.",
                rules.dice,
                throw=spell(faces),
                found=len(faces),
            )
        )
    return faces
