"""A player's whole scores, as readers type them and as a link carries them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from dicebook.activities.framework.typed import read_whole
from dicebook.support.arguments import several
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_SCORES = 500
_LARGEST = 999_999
_CLEAR_BREAK = re.compile(r"[;、\t\r\n]|,(?= |\r|$)", re.MULTILINE)
_ONE_NUMBER = re.compile(r"[-−]?(\d+|\d{1,2}[, ]\d{3}|\d{1,3}[.']\d{3})")
# 9,800 or 9 800; the 050 of 110,050; and the comma of 212,5 in a list that has spaces too.
_MAY_BE_ONE_NUMBER = re.compile(
    r"(?<![\d.'])(\d{1,2}[, ]\d{3}(?!\d)|0\d)|\d,\d+\s+\d|\d[\s,]*\s\d+,\d|\d{3}\.\d{3}"
)
# 98 212 is two Kniffel scores sooner than one of Zehntausend.
_MAY_BE_TWO_SCORES = re.compile(r"(?<!\d)(0|[5-9]\d|\d{3})[,. ]\d{3}")


def checked_scores(scores: Iterable[object], label: str) -> tuple[int, ...]:
    listed = several(scores, label)
    if not 2 <= len(listed) <= MAX_SCORES:
        raise Refusal(
            _(
                "“{label}” needs from 2 to {limit} scores, not {found}.",
                label=label,
                limit=MAX_SCORES,
                found=len(listed),
            )
        )
    return tuple(read_whole(score, label, -_LARGEST, _LARGEST) for score in listed)


def read_scores(typed: str, label: str) -> tuple[int, ...]:
    """A row or a column of scores. A comma or a space that might also lie within one is refused."""
    text = re.sub(" +", " ", unicodedata.normalize("NFKC", typed))
    pieces = [piece.strip() for piece in _CLEAR_BREAK.split(text) if piece.strip()]
    is_split = len(pieces) > 1 and (";" in text or all(map(_ONE_NUMBER.fullmatch, pieces)))
    if unclear := (_MAY_BE_TWO_SCORES if is_split else _MAY_BE_ONE_NUMBER).search(text):
        raise Refusal(
            _(
                "In “{label}”, I cannot tell where one score ends, near {value}. Write each score "
                "in digits alone, and put a semicolon between the scores.",
                label=label,
                value=quoted(text[max(0, unclear.start() - 4) : unclear.end() + 3]),
            )
        )
    lines = [line for raw in text.splitlines() if (line := raw.strip(" \t,;、"))]
    if _is_numbered(typed, lines) or sum(map(_has_several, lines)) > 1:
        raise Refusal(
            _(
                "“{label}” looks like a table or a numbered list. Give only this player's scores, "
                "in one row or one column.",
                label=label,
            )
        )
    return checked_scores(pieces if is_split else re.findall(r"[^\s,;、]+", text), label)


def _is_numbered(typed: str, lines: Sequence[str]) -> bool:
    # Normalising turns ①212 into 1212.
    if any(unicodedata.category(sign) == "No" for sign in typed):
        return True
    return len(lines) > 1 and all(re.match(rf"{n}\D+\d", line) for n, line in enumerate(lines, 1))


def _has_several(line: str) -> bool:
    return bool(re.search(r"\d[\s,;、]+[-−]?\d", line)) and not _ONE_NUMBER.fullmatch(line)
