"""Chapter 5: trees, the standard deviation and the standard error."""

from fractions import Fraction
from math import sqrt

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, worked_mean, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, Mistakes, family, stricter, with_mistakes
from dicebook.distribution import Distribution
from dicebook.wording.sentences import N_, _, all_of, paragraph


@family(5, N_("Adding the paths of a tree"))
def two_stages(draw: Draw) -> Draft:
    share, high, low = draw.percent(10, 80), draw.percent(30, 90), draw.percent(5, 25)
    question = draw.sentence(
        N_(
            "It rains on {share} of mornings. The bus is late on {high} of rainy mornings, and on "
            "{low} of the others. What is the chance that it is late on a random morning?"
        ),
        N_(
            "In a bag, {share} of the dice are loaded, and show a six with chance {high}. The "
            "others are worn, and show a six with chance {low}. You roll a die taken at random. "
            "What is the chance of a six?"
        ),
        N_(
            "A tennis player's first serve goes in with chance {share}, and she then wins the "
            "point with chance {high}. Otherwise she wins it with chance {low}. What is her chance "
            "of winning the point?"
        ),
        share=as_percent(share),
        high=as_percent(high),
        low=as_percent(low),
    )
    paths = share * high, (1 - share) * low
    return Draft(
        question,
        [
            _("Two paths of the tree lead there. Multiply along each."),
            worked("{} × {}", share, high, result=paths[0]),
            worked("(1 − {}) × {}", share, low, result=paths[1]),
            _("The paths exclude each other, so add them."),
            worked("{} + {}", *paths, result=sum(paths)),
        ],
        sum(paths),
        {
            paths[0]: _("That is one path. Another leads there too."),
            (high + low) / 2: _("The two first branches are not equally likely."),
            high + low: _("Multiply each of those chances by that of the branch before it."),
        },
        {"share": share, "high": high, "low": low},
    )


@family(5, N_("Drawing without putting back"))
def two_draws(draw: Draw) -> Draft:
    return _two_draws(draw, draw.whole(2, 9), draw.whole(3, 9))


@family(5, N_("Drawing without putting back"), replaces=two_draws)
def two_colours(draw: Draw) -> Draft:
    # With about as many of each colour, the answer is always near one half.
    red, blue = draw.some([draw.whole(2, 6), draw.whole(6, 18)], 2)
    one_draw = _("That is the chance of one colour in one draw.")
    return with_mistakes(
        _two_draws(draw, red, blue), {Fraction(n, red + blue): one_draw for n in (red, blue)}
    )


def _two_draws(draw: Draw, red: int, blue: int) -> Draft:
    size, same = red + blue, draw.coin()
    story = draw.sentence(
        N_("A cup holds {red} red dice and {blue} blue ones. You take two without looking."),
        N_("A drawer holds {red} red socks and {blue} blue ones. You take two in the dark."),
        red=red,
        blue=blue,
    )
    if same:
        asked, second = _("What is the chance that they have the same colour?"), (red - 1, blue - 1)
    else:
        asked, second = _("What is the chance that they have different colours?"), (blue, red)
    paths = [Fraction(a * b, size * (size - 1)) for a, b in zip((red, blue), second, strict=True)]
    return Draft(
        paragraph(story, asked),
        [
            _("Take them one after another. One path starts with red, and one with blue."),
            worked("{}/{} × {}/{}", red, size, second[0], size - 1, result=paths[0]),
            worked("{}/{} × {}/{}", blue, size, second[1], size - 1, result=paths[1]),
            _("The paths exclude each other, so add them."),
            worked("{} + {}", *paths, result=sum(paths)),
        ],
        sum(paths),
        {
            Fraction(red**2 + blue**2 if same else 2 * red * blue, size**2): _(
                "The first one is not put back, so there is one fewer for the second draw."
            ),
            paths[0]: _("That is one path. Another leads there too."),
        },
        {"red": red, "blue": blue, "same": same},
    )


