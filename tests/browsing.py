"""Using the site in a browser, as a reader does."""

import json
import os

import pytest
from built_site import BUILD, settle
from playwright.sync_api import expect

INTRO = "book/intro"
KNIFFEL = "book/scoring/01-kniffel"
ZEHNTAUSEND = "book/scoring/02-zehntausend"
FAIR_DICE = "book/data/21-fair-dice"
KNIFFEL_ADVISER = "book/table/kniffel-adviser"
ZEHNTAUSEND_ADVISER = "book/table/zehntausend-adviser"
WAITING = "book/chain/08-waiting"
DEVICE = "book/reference/this-device"
PATIENCE = 120_000  # milliseconds: on a busy machine, JupyterLite takes a minute to start
A_SECOND_PASSES = """() => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + 1000;
}"""
# For a test of haste, in which a slow machine must change nothing.
TIME_STANDS_STILL = "window.now = performance.now(); performance.now = () => window.now"
FILL_UP = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
  window.makeRoom = () => (IDBObjectStore.prototype.put = put);
}"""
AXE = BUILD / "vendor" / "npm" / "node_modules" / "axe-core" / "axe.min.js"
FINDINGS = """async (theme) => {
  document.documentElement.dataset.theme = theme;
  // One transition may cancel another, which rejects its promise.
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  // The themes differ only in colour, so the other rules need to run just once.
  const rules = theme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
  const { violations } = await axe.run({ resultTypes: ["violations"], ...rules });
  return violations.filter((v) => ["serious", "critical"].includes(v.impact))
    .map((v) => `${theme}: ${v.id} at ${v.nodes[0].target}: ${v.nodes[0].failureSummary}`);
}"""


def barriers(tab):
    """What axe-core finds serious on the page, in light and in dark."""
    tab.add_script_tag(path=AXE)
    return tab.evaluate(FINDINGS, "light") + tab.evaluate(FINDINGS, "dark")


def press(activity, selector):
    """Press, and look at the result as a reader does: a tap straight after it would be a slip."""
    activity.locator(selector).first.click()
    settle(activity.page)
    activity.page.evaluate(A_SECOND_PASSES)


def reload_straight_after(control, deed):
    """`deed` is a script. The page gets no turn between it and the reload."""
    with control.page.expect_navigation():
        control.evaluate(f"(control) => {{ ({deed})(control); location.reload(); }}")
    settle(control.page)


def unfold_rules(activity):
    for key in ("rules", "play"):
        press(activity, f"[data-key={key}] > summary")


def status(activity):
    return activity.locator(".db-status")


def type_into(field, text):
    """Type without leaving the field."""
    field.fill("")
    field.press_sequentially(text)


def tap_in(adviser, faces):
    for face in faces:
        press(adviser, f"[data-act=add][data-value='{face}']")


def seat(adviser, names):
    press(adviser, "[data-key=invitation] > summary")
    adviser.locator("[name=names]").fill(names)
    press(adviser, "[data-act=names] [type=submit]")
    return adviser


def device(tab, name):
    return tab.locator(f"[data-device={name}]")


def expect_sentence(tab, key):
    expect(device(tab, "work")).to_have_text(tab.locator(f"[data-sentence={key}]").text_content())


def exported(tab):
    with tab.expect_download() as download:
        device(tab, "export").click()
    return json.loads(download.value.path().read_text("utf-8"))


def give(tab, text):
    expect(device(tab, "import")).to_be_enabled()
    file = {"name": "work.json", "mimeType": "application/json", "buffer": text.encode()}
    device(tab, "import").set_input_files(file)


def erase(tab):
    tab.once("dialog", lambda question: question.accept())
    device(tab, "erase").click()
    expect_sentence(tab, "erased")


def require(condition, reason):
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
