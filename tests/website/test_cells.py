"""The Python that runs a page's cells. The browser's tests have the page around it."""

import io
import json
from contextlib import redirect_stdout
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from website.browser.cells.needs import Cell
from website.browser.cells.outputs import ENDLESS, SHOWN
from website.browser.cells.page import Page

CHECKS = "with checks():\n    assert f(1) == two\n    assert f(2) == 4"
STUB = f"from dicebook.classroom import checks\ndef f(x):\n    raise NotImplementedError\n{CHECKS}"


class Reader:
    """A page whose cells are numbered from 1. One that starts with # is hidden."""

    def __init__(self, *sources):
        self.cells = [
            source
            if isinstance(source, Cell)
            else Cell(str(place), source, 0 if source.startswith("#") else place)
            for place, source in enumerate(sources, start=1)
        ]
        self.edits = {}
        self.reload()

    def reload(self):
        self.page = Page(list(map(asdict, self.cells)), lambda news: self.news.append(news))

    def edit(self, number, code):
        self.edits[str(number)] = {"code": code}

    def run(self, number, code=None):
        """The target's text, or else the error."""
        if code is not None:
            self.edit(number, code)
        self.news, self.ran, self.outputs = [], [], []
        self.page.run(str(number), self.edits)
        for news in json.loads(json.dumps(self.news)):
            if "begin" in news:
                self.ran, self.outputs = [*self.ran, int(news["begin"])], []
            self.outputs += [news["output"]] if "output" in news else []
            if "touched" in news:
                self.edits.get(str(self.ran[-1]), {})["touched"] = news["touched"]
        return "".join(one.get("text", one.get("error", "")) for one in self.outputs).strip()

    def out_of_date(self):
        return [
            int(key) for key, (book, now) in self.page.survey(self.edits).items() if book != now
        ]

    def has_passed(self):
        return {"hasPassed": True} in self.news


def test_only_the_cells_that_are_needed_run_and_each_just_once():
    reader = Reader("import math\na = 1 / 0", "b = 2", "#\nc = b + 1", "d = 9", "math.sqrt(c + 1)")
    assert (reader.run(5), reader.ran) == ("2.0", [2, 3, 5])
    assert (reader.run(5), reader.ran) == ("2.0", [5])


def test_a_name_means_what_it_meant_at_that_place():
    reader = Reader("p = 1", "p += 1\np", "p = 10", "p")
    assert [reader.run(number) for number in (4, 2, 2, 4)] == ["10", "2", "2", "10"]


def test_a_hidden_cell_does_not_take_a_name_from_one_that_is_shown():
    reader = Reader("p = 1", "#\np = 5\nq = p", "p, q")
    assert reader.run(3) == "(1, 5)"


def test_a_solution_s_names_count_nowhere_else():
    reader = Reader("p = 1", Cell("2", "p = 2", 2, "s"), Cell("3", "p", 3, "s"), "p")
    assert [reader.run(3), reader.run(4)] == ["2", "1"]


def test_an_edit_outdates_what_rests_on_it_and_no_more():
    reader = Reader("import math\na = 1", "b = a", "math.pi", "b", "a = 5\na", "[a for a in 'xy']")
    assert reader.out_of_date() == []
    for code in ("import math\na = 2", "import math", "import math\na = ("):
        reader.edit(1, code)
        assert reader.out_of_date() == [1, 2, 4]
    assert reader.run(3).startswith("3.14")
    assert "SyntaxError" in reader.run(4)


def test_a_cached_function_forgets_when_a_later_function_that_it_calls_is_edited():
    cached = "from functools import cache\n@cache\ndef f():\n    print('working')\n    return g()"
    reader = Reader(cached, "def g():\n    return 1", "f()")
    assert [reader.run(3), reader.run(3)] == ["working\n1", "1"]
    reader.edit(2, "def g():\n    return 2")
    assert reader.run(3) == "working\n2"


