"""Counts of faces or of patterns: down a column, across a row, or a row a pupil."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from dicebook.spreadsheets import headings
from dicebook.spreadsheets.cells import Row, column_name, count_in, faces, is_numeric
from dicebook.spreadsheets.choices import BadCell, Choices, ColumnDoubt, Doubt, RowDoubt
from dicebook.spreadsheets.tally_lines import (
    Line,
    lines_across,
    pick_counts,
    sum_of_the_others,
    total_doubt,
)
from dicebook.support.totals import is_total
from dicebook.throws import FACES, MAX_DICE, Pattern
from dicebook.wording.sentences import _, all_of

Kind: TypeAlias = int | Pattern
"""What a tally counts: a face or a pattern."""


class Tally(NamedTuple):
    rows: Sequence[Row]
    """Those that hold counts."""
    columns: tuple[int, ...]
    kinds: Mapping[int, Kind]
    """What each column counts or, if the kinds run `down`, each row."""
    down: bool
    certain: bool
    """False if it could be throws as well."""
    totals: Sequence[Row] = ()
    """Rows that claim to add up kinds that run `down`."""
    just_six_faces: bool = False
    """Such numbers are taken for throws, unless counts are asked for."""
    kind_column: int = 0
    """Where the kinds stand, if they run `down`."""

    def counts(self) -> dict[Kind, int]:
        patterns = isinstance(next(iter(self.kinds.values())), Pattern)
        counts: dict[Kind, int] = dict.fromkeys(Pattern if patterns else FACES, 0)
        for row in self.rows:
            if self.down and row.number not in self.kinds:
                wanted = _("Expected a face from 1 to 6, or the name of a pattern.")
                raise BadCell(row, self.kind_column, wanted)
            for column in self.columns:
                count, key = count_in(row.cell(column)), row.number if self.down else column
                if count is None or key not in self.kinds:
                    raise BadCell(row, column, _("Expected a count, like 0 or 12."))
                counts[self.kinds[key]] += count
        return counts

    def narrow(self, header: Row, choices: Choices) -> tuple["Tally", Doubt | None]:
        """Without the rows or columns that hold no counts, and what is still in doubt."""
        tally = self if choices.columns is None else self._replace(columns=choices.columns)
        if not tally.columns:
            return tally, ColumnDoubt(_("Which columns hold the counts?"), ())
        if not self.down:
            return tally._narrow_across(choices.keep_rows)
        if choices.columns is None:
            lines = [
                Line.of(i, header.cell(i), (r.cell(i) for r in self.rows)) for i in self.columns
            ]
            sure, doubtful = pick_counts(lines, are_pupils=False)
            tally = self._replace(columns=tuple(line.key for line in sure or lines))
            if doubtful:
                question = _(
                    "This is a tally. Which of the columns {columns} hold the counts to add up?",
                    columns=all_of(map(column_name, self.columns)),
                )
                return tally, ColumnDoubt(question, tally.columns)
        return tally, tally._wrong_total(choices.keep_rows)

    def _narrow_across(self, kept: frozenset[int]) -> tuple["Tally", Doubt | None]:
        lines = lines_across(self.rows, self.columns)
        sure, doubtful = pick_counts(lines, are_pupils=True)
        read = kept | {line.key for line in (*sure, *doubtful)}
        tally = self._replace(rows=[row for row in self.rows if row.number in read])
        for line in (line for line in doubtful if line.key not in kept):
            if line == sum_of_the_others(lines):
                return tally, total_doubt(line.key)
            question = _(
                "Row {row} may not hold counts of its own. Is it to be added?", row=str(line.key)
            )
            return tally, RowDoubt(question, line.key)
        return tally, None

    def _wrong_total(self, kept: frozenset[int]) -> Doubt | None:
        for row in (row for row in self.totals if row.number not in kept):
            for column in self.columns:
                counts, total = [count_in(r.cell(column)) for r in self.rows], row.cell(column)
                found = sum(filter(None, counts))
                if None not in counts and count_in(total) not in (None, found):
                    question = _(
                        "Row {row} is not the total of the counts, which make {total}.",
                        row=str(row.number),
                        total=found,
                    )
                    return RowDoubt(question, row.number)
        return None


def find_tally(header: Row, body: Sequence[Row]) -> Tally | None:
    """The tally that these rows are, or may be."""
    finds = (_find_across, _find_down, _find_six_numbers) if body else ()
    return next((tally for find in finds for tally in find(header, body)), None)


def is_summary(row: Row) -> bool:
    return any(map(headings.names_summary, row.cells))


def _kind(cell: str) -> Kind | None:
    return headings.kind_named(cell) or (faces(cell)[0] if len(faces(cell)) == 1 else None)


def _find_across(top: Row, body: Sequence[Row]) -> Iterator[Tally]:
    kinds = {i: kind for i, cell in enumerate(top.cells) if (kind := _kind(cell))}
    in_words = len(kinds) > 2 and all(headings.kind_named(top.cells[i]) for i in kinds)
    numbers_rolls = set(range(1, MAX_DICE + 2)) <= set(map(count_in, top.cells))
    numbers_rolls &= not any(map(headings.names_counts, body[0].cells))
    if in_words or (tuple(kinds.values()) == FACES and not numbers_rolls):
        plain = [row for row in body if not is_summary(row)] or body
        counts = [line.counts for line in lines_across(plain, tuple(kinds))]
        odd = sum(count not in FACES for line in counts for count in line)
        says_faces = any(map(headings.names_faces, top.cells))
        said = says_faces or any(map(headings.names_counts, body[0].cells))
        certain = in_words or said or odd >= max(2, len(plain) / 2)
        # Many rows of six dice do not all have the same sum, as counts of 20 throws do.
        if certain or len(plain) < 4 or len(set(map(sum, counts))) == 1:
            yield Tally(body, tuple(kinds), kinds, False, certain)


def _find_down(top: Row, rows: Sequence[Row]) -> Iterator[Tally]:
    width = max(len(row.cells) for row in (top, *rows))
    for place in range(width):
        body = [row for row in rows if _kind(row.cell(place)) or not is_summary(row)]
        kinds = {row.number: kind for row in body if (kind := _kind(row.cell(place)))}
        numbers_seven_rows = body and count_in(body[-1].cell(place)) == len(FACES) + 1
        if len(kinds) < max(2, len(body) - 1) or numbers_seven_rows:
            continue
        others = [i for i in range(width) if i != place]
        numeric = [
            i for i in others if 2 * sum(count_in(r.cell(i)) is not None for r in body) > len(body)
        ]
        # A tally whose counts are mostly blank is still one, so that its first gap gets named.
        if all(headings.names_statistic(top.cell(i)) for i in numeric):
            words = {i: top.cell(i) for i in others}
            said = (i for i, word in words.items() if headings.names_counts(word) or is_total(word))
            numeric = sorted({*numeric, *said})
        certain = _is_certain(top, body, place, numeric, list(kinds.values())) if numeric else None
        if certain is not None and not any(map(is_numeric, top.cells)):
            totals = [r for r in rows if r not in body and any(map(headings.names_total, r.cells))]
            yield Tally(body, tuple(numeric), kinds, True, certain, totals, kind_column=place)


def _is_certain(
    top: Row, body: Sequence[Row], place: int, numeric: Sequence[int], kinds: Sequence[Kind]
) -> bool | None:
    """Whether a column of faces or patterns surely heads a tally; None if it surely does not."""
    heading, others = top.cell(place), [top.cell(i) for i in numeric]
    distinct, complete = len(set(kinds)) == len(kinds), tuple(kinds) == FACES
    named = any(map(headings.names_counts, others))
    totalled = all(map(headings.names_total, others))
    if headings.kind_named(body[0].cell(place)):
        return True if named or (distinct and not any(map(headings.dice_group, others))) else None
    if headings.names_faces(heading) and (named or (totalled and distinct)):
        return True
    cells = [row.cell(i).strip() for row in body for i in numeric]
    if not (complete or (distinct and (named or totalled))) or max(map(len, cells)) > 4 + 3 * named:
        return None
    if not all(map(faces, cells)) and sum(len(faces(cell)) != 1 for cell in cells) > 1:
        return True if headings.names_faces(heading) or not headings.names_label(heading) else None
    about_pupils = headings.names_label(heading) or any(map(headings.dice_group, others))
    sums_a_die = headings.dice_group(heading) and not named
    return None if about_pupils or sums_a_die or len(numeric) > 1 else named and complete


def _find_six_numbers(top: Row, rows: Sequence[Row]) -> Iterator[Tally]:
    """Just six numbers, for the faces 1 to 6."""
    body = [row for row in rows if any(map(is_numeric, row.cells)) and not is_summary(row)]
    places = [(row, i) for row in body[:7] for i, cell in enumerate(row.cells) if is_numeric(cell)]
    words = [c for row in (top, *rows[:7]) for c in row.cells if c.strip() and not is_numeric(c)]
    cells, columns = [row.cells[i] for row, i in places], tuple({i: None for _row, i in places})
    down = len(columns) == 1 and not any(
        len("".join(r.cells)) > len(r.cell(columns[0])) for r in body
    )
    if len(places) != len(FACES) or not (down or len(body) == 1) or None in map(count_in, cells):
        return
    named = any(map(headings.names_counts, words))
    if not named and (any(map(headings.dice_group, words)) or min(map(len, map(faces, cells))) > 4):
        return
    odd = sum(len(faces(cell)) != 1 for cell in cells)
    keys = [row.number for row in body] if down else columns
    certain = named or (odd > 1 and not all(map(faces, cells)))
    kinds = dict(zip(keys, FACES, strict=True))
    yield Tally(body, columns, kinds, down, certain, just_six_faces=not odd and not named)
