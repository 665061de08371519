"""The 252 hands of five dice on four shelves, each under the pile of throws that gave it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from dicebook.support import plot
from dicebook.support.markup import Content, tag
from dicebook.throws import Pattern, Throw, pattern, weights
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _

# Each shelf's patterns and the height of its floor. The top one needs room for the tallest piles.
_SHELVES = (
    ((Pattern.ALL_DIFFERENT, Pattern.ONE_PAIR), 96),
    ((Pattern.TWO_PAIRS,), 166),
    ((Pattern.THREE_ALIKE,), 236),
    ((Pattern.FULL_HOUSE, Pattern.FOUR_ALIKE, Pattern.FIVE_ALIKE), 306),
)
_LABEL_HEIGHT = 32
_BALL = 4.8  # as in hand_piles.css
_BLOCK_GAP = 5
_RAIN_MS = 1200


@dataclass(frozen=True)
class Block:
    """Where the `hands` of one pattern stand, and how much `room` their piles have."""

    hands: tuple[Throw, ...]
    left: float
    floor: int
    room: int

    @property
    def width(self) -> float:
        return _BALL * len(self.hands)

    def x(self, place: int) -> float:
        return self.left + _BALL * (place + 0.5)


@cache
def blocks() -> Mapping[Pattern, Block]:
    hands: dict[Pattern, list[Throw]] = {kind: [] for kind in Pattern}
    for hand in weights(5):
        hands[pattern(hand)].append(hand)
    found, ceiling = {}, 4
    for kinds, floor in _SHELVES:
        width = sum(_BALL * len(hands[kind]) + _BLOCK_GAP for kind in kinds) - _BLOCK_GAP
        left = (plot.WIDTH - width) / 2
        for kind in kinds:
            found[kind] = Block(tuple(hands[kind]), left, floor, floor - ceiling)
            left += found[kind].width + _BLOCK_GAP
        ceiling = floor + _LABEL_HEIGHT
    return found


@cache
def _places() -> Mapping[Throw, tuple[float, int]]:
    return {
        hand: (block.x(place), block.floor)
        for block in blocks().values()
        for place, hand in enumerate(block.hands)
    }


@dataclass(frozen=True)
class Piles:
    """The `counts` of the hands, of which the `latest` are seen to fall, and the `predicted` piles.

    A throw is a ball as long as every pile fits its shelf. After that the piles are squeezed.
    """

    counts: Counter[Throw]
    latest: Sequence[Throw]
    predicted: Mapping[Pattern, float]

    def show(self, description: str, notes: Mapping[Pattern, str]) -> Content:
        """The picture, with each pattern's name and note under its hands."""
        loose = self._step == _BALL
        rain = "g.rain" if loose else "g.rain.melting"
        return plot.picture(
            description,
            _SHELVES[-1][1] + _LABEL_HEIGHT,
            tag("g", (_shelf(kind, notes[kind]) for kind in Pattern)),
            self._balls() if loose else self._columns(),
            tag(rain, self._rain(), data_key=self.counts.total()),
            tag("g", map(self._prediction, self.predicted)),
            table=self._table(),
        )

    def _table(self) -> Html:
        header = [_("Pattern"), _("Hands"), _("Throws"), _("Lowest pile"), _("Highest pile")]
        rows: list[list[Content]] = []
        for kind, block in blocks().items():
            piles = [self.counts[hand] for hand in block.hands]
            due = [numbers.decimal(self.predicted[kind], 1)] if self.predicted else []
            rows.append([kind.label, len(piles), sum(piles), min(piles), max(piles), *due])
        if self.predicted:
            header.append(_("Predicted pile"))
        return plot.data_table(_("The piles of throws, grouped by pattern."), header, rows)

    @cached_property
    def _step(self) -> float:
        """The height that one throw adds to its pile."""
        fits = (
            block.room / max(1, self.predicted.get(kind, 0), *(self.counts[h] for h in block.hands))
            for kind, block in blocks().items()
        )
        return min(_BALL, *fits)

    def _balls(self) -> Content:
        steps: list[plot.Steps] = []
        for hand, count in (self.counts - Counter(self.latest)).items():
            x, floor = _places()[hand]
            # The stroke is a row of dots, and the last one needs a little length to stand on.
            steps += ["M", x, floor - _BALL / 2, "v", -_BALL * (count - 0.8)]
        return plot.path("balls", steps)

    def _columns(self) -> Content:
        steps = (("M", at, "v", -self._step * self.counts[hand]) for hand, at in _places().items())
        return plot.path("piles", steps, data_key="piles")

    def _rain(self) -> Iterator[Content]:
        heights = self.counts - Counter(self.latest)
        for number, hand in enumerate(self.latest, 1):
            heights[hand] += 1
            x, floor = _places()[hand]
            place = {"cx": x, "cy": floor - self._step * (heights[hand] - 0.5)}
            delay = f"animation-delay:{_RAIN_MS * (number - 1) // len(self.latest)}ms"
            yield plot.shape("circle", r=2.2, style=delay, **place)
            if number == len(self.latest):
                yield plot.shape("circle.last-throw", r=5.5, style=delay, **place)

    def _prediction(self, kind: Pattern) -> Content:
        block = blocks()[kind]
        line = "M", 0, 0, "h", block.width
        top = block.floor - self._step * self.predicted[kind]
        return plot.glide(block.left, top, plot.path("halo", line), plot.path("heavy", line))


def _shelf(kind: Pattern, note: str) -> Content:
    block = blocks()[kind]
    # A block that is narrower than its label, or whose neighbour is, has the label at one end.
    x, anchor = block.left, "start"
    if kind in (Pattern.ONE_PAIR, Pattern.TWO_PAIRS, Pattern.THREE_ALIKE):
        x, anchor = plot.WIDTH / 2, "middle"
    elif kind is Pattern.FIVE_ALIKE:
        x, anchor = block.left + block.width, "end"
    middle, left, length = block.floor - block.room / 2, block.left + 0.5, block.width - 1
    return [
        plot.path("tubes", "M", left, middle, "h", length, stroke_width=block.room),
        plot.path("slots", "M", left, block.floor + 2, "h", length),
        plot.text(kind.label, x, block.floor + 15, anchor, font_weight=700),
        plot.text(note, x, block.floor + 27, anchor),
    ]
