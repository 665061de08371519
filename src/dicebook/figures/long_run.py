"""Figures about chains that go back: the player who never banks, and the gambler."""

from fractions import Fraction

import numpy as np

from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, Axes, Data, Picture
from dicebook.support.plot import in_steps
from dicebook.throws import weights
from dicebook.wording import numbers
from dicebook.wording.sentences import _, ngettext
from dicebook.zehntausend.scoring import keeps

_DICE, _ROLLS_SHOWN = 5, 10
_GOAL = 100


def forgotten_start() -> Picture:
    """The chance that the player who never banks holds five dice, from three starts.

    >>> print(forgotten_start().alt)
    Three zigzag lines ... 39.7%.
    """
    matrix = np.zeros((_DICE, _DICE))
    for dice in range(1, _DICE + 1):
        for throw, outcomes in weights(dice).items():
            left = dice - max(map(len, keeps(throw)), default=dice)
            matrix[dice - 1, (left or _DICE) - 1] += outcomes / 6**dice
    full = np.array([np.linalg.matrix_power(matrix, n)[:, -1] for n in range(_ROLLS_SHOWN + 1)])
    limit = np.linalg.matrix_power(matrix, 1000)[-1, -1]

    def draw(axes: Axes) -> None:
        for dice, style, color in ((5, "o-", GREEN), (3, "s--", ORANGE), (1, "^:", INK)):
            label = ngettext("Starting with {count} die", "Starting with {count} dice", dice)
            axes.plot(100 * full[:, dice - 1], style, color=color, lw=1.4, ms=5, label=label)
        axes.axhline(100 * limit, color=GREY, lw=0.8, zorder=0)
        axes.set(xlabel=_("Rolls made"), ylabel=_("Chance of holding five dice (%)"))
        axes.legend()

    def data() -> Data:
        starts = (5, 3, 1)
        rows = (
            (numbers.whole(rolls), *(numbers.percent(chances[dice - 1], 1) for dice in starts))
            for rolls, chances in enumerate(full)
        )
        names = (
            ngettext("Starting with {count} die", "Starting with {count} dice", n) for n in starts
        )
        return _("The chance of holding five dice."), (_("Rolls made"), *names), rows

    return Picture(
        draw,
        _(
            "The start is forgotten. Each line swings about the same level, and the swings die "
            "away."
        ),
        _(
            "Three zigzag lines that begin far apart and run together at {share}.",
            share=numbers.percent(limit),
        ),
        data=data,
    )


def ruin_chances() -> Picture:
    """The chance of reaching 100 chips before 0, in a fair game and in two unfair ones.

    >>> print(ruin_chances().alt)
    A straight diagonal ... 6.28%.
    """
    chips, roulette = np.arange(_GOAL + 1), Fraction(18, 37)
    games = {
        win: _("Each bet won with chance {chance}", chance=str(win))
        for win in (Fraction(1, 2), roulette, Fraction(4, 9))
    }

    def success(win: Fraction) -> np.ndarray:
        gaps = np.cumsum(float((1 - win) / win) ** chips[:-1])
        return np.append(0, gaps / gaps[-1])

    def draw(axes: Axes) -> None:
        for (win, label), style, color in zip(
            games.items(), ("-", "--", ":"), (GREEN, ORANGE, INK), strict=True
        ):
            axes.plot(chips, 100 * success(win), style, color=color, label=label)
        axes.set(xlim=(0, _GOAL), ylim=(0, 112), xlabel=_("Chips at the start"))
        axes.set_ylabel(_("Chance of reaching {goal} (%)", goal=_GOAL))
        axes.legend(loc="upper left", fontsize=10)

    def data() -> Data:
        step = 5
        columns = (map(numbers.percent, success(win)[::step]) for win in games)
        rows = zip(chips[::step].tolist(), *columns, strict=True)
        caption = _("The chance of reaching {goal} chips.", goal=_GOAL)
        return in_steps(caption, step), (_("Chips at the start"), *games.values()), rows

    return Picture(
        draw,
        _("One chip a bet. A small disadvantage in each bet becomes a large one over many bets."),
        _(
            "A straight diagonal for the fair game, and two curves that sag far below it. From "
            "halfway, the chance at roulette is {chance}.",
            chance=numbers.percent(success(roulette)[_GOAL // 2]),
        ),
        data=data,
    )
