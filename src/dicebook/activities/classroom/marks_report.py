"""A class's marks on the page."""

from collections.abc import Callable, Sequence

from dicebook.activities.classroom.hand_marking import student_card
from dicebook.activities.classroom.preview import preview
from dicebook.activities.framework import controls
from dicebook.classroom.homework.grades import points_text
from dicebook.classroom.homework.handed_in import AnswerSpreadsheet
from dicebook.classroom.homework.marking import LEFT_OUT
from dicebook.classroom.homework.marks import MarkedPart, Marks, Query
from dicebook.classroom.homework.names import key_of
from dicebook.spreadsheets.cells import column_name
from dicebook.spreadsheets.choices import Choices
from dicebook.support import plot
from dicebook.support.markup import Content, fold, grid, tag, unseen
from dicebook.wording.sentences import _, listed, ngettext, paragraph

_MOST_MISTAKES = 8
_MOST_QUERIES = 30


def as_read(spreadsheet: AnswerSpreadsheet) -> Content:
    caption = _("Each ticked column shows what it is taken for.")
    rows = preview(spreadsheet, caption, spreadsheet.doubt, whole=True)
    if spreadsheet.doubt:
        return tag("div.as-read", rows, data_key="in-doubt")
    summary = _(
        "Names are read from: {names}. Answers from: {answers}.",
        names=_letters(spreadsheet.name_columns),
        answers=_letters(spreadsheet.columns),
    )
    # It stays open for someone who has just tapped in it.
    is_chosen = spreadsheet.choices != Choices()
    return fold(summary, tag("div.as-read", rows), key="as-read", unfolded=is_chosen)


def _letters(columns: Sequence[int]) -> str:
    return tag("span", listed(map(column_name, columns)), translate="no")


def report(marks: Marks, student: str | None) -> Content:
    """With the card of a `student`, if the teacher has opened one."""
    return tag(
        "div.report",
        # First, so that it stays put while queries come and go.
        student_card(marks, student) if student else None,
        _open_queries([query for query in marks.asked if query.ruling is None], marks.names),
        controls.main_button(_("Download the marks"), "spreadsheet", data_key="download")
        if marks or marks.asked
        else None,
        _grid(marks),
        _settled([query for query in marks.asked if query.ruling is not None]),
        [_hardest(marks), _mistakes(marks)] if marks else None,
        data_key="report",
    )


def _open_queries(queries: Sequence[Query], names: Sequence[str]) -> Content:
    if not queries:
        return None
    students = {None: _("Give it to…"), LEFT_OUT: _("Leave it out")} | {key_of(n): n for n in names}

    def item(query: Query) -> Content:
        buttons = (
            controls.move_button(label, "settle", f"{query.key} {option}")
            for option, label in query.options.items()
        )
        others = controls.drop_down(
            students, None, name=query.row, data_act="settle", aria_label=_("Give it to…")
        )
        row = controls.row(buttons, tag("span.field", others) if query.row else None)
        if not query.options:
            row = controls.row(controls.move_button(_("Give the points"), "waiting"))
        return tag("li", tag("p", query.text), row, data_key=query.key)

    hidden = len(queries) - _MOST_QUERIES
    return tag(
        "div.queries",
        tag("b", _("Please look at these")),
        tag("ul", map(item, queries[:_MOST_QUERIES])),
        tag("p", _("Queries still to come: {count}.", count=hidden)) if hidden > 0 else None,
        data_key="queries",
    )


def _settled(queries: Sequence[Query]) -> Content:
    def item(query: Query) -> Content:
        again = controls.move_button(_("Decide again"), "settle", query.key)
        ruling = tag("b", query.options[query.ruling or ""])
        return tag("li", tag("p", query.text), controls.row(ruling, again), data_key=query.key)

    summary = _("Queries that you have settled: {count}", count=len(queries))
    return fold(summary, tag("ul.settled", map(item, queries)), key="settled") if queries else None


def _grid(marks: Marks) -> Content:
    totals: dict[str, Callable[[str], Content]] = {}
    if (groups := marks.groups) is not None:
        totals[_("Group")] = groups.get
    if counts_points := marks.counts_points:
        heading = _("Points out of {due}", due=marks.most_points)
        totals[heading] = lambda name: tag("b", points_text(marks.points(name)))
    else:
        totals[_("Right")] = lambda name: tag("b", marks.score(name))
    if marks.boundaries:
        totals[_("Grade")] = lambda name: tag("b.typed", marks.grade(name) or "?")

    def row(name: str) -> list[Content]:
        note = marks.note(name) if marks.asked or name in marks else ""
        button = controls.move_button(name, "student", key_of(name), kind="pupil")
        named = [button, tag("small", note) if note else None]
        if name not in marks:
            return [named, *[""] * (len(totals) + len(marks.columns))]
        cells = (_sign(one, counts_points) for one in marks.parts[name])
        return [named, *(total(name) for total in totals.values()), *cells]

    header = [
        _("Name"),
        *totals,
        *(tag("span", one.label, translate="no") for one in marks.columns),
    ]
    signs = (
        _(
            "In the table: – no answer, ? still to give, * given by hand, ↪ right, given the "
            "student's own earlier answer."
        )
        if counts_points
        else _("Marks: ✓ right, ✗ wrong, – no answer, ? for you to judge.")
    )
    how = _("Tap a name to give points by hand, also for a test on paper.")
    table = grid(header, map(row, marks.names), _("Marks"))
    return tag(
        "div.marks",
        tag("p.caption", paragraph(how, signs if marks else None)),
        table,
        data_key="marks",
    )


def _sign(one: MarkedPart, as_points: bool) -> Content:
    outcome, points = one.outcome, one.points
    if points is None:
        sign = "?"
    elif one.by_hand is not None:
        sign = f"{points_text(points)}*"
    elif not one.typed:
        sign = "–"
    elif as_points:
        sign = points_text(points) + "↪" * one.follows
    else:
        sign = "✓" if outcome.correct else "✗"
    kind = "span.good" if outcome.correct else "span.bad"
    return [tag(kind, sign, title=one.typed, aria_hidden=True), unseen(outcome.message)]


def _hardest(marks: Marks) -> Content:
    rows = (
        plot.bar(
            _("Problem {number}: {title}", number=number, title=title),
            right / (judged or 1),
            _("{right} of {judged}", right=right, judged=judged),
        )
        for number, title, right, judged in marks.hardest()
    )
    return plot.bars(_("Right answers, with the hardest problem first"), rows)


def _mistakes(marks: Marks) -> Content:
    items = [
        tag(
            "li",
            ngettext(
                "Problem {number}, {count} student: {hint}",
                "Problem {number}, {count} students: {hint}",
                students,
                number=number,
                hint=hint,
            ),
        )
        for number, hint, students in marks.mistakes()[:_MOST_MISTAKES]
    ]
    if not items:
        return tag("p.hint", _("Nobody made one of the usual mistakes."))
    return tag(
        "div", tag("p.caption", _("The commonest mistakes, and what to say")), tag("ul", items)
    )
