"""Reading, counting, weighting and rolling throws.

A *throw* is a sorted tuple of faces. Many ordered outcomes give the same throw; their number
is its *weight*.
"""

import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from enum import Enum
from functools import cache
from itertools import combinations, combinations_with_replacement, islice
from math import factorial, prod
from numbers import Integral
from types import MappingProxyType
from typing import TypeAlias

from dicebook.support.arguments import checked_seed, several, whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws.any_dice import probability
from dicebook.wording.sentences import N_, _, ngettext, translate

__all__ = [
    "FACES",
    "MAX_DICE",
    "Cup",
    "Pattern",
    "Throw",
    "ThrowLike",
    "groups",
    "parse",
    "pattern",
    "pattern_weights",
    "probability",
    "spell",
    "subsets",
    "weights",
    "without",
]

Throw: TypeAlias = tuple[int, ...]
ThrowLike: TypeAlias = str | Iterable[int]

FACES = (1, 2, 3, 4, 5, 6)
MAX_DICE = 10
_MAX_TEXT = 200

_PIPS = str.maketrans("⚀⚁⚂⚃⚄⚅−–—‐ー", "123456-----")
_BETWEEN_FACES = re.compile(r"""[\s,;:/|+_、。・·()\[\]{}"'.\ufe0e\ufe0f-]""")
# These look like separated faces but are numbers: 1.5 and -2.
_NOT_A_FACE = re.compile(r"\d+\.\d+|(?<![\d.])\.\d+|(?<![\d-])-\d+")
_DOTTED = re.compile(r"\d(\.\d){2,}")


def parse(throw: ThrowLike, dice: int | None = None) -> Throw:
    """Read a throw from text, a list or an array, and sort it.

    ``"33355"``, ``"3, 3, 3, 5, 5"``, ``"3-3-3-5-5"``, ``"３、３、３、５、５"`` and ``"⚂⚂⚂⚄⚄"``
    are one throw. It may hold 1 to 10 dice, or exactly `dice` if that is given.

    >>> parse("5, 3, 3, 5, 3")
    (3, 3, 3, 5, 5)
    """
    faces = parse_keep(throw)
    if not faces:
        raise Refusal(_("There are no dice to read. Write a throw like 33355."))
    if dice is not None and len(faces) != dice:
        dice = whole_number(dice, "dice", 0, MAX_DICE)
        raise Refusal(
            ngettext(
                "Expected {count} die, but {throw} has {found}.",
                "Expected {count} dice, but {throw} has {found}.",
                dice,
                throw=spell(faces),
                found=len(faces),
            )
        )
    return faces


def parse_keep(keep: ThrowLike) -> Throw:
    """Like `parse`, but no dice at all is allowed."""
    if type(keep) is tuple:  # by far the commonest case, so it goes first
        values = list[object](keep[: MAX_DICE + 1])
    elif isinstance(keep, str):
        values = _read_text(keep)
    elif isinstance(keep, Iterable) and not isinstance(keep, bytes | Mapping | Set):
        values = list(islice(keep, MAX_DICE + 1)) if getattr(keep, "ndim", 1) else [keep]
    else:
        raise Refusal(
            _(
                "A throw is text like '33355' or a list like [3, 3, 3, 5, 5], not {value}.",
                value=quoted(keep),
            )
        )
    if len(values) > MAX_DICE:
        raise Refusal(
            _(
                "A throw holds at most {limit} dice, but {value} has more.",
                limit=MAX_DICE,
                value=quoted(keep),
            )
        )
    return tuple(sorted(map(_face, values)))


def _read_text(text: str) -> list[object]:
    return list(split_faces(text, by_digit=True))


def split_faces(text: str, by_digit: bool) -> list[str]:
    """Each sign, or all between two separators. A number like 1.5 comes alone, to be refused."""
    if len(text) > _MAX_TEXT:
        raise Refusal(
            _(
                "A throw is at most {limit} characters, not {length}.",
                limit=_MAX_TEXT,
                length=len(text),
            )
        )
    plain = unicodedata.normalize("NFKC", text).translate(_PIPS).strip()
    if not _DOTTED.fullmatch(plain) and (number := _NOT_A_FACE.search(plain)):
        return [number.group()]
    pieces = _BETWEEN_FACES.split(plain)
    return list("".join(pieces) if by_digit else filter(None, pieces))


def _face(value: object) -> int:
    if type(value) is int and value in FACES:
        return value
    if isinstance(value, str) and len(value.strip()) == 1:
        digit = value.strip().translate(_PIPS)
        value = int(digit) if digit.isdecimal() else value
    return whole_number(value, _("A die's face"), 1, 6)


