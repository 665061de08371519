"""Giving and taking a link that carries house rules. The website's links.js does the rest."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from dicebook.activities.framework import controls
from dicebook.activities.zehntausend import link_code
from dicebook.activities.zehntausend.house_rules import rules_label
from dicebook.activities.zehntausend.rules_in_words import rules_of_play
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _, paragraph
from dicebook.zehntausend.rules import Rules


class _Opened(NamedTuple):
    """A link's rules, and those that were in force when it was opened."""

    linked: Rules
    before: Rules


class HasRules(Protocol):
    """An activity whose rules a link can set."""

    @property
    def rules(self) -> Rules:
        """The rules in force."""

    @property
    def in_progress(self) -> bool:
        """Whether other rules would end or alter a game."""

    def start_with(self, rules: Rules) -> None:
        """Start afresh under these rules."""


class RulesLink:
    """A part of an activity, whose rules a link sets unless that would end a game.

    The activity shows `notice()` first, and `button()` with the rules.
    """

    def __init__(self, owner: HasRules) -> None:
        self._owner = owner
        self._opened: _Opened | None = None
        self._address, self._is_copied = "", False

    def do_link(self, code: object) -> None:
        self._opened = None  # so that the notice of an earlier link does not cover a refusal
        self._opened = _Opened(link_code.read(code), self._owner.rules)
        if not self._owner.in_progress:
            self.do_take_link(None)

    def do_take_link(self, _value: object) -> None:
        if (linked := self._link().linked) != self._owner.rules:
            self._owner.start_with(linked)

    def do_leave_link(self, _value: object) -> None:
        before, self._opened = self._link().before, None
        if before != self._owner.rules and not self._owner.in_progress:
            self._owner.start_with(before)

    def do_close_link(self, _value: object) -> None:
        self._opened = None

    def do_shared(self, link: Mapping[str, object]) -> None:
        self._address, self._is_copied = str(link["address"]), bool(link["copied"])

    def _link(self) -> _Opened:
        if self._opened is None:
            raise Refusal(_("No link is open."))
        return self._opened

    def notice(self) -> Content:
        """What the link has done, or what it would do."""
        opened = self._opened
        shown = opened is not None and self._owner.rules in opened
        notice = self._news(self._link()) if shown else None
        return tag("div.opened", notice, role="status", data_key="opened", data_opened=shown)

    def _news(self, opened: _Opened) -> Content:
        linked, before = opened
        label = rules_label(linked)
        if linked == self._owner.rules:
            news = _("The link's house rules are in force: {rules}.", rules=label)
            back = before != linked and not self._owner.in_progress
            buttons = [
                controls.button(_("OK"), "close_link"),
                controls.button(_("Back to the rules before"), "leave_link") if back else None,
            ]
        else:
            news = paragraph(
                _("Your game goes on unchanged."),
                _("The link has other house rules: {rules}.", rules=label),
            )
            buttons = [
                controls.button(_("Keep my game"), "close_link"),
                controls.button(_("New game with these rules"), "take_link"),
            ]
        return [tag("p", paragraph(news, rules_of_play(linked))), controls.row(buttons)]

    def button(self) -> Content:
        """The button that copies a link. Only the website has an address, and shows it."""
        code, field = link_code.write(self._owner.rules), None
        if self._address.endswith(code):
            label = _("The link is copied") if self._is_copied else _("Copy the link from here")
            field = controls.text_field(label, self._address, readonly=True)
        button = tag(
            "button.button", _("Copy a link to these rules"), type="button", data_link=code
        )
        return tag("div.link", button, tag("div", field, aria_live="polite"))
