"""A class's marks, and what they say about the problems."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from dicebook.answers.verdict import Verdict
from dicebook.classroom.problems.problem import Problem
from dicebook.support.refusal import quoted
from dicebook.wording.sentences import _, paragraph


class Marked(NamedTuple):
    """What a student has `typed` for a `problem`, and the `verdict`."""

    problem: Problem
    typed: str
    verdict: Verdict

    @property
    def is_known_mistake(self) -> bool:
        return self.verdict.message in self.problem.mistakes.values()

    @property
    def fits(self) -> bool:
        """Whether it is right, or wrong in a way that belongs to its problem."""
        return self.verdict.correct or self.is_known_mistake


Judge: TypeAlias = Callable[[str, Sequence[str]], tuple[Marked, ...]]
"""Judges answers against the sheet of the student with that name."""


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
    """

    titles: tuple[str, ...]
    sheets: Mapping[str, Sequence[Marked]]
    queries: tuple[str, ...]
    names: tuple[str, ...]
    typed_as: Mapping[str, str]
    asked: tuple[Query, ...]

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
            (number, one.verdict.message)
            for sheet in self.sheets.values()
            for number, one in enumerate(sheet, 1)
            if one.is_known_mistake
        )
        return [Mistake(*mistake, students) for mistake, students in counts.most_common()]

    def xlsx(self) -> bytes:
        """All of it as a spreadsheet file, in which what students typed is only ever text."""
        from dicebook.classroom.homework.xlsx import write_xlsx

        numbers = range(1, len(self.titles) + 1)
        points: list[Sequence[str | int]] = [
            (name, *self._points(name), self.note(name)) for name in self.names
        ]
        # A row that was left out must not be overlooked on the first worksheet.
        points += [(), (_("See also the sheet of queries."),)] if self.queries else []
        settled = ((q.text, q.options[q.ruling]) for q in self.asked if q.ruling is not None)
        queries = [*zip(self.queries), *settled]
        typed = (
            (name, number, one.typed, one.problem.answer_text, one.verdict.message)
            for name, sheet in self.sheets.items()
            for number, one in enumerate(sheet, 1)
        )
        worksheets: dict[str, list[Sequence[str | int]]] = {
            _("Marks"): [(_("Name"), _("Right"), _("To judge"), *numbers, _("Note")), *points],
            _("Queries"): [(_("Please look at these"), _("Your decision")), *queries],
            _("Problems"): [(_("Problem"), _("Topic"), _("Right"), _("Judged")), *self.hardest()],
            _("Mistakes"): [(_("Problem"), _("Mistake"), _("Students")), *self.mistakes()],
            _("Answers"): [
                (_("Name"), _("Problem"), _("Typed"), _("Answer"), _("Verdict")),
                *typed,
            ],
        }
        return write_xlsx(worksheets)

    def _points(self, name: str) -> list[str | int]:
        if name not in self:
            return [""] * (2 + len(self.titles))
        each: list[str | int] = ["?" if v.unclear else int(v.correct) for v in self[name]]
        return [self.score(name), self.unclear(name), *each]

    def __repr__(self) -> str:
        due = len(self.titles)
        scores = (
            _("{name}: {right} of {due}", name=name, right=self.score(name), due=due)
            for name in self
        )
        matches = (
            _("{typed} is taken for {name}.", typed=quoted(typed), name=name)
            for name, typed in self.typed_as.items()
        )
        return "\n".join([*scores, *matches, *self.queries])
