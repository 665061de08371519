"""What a new reader downloads, and can do meanwhile."""

import gzip
import re

import pytest
from browsing import INTRO, KNIFFEL, press, status
from built_site import asset, settle
from line import Line
from playwright.sync_api import expect

from dicebook.throws import pattern

pytestmark = [pytest.mark.offline, pytest.mark.usefixtures("site")]


def test_a_turn_of_kniffel_can_be_played_on_5_4_megabytes(tab):
    with Line(allowance=5_400_000).to_site() as site:
        tab.goto(f"{site}/{KNIFFEL}.html")
        game = tab.locator(".db-panel")
        expect(game).to_have_attribute("aria-busy", "false")
        game.locator("[data-act=roll]").click()
        expect(game.locator(".db-preview")).to_have_count(13)
        game.locator("[data-value=chance]").click()
        expect(game.locator(".db-filled")).to_have_count(1)


def test_dice_fall_before_python_arrives_and_its_download_outlasts_the_page(tab):
    line = Line(allowance=2_500_000)
    with line.to_site() as site:
        # This page is left with the download under way.
        tab.goto(f"{site}/book/table/zehntausend-adviser.html")
        expect(tab.locator(".db-host")).to_have_text(re.compile(r"Python: [12]\.\d of \d\.\d MB"))
        line.let_pass(lambda address: not address.endswith(".wasm"))
        tab.goto(f"{site}/{INTRO}.html")
        roller = tab.locator(".db-panel")
        expect(roller).to_have_attribute("aria-busy", "true")
        dice, count = roller.locator(".db-dice"), roller.locator("dd").first
        roller.locator("[data-act=roll]").click(click_count=3)
        expect(count).to_have_text("3")
        thrown = dice.get_attribute("aria-label")
        said = f"{thrown}: {pattern(thrown).phrase}."
        assert status(roller).text_content() == said
        assert roller.locator(".db-host").text_content() == ""
        drawn = dice.inner_html()

        line.allow()
        settle(tab)
        assert (dice.inner_html(), count.text_content()) == (drawn, "3")
        if len(set(thrown.split("-"))) > 1:
            assert status(roller).text_content() == said
        press(roller, "[data-act=roll]")
        expect(count).to_have_text("4")
    for file in (asset("pyodide", "*.wasm"), asset("dicebook", "activity-stdlib.zip")):
        [sent] = (size for address, size in line.sent.items() if address.endswith(file.name))
        assert sent == len(gzip.compress(file.read_bytes(), compresslevel=6))
    assert tab.errors == []
