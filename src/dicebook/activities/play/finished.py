"""What a game hands over when it ends. docs/finished-games.md describes the format."""

import json
import os
from collections.abc import Sequence
from typing import Any

from dicebook.activities.framework.activity import Memo
from dicebook.play.saving import checksum
from dicebook.support.markup import Content, tag
from dicebook.wording.sentences import _

VERSION = 1


def new_key() -> str:
    """What tells a game from every other, on any device, through Undo and corrections."""
    return os.urandom(8).hex()


def handed_over(key: str, result: Memo, sheet: Sequence[Any], to_review: bool = False) -> Memo:
    """The `result` has the game, its rules, names, computers, scores and winners."""
    entry = {
        "version": VERSION,
        **result,
        "losses": None if to_review else [],
        # As text, it is read only when somebody looks at it.
        "sheet": json.dumps(sheet, separators=(",", ":")),
    }
    return {"finished": {key: entry | {"source": checksum(entry)}}}


def result_of(game: str, rules: object, played: Any, computers: Sequence[int] = ()) -> Memo:  # noqa: ANN401
    """That of a game or a score sheet."""
    lists = {name: list(getattr(played, name)) for name in ("names", "scores", "winners")}
    return {"game": game, "rules": rules, "computers": list(computers), **lists}


def way_to_finished_games() -> Content:
    """Only the website shows it."""
    link = tag("a", _("Your finished games: who plays best?"), href="../table/finished-games.html")
    return tag("p.link.onward", link, data_key="finished")
