"""The rows of CSV text, whether it uses tabs, semicolons or commas."""

import csv
import io
import re
from collections.abc import Iterator

from dicebook.refusal import Refusal
from dicebook.wording.sentences import _

_QUOTED = re.compile(r'"[^"]*"')
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[\t;,\r\n]|$)')
_SNIFFED = 20_000


def text_rows(text: str) -> Iterator[list[str]]:
    """Every row, empty ones too, so that they count as a spreadsheet numbers them."""
    text = _SPACE_AFTER_QUOTE.sub('"', text.removeprefix("\ufeff"))
    text = text.replace("，", ",").replace("；", ";")
    lines = io.StringIO(text, newline=None)
    # Without strict, a quote that is never closed would swallow the rows below it.
    reader = csv.reader(lines, delimiter=_delimiter(text), skipinitialspace=True, strict=True)
    complete = 0
    try:
        for row in reader:
            complete += 1
            yield row
    except csv.Error:
        raise Refusal(
            _("Row {row} cannot be read. Look for a stray quotation mark.", row=str(complete + 1))
        ) from None


def _delimiter(text: str) -> str:
    """The first mark that most lines use. Commas come last: they also stand inside cells."""
    lines = _QUOTED.sub("_", text.lstrip()[:_SNIFFED]).splitlines()
    uses = {mark: sum(mark in line.strip() for line in lines) for mark in "\t;,"}
    return next((mark for mark in uses if 2 * uses[mark] > max(uses.values())), "\t")
