"""Activities on the website: revived from the page's first views, and driven by its worker."""

import json

from dicebook import activities, tables
from dicebook.activities.activity import Activity

_on_page: dict[int, Activity] = {}
_fetched: set[str] = set()


def revive(name: str, arguments: str) -> Activity:
    """The activity that a first view's `data-activity` and `data-arguments` describe."""
    activity: Activity = getattr(activities, name)(**json.loads(arguments))
    activity.fetched = _fetched
    return activity


def answer(request: str) -> str:
    """Carry out one action, given as JSON, and return the new HTML."""
    asked = json.loads(request)
    if asked["index"] not in _on_page:
        _on_page[asked["index"]] = revive(asked["name"], asked["arguments"])
    activity = _on_page[asked["index"]]
    activity.act(asked["action"], asked.get("value"))
    return activity.html()


def is_whole_table(path: str) -> bool:
    """Whether a table that the worker has fetched is undamaged."""
    return tables.read(path) is not None
