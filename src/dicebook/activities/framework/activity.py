"""What every activity has in common. It imports no IPython, so a plain test can play it."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from operator import index
from time import perf_counter
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from dicebook.activities.framework import controls
from dicebook.activities.framework.work import Fetch, Pause, Progress, Unavailable, Wait, Work
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import Html, _, translate

if TYPE_CHECKING:
    from dicebook.activities.framework.notebook import ActivityWidget

_SLICE_SECONDS = 0.025
_SPARE_SLICE_SECONDS = 0.06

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
    fetched: set[str] | None = None
    """What the website has fetched so far. Any other host has everything at hand."""

    def __init__(self, message: str, /, **arguments: object) -> None:
        self.message = message
        self.problem = ""
        self._arguments = json.dumps(arguments, default=index)  # NumPy's integers
        self._work = self.work()
        self._wait: Wait | None = Pause(0)
        self._spare: Work | None = None
        self._spare_wait: Wait | None = None
        self._pause_ends = 0.0
        self._widget: ActivityWidget | None = None

    def html(self) -> str:
        """The activity as it stands."""
        spare, title = self._has_spare_time, translate(self.title)
        wait = self._spare_wait if spare else self._wait
        still = _(
            "This is a still picture. To play, turn on JavaScript; in a notebook, run the cell."
        )
        root = tag(
            f"section.activity.{self.look}",
            tag("p.title", title, aria_hidden=True),
            self.view(),
            tag("p.host", still, role="status", data_key="host"),
            role="group",
            aria_label=title,
            data_activity=type(self).__name__,
            data_arguments=self._arguments,
            data_needs=wait.name if isinstance(wait, Fetch) else None,
            data_next=wait and (wait.milliseconds if isinstance(wait, Pause) else 0),
            data_spare=spare,
        )
        return str(root)

    def act(self, action: str, value: object = None) -> None:
        """Do what a control asks. Bad input changes nothing, and is explained in `problem`."""
        handler: Callable[[Any], None] | None = getattr(self, f"do_{action}", None)
        if handler is None:
            raise ValueError(f"{type(self).__name__} has no action {quoted(action)}.")
        try:
            handler(value)
            if action != "work":
                self.problem = ""
                self._start_afresh()
        except Refusal as refusal:
            self.problem = str(refusal)
        if self._widget is not None:
            self._widget.html = self.html()

    def widget(self) -> "ActivityWidget":
        """The ipywidgets widget that shows this activity; observe its ``html`` trait."""
        from dicebook.activities.framework.notebook import ActivityWidget

        if self._widget is None:
            self._widget = ActivityWidget(self)
        return self._widget

    def view(self) -> Content:
        """Everything below the title."""
        raise NotImplementedError

    def memo(self) -> Memo | None:
        """What the website remembers of the reader's work here, ready for JSON, if anything."""
        return None

    def recall(self, memo: Memo) -> None:
        """Go on from a `memo`. Only an activity that has just been made is asked to."""
        raise NotImplementedError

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

    def do_work(self, missing: object) -> None:
        """The wait is over. After a fetch that failed, the host names the `missing` file."""
        spare, failure = self._has_spare_time, None
        wait = self._spare_wait if spare else self._wait
        if isinstance(wait, Fetch) and missing:
            sentence = _("{file} could not be loaded. Check your connection.", file=str(missing))
            failure = Unavailable(sentence)
        elif isinstance(wait, Fetch) and self.fetched is not None:
            self.fetched.add(wait.name)
        if spare:
            self._use_spare_time(failure)
        else:
            self._go_on(failure)

    def do_stop(self, _value: object) -> None:
        self.message = _("Stopped.")

    @property
    def _has_spare_time(self) -> bool:
        # A fetch may outlast a pause, so it has to wait until the work rests.
        in_pause = isinstance(self._wait, Pause) and isinstance(self._spare_wait, Progress)
        return self._spare_wait is not None and (self._wait is None or in_pause)

    def _start_afresh(self) -> None:
        self._work, self._spare, self._spare_wait = self.work(), None, None
        self._go_on()

    def _go_on(self, failure: Unavailable | None = None) -> None:
        self._wait = None  # also if the work refuses
        self._wait = self._advanced(self._work, failure, _SLICE_SECONDS)
        if isinstance(self._wait, Pause):
            self._pause_ends = perf_counter() + self._wait.milliseconds / 1000
        if self._spare is None and (spare := self.spare_work()):
            self._spare, self._spare_wait = spare, Progress(0)

    def _use_spare_time(self, failure: Unavailable | None) -> None:
        assert self._spare is not None
        self._spare_wait = None
        self._spare_wait = self._advanced(self._spare, failure, _SPARE_SLICE_SECONDS)
        if self._spare_wait is None:
            self._start_afresh()
        elif self._wait is not None and perf_counter() >= self._pause_ends:
            self._go_on()

    def _advanced(self, work: Work, failure: Unavailable | None, seconds: float) -> Wait | None:
        """What the work next waits for, or None at its end."""
        deadline = perf_counter() + seconds
        with suppress(StopIteration):
            wait = work.throw(failure) if failure else next(work)
            while self._is_over(wait, deadline):
                wait = next(work)
            return wait
        return None

    def _is_over(self, wait: Wait, deadline: float) -> bool:
        if isinstance(wait, Fetch):
            return self.fetched is None or wait.name in self.fetched
        return isinstance(wait, Progress) and perf_counter() < deadline

    def progress(self, label: str, *, stoppable: bool = True) -> Content:
        """A progress bar, while there is long work."""
        if not isinstance(self._wait, Progress):
            return None
        return controls.progress(label, self._wait.share, stoppable)

    def status(self) -> Html:
        """The line that tells every reader, and every screen reader, what just happened."""
        kind = "p.status.problem" if self.problem else "p.status"
        return tag(kind, self.problem or self.message, role="status", data_key="status")

    def __repr__(self) -> str:
        return _("<{title}: run this cell to use it>", title=translate(self.title))

    def _repr_mimebundle_(self, **_options: object) -> dict[str, object]:
        view = {"model_id": self.widget().model_id, "version_major": 2, "version_minor": 0}
        return {
            "text/plain": repr(self),
            "text/html": self.html(),
            "application/vnd.jupyter.widget-view+json": view,
        }
