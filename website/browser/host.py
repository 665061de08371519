"""Activities on the website: revived from the page's first views, and driven by its worker."""

import gc
import json
import sys
from gettext import GNUTranslations
from importlib import import_module
from pathlib import Path

from dicebook import activities
from dicebook.activities.framework import link_code, record
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.host_notes import share_notes
from dicebook.support import cache
from dicebook.support.refusal import Refusal
from dicebook.wording.catalogue import put_in_force
from dicebook.wording.sentences import _, paragraph

_REACHED = (
    "activities",
    "kniffel",
    "zehntausend",
    "classroom",
    "answers",
    "spreadsheets",
    "statistics",
)
# Imported late, to unpack a wheel, to read a catalogue or a date, or to word an error message.
_LATE = ("traceback", "_colorize", "encodings.cp437", "heapq", "struct", "_strptime", "lzma")
_fetched: set[str] = set()


def revive(name: str, arguments: str, place: str = "") -> Activity:
    """The activity that a view's `data-activity`, `data-arguments` and `data-place` describe."""
    activity: Activity = getattr(activities, name)(**json.loads(arguments))
    activity.scheduler.fetched, activity.place = _fetched, place
    return activity


class _Live:
    """An activity on the page, and the memo that the page was last told of."""

    def __init__(self, activity: Activity) -> None:
        self.activity, self._told = activity, activity.memo()

    def news(self) -> dict[str, str]:
        """A new record if there is something new to remember, or why there can be none."""
        try:
            if (memo := self.activity.memo()) == self._told:
                return {}
            self._told = memo
            return {"record": record.write(self.activity)}
        except Refusal as refusal:
            advice = _("A reload brings back what was saved before.")
            return {"unsaved": paragraph(str(refusal), advice)}


_on_page: dict[str, _Live] = {}


def answer(request: str) -> str:
    """Carry out an `action`, start again from a `record`, or give a link to `share`; in JSON."""
    asked = json.loads(request)
    key, first_view = asked["id"], (asked["name"], asked["arguments"], asked.get("place", ""))
    if "record" in asked:
        activity, notes = _recalled(asked["record"], *first_view)
        _on_page[key] = _Live(activity)
        return json.dumps({"html": activity.html(), "games": activity.for_store(), **notes})
    if key not in _on_page:
        _on_page[key] = _Live(revive(*first_view))
    live = _on_page[key]
    if "share" in asked:
        return json.dumps(_shared(key, live.activity))
    if "stored" in asked:
        live.activity.handler_of("stored")(asked["stored"])
    live.activity.act(asked["action"], asked.get("value"))
    html, games = live.activity.html(), live.activity.for_store()
    return json.dumps({"html": html, "games": games, **live.news()})


def _shared(key: str, activity: Activity) -> dict[str, object]:
    settings = activity.settings()
    notes = share_notes(bool(settings))
    try:
        return {"code": link_code.write(key, settings), "notes": notes}
    except Refusal as refusal:
        return {"refusal": str(refusal)}


def _recalled(text: str | None, *first_view: str) -> tuple[Activity, dict[str, str]]:
    activity = revive(*first_view)
    try:
        if text is not None:
            record.read(text, activity)
    except Refusal as refusal:
        return revive(*first_view), {"unreadable": str(refusal)}
    return activity, {}


def speak(catalogue: str) -> None:
    """Go over to the language of a compiled catalogue that the worker has fetched."""
    with Path(catalogue).open("rb") as file:
        put_in_force(GNUTranslations(file))


def is_whole_table(path: str) -> bool:
    """Whether a table that the worker has fetched is undamaged."""
    return cache.read(path) is not None


def note_fetched(name: str) -> None:
    """No activity need ask for this any more."""
    _fetched.add(name)


def import_activities() -> None:
    """Import all that an activity can reach, bar the modules that need an absent package."""
    for name in _LATE:
        import_module(name)
    package = Path(activities.__file__).parents[1]
    for folder in _REACHED:
        for path in sorted((package / folder).rglob("[!_]*.py")):
            try:
                import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
            except ModuleNotFoundError as error:
                if error.name in sys.stdlib_module_names:
                    raise


def warm_up() -> None:
    """Do beforehand what first clicks would otherwise wait for. Nothing here may be random."""
    from dicebook import kniffel, zehntausend
    from dicebook.activities.kniffel.keep_quiz import PUZZLES
    from dicebook.activities.zehntausend.strategist import SHIPPED
    from dicebook.kniffel.solver.options import plain_entries
    from dicebook.kniffel.solver.states import states_of
    from dicebook.zehntausend.scoring import best_splits

    import_activities()
    plain_entries()
    states_of(kniffel.PRESETS["basic"])
    for name in SHIPPED:
        best_splits(zehntausend.PRESETS[name])
    for box, throw, rolls_left in PUZZLES:
        kniffel.keep_scores(throw, box, rolls_left)
    list(activities.ZehntausendAdviser().solving())
    # Otherwise the collector would now and then spend a click's time on looking through all this.
    gc.collect()
    gc.freeze()
