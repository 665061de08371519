"""Chapter 18: the chance of winning as the payoff."""

from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _


@family(18, N_("Safe or bold?"))
def safe_or_bold(draw: Draw) -> Draft:
    safe, later = draw.percent(60, 95), draw.percent(30, 70)
    bold, rescue = draw.percent(20, 55), draw.percent(5, 25)
    question = draw.sentence(
        N_(
            "Near the end of a dice game you have two plans. The safe one works with chance "
            "{safe} and forces a play-off, which you win with chance {later}; if it fails, you "
            "lose. The bold one wins at once with chance {bold}; if it fails, you still win with "
            "chance {rescue}. What is your chance of winning under best play?"
        ),
        N_(
            "A team has one last attack. An easy shot goes in with chance {safe} and forces extra "
            "time, which it wins with chance {later}; a miss loses. A long shot wins at once with "
            "chance {bold}; after a miss, the team still wins with chance {rescue}. What is its "
            "chance of winning under best play?"
        ),
        safe=as_percent(safe),
        later=as_percent(later),
        bold=as_percent(bold),
        rescue=as_percent(rescue),
    )
    values = safe * later, bold + (1 - bold) * rescue
    return Draft(
        question,
        [
            _("The payoff is 1 for a win, so each choice is worth its chance of winning."),
            worked("{} × {}", safe, later, result=values[0]),
            worked("{} + (1 − {}) × {}", bold, bold, rescue, result=values[1]),
            _("Best play takes the larger chance, which is {answer}.", answer=written(max(values))),
        ],
        max(values),
        {
            min(values): _("The other choice wins more often."),
            safe: _("Drawing level is not yet winning."),
            bold + rescue: _("The second chance comes only after a failure."),
        },
        {"safe": safe, "later": later, "bold": bold, "rescue": rescue},
    )


@family(18, N_("An equation that bites its tail"))
def lead_of_two(draw: Draw) -> Draft:
    first, second = draw.percent(50, 85), draw.percent(20, 65)
    question = draw.sentence(
        N_(
            "Two players are level, and play rounds until one leads by two. They take turns to "
            "begin. You win a round with chance {first} if you begin it, and else with chance "
            "{second}. What is your chance of winning the match?"
        ),
        N_(
            "A table tennis game stands at 10–10, and goes on until one player leads by two. The "
            "serve changes after each point. You win a point with chance {first} on your serve, "
            "and else with chance {second}. What is your chance of winning the game?"
        ),
        first=as_percent(first),
        second=as_percent(second),
    )
    win, level = first * second, first * (1 - second) + (1 - first) * second
    answer = win / (1 - level)
    return Draft(
        question,
        [
            _(
                "Look two rounds or points ahead. You may win both, or one, which makes you level "
                "again."
            ),
            worked("{} × {}", first, second, result=win),
            worked(sum_of("{} × {}", 2), first, 1 - second, 1 - first, second, result=level),
            _(
                "So your chance w satisfies w = {first} + {again} × w. Solve that for w.",
                first=written(win),
                again=written(level),
            ),
            worked("{} ÷ (1 − {})", win, level, result=answer),
        ],
        answer,
        {
            win: _("You can also win after being level again."),
            (first + second) / 2: _("That is your share of the single rounds or points."),
        },
        {"first": first, "second": second},
    )
