"""The forms of the homework desk, apart from the builder's."""

from collections.abc import Collection, Mapping, Sequence

from dicebook.activities.classroom.homework_entry import HomeworkEntry
from dicebook.activities.framework import controls
from dicebook.classroom.homework.grades import Boundary, points_text
from dicebook.classroom.homework.handed_in import MAX_ANSWER_BYTES
from dicebook.classroom.homework.names import GROUPS
from dicebook.classroom.homework.plan_file import MAX_FILE_BYTES
from dicebook.classroom.problems.families import VERSIONS
from dicebook.classroom.problems.problem import Problem, part_label
from dicebook.play.saving import checksum
from dicebook.support.markup import Content, fold, lines, tag
from dicebook.wording.sentences import _, listed, paragraph


def homeworks(entries: Mapping[int, HomeworkEntry], shown: HomeworkEntry | None) -> Content:
    if not entries:
        return None
    options = {"new": _("A new homework")}
    options |= {str(number): entries[number].label for number in reversed(list(entries))}
    chosen = str(shown.number) if shown else "new"
    field = controls.select(_("Your homeworks"), options, chosen, data_act="open")
    return tag("div", field, data_key="homeworks")


def sent_on_leaving(label: str, text: str, action: str, **attributes: object) -> Content:
    # Outside a form, the website does not store a field's text in place of Python's.
    key = checksum({"text": text})
    return controls.text_area(label, text, data_act=action, data_key=key, **attributes)


def grades_field(text: str, action: str) -> Content:
    label = _("Grade boundaries, as percentages or points, if you want grades")
    return sent_on_leaving(label, text, action, placeholder=_("A: 80%, B: 65%, C: 50%, D: 0%"))


def boundaries(found: Sequence[Boundary]) -> str:
    each = (_("{grade} from {points}", grade=g, points=points_text(least)) for g, least in found)
    return _("In points: {boundaries}.", boundaries=listed(each)) if found else ""


def made(entry: HomeworkEntry) -> Content:
    """In place of the builder, since what is in the list is never changed by the way."""
    used = _(
        "These sheets may be in use, so they stay as they are. A changed copy joins your list with "
        "a check number of its own."
    )
    buttons = controls.row(
        None if entry.is_used else controls.main_button(_("Change it"), "change"),
        controls.button(_("Change a copy"), "copy"),
        controls.button(_("A new homework"), "open", "new"),
    )
    return [tag("p", used) if entry.is_used else None, buttons]


def other_ways(chapters: Collection[int]) -> Content:
    file = tag(
        "input",
        type="file",
        accept=".json",
        data_act="load",
        data_limit=MAX_FILE_BYTES,
        data_move=True,
    )
    chosen = ", ".join(map(str, sorted(chapters)))
    how = _("If a sheet names its chapters, give the same choices again to print or mark it.")
    return [
        fold(
            _("Open a saved homework"),
            tag(
                "label.field",
                tag("span", _("Its file. It joins your list, and is not uploaded.")),
                file,
            ),
            key="load",
        ),
        fold(
            _("Sheets from an earlier edition"),
            tag("p.hint", how),
            controls.form(
                "set",
                controls.row(
                    controls.text_field(_("Chapters"), chosen, name="chapters"),
                    controls.text_field(
                        _("Problems on a sheet"), 6, name="problems", inputmode="numeric"
                    ),
                    controls.select(_("Version"), {n: n for n in VERSIONS}, 1, name="version"),
                    controls.text_field(
                        _("Secret word"), name="secret", autocapitalize="off", spellcheck="false"
                    ),
                ),
                controls.text_area(_("Names, one in each line"), name="names"),
                controls.submit(_("Make these sheets again")),
            ),
            key="earlier",
        ),
    ]


def first_names(entry: HomeworkEntry, step: str) -> Content:
    """For a step that cannot go on without them."""
    names = sent_on_leaving(_("Names, one in each line"), "", "names", data_lead=True)
    go_on = controls.row(controls.main_button(_("Go on"), "step", step))
    return tag("div.step", names, go_on, data_key=f"names-{entry.number}")


def _class_list(entry: HomeworkEntry) -> Content:
    label = _("Its class list, as on the sheets. A change counts when you leave the box.")
    return sent_on_leaving(label, "\n".join(entry.homework.names), "names")


def change_or_delete(entry: HomeworkEntry, with_names: bool) -> Content:
    return fold(
        _("Class list, grades, or delete it"),
        tag("div", _class_list(entry) if with_names else None),
        grades_field(entry.plan.grades, "grades"),
        tag("p.hint", boundaries(entry.plan.boundaries)),
        controls.row(controls.button(_("Delete this homework"), "delete")),
        key=f"changing-{entry.number}",
    )


def printing(has_sheets: bool, leads: bool) -> Content:
    paper = [
        controls.row(
            controls.main_button(
                _("Print the sheets"), "paper", "sheets", data_print=True, data_lead=leads
            ),
            controls.button(_("Print the key"), "paper", "key", data_print=True),
        ),
        controls.row(
            controls.button(_("Sheets for Word"), "docx", "sheets"),
            controls.button(_("Key for Word"), "docx", "key"),
        ),
    ]
    about = _("The file is for you or a colleague. It has the secret word, and no names or marks.")
    save = controls.row(controls.button(_("Save to a file"), "save"))
    return [paper if has_sheets else None, tag("div", save, tag("p.caption", about))]


def with_answers(problem: Problem) -> Content:
    by_hand = _("Judged by hand")
    answers = (
        f"{part_label(place, len(problem.parts))} {part.answer_text or by_hand}".strip()
        for place, part in enumerate(problem.parts)
    )
    key = _("The answer: {answer}", answer=" · ".join(answers))
    return tag(
        "div.typed", lines(problem.question), tag("p.hint", key if problem.answer_text else by_hand)
    )


def first_sheet(entry: HomeworkEntry) -> Content:
    name = GROUPS[0] if entry.plan.groups else entry.homework.names[0]
    problems = (tag("li", with_answers(problem)) for problem in entry.homework.sheet(name))
    caption = (
        _("The sheet of group {name}. Only the key shows the answers.", name=name)
        if entry.plan.groups
        else _("The sheet of {name}. Only the key shows the answers.", name=name)
    )
    return tag("div.first-sheet", tag("p.caption", caption), tag("ol", problems), data_key="first")


def answers(entry: HomeworkEntry | None, offer_loose: bool) -> Content:
    # Each homework has a box of its own. The first has no key, as in records of version 2.
    key = entry.number if entry and entry.number else None
    checked = [one.label for one in entry.plan.columns if not one.is_by_hand] if entry else []
    label = paragraph(
        _("The answers: a column of names, and columns headed {labels}.", labels=listed(checked)),
        _("A column headed Group can say who had which sheet.")
        if entry and entry.plan.groups
        else None,
    )
    pasting = [
        controls.form(
            "paste",
            controls.text_area(label, name="answers", wrap="off", data_key=key),
            controls.submit(_("Mark them")),
        ),
        controls.spreadsheet_file("file", MAX_ANSWER_BYTES),
    ]
    return [
        tag("div.step", pasting, hidden=not checked),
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
        tag("p", _("The bank has a category for each topic, and one for your own questions.")),
        controls.form("moodle", controls.row(field, controls.submit(_("Download the bank")))),
    ]
