"""Every family, over hundreds of seeds."""

import re
from collections import Counter
from functools import cache
from math import comb, exp, factorial, log, sqrt
from statistics import NormalDist

import problem_oracles
import pytest
from notations import wrong_texts
from pseudo_locale import catalogue, unmarked

from dicebook import Refusal, classroom
from dicebook.classroom.homework.homework import MAX_PROBLEMS, MAX_VARIANTS
from dicebook.language import LANGUAGES, translations
from dicebook.wording.catalogue import translated_by

SEEDS = range(300)
every_family = pytest.mark.parametrize("name", classroom.FAMILIES)
NAMES = {"C": comb, "Φ": NormalDist().cdf, "log": log, "exp": exp, "sqrt": sqrt, "f": factorial}
AS_PYTHON = {
    r"(?<=\d),(?=\d{3})": "",
    "[⁰¹²³⁴-⁹]+": lambda m: "**" + m[0].translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")),
    r"√([\d.]+)": r"sqrt(\1)",
    "√": "sqrt",
    r"(\d+)!": r"f(\1)",
    "×": "*",
    "÷": "/",
    "−": "-",
}


@cache
def problems(name):
    return [classroom.FAMILIES[name].problem(seed) for seed in SEEDS]


def distinct_problems(name):
    return dict.fromkeys(problems(name))


def value_of(side):
    for sign, python in AS_PYTHON.items():
        side = re.sub(sign, python, side)
    return eval(side, NAMES)


def worked_lines(problem):
    return [line for line in problem.solution.splitlines() if line[-1] not in ".:。："]


def calculations(problem):
    return [list(map(value_of, re.split(" [=≈] ", line))) for line in worked_lines(problem)]


def as_printed(sign, side):
    """What is equal to a side of a line, or rounds to it."""
    if sign == "=":
        return pytest.approx(value_of(side), rel=1e-12, abs=1e-15)
    # A difference of two entries in the table of Φ may be off by one in the last place.
    units = 1 if " − " in side else 0.5
    return pytest.approx(
        value_of(side),
        abs=1.0001 * units / 10 ** len(side.rpartition(".")[2] if "." in side else ""),
    )


def test_there_are_forty_and_each_chapter_but_the_summary_has_some():
    chapters = Counter(family.chapter for family in classroom.FAMILIES.values())
    assert chapters.total() >= 40
    assert set(chapters) == set(range(1, 22)) - {6}
    assert len({family.title for family in classroom.FAMILIES.values()}) == chapters.total()


@pytest.mark.slow
@every_family
def test_the_answer_agrees_with_an_independent_calculation(name):
    oracle = getattr(problem_oracles, name)
    for problem in distinct_problems(name):
        assert float(problem.answer) == pytest.approx(float(oracle(**problem.given)), rel=1e-9)


@pytest.mark.slow
@every_family
def test_each_line_of_a_solution_is_true_and_the_solution_reaches_the_answer(name):
    for problem in distinct_problems(name):
        lines = calculations(problem)
        for line, values in zip(worked_lines(problem), lines, strict=True):
            _first, *rest = re.split(" ([=≈]) ", line)
            for before, sign, side in zip(values, rest[::2], rest[1::2], strict=False):
                assert before == as_printed(sign, side), line
        # A student who carries the printed digits along gets a right answer.
        results = [line[0] for line in lines[-2:]]
        if problem.tolerance:
            assert any(problem.check(f"{r:.6f}").correct for r in results), problem.solution
        else:
            assert problem.answer_text in problem.solution.splitlines()[-1]


@pytest.mark.slow
@every_family
def test_the_answer_passes_as_students_write_it_and_each_mistake_gets_its_hint(name):
    for problem in distinct_problems(name):
        digits = 3 if problem.tolerance else 9
        for typed in (problem.answer_text, f"{float(problem.answer):.{digits}g}".replace(".", ",")):
            assert problem.check(typed).correct, (typed, problem)
        assert problem.mistakes
        for wrong, hint in problem.mistakes.items():
            assert problem.check(f"{float(wrong):.9g}").message == hint, (wrong, problem)
            if problem.tolerance:
                assert not problem.check(f"{float(wrong):#.2g}").correct, (wrong, problem)


