"""The envelope of a saved game: whose it is, its version, and a check against damage.

docs/saved-games.md describes the format.
"""

import json
import zlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

T = TypeVar("T")

GAME_FORMAT = "five-dice-game"
GAME_VERSION = 2
MAX_LENGTH = 1_000_000


def write(kind: str, contents: Mapping[str, Any]) -> str:
    """A game of this `kind` as text."""
    saved = {"format": GAME_FORMAT, "version": GAME_VERSION, "game": kind, **contents}
    return _within_limit(json.dumps({**saved, "check": checksum(saved)}))


def read(text: str, kind: str, build: Callable[[Mapping[str, Any]], T]) -> T:
    """What `build` makes of the contents, once they are known to be a whole game of this `kind`."""
    saved = _opened(text)
    damaged = _("This saved game is damaged: it has been changed since it was saved.")
    version = saved.get("version")
    if isinstance(version, int) and version > GAME_VERSION:
        raise Refusal(_("This game was saved by a newer release of Five Dice. Update to open it."))
    if version not in range(1, GAME_VERSION + 1) or saved.pop("check", None) != checksum(saved):
        raise Refusal(damaged)
    if saved.get("game") != kind:
        raise Refusal(
            _(
                "This is a saved game of {found}, not of {wanted}.",
                found=quoted(saved.get("game")),
                wanted=quoted(kind),
            )
        )
    try:
        return build(saved)
    except (ValueError, TypeError, KeyError) as error:
        raise Refusal(damaged) from error


def _opened(text: str) -> dict[str, Any]:
    if not isinstance(text, str):
        raise Refusal(_("A saved game is text, not {value}.", value=quoted(text)))
    # Windows editors put a byte-order mark first.
    text = _within_limit(text).removeprefix("\ufeff")
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        if GAME_FORMAT in text:
            raise Refusal(_("This saved game is damaged: part of it is missing.")) from None
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != GAME_FORMAT:
        raise Refusal(_("This is not a saved game of Five Dice."))
    return saved


def _within_limit(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refusal(
            _(
                "A saved game is at most {limit} characters, not {length}.",
                limit=MAX_LENGTH,
                length=len(text),
            )
        )
    return text


def checksum(saved: Mapping[str, Any]) -> str:
    """A changed face can leave a game that is legal, but not the one that was played."""
    return f"{zlib.crc32(json.dumps(saved, sort_keys=True).encode()):08x}"
