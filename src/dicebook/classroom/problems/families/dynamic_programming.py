"""Chapter 16: the value of what remains, and luck against skill."""

from fractions import Fraction
from itertools import product
from math import comb

from dicebook.classroom.problems import stories
from dicebook.classroom.problems.calculation import sum_of, worked, worked_mean, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, Mistakes, family, with_mistakes
from dicebook.wording.sentences import N_, _, all_of


@family(16, N_("Points now and points later"))
def two_boxes(draw: Draw) -> Draft:
    sides, factor, prize = draw.one((4, 6)), draw.whole(2, 6), draw.whole(8, 30, 2)
    return _two_boxes(sides, factor, prize, draw.whole(2, sides))


@family(16, N_("Points now and points later"), replaces=two_boxes)
def box_for_each_face(draw: Draw) -> Draft | None:
    sides, factor, prize = draw.one((4, 5, 6, 8)), draw.whole(2, 6), draw.whole(3, 30)
    lowest, faces = draw.whole(2, sides), range(1, sides + 1)
    # With a larger prize, box B is best whenever it scores.
    if prize * (lowest - 1) >= factor * comb(sides, 2):
        return None

    def mean_total(takes_a: range) -> Fraction:
        games = ((x, y) if x in takes_a else (y, x) for x, y in product(faces, repeat=2))
        return Fraction(sum(factor * a + prize * (b >= lowest) for a, b in games), sides**2)

    hint = _("A rule of thumb will not do. Compare the two boxes for each first face.")
    rules: Mistakes = {mean_total(faces[sides // 2 :]): hint, mean_total(faces[: lowest - 1]): hint}
    return with_mistakes(_two_boxes(sides, factor, prize, lowest), rules)


def _two_boxes(sides: int, factor: int, prize: int, lowest: int) -> Draft:
    faces = range(1, sides + 1)
    question = _(
        "A tiny Kniffel has two turns, each one roll of a fair die with the faces 1 to {sides}. "
        "Box A scores {factor} times the face. Box B scores {prize} if the die shows "
        "{faces}, and otherwise 0. Each roll must go in an empty box. What is the mean total "
        "under best play?",
        sides=sides,
        factor=factor,
        prize=prize,
        faces=stories.any_face(lowest, sides),
    )
    a, b = [factor * face for face in faces], [prize * (face >= lowest) for face in faces]
    mean_a, mean_b = Fraction(sum(a), sides), Fraction(sum(b), sides)
    uses_a, uses_b = [now + mean_b for now in a], [now + mean_a for now in b]
    best = list(map(max, uses_a, uses_b))
    greedy = (uses_a[i] if a[i] >= b[i] else uses_b[i] for i in range(sides))
    answer = sum(best, Fraction(0)) / sides
    return Draft(
        question,
        [
            _("The last roll has no choice. Box A, or box B, is then worth its mean."),
            worked("{} × (1 + {}) ÷ 2", factor, sides, result=mean_a),
            worked("{} × {}/{}", prize, sides - lowest + 1, sides, result=mean_b),
            _(
                "For each first face, add the points now to the box that is left. Using A gives "
                "{a}. Using B gives {b}.",
                a=all_of(map(written, uses_a)),
                b=all_of(map(written, uses_b)),
            ),
            _("Take the better one for each face, and average."),
            worked_mean(best, sides),
        ],
        answer,
        {
            sum(greedy, Fraction(0)) / sides: _(
                "The most points now is not always the best choice."
            ),
            mean_a + mean_b: _("You may choose the box after you have seen the first roll."),
        },
        {"sides": sides, "factor": factor, "prize": prize, "lowest": lowest},
    )


@family(16, N_("Luck and skill"))
def luck_and_skill(draw: Draw) -> Draft:
    start, score = Fraction(draw.whole(1200, 2600), 10), draw.whole(100, 300)
    best = [Fraction(draw.whole(1500, 2400), 10), Fraction(draw.whole(1500, 2400), 10)]
    costs = [Fraction(draw.whole(15, 140), 10) for _slip in best]
    return _luck(start, best, costs, score)


@family(16, N_("Luck and skill"), replaces=luck_and_skill)
def luck_in_a_game(draw: Draw) -> Draft:
    # The forecast starts near a Kniffel game's mean, and the dice move it on from each choice.
    start = Fraction(draw.whole(2300, 2550), 10)
    costs = [Fraction(draw.whole(15, 90), 10) for _slip in range(2)]
    first, second, last = (Fraction(draw.whole(-300, 300), 10) for _stretch in range(3))
    best = [start + first, start + first - costs[0] + second]
    return _luck(start, best, costs, round(best[1] - costs[1] + last))


def _luck(start: Fraction, best: list[Fraction], costs: list[Fraction], score: int) -> Draft:
    chosen = [value - cost for value, cost in zip(best, costs, strict=True)]
    luck = score - start + sum(costs)
    question = _(
        "Before a game, the coach forecasts {start} points under best play. You make just two "
        "slips. One choice is worth {first} where the best is worth {first_best}, and another "
        "{second} where the best is worth {second_best}. You end with {score}. How many points "
        "did the dice give you? Bad luck is negative.",
        start=written(start),
        first=written(chosen[0]),
        first_best=written(best[0]),
        second=written(chosen[1]),
        second_best=written(best[1]),
        score=score,
    )
    return Draft(
        question,
        [
            _("Each slip lowers the forecast by its distance from the best choice."),
            worked(
                sum_of("({} − {})", 2), best[0], chosen[0], best[1], chosen[1], result=sum(costs)
            ),
            _("Every other change of the forecast came from a roll, and so is luck."),
            worked("{} − ({} − {})", score, start, sum(costs), result=luck),
        ],
        luck,
        {
            score - start: _("Part of that difference is due to the slips."),
            score - start - sum(costs): _("The slips lowered the score, so the luck was better."),
        },
        {"start": start, "score": score, "best": best, "chosen": chosen},
    )