def spell(throw: ThrowLike) -> str:
    """Write dice as the book does, in the order given: ``3-3-3-5-5``.

    >>> spell((2, 4, 6))
    '2-4-6'
    """
    values = _read_text(throw) if isinstance(throw, str) else several(throw, "throw")
    # Any whole number passes, since dice with more sides are spelt too.
    return "-".join(str(v if isinstance(v, Integral) else _face(v)) for v in values)


def groups(throw: ThrowLike) -> tuple[int, ...]:
    """The sizes of the groups of equal dice, largest first: ``(3, 2)`` for 3-3-3-5-5.

    >>> groups("22556")
    (2, 2, 1)
    """
    faces = parse(throw)
    return tuple(sorted(map(faces.count, set(faces)), reverse=True))


def subsets(throw: ThrowLike) -> tuple[Throw, ...]:
    """Every distinct choice of dice from a throw, from none to all.

    >>> subsets("115")
    ((), (1,), (5,), (1, 1), (1, 5), (1, 1, 5))
    """
    faces = parse(throw)
    chosen = (keep for size in range(len(faces) + 1) for keep in combinations(faces, size))
    return tuple(dict.fromkeys(chosen))


def without(throw: ThrowLike, keep: ThrowLike) -> Throw:
    """The dice left when `keep` is taken from `throw`, which must hold it.

    >>> without("11234", "11")
    (2, 3, 4)
    """
    faces, taken = parse_keep(throw), parse_keep(keep)
    if Counter(taken) - Counter(faces):
        raise Refusal(
            _("You cannot take {keep} from {throw}.", keep=spell(taken), throw=spell(faces))
            if faces
            else _("There are no dice to take {keep} from.", keep=spell(taken))
        )
    return tuple((Counter(faces) - Counter(taken)).elements())


def weights(dice: int) -> Mapping[Throw, int]:
    """Every throw of 0 to 10 dice, with how many of the ``6 ** dice`` outcomes give it.

    >>> weights(2)[1, 1], weights(2)[1, 2]
    (1, 2)
    """
    return _weights(whole_number(dice, "dice", 0, MAX_DICE))


@cache
def _weights(dice: int) -> Mapping[Throw, int]:
    return MappingProxyType(
        {
            throw: factorial(dice) // prod(factorial(throw.count(face)) for face in FACES)
            for throw in combinations_with_replacement(FACES, dice)
        }
    )


class Pattern(Enum):
    """The seven shapes that five dice can take; each value is the sizes of its groups."""

    ALL_DIFFERENT = (1, 1, 1, 1, 1)
    ONE_PAIR = (2, 1, 1, 1)
    TWO_PAIRS = (2, 2, 1)
    THREE_ALIKE = (3, 1, 1)
    FULL_HOUSE = (3, 2)
    FOUR_ALIKE = (4, 1)
    FIVE_ALIKE = (5,)

    @property
    def label(self) -> str:
        """The name that readers see."""
        return translate(_PATTERN_NAMES[self][0])

    @property
    def phrase(self) -> str:
        """The `label` as it is written within a sentence."""
        return translate(_PATTERN_NAMES[self][1])


_PATTERN_NAMES = {
    Pattern.ALL_DIFFERENT: (N_("All different"), N_("all different")),
    Pattern.ONE_PAIR: (N_("One pair"), N_("one pair")),
    Pattern.TWO_PAIRS: (N_("Two pairs"), N_("two pairs")),
    Pattern.THREE_ALIKE: (N_("Three alike"), N_("three alike")),
    Pattern.FULL_HOUSE: (N_("Full house"), N_("full house")),
    Pattern.FOUR_ALIKE: (N_("Four alike"), N_("four alike")),
    Pattern.FIVE_ALIKE: (N_("Five alike"), N_("five alike")),
}


def pattern(throw: ThrowLike) -> Pattern:
    """The pattern of five dice.

    >>> pattern("22556").label
    'Two pairs'
    """
    return Pattern(groups(parse(throw, dice=5)))


@cache
def pattern_weights() -> Mapping[Pattern, int]:
    """How many of the 7,776 outcomes of five dice show each pattern.

    >>> pattern_weights()[Pattern.FULL_HOUSE]
    300
    """
    counts = dict.fromkeys(Pattern, 0)
    for throw, weight in weights(5).items():
        counts[pattern(throw)] += weight
    return MappingProxyType(counts)


class Cup:
    """Fair dice with a generator of their own. The same `seed` gives the same rolls.

    >>> Cup(seed=1).roll(5)
    (1, 6, 5, 2, 3)
    """

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(checked_seed(seed))

    def roll(self, dice: int) -> tuple[int, ...]:
        """Roll 1 to 10 dice; the faces come in the order they fell."""
        return tuple(self._random.choices(FACES, k=whole_number(dice, "dice", 1, MAX_DICE)))
