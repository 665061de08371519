"""Tells whether a value has been changed in place."""

import pickle
import zlib
from contextlib import suppress
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any


def fingerprint(value: object) -> int:
    """A checksum of all that can change in the value."""
    checksum = _Checksum()
    # What cannot be read to its end counts as far as it was read.
    with suppress(Exception):
        _Reader(checksum, protocol=5).dump(value)
    return checksum.value


class _Checksum:
    value = 0

    def write(self, data: Any) -> None:  # noqa: ANN401
        raw = data.raw() if isinstance(data, pickle.PickleBuffer) else data
        self.value = zlib.crc32(raw, self.value)


class _Reader(pickle.Pickler):
    """Pickle walks plain containers far faster than Python can, and asks here about the rest."""

    def reducer_override(self, value: Any) -> Any:  # noqa: ANN401
        if value is _Reader:
            return NotImplemented
        if not isinstance(value, type | FunctionType | ModuleType):
            # Whatever cannot be read is known by its identity alone.
            with suppress(Exception):
                if not _is_frozen(value):
                    return _parts(value)
        return _Reader, (id(value),)


def _is_frozen(value: object) -> bool:
    with suppress(TypeError):
        return type(value).__hash__ is not object.__hash__ and isinstance(hash(value), int)
    return False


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
