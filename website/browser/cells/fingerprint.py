"""Tells whether a value has been changed in place, and whether merely using it might do so."""

import dis
import pickle
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from random import Random
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from .names import CHANGING

_STORING = {"STORE_GLOBAL", "STORE_SUBSCR", "STORE_SLICE", "STORE_ATTR", "STORE_DEREF"}


class Fingerprint(NamedTuple):
    checksum: int
    """Of all that can change in the value, as far as that can be read."""
    is_live: bool
    """It holds a random generator, an iterator, or the reader's code that changes something."""
    has_iterator: bool
    """An iterator does not tell how much of it is left."""


def fingerprint(value: object) -> Fingerprint:
    reader = _Reader(written := _Checksum(), protocol=5)
    # What cannot be read to its end counts as far as it was read.
    with suppress(Exception):
        reader.dump(value)
    return Fingerprint(written.value, reader.is_live or reader.has_iterator, reader.has_iterator)


class _Checksum:
    value = 0

    def write(self, data: Any) -> None:  # noqa: ANN401
        raw = data.raw() if isinstance(data, pickle.PickleBuffer) else data
        self.value = zlib.crc32(raw, self.value)


class _Reader(pickle.Pickler):
    """Pickle walks plain containers far faster than Python can, and asks here about the rest."""

    is_live = has_iterator = False

    def reducer_override(self, value: Any) -> Any:  # noqa: ANN401
        if value is _Reader:
            return NotImplemented
        self.has_iterator |= isinstance(value, Iterator)
        self.is_live |= isinstance(value, Random) or hasattr(type(value), "bit_generator")
        # Whatever cannot be read is known by its identity alone.
        with suppress(Exception):
            if isinstance(value, FunctionType) and _is_own(value):
                self.is_live |= _may_change(value.__code__)
                closed = [cell.cell_contents for cell in value.__closure__ or ()]
                return _Reader, (), [closed, value.__defaults__, value.__kwdefaults__, vars(value)]
            if isinstance(value, type) and _is_own(value):
                return _Reader, (), [*(part for n, part in vars(value).items() if _is_data(n))]
            if isinstance(value, MethodType):
                return _Reader, (), [value.__self__]
            if _is_own(type(value)) or not _is_fixed(value):
                return _parts(value)
        return _Reader, (id(value),)


def _is_own(value: type | FunctionType) -> bool:
    return value.__module__ == "__main__"


def _is_data(name: str) -> bool:
    """Copying an instance, as pickle does, makes Python add this one to its class."""
    return name != "__slotnames__"


def _is_fixed(value: object) -> bool:
    if isinstance(value, type | FunctionType | ModuleType):
        return True
    with suppress(TypeError):
        return type(value).__hash__ is not object.__hash__ and isinstance(hash(value), int)
    return False


def _may_change(code: CodeType) -> bool:
    stores = any(step.opname in _STORING for step in dis.get_instructions(code))
    inner = (part for part in code.co_consts if isinstance(part, CodeType))
    return stores or not CHANGING.isdisjoint(code.co_names) or any(map(_may_change, inner))


def _parts(value: object) -> tuple[Any, ...]:
    if isinstance(parts := value.__reduce_ex__(5), str):  # a function under `@cache`, say
        return _Reader, (id(value),)
    _make, arguments, state, *items = (*parts, None, None, None)[:5]
    if isinstance(state, dict):
        # To work out a property on first use is no change.
        state = {
            name: part
            for name, part in state.items()
            if not isinstance(getattr(type(value), str(name), None), cached_property)
        }
    return _Reader, arguments, state, *items
