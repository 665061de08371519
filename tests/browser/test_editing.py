"""A reader changes a chapter's code, runs it, and finds it again."""

import io
import json
import re

import nbformat
import pytest
from browsing import (
    DEVICE,
    FILL_UP,
    WAITING,
    barriers,
    erase,
    expect_sentence,
    exported,
    give,
    press,
    reload_straight_after,
)
from built_site import ROOT, run_cell
from playwright.sync_api import expect
from pypdf import PdfReader

from dicebook import chains
from dicebook.activities.framework.host_notes import host_notes
from website.extension.sources import cells_of
from website.extension.words import for_cells

pytestmark = pytest.mark.returning
NOTES = host_notes() | for_cells()
CELLS = cells_of(ROOT / f"{WAITING}.ipynb")
SAMPLE = ROOT / "tests" / "saved-work" / "3-cells.json"


def book_cell(words):
    return next(cell for cell in CELLS if cell.number and words in cell.source)


SEED, CHAIN, INVERSE = map(book_cell, ("seed=1", "T = chain.matrix", "N = ("))
EXERCISE, SOLUTION = map(book_cell, ("NotImplementedError", "reversed("))


def root(tab, cell):
    return tab.locator(f"[id='cell-{cell.id}']")


def write(cell, code):
    cell.locator("[data-do=edit]").click()
    cell.locator(".cm-content").fill(code)


def run(cell, code):
    write(cell, code)
    run_cell(cell)
    return cell.locator(".own")


def test_an_edit_runs_outdates_what_rests_on_it_and_is_kept(tab, visit):
    visit(WAITING)
    seed, chain, inverse = (root(tab, cell) for cell in (SEED, CHAIN, INVERSE))
    boxes = tab.locator("[data-activity=Answer]")
    answers = boxes.evaluate_all("all => all.map((box) => box.dataset.arguments)")

    # Python arrives late, so that the editor's question and the Run both wait for it.
    held = []
    tab.context.route("**/cells.marshal", lambda route: held.append(route), times=1)
    with tab.context.expect_event("request", lambda request: "cells.marshal" in request.url):
        seed.locator(".cell_input .mi").first.click()  # the 1 of seed=1
    expect(seed.locator(".cm-content")).to_be_focused()
    tab.keyboard.type("20//4")
    tab.keyboard.press("Shift+Enter")
    expect(seed).to_contain_text(NOTES["startingCells"])
    held[0].continue_()
    expect(seed.locator(".own")).to_contain_text("standard error")
    assert re.search(r"seed=1?20//41?\)", seed.locator(".cm-content").inner_text())
    own, stored = seed.locator(".stream pre").all_text_contents()
    assert own != stored
    assert not any("sympy" in url for url in tab.requests)
    tab.keyboard.press("Tab")
    expect(seed.locator(".cm-content")).not_to_be_focused()

    code = CHAIN.source.replace("matching_chain()", "matching_chain(sides=8)")
    write(chain, code)
    expect(inverse).to_contain_text(NOTES["outOfDate"])
    expect(tab.locator(".out-of-date:has-text('Q_race')")).to_have_count(0)
    inverse.get_by_role("button", name=NOTES["runOutOfDate"]).click()
    expect(tab.locator(".out-of-date, [data-busy=true]")).to_have_count(0)
    visits = chains.matching_chain(sides=8).fundamental_matrix()[0, 1]
    tex = inverse.locator(".own .math").get_attribute("data-tex")
    assert f"{{{visits.p}}}{{{visits.q}}}" in tex
    assert boxes.evaluate_all("all => all.map((box) => box.dataset.arguments)") == answers
    assert barriers(tab) == []

    visit(WAITING)
    expect(chain.locator(".cm-content")).to_contain_text("sides=8")
    expect(inverse).to_contain_text(NOTES["outOfDate"])
    tab.locator(".dropdown-download-buttons > button").click()
    with tab.expect_download() as download:
        tab.locator(".btn-download-source-button").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    cells = {cell.id: cell for cell in notebook.cells}
    assert (cells[CHAIN.id].source, cells[INVERSE.id].outputs) == (code, [])
    assert cells[book_cell("Q_race").id].outputs

    for label, count in (("reset", 0), ("undoReset", 1)):
        chain.get_by_role("button", name=NOTES[label], exact=True).click()
        expect(inverse.locator(".cell-note button")).to_have_count(count)
    expect(chain.locator(".cm-content")).to_contain_text("sides=8")
    assert tab.errors == []


