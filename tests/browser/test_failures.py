"""Whatever goes wrong, the reader is told what to do."""

import re
import threading
from pathlib import Path

import pytest
from built_site import BUILD, QuietHandler, run_cell, serve, settle, wait_for_snapshot
from playwright.sync_api import expect

from dicebook import kniffel
from dicebook.activities.framework.host_notes import host_notes
from dicebook.activities.framework.work import NO_ADVICE

pytestmark = pytest.mark.usefixtures("site")
INTRO = "html/book/intro.html"
KNIFFEL = "html/book/scoring/01-kniffel.html"
NOTES = host_notes()


def server(missing="nothing", gate=None, gated=".wasm"):
    class Handler(QuietHandler):
        def do_GET(self):
            if gate and self.path.endswith(gated):
                gate.wait(60)
            return self.send_error(404) if missing in self.path else super().do_GET()

        def guess_type(self, path):
            # A server that knows neither of these two types.
            plain = str(path).endswith((".wasm", ".mjs"))
            return "application/octet-stream" if plain else super().guess_type(path)

    return serve(handler=Handler)


def test_clicks_made_while_python_starts_are_kept(tab):
    gate = threading.Event()
    with server(gate=gate) as address:
        tab.goto(f"{address}/{INTRO}")
        expect(tab.locator("[data-activity]")).to_have_attribute("aria-busy", "true")
        tab.locator("[data-act=until]").click()
        expect(tab.locator(".db-host")).to_contain_text("taps are kept")
        gate.set()
        expect(tab.locator(".db-big-numbers dd").nth(1)).to_have_text("1")


@pytest.mark.parametrize(
    "missing",
    [
        "site.js",
        "worker.js",
        "shared-",
        "loader.js",
        ".wasm",
        "stdlib.zip",
        "activities.marshal",
        "activities.chance.xz",
        "served-lock",
    ],
)
def test_a_missing_file(tab, missing):
    with server(missing) as address:
        tab.goto(f"{address}/{INTRO}")
        expect(tab.locator(".db-failed")).to_contain_text(NOTES["unloaded"])
        expect(tab.locator("[data-activity]")).to_have_attribute("aria-busy", "false")


def test_a_pack_that_was_not_foreseen_is_fetched_when_it_is_imported(tab):
    class Handler(QuietHandler):
        def copyfile(self, source, sink):
            content = source.read()
            if self.path.endswith("/worker.js"):
                [packs] = re.findall(rb"RollFive:\[[\d,]+\]", content)
                content = content.replace(packs, b"RollFive:[]".ljust(len(packs)))
            sink.write(content)

    with serve(handler=Handler) as address:
        tab.goto(f"{address}/{INTRO}")
        tab.locator("[data-activity][aria-busy] [data-act=until]").click()
        expect(tab.locator(".db-big-numbers dd").nth(1)).to_have_text("1")


def test_a_missing_table(tab):
    with server(".f64") as address:
        tab.goto(f"{address}/html/book/table/kniffel-adviser.html")
        expect(tab.locator(".db-problem")).to_contain_text(NO_ADVICE)


@pytest.mark.parametrize("damaged_copies", [1, 2])
def test_a_table_of_zeros_is_fetched_again_or_solved(tab, damaged_copies):
    served = []

    class Handler(QuietHandler):
        def copyfile(self, source, sink):
            content = source.read()
            served.extend([self.path] * self.path.endswith(".f64"))
            damaged = self.path.endswith(".f64") and len(served) <= damaged_copies
            sink.write(bytes(len(content)) if damaged else content)

    with serve(handler=Handler) as address:
        tab.goto(f"{address}/html/book/table/kniffel-adviser.html")
        for face in "11666":
            tab.locator(f"[data-act=add][data-value='{face}']").click()
        best = kniffel.solve().advise(kniffel.Position(), "11666", 2)[0]
        expect(tab.locator("[data-act=follow] b").first).to_have_text(f"{best.value:.2f}")
    assert len(served) == 2


@pytest.mark.parametrize("stalls", [False, True])
def test_a_game_goes_on_without_the_coach_s_table(tab, stalls):
    gate = threading.Event()
    with server(".f64", gate if stalls else None, ".f64") as address:
        tab.goto(f"{address}/{KNIFFEL}")
        settle(tab)
        game = tab.locator(".db-panel")
        game.locator("[data-act=coach]").click()
        if not stalls:
            expect(game.locator(".db-problem")).to_contain_text(NO_ADVICE)
        expect(game.locator("[data-act=coach]")).to_have_attribute(
            "aria-checked", str(stalls).lower()
        )
        game.locator("[data-act=roll]").click()
        expect(game.locator(".db-preview")).to_have_count(13)
        game.locator("[data-value=chance]").click()
        expect(game.locator(".db-filled")).to_have_count(1)
        gate.set()


