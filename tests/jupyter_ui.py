"""Driving JupyterLab and JupyterLite."""

import json
import re

from notebooks import cells, first_views
from playwright.sync_api import expect

from dicebook import activities


def check_answer(tab, page):
    """Answer a page's last box that takes text, once its widget has appeared."""
    boxes = (json.loads(arguments) for cell in cells(page) for _, arguments in first_views(cell))
    *_, asked = (box for box in boxes if "question" in box and "choices" not in box)
    box = tab.locator(".db-answer", has_text=asked["question"]).last
    box.locator("input").fill(asked["answer"])
    box.locator("[type=submit]").click()
    expect(box.locator(".db-right")).to_be_visible()


def run_all(tab):
    """Run every cell of the open notebook through the menu, as a reader would."""
    tab.set_viewport_size({"width": 1200, "height": 900})
    # With no graphics card, a spinner takes a fifth of the processor from the kernel.
    tab.add_style_tag(content="*, ::before, ::after { animation-iteration-count: 1 !important }")
    expect(tab.locator("#jp-main-statusbar")).to_contain_text(re.compile(r"Python.*\| Idle"))
    choose(tab, "Run", "runmenu:run-all")


def choose(tab, menu, command):
    tab.get_by_role("menuitem", name=menu, exact=True).click()
    tab.locator(f".lm-Menu [data-command='{command}']").click()


def expect_to_be_told_to_run(tab):
    """The introduction is open, and its activity is only a request to run the cell."""
    expect(tab.locator(".jp-OutputArea-output")).to_have_text(repr(activities.RollFive()))
