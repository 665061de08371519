"""What one cell of a spreadsheet says."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dicebook.support.refusal import Refusal
from dicebook.throws import FACES, MAX_DICE, Throw, parse, split_faces

_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")
_GROUPED_FACES = re.compile(r"[1-6]{2,3}(\.[1-6]{3})+")
_SCIENTIFIC = re.compile(r"[1-6]([.,][0-9]+)?[eE]\+0?[0-9]")
_PLAIN = str.maketrans(
    "０１２３４５６７８９①②③④⑤⑥", "0123456789123456", "\u200b\u200e\u200f\u2060\ufeff"
)
_ONE_NUMBER = re.compile(r"\d*[.,/]?\d+%?")
_CODE = re.compile(r"([^\W\d_]+\d\d?)+")
_DATES = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%m月%d日", "%d.%m.", "%d-%b", "%b-%y"),
    *(f"%d{mark}%m{mark}{year}" for mark in "./-" for year in ("%Y", "%y")),
    *("%m/%d/%Y", "%m/%d/%y", "%H:%M:%S", "%H:%M"),
]
_COUNT = re.compile(r"\d{1,12}|\d{1,3}([,.' ]\d{3}){1,3}")
_COMMENT = re.compile(r"\s*(#+|//)(\s*[^\W\d_]|\s+\S)")
_FORMULA_ERROR = re.compile(r"\s*#([A-ZÄÖÜ/0]+[!?]|N/A|NV)")
# A number up to 6 that is formatted as a date falls in the spreadsheets' first year.
_FIRST_YEARS = ("1899", "1900", "1904")

Cells: TypeAlias = Sequence[str]


class DateCell(str):
    """A workbook's cell that is formatted as a date or a time."""


class DecimalCell(str):
    """A workbook's number, whose point is a decimal point in any language."""


class FormulaCell(str):
    """A workbook's formula whose value was not saved."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: Cells

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        return max((place for place, cell in enumerate(self.cells, 1) if cell.strip()), default=0)


def clean_cell(cell: str) -> str:
    """The cell without stray spaces or a number format: 3.0 is 3, and 33.355 is 33355."""
    text = cell.translate(_PLAIN).strip()
    if _GROUPED_FACES.fullmatch(text):
        return text.replace(".", "")
    if _SCIENTIFIC.fullmatch(text):
        text = str(float(text.replace(",", ".")))
    return _ZERO_DECIMALS.sub("", text)


@lru_cache(maxsize=2**16)
def faces(cell: str) -> Throw:
    """The dice in a cell, or none if it holds anything else."""
    try:
        # 3/12/26 and 12:15 are no throws, but 3.5. is one.
        return () if re.search(r"\d\d", cell) and is_date(cell) else parse(clean_cell(cell))
    except Refusal:
        return ()


def rolls(cell: str) -> Throw:
    """Like `faces`, but a cell may also hold more single rolls than any throw has dice."""
    if (throw := faces(cell)) or len(cell) <= MAX_DICE:
        return throw
    try:
        signs = split_faces(clean_cell(cell), by_digit=True)
    except Refusal:
        return ()
    is_run = len(signs) > MAX_DICE and set(signs) <= set(map(str, FACES))
    return tuple(map(int, signs)) if is_run else ()


def is_numeric(cell: str) -> bool:
    """Whether a cell holds dice, or may have been meant to: 7 and 3335x, but not d10 or a date."""
    if isinstance(cell, DateCell):
        return cell.startswith(_FIRST_YEARS)
    if isinstance(cell, FormulaCell) or rolls(cell):
        return True
    mostly_digits = sum(map(str.isdigit, cell)) > sum(map(str.isalpha, cell))
    return mostly_digits and not _CODE.fullmatch(cell.strip()) and not is_date(cell)


def is_date(cell: str) -> bool:
    """Whether a cell starts with a date or a time, as spreadsheets and forms write them."""
    text = unicodedata.normalize("NFKC", cell[:40]).strip()
    return isinstance(cell, DateCell) or _is_date(re.split(r"[T\s]|, ", text)[0])


@lru_cache(maxsize=2**12)
def _is_date(word: str) -> bool:
    for pattern in () if _ONE_NUMBER.fullmatch(word) else _DATES:
        with suppress(ValueError):
            # Without a year, Python warns.
            year = "" if "y" in pattern.lower() else " %Y"
            return bool(datetime.strptime(word + year.replace("%Y", "2000"), pattern + year))
    return False


def count_in(cell: str) -> int | None:
    """The whole number in a cell, if it holds one: 12, 12.0 or 3,246."""
    text = unicodedata.normalize("NFKC", cell.translate(_PLAIN)).strip()
    text = text if _COUNT.fullmatch(text) else _ZERO_DECIMALS.sub("", text)
    return int(re.sub(r"\D", "", text)) if _COUNT.fullmatch(text) else None


def is_comment(cells: Cells) -> bool:
    """Whether a row starts like a remark. A spreadsheet's #N/A or #WERT! does not."""
    return bool(cells and _COMMENT.match(cells[0]) and not _FORMULA_ERROR.match(cells[0]))


def column_name(index: int) -> str:
    """A column as a spreadsheet calls it: A for 0, AA for 26."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
