"""A class's own throws or counts against fair dice. The data never leaves the page."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from dicebook import classroom
from dicebook.activities.classroom.fairness_report import result, verdict
from dicebook.activities.classroom.preview import preview
from dicebook.activities.classroom.spreadsheet_activity import (
    SpreadsheetActivity,
    choices_memo,
    recall_choices,
)
from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import NO_FILES, Fetch, Progress, Work
from dicebook.spreadsheets.cells import Cells, column_name
from dicebook.spreadsheets.choices import Choices, Doubt
from dicebook.spreadsheets.dice import DiceSpreadsheet
from dicebook.spreadsheets.sources import (
    SAMPLE,
    check_size,
    file_rows,
    is_workbook,
    naming,
    package_for,
    pasted_rows,
)
from dicebook.spreadsheets.tally import Kind
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import Refusal
from dicebook.throws import FACES, Throw
from dicebook.wording.sentences import N_, _, all_of, ngettext, paragraph

_WORKBOOK_ROW_BYTES = 20
_MAX_TYPED_COUNT = 10**8


@dataclass(frozen=True)
class _Source:
    """Data that can be read again under other `choices`."""

    name: str
    rows: Callable[[], Iterable[Cells]]
    rough_count: int
    package: str | None = None
    choices: Choices = Choices()  # noqa: RUF009


class FairnessTest(SpreadsheetActivity):
    """Compares throws or a tally, typed, pasted or in a file, with fair dice."""

    title = N_("Test your dice")

    def __init__(self) -> None:
        super().__init__(_("Paste your throws or a tally, choose a file, or try the sample."))
        self._take(None, {})

    def _take(self, source: _Source | None, given: Memo) -> None:
        """Old results never stay under new data, or under its refusal.

        `given` names the action that brought the data, with its value.
        """
        self._source, self._given, self._due = source, given, source is not None
        self._spreadsheet: DiceSpreadsheet | None = None
        self._trouble: Refusal | None = None
        self._results: Content = None

    def _take_text(self, name: str, text: str, given: Memo) -> None:
        self._take(_Source(name, partial(pasted_rows, text), text.count("\n")), given)

    def memo(self) -> Memo:
        choices = self._source.choices if self._source else Choices()
        return {"given": self._given, "tally": choices.tally, **choices_memo(choices)}

    def recall(self, memo: Memo) -> None:
        for action, value in memo["given"].items():
            getattr(self, f"do_{action}")(value)
        if self._source:
            self._take(replace(self._source, choices=recall_choices(memo)), self._given)

    def do_paste(self, fields: Mapping[str, str]) -> None:
        if fields["throws"].strip():
            self._take_text(_("Your data"), fields["throws"], {"paste": fields})
        elif self._source:
            self._take(self._source, self._given)
        else:
            raise Refusal(_("Paste or type your throws first, or choose a file."))

    def do_sample(self, _value: object) -> None:
        self._take_text(_("The simulated sample"), SAMPLE.read_text("utf-8"), {"sample": None})

    def do_file(self, file: Mapping[str, Any]) -> None:
        name = file["name"]
        self._take(None, {})
        with naming(name):
            check_size(file["size"])
        data = b64decode(file["content"])
        rows = len(data) // _WORKBOOK_ROW_BYTES if is_workbook(name) else data.count(b"\n")
        self._take(
            _Source(name, partial(file_rows, data, name), rows, package_for(name)), {"file": file}
        )

    def do_counts(self, fields: Mapping[str, str]) -> None:
        self._take(None, {})
        counts = (
            read_whole(fields[str(face)], _count_label(face), 0, _MAX_TYPED_COUNT) for face in FACES
        )
        self._test_counts(dict(zip(FACES, counts, strict=True)), _("Your counts"))
        self._given = {"counts": fields}

    def do_tally(self, answer: object) -> None:
        self._choose(tally=bool(read_whole(answer, _("Choice"), 0, 1)), columns=None)

    def _choose(self, **changes: Any) -> None:  # noqa: ANN401
        if self._source is None:
            raise Refusal(_("Paste or type your throws first, or choose a file."))
        if "columns" in changes:  # they are those of what is on show
            changes.setdefault("tally", bool(self._spreadsheet and self._spreadsheet.tally))
        choices = replace(self._source.choices, **changes)
        self._take(replace(self._source, choices=choices), self._given)

    def work(self) -> Work:
        # Any later action ends the reading.
        source, due, self._due = self._source, self._due, False
        if source is None or not due:
            return
        self.message = _("Reading {source}…", source=source.name)
        if source.package:
            yield Fetch(source.package, NO_FILES)
        with naming(source.name):
            self._spreadsheet = spreadsheet = DiceSpreadsheet(source.rows(), source.choices)
            try:
                yield from self._test(spreadsheet, source)
            except Doubt as doubt:
                self._trouble = doubt
                self.message = _("{file}: {problem}", file=source.name, problem=doubt.question)
            except Refusal as trouble:
                self._trouble = trouble
                raise

    def _test(self, spreadsheet: DiceSpreadsheet, source: _Source) -> Work:
        if spreadsheet.tally:
            self._test_counts(spreadsheet.counts(), source.name)
            return
        throws: list[Throw] = []
        for throw in spreadsheet.throws():
            throws.append(throw)
            yield Progress(len(throws) / max(source.rough_count, len(throws)))
        tests, note = {_("Faces"): classroom.compare_faces(throws)}, None
        try:
            tests[_("Patterns")] = classroom.compare_patterns(throws)
        except Refusal as reason:
            note = tag("p.hint", paragraph(_("Patterns are not compared."), str(reason)))
        size = ngettext("{count} die", "{count} dice", len(throws[0]))
        read = ngettext(
            "{source}: {count} throw of {dice}.",
            "{source}: {count} throws of {dice}.",
            len(throws),
            source=source.name,
            dice=size,
        )
        self._report(paragraph(read, _without_a_header(spreadsheet)), tests, source.name, note)

    def _test_counts(self, counts: Mapping[Kind, int], name: str) -> None:
        if not any(counts.values()):
            raise Refusal(_("Every count is 0, so there is nothing to test."))
        tests = {_("Faces") if 1 in counts else _("Patterns"): classroom.compare_counts(counts)}
        read = ngettext(
            "{source}: a tally of {count} throw.",
            "{source}: a tally of {count} throws.",
            sum(counts.values()),
            source=name,
        )
        self._report(read, tests, name)

    def _report(
        self,
        read: str,
        tests: Mapping[str, "classroom.Comparison"],
        source: str,
        note: Content = None,
    ) -> None:
        self._results = [[result(name, source, test) for name, test in tests.items()], note]
        verdicts = (
            _("{test}: {result}.", test=name, result=verdict(test)[0])
            for name, test in tests.items()
        )
        self.message = paragraph(read, *verdicts)

    def view(self) -> Content:
        pasted = controls.text_area(
            _("One throw a row, or a tally"), name="throws", placeholder="3 1 4 1 5\n2 6 5 3 5"
        )
        spreadsheet = self._spreadsheet
        hidden_rows = spreadsheet and self._source and is_workbook(self._source.name)
        return [
            controls.form(
                "paste",
                pasted,
                controls.row(
                    controls.submit(_("Test")), controls.button(_("Try the sample"), "sample")
                ),
            ),
            controls.table_file("file", classroom.MAX_BYTES),
            fold(_("Or type six counts"), _count_boxes(), key="counts"),
            self.status(),
            self.progress(_("Reading")),
            tag(
                "div.as-read",
                preview(
                    spreadsheet, _caption(spreadsheet), self._trouble, whole=bool(spreadsheet.tally)
                ),
                tag("p.hint", _("Hidden rows and columns are read too.")) if hidden_rows else None,
                data_key="as-read",
            )
            if spreadsheet
            else None,
            self._results,
        ]


def _caption(spreadsheet: DiceSpreadsheet) -> str:
    if spreadsheet.tally:
        return _("Read as a tally. The ticked columns are the counts.")
    return _("Read as throws. The ticked columns are the dice.")


def _without_a_header(spreadsheet: DiceSpreadsheet) -> str | None:
    if spreadsheet.header.cells or spreadsheet.choices.columns is not None:
        return None
    return ngettext(
        "There is no header, so column {columns} was taken for the dice.",
        "There is no header, so columns {columns} were taken for the dice.",
        len(spreadsheet.columns),
        columns=all_of(map(column_name, spreadsheet.columns)),
    )


def _count_label(face: int) -> str:
    return _("Count of {face}s", face=face)


def _count_boxes() -> Content:
    boxes = (
        controls.text_field(
            dice.small([face]), name=face, inputmode="numeric", aria_label=_count_label(face)
        )
        for face in FACES
    )
    return controls.form("counts", tag("div.counts", boxes), controls.submit(_("Test the counts")))
