"""A class's results: what is typed or pasted, what is kept, and the theory over it."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, comb

import pytest
from built_site import ROOT
from playing import play, text, view
from scipy import stats

from dicebook import Refusal, activities, chains, zehntausend
from dicebook.activities.classroom import class_results
from dicebook.activities.classroom.lessons import LESSONS, fit
from dicebook.activities.framework import link_code, record

CLASSES = {
    "counting": [(2, 9, 5, 3, 1, 0, 0), (1, 11, 4, 2, 1, 1, 0), (3, 8, 6, 3, 0, 0, 0)],
    "markov": [(12, 5), (7, 31), (15, 9)],
    "stopping": [(300, 2650, 4), (1000, 1150, 9), (50, 2400, 1)],
    "bayes": [(1, 0, 3, 16), (2, 1, 4, 13), (0, 0, 2, 18)],
    "binomial": [(3, 6, 7, 3, 1, 0), (2, 8, 5, 4, 0, 1), (4, 7, 6, 2, 1, 0)],
    "testing": [(17, 26), (24, 23), (12, 31)],
}
NAMES = ["Anna Roth", "Ben", "佐藤"]
WIDE = str.maketrans("0123456789, ", "０１２３４５６７８９，\u3000")


def typed(lesson, *rows):
    panel = activities.ClassResults(lesson)
    for row in rows or CLASSES[lesson]:
        panel.act("add", {str(place): str(number) for place, number in enumerate(row)})
    return panel


def pasted(lesson, rows, panel=None):
    return play(panel or activities.ClassResults(lesson), "paste", {"results": rows})


def pile(panel):
    return [entry.numbers for entry in panel.entries]


def taken(panel):
    return pile(play(panel, "take"))


def table(panel, place=0):
    rows = view(panel).select(".db-charted tbody")[place].select("tr")
    return [[cell.get_text() for cell in row.children] for row in rows]


def compared(panel):
    return text(play(panel, "theory"), ".db-class-theory p")


def lines(rows, mark=","):
    return "\n".join(mark.join(map(str, row)) for row in rows)


@pytest.mark.parametrize("lesson", LESSONS)
def test_untidy_text_gives_the_pile_that_typing_gives(lesson):
    rows = CLASSES[lesson]
    named = [(name, *row) for name, row in zip(NAMES, rows, strict=True)]
    header = ["Name", *(blank.label for blank in LESSONS[lesson].worksheet().blanks)]
    total = ("Total", *map(sum, zip(*rows, strict=True)))
    assert pile(typed(lesson)) == rows
    for untidy in (
        *(lines(some, mark) for some in (rows, named) for mark in (",", ";", "\t", " ", "、")),
        *(lines(named, mark).translate(WIDE) for mark in ", "),
        lines([["Class 7b"], [], header, named[0], [], ["Absent"], *named[1:], total], "\t"),
        lines([["Nr.", *header], *((7 * i + 3, *row) for i, row in enumerate(named))], ";"),
        lines((i, *row) for i, row in enumerate(rows, 1)),
    ):
        assert taken(pasted(lesson, untidy)) == rows, untidy


@pytest.mark.parametrize(
    ("lesson", "rows", "read"),
    [
        ("binomial", "Name,0,1,2,3,4,5\nAnna,3,5,5,4,2,1", [(3, 5, 5, 4, 2, 1)]),
        ("binomial", "Anna,3,6,7,4,,\nBen,2,8,5,4,0,1", [(3, 6, 7, 4, 0, 0), (2, 8, 5, 4, 0, 1)]),
        ("binomial", "Hits,Count\n0,3\n1,6\n2,7\n3,3\n4,1\n5,0\nTotal,20", [(3, 6, 7, 3, 1, 0)]),
        ("binomial", "3\n6\n7\n3\n1\n0", [(3, 6, 7, 3, 1, 0)]),
        ("binomial", "Anna 1 2 0 1 3 2 2 1 0 4 1 1 2 3 2 1 0 2 3 2", [(3, 6, 7, 3, 1, 0)]),
        ("binomial", "Anna,2\nAnna,0\nBen,2", [(1, 0, 1, 0, 0, 0), (0, 0, 1, 0, 0, 0)]),
        ("counting", "52256\n44444\n12456\n11234", [(1, 1, 1, 0, 0, 0, 1)]),
        ("markov", "7 12\n15\n12 5", [(7, 12), (15,), (12, 5)]),
        ("markov", "14 Anna 7 12\n3 Ben Li 15 4", [(7, 12), (15, 4)]),
        ("testing", "Sixes (loaded),Sixes (plain)\n26,17", [(17, 26)]),
        ("testing", "Name Gezinkt Normal\nAnna 26 17", [(17, 26)]),
        ("testing", "名前,いかさま\n佐藤,26\n鈴木,23", [(None, 26), (None, 23)]),
        (
            "stopping",
            "Summe;Aufschreiben ab\n2.650;300\n1.150;1.000",
            [(300, 2650, None), (1000, 1150, None)],
        ),
    ],
)
def test_other_layouts(lesson, rows, read):
    assert taken(pasted(lesson, rows)) == read


@pytest.mark.parametrize(
    ("lesson", "rows", "question", "answer", "read"),
    [
        ("binomial", "3 5 5 4 2 1", "a tally, or", ("meaning", 0), [(3, 5, 5, 4, 2, 1)]),
        ("binomial", "3 5 5 4 2 1", "a tally, or", ("meaning", 1), [(0, 1, 1, 1, 1, 2)]),
        ("testing", "17\n24", "What do these", ("meaning", 1), [(None, 17), (None, 24)]),
        ("markov", "4,7\n9,3\n13,10", "sum of the other", ("skip", 3), [(4, 7), (9, 3)]),
        ("markov", "Anna,4,7\nMean,4,7", "says 'Mean'", ("skip", 2), [(4, 7)]),
        ("markov", "Anna,4,7\nKai Sum,5,3", "says 'Kai Sum'", ("keep", 2), [(4, 7), (5, 3)]),
        ("markov", "14,8,7\n23,9,3", "columns A, B and C", ("column", 0), [(8, 7), (9, 3)]),
    ],
)
def test_what_is_in_doubt_is_asked_about(lesson, rows, question, answer, read):
    panel = pasted(lesson, rows)
    assert question in text(panel, ".db-warning")
    assert taken(panel) == []
    assert view(panel).select(f"[data-act={answer[0]}][data-value='{answer[1]}']")
    assert taken(play(panel, *answer)) == read


@pytest.mark.parametrize(
    ("lesson", "rows", "cause"),
    [
        ("binomial", "3,6,7,3,1,0\n2,8,x,4,0,1", "Row 2, column C holds 'x'"),
        ("binomial", "3,6,7,3,1,0\n2,8,,4,0,1", "Row 2, column C is empty"),
        ("binomial", "3,6,7,3,1", "do not fit"),
        ("binomial", "1 2 0 1 3 2 2 1 0 4 1 6", "column L holds '6'"),
        ("bayes", "Cheat,1,0\nHonest,3,16", "do not fit"),
        ("markov", "4;0", "from 1 to 150"),
        ("markov", "4;7,5\n3;9", "holds '7,5'"),
        ("markov", "Wait,Count\n3,1\n7,4", "columns A and B"),
        ("stopping", "300,2655,4", "multiple of 50"),
        ("testing", "20,17\n20,24\n20,12\n20,15", "columns A and B"),
        ("testing", "17,-3", "holds '-3'"),
        ("counting", "Anna\nBen", "Found no results"),
    ],
)
def test_bad_text_is_named_and_changes_nothing(lesson, rows, cause):
    panel = pasted(lesson, rows, typed(lesson))
    assert cause in text(panel, ".db-warning")
    assert taken(panel) == CLASSES[lesson]


@pytest.mark.parametrize(
    ("lesson", "row", "cause"),
    [
        ("bayes", ("", "", "", "0"), "numbers first"),
        ("bayes", (1, "2.5", 3, 14), "“Cheat, cleared” must be a whole number"),
        ("testing", (101, ""), "from 0 to 100"),
        ("stopping", (300, "", 4), "“Total” needs a number"),
    ],
)
def test_bad_typing_is_refused(lesson, row, cause):
    panel = typed(lesson, row)
    assert (cause in panel.problem, panel.entries) == (True, ())


def test_a_tally_that_does_not_add_up_is_pointed_out():
    assert "That makes 19" in text(typed("bayes", (1, "", 3, 15)))
    assert "That makes" not in text(typed("bayes", (8, 2, 15, 75)))


def test_every_change_can_be_undone_after_a_reload():
    panel = typed("markov")
    piles = [pile(panel), pile(play(panel, "remove", 1))]
    piles += [taken(pasted("markov", "<b>Ida,3,8", panel))]
    assert "<b>Ida (3 | 8)" in text(panel, ".db-class-entries")
    assert "entered already" in text(pasted("markov", "<b>Ida,3,9", panel), "[data-key=news]")
    piles += [pile(play(panel, "replace"))]
    assert piles[1:] == [[(12, 5), (15, 9)], [(12, 5), (15, 9), (3, 8)], [(3, 9)]]
    again = activities.ClassResults("markov")
    record.read(record.write(play(panel, "clear")), again)
    assert again.entries == ()
    assert [pile(play(again, "undo")) for _ in piles] == piles[::-1]


def test_a_link_neither_carries_nor_replaces_the_results():
    panel = play(typed("markov"), "link", link_code.write("id", {"theory": "1"}))
    assert (panel.settings(), pile(panel)) == ({"theory": "1"}, CLASSES["markov"])


def test_limits():
    panel = pasted("markov", "9\n" * (class_results.MAX_ENTRIES + 1))
    assert (taken(panel), "room for 500" in panel.problem) == ([], True)
    assert "longer than" in pasted("markov", "9" * (class_results.MAX_PASTED + 1)).problem
    with pytest.raises(Refusal, match="binomial"):
        activities.ClassResults("poisson")


def test_the_theory_of_the_tallies():
    def column(lesson):
        return [float(row[2]) for row in table(play(typed(lesson), "theory"))]

    assert [row[1:] for row in table(typed("bayes"))] == [["3"], ["1"], ["9"], ["47"]]
    shapes = Counter(
        tuple(sorted(Counter(roll).values(), reverse=True)) for roll in product(range(6), repeat=5)
    )
    assert column("counting") == [round(60 * shapes[s] / 6**5, 1) for s in sorted(shapes)]
    assert column("binomial") == [round(60 * comb(5, k) * 2 ** (5 - k) / 243, 1) for k in range(6)]
    assert column("bayes") == [round(60 * n / 216, 1) for n in (15, 3, 33, 165)]
    assert "25% of our accused, and 31% in theory" in compared(typed("bayes"))


def test_a_tally_is_judged_with_its_rare_classes_pooled():
    chances = [Fraction(comb(5, k) * 2 ** (5 - k), 243) for k in range(6)]
    expected = [60 * n / 243 for n in (32 + 10 + 1, 80, 80, 40)]
    p_value = stats.chisquare([9 + 2 + 1, 21, 18, 9], expected).pvalue
    assert fit([9, 21, 18, 9, 2, 1], chances) == pytest.approx(p_value)
    assert f"about {p_value:.0%} of classes" in compared(typed("binomial"))
    assert "Check the entries" in compared(typed("binomial", (20, 10, 10, 10, 5, 5)))
    assert "too few" in compared(typed("binomial", (1, 1, 1, 0, 0, 0)))


def test_the_theory_of_the_waits_the_totals_and_the_tests():
    chain, waits = chains.matching_chain(), typed("markov")
    mean, reach = float(chain.expected_steps()), 2 * float(chain.variance_steps() / 6) ** 0.5
    assert f"usually {mean - reach:.1f} to {mean + reach:.1f}. Ours is in" in compared(waits)
    seventh = 6 * float(chain.absorbed_within(7) - chain.absorbed_within(6))
    assert table(waits)[6] == ["7", "1", f"{seventh:.1f}"]
    assert "outside" in compared(typed("markov", (40, 50)))

    totals = typed("stopping", (300, 2650, 4), (300, 9000, ""))
    ten = zehntausend.threshold_distribution(300).rounded().sum_of(10)
    assert re.search(r"band: 1 of 2\..*busts: 4\.4", compared(totals))
    ends = [f"{ten.mean + k * ten.standard_deviation:,.0f}" for k in (-2, 0, 2)]
    assert table(totals)[6][2:] == ends

    alarms, caught = (3 * stats.binom.sf(23, 100, p) for p in (1 / 6, 1 / 4))
    said = compared(typed("testing"))
    assert f"1 of 3, against {alarms:.1f}" in said
    assert f"2 of 3, against {caught:.1f}" in said


def plan(lesson):
    cells = json.loads((ROOT / f"book/teachers/{lesson}.ipynb").read_text("utf-8"))["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells)


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_plan_has_its_panel_and_steps_that_fill_its_time(lesson):
    source = plan(lesson)
    steps = [tuple(map(int, step)) for step in re.findall(r"\*\*(\d+)–(\d+) min", source)]
    assert f'ClassResults("{lesson}")' in source
    assert all(before[1] == after[0] < after[1] for before, after in pairwise([(0, 0), *steps]))
    assert f", {steps[-1][1]} minutes.**" in source


def test_the_figures_that_the_plans_teach_with():
    def states(held, dice):
        rolls = product(range(6), repeat=dice - len(held))
        return Counter(max(Counter(held + roll).values()) for roll in rolls)

    for dice, face in product((3, 5), range(6)):
        assert {state: 6 * n for state, n in states((face,), dice).items()} == states((), dice)
    fresh, held = states((), 3), states((0,), 3)
    assert f"{fresh[1]} are all different, {fresh[3]} are all alike" in plan("markov")
    assert f"other {fresh[2]} have a pair" in plan("markov")
    assert f"counts {held[1]}, {held[3]} and {held[2]} from" in plan("markov")

    for sixes in (23, 25):
        below = stats.binom.cdf(sixes - 1, 100, 1 / 6)
        assert f"1 − {below:.3f} = {1 - below:.3f} for {sixes}" in plan("testing")
    assert f"round up to {ceil(0.25 * (1.96 / 0.05) ** 2)}." in plan("testing")

    club = Counter((a + b > 10, c == 1) for a, b, c in product(range(1, 7), repeat=3))
    cheats, caught, wronged = (
        club[True, True] + club[True, False],
        club[True, False],
        club[False, True],
    )
    assert f"as {cheats} to {216 - cheats}, or 1 to {216 // cheats - 1}:" in plan("bayes")
    assert f"they are {caught} to {wronged}," in plan("bayes")
    assert f"{Fraction(caught, caught + wronged)} is not {Fraction(cheats, 216)}" in plan("bayes")


def test_a_tally_follows_its_headings_when_they_count_down():
    def entries(pasted):
        panel = play(activities.ClassResults("binomial"), "paste", {"results": pasted})
        return text(panel), play(panel, "take").memo()

    assert entries("Name;5;4;3;2;1;0\nAnna;0;0;1;3;9;7") == entries(
        "Name;0;1;2;3;4;5\nAnna;7;9;3;1;0;0"
    )
