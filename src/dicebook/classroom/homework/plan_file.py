"""A homework as a file for a colleague. docs/homework.md describes the format."""

import json

from dicebook.classroom.homework.plan import Plan
from dicebook.classroom.problems.families import VERSIONS
from dicebook.play.saving import checksum
from dicebook.spreadsheets.sources import check_size
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

FORMAT = "five-dice-homework"
VERSION = 1
MAX_FILE_BYTES = 300_000


def write(plan: Plan) -> str:
    saved = {"format": FORMAT, "version": VERSION, **plan.as_json()}
    return json.dumps({**saved, "check": checksum(saved)}, ensure_ascii=False, indent=1) + "\n"


def read(text: object) -> Plan:
    foreign = _("This is not a saved homework of Five Dice.")
    damaged = _("This saved homework is damaged: it is cut short, or has been changed.")
    if not isinstance(text, str | bytes):
        raise Refusal(foreign)
    check_size(len(text), MAX_FILE_BYTES)
    content = text if isinstance(text, str) else text.decode(errors="replace")
    try:
        # Windows editors put a byte-order mark first.
        saved = json.loads(content.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        raise Refusal(damaged if FORMAT in content else foreign) from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise Refusal(foreign)
    known = {"version": VERSION, "problem_version": max(VERSIONS)}
    if any(isinstance(saved.get(key), int) and saved[key] > last for key, last in known.items()):
        raise Refusal(_("This homework was saved by a newer edition of Five Dice. Open it there."))
    try:
        if saved.pop("check") == checksum(saved) and saved["version"] == VERSION:
            return Plan.from_json(saved)
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise Refusal(damaged) from error
    raise Refusal(damaged)
