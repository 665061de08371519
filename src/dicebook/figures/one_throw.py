"""Figures about a single throw."""

from collections import Counter
from collections.abc import Mapping

from dicebook.distribution import Distribution
from dicebook.figures import picture
from dicebook.figures.picture import GREEN, INK, ORANGE, Axes, Data, Picture, percents
from dicebook.kniffel.boxes import LOWER, Box
from dicebook.kniffel.turn import probability
from dicebook.statistics.binomial import binomial
from dicebook.throws import Pattern, pattern, pattern_weights, weights
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _, listed
from dicebook.zehntausend.scoring import bust_probability, score

_GATHERED = 1300


def box_shares() -> Picture:
    """The share of throws that score in each Kniffel box.

    >>> print(box_shares().alt)
    Bar chart ... Kniffel: 0.08%.
    """
    boxes = {_("Each upper box"): Box.ONES} | {box.label: box for box in LOWER}
    shares = {name: probability(box, rolls=1) for name, box in boxes.items()}
    names = sorted(shares, key=lambda name: -shares[name])
    labels = [numbers.percent(shares[name], 2 if shares[name] < 0.01 else 1) for name in names]
    spoken = [
        _("{box}: {share}", box=name, share=label)
        for name, label in zip(names, labels, strict=True)
    ]

    def draw(axes: Axes) -> None:
        picture.labelled_bars(axes, names, percents(shares[name] for name in names), labels)
        axes.set(xlabel=_("Share of throws that score (%)"), ylabel=_("Box"))
        axes.set_xticks(range(0, 101, 25))

    def data() -> Data:
        rows = zip(names, labels, strict=True)
        return _("How often one throw scores in each box."), (_("Box"), _("Share of throws")), rows

    return Picture(
        draw,
        _(
            "How often one throw scores in each box. The bars add up to far more than 100%, "
            "because a throw fits several boxes at once."
        ),
        _("Bar chart of the share of throws that score. {shares}.", shares=listed(spoken)),
        data=data,
    )


def sixes_balance() -> Picture:
    """The points of one throw in Sixes, as weights on a beam that balances at their mean.

    >>> print(sixes_balance().alt)
    Bars stand on a beam... balances on a pivot at 5 points...
    """
    points = Distribution({6 * sixes: chance for sixes, chance in binomial(5, 1 / 6).items()})
    mean = numbers.significant(points.mean)
    labels = [numbers.percent(chance, 2) for chance in points.values()]
    spoken = [
        _("{points} points: {chance}", points=value, chance=label)
        for value, label in zip(points, labels, strict=True)
    ]

    def draw(axes: Axes) -> None:
        bars = axes.bar(list(points), percents(points.values()), width=1.4, color=GREEN)
        axes.bar_label(bars, labels, padding=3, fontsize=10)
        axes.axhline(0, color=INK, lw=2.5)
        pivot = float(points.mean)
        axes.fill([pivot, pivot - 1.1, pivot + 1.1], [-0.5, -6.5, -6.5], color=ORANGE)
        axes.text(pivot + 1.7, -4, _("mean {mean}", mean=mean), color=ORANGE, va="center")
        axes.set(xlabel=_("Points in Sixes"), ylabel=_("Chance (%)"))
        axes.set(xlim=(-3, 33), ylim=(-6.5, 46), xticks=list(points), yticks=range(0, 41, 10))

    def data() -> Data:
        header = _("Points in Sixes"), pgettext("a probability", "Chance")
        return _("The points of one throw in Sixes."), header, zip(points, labels, strict=True)

    return Picture(
        draw,
        _(
            "The mean is where the distribution balances. The rare high scores are light, but "
            "they sit far out on the beam."
        ),
        _(
            "Bars stand on a beam, one for each score. {chances}. The beam balances on a pivot at "
            "{mean} points, where there is no bar.",
            chances=listed(spoken),
            mean=mean,
        ),
        data=data,
    )


def bust_chances() -> Picture:
    """The chance of a bust in Zehntausend, by the number of dice rolled.

    >>> print(bust_chances().alt)
    Bar chart... from 66.7% with one die to 3.1% with six.
    """
    dice = range(1, 7)
    busts = [bust_probability(n, "six_dice") for n in dice]
    labels = [numbers.percent(bust, 1) for bust in busts]
    bounds = [(2 / 3) ** n for n in dice]

    def draw(axes: Axes) -> None:
        axes.bar(dice, percents(busts), color=GREEN, label=_("Bust"))
        axes.plot(dice, percents(bounds), "D", color=ORANGE, mec="white", label=_("No 1 and no 5"))
        axes.set_xticks(dice, [f"{n}\n{label}" for n, label in zip(dice, labels, strict=True)])
        axes.set(xlabel=_("Dice rolled, and the chance of a bust"), ylabel=_("Chance (%)"))
        axes.legend(reverse=True)

    def data() -> Data:
        rows = zip(dice, labels, (numbers.percent(bound, 1) for bound in bounds), strict=True)
        header = _("Dice"), _("Bust"), _("No 1 and no 5")
        return _("The chances for each number of dice rolled."), header, rows

    return Picture(
        draw,
        _(
            "The chance of a bust (bars). From three dice on it falls below the chance of no 1 "
            "and no 5 (diamonds), because a triple can save the throw."
        ),
        _(
            "Bar chart. The chance of a bust falls from {one} with one die to {six} with six.",
            one=labels[0],
            six=labels[-1],
        ),
        data=data,
    )


