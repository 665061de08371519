"""An exception as the reader needs it: the lines of the page's own code, and what went wrong."""

import traceback
from collections.abc import Collection, Container, Iterable, Iterator
from itertools import groupby

from dicebook.wording.sentences import _, listed

from .needs import Cell, Node, Piece
from .notebook import file_of

_MOST_LINES, _LONGEST = 6, 3000


def explain(
    error: BaseException, running: Node, page: Collection[Node], edited: Container[str]
) -> dict[str, object]:
    """The output for an error. `page` has the node of each cell, and `edited` some of their ids."""
    if isinstance(error, ConnectionError):
        return {"error": _("A download has failed. Check your connection, and run the cell again.")}
    advice = _advice(error, running, page) or _doubt(running, edited)
    if report := getattr(error, "_render_traceback_", None):
        return {"error": "\n".join(report())[:_LONGEST], "isWrong": not advice, **advice}
    places = list(_places(error, running.piece.cell, [node.piece for node in page]))
    if len(places) > _MOST_LINES:
        places[2:-3] = ["…"]
    return {"error": "\n".join([*places, _message(error)[:_LONGEST]]), **advice}


def _places(error: BaseException, running: Cell, page: Iterable[Piece]) -> Iterator[str]:
    cells = {file_of(piece.cell): piece for piece in page if piece.cell.number}
    frames = traceback.walk_tb(error.__traceback__)
    lines = [(frame.f_code.co_filename, line, 0) for frame, line in frames]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno or 1, error.offset or 0))
    # A recursion, or a loop within a line, would name that line again and again.
    for (file, line, column), _repeats in groupby(one for one in lines if one[0] in cells):
        cell, source, _is_import = cells[file]
        if cell == running:
            place = _("Line {line}:", line=line)
        else:
            place = _("Cell {cell}, line {line}:", cell=cell.number, line=line)
        text = "".join(source.split("\n")[line - 1 : line])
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


def _advice(error: BaseException, running: Node, page: Iterable[Node]) -> dict[str, object]:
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
        case NameError(name=str(name)):
            for node in page:
                cell = node.piece.cell
                if node.place > running.place and name in node.binds and cell.number:
                    advice = _(
                        "Cell {cell} defines {name}, but a cell can use only what stands above it.",
                        cell=cell.number,
                        name=name,
                    )
                    return {"advice": advice}
    return {}


def _doubt(running: Node, edited: Container[str]) -> dict[str, object]:
    """Right code can fail a check that counts on a cell which the reader has changed."""
    cell = running.piece.cell
    above = [node.piece.cell for node in running.needs if not node.piece.is_import]
    changed = [str(one.number) for one in above if one.id in edited]
    if not (changed and (cell.checks or cell.solution)):
        return {}
    advice = _(
        "The checks expect the book's code above them. This may fail only because of your "
        "changes in these cells: {cells}.",
        cells=listed(changed),
    )
    return {"advice": advice}
