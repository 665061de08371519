"""The rows of CSV text, whether it uses tabs, semicolons, commas or spaces."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from statistics import median_high, median_low, multimode

from dicebook.spreadsheets.cells import faces, is_comment, is_numeric
from dicebook.spreadsheets.headings import kind_named
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

# Commas come late, since they also stand inside cells.
_DELIMITERS = "\t;, "
_QUOTED = re.compile(r'"[^"]*"|["\']')
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[\t;,\r\n]|$)')
# A name or a line's number, and then nothing but numbers.
_SPACED = re.compile(r"(.*[:：]|\d+[.)](?=\s)|.*[^\W\d_][^\s]*(?=\s)|)\s*([\d⚀-⚅][\d⚀-⚅\s-]*)")
_NUMBERED_NAME = re.compile(r"\s*\d+[.)]?\s+[^\W\d_]{2}.*\s\d")
_LONGEST_LINE = 300
_SNIFFED = 20_000


def text_rows(text: str, of_numbers: bool = False) -> Iterator[list[str]]:
    """Every row, empty ones too, so that they count as a spreadsheet numbers them."""
    text = _SPACE_AFTER_QUOTE.sub('"', text.removeprefix("\ufeff"))
    text = text.replace("，", ",").replace("；", ";")
    text = text.replace("、", ",") if of_numbers else text
    lines = io.StringIO(text, newline=None)
    start = _QUOTED.sub("0", text.lstrip()[:_SNIFFED]).splitlines()
    first = [line.strip(" ") for line in start if re.search(r"[\d⚀-⚅\t;]", line)]
    first = [line for line in first if not is_comment([line])] or first
    delimiter = _delimiter(first)
    if delimiter == " " and of_numbers:
        yield from _spaced_numbers(list(lines))
        return
    if delimiter == " " and (spaced := _spaced_rows(lines, first)):
        yield from spaced
        return
    # Without strict, a quote that is never closed would swallow the rows below it.
    reader = csv.reader(
        lines, delimiter=delimiter.replace(" ", "\t"), skipinitialspace=True, strict=True
    )
    complete = 0
    try:
        for row in reader:
            complete += 1
            yield row
    except csv.Error:
        raise Refusal(
            _("Row {row} cannot be read. Look for a stray quotation mark.", row=str(complete + 1))
        ) from None


def _delimiter(lines: list[str]) -> str:
    """The sniffer gives up on rows of unequal length, so it is shown those of middling length.

    A title can have that length too, so it is shown only the marks that most of them have.
    """
    marks = list(filter(None, (re.sub(r"[^\t;,]", "", line) for line in lines))) or [" "]
    length = median_high(map(len, marks))
    usual = multimode(one for one in marks if len(one) == length)
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    return sniffer.sniff("".join(usual), _DELIMITERS).delimiter


def _spaced_rows(lines: Iterable[str], first: list[str]) -> Iterator[list[str]] | None:
    """The rows of lines like "Anna 3 1 4", if most of the `first` lines are such."""
    found = [parts for parts in map(_label_and_numbers, first) if parts and _has_columns(*parts)]
    if 2 * len(found) <= sum(any(map(str.isdigit, line)) for line in first):
        return None
    labelled = any(label for label, _numbers in found)
    usual = median_low(len(numbers) for _label, numbers in found)
    least = min(2, usual)

    def row(line: str) -> list[str]:
        label, numbers = _label_and_numbers(line.strip()) or ("", [])
        if not label and len(numbers) == 1 < least:
            numbers = list(numbers[0])
        # A throw with one slip, like "Anna 3 x 5" or "Anna drei", must not pass for a title.
        words = line.split() if len(numbers) < usual else []
        odd = [word for word in words[-usual:] if not faces(word)]
        if len(words) >= usual + labelled and len(odd) == 1 and (usual > 2 or kind_named(odd[0])):
            label, numbers = " ".join(words[:-usual]), words[-usual:]
        if len(numbers) < least or (is_comment([line]) and " " in label):
            return [line.strip()]
        return [label, *numbers] if labelled or label else numbers

    return map(row, lines)


def _spaced_numbers(lines: list[str]) -> Iterator[list[str]]:
    """The rows of lines like "3 Anna Roth 12 7", and of a header with a word for each column."""

    def split(line: str) -> tuple[list[str], list[str]]:
        words = line.split()
        start = int(bool(_NUMBERED_NAME.match(line)))
        label = [*words[:start], *takewhile(lambda word: not is_numeric(word), words[start:])]
        return label, words[len(label) :]

    parts = list(map(split, lines))
    data = [(label, numbers) for label, numbers in parts if numbers] or [([], [])]
    labelled = 2 * sum(bool(label) for label, _numbers in data) >= len(data)
    width = labelled + median_high(len(numbers) for _label, numbers in data)
    for line, (label, numbers) in zip(lines, parts, strict=True):
        if not numbers:
            yield label if len(label) == width else [line.strip()]
        else:
            yield [" ".join(label), *numbers] if labelled or label else numbers


def _label_and_numbers(line: str) -> tuple[str, list[str]] | None:
    found = _SPACED.fullmatch(line) if len(line) <= _LONGEST_LINE else None
    return (found[1], found[2].split()) if found else None


def _has_columns(label: str, numbers: list[str]) -> bool:
    """False for one throw that is written in groups, like "333 55" or "3 - 5"."""
    if "-" in numbers or (not label and len(numbers) < 2):
        return False
    return bool(label) or len(numbers[0]) <= len(numbers[-1]) or not faces("".join(numbers))
