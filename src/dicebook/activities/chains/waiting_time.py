"""How long all dice take to match, for other dice than five with six sides."""

from collections.abc import Sequence

from dicebook.activities.chains import crowd
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.chains.counting import Row, matching_mean, matching_rows, matching_wait
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.support.plot import Plot, data_table, glide, in_steps, path, shape, text
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, listed, ngettext, translate

_DICE_SPAN = range(2, 11)
_SIDES_SPAN = range(2, 21)
# The axis seldom changes, so that a longer wait looks longer.
_AXES = (40, 80, 160)
_MEANS_SHOWN = 2.5
# From the bottom up: how a layer is drawn, the states in it, and its name in key and table.
_LAYERS = (
    ("solid", slice(-1, None), N_("One die to go: {rolls}"), N_("One die to go")),
    ("faint", slice(-2, -1), N_("Two dice to go: {rolls}"), N_("Two dice to go")),
    ("hollow", slice(None, -2), N_("More to go: {rolls}"), N_("More to go")),
)
_KEY_LEFT, _KEY_TOP, _KEY_LINE = 192, 23, 14.5


class WaitingTime(Activity):
    """Sliders for 2 to 10 `dice` and 2 to 20 `sides`, above the crowd that is still rolling."""

    title = N_("Change the dice")

    def __init__(self, dice: int = 5, sides: int = 6) -> None:
        self._set(dice, sides)
        super().__init__(self.message, dice=self._dice, sides=self._sides)

    def settings(self) -> Settings:
        return {"dice": str(self._dice), "sides": str(self._sides)}

    def do_dice(self, dice: object) -> None:
        self._set(dice, self._sides)

    def do_sides(self, sides: object) -> None:
        self._set(self._dice, sides)

    def _set(self, dice: object, sides: object) -> None:
        self._dice = read_whole(dice, _("Dice"), _DICE_SPAN[0], _DICE_SPAN[-1])
        self._sides = read_whole(sides, _("Sides"), _SIDES_SPAN[0], _SIDES_SPAN[-1])
        self.message = ngettext(
            "{count} die with {sides} sides matches after {mean} rolls on average.",
            "{count} dice with {sides} sides match after {mean} rolls on average.",
            self._dice,
            sides=self._sides,
            mean=numbers.decimal(matching_mean(self._dice, self._sides), 2),
        )

    def view(self) -> Content:
        wait = matching_wait(self._dice, self._sides)
        marks = {_("mode"): wait.mode, _("median"): wait.median, _("mean"): wait.mean}
        return [
            controls.slider(_("Dice"), "dice", self._dice, _DICE_SPAN),
            controls.slider(_("Sides"), "sides", self._sides, _SIDES_SPAN),
            self._picture(wait.mean, wait.median),
            big_numbers(
                {name: numbers.significant(value, 4) for name, value in marks.items()}
                | {_("in 3 rolls"): numbers.percent(wait.at_most(3))}
            ),
            self.status(),
        ]

    def _picture(self, mean: float, median: int) -> Content:
        last = next((end for end in _AXES if end >= _MEANS_SHOWN * mean), _AXES[-1])
        plot = Plot(
            _("Rolls already made"), (0, last), _("Still rolling"), (0, 1), y_ticks=(0, 0.5, 1)
        )
        rows = matching_rows(self._dice, self._sides)
        crowds, visits = _crowds(rows, last), _visits(rows)
        layers, key, heights, columns = [], [], [0.0] * last, {}
        for kind, states, name, heading in _LAYERS[: len(visits)]:
            floor, shares = heights, [sum(left[states]) for left in crowds]
            heights = [low + share for low, share in zip(floor, shares, strict=True)]
            columns[translate(heading)] = shares
            layers.append(_outline(kind, _stairs(plot, heights) + _stairs(plot, floor)[::-1]))
            key.append((kind, translate(name, rolls=numbers.decimal(sum(visits[states]), 2))))
        usual = [sum(left) for left in _crowds(matching_rows(), last)]
        columns |= {_("Sum"): heights, _("Five ordinary dice"): usual}
        step = last // _AXES[0]
        table = data_table(
            in_steps(_("The share of the players who are still rolling."), step),
            (plot.x_label, *columns),
            (
                (rolls, *(numbers.percent(column[rolls], 1) for column in columns.values()))
                for rolls in range(0, last, step)
            ),
        )
        description = _(
            "A staircase of the players still rolling, which is down to half after roll "
            "{median}. Its area is the mean wait. Its layers, in rolls: {layers}.",
            median=median,
            layers=listed(label for _kind, label in key),
        )
        return plot.show(
            description,
            tag("g.crowd-layers", layers[::-1], _key(key[::-1])),
            tag("g.crowd-layers", _outline("dashed", _stairs(plot, usual))),
            table=table,
        )


def _crowds(rows: Sequence[Row], rolls: int) -> list[crowd.Shares]:
    """The chance of each state but the last, before each of these rolls."""
    start = [1.0] + [0.0] * (len(rows) - 1)
    return [shares[:-1] for shares in crowd.follow(start, rows, rolls - 1)]


def _visits(rows: Sequence[Row]) -> list[float]:
    """The mean number of rolls made from each state. Nobody arrives from a later one."""
    visits: list[float] = []
    for state, row in enumerate(rows[:-1]):
        arriving = sum(mean * rows[i][state] for i, mean in enumerate(visits)) if state else 1
        visits.append(float(arriving / (1 - row[state])))
    return visits


def _stairs(plot: Plot, heights: Sequence[float]) -> list[tuple[float, float]]:
    """The corners of steps that are one roll wide."""
    levels = enumerate(map(plot.y, heights))
    return [(plot.x(roll + edge), y) for roll, y in levels for edge in (0, 1)]


def _outline(kind: str, corners: Sequence[tuple[float, float]]) -> Content:
    """Through the corners of stairs, which are joined across and upright in turn."""
    steps = (("V", y) if place % 2 else ("H", x) for place, (x, y) in enumerate(corners[1:]))
    return path(kind, "M", corners[0], steps)


def _key(layers: Sequence[tuple[str, str]]) -> Content:
    """A swatch and a label for each layer, and for the dashed line."""
    entries = [
        (None, _("Areas, in rolls")),
        *((shape(f"rect.{kind}", y=-9, width=12, height=10), label) for kind, label in layers),
        (path("dashed", "M", 0, -4, "H", 12), _("Five ordinary dice")),
    ]
    return (
        glide(_KEY_LEFT, _KEY_TOP + _KEY_LINE * line, swatch, text(label, 17, 0, "start"))
        for line, (swatch, label) in enumerate(entries)
    )
