"""A crowd in two blocks, and below it those of each block who are left."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import ceil

from dicebook.support import plot
from dicebook.support.markup import Content, tag
from dicebook.wording.sentences import _, ngettext, paragraph

_GROUPS = ("cheats", "honest")
_LEFT_EDGE, _RIGHT_EDGE, _GROUP_GAP = 6, 334, 12
_CROWD_FLOOR, _CROWD_ROOM = 172, 152
_TRAY_FLOOR, _TRAY_ROOM = 268, 66
_WIDEST_PITCH = 22
# Of a larger group only some are seen to fall, which keeps the page light.
_MOST_FALLING = 50

Groups = tuple[int, int]
"""So many cheats, and so many honest players."""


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
        steps: list[plot.Steps] = []
        for first in range(0, players, self.columns or 1):
            length = self.pitch * (min(self.columns, players - first) - 0.5)
            steps += ["M", self.place(first), "h", length]
        dashes = f"0 {self.pitch}"
        return plot.path(self.kind, steps, stroke_width=self.size, stroke_dasharray=dashes)

    @property
    def size(self) -> float:
        return 0.74 * self.pitch


def blocks(groups: Groups, floor: float, room: float) -> list[Block]:
    """The two groups side by side, as large as the `room` above the `floor` allows."""
    for rows in count(1):
        pitch = min(_WIDEST_PITCH, 10 * room // rows / 10)
        columns = [ceil(players / rows) for players in groups]
        if pitch * sum(columns) + _GROUP_GAP <= _RIGHT_EDGE - _LEFT_EDGE:
            break
    lefts = _LEFT_EDGE, _RIGHT_EDGE - pitch * columns[1]
    return [
        Block(kind, players, across, left, floor, pitch)
        for kind, players, across, left in zip(_GROUPS, groups, columns, lefts, strict=True)
    ]


def show_crowd(crowd: Groups, left: Groups | None, game: int, kniffels: int) -> Content:
    """The `crowd`, and below it those who are `left`, with so many `kniffels` in this `game`.

    Another game brings a new crowd in. That, or another number of Kniffels, starts the fall.
    """
    description = paragraph(
        _("A crowd. Cheats: {cheats}. Honest: {honest}.", cheats=crowd[0], honest=crowd[1]),
        left and _("Left: {cheats} and {honest}.", cheats=left[0], honest=left[1]),
    )
    tray = ngettext(
        "Those with {count} Kniffel in game {game}",
        "Those with {count} Kniffels in game {game}",
        kniffels,
        game=game,
    )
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
        tag("g", _labels(crowd, 12)),
        plot.shape("rect.crowd-tray", x=1, y=top - 22, width=338, height=_TRAY_ROOM + 43, rx=8),
        plot.text(tray, plot.WIDTH / 2, top - 7),
        tag("g.everyone", everyone, data_key=game),
        tag("g", kept, data_key=f"{game} {kniffels}"),
        tag("g", left and _labels(left, _TRAY_FLOOR + 15)),
        table=plot.data_table(
            _("The players in the picture."),
            (_("Players"), _("Cheats"), _("Honest players")),
            [(_("The whole crowd"), *crowd), *([(tray, *left)] if left else [])],
        ),
    )


def _labels(groups: Groups, y: int) -> Iterator[Content]:
    cheats = ngettext("■ {count} cheat", "■ {count} cheats", groups[0])
    honest = ngettext("● {count} honest player", "● {count} honest players", groups[1])
    yield plot.text(cheats, _LEFT_EDGE, y, "start", font_weight=700)
    yield plot.text(honest, _RIGHT_EDGE, y, "end", font_weight=700)


def _falling(start: Block, end: Block) -> Iterator[Content]:
    for player in range(0, end.players, ceil(end.players / _MOST_FALLING) or 1):
        (from_x, from_y), (x, y) = start.place(player), end.place(player)
        delay = 300 + 500 * player // end.players
        style = f"--from:{round(from_x - x)}px {round(from_y - y)}px;animation-delay:{delay}ms"
        yield plot.path(end.kind, "M", x, y, "h", 0, stroke_width=end.size, style=style)
