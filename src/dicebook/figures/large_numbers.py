"""Figures about long sums: the law of large numbers, and the normal curve."""

import random
from itertools import pairwise
from statistics import NormalDist

import numpy as np

from dicebook import zehntausend
from dicebook.distribution import Distribution
from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture
from dicebook.support.arguments import checked_seed
from dicebook.support.plot import in_steps
from dicebook.throws import FACES
from dicebook.wording import numbers
from dicebook.wording.sentences import _

_BANK_FROM, _PLAYERS_SHOWN, _TURNS_EACH = 300, 20, 1000
_DICE_ADDED, _AT_LEAST = 3, 13


def luck_over_time(seed: int = 1) -> Picture:
    """How far twenty Zehntausend players are from the mean, in total and per turn.

    >>> print(luck_over_time().alt)
    Two charts ... widens to 19,140 points... narrows to 19 points.
    """
    turn = zehntausend.threshold_distribution(_BANK_FROM).rounded()
    generator = random.Random(checked_seed(seed))
    scores = generator.choices(list(turn), list(turn.values()), k=_PLAYERS_SHOWN * _TURNS_EACH)
    turns = np.arange(1, _TURNS_EACH + 1)
    luck = np.reshape(scores, (_PLAYERS_SHOWN, _TURNS_EACH)).cumsum(axis=1) - turns * turn.mean
    band = 2 * turn.standard_deviation * np.sqrt(turns)

    def draw(axes: Axes) -> None:
        # The layout engine would not make room for the upper chart.
        axes.set_position((0.22, 0.11, 0.72, 0.41))
        above = axes.inset_axes((0, 1.12, 1, 1), sharex=axes)
        above.tick_params(labelbottom=False)
        above.yaxis.set_major_formatter(lambda value, _place: numbers.significant(value))
        for chart, divisor in ((above, np.ones(_TURNS_EACH)), (axes, turns)):
            chart.fill_between(turns, -band / divisor, band / divisor, color=PALE)
            chart.plot(turns, (luck / divisor).T, color=GREEN, lw=0.5)
            chart.axhline(0, color=INK, lw=1, ls="--")
        above.set(ylabel=_("Luck in the total"))
        axes.set(xlabel=_("Turns played"), ylabel=_("Luck per turn"))
        axes.set(xlim=(0, _TURNS_EACH), ylim=(-220, 220))

    def data() -> Data:
        step = 100
        totals = {
            n: (min(luck[:, n - 1]), max(luck[:, n - 1]), band[n - 1])
            for n in range(step, _TURNS_EACH + 1, step)
        }
        rows = (
            (
                numbers.whole(n),
                *(numbers.decimal(total / divisor, 0) for divisor in (1, n) for total in found),
            )
            for n, found in totals.items()
        )
        header = (
            _("Turns played"),
            *(_("Lowest total"), _("Highest total"), _("Band (±) for the total")),
            *(_("Lowest per turn"), _("Highest per turn"), _("Band (±) per turn")),
        )
        caption = _(
            "Luck in points. Of the twenty players, only the lowest and the highest are given."
        )
        return in_steps(caption, step), header, rows

    return Picture(
        draw,
        _(
            "The same twenty players twice. Their totals drift away from the mean, while their "
            "averages close in on it. The bands reach two standard deviations either way."
        ),
        _(
            "Two charts of luck over {turns} turns. For the total, the band either side of zero "
            "widens to {total} points. Per turn, it narrows to {average} points.",
            turns=_TURNS_EACH,
            total=round(band[-1]),
            average=round(band[-1] / _TURNS_EACH),
        ),
        height=4.6,
        data=data,
    )


