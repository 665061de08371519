import json
import re
from decimal import Context
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dicebook.classroom import check_answer
from dicebook.language import translations
from dicebook.wording.catalogue import translated_by

ONE_ROLL = Fraction(1, 1296)
THREE_ROLLS = Fraction(347897, 7558272)
WAIT = Fraction(191283, 17248)


@pytest.mark.parametrize(
    "text",
    [
        *("1/1296", "6/7776", "(1/6)^4", "(1/6)**4", "6^-4", "6⁻⁴", "(⅙)⁴", "1 ÷ 6⁴", "1:1296"),
        *("0.077%", "0,077 %", "0.0772 percent", "0.00077", ".00077", "0,000772", "0.077 %."),
        *("１／１２９６", "０．０７７％", "1 in 1296", "1 out of 6^4", "1/1 296", "1/1'296"),
        *("7.7e-4", "7.7E-04", "7,7·10⁻⁴", "7.72 × 10^(-4)", "= 1/1296", " ≈ 0.077 % "),
        *("6 × (1/6)^5", "6(1/6)^5", "6 x [1/6]^5", "1 − 1295/1296", "1/6/6/6/6", "1/6^2^2"),
    ],
)
def test_ways_to_write_one_in_1296(text):
    assert check_answer(text, ONE_ROLL).correct


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("1 - (5/6)**3", Fraction(91, 216)),
        ("347,897/7,558,272", THREE_ROLLS),
        ("347.897/7.558.272", THREE_ROLLS),
        ("4,60 %", THREE_ROLLS),
        ("11.090", WAIT),
        ("about 11 rolls", WAIT),
        ("11,1 Würfe", WAIT),
        ("25点", 25),
        ("25 points.", np.int64(25)),
        ("1,296.5", 1296.5),
        ("1.296,5", 1296.5),
        ("3 1/2", 3.5),
        ("3½", sp.Rational(7, 2)),
        ("1/3", 1 / 3),
        ("-2^2", -4),
        ("2^3*10^2", 800),
        ("0", 0),
        ("5", sp.Integer(5)),
        ("0.5", Fraction(1, 2)),
        ("0.12", Fraction(1, 8)),
        ("0.13", Fraction(1, 8)),
    ],
)
def test_right_answers(text, answer):
    assert check_answer(text, answer).correct


@pytest.mark.parametrize(
    ("text", "answer", "words"),
    [
        ("0.08%", ONE_ROLL, "two significant"),
        ("8e-4", ONE_ROLL, "two significant"),
        ("0.077", ONE_ROLL, "% sign"),
        ("0.0766%", ONE_ROLL, "more digits"),
        ("0.0760%", ONE_ROLL, "Not quite"),
        ("0.00", ONE_ROLL, "Not quite"),
        ("1/1297", ONE_ROLL, "must be exact"),
        ("77/100000", ONE_ROLL, "must be exact"),
        ("1300", 1296, "Not quite"),
        ("509", 510.0, "Not quite"),
        ("1536.64", 1537, "whole number"),
        ("ln 0", 1, "above 0"),
        ("100!^3", 1, "too many digits"),
        ("exp(10^9)", 1, "too many digits"),
        ("1 - 0.9536^13", 1 - (1 - Fraction(347897, 7558272)) ** 13, "more digits"),
        ("1 - 0.95^13", 1 - (1 - Fraction(347897, 7558272)) ** 13, "Not quite"),
        ("1,2,3", 123, "one number"),
        ("1 2", 12, "cannot read"),
        ("5 million", 5, "Not quite"),
        ("print(1) + x", 1, "cannot read"),
        ("nan", 1, "cannot read"),
        (" ", 1, "Type an answer"),
        ("(1", 1, "never closed"),
        ("1)", 1, "never opened"),
        ("1/0", 1, "zero"),
        ("0^-1", 1, "zero"),
        ("√(-4)", 2, "negative"),
        ("1/6 or 1/3", Fraction(1, 6), "do not agree"),
        ("1/6 or 1/3", Fraction(1, 2), "do not agree"),
        ("1 in 8", Fraction(13, 100), "two significant"),
        ("at least 5", 5, "does not say"),
        ("9^9^9", 1, "too many digits"),
        ("1e999999999", 1, "too many digits"),
        ("((9^99)^99)^99", 1, "too many digits"),
        ("(" * 11 + "1" + ")" * 11, 1, "too many brackets"),
        ("1" * 201, 1, "too long"),
    ],
)
def test_what_a_wrong_answer_is_told(text, answer, words):
    verdict = check_answer(text, answer)
    assert not verdict.correct
    assert words in verdict.message


