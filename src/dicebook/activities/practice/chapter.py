"""A chapter's practice."""

from dicebook.activities.framework import controls
from dicebook.activities.practice.drill import Drill
from dicebook.classroom.problems.families import CHAPTERS, families_of, family_named
from dicebook.support.arguments import one_of, whole_number
from dicebook.support.markup import Content
from dicebook.wording.sentences import N_, _


class Practice(Drill):
    """New problems on a `chapter` from 1 to 27, for as long as the reader wants them."""

    title = N_("Practice")

    def __init__(self, chapter: int = 1, seed: int | None = None) -> None:
        chapter = whole_number(chapter, "chapter", 1, CHAPTERS)
        families = families_of([chapter])
        self._families = {family.name: family for family in families}
        super().__init__(families, families[0], seed, chapter=chapter)

    def do_family(self, name: object) -> None:
        self.pose_another(one_of(name, self._families, _("Kind of problem")))

    def view(self) -> Content:
        # A saved problem may be of a family that has since moved to another chapter.
        present = family_named(self.family.name)
        titles = {family.name: family.title for family in (*self._families.values(), present)}
        return [
            controls.select(_("Kind of problem"), titles, present.name, data_act="family"),
            self.task(
                controls.move_button(_("Another one like this"), "another", kind="button.main")
            ),
        ]
