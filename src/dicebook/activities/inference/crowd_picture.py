"""A crowd in two blocks, and below it those of each block who are left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

from dicebook.activities.framework import plot
from dicebook.support.markup import Content, tag

_KINDS = ("cheats", "honest")
_LEFT, _RIGHT, _GAP = 6, 334, 12
_CROWD_FLOOR, _CROWD_ROOM = 172, 152
_TRAY_FLOOR, _TRAY_ROOM = 268, 66
_WIDEST_PITCH = 22
# Of a larger group only some are seen to fall, which keeps the page light.
_MOST_FALLING = 50


@dataclass(frozen=True)
class Block:
    """So many `players` in rows, which fill from the `floor` up."""

    kind: str
    players: int
    columns: int
    left: float
    floor: float
    pitch: float

    def place(self, player: int) -> tuple[float, float]:
        row, column = divmod(player, self.columns)
        return self.left + self.pitch * (column + 0.5), self.floor - self.pitch * (row + 0.5)

    def dots(self, players: int) -> Content:
        """The first `players`. A row is one stroke, with a dash of no length for each of them."""
        steps: list[str | float] = []
        for first in range(0, players, self.columns or 1):
            length = self.pitch * (min(self.columns, players - first) - 0.5)
            steps += ["M", *self.place(first), "h", length]
        return plot.path(
            self.kind, *steps, stroke_width=self.size, stroke_dasharray=f"0 {self.pitch}"
        )

    @property
    def size(self) -> float:
        return 0.74 * self.pitch


def blocks(groups: Sequence[int], floor: float, room: float) -> list[Block]:
    """The two groups side by side, as large as the `room` above the `floor` allows."""
    for rows in count(1):
        pitch = min(_WIDEST_PITCH, 10 * room // rows / 10)
        columns = [ceil(players / rows) for players in groups]
        if pitch * sum(columns) + _GAP <= _RIGHT - _LEFT:
            break
    lefts = _LEFT, _RIGHT - pitch * columns[1]
    return [
        Block(kind, players, across, left, floor, pitch)
        for kind, players, across, left in zip(_KINDS, groups, columns, lefts, strict=True)
    ]


def show_crowd(
    description: str,
    crowd: Sequence[int],
    left: Sequence[int] | None,
    labels: Sequence[str],
    key: tuple[int, int],
) -> Content:
    """The `labels` are those of the crowd's two blocks, of the tray, and of its two blocks.

    A change in the first part of the `key` brings a new crowd in. One in either starts the fall.
    """
    above = blocks(crowd, _CROWD_FLOOR, _CROWD_ROOM)
    below = blocks(left, _TRAY_FLOOR, _TRAY_ROOM) if left else []
    everyone = tag("g.gone" if left else "g", (block.dots(block.players) for block in above))
    kept = [
        [
            start.dots(end.players),
            tag("g.arrived", end.dots(end.players)),
            tag("g.falling", _falling(start, end)),
        ]
        for start, end in zip(above, below, strict=False)
    ]
    top = _TRAY_FLOOR - _TRAY_ROOM
    return plot.picture(
        description,
        _TRAY_FLOOR + 22,
        _pair(labels[:2], 12),
        plot.shape("rect.crowd-tray", x=1, y=top - 22, width=338, height=_TRAY_ROOM + 43, rx=8),
        plot.text(labels[2], plot.WIDTH / 2, top - 7),
        tag("g.everyone", everyone, data_key=key[0]),
        tag("g", kept, data_key=f"{key[0]} {key[1]}"),
        _pair(labels[3:], _TRAY_FLOOR + 15),
    )


def _pair(labels: Sequence[str], y: int) -> Content:
    places = (_LEFT, "start"), (_RIGHT, "end")
    texts = (
        plot.text(label, x, y, anchor, font_weight=700)
        for label, (x, anchor) in zip(labels, places, strict=False)
    )
    return tag("g", texts)


def _falling(start: Block, end: Block) -> Iterator[Content]:
    for player in range(0, end.players, ceil(end.players / _MOST_FALLING) or 1):
        (from_x, from_y), (x, y) = start.place(player), end.place(player)
        delay = 300 + 500 * player // end.players
        style = f"--from:{round(from_x - x)}px {round(from_y - y)}px;animation-delay:{delay}ms"
        yield plot.path(end.kind, "M", x, y, "h", 0, stroke_width=end.size, style=style)
