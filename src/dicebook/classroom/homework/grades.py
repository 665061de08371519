"""Points and grade boundaries, as a teacher types them."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from math import ceil
from numbers import Real
from typing import NamedTuple

from dicebook.answers.tokens import RELATIONS
from dicebook.answers.words import WORDS
from dicebook.classroom.homework.own import plain_text
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.sentences import _, paragraph

MAX_GRADES_TEXT = 1000

_NUMBER = r"\d{1,4}(?:[.,]\d{1,4})?"
_UNIT = r"(?:%|percent|prozent|points?|pts?\.?|punkten?|punkte?|pkt\.?|be|p\.?|点)"
_FROM = r"(?:from|at least|ab|mindestens|mind\.|>=|≥|≧)"
_LEAST = (
    rf"(?:{_FROM} ?|(?P<below><|below|under|unter) ?)?(?P<first>{_NUMBER}) ?(?P<early>{_UNIT})?"
    rf"(?: ?(?:[-–~〜]|to|bis) ?(?P<second>{_NUMBER}) ?(?P<late>{_UNIT})?)?"
    r"(?: ?(?:以上|\+|or more|(?P<under>未満)))?"
)
# One word or a few, and at most one number: "1-", "2,3", "sehr gut" or "15 NP".
_GRADE = r"(?P<grade>(?=\w)[^\d:=%<>≥]{0,20}?(?:\d{1,2}(?:[.,]\d)?[^\d:=%<>≥]{0,20}?)?)"
_BETWEEN = r"(?: ?(?::|=|→|->) ?| [-–] | )"
_BOUND_WORDS = {word for word, (kind, _tree) in WORDS.items() if kind in RELATIONS} | {
    *("over", "über", "to", "bis", "max", "max.", "maximal", "min", "min.")
}
_GRADE_FIRST = re.compile(_GRADE + _BETWEEN + _LEAST, re.IGNORECASE)
_GRADE_LAST = re.compile(_LEAST + _BETWEEN + _GRADE, re.IGNORECASE)


class Boundary(NamedTuple):
    """The `least` points that earn a `grade`."""

    grade: str
    least: Fraction


class _Typed(NamedTuple):
    grade: str
    value: Fraction
    unit: str


def grades_text(grades: object) -> str:
    """Text as it is, and a mapping as if it were typed."""
    if isinstance(grades, Mapping):
        grades = "\n".join(
            f"{grade}: {float(least) if isinstance(least, Fraction) else least}"
            for grade, least in grades.items()
        )
    return plain_text(grades, "grades", MAX_GRADES_TEXT)


def read_grades(text: str, total: int) -> tuple[Boundary, ...]:
    """The grades that `total` points can earn, the best first. Nothing is rounded for a student."""
    plain = unicodedata.normalize("NFKC", text)
    pieces = (" ".join(p.split()).strip(",.") for p in re.split(r"[\n;、]|,(?!\d)|(?<=%),", plain))
    typed = [_read_line(piece) for piece in pieces if piece]
    if not typed:
        return ()
    units = {one.unit for one in typed if one.value}
    if "%" in units and len(units) > 1:
        raise Refusal(_("Give every boundary with a % sign, or all of them in points."))
    whole = 100 if "%" in units else total
    typed.sort(key=lambda one: one.value, reverse=True)
    if typed[0].value > whole:
        raise Refusal(
            _(
                "Nobody can reach the grade {grade}. The points add up to {total}, and a "
                "percentage needs its % sign.",
                grade=quoted(typed[0].grade),
                total=total,
            )
        )
    if typed[-1].value or len(typed) < 2:
        order = _("Write each grade first, and then its boundary.")
        raise Refusal(
            paragraph(_("Give at least two grades, and let the lowest begin at 0."), order)
        )
    if "%" not in units and typed[0].value <= 1 < total / 2:
        raise Refusal(
            _("These boundaries look like shares. Give them with a % sign, or in points.")
        )
    if len({one.grade for one in typed}) < len(typed) or any(
        one.value == other.value for one, other in pairwise(typed)
    ):
        raise Refusal(_("Give each grade once, with a boundary of its own."))
    # Points come in halves. Of two grades that begin within one, the worse is never given.
    best = {Fraction(ceil(2 * one.value * total / whole), 2): one.grade for one in reversed(typed)}
    return tuple(Boundary(grade, least) for least, grade in reversed(best.items()))


def _read_line(line: str) -> _Typed:
    last = _GRADE_LAST.fullmatch(line)
    found = last if last and "%" in (last["early"], last["late"]) else _GRADE_FIRST.fullmatch(line)
    found = found or (last if last and (last["early"] or last["late"]) else None)
    if not found or _hides_a_bound(found):
        raise Refusal(
            _(
                "{line} is no boundary. Write the grade, a colon, and the least percentage or "
                "points that earn it.",
                line=quoted(line),
            )
        )
    ends = [Fraction(end.replace(",", ".")) for end in (found["first"], found["second"]) if end]
    unit = (found["late"] or found["early"] or "").casefold()
    least = Fraction(0) if found["below"] or found["under"] else min(ends)
    return _Typed(found["grade"].strip(), least, "%" * (unit in ("%", "percent", "prozent")))


def _hides_a_bound(found: re.Match[str]) -> bool:
    """In "A above 25" or "2 bis 25", no grade ends where the number begins."""
    words = found["grade"].casefold().split()
    endings = (" ".join(words[start:]) for start in range(1, len(words)))
    is_open = found.string[found.end("grade") :].lstrip()[:1] not in ("", ":", "=", "→")
    return is_open and any(ending in _BOUND_WORDS for ending in endings)


def read_points(value: object, most: int, label: str) -> Fraction | None:
    """Whole or half points for the part with this `label`. None and empty text give none."""
    points: Fraction | None = None
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value[:40].replace("½", ".5")).replace(",", ".")
        if not (text := re.sub(r"\s+(?=\.)", "", text).strip()):
            return None
        points = Fraction(text) if re.fullmatch(r"\d+\.?\d*|\.\d+|1/2", text) else None
    elif value is None:
        return None
    elif isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) <= most:
        points = Fraction(float(value))
    if points is None or points > most or points.denominator > 2:
        raise Refusal(
            _(
                "Problem {label} takes whole or half points from 0 to {most}, not {value}.",
                label=label,
                most=most,
                value=quoted(value),
            )
        )
    return points


def points_text(points: Fraction | int) -> str:
    return numbers.significant(points)
