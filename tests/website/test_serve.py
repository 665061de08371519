"""The server that the site brings along."""

import gzip
import mimetypes
import shutil
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from built_site import serve

from website import serve as script

SCRIPT = b"export default 1;\n" * 100


@pytest.fixture
def get(tmp_path):
    folder = tmp_path / "html" / "assets" / "scripts-0123456789ab"
    folder.mkdir(parents=True)
    (folder / "a.js").write_bytes(SCRIPT)
    (tmp_path / "html" / "index.html").write_text("first")
    (tmp_path / "private.txt").write_text("private")

    def get(path, **headers):
        connection = HTTPConnection(address.removeprefix("http://"))
        connection.request(
            "GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        return connection.getresponse()

    with serve(tmp_path / "html", script.Handler) as address:
        yield get


def test_a_script_is_packed_and_typed_whatever_the_system_says(get, monkeypatch):
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    response = get("/assets/scripts-0123456789ab/a.js", Accept_Encoding="gzip, br")
    assert response.headers["Content-Type"] == "text/javascript"
    assert "immutable" in response.headers["Cache-Control"]
    assert gzip.decompress(response.read()) == SCRIPT
    assert get("/assets/scripts-0123456789ab/a.js").read() == SCRIPT


def test_a_page_is_sent_again_only_when_it_has_changed(get, tmp_path):
    first = get("/", Accept_Encoding="gzip")
    assert first.headers["Cache-Control"] == "no-cache"
    known = {"If_None_Match": first.headers["ETag"], "Accept_Encoding": "gzip"}
    assert get("/", **known).status == 304
    (tmp_path / "html" / "index.html").write_text("second")
    assert gzip.decompress(get("/", **known).read()) == b"second"


@pytest.mark.parametrize("path", ["/../private.txt", "/%2e%2e/private.txt", "/assets/", "/none"])
def test_nothing_but_the_site_s_files_is_shown(get, path):
    assert get(path).status == 404


@pytest.mark.parametrize(
    "path", ["/%00", "/index.html%00/", "/%ed%a0%80", "/%ff", "/" + "a" * 5000]
)
def test_a_name_that_no_file_can_have_is_not_found(get, path):
    assert get(path).status == 404


def test_a_folder_s_address_gains_its_slash(get):
    assert get("/assets?a=1").headers["Location"] == "/assets/?a=1"


@pytest.mark.skipif(sys.platform == "win32", reason="there, making a link needs a privilege")
def test_only_a_link_that_stays_in_the_folder_is_followed(get, tmp_path):
    links = {
        "file": "../private.txt",
        "folder": "..",
        "assets/index.html": "../../private.txt",
        "assets/index.htm": "../../private.txt",
        "circle": "circle",
        "home.html": "index.html",
    }
    for name, target in links.items():
        (tmp_path / "html" / name).symlink_to(target)
    for path in ("/file", "/folder", "/folder/private.txt", "/assets/", "/circle"):
        assert get(path).status == 404
    assert get("/assets").status == 301
    assert get("/home.html").read() == b"first"


@pytest.mark.parametrize(("options", "host"), [([], "127.0.0.1"), (["--class"], "0.0.0.0")])
def test_it_listens_on_loopback_unless_asked(monkeypatch, options, host):
    monkeypatch.setattr(sys, "argv", ["serve.py", *options])
    monkeypatch.setattr(script, "Server", lambda address, _handler: sys.exit(address[0]))
    with pytest.raises(SystemExit, match=host):
        script.main()


def test_it_runs_alone_and_names_a_port_that_is_taken(tmp_path):
    alone = [sys.executable, "-I", "-S", shutil.copy(script.__file__, tmp_path)]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*alone, "--port", port], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Port {port} cannot be used")
