"""Formulas in given letters. Two are the same if they have the same values."""

import re
from collections.abc import Mapping
from fractions import Fraction

from dicebook.answers.arithmetic import Letters
from dicebook.answers.readings import Reading, are_equal, own_separators, readings
from dicebook.answers.tree import written
from dicebook.answers.verdict import (
    Verdict,
    against_the_bound,
    allowed_relations,
    checked_mistakes,
    read_as,
)
from dicebook.support.arguments import of_type
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_VARIABLES = 4
CHANCES = "fpqr"
# Values with nothing in common, a row for each comparison. Later letters get larger counts, so
# that k stays below n.
_COUNTS = ((2, 7, 12, 19), (3, 11, 14, 23), (5, 8, 17, 30), (6, 13, 22, 27), (9, 20, 29, 41))
_PER_MILLE = (
    (137, 419, 61, 283),
    (673, 89, 211, 17),
    (311, 557, 43, 71),
    (29, 853, 97, 13),
    (487, 191, 233, 59),
)
_ROUNDED = Fraction(1, 100)


def check_formula(
    text: str,
    answer: str,
    letters: str,
    mistakes: Mapping[str, str] | None = None,
    *,
    bound: str | None = None,
) -> Verdict:
    """Judge a `text` like ``np(1-p)`` against the formula `answer`, in up to four `letters`.

    They are compared at five sets of values. The letters f, p, q and r stand for chances, and the
    others for whole numbers that rise through the alphabet. `mistakes` maps formulas to hints, and
    `bound` is as in `check_answer`.

    >>> check_formula("np - np²", "n*p*(1-p)", "np").correct
    True
    """
    text, samples = of_type(text, str, "text"), _samples(letters)
    relations = allowed_relations(bound)
    known = [(answer, _("Correct!")), *checked_mistakes(mistakes).items()]
    values = [readings(str(formula), [""], samples)[0][0].values for formula, _hint in known]
    try:
        found = readings(text, own_separators(), samples)
    except Refusal as refusal:
        return Verdict(False, str(refusal), unclear=True)
    if wrong_way := against_the_bound(found[0], relations):
        return wrong_way
    # This must not depend on the answer, or it would tell which of two guesses is right.
    found = [one for one in found if all(are_equal(one[0].values, part.values) for part in one)]
    if not found:
        return Verdict(False, _("Those formulas do not agree. Please give just one."), unclear=True)
    for place, (_formula, message) in enumerate(known):
        for reading in found:
            if are_equal(values[place], reading[0].values):
                return Verdict(not place, message, reading=_shown(reading))
    if re.search(r"\d[.,]\d", text) and are_equal(values[0], found[0][0].values, _ROUNDED):
        advice = _("Very close. Use exact fractions in place of rounded decimals.")
    else:
        advice = _("Not quite. Try your formula on a small case, or open the hint.")
    return Verdict(False, advice, reading=_shown(found[0]))


def _shown(reading: Reading) -> str:
    return read_as(written(reading[0].statement.tree))


def _samples(letters: object) -> list[Letters]:
    if not isinstance(letters, str) or not re.fullmatch(f"[a-z]{{1,{MAX_VARIABLES}}}", letters):
        raise Refusal(
            _(
                "A formula has 1 to {limit} small letters, not {value}.",
                limit=MAX_VARIABLES,
                value=quoted(letters),
            )
        )
    chances, counts = (sorted(set(letters) & set(CHANCES)), sorted(set(letters) - set(CHANCES)))
    return [
        {letter: Fraction(value, 1000) for letter, value in zip(chances, shares, strict=False)}
        | dict(zip(counts, map(Fraction, wholes), strict=False))
        for shares, wholes in zip(_PER_MILLE, _COUNTS, strict=True)
    ]
