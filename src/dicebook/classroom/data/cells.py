"""What one cell of a class's sheet says."""

import re
import unicodedata
from functools import lru_cache

from dicebook.refusal import Refusal
from dicebook.throws import Throw, parse

_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")
_GROUPED = re.compile(r"[1-6]{2,3}(\.[1-6]{3})+")
_SCIENTIFIC = re.compile(r"[1-6]([.,][0-9]+)?[eE]\+0?[0-9]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_DATE_OR_TIME = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d|\d[-/.]\d\d?[-/.]\d{4}|\d:\d\d(?!\d)")
_DICE_WORD = re.compile(
    r"die|dice|faces?|throws?|rolls?|results?|würfel|wuerfel|wurf|würfe|augen(zahl)?|ergebnis"
    r"|サイコロ|さいころ|ダイス|出目|目|結果"
)
_LABEL_WORD = re.compile(
    r"\b(\w*names?|pupils?|students?|players?|groups?|teams?|class|no|nr|number|id|index|round"
    r"|trial|sum|total|score|points|date|time|timestamp|notes?|comments?"
    r"|sch(ü|ue)ler\w*|spieler\w*|gruppe|klasse|\w*nummer|runde|versuch|\w*summe|punkte|datum)\b"
    r"|^#$|名前|氏名|生徒|番号|班|回数|合計|日付|備考"
)


def cleaned(cell: str) -> str:
    """The cell without stray spaces or a number format: 3.0 is 3, and 33.355 is 33355."""
    text = cell.translate(_INVISIBLE).strip()
    if _GROUPED.fullmatch(text):
        return text.replace(".", "")
    if _SCIENTIFIC.fullmatch(text):
        text = str(float(text.replace(",", ".")))
    return _ZERO_DECIMALS.sub("", text)


@lru_cache(maxsize=2**16)
def faces(cell: str) -> Throw:
    """The dice in a cell, or none if it holds anything else."""
    try:
        return parse(cleaned(cell))
    except Refusal:
        return ()


def is_numeric(cell: str) -> bool:
    """Whether a cell holds dice, or may have been meant to: 7 and 3335x, but not W1 or a date."""
    if _DATE_OR_TIME.search(cell):
        return False
    return bool(faces(cell)) or sum(map(str.isdigit, cell)) > sum(map(str.isalpha, cell))


def stem(heading: str) -> str:
    """A heading's words, without its numbers: "die" for "Die 3"."""
    return " ".join(re.findall(r"[^\W\d_]+|#", unicodedata.normalize("NFKC", heading).lower()))


def names_dice(heading: str) -> bool:
    """Whether a heading says that its column holds dice."""
    return bool(_DICE_WORD.fullmatch(stem(heading)))


def names_label(heading: str) -> bool:
    """Whether a heading says that its column holds something else, such as names or sums."""
    return bool(_LABEL_WORD.search(stem(heading)))


def column_name(index: int) -> str:
    """A column as a spreadsheet calls it: A for 0, AA for 26."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
