"""Tempting wrong methods for the families of version 1, and for those that replace them.

Each gets the problem's `given` as attributes. None imports the package. The slips for which a
family has a hint are tested with its `mistakes`, and so are mostly not repeated here.
"""

from itertools import product
from math import ceil, comb, exp, factorial, floor, log, perm, prod, sqrt
from statistics import NormalDist, fmean, median, pstdev

area = NormalDist().cdf


def faces(sides):
    return range(1, sides + 1)


def hits(count, chance, wanted):
    return sum(comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in wanted)


def share(holds, *dice):
    return fmean(holds(*throw) for throw in product(*dice))


def two_dice_of(g, red, blue):
    def holds(a, b):
        return [a + b == g.value, a + b >= g.value, abs(a - b) == g.value, max(a, b) == g.value]

    return share(lambda a, b: holds(a, b)[g.kind], faces(red), faces(blue))


def given_total_beyond(g, limit):
    known = [
        (a, b)
        for a, b in product(faces(g.red), faces(g.blue))
        if (a + b > limit if g.high else a + b < limit)
    ]
    return fmean([a == b, a > b, a % 2 + b % 2 == 0][g.kind] for a, b in known)


def normal_tail(g, edge, spread=None):
    mean = g.count * g.chance
    left = area((edge - mean) / (spread or sqrt(mean * (1 - g.chance))))
    return 1 - left if g.at_least else left


def keeping(g, keeps):
    """The mean of the spinner, if `keeps(face)` decides at each step alike."""
    value = fmean(g.faces)
    for _roll in range(g.rolls - 1):
        value = fmean(face if keeps(face) else value for face in g.faces)
    return value


def reaching(g, *kept):
    rolled = [faces(g.sides)] * (2 - len(kept))
    return share(lambda *throw: sum(kept) + sum(throw) >= g.goal, *rolled)


def filling(g, uses_a):
    def total(first, second):
        a, b = (first, second) if uses_a(first) else (second, first)
        return g.factor * a + g.prize * (b >= g.lowest)

    return share(total, faces(g.sides), faces(g.sides))


def rolling_on(g, rolls_on):
    def banked(first, second):
        total = g.total + first
        return first and ((second and total + second) if rolls_on(first) else total)

    good = g.good if hasattr(g, "good") else range(g.bad + 1, g.sides + 1)
    die = [*good, *[0] * g.sides][: g.sides]
    return share(banked, die, die)


def planning(g, is_safe):
    return g.safe * g.later if is_safe else g.bold + (1 - g.bold) * g.rescue


def wald_end(g, margin):
    return g.share + margin if g.upper else g.share - margin


def misses(g):
    due = [sum(g.counts) * weight / sum(g.weights) for weight in g.weights]
    return [(count - mean, mean) for count, mean in zip(g.counts, due, strict=True)]


