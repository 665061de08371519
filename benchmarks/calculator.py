"""The calculator's answers in Chromium, from the tap to the result on the page.

Each time is the slowest of three, once Python and icepool are loaded. Every run has a new page, as
the package and icepool remember what they have worked out.
"""

from collections import defaultdict
from collections.abc import Iterator

from built_site import new_profile, serve, settle, wait_for_snapshot
from page_start import CLICK, PAUSE_MS, REPEATS, bare_start
from playwright.sync_api import Page, sync_playwright

from dicebook.activities.calculator.topics import TOPICS

LARGE = {
    "100d6kh50": (0, "dice", {"dice": "100d6kh50"}),
    "1000d6": (0, "dice", {"dice": "1000d6"}),
    "binomial, n = 10,000": (1, "binomial", {"find": "chance", "k": "1700", "n": "10000"}),
    "test, n = 10,000": (2, "test", {"hits": "1700", "n": "10000"}),
}
SET = """async ([name, value]) => {
  const root = document.querySelector(".db-panel");
  const field = root.querySelector(name === "question" ? "[data-act=question]" : `[name=${name}]`);
  const changed = performance.now();
  field.value = value;
  field.dispatchEvent(new Event("change", { bubbles: true }));
  await new Promise((done) => {
    new MutationObserver(() => root.ariaBusy === "false" && !root.dataset.next && done())
      .observe(root, { attributeFilter: ["aria-busy"] });
  });
  return performance.now() - changed;
}"""


def click(tab: Page, action: str, place: int) -> float:
    tab.wait_for_timeout(PAUSE_MS)
    clicked, answered = tab.evaluate(CLICK, [f"[data-act={action}]", place])
    return answered - clicked


def answers(tab: Page) -> Iterator[tuple[str, float]]:
    tab.evaluate(SET, ["dice", "2d2kh1"])  # loads icepool
    for topic, (_label, questions) in enumerate(TOPICS):
        # A topic opens with its first example worked out.
        opening = click(tab, "topic", topic)
        examples = [example for question in questions.values() for example in question.examples()]
        for place, example in enumerate(examples):
            yield example.label, max(click(tab, "example", place), 0 if place else opening)
    for label, (topic, question, typed) in LARGE.items():
        click(tab, "topic", topic)
        times = [tab.evaluate(SET, pair) for pair in {"question": question, **typed}.items()]
        if not tab.locator(".db-result").count():
            raise SystemExit(f"{label} has no result.")
        yield label, times[-1]


def main() -> None:
    times = defaultdict(list)
    with sync_playwright() as playwright, serve() as address:
        bare = bare_start(playwright, f"{address}/html")
        for _run in range(REPEATS):
            with new_profile(playwright) as profile:
                tab = profile.pages[0]
                tab.goto(f"{address}/html/book/tools/calculator.html")
                settle(tab)
                wait_for_snapshot(tab)
                for label, taken in answers(tab):
                    times[label].append(taken)
    print(f"Bare Pyodide starts in {bare / 1000:.2f} s.\n{'question':36}    time   × bare")
    for label, taken in times.items():
        print(f"{label:36}{max(taken):5.0f} ms{max(taken) / bare:9.3f}")


if __name__ == "__main__":
    main()
