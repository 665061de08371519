"""A problem in parts: choices, written sentences, and answers that follow from earlier ones."""

from fractions import Fraction

import pytest

from dicebook import Refusal
from dicebook.answers.precision import MARGIN
from dicebook.classroom import FAMILIES
from dicebook.classroom.problems.problem import Part, in_parts

CHOICE = Part(
    "Which?",
    Fraction(2),
    "The second.",
    {Fraction(1): "Look at the sign."},
    choices=("Reject H₀: p < 0.3.", "Reject H₀: p > 0.3.", "Do not reject H₀: p > 0.3."),
)
SENTENCE = Part("Why?", None, "Because.", points=2)
CHANCE = Part("The chance?", Fraction(1, 5), "1/5", tolerance=MARGIN)
SQUARE = Part("Twice?", Fraction(1, 25), "1/25", tolerance=MARGIN, _follow=lambda own: own[0] ** 2)
LEAST = Part("How many?", Fraction(12), "12", bound="at least")
DOUBLE = Part("For two?", Fraction(24), "24", _follow=lambda own: 2 * own[0])


def rights(parts, *texts):
    return [verdict.correct for verdict in in_parts("", parts, {}).check_parts(texts)]


@pytest.mark.parametrize(
    "text",
    [
        *("2", "(2)", "②", "２", "（２）", "2.", "2)", "[2]", "\t2\u3000", "⑵"),
        *(
            "Reject H₀: p > 0.3.",
            "reject h0: p>0.3",
            "(2) Reject H₀: p > 0.3.",
            "② Reject H₀: p ＞ 0.3。",
        ),
    ],
)
def test_a_choice_comes_by_its_number_its_words_or_both(text):
    assert CHOICE.check(text).correct


@pytest.mark.parametrize("text", ["1", "③", "Reject H₀: p < 0.3", "Do not reject H₀: p > 0.3."])
def test_another_choice_is_wrong(text):
    verdict = CHOICE.check(text)
    assert not verdict.correct
    assert not verdict.unclear
    assert (verdict.message == "Look at the sign.") == (text in ("1", "Reject H₀: p < 0.3"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "0",
        "4",
        "22",
        ".2",
        "-2",
        "1+1",
        "1 or 2",
        "1, 2",
        "b",
        "Reject",
        "(1) Reject H₀: p > 0.3.",
    ],
)
def test_what_names_no_one_choice_is_unclear(text):
    verdict = CHOICE.check(text)
    assert (verdict.correct, verdict.unclear) == (False, True)
    assert "from 1 to 3" in verdict.message


def test_a_written_sentence_is_left_to_the_teacher():
    assert SENTENCE.answer_text == ""
    assert SENTENCE.check("Because.").unclear
    assert rights([SENTENCE, CHANCE], "Because.", "0.2") == [False, True]


def test_a_problem_letters_its_parts_and_stands_for_the_last_that_can_be_checked():
    problem = in_parts("A story.", [CHOICE, CHANCE, SENTENCE], {})
    assert problem.question.splitlines() == [
        "A story.",
        "(a) Which?",
        *(f"({number}) {choice}" for number, choice in enumerate(CHOICE.choices, 1)),
        "(b) The chance?",
        "(c) Why?",
    ]
    assert problem.solution == "(a) The second.\n(b) 1/5\n(c) Because."
    assert (problem.points, problem.answer_text) == (4, "0.2")
    assert problem.check("20%").correct


@pytest.mark.parametrize(
    ("first", "second", "marks"),
    [
        ("1/5", "0.04", [True, True]),
        ("0.3", "0.09", [False, True]),
        ("30 %", "9/100", [False, True]),
        ("0.3", "0.04", [False, True]),
        ("0.3", "0.16", [False, False]),
        ("1/5", "0.09", [True, False]),
        ("", "0.04", [False, True]),
        ("0.3 or 0.4", "0.09", [False, False]),
        ("0", "0", [False, False]),
        ("100%", "1", [False, False]),
    ],
)
def test_a_later_part_is_right_by_the_key_or_by_the_student_s_own_answer(first, second, marks):
    assert rights([CHANCE, SQUARE], first, second) == marks


@pytest.mark.parametrize("first", ["14", "n ≥ 14", "n > 13", "n ≥ 13.2, so 14"])
def test_what_is_carried_on_is_the_count_that_the_text_ends_on(first):
    assert rights([LEAST, DOUBLE], first, "28") == [False, True]
    assert rights([LEAST, DOUBLE], first, "26") == [False, False]


def test_an_answer_that_would_follow_but_for_its_percent_sign_is_unclear():
    assert in_parts("", [CHANCE, SQUARE], {}).check_parts(["0.4", "16"])[1].unclear


def test_who_takes_the_wrong_side_of_a_test_turns_the_bound_round():
    problem = next(
        p for p in map(FAMILIES["whole_test"].problem, range(20)) if p.given["side"] == "more"
    )
    _hypotheses, side, region, _conclusion = problem.parts
    [left] = (choice for choice in side.choices if "left" in choice)
    [count] = (count for count, hint in region.mistakes.items() if "other tail" in hint)
    for sign, follows in (("≤", True), ("≥", False)):
        assert rights(problem.parts, "", left, f"X {sign} {count}", "")[2] == follows
    assert region.check(f"X ≥ {region.answer}").correct


@pytest.mark.parametrize("texts", [["1"], ["1", "2", "3"], "12", [1, 2], ["1", None]])
def test_each_part_needs_one_text(texts):
    with pytest.raises(Refusal):
        in_parts("", [CHOICE, CHOICE], {}).check_parts(texts)
