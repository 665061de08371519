"""Students' names, as people type and paste them."""

import re
import unicodedata
from collections.abc import Iterable

from dicebook.spreadsheets.headings import names_pupils
from dicebook.support.arguments import of_type, several
from dicebook.support.markup import storable
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

GROUPS = ("A", "B")
MAX_STUDENTS = 1000
MAX_NAME_LENGTH = 100

GROUP_WORD = re.compile("group|gruppe|グループ|班")
_NUMBERED = re.compile(r"^\s*\d+[.)\t]\s*(?=[^\W\d_])")


def key_of(words: str) -> str:
    """Only the letters and digits, in one case. Sheets follow from this, so it never changes."""
    plain = unicodedata.normalize("NFKC", words).casefold()
    return "".join(sign for sign in plain if unicodedata.category(sign)[0] in "LMN")


def clean_name(name: str) -> str:
    return storable(" ".join(name.split()))


def checked_name(name: object) -> str:
    text = clean_name(of_type(name, str, "name"))
    if len(text) > MAX_NAME_LENGTH or not key_of(text):
        raise Refusal(
            _(
                "A name has 1 to {limit} letters or digits, and cannot be {value}.",
                limit=MAX_NAME_LENGTH,
                value=quoted(text),
            )
        )
    return text


def read_names(names: str | Iterable[str]) -> dict[str, str]:
    """Each name under its key. Text has one name a line, or else all in one line with commas."""
    listed = _split_names(names) if isinstance(names, str) else several(names, "names")
    if len(listed) > MAX_STUDENTS:
        raise Refusal(too_many_students())
    found: dict[str, str] = {}
    for name in map(checked_name, listed):
        if (key := key_of(name)) in found:
            raise Refusal(
                _(
                    "{first} and {second} count as the same name. Add an initial to one of them.",
                    first=quoted(found[key]),
                    second=quoted(name),
                )
            )
        found[key] = name
    return found


def group_named(text: str) -> str | None:
    """The group that text like "b" or "Gruppe B" names."""
    letter = GROUP_WORD.sub("", key_of(text[:MAX_NAME_LENGTH]))
    return next((group for group in GROUPS if key_of(group) == letter), None)


def are_groups(names: Iterable[str]) -> bool:
    """Whether a class list is just A and B."""
    return tuple(map(group_named, names)) in (GROUPS, GROUPS[::-1])


def too_many_students() -> str:
    return _("Homework takes at most {limit} students.", limit=MAX_STUDENTS)


def _split_names(text: str) -> list[str]:
    if len(text) > MAX_STUDENTS * MAX_NAME_LENGTH:
        raise Refusal(too_many_students())
    lines = [_NUMBERED.sub("", line) for line in text.splitlines() if key_of(line)]
    if len(lines) == 1:
        lines = list(filter(key_of, re.split("[,;\t，；、]", lines[0])))
    first = lines[0] if lines else ""
    is_header = any(map(names_pupils, [first, *first.split("\t")])) or first.split() == ["姓", "名"]
    return lines[is_header:]
