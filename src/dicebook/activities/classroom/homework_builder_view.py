"""What the homework's builder shows: the topics, the sheet so far, and its settings."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from dicebook.activities.classroom import homework_forms as forms
from dicebook.activities.classroom.homework_builder import HomeworkBuilder
from dicebook.activities.classroom.homework_draft import Draft
from dicebook.activities.framework import controls
from dicebook.classroom.homework.grades import read_grades
from dicebook.classroom.homework.names import GROUPS, read_names
from dicebook.classroom.homework.own import OwnProblem
from dicebook.classroom.homework.plan import MAX_ROOM
from dicebook.classroom.homework.tasks import Drawn, Task, sample
from dicebook.classroom.problems.families import CHAPTERS, SUMMARY, families_of
from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Problem, part_label
from dicebook.support.markup import Content, lines, named, tag
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.sentences import _, listed, ngettext


def builder_view(builder: HomeworkBuilder) -> Content:
    draft, label = builder.draft, _("Topics from the book")
    chapters = (_chapter(builder, chapter) for chapter in range(1, CHAPTERS + 1))
    changing = draft.changes is not None and _(
        "You are changing homework {number} of your list.", number=draft.changes + 1
    )
    displaced = tag("p", _("This has taken the place of a draft that you had begun."))
    return [
        tag(
            "div.topic.removed", displaced, controls.button(_("Undo"), "back"), data_key="displaced"
        )
        if builder.displaced
        else None,
        tag("p.removed", changing, data_key="changing") if changing else None,
        _heading(label),
        tag(
            "p.hint",
            _("Tap a chapter to see a sample of each topic, and add those you have taught."),
        ),
        tag("div.catalogue", chapters, role="group", aria_label=label, data_key="topics"),
        _heading(_("Your sheet")),
        _sheet(builder),
        _own_form(builder),
        _heading(_("Class and layout")),
        _settings(draft),
        controls.row(
            controls.move_button(
                _("Make the homework") if draft.changes is None else _("Save the changes"),
                "make",
                kind="button.main",
            )
        ),
    ]


def _heading(text: str) -> Content:
    return tag("p.stage-title", text)


def _chapter(builder: HomeworkBuilder, chapter: int) -> Content:
    families, is_open = families_of([chapter], builder.draft.version), chapter in builder.chapters
    about = _("All topics so far") if chapter == SUMMARY else " · ".join(f.title for f in families)
    label = [tag("b", chapter), " ", tag("span", about)]
    handle = controls.button(label, "chapter", chapter, kind="chapter", aria_expanded=is_open)
    if not is_open:
        return tag("div", handle)
    every = _("Add all of chapter {chapter}", chapter=chapter)
    topics = tag("ul", (_topic(family, builder.draft.tasks) for family in families))
    return tag("div", handle, topics, controls.careful_button(every, "topics", chapter))


def _topic(family: Family, tasks: Sequence[Task]) -> Content:
    places = [
        str(number)
        for number, task in enumerate(tasks, 1)
        if isinstance(task, Drawn) and task.family == family
    ]
    there = ngettext(
        "✓ Problem {numbers}", "✓ Problems {numbers}", len(places), numbers=listed(places)
    )
    add = _("Add")
    return tag(
        "li",
        tag(
            "div.topic",
            tag("p", tag("b", family.title), " ", tag("span.good", there if places else None)),
            controls.careful_button(add, "topic", family.name, aria_label=named(add, family.title)),
        ),
        tag("div.hint", lines(sample(family).question)),
    )


def _sheet(builder: HomeworkBuilder) -> Content:
    draft = builder.draft
    items = [_task(builder, place, problem) for place, problem in enumerate(builder.preview())]
    if builder.removed is not None:
        undo = controls.move_button(_("Undo"), "back", leads=True)
        gone = _("Problem {number} is removed.", number=builder.removed + 1)
        items.insert(
            builder.removed, tag("div.topic.removed", tag("p", gone), undo, data_key="gone")
        )
    if not draft.tasks:
        whose = tag("p.hint", _("It is empty. Add a topic, or write a question of your own."))
    elif draft.groups:
        whose = controls.segments(_("Group"), "preview", {g: g for g in GROUPS}, builder.previewed)
    elif draft.students:
        whose = tag("p.hint", _("These are the numbers of {name}.", name=builder.previewed))
    else:
        whose = tag("p.hint", _("These numbers are a sample. Each student gets her own."))
    total = _(
        "Problems: {problems}. Points: {points}.", problems=len(draft.tasks), points=draft.points
    )
    buttons = controls.row(
        controls.move_button(_("Write your own question"), "write"),
        controls.button(_("Undo"), "back") if builder.earlier else None,
        controls.careful_button(_("Start afresh"), "clear") if draft.tasks else None,
    )
    return [
        tag("div", whose, data_key="whose"),
        tag(
            "div.tasks", items, tag("p", tag("b", total)) if draft.tasks else None, data_key="tasks"
        ),
        tag("div", buttons, hidden=builder.editing is not None, data_key="sheet-buttons"),
    ]


def _task(builder: HomeworkBuilder, place: int, problem: Problem) -> Content:
    task, count = builder.draft.tasks[place], len(problem.parts)
    title = _("Problem {number}: {title}", number=place + 1, title=task.title)

    def button(label: str, action: str, name: str = "", allowed: bool = True) -> Content:
        return controls.button(
            label,
            action,
            place,
            allowed=allowed and not builder.editing,
            aria_label=named(name or label, title),
            title=name or None,
            data_move=action != "redraw",
            data_lead=builder.lead == (action, place),
        )

    def points(which: int) -> Content:
        label = _("Points {part}", part=part_label(which, count)).strip()
        return controls.text_field(
            label,
            task.points[which],
            name=f"{place}-{which}",
            inputmode="numeric",
            data_act="weigh",
            aria_label=named(label, title),
        )

    moves = controls.row(
        button("↑", "up", _("Move up"), place > 0),
        button("↓", "down", _("Move down"), place + 1 < len(builder.draft.tasks)),
    )
    return tag(
        "div.task",
        tag("div.topic", tag("p", tag("b", title)), moves),
        forms.with_answers(problem),
        controls.row(
            map(points, range(count)),
            tag(
                "div.row",
                button(_("Other numbers"), "redraw") if isinstance(task, Drawn) else None,
                button(_("Reword"), "reword"),
                button(_("Delete"), "remove"),
            ),
        ),
    )


def _own_form(builder: HomeworkBuilder) -> Content:
    """It is always in the page, so that the website can fill in what was typed before a reload."""
    place, task = builder.editing or (0, None)
    key = f"{builder.written}-{place}" if task else builder.written or None
    questions: Sequence[OwnProblem | None] = task.questions if task else [None]
    is_drawn = task and isinstance(builder.draft.tasks[place], Drawn)
    leads = builder.lead == ("own", 0)

    def fields(which: int, own: OwnProblem | None) -> Content:
        label = _("Question {part}", part=part_label(which, len(questions))).strip()
        answer = _as_typed(own.answer) if own else ""
        return [
            controls.text_area(
                label,
                own.question if own else "",
                name=f"question{which}",
                data_key=key,
                data_lead=leads and not which,
            ),
            controls.row(
                controls.text_field(
                    _("Answer, or nothing to judge it by hand"),
                    answer,
                    name=f"answer{which}",
                    spellcheck="false",
                    data_key=key,
                ),
                controls.text_field(
                    _("Points"),
                    own.points if own else 3,
                    name=f"points{which}",
                    inputmode="numeric",
                    data_key=key,
                ),
            ),
            controls.text_area(
                _("Solution for the key, if you like"),
                own.solution if own else "",
                name=f"solution{which}",
                data_key=key,
            ),
        ]

    fixed = _(
        "It becomes your own question, with the same numbers on every sheet. If you change a "
        "number, change the answer too."
    )
    form = controls.form(
        "own",
        tag(
            "p",
            tag(
                "b",
                _("Reword problem {number}", number=place + 1) if task else _("Your own question"),
            ),
        ),
        tag("p.warning", fixed, data_key="fixed") if is_drawn else None,
        tag(
            "div",
            controls.text_area(_("Setting"), task.setting, name="setting", data_key=key),
            data_key="setting",
        )
        if task and len(questions) > 1
        else None,
        (fields(which, own) for which, own in enumerate(questions)),
        tag(
            "div.row",
            controls.submit(_("Save the question"), kind="button.main"),
            controls.move_button(_("Cancel"), "cancel"),
            data_key="buttons",
        ),
    )
    return tag("div.own", form, hidden=builder.editing is None, data_key="own")


def _as_typed(answer: Fraction | float | None) -> str:
    """Text that is read as the same number. A table's 2.326 does not come back as 1163/500."""
    if answer is None:
        return ""
    is_decimal = isinstance(answer, float) or (answer.denominator > 20 and not answer * 10**4 % 1)
    return numbers.from_python(repr(float(answer))) if is_decimal else str(answer)


