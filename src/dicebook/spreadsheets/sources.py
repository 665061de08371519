"""A class's throws or counts, from a file or from pasted text."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from dicebook.spreadsheets.cells import Cells
from dicebook.spreadsheets.choices import Choices, read_choices
from dicebook.spreadsheets.delimited import text_rows
from dicebook.spreadsheets.dice import MAX_THROWS, DiceSpreadsheet, too_many_throws
from dicebook.spreadsheets.spreadsheet import FIRST_ROWS
from dicebook.spreadsheets.tally import Kind
from dicebook.support.arguments import of_type
from dicebook.support.files import expanded
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import Throw
from dicebook.wording.sentences import _

MAX_BYTES = 100_000_000
SAMPLE = Path(__file__).with_name("sample.csv")

_ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".pdf", ".doc", ".docx")
_LINE_WITH_A_FACE = re.compile(r"[1-6１-６⚀-⚅][^\r\n]*")


def read_throws(
    path: str | os.PathLike[str],
    columns: str | None = None,
    *,
    skip_rows: Iterable[int] = (),
    keep_rows: Iterable[int] = (),
) -> list[Throw]:
    """Read up to 1,000,000 throws from the CSV, TSV or xlsx file at `path`.

    Each row is one throw: a column a die, or all dice in one cell. A row of more than 10 dice
    holds single rolls, and each is a throw of one die. Titles, a header, comments, empty rows and
    columns of names are passed over. A bad cell is named by its row and column.
    Without a header, every column that holds faces is taken for a die.

    A row or a column in doubt is refused by name. `columns`, like ``"C:G"`` or ``"B,D"``, says
    where the dice are. `skip_rows` leaves rows out and `keep_rows` reads them, numbered from 1.

    >>> len(read_throws(SAMPLE)), read_throws(SAMPLE, columns="B:C")[0]
    (600, (2, 5))
    """
    return throws_from_bytes(
        *file_contents(path), columns, skip_rows=skip_rows, keep_rows=keep_rows
    )


def throws_from_bytes(
    data: bytes,
    name: str,
    columns: str | None = None,
    *,
    skip_rows: Iterable[int] = (),
    keep_rows: Iterable[int] = (),
) -> list[Throw]:
    """Like `read_throws` with `columns`, `skip_rows` and `keep_rows`, for a file's `data`.

    The file's `name` tells its format.

    >>> throws_from_bytes(b"Name;Die 1;Die 2\\nAnna;5;3", "class.csv")
    [(3, 5)]
    """
    choices = read_choices(columns, skip_rows, keep_rows)
    with naming(name):
        return _throws(file_rows(data, name), choices)


def throws_from_text(
    text: str,
    columns: str | None = None,
    *,
    skip_rows: Iterable[int] = (),
    keep_rows: Iterable[int] = (),
) -> list[Throw]:
    """Like `read_throws` with `columns`, `skip_rows` and `keep_rows`, for pasted `text`.

    >>> throws_from_text("3 1 4\\n2 6 5")
    [(1, 3, 4), (2, 5, 6)]
    """
    return _throws(pasted_rows(text), read_choices(columns, skip_rows, keep_rows))


def read_counts(
    path: str | os.PathLike[str],
    columns: str | None = None,
    *,
    skip_rows: Iterable[int] = (),
    keep_rows: Iterable[int] = (),
    tally: bool | None = None,
) -> dict[Kind, int]:
    """How often each face or each `Pattern` came, from a tally; from throws, each face.

    A tally runs down a column, across a row, or has a row for each pupil. Its `columns` are those
    whose counts are added up. Where the numbers could be throws or counts, `tally` says which.
    `path`, `skip_rows` and `keep_rows` are as in `read_throws`.

    >>> sum(read_counts(SAMPLE).values())
    3000
    """
    choices, (data, name) = read_choices(columns, skip_rows, keep_rows, tally), file_contents(path)
    with naming(name):
        return DiceSpreadsheet(file_rows(data, name), choices, wants_counts=True).counts()


def counts_from_text(
    text: str,
    columns: str | None = None,
    *,
    skip_rows: Iterable[int] = (),
    keep_rows: Iterable[int] = (),
    tally: bool | None = None,
) -> dict[Kind, int]:
    """Like `read_counts` with `columns`, `skip_rows`, `keep_rows` and `tally`, for pasted `text`.

    >>> counts_from_text("5, 8, 9, 10, 12, 16")
    {1: 5, 2: 8, 3: 9, 4: 10, 5: 12, 6: 16}
    """
    choices = read_choices(columns, skip_rows, keep_rows, tally)
    return DiceSpreadsheet(pasted_rows(text), choices, wants_counts=True).counts()


def sample_throws() -> list[Throw]:
    """Simulated throws of five fair dice: 30 pupils, 20 each.

    >>> len(sample_throws())
    600
    """
    return throws_from_text(SAMPLE.read_text("utf-8"))


def _throws(rows: Iterable[Cells], choices: Choices) -> list[Throw]:
    if choices.columns is not None:
        choices = replace(choices, tally=False)
    spreadsheet = DiceSpreadsheet(rows, choices)
    if spreadsheet.tally and spreadsheet.tally.certain:
        raise Refusal(
            _(
                "This is a tally of counts, not a list of throws. Read it with {function}.",
                function="read_counts",
            )
        )
    return list(spreadsheet.throws())


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name in front of any refusal."""
    of_type(name, str, "name")
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            _("{file}: {problem}", file=name, problem=str(refusal))
        ) from refusal.__cause__


