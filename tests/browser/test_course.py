"""Guesses, practice, progress and homework on the site."""

import io
import json
import re

import openpyxl
import pytest
from browsing import press, status
from built_site import settle
from playwright.sync_api import expect
from pypdf import PdfReader

from dicebook.activities.framework import link_code
from dicebook.classroom import FAMILIES, Homework, OwnProblem, Topic

pytestmark = pytest.mark.returning
CHAPTER = "book/decisions/18-playing-to-win"
PROGRESS = "book/practice/progress"
HOMEWORK = "book/teachers/homework"


def answer(box, text):
    box.locator("input").fill(text)
    press(box, "[type=submit]")


def test_a_verdict_comes_onto_the_screen(tab, visit):
    visit(CHAPTER)
    to_the_edge = """(control) => {
      scrollBy({ top: control.getBoundingClientRect().bottom - innerHeight, behavior: "instant" });
      control.click();
    }"""
    box = "[data-activity=Answer]"
    for kind in (f"{box}:has(input)", f"{box}:has(.db-choice)", ".db-practice", ".db-guess"):
        activity = tab.locator(kind).first
        for field in activity.locator("input").all()[:1]:
            field.fill("777")
            settle(tab)
        activity.locator("[type=submit], .db-choice").first.evaluate(to_the_edge)
        expect(activity.locator(".db-status:not(:empty)").first).to_be_in_viewport(ratio=1)


def test_a_student_s_guess_exercises_and_practice_are_kept_and_shown(tab, visit):
    visit(CHAPTER)
    press(tab.locator(".db-guess"), ".db-choice")
    boxes = tab.locator("section:has(> h3):has([data-activity=Answer] input)")
    for box in boxes.first.locator("[data-activity]").all():
        arguments = json.loads(box.get_attribute("data-arguments"))
        if "choices" in arguments:
            box.get_by_role("button", name=arguments["answer"], exact=True).click()
        else:
            answer(box, arguments["answer"])
    answer(boxes.last.locator("[data-activity]:has(input)").first, "777")
    expect(tab.locator("h3 .progress-badge, .page-toc .progress-badge")).to_have_count(2)

    practice = tab.locator(".db-practice")
    answer(practice, FAMILIES["better_plan"].problem(0).answer_text)
    press(practice, "[data-act=another]")
    expect(practice.locator("input")).to_have_value("")
    answer(practice, "777")
    press(practice, "[data-act=another]")
    expect(practice.locator(".db-question")).to_be_in_viewport()
    question = practice.locator(".db-question").text_content()
    practice.locator("input").fill("0.")
    settle(tab)

    visit(CHAPTER)
    expect(practice.locator(".db-question")).to_have_text(question)
    expect(practice.locator("input")).to_have_value("0.")
    press(tab.locator(".db-look-back"), "[data-act=compare]")
    expect(tab.locator(".db-look-back .db-miss")).to_have_text("Your guess: 40")

    visit(PROGRESS)
    expect(tab.locator(".book-contents .progress-badge")).to_have_text(re.compile(r"^1/\d$"))
    expect(tab.locator("[data-total]")).to_contain_text("Practice problems solved: 1 of 2.")
    for state in ("solved", "missed"):
        expect(tab.locator(f"[data-exercise][data-state={state}]")).to_have_text(re.compile("^18"))
    mixed = tab.locator(".db-practice")
    expect(status(mixed)).to_contain_text("Here is a new problem.")
    press(mixed, "[data-act=reveal]")
    expect(mixed).to_contain_text("Chapter 18: ")
    expect(tab.locator("[data-total]")).to_contain_text("1 of 3.")
    assert tab.errors == []


def test_a_class_s_link_sets_the_topic_and_a_problem_in_parts_outlasts_a_reload(tab, visit):
    visit(PROGRESS)
    mixed = tab.locator(".db-practice")
    code = link_code.write(mixed.get_attribute("data-id"), {"topics": "whole_test"})
    tab.evaluate("code => { location.hash = `link=${code}` }", code)
    expect(mixed.locator("[data-opened]")).to_be_visible()
    press(mixed, ".db-choice >> nth=0")
    mixed.locator(".db-part input").last.fill("1")
    settle(tab)
    shown = mixed.locator(".db-part").all_text_contents()

    visit(PROGRESS)
    expect(mixed.locator(".db-part")).to_have_text(shown)
    expect(mixed.locator(".db-part input").last).to_have_value("1")
    expect(mixed.locator(".db-topics [aria-pressed=true]")).to_have_count(1)
    assert tab.errors == []


def set_homework(desk, work):
    desk.locator("[data-key=earlier] summary").click()
    desk.locator("[name=chapters]").fill(", ".join(map(str, work.chapters)))
    desk.locator("[name=version]").select_option(str(work.version))
    desk.locator("[name=problems]").fill(str(work.problems))
    desk.locator("[name=secret]").fill("otter")
    desk.locator("[name=names]").fill("\n".join(work.names))
    press(desk, "[data-act=set] [type=submit]")


def printed(desk, which):
    tab = desk.page
    tab.evaluate("() => { window.print = () => {} }")
    desk.locator(f"[data-act=paper][data-value={which}]").click()
    tab.locator(".db-printout").wait_for(state="attached")
    return [page.extract_text() for page in PdfReader(io.BytesIO(tab.pdf(format="Letter"))).pages]


