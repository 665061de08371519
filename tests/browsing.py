"""Using the site in a browser, as a reader does."""

import os

import pytest
from built_site import settle

INTRO = "book/intro"
KNIFFEL = "book/scoring/01-kniffel"
ZEHNTAUSEND = "book/scoring/02-zehntausend"
FAIR_DICE = "book/data/21-fair-dice"
KNIFFEL_ADVISER = "book/table/kniffel-adviser"
ZEHNTAUSEND_ADVISER = "book/table/zehntausend-adviser"
DEVICE = "book/reference/this-device"
PATIENCE = 120_000  # milliseconds: on a busy machine, JupyterLite takes a minute to start
A_SECOND_PASSES = """() => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + 1000;
}"""
# For a test of haste, in which a slow machine must change nothing.
TIME_STANDS_STILL = "window.now = performance.now(); performance.now = () => window.now"


def press(activity, selector):
    """Press, and look at the result as a reader does: a tap straight after it would be a slip."""
    activity.locator(selector).first.click()
    settle(activity.page)
    activity.page.evaluate(A_SECOND_PASSES)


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


def require(condition, reason):
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