CHANGES = [
    ("x = [1]\ndef add(to): to.append(2)", "add(x)", "x"),
    ("x = y = [1]", "y.append(2)", "x"),
    ("x = 1\ndef up():\n    global x\n    x += 1", "up()", "x"),
    ("def make():\n    global x\n    x = 5", "make()", "x"),
    ("x = [iter('abc')]", "next(x[0])", "next(x[0])"),
    ("from dicebook import throws\nx = throws.Cup(seed=1)", "x.roll(1)", "x.roll(1)"),
    ("class A:\n    n = 0\n    def __init__(self): A.n += 1", "A()", "A().n"),
    ("def f(seen=[]):\n    seen.append(1)\n    return seen", "f()", "f()"),
    (
        "def g(n=0):\n def f():\n  nonlocal n\n  n += 1\n  return n\n return f\nf = g()",
        "f()",
        "f()",
    ),
    ("from random import seed, random\nseed(1)", "random()", "round(random(), 2)"),
    ("import numpy as np\nnp.random.seed(1)", "np.random.rand()", "round(np.random.rand(), 2)"),
]


def from_the_top(*sources):
    names = {}
    for source in sources[:-1]:
        exec(source, names)
    return repr(eval(sources[-1], names))


@pytest.mark.parametrize(("made", "change", "look"), CHANGES)
def test_a_change_counts_before_its_cell_has_ever_run(made, change, look):
    reader = Reader(made, "pass", "1 / 0", look)
    reader.edit(2, change)
    assert [reader.run(4), reader.run(4)] == [from_the_top(made, change, look)] * 2


def test_a_cell_that_only_reads_is_skipped_and_one_that_changes_a_module_is_not():
    reader = Reader("import decimal\nx = [1]", "pass", "pass", "x")
    reader.edit(2, "print(x)")
    assert (reader.run(4), reader.ran) == ("[1]", [1, 4])
    reader.edit(3, "decimal.getcontext().prec = decimal.getcontext().prec")
    assert (reader.run(4), reader.ran) == ("[1]", [3, 4])
    assert {"begin": "3", "altersPython": True} in reader.news


@pytest.mark.parametrize(
    ("code", "shown"),
    [("del x\n5", "5"), ("eval('x')", "1"), ("x; # quiet", ""), ("x # one;", "1"), ("", "")],
)
def test_plain_python_works_as_in_a_notebook(code, shown):
    assert Reader("x = 1", code).run(2) == shown


@pytest.mark.parametrize(
    ("made", "change", "look"),
    [
        ("from sympy import eye\nx = eye(2)", "x.row_del(0)", "x.rows"),
        ("from numpy import ones\nx = ones(2)[::-1]", "x.fill(3)", "int(x.sum())"),
        ("class A: n = 0\nx = A()", "setattr(x, 'n', x.n + 1)", "x.n"),
        *CHANGES,
    ],
)
def test_a_change_that_the_text_hides_counts_once_and_goes_with_its_edit(made, change, look):
    reader = Reader(made, "pass", look)
    before, after = reader.run(3), from_the_top(made, change, look)
    for _ in range(2):
        reader.run(2, change)
    assert reader.run(3) == after != before
    assert reader.out_of_date() == [2, 3]
    reader.reload()
    assert reader.run(3) == after
    reader.edits.clear()
    assert reader.run(3) == before


LINES = [
    line.format(x=x, y=y)
    for x, y in ("ab", "ba")
    for line in (
        "{x} = [1]",
        "{x} = {y}[:] + [2]",
        "{x} += [3]",
        "{x}.append(len({y}))",
        "{x}[0] += 1",
        "if len({y}) > 1:\n    {x} = [4]",
        "def f():\n    return sum({x})",
        "for {x} in [[5], [6]]:\n    pass",
        "{x} = [f()]",
        "print({x})",
        "print([n + len({y}) for n in {x}])",
        "print(f())",
    )
]
SOURCES = st.lists(st.sampled_from(LINES), min_size=1, max_size=3).map("\n".join)


@settings(max_examples=300)
@given(
    st.lists(SOURCES, min_size=4, max_size=4),
    st.lists(st.tuples(st.integers(2, 5), st.booleans(), SOURCES), max_size=8),
)
def test_after_any_edits_and_runs_a_cell_prints_what_a_run_from_the_top_would(sources, steps):
    sources = ["a, b = [0], [0]\ndef f():\n    return 0", *sources]
    reader = Reader(*sources)
    for number, is_edit, code in steps:
        if is_edit:
            sources[number - 1] = code
            reader.edit(number, code)
            continue
        names = {}
        for source in sources[:number]:
            with redirect_stdout(io.StringIO()) as printed:
                exec(source, names)
        assert reader.run(number) == printed.getvalue().strip()