def test_taps_on_roll_while_python_starts_spend_one_roll(tab):
    gate = threading.Event()
    with server(gate=gate) as address:
        tab.goto(f"{address}/{KNIFFEL}")
        game = tab.locator(".db-panel")
        expect(game).to_have_attribute("aria-busy", "true")
        for _ in range(3):
            game.locator("[data-act=roll]").click()
            tab.wait_for_timeout(500)
        gate.set()
        settle(tab)
        expect(game.locator("[data-act=roll]")).to_contain_text("2")


def test_a_python_error(tab, visit):
    roller = visit("book/intro")
    roller.locator("[data-act=until]").evaluate("button => button.dataset.act = 'fly'")
    roller.locator("[data-act=fly]").click()
    expect(tab.locator(".db-failed")).to_contain_text("ValueError")
    roller.locator("[data-act=roll]").click()
    settle(tab)
    expect(tab.locator(".db-failed")).to_have_count(0)


def test_no_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto(f"{site}/book/intro.html")
        expect(tab.locator(".db-host:not(:empty)")).to_be_visible()


def test_opened_from_a_file(tab):
    tab.goto((BUILD / INTRO).as_uri())
    expect(tab.locator(".db-failed")).to_have_text(NOTES["fromFile"])


def test_webassembly_that_does_not_compile(tab):
    class Handler(QuietHandler):
        def copyfile(self, source, sink):
            content = source.read()
            sink.write(content[::-1] if self.path.endswith(".wasm") else content)

    with serve(handler=Handler) as address:
        tab.goto(f"{address}/{INTRO}")
        expect(tab.locator(".db-failed")).to_have_text(NOTES["uncompiled"])


def trapping(starts, stage):
    """A server whose workers each meet a trap in their first `starts`, as Python reads a file."""
    trap = b"""{
      const { instantiate } = WebAssembly;
      let left = %d;
      WebAssembly.instantiate = (module, imports) => {
        const system = imports?.wasi_snapshot_preview1;
        if (system && left-- > 0) {
          const read = system.fd_read;
          // Python's `main` runs without a pause, and the rest of the start comes after it.
          let stage = "main";
          system.fd_read = (...given) => {
            queueMicrotask(() => (stage = "later"));
            if (stage === "%s") throw new WebAssembly.RuntimeError("Out of bounds");
            return read(...given);
          };
        }
        return instantiate(module, imports);
      };
    }""" % (starts, stage.encode())

    class Handler(QuietHandler):
        def do_GET(self):
            if not self.path.endswith(("/worker.js", "/snapshot-maker.js", "/cell-worker.js")):
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript")
            self.end_headers()
            return self.wfile.write(trap + Path(self.translate_path(self.path)).read_bytes())

    return serve(handler=Handler)


def test_each_python_gets_over_a_start_that_goes_wrong(tab):
    with trapping(1, "later") as address:
        tab.goto(f"{address}/{KNIFFEL}")
        tab.locator("[data-activity][aria-busy] [data-act=roll]").click()
        expect(tab.locator(".db-preview")).to_have_count(13)
        cell = tab.locator(".coding .cell").first
        run_cell(cell)
        expect(cell.locator(".own")).to_contain_text("Not written yet")
        wait_for_snapshot(tab)


def test_a_start_that_goes_wrong_twice_is_reported(tab):
    with trapping(2, "main") as address:
        tab.goto(f"{address}/{INTRO}")
        expect(tab.locator(".db-failed")).to_have_text(
            NOTES["failedOnSite"].format(error="main() did not return")
        )


@pytest.mark.parametrize(
    ("lack", "note", "dice"),
    [
        ("delete window.WebAssembly", "noWebAssembly", 5),
        ("CSS.supports = () => false", "oldBrowser", 0),
    ],
)
def test_a_browser_that_lacks_something_is_told_what(tab, site, lack, note, dice):
    tab.add_init_script(lack)
    tab.goto(f"{site}/book/intro.html")
    expect(tab.locator(".db-failed")).to_have_text(NOTES[note])
    assert tab.locator(".db-cube").count() == dice
