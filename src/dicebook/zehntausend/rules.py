"""House rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations
from types import MappingProxyType

from dicebook.support.arguments import chosen_word, one_of, whole_number, yes_or_no
from dicebook.support.refusal import Refusal
from dicebook.throws import FACES, Throw, parse, subsets, weights
from dicebook.wording.sentences import _
from dicebook.zehntausend.own_points import MAX_POINTS, Points, checked_points
from dicebook.zehntausend.own_points import STEP as STEP

MULTIPLES: Mapping[str, tuple[int, ...]] = MappingProxyType(
    {"double": (1, 2, 4, 8), "add": (1, 2, 3, 4), "none": (1,), "fixed": (1,)}
)
"""What three, four, five and six alike are worth, in triples. "fixed" adds `_FIXED`."""
_FIXED = {4: 1000, 5: 2000, 6: 3000}

ENDINGS = ("at_once", "last_round", "finish_round")

BUSTS_FOR_PENALTY = 3

MAX_TOTAL = 1_000_000
"""The highest turn's total that may be given as a number."""

RANGES: Mapping[str, tuple[int, int]] = MappingProxyType(
    {
        "target": (STEP, 20_000),
        "opening_minimum": (0, 5_000),
        "turn_minimum": (0, 5_000),
        "low_straight": (0, MAX_POINTS),
        "high_straight": (0, MAX_POINTS),
        "full_straight": (0, MAX_POINTS),
        "three_pairs": (0, MAX_POINTS),
        "two_triples": (0, MAX_POINTS),
        "four_and_pair": (0, MAX_POINTS),
        "full_house": (0, MAX_POINTS),
        "nothing": (0, MAX_POINTS),
        "bust_penalty": (0, MAX_POINTS),
    }
)


