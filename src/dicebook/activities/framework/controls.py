"""Controls. `data-act` names the action that the script sends when one is used."""

from collections.abc import Mapping
from typing import Any

from dicebook.support.markup import Content, named, tag
from dicebook.wording.sentences import Html, _


def button(
    label: Content,
    action: str,
    value: object = None,
    *,
    kind: str = "button",
    allowed: bool = True,
    **attributes: object,
) -> Html:
    """A button. One that is not `allowed` still answers, so that it can explain why."""
    return tag(
        f"button.{kind}",
        label,
        type="button",
        data_act=action,
        data_value=value,
        aria_disabled=None if allowed else True,
        **attributes,
    )


def main_button(
    label: Content, action: str, value: object = None, allowed: bool = True, **attributes: object
) -> Html:
    """The button to press next."""
    return button(label, action, value, kind="button.main", allowed=allowed, **attributes)


def move_button(
    label: Content,
    action: str,
    value: object = None,
    *,
    kind: str = "button",
    allowed: bool = True,
    leads: bool = False,
) -> Html:
    """A button that makes a move. Hasty repeats are ignored, and focus goes to what `leads`."""
    return button(label, action, value, kind=kind, allowed=allowed, data_move=True, data_lead=leads)


def next_move_button(label: Content, action: str, allowed: bool = True) -> Html:
    """The `move_button` that comes next. Until it is `allowed`, something else has to lead."""
    return move_button(label, action, kind="button.main", allowed=allowed, leads=allowed)


def careful_button(label: Content, action: str, value: object = None, **more: Any) -> Html:  # noqa: ANN401
    """A button that ignores hasty repeats, as a move does, but leaves the focus where it is."""
    return button(label, action, value, data_move=True, data_stays=True, **more)


def row(*controls: Content) -> Html:
    """Controls side by side, wrapping on a narrow screen."""
    return tag("div.row", *controls)


def segments(label: str, action: str, options: Mapping[Any, str | int], chosen: object) -> Html:
    """A few buttons of which one is pressed."""
    buttons = (
        button(text, action, value, aria_pressed=value == chosen) for value, text in options.items()
    )
    group = tag("div.segments", buttons, role="group", aria_label=label)
    return tag("div.field", tag("span", label, aria_hidden=True), group)


def select(
    label: str, options: Mapping[Any, str | int], chosen: object, **attributes: object
) -> Html:
    """A `drop_down` under its label."""
    return tag("label.field", tag("span", label), drop_down(options, chosen, **attributes))


def drop_down(options: Mapping[Any, str | int], chosen: object, **attributes: object) -> Html:
    """A list to choose from. With a `name` and an action it sends ``{name: value}``.

    The option under None only names what is in force, and cannot be chosen.
    """
    items = (
        tag("option", text, value="" if v is None else v, selected=v == chosen, disabled=v is None)
        for v, text in options.items()
    )
    return tag("select", items, **attributes)


def text_field(label: Content, value: object = "", **attributes: object) -> Html:
    """A line of text."""
    field = tag("input", type="text", value=value, autocomplete="off", **attributes)
    return tag("label.field", tag("span", label), field)


def text_area(label: str, text: str = "", **attributes: object) -> Html:
    """Several lines of text."""
    return tag("label.field", tag("span", label), tag("textarea", text, rows=4, **attributes))


def spreadsheet_file(action: str, limit: int) -> Html:
    """A file of rows and columns. One of more than `limit` bytes is named, but not read."""
    field = tag(
        "input", type="file", accept=".csv,.tsv,.txt,.xlsx", data_act=action, data_limit=limit
    )
    return tag(
        "label.field", tag("span", _("Or a file (CSV, TSV or xlsx). It is not uploaded.")), field
    )


def number_field(label: str, action: str, typed: str, name: str | None = None) -> Html:
    """A whole number, sent on leaving the field; with a `name`, as ``{name: typed}``."""
    return text_field(label, typed, inputmode="numeric", name=name, data_act=action)


def switch(label: str, action: str, on: bool) -> Html:
    """A button that stays on or off."""
    return button(label, action, kind="switch", role="switch", aria_checked=on)


def slider(label: str, action: str, value: int, span: range, name: object = None) -> Html:
    """A slider with its value beside the label. With a `name` it sends ``{name: value}``."""
    control = tag(
        "input",
        type="range",
        min=span[0],
        max=span[-1],
        step=span.step,
        value=value,
        name=name,
        data_act=action,
        aria_label=label,
    )
    return tag("label.slider", tag("span", label), tag("b", value), control)


def form(action: str, *children: Content) -> Html:
    """Named fields that are sent together."""
    return tag("form.form", *children, data_act=action)


def submit(label: str, kind: str = "button", **attributes: object) -> Html:
    """The button that sends its form."""
    return tag(f"button.{kind}", label, type="submit", **attributes)


def answer_form(
    label: str,
    subject: str,
    placeholder: str | None = None,
    key: str | None = None,
    name: str = "answer",
) -> Html:
    """One typed answer, sent as ``check``. Changing its text sends ``edit``, with its `name`.

    For a screen reader, the `subject` tells the field and its button from the page's others.
    """
    field = text_field(
        label,
        name=name,
        placeholder=placeholder or _("number, fraction or %"),
        spellcheck="false",
        autocapitalize="off",
        data_edit="edit",
        data_key=key,
        aria_label=subject if label in subject else named(label, subject),
    )
    check = _("Check")
    return form("check", row(field, submit(check, aria_label=named(check, subject))))


def judged(status: Content, correct: bool | None) -> Html:
    """A status line that shows whether an answer is right, if one has been checked."""
    return tag({None: "div", True: "div.right", False: "div.wrong"}[correct], status)


def progress(label: str, share: float, stop: str | None) -> Html:
    """How far long work has come, and a button for the action that would `stop` it."""
    meter = tag("progress", value=round(share, 3), max=1, aria_label=label)
    return tag("div.progress", tag("span", label), meter, stop and button(_("Stop"), stop))
