import pytest
from browsing import PATIENCE, require
from built_site import BUILD, chromium_path, launch_lean, serve, settle, wait_for_snapshot
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE)
FORGET = """async () => {
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    if (name.startsWith("five-dice snapshots /")) continue;
    await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
  }
}"""


@pytest.fixture(scope="package")
def playwright():
    require(chromium_path(), "no Chromium on the PATH, and CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    return launch_lean(playwright)


@pytest.fixture(scope="package")
def site():
    """The site's address, which has a sub-path."""
    require((BUILD / "html" / "assets").exists(), "the site is not built: run `make book`")
    with serve() as address:
        yield f"{address}/html"


def phone(browser, **options):
    size = {"width": 375, "height": 720}
    context = browser.new_context(viewport=size, reduced_motion="reduce", **options)
    context.set_default_timeout(PATIENCE)
    return context


@pytest.fixture(scope="package")
def used_phone(browser, site):
    """It has a snapshot of Python, and so opens pages faster."""
    with phone(browser, service_workers="block") as context:
        with context.new_page() as page:
            page.goto(f"{site}/book/intro.html")
            wait_for_snapshot(page)
        yield context


@pytest.fixture
def borrowed_phone(used_phone, site):
    """The used phone, which afterwards forgets all but its snapshot."""
    yield used_phone
    for page in used_phone.pages:
        page.close()
    with used_phone.new_page() as listing:
        listing.goto(f"{site}/assets/")
        listing.evaluate(FORGET)


@pytest.fixture
def tab(browser, request):
    """A phone's tab. `errors` collects console errors, and `requests` every address asked for.

    It keeps nothing for offline use, which takes time, unless the test is marked `offline`.
    """
    is_returning = request.node.get_closest_marker("returning")
    if is_returning:
        context = request.getfixturevalue("borrowed_phone")
    else:
        workers = "allow" if request.node.get_closest_marker("offline") else "block"
        has_scripts = not request.node.get_closest_marker("no_scripts")
        context = phone(browser, service_workers=workers, java_script_enabled=has_scripts)
    page = context.new_page()
    page.errors, page.requests = [], []
    page.on("console", lambda note: note.type == "error" and page.errors.append(note.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    context.on("request", note := lambda request: page.requests.append(request.url))
    yield page
    context.remove_listener("request", note)
    if not is_returning:
        context.close()


@pytest.fixture
def visit(tab, site):
    """Open a page, wait until it is live, and return its main activity."""

    def visit(page):
        tab.goto(f"{site}/{page}.html")
        settle(tab)
        return tab.locator(".db-panel").first

    return visit
