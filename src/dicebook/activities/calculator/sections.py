"""The sections of the book that results link to."""

from dicebook.activities.calculator.result import Section
from dicebook.wording.sentences import N_

OUTCOMES = Section(
    "scoring/01-kniffel.html#outcomes-and-events", N_("Chapter 1 explains counting outcomes.")
)
BEST_KEEP = Section(
    "decisions/15-what-to-keep.html#five-dice-any-box",
    N_("Chapter 15 explains how the best keep is found."),
)
GEOMETRIC = Section(
    "chain/08-waiting.html#the-last-die", N_("Chapter 8 explains the wait for a first hit.")
)
MEAN_WAIT = Section(
    "chain/08-waiting.html#four-equations", N_("Chapter 8 explains the equations for a mean wait.")
)
LONG_RUN = Section(
    "chain/10-never-banks.html#the-distribution-that-stays",
    N_("Chapter 10 explains a chain's long run."),
)
BINOMIAL = Section(
    "sums/12-bonus.html#at-least-at-most", N_("Chapter 12 explains the binomial distribution.")
)
TRIES = Section(
    "sums/12-bonus.html#how-many-tries-are-needed",
    N_("Chapter 12 explains how to work backwards from a chance."),
)
POISSON = Section(
    "sums/12-bonus.html#the-poisson-distribution",
    N_("Chapter 12 explains the Poisson distribution."),
)
NORMAL = Section(
    "sums/14-how-long.html#the-normal-curve", N_("Chapter 14 explains the normal curve.")
)
TABLE = Section(
    "data/19-cheating.html#count-the-crowd", N_("Chapter 19 explains the two-way table.")
)
TREE = Section(
    "data/19-cheating.html#turn-the-tree-round", N_("Chapter 19 explains how to turn a tree round.")
)
TEST = Section(
    "data/20-too-many-sixes.html#a-rule-fixed-in-advance",
    N_("Chapter 20 explains tests and their two errors."),
)
INTERVAL = Section(
    "data/22-how-loaded.html#which-chances-fit", N_("Chapter 22 explains confidence intervals.")
)
URN = Section(
    "further/24-dice-from-a-bag.html#how-many-are-red",
    N_("Chapter 24 explains drawing from an urn."),
)
PREDICTION = Section(
    "data/22-how-loaded.html#from-the-chance-to-the-share",
    N_("Chapter 22 explains prediction intervals."),
)
MEANS = Section(
    "data/23-who-plays-best.html#an-interval-for-a-mean",
    N_("Chapter 23 explains Student's t for means."),
)
