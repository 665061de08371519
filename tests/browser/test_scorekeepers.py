"""Keeping score on a phone."""

import pytest
from browsing import KNIFFEL_ADVISER, ZEHNTAUSEND_ADVISER, press, seat, status, tap_in
from built_site import settle
from playwright.sync_api import expect

from dicebook.kniffel import Box

pytestmark = pytest.mark.returning
EIGHT = "Anna, Ben, Cem, Dora, Großmutter Hildegard, Finn, Gül, Hugo"


def test_eight_players_keep_a_kniffel_card_through_a_reload_and_a_correction(tab, visit):
    adviser = seat(visit(KNIFFEL_ADVISER), EIGHT)
    tap_in(adviser, "33345")
    for place in range(3):
        press(adviser, f"[data-act=hold][data-value='{place}']")
    tap_in(adviser, "31")
    press(adviser, "[data-act=enter][data-value=threes]")
    expect(adviser.locator(".db-keys")).to_be_in_viewport(ratio=0.9)

    adviser = visit(KNIFFEL_ADVISER)
    expect(status(adviser)).to_have_text("Ben, tap in 5 dice.")
    press(adviser, "summary:text('All cards')")
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(adviser, ".db-ledger [data-value='0 threes']")
    expect(adviser.locator("[name=roll1]")).to_have_value("13333")
    adviser.locator("[data-act=move]").select_option("four_of_a_kind")
    expect(adviser.locator(".db-tile b").first).to_have_text("13")
    assert tab.errors == []


def test_the_points_that_a_reader_needs_change_the_keep(tab, visit):
    adviser = visit(KNIFFEL_ADVISER)
    for box in set(Box) - {"kniffel", "large_straight", "chance"}:
        adviser.locator(f"[name={box}]").select_option("0")
        settle(tab)
    adviser.locator("[data-act=need]").fill("77")
    tab.keyboard.press("Tab")
    settle(tab)
    tap_in(adviser, "23466")
    expect(status(adviser)).to_contain_text("your goal: keep 6-6. Best on average: keep 2-3-4-6")
    expect(adviser).to_contain_text("5.0")
    assert tab.errors == []


def test_the_moves_of_six_dice_fit_a_phone(tab, visit):
    tab.set_viewport_size({"width": 375, "height": 700})
    adviser = visit(ZEHNTAUSEND_ADVISER)
    press(adviser, "[data-key=rules] > summary")
    adviser.locator("select[data-act=rules]").select_option("farkle_boxed")
    tap_in(seat(adviser, "Anna"), "222233")
    bank = adviser.locator("[data-act=keep_and_bank]").first
    expect(bank).to_have_text("Bank 1,500")
    button, room = bank.bounding_box(), adviser.locator(".db-status").bounding_box()
    assert button["x"] + button["width"] <= room["x"] + room["width"]


def test_points_are_keyed_in_or_typed_and_a_double_tap_undoes_one_turn(tab, visit):
    adviser = seat(visit(ZEHNTAUSEND_ADVISER), "Anna, Ben")
    press(adviser, "[data-act=entering][data-value=points]")
    for key in ("3", "50"):
        press(adviser, f"[data-act=digits][data-value='{key}']")
    press(adviser, "[data-act=points]")
    adviser.locator("[data-act=typed]").fill("10000")
    tab.keyboard.press("Enter")
    settle(tab)
    expect(status(visit(ZEHNTAUSEND_ADVISER))).to_contain_text("Ben won")
    press(adviser, "[data-act=undo]")
    adviser.locator("[data-act=typed]").fill("500")
    tab.keyboard.press("Enter")
    expect(adviser.locator(".db-tile b")).to_have_text(["350", "500"])
    expect(adviser.locator("[data-act=typed]")).to_be_focused()
    adviser.locator("[data-act=undo]").dblclick(delay=60)
    settle(tab)
    expect(adviser.locator(".db-tile b")).to_have_text(["350", "0"])
    assert tab.errors == []
