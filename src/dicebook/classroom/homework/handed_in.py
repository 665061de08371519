"""Finds the names and the answers in a spreadsheet, as a teacher or a form tool makes it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, filterfalse, islice, takewhile
from typing import NamedTuple

from dicebook.classroom.homework.class_list import ClassList
from dicebook.classroom.homework.marks import Judge
from dicebook.classroom.homework.names import (
    GROUP_WORD,
    MAX_STUDENTS,
    clean_name,
    group_named,
    key_of,
    too_many_students,
)
from dicebook.classroom.homework.plan import Plan
from dicebook.spreadsheets.cells import Cells, Row, column_name, is_date, is_numeric
from dicebook.spreadsheets.choices import MAX_COLUMNS, Choices, ColumnDoubt
from dicebook.spreadsheets.headings import names_pupils
from dicebook.spreadsheets.spreadsheet import Spreadsheet
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _, all_of, ngettext

MAX_ANSWER_BYTES = 2_000_000
_SAMPLE_ROWS = 40
_NUMBER_IN_HEADING = re.compile(r"\d+(?:[.,/:]\d+)*%?")
_LABEL = re.compile(r"(?<![\d.,/:])(\d\d?)(?![.,/:]?\d)(?:[\s._-]*\(?([a-z])(?![a-z])\)?)?")


class Submission(NamedTuple):
    row: int
    name: str
    answers: tuple[str, ...]
    overfull: bool
    """Whether the row goes on past the last heading, so that its answers may have slipped."""
    neighbours: tuple[tuple[str, ...], ...]
    """The cells to the left of the answers, and those to their right."""
    group: str


class AnswerSpreadsheet(Spreadsheet):
    """Answers to the parts of a `plan`. Its `columns` are in the parts' order.

    A part that is judged by hand needs no column.
    """

    max_columns = MAX_COLUMNS

    def __init__(
        self, rows: Iterable[Cells], choices: Choices, plan: Plan, names: ClassList, judge: Judge
    ) -> None:
        self._plan, self._class_list, self._judge = plan, names, judge
        # The parts that have a column.
        self._labels = [column.label for column in plan.columns]
        self._checked = [column.label for column in plan.columns if not column.is_by_hand]
        super().__init__(rows, choices)
        if self.doubt and not self.header.cells:
            self._take_first_row_as_header()
        self.doubt = None
        # Some tools put their own names for the columns under the header.
        if self.header.cells and self.body and self._is_second_header(self.body[0]):
            del self.body[0]
        self.body += islice(self.rest(), MAX_STUDENTS)
        if len(self.body) > MAX_STUDENTS:
            raise Refusal(too_many_students())
        if not self.body:
            raise Refusal(
                _("Found no answers. Give a column of names, and then a column a problem.")
            )
        self._width = self.header.width or max(row.width for row in self.body)
        self.name_columns = self._find_names()
        self._group_columns = self._find_group() if plan.groups else ()
        self._headings = self._numbered_through()
        self.columns = self._find_answers()
        self.roles = (
            dict(zip(self.columns, self._labels, strict=False))
            | dict.fromkeys(self._group_columns, _("Group"))
            | dict.fromkeys(self.name_columns, _("Name"))
        )

    def submissions(self) -> list[Submission]:
        """One for each row."""
        if self.doubt:
            raise self.doubt
        # A key or a score beside each answer is not the student's.
        runs = _numbered_runs(self._headings, range(self._width))
        foreign = {i for run in runs if len(run) == len(self._labels) for i in run} - {
            *self.columns
        }
        sides = [[i + step for i in self.columns] for step in (-1, 1)]
        return [
            Submission(
                row.number,
                _name_in(row, self.name_columns),
                self._by_part(map(row.cell, self.columns)),
                row.width > self._width,
                tuple(
                    self._by_part("" if i < 0 or i in foreign else row.cell(i) for i in side)
                    for side in sides
                ),
                _name_in(row, self._group_columns),
            )
            for row in self.body
        ]

    def _by_part(self, cells: Iterable[str]) -> tuple[str, ...]:
        found = dict(zip(self._labels, cells, strict=True))
        return tuple(found.get(column.label, "") for column in self._plan.columns)

    def _is_surely_data(self, row: Row) -> bool:
        # A header may go on to "Mark", and a student's row to a remark about her name.
        words = takewhile(lambda cell: not names_pupils(cell), filterfalse(is_numeric, row.cells))
        return super()._is_surely_data(row) or any(self._class_list.match(w).names for w in words)

    def _heads_despite_numbers(self, row: Row, below: Row) -> bool:
        runs = _numbered_runs(row, range(len(row.cells)))
        return any(map(names_pupils, row.cells)) or (
            not self._has_dice_headings
            and any(len(run) >= max(2, len(self._checked)) for run in runs)
        )

    def _is_second_header(self, row: Row) -> bool:
        codes = all(re.fullmatch(r"[a-z][a-z\d_-]+", cell) for cell in row.cells[: row.width])
        return codes and row.width == self.header.width and not self._is_surely_data(row)

    def _cells(self, column: int) -> list[str]:
        return [cell for row in self.body[:_SAMPLE_ROWS] if (cell := row.cell(column).strip())]

    def _is_stamp(self, column: int) -> bool:
        """Whether a form tool has filled this column with times or addresses."""
        cells = self._cells(column)
        return bool(cells) and all("@" in cell or is_date(cell) for cell in cells)

    def _find_names(self) -> tuple[int, ...]:
        """The column, or the two, that match the class list best."""
        free = [i for i in range(self._width) if i not in (self.choices.columns or ())]
        headed = [i for i in free if names_pupils(self.header.cell(i)) and self._cells(i)]
        worded = [
            i
            for i in free
            if any(map(str.isalpha, "".join(self._cells(i)))) and not self._is_stamp(i)
        ]
        pairs = [*combinations(headed[:4], 2), *((i, i + 1) for i in worded if i + 1 in worded)]

        def strength(columns: tuple[int, ...]) -> int:
            names = (_name_in(row, columns) for row in self.body[:_SAMPLE_ROWS])
            matches = map(self._class_list.match, names)
            return sum(match.strength for match in matches if len(match.names) == 1)

        best = max([*zip(headed), *zip(worded), *pairs, *zip(free)], key=strength, default=())
        if not (headed or worded or strength(best)):
            raise Refusal(_("Found no column of names. Give it the heading “Name”."))
        return best

    def _find_group(self) -> tuple[int, ...]:
        """The column that is headed so, or with no header the one that holds only A and B."""

        def is_it(column: int) -> bool:
            groups = list(map(group_named, self._cells(column)))
            if heading := key_of(self.header.cell(column)[:500]):
                return bool(GROUP_WORD.search(heading)) and (any(groups) or not groups)
            return bool(groups) and all(groups)

        taken = {*self.name_columns, *(self.choices.columns or ())}
        return tuple(i for i in range(self._width) if i not in taken and is_it(i))[:1]

    def _numbered_through(self) -> Row:
        """The header, with labels like 1, 2a, 2b and 4 changed to 1, 2, 3 and 4.

        So it serves as one that numbers the parts. Each part that is checked needs its label.
        """
        labels, chosen = self._labels, self.choices.columns
        headings = [unicodedata.normalize("NFKC", c[:500]).casefold() for c in self.header.cells]
        found = [_label_in(heading, labels) for heading in headings]
        said = {label for i, (label, *_rest) in enumerate(found) if chosen is None or i in chosen}
        has_letters = any(label and not label.isdecimal() for label in said)
        runs = _numbered_runs(self.header, range(self._width) if chosen is None else chosen)
        is_numbered = not has_letters and any(len(run) == len(labels) for run in runs)
        is_plain = labels == self._checked and all(map(str.isdecimal, labels))
        if is_plain or is_numbered or not said.issuperset(self._checked) or said <= {""}:
            return self.header
        self._labels = [label for label in labels if label in said]
        cells = (
            f"{before} {self._labels.index(label) + 1} {after}".strip()
            if label in self._labels
            else ""
            for label, before, after in found
        )
        return self.header._replace(cells=list(cells))

    def _find_answers(self) -> tuple[int, ...]:
        chosen, due = self.choices.columns, len(self._labels)
        names = (*self.name_columns, *self._group_columns)
        numbered = _numbered_runs(self._headings, range(self._width) if chosen is None else chosen)
        runs = [tuple(i for i in run if i not in names) for run in numbered]
        if fitting := [run for run in runs if len(run) == due == len(chosen or run)]:
            return self._students_own(list(dict.fromkeys(fitting)))
        columns = chosen or ()
        if chosen is None:
            after = tuple(i for i in range(names[0], self._width) if i not in names)
            after = after or tuple(i for i in range(names[0]) if i not in names)
            unstamped = tuple(i for i in after if len(after) <= due or not self._is_stamp(i))
            columns = max((run for run in runs if len(run) > 1), key=len, default=unstamped)
        is_short = 0 < len(columns) == len(self._checked) < due
        if is_short:
            self._labels = self._checked
        elif len(columns) != due:
            question = ngettext(
                "Found {count} column of answers, and need {due}: {labels}.",
                "Found {count} columns of answers, and need {due}: {labels}.",
                len(columns),
                due=due,
                labels=all_of(self._labels),
            )
            self.doubt = ColumnDoubt(question, columns)
        pairs = zip(columns if chosen is None else (), self._labels, strict=False)
        for number, (column, label) in enumerate(pairs, 1):
            if (said := _numbers(self._headings.cell(column))) and (is_short or number not in said):
                question = _(
                    "Is column {column} problem {number}?",
                    column=column_name(column),
                    number=label,
                )
                self.doubt = self.doubt or ColumnDoubt(question, columns)
        return columns

    def _students_own(self, runs: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
        """The one of these sets that holds answers. If two do, the better fit may be a key."""
        if len(runs) == 1:
            return runs[0]
        filled = [run for run in runs if self._fit(run) or self._has_fractions(run)] or runs[:1]
        if all(set(run) & set(filled[0]) for run in filled):
            return max(filled, key=self._fit)
        question = _("Several sets of columns hold answers. Which are the students' own?")
        self.doubt = ColumnDoubt(question, filled[0])
        return filled[0]

    def _has_fractions(self, columns: Sequence[int]) -> bool:
        """Scores like 1.00 / 1 have none."""
        return any(re.search(r"\d[.,]0*[1-9]|\d/\d\d", c) for i in columns for c in self._cells(i))

    def _fit(self, columns: Sequence[int]) -> int:
        """How many of their cells belong to the problems of the row's student."""
        return sum(
            one.fits
            for row in self.body[:_SAMPLE_ROWS]
            for name in self._class_list.match(_name_in(row, self.name_columns)).names[:1]
            for one in self._judge(name, self._by_part(map(row.cell, columns)))
        )


