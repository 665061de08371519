"""One problem, with all that is needed to set it, mark it and explain it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from types import MappingProxyType
from typing import Any, TypeAlias

from dicebook.answers.tokens import plain
from dicebook.answers.verdict import Verdict, check_answer, value_given
from dicebook.classroom.problems.calculation import Number, stated
from dicebook.support.arguments import of_type, several
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import N_, _, translate

FOLLOWS = N_("Right, given your own earlier answer.")

Follow: TypeAlias = Callable[[Sequence[Any]], Number | tuple[int, str] | None]
"""From the student's own answers to the earlier parts, what this one comes to, if anything.

If they also decide which way a bound points, that is the count and its bound.
"""


@dataclass(frozen=True)
class Part:
    """One step of a problem: a `question`, its `answer`, its `solution` and its `points`.

    If it has `choices`, the answer is the number of one of those sentences, counted from 1. If the
    answer is None, a sentence is due, which the teacher judges by the solution. `mistakes`,
    `tolerance` and `bound` are as for a `Problem`.
    """

    question: str
    answer: Fraction | float | None
    solution: str = field(repr=False)
    mistakes: Mapping[Fraction | float, str] = field(
        default_factory=lambda: MappingProxyType({}), repr=False, hash=False
    )
    tolerance: Fraction = field(default=Fraction(0), repr=False)
    bound: str | None = field(default=None, repr=False)
    choices: tuple[str, ...] = field(default=(), repr=False)
    points: int = 1
    _follow: Follow | None = field(default=None, repr=False, compare=False)

    @property
    def answer_text(self) -> str:
        """The answer as a key gives it. It is empty if a sentence is due."""
        return "" if self.answer is None else stated(self.answer)

    def check(self, text: str) -> Verdict:
        """Judge the `text` of an answer by itself. A written sentence is `Verdict.unclear`."""
        of_type(text, str, "text")
        if self.answer is None:
            return Verdict(False, _("This answer is judged by hand."), unclear=True)
        if self.bound and re.fullmatch(r"\d+ ?- ?\d+", plain(text)) and not self._is_right(text):
            advice = _(
                "That could be a range or a difference. Give just the number that is asked for."
            )
            return Verdict(False, advice, unclear=True)
        if not self.choices:
            return check_answer(
                text, self.answer, self.mistakes, tolerance=self.tolerance, bound=self.bound
            )
        if (chosen := self._value(text)) is None:
            advice = _("Give the number of one sentence, from 1 to {last}.", last=len(self.choices))
            return Verdict(False, advice, unclear=True)
        return check_answer(str(chosen), self.answer, self.mistakes)

    def _is_right(self, text: str) -> bool:
        return check_answer(text, self.answer or 0, tolerance=self.tolerance).correct

    def _value(self, text: str) -> Fraction | None:
        """What was typed, if that is clear. A choice may come by its number, its words, or both."""
        if self.choices:
            typed = _bare(text)
            for number, choice in enumerate(self.choices, 1):
                label = re.match(rf"[(\[]?{number}[)\].:]*", typed)
                rest = typed[label.end() :] if label else typed
                if (label and not rest) or (rest and _bare(choice) in (rest, typed)):
                    return Fraction(number)
            return None
        if self.answer is None or self.check(text).unclear:
            return None
        return value_given(text, float(self.answer) if self.tolerance else self.answer)

    def _carried(self, text: str) -> Fraction | float | None:
        """What the later parts go on from. With 0 or 1 they would leave nothing to work out."""
        value = self._value(text)
        return self.answer if value is None or (value in (0, 1) and not self.choices) else value

    def _check_after(self, text: str, own: Iterable[Any]) -> Verdict:
        verdict = self.check(text)
        may_follow = text and not verdict.correct and self._follow
        if not may_follow or (due := may_follow(list(own))) is None:
            return verdict
        answer, bound = due if isinstance(due, tuple) else (due, self.bound)
        followed = replace(self, answer=answer, bound=bound, mistakes={}).check(text)
        if followed.correct:
            return replace(followed, message=translate(FOLLOWS))
        return followed if followed.unclear and not verdict.unclear else verdict


@dataclass(frozen=True)
class Problem:
    """A `question`, its `answer` and a worked `solution`. The texts are plain, a step a line.

    `mistakes` maps the usual wrong answers to their hints. A decimal may miss a value by the share
    `tolerance`, which is 0 if the answer is a count. `given` holds the question's own numbers. If
    it asks for a `bound`, that is "at least" or "at most".

    Every problem has `parts`, and most have just one. With several, they follow a common
    `setting`. The question and the solution then hold them all, and the rest is of the last part
    that can be checked.
    """

    question: str
    answer: Fraction | float
    solution: str = field(repr=False)
    mistakes: Mapping[Fraction | float, str] = field(repr=False, hash=False)
    tolerance: Fraction = field(repr=False)
    given: Mapping[str, Any] = field(repr=False, hash=False)
    bound: str | None = field(default=None, repr=False)
    setting: str = field(default="", repr=False)
    parts: tuple[Part, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if not self.parts:
            only = (self.answer, self.solution, self.mistakes, self.tolerance, self.bound)
            object.__setattr__(self, "parts", (Part(self.question, *only),))

    @property
    def points(self) -> int:
        """Those of all parts."""
        return sum(part.points for part in self.parts)

    @property
    def answer_text(self) -> str:
        """The answer as a key gives it, like ``5/36 ≈ 0.1389``."""
        return _last_checked(self.parts).answer_text

    def check(self, text: str) -> Verdict:
        """Judge the `text` of an answer, as `check_answer` does."""
        return _last_checked(self.parts).check(text)

    def check_parts(self, texts: Iterable[str]) -> tuple[Verdict, ...]:
        """Judge `texts`, one for each part. A later part is also right if it follows from the
        student's own earlier answers."""
        typed = [of_type(text, str, "text") for text in several(texts, "texts")]
        if len(typed) != len(self.parts):
            raise Refusal(_("Give one answer for each part: {due} in all.", due=len(self.parts)))
        # The earlier answers are read again only for a part that is wrong.
        return tuple(
            part._check_after(typed[place], map(Part._carried, self.parts[:place], typed))
            for place, part in enumerate(self.parts)
        )


