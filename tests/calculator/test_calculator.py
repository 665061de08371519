"""The calculator as a reader uses it."""

import contextlib
import io
import random
import re
from fractions import Fraction
from itertools import product

import pytest
from playing import play, text, view
from scipy import stats

from dicebook import Refusal, activities
from dicebook.activities.calculator import writing
from dicebook.activities.calculator.form import Field, Form, Slip
from dicebook.activities.calculator.topics import QUESTIONS
from dicebook.activities.framework import link_code, record
from dicebook.answers.readings import number_readings
from dicebook.language import use_language

EXAMPLES = [(name, e.typed) for name, q in QUESTIONS.items() for e in q.examples()]


def solved(question, **typed):
    question = QUESTIONS[question]
    return question.solve(Form(question.examples()[0].typed | typed))


def answer(question, **typed):
    return solved(question, **typed).findings[0].value


def asking(question, **typed):
    calculator = play(activities.Calculator(), "question", question)
    for name, value in typed.items():
        play(calculator, "set", {name: value})
    return calculator


@pytest.fixture
def language():
    yield use_language
    use_language("en")


def variants(name, typed):
    """The example with every choice from its lists, two lists at a time."""
    question, found = QUESTIONS[name], [typed]
    for _round in range(2):
        lists = [(t, f) for t in found for f in question.fields(t) if isinstance(f, Field)]
        changed = [t | {f.name: option} for t, f in lists for option in f.options or ()]
        found = list({repr(sorted(t.items())): t for t in [*found, *changed]}.values())
    for one in found:
        with contextlib.suppress(Slip):
            yield question.solve(Form(one))


def check_the_python(result):
    names = {}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(result.python, names)
    got, shown = names["answer"], result.findings[0].value
    assert printed.getvalue()
    assert got == shown or got == pytest.approx(shown, rel=1e-9, abs=1e-14), result.python


def check_the_working(result):
    """Each calculation comes to what stands after it, if it is typed into an answer box."""
    checked = 0
    for line in re.findall(
        r'<p class="db-maths"[^>]*>(.*?)</p>', "".join(filter(None, result.steps))
    ):
        line = re.sub(r"P\([^)]*\)|Φ\(z\)", "x", line.replace("\xa0", " "))
        values = []
        for piece in re.split(" [=≈] ", line.rpartition("⇒")[2]):
            if not re.search(
                r"[…&≤≥]|(?<![a-z])(?!ln|e\^|C\()[^\W\d⁰¹²³⁴-⁹]", piece.replace("Φ", "")
            ):
                with contextlib.suppress(Refusal):  # as C(10000, 3) is
                    values.append(number_readings(piece)[0][0].values[0])
        assert all(v == pytest.approx(values[0], rel=3e-3, abs=0) for v in values), line
        checked += len(values) > 1
    return checked


@pytest.mark.slow
@pytest.mark.parametrize(("name", "typed"), EXAMPLES)
def test_the_python_and_the_working_give_the_answer(name, typed):
    results = list(variants(name, typed))
    for result in results:
        check_the_python(result)
    assert sum(map(check_the_working, results)) or name == "sequence"  # which has only equations


@pytest.mark.parametrize("code", ["en", "de", "ja"])
def test_every_example_has_all_parts_and_the_same_answer_in_any_language(code, language):
    english = [QUESTIONS[name].solve(Form(typed)).findings[0].value for name, typed in EXAMPLES]
    language(code)
    calculator, found = activities.Calculator(), []
    for topic in range(4):
        for button in view(play(calculator, "topic", topic)).select("[data-act=example]"):
            root = view(play(calculator, "example", button["data-value"]))
            for part in ("svg .db-heavy, svg .db-solid", "[data-key=data] td", "li .db-maths", "a"):
                assert root.select(part), (button.text, part)
            found.append(calculator._outcome.findings[0].value)
            check_the_python(calculator._outcome)
    assert found == english


