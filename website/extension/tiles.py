"""The introduction's tiles. Each shows the picture of a chapter's activity after some play."""

import re
from collections.abc import Callable
from types import MappingProxyType

from bs4 import BeautifulSoup

from dicebook import activities
from dicebook.support.markup import tag
from dicebook.wording.sentences import Html

_TILES = re.compile(r'<div class="tiles">.*?</div>', re.DOTALL)
_LINK = re.compile(r'<a [^>]*href="[^"]*/(\d\d)-[^>]*>')


def _played(activity: activities.Activity, action: str, value: object = None) -> str:
    activity.act(action, value)
    while activity.scheduler.wait:
        activity.act("work")
    return activity.html()


_SCENES: MappingProxyType[int, Callable[[], str]] = MappingProxyType(
    {
        7: lambda: _played(activities.ChainStepper(), "rolls", 3),
        11: lambda: _played(activities.OverlapCounter(), "step"),
        12: lambda: _played(activities.GaltonBoard(10, seed=1), "drop", 500),
        14: lambda: _played(activities.BellPile(seed=1), "play", 500),
        19: lambda: _played(activities.CrowdFilter(), "next"),
        22: lambda: _played(activities.IntervalStack(seed=1), "sample", 100),
    }
)


def with_pictures(body: str) -> str:
    """The page with a picture in each tile's link, by the chapter to which that leads."""

    def pictured(link: re.Match[str]) -> str:
        return link[0] + _picture(_SCENES[int(link[1])]())

    return _TILES.sub(lambda tiles: _LINK.sub(pictured, tiles[0]), body)


def _picture(view: str) -> Html:
    """The view's last chart, less its words, which would be too small to read."""
    chart = BeautifulSoup(view, "html.parser").select("svg.db-chart")[-1]
    for words in chart.select("text"):
        words.extract()
    del chart["aria-label"], chart["role"]
    # The chart's styles may hang on what stood around it.
    around = [name for parent in chart.find_parents("div") for name in parent.get("class") or ()]
    inner = tag("span", Html(str(chart)), **{"class": " ".join(around)})
    return tag("span", inner, aria_hidden=True, **{"class": "db-activity tile-picture"})
