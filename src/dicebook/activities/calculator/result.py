"""What a question is, and what its result is made of."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from dicebook.activities.calculator.form import Field, Form, Grid, Typed
from dicebook.activities.calculator.writing import DIGITS, EXACT_DIGITS, Number, exactly, rounded
from dicebook.activities.framework.work import Fetch
from dicebook.support.markup import Content, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import Html, _


class Finding(NamedTuple):
    """A `value` under its `label`, as large `text` and in more `detail`."""

    label: str
    value: object
    text: str
    detail: str = ""

    @property
    def written(self) -> tuple[str, str]:
        """The label and the text, with the language's signs."""
        return numbers.with_relations(self.label), numbers.with_relations(self.text)


class Section(NamedTuple):
    """Where the book explains something: a page's address below book/, and a sentence to say so."""

    address: str
    sentence: str


class Result(NamedTuple):
    findings: Sequence[Finding]
    """The first is the answer."""
    pictures: Content
    steps: Sequence[Html | None]
    section: Section
    python: str
    note: str | None = None
    table: Callable[[], Html] | None = None
    """A table to print, which is made only on request."""
    filled: Typed = MappingProxyType({})
    """What has been worked out for the fields that were left empty."""


class Example(NamedTuple):
    label: str
    typed: Typed


class Question(NamedTuple):
    """`fields` must cope with any text. `solve` may count on a valid choice from each list."""

    label: str
    fields: Callable[[Typed], Sequence[Field | Grid]]
    solve: Callable[[Form], Result]
    examples: Callable[[], Sequence[Example]]
    """The first is what the question opens with, so it also fills fields that it does not show."""
    needs: Callable[[Form], Fetch | None] = lambda _form: None


def step(sentence: str, *lines: str | None) -> Html:
    """A step of the working. Its `lines` are mathematics, or tables."""
    shown = (one if isinstance(one, Html) else maths(one, "p") for one in lines if one)
    return tag("li", tag("p", sentence), shown)


def maths(text: str, element: str = "span") -> Html:
    """A line breaks before a sign, and not within a short bracket."""
    joined = re.sub(r"\([^()]{1,18}\)|[=≈+−×·÷≤≥<>] ", lambda m: m[0].replace(" ", "\xa0"), text)
    return tag(f"{element}.maths", numbers.with_relations(joined), translate="no")


def amount(label: str, value: Number, unit: Number | None = None) -> Finding:
    exact, about = exactly(value, EXACT_DIGITS), rounded(value, unit=unit)
    if exact == about or value == float("inf"):
        has_fraction = isinstance(value, Fraction) and 1 < value.denominator < 1000
        return Finding(label, value, about, _exact(str(value)) if has_fraction else "")
    return Finding(label, value, f"≈ {about}", _exact(exact) if exact else "")


def chance(label: str, value: Number) -> Finding:
    found = amount(label, value)
    if not 1e-6 <= value < 1:
        return found
    percent = numbers.percent(value) if value > 0.9999 else as_percent(value)
    return found._replace(text=f"{found.text} ({percent})")


def as_percent(share: Number) -> str:
    return numbers.with_percent_sign(rounded(100 * share, 6 if share > 0.9999 else DIGITS))


def interval(label: str, ends: tuple[float, float]) -> Finding:
    low, high = (rounded(end, DIGITS, 10 * (ends[1] - ends[0])) for end in ends)
    return Finding(label, ends, "≈ " + _("{low} to {high}", low=low, high=high))


def words(label: str, text: str, value: object = None) -> Finding:
    return Finding(label, value, text)


def _exact(text: str) -> str:
    return _("exactly {value}", value=text.replace("-", "\N{MINUS SIGN}"))
