"""What the two games' score sheets share: who plays, under which rules, and the way to JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

from dicebook.play.presets import rules_as_json
from dicebook.play.seats import as_seats


@dataclass(frozen=True)
class BaseScoreSheet:
    """What people write down of a game with real dice. Each change gives a new sheet."""

    presets: ClassVar[Mapping[str, Any]]
    rules_class: ClassVar[type]
    rules: Any
    names: tuple[str, ...] = ()
    """In the order of play. One reader alone needs none."""

    def start_anew(self, names: Sequence[str]) -> Self:
        blank = type(self)(self.rules)
        return blank._seat(_checked(names)) if names else blank

    def change_rules(self, rules: Any) -> Self:  # noqa: ANN401
        return replace(self, rules=rules)

    def rename(self, player: int, name: str) -> Self:
        return replace(self, names=_checked(spliced(self.names, player, name)))

    def add(self, name: str) -> Self:
        return self._seat(_checked((*self.names, name)))

    def remove(self, player: int) -> Self:
        return self._seat(_checked(spliced(self.names, player)))

    def move_up(self, player: int) -> Self:
        """Change places with the player before."""
        names = list(self.names)
        names[player - 1], names[player] = names[player], names[player - 1]
        return self._seat(tuple(names))

    def _seat(self, names: tuple[str, ...]) -> Self:
        """Go on with these players, who each keep what is written under their name."""
        raise NotImplementedError

    def as_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"rules": rules_as_json(self.presets, self.rules)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        values = {field.name: as_tuples(saved[field.name]) for field in fields(cls)}
        rules = saved["rules"]
        rules = cls.presets[rules] if isinstance(rules, str) else cls.rules_class(**rules)
        return cls(**values | {"rules": rules})


def _checked(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(seat.name for seat in as_seats(names))


def spliced(items: tuple[Any, ...], place: int, *new: object) -> tuple[Any, ...]:
    """The items with `new` ones, or with none, instead of the one at a place."""
    return (*items[:place], *new, *items[place + 1 :])


def as_tuples(value: Any) -> Any:  # noqa: ANN401
    """A value from JSON, with tuples for its lists."""
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value
