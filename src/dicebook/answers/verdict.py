"""Judging a typed number."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from math import ceil, floor, isfinite
from numbers import Rational
from operator import attrgetter, itemgetter
from typing import Any

from dicebook.answers.arithmetic import too_large
from dicebook.answers.numerals import AMBIGUOUS_MARK
from dicebook.answers.precision import MARGIN, Figure, Target, agree, equals, is_close, rounds_to
from dicebook.answers.readings import (
    ANY_SEPARATOR,
    Part,
    Reading,
    number_readings,
    own_separators,
    readings,
)
from dicebook.answers.tokens import plain
from dicebook.support.arguments import chosen_word, real_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.sentences import _

# A float is only near the number it stands for, and 1/3 must still equal 0.3333333333.
_FLOAT_ERROR = Fraction(1, 10**9)
# A root is worked out to 60 digits, and √2 × √2 must still equal 2.
_ROOT_ERROR = Fraction(1, 10**45)
_LARGEST, _LARGEST_SHOWN_DENOMINATOR = 10**300, 10**7
_NEXT_COUNT = {">": 1, "<": -1}
_BOUNDS = {"at least": ("≥", ">"), "at most": ("≤", "<")}


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is `correct`, and a `message` in plain text that never gives it away.

    An answer that is `unclear` is not correct, but not known to be wrong either: it cannot be
    read, has two meanings, is rounded too far, or lacks its percent sign. The `reading` is a
    sentence like "Read as 1/36 ≈ 0.0278.", if the text could be read.
    """

    correct: bool
    message: str
    unclear: bool = False
    reading: str = ""


class _Fit(IntEnum):
    NONE = 0
    CLOSE = 1
    ROUNDED = 2
    EQUAL = 3


def check_answer(
    text: str,
    answer: Fraction | float,
    mistakes: Mapping[Any, str] | None = None,
    *,
    tolerance: Fraction | float | None = None,
    bound: str | None = None,
) -> Verdict:
    """Judge `text`, such as ``1/1296``, ``(1/6)^4`` or ``0,077 %``, against `answer`.

    An answer that is a whole number, and no float, is a count, and must be met exactly. For any
    other it is also right to give a decimal of at least two significant digits to which the answer
    rounds, or a decimal or a calculation within half a percent. A `tolerance` sets another share.

    `mistakes` maps known wrong values to their hints. If the question asks for a `bound`, "at
    least" or "at most", the text may be one, like ``n ≥ 42``. Text that cannot be read gives a
    verdict, not an error.

    >>> verdict = check_answer("(1/6)(1/6)", Fraction(1, 36))
    >>> verdict.correct, verdict.reading
    (True, 'Read as 1/36 ≈ 0.0278.')
    """
    if not isinstance(text, str):
        raise Refusal(_("An answer to check is text like '1/6', not {value}.", value=quoted(text)))
    target, relations = _target(answer), allowed_relations(bound)
    if tolerance is not None:
        target = target._replace(margin=Fraction(real_number(tolerance, "tolerance", 1)))
    hints = {
        _target(wrong)._replace(margin=target.margin): hint
        for wrong, hint in checked_mistakes(mistakes).items()
    }
    try:
        found = number_readings(text)
        if wrong_way := against_the_bound(found[0], relations):
            return wrong_way
        stated = [_figures(reading, target, relations) for reading in found]
    except Refusal as refusal:
        return Verdict(False, str(refusal), unclear=True)
    verdicts = [_judge(figures, target, hints) for figures in stated if figures]
    if not verdicts:
        return _disagreement()
    # Only here may the answer settle a reading: that of the marks in a number.
    best = max(verdicts, key=lambda v: (v.correct, v.message in hints.values(), v.unclear))
    if not best.correct and best.message not in hints.values() and _has_foreign_marks(text, target):
        advice = _(
            "Check the marks in your number. Here one and a half is {decimal}, and fifteen hundred "
            "is {whole}.",
            decimal=numbers.decimal(1.5, 1),
            whole=1500,
        )
        return replace(best, message=advice, unclear=True)
    return best


