"""What a class has found in a lesson's experiment, piled up for the projector."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from dicebook.activities.classroom.lessons import LESSONS
from dicebook.activities.classroom.preview import preview
from dicebook.activities.classroom.spreadsheet_activity import (
    SpreadsheetActivity,
    choices_memo,
    recall_choices,
)
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_switch, read_whole
from dicebook.spreadsheets.choices import Choices, Doubt
from dicebook.spreadsheets.results import ResultsSpreadsheet
from dicebook.spreadsheets.sources import pasted_rows
from dicebook.spreadsheets.worksheet import THROWS_EACH, Blank, Entry
from dicebook.support.arguments import chosen_word
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, listed, ngettext, paragraph

MAX_ENTRIES = 500
MAX_PASTED = 100_000
_UNDO_STEPS = 50


class _Change(NamedTuple):
    """At this `place` of the pile, so many entries were `added` in place of those `removed`."""

    place: int
    added: int
    removed: Sequence[Entry]


class ClassResults(SpreadsheetActivity):
    """Collects each pupil's numbers, typed or pasted, and lays the theory over them.

    The `lesson` is "counting", "markov", "stopping", "bayes", "binomial" or "testing".
    """

    title = N_("Our class's results")

    def __init__(self, lesson: str = "binomial") -> None:
        name = chosen_word(lesson, tuple(LESSONS), "lesson")
        super().__init__(_("Enter one pupil's numbers, or paste the whole class's."), lesson=name)
        self._lesson = LESSONS[name]
        self.entries: tuple[Entry, ...] = ()
        self._changes: tuple[_Change, ...] = ()
        self._typed = 0
        """How many entries were ever typed. It numbers them, and gives the next empty fields."""
        self._theory = False
        self._read("")

    def memo(self) -> Memo:
        return {
            "entries": self.entries,
            "changes": self._changes,
            "typed": self._typed,
            "theory": self._theory,
            "pasted": self._pasted,
            "meaning": self._meaning,
            **choices_memo(self._choices),
        }

    def recall(self, memo: Memo) -> None:
        self.entries, self._typed = _entries(memo["entries"]), memo["typed"]
        self._changes = tuple(_Change(at, n, _entries(old)) for at, n, old in memo["changes"])
        self._theory = memo["theory"]
        if self.entries:
            self.message = self._size()
        self._read(memo["pasted"], recall_choices(memo), memo["meaning"])

    def settings(self) -> Settings:
        return {"theory": str(int(self._theory))}

    def set_theory(self, value: object) -> None:
        self._theory = read_switch(value, _("Show the theory"))

    def do_theory(self, _value: object) -> None:
        self._theory = not self._theory

    def do_add(self, fields: Mapping[str, str]) -> None:
        worksheet = self._lesson.worksheet()
        empty = 0 if worksheet.is_tally else None
        read = tuple(
            _typed_number(fields[str(place)], blank, empty)
            for place, blank in enumerate(worksheet.blanks)
        )
        if set(read) == {empty}:
            raise Refusal(_("Enter a pupil's numbers first."))
        entry = Entry(f"#{self._typed + 1}", read)
        self._change(len(self.entries), 0, [entry])
        self._typed += 1
        added = _("Added: {entry}.", entry=self._spelt(entry))
        self.message = paragraph(added, self._miscount(entry), self._size())

    def do_remove(self, place: object) -> None:
        if not self.entries:
            raise Refusal(_("There are no entries yet."))
        at = read_whole(place, _("Choice"), 0, len(self.entries) - 1)
        removed = _("Removed: {entry}.", entry=self._spelt(self.entries[at]))
        self._change(at, 1, [])
        self.message = paragraph(removed, self._size())

    def do_clear(self, _value: object) -> None:
        if not self.entries:
            raise Refusal(_("There are no entries yet."))
        self._change(0, len(self.entries), [])
        self.message = _("The entries are cleared. Undo brings them back.")

    def do_undo(self, _value: object) -> None:
        if not self._changes:
            raise Refusal(_("There is nothing to undo."))
        (place, added, removed), self._changes = self._changes[-1], self._changes[:-1]
        self.entries = (*self.entries[:place], *removed, *self.entries[place + added :])
        self.message = paragraph(_("The last change is undone."), self._size())

    def _change(self, place: int, removed: int, added: Sequence[Entry]) -> None:
        entries = (*self.entries[:place], *added, *self.entries[place + removed :])
        if len(entries) > MAX_ENTRIES:
            raise Refusal(_("There is room for {limit} entries.", limit=MAX_ENTRIES))
        change = _Change(place, len(added), self.entries[place : place + removed])
        self.entries, self._changes = entries, (*self._changes, change)[-_UNDO_STEPS:]

    def do_paste(self, fields: Mapping[str, str]) -> None:
        self._read("")
        if not (text := fields["results"]).strip():
            raise Refusal(_("Paste the results first."))
        if len(text) > MAX_PASTED:
            raise Refusal(
                _("The text is longer than the limit of {limit} characters.", limit=MAX_PASTED)
            )
        self._read(text)

    def do_meaning(self, place: object) -> None:
        self._read(self._pasted, self._choices, read_whole(place, _("Choice"), 0, 1))

    def _choose(self, **changes: Any) -> None:  # noqa: ANN401
        self._read(self._pasted, replace(self._choices, **changes), self._meaning)

    def _read(self, text: str, choices: Choices | None = None, meaning: int | None = None) -> None:
        """Pasted text is only shown as read, until the teacher takes it."""
        self._pasted, self._choices, self._meaning = text, choices or Choices(), meaning
        self._spreadsheet, self._found = None, list[Entry]()
        self._trouble: Refusal | None = None
        if not text:
            return
        try:
            self._spreadsheet = spreadsheet = ResultsSpreadsheet(
                pasted_rows(text, of_numbers=True), self._choices, self._lesson.worksheet(), meaning
            )
            self._found = spreadsheet.entries()
        except Refusal as trouble:
            self._trouble = trouble

    def do_take(self, _value: object) -> None:
        self._take(len(self.entries))

    def do_replace(self, _value: object) -> None:
        self._take(0)

    def do_cancel(self, _value: object) -> None:
        self._read("")

    def _take(self, place: int) -> None:
        if not self._found:
            raise Refusal(_("Paste the results first."))
        self._change(place, len(self.entries) - place, self._found)
        self._read("")
        self.message = self._size()

    def _size(self) -> str:
        return ngettext("{count} entry so far.", "{count} entries so far.", len(self.entries))

    def _spelt(self, entry: Entry) -> str:
        values = " | ".join("–" if n is None else numbers.whole(n) for n in entry.numbers)
        return f"{entry.name} ({values})" if entry.name else values

    def _miscount(self, entry: Entry) -> str | None:
        """A row of desks may report together, so any multiple of one pupil's throws is right."""
        total = sum(filter(None, entry.numbers))
        if not self._lesson.worksheet().is_tally or total % THROWS_EACH == 0:
            return None
        return _("That makes {total}, and a pupil has {due}.", total=total, due=THROWS_EACH)

    def view(self) -> Content:
        theory = self._theory and bool(self.entries)
        shown = self._lesson.show([entry.numbers for entry in self.entries], theory)
        waiting = _("The theory appears with the first entry.") if self._theory else None
        switch = controls.switch(_("Show the theory"), "theory", self._theory)
        return [
            tag(
                "div.class-results",
                tag("div.class-pile", shown.chart),
                tag("div.class-form", self._form(), self.status(), shown.figures),
                tag(
                    "div.class-theory",
                    switch,
                    tag("p", shown.comparison or waiting, aria_live="polite"),
                ),
            ),
            tag(
                "div.result-folds",
                fold(
                    _("Paste from a spreadsheet"),
                    self._pasting(),
                    key="paste",
                    unfolded=bool(self._pasted),
                ),
                fold(_("Remove entries"), self._listing(), key="entries"),
            ),
        ]

    def _form(self) -> Content:
        fields = (
            controls.text_field(blank.label, name=place, inputmode="numeric", data_key=self._typed)
            for place, blank in enumerate(self._lesson.worksheet().blanks)
        )
        buttons = controls.row(
            controls.submit(_("Add"), "button.main", data_move=True),
            controls.careful_button(_("Undo"), "undo", allowed=bool(self._changes)),
        )
        return tag(
            "form.form", tag("div.class-blanks", fields), buttons, data_act="add", data_again=True
        )

    def _pasting(self) -> Content:
        labels = listed(_("“{label}”", label=b.label) for b in self._lesson.worksheet().blanks)
        label = _("A row for each pupil, with or without a name: {labels}", labels=labels)
        area = controls.text_area(label, name="results")
        form = controls.form("paste", area, controls.submit(_("Read the text")))
        trouble, found = self._trouble, self._found
        news = trouble.question if isinstance(trouble, Doubt) else str(trouble or "")
        if found:
            news = ngettext("Found {count} entry.", "Found {count} entries.", len(found))
            news = paragraph(news, self._repeats())
        kind = "p.warning" if trouble else "p"
        return [form, tag(kind, news, role="status", data_key="news"), self._as_read()]

    def _repeats(self) -> str | None:
        """A shared spreadsheet may well be pasted again once it has grown."""
        names = {entry.name for entry in self.entries} - {""}
        is_again = any(entry.name in names for entry in self._found)
        if is_again or set(self._found) <= set(self.entries):
            return _("Some of these pupils seem to be entered already.")
        return None

    def _as_read(self) -> Content:
        if self._spreadsheet is None:
            return None
        ways = [controls.main_button(_("Add them"), "take")] if self._found else []
        if self._found and self.entries:
            ways.append(controls.button(_("Replace all entries"), "replace"))
        caption = _("The ticked columns are the results.")
        return tag(
            "div.as-read",
            controls.row(ways) if ways else None,
            preview(self._spreadsheet, caption, self._trouble, whole=True),
            controls.button(_("Cancel"), "cancel"),
            data_key="as-read",
        )

    def _listing(self) -> Content:
        def item(place: int, entry: Entry) -> Content:
            spelt, slip = self._spelt(entry), self._miscount(entry)
            name = _("Remove {name}", name=spelt)
            remove = controls.careful_button(_("Remove"), "remove", place, aria_label=name)
            return tag("li", tag("span", spelt, slip and tag("small", slip)), remove)

        if not self.entries:
            return tag("p.hint", _("There are no entries yet."))
        items = (item(place, entry) for place, entry in enumerate(self.entries))
        return [tag("ul.class-entries", items), controls.careful_button(_("Clear all"), "clear")]


def _typed_number(typed: str, blank: Blank, empty: int | None) -> int | None:
    if not typed.strip() and not blank.is_needed:
        return empty
    return read_whole(typed, blank.label, blank.span[0], blank.span[-1], blank.span.step)


def _entries(saved: Sequence[Sequence[Any]]) -> tuple[Entry, ...]:
    return tuple(Entry(name, tuple(values)) for name, values in saved)