def _settings(draft: Draft) -> Content:
    def size() -> str:
        return _("Students: {count}", count=len(read_names(draft.names)))

    def grades() -> str:
        found = read_grades(draft.grades, draft.points) if draft.tasks else ()
        return forms.boundaries(found)

    kinds = {0: _("One for each student"), 1: _("Groups A and B")}
    names = _("Names, one in each line")
    if draft.groups:
        names = _("Names, one in each line. You need them only for marking.")
    return tag(
        "div.layout",
        controls.row(
            controls.text_field(_("Title"), draft.title, data_act="heading"),
            controls.text_field(
                _("Secret word, which sets the numbers"),
                draft.secret,
                autocapitalize="off",
                spellcheck="false",
                data_act="word",
            ),
        ),
        controls.row(
            controls.segments(_("Sheets"), "groups", kinds, int(draft.groups)),
            controls.select(
                _("Lines to write on, for each point"),
                {n: n for n in range(MAX_ROOM + 1)},
                draft.room,
                data_act="room",
            ),
        ),
        tag(
            "div.pair",
            tag("div", forms.sent_on_leaving(names, draft.names, "class"), _as_read(size)),
            tag("div", forms.grades_field(draft.grades, "boundaries"), _as_read(grades)),
        ),
        data_key="settings",
    )


def _as_read(read: Callable[[], str]) -> Content:
    try:
        return tag("p.hint", read())
    except Refusal as refusal:
        return tag("p.warning.slip", str(refusal))
