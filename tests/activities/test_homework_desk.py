import io
import json
from base64 import b64decode, b64encode

import openpyxl
import pytest
from built_site import ROOT
from playing import play, text, view

from dicebook import activities
from dicebook.activities.framework import record
from dicebook.classroom import Homework
from dicebook.play.saving import checksum

WORK = Homework([4, 5], 2, "otter", ["Anna", "<i>Ben"])
CHOICES = {
    "chapters": "5, 4",
    "problems": "２",
    "version": "1",
    "secret": "otter ",
    "names": "Anna\n<i>Ben\n",
}
ANSWERS = "anna;{};=1+1\nCem;1;2".format(WORK.sheet("Anna")[0].answer)


@pytest.fixture
def desk():
    return play(activities.HomeworkDesk(), "set", CHOICES)


def downloaded(desk):
    return b64decode(view(desk).select_one("a[download]")["href"].partition(",")[2])


def reloaded(desk):
    again = activities.HomeworkDesk()
    record.read(record.write(desk), again)
    return play(again, "work")


def right(name):
    return ";".join(str(problem.answer) for problem in WORK.sheet(name))


def marking(desk, *rows):
    return play(desk, "paste", {"answers": "\n".join(rows)})


def press(desk, label):
    [button] = (b for b in view(desk).select(".db-button") if b.text.startswith(label))
    return play(desk, button["data-act"], button.get("data-value"))


def scores(desk):
    return {name: desk.marks.score(name) for name in desk.marks}


def test_it_prints_what_python_prints(desk):
    for which, page in (("sheets", WORK.sheets_html()), ("key", WORK.key_html())):
        paper = page.partition("<body>")[2].partition("</body>")[0]
        assert paper in play(desk, "paper", which).html()
    assert not view(play(desk, "step", "mark")).select(".db-printable")
    assert not view(desk).i


def test_marks_from_a_file_or_a_paste_survive_a_reload(desk):
    file = {"name": "a.csv", "size": 9, "content": b64encode(ANSWERS.encode()).decode()}
    play(desk, "step", "mark")
    for action, value in (("file", file), ("paste", {"answers": ANSWERS})):
        assert reloaded(play(desk, action, value)).html() == play(desk, "open", 0).html()
        assert text(desk, ".db-marks tbody :is(b, small, [aria-hidden])") == "1 ✓ ✗ Not marked."
        assert "'Cem' in row 2 is not on the class list" in text(desk, ".db-queries")
    book = openpyxl.load_workbook(io.BytesIO(downloaded(play(desk, "spreadsheet"))))
    assert (book["Answers"]["C3"].value, book["Answers"]["C3"].data_type) == ("=1+1", "s")


def test_the_question_bank_needs_no_names(desk):
    play(desk, "set", CHOICES | {"names": ""})
    assert downloaded(play(desk, "moodle", {"variants": "3"})).decode() == WORK.moodle_xml(3)
    assert "names first" in play(desk, "paper", "sheets").problem


def test_nothing_is_printed_or_marked_from_a_draft(desk):
    play(play(desk, "copy"), "redraw", 0)
    for action in (("step", "mark"), ("paper", "key"), ("paste", {"answers": ANSWERS})):
        assert play(desk, *action).problem == "Make the homework first."


def test_bad_input_loses_nothing_and_leaves_no_old_marks_under_new_answers(desk):
    play(play(desk, "step", "mark"), "paste", {"answers": ANSWERS})
    assert "larger than" in play(desk, "file", {"name": "a.csv", "size": 10**7}).problem
    assert list(desk.marks) == ["Anna"]
    for bad, said in (("Anna;1", "Found 1 column"), ("1;2;4", "no column of names")):
        assert said in text(play(desk, "paste", {"answers": bad}))
        assert not view(desk).select(".db-report")
        assert list(reloaded(desk).marks) == ["Anna"]
    assert list(play(desk, "undo").marks) == ["Anna"]
    assert desk.homework.all_sheets() == WORK.all_sheets()


def test_rulings_are_remembered_outlast_a_longer_export_and_reach_the_spreadsheet(desk):
    rows = [f"Anna;{WORK.sheet('Anna')[0].answer};1/", "Anna;7;7", f"Benny;{right('<i>Ben')}"]
    press(marking(desk, *rows), "Row 1: 1 of 2 right")
    press(desk, "It is right")
    choose = view(desk).select_one(".db-queries select")
    play(desk, "settle", {choose["name"]: choose.find(string="<i>Ben").parent["value"]})
    for one in (desk, reloaded(desk), marking(desk, "Name;1;2", *rows[::-1])):
        assert (scores(one), one.marks.queries) == ({"Anna": 2, "<i>Ben": 2}, ())
    book = openpyxl.load_workbook(io.BytesIO(downloaded(play(desk, "spreadsheet"))))
    assert list(book["Marks"].values)[1:] == [
        ("Anna", 2, 0, 1, 1, None),
        ("<i>Ben", 2, 0, 1, 1, "Handed in as 'Benny'."),
    ]
    assert "It is right" in [ruling for _query, ruling in book["Queries"].values]
    again = view(desk).select(".db-settled button")[-1]
    assert scores(play(desk, "settle", again["data-value"]))["Anna"] == 1


