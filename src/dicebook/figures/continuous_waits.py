"""Figures about waits in continuous time."""

from collections.abc import Iterator
from itertools import accumulate, takewhile
from math import exp, log
from random import Random

from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture
from dicebook.wording import numbers
from dicebook.wording.sentences import _, all_of

_HALL, _SIDE_ROOM = 1 / 6, 1 / 12
_FROM, _TO, _LAST_MINUTE = 3, 9, 24
_HOURS, _EVENINGS, _SQUARE = 6, 500, 40


def _waits(rate: float, seed: int) -> Iterator[float]:
    spin = Random(seed).random
    while True:
        yield -log(1 - spin()) / rate


def wait_density() -> Picture:
    """The distribution function of an exponential wait, above its density.

    >>> print(wait_density().alt)
    Above, a curve that rises ... 38.3%...
    """
    minutes = [tenth / 10 for tenth in range(10 * _LAST_MINUTE + 1)]

    def done(minute: float) -> float:
        return 1 - exp(-_HALL * minute)

    def density(minute: float) -> float:
        return _HALL * exp(-_HALL * minute)

    chance = numbers.percent(done(_TO) - done(_FROM), 1)

    def draw(axes: Axes) -> None:
        between = [minute for minute in minutes if _FROM <= minute <= _TO]
        axes.plot(minutes, list(map(density, minutes)), color=GREEN)
        axes.fill_between(between, list(map(density, between)), fc=PALE, ec=ORANGE, lw=1.5)
        axes.text(_TO + 0.6, density(_FROM + 2), _("area: {chance}", chance=chance), color=ORANGE)
        # The upper half is left to the other curve.
        axes.set(xlabel=_("Minutes"), ylim=(0, 0.39))
        axes.spines["left"].set_bounds(0, 0.18)
        axes.set_ylabel(_("Density, per minute"), y=0.23)
        axes.set(xlim=(0, _LAST_MINUTE), xticks=range(0, _LAST_MINUTE + 1, 3), yticks=[0, 0.1])
        above = axes.inset_axes((0, 0.54, 1, 0.46), sharex=axes)
        above.plot(minutes, [100 * done(minute) for minute in minutes], color=GREEN)
        low, high = 100 * done(_FROM), 100 * done(_TO)
        above.plot([_FROM, _FROM, _TO, _TO], [0, low, low, 0], color=GREY, ls=":", lw=1.2)
        above.plot([_TO, _TO], [low, high], color=ORANGE, lw=3, solid_capstyle="butt")
        above.text(
            _TO + 0.6, (low + high) / 2 - 4, _("rise: {chance}", chance=chance), color=ORANGE
        )
        above.set(ylabel=_("Called by then (%)"), ylim=(0, 100), yticks=[0, 50, 100])
        above.tick_params(labelbottom=False)

    def data() -> Data:
        rows = (
            (minute, numbers.percent(done(minute), 1), numbers.decimal(density(minute), 4))
            for minute in range(_LAST_MINUTE + 1)
        )
        header = _("Minutes"), _("Called by then"), _("Density, per minute")
        return _("The distribution function and the density of the wait."), header, rows

    return Picture(
        draw,
        _(
            "One chance, seen twice. From minute {low} to minute {high}, the distribution function "
            "(above) rises by just the area under the density (below).",
            low=_FROM,
            high=_TO,
        ),
        _(
            "Above, a curve that rises ever more slowly. Below, one that falls ever more slowly. "
            "The marked rise of the first is {chance}, and so is the marked area under the second.",
            chance=chance,
        ),
        height=4.8,
        data=data,
    )


def call_times() -> Picture:
    """Six simulated hours of a Poisson process.

    >>> print(call_times().alt)
    Rows of unevenly spaced marks...
    """
    times = list(takewhile(lambda time: time < 60 * _HOURS, accumulate(_waits(_HALL, seed=1))))
    hours = [[time % 60 for time in times if time // 60 == hour] for hour in range(_HOURS)]

    def draw(axes: Axes) -> None:
        for hour, calls in enumerate(hours, 1):
            axes.hlines(hour, 0, 60, color=PALE, lw=14, zorder=0)
            axes.vlines(calls, hour - 0.32, hour + 0.32, color=GREEN, lw=1.6)
            axes.text(65, hour, numbers.whole(len(calls)), ha="center", va="center")
        axes.text(65, 0.2, _("Calls"), ha="center", va="center")
        axes.set(xlabel=_("Minutes"), xlim=(0, 70), xticks=range(0, 61, 10))
        axes.set(ylabel=_("Hour"), ylim=(_HOURS + 0.6, -0.1), yticks=range(1, _HOURS + 1))
        axes.spines["bottom"].set_bounds(0, 60)

    def data() -> Data:
        rows = ((int(time // 60) + 1, numbers.decimal(time % 60, 1)) for time in times)
        return _("The time of each simulated call."), (_("Hour"), _("Minute")), rows

    return Picture(
        draw,
        _(
            "Simulated hours in the hall, with a mark for each call. The rate never changes: "
            "chance alone makes the clusters and the lulls."
        ),
        _(
            "Rows of unevenly spaced marks, one row for each hour. They hold {counts} calls.",
            counts=all_of(numbers.whole(len(calls)) for calls in hours),
        ),
        height=2.8,
        data=data,
    )


def first_call() -> Picture:
    """Simulated pairs of independent waits, on either side of the diagonal.

    >>> print(first_call().alt)
    A cloud of points...
    """
    pairs = zip(range(_EVENINGS), _waits(_HALL, seed=2), _waits(_SIDE_ROOM, seed=3), strict=False)
    evenings = [(hall, side) for _evening, hall, side in pairs]
    hall_first = [(hall, side) for hall, side in evenings if hall < side]
    side_first = [(hall, side) for hall, side in evenings if hall >= side]
    groups = {_("The hall is first"): hall_first, _("The side room is first"): side_first}
    unseen = sum(max(evening) > _SQUARE for evening in evenings)

    def draw(axes: Axes) -> None:
        for (label, points), marker, color in zip(
            groups.items(), "ox", (GREEN, ORANGE), strict=True
        ):
            across, up = zip(*points, strict=True)
            axes.plot(across, up, marker, color=color, ms=3.2, mew=0.9, alpha=0.7, label=label)
        axes.plot([0, _SQUARE], [0, _SQUARE], color=INK, lw=1)
        axes.set(xlim=(0, _SQUARE), ylim=(0, _SQUARE), aspect="equal")
        axes.set(xticks=range(0, _SQUARE + 1, 10), yticks=range(0, _SQUARE + 1, 10))
        axes.set(
            xlabel=_("Wait in the hall (minutes)"), ylabel=_("Wait in the side room (minutes)")
        )
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), fontsize=10, markerscale=2)

    def data() -> Data:
        rows = (
            (label, len(points), numbers.percent(len(points) / _EVENINGS, 1))
            for label, points in groups.items()
        )
        caption = _("The simulated evenings, counted on each side of the diagonal.")
        return caption, (_("Result"), _("Evenings"), _("Share")), rows

    return Picture(
        draw,
        _(
            "{evenings} simulated evenings, of which {unseen} lie outside the picture. The joint "
            "density is high where the points are crowded. The hall is first in {share}.",
            evenings=_EVENINGS,
            unseen=unseen,
            share=numbers.percent(len(hall_first) / _EVENINGS, 1),
        ),
        _(
            "A cloud of points, thickest at the corner where both waits are short. {above} lie "
            "above the diagonal, and {below} below it.",
            above=len(hall_first),
            below=len(side_first),
        ),
        height=4.6,
        data=data,
    )
