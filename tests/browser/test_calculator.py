"""The calculator's page, on a phone."""

import pytest
from browsing import barriers, press, type_into
from built_site import BUILD, settle
from playwright.sync_api import expect

from dicebook.activities.calculator import sections

PAGE = "book/tools/calculator"


@pytest.mark.returning
def test_from_an_example_to_a_slip_to_running_the_python(tab, visit):
    calculator = visit(PAGE)
    answer, cell = calculator.locator(".db-findings dd").first, tab.locator(".runnable")
    assert not [address for address in tab.requests if "icepool" in address]
    press(calculator, "[data-act=example][data-value='1']")
    expect(answer).to_contain_text("25/108")
    expect(answer).to_be_in_viewport()

    dice = calculator.locator("[name=dice]")
    type_into(dice, "2d100kl3")
    dice.press("Enter")
    expect(calculator.locator(".db-slip")).to_contain_text("no more than it rolls")
    expect(dice).to_have_value("2d100kl3")
    assert barriers(tab) == []
    dice.fill("2d100kl1 > 50")  # the deepest that icepool has to go
    press(calculator, "[data-act=show]")
    expect(answer).to_contain_text("1/4")

    press(calculator, "[data-key=python] > summary")
    press(calculator, "[data-listing]")
    expect(cell.locator(".own")).to_contain_text("1/4 ≈ 0.25")
    cell.locator(".cm-content").fill("print('mine')")
    with tab.expect_event("dialog") as asked:
        tab.once("dialog", lambda question: question.dismiss())
        calculator.locator("[data-listing]").click()
    assert "Replace it?" in asked.value.message
    expect(cell.locator(".cm-content")).to_have_text("print('mine')")

    tab.reload()
    settle(tab)
    expect(dice).to_have_value("2d100kl1 > 50")
    expect(answer).to_contain_text("1/4")
    press(calculator, "[data-act=topic][data-value='3']")
    expect(answer).to_contain_text("2/13")
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    calculator.locator(".db-explained a").click()
    expect(tab.locator(":target")).to_contain_text("Turn the tree round")
    assert tab.errors == []


@pytest.mark.usefixtures("site")
def test_each_section_that_a_result_names_exists_in_every_edition():
    found = [one for one in vars(sections).values() if isinstance(one, sections.Section)]
    assert found
    for book in (BUILD / "html" / edition / "book" for edition in ("", "de", "ja")):
        for page, anchor in (section.address.split("#") for section in found):
            assert f'id="{anchor}"' in (book / page).read_text("utf-8"), (book, page, anchor)
