"""Checks on arguments, so that every refusal is quick and names the value and the limit.

A `name` is that of a parameter, or the label of a field.
"""

import difflib
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any, TypeGuard, TypeVar

from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.sentences import _, any_of

T = TypeVar("T")


def whole_number(value: object, name: str, low: int, high: int, step: int = 1) -> int:
    """Return `value` as an int. 1e6 and NumPy's integers pass; True, 1.5 and text do not."""
    if _is_between(value, low, high) and value % step == 0:
        return int(value)
    if step == 1:
        sentence = _(
            "{name} must be a whole number from {low} to {high}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=quoted(value),
        )
    else:
        sentence = _(
            "{name} must be a multiple of {step} from {low} to {high}, not {value}.",
            name=name,
            step=step,
            low=low,
            high=high,
            value=quoted(value),
        )
    raise Refusal(sentence)


def real_number(value: object, name: str, high: float = 1e300, low: float = 0) -> float:
    """Return a number from `low` to `high` as a float."""
    if _is_between(value, low, high):
        return float(value)
    raise Refusal(
        _(
            "{name} must be a number from {low} to {high}, not {value}.",
            name=name,
            low=numbers.significant(low),
            high=numbers.significant(high),
            value=quoted(value),
        )
    )


def yes_or_no(value: object, name: str) -> bool:
    """Return True or False. Text does not pass, since "no" would count as True."""
    if value not in (True, False):
        raise Refusal(
            _("{name} must be True or False, not {value}.", name=name, value=quoted(value))
        )
    return bool(value)


def of_type(value: object, kind: type[T], name: str) -> T:
    """Return `value` if it is a `kind`."""
    if not isinstance(value, kind):
        raise Refusal(
            _(
                "{name} must be of the type {kind}, not {value}.",
                name=name,
                kind=kind.__name__,
                value=quoted(value),
            )
        )
    return value


def several(values: object, name: str) -> list[Any]:
    """Return the items of a list, an array or the like. Text is no list of letters."""
    if not isinstance(values, Iterable) or isinstance(values, str | bytes):
        raise Refusal(_("{name} must be a list, not {value}.", name=name, value=quoted(values)))
    return list(values)


def checked_seed(seed: object) -> int | None:
    """Return a seed that both Python's and NumPy's generators take; None means fresh entropy."""
    return None if seed is None else whole_number(seed, "seed", 0, 2**64 - 1)


def one_of(value: object, choices: Mapping[str, T], name: str) -> T:
    """What the `chosen_word` stands for."""
    return choices[chosen_word(value, choices, name)]


def chosen_word(value: object, choices: Collection[str], name: str) -> str:
    """Look a word up whatever its case, spacing or spelling of ß and ü; suggest the nearest."""
    spellings = {normalised(choice): choice for choice in choices}
    key = normalised(value[:60]) if isinstance(value, str) else ""
    if key in spellings:
        return spellings[key]
    if nearest := difflib.get_close_matches(key, spellings, n=1, cutoff=0.5):
        raise Refusal(
            _(
                "{name} cannot be {value}. Did you mean {nearest}?",
                name=name,
                value=quoted(value),
                nearest=quoted(spellings[nearest[0]]),
            )
        )
    raise Refusal(
        _(
            "{name} cannot be {value}. Choose {choices}.",
            name=name,
            value=quoted(value),
            choices=any_of(choices),
        )
    )


def normalised(word: str) -> str:
    """A typed word, less everything in which its spellings differ."""
    plain = unicodedata.normalize("NFKC", word).casefold().replace("ü", "ue")
    return "".join(filter(str.isalnum, plain))


def _is_between(value: object, low: float, high: float) -> TypeGuard[float]:
    # The first test is only quicker: isinstance with an abstract class is slow.
    real = type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))
    return real and low <= value <= high  # type: ignore[operator]