def normal_areas() -> Picture:
    """The standard normal curve, with the area between each two whole numbers.

    >>> print(normal_areas().alt)
    A bell, ... 34.1%, 13.6% and 2.1%.
    """
    bell = NormalDist()
    areas = {
        (low, high): numbers.percent(bell.cdf(high) - bell.cdf(low), 1)
        for low, high in pairwise(range(-3, 4))
    }

    def draw(axes: Axes) -> None:
        places, density = np.linspace(-3.7, 3.7, 149), np.vectorize(bell.pdf)
        axes.plot(places, density(places), color=INK)
        for (low, high), area in areas.items():
            strip, middle = np.linspace(low, high, 21), (low + high) / 2
            axes.fill_between(strip, density(strip), fc=PALE, ec=GREEN, lw=1)
            # The outermost strips are too low to hold their labels.
            height = (0.17, 0.02, 0.05)[int(abs(middle))]
            axes.text(middle, height, area, ha="center", size=10)
        axes.set(xlabel=_("Standard deviations from the mean"), ylabel=_("Density"))
        axes.set(xlim=(places[0], places[-1]), ylim=(0, 0.42))

    def data() -> Data:
        rows = (
            (
                *map(numbers.whole, (low, high)),
                area,
                *(numbers.decimal(bell.pdf(edge), 3) for edge in (low, high)),
            )
            for (low, high), area in areas.items()
        )
        header = _("Left edge"), _("Right edge"), _("Area"), _("Left height"), _("Right height")
        return _("The strips, with their edges in standard deviations from the mean."), header, rows

    return Picture(
        draw,
        _("The standard normal curve. Each strip's area is a chance, and the whole area is 1."),
        _(
            "A bell, cut into strips one standard deviation wide. From the middle outwards, the "
            "strips on either side hold {first}, {second} and {third}.",
            first=areas[0, 1],
            second=areas[1, 2],
            third=areas[2, 3],
        ),
        height=2.9,
        data=data,
    )


def bars_and_curve() -> Picture:
    """The continuity correction, for a sum of 13 or more with three dice.

    >>> print(bars_and_curve().alt)
    Bars ... 25.9%... 12.5... 24.9%.
    """
    total = Distribution.of(FACES).sum_of(_DICE_ADDED).rounded()
    bell, edge = NormalDist(total.mean, total.standard_deviation), _AT_LEAST - 0.5

    def draw(axes: Axes) -> None:
        colours = [PALE if value >= _AT_LEAST else "white" for value in total]
        axes.bar(list(total), list(total.values()), width=1, color=colours, ec=GREY, lw=0.8)
        places, density = np.linspace(1.5, 19.5, 181), np.vectorize(bell.pdf)
        axes.plot(places, density(places), color=INK)
        tail = np.linspace(edge, places[-1], 71)
        axes.fill_between(tail, density(tail), fc="none", ec=GREEN, hatch="///", lw=0, zorder=2)
        axes.axvline(edge, color=ORANGE, ls="--", lw=1.5)
        axes.text(edge + 0.3, 0.135, numbers.significant(edge), color=ORANGE)
        axes.set_xticks(list(total), map(numbers.whole, total), size=9)
        axes.set(xlabel=_("Sum of three dice"), ylabel=_("Density"), ylim=(0, 0.15))

    def data() -> Data:
        rows = (
            (value, numbers.decimal(chance, 4), numbers.decimal(bell.pdf(value), 4))
            for value, chance in total.items()
        )
        header = _("Sum of three dice"), _("Exact"), _("Normal curve")
        return _("The height of each bar, and of the curve at its middle."), header, rows

    return Picture(
        draw,
        _(
            "The bar for {value} begins at {edge}. To match the shaded bars, the hatched area "
            "under the curve must begin there too.",
            value=_AT_LEAST,
            edge=numbers.significant(edge),
        ),
        _(
            "Bars for the sum of three dice, with a bell curve through their tops. The bars from "
            "{value} on hold {exact}. From {edge} on, the area under the curve is {area}.",
            value=_AT_LEAST,
            exact=numbers.percent(total.at_least(_AT_LEAST)),
            edge=numbers.significant(edge),
            area=numbers.percent(1 - bell.cdf(edge)),
        ),
        height=2.9,
        data=data,
    )
