"""The introduction's way in, and the route that leads through the book."""

import re

import pytest
from browsing import DEVICE, INTRO, barriers, erase, press
from built_site import settle
from notebooks import CHAPTERS
from playwright.sync_api import expect

from dicebook.classroom import ROUTES

pytestmark = pytest.mark.returning
NUMBERS = "items => items.map(item => Number(item.dataset.chapter))"
# Until the place is being saved, however late a busy machine's timers are.
REST_AT = """(section) => new Promise((done, fail) => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (value.section === section.id) done();
    return put.call(this, value, key);
  };
  setTimeout(fail, 60_000, new Error("The place was not saved."));
  section.scrollIntoView();
})"""


def chapters_in(tab, selector):
    return tuple(tab.locator(f"{selector} > [data-chapter]").evaluate_all(NUMBERS))


def page_of(chapter):
    return re.compile(rf"/{CHAPTERS[chapter - 1]}\.html")


def leads_to(link):
    return link.evaluate("link => link.href")


def test_a_class_s_link_sets_the_route_for_contents_neighbours_progress_and_practice(
    tab, site, visit
):
    route = ROUTES["school"].chapters
    tab.goto(f"{site}/{CHAPTERS[23]}.html?route=School")
    assert "route" not in tab.url
    assert chapters_in(tab, ".book-contents [open] > ul") == route
    assert page_of(5).search(leads_to(tab.locator(".left-prev")))
    expect(tab.locator(".right-next")).to_contain_text("11. ")
    tab.locator(".right-next").click()
    expect(tab).to_have_url(page_of(11))
    assert page_of(24).search(leads_to(tab.locator(".left-prev")))

    tab.goto(f"{site}/{CHAPTERS[route[-1] - 1]}.html")
    tab.locator(".right-next").click()
    tab.wait_for_url("**/progress.html")
    settle(tab)
    assert chapters_in(tab, "article [data-on-route]") == route
    counted = tab.locator("article [data-on-route] [data-exercise]").count()
    expect(tab.locator("[data-total]")).to_contain_text(f"on your route: 0 of {counted}.")
    reaches = tab.locator("[data-act=reach] option")
    expect(reaches).to_have_count(len(route))
    expect(reaches.nth(4)).to_have_text("My route up to chapter 24")
    assert barriers(tab) == []

    tab.locator(".routes [value=book]").check()
    expect(reaches).to_have_count(len(CHAPTERS))
    assert chapters_in(tab, ".progress-overview > ul") == tuple(range(1, len(CHAPTERS) + 1))
    tab.goto(f"{site}/{CHAPTERS[23]}.html?route=nonsense")
    assert chapters_in(tab, ".book-contents [open] > ul") == (24, 25, 26, 27)
    assert page_of(25).search(leads_to(tab.locator(".right-next")))
    assert tab.errors == []


def test_the_introduction_starts_a_newcomer_and_takes_a_reader_back_until_she_erases(tab, visit):
    visit(INTRO)
    start = tab.locator(".start a")
    expect(start).to_be_in_viewport(ratio=1)
    expect(start).to_contain_text("Start")
    assert page_of(1).search(leads_to(start))
    assert chapters_in(tab, ".book-contents [open] > ul") == (1, 2, 3, 4, 5, 6)
    assert tab.locator(".tiles a:has(svg path)").count() == tab.locator(".tiles li").count() == 6

    visit(CHAPTERS[11])
    press(tab.locator(".db-guess"), ".db-choice")
    tab.locator("#what-to-remember").evaluate(REST_AT)
    visit(INTRO)
    expect(start).to_contain_text("Continue 12. ")
    assert leads_to(start).endswith("12-bonus.html#what-to-remember")
    assert chapters_in(tab, ".book-contents [open] > ul") == (11, 12, 13, 14)

    visit(DEVICE)
    erase(tab)
    visit(INTRO)
    expect(start).to_contain_text("Start")
    assert tab.errors == []
