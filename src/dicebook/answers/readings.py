"""What a typed answer means. Text with two meanings is asked about, whatever the answer is.

Only the marks in a number are left open: 1,296 may have two readings, and either may be right.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from dicebook.answers.arithmetic import Letters, value
from dicebook.answers.grammar import Statement, depths, statements
from dicebook.answers.numerals import AMBIGUOUS_MARK
from dicebook.answers.precision import WORKING_ERROR, Figure, agree, figure
from dicebook.answers.tokens import Token, plain, tokens
from dicebook.answers.tree import meaning, node, written
from dicebook.support.refusal import Refusal
from dicebook.wording.catalogue import language
from dicebook.wording.sentences import _

MAX_ANSWER_LENGTH = 200

# 1,296 and 1.296 are each a decimal in one country and a thousand in another.
ANY_SEPARATOR = (",", ".", "")
# English has readers in both. A German point may be a decimal one, copied from Python's output.
_THOUSANDS_MARKS = MappingProxyType({"de": (".", ""), "ja": (",",)})

_WORD_KINDS = ("idle", "=", "or", "name")
_IN_A_TERM = ("value", "letter", "(", "*", "/", "÷", "^", "!", "%")

Values: TypeAlias = tuple[Fraction, ...]


class TwoMeanings(Refusal):
    def __init__(self, first: str, second: str) -> None:
        super().__init__(
            _(
                "That could mean “{first}” or “{second}”. Please write the one that you mean.",
                first=first,
                second=second,
            )
        )


class Part(NamedTuple):
    """A `statement` with one meaning, and its value for each sample of the letters."""

    statement: Statement
    values: Values

    @property
    def figure(self) -> Figure:
        return figure(self.statement.tree, self.values[0], self.statement.cut_off)


Reading: TypeAlias = tuple[Part, ...]
"""An answer, and any restatements of it."""


def own_separators() -> tuple[str, ...]:
    """The thousands separators of the language in force. The empty one stands for none."""
    return _THOUSANDS_MARKS.get(language(), ANY_SEPARATOR)


def number_readings(text: str) -> Sequence[Reading]:
    """The `readings` of a number, with the marks of the language in force."""
    return _last_readings(text, language())


# Marking looks again at an answer that it has just found wrong, and parsing is the slow part.
@lru_cache(maxsize=1)
def _last_readings(text: str, _language: str) -> Sequence[Reading]:
    return readings(text, own_separators())


def readings(
    text: str, separators: Sequence[str], samples: Sequence[Letters] = ({},)
) -> list[Reading]:
    """A reading for each way to take the marks, the plainest first. Refuses if there is none."""
    if not (text := checked_plain(text)):
        raise Refusal(_("Type an answer first."))
    letters, found, refusals = "".join(samples[0]), [], []
    for thousands in separators if AMBIGUOUS_MARK.search(text) else separators[:1]:
        try:
            found.append(_reading(tokens(text, letters, thousands), letters, samples))
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return found


def checked_plain(text: str) -> str:
    if len(text) > MAX_ANSWER_LENGTH:
        raise Refusal(
            _("That is too long. Please use at most {limit} characters.", limit=MAX_ANSWER_LENGTH)
        )
    return plain(text)


def are_equal(first: Values, second: Values, error: Fraction = WORKING_ERROR) -> bool:
    return all(abs(a - b) <= error * abs(a) for a, b in zip(first, second, strict=True))


def _reading(typed: list[Token], letters: str, samples: Sequence[Letters]) -> Reading:
    """A bracket at the end multiplies, as in 6(1/6), or says the same again, as in 1/6 (17%)."""
    main, aside = _split_at_last_bracket(typed)
    if not main:
        return _only_meaning(typed, letters, samples)
    has_words = main[-1].kind == "idle" or any(token.kind in _WORD_KINDS for token in aside)
    if has_words or not letters:
        restated = _only_meaning([*main, Token("=", "="), *aside], letters, samples)
        if has_words or _restates(restated[-2], restated[-1], typed[len(main)].spaced):
            return restated
    return _only_meaning(typed, letters, samples)


def _split_at_last_bracket(typed: list[Token]) -> tuple[list[Token], list[Token]]:
    """What comes before a final bracket, if that could be a whole answer, and what is inside."""
    opened = depths(typed)
    end = max((i for i, token in enumerate(typed) if token.kind != "idle"), default=0)
    start = max((i + 1 for i in range(end) if not opened[i]), default=0)
    is_aside = (
        start
        and (typed[start].text, typed[end].text, opened[end]) == ("(", ")", 0)
        and typed[start - 1].kind in ("value", "letter", ")", "%", "!", "…", "scale", "idle")
        and any(token.kind in ("value", "letter") for token in typed[:start])
    )
    return (typed[:start], typed[start + 1 : end]) if is_aside else ([], [])


def _restates(before: Part, inside: Part, spaced: bool) -> bool:
    """Whether a bracket says the same again. If it is as likely to be a factor, refuses."""
    first, second = before.figure, inside.figure
    one, other = before.statement.tree, inside.statement.tree
    is_same = agree([first, second])
    is_factor = one.kind == "brackets" and (not spaced or first.form == second.form)
    if is_factor or second.form == "calculation":
        return False
    is_rounded = first.value != second.value and second.form != "fraction"
    if is_same and first.form != second.form and (is_rounded or second.form == "percentage"):
        return True
    if not spaced or (not is_same and (first.form == "calculation" or one.kind == "brackets")):
        return False
    if is_same and first.form not in (second.form, "calculation"):
        return True
    raise TwoMeanings(written(node("*", one, other)), f"{written(one)} = {written(other)}")


def _only_meaning(typed: list[Token], letters: str, samples: Sequence[Letters]) -> Reading:
    found, refusals = [], []
    for variant in (typed, *_other_reaches(typed)):
        try:
            parsed = statements(variant, letters)
            found.append(tuple(_part(statement, samples) for statement in parsed))
        except TwoMeanings:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return reduce(lambda one, other: tuple(map(_settle, one, other)), found)


def _other_reaches(typed: list[Token]) -> Iterator[list[Token]]:
    """The tokens as they might also be meant, where a sign does not show how far it reaches."""
    opened = depths(typed)
    # "Choose" joins all that is in its bracket. With none, it may join just its two neighbours.
    if bare := [i for i, token in enumerate(typed) if token.kind == "choose" and not opened[i]]:
        yield [t._replace(kind="counting") if i in bare else t for i, t in enumerate(typed)]
    for start, token in enumerate(typed[:-1], 1):
        if token.kind == "function" and typed[start].kind in ("value", "letter"):
            end = _end_of_term(typed, start, opened)
            if end > start + 1:
                inside = [Token("(", "("), *typed[start:end], Token(")", ")")]
                yield [*typed[:start], *inside, *typed[end:]]
                break
    if typed[0].kind == "idle" and typed[-1].text == "!":  # the end of a sentence
        yield typed[:-1]


def _end_of_term(typed: list[Token], start: int, opened: list[int]) -> int:
    """How far a function with no brackets may reach: in √35/12 or √p(1-p)/n, to the end."""
    in_words = " " in typed[start - 1].text
    for end in range(start + 1, len(typed)):
        token, following = typed[end], typed[end + 1 : end + 2]
        if opened[end - 1] > opened[start]:
            continue
        goes_on = token.kind in _IN_A_TERM and (in_words or not token.spaced)
        if not goes_on or [t.kind for t in following] == ["function"]:
            return end
    return len(typed)


def _part(statement: Statement, samples: Sequence[Letters]) -> Part:
    trees = dict.fromkeys(meaning(statement.tree, which) for which in (0, 1))
    parts = [
        Part(statement._replace(tree=tree), tuple(value(tree, sample) for sample in samples))
        for tree in trees
    ]
    return _settle(parts[0], parts[-1])


def _settle(first: Part, second: Part) -> Part:
    """Two meanings do no harm if they come to the same, as both logarithms in a quotient do."""
    if first is not second and not are_equal(first.values, second.values):
        raise TwoMeanings(written(first.statement.tree), written(second.statement.tree))
    return first
