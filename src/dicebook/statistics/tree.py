"""A tree of chances as a student writes it down, checked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import fsum
from numbers import Rational
from typing import Any

from dicebook.support.arguments import real_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.sentences import _, all_of

MAX_STAGES = 3
MAX_PATHS = 27
MAX_LABEL_LENGTH = 24
_SHORT_DENOMINATOR = 9999
_SUM_ERROR = 1e-9


@dataclass(frozen=True)
class Branch:
    """A named branch with its `chance`, given all before it, and the branches that `follow`."""

    name: str
    chance: Fraction | float
    follow: tuple["Branch", ...]


def read_tree(branches: object) -> tuple[Branch, ...]:
    """The first branches of ``{name: chance}`` or ``{name: (chance, {further branches})}``."""
    tree = _fork(branches, MAX_STAGES)
    if (count := sum(1 for _path in paths(tree))) > MAX_PATHS:
        raise Refusal(
            _("A tree has at most {limit} paths, not {value}.", limit=MAX_PATHS, value=count)
        )
    return tree


def paths(fork: Sequence[Branch]) -> Iterator[tuple[Branch, ...]]:
    """Each way from this fork to an end."""
    for branch in fork:
        for rest in paths(branch.follow) if branch.follow else [()]:
            yield (branch, *rest)


def read_named(items: object, most: int) -> dict[str, Any]:
    """A dictionary of 1 to `most` entries, whose keys become names on one line."""
    if not isinstance(items, Mapping) or not 1 <= len(items) <= most:
        raise Refusal(
            _(
                "Expected a dictionary with 1 to {limit} names, not {value}.",
                limit=most,
                value=quoted(items),
            )
        )
    found = {read_name(key): value for key, value in items.items()}
    if len(found) < len(items):
        raise Refusal(_("The names must differ, unlike {value}.", value=quoted(list(items))))
    return found


def read_name(key: object) -> str:
    name = " ".join(str(key).split())
    if not 1 <= len(name) <= MAX_LABEL_LENGTH:
        raise Refusal(
            _(
                "A name has 1 to {limit} characters, unlike {value}.",
                limit=MAX_LABEL_LENGTH,
                value=quoted(key),
            )
        )
    return name


def read_amount(value: object, name: str, high: float) -> Fraction | float:
    """A number from 0 to `high`, which stays exact if it is whole or a fraction."""
    rounded = real_number(value, name, high)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return rounded


def is_short_fraction(value: Fraction | float) -> bool:
    """Whether a number is easier to read as a fraction than as a decimal."""
    return isinstance(value, Fraction) and value.denominator <= _SHORT_DENOMINATOR


def _fork(branches: object, stages: int) -> tuple[Branch, ...]:
    if not stages:
        raise Refusal(_("A tree has at most {limit} stages.", limit=MAX_STAGES))
    fork = tuple(
        _branch(name, value, stages) for name, value in read_named(branches, MAX_PATHS).items()
    )
    total = fsum(branch.chance for branch in fork)
    if abs(total - 1) > _SUM_ERROR:
        raise Refusal(
            _(
                "The chances at a fork must add up to 1, but those of {names} add up to {total}.",
                names=all_of(quoted(branch.name) for branch in fork),
                total=numbers.significant(total),
            )
        )
    return fork


def _branch(name: str, value: object, stages: int) -> Branch:
    follow: tuple[Branch, ...] = ()
    if isinstance(value, Mapping):
        raise Refusal(
            _(
                "{name} needs a chance of its own: write (chance, further branches).",
                name=quoted(name),
            )
        )
    if isinstance(value, tuple | list) and len(value) == 2:
        value, follow = value[0], _fork(value[1], stages - 1)
    return Branch(name, read_amount(value, _("The chance of {name}", name=quoted(name)), 1), follow)
