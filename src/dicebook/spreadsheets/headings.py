"""What the words of a spreadsheet say, in English, German and Japanese."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from dicebook.spreadsheets.cells import is_numeric
from dicebook.support.totals import TOTAL_WORDS, plain_heading
from dicebook.throws import Pattern


def _any(words: str, japanese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b|{japanese}")


_DICE_WORDS = _any(
    "die|dice|faces?|throws?|rolls?|results?|w(ü|ue)rfel|wurf|würfe|augen(zahl)?|ergebnis",
    "サイコロ|さいころ|ダイス|出目|目|結果",
)
_WHICH_DIE = _any(
    "red|blue|green|yellow|white|black|orange|purple|left|right|first|second|third|fourth|fifth"
    "|sixth|(rot|blau|grün|gelb|weiß|weiss|schwarz|erst|zweit|dritt|viert|fünft|sechst)(e[rs]?)?"
    "|links|rechts",
    "[赤青緑黄白黒左右]色?",
)
_LABEL_WORDS = _any(
    r"\w*names?|pupils?|students?|players?|groups?|teams?|class|no|nr|number|id|index|round|trial"
    r"|score|points|date|time|timestamp|notes?|comments?|sch(ü|ue)ler\w*|spieler\w*|gruppe|klasse"
    r"|\w*nummer|runde|versuch|punkte|datum",
    "^[#姓名]$|名前|氏名|生徒|番号|班|回数|日付|備考",
)
_STATISTIC_WORDS = _any(
    r"average|avg|mean|median|maximum|minimum|expected|theoretical|cumulative|percent(age)?|share"
    r"|mittel(wert)?|durchschnitt|(erwartet|theoretisch|kumuliert)e?|anteil|prozent|relative?"
    r"|mode|modalwert|example|beispiel|predict(ed|ion)|vermutung|geschätzte?",
    "最頻値|^(記入)?例$|予想|平均|期待|理論|累積|割合|相対|%",
)
_COUNT_WORDS = _any(
    r"counts?|frequency|freq|tally|times|observed|anzahl|h(ä|ae)ufigkeit|strichliste|beobachtet",
    "度数|回数|集計|観測|^n$",
)
_CLASS_WORDS = re.compile("class( total)?|klasse|クラス(の合計)?")
_PUPIL_WORDS = re.compile(
    r"\D*(?:\b(?:vor|nach|sur|first|last|full)?namen?|\bnames)\b\D*|\D*(?:名前|氏名|なまえ)\D*"
    r"|students?|pupils?|sch(?:ü|ue)ler(?:\W*in(?:nen)?)?|生徒|姓|名"
)
_FACE_WORDS = _any("faces?|number|outcome|side|value|result|score|augen(zahl)?|zahl|ergebnis", "目")

_KIND_WORDS: dict[int | Pattern, str] = {
    1: "ones?|eins(er|en)?|1('?s|er|の目)|⚀|一",
    2: "twos?|zwei(er|en)?|2('?s|er|の目)|⚁|二",
    3: "threes?|drei(er|en)?|3('?s|er|の目)|⚂|三",
    4: "fours?|vier(er|en)?|4('?s|er|の目)|⚃|四",
    5: "fives?|fünf(er|en)?|5('?s|er|の目)|⚄|五",
    6: "six(es)?|sechs(er|en)?|6('?s|er|の目)|⚅|六",
    Pattern.ALL_DIFFERENT: "all different|no pair|alle verschieden|バラバラ|役なし",
    Pattern.ONE_PAIR: "(one |1 |a )?pair|(ein )?paar|ワンペア",
    Pattern.TWO_PAIRS: "(two|2) pairs?|zwei paare|ツーペア",
    Pattern.THREE_ALIKE: "(three|3) (alike|of a kind)|drei gleiche|dreierpasch"
    "|スリーカード|3個同じ",
    Pattern.FULL_HOUSE: "full ?house|フルハウス",
    Pattern.FOUR_ALIKE: "(four|4) (alike|of a kind)|vier gleiche|viererpasch|フォーカード|4個同じ",
    Pattern.FIVE_ALIKE: "(five|5) (alike|of a kind)|fünf gleiche|kniffel|yahtzee"
    "|ファイブカード|5個のゾロ目",
}
SINGLE_LETTER = "letters"
"""The `dice_group` of headings like A, B and C."""


def stem(heading: str) -> str:
    """A heading's words, without its numbers: "die" for "Die 3"."""
    return " ".join(re.findall(r"[^\W\d_]+|[#%]", plain_heading(heading)))


