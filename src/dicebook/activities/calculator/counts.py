"""What can be asked of any count X: the chance of a range, or the bound that gives a chance."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor, inf, isclose, sqrt
from typing import Any, NamedTuple

from dicebook.activities.calculator import pictures
from dicebook.activities.calculator.form import LARGEST, Field, Form, Slip, Typed
from dicebook.activities.calculator.pictures import Range
from dicebook.activities.calculator.result import (
    Result,
    Section,
    amount,
    chance,
    maths,
    step,
    words,
)
from dicebook.activities.calculator.scripts import fraction, printed, script
from dicebook.activities.calculator.writing import Number, added, beside, line, root, short, stated
from dicebook.support import plot
from dicebook.support.markup import Content, grid
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _

_FEW_TERMS = 4
# Below this, a difference of chances near 1 would need too many digits.
FAR_TAIL = 1e-8
_MOST_ROWS = 1000
DEFAULTS = {"find": "chance", "event": "≥", "side": "≥", "reach": "≥"}


class Count(NamedTuple):
    """A count from `first` to `last`, and how a pupil would work with it."""

    distribution: Any
    """A `Distribution`, or anything with its methods."""
    first: int
    last: float
    mean: Number
    variance: Number
    roughly: Callable[[int, int], float]
    """The chance of a range, quickly."""
    term: Callable[[int], tuple[Any, ...]]
    """The pattern and the values of the chance of one count."""
    opening: Html
    moments: Sequence[str]
    label: str
    python: str
    section: Section
    at_most: Callable[[int], tuple[Any, ...]] | None = None
    """A pattern and its values, if there is a closed form."""
    is_exact: bool = True

    def chance(self, ranges: Sequence[Range]) -> Number:
        parts = (
            self.distribution.at_least(low) if high == inf else self.distribution.between(low, high)
            for low, high in self.clipped(ranges)
        )
        total: Number = sum(parts, Fraction(0))
        return total if self.is_exact else float(total)

    def clipped(self, ranges: Sequence[Range]) -> list[tuple[int, Any]]:
        inside = ((int(max(low, self.first)), min(high, self.last)) for low, high in ranges)
        return [(low, high) for low, high in inside if low <= high]

    def span(self, deviations: float) -> tuple[int, int]:
        """The counts that are likely enough to show."""
        if self.last - self.first <= 20:
            return self.first, int(self.last)
        room = deviations * sqrt(self.variance) + 2
        return max(self.first, floor(self.mean - room)), int(min(self.last, ceil(self.mean + room)))


class Event(NamedTuple):
    """X in one of the `ranges`, whose ends are included."""

    name: str
    ranges: Sequence[Range]

    @staticmethod
    def of(sign: str, k: int, upper: int = 0) -> "Event":
        low, high = numbers.whole(k), numbers.whole(upper)
        if sign == "between":
            return Event(f"P({low} ≤ X ≤ {high})", [(k, upper)])
        if sign == "outside":
            return Event(f"P(X < {low}) + P(X > {high})", [(-inf, k - 1), (upper + 1, inf)])
        ranges = {"=": (k, k), "≤": (-inf, k), "<": (-inf, k - 1), "≥": (k, inf), ">": (k + 1, inf)}
        return Event(f"P(X {sign} {low})", [ranges[sign]])

    @property
    def opposite(self) -> list[Range]:
        ends = [-inf, *(end for low, high in self.ranges for end in (low - 1, high + 1)), inf]
        pairs = zip(ends[::2], ends[1::2], strict=True)
        return [(low, high) for low, high in pairs if low != inf and high != -inf]


def one_sided() -> dict[str, str]:
    return {
        "≥": _("at least k"),
        ">": _("more than k"),
        "≤": _("at most k"),
        "<": _("fewer than k"),
    }


def fields(typed: Typed, more_to_find: dict[str, str] | None = None) -> list[Field]:
    """Those that follow the distribution's own. `more_to_find` goes into the first list."""
    finds = {"chance": _("a chance"), "k": _("the bound k, or a quantile")} | (more_to_find or {})
    find = Field("find", _("Find"), finds, wide=True)
    if typed.get("find") != "chance":
        reach = {"≥": _("at least"), "≤": _("at most")}
        return [
            find,
            Field("side", _("X is"), one_sided()),
            *([] if typed.get("find") == "k" else [Field("k", _("Bound k"))]),
            Field("reach", _("Its chance is to be"), reach),
            Field("target", _("This chance")),
        ]
    events = {"=": _("exactly k"), **one_sided(), **two_sided()}
    if typed.get("event") in two_sided():
        bounds = [Field("k", _("Lower bound a")), Field("upper", _("Upper bound b"))]
    else:
        bounds = [Field("k", _("Bound k"))]
    return [find, Field("event", _("X is"), events), *bounds]


