"""Chapter 9: the spread of a wait, and a formula for its tail."""

from fractions import Fraction
from math import sqrt

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import sum_of, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, paragraph


@family(9, N_("The spread of a wait"))
def wait_spread(draw: Draw) -> Draft:
    return _wait_spread(*stories.tries(draw))


@family(9, N_("The spread of a wait"), replaces=wait_spread)
def geometric_spread(draw: Draw) -> Draft:
    # Dice have so few different chances that one answer would often do.
    return _wait_spread(*stories.tries_without_dice(draw))


def _wait_spread(story: str, chance: Fraction) -> Draft:
    mean = 1 / chance
    square = (2 * mean - 1) / chance
    variance = square - mean**2
    asked = _("What is the standard deviation of the number of tries up to the first success?")
    return Draft(
        paragraph(story, asked),
        [
            _("The mean wait is 1 divided by the chance."),
            worked("1 ÷ {}", chance, result=mean),
            _(
                "The wait is 1 try, plus a rest that averages {left}. After a miss the rest is a "
                "whole new wait. Square that, and the mean square u satisfies u = 1 + 2 × {left} + "
                "{miss} × u. Solve that for u.",
                left=written(mean - 1),
                miss=written(1 - chance),
            ),
            worked("(1 + 2 × {}) ÷ {}", mean - 1, chance, result=square),
            _("Take off the square of the mean, and then take the root."),
            worked("√({} − {}^2)", square, mean, result=sqrt(variance)),
        ],
        sqrt(variance),
        {
            variance: _("That is the variance. Take its root."),
            sqrt(square): _("Take the square of the mean off the mean square first."),
            mean: _("That is the mean wait. Its standard deviation is a little smaller."),
        },
        {"chance": chance},
    )


@family(9, N_("A formula for every step"))
def still_waiting(draw: Draw) -> Draft | None:
    story, is_machine, stay, move, linger = stories.two_stage_chain(draw)
    steps = draw.whole(5, 12)
    if linger <= stay or move == linger - stay:
        return None
    slow = move / (linger - stay)
    answer = (1 - slow) * stay**steps + slow * linger**steps
    if is_machine:
        asked = _("What is the chance that it still runs after {steps} months?", steps=steps)
    else:
        asked = _("What is the chance that it is not yet out after {steps} steps?", steps=steps)
    return Draft(
        paragraph(story, asked),
        [
            _(
                "The chain never moves back, so the eigenvalues are its loops, {stay} and "
                "{linger}. So after n steps the chance is x × {stay}ⁿ + y × {linger}ⁿ, for some x "
                "and y.",
                stay=written(stay),
                linger=written(linger),
            ),
            _(
                "After no step it is 1, so x = 1 − y. After one step it is {stay} + {move}, so "
                "{stay} × (1 − y) + {linger} × y = {left}. Solve that for y.",
                stay=written(stay),
                move=written(move),
                linger=written(linger),
                left=written(stay + move),
            ),
            worked("({} − {}) ÷ ({} − {})", stay + move, stay, linger, stay, result=slow),
            _("Now put in the number of steps."),
            worked(
                sum_of("{} × {}^{}", 2), 1 - slow, stay, steps, slow, linger, steps, result=answer
            ),
        ],
        answer,
        {
            stay**steps: _("That leaves out the paths through the second state."),
            (stay + move) ** steps: _("The risk of ending is not the same in both states."),
            1 - answer: _("That is the chance that it has ended."),
        },
        {"stay": stay, "move": move, "linger": linger, "steps": steps},
    )
