"""Figures about the means of samples."""

from statistics import NormalDist

import numpy as np

from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, Axes, Data, Picture
from dicebook.statistics.means import t_around, t_density
from dicebook.support.arguments import checked_seed
from dicebook.wording import numbers
from dicebook.wording.sentences import _

_FEW, _MORE = 2, 9
_CLUB, _BEST = 200, 20
_CLUB_MEAN, _SKILL_SPREAD, _LUCK_SPREAD = 230, 10, 40 / 10**0.5


def t_curves() -> Picture:
    """Student's curve for 2 and for 9 degrees of freedom, and the standard normal curve.

    >>> print(t_curves().alt)
    Three bells ... 4.30, 2.26 and 1.96.
    """
    places = np.linspace(-5, 5, 201)
    curves = {
        _("t, df = {degrees}", degrees=degrees): (
            [t_density(t, degrees) for t in places],
            t_around(0.95, degrees),
        )
        for degrees in (_FEW, _MORE)
    }
    bell = NormalDist()
    curves[_("Normal curve")] = [bell.pdf(t) for t in places], bell.inv_cdf(0.975)

    def draw(axes: Axes) -> None:
        styles = (ORANGE, "--"), (GREEN, "-"), (INK, ":")
        for row, (label, (heights, end)) in enumerate(curves.items()):
            color, dashes = styles[row]
            axes.plot(places, heights, color=color, ls=dashes, label=label)
            y = -0.035 * (3 - row)
            axes.plot([-end, end], [y, y], color=color, ls=dashes, marker="|")
            axes.text(end + 0.15, y, numbers.decimal(end, 2), va="center", size=9)
        axes.axhline(0, color=GREY, lw=0.8)
        axes.set(xlabel=_("t, in standard errors"), ylabel=_("Density"), xlim=(-5, 5.2))
        axes.set_yticks(np.arange(5) / 10)
        axes.legend(loc="upper left", fontsize=9, handlelength=1.8, borderaxespad=0)

    def data() -> Data:
        rows = (
            (numbers.decimal(t, 1), *(numbers.decimal(h[k], 4) for h, _end in curves.values()))
            for k, t in list(enumerate(places))[100::10]
        )
        caption = _("The heights of the three curves, which are the same on both sides.")
        return caption, (_("t, in standard errors"), *curves), rows

    few, more, normal = (numbers.decimal(end, 2) for _heights, end in curves.values())
    return Picture(
        draw,
        _(
            "The fewer degrees of freedom (df), the heavier the tails. The bars underneath span "
            "the middle 95% of each curve's area."
        ),
        _(
            "Three bells around zero. From the flattest to the normal curve, the bars under them "
            "reach out to {few}, {more} and {normal}.",
            few=few,
            more=more,
            normal=normal,
        ),
        height=3.6,
        data=data,
    )


def second_evening(seed: int = 1) -> Picture:
    """The averages of 200 simulated players on two evenings, with the first evening's best 20.

    >>> print(second_evening().alt)
    A cloud of points ...
    """
    generator = np.random.default_rng(checked_seed(seed))
    skill = generator.normal(_CLUB_MEAN, _SKILL_SPREAD, _CLUB)
    evenings = generator.normal(skill, _LUCK_SPREAD, (2, _CLUB))
    first, second = evenings[:, np.argsort(-evenings[0])]
    ends = evenings.min() - 4, evenings.max() + 4
    labels = _("Average on the first evening"), _("Average on the second evening")

    def draw(axes: Axes) -> None:
        axes.plot(first[:_BEST], second[:_BEST], "^", color=ORANGE, label=_("The winners"))
        axes.plot(first[_BEST:], second[_BEST:], ".", color=GREEN, label=_("The others"))
        axes.plot(ends, ends, color=INK, ls="--", lw=1, label=_("The same again"))
        axes.set(xlabel=labels[0], ylabel=labels[1], xlim=ends, ylim=ends)
        axes.legend(loc="upper left", fontsize=9, borderaxespad=0)

    def data() -> Data:
        rows = (
            (
                _("{low}–{high}", low=rank + 1, high=rank + _BEST),
                *(numbers.decimal(own[rank : rank + _BEST].mean(), 1) for own in (first, second)),
            )
            for rank in range(0, _CLUB, _BEST)
        )
        caption = _("The players in groups, by their rank on the first evening.")
        return caption, (_("Rank"), *labels), rows

    return Picture(
        draw,
        _(
            "A simulated club, with a mark for each player. Most of the first evening's winners "
            "lie below the dashed line: they did worse the next time."
        ),
        _(
            "A cloud of points that rises less steeply than the diagonal. The winners average "
            "{first} on the first evening, and {second} on the second.",
            first=numbers.decimal(first[:_BEST].mean(), 0),
            second=numbers.decimal(second[:_BEST].mean(), 0),
        ),
        height=4.2,
        data=data,
    )
