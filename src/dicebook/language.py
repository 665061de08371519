"""The language of all that the package shows: activities, figures, problems and refusals."""

from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from types import MappingProxyType

from dicebook.support.arguments import chosen_word
from dicebook.wording import catalogue, numbers
from dicebook.wording.catalogue import SOURCE

__all__ = ["LANGUAGES", "Local", "use_language"]

LANGUAGES = MappingProxyType({"en": "English", "de": "Deutsch", "ja": "日本語"})
"""The code of each language, and its own name for itself."""


def use_language(language: str) -> None:
    """Speak the `language` "de", "ja" or "en" from now on, as each translated notebook does.

    >>> from dicebook.kniffel import Box
    >>> use_language("de")
    >>> Box.LARGE_STRAIGHT.label
    'Große Straße'
    >>> use_language("en")
    """
    catalogue.put_in_force(translations(chosen_word(language, LANGUAGES, "language")))


def compiled_catalogue(language: str) -> Path:
    return Path(__file__).with_name("locales") / language / "LC_MESSAGES" / "dicebook.mo"


@cache
def translations(language: str) -> NullTranslations:
    if language == SOURCE:
        return NullTranslations()
    with compiled_catalogue(language).open("rb") as file:
        return GNUTranslations(file)


@dataclass(frozen=True)
class Local:
    """A `number` that an f-string writes with the marks of the language.

    >>> use_language("de")
    >>> f"{Local(245.871):.2f}"
    '245,87'
    >>> use_language("en")
    """

    number: object

    def __format__(self, spec: str) -> str:
        return numbers.from_python(format(self.number, spec))
