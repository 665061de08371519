"""Chapter 21: the chi-square statistic and its test, and looking at many things at once."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt

from dicebook.classroom.problems import look_up
from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, written
from dicebook.classroom.problems.choices import comparison, conclusion
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, InParts, family
from dicebook.statistics.chi_squared import chi_square
from dicebook.wording.sentences import N_, _, all_of, paragraph, translate

_MODELS = (
    (
        N_("A die with four sides gives the counts {counts}. The hypothesis is that it is fair."),
        (1,) * 4,
    ),
    (
        N_("A die with six sides gives the counts {counts}. The hypothesis is that it is fair."),
        (1,) * 6,
    ),
    (
        N_(
            "A cross of plants gives red, pink and white flowers, with the counts {counts}. The "
            "hypothesis is the ratio 1 : 2 : 1."
        ),
        (1, 2, 1),
    ),
    (
        N_(
            "A wheel stops on its three colours with the counts {counts}. The hypothesis is the "
            "ratio 3 : 2 : 1."
        ),
        (3, 2, 1),
    ),
)
_DOUBTS = (
    *[N_("The die is not fair")] * 2,
    N_("The cross does not give its colours in the ratio 1 : 2 : 1"),
    N_("The chances of the wheel's colours are not in the ratio 3 : 2 : 1"),
)


@family(21, N_("The chi-square statistic"))
def chi_square_sum(draw: Draw) -> Draft | None:
    (story, weights), unit = draw.one(_MODELS), draw.whole(10, 25, 5)
    misses = [draw.whole(-7, 7) for _class in weights[1:]]
    misses.append(-sum(misses))
    if abs(misses[-1]) > 8:
        return None
    counts = [unit * weight + miss for weight, miss in zip(weights, misses, strict=True)]
    draft = _statistic(counts, weights)
    setting = translate(story, counts=all_of(map(written, counts)))
    return draft._replace(question=paragraph(setting, draft.question))


@family(21, N_("A decision by χ²"))
def chi_square_decision(draw: Draw) -> InParts | None:
    (story, weights), doubt = draw.one(list(zip(_MODELS, _DOUBTS, strict=True)))
    level, unit, rejects = Fraction(draw.one((1, 5, 10)), 100), draw.whole(15, 30, 5), draw.coin()
    degrees, expected = len(weights) - 1, [unit * weight for weight in weights]
    critical = look_up.critical_chi_square(level, degrees)
    # So near the critical value that neither a glance nor another row of the table will do.
    low, high = (critical + Fraction(tenths, 10) for tenths in ((2, 20) if rejects else (-25, -2)))
    reach = [isqrt(9 * due) for due in expected]
    # To draw all again at each failure would favour the verdict that is easier to reach.
    for _try in range(200):
        misses = [draw.whole(-most, most) for most in reach[:-1]]
        misses.append(-sum(misses))
        statistic = sum(Fraction(miss**2, due) for miss, due in zip(misses, expected, strict=True))
        if abs(misses[-1]) <= reach[-1] and low < statistic < high:
            break
    else:
        return None
    counts = [due + miss for due, miss in zip(expected, misses, strict=True)]
    other_row = _("The degrees of freedom are one less than the number of classes.")
    entries = {row: look_up.critical_chi_square(level, row) for row in look_up.CHI_SQUARE_ROWS}

    def follow(own: Sequence[Fraction]) -> bool | None:
        is_entry = any(abs(own[1] - entry) < Fraction(1, 10) for entry in entries.values())
        is_possible = 0 < own[0] <= sum(miss**2 for miss in misses)
        return own[0] >= own[1] if is_possible and is_entry else None

    setting = paragraph(
        translate(story, counts=all_of(map(written, counts))),
        _("Test this null hypothesis H₀ at the {level} level.", level=as_percent(level)),
    )
    threshold = Draft(
        _("From which value of χ² on is H₀ rejected?"),
        [
            other_row,
            worked("{} − 1", len(weights), result=degrees),
            _("For those, the table gives {value}.", value=written(critical)),
        ],
        critical,
        {entry: other_row for row, entry in entries.items() if row != degrees},
        bound="at least",
    )
    steps = [
        _("The test rejects if χ² reaches the critical value."),
        comparison(float(statistic), critical),
    ]
    return InParts(
        "\n".join([setting, look_up.chi_square_table(level)]),
        [
            _statistic(counts, weights)._replace(points=2),
            threshold,
            conclusion(draw, translate(doubt), rejects, steps, follow),
        ],
        {"counts": counts, "weights": weights, "level": level},
    )


def _statistic(counts: Sequence[int], weights: Sequence[int]) -> Draft:
    expected = [sum(counts) * weight // sum(weights) for weight in weights]
    misses = [count - due for count, due in zip(counts, expected, strict=True)]
    answer = chi_square(counts, [Fraction(weight, sum(weights)) for weight in weights])
    terms = (n for miss, due in zip(misses, expected, strict=True) for n in (abs(miss), due))
    return Draft(
        _("What is χ²?"),
        [
            _(
                "The counts add up to {size}, so the hypothesis expects {expected}.",
                size=sum(counts),
                expected=all_of(map(written, expected)),
            ),
            _("Square each distance from the expected count, divide by that count, and add."),
            worked(sum_of("{}^2/{}", len(weights)), *terms, result=answer),
        ],
        answer,
        {
            sum(miss**2 for miss in misses): _("Divide each square by its expected count."),
            sum(Fraction(miss**2, count) for miss, count in zip(misses, counts, strict=True)): _(
                "Divide by the expected counts, and not by the observed ones."
            ),
        },
        {"counts": counts, "weights": weights},
    )


@family(21, N_("Many tests at once"))
def many_tests(draw: Draw) -> Draft:
    count, level = draw.whole(6, 32), Fraction(draw.one((1, 2, 5, 10)), 100)
    question = draw.sentence(
        N_(
            "Each of {count} pupils tests a fair die. Each test raises a false alarm with chance "
            "{level}. What is the chance that at least one die is called unfair?"
        ),
        N_(
            "A lab tries {count} useless remedies in independent trials. Each trial raises a false "
            "alarm with chance {level}. What is the chance that at least one seems to work?"
        ),
        count=count,
        level=as_percent(level),
    )
    quiet = (1 - level) ** count
    return Draft(
        question,
        [
            _("The opposite is that no test raises an alarm. Independent chances multiply."),
            worked("(1 − {})^{}", level, count, result=quiet),
            _("Take the complement."),
            worked("1 − {}", quiet, result=1 - quiet),
        ],
        1 - quiet,
        {
            level: _("That is the risk of one test. Luck gets many tries here."),
            count * level: _("That is the mean number of false alarms."),
            quiet: _("That is the chance of no alarm at all."),
        },
        {"count": count, "level": level},
    )
