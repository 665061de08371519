"""With no connection, and through an update."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from browsing import (
    DEVICE,
    FAIR_DICE,
    INTRO,
    KNIFFEL,
    KNIFFEL_ADVISER,
    PATIENCE,
    WAITING,
    press,
    seat,
    status,
    tap_in,
)
from built_site import (
    BUILD,
    ROOT,
    UNOPTIMISED,
    QuietHandler,
    new_profile,
    run_cell,
    serve,
    settle,
    wait_for_snapshot,
)
from jupyter_ui import run_all
from playwright.sync_api import expect

pytestmark = [pytest.mark.offline, pytest.mark.usefixtures("site")]
THREE_DICE = "link=2.dece54b6.dice-3.sides-20.87040aba"
SWITCH = re.compile(rb'<nav [^>]*class="languages".*?</nav>')
BY_LANGUAGES = re.compile(
    r"(lite/(files|api/contents)/)?(de|ja)/|lite/api/contents/all\.json|service-worker\.js"
)
# A pack, a table, the rest of the standard library, the rest of a wheel, and MathJax.
NEEDS_ALL = """import numpy.fft, sympy, wave
from dicebook import kniffel
print(round(kniffel.solve().expected_score, 2), numpy.fft.fft([1, 1]).size)
sympy.Rational(1, 6)"""
ALL_KEPT = """async (wanted) => {
  for (let tries = 0; tries < 300; tries++) {
    const kept = [];
    for (const name of await caches.keys()) kept.push(...(await (await caches.open(name)).keys()));
    const names = kept.map(({ url }) => new URL(url).searchParams.get("name") ?? url);
    const { active, installing, waiting } = (await navigator.serviceWorker.getRegistration()) ?? {};
    const isInCharge = active?.state === "activated" && !installing && !waiting;
    if (isInCharge && wanted.every((end) => names.some((name) => name.endsWith(end)))) return;
    await new Promise((later) => setTimeout(later, 200));
  }
  throw new Error(`Not kept: ${wanted}`);
}"""


@contextmanager
def host():
    """A host like GitHub Pages. It serves the folder `top`, and with None it is out of reach.

    The service worker comes from `worker_from`, so that a test can say when it is updated.
    """

    class Handler(QuietHandler):
        top = worker_from = BUILD

        def do_GET(self):
            if Handler.top:
                is_worker = self.path == "/html/service-worker.js"
                self.directory = Handler.worker_from if is_worker else Handler.top
                del self.headers["If-Modified-Since"]
                super().do_GET()

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600")
            super().end_headers()

    with serve(handler=Handler) as address:
        Handler.site = f"{address}/html"
        yield Handler


def open_page(tab, server, page):
    tab.goto(f"{server.site}/{page}.html")
    settle(tab)
    return tab.locator(".db-panel").first


def wait_until_kept(tab, page):
    used = "[...performance.getEntriesByType('resource')].map(({ name }) => name.split('/').pop())"
    python = [".wasm", "activities.marshal", "activity-stdlib.zip", "lock.json", "worker.js"]
    tab.evaluate(ALL_KEPT, [f"{page}.html", *python, *tab.evaluate(used)])


def wait_for_manifest(tab):
    tab.locator("link[rel=manifest]").wait_for(state="attached")


def disconnect(tab, server):
    server.top = None
    tab.context.new_cdp_session(tab).send("Network.clearBrowserCache")


def test_a_page_once_read_works_with_no_connection_and_another_says_why_not(tab):
    with host() as server:
        open_page(tab, server, KNIFFEL)
        wait_until_kept(tab, KNIFFEL)
        disconnect(tab, server)
        game = open_page(tab, server, KNIFFEL)
        press(game, "[data-act=roll]")
        expect(game.locator(".db-preview")).to_have_count(13)
        assert tab.errors == []
        tab.goto(f"{server.site}/{FAIR_DICE}.html")
        expect(tab.locator("#not-kept")).to_be_in_viewport()


def test_one_button_fetches_the_whole_book(tab):
    with host() as server:
        open_page(tab, server, DEVICE)
        tab.locator("[data-device=fetch]").click()
        whole = tab.locator("[data-sentence=whole]").text_content()
        expect(tab.locator("[data-device=offline]")).to_have_text(whole)
        disconnect(tab, server)

        tab.goto(f"{server.site}/book/chain/09-every-roll-alone.html#{THREE_DICE}")
        expect(tab.locator("[data-act=dice]")).to_have_value("3")

        adviser = open_page(tab, server, KNIFFEL_ADVISER)
        tap_in(adviser, "12345")
        expect(adviser.locator("[data-act=follow]").first).to_be_visible()
        tap_in(seat(adviser, "Anna, Ben"), "12345")
        press(adviser, "[data-act=enter][data-value=chance]")
        adviser = open_page(tab, server, KNIFFEL_ADVISER)
        expect(adviser.locator(".db-tile b")).to_have_text(["15", "0"])
        test = open_page(tab, server, FAIR_DICE)
        test.locator("[type=file]").set_input_files(next(ROOT.glob("tests/spreadsheets/*/*.xlsx")))
        expect(test.locator(".db-as-read")).to_be_visible()
        open_page(tab, server, WAITING)
        cell = tab.locator(".runnable").first
        cell.locator("[data-do=edit]").click()
        cell.locator(".cm-content").fill(NEEDS_ALL)
        run_cell(cell)
        expect(cell.locator(".own .stream")).to_have_text("245.87 2")
        expect(cell.locator(".own mjx-mfrac")).to_be_visible()
        tab.goto(f"{server.site}/search.html?q=bayes")
        expect(tab.locator(".book-search li").first).to_be_visible()
        assert tab.errors == []


def test_a_phone_can_add_it_to_its_home_screen(playwright, site):
    with new_profile(playwright) as profile:
        tab = profile.pages[0]
        tab.goto(f"{site}/{DEVICE}.html")
        wait_for_manifest(tab)
        found = profile.new_cdp_session(tab).send("Page.getInstallabilityErrors")
        assert found["installabilityErrors"] == []


def rebuilt(folder, change):
    """The site from a copy of the project in `folder`, after `change` has had its way."""
    left_out = shutil.ignore_patterns(".*", "_build", "tests", "five-dice", "__pycache__")
    shutil.copytree(ROOT, folder, ignore=left_out)
    downloads = shutil.ignore_patterns("assets", "compiled*", "lite*", "ran")
    shutil.copytree(BUILD / "vendor", folder / "_build" / "vendor", ignore=downloads)
    change(folder)
    command = [Path(sys.executable).with_name("jupyter-book"), "build", folder]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(folder / "src")}, check=True)
    return folder / "_build"


def test_the_build_is_repeatable(tmp_path):
    def contents(build):
        """Less all that depends on which languages are built: the second build is English."""
        files = (path for path in (build / "html").rglob("*") if path.is_file())
        return {
            name: hash(SWITCH.sub(b"", path.read_bytes()))
            for path in files
            if not BY_LANGUAGES.match(name := path.relative_to(build / "html").as_posix())
        }

    first, second = contents(BUILD), contents(rebuilt(tmp_path / "same", lambda _folder: None))
    assert sorted({name for name, _content in first.items() ^ second.items()}) == []


def test_a_returning_reader_gets_a_whole_new_edition_and_keeps_their_game(tmp_path, playwright):
    new_words = "Welcome back to the second edition."

    def reword(folder):
        source = folder / "src" / "dicebook" / "activities" / "play" / "whole_game.py"
        text = source.read_text("utf-8").replace("Here is your game, as you left it.", new_words)
        source.write_text(text, "utf-8")
        intro = json.loads((folder / f"{INTRO}.ipynb").read_text("utf-8"))
        intro["cells"][1]["source"] = (
            "import inspect, os\nfrom dicebook.activities.play import whole_game\n"
            f"{new_words!r} in inspect.getsource(whole_game) and os.path.exists('intro.ipynb')"
        )
        (folder / f"{INTRO}.ipynb").write_text(json.dumps(intro), "utf-8")
        # Only the pages that this reader opens or keeps, which are built much sooner.
        chapters = [{"file": KNIFFEL}, {"file": DEVICE}]
        toc = {"format": "jb-book", "root": INTRO, "parts": [{"chapters": chapters}]}
        (folder / "_toc.yml").write_text(json.dumps(toc), "utf-8")

    second = rebuilt(tmp_path / "second", reword)
    with host() as server, new_profile(playwright, UNOPTIMISED) as profile:
        profile.set_default_timeout(PATIENCE)
        tab = profile.pages[0]
        press(open_page(tab, server, KNIFFEL), "[data-act=roll]")
        wait_until_kept(tab, KNIFFEL)
        wait_for_snapshot(tab)
        tab.goto(f"{server.site}/lite/lab/index.html?path=table/kniffel-adviser.ipynb")
        run_all(tab)
        tab.locator("[data-act=add]").first.wait_for()

        server.top = second
        tab.on("dialog", lambda question: question.accept())
        tab.goto(f"{server.site}/lite/lab/index.html?path=intro.ipynb")
        tab.locator(".jp-Notebook h1", has_text="Five Dice").wait_for()
        run_all(tab)
        expect(tab.locator(".jp-OutputArea-output:visible")).to_have_text("True")
        # Otherwise the question about unsaved changes races the notebook's own save.
        expect(tab.locator(".jp-mod-dirty")).to_have_count(0)
        expect(status(open_page(tab, server, KNIFFEL))).to_have_text(new_words)

        # With a debugger attached, as Playwright's is, Chromium's old service worker can hang if a
        # page fetches anything during the handover. So the new one comes once this page is quiet.
        wait_for_snapshot(tab)
        wait_for_manifest(tab)
        server.worker_from = second
        tab.evaluate("navigator.serviceWorker.ready.then((found) => found.update()).then(() => {})")
        [scripts] = second.glob("html/assets/scripts-*")
        tab.evaluate(ALL_KEPT, [f"{scripts.name}/worker.js"])
        wait_until_kept(tab, KNIFFEL)
        disconnect(tab, server)
        expect(status(open_page(tab, server, KNIFFEL))).to_have_text(new_words)