SHORTCUTS = {
    "two_dice": {
        "two usual dice": lambda g: two_dice_of(g, 6, 6),
        "one face of the larger die": lambda g: 1 / max(g.red, g.blue),
        "one face of the smaller die": lambda g: 1 / min(g.red, g.blue),
    },
    "mean_prize": {
        "the stake is lost": lambda g: -g.stake,
        "the likeliest prize": lambda g: g.prizes[-1] - g.stake,
        "each prize once": lambda g: sum(g.prizes) / g.size - g.stake,
    },
    "mean_of_dice": {
        "every face scores": lambda g: g.dice * (g.sides + 1) / 2,
        "the sum of the faces": lambda g: sum(g.faces),
        "a usual die": lambda g: g.sides != 6 and g.dice * sum(g.faces) / 6,
    },
    "at_least_one": {
        "add the chances": lambda g: min(1, g.count * g.chance),
        "exactly one": lambda g: hits(g.count, g.chance, [1]),
        "all hit": lambda g: g.chance**g.count,
    },
    "selections": {
        "multiply the numbers": lambda g: g.first * g.of_first * g.second * g.of_second,
        "with repeats": lambda g: g.first**g.of_first * g.second**g.of_second,
        "divide by k for k!": lambda g: (
            (g.of_first, g.of_second) != (2, 2)
            and perm(g.first, g.of_first) * perm(g.second, g.of_second) / g.of_first / g.of_second
        ),
    },
    "two_risks": {
        "only the larger risk": lambda g: 1 - g.miss**g.second,
        "one throw of all": lambda g: 1 - g.miss ** (g.first + g.second),
        "one of each": lambda g: (1 - g.miss) ** 2,
    },
    "missed_fault": {
        "one check": lambda g: 1 - g.wrong / g.outcomes,
        "the share not checked": lambda g: 1 - g.checks / g.outcomes,
    },
    "median_and_mean": {
        "both from the list of values": lambda g: fmean(g.values) - median(g.values),
        "the commonest for the median": lambda g: (
            fmean(g.values, g.counts) - g.values[g.counts.index(max(g.counts))]
        ),
        "the mean alone": lambda g: fmean(g.values, g.counts),
    },
    "orders": {
        "order the groups": lambda g: factorial(len(g.groups)),
        "divide by the sizes": lambda g: factorial(sum(g.groups)) / prod(g.groups),
        "place one group": lambda g: comb(sum(g.groups), g.groups[0]),
    },
    "pattern_chance": {
        "one order": lambda g: perm(g.sides, len(g.groups)) / g.sides**g.dice * (g.groups[0] > 1),
        "given faces": lambda g: (
            factorial(g.dice) / prod(map(factorial, g.groups)) / g.sides**g.dice
        ),
    },
    "mean_wait": {
        "any faces alike": lambda g: g.sides ** (g.dice - 1),
        "add the dice's waits": lambda g: g.dice * g.sides / (g.sides - g.lowest + 1),
        "one die": lambda g: g.sides / (g.sides - g.lowest + 1),
    },
    "two_stages": {
        "swap the branches": lambda g: (1 - g.share) * g.high + g.share * g.low,
        "the same weight twice": lambda g: g.share * (g.high + g.low),
        "no weight on the second": lambda g: g.share * g.high + g.low,
    },
    "two_draws": {
        "alike or not is fifty-fifty": lambda g: 1 / 2,
        "three equal cases": lambda g: 2 / 3 if g.same else 1 / 3,
        "the share of red": lambda g: g.red / (g.red + g.blue),
    },
    "chase": {
        "one roll": lambda g: g.sides**-g.dice,
        "one chance for each roll": lambda g: g.rolls / g.sides**g.dice,
        "swap dice and rolls": lambda g: (
            g.dice != g.rolls and (1 - (1 - 1 / g.sides) ** g.dice) ** g.rolls
        ),
    },
    "standard_deviation": {
        "half the range": lambda g: (max(g.faces) - min(g.faces)) / 2,
        "each value once": lambda g: len(set(g.faces)) < len(g.faces) and pstdev(set(g.faces)),
        "the root of the mean": lambda g: sqrt(fmean(g.faces)),
    },
    "standard_error": {
        "one over the root": lambda g: 1 / sqrt(g.size),
        "as for a coin": lambda g: 0.5 / sqrt(g.size),
        "no complement": lambda g: sqrt(g.share / g.size),
    },
    "given_total": {
        "fifty-fifty": lambda g: 1 / 2,
        "leave the limit out": lambda g: given_total_beyond(g, g.limit),
    },
    "two_steps": {
        "stay and then go": lambda g: g.rows[g.start][g.start] * g.rows[g.start][g.end],
        "the way back": lambda g: (
            g.start != g.end and sum(g.rows[g.end][k] * g.rows[k][g.start] for k in range(3))
        ),
        "three equal states": lambda g: 1 / 3,
    },
    "first_success": {
        "a hit is due": lambda g: 1 - (1 - g.chance) ** g.number,
        "one miss too many": lambda g: (1 - g.chance) ** (g.number - g.failed) * g.chance,
    },
    "first_step": {
        "the wait in the second state": lambda g: 1 / (1 - g.linger),
        "the first risk throughout": lambda g: 1 / (1 - g.stay - g.move),
    },
    "who_first": {
        "fifty-fifty": lambda g: 1 / 2,
        "you hit and your friend misses": lambda g: g.first * (1 - g.second),
        "as with equal chances": lambda g: g.first != g.second and 1 / (2 - g.first),
    },
    "wait_spread": {
        "the root of the mean": lambda g: sqrt(1 / g.chance),
        "the spread of one try": lambda g: sqrt(g.chance * (1 - g.chance)),
        "the misses' mean": lambda g: 1 / g.chance - 1,
    },
    "still_waiting": {
        "the slower loop alone": lambda g: g.linger**g.steps,
        "add both loops": lambda g: g.stay**g.steps + g.linger**g.steps,
    },
    "long_run_share": {
        "fifty-fifty": lambda g: 2 if g.wants_return else 1 / 2,
        "average the rows": lambda g: ((1 - g.leave + g.come) / 2) ** (-1 if g.wants_return else 1),
        "the chance to stay": lambda g: (1 - g.leave) ** (-1 if g.wants_return else 1),
    },
    "ruin": {
        "one bet": lambda g: g.win,
        "the goal does not matter": lambda g: 1 - ((1 - g.win) / g.win) ** g.start,
    },
    "either_or": {
        "the overlap": lambda g: g.both,
        "all but the overlap": lambda g: 1 - g.both,
        "the difference": lambda g: abs(g.first - g.second),
    },
    "multiples": {
        "the smallest divisor": lambda g: g.size // g.divisors[0],
        "only the triple overlap": lambda g: (
            sum(g.size // d for d in g.divisors) - g.size // prod(g.divisors)
        ),
    },
    "all_faces": {
        "one face": lambda g: 1 - (1 - 1 / g.sides) ** g.dice,
        "any of the faces": lambda g: 1 - (1 - len(g.faces) / g.sides) ** g.dice,
        "choose their dice": lambda g: (
            g.dice > len(g.faces) and perm(g.dice, len(g.faces)) / g.sides ** len(g.faces)
        ),
    },
    "exact_hits": {
        "the share of the trials": lambda g: g.wanted / g.count,
        "as for a coin": lambda g: g.chance != 0.5 and comb(g.count, g.wanted) / 2**g.count,
        "at least so many": lambda g: hits(g.count, g.chance, range(g.wanted, g.count + 1)),
    },
    "tail_of_hits": {
        "forget the count 0": lambda g: (
            1 - hits(g.count, g.chance, range(1, g.limit))
            if g.at_least
            else hits(g.count, g.chance, range(1, g.limit + 1))
        ),
        "at least one": lambda g: 1 - (1 - g.chance) ** g.count,
    },
    "tries_needed": {
        "the mean wait": lambda g: ceil(1 / g.chance),
        "the goal for the risk": lambda g: g.goal != 0.5 and ceil(log(g.goal) / log(1 - g.chance)),
    },
    "rare_hits": {
        "at least one": lambda g: 1 - exp(-g.mean),
        "divide by k for k!": lambda g: g.wanted > 2 and exp(-g.mean) * g.mean**g.wanted / g.wanted,
        "no power": lambda g: exp(-g.mean) * g.mean / factorial(g.wanted),
    },
    "convolution": {
        "two usual dice": lambda g: (6 - abs(g.total - 7)) / 36,
        "totals are equally likely": lambda g: 1 / len({a + b for a in g.red for b in g.blue}),
    },
    "spread_of_sum": {
        "one of each": lambda g: sqrt(g.each**2 + g.other**2),
        "the larger part": lambda g: max(g.other, g.each * sqrt(g.count)),
        "take a variance off": lambda g: sqrt(abs(g.count * g.each**2 - g.other**2)),
    },
    "correlated_sum": {
        "the correlation for the covariance": lambda g: sqrt(
            g.first**2 + g.second**2 + 2 * g.correlation
        ),
        "drop the sign": lambda g: (
            g.correlation < 0
            and sqrt(g.first**2 + g.second**2 - 2 * g.correlation * g.first * g.second)
        ),
    },
    "chebyshev": {
        "the normal curve": lambda g: 2 * area(-g.distance * sqrt(g.count) / g.spread),
        "no square on the distance": lambda g: g.spread**2 / g.count / g.distance,
        "one over the count": lambda g: 1 / g.count,
    },
    "normal_area": {
        "one sigma": lambda g: 0.68,
        "the area of the width": lambda g: area((g.high - g.low) / g.spread),
        "drop the signs": lambda g: (
            g.low < g.mean < g.high
            and abs(area((g.high - g.mean) / g.spread) - area((g.mean - g.low) / g.spread))
        ),
    },
    "normal_count": {
        "no half step": lambda g: normal_tail(g, g.limit),
        "the variance for its root": lambda g: normal_tail(
            g, g.limit + (-0.5 if g.at_least else 0.5), g.count * g.chance * (1 - g.chance)
        ),
    },
    "rerolls": {
        "always keep what beats the plain mean": lambda g: keeping(g, lambda f: f > fmean(g.faces)),
        "keep only the highest": lambda g: keeping(g, lambda face: face == max(g.faces)),
        "keep the upper half": lambda g: keeping(g, lambda face: face > median(g.faces)),
        "see the future": lambda g: share(lambda *run: max(run), *[g.faces] * g.rolls),
    },
    "best_keep": {
        "keep the higher die": lambda g: reaching(g, g.high),
        "roll both": lambda g: reaching(g),
        "keep what beats the mean face": lambda g: reaching(
            g, *[g.high] * (2 * g.high > g.sides + 1)
        ),
        "compare the two dice": lambda g: (g.high - g.low) / g.sides,
    },
    "two_boxes": {
        "the most points now": lambda g: filling(
            g, lambda face: g.factor * face >= g.prize * (face >= g.lowest)
        ),
        "box B whenever it scores": lambda g: filling(g, lambda face: face < g.lowest),
        "box A for a high face": lambda g: filling(g, lambda face: face > g.sides / 2),
    },
    "luck_and_skill": {
        "all of it is luck": lambda g: g.score - g.start,
        "only the first slip": lambda g: g.score - g.start + g.best[0] - g.chosen[0],
        "only since the last slip": lambda g: g.score - g.chosen[-1],
    },
    "break_even": {
        "the mean of all faces": lambda g: (
            g.dice * (g.sides + 1) / 2 / ((g.sides / (g.sides - g.bad)) ** g.dice - 1)
        ),
        "the sum of the good faces": lambda g: (
            (g.dice, g.bad) != (1, 1) and sum(range(g.bad + 1, g.sides + 1))
        ),
    },
    "two_rolls_ahead": {
        "always roll on": lambda g: rolling_on(g, lambda _face: True),
        "never roll on": lambda g: rolling_on(g, lambda _face: False),
        "bank from 20 on, as with a usual die": lambda g: rolling_on(g, lambda f: g.total + f < 20),
    },
    "safe_or_bold": {
        "always safe": lambda g: planning(g, is_safe=True),
        "always bold": lambda g: planning(g, is_safe=False),
        "safe if the play-off favours you": lambda g: planning(g, g.later > 0.5),
        "compare the first steps": lambda g: g.safe - g.bold,
    },
    "lead_of_two": {
        "fifty-fifty": lambda g: 1 / 2,
        "the mean chance throughout": lambda g: 1 / (1 + (2 / (g.first + g.second) - 1) ** 2),
    },
    "two_way": {
        "fifty-fifty": lambda g: 1 / 2,
        "all but the last group": lambda g: g.both / (g.size - g.neither),
    },
    "bayes": {
        "one less the false alarms": lambda g: 1 - g.alarm,
        "the base rate": lambda g: g.prior,
        "a perfect catch": lambda g: g.prior / (g.prior + g.alarm),
    },
    "odds_update": {
        "the base rate": lambda g: 1 / (g.fair + 1),
        "rare if fair means loaded": lambda g: 1 - hits(g.rolls, 1 / 6, [g.sixes]),
        "the chance of the evidence": lambda g: hits(g.rolls, g.loaded, [g.sixes]),
    },
    "p_value": {
        "the observed share": lambda g: g.seen / g.count,
        "the usual level": lambda g: 0.05,
        "forget the count 0": lambda g: hits(g.count, g.chance, range(1, g.seen + 1)),
    },
    "power": {
        "the true chance": lambda g: g.truth if g.wants_power else 1 - g.truth,
        "the limit alone": lambda g: abs(
            (not g.wants_power) - hits(g.count, g.truth, [g.limit]),
        ),
    },
    "interval_end": {
        "one over the root": lambda g: wald_end(g, 1 / sqrt(g.size)),
        "two standard errors": lambda g: (
            abs(g.score - 2) > 0.1 and wald_end(g, 2 * sqrt(g.share * (1 - g.share) / g.size))
        ),
        "five points": lambda g: wald_end(g, 0.05),
    },
    "sample_size": {
        "one over the square": lambda g: ceil(1 / g.margin**2),
        "as for a coin": lambda g: g.guess != 0.5 and ceil((g.score / g.margin / 2) ** 2),
        "round down": lambda g: floor(g.score**2 * g.guess * (1 - g.guess) / g.margin**2),
    },
    "chi_square_sum": {
        "no squares": lambda g: sum(abs(miss) / due for miss, due in misses(g)),
        "divide by the total": lambda g: sum(miss**2 for miss, _due in misses(g)) / sum(g.counts),
        "divide by the mean count": lambda g: (
            len(set(g.weights)) > 1 and sum(miss**2 for miss, _due in misses(g)) / fmean(g.counts)
        ),
    },
    "many_tests": {
        "exactly one": lambda g: hits(g.count, g.level, [1]),
        "add the risks": lambda g: min(1, g.count * g.level),
    },
}
"""A method gives False where it happens to be the right one, as for a die that has six sides."""
