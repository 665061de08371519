import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from jupyter_ui import check_answer, choose, expect_to_be_told_to_run, run_all
from playwright.sync_api import expect

from dicebook.activities.framework.host_notes import host_notes


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def lab(tmp_path):
    """The address of a real `dicebook lab`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "jupyter_server_config.py").write_text(
        f"c.ServerApp.port, c.ServerApp.ip, c.ServerApp.allow_root = {port}, '127.0.0.1', True\n"
        "c.IdentityProvider.token = 'test'\n"
        "c.LabApp.open_browser, c.LabApp.news_url = False, None\n"
        "c.LabApp.extension_manager = 'readonly'\n"
        "c.LabApp.check_for_updates_class = 'jupyterlab.NeverCheckForUpdate'\n"
    )
    folders = dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"), str(tmp_path))
    command = [Path(sys.executable).with_name("dicebook"), "lab", tmp_path / "chapters"]
    with subprocess.Popen(command, env=os.environ | folders) as server:
        while server.poll() is None and not listening(port):
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
        server.terminate()
        # After a kernel's restart, Jupyter now and then never finishes its own shutdown.
        with suppress(subprocess.TimeoutExpired):
            server.wait(10)
        server.kill()


def test_a_real_click_in_jupyterlab(tab, lab):
    tab.goto(f"{lab}/lab/tree/scoring/06-summary.ipynb?token=test")
    run_all(tab)
    check_answer(tab, "book/scoring/06-summary")

    solution = tab.locator(".jp-RenderedMarkdown details").last
    expect(solution.locator("p").first).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("p").first).to_be_visible()


def test_it_opens_on_the_introduction_whose_dice_roll_only_with_their_kernel(tab, lab):
    tab.goto(f"{lab}/?token=test")
    run_all(tab)
    tab.locator("[data-act=roll]").click()
    expect(tab.locator(".db-big-numbers dd").first).to_have_text("1")

    choose(tab, "Kernel", "kernelmenu:restart")
    tab.locator(".jp-Dialog .jp-mod-accept").click()
    expect(tab.locator("#jp-main-statusbar")).to_contain_text("Idle")
    tab.locator("[data-act=roll]").click()
    expect(tab.locator(".db-failed")).to_have_text(host_notes()["noKernel"])

    with tab.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        choose(tab, "File", "docmanager:save")
    tab.reload()
    expect_to_be_told_to_run(tab)
