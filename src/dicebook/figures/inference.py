"""Figures about tests and confidence intervals."""

from fractions import Fraction
from math import sqrt
from statistics import NormalDist

import numpy as np

from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture, percents
from dicebook.statistics import normal
from dicebook.statistics.binomial import count_chances
from dicebook.statistics.intervals import confidence_interval
from dicebook.statistics.significance import BinomialTest
from dicebook.wording import numbers
from dicebook.wording.sentences import _

_SAMPLE = 100
_FAIR, _LOADED = Fraction(1, 6), Fraction(1, 4)
_CONFIDENCE = 0.95
_CLEAR_COUNT, _CLOSE_COUNT = 30, 24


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


def lost_half_bar() -> Picture:
    """Why the normal curve makes 24 sixes in 100 throws look rarer than they are.

    >>> print(lost_half_bar().alt)
    Falling bars ... 3.79%... 2.45%.
    """
    test = BinomialTest(_SAMPLE, _FAIR, "more")
    counts = np.arange(20, 31)
    chances = np.array(count_chances(_SAMPLE, float(_FAIR)))[counts]
    bell = NormalDist(float(_SAMPLE * _FAIR), sqrt(_SAMPLE * _FAIR * (1 - _FAIR)))
    exact = numbers.percent(test.p_value(_CLOSE_COUNT))
    by_curve = numbers.percent(test.by_normal_curve().p_value(_CLOSE_COUNT))

    def draw(axes: Axes) -> None:
        colours = [PALE if count >= _CLOSE_COUNT else "white" for count in counts]
        axes.bar(counts, 100 * chances, width=1, color=colours, ec=GREEN, lw=0.8)
        along, beyond = np.linspace(19.5, 30.5, 111), np.linspace(_CLOSE_COUNT, 30.5, 66)
        axes.plot(along, percents(map(bell.pdf, along)), color=ORANGE)
        heights = percents(map(bell.pdf, beyond))
        axes.fill_between(beyond, heights, fc="none", ec=ORANGE, hatch="/////", lw=0.8)
        arrow = {"arrowstyle": "-", "color": INK, "lw": 0.8}
        axes.annotate(_("This half is left out"), (23.75, 1.1), (23.6, 4.4), arrowprops=arrow)
        axes.text(25.2, 2.7, _("Shaded bars: {chance}", chance=exact), color=GREEN)
        axes.text(25.2, 1.9, _("Hatched area: {chance}", chance=by_curve), color=ORANGE)
        axes.set(xlabel=_("Sixes in {throws} throws", throws=_SAMPLE), ylabel=_("Chance (%)"))
        axes.set(xlim=(19.5, 30.5), xticks=counts[::2])

    def data() -> Data:
        rows = (
            (numbers.whole(count), numbers.percent(chance), numbers.percent(bell.pdf(count)))
            for count, chance in zip(counts.tolist(), chances.tolist(), strict=True)
        )
        header = _("Sixes in {throws} throws", throws=_SAMPLE), _("Bar"), _("Curve")
        return _("The heights of the bars, and of the curve at their middles."), header, rows

    return Picture(
        draw,
        _(
            "The upper tail of a fair die, close up. The exact test takes whole bars. The z test "
            "takes the area under the curve, and starts in the middle of the bar at {count}.",
            count=_CLOSE_COUNT,
        ),
        _(
            "Falling bars with a normal curve through their tops. The bars from {count} on add up "
            "to {exact}. The area under the curve from {count} on is only {area}.",
            count=_CLOSE_COUNT,
            exact=exact,
            area=by_curve,
        ),
        data=data,
    )


def interval_band() -> Picture:
    """Every prediction interval for 100 throws, and the confidence interval that runs across them.

    >>> print(interval_band().alt)
    A slanting band... 16.5% to 33.5%... 21.9% to 39.6%.
    """
    z, share, chance = normal.z_around(_CONFIDENCE), _CLEAR_COUNT / _SAMPLE, float(_LOADED)
    fitting = confidence_interval(_CLEAR_COUNT, _SAMPLE, _CONFIDENCE)

    def predicted(p: float) -> tuple[float, float]:
        reach = z * sqrt(p * (1 - p) / _SAMPLE)
        return max(0.0, p - reach), p + reach

    def draw(axes: Axes) -> None:
        chances = np.linspace(0, 0.65, 261)
        low, high = 100 * np.transpose([predicted(p) for p in chances])
        axes.fill_between(100 * chances, low, high, fc=PALE, ec=GREY, lw=0.8)
        axes.plot([100 * chance] * 2, percents(predicted(chance)), color=GREEN, marker="_", ms=9)
        axes.plot(percents(fitting), [100 * share] * 2, color=ORANGE, lw=3.5)
        axes.plot([0, 100 * fitting[0]], [100 * share] * 2, color=ORANGE, lw=1, ls=":")
        axes.vlines(percents(fitting), 0, 100 * share, color=ORANGE, lw=1, ls=":")
        axes.text(1, 100 * share + 1.2, _("Ben's share"), color=ORANGE)
        axes.text(41, 27.5, _("Confidence\ninterval"), color=ORANGE, va="top", weight="bold")
        axes.text(26, 15.5, _("Prediction\ninterval"), color=GREEN, va="top", weight="bold")
        axes.set(xlabel=_("True chance (%)"), ylabel=_("Share of sixes (%)"))
        axes.set(xlim=(0, 60), ylim=(0, 60))

    def data() -> Data:
        points = ((p / 100, *predicted(p / 100)) for p in range(0, 61, 5))
        rows = ([numbers.percent(value, 1) for value in point] for point in points)
        header = _("True chance"), _("Interval from"), _("Interval to")
        return _("The prediction interval for the share, at some true chances."), header, rows

    low, high, least, most = (numbers.percent(end, 1) for end in (*predicted(chance), *fitting))
    return Picture(
        draw,
        _(
            "One band, read in two ways. Go up from a chance to find the shares that it predicts. "
            "Go across from a share to find the chances that fit it."
        ),
        _(
            "A slanting band. An upright line at the chance {chance} crosses it from {low} to "
            "{high}. A level line at the share {share} crosses it from {least} to {most}.",
            chance=str(_LOADED),
            low=low,
            high=high,
            share=numbers.percent(share, 0),
            least=least,
            most=most,
        ),
        height=4.2,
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
