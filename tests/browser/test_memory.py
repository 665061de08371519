"""The site remembers, and loses nothing when it cannot."""

import json

import pytest
from browsing import (
    DEVICE,
    FAIR_DICE,
    INTRO,
    KNIFFEL,
    KNIFFEL_ADVISER,
    ZEHNTAUSEND_ADVISER,
    device,
    erase,
    expect_sentence,
    exported,
    give,
    press,
    reload_straight_after,
    status,
    tap_in,
    type_into,
    unfold_rules,
)
from built_site import ROOT, QuietHandler, serve, settle, wait_for_snapshot
from notebooks import look_alikes
from playwright.sync_api import expect

from dicebook.activities.framework import record
from dicebook.activities.framework.host_notes import host_notes
from website.extension import course

NOTES = host_notes()
SAMPLE = ROOT / "tests" / "saved-work" / "1.json"
SINCE = {"version": 2, "cells": {}, "games": {}}  # what an export has gained since that one
HOMEWORK = "book/teachers/homework"
# Runs `task(store)` on a store of a database, and gives its result. If need be, it makes both.
IN_STORE = """([name, kind, task]) => new Promise((done) => {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore(kind);
  opening.onsuccess = ({ target: { result: database } }) => {
    const transaction = database.transaction(kind, "readwrite");
    const request = eval(task)(transaction.objectStore(kind));
    transaction.oncomplete = () => done(request?.result);
    database.close();
  };
})"""
TYPE_A_FRACTION = """(field) => {
  for (const key of "125/648") {
    field.value += key;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}"""
OWN = "five-dice /html/"


def records(tab, kind="activities"):
    return tab.evaluate(IN_STORE, [OWN, kind, "store => store.getAll()"])


def shared_records(tab, kind="activities"):
    return tab.evaluate(IN_STORE, [f"five-dice {kind}", "entries", "store => store.getAll()"])


def store_as_earlier_releases_did(tab, site):
    work = json.loads(SAMPLE.read_text("utf-8")) | SINCE | {"notebooks": {}}
    tab.goto(f"{site}/assets/")
    for kind in ("activities", "fields"):
        put = f"store => {json.dumps([*work[kind].items()])}.forEach(([k, v]) => store.put(v, k))"
        tab.evaluate(IN_STORE, [f"five-dice {kind}", "entries", put])
    return work


def dice(activity):
    faces = "dice => dice.map((die) => die.querySelector('.db-face').className)"
    return activity.locator(".db-cube").evaluate_all(faces)


def note(tab):
    return tab.locator(".db-panel + .db-saving").first


def test_a_game_and_answers_survive_a_reload_back_and_a_closed_tab(tab, visit, site):
    game = visit(KNIFFEL)
    for control in ("roll]", "enter][data-value=chance]", "roll]", "hold]"):
        press(game, f"[data-act={control}")
    checked, typed = tab.locator(".db-answer:has(input)").all()[:2]
    checked.locator("input").fill("0.123")
    press(checked, "[type=submit]")
    faces = dice(game)

    def expect_all_there(page):
        settle(page)
        game, boxes = page.locator(".db-panel"), page.locator(".db-answer:has(input)")
        expect(game.locator(".db-filled")).to_have_attribute("data-value", "chance")
        expect(game.locator("[data-act=hold][aria-pressed=true]")).to_have_count(1)
        assert dice(game) == faces
        expect(boxes.nth(0).locator(".db-wrong")).to_contain_text("0.123")
        expect(boxes.nth(1).locator("input")).to_have_value("125/648")

    reload_straight_after(typed.locator("input"), TYPE_A_FRACTION)
    expect_all_there(tab)
    tab.goto(f"{site}/{DEVICE}.html")
    tab.go_back()
    expect_all_there(tab)
    other = tab.context.new_page()
    tab.close()
    other.goto(f"{site}/{KNIFFEL}.html")
    expect_all_there(other)
    assert all(url.startswith((site, "data:")) for url in tab.requests)


