"""For chapter 23: an interval for a mean, by Student's t."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from dicebook.classroom.problems import look_up, stories
from dicebook.classroom.problems.calculation import as_percent, worked, written
from dicebook.classroom.problems.choices import comparison, conclusion
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, InParts, family
from dicebook.statistics.means import Sample
from dicebook.wording.sentences import N_, _, paragraph, translate


@family(23, N_("An interval for a mean"))
def mean_interval(draw: Draw) -> InParts | None:
    story, *typical = stories.measurement(draw)
    mean, spread = (whole + Fraction(draw.whole(-4, 4), 10) for whole in typical)
    size, confidence = draw.whole(5, 10), Fraction(draw.one((90, 95, 99)), 100)
    factor, first_row = look_up.critical_t(confidence, size - 1), size - draw.whole(1, 3)
    error = Sample(size, float(mean), float(spread)).standard_error
    margin, sign, rejects = factor * error, draw.one((-1, 1)), draw.coin()
    end = mean + sign * margin
    # A whole number near the end, but so far off that rounding cannot decide.
    outwards = sign if rejects else -sign
    claimed = (ceil if outwards > 0 else floor)(end + outwards * 0.6)
    if sign * (claimed - mean) < error:
        return None
    sample = _(
        "X is normal. A random sample of {size} values has the mean {mean} and the standard "
        "deviation s = {spread}, worked out with n − 1.",
        size=size,
        mean=written(mean),
        spread=written(spread),
    )
    half_width = Draft(
        _(
            "What is the margin of error of the {confidence} interval for the true mean?",
            confidence=as_percent(confidence),
        ),
        [
            _(
                "The mean of n values has the standard error s ÷ √n. Since s is only an estimate, "
                "the margin of error is t standard errors instead of z. Look t up under n − 1 "
                "degrees of freedom."
            ),
            worked("{} × {} ÷ √{}", factor, spread, size, result=margin),
        ],
        margin,
        {
            look_up.critical_t(confidence, size) * error: _(
                "The degrees of freedom are one less than the size of the sample."
            ),
            look_up.critical_z((1 - confidence) / 2) * error: _(
                "That uses z. The spread is only estimated, so use t."
            ),
            factor * spread: _("That uses the spread of one result. An average varies less."),
            error: _("That is the standard error. Multiply it by t."),
        },
        points=2,
    )
    one_end = Draft(
        translate(
            N_("What is the upper end of the interval?")
            if sign > 0
            else N_("What is the lower end of the interval?")
        ),
        [
            _("The interval reaches that far on each side of the sample's mean."),
            worked("{} + {}" if sign > 0 else "{} − {}", mean, margin, result=end),
        ],
        end,
        {mean - sign * margin: _("That is the other end.")},
        # A margin that is lost in the rounding would let the mean itself pass.
        follow=lambda own: mean + sign * own[0] if Fraction(1, 2) < own[0] < mean else None,
    )

    def follow(own: Sequence[Fraction]) -> bool | None:
        return sign * (claimed - own[1]) > 0 if 0 < sign * (own[1] - mean) < mean else None

    verdict = conclusion(
        draw,
        _("The true mean of X is not {claimed}", claimed=claimed),
        rejects,
        [
            _("The test rejects the values that lie outside the interval."),
            comparison(claimed, end),
        ],
        follow,
        _("Use the interval to test H₀: the true mean is {claimed}.", claimed=claimed),
    )
    table = look_up.t_table(confidence, range(first_row, first_row + 4))
    given = {"size": size, "mean": mean, "spread": spread, "confidence": confidence}
    return InParts(
        "\n".join([paragraph(story, sample), table]),
        [half_width, one_end, verdict],
        given | {"upper": sign > 0, "claimed": claimed},
    )
