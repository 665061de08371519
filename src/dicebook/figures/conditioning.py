"""Figures about chances and means that are taken case by case."""

from collections import Counter
from fractions import Fraction
from itertools import product
from statistics import fmean, linear_regression

from dicebook.figures import picture
from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture
from dicebook.throws import FACES
from dicebook.wording import numbers
from dicebook.wording.sentences import _, all_of

# Hits and tries, at the Large straight and at the Small one.
_ANN, _BEN = ((24, 80), (13, 20)), ((5, 20), (48, 80))
_CHANCES_OF_A_SIX = (Fraction(1, 12), Fraction(1, 4))
_LOWEST_KEPT = 4


def simpson_lines() -> Picture:
    """Simpson's paradox: one player leads at every mix of two tasks, and trails on her own mix.

    >>> print(simpson_lines().alt)
    Two rising lines... 37%... 53%.
    """
    players = {_("Anna"): _ANN, _("Ben"): _BEN}
    points = {
        name: (
            (0, large / hard),
            (easy / (hard + easy), (large + small) / (hard + easy)),
            (1, small / easy),
        )
        for name, ((large, hard), (small, easy)) in players.items()
    }

    def draw(axes: Axes) -> None:
        styles = ((GREEN, "-", "o", 7), (ORANGE, "--", "s", -7))
        for (name, own), (color, line, marker, gap) in zip(points.items(), styles, strict=True):
            mixes, rates = map(picture.percents, zip(*own, strict=True))
            axes.plot(mixes, rates, color=color, ls=line, marker=marker, markevery=[1], ms=10)
            axes.vlines(mixes[1], 0, rates[1], color=color, ls=":", lw=1.2)
            label = _("{name}: {share}", name=name, share=numbers.percent(own[1][1], 0))
            picture.on_white(axes, mixes[1], rates[1] + gap, label, color)
        axes.set(xlabel=_("Tries spent on the Small straight (%)"), xlim=(0, 100))
        axes.set(ylabel=_("Tries that succeed (%)"), ylim=(0, 70))

    def data() -> Data:
        rows = (
            (name, *(numbers.percent(share, 0) for share in point))
            for name, own in points.items()
            for point in own
        )
        header = _("Player"), _("Tries spent on the Small straight"), _("Tries that succeed")
        return _("The ends of each line, and the player's own mix."), header, rows

    ann, ben = (numbers.percent(own[1][1], 0) for own in points.values())
    return Picture(
        draw,
        _(
            "What each player would achieve with any mix of the two straights. Anna's solid line "
            "lies above Ben's dashed one everywhere. But the marks show the mixes that they really "
            "tried, and his lies far towards the easy end."
        ),
        _(
            "Two rising lines, with Anna's above Ben's. Her mark is near the low end of hers, at "
            "{ann}. His is near the high end of his, at {ben}.",
            ann=ann,
            ben=ben,
        ),
        data=data,
    )


def jensen_chord() -> Picture:
    """Jensen's inequality for the mean wait: the chord lies above the curve.

    >>> print(jensen_chord().alt)
    A falling curve... 8... 6.
    """
    low, high = _CHANCES_OF_A_SIX
    middle, mean_wait = (low + high) / 2, (1 / low + 1 / high) / 2
    chances = [thousandths / 1000 for thousandths in range(70, 301, 2)]

    def draw(axes: Axes) -> None:
        axes.plot(chances, [1 / chance for chance in chances], color=GREEN)
        ends = [float(low), float(high)]
        axes.plot(ends, [1 / end for end in ends], color=ORANGE, ls="--", marker="o")
        marks = (
            (mean_wait, _("mean of the waits"), ORANGE, "s", (8, 6), "left"),
            (1 / middle, _("wait at the mean chance"), GREEN, "D", (-6, -16), "right"),
        )
        for wait, label, color, marker, offset, side in marks:
            place = float(middle), float(wait)
            axes.plot(*place, color=color, marker=marker, ms=8)
            axes.annotate(label, place, offset, textcoords="offset points", ha=side, color=color)
        axes.vlines(float(middle), 0, float(mean_wait), color=GREY, ls=":", lw=1.2)
        axes.set_xticks([float(p) for p in (low, middle, high)], map(str, (low, middle, high)))
        axes.set(xlabel=_("Chance of a six"), xlim=(0.03, 0.3))
        axes.set(ylabel=_("Mean wait (throws)"), ylim=(0, 14))

    def data() -> Data:
        rows = (
            (str(chance), numbers.significant(1 / chance), numbers.significant(chord))
            for chance, chord in ((low, 1 / low), (middle, mean_wait), (high, 1 / high))
        )
        header = _("Chance of a six"), _("On the curve"), _("On the chord")
        return _("The mean wait at the marked chances."), header, rows

    return Picture(
        draw,
        _(
            "The mean wait is one over the chance. The mean of two waits lies halfway along the "
            "dashed chord, and so above the curve, which sags below each of its chords."
        ),
        _(
            "A falling curve that flattens, with a chord between two of its points. Halfway, the "
            "chord is at {chord} and the curve at {curve}.",
            chord=numbers.significant(mean_wait),
            curve=numbers.significant(1 / middle),
        ),
        data=data,
    )


def best_line() -> Picture:
    """The last face of a die that may be rolled twice, as predicted from its first face.

    >>> print(best_line().alt)
    Discs... 3.5, 3.5, 3.5, 4, 5 and 6... from 3 to 5.5.
    """
    games = [(y, y if y >= _LOWEST_KEPT else again) for y, again in product(FACES, repeat=2)]
    forecasts = [fmean(last for first, last in games if first == face) for face in FACES]
    firsts, lasts = zip(*games, strict=True)
    slope, intercept = linear_regression(firsts, lasts)
    line = [intercept + slope * face for face in FACES]

    def draw(axes: Axes) -> None:
        counts = Counter(games)
        across, up = zip(*counts, strict=True)
        axes.scatter(across, up, [90 * n for n in counts.values()], color=PALE, edgecolor=GREEN)
        axes.plot(FACES, line, color=ORANGE, label=_("regression line"))
        axes.plot(FACES, forecasts, "D", color=INK, label=_("forecast"))
        axes.set(xlabel=_("First face"), xticks=FACES, xlim=(0.5, 6.6))
        axes.set(ylabel=_("Last face"), yticks=FACES, ylim=(0.5, 6.7))
        axes.legend(loc="lower right")

    def data() -> Data:
        rows = (map(numbers.significant, row) for row in zip(FACES, forecasts, line, strict=True))
        header = _("First face"), _("forecast"), _("regression line")
        return _("Two predictions of the last face."), header, map(list, rows)

    return Picture(
        draw,
        _(
            "Each disc is a pair of faces, and its area is the pair's chance. A forecast is the "
            "balance point of its column. The regression line is as near as a straight line gets."
        ),
        _(
            "Discs in six columns, whose forecasts are {forecasts}. A straight line rises through "
            "them from {low} to {high}.",
            forecasts=all_of(map(numbers.significant, forecasts)),
            low=numbers.significant(line[0]),
            high=numbers.significant(line[-1]),
        ),
        height=3.7,
        data=data,
    )