@pytest.mark.returning
def test_house_rules_and_class_data_survive_a_reload(visit):
    adviser = visit(ZEHNTAUSEND_ADVISER)
    unfold_rules(adviser)
    type_into(adviser.locator("[name=target]"), "3000")
    tap_in(adviser, "11234")
    advice = status(adviser).text_content()
    expect(status(visit(ZEHNTAUSEND_ADVISER))).to_have_text(advice)
    expect(adviser.locator("[name=target]")).to_have_value("3,000")

    test = visit(FAIR_DICE)
    test.locator("textarea").fill("1 2 3\n4 5 6\n6 6 6")
    press(test, "[type=submit]")
    result = status(test).text_content()
    expect(status(visit(FAIR_DICE))).to_have_text(result)
    expect(test.locator("textarea")).to_have_value("1 2 3\n4 5 6\n6 6 6")


@pytest.mark.returning
def test_a_tap_in_a_stale_tab_shows_the_other_tab_s_game_and_does_not_play_in_it(tab, visit, site):
    stale = visit(KNIFFEL)
    other = tab.context.new_page()
    other.goto(f"{site}/{KNIFFEL}.html")
    press(other.locator(".db-panel"), "[data-act=roll]")
    saved = records(other)
    press(stale, "[data-act=roll]")
    expect(note(tab)).to_have_text(NOTES["otherTab"])
    assert dice(stale) == dice(other.locator(".db-panel"))
    assert records(tab) == saved
    press(stale, "[data-act=roll]")
    assert records(tab) != saved


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ("{half a rec", "damaged"),
        (7, "damaged"),
        ('{"format": "five-dice-activity", "version": 99}', "newer"),
    ],
)
@pytest.mark.returning
def test_what_cannot_be_read_is_not_overwritten_unless_the_reader_says_so(
    tab, visit, stored, cause
):
    key = visit(KNIFFEL).get_attribute("data-id")
    tab.evaluate(
        IN_STORE, [OWN, "activities", f"store => store.put({json.dumps(stored)}, '{key}')"]
    )
    game = visit(KNIFFEL)
    press(game, "[data-act=roll]")
    expect(game.locator(".db-preview")).to_have_count(13)
    expect(note(tab)).to_contain_text(cause)
    assert records(tab) == [stored]
    note(tab).locator("button").click()
    press(game, "[data-act=roll]")
    assert json.loads(*records(tab))["activity"] == "KniffelGame"


BLOCKED = """for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {
    configurable: true,
    get() { throw new DOMException("", "SecurityError"); },
  });
}"""


@pytest.mark.parametrize("trouble", ["storageFull", "storageBlocked"])
def test_a_game_goes_on_without_storage(tab, visit, site, trouble):
    if trouble == "storageBlocked":
        tab.add_init_script(BLOCKED)
    else:
        quota = {"origin": site.removesuffix("/html"), "quotaSize": 1}
        session = tab.context.new_cdp_session(tab)
        session.send("Storage.overrideQuotaForOrigin", quota)
    tab.set_viewport_size({"width": 375, "height": 600})
    game = visit(KNIFFEL)
    for control in ("[data-act=roll]", "[data-value=chance]"):
        press(game, control)
    expect(game.locator(".db-filled")).to_have_count(1)
    expect(note(tab)).to_have_text(NOTES[trouble])
    game.locator("[data-act=roll]").evaluate("roll => roll.scrollIntoView({block: 'center'})")
    expect(note(tab)).to_be_in_viewport()
    assert tab.errors == []


