"""All that makes a homework except its students, and the sheets that follow from it."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import cycle, islice
from typing import Any, NamedTuple, Self

from dicebook.classroom.homework.grades import Boundary, grades_text, read_grades
from dicebook.classroom.homework.names import GROUPS, MAX_NAME_LENGTH, clean_name, key_of
from dicebook.classroom.homework.own import OwnProblem, plain_text
from dicebook.classroom.homework.tasks import Drawn, Task, Topic, Written, drawn, read_tasks
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.families import CHAPTERS, VERSIONS, families_of
from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Problem, column_label
from dicebook.support.arguments import of_type, several, whole_number, yes_or_no
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

MAX_PROBLEMS = 30
MAX_ROOM = 6
MAX_TITLE = 100
_MAX_COLUMNS = 99
_MAX_OWN_TEXT = 40_000
# A family with few different problems must repeat one in the end.
_TRIES = 50


class Column(NamedTuple):
    """One part of problem `number`, with a `label` like ``2b``."""

    number: int
    label: str
    points: int
    is_by_hand: bool


@dataclass(frozen=True)
class Plan:
    version: int
    secret: str
    tasks: tuple[Task, ...]
    chapters: tuple[int, ...] = ()
    """Only if the tasks were picked from whole chapters. Such sheets are drawn in one go."""
    title: str = ""
    groups: bool = False
    room: int = 0
    grades: str = ""

    def __post_init__(self) -> None:
        checked = {
            "secret": checked_secret(self.secret),
            "title": clean_name(plain_text(self.title, "title", MAX_TITLE)),
            "groups": yes_or_no(self.groups, "groups"),
            "room": whole_number(self.room, "room", 0, MAX_ROOM),
            "grades": grades_text(self.grades),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if not self.chapters:
            check_length(self.tasks)
        read_grades(self.grades, self.points)

    @classmethod
    def from_chapters(
        cls,
        chapters: Iterable[int],
        problems: int,
        secret: str,
        version: int | None,
        grades: str = "",
    ) -> Self:
        """The chapters take turns, and so do the families within each.

        With no `version`, it is the oldest that has them all, which no later release changes.
        """
        numbers = {whole_number(c, "chapter", 1, CHAPTERS) for c in several(chapters, "chapters")}
        if not numbers:
            raise Refusal(_("Choose at least one chapter."))
        count = whole_number(problems, "problems", 1, MAX_PROBLEMS)
        version, chosen = _version_with(numbers, version), tuple(sorted(numbers))
        draw = Draw(version, *chosen, key_of(checked_secret(secret)), count, "families")
        bank, turns = families_of(chosen, version), []
        for chapter in sorted({family.chapter for family in bank}):
            own = [family for family in bank if family.chapter == chapter]
            turns.append(cycle(draw.some(own, len(own))))
        picked = map(next, islice(cycle(draw.some(turns, len(turns))), count))
        tasks = tuple(map(drawn, sorted(picked, key=bank.index)))
        return cls(version, secret, tasks, chosen, grades=grades)

    @property
    def points(self) -> int:
        return sum(sum(task.points) for task in self.tasks)

    @cached_property
    def boundaries(self) -> tuple[Boundary, ...]:
        return read_grades(self.grades, self.points)

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(
            Column(
                number,
                column_label(number, place, len(task.points)),
                part.points,
                part.answer is None,
            )
            for number, task in enumerate(self.tasks, 1)
            for place, part in enumerate(task.parts)
        )

    @property
    def sheets_follow_from(self) -> str:
        """All of it except the grades, which no sheet shows."""
        shown = self.as_json() | {"secret": key_of(self.secret), "grades": ""}
        return json.dumps(shown, sort_keys=True)

    @cached_property
    def check(self) -> str:
        """The check number."""
        if self.chapters:
            return str(self.draw("check").whole(100, 999))
        draw = self.draw("check", self.sheets_follow_from)
        return f"{draw.whole(100, 999)}-{draw.whole(100, 999)}"

    def draw(self, *words: str) -> Draw:
        if self.chapters:
            return Draw(self.version, *self.chapters, key_of(self.secret), len(self.tasks), *words)
        return Draw(self.version, key_of(self.secret), *words)

    def sheet(self, key: str) -> tuple[Problem, ...]:
        """For the student or the group whose name has this key."""
        if not self.chapters:
            return sheet_of(self.tasks, self.version, self.secret, key)
        draw, sheet = self.draw("sheet", key), list[Problem]()
        for family in self.families:
            taken = [problem.given for problem in sheet]
            sheet.append(next(p for p in endless(family, draw) if p.given not in taken))
        return tuple(sheet)

    @property
    def families(self) -> tuple[Family, ...]:
        return tuple(task.family for task in self.tasks if isinstance(task, Drawn))

    def as_json(self) -> dict[str, Any]:
        """As docs/homework.md describes it."""
        shared = {"problem_version": self.version, "secret": self.secret, "grades": self.grades}
        if self.chapters:
            return shared | {"chapters": list(self.chapters), "problems": len(self.tasks)}
        layout = {"title": self.title, "groups": self.groups, "room": self.room}
        return shared | layout | {"problems": list(map(task_json, self.tasks))}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        version, secret, grades = saved["problem_version"], saved["secret"], saved["grades"]
        if "chapters" in saved:
            return cls.from_chapters(saved["chapters"], saved["problems"], secret, version, grades)
        version = checked_version(version)
        tasks = tasks_from_json(saved["problems"], version)
        layout = saved["title"], saved["groups"], saved["room"]
        return cls(version, secret, tasks, (), *layout, grades)


def checked_version(version: object) -> int:
    return whole_number(version, "version", 1, max(VERSIONS))


def _version_with(chapters: Collection[int], asked: int | None) -> int:
    for version in VERSIONS if asked is None else [checked_version(asked)]:
        if not (
            lacking := [chapter for chapter in chapters if not families_of([chapter], version)]
        ):
            return version
    raise Refusal(
        _(
            "Version {version} has no problems on chapter {chapter}.",
            version=version,
            chapter=min(lacking),
        )
    )


def checked_secret(secret: object) -> str:
    word = of_type(secret, str, "secret")
    if len(word) > MAX_NAME_LENGTH or not key_of(word):
        raise Refusal(
            _("The secret word needs 1 to {limit} letters or digits.", limit=MAX_NAME_LENGTH)
        )
    return clean_name(word)


def check_count(problems: int) -> None:
    if not 1 <= problems <= MAX_PROBLEMS:
        raise Refusal(_("A sheet has 1 to {limit} problems.", limit=MAX_PROBLEMS))


def check_length(tasks: tuple[Task, ...]) -> None:
    check_count(len(tasks))
    if sum(len(task.points) for task in tasks) > _MAX_COLUMNS:
        raise Refusal(_("A sheet has at most {limit} parts.", limit=_MAX_COLUMNS))
    own = (task.problem for task in tasks if isinstance(task, Written))
    if sum(len(problem.question + problem.solution) for problem in own) > _MAX_OWN_TEXT:
        raise Refusal(
            _("Your own questions can have {limit} characters in all.", limit=_MAX_OWN_TEXT)
        )


def sheet_of(tasks: Iterable[Task], version: int, secret: str, key: str) -> tuple[Problem, ...]:
    """Each family has a row of different problems for the student, and a draw is a place in it.

    The groups take turns in one row, so that they never share a problem.
    """
    keys = list(map(key_of, GROUPS))
    owner, step, first = ("", len(keys), keys.index(key)) if key in keys else (key, 1, 0)
    rows: dict[Family, tuple[Iterator[Problem], list[Problem]]] = {}

    def problem(task: Drawn) -> Problem:
        if task.family not in rows:
            draw = Draw(version, key_of(secret), "task", task.family.name, owner)
            rows[task.family] = endless(task.family, draw), []
        (source, row), place = rows[task.family], first + step * task.draw
        while len(row) <= place:
            fresh = (one for one in islice(source, _TRIES) if _is_new(one, row))
            row.append(next(fresh, None) or next(source))
        return task.weighed(row[place])

    return tuple(problem(task) if isinstance(task, Drawn) else task.problem for task in tasks)


def _is_new(problem: Problem, row: list[Problem]) -> bool:
    """Whether it has numbers of its own, and another answer than the one before it."""
    answers = [[part.answer for part in one.parts] for one in (problem, *row[-1:])]
    return answers[0] not in answers[1:] and all(problem.given != one.given for one in row)


def endless(family: Family, draw: Draw) -> Iterator[Problem]:
    while True:
        yield family.problem(draw.seed())


def task_json(task: Task) -> dict[str, Any]:
    if isinstance(task, Drawn):
        return {"topic": task.family.name, "draw": task.draw, "points": list(task.points)}
    parts = [
        {
            "question": own.question,
            "answer": list(own.answer.as_integer_ratio())
            if isinstance(own.answer, Fraction)
            else own.answer,
            "points": own.points,
            "solution": own.solution,
        }
        for own in task.questions
    ]
    return {"setting": task.setting, "parts": parts}


def tasks_from_json(saved: object, version: int) -> tuple[Task, ...]:
    def own(part: Mapping[str, Any]) -> OwnProblem:
        answer = Fraction(*part["answer"]) if isinstance(part["answer"], list) else part["answer"]
        return OwnProblem(part["question"], answer, part["points"], part["solution"])

    tasks = of_type(saved, list, "problems")
    if tasks:
        check_count(len(tasks))
    items = [
        Topic(task["topic"], task["points"], task["draw"])
        if "topic" in task
        else Written(task["setting"], tuple(map(own, task["parts"])))
        for task in tasks
    ]
    return read_tasks(items, version)
