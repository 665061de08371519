"""Figures about the hunt for five alike."""

from itertools import combinations_with_replacement
from statistics import fmean

import numpy as np

from dicebook.chains.counting import matching_rows, matching_wait
from dicebook.figures import picture
from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture, percents
from dicebook.kniffel.boxes import Box
from dicebook.kniffel.simulation import play_turns
from dicebook.kniffel.turn import probability
from dicebook.support.arguments import checked_seed
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _
from dicebook.zehntausend.scoring import bust_probability


def turn_tree() -> Picture:
    """Every way in which the largest group can grow to five in three rolls.

    >>> print(turn_tree().alt)
    A tree with five branches ... a chance of 0.893%.
    """
    rows = matching_rows()
    paths = {
        (a, b): rows[0][a] * rows[a][b] * rows[b][4]
        for a, b in combinations_with_replacement(range(5), 2)
    }
    likeliest = max(paths, key=paths.__getitem__)

    def draw(axes: Axes) -> None:
        for first in range(5):
            branches = {y: second for y, (start, second) in enumerate(paths) if start == first}
            level = fmean(branches)
            axes.plot([0, 0.15, 1], [7, level, level], color=GREY, lw=1)
            picture.on_white(axes, 0.55, level, rows[0][first])
            picture.node(axes, 1, level, first + 1, first == 4, size=10)
            for y, second in branches.items():
                axes.plot([1, 1.2, 3], [level, y, y], color=GREY, lw=1)
                picture.on_white(axes, 1.55, y, rows[first][second])
                picture.node(axes, 2, y, second + 1, second == 4, size=10)
                picture.on_white(axes, 2.5, y, rows[second][4])
                picture.node(axes, 3, y, 5, True, size=10)
                chance = numbers.percent(paths[first, second], 3)
                axes.text(3.85, y, chance, ha="right", va="center", size=10)
        rolls = [_("Roll {number}", number=n) for n in (1, 2, 3)]
        axes.set_xticks([1, 2, 3, 3.6], [*rolls, _("Path")])
        axes.set(xlim=(-0.05, 3.9), ylim=(14.7, -0.7), xlabel=_("Largest group after each roll"))
        picture.only_x_axis(axes)

    def data() -> Data:
        ways = (
            (
                f"{a + 1} → {b + 1} → {len(rows)}",
                *map(str, (rows[0][a], rows[a][b], rows[b][4])),
                numbers.percent(chance, 3),
            )
            for (a, b), chance in paths.items()
        )
        rolls = (_("Roll {number}", number=n) for n in (1, 2, 3))
        header = _("Largest group after each roll"), *rolls, _("Product")
        return _("The chances along each path."), header, ways

    return Picture(
        draw,
        _(
            "The fifteen paths to a Kniffel. Multiply the fractions along a path to get the "
            "chance at its end. Branches that end without a Kniffel are left out."
        ),
        _(
            "A tree with five branches after the first roll and fifteen after the second, all "
            "ending in five alike. The likeliest path has a group of {first} after the first roll "
            "and of {second} after the second, and a chance of {chance}.",
            first=likeliest[0] + 1,
            second=likeliest[1] + 1,
            chance=numbers.percent(paths[likeliest], 3),
        ),
        height=5.6,
        data=data,
    )


def running_estimate(seed: int = 3) -> Picture:
    """A simulation settling down inside its error band.

    >>> print(running_estimate().alt)
    A jagged line ... around the exact 4.60%.
    """
    turns = np.unique(np.geomspace(50, 10**6, 600).astype(int))
    hits = play_turns(10**6, 3, np.random.default_rng(checked_seed(seed))).cumsum()[turns - 1]
    exact = float(probability(Box.KNIFFEL))
    low, high = (exact + k * np.sqrt(exact * (1 - exact) / turns) for k in (-2, 2))

    def draw(axes: Axes) -> None:
        axes.fill_between(turns, 100 * low, 100 * high, color=PALE, label=_("± 2 standard errors"))
        axes.axhline(100 * exact, color=ORANGE, ls="--", lw=1.5, label=_("Exact"))
        axes.plot(turns, 100 * hits / turns, color=GREEN, lw=1.5, label=_("Estimate so far"))
        axes.set(ylim=(0, 11), ylabel=_("Kniffels (% of turns)"))
        scale = _("Turns played (logarithmic scale)")
        picture.log_x_axis(axes, scale, (50, 10**6), [10**2, 10**4, 10**6])
        axes.legend(reverse=True)

    def data() -> Data:
        rows = (
            (
                numbers.whole(turns[i]),
                *(numbers.percent(p, 2) for p in (hits[i] / turns[i], max(low[i], 0), high[i])),
            )
            for i in [*range(0, len(turns) - 1, 20), -1]
        )
        header = _("Turns played"), _("Estimate so far"), _("Band from"), _("Band to")
        return _("The share of turns with a Kniffel, at some points of the line."), header, rows

    return Picture(
        draw,
        _(
            "One long simulation. The estimate wanders, mostly within a funnel that is ten times "
            "narrower for every hundred times as many turns."
        ),
        _(
            "A jagged line that swings widely over the first few hundred turns, then settles on "
            "{estimate} inside a narrowing band around the exact {exact}.",
            estimate=numbers.percent(hits[-1] / turns[-1]),
            exact=numbers.percent(exact),
        ),
        data=data,
    )


