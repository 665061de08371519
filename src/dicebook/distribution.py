"""The chances of a random number. Plain Python, so that a browser can use it at once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Context
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import isclose, isfinite, lcm, sqrt
from numbers import Integral, Rational, Real
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from dicebook import show
from dicebook.support.arguments import of_type, real_number, whole_number
from dicebook.support.long_fractions import printable
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _

if TYPE_CHECKING:
    from dicebook.support.chart import Chart

Chance = TypeVar("Chance", Fraction, float)

MAX_TERMS = 2000
MAX_PAIRS = 2_000_000
# A sum is held to some seconds, in products of machine words. A pair's upkeep counts as so many.
_MAX_PRODUCTS, _UPKEEP = 15 * 10**9, 400
_ROWS = 25
_LARGEST_SHOWN_DENOMINATOR = 10**8
# Floats miss a sum of 1 by their rounding, and exact ties must not be left to it.
_SUM_ERROR, _TIE = 1e-9, 1e-12


class Distribution(Mapping[Any, Chance], Generic[Chance]):
    """A mapping from each value, lowest first, to its chance. A notebook shows it as a table.

    The `chances` must add up to 1. Results are exact if they are all fractions.
    A fraction that is too long for Python to print shows its first 15 digits.
    A value that is a float counts as the number that was meant, so 0.1 + 0.2 is 0.3.

    ``a + b`` is the sum of two independent numbers. It may pair up to 2,000,000 values, or fewer
    if their chances have hundreds of digits; `rounded` shortens those.

    >>> die = Distribution.of([1, 2, 3, 4, 5, 6])
    >>> die.mean, die.variance
    (Fraction(7, 2), Fraction(35, 12))
    >>> (die + die)[7], die.sum_of(3).median
    (Fraction(1, 6), 10)
    """

    # Exact chances are whole weights over one total: a `Fraction` would take a gcd at every step.
    _weights: dict[Any, Any]
    _total: Any
    # If the values are floats, the fraction that each stands for.
    _meant: dict[float, Fraction]
    # For `show.chart`, which cannot import this class.
    _holds_chances = True

    def __init__(self, chances: Mapping[Any, Chance]) -> None:
        rounded = {v: real_number(p, "chance", 1) for v, p in _checked_items(chances)}
        exact: Mapping[Any, Any] = chances
        if all(isinstance(chance, Rational) for chance in exact.values()):
            scale = lcm(*(int(chance.denominator) for chance in exact.values()))
            self._fill_given({value: int(chance * scale) for value, chance in exact.items()})
            adds_up = self._total == scale
        else:
            self._fill_given(rounded)
            adds_up = abs(self._total - 1) <= _SUM_ERROR
        if not adds_up:
            total = numbers.significant(sum(rounded.values()))
            raise Refusal(_("The chances must add up to 1, not {total}.", total=total))

    @staticmethod
    def of(values: Iterable[Any]) -> "Distribution[Fraction]":
        """The share of each value among equally likely `values`, such as a sample."""
        if isinstance(values, Mapping) or not isinstance(values, Iterable):
            raise Refusal(_("Expected a list of numbers, not {value}.", value=quoted(values)))
        return Distribution.of_counts(Counter(map(_checked_value, values)))

    @staticmethod
    def of_counts(counts: Mapping[Any, int]) -> "Distribution[Fraction]":
        """The share of each value, given `counts`: how often each comes."""
        for _value, count in _checked_items(counts):
            if not isinstance(count, Integral) or count < 0:
                raise Refusal(
                    _("A count is a whole number from 0 on, not {value}.", value=quoted(count))
                )
        if not any(counts.values()):
            raise Refusal(_("A distribution needs at least one value."))
        distribution: Distribution[Fraction] = object.__new__(Distribution)
        distribution._fill_given({value: int(count) for value, count in counts.items()})
        return distribution

    @staticmethod
    def of_dice(text: str) -> "Distribution[Fraction]":
        """That of a `text` in dice notation, like ``"4d6kh3 + 2"``. Each die is one of its own.

        ``3d6``, ``3D6`` and ``3W6`` add three dice of six sides. ``kh2`` or ``kl2`` keeps the two
        highest or lowest, and ``dh1`` or ``dl1`` drops one. There are ``+ - *``, brackets, ``max``
        and ``min`` of two, and ``/`` by a number with ``floor`` and ``ceil``. A comparison has the
        values 0 and 1.

        There may be 1,000 dice, and in each pool dice × sides may be 10,000. Pools that keep some
        have at most 100 dice and 100 sides, and their dice × sides × kept add up to at most 40,000.
        The parts of a calculation may pair 300,000 values, or a tenth as many fractions.

        >>> Distribution.of_dice("4d6kh3").at_least(15), Distribution.of_dice("3d6 > 2d10")[1]
        (Fraction(25, 108), Fraction(509, 1200))
        """
        # Only now, so that `import dicebook` builds no grammar.
        from dicebook.answers.dice import read_dice
        from dicebook.pools import counts_of

        return Distribution.of_counts(counts_of(read_dice(of_type(text, str, "text"))))

    def __getitem__(self, value: object) -> Chance:
        if value not in self._weights:
            with suppress(Refusal):
                value = self._as_value(value)
        return self._share(self._weights[value])

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __reversed__(self) -> Iterator[Any]:
        return iter(list(self)[::-1])

    def __len__(self) -> int:
        return len(self._weights)

    @cached_property
    def mean(self) -> Chance:
        """The expected value."""
        return self._like_the_values(self._moment(0, 1))

    @property
    def variance(self) -> Chance:
        """The mean squared distance from the mean."""
        # Measured from one of the values, the squares stay whole and floats do not cancel.
        middle = self._meant[self.median] if self._meant else self.median
        return self._like_the_values(self._moment(middle, 2) - self._moment(middle, 1) ** 2)

    @property
    def standard_deviation(self) -> float:
        """The root of the variance."""
        return sqrt(self.variance)

    @property
    def mode(self) -> Any:  # noqa: ANN401
        """The likeliest value; of several, the lowest."""
        enough = max(self._weights.values()) - self._tie
        return next(value for value, weight in self._weights.items() if weight >= enough)

    @property
    def median(self) -> Any:  # noqa: ANN401
        """The `quantile` of one half."""
        return self.quantile(Fraction(1, 2))

    def quantile(self, share: Fraction | float) -> Any:  # noqa: ANN401
        """The lowest possible value whose `at_most` reaches `share`."""
        real_number(share, "share", 1)
        # As text, 0.1 is one tenth and not the float beside it.
        exact = share if isinstance(share, Fraction) else Fraction(str(share))
        enough = exact * self._total - self._tie
        reached = zip(self._weights, accumulate(self._weights.values()), strict=True)
        return next(value for value, weight in reached if weight and weight >= enough)

    def at_most(self, limit: float) -> Chance:
        """The chance of `limit` or less."""
        limit = self._as_value(limit)
        return self._share(sum(w for value, w in self._weights.items() if value <= limit))

    def at_least(self, limit: float) -> Chance:
        """The chance of `limit` or more."""
        limit = self._as_value(limit)
        return self._share(sum(w for value, w in self._weights.items() if value >= limit))

    def between(self, low: float, high: float) -> Chance:
        """The chance of `low` to `high`, both included."""
        low, high = self._as_value(low), self._as_value(high)
        return self._share(sum(w for value, w in self._weights.items() if low <= value <= high))

    def map(self, function: Callable[[Any], Any]) -> "Distribution[Chance]":
        """That of a `function` of the number. True and False count as 1 and 0.

        >>> Distribution.of_dice("2d6").map(lambda total: total % 2)[1]
        Fraction(1, 2)
        """
        function = _checked_function(function)
        weights: dict[Any, Any] = defaultdict(int)
        for value, weight in self._weights.items():
            weights[_checked_value(function(value))] += weight
        distribution: Distribution[Chance] = object.__new__(Distribution)
        distribution._fill_given(weights)
        return distribution

    def given(self, condition: Callable[[Any], object]) -> "Distribution[Chance]":
        """That of the number, once it is known to meet a `condition`.

        >>> Distribution.of_dice("2d6").given(lambda total: total >= 10)[12]
        Fraction(1, 6)
        """
        condition = _checked_function(condition)
        kept = [pair for pair, value in zip(self._exact(), self, strict=True) if condition(value)]
        if not (total := sum(weight for _value, weight in kept)):
            raise Refusal(_("That condition is never met, so it cannot be given."))
        scaled = ((value, weight / total) for value, weight in kept) if self._tie else kept
        return _weighted(scaled, bool(self._meant))

    def rounded(self) -> "Distribution[float]":
        """The same with floats for chances, which are quicker to work with."""
        return _weighted(((v, w / self._total) for v, w in self._exact()), bool(self._meant))

    def __add__(self, other: "Distribution[Any]") -> "Distribution[Any]":
        if not isinstance(other, Distribution):
            return NotImplemented
        # Whole weights can be too large to multiply by a float.
        mine, theirs = (
            (self.rounded(), other.rounded())
            if bool(self._tie) != bool(other._tie)
            else (self, other)
        )
        _check_work(mine._work_of_adding(theirs))
        return mine._plus(theirs)

    def sum_of(self, copies: int) -> "Distribution[Chance]":
        """The sum of independent `copies`, which may have 2,000 values between them."""
        copies = whole_number(copies, "copies", 1, max(1, MAX_TERMS // len(self)))
        total, done = self, 0
        for to_come in range(copies - 1, 0, -1):
            # No later copy is less work than this one.
            work = total._work_of_adding(self)
            _check_work(done + to_come * work)
            total, done = total._plus(self), done + work
        return total

    def table(self) -> show.Markdown:
        """The first 25 values with their chances, and the rest in one row."""
        rows = [(numbers.significant(value), self[value]) for value in list(self)[:_ROWS]]
        if len(self) > _ROWS:
            rest = self.at_least(list(self)[_ROWS])
            rows.append((_("more than {value}", value=rows[-1][0]), rest))
        header: list[str] = [_("Value"), pgettext("a probability", "Chance")]
        if self._tie or self._total > _LARGEST_SHOWN_DENOMINATOR:
            return show.table(header, ((value, numbers.percent(p)) for value, p in rows))
        return show.table([*header, _("Exactly")], ((v, numbers.percent(p), p) for v, p in rows))

    def chart(
        self, x_label: str | None = None, y_label: str | None = None, *, caption: str | None = None
    ) -> "Chart":
        """A column for each value. `x_label`, `y_label` and `caption` are as in `show.chart`.

        >>> Distribution.of([1, 2, 2, 3]).chart()
        The chance of each value
        A chart of 3 columns. Value: from 1 to 3. Chance: from 25.0% to 50.0%. ...
        """
        return show.chart(self, x_label, y_label, caption=caption)

    def __repr__(self) -> str:
        return self.table().text

    def _repr_markdown_(self) -> str:
        return self.table().text

    @property
    def _tie(self) -> float:
        """How close two weights must be to count as equal; 0 if they are exact."""
        return _TIE if isinstance(self._total, float) else 0

    def _fill_given(self, weights: Mapping[Any, Any]) -> None:
        values = list(map(_checked_value, weights))
        in_floats = any(isinstance(value, float) for value in values)
        self._fill(zip(map(_meant, values), weights.values(), strict=True), in_floats)

    def _fill(self, exact: Iterable[tuple[Any, Any]], in_floats: bool) -> None:
        weights: dict[Any, Any] = defaultdict(int)
        self._meant = {}
        for value, weight in exact:
            shown = float(value) if in_floats else value
            weights[shown] += weight
            if in_floats:
                self._meant[shown] = value
        self._weights = dict(sorted(weights.items()))
        self._total = sum(self._weights.values())

    def _exact(self) -> Iterable[tuple[Any, Any]]:
        """Each value, as a whole number or a fraction, with its weight."""
        if not self._meant:
            return self._weights.items()
        return [(self._meant[value], weight) for value, weight in self._weights.items()]

    def _as_value(self, given: object) -> Any:  # noqa: ANN401
        """A number in the form in which it can be compared with the values."""
        value = _checked_value(given)
        if value in self._weights:
            return value
        return float(_meant(value)) if self._meant else _meant(value)

    def _share(self, weight: Any) -> Chance:  # noqa: ANN401
        return weight / self._total if self._tie else printable(Fraction(weight, self._total))  # type: ignore[return-value]

    def _moment(self, centre: Fraction | int, power: int) -> Chance:
        return self._share(sum((v - centre) ** power * weight for v, weight in self._exact()))

    def _like_the_values(self, number: Any) -> Chance:  # noqa: ANN401
        return float(number) if self._meant else printable(number)  # type: ignore[return-value]

    @cached_property
    def _denominator(self) -> int:
        """The least that makes every value whole."""
        return lcm(*{value.denominator for value, _weight in self._exact()})

    def _work_of_adding(self, other: "Distribution[Any]") -> int:
        pairs = len(self) * len(other)
        if pairs > MAX_PAIRS:
            raise Refusal(
                _(
                    "A sum may pair at most {limit} values, not {first} × {second}.",
                    limit=MAX_PAIRS,
                    first=len(self),
                    second=len(other),
                )
            )
        mine, theirs = (sum(map(_words, each._weights.values())) for each in (self, other))
        return mine * theirs + pairs * (
            _UPKEEP + _words(self._denominator * other._denominator) ** 2
        )

    def _plus(self, other: "Distribution[Any]") -> "Distribution[Any]":
        # The values too are added as whole numbers, over one denominator.
        scale = lcm(self._denominator, other._denominator)
        mine, theirs = ([(int(v * scale), w) for v, w in each._exact()] for each in (self, other))
        sums: dict[int, Any] = defaultdict(int)
        for value, weight in mine:
            for added, its_weight in theirs:
                sums[value + added] += weight * its_weight
        exact = sums.items() if scale == 1 else ((Fraction(v, scale), w) for v, w in sums.items())
        return _weighted(exact, bool(self._meant or other._meant))


def _weighted(exact: Iterable[tuple[Any, Any]], in_floats: bool) -> Distribution[Any]:
    distribution: Distribution[Any] = object.__new__(Distribution)
    distribution._fill(exact, in_floats)
    return distribution


def _words(number: float) -> int:
    return number.bit_length() // 30 + 1 if isinstance(number, int) else 1


def _check_work(products: int) -> None:
    if products > _MAX_PRODUCTS:
        raise Refusal(
            _(
                "This sum would take too long. Add fewer values, or first shorten exact chances "
                "with {method}.",
                method="rounded()",
            )
        )


def _meant(value: Any) -> Any:  # noqa: ANN401
    """The decimal or the simple fraction that a float stands for, even after some arithmetic."""
    if not isinstance(value, float):
        return value
    if value.is_integer() and abs(value) <= 2**53:
        return int(value)
    short = Context(prec=12).create_decimal(value)
    if isclose(float(short), value, rel_tol=1e-15):
        return Fraction(short)
    # The larger a float, the likelier it is to lie beside some fraction by accident.
    simple = Fraction(value).limit_denominator(10**4)
    if isclose(simple, value, rel_tol=1e-15) and simple.denominator**2 * abs(value) < 10**10:
        return simple
    return Fraction(repr(value))


def _checked_function(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    if not callable(function):
        raise Refusal(_("Expected a function, not {value}.", value=quoted(function)))
    return function


def _checked_items(mapping: object) -> Iterable[tuple[Any, Any]]:
    if not isinstance(mapping, Mapping):
        raise Refusal(_("Expected a dictionary, not {value}.", value=quoted(mapping)))
    return mapping.items()


def _checked_value(value: object) -> Any:  # noqa: ANN401
    """The value as one of Python's own numbers, since NumPy's would overflow."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real) and isfinite(value):
        # NumPy's single precision reads 0.1 as text, and 0.10000000149 as a float.
        return float(str(value))
    raise Refusal(_("A distribution's values are numbers, not {value}.", value=quoted(value)))