@pytest.mark.returning
def test_the_first_release_s_export_is_imported_whole_and_can_be_erased(tab, visit):
    visit(DEVICE)
    tab.once("dialog", lambda is_own: is_own.accept())
    give(tab, SAMPLE.read_text("utf-8"))
    expect_sentence(tab, "imported")
    assert exported(tab) == json.loads(SAMPLE.read_text("utf-8")) | SINCE
    expect(visit(KNIFFEL_ADVISER).locator(".db-filled")).to_have_count(1)

    visit(DEVICE)
    erase(tab)
    assert [part for part in exported(tab).values() if isinstance(part, dict)] == [{}] * 5
    expect(visit(KNIFFEL_ADVISER).locator(".db-filled")).to_have_count(0)


@pytest.mark.offline
def test_an_imported_notebook_opens_in_jupyterlite_less_only_its_activity(tab, visit, site):
    work = json.loads(SAMPLE.read_text("utf-8"))
    cells = work["notebooks"]["intro.ipynb"]["content"]["cells"]
    outputs = next(cell["outputs"] for cell in cells if "data-activity=" in str(cell))
    outputs += ({"output_type": "display_data", "data": d, "metadata": {}} for d in look_alikes())
    visit(DEVICE)
    give(tab, json.dumps(work))
    expect_sentence(tab, "imported-to-tab")
    tab.goto(f"{site}/lite/lab/index.html?path=intro.ipynb")
    expect(tab.locator(".jp-CodeCell").first).to_contain_text("# my own note")
    opened = tab.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
    activity, *others = (output["data"] for cell in opened for output in cell.get("outputs", ()))
    assert (list(activity), others) == (["text/plain"], look_alikes())


@pytest.mark.returning
def test_an_import_that_is_refused_or_called_off_changes_nothing(tab, visit):
    sample = SAMPLE.read_text("utf-8")
    work = json.loads(sample)
    visit(DEVICE)
    give(tab, f"\ufeff{sample}")
    expect_sentence(tab, "imported-to-tab")
    assert "otter" not in str(records(tab) + records(tab, "fields"))
    answer = work["activities"]["0971d404"]
    for text, key in [
        (sample[:-50], "damaged"),
        ("1,2,3", "foreign"),
        (json.dumps(work | {"fields": None}), "damaged"),
        (json.dumps(work | {"version": 3}), "newer"),
        (json.dumps(work | {"version": 2}), "damaged"),
        (json.dumps(work | SINCE | {"cells": {"a": {"version": 2}}}), "newer"),
        (json.dumps(work | SINCE | {"cells": {"a": {"version": 1, "code": 7}}}), "damaged"),
        (sample.replace("otter", "other", 1), "damaged"),
        (json.dumps(work | {"activities": {"a": answer.replace('n": 1', 'n": 99')}}), "newer"),
        (json.dumps(work | {"activities": {"a": 7}}), "damaged"),
        (json.dumps(work | {"fields": {"a/b": 7}}), "damaged"),
        (json.dumps(work | {"notebooks": {"a.ipynb": None}}), "damaged"),
        (json.dumps(work | {"fields": dict.fromkeys(work["fields"], "other")}), "unchanged"),
    ]:
        device(tab, "work").evaluate("status => status.replaceChildren()")
        give(tab, text)
        expect_sentence(tab, key)
    assert exported(tab) == work | SINCE


@pytest.mark.returning
def test_the_sound_part_of_a_file_can_be_imported_and_the_ticks_follow_at_once(tab, visit):
    def written(memo):
        return record.write(type("Answer", (), {"memo": lambda _self: memo})())

    awkward = {
        "seed": 2**64 - 1,
        "10": [1.0, -1e-07],
        "9": '\\"1',
        "𠮷": None,
        "ｱ": {},
        "a b": 1,
        "a": 2,
    }
    boxes = course.chapters()[0]["exercises"][0]["boxes"]
    sound = dict.fromkeys(boxes, written({"solved": True})) | {"odd": written(awkward)}
    work = {"format": "five-dice-work", "version": 1, "fields": {}, "notebooks": {}}
    altered = {"bad": sound["odd"].replace("615", "614")}
    visit(DEVICE)
    tab.once("dialog", lambda import_the_rest: import_the_rest.accept())
    give(tab, json.dumps(work | {"activities": sound | altered}))
    expect(tab.locator(".progress-badge")).to_have_count(1)
    assert exported(tab) == work | SINCE | {"activities": sound}
    erase(tab)
    expect(tab.locator(".progress-badge")).to_have_count(0)


