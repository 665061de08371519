"""Chapter 26: exponential waits and the Poisson process."""

from fractions import Fraction
from math import exp, factorial

from dicebook.classroom.problems.calculation import sum_of, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, paragraph


def _none(mean: Fraction) -> str:
    return _("exp(−{mean})", mean=written(mean))


@family(26, N_("The rest of a wait"))
def rest_of_wait(draw: Draw) -> Draft:
    mean = draw.one((4, 5, 8, 10, 20, 25))
    waited, further = draw.whole(2, 2 * mean), draw.whole(2, 2 * mean)
    story = draw.sentence(
        N_(
            "The wait for the next Kniffel in a hall is exponential, with a mean of {mean} minutes."
        ),
        N_("The wait for a free taxi is exponential, with a mean of {mean} minutes."),
        N_("The wait for a shooting star is exponential, with a mean of {mean} minutes."),
        mean=mean,
    )
    asked = _(
        "You have waited for {waited} minutes in vain. What is the chance that your whole wait is "
        "at most {whole} minutes?",
        waited=waited,
        whole=waited + further,
    )
    rest, whole = Fraction(further, mean), Fraction(waited + further, mean)
    answer = 1 - exp(-rest)
    return Draft(
        paragraph(story, asked),
        [
            _("The wait is memoryless, so count only the minutes to come, in mean waits."),
            worked("({} − {}) ÷ {}", waited + further, waited, mean, result=rest),
            _("Take the complement of the chance that nothing comes in that time."),
            worked("1 − {}", _none(rest), result=answer),
        ],
        answer,
        {
            1 - exp(-whole): _("That ignores the news that the first minutes brought nothing."),
            exp(-rest): _("That is the chance of the opposite."),
            exp(-waited / mean) - exp(-whole): _("Divide by the chance of waiting so long at all."),
        },
        {"mean": mean, "waited": waited, "whole": waited + further},
    )


@family(26, N_("Waiting for several arrivals"))
def later_arrival(draw: Draw) -> Draft | None:
    rate, minutes, wanted = draw.whole(3, 30, 3), draw.whole(4, 30, 2), draw.whole(2, 4)
    mean = Fraction(rate * minutes, 60)
    if not wanted / 2 <= mean <= 2 * wanted:
        return None
    story = draw.sentence(
        N_("Calls arrive at a help desk as a Poisson process, {rate} an hour on average."),
        N_("Customers arrive at a kiosk as a Poisson process, {rate} an hour on average."),
        N_("Lorries arrive at a ferry as a Poisson process, {rate} an hour on average."),
        rate=rate,
    )
    asked = _(
        "You start to count now. What is the chance that you wait more than {minutes} minutes for "
        "arrival number {wanted}?",
        minutes=minutes,
        wanted=wanted,
    )
    terms = [mean**count / factorial(count) for count in range(wanted + 1)]
    answer = exp(-mean) * float(sum(terms[:-1]))
    powers = [value for count in range(2, wanted) for value in (mean, count, factorial(count))]
    pattern = " + ".join(filter(None, ["1 + {}", sum_of("{}^{} ÷ {}", wanted - 2)]))
    return Draft(
        paragraph(story, asked),
        [
            _("Find the mean number of arrivals in that time."),
            worked("{} × {} ÷ 60", rate, minutes, result=mean),
            _(
                "The wait is longer just when that time holds fewer than {wanted} arrivals. Add "
                "the Poisson chances of those counts.",
                wanted=wanted,
            ),
            worked(f"{{}} × ({pattern})", _none(mean), mean, *powers, result=answer),
        ],
        answer,
        {
            1 - answer: _("That is the chance of the opposite."),
            exp(-mean) * float(sum(terms)): _("With that many arrivals, your wait is over."),
            exp(-mean / wanted): _(
                "A sum of exponential waits is not exponential. Count arrivals."
            ),
            exp(-mean): _("That is the chance of none."),
        },
        {"rate": rate, "minutes": minutes, "wanted": wanted},
    )


@family(26, N_("The first of several waits"))
def first_of_three(draw: Draw) -> Draft:
    means, wants_mean = draw.some((2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30), 3), draw.coin()
    story = draw.sentence(
        N_(
            "Three rooms wait for a Kniffel. The waits in A, B and C are independent and "
            "exponential, with means of {a}, {b} and {c} minutes."
        ),
        N_(
            "Three anglers wait for a bite. The waits of A, B and C are independent and "
            "exponential, with means of {a}, {b} and {c} minutes."
        ),
        a=means[0],
        b=means[1],
        c=means[2],
    )
    rates = [Fraction(1, mean) for mean in means]
    rate = sum(rates, Fraction(0))
    steps = [
        _("A rate is 1 divided by the mean wait, and the rates add."),
        worked("1 ÷ {} + 1 ÷ {} + 1 ÷ {}", *means, result=rate),
    ]
    given = {"means": tuple(means), "wants_mean": wants_mean}
    if wants_mean:
        return Draft(
            paragraph(story, _("How many minutes pass until the first wait ends, on average?")),
            [
                *steps,
                _("The least wait is exponential with that rate."),
                worked("1 ÷ {}", rate, result=1 / rate),
            ],
            1 / rate,
            {
                rate: _("That is the rate. The mean wait is 1 divided by it."),
                Fraction(min(means)): _("The others are sometimes quicker, which lowers the mean."),
                Fraction(sum(means), 9): _("Add the rates, and do not average the means."),
            },
            given,
        )
    answer = rates[0] / rate
    return Draft(
        paragraph(story, _("What is the chance that A's wait ends first?")),
        [
            *steps,
            _("Each is first in proportion to its rate."),
            worked("{} ÷ {}", rates[0], rate, result=answer),
        ],
        answer,
        {
            Fraction(means[0], sum(means)): _("Use the rates: a long mean wait is seldom first."),
            rates[0] ** 2 / (rates[0] + rates[1]) / (rates[0] + rates[2]): _(
                "Beating B and beating C are not independent: a short wait helps with both."
            ),
        },
        given,
    )
