"""A crowd waits for its last die, and piles up into the geometric distribution."""

from collections import Counter
from collections.abc import Iterator

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_switch
from dicebook.activities.framework.work import Pause, Work
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.support.plot import Plot, data_table, glide, shape, text
from dicebook.support.refusal import Refusal
from dicebook.throws import Cup
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _, listed, ngettext, paragraph

_SIDES = 6
_PLAYERS = _SIDES**3
# The last column also takes every later roll.
_LAST_ROLL = 20
_TALLEST_PILE = 60
_ABREAST, _PILE_GAP = 2, 6
_CROWD_LEFT, _CROWD_TOP, _CROWD_WIDTH, _CROWD_GAP = 178, 28, 18, 8.4
_PAUSE = 450
_NOT_YET = "\N{EN DASH}"


class LastDie(Activity):
    """216 players hold four alike. Each rolls the last die until it matches."""

    title = N_("Wait for the last die")

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(_opening(), seed=checked_seed(seed))
        self._cup = Cup(seed)
        self._rolls = 0
        self._waits: dict[int, int] = {}  # by player, in the order of finishing
        self._running = self._predicting = False

    def settings(self) -> Settings:
        return {"predict": str(int(self._predicting))}

    def set_predict(self, on: str) -> None:
        self._predicting = read_switch(on, _("A prediction"))

    def do_roll(self, _value: object) -> None:
        self._roll(go_on=False)

    def do_run(self, _value: object) -> None:
        self._roll(go_on=True)

    def do_stop(self, _value: object) -> None:
        super().do_stop(None)
        self._running = False

    def do_predict(self, _value: object) -> None:
        self._predicting = not self._predicting

    def do_reset(self, _value: object) -> None:
        self._rolls, self._waits, self._running = 0, {}, False
        self.message = _opening()

    def work(self) -> Work:
        while self._running:
            yield Pause(_PAUSE if self._rolls < _LAST_ROLL else _PAUSE // 3)
            self._roll(go_on=True)

    @property
    def _left(self) -> int:
        return _PLAYERS - len(self._waits)

    def _roll(self, go_on: bool) -> None:
        if not self._left:
            raise Refusal(_("Everyone has finished. Start a new crowd."))
        self._rolls += 1
        rolling = [player for player in range(_PLAYERS) if player not in self._waits]
        lucky = [player for player in rolling if self._cup.roll(1) == (_SIDES,)]
        self._waits |= dict.fromkeys(lucky, self._rolls)
        self._running = go_on and self._left > 0
        if self._left:
            self.message = _(
                "Roll {roll}: the die matched for {lucky} of {rolling}, or {share}.",
                roll=self._rolls,
                lucky=len(lucky),
                rolling=len(rolling),
                share=numbers.percent(len(lucky) / len(rolling), 0),
            )
        else:
            self.message = _(
                "The last player finished on roll {roll}. The mean wait was {mean} rolls.",
                roll=self._rolls,
                mean=numbers.decimal(sum(self._waits.values()) / _PLAYERS, 2),
            )

    def view(self) -> Content:
        going = bool(self._left)
        early, late = self._hit_rate(0, _SIDES), self._hit_rate(_SIDES, self._rolls)
        return [
            controls.row(
                controls.main_button(_("Roll"), "roll", allowed=going),
                controls.button(_("Stop"), "stop")
                if self._running
                else controls.button(_("Keep rolling"), "run", allowed=going),
            ),
            self._picture(),
            self.status(),
            big_numbers(
                {
                    _("hits in rolls 1 to {roll}", roll=_SIDES): early,
                    _("hits after {count} misses", count=_SIDES): late,
                }
            ),
            controls.row(
                controls.switch(_("Prediction"), "predict", self._predicting),
                controls.button(_("New crowd"), "reset"),
            ),
        ]

    def _hit_rate(self, after: int, until: int) -> str:
        """The share of hits among all the dice thrown in these rolls."""
        lengths = (self._waits.get(player, self._rolls) for player in range(_PLAYERS))
        tries = sum(max(min(length, until) - after, 0) for length in lengths)
        hits = sum(after < wait <= until for wait in self._waits.values())
        return numbers.percent(hits / tries, 1) if tries else _NOT_YET

    def _picture(self) -> Content:
        plot = Plot(
            _("Roll on which the last die came"),
            (0.5, _LAST_ROLL + 0.5),
            _("Players"),
            (0, _TALLEST_PILE),
            height=230,
            x_ticks=(1, 5, 10, 15, _LAST_ROLL),
            y_ticks=(0, 20, 40),
            x_format=_column_label,
            y_format=numbers.significant,
        )
        predicted = plot.columns(_prediction(), "line", 1) if self._predicting else None
        shapes = self._room(), tag("g", self._dots(plot)), predicted
        return plot.show(self._description(), shapes, table=self._table(plot))

    @property
    def _piles(self) -> Counter[int]:
        return Counter(min(wait, _LAST_ROLL) for wait in self._waits.values())

    def _table(self, plot: Plot) -> Html:
        header, piles = [plot.x_label, plot.y_label], self._piles
        rows = [
            [_column_label(roll), numbers.whole(piles[roll])] for roll in range(1, _LAST_ROLL + 1)
        ]
        if self._predicting:
            header.append(_("Prediction"))
            for row, due in zip(rows, _prediction().values(), strict=True):
                row.append(numbers.decimal(due, 1))
        return data_table(_("The players who have finished."), header, rows)

    def _room(self) -> Content:
        """The frame around those who are still rolling."""
        width, height = (_CROWD_GAP * (n + 1) for n in (_CROWD_WIDTH, _PLAYERS / _CROWD_WIDTH))
        left, top = _CROWD_LEFT - _CROWD_GAP, _CROWD_TOP - _CROWD_GAP
        return [
            shape("rect.hollow", x=left, y=top, width=width, height=height, rx=6),
            text(_("Still rolling: {count}", count=self._left), left + width / 2, top - 6),
        ]

    def _dots(self, plot: Plot) -> Iterator[Content]:
        """One for each player, always in the same order, so that it glides to its column."""
        piles: Counter[int] = Counter()
        places = {}
        for player, wait in self._waits.items():
            column = min(wait, _LAST_ROLL)
            level, side = divmod(piles[column], _ABREAST)
            piles[column] += 1
            places[player] = (
                plot.x(column) + _PILE_GAP * (side - 0.5),
                plot.y(_ABREAST * (level + 0.5)),
            )
        done, waiting = shape("circle.solid", r=2.7), shape("circle.warm", r=2.7)
        for player in range(_PLAYERS):
            if player in places:
                yield glide(*places[player], done)
            else:
                row, seat = divmod(player, _CROWD_WIDTH)
                yield glide(_CROWD_LEFT + _CROWD_GAP * seat, _CROWD_TOP + _CROWD_GAP * row, waiting)

    def _description(self) -> str:
        piles = self._piles
        columns = range(1, min(self._rolls, _LAST_ROLL) + 1)
        finished = listed(numbers.whole(piles[column]) for column in columns)
        due = listed(numbers.decimal(count, 0) for count in _prediction().values())
        return paragraph(
            ngettext(
                "{count} player is still rolling.", "{count} players are still rolling.", self._left
            ),
            _("Finished on each roll: {counts}.", counts=finished) if columns else None,
            _("Predicted for each roll: {counts}.", counts=due) if self._predicting else None,
        )


def _opening() -> str:
    return _("{count} players hold four alike. Which column will grow tallest?", count=_PLAYERS)


def _column_label(roll: float) -> str:
    return numbers.significant(roll) + ("+" if roll == _LAST_ROLL else "")


def _prediction() -> dict[float, float]:
    """The mean number of players in each column."""
    rolling = {roll: _PLAYERS * (1 - 1 / _SIDES) ** (roll - 1) for roll in range(1, _LAST_ROLL + 1)}
    return {roll: left if roll == _LAST_ROLL else left / _SIDES for roll, left in rolling.items()}
