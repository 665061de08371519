"""A class's marks on the page."""

from collections.abc import Sequence

from dicebook.activities.classroom.preview import preview
from dicebook.activities.framework import controls
from dicebook.classroom.homework.handed_in import AnswerSpreadsheet
from dicebook.classroom.homework.marking import LEFT_OUT
from dicebook.classroom.homework.marks import Marked, Marks, Query
from dicebook.classroom.homework.names import key_of
from dicebook.spreadsheets.cells import column_name
from dicebook.spreadsheets.choices import Choices
from dicebook.support import plot
from dicebook.support.markup import Content, fold, grid, tag, unseen
from dicebook.wording.sentences import _, listed, ngettext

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


def report(marks: Marks) -> Content:
    return tag(
        "div.report",
        _open_queries([query for query in marks.asked if query.ruling is None], marks.names),
        controls.main_button(_("Download the marks"), "spreadsheet"),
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
    def row(name: str) -> list[Content]:
        named = [name, tag("small", note) if (note := marks.note(name)) else None]
        if name not in marks:
            return [named, *[""] * (1 + len(marks.titles))]
        return [named, tag("b", marks.score(name)), *map(_sign, marks.sheets[name])]

    header = [_("Name"), _("Right"), *range(1, len(marks.titles) + 1)]
    caption = _("Marks: ✓ right, ✗ wrong, – no answer, ? for you to judge")
    return tag("div.marks", grid(header, map(row, marks.names), caption), data_key="marks")


def _sign(marked: Marked) -> Content:
    _problem, typed, verdict = marked
    sign = "✓" if verdict.correct else "?" if verdict.unclear else "✗" if typed else "–"
    shown = tag("span.good" if verdict.correct else "span.bad", sign, title=typed, aria_hidden=True)
    return [shown, unseen(verdict.message)]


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
