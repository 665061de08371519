"""Small chains against SymPy and every sequence of rolls, and the gaps of a table."""

import random
from fractions import Fraction
from functools import cache
from itertools import product
from math import inf

import numpy as np
import pytest

from dicebook import Refusal, chains, kniffel, throws
from dicebook.kniffel.turn import first_roll_cases
from dicebook.statistics.gaps import Rule, fill


@pytest.mark.parametrize(
    "pattern", ["".join(p) for n in (1, 2, 3, 4) for p in product("12", repeat=n)]
)
def test_every_short_sequence_of_a_die_with_three_sides(pattern):
    chain = chains.pattern_chain(pattern, sides=3)
    hits = sum(pattern in "".join(rolls) for rolls in product("123", repeat=6))
    assert chain.absorbed_within(6) == Fraction(hits, 3**6)
    overlaps = (k for k in range(1, len(pattern) + 1) if pattern[:k] == pattern[-k:])
    assert chain.expected_steps() == sum(3**k for k in overlaps)


@pytest.mark.parametrize(
    ("pattern", "sides", "mean"),
    [("66", 6, 42), ("６、５", 6, 36), ("121", 2, 10), ("12, 12", 12, 156), ("12,", 12, 12)],
)
def test_typed_sequences(pattern, sides, mean):
    assert chains.pattern_chain(pattern, sides=sides).expected_steps() == mean


@pytest.mark.parametrize(
    ("pattern", "sides"),
    [("", 6), ("67", 6), ("HT", 2), ("1.5", 6), ("-2", 6), ("12", 20), ("1" * 21, 6), (66, 6)],
)
def test_sequences_that_are_refused(pattern, sides):
    with pytest.raises(Refusal):
        chains.pattern_chain(pattern, sides=sides)


def any_chain(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 6)
    weights = [[rng.choice([0, 0, 0, 1, 2]) for _ in range(size)] for _ in range(size)]
    for row in weights:
        row[rng.randrange(size)] += 1
    return [[Fraction(w, sum(row)) for w in row] for row in weights]


@pytest.mark.parametrize("seed", range(60))
def test_any_chain_against_many_steps(seed):
    rows = any_chain(seed)
    matrix = np.array(rows, float)
    # Standing still half the time keeps the long run, and ends any period.
    limit = np.linalg.matrix_power((matrix + np.eye(len(rows))) / 2, 2**14)
    assert list(chains.long_run(rows, start=1).values()) == pytest.approx(limit[1], abs=1e-9)
    matrix[0], running, total = 0, np.arange(len(rows)) > 0, 0
    for _ in range(5000):
        total, running = total + running, matrix @ running
    expected = np.where(running > 1e-9, inf, total)
    assert list(chains.mean_waits(rows, [0]).values()) == pytest.approx(list(expected))


def test_an_unknown_target_or_too_many_states():
    with pytest.raises(Refusal, match="not one of the states"):
        chains.mean_waits([[1]], ["wet"])
    with pytest.raises(Refusal, match="30"):
        chains.long_run(np.eye(31))


@pytest.mark.parametrize("pattern", throws.Pattern)
def test_a_pattern_in_two_rolls_against_every_keep(pattern):
    @cache
    def after(keep):
        rest = throws.weights(5 - len(keep))
        hits = sum(w for throw, w in rest.items() if throws.pattern(keep + throw) == pattern)
        return Fraction(hits, sum(rest.values()))

    best = sum(w * max(map(after, throws.subsets(t))) for t, w in throws.weights(5).items()) / 7776
    assert (kniffel.probability(pattern, 1), kniffel.probability(pattern, 2)) == (after(()), best)
    cases = first_roll_cases(pattern, 2)
    assert sum(case.chance * case.outcomes for case in cases) == best * 7776
    assert all(after(case.keep) == case.chance for case in cases)


def test_every_choice_of_entries_in_a_two_by_two_table():
    """Just those that are settled are filled in, and rightly."""
    sums = {"r": "ab", "s": "cd", "u": "ac", "v": "bd"}
    rules = [Rule(k, tuple(v)) for k, v in [*sums.items(), ("t", "rs"), ("t", "uv")]]
    made_of = {cell: cell for cell in "abcd"} | sums | {"t": "abcd"}
    vectors = {key: [int(cell in cells) for cell in "abcd"] for key, cells in made_of.items()}
    truth = {key: Fraction(int(np.dot(v, [3, 5, 11, 17]))) for key, v in vectors.items()}
    for chosen in product([0, 1], repeat=9):
        given = [key for key, is_given in zip(truth, chosen, strict=True) if is_given]

        def rank(keys):
            return np.linalg.matrix_rank([[0] * 4, *(vectors[key] for key in keys)])

        settled = {key: truth[key] for key in truth if rank([*given, key]) == rank(given)}
        filling = fill({key: truth[key] for key in given}, rules)
        assert (filling.entries, filling.broken) == (settled, None)
