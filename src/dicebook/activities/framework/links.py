"""Taking a link that carries an activity's settings. The website's links.js does the rest."""

from typing import NamedTuple, Protocol, Self

from dicebook.activities.framework import controls, link_code
from dicebook.activities.framework.link_code import Settings
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _, paragraph


class LinkWords(NamedTuple):
    """What the notice says once a link is in force, or while it is only offered; its buttons."""

    in_force: str
    back: str
    offer: str
    keep: str
    take: str


def usual_words() -> LinkWords:
    return LinkWords(
        in_force=_("The link's settings are in force."),
        back=_("Back to the settings before"),
        offer=_("The link has other settings, which would replace your work here."),
        keep=_("Keep my work"),
        take=_("Use the link's settings"),
    )


class Linkable(Protocol):
    """What a link needs of an `Activity`, which describes these members."""

    @property
    def in_progress(self) -> bool: ...
    @property
    def holds_work(self) -> bool: ...
    def settings(self) -> Settings: ...
    def set_up(self, settings: Settings) -> None: ...
    def link_words(self, linked: Self) -> LinkWords: ...
    def memo(self) -> object: ...
    def afresh(self) -> Self: ...


class _Opened(NamedTuple):
    twin: Linkable
    """A new activity with the link's settings."""
    before: Settings
    is_news: bool
    """Whether it replaces settings that the reader has chosen, and that were saved."""


class Links:
    """The part of every activity that sets it up from a link, unless that would replace work."""

    def __init__(self, owner: Linkable) -> None:
        self._owner = owner
        self._opened: _Opened | None = None

    def do_link(self, code: object) -> None:
        self._open(code, only_rules=False)

    def do_passed_link(self, code: object) -> None:
        """A link that was opened on another page, of which the house rules hold here too."""
        self._open(code, only_rules=True)

    def _open(self, code: object, only_rules: bool) -> None:
        self._opened = None  # so that the notice of an earlier link does not cover a refusal
        owner, (version, settings) = self._owner, link_code.read(code)
        before = owner.settings()
        if only_rules or version == 1:
            if link_code.RULES not in settings:
                return
            settings = {**before, link_code.RULES: settings[link_code.RULES]}
        if not settings:
            return
        # Tried on a twin, a bad link is refused before anything is asked or half changed.
        twin = owner.afresh()
        first = twin.settings()
        try:
            twin.set_up(settings)
        except Refusal as refusal:
            unused = _("This link cannot be used, so nothing has changed here.")
            raise Refusal(paragraph(unused, str(refusal))) from refusal
        is_news = owner.memo() is not None and before not in (first, twin.settings())
        self._opened = _Opened(twin, before, is_news)
        if not (owner.in_progress if version == 1 else owner.holds_work):
            self.do_take_link(None)

    def do_take_link(self, _value: object) -> None:
        if (linked := self._link().twin.settings()) != self._owner.settings():
            self._owner.set_up(linked)

    def do_leave_link(self, _value: object) -> None:
        before, self._opened = self._link().before, None
        if before != self._owner.settings() and not self._owner.in_progress:
            self._owner.set_up(before)

    def do_close_link(self, _value: object) -> None:
        self._opened = None

    def _link(self) -> _Opened:
        if self._opened is None:
            raise Refusal(_("No link is open."))
        return self._opened

    def notice(self) -> Content:
        """What the link has done, or what it would do, until the reader changes a setting."""
        if self._opened is None:
            return None
        owner, (twin, before, is_news) = self._owner, self._opened
        present, words = owner.settings(), owner.link_words(twin)
        if present == twin.settings():
            is_saved = owner.memo() is not None
            can_go_back = is_saved and before and before != present and not owner.in_progress
            kind, news = "replaced" if is_news else "plain", words.in_force
            buttons = {"close_link": _("OK")} | ({"leave_link": words.back} if can_go_back else {})
        elif present == before:
            kind, news = "offer", words.offer
            buttons = {"close_link": words.keep, "take_link": words.take}
        else:
            return None
        row = controls.row(controls.button(label, action) for action, label in buttons.items())
        return tag(
            "div.opened", tag("p", news), row, tabindex=-1, data_key="opened", data_opened=kind
        )
