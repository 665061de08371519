"""A class's own throws or counts against fair dice. The data never leaves the page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dicebook.activities.classroom.fairness_report import result, verdict
from dicebook.activities.classroom.preview import preview
from dicebook.activities.classroom.spreadsheet_activity import (
    Source,
    SpreadsheetActivity,
    check_file,
    choices_memo,
    recall_choices,
)
from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_switch, read_whole
from dicebook.activities.framework.work import Progress, Work
from dicebook.spreadsheets.cells import column_name
from dicebook.spreadsheets.choices import Choices, Doubt
from dicebook.spreadsheets.dice import DiceSpreadsheet
from dicebook.spreadsheets.sources import MAX_BYTES, SAMPLE, is_workbook, naming
from dicebook.spreadsheets.tally import Kind
from dicebook.statistics.fairness import Comparison, compare_counts, compare_faces, compare_patterns
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import Refusal
from dicebook.throws import FACES, Throw
from dicebook.wording.sentences import N_, _, all_of, ngettext, paragraph

_WORKBOOK_ROW_BYTES = 20
_MAX_TYPED_COUNT = 10**8


class FairnessTest(SpreadsheetActivity):
    """Compares throws or a tally, typed, pasted or in a file, with fair dice."""

    title = N_("Test your dice")

    def __init__(self) -> None:
        super().__init__(_("Paste your throws or a tally, choose a file, or try the sample."))
        self._take(None, {})

    def _take(self, source: Source | None, given: Memo, choices: Choices | None = None) -> None:
        """Old results never stay under new data, or under its refusal.

        `given` names the action that brought the data, with its value.
        """
        self._source, self._given, self._choices = source, given, choices or Choices()
        self._is_due = True
        self._spreadsheet: DiceSpreadsheet | None = None
        self._trouble: Refusal | None = None
        self._results: Content = None

    def memo(self) -> Memo:
        return {"given": self._given, "tally": self._choices.tally, **choices_memo(self._choices)}

    def recall(self, memo: Memo) -> None:
        for action, value in memo["given"].items():
            getattr(self, f"do_{action}")(value)
        if self._source:
            self._choices = recall_choices(memo)

    def settings(self) -> Settings:
        """The sample, or six typed counts. Pasted data can name pupils, and stays here."""
        if counts := self._given.get("counts"):
            return {"counts": ",".join(map(str, _read_counts(counts).values()))}
        return {"sample": "1"} if "sample" in self._given else {}

    def set_up(self, settings: Settings) -> None:
        given = self.known(settings, "sample", "counts")
        if read_switch(given.get("sample", 0), _("The simulated sample")):
            self.do_sample(None)
        if "counts" in given:
            if len(counts := given["counts"].split(",")) != len(FACES):
                raise Refusal(_("Each of the six faces needs a count."))
            self.do_counts(dict(zip(map(str, FACES), counts, strict=True)))

    @property
    def in_progress(self) -> bool:
        return bool(self._given) and "sample" not in self._given

    def do_paste(self, fields: Mapping[str, str]) -> None:
        if fields["throws"].strip():
            self._take(Source(_("Your data"), fields["throws"]), {"paste": fields})
        else:
            self._choose()

    def do_sample(self, _value: object) -> None:
        self._take(Source(_("The simulated sample"), SAMPLE.read_text("utf-8")), {"sample": None})

    def do_file(self, file: Mapping[str, Any]) -> None:
        self._take(None, {})
        check_file(file, MAX_BYTES)
        self._take(Source.of_file(file), {"file": file})

    def do_counts(self, fields: Mapping[str, str]) -> None:
        self._take(None, {})
        self._test_counts(_read_counts(fields), _("Your counts"))
        self._given = {"counts": fields}

    def do_tally(self, answer: object) -> None:
        self._choose(tally=bool(read_whole(answer, _("Choice"), 0, 1)), columns=None)

    def _choose(self, **changes: Any) -> None:  # noqa: ANN401
        if self._source is None:
            raise Refusal(_("Paste or type your throws first, or choose a file."))
        if "columns" in changes:  # they are those of what is on show
            changes.setdefault("tally", bool(self._spreadsheet and self._spreadsheet.tally))
        self._take(self._source, self._given, replace(self._choices, **changes))

    def work(self) -> Work:
        # Any later action ends the reading.
        source, is_due, self._is_due = self._source, self._is_due, False
        if source is None or not is_due:
            return
        self.message = _("Reading {source}…", source=source.name)
        yield from source.fetch()
        with naming(source.name):
            self._spreadsheet = spreadsheet = DiceSpreadsheet(source.rows(), self._choices)
            try:
                yield from self._test(spreadsheet, source)
            except Doubt as doubt:
                self._trouble = doubt
                self.message = _("{file}: {problem}", file=source.name, problem=doubt.question)
            except Refusal as trouble:
                self._trouble = trouble
                raise

    def _test(self, spreadsheet: DiceSpreadsheet, source: Source) -> Work:
        if spreadsheet.tally:
            self._test_counts(spreadsheet.counts(), source.name)
            return
        throws, lines = list[Throw](), _rough_row_count(source)
        for throw in spreadsheet.throws():
            throws.append(throw)
            yield Progress(len(throws) / max(lines, len(throws)))
        tests, note = {_("Faces"): compare_faces(throws)}, None
        try:
            tests[_("Patterns")] = compare_patterns(throws)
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
        tests = {_("Faces") if 1 in counts else _("Patterns"): compare_counts(counts)}
        read = ngettext(
            "{source}: a tally of {count} throw.",
            "{source}: a tally of {count} throws.",
            sum(counts.values()),
            source=name,
        )
        self._report(read, tests, name)

    def _report(
        self, read: str, tests: Mapping[str, Comparison], source: str, note: Content = None
    ) -> None:
        self._results = [[result(name, source, test) for name, test in tests.items()], note]
        verdicts = (
            _("{test}: {result}.", test=name, result=verdict(test)[0])
            for name, test in tests.items()
        )
        self.message = paragraph(read, *verdicts)

    def view(self) -> Content:
        pasted = controls.text_area(
            _("One throw a row, a pupil's single rolls in a row, or a tally"),
            name="throws",
            placeholder="3 1 4 1 5\n2 6 5 3 5",
        )
        return [
            controls.form(
                "paste",
                pasted,
                controls.row(
                    controls.submit(_("Test")), controls.button(_("Try the sample"), "sample")
                ),
            ),
            controls.spreadsheet_file("file", MAX_BYTES),
            fold(_("Or type six counts"), _count_boxes(), key="counts"),
            self.status(),
            self.progress(_("Reading")),
            self._as_read(self._spreadsheet) if self._spreadsheet else None,
            self._results,
        ]

    def _as_read(self, spreadsheet: DiceSpreadsheet) -> Content:
        if spreadsheet.tally:
            caption = _("Read as a tally. The ticked columns are the counts.")
        elif spreadsheet.holds_single_rolls:
            caption = _("Read as single rolls, since a row has more dice than any throw.")
        else:
            caption = _("Read as throws. The ticked columns are the dice.")
        rows = preview(spreadsheet, caption, self._trouble, whole=bool(spreadsheet.tally))
        may_hide = self._source and is_workbook(self._source.name)
        hint = tag("p.hint", _("Hidden rows and columns are read too.")) if may_hide else None
        return tag("div.as-read", rows, hint, data_key="as-read")


def _rough_row_count(source: Source) -> int:
    name, content = source
    if isinstance(content, str):
        return content.count("\n")
    return len(content) // _WORKBOOK_ROW_BYTES if is_workbook(name) else content.count(b"\n")


def _without_a_header(spreadsheet: DiceSpreadsheet) -> str | None:
    if spreadsheet.header.cells or spreadsheet.choices.columns is not None:
        return None
    return ngettext(
        "There is no header, so column {columns} was taken for the dice.",
        "There is no header, so columns {columns} were taken for the dice.",
        len(spreadsheet.columns),
        columns=all_of(map(column_name, spreadsheet.columns)),
    )


def _read_counts(fields: Mapping[str, str]) -> dict[Kind, int]:
    return {
        face: read_whole(fields[str(face)], _count_label(face), 0, _MAX_TYPED_COUNT)
        for face in FACES
    }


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
