"""Sheets of counts, of faces or of patterns: down a column, across a row, or a row a pupil."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from dicebook.classroom.data import headings
from dicebook.classroom.data.cells import Row, column_name, count_in, faces, found_in, is_numeric
from dicebook.classroom.data.choices import ColumnDoubt
from dicebook.refusal import Refusal
from dicebook.throws import FACES, Pattern
from dicebook.wording.sentences import _, all_of, paragraph

Kind: TypeAlias = int | Pattern

_MAX_TITLE_ROWS = 20


class Tally(NamedTuple):
    rows: Sequence[Row]
    """Those that hold counts."""
    columns: tuple[int, ...]
    kinds: Mapping[int, Kind]
    """What each column counts or, if the kinds run `down`, each row."""
    down: bool
    certain: bool
    """False if it could be throws as well."""
    doubt: ColumnDoubt | None = None
    just_six_faces: bool = False
    """Such a sheet is taken for throws, unless counts are asked for."""
    kind_column: int = 0
    """Where the kinds stand, if they run `down`."""

    def counts(self) -> dict[Kind, int]:
        patterns = isinstance(next(iter(self.kinds.values())), Pattern)
        counts: dict[Kind, int] = dict.fromkeys(Pattern if patterns else FACES, 0)
        for row in self.rows:
            if self.down and row.number not in self.kinds:
                wanted = _("Expected a face from 1 to 6, or the name of a pattern.")
                raise Refusal(paragraph(found_in(row, self.kind_column), wanted))
            for column in self.columns:
                count, key = count_in(row.cell(column)), row.number if self.down else column
                if count is None or key not in self.kinds:
                    raise Refusal(
                        paragraph(found_in(row, column), _("Expected a count, like 0 or 12."))
                    )
                counts[self.kinds[key]] += count
        return counts


def find_tally(rows: Sequence[Row]) -> Tally | None:
    """The tally that these rows are, or may be."""
    return next((t for find in (_across, _down, _bare) for t in find(rows)), None)


def is_summary(row: Row) -> bool:
    return any(map(headings.names_summary, row.cells))


def _kind(cell: str) -> Kind | None:
    return headings.kind_named(cell) or (faces(cell)[0] if len(faces(cell)) == 1 else None)


def _across(rows: Sequence[Row]) -> Iterator[Tally]:
    for index, top in enumerate(rows[:_MAX_TITLE_ROWS]):
        kinds = {i: kind for i, cell in enumerate(top.cells) if (kind := _kind(cell))}
        in_words = len(kinds) > 2 and all(headings.kind_named(top.cells[i]) for i in kinds)
        below = rows[index + 1 :]
        body = [row for row in below if not is_summary(row) and row.cells != top.cells]
        body = body or [row for row in below if any(map(headings.names_total, row.cells))]
        if body and (in_words or tuple(kinds.values()) == FACES):
            counts = [[count_in(row.cell(i)) or 0 for i in kinds] for row in body]
            odd = sum(count not in FACES for line in counts for count in line)
            said = any(map(headings.names_faces, top.cells)) or any(
                map(headings.names_counts, body[0].cells)
            )
            certain = in_words or said or odd >= max(2, len(body) / 2)
            # Many rows of six dice do not all have the same sum, as counts of 20 throws do.
            if certain or len(body) < 4 or len(set(map(sum, counts))) == 1:
                yield Tally(body, tuple(kinds), kinds, False, certain)
        if any(map(is_numeric, top.cells)) and len(kinds) > 1:
            return


def _down(rows: Sequence[Row]) -> Iterator[Tally]:
    width = max((len(row.cells) for row in rows), default=0)
    for place in range(width):
        start = _first_count_row(rows, place)
        if start is None:
            continue
        top = rows[start - 1] if start else Row(0, ())
        body = [row for row in rows[start:] if _kind(row.cell(place)) or not is_summary(row)]
        kinds = {row.number: kind for row in body if (kind := _kind(row.cell(place)))}
        # A title's or a header's other cells hold no numbers.
        if len(kinds) < max(2, len(body) - 1) or any(map(is_numeric, top.cells[1:])):
            continue
        if count_in(body[-1].cell(place)) == len(FACES) + 1:
            continue  # it numbers seven rows
        numeric = [
            i
            for i in range(width)
            if i != place and 2 * sum(count_in(row.cell(i)) is not None for row in body) > len(body)
        ]
        # A tally that is mostly blank is still one, so that its first gap gets named.
        numeric = numeric or [
            i
            for i, heading in enumerate(top.cells)
            if i != place and (headings.names_counts(heading) or headings.names_total(heading))
        ]
        certain = _is_certain(top, body, place, numeric, list(kinds.values())) if numeric else None
        if certain is not None:
            columns, doubt = _count_columns(top, numeric)
            yield Tally(body, columns, kinds, True, certain, doubt, kind_column=place)


def _first_count_row(rows: Sequence[Row], place: int) -> int | None:
    """The index of the first row with a kind at `place`, or with numbers just under "Face"."""
    for index, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        headed = index > 0 and headings.names_faces(rows[index - 1].cell(place))
        if _kind(row.cell(place)) or (headed and any(map(is_numeric, row.cells))):
            return index
    return None


def _is_certain(
    top: Row, body: Sequence[Row], place: int, numeric: Sequence[int], kinds: Sequence[Kind]
) -> bool | None:
    """Whether a column of faces or patterns surely heads a tally; None if it surely does not."""
    heading, others = top.cell(place), [top.cell(i) for i in numeric]
    distinct, complete = len(set(kinds)) == len(kinds), tuple(kinds) == FACES
    counted, totalled = (
        any(map(headings.names_counts, others)),
        all(map(headings.names_total, others)),
    )
    if headings.kind_named(body[0].cell(place)):
        return True if counted or (distinct and not any(map(headings.family, others))) else None
    if headings.names_faces(heading) and (counted or (totalled and distinct)):
        return True
    cells = [row.cell(i).strip() for row in body for i in numeric]
    if (
        not (complete or (distinct and (counted or totalled)))
        or max(map(len, cells)) > 4 + 3 * counted
    ):
        return None
    if not all(map(faces, cells)) and sum(len(faces(cell)) != 1 for cell in cells) > 1:
        return True if headings.names_faces(heading) or not headings.names_label(heading) else None
    about_pupils = headings.names_label(heading) or any(map(headings.family, others))
    sums_a_die = headings.family(heading) and not counted
    return None if about_pupils or sums_a_die or len(numeric) > 1 else counted and complete


def _count_columns(top: Row, numeric: Sequence[int]) -> tuple[tuple[int, ...], ColumnDoubt | None]:
    totals = [i for i in numeric if headings.names_total(top.cell(i))]
    columns = totals or [i for i in numeric if not headings.names_summary(top.cell(i))]
    if len(columns) == 1:
        return tuple(columns), None
    question = _(
        "This is a tally. Which of the columns {columns} hold the counts to add up?",
        columns=all_of(map(column_name, numeric)),
    )
    return tuple(columns), ColumnDoubt(question, columns)


def _bare(rows: Sequence[Row]) -> Iterator[Tally]:
    """Just six numbers, for the faces 1 to 6."""
    body = [row for row in rows if any(map(is_numeric, row.cells)) and not is_summary(row)]
    places = [(row, i) for row in body[:7] for i, cell in enumerate(row.cells) if is_numeric(cell)]
    words = [
        cell
        for row in rows[:_MAX_TITLE_ROWS]
        for cell in row.cells
        if cell.strip() and not is_numeric(cell)
    ]
    cells, columns = [row.cells[i] for row, i in places], tuple({i: None for _row, i in places})
    down = len(columns) == 1 and not any(
        len("".join(r.cells)) > len(r.cell(columns[0])) for r in body
    )
    if len(places) != len(FACES) or not (down or len(body) == 1) or None in map(count_in, cells):
        return
    counted = any(map(headings.names_counts, words))
    if not counted and (any(map(headings.family, words)) or min(map(len, map(faces, cells))) > 4):
        return
    odd = sum(len(faces(cell)) != 1 for cell in cells)
    keys = [row.number for row in body] if down else columns
    certain = counted or (odd > 1 and not all(map(faces, cells)))
    yield Tally(
        body,
        columns,
        dict(zip(keys, FACES, strict=True)),
        down,
        certain,
        just_six_faces=not odd and not counted,
    )
