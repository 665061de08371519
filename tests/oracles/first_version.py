"""The families of version 1, and those that have replaced them."""

from collections import Counter
from functools import cache
from itertools import combinations, count, product
from math import prod
from statistics import fmean, median, pstdev

import numpy as np
from scipy import integrate, optimize, stats


def faces_of(sides):
    return range(1, sides + 1)


@cache
def throws(dice, sides):
    """Every outcome, a row each."""
    return np.indices([sides] * dice, dtype=np.int8).reshape(dice, -1).T + 1


def chance_that(event, *chances):
    """`event` gets a True or a False for each of some independent chances."""
    return sum(
        prod(p if hit else 1 - p for p, hit in zip(chances, hits, strict=True))
        for hits in product((True, False), repeat=len(chances))
        if event(*hits)
    )


def chance_of(event, *chances):
    return chance_that(event, *map(float, chances))


def after(rows, steps, start=0):
    return np.linalg.matrix_power(np.array(rows, dtype=float), steps)[start]


def two_dice(red, blue, kind, value):
    def holds(a, b):
        return [a + b == value, a + b >= value, abs(a - b) == value, max(a, b) == value][kind]

    return fmean(holds(a, b) for a in faces_of(red) for b in faces_of(blue))


def mean_prize(size, stake, counts, prizes):
    tickets = [*np.repeat(prizes, counts), *[0] * size][:size]
    return fmean(ticket - stake for ticket in tickets)


def mean_of_dice(dice, sides, faces):
    one, total = np.bincount([f * (f in faces) for f in faces_of(sides)]) / sides, [1]
    for _die in range(dice):
        total = np.convolve(total, one)
    return total @ np.arange(len(total))


def at_least_one(count, chance):
    return chance_of(lambda *hits: any(hits), *[chance] * count)


def selections(first, second, of_first, of_second):
    reds, blues = combinations(range(first), of_first), combinations(range(second), of_second)
    return sum(1 for _ in product(reds, blues))


def two_risks(first, second, miss):
    return chance_of(
        lambda *ok: any(ok[:first]) and any(ok[first:]), *[1 - miss] * (first + second)
    )


def missed_fault(outcomes, wrong, checks):
    return stats.binom.pmf(0, checks, wrong / outcomes)


def median_and_mean(values, counts):
    data = np.repeat(values, counts).tolist()
    return fmean(data) - median(data)


@cache
def _arrangements(groups):
    """Try each group for the first place."""
    rests = ((*groups[:n], size - 1, *groups[n + 1 :]) for n, size in enumerate(groups) if size)
    return sum(map(_arrangements, rests)) or 1


def orders(groups):
    return _arrangements(tuple(sorted(groups)))


@cache
def _patterns(dice, sides):
    """Deal the dice one by one, keeping only the sizes of the groups."""
    found = Counter({(): 1})
    for _die in range(dice):
        before, found = found, Counter()
        for groups, ways in before.items():
            for face in range(sides):
                sizes = [*groups, *[0] * sides]
                sizes[face] += 1
                found[tuple(sorted(filter(None, sizes), reverse=True))] += ways
    return found


def pattern_chance(dice, sides, groups):
    return _patterns(dice, sides)[tuple(groups)] / sides**dice


def mean_wait(dice, sides, lowest, alike):
    low, high = throws(dice, sides).min(1), throws(dice, sides).max(1)
    return stats.geom.mean(np.mean((low >= lowest) & ((low == high) | (not alike))))


def two_stages(share, high, low):
    return chance_of(lambda first, a, b: a if first else b, share, high, low)


def two_draws(red, blue, same):
    return fmean((a == b) == same for a, b in combinations("r" * red + "b" * blue, 2))


def chase(dice, sides, rolls):
    held = np.arange(dice + 1)
    return after(stats.binom.pmf(held - held[:, None], dice - held[:, None], 1 / sides), rolls)[-1]


def standard_deviation(faces):
    return pstdev(faces)


def standard_error(size, share):
    return stats.sem(np.arange(size) < int(size * share), ddof=0)


def given_total(red, blue, kind, high, limit):
    return fmean(
        [a == b, a > b, a % 2 + b % 2 == 0][kind]
        for a in faces_of(red)
        for b in faces_of(blue)
        if (a + b >= limit if high else a + b <= limit)
    )


def two_steps(rows, start, end):
    return after(rows, 2, start)[end]