@pytest.mark.parametrize(
    ("code", "error"),
    [
        (
            "x = 1\nhalf(0)",
            "Line 2:\n  half(0)\nCell 1, line 2:\n  return 1 / x\nZeroDivisionError",
        ),
        ("x = (1 +* 2)", "Line 1:\n  x = (1 +* 2)\n          ^\nSyntaxError: invalid syntax"),
        (
            "from dicebook import throws\nthrows.parse('7')",
            "Line 2:\n  throws.parse('7')\nRefusal:",
        ),
        ("def f(): f()\nf()", "Line 2:\n  f()\nLine 1:\n  def f(): f()\nRecursionError"),
        ("input()", "Line 1:\n  input()\nRuntimeError: A cell cannot ask for typing."),
        ("exit()", "Line 1:\n  exit()\nSystemExit"),
        ("from json import no", "Line 1:\n  from json import no\nImportError: cannot import name"),
    ],
)
def test_an_error_shows_the_reader_s_lines_and_no_others(code, error):
    text = Reader("def half(x):\n    return 1 / x", code).run(2)
    assert text.startswith(error)
    assert ".py" not in text


def test_an_error_comes_with_advice_where_there_is_some():
    reader = Reader("x = 1\nimport no_such", "no_such", "later", "later = 1", "%time 1", "other")
    advice = {}
    for number in (2, 3, 5, 6):
        reader.run(number)
        advice[number] = reader.outputs[-1].get("advice", ""), "leadsToLite" in reader.outputs[-1]
    assert reader.run(2).startswith("Line 2:\n  import no_such")
    assert [(text[:25], leads) for text, leads in advice.values()] == [
        ("This page has no module n", True),
        ("Cell 4 defines later, but", False),
        ("A line that starts with %", True),
        ("", False),
    ]


def test_long_output_is_cut_and_endless_output_ends_python():
    reader = Reader(f"for _ in range({SHOWN}): print('ab')", f"print('a' * {ENDLESS})")
    assert SHOWN - 2 <= len(reader.run(1)) <= SHOWN
    assert "note" in reader.outputs[-1]
    assert {"fatal": "endless"} not in reader.news
    reader.run(2)
    assert {"fatal": "endless"} in reader.news


@pytest.mark.parametrize(
    ("code", "passes"),
    [
        (STUB, False),
        (STUB.replace("raise NotImplementedError", "return 2 * x"), True),
        (
            STUB.replace("raise NotImplementedError", "return 2 * x") + "\n    assert f(0) == 9",
            True,
        ),
        ("def f(x):\n    return 2 * x", True),
        (STUB.replace("raise NotImplementedError", "return 2"), False),
        (STUB.replace("raise NotImplementedError", "return 2").replace("== 4", "== 2"), False),
        (STUB.replace("raise NotImplementedError", "return 2").rpartition("\n")[0], False),
        ("print('All checks pass.')", False),
    ],
)
def test_an_exercise_is_passed_by_the_book_s_checks_alone(code, passes):
    reader = Reader("two = 2", Cell("2", STUB, 2, checks=CHECKS))
    reader.run(2, code)
    assert reader.has_passed() == passes


def test_a_failed_check_is_not_held_against_a_reader_who_has_changed_what_it_counts_on():
    reader = Reader("two = 2", Cell("2", STUB, 2, checks=CHECKS))
    assert "Call: f(2)" in reader.run(2, "def f(x):\n    return 2")
    assert reader.outputs[-1]["isWrong"]
    reader.edit(1, "two = 3")
    reader.run(2, "def f(x):\n    return 2 * x")
    assert not reader.outputs[-1]["isWrong"]
    assert reader.outputs[-1]["advice"].endswith("in these cells: 1.")
    del reader.edits["1"]
    assert reader.run(2, "def f(x):\n    return 2 * x\ntwo = 7\nf(two)").startswith("14\n")
    assert not reader.outputs[-1]["isWrong"]
    assert "new values: two." in reader.outputs[-1]["advice"]
    assert "The book's checks:\n  assert f(1) == two" in reader.run(2, "def f(x): return x.no")
