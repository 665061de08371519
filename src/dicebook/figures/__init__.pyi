from .best_play import bank_map, decision_tree, game_scores, thresholds_by_lead
from .binomial import poisson_limit, turns_needed
from .fairness import fair_statistics, wolf_counts
from .five_alike import chance_ladder, next_roll_chance, running_estimate, turn_tree, waiting_time
from .inclusion_exclusion import alternating_sums, straight_hands
from .inference import interval_coverage, two_errors
from .kniffel_scores import chances_by_need, score_chances
from .large_numbers import bars_and_curve, luck_over_time, normal_areas
from .long_run import forgotten_start, ruin_chances
from .one_throw import box_shares, bust_chances, pattern_counts, sixes_balance, throw_scores
from .picture import Picture
from .state_diagrams import chain_diagram, state_diagram
from .tree import tree_diagram
from .variance import card_covariances, spread_spiral

__all__ = [
    "Picture",
    "alternating_sums",
    "bank_map",
    "bars_and_curve",
    "box_shares",
    "bust_chances",
    "card_covariances",
    "chain_diagram",
    "chance_ladder",
    "chances_by_need",
    "decision_tree",
    "fair_statistics",
    "forgotten_start",
    "game_scores",
    "interval_coverage",
    "luck_over_time",
    "next_roll_chance",
    "normal_areas",
    "pattern_counts",
    "poisson_limit",
    "ruin_chances",
    "running_estimate",
    "score_chances",
    "sixes_balance",
    "spread_spiral",
    "state_diagram",
    "straight_hands",
    "thresholds_by_lead",
    "throw_scores",
    "tree_diagram",
    "turn_tree",
    "turns_needed",
    "two_errors",
    "waiting_time",
    "wolf_counts",
]
