"""Figures about the best decisions in both games."""

from fractions import Fraction

import numpy as np

from dicebook import kniffel, zehntausend
from dicebook.figures import picture
from dicebook.figures.picture import CENTRED, GREEN, GREY, INK, ORANGE, PALE, Axes, Data, Picture
from dicebook.support.arguments import of_type
from dicebook.throws import FACES
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _, all_of, listed, ngettext, paragraph
from dicebook.zehntausend.solver.turn import bank_totals


def decision_tree() -> Picture:
    """Keep or roll, for one die that is played for Chance.

    >>> print(decision_tree().alt)
    A decision tree ... worth 4.25...
    """
    # Before each roll, and after the last.
    worth = [*(kniffel.expected_score("chance", rolls) / 5 for rolls in (3, 2, 1)), Fraction(0)]
    kept = [all_of(str(face) for face in FACES if face > later) for later in worth[1:3]]

    def draw(axes: Axes) -> None:
        for roll in (1, 2, 3):
            x = 2 * roll - 2
            for face in FACES:
                axes.plot([x, x + 1], [2, face], color=GREY, lw=1)
                if face > worth[roll]:
                    axes.text(x + 1.22, face, _("keep"), va="center", size=10, color=GREEN)
                else:
                    axes.plot([x + 1, x + 2], [face, 2], color=ORANGE, lw=1.2, ls="--")
                picture.node(axes, x + 1, face, face, filled=face > worth[roll])
            box = {"boxstyle": "round", "fc": "white", "ec": ORANGE}
            label = _("roll\n{value}", value=numbers.decimal(worth[roll - 1], 2))
            axes.text(x, 2, label, CENTRED, bbox=box)
        axes.set_xticks([1, 3, 5], [_("First"), _("Second"), _("Last")])
        axes.set(xlim=(-0.45, 5.9), ylim=(0.4, 6.5), xlabel=_("Roll, and the face it shows"))
        picture.only_x_axis(axes)

    def data() -> Data:
        rows = (
            (
                roll,
                numbers.decimal(worth[roll - 1], 2),
                listed(str(f) for f in FACES if f > worth[roll]),
            )
            for roll in (1, 2, 3)
        )
        header = pgettext("the number of a roll", "Roll"), _("Value of rolling"), _("Faces to keep")
        return _("Each roll of one die, played for Chance."), header, rows

    return Picture(
        draw,
        _(
            "One die, played for Chance. Each box gives the value of rolling at that point. Read "
            "from right to left: keep a face only if it beats the next box."
        ),
        _(
            "A decision tree over three rolls. On the first, {first} are kept and rolling on is "
            "worth {second_value}. On the second, {second} are kept and rolling on is worth "
            "{last_value}.",
            first=kept[0],
            second_value=numbers.significant(worth[1]),
            second=kept[1],
            last_value=numbers.significant(worth[2]),
        ),
        data=data,
    )


def game_scores(perfect: "kniffel.Games", greedy: "kniffel.Games") -> Picture:
    """Final Kniffel scores under perfect and under greedy play.

    `perfect` and `greedy` are the simulated games of the two players.

    >>> perfect, greedy = kniffel.solve().simulate(100), kniffel.simulate_greedy(100)
    >>> game_scores(perfect, greedy).figure().axes[0].get_xlabel()
    'Final score'
    """
    of_type(perfect, kniffel.Games, "perfect")
    of_type(greedy, kniffel.Games, "greedy")
    perfect_mean, greedy_mean = (numbers.decimal(g.scores.mean(), 0) for g in (perfect, greedy))
    edges = np.arange(60, 381, 5)

    def shares(games: "kniffel.Games") -> np.ndarray:
        return np.asarray(np.histogram(games.scores, edges)[0] / len(games.scores))

    def draw(axes: Axes) -> None:
        for games, label, color in (
            (perfect, _("Perfect, mean {mean}", mean=perfect_mean), GREEN),
            (greedy, _("Greedy, mean {mean}", mean=greedy_mean), ORANGE),
        ):
            heights = 100 * shares(games)
            filled = games is perfect
            axes.stairs(
                heights, edges, label=label, color=color, fill=filled, lw=2, alpha=1 - filled / 2
            )
        axes.set(xlabel=_("Final score"), ylabel=_("Games per 5 points (%)"))
        axes.margins(x=0, y=0.3)
        axes.legend(loc="upper right")

    def data() -> Data:
        scores = (_("{low}–{high}", low=low, high=low + 4) for low in edges[:-1].tolist())
        columns = (map(numbers.percent, shares(games)) for games in (perfect, greedy))
        header = _("Final score"), _("Perfect player"), _("Greedy player")
        return _("The share of each player's games."), header, zip(scores, *columns, strict=True)

    return Picture(
        draw,
        _(
            "Simulated games of two players. Skill moves the whole hill to the right, but luck "
            "keeps it wide. The separate peaks are games with and without the bonus and a "
            "Kniffel."
        ),
        _(
            "Two overlapping histograms of final scores. The perfect player's mean is {perfect}, "
            "and the greedy player's is {greedy}.",
            perfect=perfect_mean,
            greedy=greedy_mean,
        ),
        data=data,
    )


