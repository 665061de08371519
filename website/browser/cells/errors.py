"""An exception as the reader needs it: the lines of the page's own code, and what went wrong."""

import traceback
from collections.abc import Iterator, Mapping
from itertools import groupby

from dicebook.wording.sentences import _

from .needs import Cell
from .notebook import file_of

_MOST_LINES, _LONGEST = 6, 3000


class NoInput(RuntimeError):
    """A cell has asked for typing."""


def explain(error: BaseException, cell: Cell, sources: Mapping[Cell, str]) -> dict[str, object]:
    """The output for an error that came up while `cell` was running."""
    if isinstance(error, ConnectionError):
        return {"error": _("A download has failed. Check your connection, and run the cell again.")}
    if report := getattr(error, "_render_traceback_", None):
        return {"error": "\n".join(report())[:_LONGEST], "isCheck": True}
    places = list(_places(error, cell, sources))
    if len(places) > _MOST_LINES:
        places[2:-3] = ["…"]
    return {"error": "\n".join([*places, _message(error)[:_LONGEST]]), **_advice(error)}


def _places(error: BaseException, running: Cell, sources: Mapping[Cell, str]) -> Iterator[str]:
    cells = {file_of(cell): cell for cell in sources if cell.number}
    frames = traceback.walk_tb(error.__traceback__)
    lines = [(frame.f_code.co_filename, line, 0) for frame, line in frames]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno or 1, error.offset or 0))
    # A recursion, or a loop within a line, would name that line again and again.
    for (file, line, column), _repeats in groupby(one for one in lines if one[0] in cells):
        cell = cells[file]
        if cell == running:
            place = _("Line {line}:", line=line)
        else:
            place = _("Cell {cell}, line {line}:", cell=cell.number, line=line)
        text = "".join(sources[cell].split("\n")[line - 1 : line])
        indent = len(text) - len(text.lstrip())
        pointer = f"\n  {' ' * (column - indent - 1)}^" if column > indent else ""
        yield f"{place}\n  {text.strip()[:200]}{pointer}"


def _message(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, SyntaxError):
        return f"{name}: {error.msg}"
    if isinstance(error, ImportError) and error.path:
        return f"{name}: {error.msg.replace(f' ({error.path})', '')}"
    # This adds "Did you mean" and the notes, but names a class with its module.
    whole = traceback.TracebackException.from_exception(error, limit=0)
    text = "".join(whole.format_exception_only()).rstrip()
    return text[text.index(name) :]


def _advice(error: BaseException) -> dict[str, object]:
    match error:
        case ModuleNotFoundError(name=str(name)) if not name.startswith("dicebook."):
            advice = _(
                "This page cannot import {name}. Check the spelling. JupyterLite has more "
                "packages, such as Matplotlib and ipywidgets. To draw here, use show.chart.",
                name=name,
            )
            return {"advice": advice, "leadsToLite": True}
        case SyntaxError(text=str(text)) if text.lstrip().startswith(("%", "!")):
            advice = _("A line that starts with % or ! works only in a notebook.")
            return {"advice": advice, "leadsToLite": True}
        case NoInput():
            return {"advice": _("A cell cannot ask for typing. Write the value into the code.")}
    return {}
