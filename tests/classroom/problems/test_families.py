"""Every part of every family, in every version."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from inspect import isgenerator
from itertools import cycle
from math import comb, exp, factorial, log, sqrt
from statistics import NormalDist

import pytest
from notations import wrong_texts
from oracles import SHORTCUTS, oracle_of
from pseudo_locale import catalogue, unmarked

from dicebook import Refusal, classroom
from dicebook.classroom.homework.homework import MAX_VARIANTS
from dicebook.classroom.homework.plan import MAX_PROBLEMS
from dicebook.classroom.problems.families import VERSIONS
from dicebook.classroom.problems.family import Draft
from dicebook.language import LANGUAGES, translations
from dicebook.wording.catalogue import translated_by

SEEDS = range(300)
# Reading a typed answer or a line is the slow step, and does not vary much within a family.
TYPED, WORKED = 20, 100
FAMILIES = {family.name: family for version in VERSIONS.values() for family in version}
every_family = pytest.mark.parametrize("name", FAMILIES)
every_family_in_parts = pytest.mark.parametrize(
    "name", [name for name, family in FAMILIES.items() if family.problem(0).parts[1:]]
)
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
    r"\^": "**",
}


@cache
def problems(name):
    return [FAMILIES[name].problem(seed) for seed in SEEDS]


def distinct_problems(name):
    """Those that differ in their numbers."""
    return list({str(problem.given): problem for problem in problems(name)}.values())


def numerical_parts(found):
    parts = (part for problem in found for part in problem.parts)
    return [part for part in parts if part.answer is not None and not part.choices]


def by_the_oracle(name, problem, slip_at=None, slip=None):
    """The answers of a student who makes no mistake, or one `slip` that she then goes on from."""
    steps = oracle_of(name)(**problem.given)
    if not isgenerator(steps):
        return [float(steps)]
    answers, own = [], None
    for place, part in enumerate(problem.parts):
        try:
            due = steps.send(own)
        except StopIteration:
            break
        if part.choices:
            [due] = (number for number, choice in enumerate(part.choices, 1) if due in choice)
        due = slip if place == slip_at else due
        answers.append(None if due is None else float(due))
        own = part.choices[int(due) - 1] if part.choices else answers[-1]
    return answers


def verdicts_on(problem, answers):
    texts = ["" if answer is None else f"{float(answer):.9g}" for answer in answers]
    return problem.check_parts(texts + [""] * (len(problem.parts) - len(texts)))


def value_of(side):
    for sign, python in AS_PYTHON.items():
        side = re.sub(sign, python, side)
    return eval(side, NAMES)


def worked_lines(part):
    return [line for line in part.solution.splitlines() if line[-1] not in ".:。："]


def calculations(part):
    return [list(map(value_of, re.split(" [=≈] ", line))) for line in worked_lines(part)]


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


def test_each_chapter_but_the_summary_has_some_and_each_has_its_own_title():
    chapters = Counter(family.chapter for family in classroom.FAMILIES.values())
    assert chapters.total() >= len(VERSIONS[1]) + 13
    assert set(chapters) == set(range(1, 28)) - {6}
    assert min(chapters[number] for number in range(22, 28)) >= 2
    assert len({family.title for family in classroom.FAMILIES.values()}) == chapters.total()


@pytest.mark.slow
@every_family
def test_the_answer_agrees_with_an_independent_calculation(name):
    for problem in distinct_problems(name):
        for part, due in zip(problem.parts, by_the_oracle(name, problem), strict=True):
            assert part.answer == (due and pytest.approx(due, rel=1e-9)), problem


@pytest.mark.slow
@every_family
def test_each_line_of_a_solution_is_true_and_the_solution_reaches_the_answer(name):
    for part in numerical_parts(distinct_problems(name)[:WORKED]):
        lines = calculations(part)
        for line, values in zip(worked_lines(part), lines, strict=True):
            _first, *rest = re.split(" ([=≈]) ", line)
            for before, sign, side in zip(values, rest[::2], rest[1::2], strict=False):
                assert before == as_printed(sign, side), line
        last = part.solution.splitlines()[-1]
        if part.tolerance and not last.endswith(f" {part.answer_text}."):
            # A student who carries the printed digits along gets a right answer.
            assert any(part.check(f"{line[0]:.6f}").correct for line in lines[:-3:-1]), (
                part.solution
            )
        else:
            assert part.answer_text in last


@pytest.mark.slow
@every_family
def test_the_answer_passes_as_students_write_it_and_each_mistake_gets_its_hint(name):
    for problem in distinct_problems(name)[:TYPED]:
        for part in (part for part in problem.parts if part.answer is not None):
            digits = 3 if part.tolerance else 9
            for typed in (part.answer_text, f"{float(part.answer):.{digits}g}".replace(".", ",")):
                assert part.check(typed).correct, (typed, part)
            for wrong, hint in part.mistakes.items():
                assert part.check(f"{float(wrong):.9g}").message == hint, (wrong, part)
                if part.tolerance:
                    assert not part.check(f"{float(wrong):#.2g}").correct, (wrong, part)


@pytest.mark.slow
@every_family_in_parts
def test_a_later_part_may_follow_from_a_known_mistake_and_from_nothing_else(name):
    followed = set()
    for problem in distinct_problems(name)[:8]:
        for place, part in enumerate(problem.parts[:-1]):
            for slip in part.mistakes:
                own = by_the_oracle(name, problem, place, slip)
                if any(
                    a in (0, 1) and not p.choices for a, p in zip(own, problem.parts, strict=False)
                ):
                    continue
                verdicts = verdicts_on(problem, own)
                assert not verdicts[place].correct
                for later in (n for n in range(place + 1, len(own)) if own[n] is not None):
                    assert verdicts[later].correct, (own, later, problem)
                    if "your own" in verdicts[later].message:
                        followed.add(later)
                    for wrong in unrelated_to(problem.parts[later], own[later]):
                        assert not verdicts_on(problem, [*own[:later], wrong])[later].correct
    assert followed == {place for place, part in enumerate(problem.parts) if part._follow}


def unrelated_to(part, own):
    if part.choices:
        return set(range(1, len(part.choices) + 1)) - {own, part.answer}
    return [max(own, part.answer) * 1.1 if part.tolerance else max(own, part.answer) + 1]


@every_family_in_parts
def test_true_answers_lead_to_the_true_one_and_senseless_ones_to_no_other(name):
    for problem in distinct_problems(name)[:TYPED]:
        key = [part.answer for part in problem.parts]
        for later, part in enumerate(problem.parts):
            if not part._follow:
                continue
            true = pytest.approx(float(part.answer))
            assert due_after(part, key[:later]) == true, problem
            for place, earlier in enumerate(problem.parts[:later]):
                for senseless in () if earlier.choices else ("0", "1", "-999", "99999", "?"):
                    own = [*key[:place], earlier._carried(senseless), *key[place + 1 : later]]
                    assert due_after(part, own) in (None, true), (own, problem)


def due_after(part, own):
    due = part._follow(own)
    return due if due is None else float(due[0] if isinstance(due, tuple) else due)


@pytest.mark.parametrize("language", LANGUAGES)
@every_family
def test_a_box_reads_each_line_of_a_solution_as_python_does(name, language):
    for seed in range(2):
        english = [line for part in problems(name)[seed].parts for line in calculations(part)]
        with translated_by(translations(language)):
            parts = FAMILIES[name].problem(seed).parts
            lines = [line for part in parts for line in worked_lines(part)]
            exact = classroom.check_answer("1", 1).message
            for line, (value, *_results) in zip(lines, english, strict=True):
                left = re.split(" [=≈] ", line)[0]
                assert classroom.check_answer(left, float(value)).message == exact, line
                assert classroom.check_answer(line, float(value)).correct, line


@every_family
def test_the_square_the_complement_the_reciprocal_and_the_mistakes_are_never_right(name):
    for part in numerical_parts(problems(name)[:1]):
        texts = wrong_texts(part.answer, part.mistakes)
        assert [text for text in texts if part.check(text).correct] == [], part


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
    for problem in found:
        assert not re.search(r"[{}]|\de[+-]|\b1 (dice|hits|tries|rolls)|\b0 of", problem.question)
        assert all(part.mistakes for part in problem.parts if part.answer is not None), problem
    for part in numerical_parts(found):
        assert abs(part.answer) >= 0.002
        assert abs(part.answer - 1) > 0.01
        if re.search("[Ww]hat is (the|your|her|its) chance|What share", part.question):
            assert 0 < part.answer < 1
    # Homework would otherwise search for ever for different ones.
    assert len({problem.question for problem in found}) >= MAX_VARIANTS
    assert len({str(problem.given) for problem in found}) >= MAX_PROBLEMS
    keys = Counter(tuple(part.answer for part in problem.parts) for problem in found)
    assert max(keys.values()) < len(found) / 4


@pytest.mark.parametrize("name", sorted({name for name, _place in SHORTCUTS}))
def test_a_float_s_last_digits_never_decide_whether_to_draw_again(name):
    errors = cycle([1 - 1e-9, 1 + 1e-9, 1])

    def off(number):
        return number * next(errors) if isinstance(number, float) else number

    def shaken(draft):
        if not isinstance(draft, Draft):
            return draft and draft._replace(parts=list(map(shaken, draft.parts)))
        mistakes = {off(wrong): hint for wrong, hint in draft.mistakes.items()}
        return draft._replace(answer=off(draft.answer), mistakes=mistakes)

    family = FAMILIES[name]
    elsewhere = replace(family, _write=lambda draw: shaken(family._write(draw)))
    for seed, problem in enumerate(problems(name)[:WORKED]):
        assert elsewhere.problem(seed).given == problem.given


@every_family
def test_no_number_is_written_as_a_computer_would(name):
    assert [p.solution for p in problems(name) if re.search(r"\de[−+]\d", p.solution)] == []


@every_family
def test_another_language_gets_the_same_numbers_and_no_english(name):
    family = FAMILIES[name]
    for seed in range(15):
        with translated_by(catalogue()):
            problem, title = family.problem(seed), family.title
        assert problem.given == problems(name)[seed].given
        hints = (hint for part in problem.parts for hint in part.mistakes.values())
        # Parts are lettered alike in every language.
        texts = [
            title,
            *(re.sub(r"(?m)^\([a-z]\)", "", t) for t in (problem.question, problem.solution)),
            *hints,
        ]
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
