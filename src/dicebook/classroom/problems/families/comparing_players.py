"""Chapter 23: tests of means, and of independence in a two-way table."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

from dicebook.classroom.problems import look_up
from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, worked_mean, written
from dicebook.classroom.problems.choices import comparison, conclusion
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, InParts, family
from dicebook.wording.sentences import N_, _, all_of, paragraph, translate

_PAIRS = (
    (
        N_(
            "Anna and Ben play {size} rounds, with the same dice for both. Her leads, in points, "
            "are {leads}."
        ),
        N_("The two players' true means differ"),
    ),
    (
        N_(
            "{size} random swimmers each swim a course with and without a new suit, in random "
            "order. The seconds that they save with it are {leads}."
        ),
        N_("The suit changes the mean time"),
    ),
)
_TABLES = (
    (
        N_(
            "Anna earns the bonus in {a} games, and misses it in {b}. Ben earns it in {c} games, "
            "and misses it in {d}."
        ),
        N_("How many bonuses does H₀ expect for Anna?"),
        N_("The chance of the bonus depends on the player"),
    ),
    (
        N_(
            "In a random sample of voters, {a} from the town say yes, and {b} say no. From the "
            "villages, {c} say yes, and {d} say no."
        ),
        N_("How many from the town does H₀ expect to say yes?"),
        N_("The answer depends on where a voter lives"),
    ),
)
# So far from the critical value that rounding cannot decide.
_CLEAR = Fraction(1, 10)


@family(23, N_("A paired t test"))
def paired_t_test(draw: Draw) -> InParts | None:
    (story, doubt), size, mean = draw.one(_PAIRS), draw.whole(5, 7), draw.whole(2, 6)
    level = Fraction(draw.one((5, 10)), 100)
    misses = [draw.whole(-7, 7) for _pair in range(size - 1)]
    misses.append(-sum(misses))
    squares = sum(miss**2 for miss in misses)
    if abs(misses[-1]) > 7 or squares < 30:
        return None
    leads, spread = [mean + miss for miss in misses], sqrt(squares / (size - 1))
    t, critical = mean * sqrt(size) / spread, look_up.critical_t(1 - level, size - 1)
    if abs(t - critical) < _CLEAR:
        return None
    deviation = Draft(
        _("What is the sample standard deviation s of these differences?"),
        [
            _("Add the squared distances from the mean, divide by n − 1, and take the root."),
            worked_mean(leads, size),
            worked(sum_of("{}^2", size), *map(abs, misses), result=squares),
            worked("√({} ÷ {})", squares, size - 1, result=spread),
        ],
        spread,
        {
            sqrt(squares / size): _("That divides by n. Divide by n − 1."),
            Fraction(squares, size - 1): _("That is the variance. Take its root."),
        },
        points=2,
    )
    statistic = Draft(
        _("What is t?"),
        [
            _("Divide the mean difference by its standard error, s ÷ √n."),
            worked("{} ÷ ({} ÷ √{})", mean, spread, size, result=t),
        ],
        t,
        {
            mean / spread: _("That uses the spread of one result. An average varies less."),
            mean * size / spread: _("The standard error falls only with the root of n."),
        },
        follow=lambda own: mean * sqrt(size) / own[0] if 0 < own[0] <= squares else None,
    )
    steps = [
        _("The test rejects if t is further from 0 than the entry for n − 1 degrees of freedom."),
        comparison(t, critical),
    ]
    verdict = conclusion(
        draw,
        translate(doubt),
        t > critical,
        steps,
        lambda own: own[1] > critical if 0 < own[1] < 100 else None,
    )
    setting = paragraph(
        translate(story, size=size, leads=all_of(map(written, leads))),
        _(
            "Assume that such differences are normal. Test H₀, that their true mean is 0, "
            "two-sided at the {level} level.",
            level=as_percent(level),
        ),
    )
    return InParts(
        "\n".join([setting, look_up.t_table(1 - level, range(4, 8))]),
        [deviation, statistic, verdict],
        {"leads": leads, "level": level},
    )


@family(23, N_("Two means compared"))
def welch_statistic(draw: Draw) -> Draft | None:
    sizes = [draw.whole(10, 60, 5) for _sample in range(2)]
    spreads = [draw.whole(25, 50) for _sample in range(2)]
    lower, lead = draw.whole(200, 235), draw.whole(6, 30)
    first, second = (Fraction(s**2, n) for s, n in zip(spreads, sizes, strict=True))
    error = sqrt(first + second)
    return Draft(
        _(
            "In {games} games Anna has the mean {mean}, with s = {spread}. In {other_games} other "
            "games Ben has the mean {other_mean}, with s = {other_spread}. What is Welch's t for "
            "her lead?",
            games=sizes[0],
            mean=lower + lead,
            spread=spreads[0],
            other_games=sizes[1],
            other_mean=lower,
            other_spread=spreads[1],
        ),
        [
            _("The variances of the two means add. Measure the difference in standard errors."),
            worked(
                "√({}^2 ÷ {} + {}^2 ÷ {})", spreads[0], sizes[0], spreads[1], sizes[1], result=error
            ),
            worked("({} − {}) ÷ {}", lower + lead, lower, error, result=lead / error),
        ],
        lead / error,
        {
            lead / (sqrt(first) + sqrt(second)): _("Add the variances, not the standard errors."),
            lead / sqrt(first): _("Both means are uncertain."),
            lead / sqrt(spreads[0] ** 2 + spreads[1] ** 2): _(
                "That uses the spread of one result. An average varies less."
            ),
        },
        {"sizes": sizes, "means": [lower + lead, lower], "spreads": spreads},
    )


@family(23, N_("A test of independence"))
def independence_test(draw: Draw) -> InParts | None:
    (story, question, doubt), level = draw.one(_TABLES), Fraction(draw.one((1, 5, 10)), 100)
    rows, share = draw.some(range(30, 130, 10), 2), draw.percent(30, 70, 10)
    expected = [int(row * part) for row in rows for part in (share, 1 - share)]
    miss = draw.whole(2, 9) * draw.one((-1, 1))
    counts = [due + sign * miss for due, sign in zip(expected, (1, -1, -1, 1), strict=True)]
    terms = [Fraction(miss**2, due) for due in expected]
    statistic, critical = sum(terms, Fraction(0)), look_up.critical_chi_square(level, 1)
    if min(counts) < 2 or abs(statistic - critical) < _CLEAR:
        return None
    total, column = sum(rows), counts[0] + counts[2]

    def follow(own: Sequence[Fraction]) -> bool | None:
        return own[1] >= critical if 0 < own[1] < total else None

    cell = Draft(
        translate(question),
        [
            _("Multiply the row's total by the column's, and divide by the grand total."),
            worked("{} × {} ÷ {}", rows[0], column, total, result=expected[0]),
        ],
        Fraction(expected[0]),
        {Fraction(column, 2): _("The two groups are not equally large.")},
    )
    misfit = Draft(
        _("What is χ²?"),
        [
            _(
                "In the order given, H₀ expects {expected}.",
                expected=all_of(map(written, expected)),
            ),
            _("Square each distance from the expected count, divide by that count, and add."),
            worked(
                sum_of("{}^2/{}", 4),
                *(n for due in expected for n in (abs(miss), due)),
                result=statistic,
            ),
        ],
        statistic,
        {
            terms[0] + terms[2]: _("Add up all four cells of the table."),
            4 * miss**2: _("Divide each square by its expected count."),
        },
        points=2,
    )
    steps = [
        _("The totals and one cell fix the other three, so there is 1 degree of freedom."),
        _("The test rejects if χ² reaches the critical value."),
        comparison(float(statistic), critical),
    ]
    setting = paragraph(
        translate(story, a=counts[0], b=counts[1], c=counts[2], d=counts[3]),
        _(
            "Test H₀, that the rows and columns of this two-way table are independent, at the "
            "{level} level.",
            level=as_percent(level),
        ),
    )
    return InParts(
        "\n".join([setting, look_up.chi_square_table(level)]),
        [cell, misfit, conclusion(draw, translate(doubt), statistic >= critical, steps, follow)],
        {"counts": counts, "level": level},
    )
