"""One problem, with all that is needed to set it, mark it and explain it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from dicebook.answers.verdict import Verdict, check_answer
from dicebook.classroom.problems.calculation import stated


@dataclass(frozen=True)
class Problem:
    """A `question`, its `answer` and a worked `solution`. The texts are plain, a step a line.

    `mistakes` maps the usual wrong answers to their hints. A decimal may miss a value by the share
    `tolerance`, which is 0 if the answer is a count. `given` holds the question's own numbers. If
    it asks for a `bound`, that is "at least" or "at most".
    """

    question: str
    answer: Fraction | float
    solution: str = field(repr=False)
    mistakes: Mapping[Fraction | float, str] = field(repr=False, hash=False)
    tolerance: Fraction = field(repr=False)
    given: Mapping[str, Any] = field(repr=False, hash=False)
    bound: str | None = field(default=None, repr=False)

    @property
    def answer_text(self) -> str:
        """The answer as a key gives it, like ``5/36 ≈ 0.1389``."""
        return stated(self.answer)

    def check(self, text: str) -> Verdict:
        """Judge the `text` of an answer, as `check_answer` does."""
        return check_answer(
            text, self.answer, self.mistakes, tolerance=self.tolerance, bound=self.bound
        )
