"""Chapters 20 and 22: the binomial test and confidence intervals."""

from fractions import Fraction
from math import ceil, sqrt

from dicebook.classroom.problems.binomial_steps import binomial_steps
from dicebook.classroom.problems.calculation import as_percent, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, Mistakes, family, stricter
from dicebook.statistics.binomial import binomial
from dicebook.wording.sentences import N_, _, paragraph, translate

_SCORES = {90: Fraction("1.645"), 95: Fraction("1.96"), 99: Fraction("2.576")}
_DOZENS = 24


def _confidence(draw: Draw) -> tuple[str, Fraction]:
    percent = draw.one(list(_SCORES))
    return as_percent(Fraction(percent, 100)), _SCORES[percent]


@family(20, N_("The p-value"))
def p_value(draw: Draw) -> Draft | None:
    count, seen = draw.whole(10, 30), draw.whole(1, 3)
    chance = draw.one([Fraction(1, n) for n in (3, 4, 5, 6)])
    hits = binomial(count, chance)
    answer = hits.at_most(seen)
    if answer > Fraction(1, 4) or hits[0] < Fraction(1, 5000):
        return None
    question = draw.sentence(
        N_(
            "A spinner is meant to stop on gold with chance {chance}. You suspect that it does so "
            "less often, and spin it {count} times. The number of stops on gold is {seen}. What is "
            "the one-sided p-value?"
        ),
        N_(
            "A maker claims that each packet holds a prize with chance {chance}. You suspect fewer "
            "prizes, and open {count} packets. The number of prizes is {seen}. What is the "
            "one-sided p-value?"
        ),
        chance=f"{chance}",
        seen=seen,
        count=count,
    )
    return Draft(
        question,
        [
            _(
                "Suppose that the claim is true. At least as extreme means {seen} or fewer.",
                seen=seen,
            ),
            *binomial_steps(count, chance, range(seen + 1)),
        ],
        answer,
        {
            hits[seen]: _("The p-value also takes in the results that are more extreme."),
            answer - hits[seen]: _("The result that you saw belongs in the tail too."),
            hits.at_least(seen): _("That is the other tail."),
        },
        {"count": count, "chance": chance, "seen": seen},
    )


@family(20, N_("Two ways to be wrong"))
def power(draw: Draw) -> Draft | None:
    count, slack = draw.whole(6, 12), draw.whole(1, 2)
    truth, wants_power = draw.percent(60, 90), draw.coin()
    hits, limit = binomial(count, truth), count - slack
    rejects, alarm = hits.at_least(limit), binomial(count, Fraction(1, 2)).at_least(limit)
    if alarm > Fraction(12, 100):
        return None
    story = draw.sentence(
        N_(
            "You toss a coin {count} times, and reject the null hypothesis that it is fair if you "
            "get at least {limit} heads. In truth its chance of heads is {truth}."
        ),
        N_(
            "A taster must tell two teas apart {count} times. You reject the null hypothesis of "
            "guessing if she is right at least {limit} times. In truth she is right with chance "
            "{truth} each time."
        ),
        count=count,
        limit=limit,
        truth=as_percent(truth),
    )
    steps = [
        _("Use the true chance, and add up the counts that reject."),
        *binomial_steps(count, truth, range(limit, count + 1)),
    ]
    if wants_power:
        asked, answer = _("What is the power of this test?"), rejects
    else:
        asked, answer = _("What is the chance that the test fails to reject?"), 1 - rejects
        steps += [_("Take the complement."), worked("1 − {}", rejects, result=answer)]
    return Draft(
        paragraph(story, asked),
        steps,
        answer,
        {
            alarm if wants_power else 1 - alarm: _("That supposes the null hypothesis to be true."),
            1 - answer: _("That is the chance of the opposite."),
        },
        {"count": count, "limit": limit, "truth": truth, "wants_power": wants_power},
    )


@family(20, N_("A confidence interval"))
def interval_end(draw: Draw) -> Draft:
    size, share = draw.one((50, 100, 150, 200, 250, 400, 500)), draw.percent(16, 60, 2)
    (confidence, score), upper = _confidence(draw), draw.coin()
    story = draw.sentence(
        N_("A drawing pin lands point up in {hits} of {size} throws."),
        N_("In a poll of {size} random voters, {hits} say yes."),
        N_("Of {size} seeds from one sack, {hits} sprout."),
        size=size,
        hits=int(size * share),
    )
    asked = translate(
        N_("What is the upper end of the {confidence} Wald interval for the chance? Use z = {z}.")
        if upper
        else N_(
            "What is the lower end of the {confidence} Wald interval for the chance? Use z = {z}."
        ),
        confidence=confidence,
        z=written(score),
    )
    error, sign = sqrt(share * (1 - share) / size), 1 if upper else -1
    margin = score * error
    return Draft(
        paragraph(story, asked),
        [
            _("The share estimates the chance."),
            worked("{} ÷ {}", size * share, size, result=share),
            _("The margin of error is z standard errors."),
            worked("{} × √({} × {} ÷ {})", score, share, 1 - share, size, result=margin),
            _("The interval reaches that far on each side of the share."),
            worked("{} + {}" if upper else "{} − {}", share, margin, result=share + sign * margin),
        ],
        share + sign * margin,
        {
            margin: _("That is the margin of error. Start from the share."),
            share + sign * error: _("That is one standard error away. Multiply the error by z."),
            share - sign * margin: _("That is the other end."),
        },
        {"size": size, "share": share, "score": score, "upper": upper},
    )


@stricter(interval_end)
def wald_end(size: int, share: Fraction, upper: bool, **_others: object) -> Mistakes | None:
    # The chapter allows Wald's interval only with dozens of hits, and dozens of other results.
    if size * min(share, 1 - share) < _DOZENS:
        return None
    hint = _("A rule of thumb will not do. The margin of error is z standard errors.")
    return {share + (margin if upper else -margin): hint for margin in (1 / sqrt(size), 0.05)}


@family(20, N_("The size of a sample"))
def sample_size(draw: Draw) -> Draft | None:
    guess, margin = draw.percent(10, 50), Fraction(draw.whole(10, 60, 5), 1000)
    confidence, score = _confidence(draw)
    question = draw.sentence(
        N_(
            "You guess that a drawing pin lands point up with a chance near {guess}. What is the "
            "smallest number of throws that gives a margin of error of at most {margin} at "
            "{confidence} confidence? Use z = {z}."
        ),
        N_(
            "You guess that a party's share of the vote is near {guess}. What is the smallest "
            "number of random voters that gives a margin of error of at most {margin} at "
            "{confidence} confidence? Use z = {z}."
        ),
        guess=written(guess),
        margin=written(margin),
        confidence=confidence,
        z=written(score),
    )
    bound = score**2 * guess * (1 - guess) / margin**2
    if not Fraction(1, 10) < bound % 1 < Fraction(9, 10):
        return None
    return Draft(
        question,
        [
            _("The margin is z × √(p × (1 − p) ÷ n). Solve that for n."),
            worked("{}^2 × {} × {} ÷ {}^2", score, guess, 1 - guess, margin, result=bound),
            _("Round up, which gives {answer}.", answer=ceil(bound)),
        ],
        ceil(bound),
        {
            ceil(bound) - 1: _("That falls just short. Round up."),
            ceil(bound / score): _("When you square the inequality, z is squared too."),
            ceil(bound * margin): _("When you square the inequality, the margin is squared too."),
        },
        {"guess": guess, "margin": margin, "score": score},
        bound="at least",
    )
