"""The built site in Chromium, beside the start-up of bare Pyodide in the same browser."""

import sys
from collections.abc import Iterator
from statistics import median

from built_site import BUILD, asset, new_profile, settle, wait_for_snapshot
from line import Line
from playwright.sync_api import BrowserContext, Playwright, sync_playwright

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
SLOW = {"bits_a_second": 1.6e6, "latency": 0.15}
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
  const panel = () => document.querySelector(".db-panel");
  while (!panel()?.ariaBusy) await new Promise((done) => setTimeout(done));
  const root = panel();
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
# Presses Roll from the first paint on. Returns the times of that, and of the first counted throw.
FIRST_THROW = """async () => {
  const painted = () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime;
  const frame = () => new Promise(requestAnimationFrame);
  while (!painted() || !document.querySelector(".db-big-numbers")) await frame();
  while (document.querySelector(".db-big-numbers dd").textContent === "0") {
    document.querySelector("[data-act=roll]").click();
    await frame();
  }
  return [painted(), performance.now()];
}"""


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
    # A locator would run Playwright's own large script in the page while that starts.
    return tab.evaluate(CLICK, [selector, 0])[1]


def clicks(profile: BrowserContext, selector: str) -> Iterator[float]:
    tab = profile.pages[0]
    settle(tab)
    for turn in range(1, 13):
        tab.wait_for_timeout(PAUSE_MS)
        clicked, answered = tab.evaluate(CLICK, [selector, turn])
        yield answered - clicked


def visit(playwright: Playwright, line: Line, site: str, page: str) -> tuple[float, ...]:
    """Open the page as a new reader's first, and as another new reader's second."""
    url, selector = f"{site}/book/{page}.html", PAGES[page]
    # Taken in turns, so that a change in the machine's load slows all alike.
    bare = bare_start(playwright, site)
    line.sent.clear()
    with new_profile(playwright) as profile:
        first = first_answer(profile, url, selector)
        settle(profile.pages[0])
        live = line.sent.total() / 1e6
        wait_for_snapshot(profile.pages[0])
        whole = line.sent.total() / 1e6
    with new_profile(playwright) as profile:
        profile.pages[0].goto(f"{site}/book/scoring/06-summary.html")
        wait_for_snapshot(profile.pages[0])
        profile.pages[0].wait_for_timeout(2000)
        later = first_answer(profile, url, selector)
        times = list(clicks(profile, selector))
    return bare / 1000, first / bare, live, whole, later / bare, median(times), max(times)


def slow_visit(playwright: Playwright) -> tuple[float, ...]:
    """The seconds to the introduction's text, to its first throw, and to Python."""
    with Line(**SLOW).to_site() as site, new_profile(playwright) as profile:
        tab = profile.pages[0]
        tab.goto(f"{site}/book/intro.html", wait_until="commit")
        times = tab.evaluate(FIRST_THROW)
        settle(tab)
        return tuple(time / 1000 for time in (*times, tab.evaluate("performance.now()")))


def medians(runs: list[tuple[float, ...]]) -> Iterator[float]:
    return map(median, zip(*runs, strict=True))


def main() -> None:
    """The arguments choose some of the pages, or with ``slow`` the slow line."""
    chosen, line = sys.argv[1:] or ["slow", *PAGES], Line()
    with sync_playwright() as playwright, line.to_site() as site:
        if "slow" in chosen:
            row = "At 1.6 Mbit/s and 150 ms: text {:.2f} s, first throw {:.2f} s, Python {:.1f} s"
            print(row.format(*medians([slow_visit(playwright) for _ in range(REPEATS)])))
        heads = "   bare   first × bare   MB: live, all   later × bare   clicks: median, slowest"
        print(f"{'page':28}{heads}")
        for page in (page for page in chosen if page != "slow"):
            runs = [visit(playwright, line, site, page) for _ in range(REPEATS)]
            row = "{:5.2f} s{:15.2f}{:11.2f}{:5.1f}{:15.2f}{:14.0f} ms{:6.0f} ms"
            print(f"{page:28}{row.format(*medians(runs))}", flush=True)


if __name__ == "__main__":
    main()