@pytest.mark.parametrize("text", ["1/7776", "(1/6)^5", "0.013%"])
def test_a_known_mistake_gets_its_hint(text):
    verdict = check_answer(text, ONE_ROLL, {Fraction(1, 7776): "That is one particular face."})
    assert (verdict.correct, verdict.message) == (False, "That is one particular face.")


def test_a_mistake_near_the_answer_is_never_right():
    def judged(text):
        return check_answer(text, Fraction(53, 144), {Fraction(11, 30): "That is (b)."})

    assert [judged(text).message for text in ("11/30", "0.3667", "0.367")] == ["That is (b)."] * 3
    assert judged("0.37").unclear
    assert judged("0.368").correct
    assert check_answer("11", WAIT, {11: "Too low."}).unclear


@pytest.mark.parametrize(
    ("text", "answer", "message"),
    [
        ("1/6", Fraction(1, 6), "Correct!"),
        ("0.17", Fraction(1, 6), "Correct, to the digits you gave."),
        ("1 - 0.975", 0.025186, "Correct, to the digits you gave."),
        ("0.1672", Fraction(1, 6), "Close enough."),
        ("1 in 1300", ONE_ROLL, "Close enough."),
        ("1/0.1667", 6.0, "Close enough."),
        ("1/0.1667", 6, "Not quite. The answer is a whole number."),
    ],
)
def test_a_near_answer_is_called_close_enough_and_a_count_has_no_margin(text, answer, message):
    assert check_answer(text, answer).message == message


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("(1/6)(1/6)", "1/36 ≈ 0.0278"),
        ("1/15 ÷ 8/15", "1/8 = 0.125"),
        ("8,33 %", "0.0833"),
        ("1,296", "1296"),
        ("−3½", "−7/2 = −3.5"),
        ("√2", "about 1.41421"),
        ("6^-12", "about 4.59394 × 10^−10"),
    ],
)
def test_the_reading_is_shown(text, reading):
    assert check_answer(text, 99).reading == f"Read as {reading}."


def test_the_reading_of_a_mark_is_the_one_that_was_judged():
    assert check_answer("1,296", Fraction(162, 125)).reading == "Read as 1.296."


@pytest.mark.parametrize(
    ("text", "word"),
    [
        *(("the complement of 1/6", "complement"), ("Gegenteil von 1/6", "Gegenteil")),
        *(("1/6の余事象", "余事象"), ("①1/6", "①"), ("1/6 against", "against"), ("φ(1)", "φ")),
        *(("1 - p = 1/6", "p"), ("1/6 ± 0.1", "±"), (r"\sqrt[3]{8}", "sqrt"), ("1/6 😀", "😀")),
    ],
)
def test_what_is_not_understood_is_named(text, word):
    verdict = check_answer(text, Fraction(1, 6))
    assert verdict.unclear
    assert repr(word) in verdict.message


@given(st.text("bfjqvwyzбджλあ漢", min_size=3, max_size=9), st.sampled_from(["{} 1/6", "1/6 {}"]))
def test_no_unknown_word_is_passed_over(word, form):
    assume(word != "bzw")
    assert check_answer(form.format(word), Fraction(1, 6)).unclear


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("1/2(3)", "1/6", "3/2"),
        ("1/2√4", "1/4", "1"),
        ("1/15/8/15", "1/8", "1/1800"),
        ("0.8(3)", "5/6", "12/5"),
        ("0.16 recurring", "1/6", "16/99"),
        ("3·5", "7/2", "15"),
        ("5 125/216", "1205/216", "5125/216"),
        ("50/3%", "1/6", "5000/3"),
        ("log 100", "4.605170186", "2"),
        ("3 × 5 choose 2", "105", "30"),
        ("6分の5の3乗", "125/216", "125/6"),
        ("1/6 (1/6)", "1/36", "1/6"),
        ("√36/4", "3/2", "3"),
        ("square root of 36 / 4", "3/2", "3"),
        ("36^1/2", "6", "18"),
        ("2.5×10−3", "1/400", "22"),
        (r"6\frac{1}{4}", "25/4", "3/2"),
        ("１・６", "1/6", "6"),
        ("The answer is 1/6!", "1/720", "1/6"),
    ],
)
def test_two_meanings_are_asked_about_and_each_can_be_typed_as_offered(text, first, second):
    answers = [float(value) if "." in value else Fraction(value) for value in (first, second)]
    [verdict] = {check_answer(text, answer) for answer in answers}
    assert verdict.unclear
    offers = re.match(r"That could mean “(.*)” or “(.*)”\. Please", verdict.message).groups()
    for offer, answer in zip(offers, answers, strict=True):
        assert check_answer(offer, answer).message == "Correct!"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        *(("1 or 1/2", "1/2"), ("2, 2.5, 3", "5/2"), ("3/4 oder 0,7", "3/4"), ("2～2.5", "5/2")),
        *(("5.5 or 6", "6"), ("13/2 = 6", "6"), ("0.5 = 0.54", "1/2"), ("Mean - 2", "2")),
        *(("3 aus 12", "220"), ("lose 1.68", "-42/25"), (r"{1-1/6 \over 5}", "1/6")),
    ],
)
def test_a_second_guess_or_a_doubtful_sign_is_neither_right_nor_wrong(text, answer):
    assert check_answer(text, Fraction(answer)).unclear


