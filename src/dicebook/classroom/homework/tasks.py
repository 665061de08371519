"""What stands at one place on the sheets: a drawn problem, or the teacher's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self, TypeAlias

from dicebook.classroom.homework.own import MAX_POINTS, OwnProblem, as_own, part_of, plain_text
from dicebook.classroom.problems.families import family_named
from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Part, Problem, in_parts, numbered_choices
from dicebook.support.arguments import several, whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.catalogue import language
from dicebook.wording.sentences import _

DRAWS = 30
MAX_PARTS = 12


@dataclass(frozen=True)
class Topic:
    """The family with this `name`, for `Homework.of`, with the `points` for each of its parts.

    Each `draw` from 0 to 29 gives other numbers. By default it is the first that is still free.
    """

    name: str
    points: int | Sequence[int] | None = None
    draw: int | None = None


@dataclass(frozen=True)
class Drawn:
    """Its numbers follow from its `draw`, and not from its place or from the other tasks."""

    family: Family
    draw: int
    points: tuple[int, ...]

    @property
    def title(self) -> str:
        return self.family.title

    @property
    def parts(self) -> tuple[Part, ...]:
        """Those of a sample. All problems of a family have the same kinds of part."""
        return self.weighed(sample(self.family)).parts

    def with_points(self, points: object) -> Self:
        return replace(self, points=_checked_points(points, self))

    def weighed(self, problem: Problem) -> Problem:
        """A problem of the family, with these points."""
        pairs = zip(problem.parts, self.points, strict=True)
        return replace(problem, parts=tuple(replace(part, points=n) for part, n in pairs))


@dataclass(frozen=True)
class Written:
    """Her own questions. There are several only where she has reworded a problem in parts."""

    setting: str
    questions: tuple[OwnProblem, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "setting", plain_text(self.setting, "setting"))
        whole_number(len(self.questions), "parts", 1, MAX_PARTS)

    @classmethod
    def like(cls, problem: Problem) -> Self:
        asked = ("\n".join([p.question, *numbered_choices(p)]) for p in problem.parts)
        return cls(problem.setting, tuple(map(as_own, problem.parts, asked)))

    @property
    def title(self) -> str:
        return _("Your own question")

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(own.points for own in self.questions)

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(map(part_of, self.questions))

    @property
    def problem(self) -> Problem:
        return in_parts(self.setting, self.parts, {})

    def with_points(self, points: object) -> Self:
        pairs = zip(self.questions, _checked_points(points, self), strict=True)
        return replace(self, questions=tuple(replace(own, points=n) for own, n in pairs))


Task: TypeAlias = Drawn | Written


def sample(family: Family) -> Problem:
    return _sample(family, language())


@cache
def _sample(family: Family, _language: str) -> Problem:
    return family.problem(0)


def drawn(family: Family, draw: int = 0) -> Drawn:
    """With the family's own points."""
    return Drawn(family, draw, tuple(part.points for part in sample(family).parts))


def free_draw(family: Family, tasks: Iterable[Task], start: int = 0) -> int:
    """The next one from `start` on that none of these tasks has."""
    taken = {task.draw for task in tasks if isinstance(task, Drawn) and task.family == family}
    return next((n % DRAWS for n in range(start, start + DRAWS) if n % DRAWS not in taken), 0)


def read_tasks(items: Sequence[object], version: int) -> tuple[Task, ...]:
    """From topics, their names, and own problems."""
    topics = {
        place: item if isinstance(item, Topic) else Topic(getattr(item, "name", item))  # type: ignore[arg-type]
        for place, item in enumerate(items)
        if not isinstance(item, OwnProblem | Written)
    }
    found: dict[int, Drawn] = {}
    for place, topic in sorted(topics.items(), key=lambda pair: pair[1].draw is None):
        family = family_named(topic.name, version)
        draw = free_draw(family, found.values()) if topic.draw is None else topic.draw
        task = drawn(family, whole_number(draw, "draw", 0, DRAWS - 1))
        if any((other.family, other.draw) == (family, draw) for other in found.values()):
            raise Refusal(_("{topic} has the same draw twice.", topic=quoted(topic.name)))
        found[place] = task if topic.points is None else task.with_points(topic.points)
    return tuple(
        item
        if isinstance(item, Written)
        else Written("", (item,))
        if isinstance(item, OwnProblem)
        else found[place]
        for place, item in enumerate(items)
    )


def _checked_points(points: object, task: Task) -> tuple[int, ...]:
    each = several(points, "points") if isinstance(points, Iterable) else [points]
    if len(each) != len(task.points):
        raise Refusal(
            _(
                "“{topic}” needs points for each part: {due} in all.",
                topic=task.title,
                due=len(task.points),
            )
        )
    return tuple(whole_number(one, "points", 1, MAX_POINTS) for one in each)
