"""What the website stores of an activity. docs/saved-work.md describes the format."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from operator import or_
from typing import Any

from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.play.saving import MAX_LENGTH, checksum
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

FORMAT = "five-dice-activity"
VERSION = 3


def write(activity: Activity) -> str:
    """The activity's memo, with its version and a check against damage."""
    kind = type(activity).__name__
    record = {"format": FORMAT, "version": VERSION, "activity": kind, "memo": activity.memo()}
    text = json.dumps({**record, "check": checksum(record)})
    if len(text) > MAX_LENGTH:
        raise Refusal(_("This is too large to be saved."))
    return text


def read(text: str, activity: Activity) -> None:
    """Make a new activity go on from a record. After a refusal it is of no further use.

    Any other exception is a fault of the program, since the record is as it was written.
    """
    record = _parse(text)
    version = record.get("version")
    is_newer = record.get("format") == FORMAT and isinstance(version, int) and version > VERSION
    is_whole = record.pop("check", None) == checksum(record)
    if not is_newer and is_whole and record.get("activity") == type(activity).__name__:
        with suppress(Refusal):
            activity.recall(migrate(record))
            activity.html()
            return
    if is_newer:
        raise Refusal(
            _(
                "Your work here was saved by a newer edition of the book. Reload the page to get "
                "that edition. Until then, nothing that you do here is saved."
            )
        )
    raise Refusal(
        _(
            "Your saved work here is damaged and cannot be read. It is left as it is, so nothing "
            "that you do here is saved."
        )
    )


def _parse(text: str) -> dict[str, Any]:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def migrate(record: Mapping[str, Any]) -> Memo:
    """A record's memo as the present version has it."""
    version, kind = record["version"], record["activity"]
    memo: Memo = record["memo"]
    if version == 1 and kind in ("KniffelAdviser", "ZehntausendAdviser"):
        memo = {"notes": list(map(_with_no_players, memo["notes"])), "advice": False}
    if version <= 2 and kind == "KniffelAdviser":
        memo = {**memo, "notes": list(map(_with_rounds, accumulate(memo["notes"], or_)))}
    if kind in ("KniffelAdviser", "ZehntausendAdviser") and "key" not in memo["notes"][0]:
        memo = {**memo, "notes": list(_with_keys(memo["notes"]))}
    if kind == "ZehntausendAdviser" and "steps" not in memo["notes"][0]:
        return {**memo, "notes": [{**notes, "steps": None} for notes in memo["notes"]]}
    if kind in ("KniffelGame", "ZehntausendGame") and "key" not in memo["present"]:
        games = {name: game for name in ("present", "earlier") if (game := memo.get(name))}
        return {**memo, **{name: game | {"key": checksum(game)} for name, game in games.items()}}
    if version <= 2 and kind == "HomeworkDesk":
        return _with_a_list(memo)
    if version <= 2 and kind in ("Practice", "MixedPractice"):
        topics: Memo = {"topics": []} if kind == "MixedPractice" else {}
        return {**memo, "checked": [memo["checked"]], **topics}
    return memo


def _with_keys(changes: Sequence[Memo]) -> Iterator[Memo]:
    """Notes from before games had keys. Every tab and device must arrive at the same ones."""
    key = ""
    for step, notes in enumerate(accumulate(changes, or_)):
        if not key or not (notes.get("turns") or any(notes.get("lines", ()))):
            key = checksum({"changes": changes, "step": step})
        yield {**notes, "key": key}


def _with_rounds(notes: Memo) -> Memo:
    """Kniffel notes of versions 1 and 2, which said who was to play, but not who opens a round."""
    rest, filled = dict(notes), [*map(len, notes["lines"])]
    first = player = rest.pop("player")
    while filled[first - 1] > filled[player]:
        first = (first - 1) % len(filled)
    called = [player, filled[player] + 1] if filled[player] > min(filled) else None
    return rest | {"first": first, "called": called, "gaps": []}


def _with_a_list(desk: Memo) -> Memo:
    """The desk of versions 1 and 2, which held one homework, or none while that was edited."""
    # Only now, since every page loads this module.
    from dicebook.classroom.homework.names import read_names

    shared = {key: desk[key] for key in ("step", "chapters")}
    shared |= {"draft": None, "editing": None, "written": 0}
    if not (typed := desk["choices"]):
        return shared | {"homeworks": [], "made": 0, "open": None, "loose": desk["answers"]}
    only = {
        "number": 0,
        "plan": {
            "problem_version": 1,
            "chapters": desk["chapters"],
            "problems": read_whole(typed["problems"], "problems", 1, 30),
            "secret": typed["secret"],
            "grades": "",
        },
        "names": list(read_names(typed["names"]).values()),
        "used": True,
        "answers": desk["answers"],
        "table": {"columns": None, "skip_rows": [], "keep_rows": []},
        "rulings": {},
        "points": {},
    }
    return shared | {"homeworks": [only], "made": 1, "open": 0, "loose": {}}


def _with_no_players(notes: Memo) -> Memo:
    """An adviser's notes of version 1, which knew one card and none of its dice."""
    shared = {**notes, "names": [], "entering": "rolls"}
    if "card" not in shared:
        return shared | {"turns": [], "busts": 0, "lost": 0}
    lines: list[list[Any]] = [[*entry, [], None] for entry in shared.pop("card")]
    turn = {"player": 0, "dice": 5, "steps": [], "held": []}
    return shared | turn | {"lines": [lines], "goals": [None]}
