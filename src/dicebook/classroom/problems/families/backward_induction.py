"""Chapter 15: backward induction."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import sum_of, worked, worked_mean, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, any_of


@family(15, N_("Working backwards"))
def rerolls(draw: Draw) -> Draft | None:
    faces, rolls = sorted(draw.some(range(13), draw.one((4, 5, 6)))), draw.whole(2, 3)
    sides = len(faces)
    question = draw.sentence(
        N_(
            "A fair spinner shows {faces}. You may spin up to {rolls} times, and get the last "
            "number in points. What is the mean under best play?"
        ),
        N_(
            "You will get up to {rolls} offers for your bike, one by one. Each is {faces} tokens, "
            "with equal chances and independently. A refused offer is gone, and you must take the "
            "last. What is the mean price under best play?"
        ),
        faces=any_of(map(written, faces)),
        rolls=rolls,
    )
    plain = value = Fraction(sum(faces), sides)
    steps = [
        _("The last result must be taken, so it is worth the plain mean."),
        worked_mean(faces, sides),
    ]
    for _roll in range(rolls - 1):
        kept = [face for face in faces if face > value]
        better = (sum(kept) + (sides - len(kept)) * value) / sides
        pattern = f"({sum_of('{}', len(kept))} + {{}} × {{}}) ÷ {{}}"
        steps += [
            _("One step earlier, keep only what beats {value}.", value=written(value)),
            worked(pattern, *kept, sides - len(kept), value, sides, result=better),
        ]
        value = better
    highest = sum(
        face * Fraction(place**rolls - (place - 1) ** rolls, sides**rolls)
        for place, face in enumerate(faces, 1)
    )
    return Draft(
        question,
        steps,
        value,
        {
            plain: _("That is the mean with no choice at all."),
            highest: _(
                "You cannot go back to an earlier result, so you will miss the best at times."
            ),
        },
        {"faces": faces, "rolls": rolls},
    )


@family(15, N_("Which die to keep"))
def best_keep(draw: Draw) -> Draft | None:
    sides = draw.one((4, 6, 8, 10))
    low, high = sorted(draw.some(range(1, sides + 1), 2))
    goal = draw.whole(sides + 1, 2 * sides - 1)
    if low + high >= goal or high + sides < goal:
        return None
    question = _(
        "Two fair dice with the faces 1 to {sides} show {low} and {high}. You may roll one or both "
        "once more, and you win with a total of at least {goal}. What is your chance under best "
        "play?",
        sides=sides,
        low=low,
        high=high,
        goal=goal,
    )
    helping, top = sides - (goal - high) + 1, 2 * sides - goal + 1
    keep, both = Fraction(helping, sides), Fraction(top * (top + 1) // 2, sides**2)
    answer = max(keep, both)
    return Draft(
        question,
        [
            _(
                "If you keep a die, keep the {high}. The other must then show at least {needed}.",
                high=high,
                needed=goal - high,
            ),
            worked("{} ÷ {}", helping, sides, result=keep),
            _("If you roll both, count the outcomes of each total, from the highest down."),
            worked(f"({sum_of('{}', top)}) ÷ {{}}^2", *range(1, top + 1), sides, result=both),
            _("Best play takes the larger chance, which is {answer}.", answer=written(answer)),
        ],
        answer,
        {
            min(keep, both): _("Another choice does better. Try keeping one die, and none."),
            (keep + both) / 2: _("You make the choice, so take the best and not the average."),
        },
        {"sides": sides, "low": low, "high": high, "goal": goal},
    )