COUNTS = {
    "binomial": ({"n": "30", "p": "0.3"}, stats.binom(30, 0.3)),
    "urn": ({"total": "40", "good": "30", "drawn": "25"}, stats.hypergeom(40, 30, 25)),
    "geometric": ({"p": "1/6"}, stats.geom(1 / 6)),
    "poisson": ({"mean": "9"}, stats.poisson(9)),
}
SIGNS = {"=": "__eq__", "≤": "__le__", "<": "__lt__", "≥": "__ge__", ">": "__gt__"}


def event_chance(theirs, is_inside):
    return sum(p for k, p in enumerate(theirs.pmf(range(400))) if is_inside(k))


@pytest.mark.parametrize("name", COUNTS)
def test_every_kind_of_event(name):
    typed, theirs = COUNTS[name]
    for k in (0, 1, 3, 16, 22, 29, 35):
        events = {sign: lambda x, m=method, k=k: getattr(x, m)(k) for sign, method in SIGNS.items()}
        events |= {"between": lambda x, k=k: k <= x <= k + 5}
        events |= {"outside": lambda x, k=k: not k <= x <= k + 5}
        for event, is_inside in events.items():
            result = solved(name, **typed, event=event, k=str(k), upper=str(k + 5))
            expected = event_chance(theirs, is_inside)
            assert result.findings[0].value == pytest.approx(expected, rel=1e-9, abs=1e-25)
            check_the_working(result)
    assert [f.value for f in result.findings[1:]] == pytest.approx([theirs.mean(), theirs.std()])


@pytest.mark.parametrize("name", COUNTS)
@pytest.mark.parametrize(("side", "reach"), list(product("≥>≤<", "≥≤")))
def test_the_bound_k_is_the_last_that_fits(name, side, reach):
    typed, theirs = COUNTS[name]

    def fits(k):
        chance = event_chance(theirs, lambda x: getattr(x, SIGNS[side])(k))
        return getattr(float(chance), SIGNS[reach])(0.4)

    result = solved(name, **typed, find="k", side=side, reach=reach, target="40%")
    k = result.findings[0].value
    assert fits(k)
    assert not fits(k - 1 if "least" in result.findings[0].label else k + 1)


def test_a_tie_counts_as_reached():
    coins = {"n": "3", "p": "1/2", "find": "k", "side": "≤", "target": "1/2"}
    assert [answer("binomial", **coins, reach=reach) for reach in "≥≤"] == [1, 1]


@pytest.mark.parametrize(("side", "reach"), list(product("≥>≤<", "≥≤")))
def test_n_and_p_are_the_last_that_fit(side, reach):
    def fits(n, p):
        chance = event_chance(stats.binom(n, p), lambda x: getattr(x, SIGNS[side])(3))
        return getattr(float(chance), SIGNS[reach])(0.9)

    asked = {"side": side, "reach": reach, "k": "3", "target": "90%", "n": "25", "p": "0.2"}
    found = solved("binomial", **asked, find="n").findings[0]
    assert fits(found.value, 0.2)
    assert not fits(found.value + (-1 if "least" in found.label else 1), 0.2)
    found = solved("binomial", **asked, find="p").findings[0]
    assert fits(25, float(found.text))
    assert not fits(25, float(found.text) * (0.999 if "least" in found.label else 1.001))


def test_the_normal_curve_each_way():
    curve = stats.norm(170, 8)
    assert answer("normal") == pytest.approx(curve.cdf(185) - curve.cdf(160))
    assert answer("normal", event="≥", x="270") == pytest.approx(curve.sf(270), 1e-9, 0)
    assert answer("normal", find="x") == pytest.approx(curve.isf(0.1))
    assert answer("normal", find="middle", target="0.9") == pytest.approx(curve.interval(0.9))
    assert stats.norm(answer("normal", find="mean"), 8).sf(160) == pytest.approx(0.1)
    assert stats.norm(170, answer("normal", find="deviation", x="190")).sf(190) == pytest.approx(
        0.1
    )


