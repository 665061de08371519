"""Chapter 17: when to bank."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import worked, worked_mean, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family, with_mistakes
from dicebook.wording.sentences import N_, _, all_of, any_of, ngettext, paragraph


@family(17, N_("The break-even total"))
def break_even(draw: Draw) -> Draft:
    sides, dice = draw.one((6, 8, 10, 12, 20)), draw.whole(1, 3)
    bad = draw.whole(1, sides // 3)
    safe, each = Fraction(sides - bad, sides) ** dice, Fraction(bad + 1 + sides, 2)
    gain = safe * dice * each
    answer = gain / (1 - safe)
    story = ngettext(
        "On each roll you throw {count} fair die with the faces 1 to {sides}. If it shows "
        "{bad}, you are bust and lose the turn's total. Otherwise its face is added to it.",
        "On each roll you throw {count} fair dice with the faces 1 to {sides}. If any shows "
        "{bad}, you are bust and lose the turn's total. Otherwise their faces are added to it.",
        dice,
        sides=sides,
        bad=stories.any_face(1, bad),
    )
    asked = draw.sentence(
        N_("At what total does one more roll break even?"),
        N_("At what total is rolling once more and then banking worth as much as banking now?"),
    )
    return Draft(
        paragraph(story, asked, _("The answer need not be a whole number.")),
        [
            _("First find the chance of surviving a roll."),
            worked("({}/{})^{}", sides - bad, sides, dice, result=safe),
            _(
                "A die that survives averages {each}, which gives the mean gain.",
                each=written(each),
            ),
            worked("{} × {} × {}", safe, dice, each, result=gain),
            _("The mean loss is the total times the chance of a bust. Set it equal to the gain."),
            worked("{} ÷ (1 − {})", gain, safe, result=answer),
        ],
        answer,
        {
            dice * each / (1 - safe): _("You gain the points only if you survive."),
            gain: _("That is the mean gain. Compare it with the mean loss."),
        },
        {"sides": sides, "dice": dice, "bad": bad},
    )


@family(17, N_("Looking two rolls ahead"))
def two_rolls_ahead(draw: Draw) -> Draft | None:
    sides = draw.one((4, 5, 6, 7, 8, 10))
    bad, total = draw.whole(max(1, sides - 6), sides // 2), draw.whole(0, 16)
    question = _(
        "You play with a fair die that has the faces 1 to {sides}. If it shows {bad}, you are bust "
        "and lose the turn's total. Any other face is added to it. Your total is {total}, and you "
        "roll. If you survive, you may bank, or roll one last time and then bank. What do you bank "
        "on average under best play?",
        sides=sides,
        bad=stories.any_face(1, bad),
        total=total,
    )
    draft = _two_rolls(question, sides, range(bad + 1, sides + 1), total)
    return draft._replace(given={"sides": sides, "bad": bad, "total": total})


@family(17, N_("Looking two rolls ahead"), replaces=two_rolls_ahead)
def bank_or_roll_on(draw: Draw) -> Draft | None:
    bad, total = draw.whole(2, 3), draw.whole(1, 8)
    good = sorted(draw.some(range(1, 13), draw.whole(3, 4)))
    sides = bad + len(good)
    # The break-even total must lie among those that this roll can bring.
    if not total + good[0] < Fraction(sum(good), bad) < total + good[-1]:
        return None
    question = _(
        "You play with a fair die that has the faces {faces}. If it shows 0, you are bust and lose "
        "the turn's total. Any other face is added to it. Your total is {total}, and you roll. If "
        "you survive, you may bank, or roll one last time and then bank. What do you bank on "
        "average under best play?",
        faces=all_of(map(written, [0] * bad + good)),
        total=total,
    )
    always = Fraction(sum(total + x + y for x in good for y in good), sides**2)
    hint = _("That is the mean if you always roll on. Banking can be better.")
    return with_mistakes(_two_rolls(question, sides, good, total), {always: hint})


def _two_rolls(question: str, sides: int, good: Sequence[int], total: int) -> Draft:
    survive, gain = Fraction(len(good), sides), Fraction(sum(good), sides)
    banked = [total + face for face in good]
    rolled = [survive * points + gain for points in banked]
    best = [max(Fraction(points), value) for points, value in zip(banked, rolled, strict=True)]
    answer = sum(best, Fraction(0)) / sides
    return Draft(
        question,
        [
            _("First find what one roll adds on average."),
            worked_mean(good, sides),
            _(
                "You survive a roll with chance {survive}. So with a total t, the last roll is "
                "worth {survive} × t + {gain}.",
                survive=written(survive),
                gain=written(gain),
            ),
            _(
                "After this roll you may have {banked}. Rolling on is then worth {rolled}.",
                banked=any_of(map(written, banked)),
                rolled=any_of(map(written, rolled)),
            ),
            _("Take the better choice for each face. A bust adds nothing to the mean."),
            worked_mean(best, sides),
        ],
        answer,
        {
            Fraction(sum(banked), sides): _(
                "That is the mean if you always bank. Rolling on can be better."
            ),
            answer / survive: _("This roll can be a bust too."),
        },
        {"sides": sides, "good": list(good), "total": total},
    )