def two_sided() -> dict[str, str]:
    return {"between": _("from a to b"), "outside": _("below a or above b")}


def solve(count: Count, form: Form) -> Result:
    return _bound(count, form) if form["find"] == "k" else _chance(count, form)


def picture(count: Count, ranges: Sequence[Range], caption: str | None = None) -> Html:
    first, last = count.span(4)
    ends = [end for part in count.clipped(ranges) for end in part]
    inner = [int(end) for end in ends if count.first < end < count.last]
    first, last = min([first, *inner]), max([last, *inner])
    return pictures.column_chart(
        pictures.columns_between(first, last, count.roughly, ranges),
        count.label,
        caption or _("The chance of each value. The event is shaded and underlined."),
    )


def printable(count: Count) -> Html:
    """Each count with its chance and both tails, as far as six decimals show anything."""
    first, last = count.span(6 if count.last < inf and count.variance > 9 else 14)
    by = ceil((last - first + 1) / _MOST_ROWS)
    listed = range(first, last + 1, by)
    below = float(count.chance([(-inf, first - 1)]))
    fewer = accumulate((count.roughly(k, k + by - 1) for k in listed), initial=below)
    rows: list[list[Content]] = []
    for k, before in zip(listed, fewer, strict=False):
        own = count.roughly(k, k)
        if min(before + own, 1 - before) >= 5e-7 or count.last - count.first <= 20:
            rows.append([k, *(numbers.decimal(p, 6) for p in (own, before + own, 1 - before))])
    header = [maths(text) for text in ("k", "P(X = k)", "P(X ≤ k)", "P(X ≥ k)")]
    caption = _("The chance of each value, and of both tails, to six decimals.")
    return grid(header, rows, plot.in_steps(caption, by))


def _chance(count: Count, form: Form) -> Result:
    k = form.whole("k", 0, LARGEST - 1)
    upper = form.whole("upper", k, LARGEST - 1) if form["event"] in two_sided() else 0
    event = Event.of(form["event"], k, upper)
    answer = count.chance(event.ranges)
    findings = [
        chance(event.name, answer),
        amount(_("Mean"), count.mean),
        amount(_("Standard deviation"), root(count.variance)),
    ]
    moments = step(_("The mean and the standard deviation have formulas."), *count.moments)
    calls = " + ".join(_call(low, high) for low, high in event.ranges)
    return Result(
        findings,
        picture(count, event.ranges),
        [count.opening, *_working(count, event, answer), moments],
        count.section,
        script(f"X = {count.python}", f"answer = {calls}", printed(answer)),
        table=lambda: printable(count),
    )


def _call(low: float, high: float) -> str:
    if low == -inf:
        return f"X.at_most({high})"
    return f"X.at_least({low})" if high == inf else f"X.between({low}, {high})"


