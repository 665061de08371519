"""A finished game as the store has it, less its sheet."""

import json
from collections.abc import Mapping
from datetime import date
from math import isfinite
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from dicebook.activities.framework.activity import Memo
from dicebook.activities.play.finished import VERSION
from dicebook.activities.play.seats import asks_for_the_computer
from dicebook.wording.sentences import N_, _

KNIFFEL, ZEHNTAUSEND = "kniffel", "zehntausend"
KINDS = MappingProxyType({KNIFFEL: N_("Kniffel"), ZEHNTAUSEND: N_("Zehntausend")})


class Finished(NamedTuple):
    """They sort by day, and within a day as they were added."""

    day: date
    added: int
    key: str
    kind: str
    rules: str
    """A preset's name, or else the fields as JSON."""
    players: tuple[str, ...]
    """As they are shown, so a computer's name says that it is one."""
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    stored: Memo

    @classmethod
    def read(cls, key: str, stored: Memo) -> Self | None:
        """None if it is damaged or newer. A page reads thousands, so this does little else."""
        try:
            rules, players, losses = stored["rules"], list(stored["names"]), stored["losses"]
            for seat in stored["computers"]:
                players[seat] = _as_computer(players[seat])
            game = cls(
                date.fromisoformat(stored["date"]),
                int(stored["added"]),
                key,
                stored["game"],
                rules if isinstance(rules, str) else json.dumps(dict(rules), sort_keys=True),
                tuple(map(str.strip, players)),
                tuple(map(int, stored["scores"])),
                tuple(map(range(len(players)).index, stored["winners"])),
                stored,
            )
            is_whole = stored["version"] == VERSION and game.kind in KINDS and game.winners
            if losses:
                is_whole = is_whole and len(losses) == len(players)
                is_whole = is_whole and all(loss is None or loss >= 0 for loss in losses)
                is_whole = is_whole and (game.kind != KNIFFEL or stored["perfect"] > 0)
            if game.kind == ZEHNTAUSEND:
                for seat in range(len(players)):
                    numbers = (*(game.luck_and_skill(seat) or ()), game.average_turn(seat) or 0)
                    is_whole = is_whole and all(map(isfinite, numbers))
        except (KeyError, TypeError, ValueError, IndexError):
            return None
        return game if is_whole and all(players) and len(game.scores) == len(players) else None

    @property
    def is_contest(self) -> bool:
        """Alone, nobody wins."""
        return len(self.players) > 1

    @property
    def people(self) -> list[str]:
        computers = self.stored["computers"]
        return [name for seat, name in enumerate(self.players) if seat not in computers]

    def luck_and_skill(self, seat: int) -> tuple[float, float] | None:
        """What the dice added to the average of perfect play, and what the decisions did."""
        losses = self.stored["losses"]
        if not losses or (loss := losses[seat]) is None:
            return None
        if self.kind == ZEHNTAUSEND:
            return self.stored["luck"][seat], -loss
        return self.scores[seat] - self.stored["perfect"] + loss, -loss

    def average_turn(self, seat: int) -> int | None:
        """In a game of Zehntausend that has a sheet."""
        averages = self.stored.get("average_turns")
        return averages[seat] if averages else None


def rules_from(text: str) -> str | Mapping[str, Any]:
    """The rules of a `Finished` as they are stored."""
    return dict(json.loads(text)) if text.startswith("{") else text


def _as_computer(name: str) -> str:
    return name if asks_for_the_computer(name) else _("{name} (computer)", name=name)
