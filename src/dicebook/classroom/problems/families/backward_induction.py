"""Chapter 15: backward induction."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import sum_of, worked, worked_mean, written
from dicebook.classroom.problems.comparing import lead_of_best
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, Mistakes, family, with_mistakes
from dicebook.wording.sentences import N_, _, any_of, paragraph


@family(15, N_("Working backwards"))
def rerolls(draw: Draw) -> Draft:
    return _rerolls(draw, sorted(draw.some(range(13), draw.one((4, 5, 6)))), draw.whole(2, 3))


@family(15, N_("Working backwards"), replaces=rerolls)
def moving_threshold(draw: Draw) -> Draft | None:
    faces, rolls = sorted(draw.some(range(13), draw.one((4, 5)))), draw.whole(3, 4)
    sides, plain = len(faces), Fraction(sum(faces), len(faces))

    def always_keeping(kept: list[int]) -> Fraction:
        never = Fraction(sides - len(kept), sides) ** (rolls - 1)
        return never * plain + (1 - never) * Fraction(sum(kept), len(kept))

    # Some face must be worth keeping with one try left, but not with two.
    with_two = sum(max(Fraction(face), plain) for face in faces) / Fraction(sides)
    if not any(plain < face < with_two for face in faces):
        return None
    hint = _("What is worth keeping depends on how many tries are left.")
    fixed_rules: Mistakes = {always_keeping(faces[lowest:]): hint for lowest in range(1, sides)}
    return with_mistakes(_rerolls(draw, faces, rolls), fixed_rules)


def _rerolls(draw: Draw, faces: list[int], rolls: int) -> Draft:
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
    return _best_keep(draw, draw.one((4, 6, 8, 10)))


@family(15, N_("Which die to keep"), replaces=best_keep)
def keep_or_roll_both(draw: Draw) -> Draft | None:
    if (draft := _best_keep(draw, draw.one((6, 8, 10, 12)))) is None:
        return None
    sides, low, high, goal = draft.given.values()
    keep, both = _chances(sides, high, goal)
    # Left to itself, keeping would nearly always be the better choice.
    if keep > both and draw.whole(1, 3) > 1:
        return None
    story = paragraph(
        _(
            "Two fair dice with the faces 1 to {sides} show {low} and {high}. You win with a total "
            "of at least {goal}. You may keep one die and roll the other once more, or roll both.",
            sides=sides,
            low=low,
            high=high,
            goal=goal,
        ),
        _("Compare the best die to keep with rolling both."),
    )
    return lead_of_best(draft, story, (keep, both))


def _chances(sides: int, high: int, goal: int) -> tuple[Fraction, Fraction]:
    """Of reaching the goal if you keep the higher die, and if you roll both."""
    top = 2 * sides - goal + 1
    return Fraction(sides - (goal - high) + 1, sides), Fraction(top * (top + 1) // 2, sides**2)


def _best_keep(draw: Draw, sides: int) -> Draft | None:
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
    (keep, both), top = _chances(sides, high, goal), 2 * sides - goal + 1
    answer = max(keep, both)
    return Draft(
        question,
        [
            _(
                "If you keep a die, keep the {high}. The other must then show at least {needed}.",
                high=high,
                needed=goal - high,
            ),
            worked("{} ÷ {}", keep * sides, sides, result=keep),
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
