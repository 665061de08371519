"""A class's marks, and what they say about the problems."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from dicebook.answers.verdict import Verdict
from dicebook.classroom.homework.grades import Boundary, points_text
from dicebook.classroom.homework.plan import Column
from dicebook.classroom.problems.problem import Part, Problem
from dicebook.support.refusal import quoted
from dicebook.wording.sentences import _, listed, paragraph

Cell: TypeAlias = str | float
Rows: TypeAlias = Iterable[Sequence[Cell]]


class Marked(NamedTuple):
    """What a student has `typed` for a `problem`, and the `verdict`."""

    problem: Problem
    typed: str
    verdict: Verdict


class MarkedPart(NamedTuple):
    """The same for one `part`. The `verdict` stays when the teacher gives points `by_hand`."""

    problem: Problem
    part: Part
    typed: str
    verdict: Verdict
    follows: bool = False
    """Whether it is right only because it follows from the student's own earlier answer."""
    by_hand: Fraction | None = None

    @property
    def points(self) -> Fraction | None:
        """None while they are still to give."""
        if self.by_hand is not None or self.verdict.unclear:
            return self.by_hand
        return Fraction(self.part.points * self.verdict.correct)

    @property
    def outcome(self) -> Verdict:
        """The verdict that counts. Only full points make it right."""
        if self.by_hand is None:
            return self.verdict
        given = points_text(self.by_hand)
        message = _("Points by hand: {points} of {due}.", points=given, due=self.part.points)
        return Verdict(self.by_hand == self.part.points, message)

    @property
    def is_known_mistake(self) -> bool:
        return self.verdict.message in self.part.mistakes.values()

    @property
    def fits(self) -> bool:
        """Whether it is right, or wrong in a way that belongs to its problem."""
        return self.verdict.correct or self.is_known_mistake


def whole_problem(parts: Sequence[MarkedPart]) -> Marked:
    """It is right if all its parts are, and unclear if any is."""
    outcomes = [one.outcome for one in parts]
    if len(parts) == 1:
        return Marked(parts[0].problem, parts[0].typed, outcomes[0])
    right, unclear = sum(v.correct for v in outcomes), any(v.unclear for v in outcomes)
    message = _("Parts that are right: {right} of {due}.", right=right, due=len(parts))
    typed = listed(one.typed for one in parts if one.typed)
    return Marked(parts[0].problem, typed, Verdict(right == len(parts), message, unclear))


Judge: TypeAlias = Callable[[str, Sequence[str]], tuple[MarkedPart, ...]]
"""Judges an answer for each part against the sheet of the student or the group with that name."""


class Query(NamedTuple):
    """A question for the teacher. Her `ruling` is one of the `options`, stored under the `key`."""

    key: str
    text: str
    options: Mapping[str, str]
    ruling: str | None
    name: str
    """The student whose mark waits for it, if any."""
    row: str
    """The key under which she can give the row to any student, if she can."""


class Success(NamedTuple):
    """How many got problem `number` `right`, out of those whose answer could be `judged`."""

    number: int
    title: str
    right: int
    judged: int


class Mistake(NamedTuple):
    """How many `students` made the mistake in problem `number` that has this `hint`."""

    number: int
    hint: str
    students: int


