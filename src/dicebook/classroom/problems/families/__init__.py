"""The families of problems, a module for each chapter or topic."""

from collections.abc import Collection
from dataclasses import replace
from operator import attrgetter
from types import MappingProxyType

from dicebook.classroom.problems.families import (
    backward_induction,
    bags,
    bayes_rule,
    beta_belief,
    binomial_and_poisson,
    binomial_backwards,
    chance_of_winning,
    chi_square,
    comparing_players,
    conditional_chances,
    continuous_waits,
    dynamic_programming,
    forecasts,
    inclusion_exclusion,
    long_run,
    mean_waits,
    means,
    moving_shares,
    normal_curve,
    normal_rules,
    optimal_stopping,
    orders_and_patterns,
    outcomes_and_means,
    product_rule,
    spot_checks_and_median,
    tests_and_intervals,
    trees_and_spread,
    urns,
    variance_of_sums,
    wait_distribution,
    walkers,
    whole_tests,
)
from dicebook.classroom.problems.family import Family
from dicebook.classroom.routes import NEEDS
from dicebook.support.arguments import one_of

CHAPTERS = len(NEEDS)
SUMMARY = 6
# Homework picks its families by their places here, so a released version never changes.
_FIRST = (
    outcomes_and_means.two_dice,
    outcomes_and_means.mean_prize,
    outcomes_and_means.mean_of_dice,
    product_rule.at_least_one,
    product_rule.selections,
    product_rule.two_risks,
    spot_checks_and_median.missed_fault,
    spot_checks_and_median.median_and_mean,
    orders_and_patterns.orders,
    orders_and_patterns.pattern_chance,
    orders_and_patterns.mean_wait,
    trees_and_spread.two_stages,
    trees_and_spread.two_draws,
    trees_and_spread.chase,
    trees_and_spread.standard_deviation,
    trees_and_spread.standard_error,
    conditional_chances.given_total,
    conditional_chances.two_steps,
    mean_waits.first_success,
    mean_waits.first_step,
    mean_waits.who_first,
    wait_distribution.wait_spread,
    wait_distribution.still_waiting,
    long_run.long_run_share,
    long_run.ruin,
    inclusion_exclusion.either_or,
    inclusion_exclusion.multiples,
    inclusion_exclusion.all_faces,
    binomial_and_poisson.exact_hits,
    binomial_and_poisson.tail_of_hits,
    binomial_and_poisson.tries_needed,
    binomial_and_poisson.rare_hits,
    variance_of_sums.convolution,
    variance_of_sums.spread_of_sum,
    variance_of_sums.correlated_sum,
    normal_curve.chebyshev,
    normal_curve.normal_area,
    normal_curve.normal_count,
    backward_induction.rerolls,
    backward_induction.best_keep,
    dynamic_programming.two_boxes,
    dynamic_programming.luck_and_skill,
    optimal_stopping.break_even,
    optimal_stopping.two_rolls_ahead,
    chance_of_winning.safe_or_bold,
    chance_of_winning.lead_of_two,
    bayes_rule.two_way,
    bayes_rule.bayes,
    bayes_rule.odds_update,
    tests_and_intervals.p_value,
    tests_and_intervals.power,
    tests_and_intervals.interval_end,
    tests_and_intervals.sample_size,
    chi_square.chi_square_sum,
    chi_square.many_tests,
)
_REPLACEMENTS = (
    outcomes_and_means.unlike_dice,
    outcomes_and_means.scoring_faces,
    spot_checks_and_median.skewed_results,
    trees_and_spread.two_colours,
    trees_and_spread.error_of_share,
    conditional_chances.news_of_total,
    mean_waits.two_state_wait,
    wait_distribution.geometric_spread,
    inclusion_exclusion.overlapping_shares,
    variance_of_sums.repainted_dice,
    normal_curve.chebyshev_bound,
    normal_curve.normal_between,
    normal_curve.continuity_correction,
    backward_induction.moving_threshold,
    backward_induction.keep_or_roll_both,
    dynamic_programming.box_for_each_face,
    dynamic_programming.luck_in_a_game,
    optimal_stopping.bank_or_roll_on,
    chance_of_winning.better_plan,
    chance_of_winning.alternating_serves,
    tests_and_intervals.wald_end,
)
_ADDED = (
    urns.urn,
    urns.urn_tail,
    binomial_backwards.histogram,
    binomial_backwards.least_p,
    normal_rules.sigma_rules,
    normal_rules.normal_backwards,
    normal_rules.unknown_spread,
    normal_rules.prediction_interval,
    whole_tests.rejection_region,
    whole_tests.whole_test,
    whole_tests.two_sided_test,
    whole_tests.z_test,
    means.mean_interval,
    chi_square.chi_square_decision,
    beta_belief.beta_posterior,
    comparing_players.paired_t_test,
    comparing_players.welch_statistic,
    comparing_players.independence_test,
    continuous_waits.rest_of_wait,
    continuous_waits.later_arrival,
    continuous_waits.first_of_three,
    walkers.metropolis_stay,
    walkers.balanced_row,
    bags.urn_models,
    bags.last_hit,
    bags.unknown_bag,
    forecasts.total_variance,
    forecasts.mean_of_function,
    forecasts.regression_line,
    moving_shares.shares_after_steps,
)
# The book now teaches these in another chapter. Version 1's sheets find them where they were.
_MOVED = {"news_of_total": 5, "wald_end": 22, "sample_size": 22}
_SUCCESSORS = {family._replaces: family for family in _REPLACEMENTS}
_SECOND = (
    replace(family, chapter=_MOVED[family.name]) if family.name in _MOVED else family
    for family in (*(_SUCCESSORS.get(first, first) for first in _FIRST), *_ADDED)
)
VERSIONS = MappingProxyType({1: _FIRST, 2: tuple(sorted(_SECOND, key=attrgetter("chapter")))})


class _Newest(dict[str, Family]):
    """A family that has been replaced is no longer listed, but still answers to its name."""

    def __missing__(self, name: str) -> Family:
        return {family.name: family for family in _FIRST}[name]


FAMILIES = MappingProxyType(_Newest({family.name: family for family in VERSIONS[max(VERSIONS)]}))
"""Every family of the newest version by its name, in the order of the book."""


def families_of(chapters: Collection[int], version: int = max(VERSIONS)) -> list[Family]:
    """The families that practise these chapters. The summary stands for all before it."""
    wanted = {*chapters, *(range(SUMMARY) if SUMMARY in chapters else ())}
    return [family for family in VERSIONS[version] if family.chapter in wanted]


def family_named(name: object, version: int = max(VERSIONS)) -> Family:
    """The family of this version that has the name, or that has replaced the one with the name."""
    successors = {f._replaces.name: f for f in VERSIONS[version] if f._replaces}
    return one_of(name, successors | {f.name: f for f in VERSIONS[version]}, "topic")