def test_a_coding_exercise_counts_when_the_reader_s_own_code_passes(tab, visit):
    visit(WAITING)
    exercise, solution = root(tab, EXERCISE), root(tab, SOLUTION)
    tab.locator(".coding summary").last.click()
    run_cell(solution)
    expect(solution.locator(".own")).to_contain_text("All checks pass.")
    wrong = EXERCISE.source.replace("raise NotImplementedError", "return [1, 0]")
    expect(run(exercise, wrong)).to_contain_text("It gave: [1, 0] Expected: [6, 0]")
    expect(tab.locator(".progress-badge")).to_have_count(0)
    expect(run(exercise, SOLUTION.source)).to_contain_text("All checks pass.")
    expect(tab.locator(".coding h3 .progress-badge")).to_have_text("✓")
    exercise.locator("[data-do=reset]").click()
    as_in_german = 'print(f"{Local(1234.5):,.2f}")'
    expect(run(root(tab, SEED), as_in_german)).to_have_text("1,234.50")
    visit("book/practice/progress")
    expect(tab.locator("[data-exercise][data-state=solved]")).to_have_text("8.7✓")


def test_no_code_hurts_the_page(tab, visit):
    game = visit(WAITING)
    cell = root(tab, SEED)
    write(cell, "print('begun')\nwhile True: pass")
    cell.locator("[data-do=run]").click()
    expect(cell.locator(".own")).to_have_text("begun")
    press(game, ".db-main")
    cell.get_by_role("button", name=NOTES["stop"]).click()
    expect(cell.locator(".cell-bar")).to_contain_text(NOTES["stopped"])

    cell.locator("[data-do=run]").click()
    expect(cell.locator(".cell-bar")).to_contain_text(NOTES["running"])
    write(cell, "throws.Cup.roll = lambda cup, n: (6,) * n\none_wait(throws.Cup())")
    tab.keyboard.press("Shift+Enter")
    expect(cell.locator(".own")).to_have_text("1")
    cell.locator("[data-do=reset]").click()
    run_cell(cell)
    own, stored = cell.locator(".stream pre").all_text_contents()
    assert own == stored

    deep = "from functools import cache\n@cache\ndef f(n): return f(n + 1)\nf(0)"
    expect(run(cell, deep)).to_contain_text(re.compile("recursion"))
    endless = "while True:\n    try: print(50 * 'x')\n    except BaseException: pass"
    expect(run(cell, endless)).to_contain_text(NOTES["endless"])
    expect(run(cell, "x = []\nwhile True: x.append(bytes(10**8))")).to_have_text(NOTES["memory"])

    markup = "<img src=data:, onerror='window.isHurt = true'><style>p { display: none }</style>"
    output = run(cell, f"from dicebook import show\nprint(m := {markup!r})\nshow.Markdown(m)")
    expect(output.locator("pre")).to_have_text(markup)
    assert output.locator("[onerror], style").count() == 0
    assert not tab.evaluate("window.isHurt")
    reach = "import js\n[hasattr(js, name) for name in ('indexedDB', 'caches', 'Worker', 'URL')]"
    expect(run(cell, reach)).to_have_text("[False, False, False, True]")

    output = run(cell, "import matplotlib.pyplot")
    assert output.locator("a").get_attribute("href").endswith("?path=chain/08-waiting.ipynb")
    made = "from dicebook import Distribution, activities\ndisplay(Distribution.of([1, 2]).chart())"
    output = run(cell, f"{made}\nactivities.RollFive()")
    expect(output.locator("figure svg")).to_be_visible()
    press(output, "[data-act=roll]")
    expect(output.locator(".db-big-numbers dd").first).to_have_text("1")


