"""Chapter 18: the chance of winning as the payoff."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, written
from dicebook.classroom.problems.comparing import lead_of_best
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, Mistakes, family, stricter, with_mistakes
from dicebook.wording.sentences import N_, _, paragraph, translate

_ENDINGS = (
    (
        N_(
            "Near the end of a dice game you have two plans. The safe one works with chance "
            "{safe} and forces a play-off, which you win with chance {later}; if it fails, you "
            "lose. The bold one wins at once with chance {bold}; if it fails, you still win with "
            "chance {rescue}."
        ),
        N_("What is your chance of winning under best play?"),
    ),
    (
        N_(
            "A team has one last attack. An easy shot goes in with chance {safe} and forces extra "
            "time, which it wins with chance {later}; a miss loses. A long shot wins at once with "
            "chance {bold}; after a miss, the team still wins with chance {rescue}."
        ),
        N_("What is its chance of winning under best play?"),
    ),
)


@family(18, N_("Safe or bold?"))
def safe_or_bold(draw: Draw) -> Draft:
    return _two_plans(draw)[0]


@family(18, N_("Safe or bold?"), replaces=safe_or_bold)
def better_plan(draw: Draw) -> Draft:
    draft, story, (with_safe, with_bold) = _two_plans(draw)
    safe, _later, bold, rescue = draft.given.values()
    return with_mistakes(
        lead_of_best(draft, story, (with_safe, with_bold)),
        {
            abs(safe - with_bold): _("Drawing level is not yet winning."),
            abs(bold + rescue - with_safe): _("The second chance comes only after a failure."),
            abs(bold - with_safe): _("After a bold failure, there is still a chance of winning."),
        },
    )


def _two_plans(draw: Draw) -> tuple[Draft, str, tuple[Fraction, Fraction]]:
    """The problem of the best plan, its story alone, and each plan's chance of winning."""
    safe, later = draw.percent(60, 95), draw.percent(30, 70)
    bold, rescue = draw.percent(20, 55), draw.percent(5, 25)
    given = {"safe": safe, "later": later, "bold": bold, "rescue": rescue}
    ending, asked = draw.one(_ENDINGS)
    story = translate(ending, **{name: as_percent(chance) for name, chance in given.items()})
    values = safe * later, bold + (1 - bold) * rescue
    draft = Draft(
        paragraph(story, translate(asked)),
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
        given,
    )
    return draft, story, values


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


@stricter(lead_of_two)
def alternating_serves(first: Fraction, second: Fraction) -> Mistakes:
    mean = (first + second) / 2
    hint = _("The two chances differ, and their mean cannot stand in for both.")
    return {mean**2 / (mean**2 + (1 - mean) ** 2): hint}
