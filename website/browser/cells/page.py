"""Answers the page: which outputs are out of date, a Run, and a tap on a cell's activity."""

import ast
import io
import sys
import tokenize
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from itertools import chain
from typing import Any, NoReturn, TypeAlias

from dicebook.wording.sentences import _

from . import errors, exercise, outputs
from .needs import Cell, Node, Piece
from .notebook import Notebook, file_of
from .outputs import Outputs, Send

Edits: TypeAlias = Mapping[str, Mapping[str, Any]]
"""By a cell's id: the reader's `code`, and if that has run, the names that it `touched`."""


class Page:
    """A page's `cells`. While one runs, the page hears of it through `send`."""

    def __init__(self, cells: Sequence[Mapping[str, Any]], send: Send) -> None:
        self._cells, self._send = [Cell(**cell) for cell in cells], send
        self._outputs = Outputs(send)
        built_in = {
            "display": self._display,
            "input": _no_input,
            "exit": sys.exit,  # Python's own would close the input for good
            "quit": sys.exit,
            exercise.PASSED: lambda: send({"hasPassed": True}),
            exercise.SHOW: self._show,
        }
        self._notebook = Notebook(self._cells, built_in)
        self.module = self._notebook.module

    def survey(self, edits: Edits) -> dict[str, list[str]]:
        """For each cell, the basis of the book's output and that of an output made now."""
        book, now = self._nodes({}), self._nodes(edits)
        return {key: [book[key].basis, now[key].basis] for key in book}

    def run(self, target: str, edits: Edits) -> None:
        """Run a cell after those that it needs, as far as the first that fails."""
        nodes = self._nodes(edits)
        if not self._run_all(self._notebook.due(nodes[target]), nodes, edits):
            return
        above = (node for node in nodes.values() if node.piece.cell.is_in_chapter)
        suspects = [n for n in above if self._notebook.is_suspect(n, nodes[target], edits)]
        if not suspects:
            self._run_all([nodes[target]], nodes, edits)
            return
        # Only running them shows whether they are needed. One that fails is left out.
        for key in (*(node.piece.cell.id for node in suspects), target):
            nodes = self._nodes(edits)
            self._run_all(chain(self._notebook.due(nodes[key]), [nodes[key]]), nodes, edits)

    def act(self, key: int, action: str, value: object = None) -> str:
        """The next view of an activity that a cell has made."""
        activity = outputs.activities[key]
        activity.act(action, value)
        return activity.html()

    def _nodes(self, edits: Edits) -> dict[str, Node]:
        sources = {}
        for cell in self._cells:
            edit = edits.get(cell.id, {})
            sources[cell.id] = source = exercise.with_checks(cell, edit.get("code", cell.source))
            if (touched := edit.get("touched")) is not None:
                self._notebook.touched.setdefault(Piece(cell, source), frozenset(touched))
        return self._notebook.nodes(sources)

    def _run_all(self, due: Iterable[Node], nodes: Mapping[str, Node], edits: Edits) -> bool:
        """Whether none has failed."""
        for node in due:
            begin = {"begin": node.piece.cell.id, "altersPython": node.alters_python}
            # An import that succeeds is no news.
            send = _nowhere if node.piece.is_import else self._send
            send(begin)
            self._outputs = Outputs(send)
            try:
                seconds = self._run(node)
            except MemoryError:
                raise
            except BaseException as error:
                if node.piece.is_import:
                    self._send(begin)
                self._send({"output": errors.explain(error, node, nodes.values(), edits)})
                return False
            send({"seconds": seconds, "touched": sorted(self._notebook.touched[node.piece])})
        return True

    def _run(self, node: Node) -> float:
        cell, source, _is_import = node.piece
        with (
            redirect_stdout(self._outputs.stdout),
            redirect_stderr(self._outputs.stderr),
            warnings.catch_warnings(),
        ):
            warnings.showwarning = _show_warning
            tree = ast.parse("\n" * (node.line - 1) + source, file_of(cell))
            exercise.prepare(cell, source, tree)
            value, seconds = self._notebook.run(node, tree)
            if cell.number and not _ends_in_semicolon(source):
                self._show(value)
        return seconds

    def _display(self, *values: object) -> None:
        for value in values:
            self._outputs.display(value)

    def _show(self, value: object) -> None:
        if value is not None:
            self._display(value)


def _ends_in_semicolon(source: str) -> bool:
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    words = [one.string for one in tokens if one.string.strip() and one.type != tokenize.COMMENT]
    return words[-1:] == [";"]


def _nowhere(_message: object) -> None:
    pass


def _no_input(_prompt: object = "") -> NoReturn:
    raise RuntimeError(_("A cell cannot ask for typing. Write the value into the code."))


def _show_warning(message: object, category: type, *_where: object, **_more: object) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)
