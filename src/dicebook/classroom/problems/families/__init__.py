"""The families of problems, a module for each chapter."""

from collections.abc import Collection
from types import MappingProxyType

from dicebook.classroom.problems.families import (
    backward_induction,
    bayes_rule,
    binomial_counts,
    chain_steps,
    chi_square,
    inclusion_exclusion,
    long_run,
    normal_curve,
    outcomes,
    patterns,
    product_rule,
    remaining_value,
    stopping,
    testing_code,
    tests_and_intervals,
    trees,
    variance_of_sums,
    wait_distribution,
    waiting,
    winning,
)
from dicebook.classroom.problems.family import Family

CHAPTERS = 21
SUMMARY = 6
# Homework picks its families by their places here, so a released version never changes.
VERSIONS = MappingProxyType(
    {
        1: (
            outcomes.two_dice,
            outcomes.mean_prize,
            outcomes.mean_of_dice,
            product_rule.at_least_one,
            product_rule.selections,
            product_rule.two_risks,
            testing_code.missed_fault,
            testing_code.median_and_mean,
            patterns.orders,
            patterns.pattern_chance,
            patterns.mean_wait,
            trees.two_stages,
            trees.two_draws,
            trees.chase,
            trees.standard_deviation,
            trees.standard_error,
            chain_steps.given_total,
            chain_steps.two_steps,
            waiting.first_success,
            waiting.first_step,
            waiting.who_first,
            wait_distribution.wait_spread,
            wait_distribution.still_waiting,
            long_run.long_run_share,
            long_run.ruin,
            inclusion_exclusion.either_or,
            inclusion_exclusion.multiples,
            inclusion_exclusion.all_faces,
            binomial_counts.exact_hits,
            binomial_counts.tail_of_hits,
            binomial_counts.tries_needed,
            binomial_counts.rare_hits,
            variance_of_sums.convolution,
            variance_of_sums.spread_of_sum,
            variance_of_sums.correlated_sum,
            normal_curve.chebyshev,
            normal_curve.normal_area,
            normal_curve.normal_count,
            backward_induction.rerolls,
            backward_induction.best_keep,
            remaining_value.two_boxes,
            remaining_value.luck_and_skill,
            stopping.break_even,
            stopping.two_rolls_ahead,
            winning.safe_or_bold,
            winning.lead_of_two,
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
    }
)
FAMILIES = MappingProxyType({family.name: family for family in VERSIONS[max(VERSIONS)]})
"""Every family of the newest version by its name, in the order of the book."""


def families_of(chapters: Collection[int], version: int = max(VERSIONS)) -> list[Family]:
    """The families that practise these chapters. The summary stands for all before it."""
    wanted = {*chapters, *(range(SUMMARY) if SUMMARY in chapters else ())}
    return [family for family in VERSIONS[version] if family.chapter in wanted]
