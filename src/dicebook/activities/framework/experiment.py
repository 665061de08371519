"""What the simulations share: a batch of trials, which the reader can stop."""

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import Progress, Work
from dicebook.support.markup import Content

_BATCHES = (1, 100, 10_000)


class Experiment(Activity):
    """A subclass makes one `trial`, and sums up all of them so far."""

    due = 0
    """The trials of the batch that are still to be made."""
    _batch = 0

    def trial(self) -> None:
        raise NotImplementedError

    def summary(self) -> str:
        raise NotImplementedError

    def start_batch(self, trials: object, label: str) -> None:
        self.due = self._batch = read_whole(trials, label, 1, max(_BATCHES))

    def do_stop(self, _value: object) -> None:
        super().do_stop(None)
        self.due = 0

    def work(self) -> Work:
        if not self.due:
            return
        while self.due:
            yield Progress(1 - self.due / self._batch)
            self.trial()
            self.due -= 1
        self.message = self.summary()


def batch_buttons(just_one: str, action: str) -> Content:
    """A button for each size of batch. The first is labelled `just_one`."""
    return controls.row(
        controls.main_button(["× ", n] if n > 1 else just_one, action, n) for n in _BATCHES
    )
