"""The central limit theorem as a picture: games zigzag down, a turn a step, and pile up."""

import random
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate
from math import gcd, sqrt
from statistics import NormalDist

from dicebook.activities.framework import controls
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.distribution import Distribution
from dicebook.kniffel.boxes import DICE, Box
from dicebook.kniffel.scoring import score
from dicebook.kniffel.turn import probability
from dicebook.support.arguments import checked_seed, chosen_word
from dicebook.support.markup import Content, tag
from dicebook.support.plot import Plot, data_table, path, shape, text
from dicebook.throws import FACES
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, ngettext, paragraph, translate
from dicebook.zehntausend.rules import Rules
from dicebook.zehntausend.solver.policy import threshold_distribution

_LENGTHS = (1, 3, 10, 30, 100)
_BANK_FROM = 300
# In standard deviations: the picture's reach either side of the mean, and a column's width.
_BELOW_MEAN, _ABOVE_MEAN, _USUAL_COLUMN, _WIDEST_COLUMN = 3.5, 5, 1 / 3, 1.6
# The bell is drawn for at least so many games, so that the first ones fill it like bricks.
_LEAST_GAMES = 100
_TRAILS = 10
_CHART_HEIGHT, _START_Y, _FINISH_Y = 270, 14, 108
_PILE_SHARE = 0.52
_CURVE_POINTS = 85


def _kniffel_turn() -> Distribution[Fraction]:
    chance = probability(Box.KNIFFEL)
    return Distribution({0: 1 - chance, score((1,) * DICE, Box.KNIFFEL): chance})


_SOURCES: dict[str, tuple[str, Callable[[], Distribution[Fraction]]]] = {
    "zehntausend": (N_("Zehntausend"), lambda: threshold_distribution(_BANK_FROM)),
    "die": (N_("One die"), lambda: Distribution.of(FACES)),
    "kniffel": (N_("Kniffel or 0"), _kniffel_turn),
}


@cache
def _turn(source: str) -> Distribution[float]:
    _label, exact = _SOURCES[source]
    return exact().rounded()


@dataclass(frozen=True)
class _Board:
    """The totals of so many `turns`, and the columns that they fall into."""

    turn: Distribution[float]
    turns: int

    @cached_property
    def bell(self) -> NormalDist:
        return NormalDist(self.turns * self.turn.mean, sqrt(self.turns * self.turn.variance))

    @cached_property
    def reach(self) -> tuple[float, float]:
        mean, spread = self.bell.mean, self.bell.stdev
        return mean - _BELOW_MEAN * spread, mean + _ABOVE_MEAN * spread

    @cached_property
    def step(self) -> int:
        return gcd(*self.turn)

    @cached_property
    def width(self) -> int:
        """Whole steps, or some columns would take in more possible totals than others."""
        return self.step * max(1, round(_USUAL_COLUMN * self.bell.stdev / self.step))

    @cached_property
    def columns(self) -> list[float]:
        """The middle of each column."""
        low, high = self.reach
        middles = (
            start + (self.width - self.step) / 2 for start in range(0, round(high) + 1, self.width)
        )
        return [middle for middle in middles if low <= middle <= high]

    def column(self, total: int) -> float:
        """What lies beyond the picture lands in its outermost column."""
        middle = total - total % self.width + (self.width - self.step) / 2
        return min(max(middle, self.columns[0]), self.columns[-1])


