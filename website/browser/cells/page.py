"""Answers the page: which outputs are out of date, a Run, and a tap on a cell's activity."""

import ast
import sys
import warnings
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NoReturn

from . import errors, exercise, outputs
from .needs import Cell, Node
from .notebook import Notebook, file_of
from .outputs import Outputs, Send


class Page:
    """A page's `cells`. While one runs, the page hears of it through `send`.

    `edits` always has the reader's code by the id of its cell.
    """

    def __init__(self, cells: Sequence[Mapping[str, Any]], send: Send) -> None:
        self._cells, self._send = [Cell(**cell) for cell in cells], send
        self._outputs = Outputs(send)
        built_in = {
            "display": self._display,
            "input": _no_input,
            exercise.PASSED: lambda: send({"hasPassed": True}),
        }
        self._notebook = Notebook(self._cells, built_in)

    def survey(self, edits: Mapping[str, str]) -> dict[str, list[str]]:
        """For each cell, the basis of the book's output and that of an output made now."""
        book, now = (self._notebook.nodes(self._sources(some)) for some in ({}, edits))
        return {key: [book[key].basis, now[key].basis] for key in book}

    def run(self, target: str, edits: Mapping[str, str]) -> None:
        """Run a cell after those that it needs, as far as the first that fails."""
        sources = self._sources(edits)
        for node in self._notebook.due(self._notebook.nodes(sources)[target]):
            cell = node.piece.cell
            # An import that succeeds is no news.
            send = _nowhere if node.piece.is_import else self._send
            send({"begin": cell.id})
            self._outputs = Outputs(send)
            try:
                seconds = self._run(node)
            except MemoryError:
                self._send({"fatal": "memory"})
                return
            except BaseException as error:
                if node.piece.is_import:
                    self._send({"begin": cell.id})
                by_cell = {one: sources[one.id] for one in self._cells}
                self._send({"output": errors.explain(error, cell, by_cell)})
                return
            send({"seconds": seconds})

    def act(self, key: int, action: str, value: object = None) -> str:
        """The next view of an activity that a cell has made."""
        activity = outputs.activities[key]
        activity.act(action, value)
        return activity.html()

    def _sources(self, edits: Mapping[str, str]) -> dict[str, str]:
        return {c.id: exercise.with_checks(c, edits.get(c.id, c.source)) for c in self._cells}

    def _run(self, node: Node) -> float:
        cell, source, _is_import = node.piece
        with (
            redirect_stdout(self._outputs.stdout),  # type: ignore[type-var]
            redirect_stderr(self._outputs.stderr),  # type: ignore[type-var]
            warnings.catch_warnings(),
        ):
            warnings.showwarning = _show_warning
            tree = ast.parse("\n" * (node.line - 1) + source, file_of(cell))
            exercise.note_passing(cell, tree)
            value, seconds = self._notebook.run(node, tree)
            if cell.number and value is not None and not source.rstrip().endswith(";"):
                self._display(value)
        return seconds

    def _display(self, *values: object) -> None:
        for value in values:
            self._outputs.display(value)


def _nowhere(_message: object) -> None:
    pass


def _no_input(_prompt: object = "") -> NoReturn:
    raise errors.NoInput


def _show_warning(message: Warning | str, category: type[Warning], *_where: object) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)
