"""An exception as the reader needs it: the lines of the page's own code, and what went wrong."""

import re
import traceback
from collections.abc import Collection, Container, Iterable, Iterator
from itertools import groupby

from dicebook.wording.sentences import _

from . import exercise
from .needs import Cell, Node, Piece
from .notebook import file_of

_MOST_LINES, _LONGEST = 6, 3000


def explain(
    error: BaseException, running: Node, page: Collection[Node], edited: Container[str]
) -> dict[str, object]:
    """The output for an error. `page` has the node of each cell, and `edited` some of their ids."""
    if isinstance(error, ConnectionError):
        return {"error": _("A download has failed. Check your connection, and run the cell again.")}
    cell, source, _is_import = running.piece
    doubt = exercise.doubt(running, edited)
    advice = _advice(error, running, page) or ({"advice": doubt} if doubt else {})
    if report := getattr(error, "_render_traceback_", None):
        # Among the book's checks the reader may have put one of their own.
        is_wrong = not advice and cell.checks in source
        return {"error": "\n".join(report())[:_LONGEST], "isWrong": is_wrong, **advice}
    places = list(_places(error, cell, [node.piece for node in page]))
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
        if line > exercise.without_checks(cell, source).count("\n") + 1:
            place = _("The book's checks:")
        elif cell == running:
            place = _("Line {line}:", line=line)
        else:
            place = _("Cell {cell}, line {line}:", cell=cell.number, line=line)
        text = "".join(source.split("\n")[line - 1 : line])
        indent = len(text) - len(text.lstrip(" \t"))
        pointer = f"\n  {' ' * (column - indent - 1)}^" if column > indent else ""
        yield f"{place}\n  {text[indent:][:200]}{pointer}"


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
        case ModuleNotFoundError(name="matplotlib"):
            advice = _(
                "This page has no Matplotlib, but JupyterLite has. To draw here, write "
                "“from dicebook import show”, and end the cell with show.chart(points)."
            )
            return {"advice": advice, "leadsToLite": True}
        case ModuleNotFoundError(name=str(name)) if not name.startswith("dicebook."):
            advice = _(
                "This page has no module {name}. JupyterLite has more, such as ipywidgets.",
                name=name,
            )
            return {"advice": advice, "leadsToLite": True}
        case SyntaxError(msg=str(text)) if re.match("invalid (non-printable )?character", text):
            advice = _(
                "This character only looks like one of Python's. Type it again, with plain quotes "
                "and spaces, and with full-width input turned off."
            )
            return {"advice": advice}
        case SyntaxError(text=str(text)) if text.lstrip().startswith(("%", "!")):
            advice = _("A line that starts with % or ! works only in a notebook.")
            return {"advice": advice, "leadsToLite": True}
        case NameError(name=str(name)):
            for node in page:
                cell = node.piece.cell
                if node.place > running.place and name in node.binds and cell.is_in_chapter:
                    advice = _(
                        "Cell {cell} defines {name}, but a cell can use only what stands above it.",
                        cell=cell.number,
                        name=name,
                    )
                    return {"advice": advice}
    return {}
