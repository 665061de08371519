"""The built site in Chromium, beside the start-up of bare Pyodide in the same browser."""

import sys
from collections.abc import Iterator
from statistics import median
from typing import ClassVar

from built_site import BUILD, asset, new_profile, serve, settle, wait_for_snapshot
from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from website.serve import Handler

# Each page with the control to click, again and again.
PAGES = {
    "intro": "[data-act=roll]",
    "scoring/01-kniffel": "[data-act=roll], [data-act=enter]",
    "scoring/02-zehntausend": "[data-act=roll], [data-act=pick]",
    "chain/07-five-states": "[data-act=step]",
    "decisions/15-what-to-keep": "[data-act=check], [data-act=play], [data-act=next]",
    "decisions/16-perfect-game": "[data-act=roll], [data-act=enter]",
    "decisions/17-roll-or-bank": ".db-main",
    "table/kniffel-adviser": "[data-act=add]",
    "table/zehntausend-adviser": "[data-act=add]",
}
REPEATS = 3
PAUSE_MS = 500  # between clicks: the activities ignore a hasty repeat of a move

BARE = """async ([folder, lockFileURL]) => {
  const source = `import { loadPyodide } from "${folder}pyodide.mjs";
    postMessage((await loadPyodide({ lockFileURL: "${lockFileURL}" })).runPython("1"));`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  await new Promise((done) => (new Worker(url, { type: "module" }).onmessage = done));
  return performance.now();
}"""
# Clicks the next control and waits for the answer. Returns the times of both, in milliseconds.
CLICK = """async ([selector, turn]) => {
  const root = document.querySelector(".db-panel");
  while (!root.ariaBusy) await new Promise((done) => setTimeout(done));
  const controls = [...root.querySelectorAll(selector)].filter((c) => !c.ariaDisabled);
  const clicked = performance.now();
  controls[turn % controls.length].click();
  await new Promise((done, fail) => {
    new MutationObserver(() => root.ariaBusy === "false" && done())
      .observe(root, { attributeFilter: ["aria-busy"] });
    setTimeout(fail, 60_000, new Error(`No answer to click ${turn} on ${location.pathname}`));
  });
  return [clicked, performance.now()];
}"""


class CountingHandler(Handler):
    sent: ClassVar[list[int]] = []

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            self.sent.append(int(value))
        super().send_header(keyword, value)


def bare_start(playwright: Playwright, site: str) -> float:
    paths = (asset("pyodide", "pyodide.mjs").parent, asset("scripts", "pyodide-lock.json"))
    folder, lock = (f"{site}/{path.relative_to(BUILD / 'html').as_posix()}" for path in paths)
    with new_profile(playwright) as profile:
        tab = profile.pages[0]
        tab.goto(f"{site}/_static/logo.svg")
        return tab.evaluate(BARE, [f"{folder}/", lock])


def first_answer(profile: BrowserContext, url: str, selector: str) -> float:
    tab = profile.pages[0]
    tab.goto(url, wait_until="commit")
    tab.locator(".db-panel").first.wait_for(state="attached")
    return tab.evaluate(CLICK, [selector, 0])[1]


def clicks(profile: BrowserContext, selector: str) -> Iterator[float]:
    tab = profile.pages[0]
    settle(tab)
    for turn in range(1, 13):
        tab.wait_for_timeout(PAUSE_MS)
        clicked, answered = tab.evaluate(CLICK, [selector, turn])
        yield answered - clicked


def visit(playwright: Playwright, site: str, page: str) -> tuple[float, ...]:
    """Open the page as a new reader's first, and as another new reader's second."""
    url, selector = f"{site}/book/{page}.html", PAGES[page]
    # Taken in turns, so that a change in the machine's load slows all alike.
    bare = bare_start(playwright, site)
    CountingHandler.sent.clear()
    with new_profile(playwright) as profile:
        first = first_answer(profile, url, selector)
        wait_for_snapshot(profile.pages[0])
        megabytes = sum(CountingHandler.sent) / 1e6
    with new_profile(playwright) as profile:
        profile.pages[0].goto(f"{site}/book/scoring/06-summary.html")
        wait_for_snapshot(profile.pages[0])
        profile.pages[0].wait_for_timeout(2000)
        later = first_answer(profile, url, selector)
        times = list(clicks(profile, selector))
    return bare / 1000, first / bare, megabytes, later / bare, median(times), max(times)


def main() -> None:
    with sync_playwright() as playwright, serve(handler=CountingHandler) as address:
        print(f"{'page':28}   bare   first × bare     MB   later × bare   clicks: median, slowest")
        for page in sys.argv[1:] or PAGES:
            runs = [visit(playwright, f"{address}/html", page) for _ in range(REPEATS)]
            row = "{:5.2f} s{:15.2f}{:7.1f}{:15.2f}{:14.0f} ms{:6.0f} ms"
            print(f"{page:28}{row.format(*map(median, zip(*runs, strict=True)))}", flush=True)


if __name__ == "__main__":
    main()
