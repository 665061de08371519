"""The teacher's homework: set it, print it, mark it, or export it. Nothing leaves the page."""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from dicebook.activities.classroom import homework_forms as forms
from dicebook.activities.classroom.homework_entry import HomeworkEntry, homework_of
from dicebook.activities.classroom.marks_report import as_read, report
from dicebook.activities.classroom.spreadsheet_activity import (
    Source,
    SpreadsheetActivity,
    check_file,
)
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import NO_FILES, Fetch, Pause, Progress, Work
from dicebook.classroom.homework import paper
from dicebook.classroom.homework.handed_in import MAX_ANSWER_BYTES, AnswerSpreadsheet
from dicebook.classroom.homework.homework import (
    MAX_VARIANTS,
    Homework,
    find_answers,
    mark_answers,
    paper_of,
)
from dicebook.classroom.homework.marks import Marks
from dicebook.classroom.problems.families import CHAPTERS, VERSIONS
from dicebook.play.saving import MAX_LENGTH
from dicebook.spreadsheets.choices import Choices
from dicebook.spreadsheets.sources import check_size, naming
from dicebook.support.arguments import chosen_word, one_of
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import N_, _, ngettext, paragraph, translate

_STEPS = {"set": N_("Set"), "print": N_("Print"), "mark": N_("Mark"), "moodle": N_("Moodle")}
# The rest of a record is left for later homeworks' choices and rulings.
_ROOM = MAX_LENGTH * 9 // 10


