"""Figures of the exact chances of Kniffel scores."""

from typing import Any

from dicebook import kniffel
from dicebook.distribution import Distribution
from dicebook.figures.picture import GREEN, GREY, ORANGE, Axes, Data, Picture, percents
from dicebook.support.arguments import of_type
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _

_TWENTIETH = 0.05
_TOO_THIN_TO_SEE = 1e-4


def score_chances(scores: Distribution[Any]) -> Picture:
    """A bar for each score, with the worst and the best twentieth of games marked off.

    `scores` is the distribution of the final score.

    >>> print(score_chances(Distribution.of(range(1, 101))).alt)
    A bar for each score... from 5 to 95.
    """
    of_type(scores, Distribution, "scores")
    low, high = scores.quantile(_TWENTIETH), scores.quantile(1 - _TWENTIETH)
    first, last = (scores.quantile(share) for share in (_TOO_THIN_TO_SEE, 1 - _TOO_THIN_TO_SEE))

    def draw(axes: Axes) -> None:
        colors = [GREEN if low <= score <= high else GREY for score in scores]
        heights = percents(scores.values())
        axes.bar(list(scores), heights, width=1, color=colors, lw=0)
        top = 1.1 * max(heights)
        axes.vlines([low - 0.5, high + 0.5], 0, top, color=ORANGE, ls="--", lw=1.2)
        for score in (low, high):
            axes.text(score, 1.02 * top, numbers.whole(score), ha="center", va="bottom")
        axes.set(xlim=(first - 1, last + 1), ylim=(0, 1.12 * top))
        axes.set(xlabel=_("Final score"), ylabel=_("Chance (%)"))

    def data() -> Data:
        shown = (score for score in scores if first <= score <= last)
        rows = ((numbers.significant(score), numbers.percent(scores[score])) for score in shown)
        header = _("Final score"), pgettext("a probability", "Chance")
        return _("The chance of each score in the picture."), header, rows

    return Picture(
        draw,
        _(
            "The chance of each single score, with no simulation. About nine games in ten end "
            "between the dashed lines."
        ),
        _(
            "A bar for each score. The highest is at {mode}, and the marked range runs from {low} "
            "to {high}.",
            mode=scores.mode,
            low=low,
            high=high,
        ),
        data=data,
    )


def chances_by_need(position: "kniffel.Position") -> Picture:
    """The chance of enough points from `position` on, playing for them and for the mean.

    >>> print(chances_by_need(kniffel.Position(set(kniffel.Box) - {"chance"})).alt)
    Two falling curves...
    """
    goal, points = kniffel.solve_target(position), kniffel.solve().distribution(position)
    needs = range(max(points) + 2)
    best, usual = [goal.chance(need) for need in needs], [points.at_least(need) for need in needs]
    widest = max(needs, key=lambda need: best[need] - usual[need])

    def draw(axes: Axes) -> None:
        for chances, label, color, line in (
            (best, _("Playing for that need"), GREEN, "-"),
            (usual, _("Playing for the mean"), ORANGE, "--"),
        ):
            axes.plot(needs, percents(chances), color=color, ls=line, label=label)
        axes.set(xlabel=_("Points needed"), ylabel=_("Chance of getting them (%)"), ylim=(0, 104))
        axes.margins(x=0)
        axes.legend(loc="upper right")

    def data() -> Data:
        rows = (
            (numbers.whole(need), *(numbers.percent(p[need], 2) for p in (best, usual)))
            for need in needs
        )
        header = _("Points needed"), _("Playing for that need"), _("Playing for the mean")
        return _("The chance of getting the points needed."), header, rows

    return Picture(
        draw,
        _(
            "Two aims from the same card. The dashed curve is one way of playing. Each point of "
            "the solid curve is a way of its own, made for just that need."
        ),
        _(
            "Two falling curves. They are furthest apart at a need of {need}, where playing for it "
            "succeeds with chance {best} and playing for the mean with {usual}.",
            need=widest,
            best=numbers.percent(best[widest]),
            usual=numbers.percent(usual[widest]),
        ),
        data=data,
    )
