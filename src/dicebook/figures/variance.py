"""Figures about the variance of a sum."""

from math import sqrt

import numpy as np

from dicebook import kniffel
from dicebook.figures import picture
from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture
from dicebook.kniffel.boxes import DICE, ROLLS
from dicebook.support.arguments import of_type
from dicebook.throws import FACES
from dicebook.wording import numbers
from dicebook.wording.sentences import _

_GAMES = 1000
_CORNER = 0.35


def spread_spiral() -> Picture:
    """The standard deviations of the six chased upper boxes, joined at right angles.

    >>> print(spread_spiral().alt)
    Six lines, ... 23.2 long, ... only 10.5 from the start.
    """
    hit = 1 - (1 - 1 / len(FACES)) ** ROLLS
    boxes = kniffel.UPPER[::-1]
    spreads = [box.face * sqrt(DICE * hit * (1 - hit)) for box in boxes]
    # Points are complex numbers, so that a factor of 1j is a quarter turn.
    corners = [0j, complex(spreads[0])]
    for spread in spreads[1:]:
        corners.append(corners[-1] + spread * 1j * corners[-1] / abs(corners[-1]))
    points = np.array(corners)

    def draw(axes: Axes) -> None:
        axes.plot(points.real, points.imag, "o-", color=GREEN, ms=4, zorder=3)
        end = points[-1]
        axes.plot([0, end.real], [0, end.imag], color=ORANGE, ls="--")
        axes.fill(points.real, points.imag, color=PALE, zorder=0)
        for corner in points[1:-1]:
            inwards = -_CORNER * corner / abs(corner)
            mark = corner + inwards * np.array([1, 1 - 1j, -1j])
            axes.plot([0, corner.real], [0, corner.imag], color=GREY, lw=0.6)
            axes.plot(mark.real, mark.imag, color=GREY, lw=0.8)
        for box, spread, start, stop in zip(boxes, spreads, points, points[1:], strict=False):
            place = (start + stop) / 2 - 0.35j * (stop - start) / spread
            label = _("{box} {spread}", box=box.label, spread=numbers.decimal(spread, 1))
            upright = {"ha": "left", "va": "bottom"} if start else {"ha": "center", "va": "top"}
            if box is boxes[-1]:
                upright["ha"] = "right"
            axes.text(place.real, place.imag, label, upright, size=10)
        total = _("Total {spread}", spread=numbers.decimal(abs(end), 1))
        axes.text(end.real / 2 - 0.3, end.imag / 2, total, ha="right", color=ORANGE)
        axes.set(xlabel=_("Points"), xlim=(-4.5, 10.5), ylim=(-1.4, 11.8), aspect="equal")
        picture.only_x_axis(axes)

    def data() -> Data:
        rows = (
            (box.label, numbers.decimal(spread, 1), numbers.decimal(abs(corner), 1))
            for box, spread, corner in zip(boxes, spreads, corners[1:], strict=True)
        )
        header = _("Box"), _("This box"), _("The boxes so far")
        return _("Standard deviations, in points."), header, rows

    return Picture(
        draw,
        _(
            "Standard deviations add like steps at right angles. Each grey line is the standard "
            "deviation of the boxes so far, and the dashed line is that of all six."
        ),
        _(
            "Six lines, one for each upper box, curl into a spiral of right-angled triangles. "
            "Together they are {path} long, but they end only {total} from the start.",
            path=numbers.decimal(sum(spreads), 1),
            total=numbers.decimal(abs(points[-1]), 1),
        ),
        height=3.9,
        data=data,
    )


def card_covariances(cards: "kniffel.Games | None" = None) -> Picture:
    """The covariances of the boxes and the bonus on `cards`; by default, of 1,000 perfect games.

    >>> print(card_covariances().alt)
    A grid of squares... variance is that of Kniffel... between Sixes and Bonus.
    """
    if cards is None:
        cards = kniffel.solve().simulate(_GAMES, seed=1)
    of_type(cards, kniffel.Games, "cards")
    names = [*(box.label for box in kniffel.Box), _("Bonus")]
    covariances = np.cov([*cards.boxes.T, cards.bonus], bias=True)
    first, second = divmod(int(np.triu(covariances, 1).argmax()), len(names))

    def draw(axes: Axes) -> None:
        from matplotlib.patches import Rectangle

        sides = np.sqrt(np.abs(covariances) / (covariances.max() or 1))
        for (row, column), side in np.ndenumerate(sides):
            colour = INK if row == column else GREEN if covariances[row, column] > 0 else "white"
            edge = ORANGE if covariances[row, column] < 0 else "none"
            corner = (column - side / 2, row - side / 2)
            axes.add_patch(Rectangle(corner, side, side, fc=colour, ec=edge, lw=0.6, zorder=2))
        places, limits = range(len(names)), (-0.6, len(names) - 0.4)
        axes.set_xticks(places, names, rotation=90, size=9)
        axes.set_yticks(places, names, size=9)
        axes.grid(color=PALE, lw=0.5)
        axes.set(xlabel=_("One box"), ylabel=_("Another box"), aspect="equal")
        axes.set(xlim=limits, ylim=limits[::-1])

    def data() -> Data:
        rows = (
            (name, *(numbers.decimal(covariance, 1) for covariance in row))
            for name, row in zip(names, covariances, strict=True)
        )
        return _("Covariances, in points squared."), (_("Box"), *names), rows

    return Picture(
        draw,
        _(
            "Where a score's variance comes from. Each square's area is a covariance, and the "
            "diagonal holds the variances. Filled squares add to the total, hollow ones take away."
        ),
        _(
            "A grid of squares, with a row and a column for each box and the bonus. The largest "
            "variance is that of {widest}. Most squares off the diagonal are tiny. The largest "
            "covariance is between {first} and {second}.",
            widest=names[covariances.diagonal().argmax()],
            first=names[first],
            second=names[second],
        ),
        height=5.0,
        data=data,
    )
