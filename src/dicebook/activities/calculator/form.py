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
# 1 1/2, or nothing but numbers like 1 200.
_SPACED_NUMBER = re.compile(r"(?<![\d/.,])\d+ \d+/|^(?:\d{1,2} \d{3}(?:[.,]\d+)?(?:\s+|$))+$")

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
            least, *others = sorted(_values(self[field]), key=abs)
        # Nobody writes ten as 10.000, but 16.667 is a decimal.
        is_decimal = least.denominator > 1 and _has_decimal_mark(self[field])
        value = others[-1] if others and not is_decimal else least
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
        pieces = _pieces(self[field])
        if not 2 <= len(pieces) <= MAX_LIST:
            sentence = _(
                "Give from 2 to {limit} values. Put a semicolon between them if they have commas "
                "or spaces of their own.",
                limit=MAX_LIST,
            )
            raise Slip(field, sentence)
        return [self._listed(field, piece) for piece in pieces]

    def names(self, field: str, most: int) -> list[str]:
        """Two or more different ones."""
        with at(field):
            names = list(map(read_name, names_in(self[field])))
        if not 2 <= len(names) <= most:
            raise Slip(field, _("Give from 2 to {limit} names, with commas between.", limit=most))
        if twice := [name for name in names if names.count(name) > 1]:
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


def _has_decimal_mark(text: str) -> bool:
    return numbers.decimal_mark() in unicodedata.normalize("NFKC", text)


def _pieces(typed: str) -> list[str]:
    """A list's values, or none if a comma or a space might also belong to one of them."""
    text = unicodedata.normalize("NFKC", typed)
    if ";" in text:
        return [piece.strip() for piece in text.split(";") if piece.strip()]
    has_decimal_commas = numbers.decimal_mark() == ","
    if re.search(r",\s|、", text):
        pieces = re.split(r",\s|,$|、", text)
    elif "," in text and not has_decimal_commas:
        pieces = [] if re.fullmatch(r"\d{1,3},\d{3}", text) else text.split(",")
    else:
        pieces = [] if _SPACED_NUMBER.search(text) else text.split()
    pieces = [piece.strip() for piece in pieces if piece.strip()]
    unclear = r"^0\d|\s" if has_decimal_commas else r"^0\d|\s|,"
    return [] if any(re.search(unclear, piece) for piece in pieces) else pieces


def _values(text: str) -> list[Fraction]:
    """One for each way to take the marks in a number."""
    if not text:
        raise Refusal(_("Please type a number here."))
    found = number_readings(text)
    if any(rest or first.statement.relation for first, *rest in found):
        raise Refusal(_("Please give just one number or calculation here."))
    if found[0][0].statement.cut_off:
        raise Refusal(_("The dots leave the number open. Please give it as a fraction."))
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
    if fitting[1:] and not _has_decimal_mark(text):
        raise TwoMeanings(*(numbers.significant(one, grouped=False) for one in fitting[:2]))
    return value if value.denominator <= FINEST.denominator else float(value)
