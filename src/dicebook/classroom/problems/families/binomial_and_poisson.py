"""Chapter 12: the binomial and Poisson distributions."""

from fractions import Fraction
from math import ceil, comb, exp, factorial, log

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.binomial_steps import binomial_steps
from dicebook.classroom.problems.calculation import as_percent, ways, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.statistics.binomial import binomial
from dicebook.wording.sentences import N_, _, paragraph


@family(12, N_("Exactly so many hits"))
def exact_hits(draw: Draw) -> Draft:
    count = draw.whole(4, 12)
    story, chance = stories.trials(draw, count)
    wanted = draw.whole(2, count - 2)
    answer, paths = binomial(count, chance)[wanted], comb(count, wanted)
    return Draft(
        paragraph(story, _("What is the chance of exactly {wanted} hits?", wanted=wanted)),
        [
            _("First count the ways to place the hits among the trials."),
            worked("{}", ways(count, wanted), result=paths),
            *binomial_steps(count, chance, [wanted]),
        ],
        answer,
        {
            answer / paths: _("That is one path. The hits can come in other places too."),
            paths * chance**wanted: _("The other trials must all miss."),
        },
        {"count": count, "chance": chance, "wanted": wanted},
    )


@family(12, N_("At least, at most"))
def tail_of_hits(draw: Draw) -> Draft | None:
    count = draw.whole(5, 12)
    story, chance = stories.trials(draw, count)
    limit, at_least = draw.whole(2, 3), draw.coin()
    hits = binomial(count, chance)
    steps = [
        _("Add up the small counts, since there are few of them."),
        *binomial_steps(count, chance, range(limit if at_least else limit + 1)),
    ]
    if hits[0] < Fraction(1, 1000):
        return None
    if at_least:
        asked = _("What is the chance of at least {limit} hits?", limit=limit)
        answer = hits.at_least(limit)
        steps += [_("Take the complement."), worked("1 − {}", 1 - answer, result=answer)]
    else:
        asked = _("What is the chance of at most {limit} hits?", limit=limit)
        answer = hits.at_most(limit)
    return Draft(
        paragraph(story, asked),
        steps,
        answer,
        {
            hits[limit]: _("That is the chance of exactly that many."),
            answer - hits[limit]: _("“At least” and “at most” both include the limit itself."),
            1 - answer: _("That is the chance of the opposite."),
        },
        {"count": count, "chance": chance, "limit": limit, "at_least": at_least},
    )


@family(12, N_("How many tries are needed?"))
def tries_needed(draw: Draw) -> Draft | None:
    story, chance = stories.tries(draw)
    goal = Fraction(draw.one((50, 75, 80, 90, 95, 99)), 100)
    bound = log(1 - goal) / log(1 - chance)
    # Near a whole number, the digits that a student keeps would decide the answer.
    if not 0.1 < bound % 1 < 0.9:
        return None
    asked = _(
        "What is the smallest number of tries that makes the chance of a success at least {goal}?",
        goal=as_percent(goal),
    )
    return Draft(
        paragraph(story, asked),
        [
            _(
                "One try fails with chance {miss}. The nth power of that must be at most {risk}, "
                "so take logarithms.",
                miss=written(1 - chance),
                risk=written(1 - goal),
            ),
            worked("{} ÷ {}", _logarithm(1 - goal), _logarithm(1 - chance), result=bound),
            _("Round up, which gives {answer}.", answer=ceil(bound)),
        ],
        ceil(bound),
        {
            ceil(bound) - 1: _("That falls just short. Round up."),
            ceil(goal / chance): _("The chances of the tries overlap, and do not add."),
        },
        {"chance": chance, "goal": goal},
        bound="at least",
    )


def _logarithm(number: Fraction) -> str:
    return _("log({number})", number=written(number))


@family(12, N_("Rare hits"))
def rare_hits(draw: Draw) -> Draft:
    one_in, wanted = draw.one((100, 200, 250, 500, 1000)), draw.whole(2, 4)
    mean = Fraction(draw.whole(4, 40, 2), 10)
    story = draw.sentence(
        N_("A factory makes {count} dice, and each has a flaw with chance 1/{one_in}."),
        N_("A typist enters {count} numbers, and each has a flaw with chance 1/{one_in}."),
        count=int(mean * one_in),
        one_in=str(one_in),
    )
    asked = _(
        "By the Poisson approximation, what is the chance that exactly {wanted} have a flaw?",
        wanted=wanted,
    )
    answer = exp(-mean) * float(mean**wanted) / factorial(wanted)
    none = _("exp(−{mean})", mean=written(mean))
    return Draft(
        paragraph(story, asked),
        [
            _("The Poisson distribution needs only the mean count."),
            worked("{} ÷ {}", mean * one_in, one_in, result=mean),
            _("Multiply the chance of none by the mean's power, and divide by the factorial."),
            worked("{} × {}^{} ÷ {}!", none, mean, wanted, wanted, result=answer),
        ],
        answer,
        {
            answer * factorial(wanted): _("Divide by the factorial of the count."),
            exp(-mean): _("That is the chance of none."),
        },
        {"mean": mean, "wanted": wanted},
    )
