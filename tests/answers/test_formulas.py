import pytest
import sympy as sp
from hypothesis import assume, given
from hypothesis import strategies as st

from dicebook import Refusal
from dicebook.classroom import check_formula

BINOMIAL = "C(n,k)*p^k*(1-p)^(n-k)"
RIGHT = {
    ("1/p", "p"): [
        *(" 1 / P ", "１／ｐ", "p^-1", "p⁻¹", "p**(-1)", "1÷p", "1:p", "1/p.", "1 over p", "1,0/p"),
        *("m = 1/p", "E[W] = 1/p", "E(W) = p/p² = 1/p", r"$\frac{1}{p}$", "1 durch p", "p分の1"),
    ],
    ("n*p*(1-p)", "np"): [
        "np(1-p)",
        "n p (1 - p)",
        "n·p·(1−p)",
        "n x p x (1-p)",
        "np-np²",
        r"n\cdot p\cdot(1-p)",
        "σ² = np(1-p)",
    ],
    ("sqrt(p*(1-p)/n)", "np"): ["√(p(1-p)/n)", "(p(1-p)/n)^0.5", "Wurzel(p-p^2)/sqrt n"],
    ("1-(5/6)**n", "n"): ["1-(5/6) hoch n", "1 - (5/6)のn乗", "1 - exp(n ln(5/6))"],
    ("(n+s-1 choose n)", "ns"): ["(n+s-1)C(s-1)", "C(n+s-1,n)", "ₛHₙ", "ₙ₊ₛ₋₁Cₙ"],
    ("n*p*exp(-n*p)", "np"): ["npe^(-np)", "np/e^(np)"],
    (BINOMIAL, "knp"): [
        "P(X = k) = (n choose k) p^k (1-p)^(n-k)",
        "n!/(k!(n-k)!) p^k (1-p)^(n-k)",
        "(n über k)pᵏ(1-p)ⁿ⁻ᵏ",
        "ₙCₖ p^k(1-p)^(n-k)",
        "comb(n, k) * p**k * (1 - p)**(n - k)",
    ],
    ("n*(n-1)/2", "n"): ["½n(n-1)", "0,5n(n-1)", "nC2", "(n²-n):2"],
}


@pytest.mark.parametrize(
    ("answer", "letters", "typed"), [(*key, typed) for key in RIGHT for typed in RIGHT[key]]
)
def test_a_formula_as_people_type_it(answer, letters, typed):
    assert check_formula(typed, answer, letters).correct


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("n/p^2", "Not quite"),
        ("6", "Not quite"),
        ("(n+1)/p", "Not quite"),
        ("p/n", "Upside down."),
        ("n/q", "'q'"),
        ("n/p or n", "do not agree"),
        ("n(n+1) = n/p", "do not agree"),
        ("the inverse of n/p", "'inverse'"),
        ("m ≥ n/p", "does not say"),
        ("1.001n/p", "exact fractions"),
        ("1/n = n/p", "do not agree"),
        ("n/p = 1/n", "do not agree"),
        ("", "Type an answer"),
        ("n/(p", "never closed"),
        ("n/(p-p)", "zero"),
        ("9^9^9*p", "too many digits"),
        ("n+" * 101, "too long"),
        ("__import__('os')", "'_'"),
    ],
)
def test_anything_else_is_wrong_and_says_why(typed, said):
    verdict = check_formula(typed, "n/p", "np", {"p/n": "Upside down."})
    assert not verdict.correct
    assert said in verdict.message


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("1/np", "1/(n × p)", "1/n × p"),
        ("1/2n", "1/(2 × n)", "1/2 × n"),
        ("√np", "√(n) × p", "√(n × p)"),
        ("√p(1-p)/n", "(√(p) × (1 − p))/n", "√((p × (1 − p))/n)"),
        ("(5/6)^2n", "(5/6)^(2 × n)", "(5/6)^2 × n"),
        ("n/p(1-p)", "n/(p × (1 − p))", "n/p × (1 − p)"),
        ("n-1 choose 2", "C(n − 1, 2)", "n − C(1, 2)"),
    ],
)
def test_two_meanings_are_asked_about_whichever_is_right(typed, first, second):
    for answer in (first, second):
        verdict = check_formula(typed, answer, "np")
        assert verdict.unclear
        assert f"“{first}” or “{second}”" in verdict.message


def test_a_formula_may_be_a_bound_where_one_is_asked_for():
    assert check_formula("k < (n+1)p", "(n+1)*p", "np", bound="at most").correct
    assert not check_formula("k > (n+1)p", "(n+1)*p", "np", bound="at most").correct


@pytest.mark.parametrize(("answer", "letters"), [("1/q", "p"), ("1/p", ""), ("1/p", "abcdp")])
def test_a_question_that_cannot_be_asked_is_refused(answer, letters):
    with pytest.raises(Refusal):
        check_formula("1", answer, letters)


EXPRESSIONS = st.recursive(
    st.sampled_from([*sp.symbols("k n p"), *map(sp.Integer, (1, 2, 6))]),
    lambda inner: st.builds(
        lambda a, b, join: join(a, b),
        inner,
        inner,
        st.sampled_from([sp.Add, sp.Mul, lambda a, b: a - b, lambda a, b: a / (1 + b**2)]),
    ),
    max_leaves=5,
)


@given(EXPRESSIONS, EXPRESSIONS)
def test_formulas_are_equal_just_when_sympy_says_so(first, second):
    forms = [str(form) for form in (first, sp.factor(first), sp.expand(first), second)]
    assume(max(map(len, forms)) < 50)
    answer, *same, other = forms
    verdicts = [check_formula(form, answer, "knp") for form in same]
    assert all(verdict.correct for verdict in verdicts)
    as_read = verdicts[0].reading.removeprefix("Read as ")
    assert check_formula(as_read, answer, "knp").correct
    assert check_formula(other, answer, "knp").correct == (sp.cancel(first - second) == 0)
