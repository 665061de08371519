"""Figures about events that overlap."""

from fractions import Fraction
from itertools import accumulate
from math import comb

from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture, percents
from dicebook.throws import FACES, spell, weights
from dicebook.wording import numbers
from dicebook.wording.sentences import _, listed


def straight_hands() -> Picture:
    """The hands that are Small straights, each as wide as its number of orders.

    >>> print(straight_hands().alt)
    Three bars of 480 outcomes each... 1,200.
    """
    runs = [FACES[low : low + 4] for low in range(3)]
    rows = {h: [row for row, run in enumerate(runs) if set(run) <= set(h)] for h in weights(5)}
    hands = sorted(filter(rows.__getitem__, rows), key=rows.__getitem__)
    widths = [weights(5)[hand] for hand in hands]
    edges = list(accumulate(widths, initial=0))
    shared = [hand for hand in hands if len(rows[hand]) > 1]

    def draw(axes: Axes) -> None:
        for hand, left, width in zip(hands, edges, widths, strict=False):
            fill, ink = (ORANGE, "white") if hand in shared else (PALE, INK)
            axes.barh(rows[hand], width, 0.94, left, color=fill, edgecolor=GREEN)
            for row in rows[hand]:
                middle = left + width / 2
                axes.text(middle, row, spell(hand), c=ink, rotation=90, ha="center", va="center")
        axes.set_yticks(range(len(runs)), map(spell, runs), rotation=90, va="center")
        axes.set_xticks(range(0, edges[-1] + 1, 240))
        axes.set(xlabel=_("Outcomes"), ylabel=_("Run"), xlim=(0, edges[-1] + 4), ylim=(2.5, -0.5))

    def data() -> Data:
        found = (
            (spell(hand), width, listed(spell(runs[row]) for row in rows[hand]))
            for hand, width in zip(hands, widths, strict=True)
        )
        return _("The hands that are Small straights."), (_("Hand"), _("Outcomes"), _("Run")), found

    return Picture(
        draw,
        _(
            "The {hands} hands that are Small straights, each as wide as its number of orders. "
            "The two Large straights stand in two rows each.",
            hands=len(hands),
        ),
        _(
            "Three bars of {run} outcomes each, staggered like steps. Neighbours overlap by "
            "{overlap}, so together they reach only {total}.",
            run=sum(weights(5)[hand] for hand in hands if 0 in rows[hand]),
            overlap=weights(5)[shared[0]],
            total=edges[-1],
        ),
        height=3.6,
        data=data,
    )


def alternating_sums() -> Picture:
    """Inclusion–exclusion, stopped early, for the chance that six dice lack some face.

    >>> print(alternating_sums().alt)
    A zigzag... 200.9%, 69.3%, 100.5%, ...
    """
    sides = len(FACES)
    rounds = range(1, sides)
    terms = (-((-1) ** k) * comb(sides, k) * Fraction(sides - k, sides) ** sides for k in rounds)
    sums = list(accumulate(terms))
    labels = [numbers.percent(total, 1) for total in sums]

    def draw(axes: Axes) -> None:
        heights = percents(sums)
        axes.plot(rounds, heights, "o-", color=GREEN, label=_("Total so far"))
        axes.axhline(heights[-1], color=GREY, ls="--", lw=1, label=_("True chance"))
        for k, height, label in zip(rounds, heights, labels, strict=True):
            shift = (0, 8 if k % 2 else -17)
            axes.annotate(label, (k, height), shift, textcoords="offset points", ha="center")
        axes.set(xlabel=_("Rounds of adding or subtracting"), ylabel=_("Chance (%)"))
        axes.set(xlim=(0.5, sides - 0.5), ylim=(0, 230), xticks=rounds)
        axes.legend()

    def data() -> Data:
        header = _("Rounds of adding or subtracting"), _("Total so far")
        caption = _("The chance that six dice lack some face.")
        return caption, header, zip(rounds, labels, strict=True)

    return Picture(
        draw,
        _(
            "The chance that six dice lack some face, after each round of inclusion–exclusion. "
            "The total is too large and too small by turns, and ends at {chance}.",
            chance=labels[-1],
        ),
        _("A zigzag that closes in on a level line: {totals}.", totals=listed(labels)),
        data=data,
    )
