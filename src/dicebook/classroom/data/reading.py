"""A class's throws, from a file or from pasted text."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from dicebook.classroom.data.delimited import text_rows
from dicebook.classroom.data.sheet import FIRST_ROWS, MAX_THROWS, throws_from_rows, too_many
from dicebook.refusal import Refusal, quoted
from dicebook.throws import Throw
from dicebook.wording.sentences import _

MAX_BYTES = 100_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".pdf", ".doc", ".docx")
_LINE_WITH_A_FACE = re.compile(r"[1-6１-６⚀-⚅][^\r\n]*")


def read_throws(path: str | os.PathLike[str]) -> list[Throw]:
    """Read up to 1,000,000 throws from a CSV, TSV or xlsx file.

    Each row is one throw: a column a die, or all dice in one cell. A title, a header, empty
    rows and a column of names may be there too. A bad cell is named by its row and column.

    >>> len(read_throws(Path(__file__).with_name("sample.csv")))
    600
    """
    if not isinstance(path, str | os.PathLike):
        raise Refusal(_("Expected the path of a file, not {value}.", value=quoted(path)))
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(
            _(
                "Cannot open {file}: {reason}.",
                file=repr(os.fspath(path)),
                reason=str(error.strerror),
            )
        ) from error
    return throws_from_bytes(data, Path(path).name)


def throws_from_bytes(data: bytes, name: str) -> list[Throw]:
    """Like `read_throws`, for the contents of a file called `name`.

    >>> throws_from_bytes(b"Name;Die 1;Die 2\\nAnna;5;3", "class.csv")
    [(3, 5)]
    """
    return list(stream_bytes(data, name))


def is_workbook(name: str) -> bool:
    """Whether a file of this name is read as a workbook and not as text."""
    return name.lower().endswith((".xlsx", ".xlsm"))


def stream_bytes(data: bytes, name: str) -> Iterator[Throw]:
    """A file's throws one by one, so that an activity can read in slices."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise Refusal(_("Expected the bytes of a file, not {value}.", value=quoted(data)))
    check_size(len(data), name)
    # Both libraries are imported late, so that a browser loads only what the file needs.
    if is_workbook(name):
        from dicebook.classroom.data.workbook import workbook_rows

        return throws_from_rows(workbook_rows(bytes(data), name))
    if name.lower().endswith(_OTHER_FORMATS):
        raise Refusal(
            _("{file} is in a format that is not read. Save it as xlsx or CSV.", file=quoted(name))
        )
    from charset_normalizer import from_bytes

    # A sheet of digits looks like noise beside prose, so no reading is rejected as too messy.
    text = from_bytes(bytes(data), cp_isolation=_ENCODINGS, threshold=float("inf")).best()
    if text is None:
        raise Refusal(_("{file} is not a text file. Save it as xlsx or CSV.", file=quoted(name)))
    return stream_text(str(text))


def check_size(size: int, name: str) -> None:
    """Refuse a file of too many bytes."""
    if size > MAX_BYTES:
        raise Refusal(
            _(
                "{file} is larger than the limit of {limit} bytes.",
                file=quoted(name),
                limit=MAX_BYTES,
            )
        )


def throws_from_text(text: str) -> list[Throw]:
    """Like `read_throws`, for cells pasted from a spreadsheet or typed.

    >>> throws_from_text("3 1 4\\n2 6 5")
    [(1, 3, 4), (2, 5, 6)]
    """
    return list(stream_text(text))


def stream_text(text: str) -> Iterator[Throw]:
    """A text's throws one by one."""
    if not isinstance(text, str):
        raise Refusal(_("Expected text with one throw a line, not {value}.", value=quoted(text)))
    if len(text) > MAX_BYTES:
        raise Refusal(
            _("The text is longer than the limit of {limit} characters.", limit=MAX_BYTES)
        )
    # Counting lines is far quicker than reading them.
    if any(islice(_LINE_WITH_A_FACE.finditer(text), MAX_THROWS + FIRST_ROWS, None)):
        raise Refusal(too_many())
    return throws_from_rows(text_rows(text))


def sample_throws() -> list[Throw]:
    """Simulated throws of five fair dice: 30 pupils, 20 each.

    >>> len(sample_throws())
    600
    """
    return throws_from_text(Path(__file__).with_name("sample.csv").read_text("utf-8"))