def _name_in(row: Row, columns: Iterable[int]) -> str:
    return clean_name(" ".join(map(row.cell, columns)))


def _label_in(heading: str, labels: Sequence[str]) -> tuple[str, str, str]:
    """The part that a heading names, if any, and the words before and after its label."""
    matches = list(_LABEL.finditer(heading))
    lettered = ((m[1] + m[2], m) for m in matches if m[2])
    for label, match in (*lettered, *((m[1], m) for m in matches[:1])):
        if label in labels:
            end = match.end(1) if label.isdecimal() else match.end()
            return (
                label,
                re.sub(r"\d", "", heading[: match.start()]),
                re.sub(r"\d", "", heading[end:]),
            )
    return "", "", ""


def _numbers(heading: str) -> list[int]:
    found = _NUMBER_IN_HEADING.findall(unicodedata.normalize("NFKC", heading[:500]))
    return [int(text) for text in found if text.isdecimal() and len(text) < 3]


def _numbered_runs(header: Row, columns: Iterable[int]) -> list[list[int]]:
    """Each set of columns that its headings number 1, 2, 3 and so on, in that order."""
    groups: dict[object, list[tuple[int, int]]] = defaultdict(list)
    last = ""
    for column in columns:
        heading = header.cell(column).strip()
        numbers = _numbers(heading)
        # A quiz follows "1" with "1 [Score]" or "Points - 1".
        if not numbers or (last != heading and last in heading and _numbers(last) == numbers):
            continue
        last, words = heading, re.sub(r"[\W\d]", "", heading[:500])
        for place, number in enumerate(reversed(numbers)):
            groups[words, place].append((number, column))
        groups["any words"].append((numbers[0], column))
    return [
        [column for _number, column in sorted(group)]
        for group in groups.values()
        if sorted(number for number, _column in group) == list(range(1, len(group) + 1))
    ]
