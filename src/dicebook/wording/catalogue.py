"""The gettext catalogue in force. Without one, the text is the English of the source."""

from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations

_catalogues = [NullTranslations()]


def in_force() -> NullTranslations:
    return _catalogues[-1]


@contextmanager
def translated_by(catalogue: NullTranslations) -> Iterator[None]:
    """Word everything with this catalogue, until the block ends."""
    _catalogues.append(catalogue)
    try:
        yield
    finally:
        _catalogues.pop()


def pgettext(context: str, message: str) -> str:
    """A text so short that a translator needs to be told its `context`."""
    return in_force().pgettext(context, message)