class TwoCopies(QuietHandler):
    def translate_path(self, path):
        return super().translate_path(path.replace("/other/", "/html/", 1))


# The first attempt to copy the fields fails, after the records have been copied.
INTERRUPTED = """const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...given) {
  if (location.search && this.name === "fields") return this.transaction.abort();
  return put.apply(this, given);
};"""


@pytest.mark.usefixtures("site")
def test_two_copies_each_take_over_the_shared_work_once_and_then_keep_apart(tab):
    with serve(handler=TwoCopies) as origin:
        first, second = (f"{origin}/{folder}/{DEVICE}.html" for folder in ("html", "other"))
        work = store_as_earlier_releases_did(tab, f"{origin}/html")
        tab.add_init_script(INTERRUPTED)
        tab.goto(f"{first}?interrupted")
        expect(device(tab, "saved")).to_contain_text("does not let")
        with tab.expect_popup() as popup:
            tab.evaluate("address => { open(address); location = address; }", first)
        tab.wait_for_url(first)
        other = popup.value
        assert exported(tab) == exported(other) == work
        other.goto(second)
        assert exported(other) == work

        erase(tab)
        assert shared_records(tab) == shared_records(tab, "fields") == []
        assert exported(other) == work
        # As a copy would that has not been updated.
        store_as_earlier_releases_did(tab, f"{origin}/html")
        tab.goto(first)
        assert exported(tab)["activities"] == {}
        erase(tab)
        assert len(shared_records(tab)) == len(work["activities"])


def open_desk(tab, site):
    """The desk's field for the secret word, and the switch."""
    tab.goto(f"{site}/{HOMEWORK}.html")
    settle(tab)
    tab.locator("[data-key=earlier]").evaluate("fold => (fold.open = true)")
    return tab.locator("[name=secret]"), tab.locator(".db-own-device input")


def flip(switch, note):
    switch.click()
    expect(switch.page.locator(".db-own-device [role=status]")).to_have_text(NOTES[note])


def is_on_device(tab, text):
    return text in str(records(tab) + records(tab, "fields"))


@pytest.mark.returning
def test_a_teacher_s_work_outlasts_the_tab_only_on_her_own_device(tab, site):
    secret, switch = open_desk(tab, site)
    secret.fill("otter")
    press(tab.locator(".db-panel"), "[data-act=chapter]")
    assert records(tab) == records(tab, "fields") == []
    open_desk(tab, site)
    expect(secret).to_have_value("otter")
    expect(tab.locator("[data-act=chapter][aria-expanded=true]")).to_have_count(1)

    other = tab.context.new_page()
    its_secret, its_switch = open_desk(other, site)
    expect(its_secret).to_have_value("")
    flip(switch, "keptOnDevice")
    open_desk(other, site)
    expect(its_secret).to_have_value("otter")
    expect(its_switch).to_be_checked()
    expect(other.locator("[data-act=chapter][aria-expanded=true]")).to_have_count(1)

    flip(switch, "keptInTab")
    its_secret.fill("badger")
    expect(its_switch).not_to_be_checked()
    assert records(tab) == records(tab, "fields") == []
    flip(its_switch, "keptOnDevice")
    with tab.expect_event("dialog") as question:
        tab.once("dialog", lambda replace: replace.dismiss())
        switch.click()
    assert question.value.message == NOTES["replaceLeftOver"]
    expect(switch).not_to_be_checked()
    assert is_on_device(tab, "badger")

    tab.goto(f"{site}/{DEVICE}.html")
    assert list(exported(tab)["fields"].values()) == ["otter"]
    other.goto(f"{site}/{DEVICE}.html")
    erase(other)
    assert exported(tab)["fields"] == {}
    assert "otter" not in tab.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.returning
