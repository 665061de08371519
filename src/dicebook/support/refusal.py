"""How the package says no."""

import reprlib

from dicebook.wording.sentences import _


class Refusal(ValueError):
    """The reader's mistake, worded for the reader. Nothing has been changed.

    Any other exception is a fault of the program.
    """


class IllegalMove(Refusal):
    """A move that the rules forbid. The game is left as it was."""


def quoted(value: object) -> str:
    """A value as a refusal quotes it, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return _("a huge number")
    return reprlib.repr(value)