@pytest.mark.parametrize("language", LANGUAGES)
@every_family
def test_a_box_reads_each_line_of_a_solution_as_python_does(name, language):
    for seed in range(4):
        english = calculations(classroom.FAMILIES[name].problem(seed))
        with translated_by(translations(language)):
            lines = worked_lines(classroom.FAMILIES[name].problem(seed))
            for line, (value, *_results) in zip(lines, english, strict=True):
                left = re.split(" [=≈] ", line)[0]
                assert (
                    classroom.check_answer(left, float(value)).message
                    == classroom.check_answer("1", 1).message
                ), line
                assert classroom.check_answer(line, float(value)).correct, line


@every_family
def test_the_square_the_complement_the_reciprocal_and_the_mistakes_are_never_right(name):
    for seed in range(3):
        problem = classroom.FAMILIES[name].problem(seed)
        texts = wrong_texts(problem.answer, problem.mistakes)
        assert [text for text in texts if problem.check(text).correct] == [], problem


@pytest.mark.parametrize(
    ("name", "seed", "text", "correct"),
    [
        ("tries_needed", 3, "n ≥ 14", True),
        ("tries_needed", 3, "n ≤ 14", False),
        ("sample_size", 1, "at least 412", True),
        ("sample_size", 1, "2.576² × 0.25 × 0.75 ÷ 0.055²", False),
        ("chebyshev", 1, "P ≤ 1/400", True),
        ("selections", 1, "at least 4620", False),
    ],
)
def test_a_problem_takes_the_bound_that_it_asks_for(name, seed, text, correct):
    assert classroom.FAMILIES[name].problem(seed).check(text).correct == correct


@pytest.mark.slow
@every_family
def test_no_question_is_degenerate_and_they_vary_in_substance(name):
    found = problems(name)
    for problem in distinct_problems(name):
        assert not any(problem.check(guess).correct for guess in ("0", "1")), problem
        assert not re.search(r"[{}]|\de[+-]|\b1 (dice|hits|tries|rolls)|\b0 of", problem.question)
        if re.search("What is (the|your|her|its) chance|What share", problem.question):
            assert 0 < problem.answer < 1
    # Homework would otherwise search for ever for different ones.
    assert len({problem.question for problem in found}) >= MAX_VARIANTS
    assert len({str(problem.given) for problem in found}) >= MAX_PROBLEMS
    [(_answer, commonest)] = Counter(problem.answer for problem in found).most_common(1)
    assert commonest < len(found) / 4


@every_family
def test_no_number_is_written_as_a_computer_would(name):
    assert [p.solution for p in problems(name) if re.search(r"\de[−+]\d", p.solution)] == []


@every_family
def test_another_language_gets_the_same_numbers_and_no_english(name):
    family = classroom.FAMILIES[name]
    for seed in range(15):
        with translated_by(catalogue()):
            problem, title = family.problem(seed), family.title
        assert problem.given == family.problem(seed).given
        texts = [title, problem.question, problem.solution, *problem.mistakes.values()]
        assert unmarked(" ".join(texts)) == []


@pytest.mark.parametrize("seed", [-1, 0.5, "1", None])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(Refusal, match="seed"):
        classroom.FAMILIES["bayes"].problem(seed)


def test_a_tolerance_is_not_for_fractions():
    assert classroom.check_answer("0.5", 0.4995, tolerance=0.005).correct
    assert classroom.check_answer("0.1672", 1 / 6, tolerance=0.005).correct
    assert not classroom.check_answer("0.1672", 1 / 6, tolerance=0).correct
    assert not classroom.check_answer("0.1677", 1 / 6, tolerance=0.005).correct
    assert not classroom.check_answer("167/1000", 1 / 6, tolerance=0.005).correct
