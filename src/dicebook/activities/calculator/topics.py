"""Every question, by topic. Links and saved work hold these names, so they never change."""

from types import MappingProxyType

from dicebook.activities.calculator import (
    binomial,
    dice,
    intervals,
    kniffel,
    markov,
    means,
    named_counts,
    normal,
    sequences,
    testing,
    trees,
)
from dicebook.wording.sentences import N_

TOPICS = (
    (N_("Dice"), {"dice": dice.NOTATION, "kniffel": kniffel.TURN, "sequence": sequences.WAIT}),
    (
        N_("Distributions"),
        {
            "binomial": binomial.BINOMIAL,
            "urn": named_counts.URN,
            "geometric": named_counts.GEOMETRIC,
            "poisson": named_counts.POISSON,
            "normal": normal.NORMAL,
        },
    ),
    (
        N_("Tests and intervals"),
        {
            "test": testing.TEST,
            "interval": intervals.FOR_A_CHANCE,
            "prediction": intervals.FOR_A_COUNT,
            "mean": means.ONE_MEAN,
            "means": means.TWO_MEANS,
        },
    ),
    (N_("Trees and chains"), {"tree": trees.TREE, "table": trees.TABLE, "chain": markov.CHAIN}),
)
QUESTIONS = MappingProxyType({name: q for _label, topic in TOPICS for name, q in topic.items()})
