"""From the end of a game to its page, through a file, and on a full device."""

import json

import pytest
from browsing import (
    DEVICE,
    FILL_UP,
    KNIFFEL,
    ZEHNTAUSEND_ADVISER,
    barriers,
    device,
    erase,
    expect_sentence,
    exported,
    give,
    press,
    seat,
)
from built_site import settle
from evenings import kniffel_on_screen
from playwright.sync_api import expect

from dicebook.activities.framework import record
from dicebook.activities.framework.host_notes import host_notes

pytestmark = pytest.mark.returning


def keeping_points(adviser):
    press(seat(adviser, "Anna, Ben"), "[data-act=entering][data-value=points]")
    return adviser


def bank(adviser, *turns):
    for points in turns:
        adviser.locator("[data-act=typed]").fill(points)
        press(adviser, "[data-act=points]")


def imported(tab, work):
    device(tab, "work").evaluate("(status) => (status.textContent = '')")
    give(tab, json.dumps(work))
    expect_sentence(tab, "imported")
    return exported(tab)["games"]


def test_a_game_is_kept_once_and_stays_removed(tab, visit):
    game, box = kniffel_on_screen()
    game.act("enter", box)
    visit(DEVICE)
    imported(tab, exported(tab) | {"activities": {"38c16ebc": record.write(game)}})
    visit(KNIFFEL)  # which is all that a game needs that had ended before

    adviser = keeping_points(visit(ZEHNTAUSEND_ADVISER))
    bank(adviser, "500", "10000")
    press(adviser, "[data-act=undo]")
    bank(adviser, "10500")
    visit(DEVICE)
    before = exported(tab)
    assert sorted(one["scores"] for one in before["games"].values())[1:] == [[500, 10500]]

    visit(ZEHNTAUSEND_ADVISER).locator(".db-onward a").click()
    page = tab.locator("[data-activity=FinishedGames]")
    expect(page.locator(".db-records b").first).to_have_text("10,500")
    expect(page.locator(".db-notebook-only")).to_be_hidden()
    press(page, "[data-act=kind][data-value=kniffel]")
    expect(page).to_contain_text("Skill")
    assert barriers(tab) == []
    for value in ("zehntausend", "games"):
        press(page, f"[data-value={value}]")
    press(page, "[data-act=open]")
    press(page, "[data-act=remove]")
    press(page, "[data-act=undo]")
    press(page, "[data-act=open]")
    expect(page.locator(".db-ledger small")).to_have_text(["500", "10,500"])
    press(page, "[data-act=remove]")
    press(page, "[data-value=add]")
    page.locator("[name=total0]").fill("10.050")
    page.locator("[name=total1]").fill("9000")
    press(page, "[type=submit]")
    expect(page.locator("[name=total0]")).to_have_value("")
    press(page, "[data-value=games]")
    with tab.expect_download() as download:
        page.locator("[data-act=file]").click()
    assert download.value.path().read_bytes().startswith(b"PK")

    visit(ZEHNTAUSEND_ADVISER)
    visit(DEVICE)
    after = imported(tab, before)
    kept = sorted(one["scores"] for one in after.values() if "removed" not in one)
    assert kept == [[*game.game.scores], [10050, 9000]]
    assert [len(one["losses"]) for one in after.values() if one.get("game") == "kniffel"] == [2]
    erase(tab)
    assert exported(tab)["games"] == {}
    assert imported(tab, before) == before["games"]
    assert tab.errors == []


def test_a_corrected_sheet_keeps_a_player_s_new_name(tab, visit):
    bank(keeping_points(visit(ZEHNTAUSEND_ADVISER)), "10000")
    page = visit("book/table/finished-games")
    press(page, "[data-value=players]")
    page.locator("[name=old]").select_option("Anna")
    page.locator("[name=new]").fill("Anne")
    press(page, "[type=submit]")
    adviser = visit(ZEHNTAUSEND_ADVISER)
    press(adviser, "[data-act=undo]")
    bank(adviser, "10050")
    visit(DEVICE)
    [game] = exported(tab)["games"].values()
    assert (game["names"], game["scores"]) == (["Anne", "Ben"], [10050, 0])


def test_a_full_device_says_so_and_loses_no_game(tab, visit):
    adviser = keeping_points(visit(ZEHNTAUSEND_ADVISER))
    tab.evaluate(FILL_UP)
    for points in ("10000", "10050"):
        bank(adviser, points)
        press(adviser, "[data-act=again]")
    note = tab.locator(".db-unkept")
    expect(note).to_contain_text(host_notes()["gamesFull"])
    with tab.expect_download() as download:
        note.locator("button").first.click()
    rescued = json.loads(download.value.path().read_text("utf-8"))
    assert [game["scores"][0] for game in rescued["games"].values()] == [10000, 10050]
    tab.evaluate("() => void makeRoom()")
    note.locator("button").last.click()
    expect(note).to_have_count(0)
    settle(tab)
    visit(DEVICE)
    assert imported(tab, rescued) == rescued["games"]
