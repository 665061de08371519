"""Counting draws, waiting for several hits, and a bag that is not known, for chapter 24."""

from fractions import Fraction
from math import comb, perm

from dicebook.classroom.problems.calculation import as_percent, product_of, ways, worked
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, paragraph, translate

# By whether the order matters, and whether a thing may come again.
_STORIES = {
    (True, True): N_(
        "A lock has {drawn} wheels, each with the same {total} symbols. How many codes are there?"
    ),
    (True, False): N_(
        "A race has {total} runners, and no ties. In how many ways can the first {drawn} places "
        "be filled?"
    ),
    (False, False): N_(
        "You take {drawn} of your {total} books on holiday. How many selections are there?"
    ),
    (False, True): N_(
        "A baker sells {total} kinds of bun, and has plenty of each. How many different bags of "
        "{drawn} buns can you buy?"
    ),
}
_MODELS = {
    (True, True): N_("The order matters, and the same thing may come again."),
    (True, False): N_("The order matters, and nothing comes twice."),
    (False, False): N_("The order does not matter, and nothing comes twice."),
    (False, True): N_("The order does not matter, and the same thing may come again."),
}


@family(24, N_("The four urn models"))
def urn_models(draw: Draw) -> Draft:
    model, drawn, total = draw.one(list(_MODELS)), draw.whole(3, 6), draw.whole(7, 16)
    ordered, repeats = model
    counts = {
        (True, True): total**drawn,
        (True, False): perm(total, drawn),
        (False, False): comb(total, drawn),
        (False, True): comb(total + drawn - 1, drawn),
    }
    answer = counts.pop(model)
    steps = [translate(_MODELS[model])]
    if ordered and repeats:
        steps += [worked("{}^{}", total, drawn, result=answer)]
    elif ordered:
        factors = range(total, total - drawn, -1)
        steps += [worked(product_of("{}", drawn), *factors, result=answer)]
    elif repeats:
        steps += [
            _(
                "Write a mark for each of the {drawn} buns, and {walls} walls between the kinds. "
                "Then choose the places of the marks in that row.",
                drawn=drawn,
                walls=total - 1,
            ),
            worked("{}", ways(total + drawn - 1, drawn), result=answer),
        ]
    else:
        steps += [worked("{}", ways(total, drawn), result=answer)]
    return Draft(
        translate(_STORIES[model], drawn=drawn, total=total),
        steps,
        answer,
        {
            count: paragraph(_("That is the count for another model:"), translate(_MODELS[other]))
            for other, count in counts.items()
        },
        {"drawn": drawn, "total": total, "ordered": ordered, "repeats": repeats},
    )


@family(24, N_("Waiting for several hits"))
def last_hit(draw: Draw) -> Draft:
    hits, chance = draw.whole(2, 4), draw.percent(15, 70)
    tries = hits + draw.whole(2, 6)
    one_path = chance**hits * (1 - chance) ** (tries - hits)
    answer = comb(tries - 1, hits - 1) * one_path
    return Draft(
        draw.sentence(
            N_(
                "Each of an archer's shots hits with chance {chance}, independently of the others. "
                "She stops when she has {hits} hits. What is the chance that she shoots exactly "
                "{tries} times?"
            ),
            N_(
                "Each passer-by agrees to an interview with chance {chance}, independently of the "
                "others. A reporter asks until {hits} have agreed. What is the chance that he asks "
                "exactly {tries} people?"
            ),
            chance=as_percent(chance),
            hits=hits,
            tries=tries,
        ),
        [
            _(
                "The last try must be a hit. Choose the places of the other hits among the tries "
                "before it, and multiply by the chance of one such path."
            ),
            worked(
                "{} × {}^{} × {}^{}",
                *(ways(tries - 1, hits - 1), chance, hits, 1 - chance, tries - hits),
                result=answer,
            ),
        ],
        answer,
        {
            comb(tries, hits) * one_path: _("That also counts paths which end in a miss."),
            one_path: _("That is one path. The hits can come in other places too."),
            answer / chance: _("The last try must still be a hit. Multiply by its chance."),
        },
        {"hits": hits, "tries": tries, "chance": chance},
    )


@family(24, N_("Independent once you know the bag"))
def unknown_bag(draw: Draw) -> Draft:
    total = draw.one((10, 12, 15, 16, 20))
    few, many = draw.whole(2, total // 2 - 1), draw.whole(total // 2 + 1, total - 1)
    low, high = Fraction(few, total), Fraction(many, total)
    first, both = (low + high) / 2, (low**2 + high**2) / 2
    return Draft(
        _(
            "Two bags hold {total} dice each. In one {few} of them are red, and in the other "
            "{many}. You pick a bag by tossing a coin, draw a die, put it back, and draw again "
            "from the same bag. The first die is red. What is the chance that the second is too?",
            total=total,
            few=few,
            many=many,
        ),
        [
            _("Take the two bags in turn. The first die is red with this chance:"),
            worked("({} + {}) ÷ 2", low, high, result=first),
            _("Once the bag is known, the draws are independent. So both are red with chance:"),
            worked("({}^2 + {}^2) ÷ 2", low, high, result=both),
            _("Divide the second result by the first."),
            worked("{} ÷ {}", both, first, result=both / first),
        ],
        both / first,
        {
            first: _("That ignores the first die, which is a clue to the bag."),
            both: _("That is the chance of two red dice. Divide by that of the first."),
            high: _("The red die may also have come from the other bag."),
            high / (low + high): _("That is the chance that you hold the bag with more red dice."),
        },
        {"total": total, "few": few, "many": many},
    )