def dice_group(heading: str) -> str | None:
    """If a heading says that it stands over dice, what it has in common with the other dice's."""
    words, numbered = stem(heading), any(map(str.isdigit, plain_heading(heading)))
    if names_summary(heading):
        return None
    if _DICE_WORDS.search(words) and (numbered or _WHICH_DIE.search(words)):
        return "a named die"
    if _WHICH_DIE.fullmatch(words):
        return "a colour or a place"
    if _DICE_WORDS.fullmatch(words):
        return words
    if numbered and (words == "#" or not _LABEL_WORDS.search(words)):
        return f"{words} 1, 2"
    return SINGLE_LETTER if re.fullmatch("[a-z]", words) else None


def has_dice_headings(row: Sequence[str]) -> bool:
    """Whether a row has headings like "Die 1" and "Die 2", in any language."""
    groups = Counter(dice_group(cell) for cell in row if not is_numeric(cell))
    return any(group not in (None, SINGLE_LETTER) and size > 1 for group, size in groups.items())


def is_known(cell: str) -> bool:
    """Whether a cell is a heading by its words. "Pupil 1" and "Group A" are names."""
    if re.search(r"\d|\b[A-Z]\s*$", cell):
        return False
    said = names_label(cell) or names_pupils(cell) or names_counts(cell) or names_faces(cell)
    return said or dice_group(cell) not in (None, SINGLE_LETTER)


def names_pupils(cell: str) -> bool:
    """Whether a cell could stand over a column of names."""
    return bool(_PUPIL_WORDS.fullmatch(unicodedata.normalize("NFKC", cell[:100]).lower().strip()))


def names_label(heading: str) -> bool:
    """Whether a heading says that its column holds something else, such as names or sums."""
    words = stem(heading)
    might_be_dice = _DICE_WORDS.search(words) or (_WHICH_DIE.search(words) and "name" not in words)
    return names_summary(heading) or bool(
        _LABEL_WORDS.search(words) and not might_be_dice and not dice_group(heading)
    )


@lru_cache(maxsize=2**16)
def names_summary(cell: str) -> bool:
    """Whether a cell says that its row or column is worked out from the others."""
    return names_total(cell) or names_statistic(cell)


def names_statistic(cell: str) -> bool:
    return bool(_STATISTIC_WORDS.search(stem(cell)))


def names_total(cell: str) -> bool:
    return bool(TOTAL_WORDS.search(stem(cell)))


def names_counts(heading: str) -> bool:
    return bool(_COUNT_WORDS.search(stem(heading))) and not names_statistic(heading)


def names_class(heading: str) -> bool:
    """Whether a heading says that its counts are the whole class's, as on the worksheets."""
    return bool(_CLASS_WORDS.fullmatch(plain_heading(heading)))


def names_faces(heading: str) -> bool:
    """Whether a heading could stand over the faces 1 to 6 of a tally."""
    return bool(_FACE_WORDS.fullmatch(stem(heading).removeprefix("出")))


@lru_cache(maxsize=2**12)
def kind_named(cell: str) -> int | Pattern | None:
    """The face or the pattern that a cell names in words."""
    text = plain_heading(cell)
    return next((kind for kind, names in _KIND_WORDS.items() if re.fullmatch(names, text)), None)
