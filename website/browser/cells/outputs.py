"""What a cell shows, as messages for the page."""

import io
import pprint
from collections.abc import Callable, Mapping
from itertools import count
from time import monotonic
from typing import TypeAlias

from dicebook.activities.framework.activity import Activity
from dicebook.figures.picture import Picture
from dicebook.wording.sentences import _

Send: TypeAlias = Callable[[Mapping[str, object]], None]

SHOWN, ENDLESS = 20_000, 1_000_000
"""How many characters of a cell's text are shown, and at how many it is stopped."""
# A table, a formula or an activity counts as so many characters.
_OBJECT = 500
# Each form with the longest that a page can lay out without a long pause.
_FORMS = {"html": 1_000_000, "svg": 1_000_000, "markdown": 100_000, "latex": 10_000}
_PROGRESS_SECONDS = 0.1

activities: dict[int, Activity] = {}
_keys = count()


class Outputs:
    """The outputs of one run of one cell."""

    def __init__(self, send: Send) -> None:
        self._send, self._length, self._progress_due = send, 0, 0.0
        self.stdout, self.stderr = _Stream(self.write), _Stream(self._write_error)

    def write(self, text: str) -> None:
        if shown := text[: max(0, SHOWN - self._length)]:
            self._send({"output": {"text": shown}})
        self._count(len(text))

    def display(self, value: object) -> None:
        """Show a value as a notebook would."""
        if self._length >= SHOWN:
            self._count(_OBJECT)
        elif output := _rich(value):
            self._send({"output": output})
            self._count(_OBJECT)
        else:
            is_plain = isinstance(value, list | tuple | set | dict) and len(repr(value)) < SHOWN
            text = pprint.pformat(value, width=79, sort_dicts=False) if is_plain else repr(value)
            self.write(f"{text[: SHOWN + 1]}\n")

    def _write_error(self, text: str) -> None:
        if not text.startswith("\r"):
            self.write(text)
        elif monotonic() >= self._progress_due:  # a progress bar
            self._progress_due = monotonic() + _PROGRESS_SECONDS
            self._send({"progress": text.strip()[:100]})

    def _count(self, length: int) -> None:
        before, self._length = self._length, self._length + length
        if before <= SHOWN < self._length:
            note = _("The output is too long, and the rest of it is left out.")
            self._send({"output": {"note": note}})
        # The page ends this worker. An exception could be caught, and the loop go on.
        if before <= ENDLESS < self._length:
            self._send({"fatal": "endless"})


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def write(self, text: str) -> int:
        self._write(str.__str__(text))
        return len(text)


def _rich(value: object) -> dict[str, object] | None:
    if isinstance(value, Activity):
        activities[key := next(_keys)] = value
        return {"activity": value.html(), "key": key}
    if isinstance(value, Picture):
        return {"figure": value.alt}
    for form, longest in _FORMS.items():
        method = getattr(type(value), f"_repr_{form}_", None)
        if isinstance(text := method and method(value), str) and len(text) <= longest:
            return {form: text}
    return None