def first_success(chance, failed, number):
    return stats.geom.pmf(number, float(chance)) / stats.geom.sf(failed, float(chance))


def first_step(stay, move, linger):
    return np.linalg.inv(np.eye(2) - np.array([[stay, move], [0, linger]], dtype=float))[0].sum()


def who_first(first, second):
    turns = np.arange(1, 600)
    return stats.geom.pmf(turns, float(first)) @ stats.geom.sf(turns - 1, float(second))


def wait_spread(chance):
    return stats.geom.std(float(chance))


def still_waiting(stay, move, linger, steps):
    return after([[stay, move], [0, linger]], steps).sum()


def long_run_share(leave, come, wants_return):
    if wants_return:
        return 1 + leave * stats.geom.mean(float(come))
    return after([[1 - leave, leave], [come, 1 - come]], 2000)[0]


def ruin(start, goal, win):
    rows = np.eye(goal + 1, k=1) * float(win) + np.eye(goal + 1, k=-1) * float(1 - win)
    rows[[0, goal]] = np.eye(goal + 1)[[0, goal]]
    return after(rows, 5000, start)[goal]


def either_or(first, second, both, kind):
    a, b = set(range(int(100 * first))), set(range(int(100 * (first - both)), 100))
    b = set(sorted(b)[: int(100 * second)])
    return len([a | b, set(range(100)) - a - b, a ^ b][kind]) / 100


def multiples(size, divisors):
    return sum(any(number % divisor == 0 for divisor in divisors) for number in faces_of(size))


def all_faces(dice, sides, faces):
    seen = Counter({frozenset(): 1})
    for _die in range(dice):
        before, seen = seen, Counter()
        for (known, ways), face in product(before.items(), faces_of(sides)):
            seen[known | ({face} & set(faces))] += ways
    return seen[frozenset(faces)] / sides**dice


def exact_hits(count, chance, wanted):
    return stats.binom.pmf(wanted, count, float(chance))


def tail_of_hits(count, chance, limit, at_least):
    if at_least:
        return stats.binom.sf(limit - 1, count, float(chance))
    return stats.binom.cdf(limit, count, float(chance))


def tries_needed(chance, goal):
    return next(tries for tries in count(1) if 1 - (1 - chance) ** tries >= goal)


def rare_hits(mean, wanted):
    return stats.poisson.pmf(wanted, float(mean))


def convolution(red, blue, total):
    return fmean(a + b == total for a in red for b in blue)


def spread_of_sum(count, each, other):
    return pstdev(map(sum, product(*[(-each, each)] * count, (-other, other))))


def correlated_sum(first, second, correlation):
    # Two signs that agree with this chance have that correlation.
    agree = float(1 + correlation) / 2
    return (agree * (first + second) ** 2 + (1 - agree) * (first - second) ** 2) ** 0.5


def chebyshev(count, spread, distance):
    # The variance of an average of results that lie one standard deviation above or below.
    return stats.binom.var(count, 0.5) * (2 * spread / count / distance) ** 2


def normal_area(mean, spread, low, high):
    return integrate.fixed_quad(stats.norm.pdf, low, high, args=(mean, spread), n=30)[0]


def normal_count(count, chance, limit, at_least):
    mean, variance = stats.binom.stats(count, float(chance))
    if at_least:
        return stats.norm.sf(limit - 0.5, mean, variance**0.5)
    return stats.norm.cdf(limit + 0.5, mean, variance**0.5)


def rerolls(faces, rolls):
    """Try every rule that keeps from some face on, on every run of results."""
    runs = np.array(faces)[throws(rolls, len(faces)) - 1]

    def mean(rule):
        kept = (runs >= [*rule, 0]).argmax(1)
        return runs[np.arange(len(runs)), kept].mean()

    return max(map(mean, product(faces, repeat=rolls - 1)))


def best_keep(sides, low, high, goal):
    choices = product(([low], faces_of(sides)), ([high], faces_of(sides)))
    return max(fmean(a + b >= goal for a, b in product(*choice)) for choice in choices)


def two_boxes(sides, factor, prize, lowest):
    def total(plan, first, second):
        a, b = (first, second) if plan[first - 1] else (second, first)
        return factor * a + prize * (b >= lowest)

    games = list(product(faces_of(sides), repeat=2))
    plans = product((True, False), repeat=sides)
    return max(fmean(total(plan, *game) for game in games) for plan in plans)


