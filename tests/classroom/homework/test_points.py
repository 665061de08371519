"""Marking by parts and groups, points by hand, and grades."""

import io
from fractions import Fraction

import openpyxl
import pytest

from dicebook import Refusal
from dicebook.activities.classroom.marks_report import report
from dicebook.classroom import Homework, OwnProblem
from dicebook.classroom.homework.grades import read_grades
from dicebook.classroom.homework.homework import planned
from dicebook.classroom.homework.plan import Plan
from dicebook.classroom.homework.tasks import Written, drawn
from dicebook.classroom.problems.family import Draft, InParts, family

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@family(1, "Doubling")
def doubling(draw):
    n = draw.whole(100, 900)
    parts = [
        Draft("Double it.", [], 2 * n, {n + 2: "You added."}),
        Draft("Add 7.", [], 2 * n + 7, {}, points=2, follow=lambda own: own[0] + 7),
        Draft("Why?", ["Because."], None, {}, points=2),
    ]
    return InParts(f"Take {n}.", parts, {"n": n})


def build(**more):
    own = Written("", (OwnProblem("=1+1", "1/6"),))
    plan = Plan(2, "otter", (drawn(doubling), own), grades="good: 75%, ok: 50%, no: 0", **more)
    return planned(plan, ["Anna", "Ben"])


WORK, BY_GROUP = build(), build(groups=True)


def answers(name, work=WORK, slip=0):
    first = work.sheet(name)[0].parts[0].answer + slip
    return [str(first), str(first + 7), "1/6"]


A, B, OWN = answers("Anna")


def each(marks, name):
    return [one.points for one in marks.parts[name]]


@pytest.mark.parametrize(
    "text",
    [
        f"Anna;{A};{B};words;{OWN}",
        f"Anna;{A};{B};{OWN}",
        f"Name;1a;1b;1c;2\nAnna;{A};{B};;{OWN}",
        f"Name;2;1b;1a\nAnna;{OWN};{B};{A}",
        f";1a;1b;2\nAnna;{A};{B};{OWN}",
        f"Name;Q1;Q2;Q3;Q4\nAnna;{A};{B};words;{OWN}",
        f"名前;問１（ａ）;問１（ｂ）;問２\nAnna;{A};{B};{OWN}",
        f"Name;Aufgabe 1 a);Aufgabe 1 B);Aufgabe 2;Remark\nAnna;{A};{B};{OWN};hard",
        f"Name;1a;1a [Score];1b;1b [Score];2;2 [Score]\nAnna;{A};0 / 1;{B};0 / 1;{OWN};0 / 1",
        f"Name;1a. Double it;1b. Add 7;2. A die\nAnna;{A};{B};{OWN}",
    ],
)
def test_each_part_has_a_column_and_one_that_is_judged_by_hand_needs_none(text):
    assert each(WORK.mark_text(text), "Anna") == [1, 2, None, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Name;1;2\nAnna;{A};{OWN}", "need 4: 1a, 1b, 1c and 2"),
        (f"Name;1;2;3\nAnna;{A};{B};{OWN}", "Is column B problem 1a"),
        (f"Name;1a;1c;2\nAnna;{A};words;{OWN}", "Is column B problem 1a"),
    ],
)
def test_columns_that_may_be_other_parts_are_asked_about(text, cause):
    with pytest.raises(Refusal, match=cause):
        WORK.mark_text(text)


def test_a_part_follows_from_her_own_answer_and_the_released_names_count_problems():
    rows = [["Anna", *answers("Anna", slip=10)], ["Ben", *answers("Ben")]]
    marks = WORK.mark_rows(rows, points={"anna": {"1c": 2}, "Ben": {"1 (c)": 2}})
    assert (each(marks, "Anna"), marks.queries) == ([0, 2, 2, 3], ())
    assert [one.follows for name in marks for one in marks.parts[name]] == [0, 1] + [0] * 6
    assert report(marks, None).count(">2↪<") == 1
    assert [verdict.correct for verdict in marks["Anna"]] == [False, True]
    assert [(marks.score(name), marks.points(name)) for name in marks] == [(1, 7), (2, 8)]
    assert [one[::2] for one in marks.hardest()] == [(1, 1), (2, 2)]
    wrong = WORK.mark_rows([["Anna", str(int(A) + 10), str(int(B) + 11), OWN]])
    assert each(wrong, "Anna")[:2] == [0, 0]


def test_there_is_no_grade_until_all_points_are_given_and_any_verdict_can_be_overruled():
    row = [["Anna", A, "?", OWN]]
    waiting = WORK.mark_rows(row, points={"Anna": {"1b": "1,5"}})
    assert (waiting.points("Anna"), waiting.grade("Anna")) == (Fraction(11, 2), None)
    assert waiting.queries == ("Found no row for: Ben.", "Points are still to give to: Anna.")
    assert WORK.mark_rows(row, points={"Anna": {"1c": 2}}).grade("Anna") is None
    for given, grade in ((1, "good"), (0.5, "ok")):
        marks = WORK.mark_rows(row, points={"Anna": [None, 2, 2, given]})
        assert (marks.points("Anna"), marks.grade("Anna")) == (5 + given, grade)
        assert (marks.score("Anna"), marks.unclear("Anna")) == (1, 0)


