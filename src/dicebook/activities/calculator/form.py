"""A question's fields, and what the reader has typed into them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from dicebook.activities.calculator.writing import short
from dicebook.answers.readings import TwoMeanings, number_readings
from dicebook.statistics.tree import read_name
from dicebook.support.refusal import Refusal, quoted
from dicebook.support.totals import is_total
from dicebook.wording import numbers
from dicebook.wording.sentences import _, paragraph

MAX_LIST = 1000
LARGEST = 10**12
FINEST = Fraction(1, 10**9)

Typed: TypeAlias = Mapping[str, str]
Number: TypeAlias = Fraction | float


class Field(NamedTuple):
    """A line of text, or a list of `options` to choose from."""

    name: str
    label: str
    options: Mapping[str, str] | None = None
    wide: bool = False


class Grid(NamedTuple):
    """Fields in rows and columns. Each row starts with its name, and None leaves a cell out."""

    caption: str
    header: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Field | None]]]

    @property
    def fields(self) -> list[Field]:
        return [cell for _name, cells in self.rows for cell in cells if cell]


class Slip(Refusal):
    """A mistake that belongs at one `field`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def at(field: str) -> Iterator[None]:
    """Whatever is refused within is a slip at this field."""
    try:
        yield
    except Refusal as refusal:
        raise (refusal if isinstance(refusal, Slip) else Slip(field, str(refusal))) from None


def names_in(text: str) -> list[str]:
    return [name for part in re.split("[,;、，；]", text) if (name := " ".join(part.split()))]


class Form:
    """Reads each field as the answer boxes would, or raises a `Slip`."""

    def __init__(self, typed: Typed) -> None:
        self._typed = typed

    def __getitem__(self, field: str) -> str:
        return self._typed.get(field, "").strip()

    def whole(self, field: str, low: int, high: int) -> int:
        with at(field):
            # Nobody writes ten as 10.000.
            value = max(_values(self[field]), key=abs)
        if value.denominator != 1 or not low <= value <= high:
            sentence = _("This must be a whole number from {low} to {high}.", low=low, high=high)
            raise Slip(field, sentence)
        return int(value)

    def exact(
        self, field: str, low: Fraction | int = -LARGEST, high: Fraction | int = LARGEST
    ) -> Fraction:
        """A number that has to be a plain fraction."""
        if not isinstance(value := self.number(field, low, high), Fraction):
            raise Slip(field, _("Please give a fraction, or a decimal of up to nine places."))
        return value

    def number(
        self, field: str, low: Fraction | int = -LARGEST, high: Fraction | int = LARGEST
    ) -> Number:
        with at(field):
            return _number(self[field], low, high)

    def positive(self, field: str, high: int = LARGEST) -> Number:
        return self.number(field, FINEST, high)

    def chance(self, field: str) -> Number:
        """0, 1, or a `share`."""
        value = self.number(field, 0, 1)
        return value if value in (0, 1) else self.share(field)

    def share(self, field: str) -> Number:
        """A chance that is neither 0 nor 1."""
        value = self.number(field, 0, 1)
        if min(value, 1 - value) < FINEST:
            raise Slip(field, _("This must lie between 0 and 1, at least a billionth from both."))
        return value

    def values(self, field: str) -> list[Number]:
        """A list. If it has semicolons, only they separate."""
        text = unicodedata.normalize("NFKC", self[field])
        pieces = re.split(";" if ";" in text else r"\s*(?:,\s|,$|、|\s)", text)
        pieces = [piece.strip() for piece in pieces if piece.strip()]
        has_other_commas = ";" not in text and _decimal_mark() != ","
        if has_other_commas and len(pieces) == 1 and pieces[0].count(",") > 1:
            pieces = pieces[0].split(",")
        # Neither 1 000 nor 1,000 may become two values.
        is_unclear = any(re.match(r"0\d", p) or (has_other_commas and "," in p) for p in pieces)
        if is_unclear or not 2 <= len(pieces) <= MAX_LIST:
            sentence = _(
                "Give from 2 to {limit} values. Put a semicolon between them if they have commas "
                "or spaces of their own.",
                limit=MAX_LIST,
            )
            raise Slip(field, sentence)
        return [self._listed(field, piece) for piece in pieces]

    def names(self, field: str, most: int, taken: Sequence[str] = ()) -> list[str]:
        """Two or more, unlike each other and those that are `taken`."""
        with at(field):
            names = list(map(read_name, names_in(self[field])))
        if not 2 <= len(names) <= most:
            raise Slip(field, _("Give from 2 to {limit} names, with commas between.", limit=most))
        if twice := [name for name in names if [*names, *taken].count(name) > 1]:
            raise Slip(field, _("{name} stands twice. Rename one.", name=quoted(twice[0])))
        if total := next(filter(is_total, names), None):
            sentence = _(
                "Leave out {name}. The table works out its own totals.", name=quoted(total)
            )
            raise Slip(field, sentence)
        return names

    @staticmethod
    def _listed(field: str, piece: str) -> Number:
        try:
            return _number(piece, -LARGEST, LARGEST)
        except Refusal as refusal:
            which = _("One of the values is {value}.", value=quoted(piece))
            raise Slip(field, paragraph(which, str(refusal))) from None


def _decimal_mark() -> str:
    return numbers.decimal(0, 1)[1]


def _values(text: str) -> list[Fraction]:
    """One for each way to take the marks in a number."""
    if not text:
        raise Refusal(_("Please type a number here."))
    found = number_readings(text)
    if any(rest or first.statement.relation for first, *rest in found):
        raise Refusal(_("Please give just one number or calculation here."))
    return list(dict.fromkeys(part.values[0] for [part] in found))


def _number(text: str, low: Fraction | int, high: Fraction | int) -> Number:
    """A fraction, unless it is too long to be meant as one, like the value of √2."""
    if not (fitting := [value for value in _values(text) if low <= value <= high]):
        sentence = _(
            "This must be a number from {low} to {high}.", low=short(low), high=short(high)
        )
        is_percentage = high == 1 and "%" not in text and 1 < _values(text)[0] <= 100
        hint = _("For a percentage, add the sign %.") if is_percentage else None
        raise Refusal(paragraph(sentence, hint))
    value = min(fitting, key=abs)
    if fitting[1:] and _decimal_mark() not in unicodedata.normalize("NFKC", text):
        raise TwoMeanings(*(numbers.significant(one, grouped=False) for one in fitting[:2]))
    return value if value.denominator <= FINEST.denominator else float(value)
