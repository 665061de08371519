"""Every topic by name under its chapter, to be turned on and off."""

from collections.abc import Collection
from itertools import groupby
from operator import attrgetter

from dicebook.activities.framework import controls
from dicebook.classroom.problems.families import FAMILIES
from dicebook.classroom.problems.family import Family
from dicebook.support.markup import Content, tag
from dicebook.wording.sentences import _


def topic_list(action: str, chosen: Collection[Family]) -> Content:
    """A button for each topic, which sends the `action` with its family's name."""

    def chapter(number: int, families: list[Family]) -> Content:
        label = _("Chapter {chapter}", chapter=number)
        buttons = (
            controls.button(f.title, action, f.name, aria_pressed=f in chosen) for f in families
        )
        heading = tag("span", label, aria_hidden=True)
        return tag("div.field", heading, controls.row(buttons), role="group", aria_label=label)

    chapters = groupby(FAMILIES.values(), attrgetter("chapter"))
    return tag("div.topics", (chapter(number, list(families)) for number, families in chapters))