def test_a_test_has_both_errors_and_names_its_convention():
    region, decision, p_value, first, second = (f.value for f in solved("test").findings)
    assert (region, decision) == ((None, 24), True)
    assert p_value == first == pytest.approx(stats.binom.sf(23, 100, 1 / 6))
    assert second == pytest.approx(stats.binom.cdf(23, 100, 1 / 4))
    both = solved("test", n="50", side="both", hits="14", truth="")
    assert both.findings[1].text == "Do not reject H₀"
    assert re.search("doubles the smaller tail.*0.03732.*opposite decision", both.note)
    assert "same decision" in solved("test", n="50", side="both", hits="20", truth="").note


def test_a_tree_is_filled_in_and_turned_round():
    assert answer("tree") == Fraction(9, 9 + Fraction(99, 2))
    calculator = asking("tree", **{"a0": "", "b0": "56%"})
    assert view(calculator).select_one("[name=a0]")["placeholder"] == "0.6"
    assert "0.9 × x + 0.05 × (1 − x) = 0.56" in text(calculator, ".db-working")
    assert "positive and ill: 0.54" in view(calculator).select("svg")[1]["aria-label"]


def test_both_stages_may_have_the_same_names():
    assert (
        solved("tree", rows="red, blue", columns="red, blue").findings[0].label == "P(red₁ | red₂)"
    )


def test_a_true_chance_on_the_wrong_side_leaves_the_rest_of_the_test():
    result = solved("test", truth="0.1")
    assert "side you suspect" in result.note
    assert "Type II error" not in [finding.label for finding in result.findings]


def test_neighbours_get_the_digits_that_tell_them_from_the_target():
    steps = text(asking("binomial", find="n", p="0.01", k="1", target="0.999"), ".db-working")
    assert re.search(r"687: .* 0\.99899\d.*688: .* 0\.99900\d", steps)


def test_the_python_reads_a_german_decimal_as_the_field_did(language):
    language("de")
    check_the_python(solved("dice", dice="W6 > 3,125"))


@pytest.mark.parametrize(("code", "signs"), [("de", "≤≥"), ("ja", "≦≧")])
def test_inequalities_are_written_as_at_school(code, signs, language):
    language(code)
    assert set(view(asking("test")).text) & set("≤≥≦≧") == set(signs)


def test_a_table_in_counts_or_in_chances():
    assert answer("table") == Fraction(44, 80)
    assert answer("table", a0b0="0.18", a0="60%", b0="2/5", all="") == Fraction(44, 80)
    assert [solved("table", a0b0=n).findings[1].text for n in ("36", "48")] == ["No", "Yes"]


def test_a_chain_that_ends_and_one_that_comes_back():
    ruin = QUESTIONS["chain"].solve(Form(QUESTIONS["chain"].examples()[1].typed))
    assert [f.value for f in ruin.findings] == [Fraction(5, 16), Fraction(1, 3), 2, Fraction(1, 3)]
    _then, back, share = (f.value for f in solved("chain", target="0").findings)
    assert back * share == 1


