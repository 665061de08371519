"""Figures about tests and confidence intervals."""

from fractions import Fraction

import numpy as np

from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture, percents
from dicebook.statistics.binomial import count_chances
from dicebook.statistics.intervals import confidence_interval
from dicebook.statistics.significance import BinomialTest
from dicebook.wording import numbers
from dicebook.wording.sentences import _

_SAMPLE = 100
_FAIR, _LOADED = Fraction(1, 6), Fraction(1, 4)
_CONFIDENCE = 0.95


def two_errors() -> Picture:
    """The sixes of a fair and of a loaded die, and where the one-sided test goes wrong.

    >>> print(two_errors().alt)
    Two overlapping hills ... 3.79% ... 37.1% ...
    """
    test = BinomialTest(_SAMPLE, _FAIR, "more")
    counts = np.arange(4, 41)
    rejected = np.array([test.rejects(int(count)) for count in counts])
    critical = int(counts[rejected][0])
    alarm, miss = numbers.percent(test.power(_FAIR)), numbers.percent(1 - test.power(_LOADED))

    def draw(axes: Axes) -> None:
        # The loaded die hangs below the axis, so that neither hill hides the other.
        for chance, sign, wrong in ((_FAIR, 100, rejected), (_LOADED, -100, ~rejected)):
            heights = sign * np.array(count_chances(_SAMPLE, float(chance)))[counts]
            axes.bar(counts[~wrong], heights[~wrong], fc=PALE, ec=GREEN, lw=0.7)
            axes.bar(counts[wrong], heights[wrong], color=ORANGE)
        axes.axhline(0, color=GREY, lw=0.8)
        axes.axvline(critical - 0.5, color=INK, lw=1.2, ls="--")
        axes.text(critical - 1.1, 13, _("← passes"), ha="right")
        axes.text(critical + 0.1, 13, _("rejected →"))
        axes.text(4, 9, _("Fair die"), weight="bold")
        axes.text(4, -10.5, _("Loaded die"), weight="bold")
        axes.text(26, 2.2, _("False alarm: {chance}", chance=alarm), color=ORANGE)
        axes.text(18.7, -5.5, _("Overlooked: {chance}", chance=miss), color=ORANGE, ha="right")
        axes.yaxis.set_major_formatter(lambda value, _place: numbers.significant(abs(value)))
        axes.set(xlabel=_("Sixes in {throws} throws", throws=_SAMPLE), ylabel=_("Chance (%)"))
        axes.set(xlim=(3, 41), ylim=(-11.5, 15), yticks=range(-10, 11, 5))

    def data() -> Data:
        dice = [count_chances(_SAMPLE, float(chance)) for chance in (_FAIR, _LOADED)]
        rows = (
            (
                numbers.whole(count),
                *(numbers.percent(chances[count]) for chances in dice),
                _("rejected") if test.rejects(count) else _("passes"),
            )
            for count in counts.tolist()
        )
        sixes = _("Sixes in {throws} throws", throws=_SAMPLE)
        header = sixes, _("Fair die"), _("Loaded die"), _("Verdict")
        return _("The chance of each number of sixes."), header, rows

    return Picture(
        draw,
        _(
            "A fair die above, and below it one that shows a six with chance {loaded}. The solid "
            "bars are the wrong verdicts. Moving the dashed line shrinks one error and swells the "
            "other.",
            loaded=str(_LOADED),
        ),
        _(
            "Two overlapping hills of bars, cut by a line just below {critical} sixes. Of the fair "
            "die's hill, {alarm} lies above the cut. Of the loaded die's, {miss} lies below it.",
            critical=critical,
            alarm=alarm,
            miss=miss,
        ),
        height=3.8,
        data=data,
    )


def interval_coverage() -> Picture:
    """How often Wald's and Wilson's intervals really contain the true chance.

    >>> print(interval_coverage().alt)
    Two jagged curves... At a true chance of 1%, Wald's interval covers 63.3%...
    """
    chances = np.arange(10, 501) / 1000
    weights = np.array([count_chances(_SAMPLE, float(chance)) for chance in chances])

    def coverage(method: str) -> list[float]:
        ends = [confidence_interval(k, _SAMPLE, _CONFIDENCE, method) for k in range(_SAMPLE + 1)]
        low, high = np.transpose(ends)
        inside = (low <= chances[:, None]) & (chances[:, None] <= high)
        return list((weights * inside).sum(axis=1))

    wald, wilson = coverage("wald"), coverage("wilson")

    def draw(axes: Axes) -> None:
        axes.plot(100 * chances, percents(wald), color=ORANGE, lw=0.9, label=_("Wald"))
        axes.plot(100 * chances, percents(wilson), color=GREEN, lw=2, label=_("Wilson"))
        axes.axhline(100 * _CONFIDENCE, color=INK, lw=1, ls="--", label=_("Promised"))
        axes.set(xlabel=_("True chance (%)"), ylabel=_("Coverage (%)"))
        axes.set(xlim=(0, 50), ylim=(80, 100))
        axes.locator_params(axis="y", nbins=4)
        axes.legend(loc="lower right")

    def data() -> Data:
        points = list(zip(chances, wald, wilson, strict=True))[::10]
        rows = ([numbers.percent(share, 1) for share in point] for point in points)
        caption = _("How often each interval covers the true chance, at whole percentages only.")
        return caption, (_("True chance"), _("Wald"), _("Wilson")), rows

    return Picture(
        draw,
        _(
            "Exact coverage for {throws} throws. The curves jump because counts are whole numbers. "
            "For rare events Wald's, the thin one, falls out of the picture.",
            throws=_SAMPLE,
        ),
        _(
            "Two jagged curves. At a true chance of {rarest}, Wald's interval covers {wald}, and "
            "it nears the promised {promised} only slowly. Wilson's stays between {low} and "
            "{high}.",
            rarest=numbers.percent(chances[0], 0),
            wald=numbers.percent(wald[0]),
            promised=numbers.percent(_CONFIDENCE, 0),
            low=numbers.percent(min(wilson)),
            high=numbers.percent(max(wilson)),
        ),
        data=data,
    )
