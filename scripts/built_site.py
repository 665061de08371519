"""The built site in Chromium, for the tests, the benchmarks and the PDFs."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from playwright.sync_api import Browser, BrowserContext, ElementHandle, Locator, Page, Playwright

from website.serve import Server

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "_build"
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# No name resolves and no address is reachable but loopback, for workers and the browser itself.
_OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Optimising WebAssembly, or scripts to the utmost, would cost a short visit more than it saves.
UNOPTIMISED = "--js-flags=--liftoff-only --max-opt=2 --single-threaded-gc --wasm-lazy-validation"

SNAPSHOT_MADE = """async () => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const edition = new URL(document.querySelector("[data-scripts]").dataset.scripts, location).href;
  async function count() {
    // Opening it before the site does would make it with no store.
    const isIt = ({ name }) => name.startsWith("five-dice snapshots /");
    const found = (await indexedDB.databases()).find(isIt);
    if (!found) return 0;
    const database = await result(indexedDB.open(found.name));
    return result(database.transaction("entries").objectStore("entries").count(edition));
  }
  for (let tries = 0; !(await count()); tries++) {
    if (tries > 300) throw new Error("No snapshot was made.");
    await new Promise((later) => setTimeout(later, 200));
  }
}"""
_RUN = """async (cell) => {
  const run = cell.querySelector("[data-do=run]");
  while (run.disabled) await new Promise((later) => setTimeout(later, 10));
  const pressed = performance.now();
  await new Promise((done, fail) => {
    new MutationObserver(() => cell.dataset.busy === "false" && done())
      .observe(cell, { attributeFilter: ["data-busy"] });
    setTimeout(fail, 120_000, new Error(`No end to ${cell.id}`));
    run.click();
  });
  return performance.now() - pressed;
}"""


def pages() -> list[str]:
    """Every page in _toc.yml, in order, like ``book/intro``."""
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
    chapters = [chapter for part in toc["parts"] for chapter in part["chapters"]]
    entries = (entry for chapter in chapters for entry in (chapter, *chapter.get("sections", ())))
    return [toc["root"], *(entry["file"] for entry in entries)]


def chromium_path() -> str | None:
    """The browser that the CHROMIUM variable names, or else one on the PATH."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


def _launch_options(*flags: str) -> dict[str, Any]:
    path = chromium_path()
    if path is None:
        raise SystemExit("No Chromium found. Install it, or set CHROMIUM to Chrome's path.")
    return {"executable_path": path, "args": [_OFFLINE, "--no-proxy-server", *flags]}


def launch(playwright: Playwright) -> Browser:
    """A Chromium that can reach only this machine."""
    return playwright.chromium.launch(**_launch_options())


def launch_lean(playwright: Playwright) -> Browser:
    """The same for many short visits, which it makes in less time. It is not fit for timing them.

    The headless shell draws no window around each page.
    """
    options = _launch_options(UNOPTIMISED)
    if not os.environ.get("CHROMIUM") and (shell := shutil.which("chromium-headless-shell")):
        options["executable_path"] = shell
    return playwright.chromium.launch(**options)


@contextmanager
def new_profile(playwright: Playwright, *flags: str) -> Iterator[BrowserContext]:
    """A Chromium with a cache on disk, as a reader has. An ordinary context is a private window."""
    with (
        TemporaryDirectory() as folder,
        playwright.chromium.launch_persistent_context(folder, **_launch_options(*flags)) as context,
    ):
        yield context


def asset(kind: str, name: str) -> Path:
    """A file in the built site's assets."""
    [path] = BUILD.glob(f"html/assets/{kind}-*/{name}")
    return path


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serve(
    folder: Path = BUILD, handler: type[SimpleHTTPRequestHandler] = QuietHandler
) -> Iterator[str]:
    """A plain file server on loopback. The site is under its sub-path /html."""
    with Server(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def settle(page: Page) -> None:
    """Wait until no activity is starting or working."""
    page.wait_for_function(
        "[...document.querySelectorAll('[data-activity]')].every(a => a.ariaBusy === 'false')",
        timeout=60_000,
    )


def wait_for_snapshot(page: Page) -> None:
    """Wait until a page has left its snapshot of Python for the next."""
    page.evaluate(SNAPSHOT_MADE)


def run_cell(cell: Locator | ElementHandle) -> float:
    """Press a code cell's Run, and wait for the end. Returns the milliseconds that it took."""
    return cell.evaluate(_RUN)
