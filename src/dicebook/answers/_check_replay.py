"""The values of a failed check's parts, worked out from what its calls returned."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from types import BuiltinFunctionType, CodeType, FrameType
from typing import Any, TypeAlias

Returned: TypeAlias = dict[tuple[int, CodeType], object]
"""What functions last returned, by the offset of the calling instruction and the code called."""

# The calls inside these are made many times.
_LOOPS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)


class Replay:
    """Evaluates expressions of a `frame`, and makes no call whose value was `returned` before."""

    def __init__(self, frame: FrameType, returned: Returned) -> None:
        self.called_again = False
        """Whether some value was not kept, and so may not be the one that the check saw."""
        self._names = {**frame.f_globals, **frame.f_locals}
        positions = list(frame.f_code.co_positions())
        # No two calls end in one place. An instruction takes two bytes.
        self._returned = {
            (*positions[offset // 2][1::2], code): value
            for (offset, code), value in returned.items()
        }
        self._values: dict[ast.Call, object] = {}

    def calls(self, node: ast.AST) -> list[ast.Call]:
        """The outermost calls, looking through those like `round` and `Fraction`."""
        if isinstance(node, ast.Call) and not self.only_converts(node):
            return [node]
        children = () if isinstance(node, _LOOPS) else ast.iter_child_nodes(node)
        return [call for child in children for call in self.calls(child)]

    def only_converts(self, call: ast.Call) -> bool:
        """Whether it is a class, a built-in function or a method of some other call's value."""
        if any(isinstance(part, ast.Call) for part in ast.walk(call.func)):
            return True
        callee = self._evaluate(call.func)
        if isinstance(callee, BuiltinFunctionType):
            return callee.__module__ in ("builtins", "math") and callee not in (next, input)
        return isinstance(callee, type)

    def value(self, node: ast.expr) -> Any:  # noqa: ANN401
        calls = self.calls(node)
        if node in calls:
            return self._value_of_call(calls[0])
        self.called_again |= any(isinstance(part, _LOOPS) for part in ast.walk(node))
        # `deepcopy` puts in what its memo holds. A call that `and` or `or` skipped stays unmade.
        stand_ins = {
            id(call): ast.parse(f"__call__({place})", mode="eval").body
            for place, call in enumerate(calls)
        }
        return self._evaluate(
            deepcopy(node, stand_ins), __call__=lambda place: self._value_of_call(calls[place])
        )

    def kept_none(self, call: ast.Call) -> bool:
        """Whether it is known, without another call, to have returned None."""
        return self._returned.get(self._key(call), True) is None

    def _key(self, call: ast.Call) -> tuple[Any, ...]:
        code = getattr(self._evaluate(call.func), "__code__", None)
        return call.end_lineno, call.end_col_offset, code

    def _value_of_call(self, call: ast.Call) -> object:
        if call not in self._values:
            key = self._key(call)
            if key in self._returned and not isinstance(self._returned[key], Iterator):
                return self._returned[key]
            value = self._evaluate(call)
            # A cache gives the very value once more.
            self.called_again |= not hasattr(self._evaluate(call.func), "cache_info")
            if isinstance(value, Iterator):
                return value  # it can be used only once
            self._values[call] = value
        return self._values[call]

    def _evaluate(self, node: ast.expr, **names: object) -> Any:  # noqa: ANN401
        return eval(compile(ast.Expression(node), "<check>", "eval"), self._names | names)
