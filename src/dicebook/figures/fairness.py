"""Figures about testing dice."""

from functools import cache
from math import ceil, floor, sqrt

import numpy as np

from dicebook import classroom
from dicebook.figures.picture import GREEN, INK, ORANGE, PALE, Axes, Data, Picture
from dicebook.support.arguments import checked_seed, of_type
from dicebook.throws import FACES
from dicebook.wording import numbers
from dicebook.wording.sentences import _, ngettext

_EXPERIMENTS = 10_000


def wolf_counts() -> Picture:
    """Wolf's counts against what a fair die gives.

    >>> print(wolf_counts().alt)
    Counts of each face ... Outside the band: 9 of 12...
    """
    white, all_counts = classroom.WOLF["white"], sum(classroom.WOLF.values(), ())
    throws = sum(white)
    expected, spread = throws / 6, 2 * sqrt(throws * 1 / 6 * 5 / 6)

    def draw(axes: Axes) -> None:
        axes.axhspan(
            expected - spread, expected + spread, color=PALE, label=_("Usual for a fair die")
        )
        axes.axhline(expected, color=INK, lw=1, ls="--")
        for name, label, marker, color, shift in (
            ("white", _("The white die"), "o", GREEN, -0.1),
            ("red", _("The red die"), "s", ORANGE, 0.1),
        ):
            places, counts = np.add(FACES, shift), classroom.WOLF[name]
            axes.vlines(places, expected, counts, color=color, lw=1.2)
            axes.plot(places, counts, marker, color=color, label=label)
        counted = ngettext("Count in {count} throw", "Count in {count} throws", throws)
        axes.set(xlabel=_("Face"), ylabel=counted, ylim=(2750, 4150))
        axes.legend(loc="upper left")

    def data() -> Data:
        low, high = ceil(expected - spread), floor(expected + spread)
        usual = _("{low}–{high}", low=low, high=high)
        rows = ((*row, usual) for row in zip(FACES, white, classroom.WOLF["red"], strict=True))
        header = _("Face"), _("The white die"), _("The red die"), _("Usual for a fair die")
        return ngettext("Count in {count} throw", "Count in {count} throws", throws), header, rows

    return Picture(
        draw,
        _(
            "Wolf's counts. A fair die's count lands in the band, two standard deviations either "
            "side of the dashed line, about 19 times in 20."
        ),
        _(
            "Counts of each face for two dice. Outside the band: {outside} of {all}. The white "
            "die shows face {rarest} least often, and face {commonest} most often.",
            outside=sum(abs(count - expected) > spread for count in all_counts),
            all=len(all_counts),
            rarest=white.index(min(white)) + 1,
            commonest=white.index(max(white)) + 1,
        ),
        data=data,
    )


def fair_statistics(comparison: "classroom.Comparison", seed: int = 1) -> Picture:
    """The χ² values of simulated fair dice, the χ² curve, and the observed value.

    `comparison` gives that value and the number of throws; `classroom.compare_counts` makes one.

    >>> print(fair_statistics(classroom.compare_counts([5, 8, 9, 10, 12, 16])).alt)
    A histogram ... the observed value, 7.
    """
    of_type(comparison, classroom.Comparison, "comparison")
    checked_seed(seed)
    observed = float(comparison.statistic)
    # The mean and five and a half standard deviations take in nearly all fair experiments.
    bulk = round(comparison.degrees + 5.5 * sqrt(2 * comparison.degrees))

    @cache
    def simulated() -> np.ndarray:
        return np.asarray(classroom.simulate_statistics(comparison, _EXPERIMENTS, seed))

    def draw(axes: Axes) -> None:
        axes.hist(
            simulated(), range(bulk + 1), density=True, color=GREEN, alpha=0.6, label=_("Fair dice")
        )
        values = np.linspace(0.01, bulk, 200)
        curve = [classroom.chi_square_density(float(x), comparison.degrees) for x in values]
        axes.plot(values, curve, color=INK, label=_("χ² curve"))
        beyond = values >= observed
        axes.fill_between(values, curve, where=list(beyond), fc="none", ec=INK, lw=0, hatch="///")
        axes.locator_params(nbins=5)
        axes.axvline(observed, color=ORANGE, ls="--", label=_("Observed"))
        axes.set(xlabel="χ²", ylabel=_("Share of experiments"))
        axes.set_xlim(0, max(bulk, 1.05 * observed))
        axes.legend()

    def data() -> Data:
        shares, _edges = np.histogram(simulated(), range(bulk + 1), density=True)
        rows = (
            (
                _("{low}–{high}", low=low, high=low + 1),
                numbers.decimal(share, 4),
                numbers.decimal(classroom.chi_square_density(low + 0.5, comparison.degrees), 4),
            )
            for low, share in enumerate(shares)
        )
        caption = _(
            "Each column, and the curve at its middle. The observed value is {observed}.",
            observed=numbers.significant(observed, 4),
        )
        return caption, ("χ²", _("Share of experiments"), _("χ² curve")), rows

    return Picture(
        draw,
        ngettext(
            "The χ² value of {count} experiment with fair dice. The p-value is the share at or "
            "beyond the dashed line, hatched under the curve.",
            "The χ² values of {count} experiments with fair dice. The p-value is the share at or "
            "beyond the dashed line, hatched under the curve.",
            _EXPERIMENTS,
        ),
        _(
            "A histogram with a long right tail, beside a smooth curve that peaks at {peak}. A "
            "dashed line marks the observed value, {observed}.",
            peak=max(comparison.degrees - 2, 0),
            observed=numbers.significant(observed, 4),
        ),
        data=data,
    )
