"""The choices that make a piece of homework, and all that follows from them."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import cycle, islice

from dicebook.classroom.homework import paper
from dicebook.classroom.homework.class_list import ClassList
from dicebook.classroom.homework.handed_in import MAX_ANSWER_BYTES, AnswerSpreadsheet
from dicebook.classroom.homework.judging import judge
from dicebook.classroom.homework.marking import Marking
from dicebook.classroom.homework.marks import Marked, Marks
from dicebook.classroom.homework.names import (
    MAX_NAME_LENGTH,
    checked_name,
    clean_name,
    key_of,
    read_names,
)
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.families import CHAPTERS, VERSIONS, families_of
from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Problem
from dicebook.spreadsheets.cells import Cells
from dicebook.spreadsheets.choices import Choices, read_choices
from dicebook.spreadsheets.delimited import text_rows
from dicebook.spreadsheets.sources import check_size, file_contents, file_rows, naming
from dicebook.support.arguments import of_type, several, whole_number
from dicebook.support.refusal import Refusal
from dicebook.wording.catalogue import language
from dicebook.wording.sentences import _, all_of, ngettext, paragraph

MAX_PROBLEMS = 30
MAX_VARIANTS = 50


class Homework:
    """A different sheet for each student, with 1 to 30 `problems` from some `chapters`.

    Each place on the sheets has one family, and a student's numbers follow from her name and the
    `secret` word. Case, spaces and punctuation count in neither. The same choices give the same
    sheets on every machine and in every later release, whose new problems get a new `version`.
    That stops copying, but not a student who learns the secret and runs this package.

    `names` is the class list. Printing and marking need it.

    >>> work = Homework(chapters=[4, 5], problems=8, secret="otter")
    >>> work.sheet("Anna") == work.sheet(" ANNA") != work.sheet("Ben")
    True
    """

    def __init__(
        self,
        chapters: Iterable[int],
        problems: int,
        secret: str,
        names: str | Iterable[str] = (),
        version: int = 1,
    ) -> None:
        numbers = {whole_number(c, "chapter", 1, CHAPTERS) for c in several(chapters, "chapters")}
        if not numbers:
            raise Refusal(_("Choose at least one chapter."))
        self.chapters = tuple(sorted(numbers))
        self.problems = whole_number(problems, "problems", 1, MAX_PROBLEMS)
        self.version = whole_number(version, "version", 1, max(VERSIONS))
        if len(of_type(secret, str, "secret")) > MAX_NAME_LENGTH or not key_of(secret):
            raise Refusal(
                _("The secret word needs 1 to {limit} letters or digits.", limit=MAX_NAME_LENGTH)
            )
        self.secret = clean_name(secret)
        self._draw = partial(Draw, self.version, *self.chapters, key_of(secret), self.problems)
        self._names = read_names(names)
        self._bank = families_of(self.chapters, self.version)
        self.families = self._pick_families()
        self._sheets: dict[str, tuple[Problem, ...]] = {}
        self._marked: dict[tuple[str, str, int, str, type], Marked] = {}

    @property
    def names(self) -> tuple[str, ...]:
        """The class list."""
        return tuple(self._names.values())

    def sheet(self, name: str) -> tuple[Problem, ...]:
        """The problems of the student with this `name`."""
        key = key_of(checked_name(name))
        if key not in self._sheets:
            draw, sheet = self._draw("sheet", key), list[Problem]()
            for family in self.families:
                taken = [problem.given for problem in sheet]
                sheet.append(next(p for p in _endless(family, draw) if p.given not in taken))
            self._sheets[key] = tuple(sheet)
        return self._sheets[key]

    def sheets_html(self) -> str:
        """A web page to print, on which each student's sheet begins a new page."""
        return paper.whole_page(paper.students_sheets(paper_of(self)))

    def key_html(self) -> str:
        """A web page to print, with the secret word, all answers and one sheet worked out."""
        return paper.whole_page(paper.teachers_key(paper_of(self)))

    def all_sheets(self) -> dict[str, tuple[Problem, ...]]:
        """The sheet of everyone on the class list."""
        if not self._names:
            raise Refusal(_("Give the students' names first."))
        return {name: self.sheet(name) for name in self.names}

    def mark(
        self,
        path: str | os.PathLike[str],
        columns: str | None = None,
        *,
        skip_rows: Iterable[int] = (),
        keep_rows: Iterable[int] = (),
    ) -> Marks:
        """Mark the CSV, TSV or xlsx file at `path`: up to 2 MB of names, and a column a problem.

        A title, a header and a form tool's other columns do no harm. If it is unclear where the
        answers stand, give their `columns`, like ``"C:E"``. `skip_rows` and `keep_rows` are as in
        `read_throws`. If anything else is in doubt, this warns you to read `Marks.queries`.
        """
        choices, (data, name) = read_choices(columns, skip_rows, keep_rows), file_contents(path)
        with naming(name):
            check_size(len(data), MAX_ANSWER_BYTES)
            spreadsheet = find_answers(self, file_rows(data, name, of_dice=False), choices)
            return _with_warning(mark_answers(self, spreadsheet, {}))

    def mark_text(
        self,
        text: str,
        columns: str | None = None,
        *,
        skip_rows: Iterable[int] = (),
        keep_rows: Iterable[int] = (),
    ) -> Marks:
        """Like `mark` with `columns`, `skip_rows` and `keep_rows`, for pasted `text`."""
        check_size(len(of_type(text, str, "text")), MAX_ANSWER_BYTES)
        spreadsheet = find_answers(
            self, text_rows(text), read_choices(columns, skip_rows, keep_rows)
        )
        return _with_warning(mark_answers(self, spreadsheet, {}))

    def mark_rows(self, rows: Iterable[Cells]) -> Marks:
        """Like `mark`, for `rows` of text, and without the warning."""
        return mark_answers(self, find_answers(self, rows, Choices()), {})

    def moodle_xml(self, variants: int = 30) -> str:
        """A Moodle question bank, with 1 to 50 `variants` of every family in the chapters.

        Moodle 4.5.6 imported a bank of this format from the command line with no warning, and
        graded three-digit decimals rightly. Moodle's language sets the decimal mark. It reads no
        fractions, percentages, grouping or full-width digits, and each question says so. A
        two-digit answer or a percentage gets no mark, but feedback that says why.
        """
        from dicebook.classroom.homework.moodle import question_bank

        count = whole_number(variants, "variants", 1, MAX_VARIANTS)
        return question_bank((family, self._variants(family, count)) for family in self._bank)

    def __repr__(self) -> str:
        chapters = ngettext(
            "Five Dice, chapter {chapters}.",
            "Five Dice, chapters {chapters}.",
            len(self.chapters),
            chapters=all_of(map(str, self.chapters)),
        )
        made = _(
            "Problems: {problems}, in version {version}. Check number: {check}.",
            problems=self.problems,
            version=self.version,
            check=self._draw("check").whole(100, 999),
        )
        return paragraph(chapters, made)

    @cached_property
    def _class_list(self) -> ClassList:
        if not self._names:
            raise Refusal(_("Marking needs the class list. Give the names that are on the sheets."))
        return ClassList(self._names)

    def _judge(self, name: str, answers: Sequence[str]) -> tuple[Marked, ...]:
        # Each ruling marks the class again.
        keys = [(language(), name, place, cell, type(cell)) for place, cell in enumerate(answers)]
        for key, problem, cell in zip(keys, self.sheet(name), answers, strict=True):
            if key not in self._marked:
                self._marked[key] = judge(problem, cell)
        return tuple(self._marked[key] for key in keys)

    def _pick_families(self) -> tuple[Family, ...]:
        """The chapters take turns, and so do the families within each."""
        draw, turns = self._draw("families"), []
        for chapter in sorted({family.chapter for family in self._bank}):
            own = [family for family in self._bank if family.chapter == chapter]
            turns.append(cycle(draw.some(own, len(own))))
        picked = map(next, islice(cycle(draw.some(turns, len(turns))), self.problems))
        return tuple(sorted(picked, key=self._bank.index))

    def _variants(self, family: Family, count: int) -> list[Problem]:
        problems = _endless(family, self._draw("moodle", family.name))
        found: dict[str, Problem] = {}
        while len(found) < count:
            problem = next(problems)
            found[problem.question] = problem
        return list(found.values())


def _endless(family: Family, draw: Draw) -> Iterator[Problem]:
    while True:
        yield family.problem(draw.seed())


def paper_of(homework: Homework) -> paper.Paper:
    return paper.Paper(homework.all_sheets(), repr(homework), homework.secret)


def find_answers(homework: Homework, rows: Iterable[Cells], choices: Choices) -> AnswerSpreadsheet:
    """Where the names and the answers stand in these rows."""
    return AnswerSpreadsheet(
        rows, choices, homework.problems, homework._class_list, homework._judge
    )


def mark_answers(
    homework: Homework, spreadsheet: AnswerSpreadsheet, rulings: Mapping[str, str]
) -> Marks:
    """The marks, under the teacher's rulings on their queries."""
    titles = tuple(family.title for family in homework.families)
    marking = Marking(homework._class_list, homework._judge, rulings)
    return marking.marks(spreadsheet.submissions(), titles)


def _with_warning(marks: Marks) -> Marks:
    if marks.queries:
        warnings.warn("\n".join(marks.queries), stacklevel=3)
    return marks
