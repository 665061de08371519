"""Bags of red and white dice, each above the tallies of what was drawn from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from dicebook.statistics.binomial import binomial
from dicebook.statistics.urns import hypergeometric
from dicebook.support.markup import Content, tag
from dicebook.support.plot import WIDTH, data_table, path, picture, shape, text
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _, listed, paragraph

DICE = 10
# Around the middle of a bag, the red ones first.
_PLACES = (
    *(-38 + 108j, 1 + 83j, 38 + 107j, -13 + 57j, -27 + 82j),
    *(13 + 109j, 28 + 82j, -12 + 108j, 14 + 58j, 0 + 34j),
)
_SACK = "M -24 21 Q 0 27 24 21 L 19 38 C 72 70 74 126 38 126 H -38 C -74 126 -72 70 -19 38 Z"
_PIPS = "M -5 -5 h 0 M 5 -5 h 0 M 0 0 h 0 M -5 5 h 0 M 5 5 h 0"
_PANEL, _WIDEST_STEP, _DIE_STEP = 150, 38, 25
_ROW, _UPPER_FLOOR, _LOWER_FLOOR, _TALLEST = 163, 272, 398, 56
_LABEL_WIDTH = 29


class Bag:
    """A bag with so many `red` dice, the round under way, and the tallies of finished rounds."""

    def __init__(self, red: int, draws: int, puts_back: bool) -> None:
        self.red, self.draws, self.puts_back = red, draws, puts_back
        self.drawn: list[int] = []
        self.chances = (
            binomial(draws, Fraction(red, DICE)) if puts_back else hypergeometric(draws, red, DICE)
        )
        self._reds_by_draw = [0] * draws
        self._rounds_by_reds: Counter[int] = Counter()

    @property
    def name(self) -> str:
        return _("Put back") if self.puts_back else _("Kept out")

    @property
    def inside(self) -> list[int]:
        return [die for die in range(DICE) if self.puts_back or die not in self.drawn]

    @property
    def share_in_words(self) -> str:
        """The share of red dice inside, as a fraction that is not cancelled."""
        return f"{sum(map(self.is_red, self.inside))}/{len(self.inside)}"

    @property
    def is_done(self) -> bool:
        return len(self.drawn) == self.draws

    @property
    def rounds(self) -> int:
        return self._rounds_by_reds.total()

    @property
    def shares_by_draw(self) -> list[float]:
        return [reds / max(self.rounds, 1) for reds in self._reds_by_draw]

    @property
    def shares_by_reds(self) -> list[float]:
        return [self._rounds_by_reds[k] / max(self.rounds, 1) for k in range(self.draws + 1)]

    @property
    def chances_by_reds(self) -> list[float]:
        return [float(self.chances.get(k, 0)) for k in range(self.draws + 1)]

    def is_red(self, die: int) -> bool:
        return die < self.red

    def draw(self, random: Random) -> None:
        """The next die of this round, or the first of a new one."""
        if self.is_done:
            self.drawn = []
        self.drawn.append(random.choice(self.inside))
        if self.is_done:
            reds = list(map(self.is_red, self.drawn))
            self._reds_by_draw = [n + red for n, red in zip(self._reds_by_draw, reds, strict=True)]
            self._rounds_by_reds[sum(reds)] += 1


def show_bags(bags: Sequence[Bag], key: int | None) -> Html:
    """The bags side by side. Under a new `key` the last die flies out; without one, none is out."""
    upper = max(bags[0].red / DICE, *(share for bag in bags for share in bag.shares_by_draw))
    lower = max(share for bag in bags for share in (*bag.shares_by_reds, *bag.chances_by_reds))
    panels = (
        shape(
            "g.panel-of-bag",
            _sack(bag, key),
            _by_draw(bag, upper),
            _by_reds(bag, lower),
            transform=f"translate({WIDTH * (2 * side + 1) // 4})",
        )
        for side, bag in enumerate(bags)
    )
    headings = (
        text(words, WIDTH / 2, y, font_weight=700)
        for words, y in (
            (_("How often is each draw red?"), _UPPER_FLOOR - _TALLEST - 20),
            (_("How many red dice has a round?"), _LOWER_FLOOR - _TALLEST - 20),
        )
    )
    note = (
        _("Outlines show the exact chances.")
        if bags[0].rounds
        else _("Finish a round, and the columns appear.")
    )
    legend = text(note, WIDTH / 2, _LOWER_FLOOR + 42)
    description = paragraph(*map(_description, bags))
    return picture(description, _LOWER_FLOOR + 46, panels, headings, legend, table=_table(bags))


def _description(bag: Bag) -> str:
    return _(
        "{bag}: red dice inside, {share}. The share of red at each draw so far: {shares}.",
        bag=bag.name,
        share=bag.share_in_words,
        shares=listed(numbers.percent(share, 0) for share in bag.shares_by_draw),
    )


def _table(bags: Sequence[Bag]) -> Html:
    draws = range(bags[0].draws)
    names = [
        *(_("Draw {number} is red", number=draw + 1) for draw in draws),
        *(_("Red dice: {count}", count=count) for count in range(len(draws) + 1)),
    ]
    header, columns = [_("Event")], []
    for bag in bags:
        header += [_("{bag}: chance", bag=bag.name), _("{bag}: your rounds", bag=bag.name)]
        columns += [
            [*(bag.red / DICE for _draw in draws), *bag.chances_by_reds],
            [*bag.shares_by_draw, *bag.shares_by_reds],
        ]
    rows = zip(names, *(map(numbers.percent, column) for column in columns), strict=True)
    return data_table(_("The draws from the two bags."), header, rows)


def _sack(bag: Bag, key: int | None) -> Iterator[Content]:
    drawn = [] if key is None else bag.drawn
    inside = range(DICE) if key is None else bag.inside
    yield text(bag.name, 0, 12, font_weight=700)
    yield path("sack", _SACK)
    for die, place in enumerate(_PLACES):
        yield _die(".red" * bag.is_red(die) if die in inside else ".gone", place, 1)
    share = _("red: {red} of {dice}", red=sum(map(bag.is_red, inside)), dice=len(inside))
    yield text(share if inside else _("empty"), 0, 141)
    step, middles = _places(bag.draws)
    size = min(1, step / _DIE_STEP)
    yield tag("g", (_die(".gone", complex(x, _ROW), size) for x in middles))
    dice = (
        _die(".red" * bag.is_red(die), complex(x, _ROW), size, _PLACES[die])
        for die, x in zip(drawn, middles, strict=False)
    )
    yield tag("g.drawn", dice, data_key=key)


def _die(kind: str, place: complex, size: float, start: complex | None = None) -> Html:
    style = f"transform:translate({round(place.real, 1)}px,{place.imag}px) scale({round(size, 2)})"
    if start is not None:
        style += f";--from:translate({start.real}px,{start.imag}px)"
    body = shape("rect", x=-10.5, y=-10.5, width=21, height=21, rx=4.5)
    return tag(f"g.bag-die{kind}", body, path("bag-pips", _PIPS), style=style)


def _places(count: int) -> tuple[float, list[float]]:
    """The width of each of so many columns, and their middles."""
    step = min(_PANEL / count, _WIDEST_STEP)
    return step, [step * (place - (count - 1) / 2) for place in range(count)]


def _by_draw(bag: Bag, top: float) -> Content:
    chances = [bag.red / DICE] * bag.draws
    columns = _columns(bag.shares_by_draw, chances, top, _UPPER_FLOOR, first=1)
    return tag("g.by-draw", columns, text(_("Number of the draw"), 0, _UPPER_FLOOR + 26))


def _by_reds(bag: Bag, top: float) -> Content:
    columns = _columns(bag.shares_by_reds, bag.chances_by_reds, top, _LOWER_FLOOR, first=0)
    return tag("g.by-reds", columns, text(_("Red dice"), 0, _LOWER_FLOOR + 26))


def _columns(
    shares: Sequence[float], chances: Sequence[float], top: float, floor: int, first: int
) -> Iterator[Content]:
    """Each share within an outline of its chance. Until there are shares, the outlines wait too."""
    step, middles = _places(len(shares))
    yield path("grid", "M", -_PANEL / 2, floor, "h", _PANEL)
    for place, (x, share, chance) in enumerate(zip(middles, shares, chances, strict=True)):
        outline = ("M", x - 0.4 * step, 0, "V", -_TALLEST, "h", 0.8 * step, "V", 0)
        for kind, height in (("bag-share", share), ("bag-chance", chance * any(shares))):
            style = f"transform:translateY({floor}px) scaleY({round(height / top, 3)})"
            yield path(kind, outline, style=style)
        yield text(first + place, x, floor + 13)
        is_labelled = any(shares) and (step >= _LABEL_WIDTH or place == shares.index(max(shares)))
        y = floor - _TALLEST * max(share, chance) / top - 3
        yield text(numbers.percent(share, 0) if is_labelled else None, x, y)
