"""Why a check has failed: the call, what it gave and what was expected."""

import ast
import linecache
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from itertools import islice
from types import TracebackType
from typing import TypeVar

from dicebook.answers._check_replay import Replay, Returned
from dicebook.answers._check_values import brief, differences, one_line
from dicebook.wording.sentences import N_, _, translate

Node = TypeVar("Node", bound=ast.expr | ast.stmt)

_EXPECTED: dict[type[ast.cmpop], str] = {
    ast.Eq: N_("Expected: {value}"),
    ast.Is: N_("Expected: {value}"),
    ast.NotEq: N_("Expected: anything but {value}"),
    ast.IsNot: N_("Expected: anything but {value}"),
    ast.Lt: N_("Expected: less than {value}"),
    ast.LtE: N_("Expected: at most {value}"),
    ast.Gt: N_("Expected: more than {value}"),
    ast.GtE: N_("Expected: at least {value}"),
}
_MIRRORED = {ast.Lt: ast.Gt(), ast.Gt: ast.Lt(), ast.LtE: ast.GtE(), ast.GtE: ast.LtE()}


def explain(error: Exception, returned: Returned) -> list[str]:
    """The lines of a report. An error that is to go on gets none, but may get a note."""
    # The first entry is that of `checks` itself.
    block = error.__traceback__ and error.__traceback__.tb_next
    if block is None:
        return []
    failure = _Failure(error, block, returned)
    # Whatever goes wrong in running the reader's code again must not hide the first failure.
    with suppress(Exception), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        return failure.report()
    return failure.heading() if failure.asserted else []


