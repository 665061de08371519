"""Chapter 2: complements, the product rule and binomial coefficients."""

from fractions import Fraction
from math import comb, perm, prod

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import as_percent, product_of, ways, worked
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, paragraph


@family(2, N_("At least one"))
def at_least_one(draw: Draw) -> Draft:
    count = draw.whole(2, 7)
    story, chance = stories.trials(draw, count)
    none = (1 - chance) ** count
    return Draft(
        paragraph(story, _("What is the chance of at least one hit?")),
        [
            _("The opposite is that all of them miss. Independent chances multiply."),
            worked("(1 − {})^{}", chance, count, result=none),
            _("Take the complement."),
            worked("1 − {}", none, result=1 - none),
        ],
        1 - none,
        {
            count * chance: _("Adding the chances counts the cases with several hits too often."),
            none: _("That is the chance of no hit at all."),
            1 - chance**count: _("That is the chance of at least one miss."),
        },
        {"count": count, "chance": chance},
    )


@family(2, N_("Ways to choose"))
def selections(draw: Draw) -> Draft:
    first, second = draw.whole(5, 12), draw.whole(4, 9)
    of_first, of_second = draw.whole(2, 4), draw.whole(2, 3)
    counts = comb(first, of_first), comb(second, of_second)
    question = draw.sentence(
        N_(
            "You have {first} red dice and {second} blue dice, all of different sizes. In how many "
            "ways can you choose {of_first} red ones and {of_second} blue ones?"
        ),
        N_(
            "A club has {first} adults and {second} children. How many different teams of "
            "{of_first} adults and {of_second} children can it send to a tournament?"
        ),
        N_(
            "An exam has {first} short questions and {second} long ones. In how many ways can you "
            "choose {of_first} short ones and {of_second} long ones, if the order does not matter?"
        ),
        first=first,
        second=second,
        of_first=of_first,
        of_second=of_second,
    )

    def choosing(things: int, chosen: int) -> str:
        pattern = f"{{}} = {product_of('{}', chosen)} ÷ {{}}!"
        factors = range(things, things - chosen, -1)
        return worked(pattern, ways(things, chosen), *factors, chosen, result=comb(things, chosen))

    return Draft(
        question,
        [
            _(
                "For each kind, choose one after another, and divide by the number of orders. That "
                "is “n choose k”, or C(n, k)."
            ),
            choosing(first, of_first),
            choosing(second, of_second),
            _("Each choice of the first kind goes with each of the second."),
            worked("{} × {}", *counts, result=prod(counts)),
        ],
        prod(counts),
        {
            sum(counts): _("Each choice of one kind goes with each of the other, so multiply."),
            perm(first, of_first) * perm(second, of_second): _("The order does not matter."),
            comb(first + second, of_first + of_second): _("That allows any mix of the two kinds."),
        },
        {"first": first, "second": second, "of_first": of_first, "of_second": of_second},
    )


@family(2, N_("Risks multiply"))
def two_risks(draw: Draw) -> Draft:
    first, second = draw.whole(3, 5), draw.whole(2, 3)
    if draw.coin():
        sides = draw.one((4, 6, 8, 10))
        blank = draw.whole(sides // 2, sides - 1)
        miss = Fraction(blank, sides)
        question = _(
            "Each of your dice has {sides} equally likely sides, of which {blank} are blank. A "
            "throw is a bust if every die is blank. You throw {first} dice, and then {second}. "
            "What is the chance that neither throw is a bust?",
            sides=sides,
            blank=blank,
            first=first,
            second=second,
        )
    else:
        miss = draw.percent(30, 70)
        question = _(
            "A hut has {first} old lamps and {second} old batteries. Each of them is dead with "
            "chance {miss}, independently. What is the chance that at least one lamp and at least "
            "one battery work?",
            first=first,
            second=second,
            miss=as_percent(miss),
        )
    fails = miss**first, miss**second
    answer = (1 - fails[0]) * (1 - fails[1])
    return Draft(
        question,
        [
            _("A group lets you down only if all of its members do. Take the complements."),
            worked("1 − {}^{}", miss, first, result=1 - fails[0]),
            worked("1 − {}^{}", miss, second, result=1 - fails[1]),
            _("You need both groups, and they are independent."),
            worked("{} × {}", 1 - fails[0], 1 - fails[1], result=answer),
        ],
        answer,
        {
            1 - sum(fails): _("Adding the two risks counts twice the case in which both strike."),
            1 - prod(fails): _("That is the chance that at least one of the two goes well."),
        },
        {"first": first, "second": second, "miss": miss},
    )
