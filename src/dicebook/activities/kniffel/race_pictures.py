"""The strategy race as walls of turns, and as shares that settle in their funnels."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, log10, sqrt

from dicebook.support import plot
from dicebook.support.markup import Content, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _, ngettext, paragraph

# The coarsest wall. Each zoom out multiplies both its columns and its rows.
_WALL_COLUMNS, _WALL_ROWS, _TILE = 25, 4, 13.6
_MAX_ZOOM = 10
WALL_TURNS = _WALL_COLUMNS * _WALL_ROWS * _MAX_ZOOM**2
_WALL_HEIGHT = _WALL_ROWS * _TILE
_TRACK_Y, _START_X, _FINISH_X = _WALL_HEIGHT + 13, 18, 300
_FIRST_SHARE = 10
_HIGHEST_SHARE = 0.1
_CHECKPOINTS = 120
_STRETCHES = 20
_STROKES = ("dashed", "line", "heavy")


@dataclass(frozen=True)
class Run:
    """So many `turns`, and the numbers of those that gave `kniffels`, in rising order from 1."""

    turns: int
    kniffels: Sequence[int]

    def hits(self, turns: int) -> int:
        """The Kniffels in the first so many turns."""
        return bisect_right(self.kniffels, turns)


def finish_line(lead: int) -> int:
    """The first of 10, 20, 50, 100 and so on that the leader has not passed."""
    marks: Iterator[int] = (factor * 10**power for power in count(1) for factor in (1, 2, 5))
    return next(mark for mark in marks if mark >= lead)


def lane(run: Run, seen: int, finish: int) -> Content:
    """A tile for each turn, uncovered from turn `seen` on, and a runner with the Kniffels."""
    hits = run.hits(run.turns)
    description = ngettext(
        "A wall of turns, in which each Kniffel is lit: {hits} in {count} turn.",
        "A wall of turns, in which each Kniffel is lit: {hits} in {count} turns.",
        run.turns,
        hits=hits,
    )
    runner = [
        plot.shape("rect.runner", x=-17, y=-8, width=34, height=16, rx=8),
        plot.text(hits, 0, 4),
    ]
    return plot.drawing(
        description,
        _TRACK_Y + 10,
        _wall(run, seen),
        plot.path("race-track", "M", _START_X, _TRACK_Y, "H", _FINISH_X, "v", -6, "v", 12),
        plot.text(finish, plot.WIDTH, _TRACK_Y + 4, "end"),
        plot.glide(_START_X + (_FINISH_X - 12 - _START_X) * hits / finish, _TRACK_Y, runner),
    )


def walls_table(runs: Mapping[str, Run]) -> Html:
    """One table for all the named lanes."""
    turns = max(run.turns for run in runs.values())
    step = max(1, ceil(turns / _STRETCHES))
    ends = [*range(step, turns, step), turns]
    rows = ((n, *(run.hits(n) for run in runs.values())) for n in ends)
    caption = plot.in_steps(_("The Kniffels so far."), step)
    return plot.data_table(caption, (_("Turns played"), *runs), rows)


def _wall(run: Run, seen: int) -> Content:
    hidden = max(0, run.turns - WALL_TURNS)
    shown = run.turns - hidden
    zoom = max(1, ceil(sqrt(shown / (_WALL_COLUMNS * _WALL_ROWS))))
    rows, tile = _WALL_ROWS * zoom, _TILE / zoom
    # Drawn in tiles, so that every place is a whole number.
    played = (("M", 0, row, "h", ceil((shown - row) / rows)) for row in range(min(rows, shown)))
    kniffels = run.kniffels[run.hits(hidden) : run.hits(run.turns)]
    lit = (("M", divmod(turn - hidden - 1, rows), "h0") for turn in kniffels)
    empty = (("M", 0, row, "h", _WALL_COLUMNS) for row in range(_WALL_ROWS))
    covered = tile * (max(0, seen - hidden) // rows)
    tiles = [
        plot.path("tiles.unplayed", empty) if zoom == 1 else None,
        plot.path("tiles" if zoom <= 4 else "tiles.fine", played),
        plot.path("lit", lit, stroke_width=0.7 + 0.12 * (zoom - 1), transform="translate(.5)"),
    ]
    curtain = {"x": covered, "width": tile * ceil(shown / rows) - covered, "height": _WALL_HEIGHT}
    return tag(
        "g",
        plot.shape("rect.wall", width=plot.WIDTH, height=_WALL_HEIGHT, rx=3),
        tag("g", tiles, transform=f"scale({round(tile, 4)}) translate(0 .5)"),
        plot.shape("rect.curtain", **curtain, data_key=run.turns) if run.turns > seen + 1 else None,
    )


def funnels(runs: Mapping[str, Run], chances: Mapping[str, float]) -> Content:
    """Each named run's share so far, and two standard errors either side of its chance."""
    turns = max(run.turns for run in runs.values())
    last = max(turns, WALL_TURNS)
    axes = plot.Plot(
        _("Turns played (logarithmic scale)"),
        (log10(_FIRST_SHARE), 1.04 * log10(last)),
        _("Share with a Kniffel"),
        (0, _HIGHEST_SHARE),
        height=300,
        x_ticks=range(1, int(log10(last)) + 1, 1 if last < 10**6 else 2),
        x_format=lambda power: numbers.whole(10 ** int(power)),
    )
    bands, lines, sentences = [], [], [_("Each share of Kniffels so far, and its funnel.")]
    for place, (name, run) in enumerate(runs.items()):
        chance, kind, key_y = chances[name], _STROKES[place], 50 - 15 * place
        shares = [(log10(n), run.hits(n) / n) for n in _checkpoints(turns)]
        goal = numbers.percent(chance)
        label = _("{strategy}: {chance}", strategy=name, chance=goal)
        bands.append(axes.curve(_edge(chance, 2, last) + _edge(chance, -2, last)[::-1], "faint"))
        key = [plot.path(kind, "M", 308, key_y, "h", 20), plot.text(label, 304, key_y + 4, "end")]
        lines.append(tag("g", key, axes.curve(shares, kind) if shares else None))
        share = numbers.percent(run.hits(turns) / max(turns, 1))
        sentences.append(
            _("{strategy}: {share}, heading for {chance}.", strategy=name, share=share, chance=goal)
        )
    table = _shares_table(runs, chances, turns)
    return axes.show(paragraph(*sentences), bands, lines, table=table)


def _shares_table(runs: Mapping[str, Run], chances: Mapping[str, float], turns: int) -> Html:
    listed = sorted(set(_checkpoints(turns)[:: _CHECKPOINTS // _STRETCHES]))
    rows: list[Sequence[Content]] = [
        *(
            (numbers.whole(n), *(numbers.percent(run.hits(n) / n) for run in runs.values()))
            for n in listed
        ),
        (_("Exact"), *(numbers.percent(chances[name]) for name in runs)),
    ]
    caption = _("The share of turns with a Kniffel, at some points of each line.")
    return plot.data_table(caption, (_("Turns played"), *runs), rows)


def _checkpoints(last: int) -> list[int]:
    """Numbers of turns up to `last`, evenly spaced on a logarithmic scale."""
    if last < _FIRST_SHARE:
        return []
    growth = last / _FIRST_SHARE
    return [round(_FIRST_SHARE * growth ** (i / _CHECKPOINTS)) for i in range(_CHECKPOINTS + 1)]


def _edge(chance: float, errors: int, last: int) -> list[tuple[float, float]]:
    variance = chance * (1 - chance)
    return [(log10(n), max(0, chance + errors * sqrt(variance / n))) for n in _checkpoints(last)]
