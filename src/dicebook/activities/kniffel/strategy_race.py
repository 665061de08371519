"""Three ways to chase five alike, side by side."""

from collections.abc import Iterator

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.kniffel.race_pictures import (
    WALL_TURNS,
    Run,
    finish_line,
    funnels,
    lane,
    walls_table,
)
from dicebook.estimate import Estimate
from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.strategies import (
    Strategy,
    keep_nothing,
    keep_sixes,
    keep_the_most,
    play_turn,
    succeeds,
)
from dicebook.kniffel.turn import probability
from dicebook.support.arguments import checked_seed, chosen_word
from dicebook.support.markup import Content, tag, unseen
from dicebook.support.plot import with_table
from dicebook.throws import Cup, Throw, without
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph, translate

_RUNNERS: dict[Strategy, str] = {
    keep_nothing: N_("Keep nothing"),
    keep_sixes: N_("Keep sixes"),
    keep_the_most: N_("Keep the most"),
}
# Each picture's label, and what it shows.
_PICTURES = {
    "turns": (N_("Turns"), N_("Each Kniffel lights its tile, and moves its runner one step.")),
    "shares": (N_("Shares"), N_("The shares wander at first, and then settle in their funnels.")),
}
# Before the first turn, this throw shows what each strategy keeps.
_EXAMPLE = (2, 2, 2, 5, 6)


class StrategyRace(Experiment):
    """Each strategy plays the same number of turns of three rolls."""

    title = N_("Race three strategies")

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(_("Watch one turn first. Then let them race."), seed=checked_seed(seed))
        self._cup = Cup(seed)
        self._picture = "turns"
        self._clear()

    def _clear(self) -> None:
        self._turns = self._before_batch = self.due = 0
        self._kniffels: dict[Strategy, list[int]] = {strategy: [] for strategy in _RUNNERS}
        self._last: dict[Strategy, tuple[Throw, ...]] = dict.fromkeys(_RUNNERS, (_EXAMPLE,))

    def settings(self) -> Settings:
        return {"picture": self._picture}

    def do_play(self, turns: object) -> None:
        self.start_batch(turns, _("Turns"))
        self._before_batch = self._turns

    def do_picture(self, name: object) -> None:
        self._picture = chosen_word(name, _PICTURES, _("A picture"))
        _label, meaning = _PICTURES[self._picture]
        self.message = translate(meaning)

    def do_reset(self, _value: object) -> None:
        self._clear()
        self.message = _("Back at the start.")

    def trial(self) -> None:
        self._turns += 1
        for strategy in _RUNNERS:
            self._last[strategy] = throws = play_turn(strategy, self._cup)
            if succeeds(strategy, throws[-1]):
                self._kniffels[strategy].append(self._turns)

    def summary(self) -> str:
        return ngettext(
            "Kniffels in {count} turn: keep nothing {nothing}, keep sixes {sixes}, "
            "keep the most {most}.",
            "Kniffels in {count} turns: keep nothing {nothing}, keep sixes {sixes}, "
            "keep the most {most}.",
            self._turns,
            nothing=len(self._kniffels[keep_nothing]),
            sixes=len(self._kniffels[keep_sixes]),
            most=len(self._kniffels[keep_the_most]),
        )

    def view(self) -> Content:
        labels = {name: translate(label) for name, (label, _meaning) in _PICTURES.items()}
        shown = self._lanes() if self._picture == "turns" else self._shares()
        return tag(
            "div.race",
            batch_buttons(_("One turn"), "play"),
            tag("div", shown, data_key=self._picture),
            self.status(),
            self.progress(_("Racing")),
            controls.row(
                controls.segments(_("Show"), "picture", labels, self._picture),
                controls.button(_("Reset"), "reset"),
            ),
        )

    def _lanes(self) -> Iterator[Content]:
        # A batch is uncovered in one sweep, once all of it has been played.
        turns = self._before_batch if self.due else self._turns
        runs = {strategy: Run(turns, kniffels) for strategy, kniffels in self._kniffels.items()}
        finish = finish_line(max(run.hits(turns) for run in runs.values()))
        lanes = (
            tag(
                "div.lane",
                tag("b", translate(_RUNNERS[strategy])),
                tag("span.value", _share(run)),
                tag("p.trail", None if self.due else self._trail(strategy), data_key=turns),
                lane(run, self._before_batch, finish),
            )
            for strategy, run in runs.items()
        )
        names = {translate(_RUNNERS[strategy]): run for strategy, run in runs.items()}
        yield with_table(lanes, walls_table(names))
        caption = paragraph(
            _("Underlined dice are kept. A tile is a turn, and a light is a Kniffel."),
            _("The ± is one standard error.") if turns else None,
            _("The walls show the last {limit} turns.", limit=WALL_TURNS)
            if turns > WALL_TURNS
            else None,
        )
        yield tag("p.caption", caption)

    def _trail(self, strategy: Strategy) -> Iterator[Content]:
        for roll, throw in enumerate(self._last[strategy], 1):
            kept = () if roll == ROLLS or succeeds(strategy, throw) else strategy(throw)
            held = tag("span.kept", unseen(_("Kept:")), dice.small(kept)) if kept else None
            yield tag("span", " → " if roll > 1 else None, held, dice.small(without(throw, kept)))

    def _shares(self) -> Content:
        chances: dict[Strategy, float] = {
            keep_nothing: 1 - (1 - 6 / 6**DICE) ** ROLLS,
            keep_sixes: (1 - (5 / 6) ** ROLLS) ** DICE,
            keep_the_most: float(probability(Box.KNIFFEL)),
        }
        names = {strategy: translate(name) for strategy, name in _RUNNERS.items()}
        runs = {name: Run(self._turns, self._kniffels[s]) for s, name in names.items()}
        caption = _(
            "A line is the share so far, from the tenth turn on. Its funnel reaches two standard "
            "errors either side of the exact chance."
        )
        return [funnels(runs, {names[s]: p for s, p in chances.items()}), tag("p.caption", caption)]


def _share(run: Run) -> str | None:
    if not run.turns:
        return None
    share = Estimate.of_share(run.hits(run.turns), run.turns)
    error = f" ± {numbers.percent(share.standard_error)}" if share.standard_error else ""
    return numbers.percent(share.value) + error
