"""Building a test on the homework desk, and marking it by points."""

import json
from base64 import b64decode, b64encode

import pytest
from playing import play, text, view

from dicebook import activities
from dicebook.activities.framework import record
from dicebook.classroom import FAMILIES, Homework, OwnProblem, Topic
from dicebook.classroom.homework.grades import read_grades
from dicebook.language import use_language

OWN = {"question0": "<i>Why?", "answer0": " ", "points0": "2", "solution0": "So."}
NAMES = "Anna\nBen"


def do(desk, *moves):
    for move in moves:
        assert not play(desk, *move).problem
    return desk


@pytest.fixture
def desk():
    topics = ("topic", "bayes"), ("write",), ("own", OWN), ("topic", "two_dice")
    return do(activities.HomeworkDesk(), *topics, ("word", "otter"), ("class", NAMES))


def shown(desk):
    return [task.select_one(".db-typed").text for task in view(desk).select(".db-task")]


def reloaded(desk):
    again = activities.HomeworkDesk()
    record.read(record.write(desk), again)
    return play(again, "work")


def downloaded(desk):
    return b64decode(view(desk).select_one("a[download]")["href"].partition(",")[2])


def as_file(content):
    return {"name": "t.json", "size": len(content), "content": b64encode(content).decode()}


def test_topics_have_names_and_samples_and_a_chapter_is_added_at_a_tap():
    desk, own = activities.HomeworkDesk(), [f for f in FAMILIES.values() if f.chapter == 19]
    assert all(family.title in text(desk, ".db-catalogue") for family in FAMILIES.values())
    samples = view(do(desk, ("chapter", 19))).select(".db-catalogue li .db-hint")
    assert [one.text for one in samples] == [f.problem(0).question.replace("\n", "") for f in own]
    do(desk, ("topic", own[1].name), ("topics", 19))
    assert "already" in play(desk, "topics", 19).problem
    assert do(desk, ("make",)).homework.families == (own[1], own[0], *own[2:])


def test_one_problem_is_moved_redrawn_or_removed_and_the_others_stay(desk):
    first, own, last = shown(desk)
    assert shown(do(desk, ("down", 0), ("up", 2))) == [own, last, first]
    redrawn = shown(do(desk, ("redraw", 1)))
    assert (redrawn[::2], redrawn[1] != last) == ([own, first], True)
    assert shown(do(desk, ("remove", 0))) == redrawn[1:] == shown(reloaded(desk))
    assert shown(do(desk, ("back",))) == redrawn
    assert (shown(do(desk, ("clear",))), shown(do(desk, ("back",)))) == ([], redrawn)
    assert not view(desk).i


def test_what_she_saw_is_what_python_makes(desk):
    do(desk, ("redraw", 0), ("weigh", {"0-0": "４"}), ("heading", "T"), ("room", "2"))
    seen = shown(desk)
    problems = [Topic("bayes", 4, draw=1), OwnProblem("<i>Why?", None, 2, "So."), "two_dice"]
    work = Homework.of(problems, "otter", NAMES, "T", room=2)
    assert do(desk, ("make",)).homework.key_html() == work.key_html()
    assert [item.text for item in view(desk).select(".db-first-sheet li")] == seen
    assert downloaded(do(desk, ("docx", "key"))) == work.key_docx() != work.sheets_docx()
    assert downloaded(do(desk, ("docx", "sheets"))) == work.sheets_docx()


def test_a_draft_gets_a_secret_of_its_own_which_keeps_its_numbers():
    desks = [do(activities.HomeworkDesk(), ("topic", "bayes"), ("groups", 1)) for _ in "12"]
    seen = shown(do(desks[0], ("preview", "B")))
    one, other = (do(desk, ("make",)).homework for desk in desks)
    assert one.secret != other.secret
    assert seen[0].startswith(one.sheet("B")[0].question.replace("\n", ""))


@pytest.mark.parametrize("name", FAMILIES)
def test_any_problem_can_be_reworded_and_keeps_its_answers(name):
    desk = activities.HomeworkDesk()
    for move in ("topic", name), ("word", "otter"), ("reword", 0):
        desk.act(*move)
    form = view(desk).select_one("[data-act=own]")
    typed = {field["name"]: field.get("value", field.text) for field in form.select("[name]")}
    desk.act("own", typed | {"question0": "New words"})
    desk.act("make")
    [old], [new] = Homework.of([name], "otter").sheet("A"), desk.homework.sheet("Anna")
    assert (new.setting, new.parts[0].question) == (old.setting, "New words")
    for before, after in zip(old.parts, new.parts, strict=True):
        assert (after.points, after.tolerance) == (before.points, before.tolerance)
        assert after.answer == (before.answer and pytest.approx(before.answer, rel=1e-12))


def test_bad_input_in_the_builder_loses_nothing(desk):
    before = shown(desk)
    assert "by hand" in play(do(desk, ("reword", 1)), "own", OWN | {"answer0": "yes"}).problem
    for move in ("remove", 0), ("make",), ("back",):
        assert "Save or cancel" in play(desk, *move).problem
    assert view(reloaded(desk)).select_one("[name=question0]").text == "<i>Why?"
    do(desk, ("cancel",), ("boundaries", "1: 90\n2: 0"), ("class", "Anna\nanna"))
    assert "% sign" in text(desk, ".db-warning")
    assert "same name" in play(desk, "make").problem
    assert shown(do(desk, ("class", NAMES))) == before
    assert "1: 90" in text(reloaded(desk), "textarea")


