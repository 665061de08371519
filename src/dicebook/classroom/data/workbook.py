"""The rows of an Excel workbook."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import openpyxl

from dicebook.classroom.data.cells import faces
from dicebook.classroom.data.sheet import FIRST_ROWS
from dicebook.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_UNPACKED_BYTES = 500_000_000
_EXCEL_ROWS = 2**20
# SyntaxError is the base of the XML parsers' errors.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    SyntaxError,
    TypeError,
    ValueError,
)


def workbook_rows(data: bytes, name: str) -> Iterator[list[str]]:
    """The rows of the one visible sheet that holds dice; formulas give their saved values."""
    try:
        with closing(_opened(data, name)) as book:
            sheets = [s for s in book.worksheets if s.sheet_state == "visible" and _has_dice(s)]
            if len(sheets) > 1:
                raise Refusal(
                    _(
                        "The sheets {names} all seem to hold dice. Put the throws on one sheet of "
                        "their own, or paste them.",
                        names=quoted([sheet.title for sheet in sheets]),
                    )
                )
            for sheet in sheets:
                yield from _rows(sheet)
    except Refusal:
        raise
    except _DAMAGE as error:
        raise Refusal(
            _(
                "{file} is not a readable xlsx file. Save it again as xlsx or CSV.",
                file=quoted(name),
            )
        ) from error


def _opened(data: bytes, name: str) -> openpyxl.Workbook:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(
                _(
                    "{file} unpacks to more than {limit} bytes.",
                    file=quoted(name),
                    limit=MAX_UNPACKED_BYTES,
                )
            )
    # Its warnings are about styles and extensions, which are not read.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)


def _has_dice(sheet: Any) -> bool:  # noqa: ANN401
    return any(faces(cell) for row in islice(_rows(sheet), FIRST_ROWS) for cell in row)


def _rows(sheet: Any) -> Iterable[list[str]]:  # noqa: ANN401
    # Some programs save a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    for row in islice(sheet.iter_rows(values_only=True), _EXCEL_ROWS):
        yield ["" if value is None else str(value) for value in row]
