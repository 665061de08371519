"""The finished games, their changes with Undo, and what the store has yet to be told."""

from collections.abc import Mapping
from time import time

from dicebook.activities.finished.entry import Finished
from dicebook.activities.framework.activity import Memo
from dicebook.activities.play.finished import VERSION, new_key
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _


class Collection:
    def __init__(self, stored: Mapping[str, Memo]) -> None:
        self._steps: list[Mapping[str, Memo]] = []
        """For each change, the entries as they were before it."""
        self._untold: dict[str, Memo] = {}
        self._stored: dict[str, Memo] = {}
        self.take(stored)

    def take(self, stored: Mapping[str, Memo]) -> None:
        """Go on from what the store holds. Undo must not take back what happened elsewhere."""
        if any(stored.get(key) != self._stored[key] for step in self._steps for key in step):
            self._steps.clear()
        self._stored = dict(stored)
        self._read: dict[str, Finished | None] = {}
        self._look_at(stored)

    def _look_at(self, changed: Mapping[str, Memo]) -> None:
        for key, entry in changed.items():
            if entry.get("removed"):
                self._read.pop(key, None)
            else:
                self._read[key] = Finished.read(key, entry)
        self.games = sorted(filter(None, self._read.values()))

    @property
    def unreadable(self) -> int:
        return len(self._read) - len(self.games)

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def find(self, key: object) -> Finished | None:
        return self._read.get(str(key))

    def add(self, entry: Memo) -> None:
        key = new_key()
        self._stored[key] = _removed(entry)
        self.change({key: {**entry, "added": _now()}})

    def remove(self, game: Finished) -> None:
        self.change({game.key: _removed(game.stored)})

    def rename(self, old: str, new: str) -> None:
        """If `new` is another player's name, the two become one."""
        games = [game for game in self.games if old in game.people]
        if any(new in game.players for game in games):
            raise Refusal(
                _(
                    "{old} and {new} played in the same game, so they cannot be one.",
                    old=old,
                    new=new,
                )
            )

        def renamed(game: Finished) -> Memo:
            names = list(game.stored["names"])
            names[game.players.index(old)] = new
            return {"seated": game.stored["names"], **game.stored, "names": names}

        self.change({game.key: renamed(game) for game in games})

    def change(self, entries: Mapping[str, Memo]) -> None:
        """One step for Undo."""
        self._steps.append({key: self._stored[key] for key in entries})
        self._write_anew(entries)

    def undo(self) -> None:
        if not self._steps:
            raise Refusal(_("There is nothing to undo."))
        self._write_anew(self._steps.pop())

    def _write_anew(self, entries: Mapping[str, Memo]) -> None:
        # Later than before, even if that was on a device whose clock is ahead.
        before = max(self._stored[key].get("changed", 0) for key in entries)
        changed = max(_now(), before + 1)
        self.write({key: {**entry, "changed": changed} for key, entry in entries.items()})

    def write(self, entries: Mapping[str, Memo]) -> None:
        """What is not the reader's doing, and so no step for Undo."""
        self._stored |= entries
        self._untold |= entries
        self._look_at(entries)

    def tell(self) -> Mapping[str, Memo]:
        """The entries that have changed since the last call."""
        untold, self._untold = self._untold, {}
        return untold


def _removed(entry: Memo) -> Memo:
    """All that stays of a game, so that neither its activity nor an old file brings it back."""
    return {"version": VERSION, "removed": True, "source": entry.get("source", "")}


def _now() -> int:
    return round(1000 * time())
