"""A family's rules: the link that carries them, and the duel that is solved for them."""

import pytest
from browsing import ZEHNTAUSEND, ZEHNTAUSEND_ADVISER, press, status, type_into, unfold_rules
from built_site import settle
from playwright.sync_api import expect

pytestmark = pytest.mark.returning


def test_a_link_sets_the_rules_on_every_page_and_spares_a_game(tab, visit):
    sheet = visit("book/teachers/zehntausend-sheet")
    unfold_rules(sheet)
    type_into(sheet.locator("[name=target]"), "3000")
    press(sheet, "[data-link]")
    link = tab.locator(".db-sharing [name=link]").input_value()
    tab.keyboard.press("Escape")
    type_into(sheet.locator("[name=target]"), "4000")
    tab.keyboard.press("Tab")

    tab.goto(link[:-1])
    expect(status(sheet)).to_contain_text("link is damaged")
    tab.goto(link)
    expect(sheet.locator(".db-printable")).to_contain_text("to 4,000")
    press(sheet, "[data-act=take_link]")
    expect(sheet.locator(".db-printable")).to_contain_text("to 3,000")
    expect(tab).to_have_url(link.split("#")[0])
    expect(visit(ZEHNTAUSEND_ADVISER).locator("[name=target]")).to_have_value("3,000")

    game = visit(ZEHNTAUSEND)
    press(game, "[data-act=leave_link]")
    press(game, "[data-act=roll]")
    expect(visit(ZEHNTAUSEND).locator(".db-opened")).to_have_count(0)
    tab.goto(f"{tab.url}#rules=1.zilch.17e6b673")
    expect(game.locator(".db-opened")).to_contain_text("Your game goes on unchanged")
    expect(game.locator("[name=target]")).to_have_value("10,000")
    expect(visit(ZEHNTAUSEND_ADVISER).locator("[data-act=rules]")).to_have_value("zilch")
    assert not tab.errors


def test_a_duel_is_solved_once_and_kept(tab, visit):
    game = visit(ZEHNTAUSEND)
    unfold_rules(game)
    type_into(game.locator("[name=target]"), "1000")
    tab.keyboard.press("Tab")
    game.locator("[data-act=players]").select_option("computer")
    expect(game).to_contain_text("plays for the best chance of winning")
    assert any("numpy" in url for url in tab.requests)

    tab.requests.clear()
    tab.reload()
    settle(tab)
    expect(game).to_contain_text("plays for the best chance of winning")
    assert not any("numpy" in url for url in tab.requests)
    assert not tab.errors
