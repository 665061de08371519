"""A teacher's own question, and how its answer is read and checked."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from dicebook.answers.precision import MARGIN
from dicebook.answers.readings import number_readings
from dicebook.answers.verdict import Verdict, check_answer
from dicebook.classroom.problems.calculation import stated
from dicebook.classroom.problems.problem import Part
from dicebook.support.arguments import of_type, whole_number
from dicebook.support.markup import storable
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_POINTS = 100
MAX_TEXT = 3000
_LARGEST = 10**15


@dataclass(frozen=True, init=False)
class OwnProblem:
    """A `question` of your own, in plain text, which is the same on every sheet.

    Its `answer` is a number, or text like ``"1/6"`` or ``"12.5%"``. A whole number is a count, and
    must be met exactly, unless you write it like ``12.0``. With None, you judge it by hand. It is
    worth 1 to 100 `points`, and the key prints its `solution`.

    >>> OwnProblem("Two coins are tossed. How likely are two heads?", "1/4").answer
    Fraction(1, 4)
    """

    question: str
    answer: Fraction | float | None
    points: int
    solution: str

    def __init__(
        self,
        question: str,
        answer: Fraction | float | str | None = None,
        points: int = 3,
        solution: str = "",
    ) -> None:
        object.__setattr__(self, "question", plain_text(question, "question"))
        if not self.question:
            raise Refusal(_("Write the question first."))
        object.__setattr__(self, "answer", _number(answer))
        object.__setattr__(self, "points", whole_number(points, "points", 1, MAX_POINTS))
        object.__setattr__(self, "solution", plain_text(solution, "solution"))


def plain_text(text: object, name: str, limit: int = MAX_TEXT) -> str:
    """Her text with its lines, less what would spoil a file."""
    typed = of_type(text, str, name)
    if len(typed) > limit:
        raise Refusal(
            _(
                "The text {text} has {length} characters, and the limit is {limit}.",
                text=quoted(typed),
                length=len(typed),
                limit=limit,
            )
        )
    return "\n".join(storable(line).rstrip() for line in typed.splitlines()).strip()


def part_of(own: OwnProblem) -> Part:
    answer = own.answer
    is_count = isinstance(answer, Fraction) and answer.denominator == 1
    return _OwnPart(
        own.question,
        answer,
        own.solution or ("" if answer is None else stated(answer)),
        tolerance=Fraction(0) if is_count else MARGIN,
        points=own.points,
    )


def as_own(part: Part, question: str) -> OwnProblem:
    """A drawn part, to be reworded."""
    answer = part.answer
    is_whole_but_no_count = answer is not None and part.tolerance and answer == int(answer)
    answer = float(answer or 0) if is_whole_but_no_count else answer
    return OwnProblem(question, answer, part.points, part.solution)


class _OwnPart(Part):
    """Her 0.167 may be rounded from 1/6, so a student who is more exact is not simply wrong."""

    def check(self, text: str) -> Verdict:
        verdict = super().check(text)
        if verdict.correct or verdict.unclear or not isinstance(self.answer, float):
            return verdict
        _sign, digits, exponent = Decimal(repr(self.answer)).as_tuple()
        key = Fraction(repr(self.answer))
        miss = min(abs(reading[-1].values[0] - key) for reading in number_readings(text))
        if len(digits) < 2 or 2 * miss > Fraction(10) ** int(exponent):
            return verdict
        if miss <= abs(key) * MARGIN:
            return replace(verdict, correct=True, message=_("Close enough."))
        return replace(verdict, message=_("It is right if your answer is rounded."), unclear=True)


def _number(answer: object) -> Fraction | float | None:
    if answer is None:
        return None
    number = _read(answer) if isinstance(answer, str) else answer
    number = float(number) if isinstance(number, Decimal) and number.is_finite() else number
    is_real = isinstance(number, Real) and not isinstance(number, bool)
    if not is_real or not (number == 0 or 1 / _LARGEST <= abs(number) <= _LARGEST):  # type: ignore[arg-type]
        raise Refusal(
            _(
                "{value} cannot be checked as an answer. Give one number, such as 1/6, or give "
                "none and judge it by hand.",
                value=quoted(answer),
            )
        )
    if isinstance(number, Rational) and int(number.denominator) <= _LARGEST:
        return Fraction(int(number.numerator), int(number.denominator))
    return float(number)  # type: ignore[arg-type]


def _read(text: str) -> Fraction | float | None:
    """It is read once, so that it means the same in a colleague's language."""
    try:
        figure = number_readings(text)[0][0].figure
        if not check_answer(text, figure.value).correct:
            return None
    except Refusal:
        return None
    is_whole = figure.value.denominator == 1 and (figure.digits or 0) <= abs(figure.value)
    is_exact = figure.form in ("fraction", "one in") or figure.digits is None or is_whole
    return figure.value if is_exact and figure.form != "percentage" else float(figure.value)
