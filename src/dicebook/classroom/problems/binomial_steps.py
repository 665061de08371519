"""The worked lines for a few terms of a binomial distribution."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.classroom.problems.calculation import sum_of, ways, worked
from dicebook.statistics.binomial import binomial
from dicebook.wording.sentences import _


def binomial_steps(trials: int, chance: Fraction, counts: Sequence[int]) -> list[str]:
    """A line for the chance of each of the `counts`, and one for their sum if there are several."""
    hits, miss = binomial(trials, chance), 1 - chance
    terms = [hits[count] for count in counts]
    lines = [
        worked("{} × {}^{} × {}^{}", ways(trials, k), chance, k, miss, trials - k, result=hits[k])
        for k in counts
    ]
    return [
        _("The chance of a count is its number of paths, times the chance of one path."),
        *lines,
        *([worked(sum_of("{}", len(terms)), *terms, result=sum(terms))] if terms[1:] else []),
    ]
