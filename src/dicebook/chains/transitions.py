"""A chain as the reader gives it, checked and made exact. Numbers need no SymPy."""

import re
import struct
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice
from math import isclose, isfinite
from numbers import Rational, Real
from typing import Any, NamedTuple, TypeAlias

from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _, ngettext

MAX_STATES = 200
# How far a row of floats may miss 1, in double and in single precision.
_ROUNDING, _SINGLE_ROUNDING = 1e-12, 1e-6
_WRITTEN = re.compile(r"\d{1,999}(/[1-9]\d{0,999}|\.\d{1,999})?")

Chance: TypeAlias = Any
"""A `Fraction`, or a SymPy expression that is no fraction."""
Row: TypeAlias = tuple[Chance, ...]


class Transitions(NamedTuple):
    """The `states`, a row of chances for each, and the chance to `start` in each."""

    states: tuple[Hashable, ...]
    rows: tuple[Row, ...]
    start: Row

    @property
    def in_fractions(self) -> bool:
        return all(isinstance(p, Fraction) for row in (*self.rows, self.start) for p in row)


def read_transitions(matrix: object, states: object, start: object) -> Transitions:
    """The arguments of a `MarkovChain`. Rows and entries may go by state."""
    rows = _plain(matrix)
    if isinstance(rows, str | Set) or not isinstance(rows, Iterable):
        raise Refusal(_("A transition matrix is a list of rows, not {value}.", value=quoted(rows)))
    listed = list(islice(rows, MAX_STATES + 1))
    if not 0 < len(listed) <= MAX_STATES:
        raise Refusal(_("A transition matrix has 1 to {limit} rows.", limit=MAX_STATES))
    if states is None:
        states = listed if isinstance(rows, Mapping) else range(len(listed))
    labels = _labels(states, len(listed))
    if isinstance(rows, Mapping):
        listed = _by_state(rows, labels, missing={})
    exact = tuple(_row(row, labels) for row in listed)
    for state, row in zip(labels, exact, strict=True):
        _check_row(row, state)
    return Transitions(labels, exact, _start(start, labels))


def _plain(values: object) -> object:
    """NumPy's and SymPy's matrices as lists."""
    return values.tolist() if hasattr(values, "tolist") else values


def _labels(states: object, count: int) -> tuple[Hashable, ...]:
    labels = tuple(islice(states, MAX_STATES + 1)) if isinstance(states, Iterable) else ()
    with suppress(TypeError):  # a label that cannot be hashed
        if len(labels) == len(set(labels)) == count:
            return labels
    raise Refusal(
        ngettext(
            "Expected {count} state, not {value}.",
            "Expected {count} different states, not {value}.",
            count,
            value=quoted(states),
        )
    )


def _by_state(
    mapping: Mapping[Hashable, object], states: Sequence[Hashable], missing: object = 0
) -> list[object]:
    if unknown := [key for key in mapping if key not in states]:
        raise Refusal(
            _(
                "{value} is not one of the states {states}. Each state needs a row.",
                value=quoted(unknown[0]),
                states=quoted(states),
            )
        )
    return [mapping.get(state, missing) for state in states]


def _row(row: object, states: Sequence[Hashable]) -> Row:
    if isinstance(row, Mapping):
        row = _by_state(row, states)
    if isinstance(row, str | Set) or not isinstance(row, Collection) or len(row) != len(states):
        raise Refusal(
            ngettext(
                "The matrix must be square: expected {count} entry in {row}.",
                "The matrix must be square: expected {count} entries in {row}.",
                len(states),
                row=quoted(row),
            )
        )
    given = [_number(entry) for entry in row]
    exact = [_as_fraction(entry) if isinstance(entry, float) else entry for entry in given]
    floats = [entry for entry in given if isinstance(entry, float)]
    if floats and isinstance(missing := 1 - _total(exact), Fraction):
        # The largest entry takes up the rounding, so that a tiny chance stays as it is.
        single = all(
            abs(x) <= 1 and (x,) == struct.unpack("f", struct.pack("f", x)) for x in floats
        )
        if abs(missing) <= (_SINGLE_ROUNDING if single else _ROUNDING):
            exact[exact.index(max(exact))] += missing
    return tuple(exact)


def _check_row(row: Row, state: Hashable) -> None:
    if any(map(_is_negative, row)):
        raise Refusal(
            _(
                "The row of state {state} has a negative entry: {entry}.",
                state=quoted(state),
                entry=str(next(filter(_is_negative, row))),
            )
        )
    if (total := _total(row)) != 1:
        raise Refusal(
            _(
                "The row of state {state} adds up to {total}, not 1.",
                state=quoted(state),
                total=str(total),
            )
        )


def _start(start: object, states: tuple[Hashable, ...]) -> Row:
    start = states[0] if start is None else start
    if isinstance(start, Hashable) and start in states:
        return tuple(Fraction(1 if state == start else 0) for state in states)
    chances = _plain(start)
    if isinstance(chances, list) and len(chances) == 1 and isinstance(chances[0], list):
        [chances] = chances
    if isinstance(chances, Mapping) or (
        isinstance(chances, list | tuple) and len(chances) == len(states)
    ):
        row = _row(chances, states)
        if _total(row) == 1 and not any(map(_is_negative, row)):
            return row
    raise Refusal(
        _(
            "The start must be one of the states {states}, or chances for them that add up to 1, "
            "not {value}.",
            states=quoted(states),
            value=quoted(start),
        )
    )


def _number(entry: object) -> Chance:
    """A `Chance`, or a float."""
    if isinstance(entry, Rational) and not isinstance(entry, bool):
        return Fraction(int(entry.numerator), int(entry.denominator))
    if isinstance(entry, str):
        if _WRITTEN.fullmatch(entry.strip()):
            return Fraction(entry)
    elif isinstance(entry, Real | Decimal) or getattr(entry, "is_Float", False):
        if not isinstance(entry, bool) and isfinite(value := float(entry)):  # type: ignore[arg-type]
            return value
    elif hasattr(entry, "free_symbols"):
        import sympy as sp

        if isinstance(entry, sp.Expr) and (entry.is_real or not entry.is_number):
            exact = sp.nsimplify(entry, rational=True) if entry.has(sp.Float) else entry
            # A 0 or a 1 in disguise would hide which moves there are.
            return _number(plain) if (plain := sp.cancel(exact)).is_Rational else exact
    raise Refusal(
        _("An entry is a number or a SymPy expression, not {value}.", value=quoted(entry))
    )


def _as_fraction(value: float) -> Fraction:
    """The simple fraction that a float stands for, or else its fifteen digits."""
    simple = Fraction(value).limit_denominator(10**6)
    if isclose(simple, value, rel_tol=1e-15):
        return simple
    return Fraction(Context(prec=15).create_decimal(value))


def _total(row: Iterable[Chance]) -> Chance:
    return _number(sum(filter(None, row)))


def _is_negative(chance: Chance) -> bool:
    return chance.numerator < 0 if isinstance(chance, Fraction) else bool(chance.is_negative)
