"""A reader's answers to the parts of one problem."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from dicebook.answers.verdict import Verdict
from dicebook.classroom.problems.problem import Problem


@dataclass(frozen=True)
class Attempt:
    """The text last checked for the part at each place."""

    problem: Problem
    _typed: Mapping[int, str | None] = field(default_factory=dict)
    _editing: frozenset[int] = frozenset()
    """These have no verdict. Later parts still follow from them, until they are checked again."""

    def with_answer(self, place: int, typed: str) -> "Attempt":
        return Attempt(self.problem, {**self._typed, place: typed}, self._editing - {place})

    def while_editing(self, place: int) -> "Attempt":
        return replace(self, _editing=self._editing | {place})

    @property
    def checked(self) -> list[str | None]:
        places = range(len(self.problem.parts))
        return [None if place in self._editing else self._typed.get(place) for place in places]

    @cached_property
    def verdicts(self) -> list[Verdict | None]:
        """None for a part that is not checked, or that is a sentence."""
        parts, checked = self.problem.parts, self.checked
        if all(typed is None for typed in checked):
            return [None] * len(parts)
        found = self.problem.check_parts(self._typed.get(n) or "" for n in range(len(parts)))
        return [
            None if typed is None or part.answer is None else verdict
            for part, typed, verdict in zip(parts, checked, found, strict=True)
        ]

    @property
    def rights(self) -> list[bool | None]:
        return [None if verdict is None else verdict.correct for verdict in self.verdicts]

    @property
    def is_solved(self) -> bool:
        return all(self.rights[place] for place in self._judged)

    @property
    def next_place(self) -> int:
        """The first part that is not yet right, or else the last that is judged."""
        return next((place for place in self._judged if not self.rights[place]), self._judged[-1])

    @property
    def _judged(self) -> list[int]:
        return [place for place, part in enumerate(self.problem.parts) if part.answer is not None]