def bank_map() -> Picture:
    """Roll or bank, for every total and number of dice left.

    >>> print(bank_map().alt)
    Five bars... 200, 200, 400, 950 and 3,150.
    """
    dice, limits = range(1, 6), list(bank_totals().values())

    def draw(axes: Axes) -> None:
        axes.barh(dice, limits, color=GREEN, height=0.8)
        axes.barh(dice, 9000, left=limits, color=PALE, height=0.8)
        for n, limit in zip(dice, limits, strict=True):
            axes.text(56, n, _("roll"), color="white", va="center", weight="bold")
            label = _("bank from {total}", total=limit) if limit < 2000 else numbers.whole(limit)
            axes.text(limit * 1.07, n, label, va="center")
        axes.set(ylabel=_("Dice left to roll"), yticks=dice)
        scale = _("The turn's total (logarithmic scale)")
        picture.log_x_axis(axes, scale, (50, 9000), [50, 200, 1000, 5000])

    def data() -> Data:
        header = _("Dice left to roll"), _("Bank from")
        return _("The least total worth banking."), header, zip(dice, limits, strict=True)

    return Picture(
        draw,
        _(
            "When to roll and when to bank. Find the row for the dice that you would roll, "
            "and bank if your total lies beyond the bar marked “roll”."
        ),
        _(
            "Five bars. With one to five dice left, bank from {totals}.",
            totals=all_of(map(numbers.whole, limits)),
        ),
        height=2.9,
        data=data,
    )


def thresholds_by_lead(mine: int = 7000) -> Picture:
    """How the total to bank moves with the opponent's score, when your own score is `mine`.

    >>> print(thresholds_by_lead().alt)
    Three curves... The fixed threshold is 400.
    """
    duel, fixed = zehntausend.solve_duel(), bank_totals()
    theirs = range(3000, 10_000, 100)
    columns = [[duel.bank_from(dice, mine, score) for dice in (2, 3, 4)] for score in theirs]
    totals = dict(zip((2, 3, 4), zip(*columns, strict=True), strict=True))
    leads = [int(mine) - score for score in theirs]
    all_or_nothing = set(columns[-1]) == {duel.rules.winning_total(mine)}

    def draw(axes: Axes) -> None:
        for dice, color, line in ((4, GREEN, "-"), (3, ORANGE, "--"), (2, INK, "-.")):
            label = ngettext("{count} die left", "{count} dice left", dice)
            axes.plot(leads, totals[dice], color=color, ls=line, label=label)
            axes.axhline(fixed[dice], color=GREY, lw=0.8, ls=":", zorder=0)
        axes.set(xlabel=_("Your lead, when you have {score}", score=mine))
        axes.set(ylabel=_("Bank from"), ylim=(0, None))
        ticks = [lead for lead in range(-8000, 8000, 2000) if leads[-1] <= lead <= leads[0]]
        axes.set_xticks(ticks, [numbers.decimal(lead, 0, signed=lead != 0) for lead in ticks])
        axes.legend()

    def data() -> Data:
        names = (ngettext("{count} die left", "{count} dice left", dice) for dice in totals)
        rows = [(lead, *column) for lead, column in zip(leads, columns, strict=True)]
        usual = _("Best average"), *(numbers.whole(fixed[dice]) for dice in totals)
        header = _("Your lead, when you have {score}", score=mine), *names
        return _("The least total worth banking, by your lead."), header, [*rows[::-1], usual]

    return Picture(
        draw,
        paragraph(
            _(
                "The least total worth banking when you play to win. The thin dotted lines are "
                "the fixed thresholds of the best average."
            ),
            _("At the far left, only a winning total will do.") if all_or_nothing else None,
        ),
        _(
            "Three curves, for two, three and four dice left. With three dice, the total to bank "
            "is {behind} at a lead of {lowest}, and {ahead} at a lead of {highest}. The fixed "
            "threshold is {fixed}.",
            behind=totals[3][-1],
            lowest=leads[-1],
            ahead=totals[3][0],
            highest=leads[0],
            fixed=fixed[3],
        ),
        data=data,
    )
