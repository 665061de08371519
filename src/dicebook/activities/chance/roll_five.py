"""Roll five dice, once or until they match."""

from collections import defaultdict
from collections.abc import Sequence

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.work import Progress, Work
from dicebook.distribution import Distribution
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.throws import FACES, Cup, Pattern, groups, parse, pattern, spell, weights
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext

_DICE = 5
_AT_REST = (6, 3, 5, 1, 4)


def _described(spelt: str, shape: Pattern) -> str:
    return _("{dice}: {pattern}.", dice=spelt, pattern=shape.phrase)


def early_throws() -> dict[str, object]:
    """What the website's script needs to show a throw before Python has arrived.

    That is each face's die, and each sentence with the sorted throws of which it is said.
    """
    sentences = defaultdict(list)
    for throw in weights(_DICE):
        sentences[_described("{dice}", pattern(throw))].append("".join(map(str, throw)))
    return {
        "cubes": [str(dice.cube(face, 0)) for face in FACES],
        "sentences": {sentence: " ".join(throws) for sentence, throws in sentences.items()},
    }


class RollFive(Activity):
    """Five dice, and a count of how long five alike takes."""

    title = N_("Roll five dice")
    look = "panel.roll-five"

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(_("Will all five match? Try your luck."), seed=checked_seed(seed))
        self._cup = Cup(seed)
        self._faces: tuple[int, ...] = _AT_REST
        self._throws = 0
        self._waits: list[int] = []
        self._searching = False

    def do_roll(self, _value: object) -> None:
        self._count(self._cup.roll(_DICE))

    def do_thrown(self, throws: Sequence[Sequence[int]]) -> None:
        """Take over the throws that the website's script has made."""
        for throw in throws:
            parse(throw, _DICE)
        for throw in throws:
            self._count(tuple(throw))

    def do_until(self, _value: object) -> None:
        self._searching = True

    def do_stop(self, _value: object) -> None:
        super().do_stop(None)
        self._searching = False

    def work(self) -> Work:
        while self._searching:
            self._count(self._cup.roll(_DICE))
            yield Progress(0)

    def _count(self, faces: tuple[int, ...]) -> None:
        self._faces = faces
        self._throws += 1
        if len(groups(self._faces)) > 1:
            self.message = _described(spell(faces), pattern(faces))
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
        shown = dice.still(self._faces, None if searching else self._throws or None)
        status = tag("p.status", _("Rolling…")) if searching else self.status()
        return [
            tag("div.felt", shown, status, buttons),
            big_numbers({**counts, _("average wait"): wait}),
        ]