class HomeworkDesk(SpreadsheetActivity):
    """Sets, prints and marks a list of `classroom.Homework`, and exports their question banks."""

    title = N_("Homework")
    private = True

    def __init__(self) -> None:
        self._step, self._chapters = "set", frozenset[int]()
        self._entries: Mapping[int, HomeworkEntry] = {}
        self._made = 0
        # Answers from a record of version 2 that named no homework.
        self._loose: Memo = {}
        self._show(None)
        self._errand: Work | None = None
        self._product: Content = None
        self._downloads = count()
        super().__init__(_("Choose the chapters, and fill in the rest."))

    @property
    def homework(self) -> Homework | None:
        return self._shown.homework if self._shown else None

    def _show(self, entry: HomeworkEntry | None, undo: HomeworkEntry | None = None) -> None:
        """New answers are only shown, and replace those in the list once they can be marked."""
        self._shown, self._undo = entry, undo
        self._spreadsheet: AnswerSpreadsheet | None = None
        self.marks: Marks | None = None

    def _store(self, entry: HomeworkEntry) -> None:
        self._entries = dict(sorted({**self._entries, entry.number: entry}.items()))
        self._shown = entry

    def settings(self) -> Settings:
        """Only the chapters. The secret word, the names and the answers never leave the device."""
        chapters = ",".join(map(str, sorted(self._chapters)))
        return {"chapters": chapters} if chapters else {}

    def set_up(self, settings: Settings) -> None:
        typed = self.known(settings, "chapters")["chapters"].split(",")
        self._chapters = frozenset(read_whole(one, _("Chapter"), 1, CHAPTERS) for one in typed)
        self.do_edit(None)

    @property
    def in_progress(self) -> bool:
        return bool(self._entries)

    @property
    def holds_work(self) -> bool:
        return self.in_progress or bool(self._chapters)

    def do_chapter(self, chapter: object) -> None:
        self._chapters ^= {read_whole(chapter, _("Chapter"), 1, CHAPTERS)}
        self.do_edit(None)

    def do_edit(self, _value: object) -> None:
        """What is printed and marked must follow from the choices on show."""
        self._step = "set"
        self._show(None)
        self.message = _("When all is as you want it, make the homework.")

    def do_set(self, fields: Mapping[str, str]) -> None:
        homework = homework_of(self._chapters, fields, max(VERSIONS))
        same = next((old for old in self._entries.values() if old.is_continued_by(homework)), None)
        entry = same or HomeworkEntry(self._made, homework, fields)
        self._store(replace(entry, homework=homework, typed=fields))
        self._made += same is None
        self._open(self._current(), "print")

    def do_open(self, number: object) -> None:
        entry = one_of(str(number), {str(n): one for n, one in self._entries.items()}, "homework")
        self._open(entry, "print" if self._step == "set" else self._step)

    def _open(self, entry: HomeworkEntry, step: str) -> None:
        self._show(entry)
        self.do_step(step if entry.homework.names else "moodle")

    def do_names(self, names: str) -> None:
        entry = self._entries[self._current().number]
        typed = {**entry.typed, "names": names}
        homework = homework_of(entry.homework.chapters, typed, entry.homework.version)
        self._store(replace(entry, homework=homework, typed=typed))
        self._open(self._current(), self._step)
        self._undo = entry

    def do_delete(self, _value: object) -> None:
        gone = self._entries[self._current().number]
        self._entries = {number: one for number, one in self._entries.items() if one is not gone}
        for entry in [one for one in self._entries.values() if not one.has_room]:
            self._store_if_room(entry)
        self._step, self.message = "set", _("Deleted: {homework}.", homework=gone.label)
        self._show(None, undo=gone)

    def do_undo(self, _value: object) -> None:
        if self._undo is None:
            raise Refusal(_("There is nothing to undo."))
        self._store_if_room(self._undo)
        self._open(self._current(), "print" if self._step == "set" else self._step)

    def _store_if_room(self, entry: HomeworkEntry) -> None:
        """One large spreadsheet must not keep the whole list from being saved."""
        self._store(replace(entry, has_room=True))
        if len(json.dumps(self.memo())) > _ROOM:
            self._store(replace(entry, has_room=False))

    def do_step(self, step: object) -> None:
        step = chosen_word(step, _STEPS, "step")
        if step == "set":
            self.message = _("Other choices make a new homework, beside the earlier ones.")
        elif step == "moodle":
            self.message = repr(self._current().homework)
        else:
            size = len(self._for_a_class().names)
            ready = ngettext("There is {count} sheet.", "There are {count} sheets.", size)
            self.message = paragraph(ready, repr(self.homework))
        self._step, self.marks = step, None

    def do_paper(self, which: object) -> None:
        homework, which = self._for_a_class(), chosen_word(which, ("sheets", "key"), "paper")
        self._errand = self._print(homework, is_key=which == "key")

    def do_paste(self, fields: Mapping[str, str]) -> None:
        self._for_a_class()
        if not fields["answers"].strip():
            raise Refusal(_("Paste the answers first, or choose a file."))
        check_size(len(fields["answers"]), MAX_ANSWER_BYTES)
        self._try({"text": fields["answers"]})

    def do_file(self, file: Mapping[str, Any]) -> None:
        self._for_a_class()
        check_file(file, MAX_ANSWER_BYTES)
        self._try({"name": file["name"], "content": file["content"]})

    def do_loose(self, _value: object) -> None:
        self._for_a_class()
        self._try(self._loose)

    def _try(self, answers: Memo) -> None:
        entry = self._entries[self._current().number]
        self._step = "mark"
        self._show(
            replace(entry, answers=answers, choices=Choices()), entry if entry.answers else None
        )

    def _choose(self, **changes: Any) -> None:  # noqa: ANN401
        entry = self._current()
        if not entry.answers:
            raise Refusal(_("Paste the answers first, or choose a file."))
        self._show(replace(entry, choices=replace(entry.choices, **changes)), self._undo)

    def do_settle(self, ruling: str | Mapping[str, str]) -> None:
        """A query's key with one of its options, or with none to open it again."""
        if self._spreadsheet is None or self._spreadsheet.doubt:
            raise Refusal(_("Paste the answers first, or choose a file."))
        given = dict([ruling.partition(" ")[::2]] if isinstance(ruling, str) else ruling.items())
        rulings = {
            key: value for key, value in {**self._current().rulings, **given}.items() if value
        }
        self._store(replace(self._current(), rulings=rulings))
        self.marks = self._undo = None

    def do_spreadsheet(self, _value: object) -> None:
        if self.marks is None:
            raise Refusal(_("Paste the answers first, or choose a file."))
        self._errand = self._offer("marks.xlsx", self.marks.xlsx, "openpyxl")

    def do_moodle(self, fields: Mapping[str, str]) -> None:
        variants = read_whole(fields["variants"], _("Questions of each kind"), 1, MAX_VARIANTS)
        bank = partial(self._current().homework.moodle_xml, variants)
        self._errand = self._offer("five-dice-moodle.xml", lambda: bank().encode())

    def _current(self) -> HomeworkEntry:
        if self._shown is None:
            raise Refusal(_("Make the homework first."))
        return self._shown

    def _for_a_class(self) -> Homework:
        if not self._current().homework.names:
            raise Refusal(_("Give the students' names first."))
        return self._current().homework

    def work(self) -> Work:
        errand, self._errand, self._product = self._errand, None, None
        if errand:
            yield from errand
        if self.homework is None:
            return
        for done, name in enumerate(self.homework.names):
            self.homework.sheet(name)
            yield Progress(done / len(self.homework.names))
        if self._step == "mark" and self._current().answers and self.marks is None:
            yield from self._mark(self._current())

    def _mark(self, entry: HomeworkEntry) -> Work:
        answers, homework = entry.answers, entry.homework
        if self._spreadsheet is None:
            source = Source("", answers["text"]) if "text" in answers else Source.of_file(answers)
            yield from source.fetch()
            with naming(source.name) if source.name else nullcontext():
                rows = source.rows(of_dice=False)
                self._spreadsheet = find_answers(homework, rows, entry.choices)
        if self._spreadsheet.doubt:
            self.message = self._spreadsheet.doubt.question
            return
        self.marks = mark_answers(homework, self._spreadsheet, entry.rulings)
        if entry is not self._entries[entry.number]:
            self._loose = {} if answers is self._loose else self._loose
            self._store_if_room(entry)
        self.message = _(
            "Students marked: {marked}. Queries for you: {queries}.",
            marked=len(self.marks),
            queries=len(self.marks.queries),
        )

    def _print(self, homework: Homework, is_key: bool) -> Work:
        pages = (paper.teachers_key if is_key else paper.students_sheets)(paper_of(homework))
        self._product = tag("div", tag("div.printable", pages), hidden=True, data_key="paper")
        yield from ()

    def _offer(self, name: str, make: Callable[[], bytes], package: str | None = None) -> Work:
        self.message = _("Writing the file…")
        yield Fetch(package, NO_FILES) if package else Pause(0)
        link = tag(
            "a",
            _("Download it again"),
            href=f"data:application/octet-stream;base64,{b64encode(make()).decode()}",
            download=name,
            data_key=next(self._downloads),
        )
        self._product = tag("p", link, data_key="download")
        self.message = _("The file is among your downloads.")

    def memo(self) -> Memo:
        return {
            "homeworks": [entry.memo() for entry in self._entries.values()],
            "made": self._made,
            "open": self._shown.number if self._shown else None,
            "step": self._step,
            "chapters": sorted(self._chapters),
            "loose": self._loose,
        }

    def recall(self, memo: Memo) -> None:
        for chapter in memo["chapters"]:
            self.do_chapter(chapter)
        entries = map(HomeworkEntry.recall, memo["homeworks"])
        self._entries = {entry.number: entry for entry in entries}
        self._made, self._loose = int(memo["made"]), dict(memo["loose"])
        if memo["open"] is not None:
            self._show(self._entries[memo["open"]])
            self.do_step(memo["step"])

    def view(self) -> Content:
        entry, step = self._shown, self._step
        steps = {step: translate(label) for step, label in _STEPS.items()}
        parts = {
            "set": forms.choices(self._chapters),
            "print": forms.printing(),
            "mark": forms.answers(entry, offer_loose=bool(self._loose)),
            "moodle": forms.moodle(),
        }
        is_unsaved = entry and not entry.has_room and self.scheduler.fetched is not None
        return [
            forms.homeworks(self._entries, entry),
            controls.segments(_("Step"), "step", steps, step),
            # Every form stays in the page, so that what is typed in it stays too.
            [
                tag("div.step", part, hidden=name != step, data_key=name)
                for name, part in parts.items()
            ],
            self.status(),
            tag("div", controls.button(_("Undo"), "undo"), data_key="undo") if self._undo else None,
            self.progress(_("Making the sheets"), stoppable=False),
            self._product,
            forms.first_sheet(entry.homework) if entry and step == "print" else None,
            forms.too_large() if is_unsaved and step == "mark" else None,
            as_read(self._spreadsheet) if self._spreadsheet and step == "mark" else None,
            report(self.marks) if self.marks is not None and step == "mark" else None,
            forms.change_or_delete(entry) if entry and step != "set" else None,
        ]
