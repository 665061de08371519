"""A lesson's results panel, on a phone."""

import pytest
from browsing import barriers, press
from built_site import settle
from playwright.sync_api import expect


@pytest.mark.returning
def test_from_typing_and_pasting_to_the_theory_after_a_reload(tab, visit):
    panel = visit("book/teachers/stopping")
    first, entries = panel.locator("[name='0']"), panel.locator(".db-class-entries li")
    first.focus()
    for number, key in (("300", "Tab"), ("2650", "Tab"), ("4", "Enter")):
        tab.keyboard.type(number)
        tab.keyboard.press(key)
    expect(entries).to_have_count(1)
    expect(first).to_be_focused()
    expect(first).to_have_value("")

    press(panel, "[data-key=paste] > summary")
    panel.locator("textarea").fill("Name\tRule\tTotal\nAnna\t500\t1,900\nBen\t50\t2400")
    press(panel, "[data-act=paste] [type=submit]")
    press(panel, "[data-act=take]")
    press(panel, "[data-act=theory]")
    expect(panel.locator(".db-class-theory")).to_contain_text("3 of 3")
    assert barriers(tab) == []

    tab.reload()
    settle(tab)
    expect(panel.locator(".db-class-theory")).to_contain_text("3 of 3")
    press(panel, "[data-act=undo]")
    expect(entries).to_have_count(1)
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert tab.errors == []
