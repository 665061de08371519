"""Total variance, the mean of a function and the regression line, for chapter 25."""

from fractions import Fraction

from dicebook.classroom.problems.calculation import as_percent, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _

# With even chances, ignoring them would earn the mark.
_UNEVEN = tuple(Fraction(tenths, 10) for tenths in (2, 3, 4, 6, 7, 8))


@family(25, N_("The law of total variance"))
def total_variance(draw: Draw) -> Draft:
    chance, low = draw.one(_UNEVEN), draw.whole(20, 40)
    high, spreads = low + draw.whole(6, 20), draw.some(range(3, 10), 2)
    other = 1 - chance
    mean = chance * high + other * low
    between = chance * (high - mean) ** 2 + other * (low - mean) ** 2
    within = chance * spreads[0] ** 2 + other * spreads[1] ** 2
    return Draft(
        draw.sentence(
            N_(
                "It rains on {chance} of days. A journey then takes {high} minutes on average, "
                "with a standard deviation of {first}. On other days the mean is {low} and the "
                "standard deviation {second}. What is the variance of the time on a random day?"
            ),
            N_(
                "Of a club's members, {chance} are experts. Their scores have mean {high} and "
                "standard deviation {first}. The others' have mean {low} and standard deviation "
                "{second}. What is the variance of a random member's score?"
            ),
            chance=as_percent(chance),
            high=high,
            low=low,
            first=spreads[0],
            second=spreads[1],
        ),
        [
            _("By the tower rule, the mean is:"),
            worked("{} × {} + {} × {}", chance, high, other, low, result=mean),
            _("The variance of the two cases' means is:"),
            worked(
                "{} × ({} − {})^2 + {} × ({} − {})^2",
                *(chance, high, mean, other, low, mean),
                result=between,
            ),
            _("The mean of the two cases' variances is:"),
            worked("{} × {}^2 + {} × {}^2", chance, spreads[0], other, spreads[1], result=within),
            _("The whole variance is their sum."),
            worked("{} + {}", between, within, result=between + within),
        ],
        between + within,
        {
            within: _("That is the variance within the cases. Their means differ too."),
            between: _("That is the variance between the cases. Each has its own spread too."),
            between + chance * spreads[0] + other * spreads[1]: _(
                "Square the standard deviations before you take their mean."
            ),
        },
        {"chance": chance, "means": (high, low), "spreads": tuple(spreads)},
    )


@family(25, N_("The mean of a function"))
def mean_of_function(draw: Draw) -> Draft:
    chance, slow = draw.one(_UNEVEN), draw.whole(10, 30, 5)
    fast, distance = slow + draw.whole(20, 60, 10), draw.whole(6, 30, 3)
    other, reach = 1 - chance, 60 * distance
    answer = chance * Fraction(reach, slow) + other * Fraction(reach, fast)
    return Draft(
        _(
            "A bus route is {distance} km long. With chance {chance} the traffic is heavy, and the "
            "bus goes at {slow} km/h. Otherwise it goes at {fast} km/h. What is the mean time of "
            "the journey, in minutes?",
            distance=distance,
            chance=as_percent(chance),
            slow=slow,
            fast=fast,
        ),
        [
            _("Find the time in each case first, and only then take the mean."),
            worked(
                "60 × ({} × {} ÷ {} + {} × {} ÷ {})",
                *(chance, distance, slow, other, distance, fast),
                result=answer,
            ),
        ],
        answer,
        {
            reach / (chance * slow + other * fast): _(
                "That is the time at the mean speed, which is less than the mean time."
            ),
            answer / 60: _("That is in hours."),
        },
        {"chance": chance, "slow": slow, "fast": fast, "distance": distance},
    )


@family(25, N_("Predicting with the regression line"))
def regression_line(draw: Draw) -> Draft:
    rho, (known_spread, spread) = draw.percent(30, 80, 10), draw.some(range(5, 14), 2)
    known_mean, mean = draw.whole(40, 60), draw.whole(40, 60)
    seen = known_mean + draw.one((-1, 1)) * draw.whole(known_spread, 2 * known_spread)
    slope, lead = rho * Fraction(spread, known_spread), seen - known_mean
    answer = mean + slope * lead
    return Draft(
        _(
            "Marks in a first test have mean {known_mean} and standard deviation {known_spread}. "
            "In a second test they have mean {mean} and standard deviation {spread}. The "
            "correlation is {rho}. What second mark does the regression line predict for a student "
            "whose first was {seen}?",
            known_mean=known_mean,
            known_spread=known_spread,
            mean=mean,
            spread=spread,
            rho=written(rho),
            seen=seen,
        ),
        [
            _("The slope is the correlation, times the ratio of the standard deviations."),
            worked("{} × {} ÷ {}", rho, spread, known_spread, result=slope),
            _("The line passes through the two means."),
            worked("{} + {} × ({} − {})", mean, slope, seen, known_mean, result=answer),
        ],
        answer,
        {
            mean + slope / rho * lead: _("That would need a correlation of 1."),
            mean + Fraction(lead): _("Multiply the distance from the mean by the slope."),
            mean + rho * lead: _("The two tests have different standard deviations."),
            mean + rho * Fraction(known_spread, spread) * lead: _(
                "The standard deviation of what you predict goes on top."
            ),
        },
        {
            "means": (known_mean, mean),
            "spreads": (known_spread, spread),
            "rho": rho,
            "seen": seen,
        },
    )