def test_a_test_on_paper_needs_no_answers_and_the_spreadsheet_has_it_all():
    marks = BY_GROUP.mark_points({"Anna": [1, "½", 2, 3], "Ben": {2: 0}}, groups={"Anna": "b"})
    assert marks.queries == ("Points are still to give to: Ben.",)
    assert repr(marks).splitlines()[0] == "Anna: 6.5 of 8 points. Grade: good"
    book = openpyxl.load_workbook(io.BytesIO(marks.xlsx()))
    totals = "Group", "Points out of 8", "Grade", "Right", "To judge"
    assert list(book["Marks"].values)[:3] == [
        ("Name", *totals, "1a", "1b", "1c", 2, "Note"),
        ("Anna", "B", 6.5, "good", 1, 0, 1, 0.5, 2, 3, None),
        ("Ben", None, 0, None, 0, 1, "?", "?", "?", 0, None),
    ]
    assert list(book["Grades"].values)[1:] == [("good", 6), ("ok", 4), ("no", 0)]
    keys = [row[3] for row in book["Answers"].values if row[1] == "1a"]
    assert keys == [BY_GROUP.sheet("B")[0].parts[0].answer_text, None]


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        *(
            ({"Anna": {2: bad}}, "half points from 0 to 3")
            for bad in (4, -1, 0.25, "x", True, "1 2")
        ),
        ({"Anna": {1: 1}}, "Choose 1a, 1b, 1c or 2"),
        ({"Anna": [1, 2]}, "each of"),
        ({"Cem": {2: 1}}, "class list"),
        ({"Anna": {2: 1}, "anna": {2: 2}}, "once"),
        ([1], "Mapping"),
    ],
)
def test_bad_points_are_refused(points, cause):
    with pytest.raises(Refusal, match=cause):
        WORK.mark_points(points)


def test_a_group_is_known_or_asked_for_and_never_guessed():
    b = ";".join(answers("B", BY_GROUP))
    for text, groups in [
        (f"Name;Gruppe;1a;1b;2\nAnna;b;{b}", None),
        (f"Anna;Group B;{b}", None),
        (f"Anna;{b}", {"Anna": "B"}),
        (f"Name;Group;1a;1b;2\nAnna;A;{b}", {"Anna": "B"}),
    ]:
        marks = BY_GROUP.mark_text(text, groups=groups)
        assert (each(marks, "Anna"), marks.groups) == ([1, 2, None, 3], {"Anna": "B"})
    for text in (f"Anna;{b}", f"Name;Class;1a;1b;2\nAnna;B;{b}", f"Anna;A;{b}"):
        marks = BY_GROUP.mark_text(text)
        assert (list(marks), marks.queries[0][:30]) == ([], "Which group's sheet had 'Anna'")
    with pytest.raises(Refusal, match="not by group"):
        WORK.mark_points({}, groups={"Anna": "A"})


def test_a_class_list_of_a_and_b_is_marked_against_the_two_sheets():
    work = Homework.of(["bayes", "two_dice"], "otter", ["A", "B"])
    marks = work.mark_rows([[n, *(str(p.answer) for p in work.sheet(n))] for n in "AB"])
    assert ([marks.points(name) for name in "AB"], marks.queries) == ([2, 2], ())


@pytest.mark.parametrize(
    "text",
    [
        "1: 90%\n2: 62.5%\n3: 0%",
        "3 0\n1 90 %\n\n2 62,5 Prozent",
        "1 = 18, 2 = 12,5, 3 = 0.",
        "1 ab 18 Punkte; 2 ab 12.5 P.; 3 unter 12.5",
        "１：９０％以上、２：６１％以上、３：６１％未満",
        "1: 100-90%\n2: 89 % - 62 %\n3: 61–0%",
        "1\t20-18\n2\t17,5-12,5\n3\t12-0",
        "90% = 1, 62% = 2, 0% = 3",
        "1: 18,\n2: 12,5,\n3: 0,",
        "1 - 90%,2 - 62%,3 - <62%",
    ],
)
def test_boundaries_as_teachers_type_them(text):
    assert read_grades(text, 20) == (("1", 18), ("2", 12.5), ("3", 0))


def test_grades_have_any_names_and_one_that_cannot_be_earned_is_left_out():
    found = read_grades("1+ 95%\n1- 91%\n2,3: 70%\nsehr gut 50%\nB-: 20%\n不可 0", 10)
    assert found == (("1+", 9.5), ("2,3", 7), ("sehr gut", 5), ("B-", 2), ("不可", 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1: 90\n2: 0", "% sign"),
        ("1: 101%\n2: 0", "Nobody can reach"),
        ("1: 90%\n2: 10\n3: 0", "every boundary"),
        ("1: 90%\n2: 50%", "begin at 0"),
        ("1: 50%\n2: 50%\n3: 0", "once"),
        ("1: 90%\n1: 50%\n3: 0", "once"),
        ("1 18 2 12 3 0", "no boundary"),
        ("1: >18\n2: 0", "no boundary"),
        ("90%\n0%", "no boundary"),
        ("1: -5\n2: 0", "no boundary"),
        ("3 bis 0, 2 bis 10, 1 bis 20", "no boundary"),
        ("A above 15, B more than 10, F 0", "no boundary"),
        ("A 0.9, B 0.5, C 0", "look like shares"),
        ("18: 1, 12: 2, 0: 3", "grade first"),
    ],
)
def test_boundaries_in_doubt_are_asked_about(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_grades(text, 20)
