"""A screen reader can tell a page's like parts apart."""

import re
from collections import Counter

import pytest
from browsing import press, require
from bs4 import BeautifulSoup
from built_site import BUILD, pages
from catalogues import TRANSLATED

NAMED = ".db-activity, .db-answer input, .db-answer [type=submit], summary"


def name_and_label(part):
    label = part.find_parent("label") if part.name == "input" else part.find("p") or part
    return part.get("aria-label", label.text), label.text


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


@pytest.mark.usefixtures("site")
@pytest.mark.parametrize("folder", ["", *TRANSLATED])
def test_each_name_is_its_own_and_holds_the_visible_label(folder):
    site, found = BUILD / "html" / folder, 0
    require(site.exists(), 'the translations are not built: run `make book LANGUAGES="en de ja"`')
    for page in pages():
        html = (site / f"{page}.html").read_text("utf-8")
        # Only these parts, as whole pages are slow to parse.
        parts = re.findall(
            r"<section data-id.*?</section>|<summary.*?</summary>", article(html), re.S
        )
        named = list(
            map(name_and_label, BeautifulSoup("".join(parts), "html.parser").select(NAMED))
        )
        assert repeated(name for name, _label in named) == [], page
        assert [(name, label) for name, label in named if label not in name] == [], page
        found += len(named)
    assert found > 900


def article(html):
    return html[html.index("<article") : html.index("</article>")]


@pytest.mark.returning
def test_the_names_last_when_python_has_answered(tab, visit):
    tab.set_viewport_size({"width": 1000, "height": 720})  # a phone has fewer full-screen buttons
    visit("book/sums/12-bonus")
    box = tab.get_by_role("group", name="Check your answer: 12.5 (a) Number of donors", exact=True)
    box.get_by_role("textbox", name="12.5 (a) Number of donors", exact=True).fill("777")
    press(box, "[type=submit]")
    assert box.locator(".db-wrong").count() == 1
    tree = tab.context.new_cdp_session(tab).send("Accessibility.getFullAXTree")["nodes"]
    parts = [node for node in tree if not node["ignored"]]
    names = [(node["role"]["value"], node.get("name", {}).get("value", "")) for node in parts]
    for role, start, least in (
        ("group", "Check your answer", 14),
        ("textbox", "", 13),
        ("button", "Check", 13),
        ("button", "Fill the screen", 18),
        ("DisclosureTriangle", "Hint", 10),
        ("DisclosureTriangle", "The data as a table", 3),
    ):
        alike = [name for kind, name in names if kind == role and name.startswith(start)]
        assert len(alike) >= least, (role, start)
        assert repeated(alike) == []
