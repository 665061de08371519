"""Chapter 21: the chi-square statistic, and looking at many things at once."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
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


@family(21, N_("The chi-square statistic"))
def chi_square_sum(draw: Draw) -> Draft | None:
    (story, weights), unit = draw.one(_MODELS), draw.whole(10, 25, 5)
    misses = [draw.whole(-7, 7) for _class in weights[1:]]
    misses.append(-sum(misses))
    if abs(misses[-1]) > 8:
        return None
    expected = [unit * weight for weight in weights]
    counts = [due + miss for due, miss in zip(expected, misses, strict=True)]
    answer = chi_square(counts, [Fraction(weight, sum(weights)) for weight in weights])
    terms = (n for miss, due in zip(misses, expected, strict=True) for n in (abs(miss), due))
    return Draft(
        paragraph(translate(story, counts=all_of(map(written, counts))), _("What is χ²?")),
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
