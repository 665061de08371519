"""Runs an activity's work in slices, so that the reader is answered in between."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter

from dicebook.activities.framework.work import Fetch, Pause, Progress, Unavailable, Wait, Work
from dicebook.wording.sentences import translate

_SLICE_SECONDS = 0.025
_SPARE_SLICE_SECONDS = 0.06


@dataclass
class _Job:
    work: Work
    wait: Wait | None
    """What it waits for, or None at its end."""
    slice_seconds: float


class Scheduler:
    """Runs the `work` that is due, and `spare_work` while that rests or pauses.

    `fetched` names what the website has fetched so far. Any other host has everything at hand.
    """

    def __init__(self, work: Callable[[], Work], spare_work: Callable[[], Work | None]) -> None:
        self.fetched: set[str] | None = None
        self._work, self._spare_work = work, spare_work
        self._due = _Job(work(), Pause(0), _SLICE_SECONDS)
        self._spare: _Job | None = None
        self._pause_ends = 0.0

    @property
    def is_spare(self) -> bool:
        """Whether spare work runs next, for which the reader does not wait."""
        due, spare = self._due.wait, self._spare and self._spare.wait
        # A fetch may outlast a pause, so it has to wait until the work rests.
        in_pause = isinstance(due, Pause) and isinstance(spare, Progress)
        return spare is not None and (due is None or in_pause)

    @property
    def wait(self) -> Wait | None:
        """What the host is to wait for before it calls `resume`."""
        return self._next.wait

    @property
    def share(self) -> float | None:
        """How far the due work has come, while it is long."""
        return self._due.wait.share if isinstance(self._due.wait, Progress) else None

    def restart(self) -> None:
        """Begin both kinds of work afresh, since the activity has changed."""
        self._due, self._spare = _Job(self._work(), None, _SLICE_SECONDS), None
        self._run_due()

    def resume(self, has_failed: bool = False) -> None:
        """The wait is over. If it was for a fetch, that may have failed."""
        job, failure = self._next, None
        if isinstance(job.wait, Fetch) and has_failed:
            failure = Unavailable(translate(job.wait.failure))
        elif isinstance(job.wait, Fetch) and self.fetched is not None:
            self.fetched.add(job.wait.name)
        if job is self._due:
            self._run_due(failure)
            return
        self._run_slice(job, failure)
        if job.wait is None:
            self.restart()
        elif self._due.wait is not None and perf_counter() >= self._pause_ends:
            self._run_due()

    @property
    def _next(self) -> _Job:
        return self._spare if self._spare and self.is_spare else self._due

    def _run_due(self, failure: Unavailable | None = None) -> None:
        self._run_slice(self._due, failure)
        if isinstance(self._due.wait, Pause):
            self._pause_ends = perf_counter() + self._due.wait.milliseconds / 1000
        if self._spare is None and (spare := self._spare_work()):
            self._spare = _Job(spare, Progress(0), _SPARE_SLICE_SECONDS)

    def _run_slice(self, job: _Job, failure: Unavailable | None) -> None:
        deadline = perf_counter() + job.slice_seconds
        job.wait = None  # also if the work refuses
        with suppress(StopIteration):
            wait = job.work.throw(failure) if failure else next(job.work)
            while self._is_over(wait, deadline):
                wait = next(job.work)
            job.wait = wait

    def _is_over(self, wait: Wait, deadline: float) -> bool:
        if isinstance(wait, Fetch):
            return self.fetched is None or wait.name in self.fetched
        return isinstance(wait, Progress) and perf_counter() < deadline
