"""One student's parts, each with a field for the points that the teacher gives by hand."""

from dicebook.activities.framework import controls
from dicebook.classroom.homework.grades import points_text
from dicebook.classroom.homework.marks import Marks
from dicebook.classroom.homework.names import GROUPS, group_named, key_of
from dicebook.support.markup import Content, tag
from dicebook.wording.sentences import _, paragraph


def student_card(marks: Marks, name: str) -> Content:
    place, key = marks.names.index(name), key_of(name)
    following = key_of(marks.names[(place + 1) % len(marks.names)])
    students = controls.select(
        _("Student"), {key_of(one): one for one in marks.names}, key, data_act="student"
    )
    how = _("Type whole or half points. They overrule a verdict until you empty the field.")
    return tag(
        "div.own.by-hand",
        controls.row(students, _group(marks, name)),
        tag("p.hint", how),
        tag("div", (_part(marks, name, n) for n in range(len(marks.columns))), data_key=key),
        tag("p", tag("b", marks.summary(name)), role="status"),
        controls.row(
            controls.move_button(_("Next student"), "student", following, kind="button.main")
            if len(marks.names) > 1
            else None,
            controls.button(_("Close"), "student", ""),
        ),
        data_key="student",
    )


def _group(marks: Marks, name: str) -> Content:
    if marks.groups is None or group_named(name):
        return None
    options = {f"{key_of(name)} {group}": group for group in GROUPS}
    return controls.segments(
        _("Group"), "group", options, f"{key_of(name)} {marks.groups.get(name)}"
    )


def _part(marks: Marks, name: str, place: int) -> Content:
    column = marks.columns[place]
    one = marks.parts[name][place] if name in marks else None
    title = _(
        "Problem {number}: {title}", number=column.label, title=marks.titles[column.number - 1]
    )
    answer = marks.answer_text(name, place) if one else ""
    about = one and paragraph(
        _("Typed: {typed}.", typed=one.typed) if one.typed else None,
        None if one.verdict.unclear and not one.typed else one.verdict.message,
        _("The answer: {answer}", answer=answer) if answer else None,
    )
    checked = one._replace(by_hand=None).points if one else None
    out_of = _("out of {due}", due=column.points)
    field = tag(
        "input",
        type="text",
        value="" if one is None or one.by_hand is None else points_text(one.by_hand),
        placeholder=None if checked is None else points_text(checked),
        name=f"{key_of(name)} {column.label}",
        inputmode="decimal",
        autocomplete="off",
        aria_label=_(
            "Points for problem {number}, out of {due}", number=column.label, due=column.points
        ),
        data_act="give",
        data_lead=place == _first_open(marks, name),
    )
    return tag(
        "div.topic",
        tag("div", tag("p", title), tag("p.hint.typed", about)),
        tag("label.field", field, tag("span", out_of)),
    )


def _first_open(marks: Marks, name: str) -> int:
    waiting = (n for n, one in enumerate(marks.parts.get(name, ())) if one.points is None)
    return next(waiting, 0)
