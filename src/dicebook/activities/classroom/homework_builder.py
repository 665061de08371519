"""The part of the homework desk that builds a draft, problem by problem."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from dicebook.activities.classroom.homework_draft import Draft
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.typed import read_switch, read_whole
from dicebook.classroom.homework.grades import grades_text
from dicebook.classroom.homework.names import GROUPS, MAX_NAME_LENGTH, MAX_STUDENTS
from dicebook.classroom.homework.own import MAX_POINTS, OwnProblem, plain_text
from dicebook.classroom.homework.plan import MAX_ROOM, MAX_TITLE, check_length, checked_secret
from dicebook.classroom.homework.tasks import Drawn, Written, free_draw
from dicebook.classroom.problems.families import CHAPTERS, families_of, family_named
from dicebook.classroom.problems.problem import Problem
from dicebook.support.arguments import chosen_word
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _, ngettext

_UNDO_STEPS = 50


class Editing(NamedTuple):
    """The form for an own question is open, to fill this `place`. A new one has no `task` yet."""

    place: int
    task: Written | None


class HomeworkBuilder:
    def __init__(self, desk: Activity) -> None:
        self._desk = desk
        self.draft = Draft()
        self.chapters = frozenset[int]()
        """Those whose topics are on show."""
        self.editing: Editing | None = None
        self.written = 0
        """How often the form for an own question has been sent. Each time, its fields are new."""
        self.earlier: tuple[Draft, ...] = ()
        self.removed: int | None = None
        self.displaced = False
        """Whether the last change put a homework from the list in the place of another draft."""
        self.lead: tuple[str, int] | None = None
        """The action and the place of the button that takes the focus."""
        self._group = GROUPS[0]
        self._preview: tuple[object, tuple[Problem, ...]] = (None, ())

    @property
    def previewed(self) -> str:
        """The student or the group whose numbers are on show."""
        students = self.draft.students
        return self._group if self.draft.groups or not students else students[0]

    def preview(self) -> tuple[Problem, ...]:
        about = self.draft.tasks, self.draft.secret, self.previewed
        if self._preview[0] != about:
            self._preview = about, self.draft.sheet(self.previewed)
        return self._preview[1]

    def begin(self, draft: Draft, undoable: bool = True) -> None:
        """Go on with another draft."""
        before, self.editing = self.draft, None
        self._change(draft)
        self.earlier = self.earlier if undoable else ()
        self.displaced = undoable and bool(before.tasks) and before != draft

    def _change(self, draft: Draft, lead: tuple[str, int] | None = None) -> None:
        if draft.tasks:
            check_length(draft.tasks)
        if draft != self.draft:
            self.earlier = (*self.earlier, self.draft)[-_UNDO_STEPS:]
        self._show(draft.with_a_secret(), lead)

    def _show(self, draft: Draft, lead: tuple[str, int] | None = None) -> None:
        self.draft, self.lead, self.removed, self.displaced = draft, lead, None, False
        self._desk.message = _(
            "Problems: {problems}. Points: {points}.",
            problems=len(draft.tasks),
            points=draft.points,
        )

    def _place(self, value: object) -> int:
        self.check_form_is_closed()
        return read_whole(value, _("Problem"), 0, len(self.draft.tasks) - 1)

    def check_form_is_closed(self) -> None:
        if self.editing:
            raise Refusal(_("Save or cancel your question first."))

    def do_chapter(self, chapter: object) -> None:
        self.chapters ^= {read_whole(chapter, _("Chapter"), 1, CHAPTERS)}

    def do_topic(self, name: object) -> None:
        self._change(self.draft.with_topics(family_named(name, self.draft.version)))

    def do_topics(self, chapter: object) -> None:
        """Those of a whole chapter that are not on the sheet yet."""
        families = families_of([read_whole(chapter, _("Chapter"), 1, CHAPTERS)], self.draft.version)
        there = [task.family for task in self.draft.tasks if isinstance(task, Drawn)]
        if not (new := [family for family in families if family not in there]):
            raise Refusal(_("All of these topics are on the sheet already."))
        self._change(self.draft.with_topics(*new))

    def do_up(self, place: object) -> None:
        self._move(self._place(place), -1, "up")

    def do_down(self, place: object) -> None:
        self._move(self._place(place), 1, "down")

    def _move(self, place: int, step: int, action: str) -> None:
        tasks = list(self.draft.tasks)
        if not 0 <= place + step < len(tasks):
            raise Refusal(_("This problem cannot move any further."))
        tasks.insert(place + step, tasks.pop(place))
        self._change(replace(self.draft, tasks=tuple(tasks)), (action, place + step))

    def do_redraw(self, value: object) -> None:
        task = self.draft.tasks[place := self._place(value)]
        if isinstance(task, Drawn):
            draw = free_draw(task.family, self.draft.tasks, task.draw)
            self._change(self.draft.with_task(place, replace(task, draw=draw)))

    def do_remove(self, value: object) -> None:
        place = self._place(value)
        self._change(self.draft.with_task(place), ("back", place))
        self.removed = place

    def do_weigh(self, field: Mapping[str, str]) -> None:
        """The points of one part, under a name like ``2-0``."""
        [(name, typed)] = field.items()
        number, _dash, part = name.partition("-")
        task = self.draft.tasks[place := self._place(number)]
        points = list(task.points)
        which = read_whole(part, _("Problem"), 0, len(points) - 1)
        points[which] = read_whole(typed, _("Points"), 1, MAX_POINTS)
        self._change(self.draft.with_task(place, task.with_points(points)))

    def do_write(self, _value: object) -> None:
        self.check_form_is_closed()
        self.editing, self.lead = Editing(len(self.draft.tasks), None), ("own", 0)

    def do_reword(self, value: object) -> None:
        task = self.draft.tasks[place := self._place(value)]
        own = Written.like(self.preview()[place]) if isinstance(task, Drawn) else task
        self.editing, self.lead = Editing(place, own), ("own", 0)

    def do_own(self, typed: Mapping[str, str]) -> None:
        if self.editing is None:
            raise Refusal(_("Write the question first."))
        place, old = self.editing if self.editing.task else (len(self.draft.tasks), None)
        questions = tuple(
            OwnProblem(
                typed[f"question{part}"],
                typed[f"answer{part}"].strip() or None,
                read_whole(typed[f"points{part}"], _("Points"), 1, MAX_POINTS),
                typed[f"solution{part}"],
            )
            for part in range(len(old.questions) if old else 1)
        )
        task = Written(typed.get("setting", ""), questions)
        self._change(self.draft.with_task(place, task), ("reword", place))
        self.editing, self.written = None, self.written + 1

    def do_cancel(self, _value: object) -> None:
        self.lead = ("reword", self.editing.place) if self.editing and self.editing.task else None
        self.editing, self.written = None, self.written + 1

    def do_heading(self, title: str) -> None:
        self._set(title=plain_text(title, "title", MAX_TITLE))

    def do_word(self, secret: str) -> None:
        self._set(secret=checked_secret(secret) if secret.strip() else "")

    def do_class(self, names: str) -> None:
        self._set(names=plain_text(names, "names", MAX_STUDENTS * MAX_NAME_LENGTH))

    def do_boundaries(self, grades: str) -> None:
        self._set(grades=grades_text(grades))

    def do_groups(self, groups: object) -> None:
        self._set(groups=read_switch(groups, _("Sheets")))

    def do_room(self, room: object) -> None:
        self._set(room=read_whole(room, _("Lines to write on, for each point"), 0, MAX_ROOM))

    def _set(self, **changes: Any) -> None:  # noqa: ANN401
        self._change(replace(self.draft, **changes))

    def do_preview(self, group: object) -> None:
        self._group = chosen_word(group, GROUPS, "group")

    def do_clear(self, _value: object) -> None:
        self.check_form_is_closed()
        count = len(self.draft.tasks)
        self._change(self.draft.emptied())
        self._desk.message = ngettext(
            "Removed {count} problem.", "Removed {count} problems.", count
        )

    def do_back(self, _value: object) -> None:
        self.check_form_is_closed()
        if not self.earlier:
            raise Refusal(_("There is nothing to undo."))
        self._show(self.earlier[-1])
        self.earlier = self.earlier[:-1]

    def memo(self) -> Memo:
        place = self.editing and (self.editing.place if self.editing.task else "new")
        return {
            "chapters": sorted(self.chapters),
            "draft": None if self.draft == Draft() else self.draft.memo(),
            "editing": place,
            "written": self.written,
        }

    def recall(self, memo: Memo) -> None:
        for chapter in memo["chapters"]:
            self.do_chapter(chapter)
        if memo["draft"]:
            self.draft = Draft.recall(memo["draft"])
        self.written = int(memo["written"])
        if memo["editing"] is not None:
            (self.do_write if memo["editing"] == "new" else self.do_reword)(memo["editing"])
