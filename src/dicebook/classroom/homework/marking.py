"""Marks what was handed in. Whatever is in doubt goes to the teacher as a query."""

import json
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from hashlib import sha256
from itertools import groupby
from types import MappingProxyType
from typing import TypeAlias

from dicebook.answers.verdict import Verdict
from dicebook.classroom.homework.class_list import ClassList
from dicebook.classroom.homework.handed_in import Submission
from dicebook.classroom.homework.marks import Judge, Marked, MarkedPart, Marks, Query, whole_problem
from dicebook.classroom.homework.names import GROUPS, group_named, key_of
from dicebook.classroom.homework.plan import Column, Plan
from dicebook.support.refusal import quoted
from dicebook.wording.sentences import _, all_of, any_of, paragraph

LEFT_OUT = "-"

# If fewer answers than one in this many fit their problems, they are likely for other ones.
_HARDLY_ANY = 8
_ENOUGH_TO_TELL = 3
_MOST_SUGGESTED = 5
_MOST_SEARCHED = 50

HandPoints: TypeAlias = Mapping[str, Mapping[str, float]]
"""What the teacher has given, by the key of a student's name and then by a column's label."""


class Marking:
    """One pass over the rows, under the teacher's `rulings` on the queries of earlier passes."""

    def __init__(
        self,
        plan: Plan,
        class_list: ClassList,
        judge: Judge,
        rulings: Mapping[str, str],
        points: HandPoints,
    ) -> None:
        self._plan, self._class_list, self._judge = plan, class_list, judge
        self._rulings, self._points = rulings, points
        self._queries: list[Query] = []
        self._names = tuple(class_list.by_key.values())
        known = {name: group_named(name) or rulings.get(group_key(name)) for name in self._names}
        self._groups = {name: group for name, group in known.items() if group in GROUPS}
        self._typed_as: dict[str, str] = {}

    def marks(self, rows: Sequence[Submission]) -> Marks:
        """There are no `rows` for a test that was written on paper."""
        checked = self._checked(rows) if rows else {}
        parts = {
            name: self._with_hand_points(name, checked.get(name) or self._on_paper(name))
            for name in self._names
            if name in checked or self._given(name)
        }
        if waiting := [name for name in parts if self._waits(parts[name], name in checked)]:
            self._ask(
                _key("points"),
                _("Points are still to give to: {names}.", names=all_of(waiting)),
                {},
            )
        return Marks(
            tuple(task.title for task in self._plan.tasks),
            MappingProxyType({name: self._by_problem(own) for name, own in parts.items()}),
            tuple(query.text for query in self._queries if query.ruling is None),
            self._names,
            MappingProxyType(self._typed_as),
            tuple(self._queries),
            self._plan.columns,
            MappingProxyType(parts),
            MappingProxyType(self._groups) if self._plan.groups else None,
            self._plan.boundaries,
        )

    def _given(self, name: str) -> Mapping[str, float]:
        return self._points.get(key_of(name), {})

    def _on_paper(self, name: str) -> list[MarkedPart]:
        blank = self._judge(self._sheet_name(name), [""] * len(self._plan.columns))
        waits = Verdict(False, _("Points are still to give."), unclear=True)
        return [one._replace(verdict=waits) for one in blank]

    def _with_hand_points(self, name: str, parts: Sequence[MarkedPart]) -> tuple[MarkedPart, ...]:
        given = self._given(name)
        return tuple(
            one._replace(by_hand=Fraction(given[column.label])) if column.label in given else one
            for column, one in zip(self._plan.columns, parts, strict=True)
        )

    @staticmethod
    def _waits(parts: Sequence[MarkedPart], has_row: bool) -> bool:
        """Whether points are missing. An unclear answer has a query of its own."""
        return any(p.points is None and (p.part.answer is None or not has_row) for p in parts)

    def _by_problem(self, parts: Sequence[MarkedPart]) -> tuple[Marked, ...]:
        pairs = groupby(zip(self._plan.columns, parts, strict=True), lambda pair: pair[0].number)
        return tuple(whole_problem([one for _column, one in own]) for _number, own in pairs)

    def _sheet_name(self, name: str) -> str:
        return self._groups.get(name, name) if self._plan.groups else name

    def _checked(self, rows: Sequence[Submission]) -> dict[str, tuple[MarkedPart, ...]]:
        names = self._names
        # A form that was sent twice leaves nothing to choose.
        rows = sorted({_row_key(row): row for row in reversed(rows)}.values())
        own: dict[str, list[Submission]] = {name: [] for name in names}
        for row in rows:
            if name := self._student(row):
                own[name].append(row)
        absent = [name for name in names if not own[name]]
        sheets = {}
        for name in names:
            namesakes = self._class_list.namesakes(name).intersection(absent) if own[name] else ()
            others = sorted(namesakes)[:_MOST_SUGGESTED]
            counting = self._submission(name, own[name], others)
            if counting and (not self._plan.groups or self._find_group(name, counting)):
                sheets[name] = self._sheet(name, counting, others)
                if key_of(counting.name) != key_of(name):
                    self._typed_as[name] = counting.name
        if len(sheets) > 1 and _hardly_fit([one for sheet in sheets.values() for one in sheet]):
            text = _(
                "Hardly any answers fit their problems. Are these the choices that made the "
                "sheets? Compare the check number."
            )
            key = _key("class", *map(_row_key, rows))
            self._ask(key, text, {"yes": _("The choices are right")})
            self._queries.insert(0, self._queries.pop())
        if absent := [name for name in absent if not self._given(name)]:
            text = _("Found no row for: {names}.", names=all_of(absent))
            self._ask(_key("absent", *absent), text, {"yes": _("Nothing was handed in")})
        return sheets

    def _find_group(self, name: str, row: Submission) -> str | None:
        """The teacher's word counts, and else the row's, unless its answers speak against it."""
        if group_named(name):
            return self._groups[name]
        judged = {group: self._judge(group, row.answers) for group in GROUPS}
        right = {group: sum(one.verdict.correct for one in judged[group]) for group in GROUPS}
        said = group_named(row.group)
        if said and name not in self._groups and right[said] == max(right.values()):
            return self._groups.setdefault(name, said)
        due = sum(not column.is_by_hand for column in self._plan.columns)
        options = {
            group: _("Group {group}: {right} of {due} right", group=group, right=count, due=due)
            for group, count in right.items()
        }
        text = paragraph(
            _("Which group's sheet had {name}?", name=quoted(name)),
            _("The row says {group}.", group=said) if said else None,
        )
        return self._ask(group_key(name), text, options, name)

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
        right = sum(one.verdict.correct for one in self._judge(self._sheet_name(name), row.answers))
        return _(
            "Row {row}: {right} of {due} right", row=str(row.row), right=right, due=len(row.answers)
        )

    def _sheet(
        self, name: str, row: Submission, namesakes: Sequence[str]
    ) -> tuple[MarkedPart, ...]:
        slips = self._with_slips(self._sheet_name(name), row)
        judged = zip(self._plan.columns, row.answers, slips, strict=True)
        sheet = tuple(self._apply_ruling(name, *each) for each in judged)
        checked = [one for one in sheet if one.part.answer is not None]
        if not checked:
            return sheet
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
        elif not any(one.verdict.correct or one.verdict.unclear for one in checked):
            text = _("{name} has no right answer in row {row}.", name=who, row=where)
        else:
            return sheet
        key, options = _key("mark", key_of(name), _row_key(row)), {"yes": _("The mark stands")}
        self._ask(key, paragraph(text, _could_be(better)), options, name, _row_key(row))
        return sheet

    def _with_slips(self, name: str, row: Submission) -> list[MarkedPart]:
        """A wrong answer is in doubt if the right one stands next to it."""
        sheet = list(self._judge(name, row.answers))
        slipped = Verdict(False, _("The right answer stands in the next column."), unclear=True)
        for cells in row.neighbours:
            # A sentence's number would stand there by chance.
            pairs = zip(sheet, cells, strict=True)
            tried = ["" if one.fits or one.part.choices else cell for one, cell in pairs]
            for place, beside in enumerate(self._judge(name, tried) if any(tried) else ()):
                if beside.verdict.correct and not beside.follows:
                    sheet[place] = sheet[place]._replace(verdict=slipped)
        return sheet

    def _apply_ruling(self, name: str, column: Column, cell: str, one: MarkedPart) -> MarkedPart:
        if not one.verdict.unclear or column.is_by_hand or column.label in self._given(name):
            return one
        text = _(
            "{name}, problem {number}: judge {typed} yourself. The answer is {answer}.",
            name=name,
            number=column.label,
            typed=quoted(one.typed),
            answer=one.part.answer_text,
        )
        key = _key("answer", key_of(name), column.label, cell.strip())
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


def group_key(name: str) -> str:
    """A student's group is a ruling, which the teacher can make before she is asked."""
    return _key("group", key_of(name))


def _row_key(row: Submission) -> str:
    return _key("row", row.name, *map(str.strip, row.answers), *filter(None, [row.group]))


def _whose(row: Submission) -> str:
    return _("Whose is row {row}, with the name {name}?", row=str(row.row), name=quoted(row.name))


def _could_be(names: Sequence[str]) -> str | None:
    return _("Could it be {name}?", name=any_of(map(quoted, names))) if names else None


def _hardly_fit(answers: Iterable[MarkedPart]) -> bool:
    given = [one.fits for one in answers if one.typed and not one.verdict.unclear]
    return len(given) >= _ENOUGH_TO_TELL and _HARDLY_ANY * sum(given) < len(given)
