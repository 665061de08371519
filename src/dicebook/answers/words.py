"""Every word and sign that an answer may hold, in English, German and Japanese, and what it does.

A word belongs here only if it does the same in every answer. "Complement", "half" and "loss" do
not, so they are named as unknown.
"""

from collections.abc import Iterator
from types import MappingProxyType

from dicebook.answers.tree import Tree, number

_OPERATORS = {
    "+": "+|plus|たす",
    "-": "-|minus|negative|マイナス|ー",
    "*": "*|×|·|・|x|cdot|multiplied by|かける|掛ける",
    "times": "times|mal",
    "/": "/",
    "÷": "÷|div|over|divided by|geteilt durch|durch|わる|割る",
    ":": ":",
    "分の": "分の",
    "^": "^|**|hoch|to the power|to the power of",
    "!": "!|factorial|fakultät|の階乗",
    "%": "%|percent|per cent|prozent|パーセント",
    "in": "in|out of|zu|per|pro",
    "of": "of|von",
    "(": "(|[|{",
    ")": ")|]|}|⌉|⌋",
    "…": "…|...|・・・",
    # These may offer a second guess, where the next ones can only say the same again.
    "or": "or|oder|bzw|または|~",
    ",": ",|;",
    "=": "=|≈|≒|≃|≙|→|⇒|∴|=>|->|-->|approx|about|approximately|roughly|around|so|therefore|is|are"
    "|it's|i.e|that is|rounded to|rounded up|rounded up to|round up to|rounds up to|rounded down"
    "|rounded down to|round down to|rounds down to|ca|circa|etwa|ungefähr|rund|also|ist|sind"
    "|beträgt|liegt bei|entspricht|d.h|d. h|gekürzt|aufgerundet|abgerundet"
    "|つまり|すなわち|よって|なので"
    "|したがって|より|切り上げて|切り捨てて|およそ|約|は",
    "≥": "≥|≧|⩾|>=|ge|geq|at least|no less than|no fewer than|from"
    "|minimum|mindestens|mind|最低|wenigstens|ab|少なくとも",
    "≤": "≤|≦|⩽|<=|le|leq|at most|up to|no more than|höchstens|bis zu|多くとも",
    ">": ">|more than|greater than|above|mehr als|größer als",
    "<": "<|less than|fewer than|below|under|weniger als|kleiner als|unter",
    # The same four, after the number.
    "or ≥": "or more|or above|or higher|oder mehr|以上",
    "or ≤": "or fewer|or less|or below|or lower|oder weniger|以下",
    "or >": "より大きい|より多い",
    "or <": "未満|より小さい|より少ない",
}
_FUNCTIONS = {
    "√": "√|sqrt|root|root of|square root|square root of|wurzel|wurzel aus|wurzel von|ルート",
    "exp": "exp",
    "ln": "ln",
    "log": "log",
    "log10": "lg|log10|log₁₀|log_10|log_{10}",
    "log2": "log2|log₂|log_2|log_{2}",
    "Φ": "Φ|phi",
    "ceil": "ceil|ceiling|⌈",
    "floor": "floor|⌊",
}
_FUNCTIONS_OF_TWO = {
    "C": "c|ncr|comb|binom|binomial",
    "P": "p|npr|perm",
    "H": "h",
    "/": "frac|dfrac|tfrac|fraction|rational",
    "max": "max",
    "min": "min",
}
_POWERS_OF_TEN = {
    -3: "‰|per mille|pro mille|promille",
    2: "hundred|hundert",
    3: "thousand|tausend|tsd|k",
    6: "million|millions|millionen|mio|mill",
    9: "billion|billions|milliarde|milliarden|mrd",
}
_WHOLE_NUMBERS = (
    *("zero|null", "one|once|eins|einmal|einer", "two|zwei", "three|drei", "four|vier"),
    *("five|fünf", "six|sechs", "seven|sieben", "eight|acht", "nine|neun", "ten|zehn"),
)
_IDLE = (
    # What a sentence needs around its number.
    ".|?|'|\"|“|”|„|「|」|a|an|the|it|there|i|think|we|you|get|need|needed|my|exactly|just|rounded|more"
    "|on|onwards|on average|in all|in total|altogether|of the time"
    "|der|die|das|ein|eine|es|gibt|man|ich|braucht|genau|gerundet|weitere|im mittel|im schnitt"
    "|durchschnittlich|insgesamt"
    "|です|でした|である|だ|と思います|あります|になる|となる|の|が|で|くらい|ぐらい|程度|ちょうど"
    "|必要|全部で|求める"
    # What is asked for.
    "|ans|answer|result|chance|probability|mean|average|variance|standard deviation|standard error"
    "|median|share|p-value|p value|chi-square|chi-squared|sd|antwort|ergebnis|lösung"
    "|wahrscheinlichkeit|erwartungswert|mittelwert|varianz|standardabweichung|standardfehler|anteil"
    "|p-wert|答え|答|解答|確率|期待値|平均|分散|標準偏差|標準誤差|中央値|割合|p値"
    # Units, and the things that the book counts.
    "|°|°c|°f|g|kg|euro|euros|yen|point|points|token|tokens|chip|chips|minutes|day|days|night"
    "|nights|month|months|year|years|dice|roll|rolls|throw|throws|toss|tosses|try|tries|trial"
    "|trials|turn|turns|round|rounds|game|games|step|steps|move|moves|bet|bets|way|ways|order"
    "|orders|outcome|outcomes|possibilities|combinations|codes|hand|hands|keeps|box|boxes|face"
    "|faces|sixes|heads|hit|hits|test|tests|ticket|tickets|people|pupils|voters|donors|names"
    "|records|deaths|bicycles|spaces|seeds|views|adults"
    "|punkt|punkte|punkten|marke|marken|minuten|tag|tage|tagen|nächte|monat|monate|monaten|jahr"
    "|jahre|jahren|würfel|würfeln|wurf|würfe|würfen|versuch|versuche|versuchen|zug|züge|zügen|runde"
    "|runden|spiel|spiele|spielen|schritt|schritte|schritten|wetten|möglichkeit|möglichkeiten"
    "|reihenfolgen|anordnungen|ergebnisse|ergebnissen|kombinationen|fälle|fällen|hände|feld|felder"
    "|augen|sechsen|treffer|personen|schüler|wähler|befragte|spender|fahrräder|plätze|samen"
    "|円|ユーロ|点|回|通り|個|人|名|枚|本|台|件|歩|手|投|欄|日|泊|年|か月|ヶ月|試合|ゲーム|ターン"
    "|とおり|回目|ラウンド|ステップ"
)


def _entries() -> Iterator[tuple[str, str, Tree | None]]:
    yield _IDLE, "idle", None
    yield from ((words, kind, None) for kind, words in _OPERATORS.items())
    yield from ((words, "function", Tree(name)) for name, words in _FUNCTIONS.items())
    yield from ((words, "pair", Tree(name)) for name, words in _FUNCTIONS_OF_TWO.items())
    yield from ((words, "scale", number(f"1e{n}")) for n, words in _POWERS_OF_TEN.items())
    yield from ((words, "value", number(n)) for n, words in enumerate(_WHOLE_NUMBERS))
    yield "choose|über|ueber", "choose", Tree("C")
    yield from (("e", "letter", Tree("e")), ("π|pi", "letter", Tree("π")))


WORDS = MappingProxyType(
    {word: (kind, tree) for words, kind, tree in _entries() for word in words.split("|")}
)
"""Each word in small letters, with the kind of its token and its part of a tree."""
LONGEST = max(map(len, WORDS))
