"""Chapter 11: the addition rule and inclusion–exclusion."""

from fractions import Fraction
from itertools import combinations
from math import comb, lcm, prod

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import as_percent, sum_of, ways, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, all_of, any_of, paragraph


@family(11, N_("Or, and, not"))
def either_or(draw: Draw) -> Draft | None:
    return _either_or(draw, step=5)


@family(11, N_("Or, and, not"), replaces=either_or)
def overlapping_shares(draw: Draw) -> Draft | None:
    return _either_or(draw, step=1)


def _either_or(draw: Draw, step: int) -> Draft | None:
    first, second, both = (draw.percent(*span, step) for span in ((25, 70), (20, 60), (5, 30)))
    kind, either = draw.whole(0, 2), first + second - both
    if both >= min(first, second) or either >= 1:
        return None
    story = draw.sentence(
        N_("In a class, {first} play Kniffel, {second} play chess, and {both} do both."),
        N_("In a town, {first} of adults cycle, {second} swim, and {both} do both."),
        N_("At a café, {first} of guests order tea, {second} order cake, and {both} do both."),
        first=as_percent(first),
        second=as_percent(second),
        both=as_percent(both),
    )
    steps = [
        _("Adding the two shares counts the overlap twice. Take it off once, for at least one."),
        worked("{} + {} − {}", first, second, both, result=either),
    ]
    forgot, as_independent = first + second, first + second - first * second
    if kind == 0:
        asked, answer = _("What share of them do at least one of the two?"), either
    elif kind == 1:
        asked, answer = _("What share of them do neither?"), 1 - either
        forgot, as_independent = 1 - forgot, 1 - as_independent
        steps += [_("Take the complement."), worked("1 − {}", either, result=answer)]
    else:
        asked, answer = _("What share of them do exactly one of the two?"), either - both
        forgot, as_independent = either, as_independent - first * second
        steps += [_("Leave out those who do both."), worked("{} − {}", either, both, result=answer)]
    return Draft(
        paragraph(story, asked),
        steps,
        answer,
        {
            forgot: _("Check how often you have counted those who do both."),
            as_independent: _("The two are not independent. Use the overlap that is given."),
        },
        {"first": first, "second": second, "both": both, "kind": kind},
    )


@family(11, N_("Three events that overlap"))
def multiples(draw: Draw) -> Draft:
    size, divisors = draw.whole(60, 300, 10), sorted(draw.some((2, 3, 5, 7, 11), 3))
    singles, pairs, (triple,) = (
        [size // lcm(*some) for some in combinations(divisors, count)] for count in (1, 2, 3)
    )
    answer = sum(singles) - sum(pairs) + triple
    question = draw.sentence(
        N_(
            "Tickets are numbered from 1 to {size}. A ticket wins if its number is a multiple of "
            "{divisors}. How many tickets win?"
        ),
        N_(
            "Lockers are numbered from 1 to {size}. You open each one whose number is a multiple "
            "of {divisors}. How many lockers do you open?"
        ),
        size=size,
        divisors=any_of(map(written, divisors)),
    )
    return Draft(
        question,
        [
            _("Count the multiples of each number, by dividing and rounding down."),
            worked(sum_of("{}", 3), *singles, result=sum(singles)),
            _(
                "The pairs of events overlap, in the multiples of {products}.",
                products=all_of(written(prod(pair)) for pair in combinations(divisors, 2)),
            ),
            worked(sum_of("{}", 3), *pairs, result=sum(pairs)),
            _("Take those off, and put back the multiples of {product}.", product=prod(divisors)),
            worked("{} − {} + {}", sum(singles), sum(pairs), triple, result=answer),
        ],
        answer,
        {
            sum(singles): _("Some numbers are multiples of two of them, and were counted twice."),
            answer - triple: _("The multiples of all three have now been taken off too often."),
            answer - 2 * triple: _("The multiples of all three must be added at the end."),
        },
        {"size": size, "divisors": divisors},
    )


@family(11, N_("Count what is missing"))
def all_faces(draw: Draw) -> Draft:
    dice, sides = draw.whole(3, 8), draw.one((4, 6, 8, 10))
    faces = sorted(draw.some(range(1, sides + 1), draw.whole(2, 3)))
    wanted = len(faces)
    terms = [comb(wanted, n) * Fraction(sides - n, sides) ** dice for n in range(1, wanted + 1)]
    missing = sum((-1) ** place * term for place, term in enumerate(terms))
    asked = _(
        "What is the chance that each of the faces {faces} comes up at least once?",
        faces=all_of(map(written, faces)),
    )
    return Draft(
        paragraph(stories.some_dice(dice, sides), asked),
        [
            _("Add up the chances that one of these faces is missing, then two, and so on."),
            *(
                worked("{} × ({}/{})^{}", ways(wanted, n), sides - n, sides, dice, result=term)
                for n, term in enumerate(terms, 1)
            ),
            _("Join them with alternating signs, and take the complement."),
            worked("1 − {} + {}" + " − {}" * (wanted - 2), *terms, result=1 - missing),
        ],
        1 - missing,
        {
            1 - terms[0]: _("Two faces can be missing at once, and you took that off twice."),
            (1 - terms[0] / wanted) ** wanted: _("The faces compete, so they are not independent."),
            missing: _("That is the chance that at least one of them is missing."),
        },
        {"dice": dice, "sides": sides, "faces": faces},
    )