@pytest.mark.parametrize(
    "use", [("paper", "sheets"), ("docx", "key"), ("save",), ("give", {"anna 2": "1"})]
)
@pytest.mark.parametrize("is_meanwhile", [False, True])
def test_sheets_that_may_be_in_use_are_never_changed(desk, use, is_meanwhile):
    do(desk, ("make",), ("change",), ("remove", 2), ("make",))
    assert [len(one["plan"]["problems"]) for one in desk.memo()["homeworks"]] == [2]
    begin, using = [("change",), ("redraw", 0)], [("open", 0), ("step", "mark"), use]
    sheets = desk.homework.all_sheets()
    do(desk, *(begin + using if is_meanwhile else using + begin), ("open", "new"), ("make",))
    assert desk.homework.all_sheets() != sheets == do(desk, ("open", 0)).homework.all_sheets()
    assert not view(do(desk, ("step", "set"))).select("[data-act=change]")


def test_a_copy_leaves_a_draft_within_reach(desk):
    do(desk, ("make",), ("open", "new"), ("topic", "orders"))
    draft = shown(desk)
    assert len(shown(do(desk, ("open", 0), ("copy",)))) == 3
    assert "taken the place" in text(desk, ".db-removed")
    assert shown(do(desk, ("back",))) == draft


def test_a_colleague_opens_the_file_and_nothing_is_replaced(desk):
    do(desk, ("make",), ("step", "mark"), ("give", {"anna 2": "1"}))
    saved, sheets = downloaded(do(desk, ("save",))), desk.homework.all_sheets()
    assert b"nna" not in saved
    before = do(desk, ("open", "new"), ("topic", "orders")).memo()
    assert (
        "t.json: This saved homework is damaged" in play(desk, "load", as_file(saved[:-9])).problem
    )
    assert desk.memo() == before
    after = do(desk, ("load", as_file(saved)), ("names", NAMES)).memo()
    assert (after["homeworks"][:1], after["draft"]) == (before["homeworks"], before["draft"])
    assert (len(after["homeworks"]), desk.homework.all_sheets()) == (2, sheets)


def test_points_by_hand_groups_and_grades_are_kept(desk):
    do(desk, ("groups", 1), ("class", ""), ("make",), ("paper", "key"), ("step", "mark"))
    do(desk, ("names", NAMES), ("student", "ben"))
    for field, typed in zip(view(desk).select("[data-act=give]"), ("1", "1,5", "0"), strict=True):
        desk.act("give", {field["name"]: typed})
        assert view(desk).select(".db-by-hand")
    assert "0 to 2" in play(desk, "give", {"ben 2": "3"}).problem
    do(desk, ("grades", "good: 75%, poor: 0"))
    assert "begin at 0" in play(desk, "grades", "good: 75%").problem
    right = [str(problem.answer) for problem in desk.homework.sheet("B")[::2]]
    do(desk, ("paste", {"answers": ";".join(["Anna", *right])}))
    assert list(desk.marks) == ["Ben"]
    [_a, b] = view(desk).select(".db-queries [data-act=settle]")
    assert b.text == "Group B: 2 of 2 right"
    do(desk, ("settle", b["data-value"]))
    cells = ".db-marks td > :not(.db-unseen)"
    assert text(desk, cells) == "2 ? 1 ? 1 2.5 poor 1* 1.5* 0*"
    assert view(do(desk, ("waiting",))).select_one("[data-lead]")["name"] == "anna 2"
    do(desk, ("give", {"anna 2": "1"}), ("give", {"ben 3": ""}))
    assert text(reloaded(desk), cells) == "3 good 1 1* 1 2.5 ? 1* 1.5* ?"
    assert do(desk, ("group", "anna A")).marks.points("Anna") == 1
    assert json.loads(record.write(desk))["memo"]["homeworks"][0]["points"]["anna"] == {"2": 1}


@pytest.mark.parametrize("language", ["en", "de", "ja"])
def test_the_example_of_grade_boundaries_can_be_typed(language):
    use_language(language)
    try:
        example = view(activities.HomeworkDesk()).select_one("[data-act=boundaries]")["placeholder"]
        assert len(read_grades(example, 40)) == example.count("%")
    finally:
        use_language("en")


def test_a_corrected_name_keeps_its_points_and_another_student_does_not_get_them(desk):
    do(desk, ("make",), ("step", "mark"), ("give", {"anna 2": "2"}), ("give", {"ben 2": "1"}))
    do(desk, ("names", "Anna Ott\nCem"))
    assert {name: desk.marks.points(name) for name in desk.marks} == {"Anna Ott": 2}
    assert "now count for 'Anna Ott'. The points of 'Ben' count again" in text(desk, ".db-warning")
    assert do(desk, ("names", "Anna Ott\nBen")).marks.points("Ben") == 1


def test_a_deleted_homework_can_be_brought_back_after_other_steps(desk):
    check = repr(do(desk, ("make",)).homework)
    do(desk, ("delete",), ("step", "set"), ("topic", "urn"), ("undo",))
    assert repr(desk.homework) == check


def test_a_copy_does_not_displace_own_questions_that_are_nowhere_else(desk):
    do(desk, ("make",), ("open", "new"), ("write",), ("own", OWN | {"question0": "New?"}))
    assert "questions of your own" in play(do(desk, ("open", 0)), "copy").problem
    assert shown(do(desk, ("open", "new"))) == ["New?Judged by hand"]
