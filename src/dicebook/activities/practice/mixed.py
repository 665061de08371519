"""Practice across the book, which comes back to what went wrong."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.practice.drill import AT_ONCE, Drill
from dicebook.activities.practice.topic_list import topic_list
from dicebook.classroom.problems.families import CHAPTERS, FAMILIES, families_of, family_named
from dicebook.classroom.problems.family import Family
from dicebook.classroom.routes import ROUTES
from dicebook.support.arguments import one_of, several
from dicebook.support.markup import Content, fold, tag
from dicebook.wording.sentences import N_, _, paragraph

_BEGUN = 0
_SHARE_OF_WEAK = 2 / 3


class MixedPractice(Drill):
    """Problems from many chapters. Two in three are of a kind that has lately gone wrong, if any.

    On the website it also knows how the chapters' exercises and practice have gone.

    `topics` are names from `classroom.FAMILIES`. If there are any, all problems are on those.
    A `route` from `classroom.ROUTES` keeps it to that route's chapters. The website passes on the
    reader's own.
    """

    title = N_("Mixed practice")

    def __init__(
        self, seed: int | None = None, *, topics: Iterable[str] = (), route: str | None = None
    ) -> None:
        self._last, self._topics = _BEGUN, _families(topics)
        self.do_route(route)
        self._survey: Mapping[int, Mapping[str, Any]] = {}
        chosen: dict[str, object] = {"topics": self._topic_names} if self._topics else {}
        chosen |= {"route": route} if route else {}
        first = next(iter(self._topics or FAMILIES.values()))
        super().__init__(FAMILIES.values(), first, seed, **chosen)

    @property
    def _topic_names(self) -> list[str]:
        return [family.name for family in self._topics]

    def settings(self) -> Settings:
        # A link to chosen topics is for a class, in which each pupil should get other problems.
        if self._topics:
            return {"topics": ",".join(self._topic_names)}
        return {"reach": str(self._last), **super().settings()}

    def set_up(self, settings: Settings) -> None:
        if "topics" in settings:
            self._topics = _families(self.known(settings, "topics")["topics"].split(","))
            self.do_next(None)
        else:
            self._topics = []
            super().set_up(settings)

    def do_topic(self, name: object) -> None:
        self._topics = _families({*self._topic_names} ^ {family_named(name).name})
        if self._topics and family_named(self.family.name) not in self._topics:
            self.do_next(None)

    def do_no_topics(self, _value: object) -> None:
        self._topics = []

    def do_route(self, name: object) -> None:
        self._route = () if name is None else one_of(name, ROUTES, "route").chapters

    def do_survey(self, chapters: Sequence[Mapping[str, Any]]) -> None:
        """Each chapter begun: its `number`, its exercises `missed`, and its practice `results`."""
        self._survey = {chapter["number"]: chapter for chapter in chapters}
        if self._survey and not self._seed and not self.results:
            self.do_next(None)

    def do_reach(self, last: object) -> None:
        self._last, self._topics = read_whole(last, _("Chapter"), _BEGUN, CHAPTERS), []
        self.do_next(None)

    def do_next(self, _value: object) -> None:
        families = self._topics or families_of(self._chapters())
        others = [
            family for family in families if self.family.name not in family._names
        ] or families
        weights = list(map(self._weakness, others))
        revisits = any(weights) and self._random.random() < _SHARE_OF_WEAK
        [family] = self._random.choices(others, weights if revisits else None)
        self.pose_another(family)
        if revisits:
            self.message = paragraph(self.message, _("This topic has given you trouble before."))

    def _chapters(self) -> Collection[int]:
        if self._last in self._route:
            return self._route[: self._route.index(self._last) + 1]
        if self._last:
            return range(self._last + 1)
        begun = {*self._survey, *(FAMILIES[name].chapter for name in self.results)}
        return begun.intersection(self._route or begun) or {1}

    def _reaches(self) -> dict[int, str]:
        """A reach that was chosen before the route stays on offer while it is in force."""
        lasts = {self._last} - {_BEGUN, *self._route} if self._route else range(2, CHAPTERS + 1)
        return {
            **{last: _("Chapters 1 to {last}", last=last) for last in lasts},
            **{last: _("My route up to chapter {last}", last=last) for last in self._route[1:]},
        }

    def _weakness(self, family: Family) -> int:
        """Two for each of its last three problems that was not right at once, and one for an
        exercise of its chapter that is still wrong."""
        chapter = self._survey.get(family.chapter, {})
        places = chapter.get("results", {}), self.results
        lately = "".join(results.get(name, "") for name in family._names for results in places)[-3:]
        return 2 * (len(lately) - lately.count(AT_ONCE)) + bool(chapter.get("missed"))

    def memo(self) -> Memo:
        return {**super().memo(), "last": self._last, "topics": self._topic_names}

    def recall(self, memo: Memo) -> None:
        super().recall(memo)
        self._last = read_whole(memo["last"], _("Chapter"), _BEGUN, CHAPTERS)
        self._topics = _families(memo["topics"])

    def view(self) -> Content:
        reach = {
            **({None: _("The chosen topics")} if self._topics else {}),
            _BEGUN: _("The chapters that I have begun"),
            **self._reaches(),
        }
        in_force = None if self._topics else self._last
        # Naming the topic first would do half the work.
        topic = _(
            "Chapter {chapter}: {title}", chapter=self.family.chapter, title=self.family.title
        )
        return [
            controls.select(
                _("Problems from"), reach, in_force, data_act="reach", data_survey=True
            ),
            self._chooser(),
            self.task(
                controls.move_button(_("Next problem"), "next", kind="button.main"),
                controls.move_button(_("Another one like this"), "another"),
            ),
            tag("p.hint", topic) if self._tried else None,
        ]

    def _chooser(self) -> Content:
        chosen = _("Chosen: {topics}", topics=" · ".join(family.title for family in self._topics))
        undo = controls.button(_("Choose none"), "no_topics")
        return tag(
            "div.chooser",
            fold(
                _("Choose topics"),
                topic_list("topic", self._topics),
                undo if self._topics else None,
                key="topics",
            ),
            tag("p.hint", chosen if self._topics else None, role="status"),
        )


def _families(topics: object) -> list[Family]:
    """The newest families of these names, each once and in the order of the book."""
    named = set(map(family_named, several(topics, "topics")))
    return [family for family in FAMILIES.values() if family in named]
