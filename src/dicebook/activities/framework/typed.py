"""Numbers as readers type them."""

import re
import unicodedata

from dicebook.support.arguments import whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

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


def read_switch(value: object, label: str) -> bool:
    """On or off, which a link writes as 1 or 0."""
    return bool(read_whole(value, label, 0, 1))


def read_place(value: object, places: int) -> int:
    """The place of the die that was tapped, counted from 0."""
    return read_whole(value, _("Die"), 0, places - 1)
