"""What the sheets and the key say. They are HTML from here, and Word files from `word`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from dicebook.classroom.documents.blocks import (
    Block,
    Calculated,
    Entries,
    Fields,
    Numbered,
    Page,
    Paragraph,
    Passage,
    Run,
    Style,
    Table,
    plain,
)
from dicebook.classroom.documents.web import write_html
from dicebook.classroom.problems.problem import (
    Part,
    Problem,
    column_label,
    numbered_choices,
    part_label,
)
from dicebook.support.markup import tag
from dicebook.wording import numbers
from dicebook.wording.catalogue import language, pgettext
from dicebook.wording.sentences import Html, _, listed, ngettext, paragraph

MAX_LINES = 24
"""Of room for one part: with its question, about a page."""

_BAR = "█"
_ROW_OF_HISTOGRAM = re.compile(r"\s*\d+[:：]")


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
    return write_html(sheet_pages(paper))


def teachers_key(paper: Paper) -> Html:
    return write_html(key_pages(paper))


def whole_page(paper: Html) -> str:
    """A file that a browser opens."""
    head = tag("head", Html('<meta charset="utf-8">'), tag("title", _("Homework")))
    return f"<!doctype html>\n{tag('html', head, tag('body', paper), lang=language())}\n"


def sheet_pages(paper: Paper) -> Iterator[Page]:
    """Each student's or group's problems, beginning on a new page."""
    for name, sheet in paper.sheets.items():
        page: list[Block] = [*_title(paper), plain("student", _called(paper, name))]
        if paper.is_by_group:
            page.append(Fields([_("Name"), pgettext("at school", "Class"), _("Date")]))
        page += [plain("about", paper.about), plain("about", _instructions(paper, sheet))]
        if paper.has_points:
            page.append(plain("word", _("Points: ______ of {total}", total=_total(sheet))))
        items = [list(_to_answer(paper, problem, n)) for n, problem in enumerate(sheet, 1)]
        yield [*page, Numbered(items)]


def key_pages(paper: Paper) -> Iterator[Page]:
    """The secret word and all answers. Then every group's working, or the first student's."""
    first = next(iter(paper.sheets))
    yield [
        *_title(paper),
        plain("student", _("Key")),
        plain("about", paper.about),
        plain("word", _("Secret word: {word}", word=paper.secret)),
        *_scoring(paper, paper.sheets[first]),
        *(Entries(_called(paper, n), list(_answers(sheet))) for n, sheet in paper.sheets.items()),
    ]
    for name in paper.sheets if paper.is_by_group else [first]:
        sheet = paper.sheets[name]
        heading = (
            _("Worked solutions: {group}", group=_called(paper, name))
            if paper.is_by_group
            else _("Worked solutions: the sheet of {name}", name=name)
        )
        page: list[Block] = [plain("student", heading), plain("about", paper.about)]
        if _has_parts(sheet):
            follows = _(
                "A later part also earns its points if it follows from the student's own earlier "
                "answer."
            )
            page.append(plain("about", follows))
        yield [*page, Numbered([list(_worked(paper, problem)) for problem in sheet])]


def _title(paper: Paper) -> list[Paragraph]:
    return [plain("title", paper.title)] if paper.title else []


def _called(paper: Paper, name: str) -> str:
    """A longer name of a group says itself what it is."""
    return _("Group {name}", name=name) if paper.is_by_group and len(name) == 1 else name


def _total(sheet: Sequence[Problem]) -> int:
    return sum(problem.points for problem in sheet)


def _has_parts(sheet: Sequence[Problem]) -> bool:
    return any(len(problem.parts) > 1 for problem in sheet)


def _columns(problem: Problem, number: int) -> list[str]:
    count = len(problem.parts)
    return [column_label(number, place, count) for place in range(count)]


def _instructions(paper: Paper, sheet: Sequence[Problem]) -> str:
    if paper.is_by_group:
        return _(
            "Show your working. Give a count exactly, and any other answer as a fraction or to at "
            "least three significant digits."
        )
    parts = [part for problem in sheet for part in problem.parts]
    how = _(
        "The sheets in your class differ. Give a count exactly, and any other answer as a fraction "
        "or to at least three significant digits. Hand your answers in under the name above."
    )
    labels = (label for n, problem in enumerate(sheet, 1) for label in _columns(problem, n))
    columns = _("Hand in one answer for each part, in this order: {parts}.", parts=listed(labels))
    choices = _("Where you choose a sentence, hand in its number.")
    return paragraph(
        how,
        columns if _has_parts(sheet) else None,
        choices if any(part.choices for part in parts) else None,
    )


def _to_answer(paper: Paper, problem: Problem, number: int) -> Iterator[Passage]:
    columns = _columns(problem, number)
    for column, (part, asked) in zip(columns, _asked(problem, box="☐"), strict=True):
        if paper.has_points:
            last = max(n for n, line in enumerate(asked) if line.style != "choice")
            asked[last] = asked[last]._replace(aside=_points(part))
        room = [Paragraph("line")] * _lines_of_room(paper, part)
        if part.answer is not None and not (paper.is_by_group and part.choices):
            is_in_a_form = len(columns) > 1 and not paper.is_by_group
            label = _("Answer {part}", part=column) if is_in_a_form else _("Answer")
            room.append(plain("blank", label))
        yield [*asked, *room]


def _lines_of_room(paper: Paper, part: Part) -> int:
    """A tick needs none, and a sentence needs some even where a calculation gets none."""
    least = 2 if part.answer is None else 0
    return 0 if part.choices else min(max(paper.room * part.points, least), MAX_LINES)


def _worked(paper: Paper, problem: Problem) -> Iterator[Passage]:
    for part, asked in _asked(problem, box=""):
        result = _("Answer: {answer}", answer=_answer(part))
        points = _points(part) if paper.has_points else ""
        yield [
            *asked,
            *_lines(problem, "worked", "" if part.solution == part.answer_text else part.solution),
            plain("result", _answer(part) if part.answer is None else result, points),
        ]


def _asked(problem: Problem, box: str) -> Iterator[tuple[Part, list[Paragraph]]]:
    """Each part with its question and its choices. The setting goes with the first."""
    asked = _lines(problem, "question", problem.setting)
    for place, part in enumerate(problem.parts):
        label = part_label(place, len(problem.parts))
        style: Style = "part" if label else "question"
        first, *rest = _lines(problem, style, part.question) or [Paragraph(style)]
        asked += [first._replace(label=label), *rest]
        for choice in numbered_choices(part):
            first, *rest = _lines(problem, "choice", choice)
            asked += [first._replace(label=box), *rest]
        yield part, asked
        asked = []


def _lines(problem: Problem, style: Style, text: str) -> list[Paragraph]:
    """Only a family's problem has numbers that are `given`. A teacher's words stay as they are."""
    return [
        plain("figure", line)
        if _BAR in text and _ROW_OF_HISTOGRAM.match(line)
        else Paragraph(style, [Calculated(line) if problem.given else Run(line)])
        for line in text.expandtabs(4).splitlines()
    ]


def _points(part: Part) -> str:
    return ngettext("({count} point)", "({count} points)", part.points)


def _answer(part: Part) -> str:
    if part.answer is None:
        return _("Judged by hand")
    return f"({part.answer_text})" if part.choices else part.answer_text


def _answers(sheet: Sequence[Problem]) -> Iterator[tuple[str, str]]:
    for number, problem in enumerate(sheet, 1):
        for place, part in enumerate(problem.parts):
            label = _("{number}.", number=number), part_label(place, len(problem.parts))
            yield " ".join(label).strip(), _answer(part)


def _scoring(paper: Paper, sheet: Sequence[Problem]) -> Iterator[Block]:
    if paper.has_points or paper.grades:
        yield plain("word", _("Points in all: {total}", total=_total(sheet)))
    if paper.grades:
        rows = [(grade, numbers.significant(least)) for grade, least in paper.grades]
        header = (_("Grade"), _("Least points"))
        yield Table([[[Run(text)] for text in row] for row in (header, *rows)])
