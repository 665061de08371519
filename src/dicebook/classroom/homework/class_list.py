"""Who on the class list is meant by a name as it was typed. No sheet depends on this."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from dicebook.classroom.homework.names import MAX_NAME_LENGTH, key_of

_ACCENTS = re.compile("[\u0300-\u036f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Unicode does not split these into a letter and an accent.
_STROKED = str.maketrans("ıłøđ", "ilod")
_SIMILAR = 0.75


class Match(NamedTuple):
    names: tuple[str, ...]
    """All who could be meant."""
    strength: int
    """3 for the name itself, 2 for another spelling or order, 1 for a part of it, 0 for nobody."""


class ClassList:
    """The class list, to look names up in."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.by_key = names
        self._spelt: dict[str, set[str]] = defaultdict(set)
        self._having: dict[str, set[str]] = defaultdict(set)
        for name in names.values():
            for words in _spellings(name):
                for turn, word in enumerate(words):
                    self._spelt["".join(words[turn:] + words[:turn])].add(name)
                    self._having[word].add(name)
                    self._having[word[0]].add(name)

    def match(self, typed: str) -> Match:
        """Those with this name, in any order or spelling; or else with all of its words."""
        if len(typed) > MAX_NAME_LENGTH:
            return Match((), 0)
        if name := self.by_key.get(key_of(typed)):
            return Match((name,), 3)
        spelt = {n for words in _spellings(typed) for n in self._spelt.get("".join(words), ())}
        found = tuple(sorted(spelt or self.namesakes(typed)))
        return Match(found, 2 if spelt else 1 if found else 0)

    def namesakes(self, typed: str) -> set[str]:
        """Those whose names have all these words or initials. An initial alone is no name."""
        return {
            name
            for words in _spellings(typed)
            if any(word.isalpha() and len(word.encode()) > 1 for word in words)
            for name in set.intersection(*(self._having.get(word, set()) for word in words))
        }

    def nearest(self, typed: str) -> list[str]:
        """Whom a misspelt name is most like, if anyone."""
        plain = "".join(_spellings(typed[:MAX_NAME_LENGTH])[0])
        near = get_close_matches(plain, self._spelt, n=1, cutoff=_SIMILAR)
        return sorted(name for spelling in near for name in self._spelt[spelling])


def _spellings(name: str) -> list[list[str]]:
    """Its words without accents: Müller as muller, and as mueller."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_HIRAGANA | _STROKED)
    texts = (unicodedata.normalize("NFD", text) for text in (plain, plain.translate(_UMLAUTS)))
    split = (re.split(r"[\s,.;・、_-]", _ACCENTS.sub("", text)) for text in texts)
    return [list(filter(None, map(key_of, words))) for words in split]
