"""Where the turns of a threshold rule go: one by one, and in the long run."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dicebook.throws import Cup, Throw, parse
from dicebook.zehntausend.rules import STEP, Rules
from dicebook.zehntausend.solver.menus import dice_counts, menus, offers_of

RULES = Rules()


class Spot(NamedTuple):
    """The points at stake, and the dice left to roll."""

    total: int
    dice: int


FIRST_SPOT = Spot(0, RULES.dice)


@dataclass(frozen=True)
class Climb:
    """One turn so far: the spots that it has reached, and its latest throw."""

    spots: tuple[Spot, ...] = (FIRST_SPOT,)
    throw: Throw = ()
    bust: bool = False

    @property
    def spot(self) -> Spot:
        return self.spots[-1]


@dataclass(frozen=True)
class Thresholds:
    """Take the most points that a throw offers, and bank from ``lines[dice left]``."""

    lines: Mapping[int, int]

    def banks(self, spot: Spot) -> bool:
        return spot.total >= self.lines[spot.dice]

    def is_over(self, climb: Climb) -> bool:
        return climb.bust or self.banks(climb.spot)

    def rolled(self, climb: Climb, cup: Cup) -> Climb:
        """The turn one roll later. One that is over stays as it is."""
        if self.is_over(climb):
            return climb
        throw = parse(cup.roll(climb.spot.dice))
        if not (offers := offers_of(throw, RULES)):
            return Climb(climb.spots, throw, bust=True)
        points, left = offers[0]
        return Climb((*climb.spots, Spot(climb.spot.total + points, left)), throw)

    def visits(self) -> dict[Spot, float]:
        """The chance that a turn reaches each spot after its start."""
        chances = defaultdict(float, {FIRST_SPOT: 1.0})
        steps = {dice: _steps(dice) for dice in dice_counts(RULES)}
        for total in range(0, max(self.lines.values()), STEP):
            for dice in steps:
                if (spot := Spot(total, dice)) in chances and not self.banks(spot):
                    for (points, left), chance in steps[dice].items():
                        chances[Spot(total + points, left)] += chances[spot] * chance
        del chances[FIRST_SPOT]
        return dict(chances)


def _steps(dice: int) -> Mapping[tuple[int, int], float]:
    """The chance of each gain with its dice left, when this many dice are rolled."""
    chances = defaultdict[tuple[int, int], float](float)
    for weight, offers in menus(dice, RULES):
        chances[offers[0]] += weight / 6**dice
    return chances