def throw_scores() -> Picture:
    """The distribution of the Zehntausend score of five dice.

    >>> print(throw_scores().alt)
    Bar chart with a peak of 20.8% at a score of 100...
    """
    counts = Counter[int]()
    for hand, weight in weights(5).items():
        counts[score(hand)] += weight
    scores = Distribution.of_counts(counts)
    shares = {points: 100 * float(scores[points]) for points in scores if points < _GATHERED}
    shares[_GATHERED] = 100 * float(scores.at_least(_GATHERED))

    def draw(axes: Axes) -> None:
        axes.bar(list(shares), list(shares.values()), width=42, color=GREEN)
        for throw, text in (
            ("555", _("1-2-3-4-5,\nthree 5s")),
            ("23456", "2-3-4-5-6"),
            ("111", _("three 1s")),
        ):
            points = score(throw)
            spot, arrow = (points, shares[points]), {"arrowstyle": "-", "color": ORANGE}
            words = (points, 2 * shares[points] + 1.5 + 3 * (points == 1000))
            axes.annotate(text, spot, words, ha="center", size=10, arrowprops=arrow)
        ticks = range(250, 1001, 250)
        axes.set_xticks([0, *ticks, _GATHERED], [_("bust"), *map(numbers.whole, ticks), _("more")])
        axes.set(xlabel=_("Score of the throw"), ylabel=_("Share of throws (%)"))
        axes.set_yticks(range(0, 21, 5))

    def data() -> Data:
        last = _("{points} or more", points=_GATHERED)
        rows = (
            (last if points == _GATHERED else points, numbers.percent(share / 100))
            for points, share in shares.items()
        )
        header = _("Score of the throw"), _("Share of throws")
        return _("The score of a first throw of five dice."), header, rows

    return Picture(
        draw,
        _(
            "The score of a first throw of five dice. Most throws bring {median} or less; the "
            "last bar gathers everything from {gathered} on.",
            median=scores.median,
            gathered=_GATHERED,
        ),
        _(
            "Bar chart with a peak of {peak} at a score of {mode}. It then falls steeply, with "
            "small bumps for the straights and three 1s.",
            peak=numbers.percent(scores[scores.mode]),
            mode=scores.mode,
        ),
        data=data,
    )


def pattern_counts() -> Picture:
    """The 7,776 outcomes by pattern, beside the 252 hands.

    >>> print(pattern_counts().alt)
    Paired bars ... 3,600 of 7,776, show one pair...
    """
    hands, outcomes = Counter(map(pattern, weights(5))), pattern_weights()
    commonest = max(outcomes, key=outcomes.__getitem__)

    def draw(axes: Axes) -> None:
        rows = range(len(Pattern))
        for counts, shift, style in (
            (outcomes, -0.2, {"color": GREEN, "label": _("7,776 outcomes")}),
            (hands, 0.2, {"fc": "white", "ec": ORANGE, "hatch": "////", "label": _("252 hands")}),
        ):
            shares = [100 * counts[kind] / sum(counts.values()) for kind in Pattern]
            bars = axes.barh([row + shift for row in rows], shares, height=0.38, **style)  # type: ignore[arg-type]
            labels = [numbers.whole(counts[kind]) for kind in Pattern]
            axes.bar_label(bars, labels, padding=3, fontsize=10)
        axes.set_yticks(rows, [kind.label for kind in Pattern])
        axes.set(xlabel=_("Share (%)"), ylabel=_("Pattern"))
        axes.set(xlim=(0, 57), ylim=(len(rows) - 0.4, -0.6))
        axes.legend(loc="lower right")

    def data() -> Data:
        def cells(counts: Mapping[Pattern, int], kind: Pattern) -> tuple[int, str]:
            return counts[kind], numbers.percent(counts[kind] / sum(counts.values()))

        rows = ((kind.label, *cells(outcomes, kind), *cells(hands, kind)) for kind in Pattern)
        header = (
            _("Pattern"),
            _("Outcomes"),
            _("Share of outcomes"),
            _("Hands"),
            _("Share of hands"),
        )
        return _("Each pattern, counted in two ways."), header, rows

    return Picture(
        draw,
        _(
            "Two ways to count. Real dice follow the solid bars. Counting hands (hatched) makes "
            "the rare patterns look far too common."
        ),
        _(
            "Paired bars for the seven patterns. The most outcomes, {most} of {outcomes}, show "
            "{pattern}. Five alike is {rare_outcomes} of those outcomes, but {rare_hands} of only "
            "{hands} hands.",
            most=outcomes[commonest],
            outcomes=sum(outcomes.values()),
            pattern=commonest.phrase,
            rare_outcomes=outcomes[Pattern.FIVE_ALIKE],
            rare_hands=hands[Pattern.FIVE_ALIKE],
            hands=hands.total(),
        ),
        height=3.9,
        data=data,
    )
