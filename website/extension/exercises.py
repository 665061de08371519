"""Which exercise a part of a page belongs to, so that a screen reader can tell like parts apart."""

import re
from html import escape, unescape

from dicebook.support.markup import named

_NUMBERED = re.compile(r"<h3>(\d+\.\d+)")
_SUMMARY = re.compile(r"<summary>([^<]*)</summary>")


def exercise_at(html: str, position: int) -> str:
    """The number of the exercise under whose heading this `position` lies, or nothing."""
    heading = max(html.rfind(f"<h{level}", 0, position) for level in (1, 2, 3))
    found = _NUMBERED.match(html, max(heading, 0))
    return found[1] if found else ""


def with_named_folds(html: str) -> str:
    """The page, with its exercise's number in the name of each hint and solution."""

    def name(summary: re.Match[str]) -> str:
        if not (number := exercise_at(html, summary.start())):
            return summary[0]
        label = escape(named(unescape(summary[1]), number))
        return f'<summary aria-label="{label}">{summary[1]}</summary>'

    return _SUMMARY.sub(name, html)