def test_a_new_submission_opens_the_choice_again(desk):
    press(marking(desk, "Anna;7;7", f"Anna;{right('Anna')}"), "Row 2")
    assert scores(desk) == {"Anna": 2}
    assert scores(marking(desk, "Anna;7;7", f"Anna;{right('Anna')}", "Anna;8;8")) == {}


def test_two_rows_under_one_name_can_be_two_namesakes(desk):
    play(desk, "names", "Anna\nAnna K")
    theirs = ";".join(str(problem.answer) for problem in WORK.sheet("Anna K"))
    press(marking(desk, f"Anna;{theirs}", f"Anna;{right('Anna')}"), "Anna K")
    assert (scores(desk), desk.marks.queries) == ({"Anna": 2, "Anna K": 2}, ())


def test_a_tap_settles_which_columns_and_rows_are_answers(desk):
    marking(desk, f"Anna;9;{right('Anna')}", "Test;1;1;1")
    assert (desk.marks, "Found 3 columns" in text(desk)) == (None, True)
    play(play(desk, "column", 1), "skip", 2)
    assert scores(reloaded(desk)) == {"Anna": 2}
    assert "Test" not in text(desk, ".db-queries")


def test_each_homework_keeps_its_own_answers(desk):
    marking(desk, f"Anna;{right('Anna')}")
    play(play(desk, "set", CHOICES | {"secret": "beaver"}), "step", "mark")
    assert not desk.marks
    assert view(desk).select_one("[name=answers]")["data-key"] == "1"
    assert scores(play(reloaded(desk), "open", "0")) == {"Anna": 2}
    assert [one["plan"]["problem_version"] for one in desk.memo()["homeworks"]] == [1, 1]


def test_a_new_student_joins_a_homework_and_another_class_gets_its_own(desk):
    marking(desk, f"Anna;{right('Anna')}")
    play(play(desk, "set", CHOICES | {"names": "Anna\nCem\n<i>Ben"}), "step", "mark")
    assert (scores(desk), len(desk.memo()["homeworks"])) == ({"Anna": 2}, 1)
    play(play(desk, "set", CHOICES | {"names": "Anna\nDana"}), "step", "mark")
    assert (scores(desk), len(desk.memo()["homeworks"])) == ({}, 2)


def test_deleting_can_be_undone(desk):
    before = marking(desk, f"Anna;{right('Anna')}").memo()["homeworks"]
    assert "Anna" not in record.write(play(desk, "delete"))
    assert play(desk, "undo").memo()["homeworks"] == before


def test_answers_that_do_not_fit_into_the_record_cost_no_other_homework(desk):
    desk.scheduler.fetched = set()
    large = ["Name;1;2;Remark", f"Anna;{right('Anna')};", *["#" + "x" * 100_000] * 5]
    marking(desk, *large)
    marking(play(desk, "set", CHOICES | {"names": "Anna"}), *large)
    assert (scores(desk), "too large" in text(desk, ".db-warning")) == ({"Anna": 2}, True)
    assert scores(play(reloaded(desk), "open", 0)) == {"Anna": 2}
    play(play(desk, "open", 0), "delete")
    assert scores(play(play(reloaded(desk), "open", 1), "step", "mark")) == {"Anna": 2}


def saved_desk(version):
    work = json.loads((ROOT / "tests" / "saved-work" / f"{version}.json").read_text("utf-8"))
    return json.loads(work["activities"]["f9e7d417"]), work["fields"]


def opened(saved):
    desk = activities.HomeworkDesk()
    record.read(json.dumps(saved), desk)
    return play(desk, "work")


@pytest.mark.parametrize(
    ("version", "marks"),
    [
        (1, {"Anna": 0}),
        (2, {"Anna Müller": 3, "Ben Okafor": 2}),
        (3, {"Anna Müller": 3, "Ben Okafor": 1, "Dora Lang": 0}),
    ],
)
def test_an_earlier_release_s_homework_opens_with_its_marks_and_its_fields(version, marks):
    saved, fields = saved_desk(version)
    desk = opened(saved)
    assert scores(desk) == marks
    keyless = {f"f9e7d417/{f['name']}" for f in view(desk).select("form [name]:not([data-key])")}
    assert {key for key in fields if key.startswith("f9e7d417")} <= keyless


def test_answers_that_were_saved_while_the_choices_were_edited_wait_to_be_asked_for():
    saved, _fields = saved_desk(2)
    choices = saved["memo"]["choices"]
    saved["memo"] |= {"choices": None, "step": "set"}
    del saved["check"]
    desk = reloaded(opened(saved | {"check": checksum(saved)}))
    typed = {"chapters": view(desk).select_one("[name=chapters]")["value"], "version": "1"}
    assert not play(play(desk, "set", choices | typed), "step", "mark").marks
    assert scores(press(desk, "Mark the answers that")) == {"Anna Müller": 3, "Ben Okafor": 2}
    assert not view(desk).select("[data-act=loose]")
