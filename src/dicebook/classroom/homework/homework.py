"""The choices that make a piece of homework, and all that follows from them."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Self, TypeAlias

from dicebook.classroom.homework import paper, plan_file
from dicebook.classroom.homework.class_list import ClassList
from dicebook.classroom.homework.grades import grades_text, read_points
from dicebook.classroom.homework.handed_in import MAX_ANSWER_BYTES, AnswerSpreadsheet
from dicebook.classroom.homework.judging import judge
from dicebook.classroom.homework.marking import HandPoints, Marking, group_key
from dicebook.classroom.homework.marks import MarkedPart, Marks
from dicebook.classroom.homework.names import (
    GROUPS,
    are_groups,
    checked_name,
    group_named,
    key_of,
    read_names,
)
from dicebook.classroom.homework.own import OwnProblem
from dicebook.classroom.homework.plan import Plan, check_count, checked_version, endless
from dicebook.classroom.homework.tasks import Topic, Written, read_tasks
from dicebook.classroom.problems.families import VERSIONS, families_of
from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Problem
from dicebook.spreadsheets.cells import Cells
from dicebook.spreadsheets.choices import Choices, read_choices
from dicebook.spreadsheets.delimited import text_rows
from dicebook.spreadsheets.sources import check_size, file_contents, file_rows, naming
from dicebook.support.arguments import of_type, several, whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.catalogue import language
from dicebook.wording.sentences import _, all_of, any_of, ngettext, paragraph

Points: TypeAlias = Mapping[str, Mapping[Any, Any] | Sequence[Any]]

MAX_VARIANTS = 50


class Homework:
    """A different sheet for each student, with 1 to 30 `problems` from some `chapters`.

    Each place on the sheets has one family, and a student's numbers follow from her name and the
    `secret` word. Case, spaces and punctuation count in neither. The same choices give the same
    sheets on every machine and in every later release, whose new problems get a new `version`.
    Unless you name one, it is the oldest that has those chapters: 1, or from chapter 22 on, 2.
    The secret stops copying, but not a student who learns it and runs this package.

    `names` is the class list. Printing and marking need it. To choose the problems one by one,
    use `Homework.of`.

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
        version: int | None = None,
    ) -> None:
        self._begin(Plan.from_chapters(chapters, problems, secret, version), names)

    @classmethod
    def of(
        cls,
        problems: Iterable[str | Topic | OwnProblem],
        secret: str,
        names: str | Iterable[str] = (),
        title: str = "",
        version: int | None = None,
        *,
        groups: bool = False,
        room: int = 0,
        grades: str | Mapping[Any, str | float] = "",
    ) -> Self:
        """A test of 1 to 30 `problems` in this order: families' names, `Topic` or `OwnProblem`.

        They come from the newest `version`, unless you name one. `secret` and `names` are as for
        `Homework`. Moving or removing a problem does not change the numbers of other topics. With
        `groups`, or if the names are just A and B, there are two sheets with a line for the name.

        The sheets show the `title` and the points, and have `room` for 0 to 6 lines a point.
        `grades` gives each grade's least percentage or points, like ``"A: 80%, B: 50%, C: 0%"``.

        >>> own = OwnProblem("Why is the chance not 1/2?", None, points=2)
        >>> work = Homework.of(["bayes", own], "otter", ["A", "B"], title="Test 1")
        >>> [problem.points for problem in work.sheet("A")]
        [1, 2]
        """
        items, listed = several(problems, "problems"), read_names(names).values()
        check_count(len(items))
        number = checked_version(max(VERSIONS) if version is None else version)
        layout = title, yes_or_no(groups, "groups") or are_groups(listed), room
        plan = Plan(number, secret, read_tasks(items, number), (), *layout, grades_text(grades))
        return cls._planned(plan, listed)

    def save(self) -> str:
        """As JSON text, which every later release can `load`. It holds the secret word, but no
        students' names, answers or marks."""
        return plan_file.write(self._plan)

    @classmethod
    def load(cls, text: str | bytes, names: str | Iterable[str] = ()) -> Self:
        """The homework whose `text` `save` or the website wrote, for these `names`."""
        return cls._planned(plan_file.read(text), names)

    @classmethod
    def _planned(cls, plan: Plan, names: str | Iterable[str]) -> Self:
        homework = cls.__new__(cls)
        homework._begin(plan, names)
        return homework

    def _begin(self, plan: Plan, names: str | Iterable[str]) -> None:
        self._plan, self._names = plan, read_names(names)
        self.version, self.secret, self.title = plan.version, plan.secret, plan.title
        self.problems, self.families = len(plan.tasks), plan.families
        self.chapters = plan.chapters or tuple(sorted({one.chapter for one in self.families}))
        self._sheets: dict[str, tuple[Problem, ...]] = {}
        self._marked: dict[object, tuple[MarkedPart, ...]] = {}

    @property
    def names(self) -> tuple[str, ...]:
        """The class list."""
        return tuple(self._names.values())

    def sheet(self, name: str) -> tuple[Problem, ...]:
        """The problems of the student or the group with this `name`."""
        key = key_of(self._group(name) if self._plan.groups else checked_name(name))
        if key not in self._sheets:
            self._sheets[key] = self._plan.sheet(key)
        return self._sheets[key]

    def sheets_html(self) -> str:
        """A web page to print, on which each student's sheet begins a new page."""
        return paper.whole_page(paper.students_sheets(paper_of(self)))

    def key_html(self) -> str:
        """A web page to print, with the secret word, all answers and worked solutions."""
        return paper.whole_page(paper.teachers_key(paper_of(self)))

    def sheets_docx(self) -> bytes:
        """The sheets as a Word file."""
        from dicebook.classroom.homework import word

        return word.sheets(paper_of(self))

    def key_docx(self) -> bytes:
        """The key as a Word file."""
        from dicebook.classroom.homework import word

        return word.key(paper_of(self))

    def all_sheets(self) -> dict[str, tuple[Problem, ...]]:
        """The sheet of everyone on the class list, or of each group."""
        if self._plan.groups:
            return {group: self.sheet(group) for group in GROUPS}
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
        points: Points | None = None,
        groups: Mapping[str, str] | None = None,
    ) -> Marks:
        """Mark the CSV, TSV or xlsx file at `path`: up to 2 MB of names, and a column a part.

        A title, a header and a form tool's other columns do no harm. If it is unclear where the
        answers stand, give their `columns`, like ``"C:E"``. `skip_rows` and `keep_rows` are as in
        `read_throws`. If anything else is in doubt, this warns you to read `Marks.queries`.

        `points` are those that you give by hand, as for `mark_points`. They overrule any verdict.
        Who had which sheet stands in a column headed Group, or in `groups`: ``{"Anna": "B"}``.
        """
        choices, (data, name) = read_choices(columns, skip_rows, keep_rows), file_contents(path)
        given = self._by_teacher(groups, points)
        with naming(name):
            check_size(len(data), MAX_ANSWER_BYTES)
            spreadsheet = find_answers(self, file_rows(data, name, of_dice=False), choices)
            return _with_warning(mark_answers(self, spreadsheet, *given))

    def mark_text(
        self,
        text: str,
        columns: str | None = None,
        *,
        skip_rows: Iterable[int] = (),
        keep_rows: Iterable[int] = (),
        points: Points | None = None,
        groups: Mapping[str, str] | None = None,
    ) -> Marks:
        """Like `mark` with `columns`, `skip_rows`, `keep_rows`, `points` and `groups`, for pasted
        `text`."""
        check_size(len(of_type(text, str, "text")), MAX_ANSWER_BYTES)
        spreadsheet = find_answers(
            self, text_rows(text), read_choices(columns, skip_rows, keep_rows)
        )
        return _with_warning(mark_answers(self, spreadsheet, *self._by_teacher(groups, points)))

    def mark_rows(
        self,
        rows: Iterable[Cells],
        *,
        points: Points | None = None,
        groups: Mapping[str, str] | None = None,
    ) -> Marks:
        """Like `mark` with `points` and `groups`, for `rows` of text, and without the warning."""
        spreadsheet = find_answers(self, rows, Choices())
        return mark_answers(self, spreadsheet, *self._by_teacher(groups, points))

    def mark_points(self, points: Points, *, groups: Mapping[str, str] | None = None) -> Marks:
        """The marks of a test that you have marked on paper. `groups` is as for `mark`.

        `points` has each student's whole or half points: for all parts, like ``[3, 1.5, None]``,
        or for some, like ``{1: 3, "2a": 1.5}``.
        """
        return mark_answers(self, None, *self._by_teacher(groups, points))

    def moodle_xml(self, variants: int = 30) -> str:
        """A Moodle question bank, with 1 to 50 `variants` of each topic, and your own questions.

        Moodle 4.5.6 imported a bank of numerical questions from the command line with no warning,
        and graded three-digit decimals rightly. Problems in parts become cloze questions, which
        have not been tried there, and in which no part follows from another. Moodle's language
        sets the decimal mark. It reads no fractions, percentages, grouping or full-width digits,
        and each question says so. A two-digit answer or a percentage gets no mark, but feedback
        that says why.
        """
        from dicebook.classroom.homework.moodle import question_bank

        count = whole_number(variants, "variants", 1, MAX_VARIANTS)
        plan = self._plan
        bank = families_of(plan.chapters, self.version) if plan.chapters else self.families
        return question_bank(
            ((family, self._variants(family, count)) for family in dict.fromkeys(bank)),
            [task.problem for task in plan.tasks if isinstance(task, Written)],
        )

    def __repr__(self) -> str:
        chapters = self._plan.chapters and ngettext(
            "Five Dice, chapter {chapters}.",
            "Five Dice, chapters {chapters}.",
            len(self.chapters),
            chapters=all_of(map(str, self.chapters)),
        )
        made = _(
            "Problems: {problems}, in version {version}. Check number: {check}.",
            problems=self.problems,
            version=self.version,
            check=self._plan.check,
        )
        return paragraph(chapters or None, made)

    @cached_property
    def _class_list(self) -> ClassList:
        if not self._names:
            raise Refusal(_("Marking needs the class list. Give the names that are on the sheets."))
        return ClassList(self._names)

    def _group(self, name: object) -> str:
        if group := group_named(of_type(name, str, "name")):
            return group
        raise Refusal(
            _("The group is {groups}, not {value}.", groups=any_of(GROUPS), value=quoted(name))
        )

    def _judge(self, name: str, answers: Sequence[str]) -> tuple[MarkedPart, ...]:
        """While a student's group is unknown, the better fit stands in. No mark rests on that."""
        if self._plan.groups and not group_named(name):
            each = (self._judge(group, answers) for group in GROUPS)
            return max(each, key=lambda parts: sum(one.fits for one in parts))
        rest, judged = iter(answers), list[MarkedPart]()
        for place, problem in enumerate(self.sheet(name)):
            cells = tuple(islice(rest, len(problem.parts)))
            # Each ruling marks the class again.
            key = (language(), name, place, cells, *map(type, cells))
            if key not in self._marked:
                self._marked[key] = judge(problem, cells)
            judged += self._marked[key]
        return tuple(judged)

    def _by_teacher(self, groups: object, points: object) -> tuple[dict[str, str], HandPoints]:
        """Her rulings on the groups, and her points."""
        if groups and not self._plan.groups:
            raise Refusal(_("These sheets are not by group."))
        rulings = {group_key(n): self._group(g) for n, g in self._by_student(groups, "groups")}
        given = self._by_student(points, "points")
        return rulings, {key_of(name): hand_points(self, own) for name, own in given}

    def _by_student(self, values: object, what: str) -> Iterable[tuple[str, Any]]:
        found: dict[str, Any] = {}
        for typed, value in of_type({} if values is None else values, Mapping, what).items():  # type: ignore[type-abstract]
            names = self._class_list.match(checked_name(typed)).names
            if len(names) != 1 or names[0] in found:
                raise Refusal(
                    _("{name} must mean one student of the class list, once.", name=quoted(typed))
                )
            found[names[0]] = value
        return found.items()

    def _variants(self, family: Family, count: int) -> list[Problem]:
        problems = endless(family, self._plan.draw("moodle", family.name))
        found: dict[str, Problem] = {}
        while len(found) < count:
            problem = next(problems)
            found[problem.question] = problem
        return list(found.values())


