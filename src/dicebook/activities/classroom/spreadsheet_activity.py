"""An activity that reads a spreadsheet, shows how, and lets a tap settle a row or a column."""

from base64 import b64decode
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import NO_FILES, Fetch, Work
from dicebook.spreadsheets.cells import Cells
from dicebook.spreadsheets.choices import MAX_COLUMNS, MAX_ROW, Choices
from dicebook.spreadsheets.sources import check_size, file_rows, is_workbook, naming, pasted_rows
from dicebook.spreadsheets.spreadsheet import Spreadsheet
from dicebook.wording.sentences import _


class Source(NamedTuple):
    """Pasted text or the bytes of a file, to be read again under each new choice."""

    name: str
    content: str | bytes

    @classmethod
    def of_file(cls, file: Memo) -> Self:
        return cls(file["name"], b64decode(file["content"]))

    def fetch(self) -> Work:
        """Wait for the package that reads it."""
        if isinstance(self.content, bytes):
            yield Fetch("openpyxl" if is_workbook(self.name) else "charset-normalizer", NO_FILES)

    def rows(self, of_dice: bool = True) -> Iterator[Cells]:
        if isinstance(self.content, str):
            return pasted_rows(self.content)
        return file_rows(self.content, self.name, of_dice)


class SpreadsheetActivity(Activity):
    """A subclass reads its `_spreadsheet` again under the choices that `_choose` is given."""

    _spreadsheet: Spreadsheet | None = None

    def _choose(self, **changes: Any) -> None:  # noqa: ANN401
        raise NotImplementedError

    def do_column(self, column: object) -> None:
        self._choose_columns({read_whole(column, _("Column"), 0, MAX_COLUMNS - 1)})

    def do_columns(self, _value: object) -> None:
        self._choose_columns(set())

    def do_skip(self, row: object) -> None:
        self._choose_row(row, keep=False)

    def do_keep(self, row: object) -> None:
        self._choose_row(row, keep=True)

    def do_row(self, row: object) -> None:
        """Take back what was chosen for a row."""
        self._choose_row(row, keep=None)

    def _choose_columns(self, toggled: set[int]) -> None:
        columns = set(self._spreadsheet.columns if self._spreadsheet else ()) ^ toggled
        self._choose(columns=tuple(sorted(columns)))

    def _choose_row(self, row: object, keep: bool | None) -> None:
        one = {read_whole(row, _("Row"), 1, MAX_ROW)}
        choices = self._spreadsheet.choices if self._spreadsheet else Choices()
        self._choose(
            skip_rows=choices.skip_rows | one if keep is False else choices.skip_rows - one,
            keep_rows=choices.keep_rows | one if keep else choices.keep_rows - one,
        )


def check_file(file: Memo, limit: int) -> None:
    """Refuse a file that is too large. Its field then sends the name and the size alone."""
    with naming(file["name"]):
        check_size(file["size"], limit)


def choices_memo(choices: Choices) -> Memo:
    return {
        "columns": choices.columns,
        "skip_rows": sorted(choices.skip_rows),
        "keep_rows": sorted(choices.keep_rows),
    }


def recall_choices(memo: Memo) -> Choices:
    columns = None if memo["columns"] is None else tuple(memo["columns"])
    rows = frozenset(memo["skip_rows"]), frozenset(memo["keep_rows"])
    return Choices(columns, *rows, memo.get("tally"))