def in_parts(setting: str, parts: Sequence[Part], given: Mapping[str, Any]) -> Problem:
    """The problem that has these parts."""
    asked, worked = [setting], []
    for place, part in enumerate(parts):
        label = part_label(place, len(parts))
        asked += [f"{label} {part.question}".strip(), *numbered_choices(part)]
        worked.append(f"{label} {part.solution}".strip())
    last = _last_checked(parts)
    return Problem(
        "\n".join(filter(None, asked)),
        last.answer,  # type: ignore[arg-type]
        "\n".join(worked),
        last.mistakes,
        last.tolerance,
        MappingProxyType(given),
        last.bound,
        setting,
        tuple(parts),
    )


def part_label(place: int, count: int) -> str:
    """Like ``(b)``. An only part has none."""
    return f"({chr(ord('a') + place)})" if count > 1 else ""


def column_label(number: int, place: int, count: int) -> str:
    """Like ``2b``, for a part of the problem with this number."""
    return f"{number}{part_label(place, count).strip('()')}"


def numbered_choices(part: Part) -> list[str]:
    return [f"({number}) {choice}" for number, choice in enumerate(part.choices, 1)]


def _bare(sentence: str) -> str:
    """Sentences may differ only in a sign, so letters and digits are not enough."""
    return "".join(unicodedata.normalize("NFKC", sentence).casefold().split()).rstrip(".。")


def _last_checked(parts: Sequence[Part]) -> Part:
    return next((part for part in reversed(parts) if part.answer is not None), parts[-1])
