"""Where the dice lie and which are picked, which is no part of a game's log."""

from dataclasses import dataclass, replace
from typing import Self

from dicebook.throws import Throw


@dataclass(frozen=True)
class Tray:
    faces: tuple[int, ...]
    """0 for a die that has not been rolled."""
    rolls: tuple[int, ...]
    """How often each die has been rolled. It tumbles when that changes."""
    picked: frozenset[int] = frozenset()

    @classmethod
    def blank(cls, dice: int) -> Self:
        return cls((0,) * dice, (0,) * dice)

    @property
    def keep(self) -> Throw:
        """The picked dice."""
        return tuple(sorted(self.faces[place] for place in self.picked))

    def toggled(self, place: int) -> Self:
        return replace(self, picked=self.picked ^ {place})

    def picking(self, keep: Throw) -> Self:
        """With just these dice picked."""
        places = (i for i, f in enumerate(self.faces) if self.faces[:i].count(f) < keep.count(f))
        return replace(self, picked=frozenset(places))

    def rolled_beside(self, fell: tuple[int, ...]) -> Self:
        """The picked dice stay where they are, and the others show what `fell`."""
        fresh = iter(fell)
        faces = tuple(f if i in self.picked else next(fresh) for i, f in enumerate(self.faces))
        rolls = tuple(n + (i not in self.picked) for i, n in enumerate(self.rolls))
        return replace(self, faces=faces, rolls=rolls)

    def rolled_alone(self, fell: tuple[int, ...]) -> Self:
        """The picked dice are taken out, and only what `fell` is left."""
        return type(self)(fell, (self.rolls[0] + 1,) * len(fell))