def value_given(text: str, answer: Fraction | float) -> Fraction:
    """What a readable `text` ends on, right or wrong. The `answer` settles only its marks."""
    target = _target(answer)
    ends = (_named(reading[-1], target).value for reading in number_readings(text))
    return min(ends, key=lambda value: abs(value - target.value))


def checked_mistakes(mistakes: object) -> Mapping[Any, str]:
    """Wrong values with their hints; None stands for none."""
    if mistakes is None:
        return {}
    if not isinstance(mistakes, Mapping) or not all(isinstance(h, str) for h in mistakes.values()):
        raise Refusal(
            _(
                "{name} maps wrong values to hints, and cannot be {value}.",
                name="mistakes",
                value=quoted(mistakes),
            )
        )
    return mistakes


def allowed_relations(bound: object) -> tuple[str, ...]:
    """The signs that may go with the answer to a question that asks for this bound."""
    return () if bound is None else _BOUNDS[chosen_word(bound, _BOUNDS, "bound")]


def against_the_bound(reading: Reading, relations: Sequence[str]) -> Verdict | None:
    """The verdict on a bound that was not asked for, whatever its value."""
    if all(part.statement.relation in ("", *relations) for part in reading):
        return None
    if relations:
        return Verdict(False, _("That bound points the wrong way."))
    unasked = _("That does not say what the answer is. Please give one value.")
    return Verdict(False, unasked, unclear=True)


def read_as(meaning: str) -> str:
    return _("Read as {meaning}.", meaning=meaning)


def _target(number: Any) -> Target:  # noqa: ANN401
    if isinstance(number, Rational) and not isinstance(number, bool):
        exact = Fraction(int(number.numerator), int(number.denominator))
        return Target(exact, _ROOT_ERROR, Fraction(0) if exact.denominator == 1 else MARGIN)
    if isinstance(number, float) and isfinite(number):
        return Target(Fraction(number), _FLOAT_ERROR, MARGIN)
    raise Refusal(
        _("An answer is a fraction or a finite number, not {value}.", value=quoted(number))
    )


def _is_count(target: Target) -> bool:
    return not target.margin and target.value.denominator == 1


def _disagreement() -> Verdict:
    message = _("Those values do not agree with each other. Please give just one.")
    return Verdict(False, message, unclear=True)


def _figures(reading: Reading, target: Target, relations: Sequence[str]) -> list[Figure]:
    """The figures to judge, or none if they do not state one value.

    The target's value plays no part, or this would tell which of two guesses is right.
    """
    figures = [_named(part, target) for part in reading]
    if any(abs(one.value) > _LARGEST for one in figures):
        raise too_large()
    *working, last = figures
    if any(part.statement.is_offered for part in reading[1:]):
        if any(one.is_coarse for one in figures) and any(w.value != last.value for w in working):
            return []
    elif _is_count(target):
        figures = [*(one for one in working if not _leads_to(one, last, relations)), last]
    return figures if agree(figures) else []


def _named(part: Part, target: Target) -> Figure:
    """Of counts, more than 41 means from 42 on."""
    one = part.figure
    if _is_count(target) and one.value.denominator == 1:
        return one._replace(value=one.value + _NEXT_COUNT.get(part.statement.relation, 0))
    return one


def _leads_to(working: Figure, count: Figure, relations: Sequence[str]) -> bool:
    """As in "n ≥ 41.3, so 42" or "1/0.0833 ≈ 12"."""
    if relations:
        return (ceil if "≥" in relations else floor)(working.value) == count.value
    return is_close(working, Target(count.value, margin=MARGIN))