@pytest.mark.parametrize(
    ("question", "typed", "field", "message"),
    [
        ("dice", {"dice": "4d6kh5"}, "dice", "no more than it rolls"),
        ("dice", {"dice": "3 + 4"}, "dice", "Type some dice"),
        ("dice", {"dice": "5000d6"}, "dice", "1,000"),
        ("binomial", {"n": "10001"}, "n", "1 to 10,000"),
        ("binomial", {"n": "2.5"}, "n", "whole number"),
        ("binomial", {"p": "30"}, "p", "add the sign %"),
        ("binomial", {"p": ""}, "p", "type a number"),
        ("binomial", {"p": "1/6 or 1/3"}, "p", "just one"),
        ("binomial", {"k": "at least 3"}, "k", "just one"),
        ("binomial", {"event": "between", "upper": "3"}, "upper", "from 20"),
        ("binomial", {"find": "n", "p": "1e-6"}, "target", "more than 10,000"),
        ("binomial", {"find": "x"}, "find", "choose"),
        ("urn", {"drawn": "50"}, "drawn", "1 to 49"),
        ("normal", {"mean": "1,500"}, "mean", "“1500” or “1.5”"),
        ("normal", {"deviation": "0"}, "deviation", "number from"),
        ("normal", {"find": "deviation"}, "target", "No single σ"),
        ("test", {"level": "95%"}, "level", "at most a half"),
        ("binomial", {"k": "16.667"}, "k", "whole number"),
        ("binomial", {"p": "0.333…"}, "p", "as a fraction"),
        ("table", {"a0b0": "20%"}, "a0b0", "every entry as a count"),
        ("tree", {"a0": "", "b0": "1%"}, "b0", r"P\(ill\) = −4/85"),
        ("interval", {"confidence": "5%"}, "confidence", "at least a half"),
        ("mean", {"values": "1 000 2 000"}, "values", "semicolon"),
        ("mean", {"values": "3; x; 4"}, "values", "'x'"),
        ("mean", {"values": "3 3 3"}, "values", "spread"),
        ("tree", {"a1": "0.9"}, "a1", r"0\.01 \+ 0\.9 = 1"),
        ("tree", {"b0|a1": ""}, "a1b0", "one more"),
        ("tree", {"columns": "ill, ill"}, "columns", "twice"),
        ("table", {"a0b0": "130"}, "a0b0", "do not fit"),
        ("table", {"rows": "a, b, c, d, e"}, "rows", "2 to 4"),
        ("chain", {"p02": "0.2"}, "p02", "not 1.1"),
        ("chain", {"p01": ""}, "p01", "one more"),
        ("chain", {"states": "a, b"}, "target", "choose"),
        ("sequence", {"faces": "6 7"}, "faces", "1 to 6"),
    ],
)
def test_a_slip_is_told_at_its_field(question, typed, field, message):
    root = view(asking(question, **typed))
    [marked] = root.select("[aria-invalid]")
    assert marked["name"] == field
    assert re.search(
        message, marked.find_parent("div", {"data-key": True}).select_one(".db-slip").text
    )
    assert not root.select(".db-result")
    assert all(one["value"] == typed[one["name"]] for one in root("input") if one["name"] in typed)


@pytest.mark.parametrize(
    "untidy",
    [{"n": "１０，０００"}, {"n": "10.000"}, {"n": "10 000"}, {"n": "1万"}, {"p": " 1 in 6 "}],
)
def test_untidy_numbers(untidy):
    clean = {"n": "10000", "k": "1700"}
    assert answer("binomial", **clean | untidy) == answer("binomial", **clean)


@pytest.mark.parametrize(
    ("code", "values"),
    [
        ("en", "1.5, 2, 4,"),
        ("en", "1.5,2,4"),
        ("ja", "１．５，２，４"),
        ("en", "1.5\t2  4"),
        ("de", "1,5 2 4"),
        ("de", "1,5, 2, 4"),
        ("de", "1,5;2;4;"),
        ("ja", "１．５、２，　４"),
    ],
)
def test_untidy_lists(code, values, language):
    language(code)
    assert Form({"v": values}).values("v") == [1.5, 2, 4]


@pytest.mark.parametrize(
    ("code", "values"),
    [
        ("de", "1,5,2,4"),
        ("en", "1,2 3,4"),
        ("en", "5,7, 9"),
        ("de", "1 200, 1 350"),
        ("de", "1 200 1 350"),
        ("en", "1 1/2 2 1/2"),
        ("en", "1,200"),
    ],
)
def test_a_list_with_two_meanings_is_asked_about(code, values, language):
    language(code)
    with pytest.raises(Slip, match=r"[sS]emi[ck]olon"):
        Form({"v": values}).values("v")


@pytest.mark.parametrize(
    ("number", "written"),
    [
        (Fraction(1, 4), "= 0.25"),
        (Fraction(1, 6), "= 1/6 ≈ 0.1667"),
        (0.25, "≈ 0.25"),
        (1 - Fraction(1, 3**30), "≈ 1"),
        (0.86401, "≈ 0.8640"),
        (1 - 2e-7, "≈ 0.9999998"),
        (Fraction(1, 6**1000), "≈ 7.059 × 10⁻⁷⁷⁹"),
        (6**1000, "≈ 1.417 × 10⁷⁷⁸"),
        (-5000 / 3, "≈ −1,666.67"),
    ],
    ids=range(9),
)
def test_only_what_is_exact_is_written_as_equal(number, written):
    assert writing.equals(number) == written


