"""Three ways to chase five alike, side by side."""

from collections import Counter
from collections.abc import Iterator

from dicebook.activities.experiment import Experiment, batch_buttons
from dicebook.activities.parts import charts, controls, dice
from dicebook.activities.parts.markup import Content, tag
from dicebook.estimate import Estimate
from dicebook.kniffel.strategies import Strategy, keep_nothing, keep_sixes, keep_the_most, play_turn
from dicebook.limits import checked_seed
from dicebook.throws import Cup, Throw
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, translate

_RUNNERS: dict[Strategy, str] = {
    keep_nothing: N_("Keep nothing"),
    keep_sixes: N_("Keep sixes"),
    keep_the_most: N_("Keep the most"),
}
_SHORTEST_TRACK = 0.06


class StrategyRace(Experiment):
    """Each strategy plays the same number of turns of three rolls."""

    title = N_("Race three strategies")

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(_("Watch one turn first. Then let them race."), seed=checked_seed(seed))
        self._cup = Cup(seed)
        self._turns = 0
        self._hits: Counter[Strategy] = Counter()
        self._last: dict[Strategy, tuple[Throw, ...]] = {}

    def do_play(self, turns: object) -> None:
        self.start_batch(turns, _("Turns"))

    def do_reset(self, _value: object) -> None:
        self._turns, self._hits, self._last, self.due = 0, Counter(), {}, 0
        self.message = _("Back at the start.")

    def trial(self) -> None:
        for strategy in _RUNNERS:
            self._last[strategy] = throws = play_turn(strategy, self._cup)
            self._hits[strategy] += len(set(throws[-1])) == 1
        self._turns += 1

    def summary(self) -> str:
        return ngettext(
            "Kniffels in {count} turn: keep nothing {nothing}, keep sixes {sixes}, "
            "keep the most {most}.",
            "Kniffels in {count} turns: keep nothing {nothing}, keep sixes {sixes}, "
            "keep the most {most}.",
            self._turns,
            nothing=self._hits[keep_nothing],
            sixes=self._hits[keep_sixes],
            most=self._hits[keep_the_most],
        )

    def view(self) -> Content:
        return [
            batch_buttons(_("One turn"), "play"),
            charts.bars(
                _("Share of turns that end in five alike, ± one standard error"), self._lanes()
            ),
            self.status(),
            self.progress(_("Racing")),
            controls.row(controls.button(_("Reset"), "reset")),
        ]

    def _lanes(self) -> Iterator[Content]:
        shares = {n: Estimate.of_share(self._hits[n], max(self._turns, 1)) for n in _RUNNERS}
        track = max(_SHORTEST_TRACK, *(share.value for share in shares.values()))
        for strategy, share in shares.items():
            error = f" ± {numbers.percent(share.standard_error)}" if share.standard_error else ""
            yield charts.bar(
                tag("b", translate(_RUNNERS[strategy])),
                share.value / track,
                numbers.percent(share.value) + error,
            )
            throws = self._last.get(strategy, ())
            steps = ([" → " if i else None, dice.small(throw)] for i, throw in enumerate(throws))
            yield tag("p.trail", steps)
