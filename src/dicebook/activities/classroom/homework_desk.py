"""The teacher's homework: build it, print it, mark it, or export it. Nothing leaves the page."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from dicebook.activities.classroom import homework_forms as forms
from dicebook.activities.classroom.homework_builder import HomeworkBuilder
from dicebook.activities.classroom.homework_builder_view import builder_view
from dicebook.activities.classroom.homework_draft import Draft
from dicebook.activities.classroom.homework_entry import HomeworkEntry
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
from dicebook.classroom.homework.grades import read_points
from dicebook.classroom.homework.handed_in import MAX_ANSWER_BYTES, AnswerSpreadsheet
from dicebook.classroom.homework.homework import (
    MAX_VARIANTS,
    Homework,
    find_answers,
    mark_answers,
    paper_of,
    planned,
)
from dicebook.classroom.homework.marking import group_key
from dicebook.classroom.homework.marks import Marks
from dicebook.classroom.homework.names import GROUPS, key_of
from dicebook.classroom.homework.plan import MAX_PROBLEMS
from dicebook.classroom.homework.plan_file import MAX_FILE_BYTES
from dicebook.classroom.homework.tasks import Written
from dicebook.classroom.problems.families import CHAPTERS, VERSIONS
from dicebook.play.saving import MAX_LENGTH
from dicebook.spreadsheets.choices import Choices
from dicebook.spreadsheets.sources import check_size, naming
from dicebook.support.arguments import chosen_word, one_of
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, ngettext, paragraph, translate

_STEPS = {"set": N_("Set"), "print": N_("Print"), "mark": N_("Mark"), "moodle": N_("Moodle")}
# The rest of a record is left for later homeworks' choices and rulings.
_ROOM = MAX_LENGTH * 9 // 10


class HomeworkDesk(SpreadsheetActivity):
    """Builds, prints and marks a list of `classroom.Homework`, and exports their question banks."""

    title = N_("Homework")
    private = True

    def __init__(self) -> None:
        self._step, self._builder = "set", HomeworkBuilder(self)
        self.parts = [self._builder]
        self._entries: Mapping[int, HomeworkEntry] = {}
        self._made = 0
        # Answers from a record of version 2 that named no homework.
        self._loose: Memo = {}
        self._deleted: HomeworkEntry | None = None
        self._show(None)
        self._errand: Work | None = None
        self._product: Content = None
        self._downloads = count()
        super().__init__(_("When all is as you want it, make the homework."))

    @property
    def homework(self) -> Homework | None:
        return self._shown.homework if self._shown else None

    def _show(self, entry: HomeworkEntry | None, undo: HomeworkEntry | None = None) -> None:
        """New answers are only shown, and replace those in the list once they can be marked."""
        self._shown, self._undo, self._builder.lead = entry, undo, None
        self._spreadsheet: AnswerSpreadsheet | None = None
        self.marks: Marks | None = None
        self._student: str | None = None
        self._about_names = ""

    def _store(self, entry: HomeworkEntry) -> None:
        self._entries = dict(sorted({**self._entries, entry.number: entry}.items()))
        self._shown = entry

    def settings(self) -> Settings:
        """Only the chapters. The secret word, the names and the answers never leave the device."""
        chapters = ",".join(map(str, sorted(self._builder.chapters)))
        return {"chapters": chapters} if chapters else {}

    def set_up(self, settings: Settings) -> None:
        typed = self.known(settings, "chapters")["chapters"].split(",")
        self._builder.chapters = frozenset(read_whole(n, _("Chapter"), 1, CHAPTERS) for n in typed)
        self._build()

    @property
    def in_progress(self) -> bool:
        return bool(self._entries)

    @property
    def holds_work(self) -> bool:
        return self.in_progress or bool(self._builder.chapters)

    def _build(self) -> None:
        self._step, self.message = "set", _("When all is as you want it, make the homework.")
        self._show(None)

    def do_change(self, _value: object) -> None:
        self._begin(Draft.like(self._current().homework, self._current().number))

    def do_copy(self, _value: object) -> None:
        self._begin(Draft.like(self._current().homework, None))

    def _begin(self, draft: Draft) -> None:
        kept = [task for entry in self._entries.values() for task in entry.plan.tasks]
        if any(isinstance(t, Written) and t not in kept for t in self._builder.draft.tasks):
            raise Refusal(
                _(
                    "Your new homework has questions of your own that are in no other. First make "
                    "it, or remove them."
                )
            )
        self._builder.begin(draft)
        self._build()

    def do_make(self, _value: object) -> None:
        self._builder.check_form_is_closed()
        draft = self._builder.draft
        homework, old = draft.homework(), self._entries.get(draft.changes)  # type: ignore[arg-type]
        if old and not old.is_used:
            self._add(replace(old, homework=homework))
        else:
            self._add(HomeworkEntry(self._made, homework))
        self._builder.begin(draft.emptied(), undoable=False)
        self._open(self._current(), "print")
        if old and old.is_used:
            kept = _("The earlier sheets may be in use, so they stay in your list beside these.")
            self.message = paragraph(kept, self.message)

    def do_set(self, fields: Mapping[str, str]) -> None:
        """Sheets from whole chapters, as the first edition made them."""
        typed = filter(None, re.split(r"[\s,;、，]+", fields["chapters"][:200]))
        homework = Homework(
            [read_whole(chapter, _("Chapters"), 1, CHAPTERS) for chapter in typed],
            read_whole(fields["problems"], _("Problems on a sheet"), 1, MAX_PROBLEMS),
            fields["secret"],
            fields["names"],
            read_whole(fields["version"], _("Version"), 1, max(VERSIONS)),
        )
        same = next((old for old in self._entries.values() if old.is_continued_by(homework)), None)
        if same:
            self._add(replace(same, homework=planned(same.plan, homework.names)))
        else:
            self._add(HomeworkEntry(self._made, homework, is_used=True))
        self._open(self._current(), "print")

    def do_load(self, file: Mapping[str, Any]) -> None:
        check_file(file, MAX_FILE_BYTES)
        with naming(file["name"]):
            homework = Homework.load(b64decode(file["content"]))
        self._add(HomeworkEntry(self._made, homework, is_used=True))
        self._open(self._current(), "print")

    def _add(self, entry: HomeworkEntry) -> None:
        self._store(entry)
        self._made = max(self._made, entry.number + 1)

    def do_open(self, number: object) -> None:
        if number == "new":
            self._build()
            return
        entry = one_of(str(number), {str(n): one for n, one in self._entries.items()}, "homework")
        self._open(entry, "print" if self._step == "set" else self._step)

    def _open(self, entry: HomeworkEntry, step: str) -> None:
        self._show(entry)
        self.do_step(step)

    def do_names(self, names: str) -> None:
        renamed, note = self._entries[self._current().number].with_names(names)
        self._remake(renamed)
        self._about_names = note

    def do_grades(self, grades: str) -> None:
        entry = self._entries[self._current().number]
        homework = planned(replace(entry.plan, grades=grades), entry.homework.names)
        self._remake(replace(entry, homework=homework))

    def _remake(self, changed: HomeworkEntry) -> None:
        """With the same sheets."""
        entry = self._entries[changed.number]
        self._store(changed)
        self._open(self._current(), self._step)
        self._undo = entry

    def _use(self, **changes: Any) -> None:  # noqa: ANN401
        """Note on the open homework that it is in use. Answers that are only on trial stay so."""
        shown, stored = self._current(), self._entries[self._current().number]
        self._store(replace(stored, is_used=True, **changes))
        if shown is not stored:
            self._shown = replace(shown, is_used=True, **changes)
        # Going back to the homework as it was before would lose this.
        self._undo = self._undo and replace(self._undo, is_used=True, **changes)

    def do_delete(self, _value: object) -> None:
        gone = self._entries[self._current().number]
        self._entries = {number: one for number, one in self._entries.items() if one is not gone}
        for entry in [one for one in self._entries.values() if not one.has_room]:
            self._store_if_room(entry)
        self._step, self.message = "set", _("Deleted: {homework}.", homework=gone.label)
        self._deleted = gone
        self._show(None)

    def do_undo(self, _value: object) -> None:
        if (earlier := self._undo or self._deleted) is None:
            raise Refusal(_("There is nothing to undo."))
        self._deleted = self._deleted if self._undo else None
        self._store_if_room(earlier)
        self._open(self._current(), "print" if self._step == "set" else self._step)

    def _store_if_room(self, entry: HomeworkEntry) -> None:
        """One large spreadsheet must not keep the whole list from being saved."""
        self._store(replace(entry, has_room=True))
        if len(json.dumps(self.memo())) > _ROOM:
            self._store(replace(entry, has_room=False))

    def do_step(self, step: object) -> None:
        step = chosen_word(step, _STEPS, "step")
        if step == "set" and self._shown is None:
            self._build()
            return
        entry = self._current()
        size = len(GROUPS) if entry.plan.groups else len(entry.homework.names)
        ready = ngettext("There is {count} sheet.", "There are {count} sheets.", size)
        self._step, self.marks = step, None
        lacking = _("Give the students' names first.") if self._lacks_names else None
        self.message = paragraph(lacking or (ready if size else None), repr(entry.homework))

    @property
    def _lacks_names(self) -> bool:
        """Whether the step on show waits for a class list."""
        entry = self._shown
        if entry is None or entry.homework.names:
            return False
        return self._step == "mark" or (self._step == "print" and not entry.plan.groups)

    def do_paper(self, which: object) -> None:
        is_key = chosen_word(which, ("sheets", "key"), "paper") == "key"
        self._errand = self._print(self._to_print(), is_key)

    def do_docx(self, which: object) -> None:
        which, homework = chosen_word(which, ("sheets", "key"), "paper"), self._to_print()
        make = homework.key_docx if which == "key" else homework.sheets_docx
        part = pgettext("file name", "key") if which == "key" else pgettext("file name", "sheets")
        self._errand = self._offer(self._file_name(f"-{part}.docx"), make)

    def _to_print(self) -> Homework:
        homework = self._current().homework if self._current().plan.groups else self._for_a_class()
        self._use()
        return homework

    def do_save(self, _value: object) -> None:
        self._use()
        self._errand = self._offer(self._file_name(".json"), self._current().homework.save().encode)

    def _file_name(self, ending: str) -> str:
        """Never with the secret word, since the sheets' file may go to the class."""
        plan = self._current().plan
        return (
            "-".join([*(re.findall(r"\w+", plan.title) or [_book_s_name()]), plan.check]) + ending
        )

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
            replace(entry, answers=answers, choices=Choices(), is_used=True),
            entry if entry.answers else None,
        )

    def _choose(self, **changes: Any) -> None:  # noqa: ANN401
        entry = self._current()
        if not entry.answers:
            raise Refusal(_("Paste the answers first, or choose a file."))
        self._show(replace(entry, choices=replace(entry.choices, **changes)), self._undo)

    def do_settle(self, ruling: str | Mapping[str, str]) -> None:
        """A query's key with one of its options, or with none to open it again."""
        given = dict([ruling.partition(" ")[::2]] if isinstance(ruling, str) else ruling.items())
        rulings = {
            key: value for key, value in {**self._current().rulings, **given}.items() if value
        }
        self._mark_again(rulings=rulings)

    def do_student(self, key: object) -> None:
        """Open a student's card, or with no key close it."""
        self._student = self._named(key) if key else None

    def do_waiting(self, _value: object) -> None:
        marks = self._marks()
        self._student = next(filter(marks.unclear, marks), None)

    def do_group(self, value: str) -> None:
        key, _space, group = value.partition(" ")
        self.do_settle({group_key(self._named(key)): chosen_word(group, GROUPS, "group")})

    def do_give(self, field: Mapping[str, str]) -> None:
        """Points by hand, under a student's key and a part's label."""
        [(about, typed)], entry = field.items(), self._current()
        key, _space, label = about.partition(" ")
        column = one_of(label, {one.label: one for one in entry.plan.columns}, "part")
        points, key = read_points(typed, column.points, label), key_of(self._named(key))
        own = {other: n for other, n in entry.points.get(key, {}).items() if other != label}
        own |= {} if points is None else {label: float(points)}
        self._mark_again(points={k: v for k, v in {**entry.points, key: own}.items() if v})

    def _named(self, key: object) -> str:
        names = {key_of(name): name for name in self._for_a_class().names}
        return names.get(str(key)) or one_of(key, names, "name")

    def _marks(self) -> Marks:
        if self.marks is None:
            raise Refusal(_("Paste the answers first, or choose a file."))
        return self.marks

    def _mark_again(self, **changes: Any) -> None:  # noqa: ANN401
        """At once, so that the marks stay in the page, and the focus in them."""
        self._marks()
        self._use(**changes)
        self._undo = None
        self._take_marks(self._current())

    def do_spreadsheet(self, _value: object) -> None:
        part = pgettext("file name", "marks")
        self._errand = self._offer(self._file_name(f"-{part}.xlsx"), self._marks().xlsx, "openpyxl")

    def do_moodle(self, fields: Mapping[str, str]) -> None:
        variants = read_whole(fields["variants"], _("Questions of each kind"), 1, MAX_VARIANTS)
        bank = partial(self._current().homework.moodle_xml, variants)
        self._errand = self._offer(f"{_book_s_name()}-moodle.xml", lambda: bank().encode())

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
        entry = self._shown
        if entry and self.marks is None:
            names = GROUPS if entry.plan.groups else entry.homework.names
            for done, name in enumerate(names):
                entry.homework.sheet(name)
                yield Progress(done / len(names))
        if errand:
            yield from errand
        if entry and self._step == "mark" and entry.homework.names and self.marks is None:
            yield from self._mark(entry)

    def _mark(self, entry: HomeworkEntry) -> Work:
        answers, homework = entry.answers, entry.homework
        if answers and self._spreadsheet is None:
            source = Source("", answers["text"]) if "text" in answers else Source.of_file(answers)
            yield from source.fetch()
            with naming(source.name) if source.name else nullcontext():
                rows = source.rows(of_dice=False)
                self._spreadsheet = find_answers(homework, rows, entry.choices)
        if self._spreadsheet and self._spreadsheet.doubt:
            self.message = self._spreadsheet.doubt.question
            return
        self._take_marks(entry)
        if entry is not self._entries[entry.number]:
            self._loose = {} if answers is self._loose else self._loose
            self._store_if_room(entry)

    def _take_marks(self, entry: HomeworkEntry) -> None:
        self.marks = mark_answers(entry.homework, self._spreadsheet, entry.rulings, entry.points)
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
            "loose": self._loose,
            **self._builder.memo(),
        }

    def recall(self, memo: Memo) -> None:
        self._builder.recall(memo)
        entries = map(HomeworkEntry.recall, memo["homeworks"])
        self._entries = {entry.number: entry for entry in entries}
        self._made, self._loose = int(memo["made"]), dict(memo["loose"])
        if memo["open"] is not None:
            self._show(self._entries[memo["open"]])
            self.do_step(memo["step"])

    def view(self) -> Content:
        entry, step = self._shown, self._step
        steps = {step: translate(label) for step, label in _STEPS.items()}
        lacks_names, has_sheets = self._lacks_names, entry and not self._lacks_names
        parts = {
            "set": [
                tag("div.step", builder_view(self._builder), hidden=entry is not None),
                tag("div.step", forms.made(entry), data_key="made") if entry else None,
            ],
            "print": forms.printing(bool(has_sheets), leads=step == "print"),
            "mark": forms.answers(entry, offer_loose=bool(self._loose)),
            "moodle": forms.moodle(),
        }
        deleted = self._deleted and _("Bring back: {homework}", homework=self._deleted.label)
        undo = _("Undo") if self._undo else deleted
        is_unsaved = entry and not entry.has_room and self.scheduler.fetched is not None
        return [
            forms.homeworks(self._entries, entry),
            controls.segments(_("Step"), "step", steps, step),
            forms.first_names(entry, step) if entry and lacks_names else None,
            # Every form stays in the page, so that what is typed in it stays too.
            [
                tag(
                    "div.step",
                    part,
                    hidden=name != step or (lacks_names and step == "mark"),
                    data_key=name,
                )
                for name, part in parts.items()
            ],
            self.status(),
            tag("p.warning", self._about_names, data_key="names") if self._about_names else None,
            tag("div", controls.button(undo, "undo"), data_key="undo") if undo else None,
            self.progress(_("Making the sheets"), stoppable=False),
            self._product,
            forms.first_sheet(entry) if entry and has_sheets and step == "print" else None,
            forms.too_large() if is_unsaved and step == "mark" else None,
            as_read(self._spreadsheet) if self._spreadsheet and step == "mark" else None,
            report(self.marks, self._student)
            if self.marks is not None and step == "mark"
            else None,
            forms.change_or_delete(entry, with_names=not lacks_names) if entry else None,
            tag(
                "div",
                forms.other_ways(self._builder.chapters),
                hidden=step != "set",
                data_key="other",
            ),
        ]


def _book_s_name() -> str:
    return pgettext("file name", "five-dice")
