"""A walker under the Metropolis rule, whose visits pile up into the target."""

import random
from collections import deque
from fractions import Fraction
from typing import NamedTuple

from dicebook.activities.framework import controls
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.chains.metropolis import TARGETS, TOTALS, jumps
from dicebook.support import plot
from dicebook.support.arguments import checked_seed, chosen_word
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _, paragraph, translate

_STRIDES = range(1, 11)
_STEPS_SHOWN, _PITCH = 30, 4.4
_PILE_HEIGHT = 170
_TRAIL_TOP = _PILE_HEIGHT + 14
_HEADROOM = 1.6


class _Step(NamedTuple):
    """From one place, with the proposal of another and the chance that it had."""

    start: int
    proposed: int
    chance: Fraction
    is_accepted: bool

    @property
    def end(self) -> int:
        return self.proposed if self.is_accepted else self.start


class MetropolisWalker(Experiment):
    """A walker on the totals from 2 to 12, who proposes jumps of up to `stride`, from 1 to 10.

    Its `landscape` gives the weights: "dice", "hills" or "islands".
    """

    title = N_("A walker builds the target")

    def __init__(self, landscape: str = "dice", stride: int = 1, seed: int | None = None) -> None:
        self._landscape = chosen_word(landscape, TARGETS, _("Weights"))
        self._random = random.Random(seed := checked_seed(seed))
        self.do_stride(stride)
        super().__init__(self.message, landscape=self._landscape, stride=self._stride, seed=seed)

    def settings(self) -> Settings:
        return {"landscape": self._landscape, "stride": str(self._stride)}

    def do_walk(self, steps: object) -> None:
        self.start_batch(steps, _("Steps"))

    def do_landscape(self, landscape: object) -> None:
        self._landscape = chosen_word(landscape, TARGETS, _("Weights"))
        self.do_restart(None)

    def do_stride(self, stride: object) -> None:
        self._stride = read_whole(stride, _("Longest jump"), _STRIDES[0], _STRIDES[-1])
        self.do_restart(None)

    def do_restart(self, _value: object) -> None:
        self._target = TARGETS[self._landscape]
        self._visits = [0] * len(TOTALS)
        self._trail: deque[_Step] = deque(maxlen=_STEPS_SHOWN)
        self.due = self._place = self._moves = 0
        self.message = self.summary()

    def trial(self) -> None:
        proposed = self._place + self._random.choice(jumps(self._stride))
        chance = self._target.acceptance(self._place, proposed)
        step = _Step(self._place, proposed, chance, self._random.random() < float(chance))
        self._trail.appendleft(step)
        self._place = step.end
        self._visits[step.end] += 1
        self._moves += step.is_accepted

    def summary(self) -> str:
        if not self._trail:
            return _("The walker stands at {total}. Take a step.", total=TOTALS[self._place])
        step = self._trail[0]
        here, there = TOTALS[0] + step.start, TOTALS[0] + step.proposed
        return paragraph(
            _(
                "At {here}, the walker proposed {there}, which is accepted with chance {chance}.",
                here=here,
                there=numbers.significant(there),
                chance=str(step.chance),
            ),
            _("It moved.") if step.is_accepted else _("It stayed, and that counts as a visit."),
        )

    def view(self) -> Content:
        steps = sum(self._visits)
        shares = [visits / max(steps, 1) for visits in self._visits]
        names = {key: translate(target.name) for key, target in TARGETS.items()}
        measures = {
            _("accepted"): self._moves / max(steps, 1),
            _("misplaced"): self._target.misplaced(shares),
        }
        shown = {name: numbers.percent(s, 0) if steps else "?" for name, s in measures.items()}
        settings = [
            controls.segments(_("Weights"), "landscape", names, self._landscape),
            controls.slider(_("Longest jump"), "stride", self._stride, _STRIDES),
            big_numbers({_("steps"): steps, **shown}),
            controls.row(controls.button(_("Start again"), "restart")),
        ]
        buttons = batch_buttons(_("Step"), "walk")
        return [
            tag("div.walker", buttons, self._picture(shares), tag("div.settings", settings)),
            self.progress(_("Walking")),
            self.status(),
        ]

    def _picture(self, shares: list[float]) -> Html:
        chances = self._target.chances
        axes = plot.Plot(
            _("Where the walker stands"),
            (TOTALS[0] - 1.2, TOTALS[-1] + 1.2),
            _("Share of the visits"),
            (0, max(_HEADROOM * max(chances), *shares)),
            height=_PILE_HEIGHT,
            x_ticks=TOTALS,
        )
        table = plot.data_table(
            _("The walker's visits, and their target."),
            (_("Total"), _("Weight"), _("Target share"), _("Share of the visits")),
            (
                (total, weight, numbers.percent(chance, 1), numbers.percent(share, 1))
                for total, weight, chance, share in zip(
                    TOTALS, self._target.weights, chances, shares, strict=True
                )
            ),
        )
        description = _(
            "Columns of visits inside the outlines of the target, and below them the walker's "
            "latest steps. It stands at {total}. Totals visited: {visited} of {totals}.",
            total=TOTALS[self._place],
            visited=sum(map(bool, shares)),
            totals=len(TOTALS),
        )
        return plot.picture(
            description,
            round(_TRAIL_TOP + _STEPS_SHOWN * _PITCH + 8),
            axes.axes(),
            axes.columns(dict(zip(TOTALS, shares, strict=True)), "solid.visits", 0.6),
            axes.columns(dict(zip(TOTALS, chances, strict=True)), "line.aim"),
            self._trail_picture(axes),
            table=table,
        )

    def _trail_picture(self, axes: plot.Plot) -> Content:
        """The walker on top, and its past below. A cross is a proposal that was refused."""

        def point(place: int, age: int) -> complex:
            # All proposals beyond an end are drawn just beyond it.
            total = TOTALS[0] + min(max(place, -1), len(TOTALS))
            return complex(axes.x(total), _TRAIL_TOP + age * _PITCH)

        places = [self._place, *(step.start for step in self._trail)]
        crosses = (
            ("M", point(step.proposed, age), "m", -2, -2, "l", 4, 4, "m", 0, -4, "l", -4, 4)
            for age, step in enumerate(self._trail)
            if not step.is_accepted
        )
        lanes = (("M", point(place, 0), "v", _STEPS_SHOWN * _PITCH) for place in range(len(TOTALS)))
        middle = _TRAIL_TOP + _STEPS_SHOWN * _PITCH / 2
        return tag(
            "g",
            plot.path("grid", lanes),
            plot.text(_("Steps ago"), -middle, 11, transform="rotate(-90)"),
            (
                plot.text(age, axes.left - 8, _TRAIL_TOP + age * _PITCH + 4, "end")
                for age in range(0, _STEPS_SHOWN + 1, 10)
            ),
            plot.path("refused", crosses),
            plot.path("footsteps", "M", (point(place, age) for age, place in enumerate(places))),
            plot.glide(point(self._place, 0).real, _TRAIL_TOP, plot.shape("circle.pawn", r=6)),
        )
