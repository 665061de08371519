"""Score cards in two players' lanes, and the pile of the leads that shuffling gives."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import fmean

from dicebook.statistics.shuffles import Shuffles
from dicebook.support import plot
from dicebook.support.markup import Content, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _, paragraph

_LEFT, _RIGHT = 26, 314
_LABEL, _PITCH, _MOST_ROWS = 18, 15, 5
_BETWEEN = 22
_DIGIT_WIDTH = 5.6
# With less room on both sides, the lead's label stands above its line.
_LEAD_ROOM = 130


def players() -> tuple[str, str]:
    return _("Player A"), _("Player B")


class Lanes:
    """A card keeps its score and its row, and only changes lanes. Crowded cards become dots."""

    def __init__(self, shuffles: Shuffles) -> None:
        self._scores, self._real = shuffles.scores, shuffles.real_deal
        self._low = min(self._scores)
        self._high = max(*self._scores, self._low + 5)
        self._width = 6 + _DIGIT_WIDTH * max(len(numbers.whole(n)) for n in self._scores)
        in_order = sorted(range(len(self._scores)), key=self._scores.__getitem__)
        rows = self._packed(in_order)
        self._has_room = max(rows.values()) < _MOST_ROWS
        self._rows = (
            rows if self._has_room else {card: 5 * n % 13 / 4 for n, card in enumerate(in_order)}
        )
        self._depth = _PITCH * (max(self._rows.values()) + 1) + 6
        self._tops = (_LABEL, _LABEL + self._depth + _BETWEEN)

    def show(self, deal: Sequence[int]) -> Html:
        with_a = set(deal)
        lanes = [int(card not in with_a) for card in range(len(self._scores))]
        means = [
            fmean(score for score, held in zip(self._scores, lanes, strict=True) if held == lane)
            for lane in (0, 1)
        ]
        description = _(
            "Score cards along an axis. Those with player A have the mean {first}, and those with "
            "player B {second}.",
            first=numbers.decimal(means[0], 1),
            second=numbers.decimal(means[1], 1),
        )
        names = players()
        rows = (
            (names[lane], score, names[card not in self._real])
            for lane, score, card in sorted(
                zip(lanes, self._scores, range(len(lanes)), strict=True)
            )
        )
        header = _("Now with"), _("Points"), _("Played by")
        floor = self._tops[1] + self._depth
        return plot.picture(
            description,
            round(floor + 52),
            tag("g", self._lanes(means), self._axis(floor + _LABEL)),
            tag("g", self._means(means)),
            tag("g", (self._card(card, lane) for card, lane in enumerate(lanes))),
            table=plot.data_table(_("Who holds each score card."), header, rows),
        )

    def _packed(self, in_order: Sequence[int]) -> dict[int, float]:
        """For each card, the first row in which it covers no other."""
        ends: dict[int, float] = {}
        rows: dict[int, float] = {}
        for card in in_order:
            x = self._x(self._scores[card])
            rows[card] = row = next((row for row, end in ends.items() if end <= x), len(ends))
            ends[row] = x + self._width + 1
        return rows

    def _card(self, card: int, lane: int) -> Html:
        score, kind = self._scores[card], "of-a" if card in self._real else "of-b"
        shapes = (
            [
                plot.shape(
                    "rect", x=-self._width / 2, y=-6.5, width=self._width, height=13, rx=2.5
                ),
                plot.text(score, 0, 3.4),
            ]
            if self._has_room
            else plot.shape("circle", r=2.6)
        )
        y = self._tops[lane] + 3 + _PITCH * (self._rows[card] + 0.5)
        return plot.glide(self._x(score), y, tag(f"g.{kind}", shapes))

    def _lanes(self, means: Sequence[float]) -> Iterator[Content]:
        heights = self._tops[0] - 5, self._tops[1] + self._depth + 13
        for name, mean, top, y in zip(players(), means, self._tops, heights, strict=True):
            yield plot.shape("rect.lane", x=0, y=top, width=plot.WIDTH, height=self._depth, rx=6)
            label = _("{player}: mean {mean}", player=name, mean=numbers.decimal(mean, 1))
            yield plot.text(label, 2, y, "start", font_weight=700)

    def _means(self, means: Sequence[float]) -> Iterator[Content]:
        middle = self._tops[1] - _BETWEEN / 2
        left, right = sorted(map(self._x, means))
        for mean, end in zip(means, (self._tops[0], self._tops[1] + self._depth), strict=True):
            yield plot.glide(self._x(mean), middle, plot.path("line", "M", 0, 0, "V", end - middle))
        yield plot.path("heavy.gap", "M", left, middle, "H", right)
        label = _("A's lead: {lead}", lead=numbers.decimal(means[0] - means[1], 1, signed=True))
        if right < plot.WIDTH - _LEAD_ROOM:
            yield plot.text(label, right + 6, middle + 4, "start")
        elif left > _LEAD_ROOM:
            yield plot.text(label, left - 6, middle + 4, "end")
        elif means[0] > means[1]:
            yield plot.text(label, right - 4, middle - 3, "end")
        else:
            yield plot.text(label, left + 4, middle - 3, "start")

    def _axis(self, y: float) -> Content:
        ticks = plot.ticks(self._low, self._high)
        marks = (("M", self._x(tick), y, "v", 4) for tick in ticks)
        return [
            plot.path("grid", "M", 0, y, "H", plot.WIDTH, marks),
            (plot.text(numbers.significant(tick), self._x(tick), y + 15) for tick in ticks),
            plot.text(_("Points"), plot.WIDTH / 2, y + 29),
        ]

    def _x(self, score: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (score - self._low) / (self._high - self._low)


def pile(shuffles: Shuffles, latest: Fraction) -> Html:
    """How often each lead came up. An arrow points at the `latest`."""
    middles, width = shuffles.classes, float(shuffles.width)
    reach, real = float(max(middles.values())) + width / 2, float(abs(shuffles.real_lead))
    tallest = max([4, *shuffles.tally.values()])
    axes = plot.Plot(
        _("A's lead after a shuffle"),
        (-reach, reach),
        _("Shuffles"),
        (0, 1.3 * tallest),
        height=190,
        y_format=numbers.significant,
    )
    columns = (
        axes.columns({float(middles[k]): n for k, n in counts.items()}, kind, 0.88 * width)
        for counts, kind in ((shuffles.tally, "faint"), (shuffles.as_large, "warm"))
    )
    floor, top = axes.y(0), axes.y(1.3 * tallest)
    has_room = real < 0.6 * reach
    limits = (
        [
            plot.path("dashed", "M", x, floor, "V", top),
            plot.text(
                numbers.decimal(sign * real, 1, signed=True),
                x + (4 if has_room else -4) * sign,
                top + 8,
                "start" if (sign > 0) == has_room else "end",
            ),
        ]
        for sign, x in ((-1, axes.x(-real)), (1, axes.x(real)))
    )
    arrow = plot.glide(
        axes.x(float(latest)), floor, plot.path("arrow", "M", 0, 0, "l -5 -9 h 10 z")
    )
    description = paragraph(
        _(
            "Dashed lines mark the real lead of {lead} points, for either player.",
            lead=numbers.decimal(real, 1),
        ),
        shuffles_so_far(shuffles),
    )
    rows = (
        (numbers.decimal(middle, 1, signed=True), shuffles.tally[k], shuffles.as_large[k])
        for k, middle in middles.items()
    )
    header = _("A's lead"), _("Shuffles"), _("At least the real lead")
    caption = _("The shuffles in each column, by the lead at its middle.")
    return axes.show(
        description,
        *(tag("g", part) for part in (columns, limits, arrow)),
        table=plot.data_table(caption, header, rows),
    )


def shuffles_so_far(shuffles: Shuffles) -> str:
    return _(
        "Shuffles with a lead at least as large as the real one: {large} of {all}.",
        large=shuffles.as_large.total(),
        all=shuffles.tally.total(),
    )
