"""The stepper and the settling chain."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy as sp
from playing import play, text, view

from dicebook import Refusal, activities, chains
from dicebook.activities.chains import crowd
from website.browser.host import revive

WEATHER = chains.MarkovChain(
    [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0, 0.5, 0.5]],
    ["sun", "<i>", "rain"],
    {"sun": 0.5, "rain": 0.5},
)


def journeys(stepper):
    """How many dots travel from each circle to each."""
    root = view(stepper)
    centres = [complex(float(c["cx"]), float(c["cy"])) for c in root.select(".db-state")]

    def state(x, y):
        return min(range(len(centres)), key=lambda i: abs(centres[i] - complex(float(x), float(y))))

    paths = (dot["d"].split() for dot in root.select(".db-staying, .db-leaving"))
    return Counter((state(*steps[-2:]), state(*steps[1:3])) for steps in paths)


def test_the_stepper_shows_the_kniffel_chain_at_every_roll():
    stepper = activities.ChainStepper()
    for rolls in range(1, 31):
        shown = re.findall(r"([\d.]+)%", text(play(stepper, "step", 1), ".db-state-caption"))
        exact = [100 * float(chance) for chance in chains.matching_distribution(rolls)]
        assert list(map(float, shown)) == pytest.approx(exact, abs=0.05)
    assert text(play(stepper, "step", 1)) == text(play(stepper, "rolls", 30))


def test_the_dots_take_the_arrows_in_proportion():
    stepper = play(activities.ChainStepper(WEATHER), "step", 1)
    assert journeys(stepper) == {(0, 0): 30, (0, 1): 15, (0, 2): 5, (2, 1): 25, (2, 2): 25}
    assert not journeys(play(stepper, "step", -1))
    assert view(stepper).select_one(".db-sitting")["d"].count("M") == 100


def test_the_ways_into_a_state_add_up():
    stepper = play(play(activities.ChainStepper(WEATHER), "step", 1), "explain", 1)
    assert (
        text(stepper, ".db-wrapping + .db-scroll td") == "50.0% × 0.6 = 30.0% 0% × 0.3 = 0% 30.0%"
    )
    assert len(view(stepper).select(".db-chosen")) == 2


@pytest.mark.parametrize("size", range(1, 9))
def test_the_dots_keep_close_to_the_distribution(size):
    rng = np.random.default_rng(size)
    for _ in range(10):
        weights = rng.random((size, size)) ** 4 * (rng.random((size, size)) < 0.6)
        weights += np.eye(size) * rng.choice([0.001, 5])
        rows = (weights / weights.sum(axis=1, keepdims=True)).tolist()
        start = rng.dirichlet(np.ones(size)).tolist()
        counts = crowd.apportion(start)
        for shares in crowd.follow(start, rows, 30)[1:]:
            flows = np.array(crowd.move(counts, rows, shares))
            assert flows.sum(axis=1).tolist() == counts
            assert not flows[weights == 0].any()
            counts = flows.sum(axis=0).tolist()
            assert counts == pytest.approx([100 * share for share in shares], abs=3)


@pytest.mark.parametrize(
    "arguments",
    [
        (WEATHER,),
        (WEATHER, None, "rain"),
        (chains.matching_chain(8, 20),),
        (np.random.default_rng(1).dirichlet(np.ones(4), 4), [(0, 0), None, 2.5, "a"]),
        (None, None, 3),
        ([[1]],),
    ],
)
def test_the_reader_s_chain_reaches_the_website_unchanged(arguments):
    stepper = activities.ChainStepper(*arguments)
    revived = revive("ChainStepper", view(stepper)["data-arguments"])
    assert revived.html() == stepper.html()
    assert play(revived, "step", 1).html() == play(stepper, "step", 1).html()
    assert "<i>" not in stepper.html()
    assert len(stepper.html()) < 40_000


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((chains.matching_chain(9),), "room for 8 states, and this chain has 9"),
        ((chains.matching_chain(3, sp.Symbol("s")),), "plain numbers"),
        ((np.eye(2), [1, "1"]), "same name"),
    ],
)
def test_chains_that_the_stepper_cannot_show(arguments, words):
    with pytest.raises(Refusal, match=words):
        activities.ChainStepper(*arguments)


def test_every_pattern_of_arrows_gets_its_true_fate():
    dice = [(0,) * 6, (1,) * 6, (2,) * 6, (0, 1, 1) * 2, (0, 2) * 3, (1, 1, 2) * 2, (0, 1, 2) * 2]
    settling = play(activities.SettlingChain(), "step")
    for chosen in product(dice, repeat=3):
        settling._faces = sum(chosen, ())
        settling.act("stop")
        matrix = np.array([[die.count(j) / 6 for j in range(3)] for die in chosen])
        far = np.linalg.matrix_power(matrix, 1000)
        if np.allclose(far, far[0]):
            shares = re.search(r"close in on the shares (.*?)\.", settling.message)[1].split(", ")
            assert [float(Fraction(share)) for share in shares] == pytest.approx(far[0])
        else:
            traps = np.linalg.matrix_rank(matrix - np.eye(3)) < 2
            assert ("separate traps" if traps else "round and round") in settling.message


def test_editing_a_face_moves_the_crowds_at_once():
    settling = play(activities.SettlingChain("cycle"), "step")
    assert text(settling, ".db-settling > :last-child td") == "0% 100% 0% 0% 0% 100% 100% 0% 0%"
    assert text(play(settling, "face", "7")).startswith("From B, a 2 leads to A. The crowds close")
    assert text(settling, ".db-settling > :last-child td") == "0% 100% 0% 16.7% 0% 83.3% 100% 0% 0%"
    assert not view(settling).select("[aria-pressed=true]")


def test_a_run_takes_ten_steps_unless_it_is_stopped():
    settling = play(activities.SettlingChain(), "run")
    assert "After 10 steps" in text(settling)
    settling.act("run")
    settling.act("work")
    assert "After 12 steps" in text(play(settling, "stop"))
    for _ in range(6):
        play(settling, "run")
    assert "After 60 steps" in text(settling)
    assert text(play(settling, "restart")) == text(activities.SettlingChain())
