"""Chapter 4: orders, patterns and the mean wait."""

from collections import Counter
from fractions import Fraction
from math import comb, factorial, prod

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import product_of, ways, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.throws import spell
from dicebook.wording.sentences import N_, _, all_of, paragraph, translate

_PATTERNS = {
    N_("What is the chance that all show different faces?"): (),
    N_("What is the chance of one pair, with all other dice different from it and each other?"): (
        2,
    ),
    N_("What is the chance of exactly three alike, with no pair beside them?"): (3,),
    N_("What is the chance of two pairs of different faces, with no three alike?"): (2, 2),
    N_("What is the chance of three of one face and two of another?"): (3, 2),
}


def _orders(groups: list[int]) -> int:
    return factorial(sum(groups)) // prod(map(factorial, groups))


def _counting_orders(groups: list[int]) -> str:
    pattern = f"{{}}! ÷ ({product_of('{}!', len(groups))})"
    return worked(pattern, sum(groups), *groups, result=_orders(groups))


@family(4, N_("The orders of a hand"))
def orders(draw: Draw) -> Draft | None:
    groups = [draw.whole(2, 5), draw.whole(2, 4)]
    groups += [draw.whole(1, 3) for _group in range(draw.whole(1, 2))]
    size = sum(groups)
    if size > 10:
        return None
    faces = draw.some(range(1, 7), len(groups))
    hand = spell(sorted(face for face, n in zip(faces, groups, strict=True) for _die in range(n)))
    question = draw.sentence(
        N_("You roll {size} dice one after another. How many outcomes give the hand {hand}?"),
        N_("A code has the {size} digits {hand}, in some order. How many codes are possible?"),
        N_(
            "You have {size} flags in several colours, in groups of {groups}. Flags of one colour "
            "look alike. How many different rows can you make with all of them?"
        ),
        size=size,
        hand=hand,
        groups=all_of(map(written, groups)),
    )
    return Draft(
        question,
        [
            _("If all {size} were different, they would have {size}! orders.", size=size),
            _("Swaps within a group change nothing, so divide by the orders of each group."),
            _counting_orders(groups),
        ],
        _orders(groups),
        {
            factorial(size): _("Swapping two that are alike makes no new order."),
            factorial(size) // factorial(groups[0]): _("Divide by the orders of every group."),
        },
        {"groups": groups},
    )


@family(4, N_("The chance of a pattern"))
def pattern_chance(draw: Draw) -> Draft | None:
    dice, sides = draw.whole(3, 6), draw.one((4, 5, 6, 7, 8, 10, 12))
    asked = draw.one(list(_PATTERNS))
    singles = dice - sum(_PATTERNS[asked])
    groups = [*_PATTERNS[asked], *[1] * singles]
    if singles < 0 or not 2 <= len(groups) <= sides or (groups[:2] == [3, 2] and singles):
        return None
    free, choices = sides, []
    for count in Counter(groups).values():
        choices.append((free, count))
        free -= count
    hands = prod(comb(*choice) for choice in choices)
    answer = Fraction(hands * _orders(groups), sides**dice)
    return Draft(
        paragraph(stories.some_dice(dice, sides), translate(asked)),
        [
            _("Count the hands: for each size of group, choose its faces from those left."),
            worked(product_of("{}", len(choices)), *(ways(*c) for c in choices), result=hands),
            _("Each of these hands has the same number of orders."),
            _counting_orders(groups),
            _("Divide by the number of all outcomes."),
            worked("{} × {} ÷ {}^{}", hands, _orders(groups), sides, dice, result=answer),
        ],
        answer,
        {
            Fraction(hands, sides**dice): _("Each hand comes in several orders."),
            Fraction(hands, comb(dice + sides - 1, dice)): _("Hands are not equally likely."),
        },
        {"dice": dice, "sides": sides, "groups": groups},
    )


@family(4, N_("The mean wait"))
def mean_wait(draw: Draw) -> Draft:
    dice, sides = draw.whole(2, 4), draw.one(stories.SIDES)
    if draw.coin():
        lowest, alike = draw.whole(2, sides - 1), True
        good = sides - lowest + 1
        goal = _("You want them all alike, with a face of at least {lowest}.", lowest=lowest)
        counted = _("Each of the {faces} faces that will do gives one outcome.", faces=good)
    else:
        lowest, alike = draw.whole(sides // 2 + 1, sides - 1), False
        good = (sides - lowest + 1) ** dice
        goal = _("You want every one of them to show at least {lowest}.", lowest=lowest)
        counted = _(
            "Each die has {faces} faces that will do, which makes {good} outcomes.",
            faces=sides - lowest + 1,
            good=good,
        )
    chance = Fraction(good, sides**dice)
    asked = _("If you throw them all each time, how many throws does that take on average?")
    return Draft(
        paragraph(stories.some_dice(dice, sides), goal, asked),
        [
            counted,
            worked("{} ÷ {}^{}", good, sides, dice, result=chance),
            _("The mean wait is 1 divided by the chance."),
            worked("{}^{} ÷ {}", sides, dice, good, result=1 / chance),
        ],
        1 / chance,
        {
            chance: _("That is the chance in one throw. The question asks for the wait."),
            sides**dice: _("More than one outcome will do."),
        },
        {"dice": dice, "sides": sides, "lowest": lowest, "alike": alike},
    )
