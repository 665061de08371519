"""Chapter 27: detailed balance and the Metropolis rule."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import as_percent, worked
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, paragraph


@family(27, N_("One step of a walker"))
def metropolis_stay(draw: Draw) -> Draft | None:
    weights = draw.some(range(1, 25), 4)
    here, *others = weights
    lighter = [weight for weight in others if weight < here]
    # Both halves of the rule are to be needed.
    if len(lighter) in (0, len(others)):
        return None
    question = _(
        "The states A, B, C and D have the weights {a}, {b}, {c} and {d}. A walker at A proposes "
        "one of the other three, each with chance 1/3, and follows the Metropolis rule. What is "
        "the chance that it is still at A after this step?",
        a=here,
        b=others[0],
        c=others[1],
        d=others[2],
    )
    answer = sum((1 - Fraction(weight, here) for weight in lighter), Fraction(0)) / 3
    refusals = " + ".join(["(1 − {} ÷ {}) ÷ 3"] * len(lighter))
    return Draft(
        question,
        [
            _(
                "A heavier state is always accepted, and a lighter one with its weight divided by "
                "that of A. Add the chances that a lighter state is proposed and then refused."
            ),
            worked(refusals, *(n for weight in lighter for n in (weight, here)), result=answer),
        ],
        answer,
        {
            1 - answer: _("That is the chance of the opposite."),
            Fraction(here, sum(weights)): _("That is the long-run share of A."),
            Fraction(len(lighter), 3): _("A lighter state is sometimes accepted too."),
            3 * answer: _("Each state is proposed only one time in three."),
        },
        {"weights": tuple(weights)},
    )


@family(27, N_("Flows that balance"))
def balanced_row(draw: Draw) -> Draft:
    ups = draw.percent(10, 60), draw.percent(10, 45)
    downs = draw.percent(10, 50), draw.percent(10, 60)
    story = draw.sentence(
        N_("The state is the number of customers at a counter: 0, 1 or 2."),
        N_("The state is the number of machines under repair: 0, 1 or 2."),
        N_("The state is the number of taxis at a rank: 0, 1 or 2."),
    )
    moves = _(
        "In one step it goes from 0 to 1 with chance {first_up}, from 1 to 0 with {first_down}, "
        "from 1 to 2 with {second_up}, and from 2 to 1 with {second_down}. Otherwise it stays. "
        "What share of the steps is spent in state 2 in the long run?",
        first_up=as_percent(ups[0]),
        first_down=as_percent(downs[0]),
        second_up=as_percent(ups[1]),
        second_down=as_percent(downs[1]),
    )
    one = ups[0] / downs[0]
    two = one * ups[1] / downs[1]
    answer = two / (1 + one + two)
    return Draft(
        paragraph(story, moves),
        [
            _("Give state 0 the weight 1. Detailed balance gives those of state 1 and of state 2."),
            worked("{} ÷ {}", ups[0], downs[0], result=one),
            worked("{} × {} ÷ {}", one, ups[1], downs[1], result=two),
            _("Divide by the sum of the weights."),
            worked("{} ÷ (1 + {} + {})", two, one, two, result=answer),
        ],
        answer,
        {
            (1 / two) / (1 + 1 / one + 1 / two): _(
                "The ratios are upside down. A state that is easily entered has more weight."
            ),
            two / (one + two): _("State 0 has a weight too."),
        },
        {"ups": ups, "downs": downs},
    )