class _Failure:
    def __init__(self, error: Exception, block: TracebackType, returned: Returned) -> None:
        self._error, self._line = error, block.tb_lineno
        self.asserted = isinstance(error, AssertionError) and block.tb_next is None
        frame = block.tb_frame
        self._replay = Replay(frame, returned)
        self._source = "".join(linecache.getlines(frame.f_code.co_filename, frame.f_globals))
        self._nodes: list[ast.AST] = []
        with suppress(SyntaxError):
            self._nodes = list(ast.walk(ast.parse(self._source)))
        [position] = islice(frame.f_code.co_positions(), at := block.tb_lasti // 2, at + 1)
        line, end_line, column, end_column = (number or 0 for number in position)
        self._start, self._end = (line, column), (end_line, end_column)
        self._check = self._around(ast.Assert)

    def heading(self) -> list[str]:
        """The check, and its own message if it has one."""
        message = str(self._error).splitlines() if self.asserted else []
        if self._check is None:
            return [_("The check in line {line} fails.", line=str(self._line)), *message]
        heading = _("This check fails: {check}", check=self._text(self._check.test))
        return [heading, *(message if self._check.msg else ())]

    def report(self) -> list[str]:
        if self.asserted:
            return self.heading() + (self._failed(self._check.test) if self._check else [])
        call = self._around(ast.Call)
        if call and _span(call)[1] == self._end and not self._replay.only_converts(call):
            self._add_note(call)
            return []
        # The check's own line has raised, as in None - 1. That is a failure if a call is to blame.
        operation = self._around(ast.expr)
        if not self._check or not self._replay.calls(operation or self._check.test):
            return []
        return self.heading() + self._unusable(operation or self._check.test, self._check.test)

    def _add_note(self, call: ast.Call) -> None:
        self._error.add_note(_("This happened in the call {call}", call=self._text(call)))
        for inner in (inner for part in call.args for inner in self._replay.calls(part)):
            if self._replay.kept_none(inner):
                self._error.add_note(self._forgotten_return(inner))

    def _failed(self, test: ast.expr) -> list[str]:
        value = self._replay.value
        if value(test):
            return [
                _(
                    "It passed when it was run again. Is your function random, or does it keep "
                    "or change something between calls?"
                )
            ]
        while isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            test = next(part for part in test.values if not value(part))
        test = self._with_call_first(test)
        actual, expected = self._expectation(test)
        calls = self._replay.calls(actual)
        lines = self._gave(calls)
        expression, worked_out = self._text(actual), brief(value(actual))
        if not calls:
            lines.append(_("{expression} is {value}", expression=expression, value=worked_out))
        elif actual is not test and worked_out not in (brief(value(call)) for call in calls):
            lines.append(_("So {expression} is {value}", expression=expression, value=worked_out))
        lines += expected
        match test:
            case ast.Compare(left, [ast.Eq()], [right]) if left is actual:
                with suppress(Exception):  # arrays among the items do not compare
                    lines += differences(value(left), value(right))
        return lines + (self._hints(calls) if calls else self._changed_argument(actual))

    def _unusable(self, operation: ast.expr, test: ast.expr) -> list[str]:
        calls = self._replay.calls(operation)
        lines = self._gave(calls)
        with suppress(Exception):  # what was expected can rest on the same unusable value
            lines += self._expectation(self._with_call_first(test))[1]
        if not any(self._replay.value(call) is None for call in calls):
            error = one_line(f"{type(self._error).__name__}: {self._error}")
            lines.append(_("The check cannot work with that: {error}", error=error))
        return lines + self._hints(calls)

    def _with_call_first(self, test: ast.expr) -> ast.expr:
        """Turns ``6 < f(x)`` into ``f(x) > 6``."""
        calls = self._replay.calls
        match test:
            case ast.Compare(left, [sign], [right]) if (
                type(sign) in _EXPECTED and calls(right) and not calls(left)
            ):
                mirrored = ast.Compare(right, [_MIRRORED.get(type(sign), sign)], [left])
                return ast.copy_location(mirrored, test)
        return test

    def _expectation(self, test: ast.expr) -> tuple[ast.expr, list[str]]:
        """The part that is tested, and a line on what it should be, unless only the check says."""
        match test:
            case ast.Compare(
                ast.Call(ast.Name("abs"), [ast.BinOp(actual, ast.Sub(), target)]),
                [ast.Lt() | ast.LtE()],
                [margin],
            ):
                if self._replay.calls(target) and not self._replay.calls(actual):
                    actual, target = target, actual
                line = _(
                    "Expected: {value}, to within {margin}",
                    value=self._target(target),
                    margin=self._target(margin),
                )
            case ast.Compare(ast.Call(ast.Name("round"), [actual, places]), [ast.Eq()], [target]):
                line = _(
                    "Expected: {value}, when rounded to the nearest {unit}",
                    value=self._target(target),
                    unit=brief(10 ** -self._replay.value(places)),
                )
            case ast.Compare(actual, [sign], [target]) if type(sign) in _EXPECTED:
                line = translate(_EXPECTED[type(sign)], value=self._target(target))
            case ast.Compare() | ast.BoolOp():
                return test, []
            case ast.UnaryOp(ast.Not(), actual):
                line = _("Expected: {value}", value=repr(False))
            case _:
                actual, line = test, _("Expected: {value}", value=repr(True))
        return actual, [line]

    def _target(self, node: ast.expr) -> str:
        value = brief(self._replay.value(node))
        return f"{self._text(node)} = {value}" if node in self._replay.calls(node) else value

    def _gave(self, calls: list[ast.Call]) -> list[str]:
        lines = []
        for call in calls:
            lines.append(_("Call: {call}", call=self._text(call)))
            lines.append(_("It gave: {value}", value=brief(self._replay.value(call))))
        return lines

    def _hints(self, calls: list[ast.Call]) -> list[str]:
        empty = [call for call in calls if self._replay.value(call) is None]
        return [*map(self._forgotten_return, empty[:1]), *self._second_run()]

    def _second_run(self) -> list[str]:
        again = self._replay.called_again
        return [_("The check was run a second time to get these values.")] if again else []

    def _forgotten_return(self, call: ast.Call) -> str:
        return _("{function} returned None. Is a return missing?", function=self._text(call.func))

    def _changed_argument(self, actual: ast.expr) -> list[str]:
        """A hint for a check that makes no call, but looks at what an earlier one was given."""
        names = {node.id for node in ast.walk(actual) if isinstance(node, ast.Name)}
        for call in ast.walk(self._around(ast.With) or actual):
            if isinstance(call, ast.Call) and _span(call) < _span(actual):
                given = sorted(names & {getattr(argument, "id", "") for argument in call.args})
                if given and not self._replay.only_converts(call):
                    function = self._text(call.func)
                    hint = _("Does {function} change {name}?", function=function, name=given[0])
                    return [hint, *self._second_run()]
        return self._second_run()

    def _around(self, kind: type[Node]) -> Node | None:
        """The innermost node of this kind that holds the instruction which raised."""
        found = None
        for node in self._nodes:  # parents come before their children
            if isinstance(node, kind):
                start, end = _span(node)
                if start <= self._start and self._end <= end:
                    found = node
        return found

    def _text(self, node: ast.expr) -> str:
        written = ast.get_source_segment(self._source, node) or ""
        # Over several lines it may hold comments.
        return one_line(ast.unparse(node) if "\n" in written else written)


def _span(node: ast.expr | ast.stmt) -> tuple[tuple[int, int], tuple[int, int]]:
    return (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
