"""Openings that several families share."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from dicebook.classroom.problems.calculation import as_percent, written
from dicebook.classroom.problems.draw import Draw
from dicebook.wording.sentences import N_, _, any_of, translate

SIDES = (4, 6, 8, 10, 12, 20)
_MACHINE = N_(
    "Each month, a sound machine stays sound with chance {stay}, becomes worn with chance {move}, "
    "and otherwise breaks. A worn one stays worn with chance {linger}, and otherwise breaks. You "
    "start with a sound one."
)
_MAZE = N_(
    "On each step, a counter in a maze stays there with chance {stay}, falls into a pit with "
    "chance {move}, and otherwise gets out. In the pit it stays with chance {linger}, and "
    "otherwise gets out. It starts in the maze."
)

# The story, the range of plausible percentages, and the three ways in which it could be wrong.
_CLAIMS = (
    (
        N_(
            "Last year, {chance} of a city's pupils cycled to school. This year {count} pupils are "
            "picked at random, and X counts those who cycle."
        ),
        (20, 50),
        N_("More than {chance} of the pupils now cycle"),
        N_("Fewer than {chance} of the pupils now cycle"),
        N_("The share of pupils who cycle is no longer {chance}"),
    ),
    (
        N_(
            "A dealer says that {chance} of his seeds sprout. A gardener sows {count} of them, and "
            "X counts those that sprout."
        ),
        (60, 80),
        N_("More than {chance} of the dealer's seeds sprout"),
        N_("Fewer than {chance} of the dealer's seeds sprout"),
        N_("The share of the dealer's seeds that sprout is not {chance}"),
    ),
    (
        N_(
            "The usual medicine helps {chance} of all patients. A new one is given to {count} "
            "random patients, and X counts those whom it helps."
        ),
        (40, 70),
        N_("The new medicine helps more than {chance} of all patients"),
        N_("The new medicine helps fewer than {chance} of all patients"),
        N_("The share of patients whom the new medicine helps is not {chance}"),
    ),
    (
        N_(
            "A sign at a fair says that a wheel wins on {chance} of its spins. The wheel is spun "
            "{count} times, and X counts the wins."
        ),
        (20, 40),
        N_("The wheel's chance of a win is above {chance}"),
        N_("The wheel's chance of a win is below {chance}"),
        N_("The wheel's chance of a win is not {chance}"),
    ),
)
# What is measured, and the ranges of plausible means and standard deviations.
_MEASUREMENTS = (
    (N_("X is the time, in minutes, that a baker's van needs for its round."), (45, 70), (5, 10)),
    (N_("X is the mass, in grams, of an egg from a farm."), (56, 66), (3, 6)),
    (N_("X is the height, in centimetres, of a young tree in a nursery."), (50, 75), (6, 12)),
    (N_("X is the score of a random candidate in an entrance exam."), (48, 64), (8, 12)),
)


class Claim(NamedTuple):
    """A `story` with a stated `chance`, and for each side of a test the opposite statement."""

    story: str
    chance: Fraction
    doubts: Mapping[str, str]


def claim(draw: Draw, count: int) -> Claim:
    """In its story, X counts the hits in a sample of this size."""
    story, percentages, *doubts = draw.one(_CLAIMS)
    chance = draw.percent(*percentages)
    stated = as_percent(chance)
    worded = (translate(doubt, chance=stated) for doubt in doubts)
    by_side = dict(zip(("more", "fewer", "both"), worded, strict=True))
    return Claim(translate(story, chance=stated, count=count), chance, by_side)


def measurement(draw: Draw) -> tuple[str, int, int]:
    """What X measures, with a mean and a standard deviation that suit it."""
    story, means, spreads = draw.one(_MEASUREMENTS)
    return translate(story), draw.whole(*means), draw.whole(*spreads)


def any_face(lowest: int, highest: int) -> str:
    return any_of(map(written, range(lowest, highest + 1)))


def some_dice(dice: int, sides: int) -> str:
    return _("You roll {dice} fair dice, each with the faces 1 to {sides}.", dice=dice, sides=sides)


def two_unlike_dice(red: int, blue: int) -> str:
    return _(
        "You roll two fair dice: a red one with the faces 1 to {red}, and a blue one with the "
        "faces 1 to {blue}.",
        red=red,
        blue=blue,
    )


def trials(draw: Draw, count: int) -> tuple[str, Fraction]:
    """A story of `count` independent trials that says what a hit is, and the chance of one."""
    if draw.whole(1, 3) == 1:
        sides = draw.one(SIDES)
        hits = draw.whole(1, sides // 2)
        story = _(
            "You roll {count} fair dice with {sides} sides. A star is on {hits} of each die's "
            "sides, and a star is a hit.",
            count=count,
            sides=sides,
            hits=hits,
        )
        return story, Fraction(hits, sides)
    chance = draw.percent(10, 70)
    story = draw.sentence(
        N_(
            "An archer shoots {count} arrows. Each is a hit with chance {chance}, whatever the "
            "others do."
        ),
        N_(
            "A gardener sows {count} old seeds. Each sprouts with chance {chance}, independently "
            "of the others. Call that a hit."
        ),
        N_(
            "In a large city, {chance} of the people cycle to work. You ask {count} people at "
            "random, and count each cyclist as a hit."
        ),
        count=count,
        chance=as_percent(chance),
    )
    return story, chance


def tries(draw: Draw) -> tuple[str, Fraction]:
    """A story of independent tries, one after another, and the chance that one succeeds."""
    if draw.coin():
        sides = draw.one(SIDES)
        lowest = draw.whole(sides - sides // 3 + 1, sides)
        story = _(
            "You roll a fair die with the faces 1 to {sides}, again and again. A try succeeds if "
            "it shows {faces}.",
            sides=sides,
            faces=any_face(lowest, sides),
        )
        return story, Fraction(sides - lowest + 1, sides)
    return tries_without_dice(draw)


def tries_without_dice(draw: Draw) -> tuple[str, Fraction]:
    chance = draw.percent(4, 40, 1)
    story = draw.sentence(
        N_("You keep calling a help line. Each try succeeds independently with chance {chance}."),
        N_(
            "You keep playing a claw machine. Each try succeeds independently with chance {chance}."
        ),
        N_(
            "An angler casts again and again. Each try succeeds independently with chance {chance}."
        ),
        chance=as_percent(chance),
    )
    return story, chance


def two_stage_chain(draw: Draw) -> tuple[str, bool, Fraction, Fraction, Fraction]:
    """A chain of two states and an end.

    Its story, whether that is of a machine, and the chances to stay, to move on and to linger.
    """
    stay, linger = draw.percent(20, 70, 10), draw.percent(50, 90, 10)
    move, is_machine = draw.percent(10, int(90 - 100 * stay), 10), draw.coin()
    chances = {"stay": as_percent(stay), "move": as_percent(move), "linger": as_percent(linger)}
    story = translate(_MACHINE if is_machine else _MAZE, **chances)
    return story, is_machine, stay, move, linger
