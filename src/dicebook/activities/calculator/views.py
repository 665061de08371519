"""A question's fields and its result, as HTML."""

from collections.abc import Sequence
from itertools import groupby

from dicebook.activities.calculator.form import Field, Grid, Slip, Typed
from dicebook.activities.calculator.result import Finding, Result
from dicebook.activities.framework import controls
from dicebook.support.markup import Content, fold, grid, tag
from dicebook.wording.sentences import Html, _, translate

_LONG_DETAIL = 32


def form(parts: Sequence[Field | Grid], typed: Typed, outcome: Result | Slip | None) -> Content:
    slip = outcome if isinstance(outcome, Slip) else None
    filled = outcome.filled if isinstance(outcome, Result) else {}

    def attributes(field: Field) -> dict[str, object]:
        is_slip = slip is not None and slip.field == field.name
        return {
            "name": field.name,
            "data_act": "set",
            "aria_invalid": is_slip or None,
            "aria_description": str(slip) if is_slip else None,
            "data_lead": is_slip,
        }

    def text(field: Field) -> dict[str, object]:
        as_typed = {"spellcheck": "false", "autocapitalize": "off", "data_enter": "show"}
        return attributes(field) | as_typed

    def note(fields: Sequence[Field]) -> Content:
        is_here = slip is not None and slip.field in (field.name for field in fields)
        return tag("p.slip", str(slip)) if is_here else None

    def single(field: Field) -> Html:
        value = typed.get(field.name, "")
        if field.options is None:
            control = controls.text_field(field.label, value, **text(field))
        else:
            chosen = value if value in field.options else None
            options: dict[str | None, str] = {} if chosen else {None: _("Choose")}
            options.update(field.options.items())
            control = controls.select(field.label, options, chosen, **attributes(field))
        kind = "div.wide" if field.wide or note([field]) else "div"
        return tag(kind, control, note([field]), data_key=field.name)

    def cell(field: Field | None) -> Content:
        if field is None:
            return None
        value, worked_out = typed.get(field.name, ""), filled.get(field.name)
        more = {"aria_label": field.label, "placeholder": worked_out, "data_key": field.name}
        return tag("input", type="text", value=value, autocomplete="off", **text(field), **more)

    def cells(part: Grid) -> Html:
        rows = ([name, *map(cell, fields)] for name, fields in part.rows)
        table = tag("div", grid(part.header, rows, part.caption), translate="no")
        return tag("div.entries", table, note(part.fields), data_key="entries")

    shown: list[Content] = []
    for is_grid, group in groupby(parts, lambda part: isinstance(part, Grid)):
        drawn = [cells(part) if isinstance(part, Grid) else single(part) for part in group]
        shown.append(drawn if is_grid else tag("div.fields", drawn))
    return shown


def result(found: Result, has_table: bool) -> Html:
    answer, *others = found.findings
    brief = (one._replace(detail="") if len(one.detail) > _LONG_DETAIL else one for one in others)
    findings = tag("dl.findings", map(_finding, [answer, *brief]), tabindex=-1, data_lead=True)
    sentence = translate(found.section.sentence)
    link = tag("a", sentence, href=f"../{found.section.address}")
    run = tag("button.button.run", _("Run it in the cell below"), type="button", data_listing=True)
    python = fold(
        _("The Python that gives it"), tag("pre", found.python, translate="no"), run, key="python"
    )
    return tag(
        "div.result",
        findings,
        tag("p.warning", found.note) if found.note else None,
        tag("div.shown", found.pictures),
        tag("p.title", _("The working")),
        tag("ol.working", found.steps),
        tag("p.explained", link, tag("span", sentence)),
        _table(found, has_table),
        tag("div", python, data_key="code", **{"class": "about-code"}),
        data_key="result",
    )


def waiting(message: str) -> Html:
    """It has the result's shape, so the focus and the screen can already go there."""
    findings = tag(
        "dl.findings", _finding(Finding(message, None, "…")), tabindex=-1, data_lead=True
    )
    return tag("div.result", findings, data_key="result")


def _finding(finding: Finding) -> Html:
    detail = tag("small", finding.detail) if finding.detail else None
    label, text = finding.written
    return tag("div", tag("dt", label), tag("dd", text, detail), translate="no")


def _table(found: Result, is_shown: bool) -> Content:
    if found.table is None:
        return None
    buttons = [
        controls.button(_("A table to print"), "table", aria_expanded=is_shown),
        tag("button.button", _("Print"), type="button", data_print=True) if is_shown else None,
    ]
    sheet = tag("div.printable.long", found.table(), data_key="table") if is_shown else None
    return tag("div.to-print", controls.row(buttons), sheet, data_key="to-print")
