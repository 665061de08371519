"""What every activity has in common. It imports no IPython, so a plain test can play it."""

import json
from collections.abc import Callable, Mapping, Sequence
from operator import index
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias, cast

from dicebook.activities.framework import controls
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.links import Links, LinkWords, usual_words
from dicebook.activities.framework.scheduler import Scheduler
from dicebook.activities.framework.work import Fetch, Pause, Work
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import Html, _, translate

if TYPE_CHECKING:
    from dicebook.activities.framework.notebook import ActivityWidget

Memo: TypeAlias = Mapping[str, Any]


class Activity:
    """State, `html()` to show it, and `act()` to change it.

    A subclass passes its JSON-able constructor arguments up, writes `view()`, and adds a method
    ``do_<action>(value)`` for each action. Its first view must show nothing random.
    """

    title: ClassVar[str]
    look: ClassVar[str] = "panel"
    private: ClassVar[bool] = False
    """Whether the website keeps the work past the tab only on a device that is the reader's own."""
    parts: Sequence[object] = ()
    """What answers, with ``do_<action>`` methods, the actions that the activity does not."""
    place = ""
    """The number of the exercise in which the website shows it."""

    def __init__(self, message: str, /, **arguments: object) -> None:
        self.message = message
        self.problem = ""
        self._arguments = json.dumps(arguments, default=index)  # NumPy's integers
        self.scheduler = Scheduler(self.work, self.spare_work)
        self._links = Links(self)
        self._widget: ActivityWidget | None = None

    def html(self) -> str:
        """The activity as it stands."""
        title, wait = translate(self.title), self.scheduler.wait
        still = _(
            "This is a still picture. To play, turn on JavaScript; in a notebook, run the cell."
        )
        root = tag(
            f"section.activity.{self.look}",
            tag("p.title", title, aria_hidden=True),
            self._links.notice(),
            self.view(),
            tag("p.host", still, role="status", data_key="host"),
            role="group",
            aria_label=self.spoken_name(),
            data_activity=type(self).__name__,
            data_arguments=self._arguments,
            data_place=self.place or None,
            data_needs=wait.name if isinstance(wait, Fetch) else None,
            data_next=wait and (wait.milliseconds if isinstance(wait, Pause) else 0),
            data_spare=self.scheduler.is_spare,
        )
        return str(root)

    def act(self, action: str, value: object = None) -> None:
        """Do what a control asks. Bad input changes nothing, and is explained in `problem`.

        `action` and `value` are a control's ``data-act`` and ``data-value`` in `html()`, or what
        was typed into it. Their names are no public API, and may change with any release.
        """
        try:
            if action == "work":
                self.scheduler.resume(has_failed=bool(value))
            else:
                self.handler_of(action)(value)
                self.problem = ""
                self.scheduler.restart()
        except Refusal as refusal:
            self.problem = str(refusal)
        if self._widget is not None:
            self._widget.html = self.html()

    def handler_of(self, action: str) -> Callable[[Any], None]:
        """The ``do_<action>`` method of the activity, or else of one of its parts."""
        for owner in (self, *self.parts, self._links):
            if handler := getattr(owner, f"do_{action}", None):
                return cast("Callable[[Any], None]", handler)
        raise ValueError(f"{type(self).__name__} has no action {quoted(action)}.")

    def widget(self) -> "ActivityWidget":
        """The ipywidgets widget that shows this activity; observe its ``html`` trait."""
        from dicebook.activities.framework.notebook import ActivityWidget

        if self._widget is None:
            self._widget = ActivityWidget(self.html(), self.act)
        return self._widget

    def spoken_name(self) -> str:
        """What a screen reader calls it. No two on a page may have the same name."""
        return translate(self.title)

    def view(self) -> Content:
        """Everything below the title."""
        raise NotImplementedError

    def memo(self) -> Memo | None:
        """What the website remembers of the reader's work here, ready for JSON, if anything."""
        return None

    def recall(self, memo: Memo) -> None:
        """Go on from a `memo`. Only an activity that has just been made is asked to."""
        raise NotImplementedError

    def for_store(self) -> Memo:
        """What the website's store of finished games is to keep, or to hand over."""
        return {}

    def settings(self) -> Settings:
        """What a link carries. It is the same in every language, and holds nothing private."""
        return {}

    def set_up(self, settings: Settings) -> None:
        """Take a link's settings as if they were typed, or raise `Refusal`.

        Each goes to the method ``set_<name>``, or else to the action of its name. They have been
        tried on a new activity first.
        """
        for name, value in self.known(settings).items():
            (getattr(self, f"set_{name}", None) or self.handler_of(name))(value)

    def known(self, settings: Settings, *names: str) -> Settings:
        """The settings in the order of `names`, or else of the activity's own. No other passes."""
        order = names or tuple(self.settings())
        if unknown := [name for name in settings if name not in order]:
            raise Refusal(_("This activity has no setting {name}.", name=quoted(unknown[0])))
        return {name: settings[name] for name in order if name in settings}

    @property
    def in_progress(self) -> bool:
        """Whether `set_up` would replace the reader's work, so that a link has to ask first."""
        return False

    @property
    def holds_work(self) -> bool:
        """The same with lesser work, such as own rules, of which links of version 1 never asked."""
        return self.in_progress

    def link_words(self, linked: Self) -> LinkWords:
        """What to say of a link, given a new activity with its settings."""
        return usual_words()

    def afresh(self) -> Self:
        """A new activity with the same arguments."""
        make: Callable[..., Self] = type(self)
        return make(**json.loads(self._arguments))

    def work(self) -> Work:
        """Whatever is due without the reader.

        It starts afresh after each of the reader's actions, so its progress belongs in the
        activity's state, and an action stops it by changing that state.
        """
        yield from ()

    def spare_work(self) -> Work | None:
        """Long work for which nothing waits, if any is due. It runs while `work` rests or pauses.

        It too starts afresh after each action, and when it ends, so does `work`.
        """
        return None

    def do_stop(self, _value: object) -> None:
        self.message = _("Stopped.")

    def progress(self, label: str, *, stoppable: bool = True) -> Content:
        """A progress bar, while there is long work."""
        share, stop = self.scheduler.share, "stop" if stoppable else None
        return None if share is None else controls.progress(label, share, stop)

    def status(self) -> Html:
        """The line that tells every reader, and every screen reader, what just happened."""
        kind = "p.status.problem" if self.problem else "p.status"
        return tag(kind, self.problem or self.message, role="status", data_key="status")

    def __repr__(self) -> str:
        return _("<{title}: run this cell to use it>", title=self.spoken_name())

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:  # noqa: ANN401
        # Colab finds its manager for custom widgets in the metadata.
        data, metadata = self.widget()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/plain": repr(self), "text/html": self.html()}, metadata