def test_imported_edits_wait_for_run_outlast_the_book_s_changes_and_are_erased(tab, visit):
    work = json.loads(SAMPLE.read_text("utf-8"))
    assert {SEED.id, EXERCISE.id} < work["cells"].keys()
    edit = work["cells"][SEED.id]
    work["cells"] |= {CHAIN.id: edit | {"base": "earlier", "code": "Q = 1"}, "gone": edit}
    visit(DEVICE)
    give(tab, json.dumps(work))
    expect_sentence(tab, "imported")
    assert exported(tab) == work | {"games": {}}

    visit(WAITING)
    chain = root(tab, CHAIN)
    expect(root(tab, INVERSE)).to_contain_text(NOTES["outOfDate"])  # so Python has seen the code
    expect(root(tab, SEED).locator(".cm-content")).to_contain_text("seed=2")
    expect(tab.locator(".own")).to_have_count(0)
    expect(tab.locator(".coding h3 .progress-badge")).to_have_count(1)
    expect(tab.locator(".cell-note", has_text=NOTES["leftOverCode"])).to_contain_text("seed=2")
    expect(chain).to_contain_text(NOTES["updated"])
    write(root(tab, EXERCISE), "pass")
    keep = chain.get_by_role("button", name=NOTES["keepMine"])
    reload_straight_after(keep, "(button) => button.click()")
    expect(chain.locator(".cm-content")).to_have_text("Q = 1")
    expect(chain).not_to_contain_text(NOTES["updated"])
    expect(root(tab, EXERCISE).locator(".cm-content")).to_have_text("pass")
    expect(tab.locator(".coding h3 .progress-badge")).to_have_text("✓")

    visit(DEVICE)
    erase(tab)
    assert exported(tab)["cells"] == {}


def test_a_failed_save_is_made_up_for_and_keeps_what_another_tab_has_solved(tab, visit, site):
    visit(WAITING)
    exercise = root(tab, EXERCISE)
    tab.evaluate(FILL_UP)
    write(exercise, "a = 1")
    expect(exercise).to_contain_text(NOTES["storageFull"])

    other = tab.context.new_page()
    other.goto(f"{site}/{DEVICE}.html")
    give(other, SAMPLE.read_text("utf-8"))
    expect_sentence(other, "imported")
    tab.evaluate("makeRoom(); dispatchEvent(new Event('focus'))")
    expect(root(tab, SEED).locator(".cm-content")).to_contain_text("seed=2")
    expect(exercise.locator(".cm-content")).to_have_text("a = 1")

    write(exercise, "a = 2")
    expect(exercise).not_to_contain_text(NOTES["storageFull"])
    saved = exported(other)["cells"][EXERCISE.id]
    assert (saved["code"], saved.get("solved")) == ("a = 2", True)


def test_one_switch_hides_the_code_on_every_page_and_on_paper(tab, site):
    def printed():
        pages = PdfReader(io.BytesIO(tab.pdf())).pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())

    tab.route("**/worker.js", lambda route: route.abort())
    tab.goto(f"{site}/book/practice/progress.html?code=hide")
    expect(tab.locator("[data-exercise='8.7']")).to_be_hidden()
    tab.goto(f"{site}/{WAITING}.html")
    tab.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    code = re.compile(r"import |sp\.solve|mean_waits|assert ")
    paper = printed()
    assert "t3 = 96/11" in paper
    assert not code.search(paper + tab.locator("article").inner_text())
    tab.get_by_label("Show code").check()
    assert code.search(printed())
    tab.reload()
    expect(root(tab, SEED).locator("[data-do=run]")).to_be_visible()
