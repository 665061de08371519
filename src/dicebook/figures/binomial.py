"""Figures about the binomial distribution."""

from fractions import Fraction
from math import exp, factorial

from dicebook.figures import picture
from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture, percents
from dicebook.kniffel.turn import probability
from dicebook.statistics.binomial import binomial
from dicebook.wording import numbers
from dicebook.wording.sentences import _, all_of

_WANTED = Fraction(9, 10)
_MOST_TURNS = 140
_MEAN = 2


def turns_needed() -> Picture:
    """The chance of at least one, two and three Kniffels, by the number of turns.

    >>> print(turns_needed().alt)
    Three rising curves... 49, 84 and 114 turns.
    """
    chance = probability("kniffel")
    counts = [binomial(turns, chance) for turns in range(_MOST_TURNS + 1)]
    curves = {hits: [count.at_least(hits) for count in counts] for hits in (1, 2, 3)}
    # A curve rises, so the turns that fall short all come first.
    needed = {hits: sum(p < _WANTED for p in curve) for hits, curve in curves.items()}
    level = 100 * float(_WANTED)

    def draw(axes: Axes) -> None:
        for (hits, curve), color in zip(curves.items(), (GREEN, ORANGE, INK), strict=True):
            axes.plot(percents(curve), color=color)
            axes.vlines(needed[hits], 0, level, color=color, ls=":", lw=1.2)
            picture.on_white(axes, needed[hits], 6, numbers.whole(needed[hits]), color)
            height = 0.62 - 0.21 * (hits - 1)
            label = _("at least {hits}", hits=hits)
            picture.on_white(axes, sum(p < height for p in curve), 100 * height, label, color)
        axes.axhline(level, color=GREY, ls="--", lw=1)
        axes.set(xlabel=_("Turns"), ylabel=_("Chance of so many Kniffels (%)"))
        axes.set(xlim=(0, _MOST_TURNS), ylim=(0, 102), yticks=[0, 25, 50, 75, level, 100])

    def data() -> Data:
        turns = sorted({*range(0, _MOST_TURNS + 1, 5), *needed.values()})
        rows = ((n, *(numbers.percent(curve[n]) for curve in curves.values())) for n in turns)
        header = _("Turns"), *(_("at least {hits}", hits=hits) for hits in curves)
        caption = _("The chance of so many Kniffels, at every fifth turn and at the marked ones.")
        return caption, header, rows

    return Picture(
        draw,
        _(
            "The chance of at least one, two and three Kniffels. The turns needed are where a "
            "curve crosses the dashed line at {level}. No curve ever reaches certainty.",
            level=numbers.percent(_WANTED, 0),
        ),
        _(
            "Three rising curves, which pass {level} after {turns} turns.",
            level=numbers.percent(_WANTED, 0),
            turns=all_of(map(numbers.whole, needed.values())),
        ),
        data=data,
    )


def poisson_limit() -> Picture:
    """Binomial distributions with one mean and ever more trials, and their limit.

    >>> print(poisson_limit().alt)
    Bars for 4, 10 and 100 trials... 13.5%.
    """
    hits = range(7)
    counts = {trials: binomial(trials, Fraction(_MEAN, trials)) for trials in (4, 10, 100)}
    limit = [exp(-_MEAN) * _MEAN**k / factorial(k) for k in hits]

    def draw(axes: Axes) -> None:
        styles = zip(counts.items(), (-0.27, 0, 0.27), ("white", PALE, GREEN), strict=True)
        for (trials, count), shift, fill in styles:
            places, heights = [k + shift for k in hits], percents(count.get(k, 0) for k in hits)
            hatch, label = "////" if fill == PALE else None, _("{trials} trials", trials=trials)
            axes.bar(places, heights, 0.27, color=fill, edgecolor=GREEN, hatch=hatch, label=label)
        lefts, rights = ([k + side for k in hits] for side in (-0.46, 0.46))
        axes.hlines(percents(limit), lefts, rights, color=ORANGE, label=_("Poisson"))
        axes.set(xlabel=_("Hits"), ylabel=_("Chance (%)"), xticks=hits)
        axes.legend()

    def data() -> Data:
        columns = [*([count.get(k, 0) for k in hits] for count in counts.values()), limit]
        rows = (
            (numbers.whole(k), *(numbers.percent(column[k]) for column in columns)) for k in hits
        )
        names = (_("{trials} trials", trials=trials) for trials in counts)
        return _("The chance of each number of hits."), (_("Hits"), *names, _("Poisson")), rows

    return Picture(
        draw,
        _(
            "Three binomial distributions, all with mean {mean}. With more trials and a smaller "
            "chance, the bars settle on the Poisson distribution (level lines).",
            mean=_MEAN,
        ),
        _(
            "Bars for {trials} trials. Their chances of no hit are {chances}, and close in on "
            "the Poisson value of {limit}.",
            trials=all_of(map(numbers.whole, counts)),
            chances=all_of(numbers.percent(count[0], 1) for count in counts.values()),
            limit=numbers.percent(limit[0], 1),
        ),
        data=data,
    )
