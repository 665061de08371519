"""Driving JupyterLab and JupyterLite."""

import json
import re

from notebooks import cells, first_views
from playwright.sync_api import expect


def check_answer(tab, page, answer):
    """Answer a page's last exercise rightly, once its widget has appeared."""
    *_, (_, arguments) = (view for cell in cells(page) for view in first_views(cell))
    box = tab.locator(".db-answer", has_text=json.loads(arguments)["question"])
    box.locator("input").fill(answer)
    box.locator("[type=submit]").click()
    expect(box.locator(".db-right")).to_be_visible()


def run_all(tab):
    """Run every cell of the open notebook through the menu, as a reader would."""
    tab.set_viewport_size({"width": 1200, "height": 900})
    expect(tab.locator("#jp-main-statusbar")).to_contain_text(re.compile(r"Python.*\| Idle"))
    tab.get_by_role("menuitem", name="Run", exact=True).click()
    tab.locator(".lm-Menu [data-command='runmenu:run-all']").click()
