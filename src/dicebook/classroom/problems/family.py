"""A family of problems, and the rules that every one of its problems meets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from dicebook.answers.precision import MARGIN
from dicebook.classroom.problems.calculation import Number
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.problem import Follow, Part, Problem, in_parts
from dicebook.support.arguments import whole_number
from dicebook.wording.sentences import translate

_SMALLEST = 0.002
_ALMOST_CERTAIN = 0.97

Mistakes: TypeAlias = Mapping[Number, str]
"""Wrong answers, each with its hint."""


class Draft(NamedTuple):
    """A problem or a part as its family writes it. An answer that is an int is a count.

    With `choices`, the answer and the mistakes are their numbers, from 1. With no answer, the steps
    are a model of the sentence that is due.
    """

    question: str
    steps: Sequence[str]
    answer: Number | None
    mistakes: Mistakes
    given: Mapping[str, Any] = MappingProxyType({})
    bound: str | None = None
    choices: Sequence[str] = ()
    points: int = 1
    follow: Follow | None = None


class InParts(NamedTuple):
    """One `setting` with several steps."""

    setting: str
    parts: Sequence[Draft]
    given: Mapping[str, Any]


Write: TypeAlias = Callable[[Draw], Draft | InParts | None]
"""Returns None if the numbers that it has drawn make a poor problem."""


@dataclass(frozen=True)
class Family:
    """Problems of one kind, which practise a `chapter`. Its `name` is the same in any language."""

    name: str
    chapter: int
    _title: str = field(repr=False)
    _write: Write = field(repr=False)
    _replaces: "Family | None" = field(default=None, repr=False)

    @property
    def title(self) -> str:
        """What the problems are about."""
        return translate(self._title)

    @property
    def _names(self) -> tuple[str, ...]:
        """Those under which results on its topic may be saved, the oldest first."""
        return (*(self._replaces._names if self._replaces else ()), self.name)

    def problem(self, seed: int) -> Problem:
        """The problem that this `seed` makes, on every machine and in every release."""
        draw = Draw(self.name, whole_number(seed, "seed", 0, 2**64 - 1))
        draft = self._write(draw)
        while draft is None or not all(map(_is_sound, _drafts(draft))):
            draft = self._write(draw)
        setting = draft.setting if isinstance(draft, InParts) else ""
        return in_parts(setting, list(map(_part, _drafts(draft))), draft.given)


def family(chapter: int, title: str, replaces: Family | None = None) -> Callable[[Write], Family]:
    """Make a function a family, which takes its name."""
    return lambda write: Family(write.__name__, chapter, title, write, replaces)


def stricter(old: Family) -> Callable[[Callable[..., Mistakes | None]], Family]:
    """Make a function the family that replaces `old`, and sets only some of its problems.

    It gets a problem's `given`, and returns more mistakes, or None to draw again.
    """

    def replacement(shortcuts: Callable[..., Mistakes | None]) -> Family:
        def write(draw: Draw) -> Draft | None:
            draft = old._write(draw)
            if not isinstance(draft, Draft) or (more := shortcuts(**draft.given)) is None:
                return None
            return with_mistakes(draft, more)

        return Family(shortcuts.__name__, old.chapter, old._title, write, old)

    return replacement


def with_mistakes(draft: Draft, more: Mistakes) -> Draft:
    """The draft with more mistakes. Where two have one value, its own hint stays."""
    return draft._replace(mistakes={**draft.mistakes, **more, **draft.mistakes})


def _drafts(draft: Draft | InParts) -> Sequence[Draft]:
    if isinstance(draft, Draft):
        return [draft]
    return [part._replace(given=draft.given) for part in draft.parts]


def _part(draft: Draft) -> Part:
    hints: dict[Number, str] = {}
    for wrong, hint in draft.mistakes.items():
        # Of two mistakes that look alike, nobody could tell which was made.
        if all(_are_distinct(wrong, earlier) for earlier in hints):
            hints[wrong] = hint
    return Part(
        draft.question,
        None if draft.answer is None else _without_int(draft.answer),
        "\n".join(draft.steps),
        MappingProxyType({_without_int(wrong): hint for wrong, hint in hints.items()}),
        Fraction(0) if isinstance(draft.answer, int) else MARGIN,
        draft.bound,
        tuple(draft.choices),
        draft.points,
        draft.follow,
    )


def _is_sound(draft: Draft) -> bool:
    """Whether the answer is not 0, 1 or one of the numbers given, and no wrong way reaches it."""
    if draft.answer is None or draft.choices:
        return True
    size = abs(float(draft.answer))
    is_trivial = (
        size < _SMALLEST or _ALMOST_CERTAIN < size < 1.01 or draft.answer in draft.given.values()
    )
    return not is_trivial and all(_are_distinct(draft.answer, wrong) for wrong in draft.mistakes)


def _are_distinct(first: Number, second: Number) -> bool:
    """Whether they differ by more than a unit of the second digit, or are different counts."""
    if isinstance(first, int) and isinstance(second, int):
        return first != second
    one, other = float(first), float(second)
    larger, unit = max(abs(one), abs(other)), 1e-9
    # From 9.95 on, two digits make 10.
    while 99.4 * unit <= larger:
        unit *= 10
    return abs(one - other) > 1.001 * unit


def _without_int(number: Number) -> Fraction | float:
    return Fraction(number) if isinstance(number, int) else number
