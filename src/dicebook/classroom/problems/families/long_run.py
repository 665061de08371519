"""Chapter 10: stationary distributions, return times and the gambler's ruin."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import Number, as_percent, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, paragraph


@family(10, N_("The long run"))
def long_run_share(draw: Draw) -> Draft:
    leave, come, wants_return = draw.percent(10, 80), draw.percent(5, 60), draw.coin()
    story = draw.sentence(
        N_(
            "After a wet day, the next is wet with chance {stay}. After a dry day, the next is wet "
            "with chance {come}. Call a wet day a bad day."
        ),
        N_(
            "A lift that is broken today is still broken tomorrow with chance {stay}. One that "
            "works today is broken tomorrow with chance {come}. A day when it is broken is a bad "
            "day."
        ),
        stay=as_percent(1 - leave),
        come=as_percent(come),
    )
    share = come / (come + leave)
    steps = [
        _(
            "In the long run, as much flows out of the bad state as into it. With the share s of "
            "bad days, {leave} × s = {come} × (1 − s). Solve that for s.",
            leave=written(leave),
            come=written(come),
        ),
        worked("{} ÷ ({} + {})", come, come, leave, result=share),
    ]
    given = {"leave": leave, "come": come, "wants_return": wants_return}
    if not wants_return:
        mistakes: dict[Number, str] = {
            1 - share: _("That is the share of the other days."),
            come / (come + 1 - leave): _("Balance the flows: use the chance of leaving a state."),
        }
        asked = _("What share of days are bad in the long run?")
        return Draft(paragraph(story, asked), steps, share, mistakes, given)
    return Draft(
        paragraph(story, _("Today is bad. How many days later is the next bad day, on average?")),
        [
            *steps,
            _("The mean return time is 1 divided by the long-run share."),
            worked("1 ÷ {}", share, result=1 / share),
        ],
        1 / share,
        {
            1 / come: _("That is the wait from a good day."),
            share: _("That is the long-run share. The question asks for the return time."),
        },
        given,
    )


@family(10, N_("Gambler's ruin"))
def ruin(draw: Draw) -> Draft | None:
    goal = draw.whole(4, 10)
    win = draw.one((*(Fraction(n, 20) for n in (8, 9, 11, 12)), Fraction(1, 3)))
    start = draw.whole(1, goal - 1)
    question = draw.sentence(
        N_(
            "You bet one chip at a time, and win a chip with chance {win}; otherwise you lose one. "
            "Your pile starts at {start}. What is the chance that it reaches {goal} before 0?"
        ),
        N_(
            "A counter starts on square {start}. Each move takes it up one square with chance "
            "{win}, and otherwise down one. What is the chance that it reaches {goal} before 0?"
        ),
        start=start,
        goal=goal,
        win=written(win),
    )
    ratio = (1 - win) / win
    answer = (ratio**start - 1) / (ratio**goal - 1)
    return Draft(
        question,
        [
            _(
                "Each step higher that you start raises your chance. Each rise is the one before, "
                "times the chance of down divided by the chance of up."
            ),
            worked("{} ÷ {}", 1 - win, win, result=ratio),
            _(
                "So the rises are a geometric series. Up to the goal they add up to 1, and your "
                "chance is the share of those up to the start."
            ),
            worked("({}^{} − 1) ÷ ({}^{} − 1)", ratio, start, ratio, goal, result=answer),
        ],
        answer,
        {
            Fraction(start, goal): _("That holds only in a fair game."),
            win ** (goal - start): _("You can lose on the way, and still get there."),
            (ratio**-start - 1) / (ratio**-goal - 1): _("The ratio is upside down."),
        },
        {"start": start, "goal": goal, "win": win},
    )
