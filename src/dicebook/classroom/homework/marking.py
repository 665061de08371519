"""Marks what was handed in. Whatever is in doubt goes to the teacher as a query."""

import json
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from types import MappingProxyType

from dicebook.answers.verdict import Verdict
from dicebook.classroom.homework.class_list import ClassList
from dicebook.classroom.homework.handed_in import Submission
from dicebook.classroom.homework.marks import Judge, Marked, Marks, Query
from dicebook.classroom.homework.names import key_of
from dicebook.support.refusal import quoted
from dicebook.wording.sentences import _, all_of, any_of, paragraph

LEFT_OUT = "-"

# If fewer answers than one in this many fit their problems, they are likely for other ones.
_HARDLY_ANY = 8
_ENOUGH_TO_TELL = 3
_MOST_SUGGESTED = 5
_MOST_SEARCHED = 50


class Marking:
    """One pass over the rows, under the teacher's `rulings` on the queries of earlier passes."""

    def __init__(self, class_list: ClassList, judge: Judge, rulings: Mapping[str, str]) -> None:
        self._class_list, self._judge, self._rulings = class_list, judge, rulings
        self._queries: list[Query] = []

    def marks(self, rows: Sequence[Submission], titles: tuple[str, ...]) -> Marks:
        names = tuple(self._class_list.by_key.values())
        # A form that was sent twice leaves nothing to choose.
        rows = sorted({_row_key(row): row for row in reversed(rows)}.values())
        own: dict[str, list[Submission]] = {name: [] for name in names}
        for row in rows:
            if name := self._student(row):
                own[name].append(row)
        absent = [name for name in names if not own[name]]
        sheets, typed_as = {}, {}
        for name in names:
            namesakes = self._class_list.namesakes(name).intersection(absent) if own[name] else ()
            others = sorted(namesakes)[:_MOST_SUGGESTED]
            if counting := self._submission(name, own[name], others):
                sheets[name] = self._sheet(name, counting, others)
                if key_of(counting.name) != key_of(name):
                    typed_as[name] = counting.name
        if len(sheets) > 1 and _hardly_fit([one for sheet in sheets.values() for one in sheet]):
            text = _(
                "Hardly any answers fit their problems. Are the chapters, the number of problems "
                "and the secret word the ones that made the sheets? Compare the check number."
            )
            key = _key("class", *map(_row_key, rows))
            self._ask(key, text, {"yes": _("The choices are right")})
            self._queries.insert(0, self._queries.pop())
        if absent:
            text = _("Found no row for: {names}.", names=all_of(absent))
            self._ask(_key("absent", *absent), text, {"yes": _("Nothing was handed in")})
        return Marks(
            titles,
            MappingProxyType(sheets),
            tuple(query.text for query in self._queries if query.ruling is None),
            names,
            MappingProxyType(typed_as),
            tuple(self._queries),
        )

    def _ask(
        self, key: str, text: str, options: Mapping[str, str], name: str = "", row: str = ""
    ) -> str | None:
        """Note a query, and give the teacher's ruling if she has made one."""
        ruling = self._rulings.get(key) if self._rulings.get(key) in options else None
        self._queries.append(Query(key, text, options, ruling, name, row))
        return ruling

    def _student(self, row: Submission) -> str | None:
        key, typed, number = _row_key(row), quoted(row.name), str(row.row)
        ruling = self._rulings.get(key, "")
        if (name := self._class_list.by_key.get(ruling)) or ruling == LEFT_OUT:
            self._ask(key, _whose(row), {ruling: name or _("Leave it out")})
            return name
        meant: Sequence[str] = self._class_list.match(row.name).names
        if len(meant) == 1:
            return meant[0]
        if not key_of(row.name):
            text = _("Not marked, for want of a name: row {rows}.", rows=number)
        elif meant:
            text = _(
                "Not marked: {name} in row {row} fits several students.", name=typed, row=number
            )
        else:
            text = _(
                "Not marked: {name} in row {rows} is not on the class list.",
                name=typed,
                rows=number,
            )
            if len(self._queries) < _MOST_SEARCHED:
                meant = self._class_list.nearest(row.name)
        self._ask_whose(row, text, meant[:_MOST_SUGGESTED])
        return None

    def _ask_whose(self, row: Submission, text: str, names: Sequence[str]) -> None:
        options = {key_of(name): name for name in names} | {LEFT_OUT: _("Leave it out")}
        self._ask(_row_key(row), paragraph(text, _could_be(names)), options, row=_row_key(row))

    def _submission(
        self, name: str, rows: Sequence[Submission], namesakes: Sequence[str]
    ) -> Submission | None:
        """The row that counts for a student, unless that is in doubt."""
        if len(rows) > 1:
            numbers = all_of(str(row.row) for row in rows)
            text = _("Not marked: {name} stands in rows {rows}.", name=quoted(name), rows=numbers)
            if namesakes and (unsure := [r for r in rows if _row_key(r) not in self._rulings]):
                self._ask_whose(unsure[0], paragraph(text, _whose(unsure[0])), [name, *namesakes])
                return None
            options = {_row_key(row): self._summary(name, row) for row in rows}
            text = paragraph(text, _("Which one counts?"))
            ruling = self._ask(_key("rows", *sorted(options)), text, options, name)
            rows = [row for row in rows if _row_key(row) == ruling]
        if rows and rows[0].overfull:
            text = _(
                "Not marked: {name} in row {rows} has more cells than the header. A decimal comma "
                "may have split an answer.",
                name=quoted(name),
                rows=str(rows[0].row),
            )
            key = _key("overfull", _row_key(rows[0]))
            return rows[0] if self._ask(key, text, {"yes": _("Mark it as it is")}, name) else None
        return rows[0] if rows else None

    def _summary(self, name: str, row: Submission) -> str:
        right = sum(one.verdict.correct for one in self._judge(name, row.answers))
        return _(
            "Row {row}: {right} of {due} right", row=str(row.row), right=right, due=len(row.answers)
        )

    def _sheet(self, name: str, row: Submission, namesakes: Sequence[str]) -> tuple[Marked, ...]:
        judged = enumerate(self._with_slips(name, row), 1)
        sheet = tuple(self._apply_ruling(name, row, number, one) for number, one in judged)
        fitting = sum(one.fits for one in sheet)
        better = [
            n for n in namesakes if sum(a.fits for a in self._judge(n, row.answers)) > fitting
        ]
        who, where = quoted(name), str(row.row)
        if not any(one.typed for one in sheet):
            text = _("{name} has no answers in row {row}.", name=who, row=where)
        elif better or _hardly_fit(sheet):
            text = _(
                "The answers of {name} in row {row} do not fit that sheet. They may be for "
                "another homework, or another student's.",
                name=who,
                row=where,
            )
        elif not any(one.verdict.correct or one.verdict.unclear for one in sheet):
            text = _("{name} has no right answer in row {row}.", name=who, row=where)
        else:
            return sheet
        key, options = _key("mark", key_of(name), _row_key(row)), {"yes": _("The mark stands")}
        self._ask(key, paragraph(text, _could_be(better)), options, name, _row_key(row))
        return sheet

    def _with_slips(self, name: str, row: Submission) -> list[Marked]:
        """A wrong answer is in doubt if the right one stands next to it."""
        sheet = list(self._judge(name, row.answers))
        slipped = Verdict(False, _("The right answer stands in the next column."), unclear=True)
        for cells in row.neighbours:
            tried = ["" if one.fits else cell for one, cell in zip(sheet, cells, strict=True)]
            for place, beside in enumerate(self._judge(name, tried)):
                if beside.verdict.correct:
                    sheet[place] = sheet[place]._replace(verdict=slipped)
        return sheet

    def _apply_ruling(self, name: str, row: Submission, number: int, one: Marked) -> Marked:
        if not one.verdict.unclear:
            return one
        text = _(
            "{name}, problem {number}: judge {typed} yourself. The answer is {answer}.",
            name=name,
            number=number,
            typed=quoted(one.typed),
            answer=one.problem.answer_text,
        )
        key = _key("answer", key_of(name), str(number), row.answers[number - 1].strip())
        options = {"right": _("It is right"), "wrong": _("It is wrong")}
        ruling = self._ask(key, paragraph(text, one.verdict.message), options, name)
        if ruling is None:
            return one
        is_right = ruling == "right"
        message = _("You judged it right.") if is_right else _("You judged it wrong.")
        return one._replace(verdict=Verdict(is_right, message))


def _key(*about: str) -> str:
    """Rulings are stored under these. With no row's number, they outlast a longer export."""
    return sha256(json.dumps(about).encode()).hexdigest()[:12]


def _row_key(row: Submission) -> str:
    return _key("row", row.name, *map(str.strip, row.answers))


def _whose(row: Submission) -> str:
    return _("Whose is row {row}, with the name {name}?", row=str(row.row), name=quoted(row.name))


def _could_be(names: Sequence[str]) -> str | None:
    return _("Could it be {name}?", name=any_of(map(quoted, names))) if names else None


def _hardly_fit(answers: Iterable[Marked]) -> bool:
    given = [one.fits for one in answers if one.typed and not one.verdict.unclear]
    return len(given) >= _ENOUGH_TO_TELL and _HARDLY_ANY * sum(given) < len(given)