def luck_and_skill(start, score, best, chosen):
    # The dice take the forecast from each choice to the next decision, and at last to the score.
    return sum(end - begin for begin, end in zip([start, *chosen], [*best, score], strict=True))


def break_even(sides, dice, bad):
    rolls = throws(dice, sides).astype(int)
    survives, points = rolls.min(1) > bad, rolls.sum(1)
    return optimize.brentq(lambda total: np.mean(survives * (total + points)) - total, 0, 5000)


def two_rolls_ahead(sides, bad, total):
    first, second = throws(2, sides).T

    def mean(rolls_up_to):
        banked = np.where(
            first <= rolls_up_to, (second > bad) * (total + first + second), total + first
        )
        return np.mean((first > bad) * banked)

    return max(map(mean, range(sides + 1)))


def safe_or_bold(safe, later, bold, rescue):
    return max(
        chance_of(lambda a, b: a and b, safe, later), chance_of(lambda a, b: a or b, bold, rescue)
    )


def lead_of_two(first, second):
    def one_round(win):
        rows = np.eye(5, k=1) * float(win) + np.eye(5, k=-1) * float(1 - win)
        rows[[0, 4]] = np.eye(5)[[0, 4]]
        return rows

    return after(one_round(first) @ one_round(second), 500, start=2)[4]


def two_way(size, first, both, neither):
    people = [(n < first, n < both or first <= n < size - neither) for n in range(size)]
    return fmean(in_group for in_group, evidence in people if evidence)


def bayes(prior, caught, alarm):
    true = chance_of(lambda cause, a, _b: cause and a, prior, caught, alarm)
    return true / two_stages(prior, caught, alarm)


def odds_update(fair, loaded, sixes, rolls):
    each_die = stats.binom.pmf(sixes, rolls, [float(loaded), *[1 / 6] * fair])
    return each_die[0] / each_die.sum()


def p_value(count, chance, seen):
    return stats.binomtest(seen, count, float(chance), "less").pvalue


def power(count, limit, truth, wants_power):
    return (stats.binom.sf if wants_power else stats.binom.cdf)(limit - 1, count, float(truth))


def interval_end(size, share, score, upper):
    area = stats.norm.cdf(float(score if upper else -score))
    return stats.norm.ppf(area, float(share), standard_error(size, share))


def sample_size(guess, margin, score):
    sizes = np.arange(1, 20_000)
    margins = float(score) * stats.bernoulli.std(float(guess)) / sizes**0.5
    return int(sizes[margins <= float(margin)][0])


def chi_square_sum(counts, weights):
    return stats.chisquare(counts, np.array(weights) * sum(counts) / sum(weights)).statistic


def many_tests(count, level):
    return stats.binom.sf(0, count, float(level))


def keep_or_roll_both(sides, low, high, goal):
    def chance(*dice):
        return fmean(sum(throw) >= goal for throw in product(*dice))

    die = faces_of(sides)
    return abs(max(chance([low], die), chance([high], die)) - chance(die, die))


def bank_or_roll_on(sides, good, total):
    die = [*good, *[0] * sides][:sides]

    def banked(rolls_on, first, second):
        if rolls_on[first]:
            return bool(first and second) * (total + first + second)
        return bool(first) * (total + first)

    choices = product((True, False), repeat=len(good) + 1)
    plans = (dict(zip([0, *good], choice, strict=True)) for choice in choices)
    return max(fmean(banked(plan, *rolls) for rolls in product(die, die)) for plan in plans)


def better_plan(safe, later, bold, rescue):
    return abs(
        chance_of(lambda a, b: a and b, safe, later) - chance_of(lambda a, b: a or b, bold, rescue)
    )


# These replacements ask what the families before them asked, of other numbers.
unlike_dice = two_dice
scoring_faces = mean_of_dice
skewed_results = median_and_mean
two_colours = two_draws
error_of_share = standard_error
news_of_total = given_total
two_state_wait = first_step
geometric_spread = wait_spread
overlapping_shares = either_or
repainted_dice = convolution
chebyshev_bound = chebyshev
normal_between = normal_area
continuity_correction = normal_count
moving_threshold = rerolls
box_for_each_face = two_boxes
luck_in_a_game = luck_and_skill
alternating_serves = lead_of_two
wald_end = interval_end
