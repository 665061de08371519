"""Forecasts fan out as a card fills, while what is still open shrinks."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, zip_longest
from random import Random

from dicebook.activities.chance.chased_boxes import ORDERS, points_in, total_of
from dicebook.activities.framework import controls
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_switch
from dicebook.distribution import Distribution
from dicebook.kniffel.boxes import UPPER, Box
from dicebook.kniffel.position import upper_bonus
from dicebook.support.arguments import checked_seed, one_of
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.support.plot import WIDTH, Plot, Steps, data_table, path, picture, shape, text
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _, listed, ngettext, paragraph

_TURNS = range(len(UPPER) + 1)
_GAMES_SHOWN = 100
# Fewer than one game in a thousand ends above these.
_TOP, _TOP_WITH_BONUS = 85, 120
_FAN_HEIGHT, _FAN_RIGHT, _HILL_WIDTH = 250, 268, 58
_STRIP_TOP, _STRIP_HEIGHT = 274, 44


class ForecastFan(Experiment):
    """Follows the forecast of the upper total, for a player who chases one face in each turn."""

    title = N_("Watch the forecasts fan out")

    def __init__(self, seed: int | None = None) -> None:
        self._random, self._steps = Random(seed := checked_seed(seed)), 0
        self._start(UPPER, has_bonus=False)
        super().__init__(self.message, seed=seed)

    def settings(self) -> Settings:
        return {"first": self._order[0].value, "bonus": str(int(self._has_bonus))}

    def set_bonus(self, on: str) -> None:
        self._start(self._order, read_switch(on, _("Bonus")))

    def do_bonus(self, _value: object) -> None:
        self._start(self._order, not self._has_bonus)

    def do_first(self, box: object) -> None:
        self._start(one_of(box, ORDERS, _("Start with")), self._has_bonus)

    def do_play(self, games: object) -> None:
        """A batch is of whole games, but a single step plays just one turn."""
        self.start_batch(games, _("Games"))
        if self.due > 1:
            return
        self.due = 0
        self._turn()
        before, after = self._forecasts(self._totals)[-2:]
        self.message = _(
            "Points in {box}: {points}. The forecast moves by {luck}, to {forecast}.",
            box=self._order[len(self._totals) - 2].label,
            points=self._totals[-1] - self._totals[-2],
            luck=numbers.decimal(after - before, 1, signed=True),
            forecast=numbers.decimal(after, 1),
        )

    def _start(self, order: tuple[Box, ...], has_bonus: bool) -> None:
        self._order, self._has_bonus, self.due = order, has_bonus, 0
        self._totals = [0]
        self._latest: deque[list[int]] = deque(maxlen=_GAMES_SHOWN)
        self._tallies: list[Counter[int]] = [Counter() for _turn in _TURNS]
        self.message = _(
            "Every game starts from the same forecast, {forecast}. Where will this one go?",
            forecast=numbers.decimal(self._forecast(0, 0), 1),
        )

    def _turn(self) -> None:
        if len(self._totals) == len(_TURNS):
            self._totals = [0]
        points, running = _running_chances(self._order[len(self._totals) - 1])
        self._totals.append(self._totals[-1] + self._random.choices(points, cum_weights=running)[0])
        self._steps += 1
        if len(self._totals) == len(_TURNS):
            self._latest.append(self._totals)
            for tally, total in zip(self._tallies, self._totals, strict=True):
                tally[total] += 1

    def trial(self) -> None:
        self._turn()
        while len(self._totals) < len(_TURNS):
            self._turn()

    def summary(self) -> str:
        return paragraph(
            ngettext("{count} game so far.", "{count} games so far.", self._tallies[0].total()),
            _(
                "Their average forecast went from {first} to {last}.",
                first=numbers.decimal(self._averages()[0], 1),
                last=numbers.decimal(self._averages()[-1], 1),
            ),
        )

    def _forecast(self, turns: int, total: int) -> float:
        return _forecast(self._order[turns:], total, self._has_bonus)

    def _forecasts(self, totals: Sequence[int]) -> list[float]:
        return [self._forecast(turns, total) for turns, total in enumerate(totals)]

    def _averages(self) -> list[float]:
        """Of the finished games' forecasts, turn by turn."""
        return [
            sum(n * self._forecast(turns, total) for total, n in tally.items()) / tally.total()
            for turns, tally in enumerate(self._tallies)
            if tally
        ]

    def view(self) -> Content:
        # While a batch runs, its last game would only flicker.
        totals = [0] if self.due else self._totals
        ending = _ending(self._order[len(totals) - 1 :], totals[-1], self._has_bonus)
        firsts = {order[0].value: order[0].label for order in reversed(ORDERS.values())}
        settings = tag(
            "div.settings",
            self.status(),
            big_numbers(
                {
                    _("this game's forecast"): numbers.decimal(ending.mean, 1),
                    _("give or take"): numbers.decimal(ending.standard_deviation, 1),
                }
            ),
            controls.row(
                controls.segments(_("Start with"), "first", firsts, self._order[0].value),
                controls.switch(_("Bonus"), "bonus", self._has_bonus),
            ),
        )
        buttons = batch_buttons(_("Play a turn"), "play")
        return [
            tag("div.forecast-fan", buttons, self._picture(totals, ending), settings),
            self.progress(_("Throwing")),
        ]

    def _picture(self, totals: Sequence[int], ending: Distribution[float]) -> Html:
        plot = Plot(
            _("Turns played"),
            (0, _TURNS[-1]),
            _("Forecast (points)"),
            (0, _TOP_WITH_BONUS if self._has_bonus else _TOP),
            _FAN_HEIGHT,
            x_ticks=_TURNS,
            y_format=numbers.significant,
            left=44,
            right=_FAN_RIGHT,
        )
        forecasts, decided = self._forecasts(totals), _decided(self._order, self._has_bonus)
        # The chapter has the reader guess one of these shares, so each waits for its turn.
        decided = decided if self._latest else decided[: len(totals)]
        description = _(
            "Lines fan out from one first forecast. This game's forecasts: {forecasts}. The share "
            "of the variance that is decided, turn by turn: {shares}.",
            forecasts=listed(numbers.decimal(forecast, 1) for forecast in forecasts),
            shares=listed(numbers.percent(share, 0) for share in decided),
        )
        earlier = (plot.curve(enumerate(self._forecasts(game)), "earlier") for game in self._latest)
        averages = (
            path("average", "M", plot.x(turns), plot.y(average) - 4, "l 4 4 -4 4 -4 -4 Z")
            for turns, average in enumerate(self._averages())
        )
        return picture(
            description,
            _STRIP_TOP + _STRIP_HEIGHT + 18,
            plot.axes(),
            tag("g", None if self.due else earlier),
            plot.curve(((turns, forecasts[0]) for turns in (0, _TURNS[-1])), "dashed"),
            tag("g", _game(plot, forecasts, ending), data_key=0 if self.due else self._steps),
            tag("g", averages),
            text(_("◆ average of your games") if self._latest else None, 50, 18, "start"),
            text(_("how this game may end"), WIDTH, plot.y(0) - 5, "end"),
            _strip(plot, decided),
            table=self._table(forecasts, decided),
        )

    def _table(self, forecasts: Sequence[float], decided: Sequence[float]) -> Html:
        columns = (
            [numbers.decimal(forecast, 1) for forecast in forecasts],
            [numbers.decimal(average, 1) for average in self._averages()],
            [numbers.percent(share, 1) for share in decided],
        )
        return data_table(
            _("The forecasts after each turn."),
            (_("Turns played"), _("This game"), _("Average of your games"), _("Variance decided")),
            zip_longest(_TURNS, *columns, fillvalue="\N{EN DASH}"),
        )


