"""A test of chosen topics and own questions, and its file."""

import json
import zlib
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from built_site import ROOT

from dicebook import Refusal
from dicebook.classroom import FAMILIES, Homework, OwnProblem, Topic
from dicebook.classroom.homework.homework import paper_of
from dicebook.classroom.problems.families import VERSIONS
from dicebook.language import use_language
from dicebook.play.saving import checksum

OWN = OwnProblem("<b>Two</b> coins & =1+1?\nAnd {more}.", "1/4")
SAMPLE = ROOT / "tests" / "homework-files" / "1.json"


def built(problems=("bayes", OWN, "two_dice"), **more):
    return Homework.of(problems, **{"secret": "otter", "names": ["Anna", "Ben"]} | more)


def test_the_problems_stand_in_her_order_and_keep_their_numbers_wherever_they_stand():
    bayes, own, dice = built().sheet("Anna")
    assert set(bayes.given) == set(FAMILIES["bayes"].problem(0).given)
    assert (own.question, own.answer, own.points) == (OWN.question, Fraction(1, 4), 3)
    assert built(["two_dice", "Bayes"], title="Test").sheet("anna") == (dice, bayes)
    assert built().sheet("Ben")[0] != bayes != built(secret="beaver").sheet("Anna")[0]
    assert (built().version, built(version=1).version) == (max(VERSIONS), 1)


def test_a_topic_never_repeats_its_numbers_on_a_sheet_or_in_the_other_group():
    work = built(["two_dice"] * 12, names=["A", "B"])
    assert len({problem.question for name in "AB" for problem in work.sheet(name)}) == 24
    assert built([Topic("two_dice", draw=5)]).sheet("B") == work.sheet("B")[5:6]
    assert built(["two_dice", Topic("two_dice", draw=0)]).sheet("A") == work.sheet("A")[1::-1]


def test_the_check_number_changes_with_the_sheets_and_with_nothing_else():
    others = [
        built(),
        built(["two_dice", OWN, "bayes"]),
        built(["bayes", OWN]),
        built([Topic("bayes", draw=1), OWN, "two_dice"]),
        built([Topic("bayes", points=2), OWN, "two_dice"]),
        built(["bayes", OwnProblem(OWN.question, "1/2"), "two_dice"]),
        built(["bayes", OwnProblem("Other words", "1/4"), "two_dice"]),
        *(built(**one) for one in ({"secret": "x"}, {"title": "T"}, {"room": 1}, {"groups": True})),
    ]
    assert len(set(map(repr, others))) == len(others)
    assert repr(built(secret=" OTTER", names=["Cem"], grades="a: 50%, b: 0")) == repr(built())


def test_every_problem_of_a_family_has_the_same_kinds_of_part():
    for family in FAMILIES.values():
        problems = map(family.problem, range(12))
        kinds = {tuple((p.points, p.answer is None) for p in one.parts) for one in problems}
        assert len(kinds) == 1, family.name


def test_the_paper_has_her_choices():
    paper = paper_of(built(groups=True, title=" Test  1 ", room=2, grades={"ok": "50%", "no": 0}))
    assert (list(paper.sheets), paper.title, paper.room) == (["A", "B"], "Test 1", 2)
    assert (paper.is_by_group, paper.has_points) == (True, True)
    assert paper.grades == [("ok", 2.5), ("no", 0)]
    assert [paper_of(built(names=n)).is_by_group for n in ("A, B", "A, Ben")] == [True, False]
    with pytest.raises(Refusal, match="A or B"):
        built(groups=True).sheet("Anna")


def test_her_text_stays_text():
    work = built()
    for page in (work.sheets_html(), work.key_html()):
        assert "<b>Two</b> coins & =1+1?" in BeautifulSoup(page, "html.parser").text
    assert "&amp;lt;b&amp;gt;Two&amp;lt;/b&amp;gt; coins" in work.moodle_xml(1)


@pytest.mark.parametrize(
    ("answer", "right", "wrong", "unclear"),
    [
        ("1/6", "0.167", "0.15", "0.2"),
        (" ２５ % ", "1/4", "0.4", "25"),
        ("0,167", "1/6", "1/7", "x"),
        (0.17, "17%", "0.18", "1/6"),
        (1200, "1,200", "1201", "?"),
        ("1200.0", "1201.5", "1300", "?"),
        ("C(5, 2)", "10", "10.01", "?"),
        ("√2", "1.414", "1.5", "?"),
        (0, "0", "5", "?"),
        ("-1.5", "−3/2", "1.5", "?"),
    ],
)
def test_her_answer_is_checked(answer, right, wrong, unclear):
    work = Homework.load(built([OwnProblem("?", answer)]).save(), ["Anna"])
    verdicts = [work.mark_rows([["Anna", text]])["Anna"][0] for text in (right, wrong, unclear)]
    assert [(v.correct, v.unclear) for v in verdicts] == [(1, 0), (0, 0), (0, 1)]


