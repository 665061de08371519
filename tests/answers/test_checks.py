"""A failed check explains itself. tests/book/test_exercises.py tries every exercise of the book."""

import subprocess
import sys
from fractions import Fraction
from functools import cache
from textwrap import indent

import pytest
import sympy as sp
from notebooks import run_cell

from dicebook.answers import checks as module
from dicebook.classroom import checks

NO_RETURN = "f returned None. Is a return missing?"
AGAIN = "The check was run a second time to get these values."


def run(block, f):
    names = {"checks": checks, "f": f, "Fraction": Fraction, "sp": sp}
    run_cell("with checks():\n" + indent(block, "    "), names)


def report(block, f):
    with pytest.raises(AssertionError) as failure:
        run(block, f)
    assert failure.value._render_traceback_() == str(failure.value).splitlines()
    assert sys.getprofile() is None
    return str(failure.value).splitlines()


def giving(value):
    return lambda *_: value


@pytest.mark.parametrize(
    ("check", "value", "rest"),
    [
        ("f(1) == 2 * 3", 5, ["Expected: 6"]),
        ("6 < f(1)", 5, ["Expected: more than 6"]),
        ("f(1) < f(2)", 5, ["Expected: less than f(2) = 5"]),
        ("f(1) is None", 5, ["Expected: None"]),
        ("f(1)", False, ["Expected: True"]),
        ("not f(1)", True, ["Expected: False"]),
        ("1 < f(1) < 3", 5, []),
        ("f(0) > 1 and f(1) < 3", 5, ["Expected: less than 3"]),
        ("abs(f(1) - 1 / 4) < 1e-9", 0.3, ["Expected: 0.25, to within 1e-09"]),
        ("round(f(1), 3) == 0.692", 0.7, ["Expected: 0.692, when rounded to the nearest 0.001"]),
        ("f(1)[0] == 6", [5], ["So f(1)[0] is 5", "Expected: 6"]),
        ("f(1) == 6", "6", ["Expected: 6", "The type is str, not int."]),
        ("f(1) == [6]", (6,), ["Expected: [6]", "The type is tuple, not list."]),
        ("f(1) == [6]", [6, 0], ["Expected: [6]", "The length is 2, not 1."]),
        ("f(1) == {4: 0}", {}, ["Expected: {4: 0}", "These keys are missing: [4]"]),
        (
            "f(1) == sp.Rational(5, 9)",
            5 / 9,
            ["Expected: 5/9", "That is close, but a float is not exact. Calculate with fractions."],
        ),
        ("f(1) == sp.Rational(5, 9)", 0.5, ["Expected: 5/9"]),
        ("f(1) == 6", None, ["Expected: 6", NO_RETURN]),
        ("f(1)[0] == 6", None, ["Expected: 6", NO_RETURN]),
        ("f(1) < sp.Rational(1, 2)", None, ["Expected: less than 1/2", NO_RETURN]),
        ("abs(f(1) - 2) < 0.1", None, ["Expected: 2, to within 0.1", NO_RETURN]),
        (
            "round(float(f(1)), 1) == 2.5",
            None,
            ["Expected: 2.5, when rounded to the nearest 0.1", NO_RETURN],
        ),
        (
            "f(1)[0] == 6",
            [],
            ["Expected: 6", "The check cannot work with that: IndexError: list index out of range"],
        ),
    ],
)
def test_each_form_of_check(check, value, rest):
    head = [f"This check fails: {check}", "Call: f(1)", f"It gave: {value!r}"]
    assert report(f"assert {check}", giving(value)) == head + rest


def test_a_matrix_is_told_from_a_list():
    assert report("assert f() == [6, 0]", giving(sp.Matrix([6, 0])))[2:] == [
        "It gave: Matrix([[6], [0]])",
        "Expected: [6, 0]",
        "The type is MutableDenseMatrix, not list.",
    ]


def test_long_values_are_cut_and_their_difference_is_found():
    lines = report("assert f() == list(range(999))", giving([*range(998), "998"]))
    assert "The first difference is at [998]: '998' instead of 998" in lines
    assert max(map(len, lines)) < 80
    assert report("assert f() == 1", giving(Fraction(1, 2) + Fraction(1, 7**9000)))[2].endswith(
        "0.5"
    )
    assert report("assert f() == 1", giving(7**9000))[2] == "It gave: a huge number"