def test_the_tables_to_print():
    rows = view(play(asking("binomial", n="10000"), "table")).select(".db-printable tbody tr")
    for row in rows[::40]:
        k, *chances = (float(cell.text.replace(",", "")) for cell in row)
        theirs = stats.binom(10_000, 1 / 6)
        assert chances == pytest.approx([theirs.pmf(k), theirs.cdf(k), theirs.sf(k - 1)], abs=5e-7)
    assert len(rows) > 300
    cells = view(play(asking("normal"), "table")).select(".db-printable td")
    expected = stats.norm.cdf([z / 100 for z in range(350)])
    assert [float(cell.text) for cell in cells] == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        ("dice", {"dice": "1000d6 > 3600"}),
        ("dice", {"dice": "d20 * d20 / 3 <= 50"}),
        ("binomial", {"n": "10000", "k": "1700"}),
        ("geometric", {"p": "1/1296", "k": "1000"}),
    ],
)
def test_the_shaded_columns_add_up_to_the_answer(question, typed):
    calculator = asking(question, **typed)
    rows = view(calculator).select("[data-key=data] tbody tr")
    shaded = sum(float(number_readings(row("td")[1].text or "0")[0][0].values[0]) for row in rows)
    assert len(rows) <= 121
    assert shaded == pytest.approx(answer(question, **typed), abs=2e-4)


def test_neither_an_example_nor_a_link_replaces_what_was_typed():
    calculator = asking("chain", p00="1/7")
    play(calculator, "example", 4).set_up({"question": "chain", "states": "a, b"})
    again = activities.Calculator()
    record.read(record.write(calculator), again)
    assert again.settings() == {"question": "chain", "states": "a, b"}
    play(again, "set", {"steps": "9"})
    assert play(again, "own").settings()["p00"] == "1/7"
    assert play(again, "own").settings()["steps"] == "9"


def test_a_link_s_slip_is_told_at_its_field():
    code = link_code.write("id", {"question": "dice", "dice": "__import__('os')"})
    assert "cannot read" in text(play(activities.Calculator(), "link", code), ".db-slip")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"question": "x"},
        {"question": "dice", "n": "3"},
        {"question": "dice", "dice": "1" * 10_001},
    ],
)
def test_bad_settings_change_nothing(settings):
    calculator = asking("urn", k="2")
    before = calculator.html()
    with pytest.raises(Refusal):
        calculator.set_up(settings)
    assert calculator.html() == before


def test_names_stay_text_in_the_page_and_in_the_python():
    for question, field in (("tree", "rows"), ("table", "columns"), ("chain", "states")):
        names = "<1>'\"\\{}), {x}^2 #" + ", c" * (question == "chain")
        calculator = asking(question, **{field: names})
        assert "{x}^2 #" in text(calculator, ".db-working")
        check_the_python(calculator._outcome)


EXTREMES = ["0", "1", "2", "-1", "1/2", "0.000000001", "99.9999999%", "1/√2", "1000", "10^12", ""]


@pytest.mark.slow
@pytest.mark.parametrize("name", QUESTIONS)
def test_extreme_entries_give_a_result_or_a_slip(name):
    rng, calculator = random.Random(1), asking(name)
    for _round in range(40):
        before = calculator.settings()
        control = rng.choice(view(calculator).select("[data-act=set]"))
        options = [option["value"] for option in control("option")]
        play(calculator, "set", {control["name"]: rng.choice(options or EXTREMES)})
        assert not re.search(r"\b(nan|inf)\b", text(calculator, ".db-result"))
        if isinstance(calculator._outcome, Slip):
            calculator.set_up(before)
            play(calculator, "show")
