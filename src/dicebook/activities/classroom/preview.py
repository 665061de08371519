"""The first rows of a spreadsheet as they were read, and the question that it raises."""

from dicebook.activities.framework import controls
from dicebook.spreadsheets.cells import Row, clean_cell, column_name
from dicebook.spreadsheets.choices import BadCell, ColumnDoubt, Doubt, MeaningDoubt, RowDoubt
from dicebook.spreadsheets.spreadsheet import Spreadsheet
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _, listed, ngettext, paragraph

_ROWS_SHOWN = 7
_MOST_ROWS = 40
_SKIPPED_LISTED = 10
_LONGEST_CELL = 14


def preview(
    spreadsheet: Spreadsheet, caption: str, trouble: Refusal | None, whole: bool = False
) -> Content:
    """A tick marks each column that is read, and a line through it each row that is not.

    It shows the first rows, those that are not read, and the one that the `trouble` is about.
    """
    read, choices = {row.number for row in spreadsheet.body}, spreadsheet.choices
    skipped = [row.number for row in spreadsheet.head if row.number not in read]
    chosen = choices.skip_rows | choices.keep_rows
    shown = {row.number for row in spreadsheet.head[: _MOST_ROWS if whole else _ROWS_SHOWN]}
    asked = trouble.row if isinstance(trouble, RowDoubt | BadCell) else None
    shown |= {*skipped[:_SKIPPED_LISTED], *chosen, *filter(None, [asked])}
    filled = {i for row in spreadsheet.head for i, cell in enumerate(row.cells) if clean_cell(cell)}
    ticked = {*spreadsheet.columns, *spreadsheet.roles}
    columns = sorted(filled | ticked)

    def heading(column: int) -> Content:
        label = [
            tag("span", "✓" if column in ticked else None, aria_hidden=True),
            column_name(column),
        ]
        role = tag("small", spreadsheet.roles[column]) if column in spreadsheet.roles else None
        if column in ticked and column not in spreadsheet.columns:
            return tag("th", role, tag("span.fixed", label), scope="col")
        button = controls.button(label, "column", column, aria_pressed=column in ticked)
        return tag("th", role, button, scope="col")

    def line(row: Row) -> Content:
        number, is_read = str(row.number), row.number in read
        action = "row" if row.number in chosen else "skip" if is_read else "keep"
        name = _("Read row {row}", row=number)
        button = controls.button(
            number, action, number, kind="button.row-number", aria_pressed=is_read, aria_label=name
        )
        cells = (tag("td.read" if i in ticked else "td", _short(row.cell(i))) for i in columns)
        kind = "tr" + ".skipped" * (not is_read) + ".asked" * (row.number == asked)
        return tag(kind, tag("th", button, scope="row"), cells, data_key=number)

    cells = tag(
        "table.table.spreadsheet",
        tag("thead", tag("tr", tag("td"), map(heading, columns))),
        tag("tbody", (line(row) for row in spreadsheet.head if row.number in shown)),
        translate="no",
    )
    how = _("Tap a column's letter or a row's number to change what is read.")
    return [
        _answers(trouble, spreadsheet) if isinstance(trouble, Doubt) else None,
        tag("p.caption", paragraph(caption, how)),
        tag("div.scroll", cells, tabindex=0, role="group", aria_label=_("The first rows")),
        tag("p.hint", _skipped(skipped)) if skipped else None,
    ]


def _answers(doubt: Doubt, spreadsheet: Spreadsheet) -> Content:
    """The buttons that answer a question."""
    if isinstance(doubt, RowDoubt):
        row = str(doubt.row)
        return controls.row(
            controls.main_button(_("Skip row {row}", row=row), "skip", row),
            controls.button(_("Read it"), "keep", row),
        )
    if isinstance(doubt, ColumnDoubt):
        label = _("Read the ticked columns")
        return controls.row(
            controls.main_button(label, "columns", allowed=bool(spreadsheet.columns))
        )
    if isinstance(doubt, MeaningDoubt):
        return controls.row(
            controls.button(label, "meaning", place) for place, label in enumerate(doubt.meanings)
        )
    return controls.row(
        controls.button(_("They are throws"), "tally", 0),
        controls.button(_("They are counts"), "tally", 1),
    )


def _skipped(rows: list[int]) -> str:
    names = [*map(str, rows[:_SKIPPED_LISTED]), *["…"] * (len(rows) > _SKIPPED_LISTED)]
    return ngettext(
        "Row {rows} is not counted.", "Rows {rows} are not counted.", len(rows), rows=listed(names)
    )


def _short(cell: str) -> str:
    text = cell.strip()
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 1]}…"
