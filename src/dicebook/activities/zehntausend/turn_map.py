"""The map that a turn climbs: a column for each number of dice left, and points going up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import expm1, log1p, sqrt

from dicebook.activities.zehntausend.threshold_play import (
    FIRST_SPOT,
    RULES,
    Climb,
    Spot,
    Thresholds,
)
from dicebook.support.markup import Content, tag
from dicebook.support.plot import Plot, data_table, glide, path, shape, text
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import Html, _, ngettext, paragraph
from dicebook.zehntausend.rules import STEP

_TICKS = (0, 100, 200, 500, 1000, 2000, 4000)
# Larger totals are drawn here, which leaves room for the word above each column.
_HIGHEST = 4600
_ROOF, _FLOOR = 4.3, -0.5
_RAREST = 0.0004
_DOT, _COLUMN = 5.4, 46


def _level(total: float) -> float:
    """Nearly logarithmic, because most turns end low and a few climb far."""
    return log1p(min(total, _HIGHEST) / 100)


class TurnMap:
    """A rule's lines, with either all its turns or a few that are being played."""

    def __init__(self, rule: Thresholds) -> None:
        self._rule = rule
        self._plot = Plot(
            _("Dice left to roll"),
            (RULES.dice + 0.5, 0.5),
            _("Points at stake"),
            (_FLOOR, _ROOF),
            height=300,
            x_ticks=list(rule.lines),
            y_ticks=[_level(total) for total in _TICKS],
            y_format=lambda level: numbers.whole(round(100 * expm1(level))),
        )
        self._left, self._right = map(self._plot.x, self._plot.x_range)
        self._pit = self._plot.y(_FLOOR / 2)

    def long_run(self, description: str, visits: Mapping[Spot, float], bust: float) -> Content:
        """A circle for each spot, whose area is the chance of getting there."""
        shown = {spot: chance for spot, chance in visits.items() if chance >= _RAREST}
        circles = (
            shape(f"circle.{self._kind(spot)}", cx=x, cy=y, r=20 * sqrt(visits[spot]))
            for spot in sorted(shown, key=shown.__getitem__, reverse=True)
            for x, y in [self._place(spot)]
        )
        end = self._left + bust * (self._right - self._left)
        label = _("{share} go bust", share=numbers.percent(bust, 0))
        fallen = [
            text(label, self._left, self._pit + 2, "start"),
            path("fallen", "M", self._left, self._pit + 9, "H", end),
        ]
        table = self._table(
            _("The chance of getting to each spot. Very rare spots are left out."),
            {spot: numbers.percent(chance) for spot, chance in shown.items()},
            numbers.percent(bust),
        )
        return self._show(description, tag("g", circles, fallen, data_key="long-run"), table)

    def played(self, description: str, climbs: Sequence[Climb], batch: int) -> Content:
        """A mark for each turn, which glides from roll to roll of one `batch`."""
        alone = len(climbs) == 1
        places = self._places(climbs)
        marks = (
            glide(*places[number], self._mark(climb, 6 if alone else 2.4))
            for number, climb in enumerate(climbs)
        )
        trail = self._trail(climbs[0]) if alone else None
        table = self._table(
            _("How many turns stand on each spot."),
            Counter(climb.spot for climb in climbs if not climb.bust),
            sum(bool(climb.bust) for climb in climbs),
        )
        return self._show(description, tag("g", tag("g", trail), marks, data_key=batch), table)

    def _table(self, caption: str, spots: Mapping[Spot, str | int], bust: str | int) -> Html:
        """Laid out like the map, with a column for each number of dice left."""
        lines = self._rule.lines
        cells = {(spot.total, spot.dice): value for spot, value in spots.items()}
        totals = sorted({spot.total for spot in spots})
        rows: list[Sequence[Content]] = [
            (_("Bank from"), *lines.values()),
            *((total, *(cells.get((total, dice)) for dice in lines)) for total in totals),
        ]
        names = (ngettext("{count} die left", "{count} dice left", dice) for dice in lines)
        caption = paragraph(caption, _("Bust: {bust}.", bust=bust))
        return data_table(caption, (self._plot.y_label, *names), rows)

    def _show(self, description: str, turns: Content, table: Html) -> Content:
        plot, zones = self._plot, list[Content]()
        for dice, line in self._rule.lines.items():
            left, right, top = plot.x(dice + 0.47), plot.x(dice - 0.47), plot.y(_ROOF)
            # Between two totals, so that every spot is clearly above or below.
            y = plot.y(_level(line - STEP / 2))
            zones += [
                path("bank-zone", "M", left, top, "V", y, "H", right, "V", top),
                path("bank-line", "M", left, y, "H", right),
                text(pgettext("above a line of the map", "bank"), plot.x(dice), top + 13),
            ]
        return plot.show(description, tag("g", zones), turns, table=table)

    def _kind(self, spot: Spot) -> str:
        return "banked" if self._rule.banks(spot) else "rolling"

    def _mark(self, climb: Climb, size: float) -> Content:
        if not climb.bust:
            return shape(f"circle.{self._kind(climb.spot)}", r=size)
        arm = 0.8 * size
        return path("cross", "M", -arm, -arm, arm, arm, "M", -arm, arm, arm, -arm)

    def _place(self, spot: Spot) -> tuple[float, float]:
        return self._plot.x(spot.dice), self._plot.y(_level(spot.total))

    def _trail(self, climb: Climb) -> Iterator[Content]:
        """A line for each roll, drawn as the mark travels it, and a dashed one for the fall."""
        places = [self._place(spot) for spot in climb.spots]
        for start, end in pairwise(places):
            yield path("climb", "M", *start, *end, pathLength=1)
        if climb.bust:
            yield path("dashed", "M", *places[-1], "V", self._pit)

    def _places(self, climbs: Sequence[Climb]) -> dict[int, tuple[float, float]]:
        """Turns on one spot stand side by side. Those with no points line up on the floor."""
        if len(climbs) == 1:
            x, y = self._place(climbs[0].spot)
            return {0: (x, self._pit if climbs[0].bust else y)}
        groups = defaultdict[Spot, list[int]](list)
        for number, climb in enumerate(climbs):
            groups[FIRST_SPOT if climb.bust else climb.spot].append(number)
        places = {
            number: (self._left + 5 + _DOT * (rank // 2), self._pit + 7 * (rank % 2 - 0.5))
            for rank, number in enumerate(groups.pop(FIRST_SPOT, []))
        }
        for spot, group in groups.items():
            (x, y), pitch = self._place(spot), min(_DOT, _COLUMN / len(group))
            zigzag = 0 if pitch == _DOT else 4.4
            for rank, number in enumerate(group):
                across = rank - (len(group) - 1) / 2
                places[number] = x + pitch * across, y + zigzag * (rank % 2 - 0.5)
        return places
