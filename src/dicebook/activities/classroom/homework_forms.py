"""The forms of the homework desk."""

from collections.abc import Collection, Mapping

from dicebook.activities.classroom.homework_entry import HomeworkEntry
from dicebook.activities.framework import controls
from dicebook.classroom.homework.handed_in import MAX_ANSWER_BYTES
from dicebook.classroom.homework.homework import Homework
from dicebook.classroom.problems.families import CHAPTERS, families_of
from dicebook.play.saving import checksum
from dicebook.support.markup import Content, fold, lines, tag
from dicebook.wording.sentences import _


def homeworks(entries: Mapping[int, HomeworkEntry], shown: HomeworkEntry | None) -> Content:
    if not entries:
        return None
    options: dict[int | None, str] = {} if shown else {None: _("A new homework")}
    options |= {number: entries[number].label for number in reversed(list(entries))}
    chosen = shown.number if shown else None
    field = controls.select(_("Your homeworks"), options, chosen, data_act="open")
    return tag("div", field, data_key="homeworks")


def change_or_delete(entry: HomeworkEntry) -> Content:
    names = "\n".join(entry.homework.names)
    label = _("Its class list, as on the sheets. A change counts when you leave the box.")
    return fold(
        _("Change or delete this homework"),
        # Outside a form, the website does not store a field's text in place of Python's.
        controls.text_area(label, names, data_act="names", data_key=checksum({"names": names})),
        controls.row(controls.button(_("Delete this homework"), "delete")),
        key=f"changing-{entry.number}",
    )


def choices(chosen: Collection[int]) -> Content:
    def topics(chapters: Collection[int]) -> str:
        return " · ".join(family.title for family in families_of(chapters))

    toggles = (
        controls.button(n, "chapter", n, aria_pressed=n in chosen, title=topics([n]))
        for n in range(1, CHAPTERS + 1)
    )
    label = _("Chapters")
    fields = controls.row(
        controls.text_field(
            _("Problems on a sheet"), 6, name="problems", inputmode="numeric", data_edit="edit"
        ),
        controls.text_field(
            _("Secret word"),
            name="secret",
            autocapitalize="off",
            spellcheck="false",
            data_edit="edit",
        ),
    )
    return [
        tag(
            "div.field",
            tag("span", label, aria_hidden=True),
            tag("div.chapters", toggles, role="group", aria_label=label),
        ),
        tag("p.hint", topics(chosen)),
        controls.form(
            "set",
            fields,
            controls.text_area(_("Names, one in each line"), name="names", data_edit="edit"),
            controls.submit(_("Make the homework"), kind="button.main"),
        ),
    ]


def printing() -> Content:
    return controls.row(
        controls.main_button(_("Print the sheets"), "paper", "sheets", data_print=True),
        controls.button(_("Print the key"), "paper", "key", data_print=True),
    )


def first_sheet(homework: Homework) -> Content:
    name = homework.names[0]
    problems = (
        tag("li", lines(p.question), tag("p.hint", _("The answer: {answer}", answer=p.answer_text)))
        for p in homework.sheet(name)
    )
    caption = tag("p.caption", _("The sheet of {name}. Only the key shows the answers.", name=name))
    return tag("div.first-sheet", caption, tag("ol", problems), data_key="first-sheet")


def answers(entry: HomeworkEntry | None, offer_loose: bool) -> Content:
    # Each homework has a box of its own. The first has no key, as in records of version 2.
    key = entry.number if entry and entry.number else None
    label = _("The answers: a column of names, then a column a problem")
    return [
        controls.form(
            "paste",
            controls.text_area(label, name="answers", wrap="off", data_key=key),
            controls.submit(_("Mark them")),
        ),
        controls.spreadsheet_file("file", MAX_ANSWER_BYTES),
        controls.button(_("Mark the answers that you gave earlier"), "loose")
        if offer_loose
        else None,
    ]


def too_large() -> Content:
    text = _(
        "These answers are too large to outlast a reload. Download the marks, or delete an earlier "
        "homework to make room."
    )
    return tag("p.warning", text, data_key="too-large")


def moodle() -> Content:
    field = controls.text_field(
        _("Questions of each kind"), 30, name="variants", inputmode="numeric"
    )
    return [
        tag("p", _("The bank has a category for each topic of the chosen chapters.")),
        controls.form("moodle", controls.row(field, controls.submit(_("Download the bank")))),
    ]
