"""Numbers as readers type them."""

import re
import unicodedata
from collections.abc import Sequence

from dicebook.support.arguments import whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.sentences import _, any_of

_WHOLE = re.compile(r"-?(\d{1,9}|\d{1,3}([,.' ]\d{3}){1,2})")


def read_whole(value: object, label: str, low: int, high: int, step: int = 1) -> int:
    """A whole number from a control: ``10000``, ``10,000``, ``10.000`` or ``１００００``."""
    name = _("“{label}”", label=label)
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value[:40]).strip().replace("\N{MINUS SIGN}", "-")
        if not text:
            raise Refusal(_("{name} needs a number.", name=name))
        if not _WHOLE.fullmatch(text):
            raise Refusal(
                _("{name} must be a whole number, not {value}.", name=name, value=quoted(value))
            )
        value = int(re.sub(r"[,.' ]", "", text))
    return whole_number(value, name, low, high, step)


def read_choice(value: object, label: str, choices: Sequence[int]) -> int:
    """One of a few whole numbers, which are given in rising order."""
    number = read_whole(value, label, choices[0], choices[-1])
    if number not in choices:
        raise Refusal(
            _(
                "{name} cannot be {value}. Choose {choices}.",
                name=_("“{label}”", label=label),
                value=quoted(number),
                choices=any_of(map(numbers.whole, choices)),
            )
        )
    return number


def read_switch(value: object, label: str) -> bool:
    """On or off, which a link writes as 1 or 0."""
    return bool(read_whole(value, label, 0, 1))


def read_place(value: object, places: int) -> int:
    """The place of the die that was tapped, counted from 0."""
    return read_whole(value, _("Die"), 0, places - 1)
