"""Chapter 22: a beta prior meets a sample."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.classroom.problems.calculation import worked
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, InParts, family
from dicebook.wording.sentences import N_, _, paragraph


@family(22, N_("A beta posterior"))
def beta_posterior(draw: Draw) -> InParts:
    a, b, hits, misses = draw.whole(2, 6), draw.whole(2, 8), draw.whole(2, 7), draw.whole(2, 8)
    trials = hits + misses
    weight, total = a + hits, a + b + trials
    mean, second = Fraction(weight, total), Fraction(weight + 1, total + 1)
    story = draw.sentence(
        N_("A drawing pin is thrown {trials} times. It lands point up, a hit, {hits} times."),
        N_("A new player takes {trials} free throws, and {hits} of them are hits."),
        N_("A gardener sows {trials} seeds of a new kind. Each that sprouts is a hit: {hits} do."),
        trials=trials,
        hits=hits,
    )
    prior = _(
        "Your prior for the chance of a hit was the beta distribution with a = {a} and b = {b}.",
        a=a,
        b=b,
    )

    def follow(own: Sequence[Fraction]) -> Fraction | None:
        return own[0] * second if 0 < own[0] < 1 else None

    next_one = Draft(
        _("What is the mean of your posterior?"),
        [
            _("Add the hits to a and the misses to b. The mean is the new a over the new a + b."),
            worked("({} + {}) ÷ ({} + {} + {} + {})", a, hits, a, hits, b, misses, result=mean),
        ],
        mean,
        {
            Fraction(hits, trials): _("That is the sample alone. The prior counts too."),
            Fraction(a, a + b): _("That is the mean of the prior. The sample counts too."),
            Fraction(hits + 1, trials + 2): _("That would be right for a flat prior."),
            Fraction(weight, total + hits): _("Add only the misses to b, not all the trials."),
        },
    )
    next_two = Draft(
        _("What chance do you now give to two more hits in the next two trials?"),
        [
            _(
                "The mean is your chance of the first hit. That hit adds one more to a, so "
                "multiply by the mean as it is then."
            ),
            worked("{} × {} ÷ {}", mean, weight + 1, total + 1, result=mean * second),
        ],
        mean * second,
        {
            mean**2: _("The first hit would change your belief. Update before the second."),
            second: _("That is the chance of the second hit, given the first."),
        },
        points=2,
        follow=follow,
    )
    given = {"a": a, "b": b, "hits": hits, "trials": trials}
    return InParts(paragraph(story, prior), [next_one, next_two], given)
