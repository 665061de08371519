"""Waits sorted by length, whose staircase becomes the exponential curve as the ticks shrink."""

import random
from collections import deque
from collections.abc import Sequence
from fractions import Fraction
from math import exp, floor, log

from dicebook.activities.framework import controls
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_choice, read_whole
from dicebook.support import plot
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _, paragraph

_MEAN_MINUTES, _LAST_MINUTE = 6, 30
_ONE_IN = (2, 6, 36, 1296)
# Each is a whole number of ticks, whichever their length.
_WAITED = range(0, 13, 3)
_WAITS_KEPT, _BARS = 10_000, 40
_FINEST_STAIRS = 36


class ShrinkingTicks(Experiment):
    """Waits for a hit that has chance 1 in `one_in` at each tick: 2, 6, 36 or 1,296.

    The smaller the chance, the shorter the tick, so that the mean wait is always six minutes.
    """

    title = N_("Shrink the ticks")

    def __init__(self, one_in: int = 2, seed: int | None = None) -> None:
        self._one_in = read_choice(one_in, _("Chance at each tick"), _ONE_IN)
        self._waited = 0
        self._random = random.Random(seed := checked_seed(seed))
        # Uniform numbers, and not the waits made of them, so that each wait outlives its tick.
        self._spins: deque[float] = deque(maxlen=_WAITS_KEPT)
        super().__init__(self.summary(), one_in=self._one_in, seed=seed)

    def settings(self) -> Settings:
        return {"chance": str(self._one_in), "waited": str(self._waited)}

    def do_wait(self, waits: object) -> None:
        self.start_batch(waits, _("Waits"))

    def do_chance(self, one_in: object) -> None:
        self._one_in = read_choice(one_in, _("Chance at each tick"), _ONE_IN)
        self.message = self.summary()

    def do_waited(self, minutes: object) -> None:
        self._waited = read_whole(
            minutes, _("Minutes already waited"), _WAITED[0], _WAITED[-1], _WAITED.step
        )
        self.message = self.summary()

    def trial(self) -> None:
        self._spins.append(1 - self._random.random())

    def summary(self) -> str:
        tick = _(
            "A tick lasts {seconds} seconds, and brings a hit with chance {chance}.",
            seconds=numbers.significant(60 * _MEAN_MINUTES / self._one_in, 3),
            chance=str(Fraction(1, self._one_in)),
        )
        if not self._spins:
            return tick
        return paragraph(
            tick,
            _(
                "Waits that go on past minute {minute}: {longer} of the latest {waits}.",
                minute=self._waited,
                longer=len(self._unfinished()),
                waits=len(self._spins),
            ),
        )

    def view(self) -> Content:
        waits = self._unfinished()
        rest = numbers.decimal(sum(waits) / len(waits) - self._waited, 1) if waits else "?"
        chances = {one_in: f"1/{one_in}" for one_in in _ONE_IN}
        settings = [
            controls.segments(_("Chance at each tick"), "chance", chances, self._one_in),
            controls.slider(_("Minutes already waited"), "waited", self._waited, _WAITED),
            big_numbers({_("waits still on"): len(waits), _("mean minutes to go"): rest}),
        ]
        buttons = batch_buttons(_("Wait once"), "wait")
        return [
            tag(
                "div.shrinking-ticks", buttons, self._picture(waits), tag("div.settings", settings)
            ),
            self.progress(_("Throwing")),
            self.status(),
        ]

    def _unfinished(self) -> list[float]:
        """The waits that outlast the minutes already waited, the longest first."""
        miss = log(1 - 1 / self._one_in)
        ticks = (floor(log(spin) / miss) + 1 for spin in sorted(self._spins))
        waits = (count * _MEAN_MINUTES / self._one_in for count in ticks)
        return [wait for wait in waits if wait > self._waited]

    def _exact(self, minutes: int) -> float:
        """The chance that a wait goes on for more than so many further minutes."""
        return (1 - 1 / self._one_in) ** (minutes * self._one_in // _MEAN_MINUTES)

    def _picture(self, waits: Sequence[float]) -> Html:
        axes = plot.Plot(
            _("Minutes since the last hit"),
            (0, _LAST_MINUTE),
            _("Still waiting"),
            (0, 1),
            height=250,
            x_ticks=range(0, _LAST_MINUTE + 1, _MEAN_MINUTES),
            y_ticks=(0, 0.25, 0.5, 0.75, 1),
        )
        limit = [(axes.x(m / 4), axes.y(_limit(m / 4))) for m in range(4 * _LAST_MINUTE + 1)]
        shift = axes.x(self._waited) - axes.left
        # What glides out on the right is cut off at the end of the axis.
        window = plot.shape(
            "svg",
            plot.glide(shift, 0, self._stairs(axes)),
            tag("g", self._bars(axes, waits)),
            plot.glide(shift, 0, plot.path("heavy", "M", limit)),
            width=axes.right,
            height=axes.height,
        )
        description = _(
            "Waits that go on past minute {minute}, as bars sorted by length. The chance of more "
            "than {mean} further minutes is {exact} with these ticks, and {limit} with none.",
            minute=self._waited,
            mean=_MEAN_MINUTES,
            exact=numbers.percent(self._exact(_MEAN_MINUTES), 1),
            limit=numbers.percent(_limit(_MEAN_MINUTES), 1),
        )
        return axes.show(description, window, _key(), table=self._table(waits))

    def _stairs(self, axes: plot.Plot) -> Html:
        """Stairs that are too fine to see are drawn at every so many ticks."""
        drawn = min(self._one_in, _FINEST_STAIRS)
        fall = (1 - 1 / self._one_in) ** (self._one_in // drawn)
        steps: list[plot.Steps] = ["M", axes.left, axes.y(0), "V", axes.y(1)]
        for stair in range(1, drawn * _LAST_MINUTE // _MEAN_MINUTES + 1):
            x, y = axes.x(stair * _MEAN_MINUTES / drawn), axes.y(fall**stair)
            steps += ["H", x, "V", y] if drawn == self._one_in else ["L", x, y]
        return plot.path("stairs", steps, "V", axes.y(0))

    def _bars(self, axes: plot.Plot, waits: Sequence[float]) -> Content:
        """Each bar stands for an equal share of the waits, and is the middle one of them."""
        count, now = min(len(waits), _BARS), axes.x(self._waited)
        bars = []
        for row in range(count):
            y = axes.y((row + 0.5) / count)
            end = axes.x(waits[(2 * row + 1) * len(waits) // (2 * count)])
            past = plot.path("past", "M", axes.left, y, "H", now)
            bars.append([past, plot.path("to-go", "M", now, y, "H", end)])
        return bars

    def _table(self, waits: Sequence[float]) -> Html:
        rows: list[Sequence[Content]] = []
        for minute in range(self._waited, _LAST_MINUTE + 1):
            further, longer = minute - self._waited, sum(wait > minute for wait in waits)
            chances = (numbers.percent(p, 1) for p in (self._exact(further), _limit(further)))
            rows.append(
                (minute, numbers.percent(longer / len(waits), 1) if waits else "?", *chances)
            )
        header = _("Minute"), _("Your waits"), _("With these ticks"), _("With no ticks")
        return plot.data_table(_("The share still waiting after each minute."), header, rows)


def _limit(minutes: float) -> float:
    return exp(-minutes / _MEAN_MINUTES)


def _key() -> Content:
    entries = (
        (plot.path("to-go", "M", 0, -4, "H", 16), _("Your waits")),
        (plot.shape("rect.stairs", y=-9, width=16, height=10), _("With these ticks")),
        (plot.path("heavy", "M", 0, -4, "H", 16), _("With no ticks")),
    )
    return (
        plot.glide(206, 26 + 14 * line, swatch, plot.text(label, 21, 0, "start"))
        for line, (swatch, label) in enumerate(entries)
    )
