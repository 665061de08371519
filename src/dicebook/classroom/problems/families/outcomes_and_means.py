"""Chapter 1: outcomes, events and means."""

from collections import Counter
from fractions import Fraction
from itertools import product

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import sum_of, worked, worked_mean, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, Mistakes, family, stricter
from dicebook.wording.sentences import N_, _, any_of, ngettext, paragraph, translate

_EVENTS = (
    (N_("What is the chance that their total is {value}?"), sum, int.__eq__),
    (N_("What is the chance that their total is at least {value}?"), sum, int.__ge__),
    (N_("What is the chance that they differ by {value}?"), lambda p: abs(p[0] - p[1]), int.__eq__),
    (N_("What is the chance that the highest number shown is {value}?"), max, int.__eq__),
)


@family(1, N_("Counting outcomes"))
def two_dice(draw: Draw) -> Draft | None:
    red, blue, kind = draw.one((4, 6, 8)), draw.one((6, 8, 10, 12)), draw.whole(0, 3)
    asked, measure, fits = _EVENTS[kind]
    outcomes = list(product(range(1, red + 1), range(1, blue + 1)))
    values = sorted(set(map(measure, outcomes)))
    value = draw.one(values)
    event = [outcome for outcome in outcomes if fits(measure(outcome), value)]
    if len(event) < 3:
        return None
    by_red = Counter(face for face, _blue in event)
    answer = Fraction(len(event), red * blue)
    unordered = Fraction(len(set(map(frozenset, event))), red * blue)
    by_results = Fraction(sum(fits(other, value) for other in values), len(values))
    one_way = Fraction(sum(a <= b for a, b in event), red * blue)
    if by_results in (unordered, one_way):
        return None
    both_ways = _("Either die can be the higher one, and swapping the faces makes another outcome.")
    return Draft(
        paragraph(stories.two_unlike_dice(red, blue), translate(asked, value=value)),
        [
            _("Each red face goes with each blue face, and these outcomes are equally likely."),
            worked("{} × {}", red, blue, result=red * blue),
            _("For each red face from 1 upwards, count the blue faces that fit."),
            worked(sum_of("{}", red), *(by_red[n + 1] for n in range(red)), result=len(event)),
            _("The chance is the event's share of all outcomes."),
            worked("{} ÷ {}", len(event), red * blue, result=answer),
        ],
        answer,
        {
            unordered: both_ways,
            one_way: both_ways,
            by_results: _("The possible results are not equally likely. Count the pairs of faces."),
        },
        {"red": red, "blue": blue, "kind": kind, "value": value},
    )


@stricter(two_dice)
def unlike_dice(red: int, blue: int, kind: int, value: int) -> Mistakes:
    _asked, measure, fits = _EVENTS[kind]
    usual = sum(fits(measure(outcome), value) for outcome in product(range(1, 7), repeat=2))
    return {
        Fraction(usual, 36): _("That holds for two dice with six faces each."),
        Fraction(1, max(red, blue)): _("That is the chance of one face. Count the pairs of faces."),
    }


@family(1, N_("The mean of a game"))
def mean_prize(draw: Draw) -> Draft:
    size, stake = draw.one((20, 25, 40, 50)), draw.whole(2, 6)
    counts = [draw.whole(1, 2), draw.whole(2, 4), draw.whole(4, 9)]
    prizes = [draw.whole(20, 60, 10), draw.whole(8, 15), draw.whole(2, 5)]
    paid = sum(count * prize for count, prize in zip(counts, prizes, strict=True))
    mean = Fraction(paid, size)
    story = draw.sentence(
        N_("A spin of a wheel costs {stake} tokens. The wheel has {size} equal sectors."),
        N_("You pay {stake} tokens to draw one of {size} tickets."),
        size=size,
        stake=stake,
    )
    offers = (
        ngettext(
            "{count} of them pays {prize}.", "{count} of them pay {prize}.", count, prize=prize
        )
        for count, prize in zip(counts, prizes, strict=True)
    )
    asked = _("The others pay nothing. What is your mean gain after the cost? A loss is negative.")
    terms = (n for prize, count in zip(prizes, counts, strict=True) for n in (prize, count, size))
    return Draft(
        paragraph(story, *offers, asked),
        [
            _("Weight each prize by its chance."),
            worked(sum_of("{} × {}/{}", 3), *terms, result=mean),
            _("You pay the cost every time."),
            worked("{} − {}", mean, stake, result=mean - stake),
        ],
        mean - stake,
        {
            mean: _("That is the mean prize. Take off what it costs to play."),
            Fraction(sum(prizes), 3) - stake: _("The prizes are not equally likely."),
            Fraction(paid, sum(counts)) - stake: _("The times when you win nothing count too."),
        },
        {"size": size, "stake": stake, "counts": counts, "prizes": prizes},
    )


@family(1, N_("Means add"))
def mean_of_dice(draw: Draw) -> Draft:
    dice, sides = draw.whole(3, 8), draw.one(stories.SIDES[:-1])
    faces = sorted(draw.some(range(1, sides + 1), draw.whole(2, 3)))
    one = Fraction(sum(faces), sides)
    rule = _(
        "A die that shows {faces} scores its face in points, and any other scores nothing. What is "
        "your mean score?",
        faces=any_of(map(written, faces)),
    )
    return Draft(
        paragraph(stories.some_dice(dice, sides), rule),
        [
            _("Start with one die. Each of its faces is equally likely."),
            worked_mean(faces, sides),
            _("Means add, so multiply by the number of dice."),
            worked("{} × {}", dice, one, result=dice * one),
        ],
        dice * one,
        {
            one: _("That is the mean of one die."),
            Fraction(dice * len(faces), sides): _("That is the mean number of dice that score."),
            Fraction(dice * sum(faces), len(faces)): _("The faces that score nothing count too."),
        },
        {"dice": dice, "sides": sides, "faces": faces},
    )


@stricter(mean_of_dice)
def scoring_faces(faces: list[int], **_others: object) -> Mistakes:
    return {sum(faces): _("Weight each score by its chance, and count every die.")}