def chance_ladder() -> Picture:
    """The main chances of Part I on one scale.

    >>> print(chance_ladder().alt)
    Bar chart ... three rolls is one time in 22.
    """
    chances = {
        _("Bust, one die"): bust_probability(1),
        _("Bust, three dice"): bust_probability(3),
        _("Bust, five dice"): bust_probability(5),
        _("Kniffel, three rolls"): probability(Box.KNIFFEL, 3),
        _("Full House, one roll"): probability(Box.FULL_HOUSE, 1),
        _("Kniffel, two rolls"): probability(Box.KNIFFEL, 2),
        _("Kniffel, one roll"): probability(Box.KNIFFEL, 1),
    }
    odds = [float(1 / chance) for chance in chances.values()]
    labels = [numbers.decimal(one_in, int(one_in < 10)) for one_in in odds]

    def draw(axes: Axes) -> None:
        picture.labelled_bars(axes, list(chances), odds, labels)
        picture.log_x_axis(axes, _("One time in … (log scale)"), (1, 9000), [1, 10, 100, 1000])
        axes.set_ylabel(_("Event"))

    def data() -> Data:
        rows = zip(chances, labels, map(numbers.percent, chances.values()), strict=True)
        header = _("Event"), _("One time in …"), pgettext("a probability", "Chance")
        return _("How rare each event is."), header, rows

    return Picture(
        draw,
        _(
            "The chances of Part I, from common to rare. Each step along the axis is ten times "
            "rarer."
        ),
        _(
            "Bar chart running from a bust with one die, one time in {bust}, to a Kniffel in one "
            "roll, one time in {one_roll}. A Kniffel in three rolls is one time in {three_rolls}.",
            bust=labels[0],
            one_roll=labels[-1],
            three_rolls=labels[3],
        ),
        height=3.0,
        data=data,
    )


def waiting_time() -> Picture:
    """The distribution of the wait for a Kniffel.

    >>> print(waiting_time().alt)
    Columns that rise ... the mean at 11.09.
    """
    wait, rolls = matching_wait(), range(1, 36)
    mean = numbers.significant(wait.mean, 4)

    def draw(axes: Axes) -> None:
        axes.bar(rolls, [100 * wait[roll] for roll in rolls], color=GREEN, alpha=0.75)
        marks = {
            _("mode {value}", value=wait.mode): wait.mode,
            _("median {value}", value=wait.median): wait.median,
            _("mean {value}", value=mean): wait.mean,
        }
        for (label, value), top in zip(marks.items(), (10.6, 9.5, 8.4), strict=True):
            axes.vlines(value, 0, top, color=INK, lw=1.2, ls="--")
            axes.text(value + 0.4, top, label, va="top")
        axes.set(xlabel=_("Roll on which the Kniffel comes"), ylabel=_("Chance (%)"))
        axes.set_xlim(0, 35.6)

    def data() -> Data:
        header = _("Roll on which the Kniffel comes"), pgettext("a probability", "Chance")
        rows = ((roll, numbers.percent(wait[roll])) for roll in rolls)
        return _("The chance of each waiting time."), header, rows

    return Picture(
        draw,
        _(
            "The waiting time. The long tail on the right pulls the mean above the median, and "
            "both above the mode."
        ),
        _(
            "Columns that rise to a peak of {peak} at roll {mode} and then fall slowly. The "
            "median is at {median} and the mean at {mean}.",
            peak=numbers.percent(wait[wait.mode]),
            mode=wait.mode,
            median=wait.median,
            mean=mean,
        ),
        data=data,
    )


def next_roll_chance() -> Picture:
    """The chance of finishing on the next roll, among those who have not finished yet.

    >>> print(next_roll_chance().alt)
    A curve that climbs from 0.077% to 16.5%...
    """
    wait, rolls, ceiling = matching_wait(), range(1, 26), matching_rows()[3][4]
    chances = [wait[roll] / wait.at_least(roll) for roll in rolls]

    def draw(axes: Axes) -> None:
        axes.axhline(100 * float(ceiling), color=ORANGE, ls="--")
        axes.text(1, 17.2, _("A player holding four alike"), color=ORANGE)
        axes.plot(rolls, percents(chances), "o-", color=GREEN, ms=4)
        axes.text(8.5, 10, _("Everyone still rolling"), color=GREEN)
        axes.set(xlabel=pgettext("the number of a roll", "Roll"))
        axes.set(ylabel=_("Chance of finishing now (%)"), yticks=range(0, 21, 5))

    def data() -> Data:
        rows = (
            (roll, numbers.percent(chance), numbers.percent(ceiling))
            for roll, chance in zip(rolls, chances, strict=True)
        )
        players = _("Everyone still rolling"), _("A player holding four alike")
        header = pgettext("the number of a roll", "Roll"), *players
        return _("The chance of finishing on this roll."), header, rows

    return Picture(
        draw,
        _(
            "Nothing becomes due. The lower curve rises only because the remaining players "
            "hold larger and larger groups."
        ),
        _(
            "A curve that climbs from {first} to {last}, towards a flat dashed line at {ceiling}, "
            "and never crosses it.",
            first=numbers.percent(chances[0]),
            last=numbers.percent(chances[-1]),
            ceiling=numbers.percent(ceiling),
        ),
        data=data,
    )