@pytest.mark.parametrize(
    "block",
    [
        "assert f(1) == 1; assert f(2) == 0; assert f(3) == 0",
        "é = 'ü'; assert f(2) == 0",
        "assert f(\n    2  # two\n) == (\n    0\n)",
        "def inner(f):\n    with checks():\n        assert f(2) == 0\ninner(f)",
    ],
)
def test_the_right_assert_is_found(block):
    lines = report(block, lambda x: x)
    assert lines[:4] == ["This check fails: f(2) == 0", "Call: f(2)", "It gave: 2", "Expected: 0"]


def test_the_value_is_the_one_that_the_check_saw(capsys):
    def f(items):
        print("called")
        return items.pop()

    assert report("items = [1, 2]\nassert f(items) == 1", f)[2:] == ["It gave: 2", "Expected: 1"]
    assert capsys.readouterr().out == "called\n"
    assert report("for n in (1, 2, 3):\n    assert f(n) < 2", lambda n: n)[2] == "It gave: 2"


def test_a_cached_function_and_a_generator():
    assert report("f(2)\nassert f(2) == 1", cache(lambda x: x))[2:] == ["It gave: 2", "Expected: 1"]
    lines = report("assert list(f()) == [1]", lambda: (n for n in [2]))
    assert {"So list(f()) is [2]", AGAIN} < set(lines)


def test_a_second_call_is_silent_and_owned_up_to(monkeypatch, capsys):
    monkeypatch.setattr(module, "_MAX_EVENTS", 0)
    values = [1, 2, 3, 4]

    def f():
        print("called")
        return values.pop()

    assert report("assert f() == 0", f)[2:] == ["It gave: 3", "Expected: 0", AGAIN]
    assert capsys.readouterr().out == "called\n"
    [_heading, line] = report("assert f() == 1", f)
    assert line.startswith("It passed when it was run again.")


def test_a_changed_argument():
    lines = report("bag = [1, 2]\nassert f(bag) == 2\nassert len(bag) == 2", lambda b: b.pop())
    assert lines[1:] == ["len(bag) is 1", "Expected: 2", "Does f change bag?"]


def test_an_assert_s_own_message_stays():
    assert report("assert f() == 1, 'Count again.'", giving(2))[1] == "Count again."


@pytest.mark.parametrize(
    ("block", "kind", "notes"),
    [
        ("assert 1 < f(0)", ZeroDivisionError, ["This happened in the call f(0)"]),
        ("x = f(0)", ZeroDivisionError, ["This happened in the call f(0)"]),
        ("assert f(-1) == 1", AssertionError, ["This happened in the call f(-1)"]),
        ("assert f(1, 2)", TypeError, ["This happened in the call f(1, 2)"]),
        ("assert f(f(1))", TypeError, ["This happened in the call f(f(1))", NO_RETURN]),
        ("assert f(unknown) == 1", NameError, []),
        ("assert unknown(1) == 1", NameError, []),
        ("assert f(1) == 1 / 0", ZeroDivisionError, []),
    ],
)
def test_other_errors_go_on(block, kind, notes):
    def f(x):
        assert 1 / x > 0

    with pytest.raises(kind) as error:
        run(block, f)
    assert type(error.value) is kind
    assert getattr(error.value, "__notes__", []) == notes


def test_without_its_source_a_check_gives_its_line():
    with pytest.raises(AssertionError, match=r"^The check in line 2 fails\.$"):
        exec(compile("with checks():\n    assert 1 == 2", "<unknown>", "exec"))


IN_IPYTHON = """
import sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
shell.run_cell("from dicebook.classroom import checks\\nwith checks(): pass")
assert "dicebook.answers._check_report" not in sys.modules
shell.run_cell("\\n%config Completer.greedy=False\\nf = lambda: 5\\nwith checks(): assert f() == 6")
"""


def test_ipython_shows_just_the_report(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    assert subprocess.check_output([sys.executable, "-c", IN_IPYTHON], text=True).splitlines() == [
        "All checks pass.",
        "This check fails: f() == 6",
        "Call: f()",
        "It gave: 5",
        "Expected: 6",
    ]