def _fit(figures: Sequence[Figure], target: Target) -> _Fit:
    """How well an answer and its restatements meet the target. One must be precise enough."""

    def fit(one: Figure) -> _Fit:
        if equals(one, target):
            return _Fit.EQUAL
        if not one.is_coarse and not _is_count(target) and rounds_to(one, target):
            return _Fit.ROUNDED
        return _Fit.CLOSE if is_close(one, target) else _Fit.NONE

    fits = list(map(fit, figures))
    agrees = all(found or rounds_to(one, target) for found, one in zip(fits, figures, strict=True))
    return max(fits) if agrees else _Fit.NONE


def _judge(figures: Sequence[Figure], target: Target, hints: Mapping[Target, str]) -> Verdict:
    shown = read_as(_shown(min(figures, key=attrgetter("is_coarse"))))
    right = _fit(figures, target)
    rivals = () if right == _Fit.EQUAL else hints.items()
    mistaken = ((_fit(figures, mistake), hint) for mistake, hint in rivals)
    wrong, hint = max(mistaken, key=itemgetter(0), default=(_Fit.NONE, ""))
    if right > wrong:
        praise = {
            _Fit.EQUAL: _("Correct!"),
            _Fit.ROUNDED: _("Correct, to the digits you gave."),
            _Fit.CLOSE: _("Close enough."),
        }
        return Verdict(True, praise[right], reading=shown)
    if right == wrong != _Fit.NONE or right == _Fit.ROUNDED:
        return Verdict(
            False, _("That is rounded too far to tell. Please give more digits."), True, shown
        )
    if wrong:
        return Verdict(False, hint, reading=shown)
    if any(_fit([one], target) for one in figures):
        return _disagreement()
    doubt = _doubt(figures, target)
    return Verdict(False, doubt or _advice(figures[0], target), bool(doubt), shown)


def _has_foreign_marks(text: str, target: Target) -> bool:
    if own_separators() == ANY_SEPARATOR or not AMBIGUOUS_MARK.search(plain(text)):
        return False
    found = readings(text, ANY_SEPARATOR)
    return any(_fit([part.figure for part in reading], target) for reading in found)


def _doubt(figures: Sequence[Figure], target: Target) -> str | None:
    if not _is_count(target) and all(rounds_to(one, target) for one in figures):
        return _("That is rounded too far to tell. Please give at least two significant digits.")
    as_percent = [one._replace(value=one.value / 100) for one in figures if one.form == "decimal"]
    if 0 < target.value < 1 and as_percent and _fit(as_percent, target):
        return _("Is that a percentage? Then it needs a % sign.")
    return None


def _advice(typed: Figure, target: Target) -> str:
    if _is_count(target):
        if typed.value.denominator != 1:
            return _("Not quite. The answer is a whole number.")
    elif abs(typed.value - target.value) < abs(target.value) / 100:
        if typed.form == "fraction":
            return _("Very close, but a fraction must be exact.")
        if typed.value.denominator != 1:
            return _("Very close. Keep more digits in your calculation.")
    return _("Not quite. Try again, or open the hint.")


def _shown(typed: Figure) -> str:
    """A decimal as it was typed, a short fraction with its decimal, or else six digits."""
    value = typed.value
    is_decimal = (value * 10**12).denominator == 1
    if value.denominator == 1 or (typed.digits and is_decimal):
        return _as_decimal(value, 15)
    if value.denominator > _LARGEST_SHOWN_DENOMINATOR or typed.form in ("decimal", "percentage"):
        return _("about {number}", number=_as_decimal(value, 6))
    is_short = is_decimal and len(str(abs(int(value * 10**12))).rstrip("0")) <= 3
    return f"{numbers.from_python(str(value))} {'=' if is_short else '≈'} {_as_decimal(value, 3)}"


def _as_decimal(value: Fraction, least: int) -> str:
    """Not grouped, so that a thousand cannot be taken for a decimal."""
    digits = min(max(least, len(str(abs(int(value)))) + 1), 15)
    text = numbers.significant(value, digits, grouped=False)
    return numbers.with_signs(re.sub(r"e\+?(−?)0*", r" × 10^\1", text))
