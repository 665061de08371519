"""Chapter 14 as exams set it: the sigma rules, the table backwards, and prediction intervals."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import ceil, floor, sqrt

from dicebook.classroom.problems import look_up, stories
from dicebook.classroom.problems.calculation import Number, as_percent, worked, written
from dicebook.classroom.problems.choices import Choices
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, InParts, family
from dicebook.statistics import normal
from dicebook.wording.sentences import N_, _, all_of, paragraph, translate

_WITHIN = tuple(look_up.rounded(normal.area(-sigmas, sigmas), 3) for sigmas in range(4))
_LOPSIDED = tuple(ends for ends in combinations(range(-3, 4), 2) if sum(ends))


def _normal(story: str, mean: int, spread: int) -> str:
    shape = _(
        "X is normal, with the mean {mean} and the standard deviation {spread}.",
        mean=mean,
        spread=spread,
    )
    return paragraph(story, shape)


@family(14, N_("The sigma rules"))
def sigma_rules(draw: Draw) -> InParts:
    story, mean, spread = stories.measurement(draw)
    scores, count = draw.one(_LOPSIDED), draw.whole(3, 5)
    low, high = (mean + score * spread for score in scores)
    near, far = (_WITHIN[sigmas] for sigmas in sorted(map(abs, scores)))
    straddles = scores[0] < 0 < scores[1]
    share = (far + near if straddles else far - near) / 2
    rules = _(
        "The sigma rules: X is within one, two and three standard deviations of its mean with the "
        "chances {chances}.",
        chances=all_of(map(as_percent, _WITHIN[1:])),
    )
    if near:
        halves = worked(f"{{}} ÷ 2 {'+' if straddles else '−'} {{}} ÷ 2", far, near, result=share)
    else:
        halves = worked("{} ÷ 2", far, result=share)
    both_sides = _("A sigma rule covers both sides of the mean. Each side has half of it.")
    between = Draft(
        _(
            "By these rules, what is the chance that X is between {low} and {high}?",
            low=low,
            high=high,
        ),
        [
            _(
                "Find how many standard deviations each end is from the mean. The curve is "
                "symmetric, so half of a rule's chance lies on each side of the mean."
            ),
            worked("({} − {}) ÷ {}", low, mean, spread, result=scores[0]),
            worked("({} − {}) ÷ {}", high, mean, spread, result=scores[1]),
            halves,
        ],
        share,
        {
            far: both_sides,
            far + near if straddles else far - near: both_sides,
            1 - share: _("That is the area outside the two ends."),
        },
        points=2,
    )

    def just_one(chance: Fraction) -> Fraction:
        return count * chance * (1 - chance) ** (count - 1)

    answer = just_one(share)
    one = Draft(
        _(
            "You take {count} independent values of X. What is the chance that exactly one of them "
            "is in that range?",
            count=count,
        ),
        [
            _("The chance of a count is its number of paths, times the chance of one path."),
            worked("{} × {} × {}^{}", count, share, 1 - share, count - 1, result=answer),
        ],
        answer,
        {
            answer / count: _("That is one path. The hits can come in other places too."),
            count * share: _("The other trials must all miss."),
        },
        points=2,
        follow=lambda own: just_one(own[0]) if 0 < own[0] < 1 else None,
    )
    return InParts(
        "\n".join([_normal(story, mean, spread), rules]),
        [between, one],
        {"mean": mean, "spread": spread, "low": low, "high": high, "count": count},
    )


class _Limit:
    """A value with a stated `chance` that X is on one side of it, and its standard `score`."""

    def __init__(self, draw: Draw) -> None:
        tail = Fraction(draw.one((1, 5, 10, 20)), 100)
        self.chance, self.above = draw.one((tail, 1 - tail)), draw.coin()
        self.left = 1 - self.chance if self.above else self.chance
        sign = -1 if self.left == tail else 1
        self.score = sign * look_up.critical_z(tail)
        self.wrong_scores: dict[Number, str] = {
            -self.score: _("That is on the wrong side of the mean. Sketch the area."),
            sign * look_up.critical_z(tail / 2): _(
                "The whole rest lies in one tail. Do not halve it."
            ),
            sign * (1 - tail): _("That takes the area for z. Read the table backwards."),
        }

    def steps(self) -> list[str]:
        return [
            _(
                "Find the area to the left of the value. Read the table backwards, from that area "
                "to z. For an area below one half, use Φ(−z) = 1 − Φ(z)."
            ),
            _(
                "The area to the left is {area}, so z is {z}.",
                area=written(self.left),
                z=written(self.score),
            ),
        ]


@family(14, N_("The normal table backwards"))
def normal_backwards(draw: Draw) -> Draft:
    (story, mean, spread), limit = stories.measurement(draw), _Limit(draw)
    asked = translate(
        N_("Which value does X exceed with chance {chance}?")
        if limit.above
        else N_("Which value does X stay below with chance {chance}?"),
        chance=as_percent(limit.chance),
    )
    answer = mean + limit.score * spread
    return Draft(
        "\n".join([paragraph(_normal(story, mean, spread), asked), look_up.normal_table()]),
        [
            *limit.steps(),
            _("Go z standard deviations from the mean."),
            worked("{} + {} × {}", mean, limit.score, spread, result=answer),
        ],
        answer,
        {
            **{mean + wrong * spread: hint for wrong, hint in limit.wrong_scores.items()},
            limit.score * spread: _("That is the distance from the mean. Add the mean."),
        },
        {"mean": mean, "spread": spread, "chance": limit.chance, "above": limit.above},
    )


@family(14, N_("An unknown standard deviation"))
def unknown_spread(draw: Draw) -> InParts:
    (story, mean, near), limit = stories.measurement(draw), _Limit(draw)
    gap = round(limit.score * near)
    value, answer = mean + gap, gap / limit.score
    known = translate(
        N_("X is normal with the mean {mean}, and exceeds {value} with chance {chance}.")
        if limit.above
        else N_("X is normal with the mean {mean}, and stays below {value} with chance {chance}."),
        mean=mean,
        value=value,
        chance=as_percent(limit.chance),
    )
    score = Draft(
        _("What is the standard score z of the value {value}?", value=value),
        limit.steps(),
        limit.score,
        limit.wrong_scores,
        points=2,
    )
    spread = Draft(
        _("What is the standard deviation of X?"),
        [
            _("The value is z standard deviations from the mean, so divide its distance by z."),
            worked("({} − {}) ÷ {}", value, mean, limit.score, result=answer),
        ],
        answer,
        {
            gap * limit.score: _("Divide the distance by z, and do not multiply."),
            answer**2: _("That is the variance. Take its root."),
        },
        points=2,
        follow=lambda own: abs(gap / own[0]) if Fraction(1, 10) < abs(own[0]) < 4 else None,
    )
    return InParts(
        "\n".join([paragraph(story, known), look_up.normal_table()]),
        [score, spread],
        {"mean": mean, "value": value, "chance": limit.chance, "above": limit.above},
    )


@family(22, N_("A prediction interval"))
def prediction_interval(draw: Draw) -> InParts | None:
    count, confidence = draw.whole(100, 600, 20), Fraction(draw.one((90, 95, 99)), 100)
    story, chance, _doubts = stories.claim(draw, count)
    score, mean = look_up.critical_z((1 - confidence) / 2), count * chance
    variance = mean * (1 - chance)
    spread = sqrt(variance)
    # Near a whole number, the digits that a student keeps would decide the ends.
    if not 0.2 < score * spread % 1 < 0.8:
        return None
    reach, inside = floor(score * spread), draw.coin()
    distance = reach - draw.whole(1, 3) if inside else reach + draw.whole(2, 4)
    seen, low, high = (int(mean) + step for step in (draw.one((-1, 1)) * distance, -reach, reach))

    def end(question: str, method: str, sign: int) -> Draft:
        def count_at(margin: Number) -> int:
            return int(mean) + sign * floor(margin)

        def follow(own: Sequence[Fraction]) -> int | None:
            return count_at(score * own[0]) if 1 < own[0] <= mean else None

        answer, edge = count_at(score * spread), mean + sign * score * spread
        return Draft(
            question,
            [
                method,
                worked(
                    f"{{}} × {{}} {'−+'[sign > 0]} {{}} × {{}}",
                    count,
                    chance,
                    score,
                    spread,
                    result=edge,
                ),
                _("Round towards the mean, which gives {answer}.", answer=answer),
            ],
            answer,
            {
                count_at(ceil(score * spread)): _(
                    "That count is just outside. Round towards the mean."
                ),
                count_at(spread): _("That is one standard deviation away. Multiply it by z."),
            },
            bound="at most" if sign > 0 else "at least",
            follow=follow,
        )

    def follow(own: Sequence[Fraction]) -> tuple[bool, bool] | None:
        widest = 2 * score * max(Fraction(spread), own[0])
        is_interval = 0 < mean - own[1] < widest and 0 < own[2] - mean < widest
        return (own[1] <= seen <= own[2], True) if is_interval else None

    def hint(meaning: tuple[bool, bool]) -> str:
        if meaning[0] != inside:
            return _("Check again whether the count lies in the interval.")
        if inside:
            return _("Other shares nearby would fit that count too.")
        return _("A count outside the interval is rare, but it can happen.")

    sentences = {
        (True, True): _("The count is in the interval, so it fits the stated share."),
        (True, False): _("The count is in the interval, so the stated share is proved."),
        (False, True): _("The count is outside, so it casts doubt on the stated share."),
        (False, False): _("The count is outside, so the stated share cannot possibly be true."),
    }
    task = _(
        "Suppose that the stated share holds. The {confidence} prediction interval has the counts "
        "that are within z = {z} standard deviations of the mean of X.",
        confidence=as_percent(confidence),
        z=written(score),
    )
    deviation = Draft(
        _("What is the standard deviation of X?"),
        [
            _("X is binomial, with the mean n × p and the standard deviation √(n × p × (1 − p))."),
            worked("√({} × {} × {})", count, chance, 1 - chance, result=spread),
        ],
        spread,
        {
            variance: _("That is the variance. Take its root."),
            sqrt(mean): _("Multiply by the chance of a miss too."),
        },
    )
    parts = [
        deviation,
        end(
            _("What is the lowest count in the interval?"),
            _("Go z standard deviations down from the mean."),
            -1,
        ),
        end(_("What is the highest count in it?"), _("Go just as far up from the mean."), 1),
        Choices(draw, sentences).part(
            paragraph(_("X turns out to be {seen}.", seen=seen), _("Which conclusion is right?")),
            [
                _("A count outside the interval is rare, but it can happen."),
                _("Compare {seen} with the ends {low} and {high}.", seen=seen, low=low, high=high),
            ],
            (inside, True),
            hint,
            follow=follow,
        ),
    ]
    given = {"count": count, "chance": chance, "score": score, "seen": seen}
    return InParts(paragraph(story, task), parts, given)