LEAST = ["41.3, rounded up to 42", r"n\geq 42", "n > 41, so n ≥ 42", "41.3なので42回"]
LEAST += ["n ≥ 42", "n >= 42", "42 ≤ n", "at least 42 donors", "42 or more", "n > 41", "ab 42"]
LEAST += ["mindestens 42", "42人以上", "n ≥ log 0.05 / log 0.93 ≈ 41.3, so n = 42", "⌈41.3⌉"]
MOST = ["n ≤ 42", "42 or fewer", "at most 42", "fewer than 43", "höchstens 42", "42以下", "43未満"]


@pytest.mark.parametrize("text", LEAST + MOST)
def test_a_bound_is_taken_only_where_it_is_asked_for_and_in_its_direction(text):
    for bound, right in (("at least", LEAST), ("at most", MOST), (None, [])):
        is_plain = text == "⌈41.3⌉"
        assert check_answer(text, 42, bound=bound).correct == (text in right or is_plain)


@pytest.mark.parametrize(
    "text", ["n > 42", "n ≥ 41.3", "41.3", "n ≥ 41", "39.5, so 42", "41.5 or 42", "n > 42, so 42"]
)
def test_a_bound_must_be_the_right_one(text):
    assert not check_answer(text, 42, bound="at least").correct


@pytest.mark.parametrize("answer", ["1/6", None, True, float("nan"), sp.sqrt(2)])
def test_the_answer_must_be_a_number(answer):
    with pytest.raises(ValueError, match="fraction or a finite number"):
        check_answer("1", answer)


@settings(max_examples=1000)
@given(st.text() | st.text("0123456789+-*/^()%.,e ²⁻½×'in", max_size=40))
def test_any_text_gets_a_short_verdict_that_keeps_the_secret(text):
    message = check_answer(text, THREE_ROLLS).message
    assert 0 < len(message) < 300
    assert "347897" not in message or "347" in text


@given(st.fractions(Fraction(1, 10**6), 10**6), st.integers(2, 12))
def test_any_rounding_is_right_and_two_units_off_only_within_the_margin(answer, digits):
    context = Context(prec=digits)
    rounded = context.divide(answer.numerator, answer.denominator)
    assume(answer.denominator > 1)
    assert check_answer(f"{rounded:.{digits - 1}e}", answer).correct
    off = context.next_minus(context.next_minus(rounded))
    assert not check_answer(f"{off:.{digits - 1}e}", answer, tolerance=0).correct
    is_near = abs(Fraction(off) / answer - 1) <= Fraction(1, 200)
    assert check_answer(f"{off:.{digits - 1}e}", answer).correct == is_near


def _joined(left, sign, right):
    (a, x), (b, y) = left, right
    if sign == "/" and y:
        return f"({a})/({b})", x / y
    return (f"({a})*({b})", x * y) if sign == "*" else (f"{a}-({b})", x - y)


@given(
    st.recursive(
        st.integers(-99, 99).map(lambda n: (str(n), Fraction(n))),
        lambda inner: st.builds(_joined, inner, st.sampled_from("*/-"), inner),
        max_leaves=10,
    )
)
def test_calculations_are_exact(calculation):
    text, value = calculation
    assert check_answer(text, value).message == "Correct!"
    assert not check_answer(text, value + 1, tolerance=0).correct


@pytest.mark.parametrize(
    "typed", ["5!/6^5", "p = 5/324", "120/7776 = 1.5%", "12 * C(5,2) / 7776", "5c3 × 12 / 6⁵"]
)
def test_factorials_binomials_and_equations(typed):
    assert check_answer(typed, Fraction(5, 324)).correct


