"""An argument of the wrong type is refused with a `ValueError`, as the reference promises."""

import inspect
from fractions import Fraction

import numpy as np
import pytest

from dicebook import (
    Distribution,
    Refusal,
    activities,
    chains,
    classroom,
    figures,
    kniffel,
    show,
    throws,
    zehntausend,
)
from dicebook.spreadsheets.sources import SAMPLE

JUNK = [None, 2.5, -1, "x", b"x", object(), [None], {"x": None}, [[None]]]
SMALL = zehntausend.Rules(target=500)
LAST_BOX = kniffel.Position(list(kniffel.Box)[:-1])
GAMES = kniffel.simulate_greedy(2, seed=1)
FAIR = [Fraction(1, 6)] * 6
# A sound value for each parameter, by its name.
SOUND = {
    "answer": 1,
    "answers": {"?": ["a", "!"]},
    "banked": 0,
    "box": "chance",
    "branches": {"a": 1},
    "cells": {"a": {"x": 1}},
    "chance": 0.5,
    "chances": FAIR,
    "comparison": classroom.compare_counts([5] * 6),
    "counts": [5] * 6,
    "data": b"3,5",
    "degrees": 5,
    "dice": 5,
    "drawn": 0,
    "event": lambda throw: 6 in throw,
    "first": [1, 2],
    "games": 2,
    "good": 0,
    "greedy": GAMES,
    "header": ["a"],
    "hits": 1,
    "keep": "1",
    "labels": tuple("123456"),
    "matrix": [[0.5, 0.5], [0, 1]],
    "mean": 1,
    "mine": 0,
    "name": "a.csv",
    "need": 20,
    "observed": [5] * 6,
    "path": SAMPLE,
    "pattern": "66",
    "perfect": GAMES,
    "position": LAST_BOX,
    "question": "?",
    "questions": {"?": ["a"]},
    "rolls": 1,
    "rolls_left": 1,
    "rows": [[1]],
    "scores": Distribution({1: 1}),
    "second": [3, 5],
    "side": "more",
    "situation": zehntausend.Situation(SMALL, (0, 0), throw=(1, 1, 2, 3, 5)),
    "statistic": 1,
    "step": 1,
    "steps": 1,
    "targets": [1],
    "text": "3",
    "theirs": 0,
    "thresholds": [300] * 5,
    "throw": "11235",
    "throws": ["11235"] * 20,
    "total": 0,
    "trials": 10,
    "turn_total": 0,
    "values": [1, 2],
    "x": 1,
}
PARTICULAR = {
    "Distribution": {"chances": {1: 1}},
    "Homework": {"chapters": [1], "problems": 1, "secret": "a"},
    "IntervalStack": {"throws": 100},
    "Rules": {"label": "A"},
    "chart": {"data": {1: 1}},
    "check_formula": {"letters": "p"},
    "detection_chance": {"throws": 10},
    "hypergeometric": {"total": 1},
    **{name: {"target": 0.5} for name in ("least_chance", "least_trials", "most_trials")},
}
# The junk that is sound for a parameter, by its name. So is a parameter's default.
NO_JUNK = {
    "answer": [2.5, -1],
    "caption": ["x"],
    "header": [[None], {"x": None}, [[None]]],  # anything can be a heading or a cell
    "label": ["x"],
    "letters": ["x"],
    "mean": [2.5],
    "name": ["x"],
    "names": ["x", {"x": None}],  # a pasted list of one, and a dictionary's keys
    "need": [-1],
    "question": ["x"],
    "rows": [[[None]]],
    "secret": ["x"],
    "seed": [None],
    "statistic": [2.5],
    "x": [2.5],
    "x_label": ["x"],
    "y_label": ["x"],
}
# What a student types is judged and never refused.
TYPED = {"check_answer": {"text": ["x"]}, "check_formula": {"text": ["x"]}}


def exported(module):
    """The functions, and the classes that check what they are given."""
    found = (getattr(module, name) for name in module.__all__)
    checking = (
        *("AbsorbingChain", "BinomialTest", "Comparison", "Cup", "Game", "Geometric"),
        *("Homework", "MarkovChain", "Position", "Rules", "TwoWayTable"),
    )
    return [
        item
        for item in found
        if callable(item)
        and (
            inspect.isfunction(inspect.unwrap(item))
            or item.__name__ in checking
            or (module is activities and item is not activities.Activity)
        )
    ]


def methods(thing):
    names = (name for name in dir(type(thing)) if not name.startswith("_"))
    return [getattr(thing, n) for n in names if inspect.isfunction(getattr(type(thing), n))]


def refuses_junk(function, extra):
    parameters = inspect.signature(function).parameters
    known = SOUND | extra | PARTICULAR.get(function.__name__, {})
    sound = {
        name: known[name]
        for name, parameter in parameters.items()
        if name in known or parameter.default is parameter.empty
    }
    function(**sound)
    no_junk = NO_JUNK | TYPED.get(function.__name__, {})
    accepted = [
        (name, junk)
        for name, parameter in parameters.items()
        for junk in JUNK
        if accepts(function, sound | {name: junk})
        and junk not in (parameter.default, *no_junk.get(name, ()))
    ]
    assert not accepted


def accepts(function, arguments):
    try:
        function(**arguments)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(
    "function",
    [
        *(
            f
            for m in (throws, kniffel, chains, classroom, activities, figures)
            for f in exported(m)
        ),
        Distribution,
        show.chart,
        show.sheet,
        show.table,
    ],
    ids=lambda function: f"{function.__module__}.{function.__name__}",
)
def test_functions(function):
    refuses_junk(function, {})


@pytest.mark.parametrize("function", exported(zehntausend), ids=lambda f: f.__name__)
def test_functions_of_zehntausend(function):
    refuses_junk(function, {"rules": SMALL})


@pytest.mark.parametrize(
    "make",
    [
        kniffel.solve,
        lambda: kniffel.solve_target(LAST_BOX),
        lambda: zehntausend.solve_turn(SMALL),
        lambda: zehntausend.solve_duel(SMALL),
        lambda: chains.AbsorbingChain(SOUND["matrix"]),
    ],
)
def test_methods_of_solutions(make):
    for method in methods(make()):
        if inspect.signature(method).parameters:
            refuses_junk(method, {})


@pytest.mark.parametrize("activity", [activities.RollFive, activities.WaitingTime])
def test_numpy_integers_are_integers(activity):
    assert activity(np.int64(2)).html() == activity(2).html()