def test_an_earlier_release_s_homework_opens_and_stays_until_she_removes_it(tab, site):
    work = store_as_earlier_releases_did(tab, site)
    secret, switch = open_desk(tab, site)
    expect(secret).to_have_value("otter")
    expect(tab.locator(".db-panel")).to_contain_text("Anna")
    expect(switch).not_to_be_checked()
    # The field is on a step that is not on show.
    tab.locator("[name=names]").evaluate("names => (names.value = 'Zoe')")
    tab.locator("[name=names]").dispatch_event("input")
    settle(tab)
    assert sorted(records(tab)) == sorted(work["activities"].values())
    assert not is_on_device(tab, "Zoe")

    remove = tab.locator(".db-own-device button")
    remove.click()
    expect(remove).to_be_hidden()
    expect(switch).to_be_focused()
    assert not is_on_device(tab, "otter")
    assert "otter" not in str(shared_records(tab) + shared_records(tab, "fields"))
    assert len(records(tab)) == len(shared_records(tab)) == len(work["activities"]) - 1
    open_desk(tab, site)
    expect(tab.locator("[name=names]")).to_have_value("Zoe")
    expect(secret).to_have_value("otter")


@pytest.mark.returning
def test_later_pages_start_from_a_snapshot_and_roll_different_dice(tab, visit):
    starts = []
    for _ in range(2):
        roller = visit(INTRO)
        starts.append([press(roller, "[data-act=roll]") or dice(roller) for _ in range(3)])
    assert starts[0] != starts[1]
    assert not any("activities.marshal" in url for url in tab.requests)


def as_later_page(tab):
    """With no service worker to wait for, every page starts as a later one does."""
    tab.add_init_script("delete Navigator.prototype.serviceWorker")


def test_a_link_to_a_section_lands_there_while_python_starts(tab, site):
    as_later_page(tab)
    tab.add_init_script("window.Worker = class extends EventTarget { postMessage() {} }")
    tab.set_viewport_size({"width": 1400, "height": 800})
    tab.goto(f"{site}/book/chain/07-five-states.html")
    last = tab.locator("#another-one-like-this")
    expect(last).to_have_css("content-visibility", "auto")
    tab.locator(".bd-toc a[href='#another-one-like-this']").click()
    expect(last).to_have_css("content-visibility", "visible")
    expect(last.locator("h2")).to_be_in_viewport()


@pytest.mark.returning
def test_all_that_is_fetched_late_works_after_a_snapshot(tab, visit):
    as_later_page(tab)
    test = visit(FAIR_DICE)
    press(test, "[data-act=sample]")
    expect(status(test)).to_contain_text("600 ")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": "Würfel\n3\n5".encode("cp1252")}
    test.locator("[type=file]").set_input_files(file)
    expect(status(test)).to_contain_text("a.csv: 2 ")
    adviser = visit(KNIFFEL_ADVISER)
    tap_in(adviser, "12345")
    expect(adviser.locator("[data-act=follow]").first).to_be_visible()
    assert not any("numpy" in url for url in tab.requests)
    assert sum(url.endswith(".f64") for url in tab.requests) == 1
    expect(tab.locator(".db-starting")).to_have_count(0)


def test_a_damaged_snapshot_falls_back_to_a_normal_start(tab, visit):
    visit(INTRO)
    wait_for_snapshot(tab)
    snapshots = "five-dice snapshots /html/", "entries"
    [key] = tab.evaluate(IN_STORE, [*snapshots, "store => store.getAllKeys()"])
    zeros = "{ header: new Uint8Array(128), used: [true], content: new Blob([]), files: [] }"
    tab.evaluate(IN_STORE, [*snapshots, f"store => store.put({zeros}, '{key}')"])
    roller = visit(INTRO)
    press(roller, "[data-act=roll]")
    expect(roller.locator(".db-big-numbers dd").first).to_have_text("1")
