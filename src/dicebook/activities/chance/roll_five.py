"""Roll five dice, once or until they match."""

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.work import Progress, Work
from dicebook.distribution import Distribution
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.throws import Cup, groups, pattern, spell
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext


class RollFive(Activity):
    """Five dice, and a count of how long five alike takes."""

    title = N_("Roll five dice")

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(_("Will all five match? Try your luck."), seed=checked_seed(seed))
        self._cup = Cup(seed)
        self._faces: tuple[int, ...] = (0,) * 5
        self._throws = 0
        self._waits: list[int] = []
        self._searching = False

    def do_roll(self, _value: object) -> None:
        self._throw()

    def do_until(self, _value: object) -> None:
        self._searching = True

    def do_stop(self, _value: object) -> None:
        super().do_stop(None)
        self._searching = False

    def work(self) -> Work:
        while self._searching:
            self._throw()
            yield Progress(0)

    def _throw(self) -> None:
        self._faces = self._cup.roll(5)
        self._throws += 1
        if len(groups(self._faces)) > 1:
            self.message = _(
                "{dice}: {pattern}.", dice=spell(self._faces), pattern=pattern(self._faces).phrase
            )
            return
        self._searching = False
        self._waits.append(self._throws - sum(self._waits))
        self.message = ngettext(
            "Five {face}s! That took {count} throw.",
            "Five {face}s! That took {count} throws.",
            self._waits[-1],
            face=self._faces[0],
        )

    def view(self) -> Content:
        searching = self._searching
        buttons = controls.row(
            controls.main_button(_("Roll"), "roll"),
            controls.button(_("Stop"), "stop")
            if searching
            else controls.button(_("Roll until they match"), "until"),
        )
        wait = numbers.decimal(Distribution.of(self._waits).mean, 0) if self._waits else "?"
        counts = {_("throws"): self._throws, _("five alike"): len(self._waits)}
        return [
            tag("div.felt", dice.still(self._faces, None if searching else self._throws), buttons),
            tag("p.status", _("Rolling…")) if searching else self.status(),
            big_numbers({**counts, _("average wait"): wait}),
        ]