@pytest.mark.parametrize(
    "answer", ["yes", "", "1/0", "n ≥ 4", "2 or 3", "1e400", True, float("nan"), 10**400, [1], 1j]
)
def test_an_answer_that_cannot_be_checked_is_refused(answer):
    with pytest.raises(Refusal, match="judge it by hand"):
        OwnProblem("?", answer)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: built([]), "1 to 30"),
        (lambda: built(["bayes"] * 31), "1 to 30"),
        (lambda: built("bayes"), "must be a list"),
        (lambda: built(["baies"]), "Did you mean 'bayes'"),
        (lambda: built([7]), "topic cannot be 7"),
        (lambda: built([Topic("bayes", [1, 2])]), "1 in all"),
        (lambda: built([Topic("bayes", 0)]), "1 to 100"),
        (lambda: built([Topic("bayes", draw=1)] * 2), "same draw"),
        (lambda: built([OwnProblem("x" * 3000)] * 14), "40,000"),
        (lambda: built(title="x" * 101), "limit is 100"),
        (lambda: built(room=7), "0 to 6"),
        (lambda: built(groups="no"), "True or False"),
        (lambda: OwnProblem(" \n"), "question first"),
        (lambda: OwnProblem("?", 1, points=1.5), "whole number"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(Refusal, match=cause):
        make()


@pytest.mark.parametrize(
    "work",
    [built(title="Größe 🎲", room=3, grades="1: 4\n2: 0"), Homework([4, 5], 3, "otter", ["Anna"])],
    ids=["built", "from chapters"],
)
def test_a_file_gives_the_same_homework_and_holds_no_student(work):
    again = Homework.load(("\ufeff" + work.save()).encode(), work.names)
    assert paper_of(again) == paper_of(work)
    assert "Anna" not in work.save()


def test_her_answer_means_the_same_in_a_colleague_s_language():
    saved = built([OwnProblem("?", "2.915")]).save()
    use_language("de")
    try:
        assert Homework.load(saved).sheet("Anna")[0].answer == 2.915
    finally:
        use_language("en")


def test_a_file_of_version_1_gives_the_same_sheets_for_ever():
    work = Homework.load(SAMPLE.read_bytes())
    numbers = [
        [(dict(p.given), p.answer_text, p.points) for p in work.sheet(name)] for name in "AB"
    ]
    pupil = built([Topic("bayes", draw=2)], version=1).sheet("Anna Groß")[0]
    assert (work.title, repr(work)[-8:-1]) == ("Test 1", "555-120")
    assert zlib.crc32(str([numbers, dict(pupil.given)]).encode()) == 3346807372


def resealed(**changes):
    saved = json.loads(SAMPLE.read_text("utf-8")) | changes
    del saved["check"]
    return json.dumps(saved | {"check": checksum(saved)})


def part(**changes):
    own = {"question": "?", "answer": 1, "points": 1, "solution": ""} | changes
    return [{"setting": "", "parts": [own]}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: SAMPLE.read_text("utf-8")[:-30], "damaged"),
        (lambda: SAMPLE.read_text("utf-8").replace("otter", "otters"), "damaged"),
        (lambda: resealed(version=2), "newer"),
        (lambda: resealed(problem_version=99), "newer"),
        (lambda: resealed(version=0), "damaged"),
        (lambda: resealed(problems=[]), "damaged"),
        (lambda: resealed(problems=[7]), "damaged"),
        (lambda: resealed(problems=[{"topic": "bayes", "draw": 10**9, "points": [1]}]), "damaged"),
        (lambda: resealed(problems=part(answer=[1, 0])), "damaged"),
        (lambda: resealed(problems=part(question=["?"])), "damaged"),
        (lambda: resealed(title=None), "damaged"),
        (lambda: "[" * 100_000, "not a saved homework"),
        (lambda: b"\xff\xfe", "not a saved homework"),
        (lambda: None, "not a saved homework"),
        (lambda: " " * 300_001, "limit"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    assert Homework.load(resealed(problems=part())).problems == 1
    with pytest.raises(Refusal, match=cause):
        Homework.load(text())
