"""Joins a `Page` to the worker that Pyodide runs in. Settings, requests and replies are JSON."""

import builtins
import gc
import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

from dicebook.language import Local, use_language
from dicebook.support import cache

from .page import Page
from .supplies import Libraries, table_supplier


def start(
    settings: str,
    post: Callable[[str], None],
    download_now: Callable[[str], Any],
    unpack: Callable[[Mapping[str, bytes]], None],
) -> Callable[[str], str]:
    """Gives the function that answers requests. `download_now` gives a buffer, or None."""
    given = json.loads(settings)

    def send(message: Mapping[str, object]) -> None:
        post(json.dumps(message))

    def download(address: str) -> bytes:
        send({"isFetching": True})
        content = download_now(address)
        send({"isFetching": False})
        if content is None:
            raise ConnectionError(address)
        return bytes(content.to_bytes())

    gc.set_threshold(50_000)  # SymPy's import makes many small objects, and frees few
    use_language(given["language"])
    vars(builtins)["Local"] = Local  # a cell that was edited in German runs on the English page too
    sys.meta_path.append(Libraries(given["libraries"], download, unpack))
    cache.suppliers.append(table_supplier(given["tables"], download))
    page = Page(given["cells"], send)
    sys.modules["__main__"] = page.module  # where doctest and pickle look for a cell's names

    def answer(request: str) -> str:
        asked = json.loads(request)
        if "act" in asked:
            return json.dumps(page.act(**asked["act"]))
        if "run" in asked:
            send({"bases": page.survey(asked["edits"])})
            page.run(asked["run"], asked["edits"])
        return json.dumps(page.survey(asked["edits"]))

    return answer