@dataclass(frozen=True, eq=False, repr=False)
class Marks(Mapping[str, tuple[Verdict, ...]]):
    """Maps each student who could be marked to a `Verdict` a problem, in the class list's order.

    Read the `queries` before you use it. They name every row that was left out, every answer that
    is `Verdict.unclear`, everyone with no right answer, and those who handed in nothing.

    `names` is the whole class list, and `typed_as` has each name that was typed in another way.
    `titles` has the problems' topics. `sheets` has each student's problems, answers and verdicts.
    `asked` has the queries with their options, the settled ones too.

    A problem in parts is right if all of them are. `columns` describes the parts, and `parts` has
    each student's: what was `typed`, its `points`, and whether it `follows` from her own earlier
    answer or got points `by_hand`. `groups` has each student's group, if the sheets are by group,
    and `boundaries` each grade with its least points.
    """

    titles: tuple[str, ...]
    sheets: Mapping[str, Sequence[Marked]]
    queries: tuple[str, ...]
    names: tuple[str, ...]
    typed_as: Mapping[str, str]
    asked: tuple[Query, ...]
    columns: tuple[Column, ...]
    parts: Mapping[str, Sequence[MarkedPart]]
    groups: Mapping[str, str] | None
    boundaries: tuple[Boundary, ...]

    @property
    def most_points(self) -> int:
        """Those of a whole sheet."""
        return sum(column.points for column in self.columns)

    @property
    def counts_points(self) -> bool:
        """Whether the points say more than how many answers are right."""
        by_hand = (one.by_hand is not None for parts in self.parts.values() for one in parts)
        return bool(self.boundaries) or self.most_points != len(self.titles) or any(by_hand)

    def __getitem__(self, name: str) -> tuple[Verdict, ...]:
        return tuple(marked.verdict for marked in self.sheets[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self.sheets)

    def __len__(self) -> int:
        return len(self.sheets)

    def score(self, name: str) -> int:
        """How many answers are right, of the student with this `name`."""
        return sum(verdict.correct for verdict in self[name])

    def unclear(self, name: str) -> int:
        """How many you still have to judge yourself, of the student with this `name`."""
        return sum(verdict.unclear for verdict in self[name])

    def points(self, name: str) -> Fraction:
        """The points so far, of the student with this `name`."""
        return sum((one.points for one in self.parts[name] if one.points), Fraction(0))

    def grade(self, name: str) -> str | None:
        """That of the student with this `name`. She has none while points are still to give."""
        if self.unclear(name):
            return None
        points = self.points(name)
        return next((grade for grade, least in self.boundaries if points >= least), None)

    def answer_text(self, name: str, place: int) -> str:
        """The key's answer at this `place` of the columns, if the sheet of `name` is known."""
        is_known = self.groups is None or name in self.groups
        return self.parts[name][place].part.answer_text if is_known else ""

    def note(self, name: str) -> str:
        """What you should know about the mark of the student with this `name`, if anything."""
        typed = self.typed_as.get(name)
        waits = any(query.name == name and query.ruling is None for query in self.asked)
        return paragraph(
            None if name in self else _("Not marked."),
            None if typed is None else _("Handed in as {name}.", name=quoted(typed)),
            _("See the queries.") if waits else None,
        )

    def hardest(self) -> list[Success]:
        """Every problem, beginning with the smallest share of right answers."""
        found = []
        for place, title in enumerate(self.titles):
            verdicts = [sheet[place].verdict for sheet in self.sheets.values()]
            judged = [verdict.correct for verdict in verdicts if not verdict.unclear]
            found.append(Success(place + 1, title, sum(judged), len(judged)))
        return sorted(found, key=lambda one: one.right / one.judged if one.judged else 1)

    def mistakes(self) -> list[Mistake]:
        """The known mistakes that were made, beginning with the commonest."""
        counts = Counter(
            (column.number, one.verdict.message)
            for parts in self.parts.values()
            for column, one in zip(self.columns, parts, strict=True)
            if one.is_known_mistake
        )
        return [Mistake(*mistake, students) for mistake, students in counts.most_common()]

    def xlsx(self) -> bytes:
        """All of it as a spreadsheet file, in which what students typed is only ever text."""
        from dicebook.classroom.homework.xlsx import write_xlsx

        return write_xlsx(_worksheets(self))

    def summary(self, name: str) -> str:
        """In one line, the mark of the student with this `name`."""
        if name not in self:
            return _("Not marked.")
        if not self.counts_points:
            due = len(self.titles)
            return _("{name}: {right} of {due}", name=name, right=self.score(name), due=due)
        points, due = points_text(self.points(name)), self.most_points
        line = _("{name}: {points} of {due} points.", name=name, points=points, due=due)
        if self.unclear(name):
            return paragraph(line, _("Points are still to give."))
        grade = self.grade(name)
        return paragraph(line, grade and _("Grade: {grade}", grade=grade))

    def __repr__(self) -> str:
        scores = map(self.summary, self)
        matches = (
            _("{typed} is taken for {name}.", typed=quoted(typed), name=name)
            for name, typed in self.typed_as.items()
        )
        return "\n".join([*scores, *matches, *self.queries])


def _worksheets(marks: Marks) -> dict[str, Rows]:
    settled = ((q.text, q.options[q.ruling]) for q in marks.asked if q.ruling is not None)
    queries = [(_("Please look at these"), _("Your decision")), *zip(marks.queries), *settled]
    worksheets: dict[str, Rows] = {
        _("Marks"): _students(marks),
        _("Queries"): queries,
        _("Problems"): [(_("Problem"), _("Topic"), _("Right"), _("Judged")), *marks.hardest()],
        _("Mistakes"): [(_("Problem"), _("Mistake"), _("Students")), *marks.mistakes()],
        _("Answers"): _answers(marks),
    }
    if marks.boundaries:
        least = ((grade, float(points)) for grade, points in marks.boundaries)
        worksheets[_("Grades")] = [(_("Grade"), _("Least points")), *least]
    return worksheets


def _students(marks: Marks) -> Iterator[Sequence[Cell]]:
    totals: dict[str, dict[str, Cell]] = {}
    if marks.groups is not None:
        totals[_("Group")] = dict(marks.groups)
    if marks.counts_points:
        heading = _("Points out of {due}", due=marks.most_points)
        totals[heading] = {name: float(marks.points(name)) for name in marks}
    if marks.boundaries:
        totals[_("Grade")] = {name: marks.grade(name) or "" for name in marks}
    totals[_("Right")] = {name: marks.score(name) for name in marks}
    totals[_("To judge")] = {name: marks.unclear(name) for name in marks}
    yield _("Name"), *totals, *(_label(column.label) for column in marks.columns), _("Note")
    for name in marks.names:
        each = map(_points, marks.parts[name]) if name in marks else [""] * len(marks.columns)
        yield name, *(total.get(name, "") for total in totals.values()), *each, marks.note(name)
    # A row that was left out must not be overlooked on the first worksheet.
    yield from [(), (_("See also the sheet of queries."),)] if marks.queries else []


def _answers(marks: Marks) -> Iterator[Sequence[Cell]]:
    more = [_("Points"), _("Out of")] * marks.counts_points
    yield _("Name"), _("Problem"), _("Typed"), _("Answer"), _("Verdict"), *more
    for name, parts in marks.parts.items():
        for place, (column, one) in enumerate(zip(marks.columns, parts, strict=True)):
            answer = one.typed, marks.answer_text(name, place), one.outcome.message
            yield name, _label(column.label), *answer, *[_points(one), column.points][: len(more)]


def _label(label: str) -> Cell:
    return int(label) if label.isdecimal() else label


def _points(one: MarkedPart) -> Cell:
    return "?" if one.points is None else float(one.points)
