"""The families that version 2 has added: no shortcut earns the mark, and their tables are true."""

import re
from collections import Counter
from functools import cache
from math import ceil
from types import SimpleNamespace

import pytest
from oracles import SHORTCUTS
from oracles.exams import table_z, tails
from scipy import stats

from dicebook.classroom import FAMILIES
from dicebook.classroom.problems.families import VERSIONS
from dicebook.language import LANGUAGES, translations
from dicebook.wording.catalogue import translated_by

SEEDS = 200
FIRST = {family.name for family in VERSIONS[1]}
ADDED = {f.name: f for f in VERSIONS[2] if FIRST.isdisjoint(f._names)}
WITH_CHOICES = [n for n, f in ADDED.items() if any(part.choices for part in f.problem(0).parts)]
TESTS = ["whole_test", "two_sided_test", "z_test", "mean_interval", "chi_square_decision"]


@cache
def problems(name, language="en"):
    with translated_by(translations(language)):
        return list(map(ADDED[name].problem, range(SEEDS if language == "en" else 40)))


def chosen(part):
    return part.choices[int(part.answer) - 1]


def earns_the_mark(part, value):
    # Reading an answer is slow, and one that is far off is never right.
    is_near = abs(value - part.answer) < abs(part.answer) / 50
    return is_near and part.check(f"{float(value):.9g}").correct


def test_every_family_has_its_shortcuts_listed():
    assert {name for name, _place in SHORTCUTS} == set(ADDED)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "place"), SHORTCUTS)
def test_no_wrong_method_does_better_than_luck(name, place):
    found = [(p.parts[place], SimpleNamespace(**p.given)) for p in problems(name)[: SEEDS // 2]]
    for label, method in SHORTCUTS[name, place].items():
        share = sum(earns_the_mark(part, method(given)) for part, given in found) / len(found)
        # The nearest entry is right now and then, or the second nearest would always be.
        assert share <= (1 / 4 if "nearest" in label else 1 / 20), label


@pytest.mark.parametrize("name", WITH_CHOICES)
def test_neither_its_place_nor_its_length_gives_the_right_sentence_away(name):
    for place, first in enumerate(problems(name)[0].parts):
        if not first.choices:
            continue
        places = Counter(problem.parts[place].answer for problem in problems(name))
        assert len(places) == len(first.choices)
        assert max(places.values()) < 1.4 * SEEDS / len(places)
        for language in LANGUAGES:
            parts = [problem.parts[place] for problem in problems(name, language)]
            longest = sum(max(part.choices, key=len) == chosen(part) for part in parts)
            assert longest < len(parts) / 2, language


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *((name, "Reject H₀") for name in TESTS),
        ("whole_test", "On the left"),
        ("prediction_interval", "outside"),
    ],
)
def test_either_verdict_and_either_side_is_right_about_half_the_time(name, words):
    rights = (" ".join(chosen(p) for p in problem.parts if p.choices) for problem in problems(name))
    assert 0.38 < sum(words in right for right in rights) / SEEDS < 0.62


def test_the_data_often_point_to_the_wrong_side():
    given = [SimpleNamespace(**problem.given) for problem in problems("whole_test")]
    assert sum((g.seen > g.trials * g.chance) != (g.side == "more") for g in given) > SEEDS / 6


@pytest.mark.parametrize("name", ["rejection_region", "whole_test", "two_sided_test"])
def test_the_binomial_table_is_true_and_has_the_entries_that_decide_in_any_place(name):
    places = Counter()
    for problem in problems(name):
        g = SimpleNamespace(**problem.given)
        table = dict(re.findall(r"P\(X\xa0≤\xa0(\d+)\)\xa0≈\xa0(\d\.\d{4})\b", problem.question))
        assert len(table) == 10
        for count, entry in table.items():
            assert entry == f"{tails(g.trials, g.chance, 'fewer')[int(count)]:.4f}"
        for sign, count, tail in re.findall(r"(?m)^P\(X (.) (\d+)\).* (\S+)\.$", problem.solution):
            row = float(table[str(int(count) - (sign == "≥"))])
            assert float(tail) == pytest.approx(1 - row if sign == "≥" else row)
        part = next(part for part in problem.parts if part.bound)
        places[list(table).index(str(part.answer - (part.bound == "at least")))] += 1
    assert max(places.values()) < SEEDS / 2.5


@pytest.mark.parametrize(
    ("name", "pattern", "true"),
    [
        ("normal_backwards", r"Φ\((\S+)\)\xa0≈\xa0(0\.\d+)", lambda _g, area: table_z(area)),
        (
            "mean_interval",
            r"(\S+)\xa0\(df\xa0=\xa0(\d+)\)",
            lambda g, row: round(stats.t.interval(float(g["confidence"]), row)[1], 3),
        ),
        (
            "chi_square_decision",
            r"(\S+)\xa0\(df\xa0=\xa0(\d+)\)",
            lambda g, row: round(stats.chi2.isf(float(g["level"]), row), 2),
        ),
    ],
)
def test_the_other_tables_are_true_and_have_the_entry_that_the_solution_uses(name, pattern, true):
    for problem in problems(name)[:40]:
        entries = re.findall(pattern, problem.question)
        assert [float(e) for e, _row in entries] == [
            true(problem.given, float(r)) for _e, r in entries
        ]
        assert any(entry.rstrip("0") in problem.solution for entry, _row in entries)


def test_a_histogram_s_line_has_its_value_a_block_for_three_percent_and_the_percentage():
    for problem in problems("histogram"):
        rows = re.findall(r"(?m)^(\d): (█*) ?(\d+\.\d)%$", problem.setting)
        assert [int(value) for value, *_rest in rows] == list(range(problem.given["count"] + 1))
        for (_value, blocks, percent), bar in zip(rows, problem.given["bars"], strict=True):
            assert float(percent) == pytest.approx(100 * bar)
            assert abs(3 * len(blocks) - float(percent)) <= 1.5
            assert len(blocks) <= 14


def test_a_least_chance_that_is_rounded_up_to_three_digits_is_right():
    for problem in problems("least_p"):
        unit = 1000 if problem.answer >= 0.1 else 10_000
        assert problem.check(f"p ≥ {ceil(problem.answer * unit) / unit}").correct, problem


def test_a_z_from_a_standard_deviation_of_three_digits_is_right():
    for problem in map(FAMILIES["z_test"].problem, range(100)):
        n, p, seen = (problem.given[name] for name in ("trials", "chance", "seen"))
        spread = float(f"{float(n * p * (1 - p)) ** 0.5:.3g}")
        assert problem.parts[0].check(f"{float(seen - n * p) / spread:.2f}").correct


def test_a_region_that_is_typed_as_a_range_is_asked_about():
    assert FAMILIES["whole_test"].problem(11).parts[2].check("0-43").unclear
