"""A homework while it is being built. Nothing is printed or marked from it."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from random import SystemRandom
from typing import Self

from dicebook.activities.framework.activity import Memo
from dicebook.classroom.homework.homework import Homework, plan_of
from dicebook.classroom.homework.names import GROUPS, key_of, read_names
from dicebook.classroom.homework.plan import checked_version, sheet_of, task_json, tasks_from_json
from dicebook.classroom.homework.tasks import Drawn, Task, Topic, drawn, free_draw
from dicebook.classroom.problems.families import VERSIONS, family_named
from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Problem
from dicebook.support.refusal import Refusal


@dataclass(frozen=True)
class Draft:
    """The names and the grades are kept as typed, and only have to be readable in the end."""

    tasks: tuple[Task, ...] = ()
    version: int = max(VERSIONS)
    title: str = ""
    secret: str = ""
    names: str = ""
    groups: bool = False
    room: int = 0
    grades: str = ""
    changes: int | None = None
    """The number of the homework in the list that it is to replace, if that is still unused."""

    @classmethod
    def like(cls, homework: Homework, changes: int | None) -> Self:
        """Sheets from whole chapters give only their topics, in the newest version."""
        plan, names = plan_of(homework), "\n".join(homework.names)
        if plan.chapters:
            draft = cls(secret=plan.secret, names=names, grades=plan.grades)
            return draft.with_topics(*(family_named(family.name) for family in plan.families))
        layout = plan.groups, plan.room, plan.grades
        return cls(plan.tasks, plan.version, plan.title, plan.secret, names, *layout, changes)

    @classmethod
    def recall(cls, memo: Memo) -> Self:
        tasks = tasks_from_json(memo["tasks"], checked_version(memo["version"]))
        return cls(**{**memo, "tasks": tasks})

    def memo(self) -> Memo:
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        return plain | {"tasks": list(map(task_json, self.tasks))}

    def emptied(self) -> Self:
        """Her class, her layout and her grades will serve again."""
        return type(self)(names=self.names, groups=self.groups, room=self.room, grades=self.grades)

    def with_topics(self, *families: Family) -> Self:
        tasks = list(self.tasks)
        for family in families:
            tasks.append(drawn(family, free_draw(family, tasks)))
        return replace(self, tasks=tuple(tasks))

    def with_task(self, place: int, *tasks: Task) -> Self:
        """With these in the place of one, or at the end."""
        return replace(self, tasks=(*self.tasks[:place], *tasks, *self.tasks[place + 1 :]))

    def with_a_secret(self) -> Self:
        """The numbers on show follow from it, so there must be one from the first problem on."""
        if self.secret or not self.tasks:
            return self
        return replace(self, secret="-".join(map(str, SystemRandom().sample(range(100, 1000), 3))))

    def homework(self) -> Homework:
        problems = [
            Topic(task.family.name, task.points, task.draw) if isinstance(task, Drawn) else task
            for task in self.tasks
        ]
        return Homework.of(
            problems,  # type: ignore[arg-type]
            self.secret,
            self.names,
            self.title,
            self.version,
            groups=self.groups,
            room=self.room,
            grades=self.grades,
        )

    @property
    def points(self) -> int:
        return sum(sum(task.points) for task in self.tasks)

    @cached_property
    def students(self) -> tuple[str, ...]:
        """Nobody, while the names cannot be read."""
        try:
            return tuple(read_names(self.names).values())
        except Refusal:
            return ()

    def sheet(self, name: str = GROUPS[0]) -> tuple[Problem, ...]:
        return sheet_of(self.tasks, self.version, self.secret, key_of(name))
