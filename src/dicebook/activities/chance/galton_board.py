"""Balls bounce down a tilted board, and pile up into a binomial distribution."""

from collections import Counter, deque
from fractions import Fraction
from math import comb
from random import Random

from dicebook.activities.chance.pegs import APEX, BASE, MOUTH, Pegs
from dicebook.activities.framework import controls
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.statistics.binomial import binomial
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.support.plot import WIDTH, data_table, glide, path, picture, text
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, listed, ngettext, paragraph

_TRIALS = range(1, 17)
_PERCENT = range(1, 100)
_BALLS_SHOWN = 20
_MILLISECONDS_APART = 55
# Until there are this many balls, the piles grow; from then on they show shares.
_BALLS_TO_FILL = 20
_BOARD_HEIGHT, _TALLEST = BASE + 50, BASE - MOUTH - 15
_LABEL_WIDTH, _LEAST_LABELLED = 26, Fraction(1, 100)


class GaltonBoard(Experiment):
    """A row of pegs for each of 1 to 16 `trials`, with a chance of 1 to 99 `percent` of a hit."""

    title = N_("Drop balls through the board")

    def __init__(self, trials: int = 5, percent: int = 42, seed: int | None = None) -> None:
        self._random, self._drops, self._goal = Random(seed := checked_seed(seed)), 0, 3
        self._set(trials, percent)
        super().__init__(self.message, trials=self._trials, percent=self._percent, seed=seed)

    def settings(self) -> Settings:
        return {"trials": str(self._trials), "percent": str(self._percent), "goal": str(self._goal)}

    def do_trials(self, trials: object) -> None:
        self._set(trials, self._percent)

    def do_percent(self, percent: object) -> None:
        self._set(self._trials, percent)

    def do_goal(self, hits: object) -> None:
        self._goal = read_whole(hits, _("Hits needed"), 0, self._trials)
        self.message = ngettext(
            "The chance of at least {count} hit is {chance}.",
            "The chance of at least {count} hits is {chance}.",
            self._goal,
            chance=numbers.percent(self._exact.at_least(self._goal)),
        )

    def do_drop(self, balls: object) -> None:
        self.start_batch(balls, _("Balls"))
        self._falling.clear()
        self._drops += 1

    def _set(self, trials: object, percent: object) -> None:
        self._trials = read_whole(trials, _("Trials"), _TRIALS[0], _TRIALS[-1])
        self._percent = read_whole(percent, _("Chance of a hit (%)"), _PERCENT[0], _PERCENT[-1])
        self._exact = binomial(self._trials, Fraction(self._percent, 100))
        self._goal, self.due = min(self._goal, self._trials), 0
        self._bins: Counter[int] = Counter()
        self._falling: deque[list[bool]] = deque(maxlen=_BALLS_SHOWN)
        self.message = _(
            "The bins are empty. The mean is {mean}, and no bin is likelier than {mode}, "
            "at {chance}.",
            mean=numbers.significant(self._exact.mean),
            mode=self._exact.mode,
            chance=numbers.percent(self._exact[self._exact.mode]),
        )

    def trial(self) -> None:
        ball = [100 * self._random.random() < self._percent for _row in range(self._trials)]
        self._bins[sum(ball)] += 1
        self._falling.append(ball)

    def summary(self) -> str:
        if len(self._falling) > 1:
            return ngettext(
                "{count} ball so far, with an average of {average} hits.",
                "{count} balls so far, with an average of {average} hits.",
                self._balls,
                average=numbers.decimal(sum(k * n for k, n in self._bins.items()) / self._balls, 2),
            )
        hits = sum(self._falling[0])
        return paragraph(
            ngettext("This ball had {count} hit.", "This ball had {count} hits.", hits),
            ngettext(
                "Only {count} path leads to its bin.",
                "{count} equally likely paths lead to its bin.",
                comb(self._trials, hits),
            ),
        )

    @property
    def _balls(self) -> int:
        return self._bins.total()

    def view(self) -> Content:
        reached = sum(balls for hits, balls in self._bins.items() if hits >= self._goal)
        chance = numbers.percent(self._exact.at_least(self._goal))
        share = numbers.percent(reached / self._balls) if self._balls else "\N{EN DASH}"
        return [
            self._board(),
            tag("div.drops", batch_buttons(_("Drop a ball"), "drop")),
            self.status(),
            self.progress(_("Dropping")),
            tag(
                "div.dials",
                controls.slider(_("Trials"), "trials", self._trials, _TRIALS),
                controls.slider(_("Hits needed"), "goal", self._goal, range(self._trials + 1)),
                controls.slider(_("Chance of a hit (%)"), "percent", self._percent, _PERCENT),
            ),
            big_numbers(
                {
                    _("chance of {goal} or more", goal=self._goal): chance,
                    _("share of your balls"): share,
                }
            ),
        ]

    def _board(self) -> Content:
        pegs = Pegs(self._trials)
        bins = (
            _("{hits}: {chance} ({balls})", hits=k, chance=numbers.percent(p), balls=self._bins[k])
            for k, p in self._exact.items()
        )
        description = _(
            "A triangle of pegs above a bin for each number of hits. The bins, each with its "
            "chance and its balls: {bins}.",
            bins=listed(bins),
        )
        miss, hit = (numbers.percent(p / 100, 0) for p in (100 - self._percent, self._percent))
        parts = [
            pegs.streams(self._percent / 100),
            text(_("← miss {chance}", chance=miss), WIDTH / 2 - 40, APEX, "end"),
            text(_("hit {chance} →", chance=hit), WIDTH / 2 + 40, APEX, "start"),
            self._axis(pegs),
            pegs.dots(),
            tag("g", None if self.due else self._falls(pegs), data_key=self._drops),
            self._piles(pegs),
        ]
        table = data_table(
            _("The bins of the board."),
            (_("Hits"), pgettext("a probability", "Chance"), _("Balls")),
            ((k, numbers.percent(p), self._bins[k]) for k, p in self._exact.items()),
        )
        return picture(description, _BOARD_HEIGHT, tag("g.galton", parts), table=table)

    def _piles(self, pegs: Pegs) -> Content:
        """The balls in each bin, within an outline of its chance."""
        shares = {k: self._bins[k] / max(self._balls, _BALLS_TO_FILL) for k in self._exact}
        tallest = max(float(self._exact[self._exact.mode]), *shares.values())
        columns = (
            _column(kind, pegs, hits, height / tallest)
            for hits, chance in self._exact.items()
            for kind, height in (("bin-fill", shares[hits]), ("bin-chance", float(chance)))
        )
        labels = (
            glide(
                pegs.x(pegs.rows, hits),
                BASE - _TALLEST * float(chance) / tallest,
                text(numbers.percent(chance, 0), 0, -3),
            )
            for hits, chance in self._exact.items()
            if chance >= _LEAST_LABELLED and (pegs.gap > _LABEL_WIDTH or hits == self._exact.mode)
        )
        # A new board starts empty at once; on the same board, the piles grow as the balls land.
        return tag("g", columns, labels, data_key=f"{self._trials} {self._percent}")

    def _axis(self, pegs: Pegs) -> Content:
        left, goal, right, mean = (
            pegs.x(pegs.rows, hits)
            for hits in (-0.5, self._goal - 0.5, pegs.rows + 0.5, float(self._exact.mean))
        )
        return tag(
            "g.scale",
            path("needed", "M", goal, MOUTH, "H", right, "V", BASE + 17, "H", goal, "Z"),
            path("line", "M", left, BASE, "H", right),
            path("warm", "M", mean, BASE + 18, "l", 5, 8, "h", -10),
            text(_("mean"), min(max(mean, 20), WIDTH - 20), BASE + 36),
            text(_("Hits. Outlines show the exact chances."), WIDTH / 2, _BOARD_HEIGHT - 2),
            (text(hits, pegs.x(pegs.rows, hits), BASE + 13) for hits in self._exact),
        )

    def _falls(self, pegs: Pegs) -> Content:
        """The last balls on their way down. A single one leaves its trail among all like it."""
        balls = (
            pegs.route("ball", ball, style=f"animation-delay:{place * _MILLISECONDS_APART}ms")
            for place, ball in enumerate(self._falling)
        )
        if len(self._falling) != 1:
            return balls
        [ball] = self._falling
        return [pegs.ways_to(sum(ball)), pegs.route("wake", ball), balls]


def _column(kind: str, pegs: Pegs, hits: int, height: float) -> Content:
    """A column of the full height, squashed to this share of it so that it can glide."""
    left, right = (pegs.x(pegs.rows, hits + side) for side in (-0.42, 0.42))
    style = f"transform:translateY({BASE}px) scaleY({round(height, 3)})"
    return path(kind, "M", left, 0, "V", -_TALLEST, "H", right, "V", 0, style=style)
