"""Firefox and WebKit, as the system has them. Playwright drives only its own builds of those."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from browsing import A_SECOND_PASSES, DEVICE, KNIFFEL, require
from built_site import SNAPSHOT_MADE, QuietHandler, serve
from notebooks import cells, first_views
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait
from urllib3.exceptions import HTTPError

TO_THE_MIDDLE = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })"

# Without a graphics card, compositing is slow. For the JIT, see UNOPTIMISED in built_site.py.
LEAN_WEBKIT = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "JSC_useOMGJIT": "0"}
# Compiling in the background can break Python at any time: see docs/website.md.
STEADY_WEBKIT = {"JSC_useConcurrentJIT": "0"}


class Refuser(QuietHandler):
    """The proxy for every host but loopback."""

    def do_GET(self):
        self.send_error(403)

    do_CONNECT = do_POST = do_GET


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    require(path, f"{names[0]} is not on the PATH")
    return path


@contextmanager
def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = program("firefox", "firefox-esr"), proxy
    options.add_argument("--headless")
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def started_webkit(options, path, environment, tries=3):
    """Now and then the browser dies as it starts, and its driver would wait for ever."""
    service = webdriver.WebKitGTKService(path, env=environment)
    watchdog = threading.Timer(45, lambda: service.process.kill())
    watchdog.start()
    try:
        return webdriver.WebKitGTK(options=options, service=service)
    except (HTTPError, ConnectionError):
        if tries == 1:
            raise
        return started_webkit(options, path, environment, tries - 1)
    finally:
        watchdog.cancel()


@contextmanager
def webkit(proxy):
    options, path = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.proxy = proxy
    options.add_argument("--automation")
    # It has no headless mode. This screen prints its own number.
    command = [program("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        try:
            environment = os.environ | display | LEAN_WEBKIT | STEADY_WEBKIT
            with started_webkit(options, path, environment) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with serve(handler=Refuser) as address:
        refuser = address.removeprefix("http://")
        hosts = {"httpProxy": refuser, "sslProxy": refuser, "noProxy": ["127.0.0.1"]}
        with request.param(Proxy({"proxyType": "manual", **hosts})) as driver:
            yield driver


def reload(driver):
    """The page does it, because WebKit's driver can lose track of its own Refresh under load."""
    driver.execute_script("window.isOld = true; setTimeout(() => location.reload())")
    wait = WebDriverWait(driver, 90, ignored_exceptions=[WebDriverException])
    wait.until(lambda _: driver.execute_script("return !window.isOld"))


def test_play_a_turn_check_an_answer_reload_and_run_a_cell(driver, site):
    def find(selector):
        return WebDriverWait(driver, 90).until(
            lambda _: driver.find_element("css selector", selector)
        )

    def press(selector):
        find(".db-panel[aria-busy=false]")
        driver.execute_script(f"({A_SECOND_PASSES})(); {TO_THE_MIDDLE}", find(selector))
        find(selector).click()

    box, asked = next(
        (f"[data-id='{cell.id}']", json.loads(arguments))
        for cell in cells(KNIFFEL)
        for name, arguments in first_views(cell)
        if name == "Answer" and "choices" not in json.loads(arguments)
    )
    driver.get(f"{site}/{KNIFFEL}.html")
    for control in ("[data-act=roll]", "[data-act=hold]", "[data-act=roll]", "[data-value=chance]"):
        press(control)
    points = find(".db-filled").text
    assert find(".db-cube").get_property("offsetWidth") > 30
    find(f"{box} input").send_keys(asked["answer"])
    press(f"{box} [type=submit]")
    find(f"{box} .db-right")

    # The first reload starts Python afresh or from a snapshot, and the second from a snapshot.
    for _ in range(2):
        reload(driver)
        assert find(".db-filled").text == points
        find(f"{box} .db-right")
        assert find(f"{box} input").get_property("value") == asked["answer"]
        driver.set_script_timeout(90)
        driver.execute_script(f"return ({SNAPSHOT_MADE})()")

    cell = ".coding .cell"
    press(f"{cell} [data-do=edit]")
    find(f"{cell} .cm-content:focus").send_keys("print(sp.sqrt(len(outcomes) * 6))", Keys.ENTER)
    press(f"{cell} [data-do=run]")
    output = find(f"{cell}[data-busy=false] .own").get_property("textContent")
    assert output.startswith("216\nNot written yet")

    # The page that is left is frozen for Back, and must not keep the store locked.
    driver.get(f"{site}/{DEVICE}.html")
    erase = find("[data-device=erase]:enabled")
    driver.execute_script("window.confirm = () => true; arguments[0].click()", erase)
    find("[data-device=work]:not(:empty)")
