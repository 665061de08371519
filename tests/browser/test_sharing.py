"""Sending an activity, showing it alone, and framing it in another site."""

import base64
import re

import pytest
from browsing import barriers, status
from built_site import BUILD, pages, serve
from playwright.sync_api import expect

BONUS = "book/sums/12-bonus"
# Another library than the one that draws the code.
DECODER = BUILD / "vendor" / "npm" / "node_modules" / "jsqr" / "dist" / "jsQR.js"
DECODE = """async (png) => {
  const picture = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await picture.decode();
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  return jsQR(canvas.getImageData(0, 0, width, height).data, width, height)?.data;
}"""
NO_STORAGE = """{
  const get = () => { throw new DOMException("Access is denied.", "SecurityError"); };
  for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
    Object.defineProperty(globalThis, name, { get });
  }
  Object.defineProperty(navigator, "serviceWorker", { get });
}"""
SHARE_A_LONG_LINK = """async () => {
  const folder = new URL(document.querySelector("[data-scripts]").dataset.scripts, location);
  const { share } = await import(`${folder}share.js`);
  const link = { code: "1".repeat(2953), notes: { tooLong: "too long" } };
  await share(document.querySelector("[data-activity]"), link);
}"""


def shared(activity):
    activity.locator(".db-share").click()
    return activity.page.locator(".db-sharing")


def test_every_activity_is_on_the_bare_page_beside_its_own(site):
    for page in pages():
        html = (BUILD / "html" / f"{page}.html").read_text("utf-8")
        if ids := re.findall('<section data-id="(.*?)"', html):
            bare = (BUILD / "html" / f"{page}-alone.html").read_text("utf-8")
            assert " ".join(re.findall('<template data-for="(.*?)"', bare)).split() == ids


@pytest.mark.returning
def test_settings_travel_by_link_and_qr_code_to_the_chapter_and_the_bare_page(tab, visit):
    board = visit(BONUS)
    names = tab.locator(".db-share").evaluate_all("all => all.map((one) => one.ariaLabel)")
    assert len(set(names)) == tab.locator("[data-activity]").count()
    assert not any("share.js" in url for url in tab.requests)
    board.locator("[data-act=trials]").fill("12")
    window = shared(board)
    in_chapter = window.locator("[name=link]").input_value()
    window.locator("[name=alone]").click()
    alone = window.locator("[name=link]").input_value()
    window.locator("[name=enlarge]").click()
    tab.add_script_tag(path=DECODER)
    assert tab.evaluate(DECODE, base64.b64encode(tab.screenshot()).decode()) == alone
    tab.keyboard.press("Escape")

    board.locator("[data-act=trials]").fill("3")
    tab.goto(in_chapter)
    expect(board.locator("[data-act=trials]")).to_have_attribute("value", "12")
    expect(board).to_be_in_viewport()

    tab.goto(alone.replace("trials-12", "trials-13"))
    expect(status(board)).to_contain_text("link is damaged")
    tab.goto(alone)
    expect(board.locator("[data-act=trials]")).to_have_value("12")
    expect(tab.locator("[data-activity]")).to_have_count(1)
    expect(shared(board).locator("[name=link]")).to_have_value(alone)
    assert not barriers(tab)
    tab.keyboard.press("Escape")
    tab.evaluate(SHARE_A_LONG_LINK)
    expect(tab.locator(".db-qr")).to_have_text("too long")

    tab.goto(alone[: alone.index("#") + 11])
    expect(tab.locator(".db-lost")).to_be_visible()
    assert not tab.errors


@pytest.mark.returning
def test_an_exercise_works_in_a_sandboxed_frame_with_no_storage(tab, visit, tmp_path):
    visit(BONUS)
    code = shared(tab.locator("#eight-out-of-ten")).locator("[name=frame]").input_value()
    sandboxed = code.replace("<iframe", '<iframe sandbox="allow-scripts allow-same-origin"')
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{sandboxed}', "utf-8")
    [worker] = BUILD.glob("html/assets/scripts-*/worker.js")
    source = NO_STORAGE + worker.read_text("utf-8")
    tab.route(
        "**/worker.js", lambda asked: asked.fulfill(body=source, content_type="text/javascript")
    )
    tab.add_init_script(NO_STORAGE)
    tab.set_viewport_size({"width": 900, "height": 700})
    with serve(tmp_path) as other_site:
        tab.goto(other_site)
        frame = tab.frame_locator("iframe[title*='Five Dice']")
        expect(frame.locator("article")).to_contain_text("a basketball player")
        expect(frame.locator(".db-share")).to_be_visible()
        frame.locator("[name=answer]").fill("30.2%")
        frame.locator("[name=answer]").press("Enter")
        expect(frame.locator(".db-right")).to_be_visible()
        expect(frame.locator(".db-saving")).to_be_empty()
        expect(frame.locator("footer a")).to_have_attribute(
            "href", re.compile("#eight-out-of-ten$")
        )
        assert frame.locator("html").evaluate("(html) => html.offsetHeight <= innerHeight")
    assert not tab.errors
