"""Makes a page's activities live: their ids, and the scripts that start Python."""

import json
import re
import shutil
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path

import nbformat
from sphinx.errors import ExtensionError

from dicebook.activities.chance.roll_five import RollFive, early_throws
from dicebook.activities.framework.host_notes import host_notes
from dicebook.activities.framework.work import Fetch
from dicebook.lab.copies import FIRST_VIEW, activity_in
from dicebook.language import compiled_catalogue
from website.browser.host import revive
from website.extension import assets
from website.extension.exercises import exercise_at
from website.extension.steps import BROWSER, digest


def activity_ids(notebook: Path) -> list[str]:
    """An activity is saved under the id of its cell, which moves with it and has no language."""
    return [
        cell.id
        for cell in nbformat.read(notebook, as_version=4).cells
        for output in cell.get("outputs", ())
        if activity_in(output)
    ]


def identified(html: str, ids: Iterable[str]) -> str:
    """The page with each first view's id and exercise, and a mark on those that remember."""
    unused = iter(ids)

    def identify(view: re.Match[str]) -> str:
        arguments = unescape(view["arguments"])
        activity = revive(view["name"], arguments)
        # The browser rebuilds each activity from its arguments, and must get what the page shows.
        if activity.html() != view[0]:
            raise ExtensionError(
                f"The first view of {view['name']} does not follow from its arguments. "
                "If the activity has changed, run `make refresh`."
            )
        mark = ' data-remembers="private"' if activity.private else " data-remembers"
        remembers = "" if activity.memo() is None else mark
        activity.place = exercise_at(html, view.start())
        # With a seed, the throws have to be Python's own.
        is_free = isinstance(activity, RollFive) and json.loads(arguments)["seed"] is None
        early = f' data-early="{escape(json.dumps(early_throws()))}"' if is_free else ""
        return activity.html().replace(
            "<section", f'<section data-id="{next(unused)}"{remembers}{early}', 1
        )

    return FIRST_VIEW.sub(identify, html)


def publish_catalogue(site: Path, language: str) -> None:
    target = site / catalogue_address(language)
    target.parent.mkdir(parents=True)
    shutil.copy(compiled_catalogue(language), target)


def catalogue_address(language: str) -> str:
    """Where the worker finds a language's catalogue, from the top of that language's pages."""
    file = compiled_catalogue(language)
    return f"assets/catalogue-{digest([file], file.parent)[:12]}/{language}.gettext"


def first_table(html: str) -> str:
    """The table, if any, that one of the page's activities asks for as soon as it starts."""
    started = (revive(v["name"], unescape(v["arguments"])) for v in FIRST_VIEW.finditer(html))
    waits = (next(activity.work(), None) for activity in started)
    needs = (wait.name for wait in waits if isinstance(wait, Fetch))
    return next((need for need in needs if need in assets.table_files()), "")


def head(scripts: str, catalogue: str, table: str = "") -> str:
    """This goes before the style sheets, for which any later script would wait."""
    notes = json.dumps(host_notes()).replace("<", r"\u003c")
    start = (BROWSER / "scripts" / "start.js").read_text("utf-8")
    return (
        f'<script type="application/json" id="db-notes">{notes}</script>'
        f'<script data-scripts="{scripts}" data-catalogue="{catalogue}" data-table="{table}">'
        f"{start}</script>"
        f'<link rel="modulepreload" href="{scripts}site.js">'
    )
