"""How long after Python's start the page of finished games shows them, in Chromium."""

import json
from statistics import median

from built_site import new_profile, serve, settle, wait_for_snapshot
from evenings import many_games
from playwright.sync_api import BrowserContext, sync_playwright

GAMES, REPEATS = 2000, 5
# With no games, the page is ready as soon as Python is.
WATCH = """window.shown = new Promise((done) => new MutationObserver(() => {
  if (document.querySelector(".db-finished")?.closest("[aria-busy=false]")) done(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] }));"""


def opening(profile: BrowserContext, site: str) -> float:
    tab = profile.pages[0]
    tab.goto(f"{site}/table/finished-games.html", wait_until="commit")
    return tab.evaluate("window.shown") / 1000


def fill(profile: BrowserContext, site: str) -> None:
    work = {"format": "five-dice-work", "version": 2, "games": many_games(GAMES)}
    work |= {kind: {} for kind in ("activities", "fields", "cells", "notebooks")}
    file = {"name": "games.json", "mimeType": "text/json", "buffer": json.dumps(work).encode()}
    tab = profile.pages[0]
    tab.goto(f"{site}/reference/this-device.html")
    tab.locator("[data-device=import]:enabled").set_input_files(file)
    tab.locator("[data-device=work]:not(:empty)").wait_for()


def main() -> None:
    with (
        sync_playwright() as playwright,
        serve() as address,
        new_profile(playwright) as empty,
        new_profile(playwright) as full,
    ):
        site = f"{address}/html/book"
        fill(full, site)
        for profile in (empty, full):
            profile.add_init_script(WATCH)
            opening(profile, site)
            wait_for_snapshot(profile.pages[0])
        # Taken in turns, so that a change in the machine's load slows both alike.
        runs = [(opening(empty, site), opening(full, site)) for _ in range(REPEATS)]
        settle(full.pages[0])
        counted = full.pages[0].locator(".db-finished caption").first.text_content()
        start, shown = map(median, zip(*runs, strict=True))
        print(f"With no games: {start:.2f} s. With {counted}: {shown:.2f} s.")
        print(f"After Python's start: {median(late - early for early, late in runs):.2f} s")


if __name__ == "__main__":
    main()
