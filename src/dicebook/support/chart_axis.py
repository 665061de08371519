"""The range, the ticks and the label of an axis, for any numbers that a reader may bring."""

from dataclasses import dataclass, replace
from decimal import Context
from itertools import pairwise

from dicebook.support import plot
from dicebook.wording import numbers

FONT_SIZE = 11
HEIGHT = 210
# Numbers closer than this differ only by their rounding, or cannot be divided by.
_FINEST_SHARE, _FINEST = 1e-12, 1e-300
_DIGITS = 7


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    whole: bool = False
    """Whether ticks belong only at whole numbers."""
    percent: bool = False
    columns: tuple[float, ...] = ()
    """Where columns stand. If there is room, these are the ticks."""

    @staticmethod
    def around(values: list[float], margin: float = 0.04) -> "Axis":
        """With a `margin`, as a share of the values' range, at each end."""
        low, high = min(values), max(values)
        size = max(abs(low), abs(high))
        if high - low > max(size * _FINEST_SHARE, _FINEST):
            room = (high - low) * margin
        else:
            room = size / 2 if size > _FINEST else 1
        return Axis(low - room, high + room, all(value.is_integer() for value in values))

    @staticmethod
    def under_columns(values: list[float]) -> "Axis":
        """For `values` in rising order."""
        gap = min((b - a for a, b in pairwise(values)), default=0)
        share = gap / (values[-1] - values[0]) if gap else 0
        return replace(Axis.around(values, max(0.6 * share, 0.02)), columns=tuple(values))

    @staticmethod
    def from_zero(values: list[float], percent: bool) -> "Axis":
        axis = Axis.around([0.0, *values])
        low = axis.low if min(values) < 0 else 0
        return Axis(low, axis.high, axis.whole and not percent, percent)

    def round_ticks(self) -> list[float]:
        ticks = plot.ticks(self.low, self.high)
        whole = [float(round(tick)) for tick in ticks if abs(tick - round(tick)) < 0.01]
        return whole if self.whole and whole else ticks

    def ticks_within(self, length: float) -> list[float]:
        """As many as can be written side by side."""

        def fit(ticks: list[float]) -> bool:
            room = max(width_of(self.format(tick)) for tick in ticks) + 5
            return all(
                (b - a) / (self.high - self.low) * length >= room for a, b in pairwise(ticks)
            )

        ticks = self.round_ticks()
        widest = max(len(self.format(tick)) for tick in ticks)
        # A third has no short name, and an offset leaves too few digits.
        named = not self._offset and all(len(self.format(x)) <= widest + 2 for x in self.columns)
        if self.columns and named and fit(list(self.columns)):
            return list(self.columns)
        return next(ticks[::step] for step in range(1, 8) if fit(ticks[::step]))

    def format(self, tick: float) -> str:
        if self.percent:
            return plot.as_percent(tick)
        if offset := self._offset:
            # Beyond two digits, the difference is only the error of floats.
            tick = float(Context(prec=2).create_decimal(tick - offset))
        return numbers.significant(tick, _DIGITS)

    def spell(self, value: float) -> str:
        """A value for the description."""
        if self.percent:
            return numbers.percent(value)
        return numbers.significant(value, 15 if self._offset else _DIGITS)

    def cell(self, value: float) -> str:
        """A value for the table, where neither a tiny chance nor a long count may be lost."""
        if self.percent:
            return numbers.with_percent_sign(numbers.significant(100 * value, 4))
        return numbers.significant(value, 16) if value.is_integer() else self.spell(value)

    def label(self, name: str, length: float) -> str:
        """The `name`, cut to this `length`, less any offset of the ticks."""
        offset = self._offset
        tail = f" {'−' if offset > 0 else '+'} {self.spell(abs(offset))}" if offset else ""
        if width_of(name + tail) <= length:
            return name + tail
        name = name[: int(length)]
        while name and width_of(f"{name}…{tail}") > length:
            name = name[:-1]
        return f"{name}…{tail}"

    @property
    def _offset(self) -> float:
        """What is taken off ticks that would differ only in their later digits."""
        is_narrow = self.high - self.low < abs(self.low) * 10 ** (2 - _DIGITS)
        return self.round_ticks()[0] if is_narrow else 0


def frame_of(across: Axis, x_label: str, up: Axis, y_label: str) -> plot.Plot:
    """Axes with margins that leave room for their numbers."""
    y_ticks = up.round_ticks()
    overhang = max(width_of(across.format(x)) for x in across.round_ticks()) / 2 + 2
    left = max(22 + max(width_of(up.format(y)) for y in y_ticks), overhang)
    right = plot.WIDTH - max(12, overhang)
    return plot.Plot(
        across.label(x_label, right - left),
        (across.low, across.high),
        up.label(y_label, HEIGHT - 40),
        (up.low, up.high),
        HEIGHT,
        across.ticks_within(right - left),
        y_ticks,
        across.format,
        up.format,
        left,
        right,
    )


def width_of(text: str) -> float:
    """About how wide it is drawn. Japanese letters and some signs are square."""
    return FONT_SIZE * sum(1 if c >= "\u2e80" or c in "%…+−" else 0.62 for c in text)
