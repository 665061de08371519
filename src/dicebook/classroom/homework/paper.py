"""The sheets and the key as HTML, for printing."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from dicebook.classroom.problems.problem import Problem
from dicebook.support.markup import Content, lines, tag
from dicebook.wording.catalogue import language
from dicebook.wording.sentences import Html, _


class Paper(NamedTuple):
    """All that the sheets and the key show. The points are those of the problems' parts."""

    sheets: Mapping[str, Sequence[Problem]]
    """By student, or by group."""
    about: str
    """How they were made."""
    secret: str
    title: str = ""
    is_by_group: bool = False
    """Then a sheet has a line for the student's name, and the key works every sheet through."""
    has_points: bool = False
    """Whether the points are printed."""
    room: int = 0
    """How many lines there are to write on, for each point."""
    grades: Sequence[tuple[str, float]] = ()
    """Each grade with the least points that earn it, the best first."""


def students_sheets(paper: Paper) -> Html:
    """Each student's problems, beginning on a new page."""
    sheets, about = paper.sheets, paper.about
    how = _(
        "The sheets in your class differ. Give a count exactly, and any other answer as a fraction "
        "or to at least three significant digits. Hand your answers in under the name above."
    )
    blank = tag("p.blank", _("Answer"))
    return _paper(
        _page(
            name,
            about,
            tag("p.about", how),
            tag("ol", (tag("li", lines(problem.question), blank) for problem in sheet)),
        )
        for name, sheet in sheets.items()
    )


def teachers_key(paper: Paper) -> Html:
    """The secret word and every student's answers, and then the first sheet worked through."""
    sheets, about, secret = paper.sheets, paper.about, paper.secret

    def answers(sheet: Sequence[Problem]) -> Content:
        return (
            tag("span", tag("b", _("{number}.", number=n)), " ", p.answer_text)
            for n, p in enumerate(sheet, 1)
        )

    rows = (
        tag("div.key", tag("b", name), tag("div", answers(own))) for name, own in sheets.items()
    )
    name, sheet = next(iter(sheets.items()))
    solutions = (tag("li", lines(p.question), tag("div.worked", lines(p.solution))) for p in sheet)
    return _paper(
        _page(_("Key"), about, tag("p.word", _("Secret word: {word}", word=secret)), rows),
        _page(_("Worked solutions: the sheet of {name}", name=name), about, tag("ol", solutions)),
    )


def whole_page(paper: Html) -> str:
    """A file that a browser opens."""
    head = tag("head", Html('<meta charset="utf-8">'), tag("title", _("Homework")))
    return f"<!doctype html>\n{tag('html', head, tag('body', paper), lang=language())}\n"


def _page(title: str, about: str, *content: Content) -> Html:
    return tag("div.page", tag("p.student", title), tag("p.about", about), *content)


def _paper(*pages: Content) -> Html:
    style = Html(Path(__file__).with_suffix(".css").read_text("utf-8"))
    return tag("div.paper", tag("style", style), *pages)
