import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
import sympy as sp

from dicebook import Refusal
from dicebook.chains import AbsorbingChain, MarkovChain, lifting

n, p, q = sp.symbols("n p q")
HALF = sp.Rational(1, 2)
WEATHER = {"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 0.6, "wet": 0.4}}
LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


def floats(matrix):
    return np.array(matrix, float)


def test_every_pattern_of_arrows_on_three_states_against_the_null_space():
    patterns = [row for row in product((0, 1), repeat=3) if any(row)]
    for arrows in product(patterns, repeat=3):
        weights = np.array(arrows) * [[1, 2, 4], [3, 1, 5], [2, 7, 1]]
        matrix = sp.Matrix([[sp.Rational(w, sum(row)) for w in row] for row in weights.tolist()])
        first, *others = (matrix.T - sp.eye(3)).nullspace()
        if others:
            with pytest.raises(Refusal, match="more than one stationary distribution"):
                MarkovChain(matrix).stationary_distribution()
        else:
            assert MarkovChain(matrix).stationary_distribution() == first.T / sum(first)


def test_symbols_and_roots():
    chain = MarkovChain([[1 - p, p], [q, 1 - q]], start=[q, 1 - q])
    assert chain.stationary_distribution() == sp.Matrix([[q, p]]) / (p + q)
    assert sp.expand(
        chain.distribution(2) - sp.Matrix([[q, 1 - q]]) * chain.matrix**2
    ).is_zero_matrix
    root = 1 / sp.sqrt(2)
    resting = MarkovChain([[1 - root, root], [1, 0]]).stationary_distribution()
    assert float(resting[0]) == pytest.approx(1 / (1 + 0.5**0.5))
    with pytest.raises(Refusal, match="cannot be simulated"):
        chain.simulate(3)


def test_a_zero_in_disguise_is_no_arrow():
    nothing = (p + 1) ** 2 - p**2 - 2 * p - 1
    assert AbsorbingChain([[1 - nothing, nothing], [p, 1 - p]]).absorbing == (0,)


@pytest.mark.parametrize(
    "start",
    [
        {"wet": 0.75, "dry": 0.25},
        [0.25, 0.75],
        (Fraction(1, 4), " 3/4"),
        [Decimal("0.25"), "0.75"],
        np.array([0.25, 0.75]),
        sp.Matrix([[1, 3]]) / 4,
    ],
)
def test_a_start_may_be_a_distribution(start):
    chain = MarkovChain(WEATHER, start=start)
    assert chain.distribution(1, labelled=True) == {
        "dry": Fraction(13, 20),
        "wet": Fraction(7, 20),
    }
    assert MarkovChain(chain.matrix, chain.states, chain.start).distribution(0)[1] == Fraction(3, 4)


def test_a_pair_that_names_a_state_is_that_state():
    assert MarkovChain(sp.eye(2), [(0, 1), (1, 0)], start=(1, 0)).distribution(0)[1] == 1


@pytest.mark.parametrize("start", [[1, 1], [-1, 2], [1], {"dry": 0.5}, "fog", 0, [[1], [0]]])
def test_what_is_no_start(start):
    with pytest.raises(Refusal, match=r"The start must be|An entry is"):
        MarkovChain(WEATHER, start=start)


@pytest.mark.parametrize("entry", ["1/0", "1e9", True, float("nan"), float("inf"), 1e300, sp.I, 1j])
def test_what_is_no_chance(entry):
    with pytest.raises(Refusal):
        MarkovChain([[entry]])


def test_a_wait_from_a_spread_start_is_a_mixture():
    rows = [[HALF, HALF, 0], [HALF / 2, HALF / 2, HALF], [0, 0, 1]]
    weights = [sp.Rational(k, 6) for k in (1, 2, 3)]
    spread, parts = (
        AbsorbingChain(rows, start=weights),
        [AbsorbingChain(rows, start=i) for i in range(3)],
    )
    for measure in (
        AbsorbingChain.expected_steps,
        lambda chain: chain.variance_steps() + chain.expected_steps() ** 2,
        lambda chain: chain.absorbed_at(0),
        lambda chain: chain.absorbed_within(n).subs(n, 4),
    ):
        assert measure(spread) == sum(w * measure(c) for w, c in zip(weights, parts, strict=True))


def test_labelled_matrices():
    chain = AbsorbingChain(
        {"won": {"won": 1}, "on": {"on": 0.5, "won": 0.2, "lost": 0.3}, "lost": {"lost": 1}}
    )
    assert chain.fundamental_matrix(labelled=True) == {"on": {"on": 2}}
    ends = {"won": Fraction(2, 5), "lost": Fraction(3, 5)}
    assert chain.absorption_probabilities(labelled=True) == {"on": ends}


def test_a_chain_that_is_over_before_it_starts():
    chain = AbsorbingChain([[1]])
    assert (chain.expected_steps(), chain.variance_steps()) == (0, 0)
    assert chain.fundamental_matrix().shape == (0, 0)
    assert chain.absorption_probabilities().shape == (0, 1)
    assert chain.stationary_distribution() == sp.ones(1, 1)


def test_a_simulation_follows_the_start_and_the_rows():
    chain = MarkovChain([[0, 0.25, 0.75], [1, 0, 0], [0.5, 0.5, 0]], "abc", {"b": 0.2, "c": 0.8})
    path = chain.simulate(30_000, seed=1)
    assert len(path) == 30_001
    assert path[:50] == chain.simulate(49, seed=1) != chain.simulate(49, seed=2)
    moves, visits = Counter(pairwise(path)), Counter(path[:-1])
    seen = np.array([[moves[a, b] / visits[a] for b in "abc"] for a in "abc"])
    assert seen == pytest.approx(floats(chain.matrix), rel=0.05)
    starts = Counter(chain.simulate(0, seed)[0] for seed in range(500))
    assert starts == pytest.approx({"b": 100, "c": 400}, abs=30)


def test_snakes_and_ladders_against_numpy():
    board = np.zeros((101, 101))
    for square, face in product(range(101), range(1, 7)):
        end = square + face if square + face <= 100 else square
        board[square, (LADDERS | SNAKES).get(end, end)] += 1 / 6
    chain, visits = AbsorbingChain(board), np.linalg.inv(np.eye(100) - board[:100, :100])
    means = visits.sum(axis=1)
    assert float(chain.expected_steps()) == pytest.approx(means[0])
    assert float(chain.variance_steps()) == pytest.approx(
        2 * visits[0] @ means - means[0] - means[0] ** 2
    )
    assert np.allclose(floats(chain.fundamental_matrix()), visits)
    assert np.allclose(floats(chain.distribution(40)), np.linalg.matrix_power(board, 40)[0])
    with pytest.raises(Refusal, match="at most 50 transient states"):
        chain.absorbed_within(n)


def test_the_largest_chain():
    """Ehrenfest's urn, whose stationary distribution is binomial."""
    balls = 199
    rows = [
        {j: Fraction(ways, balls) for j, ways in ((k - 1, k), (k + 1, balls - k)) if ways}
        for k in range(balls + 1)
    ]
    resting = MarkovChain(rows).stationary_distribution()
    assert list(resting * 2**balls) == [sp.binomial(balls, k) for k in range(balls + 1)]


def test_a_result_too_long_to_print_is_rounded_last_of_all():
    stay = 0.123456789012347
    chain = AbsorbingChain([[stay, 1 - stay], [0, 1]])
    assert "e-273" in str(chain.distribution(300))
    assert str(chain.absorbed_within(300)) == "1.00000000000000"
    assert float(str(chain.absorbed_at(300))) == pytest.approx(stay**299 * (1 - stay), 1e-9, 0)
    assert chain.distribution(200)[0] == chain.matrix[0, 0] ** 200


def test_a_small_chain_s_steps_are_limited_by_their_digits():
    rows = [[Fraction(1, 10**999 + i + 3 * j) for j in range(3)] for i in range(4)]
    with pytest.raises(Refusal, match=r"from 0 to \d\d, not 1000"):
        MarkovChain([[*row, 1 - sum(row)] for row in rows]).distribution(1000)


def test_large_chains_refuse_what_would_take_minutes():
    matrix = np.random.default_rng(1).random((110, 110))
    matrix[-1, :-1] = 0
    chain = AbsorbingChain(matrix / matrix.sum(axis=1, keepdims=True))
    with pytest.raises(Refusal, match="would be too long"):
        chain.fundamental_matrix()
    with pytest.raises(Refusal, match=r"from 0 to \d{3}, not 1000"):
        chain.distribution(1000)
    with pytest.raises(Refusal, match="at most 50 states"):
        MarkovChain([{0: p, 1: 1 - p}] * 51)


@pytest.mark.parametrize("largest", [3, 2**27 - 1, 10**30])
def test_lifting_solves_exactly(largest):
    rng = random.Random(largest)
    for size in range(1, 9):
        a, b = (
            np.array(
                [[rng.randint(-largest, largest) for _ in range(k)] for _ in range(size)], object
            )
            for k in (size, 2)
        )
        if sp.Matrix(a).det():
            numerators, common = lifting.solve_whole(a, b)
            assert common > 0
            assert (a @ numerators == b * common).all()


def test_lifting_takes_another_prime_if_the_first_divides_the_determinant():
    prime = sp.prevprime(lifting._SMALL)
    assert AbsorbingChain(
        [[1 - Fraction(prime, 2**30), Fraction(prime, 2**30)], [0, 1]]
    ).expected_steps() == Fraction(2**30, prime)
