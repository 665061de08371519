"""The chapters' exercises and practice, and the private activities, read from the notebooks."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from docutils.nodes import make_id

from dicebook import activities, classroom
from dicebook.classroom.routes import ROUTES
from dicebook.lab.copies import activity_in
from dicebook.support.markup import tag
from dicebook.wording.sentences import _
from website.extension.sources import NOTEBOOKS, checks_in
from website.extension.steps import ROOT

OVERVIEW = "<div data-progress></div>"
_PROGRESS = ROOT / "book" / "practice" / "progress.ipynb"
_HEADING = re.compile(r"^(#{2,3}) (?:(\d+\.\d+) )?(.*)", re.MULTILINE)


def sentences() -> dict[str, str]:
    """What the script that shows progress has to say."""
    return {
        "exercises": _("Exercises solved: {solved} of {all}."),
        "route": _("Exercises solved on your route: {solved} of {all}."),
        "practice": _("Practice problems solved: {solved} of {all}."),
        "solved": _("solved"),
        "missed": _("tried, and not yet right"),
        "begun": _("partly solved"),
    }


def write(script: Path) -> None:
    [mixed] = (cell.id for cell in _cells(_PROGRESS) if "MixedPractice" in _activities(cell))
    private = [
        cell.id
        for notebook in NOTEBOOKS
        for cell in _cells(notebook)
        if any(getattr(activities, name).private for name in _activities(cell))
    ]
    course = {
        "chapters": chapters(),
        "routes": {name: route.chapters for name, route in ROUTES.items()},
        "progress": _PROGRESS.stem,
        "mixed": mixed,
        "private": private,
    }
    script.write_text(f"export default {json.dumps(course)};\n")


@cache
def chapters() -> list[dict[str, Any]]:
    found = map(_chapter, ROOT.glob("book/[!._]*/[0-9][0-9]-*.ipynb"))
    return sorted(found, key=lambda chapter: chapter["number"])


def number_of(page: str) -> int | None:
    """The number of the chapter on this page, if it has one."""
    return next((chapter["number"] for chapter in chapters() if chapter["page"] == page), None)


def overview(path_to: Callable[[str], str], link: Callable[[str, str], str]) -> str:
    """Every exercise as a link. Scripts add how it has gone, and put the reader's route first."""

    def row(chapter: dict[str, Any]) -> str:
        page = path_to(chapter["page"])
        links = (
            tag(
                "a",
                one["number"],
                href=f"{page}#{one['anchor']}",
                data_exercise=one["number"],
                data_coding="cell" in one,
            )
            for one in chapter["exercises"]
        )
        practice = tag("small", data_practice=chapter["number"])
        title = link(chapter["page"], page)
        return tag("li", title, tag("p", links), practice, data_chapter=chapter["number"])

    total = sum(len(chapter["exercises"]) for chapter in chapters())
    return tag(
        "div",
        tag("p", data_total=True),
        tag("progress", value=0, max=total, aria_label=_("Exercises solved")),
        tag("ul", map(row, chapters())),
        tag("ul", data_on_route=True),
        tag("details", tag("summary", _("Other chapters")), tag("ul", data_off_route=True)),
        data_by_route=True,
        **{"class": "progress-overview"},
    )


def _chapter(path: Path) -> dict[str, Any]:
    cells, number = _cells(path), int(path.name[:2])
    chapter: dict[str, Any] = {
        "number": number,
        "page": path.relative_to(ROOT).with_suffix("").as_posix(),
        "families": [
            name
            for one in classroom.FAMILIES.values()
            if one.chapter == number
            for name in one._names
        ],
    }
    sections: list[dict[str, Any]] = [{"number": "", "boxes": []}]
    for cell in cells:
        if cell.cell_type == "markdown":
            sections += (
                {"number": exercise, "anchor": make_id(title), "boxes": []}
                for _level, exercise, title in _HEADING.findall(cell.source)
            )
        elif checks_in(cell.source):
            sections[-1]["cell"] = cell.id
        for activity in _activities(cell):
            if activity == "Answer":
                sections[-1]["boxes"].append(cell.id)
            elif activity in ("Guess", "Practice"):
                chapter[activity.lower()] = cell.id
    marked = [one for one in sections if one["number"] and (one["boxes"] or "cell" in one)]
    return chapter | {"exercises": marked}


@cache
def _cells(path: Path) -> list[Any]:
    return nbformat.read(path, as_version=4).cells


def _activities(cell: Any) -> Iterator[str]:  # noqa: ANN401
    return filter(None, map(activity_in, cell.get("outputs", ())))