@pytest.mark.parametrize("typed", ["999999!", "(1/2)!", "(100!)!", "C(500,2)"])
def test_counting_functions_have_a_limit(typed):
    assert "from 0 to 100" in check_answer(typed, 1).message


@pytest.mark.parametrize(
    "case", json.loads(Path(__file__).with_name("typed-answers.json").read_text("utf-8")), ids=str
)
def test_answers_as_students_type_them(case):
    answer = float(case["answer"]) if "." in case["answer"] else Fraction(case["answer"])
    with translated_by(translations(case.get("language", "en"))):
        assert check_answer(case["text"], answer).correct == case["correct"]


RIGHT = {
    "1296": ["1,296", "1.296", "1 296 outcomes", "1296通り", "1千296", "36²", "6 hoch 4", "6の4乗"],
    "162/125": ["1,296", "1.296"],
    "1/1296": ["1/1.296", "one in 1,296", "a 1 in 1296 chance", "P(X >= 5) = 1/1296", "0,77 ‰"],
    "1/6": [
        *(
            "0.16…",
            "0.167...",
            "0,16\u0305",
            "0.16\u0307",
            "0,1 Periode 6",
            "6分の1",
            "約17%です。",
        ),
        *("The chance is 1/6.", "Die Wahrscheinlichkeit beträgt 1/6", "m_3 = 1/6"),
        *(
            "1/6 (rounded)",
            "1/6 (about 17%)",
            "17% (1/6)",
            "1/6 ≈ 0.2",
            "1 over 6",
            "1/6 ≈ 0,17 = 17 %",
        ),
        *(
            "Answer: 1/6",
            "答えは1/6",
            "1/6 of the time",
            "(1/6)",
            "(1/6) (16.7%)",
            "(5/6)(1/5) (16.7%)",
            "1/6, i.e. 17%",
        ),
    ],
    "1/7": ["0.1\u030742857\u0307"],
    "120": ["5!=120", "5! = 120", "₁₀C₃", "₆P₃", "P(6,3)", "10 choose 3", "₈H₃", "120 orders!"],
    "30": ["5!/2!2!", "6 x 5", "6 mal 5", "30 times", "30 months"],
    "25000": ["2万5000", "2万5千", "2.5万", "25k", "25 Tsd.", "25 thousand"],
    "30000000": ["3千万", "0,3億", "30 Millionen"],
    "2": ["√4", "4^0.5", "8^(1/3)", "√2 √2", "Wurzel aus 4", "√12/√3", "ルート4"],
    "-3": ["minus 3", "−3 points", "マイナス3"],
    "7/2": ["3 1/2 rolls", "3と1/2", "about 3½"],
}
WRONG = {
    "1/6": [
        *("not 1/6", "< 1/6", "≠ 1/6", "p ≥ 1/6", "more than 1/6", "1/6 or more", "1/6以上"),
        *("half of 1/6", "1/6 squared", "1/6 (50%)", "0.5 = 1/6", "1/6 - x", "0.15...", "1 in 6.5"),
        *("0 or 1/6", "twice 1/6", "1/6, 1/5", "about 0.2 (20%)"),
    ],
    "3": [
        "3 sixths",
        "3 Zehntel",
        "3割",
        "3万",
        "3 dozen",
        "log 3",
        "3π",
        "3x",
        "minus 3",
        "3!",
        "3 k",
    ],
    "1/1296": ["1 in 1310", "1 in 0"],
    "0": ["0.1*0.001", "1 in 10"],
}


@pytest.mark.parametrize(
    ("answer", "text", "correct"),
    [
        (answer, text, cases is RIGHT)
        for cases in (RIGHT, WRONG)
        for answer, texts in cases.items()
        for text in texts
    ],
)
def test_more_of_each_kind(answer, text, correct):
    assert check_answer(text, Fraction(answer)).correct == correct


PIECES = [*"106,. ()√^!%-/=万千kech\u0305", "...", "分の", "in", "or", "about", "Periode"]
PIECES += [
    "log",
    "Φ",
    "C(",
    "choose",
    "≥",
    "₅",
    "²",
    "の",
    "乗",
    "½",
    "·",
    "億",
    "of",
    "\\",
    "⌈",
    "…",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_mix_of_notations_gets_a_verdict(text):
    assert not check_answer(text, THREE_ROLLS * WAIT / 7**9).correct
