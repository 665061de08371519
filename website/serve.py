"""Serve the Five Dice website from the folder that this file is in. It needs only Python.

    python serve.py            for this computer alone
    python serve.py --class    for everyone on this computer's network

`python -m http.server` would do for one reader. A class needs a longer queue and compression.
"""

import argparse
import gzip
import io
import os
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import BinaryIO

# Windows takes a file's type from its registry, where .js may be plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".ipynb": "application/json",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
# A folder that is named after its content never changes.
HASHED = re.compile(r"/assets/\w+-[0-9a-f]{12}/")

_compressing = Lock()


@lru_cache(maxsize=1024)
def _compressed(path: Path, _version: str) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def send_head(self) -> BinaryIO | None:
        address = re.split("[?#]", self.path)[0]
        if not address.endswith("/") and self._found(address, Path.is_dir):
            return super().send_head()  # which adds the slash
        path = self._found(f"{address}index.html" if address[-1:] == "/" else address, Path.is_file)
        if path is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        details = path.stat()
        version = f'W/"{details.st_mtime_ns}-{details.st_size}"'
        is_known = self.headers.get("If-None-Match") == version
        self.send_response(HTTPStatus.NOT_MODIFIED if is_known else HTTPStatus.OK)
        self.send_header("ETag", version)
        self.send_header("Vary", "Accept-Encoding")
        lasting = "max-age=31536000, immutable"
        self.send_header("Cache-Control", lasting if HASHED.search(address) else "no-cache")
        body = None if is_known else self._body(path, version)
        self.end_headers()
        return body

    def _found(self, address: str, is_wanted: Callable[[Path], bool]) -> Path | None:
        """What the address names, if it can be read and no link leads it out of the folder."""
        # The system refuses a name with a NUL, one that is too long, and a circle of links.
        with suppress(ValueError, OSError):
            path = Path(os.path.realpath(self.translate_path(address), strict=True))
            is_inside = path.is_relative_to(os.path.realpath(self.directory))
            if is_inside and is_wanted(path) and os.access(path, os.R_OK):
                return path
        return None

    def _body(self, path: Path, version: str) -> BinaryIO:
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            # Thirty pupils ask for the same file at once, and one compression serves them all.
            with _compressing:
                content = _compressed(path, version)
            self.send_header("Content-Encoding", "gzip")
        else:
            content = path.read_bytes()
        self.send_header("Content-Type", TYPES.get(path.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(content)))
        return io.BytesIO(content)

    def handle(self) -> None:
        # A reader may leave a page at any moment.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 256


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve the Five Dice website.")
    parser.add_argument("--port", type=int, default=8000, help="the port (default: 8000)")
    parser.add_argument(
        "--class",
        dest="to_class",
        action="store_true",
        help="show this folder to everyone on the network, not only to this computer",
    )
    options = parser.parse_args()
    host = "0.0.0.0" if options.to_class else "127.0.0.1"
    handler = partial(Handler, directory=Path(__file__).resolve().parent)
    try:
        server = Server((host, options.port), handler)
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Port {options.port} cannot be used ({error}). Try another with --port.\n")
    port = server.server_port
    print(f"The book is at http://127.0.0.1:{port}/", flush=True)
    if options.to_class:
        print(f"Pupils open http://{socket.gethostname()}:{port}/", flush=True)
        print("If that name fails, put this computer's IP address in its place.", flush=True)
    print("Press Ctrl+C to stop.", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