def _working(count: Count, event: Event, answer: Number) -> list[Html]:
    inside, outside = count.clipped(event.ranges), count.clipped(event.opposite)
    if not inside or not outside:
        sentence = _("Every possible value is in the event.")
        none = _("No possible value is in the event.")
        return [step(sentence if inside else none, stated(event.name, int(bool(inside))))]
    sizes = [sum(high - low + 1 for low, high in ranges) for ranges in (inside, outside)]
    if answer < FAR_TAIL and sizes[0] > _FEW_TERMS:
        ends = [Event.of("=", k).name for k in (inside[0][0], inside[0][0] + 1)]
        sentence = _("The event lies far out, so add up its own chances.")
        return [step(sentence, line(event.name, "{} + {} + …", *ends, result=answer))]
    if min(sizes) > (1 if count.at_most else _FEW_TERMS):
        return _by_tails(count, event, inside, answer)
    is_direct = sizes[0] <= sizes[1]
    values = [k for low, high in (inside if is_direct else outside) for k in range(low, high + 1)]
    terms = [count.chance([(k, k)]) for k in values]
    lines = [
        line(Event.of("=", k).name, *count.term(k), result=term)
        for k, term in zip(values, terms, strict=True)
    ]
    if is_direct:
        total = line(event.name, " + ".join(["{}"] * len(terms)), *terms, result=answer)
        each = step(_("Work out the chance of each value in the event."), *lines)
        return [each, step(_("Add them up."), total)] if terms[1:] else [each]
    rest = line(event.name, " − ".join(["1", *["{}"] * len(terms)]), *terms, result=answer)
    return [
        step(_("The opposite event has fewer values. Work out their chances."), *lines),
        step(_("Take them from 1."), rest),
    ]


def _by_tails(
    count: Count, event: Event, inside: Sequence[tuple[int, Any]], answer: Number
) -> list[Html]:
    """Each range as a difference of chances of the form P(X ≤ k), which tables list."""
    parts, bounds = [], []
    for low, high in inside:
        has_top, has_bottom = high < count.last, low > count.first
        parts.append(("{}" if has_top else "1") + (" − {}" if has_bottom else ""))
        bounds += [high] * has_top + [low - 1] * has_bottom
    pattern, names = " + ".join(parts), [Event.of("≤", k).name for k in bounds]
    tails = [count.chance([(-inf, k)]) for k in bounds]

    def summed(k: int, name: str, tail: Number) -> str:
        if count.at_most:
            return line(name, *count.at_most(k), result=tail)
        ks = [*range(count.first, min(k, count.first + 3)), k]
        return line(name, "{}", added([Event.of("=", j).name for j in ks], 3), result=tail)

    adding = _(
        "Add up the chances as far as each bound. A table or a calculator does this for you."
    )
    closed = _("The wait is at most k unless the first k trials all miss.")
    lookup = step(closed if count.at_most else adding, *map(summed, bounds, names, tails))
    if pattern == "{}":
        return [lookup]
    rewritten = f"{event.name} = {pattern.format(*names)}"
    return [
        step(_("Write the event in terms of “at most”."), rewritten),
        lookup,
        step(_("Put these in."), line(event.name, pattern, *tails, result=answer)),
    ]


def _bound(count: Count, form: Form) -> Result:
    """Every case is one of P(X ≤ j) ≥ share or ≤ share, with k a step or none from j."""
    side, reach, target = form["side"], form["reach"], form.share("target")
    is_upper = side in "≥>"
    share = 1 - target if is_upper else target
    is_least = (reach == "≥") != is_upper
    quantile = count.distribution.quantile(share)
    reached = count.chance([(-inf, quantile)])
    is_tie = (
        isclose(reached, share, rel_tol=1e-12) if isinstance(reached, float) else reached == share
    )
    shift = (side in "≥<") - (not is_least and not is_tie)
    k = quantile + shift
    event = Event.of(side, k)
    if not count.clipped(event.ranges):
        raise Slip("target", _("Even the least likely event of this kind has a higher chance."))
    condition = f"P(X {side} k) {reach} {short(target)}"
    failing = Event.of(side, k - 1 if is_least else k + 1)
    chances = [beside(target, one.name, count.chance(one.ranges)) for one in (failing, event)]
    label = _("The least k") if is_least else _("The greatest k")
    steps = [
        count.opening,
        step(_("Write down the condition."), condition),
        step(
            _("Go through a table of these chances. Here one k fails, and the next one fits."),
            *chances,
        ),
    ]
    offset = f" {'+' if shift > 0 else '-'} 1" if shift else ""
    python = script(
        f"X = {count.python}",
        f"answer = X.quantile({fraction(share)}){offset}",
        "print(answer)",
    )
    findings = [words(label, numbers.whole(k), k), chance(event.name, count.chance(event.ranges))]
    shown = picture(count, event.ranges)
    return Result(findings, shown, steps, count.section, python, table=lambda: printable(count))
