"""The words that head a row or a column of totals, in English, German and Japanese."""

import re
import unicodedata

TOTAL_WORDS = re.compile(r"\b(?:sums?|totals?|\w*summe|\w*gesamt|σ)\b|合計|総計|^計$")


def is_total(heading: str) -> bool:
    """Whether a heading is a word for a total and no more. "Sum 7" is an event."""
    return bool(TOTAL_WORDS.fullmatch(plain_heading(heading)))


def plain_heading(heading: str) -> str:
    """In small letters, and without a remark in brackets, as in "Die 1 (enter a number)"."""
    text = unicodedata.normalize("NFKC", heading[:200]).lower().strip()
    return re.sub(r"(?<=.)[(\[](?!%).*", "", text).strip()
