"""The wait for some faces in a row. A state is how many of them the latest rolls have matched."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import islice

from dicebook.chains.counting import MAX_SIDES
from dicebook.chains.transitions import Row
from dicebook.support.arguments import several, whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import split_faces
from dicebook.wording.sentences import _

MAX_LENGTH = 20


def read_sequence(pattern: str | Iterable[int], sides: int) -> tuple[int, ...]:
    """The faces in their order, from ``"66"``, ``"6, 6"`` or a list."""
    if isinstance(pattern, str):
        faces = _typed_faces(pattern, sides)
    else:
        is_endless = isinstance(pattern, Iterable) and not isinstance(pattern, bytes)
        faces = several(islice(pattern, MAX_LENGTH + 1) if is_endless else pattern, "pattern")
    if not 1 <= len(faces) <= MAX_LENGTH:
        raise Refusal(_("A sequence has 1 to {limit} faces.", limit=MAX_LENGTH))
    return tuple(whole_number(face, _("A die's face"), 1, sides) for face in faces)


def sequence_rows(pattern: str | Iterable[int], sides: int) -> tuple[Row, ...]:
    sides = whole_number(sides, "sides", 2, MAX_SIDES)
    faces = read_sequence(pattern, sides)
    states = range(len(faces) + 1)

    def matched(rolls: tuple[int, ...]) -> int:
        return max(k for k in range(len(rolls) + 1) if rolls[len(rolls) - k :] == faces[:k])

    rows = []
    for state in states[:-1]:
        ways = Counter(matched((*faces[:state], face)) for face in set(faces))
        ways[0] += sides - len(set(faces))
        rows.append(tuple(Fraction(ways[target], sides) for target in states))
    return (*rows, tuple(Fraction(target == len(faces)) for target in states))


def _typed_faces(text: str, sides: int) -> list[object]:
    pieces = split_faces(text, by_digit=sides < 10)
    # With ten sides or more, only a mark can tell 1, 2 from 12.
    if sides >= 10 and re.fullmatch(r"\d{2,}", unicodedata.normalize("NFKC", text).strip()):
        raise Refusal(
            _(
                "With so many sides, {text} could be one face or several. Put a comma after each.",
                text=quoted(text),
            )
        )
    return [int(piece) if piece.isdecimal() else piece for piece in pieces]