def planned(plan: Plan, names: str | Iterable[str]) -> Homework:
    return Homework._planned(plan, names)


def plan_of(homework: Homework) -> Plan:
    return homework._plan


def paper_of(homework: Homework) -> paper.Paper:
    plan = homework._plan
    return paper.Paper(
        homework.all_sheets(),
        repr(homework),
        plan.secret,
        plan.title,
        is_by_group=plan.groups,
        has_points=not plan.chapters or plan.points != len(plan.tasks),
        room=plan.room,
        grades=[(grade, float(least)) for grade, least in plan.boundaries],
    )


def hand_points(homework: Homework, given: object) -> dict[str, float]:
    """One student's points by the parts' labels, from a list of all or a mapping of some."""
    most = {column.label: column.points for column in homework._plan.columns}
    if not isinstance(given, Mapping):
        if len(each := several(given, "points")) != len(most):
            raise Refusal(_("Give points or None for each of: {labels}.", labels=all_of(most)))
        given = dict(zip(most, each, strict=True))
    found = {}
    for typed, value in given.items():
        if (label := key_of(str(typed))) not in most:
            raise Refusal(
                _(
                    "There is no part {value}. Choose {labels}.",
                    value=quoted(typed),
                    labels=any_of(most),
                )
            )
        if (points := read_points(value, most[label], label)) is not None:
            found[label] = float(points)
    return found


def find_answers(homework: Homework, rows: Iterable[Cells], choices: Choices) -> AnswerSpreadsheet:
    """Where the names and the answers stand in these rows."""
    return AnswerSpreadsheet(rows, choices, homework._plan, homework._class_list, homework._judge)


def mark_answers(
    homework: Homework,
    spreadsheet: AnswerSpreadsheet | None,
    rulings: Mapping[str, str],
    points: HandPoints,
) -> Marks:
    """The marks, under the teacher's rulings on their queries, and with her own points."""
    marking = Marking(homework._plan, homework._class_list, homework._judge, rulings, points)
    return marking.marks(spreadsheet.submissions() if spreadsheet else ())


def _with_warning(marks: Marks) -> Marks:
    if marks.queries:
        warnings.warn("\n".join(marks.queries), stacklevel=3)
    return marks