@family(5, N_("Chasing one face"))
def chase(draw: Draw) -> Draft:
    dice, sides, rolls = draw.whole(2, 5), draw.one((4, 5, 6, 8, 10, 12)), draw.whole(2, 6)
    miss = Fraction(sides - 1, sides)
    one = 1 - miss**rolls
    rule = _(
        "You have {rolls} rolls in all. After each, you hold every die that shows {sides} and roll "
        "the others. What is the chance that they all show {sides} in the end?",
        rolls=rolls,
        sides=sides,
    )
    return Draft(
        paragraph(stories.some_dice(dice, sides), rule),
        [
            _("Follow one die. It fails only if it misses on every roll."),
            worked("1 − {}^{}", miss, rolls, result=one),
            _("The dice are independent, and you need all of them."),
            worked("{}^{}", one, dice, result=one**dice),
        ],
        one**dice,
        {
            one: _("That is the chance for one die."),
            1 - (1 - (1 - miss) ** dice) ** rolls: _(
                "That is the chance if you roll all the dice every time."
            ),
            Fraction(rolls, sides) ** dice: _(
                "A die's chances on its rolls overlap, and do not add."
            ),
        },
        {"dice": dice, "sides": sides, "rolls": rolls},
    )


@family(5, N_("The standard deviation"))
def standard_deviation(draw: Draw) -> Draft | None:
    faces = sorted(draw.whole(0, 12) for _face in range(draw.one((4, 6))))
    die = Distribution.of(faces)
    if die.mean.denominator > 2 or len(die) < 3:
        return None
    question = draw.sentence(
        N_("A fair die has the faces {faces}. What is the standard deviation of one roll?"),
        N_(
            "A spinner has equal sectors, marked {faces}. What is the standard deviation of one "
            "spin?"
        ),
        faces=all_of(map(written, faces)),
    )
    size, distances = len(faces), [abs(face - die.mean) for face in faces]
    return Draft(
        question,
        [
            _("First find the mean."),
            worked_mean(faces, size),
            _("The variance is the mean of the squared distances from it."),
            worked(f"({sum_of('{}^2', size)}) ÷ {{}}", *distances, size, result=die.variance),
            _("The standard deviation is the root of the variance."),
            worked("√{}", die.variance, result=die.standard_deviation),
        ],
        die.standard_deviation,
        {
            die.variance: _("That is the variance. Take its root."),
            sum(distances) / Fraction(size): _("Square the distances before you average them."),
            sqrt(die.variance * size / (size - 1)): _(
                "These are all the outcomes and not a sample, so divide by their number."
            ),
        },
        {"faces": faces},
    )


@family(5, N_("The standard error"))
def standard_error(draw: Draw) -> Draft:
    size, share = draw.one((100, 200, 400, 500, 1000, 2500, 4000)), draw.percent(4, 60, 2)
    story = draw.sentence(
        N_("In {size} simulated turns, a strategy succeeds {hits} times."),
        N_("A drawing pin lands point up in {hits} of {size} throws."),
        N_("Of {size} people asked at random, {hits} own a set of dice."),
        size=size,
        hits=int(size * share),
    )
    variance = share * (1 - share)
    answer = sqrt(variance / size)
    return Draft(
        paragraph(story, _("What is the standard error of that share?")),
        [
            _("The share estimates the chance."),
            worked("{} ÷ {}", size * share, size, result=share),
            _("Multiply it by its complement, divide by the number of trials, and take the root."),
            worked("√({} × {} ÷ {})", share, 1 - share, size, result=answer),
        ],
        answer,
        {
            sqrt(variance): _("That is the spread of a single trial. Many trials shrink it."),
            sqrt(variance * size): _("That is the spread of the count, and not of the share."),
            sqrt(variance) / size: _("The number of trials belongs under the root."),
        },
        {"size": size, "share": share},
    )


@stricter(standard_error)
def error_of_share(size: int, **_others: object) -> Mistakes:
    return {sqrt(1 / 4 / size): _("That holds only for a share of one half.")}