def downloaded(desk, control):
    with desk.page.expect_download() as download:
        desk.locator(control).click()
    return download.value.path().read_bytes()


def test_a_teacher_prints_sheets_and_later_marks_them(tab, visit):
    # These chapters have the longest questions.
    work = Homework([7, 16, 17, 18], 6, "otter", ["Anna", "Ben", "<b>Cem"])
    desk = visit(HOMEWORK)
    set_homework(desk, work)
    assert [page.splitlines()[0] for page in printed(desk, "sheets")] == list(work.names)
    key = printed(desk, "key")[0]
    assert all(p.answer_text in key for sheet in work.all_sheets().values() for p in sheet)

    visit(HOMEWORK)
    press(desk, "[data-value=mark]")
    rows = [
        ["anna", *(str(p.answer) for p in work.sheet("Anna"))],
        ["Ben", *["=1+1"] * 5, "03.08."],
    ]
    table = "\n".join(map(",".join, rows)).encode()
    desk.locator("[data-act=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": table}
    )
    expect(desk.locator(".db-marks b")).to_have_text(["6", "0"])
    expect(desk.locator(".db-queries")).to_contain_text("Found no row for: <b>Cem.")
    press(desk, "[data-act=settle][data-value$=right]")
    expect(desk.locator(".db-marks b")).to_have_text(["6", "1"])

    visit(HOMEWORK)
    book = openpyxl.load_workbook(io.BytesIO(downloaded(desk, "[data-act=spreadsheet]")))
    assert [row[1] for row in book["Marks"].values][1:4] == [6, 1, None]
    assert (book["Answers"]["C12"].value, book["Answers"]["C12"].data_type) == ("=1+1", "s")
    assert tab.errors == []


def test_a_teacher_builds_a_test_on_a_phone_passes_it_on_and_gives_points(tab, visit):
    tab.set_viewport_size({"width": 375, "height": 700})
    desk = visit(HOMEWORK)
    press(desk, "[data-act=chapter][data-value='19']")
    press(desk, "[data-act=topic][data-value=bayes]")
    press(desk, "[data-act=write]")
    expect(desk.locator("[name=question0]")).to_be_focused()
    desk.locator("[name=question0]").fill("<i>Why?")
    # Saving takes a transaction, which a script can outrun on a busy machine.
    tab.wait_for_function("JSON.stringify(sessionStorage).includes('Why?')")
    visit(HOMEWORK)
    expect(desk.locator("[name=question0]")).to_have_value("<i>Why?")
    press(desk, "[data-act=own] [type=submit]")
    press(desk, "[data-act=up][data-value='1']")
    press(desk, "[data-act=redraw]")
    press(desk, "[data-act=groups][data-value='1']")
    for field, typed in (("word", "otter"), ("class", "Anna\nBen"), ("boundaries", "1: 50%, 2: 0")):
        desk.locator(f"[data-act={field}]").fill(typed)
    press(desk, "[data-act=make]")
    expect(desk.locator("[data-act=paper]").first).to_be_in_viewport()

    problems = [OwnProblem("<i>Why?"), Topic("bayes", draw=1)]
    work = Homework.of(problems, "otter", groups=True, grades="1: 50%, 2: 0")
    assert downloaded(desk, "[data-act=docx][data-value=key]").startswith(b"PK")
    assert downloaded(desk, "[data-act=save]").decode() == work.save()
    press(desk, "[data-value=mark]")
    press(desk, ".db-pupil")
    for points in ("1.5", "1"):
        tab.keyboard.type(points)
        tab.keyboard.press("Tab")
    expect(desk.locator(".db-marks b")).to_have_text(["2.5", "1"])
    press(desk, "[data-act=step][data-value=set]")
    file = {"name": "t.json", "mimeType": "application/json", "buffer": work.save().encode()}
    desk.locator("[data-act=load]").set_input_files(file)
    expect(desk.locator("select[data-act=open] option")).to_have_count(3)
    assert tab.errors == []


def test_the_browser_s_python_makes_the_same_problems_of_every_family(visit):
    work, desk = Homework(range(1, 22), 6, "otter"), visit(HOMEWORK)
    set_homework(desk, work)
    press(desk, "[data-value=moodle]")
    desk.locator("[name=variants]").fill("10")
    assert downloaded(desk, "[data-act=moodle] [type=submit]").decode() == work.moodle_xml(10)


@pytest.mark.parametrize("kind", [".db-panel", "[data-activity=Answer]"])
def test_an_activity_fills_the_screen_and_still_works(tab, visit, kind):
    tab.set_viewport_size({"width": 1920, "height": 1080})
    visit("book/scoring/01-kniffel")
    activity = tab.locator(kind).first
    width, before = activity.bounding_box()["width"], status(activity).text_content()
    activity.locator(".db-enlarge").click()
    expect(tab.locator(".db-stage:fullscreen")).to_be_visible()
    assert activity.bounding_box()["width"] > 1.5 * width
    expect(activity).to_be_in_viewport(ratio=1)
    press(activity, "[data-act=roll], [type=submit], .db-choice")
    assert status(activity).text_content() != before
    activity.locator(".db-enlarge").click()
    expect(tab.locator(".db-stage")).to_have_count(0)
    assert activity.bounding_box()["width"] == width