class BellPile(Experiment):
    """Games of 1 to 100 turns, piled up by their totals under the normal curve."""

    title = N_("Pile up the games")

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed := checked_seed(seed))
        self._played = 0
        self._set("zehntausend", 30)
        super().__init__(self.message, seed=seed)

    def _set(self, source: str, turns: int) -> None:
        self._source, self._board, self.due = source, _Board(_turn(source), turns), 0
        self._scores = list(_turn(source))
        self._cumulative = list(accumulate(_turn(source).values()))
        self._totals: Counter[int] = Counter()
        self._trails: deque[Sequence[int]] = deque(maxlen=_TRAILS)
        self.message = ngettext(
            "A game of {count} turn averages {mean} points. Will such games fill the bell?",
            "A game of {count} turns averages {mean} points. Will such games fill the bell?",
            turns,
            mean=numbers.decimal(self._board.bell.mean, 1),
        )

    def settings(self) -> Settings:
        return {"source": self._source, "turns": str(self._board.turns)}

    def do_turns(self, turns: object) -> None:
        self._set(self._source, read_whole(turns, _("Turns in a game"), _LENGTHS[0], _LENGTHS[-1]))

    def do_source(self, name: object) -> None:
        self._set(chosen_word(name, _SOURCES, _("Kind of turn")), self._board.turns)

    def do_play(self, games: object) -> None:
        self.start_batch(games, _("Games"))
        self._trails.clear()

    def trial(self) -> None:
        scores = self._random.choices(
            self._scores, cum_weights=self._cumulative, k=self._board.turns
        )
        self._totals[sum(scores)] += 1
        self._trails.append(scores)
        self._played += 1

    def summary(self) -> str:
        last = _("The last game made {total}.", total=sum(self._trails[-1]))
        if (games := self._totals.total()) == 1:
            return last
        totals, target = Distribution.of_counts(self._totals), Rules().target
        share = numbers.percent(1 - totals.at_most(self._board.bell.mean), 0)
        above = _("Of {games} games, {share} ended above the mean.", games=games, share=share)
        share = numbers.percent(totals.at_least(target), 0)
        reached = _("{share} reached {target}.", share=share, target=target)
        return paragraph(last, above, reached if self._shows(target) else None)

    def _shows(self, total: int) -> bool:
        low, high = self._board.reach
        return low < total < high

    def view(self) -> Content:
        sources = {name: translate(label) for name, (label, _exact) in _SOURCES.items()}
        lengths = {turns: turns for turns in _LENGTHS}
        return [
            self._one_turn(),
            self._pile(),
            batch_buttons(_("Play"), "play"),
            self.status(),
            controls.row(
                controls.segments(_("Turns in a game"), "turns", lengths, self._board.turns),
                controls.segments(_("Kind of turn"), "source", sources, self._source),
            ),
            self.progress(_("Playing")),
        ]

    def _one_turn(self) -> Content:
        turn, step = self._board.turn, self._board.step
        last, peak = turn.quantile(0.999), turn[turn.mode]
        plot = Plot(
            _("Points in one turn"),
            (min(turn) - step / 2, last + step / 2),
            pgettext("a probability, with very little room", "Chance"),
            (0, peak),
            height=86,
            x_ticks=list(turn) if len(turn) <= len(FACES) else None,
            y_ticks=(0, round(peak, 2)),
        )
        description = _(
            "The chance of each score in one turn, from {low} to {high}. The mean is {mean}.",
            low=min(turn),
            high=max(turn),
            mean=numbers.decimal(turn.mean, 1),
        )
        shown = {points: chance for points, chance in turn.items() if points <= last}
        columns = plot.columns(shown, "warm", min(0.84 * step, last / 12))
        table = data_table(
            _("The chance of each score in one turn."),
            (plot.x_label, pgettext("a probability", "Chance")),
            ((points, numbers.percent(chance)) for points, chance in shown.items()),
        )
        return plot.show(description, columns, table=table)

    def _pile(self) -> Content:
        board, target = self._board, Rules().target
        counts = dict.fromkeys(board.columns, 0)
        for total, games in self._totals.items():
            counts[board.column(total)] += games
        width = min(board.width, _WIDEST_COLUMN * board.bell.stdev)
        area = width * max(self._totals.total(), _LEAST_GAMES)
        top = max(1.3 * area * board.bell.pdf(board.bell.mean), *counts.values())
        plot = Plot(
            _("Total of the game"),
            board.reach,
            _("Games"),
            (0, top / _PILE_SHARE),
            _CHART_HEIGHT,
            y_ticks=(0, _round_below(top)),
            y_format=numbers.significant,
        )
        low, high = board.reach
        places = (low + (high - low) * i / _CURVE_POINTS for i in range(_CURVE_POINTS + 1))
        columns = plot.columns(counts, "solid.heap", 0.9 * width)
        finish = [
            path("dashed", "M", plot.x(target), plot.y(0), "V", _FINISH_Y + 8),
            text(target, plot.x(target) + 4, _FINISH_Y + 22, "start"),
        ]
        return plot.show(
            self._description(counts),
            self._signposts(plot),
            tag("g", columns, data_key=f"{self._source}-{board.turns}"),
            plot.curve((x, area * board.bell.pdf(x)) for x in places),
            tag("g", finish if self._shows(target) else None),
            None if self.due else self._zigzags(plot, counts),
            table=data_table(
                _(
                    "Each column's middle, its games, and the curve's height there. The outermost "
                    "columns also take what lies beyond them."
                ),
                (plot.x_label, plot.y_label, _("Normal curve")),
                (
                    (numbers.significant(x), games, numbers.decimal(area * board.bell.pdf(x), 1))
                    for x, games in counts.items()
                ),
            ),
        )

    def _signposts(self, plot: Plot) -> Content:
        middle = plot.x(self._board.bell.mean)
        return [
            path("grid", "M", middle, _START_Y, "V", plot.y(0)),
            shape("circle.hollow", cx=middle, cy=_START_Y, r=4),
            text(_("← poor turns"), middle - 12, _START_Y - 3, "end"),
            text(_("good turns →"), middle + 12, _START_Y - 3, "start"),
        ]

    def _zigzags(self, plot: Plot, counts: dict[float, int]) -> Iterator[Content]:
        """A game's place after each turn is the total it would reach with mean luck from there."""
        board = self._board
        low, high = board.reach
        fall = _FINISH_Y - _START_Y
        for age, scores in enumerate(reversed(self._trails)):
            luck = accumulate((points - board.turn.mean for points in scores), initial=0.0)
            xs = (plot.x(min(max(board.bell.mean + ahead, low), high)) for ahead in luck)
            way = ((x, _START_Y + fall * turn / board.turns) for turn, x in enumerate(xs))
            column = board.column(sum(scores))
            x, y = plot.x(column), plot.y(counts[column])
            yield shape(
                "g.older" if age else "g",
                path("zigzag", "M", way, x, _FINISH_Y + 6, x, y - 3, pathLength=1),
                shape("circle.warm.landed", cx=x, cy=y - 3, r=3),
                style=f"--age:{age}",
                data_key=self._played - age,
            )

    def _description(self, counts: dict[float, int]) -> str:
        bell = self._board.bell
        curve = _(
            "A bell curve with mean {mean} and standard deviation {spread}.",
            mean=numbers.decimal(bell.mean, 1),
            spread=numbers.decimal(bell.stdev, 1),
        )
        if not self._totals:
            return paragraph(curve, _("No game has landed under it yet."))
        pile = _(
            "The pile of games reaches from {low} to {high}, and is highest near {peak}.",
            low=min(self._totals),
            high=max(self._totals),
            peak=round(max(counts, key=counts.__getitem__)),
        )
        return paragraph(curve, pile)


def _round_below(number: float) -> int:
    """The number with all but its first digit made 0."""
    unit = 10 ** (len(str(int(number))) - 1)
    return int(number // unit * unit)
