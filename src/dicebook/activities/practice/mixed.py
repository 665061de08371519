"""Practice across the book, which comes back to what went wrong."""

from collections.abc import Mapping, Sequence
from typing import Any

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.practice.drill import AT_ONCE, Drill
from dicebook.classroom.problems.families import CHAPTERS, FAMILIES, families_of
from dicebook.classroom.problems.family import Family
from dicebook.support.arguments import one_of
from dicebook.support.markup import Content, tag
from dicebook.wording.sentences import N_, _, paragraph

_BEGUN = 0
_SHARE_OF_WEAK = 2 / 3


class MixedPractice(Drill):
    """Problems from many chapters. Two in three are of a kind that has lately gone wrong, if any.

    On the website it also knows how the chapters' exercises and practice have gone.
    """

    title = N_("Mixed practice")

    def __init__(self, seed: int | None = None) -> None:
        self._last = _BEGUN
        self._survey: Mapping[int, Mapping[str, Any]] = {}
        super().__init__(next(iter(FAMILIES.values())), seed)

    def settings(self) -> Settings:
        return {"reach": str(self._last), **super().settings()}

    def set_family(self, name: str) -> None:
        self.pose_another(one_of(name, FAMILIES, _("Kind of problem")))

    def do_survey(self, chapters: Sequence[Mapping[str, Any]]) -> None:
        """Each chapter begun: its `number`, its exercises `missed`, and its practice `results`."""
        self._survey = {chapter["number"]: chapter for chapter in chapters}
        if self._survey and not self._seed and not self.results:
            self.do_next(None)

    def do_reach(self, last: object) -> None:
        self._last = read_whole(last, _("Chapter"), _BEGUN, CHAPTERS)
        self.do_next(None)

    def do_next(self, _value: object) -> None:
        begun = {*self._survey, *(FAMILIES[name].chapter for name in self.results)}
        families = families_of(range(self._last + 1) if self._last else begun or {1})
        others = [family for family in families if family != self.family]
        weights = list(map(self._weakness, others))
        revisits = any(weights) and self._random.random() < _SHARE_OF_WEAK
        [family] = self._random.choices(others, weights if revisits else None)
        self.pose_another(family)
        if revisits:
            self.message = paragraph(self.message, _("This topic has given you trouble before."))

    def _weakness(self, family: Family) -> int:
        """Two for each of its last three problems that was not right at once, and one for an
        exercise of its chapter that is still wrong."""
        chapter = self._survey.get(family.chapter, {})
        there = chapter.get("results", {}).get(family.name, "")
        lately: str = (there + self.results.get(family.name, ""))[-3:]
        return 2 * (len(lately) - lately.count(AT_ONCE)) + bool(chapter.get("missed"))

    def memo(self) -> Memo:
        return {**super().memo(), "last": self._last}

    def recall(self, memo: Memo) -> None:
        super().recall(memo)
        self._last = read_whole(memo["last"], _("Chapter"), _BEGUN, CHAPTERS)

    def view(self) -> Content:
        reach = {_BEGUN: _("The chapters that I have begun")} | {
            last: _("Chapters 1 to {last}", last=last) for last in range(2, CHAPTERS + 1)
        }
        # Naming the topic first would do half the work.
        topic = _(
            "Chapter {chapter}: {title}", chapter=self.family.chapter, title=self.family.title
        )
        return [
            controls.select(
                _("Problems from"), reach, self._last, data_act="reach", data_survey=True
            ),
            self.task(
                controls.move_button(_("Next problem"), "next", kind="button.main"),
                controls.move_button(_("Another one like this"), "another"),
            ),
            tag("p.hint", topic) if self._tried else None,
        ]