@dataclass(frozen=True)
class Rules:
    """A set of house rules. Points are multiples of 50; 0 turns a combination off.

    A combination is worth at most 10,000, and a minimum at most 5,000 and the target.

    >>> rules = Rules(dice=6, opening_minimum=350)
    >>> rules.least_bank(banked=0), rules.winning_total(banked=9200)
    (350, 800)
    """

    dice: int = 5
    """5 or 6."""
    target: int = 10_000
    """Banking this much brings the `ending`; 50 to 20,000."""
    opening_minimum: int = 0
    """The least total for a player's first bank."""
    turn_minimum: int = 0
    """The least total for every bank."""
    multiples: str = "double"
    """Four, five and six alike: the triple × 2, 4, 8 ("double"), × 2, 3, 4 ("add"),
    1,000, 2,000 and 3,000 ("fixed"), or "none"."""
    low_straight: int = 500
    """1-2-3-4-5."""
    high_straight: int = 750
    """2-3-4-5-6."""
    full_straight: int = 0
    """1-2-3-4-5-6; ignored with five dice."""
    three_pairs: int = 0
    """Pairs of three different faces; ignored with five dice."""
    two_triples: int = 0
    """Triples of two different faces; ignored with five dice."""
    four_and_pair: int = 0
    """Four alike and a pair of another face; ignored with five dice."""
    full_house: int = 0
    """A triple and a pair of another face."""
    points: Points = ()
    """Any sets of dice with their values, like ``{"111": 300}``; 0 removes one. These overrule
    the fields above, for just those sets. They are held as sorted pairs."""
    nothing: int = 0
    """A throw of all the dice in which nothing else scores."""
    must_confirm: bool = False
    """Whether a player who has set the last die aside must roll all of them again."""
    bust_penalty: int = 0
    """What the third bust in a row costs, even below zero. It clears the count."""
    ending: str = "at_once"
    """Whoever banks the target wins "at_once"; or each other player has one more turn
    ("last_round"); or all have equally many ("finish_round"). Then the highest score wins, and
    of equal scores the earlier."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", whole_number(self.dice, "dice", 5, 6))
        object.__setattr__(self, "multiples", chosen_word(self.multiples, MULTIPLES, "multiples"))
        object.__setattr__(self, "ending", chosen_word(self.ending, ENDINGS, "ending"))
        object.__setattr__(self, "must_confirm", yes_or_no(self.must_confirm, "must_confirm"))
        object.__setattr__(self, "points", checked_points(self.points))
        for name, (low, high) in RANGES.items():
            object.__setattr__(self, name, whole_number(getattr(self, name), name, low, high, STEP))
        if self.opening_minimum > self.target:
            raise Refusal(
                _(
                    "The minimum for the first bank ({least}) cannot be above the target "
                    "({target}).",
                    least=self.opening_minimum,
                    target=self.target,
                )
            )
        if self.turn_minimum > self.target:
            raise Refusal(
                _(
                    "The minimum for every bank ({least}) cannot be above the target ({target}).",
                    least=self.turn_minimum,
                    target=self.target,
                )
            )
        if self.points and not self.nothing and not scoring_sets(self):
            raise Refusal(_("Nothing scores under these rules. Give some dice a value."))

    def least_bank(self, banked: int) -> int:
        """The least total that a player with `banked` points may bank."""
        return max(STEP, self.turn_minimum, 0 if banked else self.opening_minimum)

    def winning_total(self, banked: int) -> int:
        """The least total that takes a player with `banked` points to the target, if banked."""
        return max(self.target - banked, self.least_bank(banked))

    def dice_left(self, rolled: int, kept: int) -> int:
        """How many dice the next roll has: those `rolled` less those `kept`, or else all again."""
        return rolled - kept or self.dice

    def may_bank(self, dice_left: int) -> bool:
        """Whether a keep with `dice_left` to roll can be banked, if it is enough."""
        return not self.must_confirm or dice_left < self.dice


def scoring_sets(rules: Rules) -> dict[Throw, int]:
    """Every set of dice that scores by itself, with its points, apart from `Rules.nothing`."""
    sets = dict(_named_sets(rules)) | own_sets(rules)
    return {throw: points for throw, points in sets.items() if points and len(throw) <= rules.dice}


def blank_throws(rules: Rules) -> tuple[Throw, ...]:
    """The throws of all the dice that `Rules.nothing` rewards."""
    scoring, own = scoring_sets(rules), own_sets(rules)
    return tuple(
        throw
        for throw in weights(rules.dice)
        if throw not in own and scoring.keys().isdisjoint(subsets(throw))
    )


def own_sets(rules: Rules) -> dict[Throw, int]:
    """`Rules.points`, by throw."""
    return {parse(throw): points for throw, points in checked_points(rules.points)}


def _named_sets(rules: Rules) -> Iterator[tuple[Throw, int]]:
    yield (1,), 100
    yield (5,), 50
    for face in FACES:
        triple = 1000 if face == 1 else 100 * face
        for count, factor in enumerate(MULTIPLES[rules.multiples], start=3):
            yield (face,) * count, triple * factor
        if rules.multiples == "fixed":
            yield from (((face,) * count, points) for count, points in _FIXED.items())
    yield FACES[:5], rules.low_straight
    yield FACES[1:], rules.high_straight
    yield FACES, rules.full_straight
    for three in combinations(FACES, 3):
        yield tuple(sorted(three * 2)), rules.three_pairs
    for two in combinations(FACES, 2):
        yield tuple(sorted(two * 3)), rules.two_triples
    for count, points in ((4, rules.four_and_pair), (3, rules.full_house)):
        for many, pair in permutations(FACES, 2):
            yield tuple(sorted((many,) * count + (pair, pair))), points


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "five_dice": Rules(),
        "six_dice": Rules(dice=6),
        "farkle": Rules(
            dice=6,
            opening_minimum=500,
            multiples="add",
            low_straight=0,
            high_straight=0,
            full_straight=1500,
            three_pairs=1500,
            two_triples=2500,
        ),
        "farkle_boxed": Rules(
            dice=6,
            opening_minimum=500,
            multiples="fixed",
            low_straight=0,
            high_straight=0,
            full_straight=1500,
            three_pairs=1500,
            two_triples=2500,
            four_and_pair=1500,
            points={"111": 300},
            ending="last_round",
        ),
        "zilch": Rules(
            dice=6,
            turn_minimum=300,
            low_straight=0,
            high_straight=0,
            full_straight=1500,
            three_pairs=1500,
            four_and_pair=1500,
            nothing=500,
            bust_penalty=500,
            ending="last_round",
        ),
        "greed": Rules(
            target=3000,
            opening_minimum=300,
            multiples="none",
            low_straight=0,
            high_straight=0,
            ending="last_round",
        ),
    }
)


def as_rules(rules: Rules | str) -> Rules:
    """Rules as they are, or the preset of that name."""
    return rules if isinstance(rules, Rules) else one_of(rules, PRESETS, "rules")
