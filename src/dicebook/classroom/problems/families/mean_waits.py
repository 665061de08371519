"""Chapter 8: the geometric wait, a first step, and who finishes first."""

from fractions import Fraction

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import as_percent, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, Mistakes, family, stricter
from dicebook.wording.sentences import N_, _, paragraph


@family(8, N_("Waiting for one success"))
def first_success(draw: Draw) -> Draft:
    story, chance = stories.tries(draw)
    failed, more = draw.whole(2, 6), draw.whole(2, 6)
    asked = _(
        "The first {failed} tries have failed. What is the chance, given that, that the first "
        "success comes on try number {number}?",
        failed=failed,
        number=failed + more,
    )
    miss = 1 - chance
    answer = miss ** (more - 1) * chance
    return Draft(
        paragraph(story, asked),
        [
            _("The wait has no memory, so start counting again. This many tries are to come:"),
            worked("{} − {}", failed + more, failed, result=more),
            _("All but the last of them must fail, and the last must succeed."),
            worked("{}^{} × {}", miss, more - 1, chance, result=answer),
        ],
        answer,
        {
            answer * miss**failed: _("The failures so far are given, so they cost no chance."),
            chance: _("The tries in between must fail too."),
            1 - miss**more: _("That is the chance of a success by that try, and not on it."),
        },
        {"chance": chance, "failed": failed, "number": failed + more},
    )


@family(8, N_("A mean wait by first steps"))
def first_step(draw: Draw) -> Draft:
    story, is_machine, stay, move, linger = stories.two_stage_chain(draw)
    if is_machine:
        asked = _("After how many months does it break, on average?")
    else:
        asked = _("After how many steps is it out, on average?")
    second = 1 / (1 - linger)
    answer = (1 + move * second) / (1 - stay)
    return Draft(
        paragraph(story, asked),
        [
            _("From the second state there is one way out, so that wait is geometric."),
            worked("1 ÷ (1 − {})", linger, result=second),
            _(
                "From the start, the mean wait m is one step plus the wait from where you land: "
                "m = 1 + {stay} × m + {move} × {second}. Solve that for m.",
                stay=written(stay),
                move=written(move),
                second=written(second),
            ),
            worked("(1 + {} × {}) ÷ (1 − {})", move, second, stay, result=answer),
        ],
        answer,
        {
            1 / (1 - stay) + second: _("Not every path goes through the second state."),
            1 / (1 - stay): _("That is the time in the first state alone."),
            move * second / (1 - stay): _("Each equation needs a 1 for the step that is taken."),
        },
        {"stay": stay, "move": move, "linger": linger},
    )


@stricter(first_step)
def two_state_wait(stay: Fraction, move: Fraction, linger: Fraction) -> Mistakes:
    return {
        1 / (1 - linger): _("That is the wait from the second state."),
        1 / (1 - stay - move): _("The risk of ending is not the same in both states."),
    }


@family(8, N_("Who finishes first?"))
def who_first(draw: Draw) -> Draft:
    if draw.coin():
        sides = draw.one((6, 8, 10, 12))
        mine, theirs = (draw.whole(sides - 3, sides) for _player in range(2))
        first, second = (Fraction(sides - lowest + 1, sides) for lowest in (mine, theirs))
        story = _(
            "You and a friend take turns with a fair die that has the faces 1 to {sides}. You need "
            "{mine} to succeed, and your friend needs {theirs}.",
            sides=sides,
            mine=stories.any_face(mine, sides),
            theirs=stories.any_face(theirs, sides),
        )
    else:
        first, second = draw.percent(10, 50), draw.percent(15, 60)
        story = _(
            "You and a friend take turns to throw a ring at a peg. Each of your throws succeeds "
            "with chance {first}, and each of your friend's with chance {second}.",
            first=as_percent(first),
            second=as_percent(second),
        )
    again = (1 - first) * (1 - second)
    answer = first / (1 - again)
    return Draft(
        paragraph(story, _("You begin, and the first success wins. What is your chance to win?")),
        [
            _("If you both fail, the game is back at its start."),
            worked("{} × {}", 1 - first, 1 - second, result=again),
            _(
                "So your chance w satisfies w = {first} + {again} × w. Solve that for w.",
                first=written(first),
                again=written(again),
            ),
            worked("{} ÷ (1 − {})", first, again, result=answer),
        ],
        answer,
        {
            first: _("You can also win on a later turn."),
            first / (first + second): _("That leaves out your advantage in going first."),
        },
        {"first": first, "second": second},
    )