def file_contents(path: object) -> tuple[bytes, str]:
    """A file's bytes, up to just past the limit, and its name."""
    if not isinstance(path, str | os.PathLike):
        raise Refusal(_("Expected the path of a file, not {value}.", value=quoted(path)))
    try:
        with expanded(path).open("rb") as file:
            return file.read(MAX_BYTES + 1), Path(path).name
    except OSError as error:
        name, reason = repr(os.fspath(path)), str(error.strerror)
        raise Refusal(_("Cannot open {file}: {reason}.", file=name, reason=reason)) from error


def is_workbook(name: str) -> bool:
    """Whether a file of this name is read as a workbook and not as text."""
    return name.lower().endswith((".xlsx", ".xlsm"))


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    """Refuse a file of too many bytes."""
    if size > limit:
        raise Refusal(_("It is larger than the limit of {limit} bytes.", limit=limit))


def file_rows(data: bytes, name: str, of_dice: bool = True) -> Iterator[Cells]:
    """A file's rows one by one, so that an activity can read in slices."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise Refusal(_("Expected the bytes of a file, not {value}.", value=quoted(data)))
    check_size(len(data))
    # Both libraries are imported late, so that a browser loads only what the file needs.
    if is_workbook(name):
        from dicebook.spreadsheets.workbook import workbook_rows

        return workbook_rows(bytes(data), of_dice)
    if name.lower().endswith(_OTHER_FORMATS):
        raise Refusal(_("This format is not read. Save it as xlsx or CSV."))
    from charset_normalizer import from_bytes

    # Rows of digits look like noise beside prose, so no encoding is rejected as too messy.
    text = from_bytes(bytes(data), cp_isolation=_ENCODINGS, threshold=float("inf")).best()
    if text is None:
        raise Refusal(_("This is not a text file. Save it as xlsx or CSV."))
    return pasted_rows(str(text))


def pasted_rows(text: str, of_numbers: bool = False) -> Iterator[Cells]:
    """A text's rows one by one. In rows `of_numbers`, 15 is never a 1 and a 5."""
    if not isinstance(text, str):
        raise Refusal(_("Expected text with one throw a line, not {value}.", value=quoted(text)))
    if len(text) > MAX_BYTES:
        raise Refusal(
            _("The text is longer than the limit of {limit} characters.", limit=MAX_BYTES)
        )
    # Counting lines is far quicker than reading them.
    if any(islice(_LINE_WITH_A_FACE.finditer(text), MAX_THROWS + FIRST_ROWS, None)):
        raise Refusal(too_many_throws())
    return text_rows(text, of_numbers)