def _game(plot: Plot, forecasts: Sequence[float], ending: Distribution[float]) -> Iterator[Content]:
    """One game's path so far, a beam to nine in ten of its endings, and their chances sideways."""
    points = list(enumerate(forecasts))
    here = complex(plot.x(points[-1][0]), plot.y(forecasts[-1]))
    ends = (complex(plot.right, plot.y(ending.quantile(share))) for share in (0.05, 0.95))
    yield path("beam", "M", here, ends, "Z")
    hill: list[Steps] = [
        ("M", plot.right + 6, plot.y(score), "h", _HILL_WIDTH * chance / ending[ending.mode])
        for score, chance in ending.items()
        if score <= plot.y_range[1] or score == ending.mode
    ]
    yield path("endings", hill, stroke_width=plot.y(0) - plot.y(0.8))
    yield plot.curve(points[:-1] or points, "heavy")
    yield plot.curve(points[-2:], "heavy.newest", pathLength=1)
    yield shape("circle.warm.now", cx=here.real, cy=here.imag, r=4)


def _strip(plot: Plot, decided: Sequence[float]) -> Iterator[Content]:
    """Under each turn, a column of the whole variance, filled as far as it is decided."""
    floor = _STRIP_TOP + _STRIP_HEIGHT
    yield text(
        _("Share of the variance that is decided"), 30, _STRIP_TOP - 7, "start", font_weight=700
    )
    for turns, share in zip_longest(_TURNS, decided):
        outline = ("M", plot.x(turns) - 13, 0, "v", -_STRIP_HEIGHT, "h", 26, "V", 0, "Z")
        for kind, height in (("faint", 1), ("solid.decided", share or 0)):
            yield path(
                kind, outline, style=f"transform:translateY({floor}px) scaleY({round(height, 3)})"
            )
        yield text("?" if share is None else numbers.percent(share, 0), plot.x(turns), floor + 13)


@cache
def _running_chances(box: Box) -> tuple[list[int], list[float]]:
    return list(points_in(box)), list(accumulate(points_in(box).values()))


def _score(total: int, has_bonus: bool) -> int:
    return total + has_bonus * int(upper_bonus(total))


def _ending(still_open: tuple[Box, ...], total: int, has_bonus: bool) -> Distribution[float]:
    """The final score, given the `total` so far."""
    return total_of(still_open).map(lambda rest: _score(total + rest, has_bonus))


@cache
def _forecast(still_open: tuple[Box, ...], total: int, has_bonus: bool) -> float:
    """By the tower rule, the mean of the forecasts after the next turn."""
    if not still_open:
        return _score(total, has_bonus)
    return sum(
        chance * _forecast(still_open[1:], total + points, has_bonus)
        for points, chance in points_in(still_open[0]).items()
    )


@cache
def _decided(order: tuple[Box, ...], has_bonus: bool) -> tuple[float, ...]:
    """The forecast's variance after each number of turns, as a share of the score's."""
    mean = _forecast(order, 0, has_bonus)
    variances = [
        sum(
            chance * (_forecast(order[turns:], total, has_bonus) - mean) ** 2
            for total, chance in total_of(order[:turns]).items()
        )
        for turns in _TURNS
    ]
    return tuple(variance / variances[-1] for variance in variances)
