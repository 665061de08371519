"""Convolution as a picture: slice a total by the next box's score, shift the slices, stack them."""

from collections import defaultdict
from collections.abc import Iterator

from dicebook.activities.chance.chased_boxes import ORDERS, points_in, total_of
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.work import Pause, Work
from dicebook.distribution import Distribution
from dicebook.kniffel.boxes import UPPER, Box
from dicebook.support.arguments import one_of
from dicebook.support.markup import Content, big_numbers
from dicebook.support.plot import Plot, Steps, data_table, glide, path, shape, text
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, Html, _, paragraph

# Higher totals are too rare to show as a column.
_POINTS_SHOWN = (-1, 84)
_STACK_HEIGHT = 276
# The pile leaves room for the slices to lift apart, and for the rulers above them.
_HEADROOM = 1.55
_LEAST_LANE, _LANE_GAP = 13, 3
_RULER_TOP, _RULER_GAP = 22, 24
_DROP = Pause(1100)


class BoxStack(Activity):
    """Adds up the upper boxes of a player who names a face and chases it for three rolls."""

    title = N_("Stack the boxes")

    def __init__(self) -> None:
        self._start(UPPER[::-1])
        super().__init__(self.message)

    def _start(self, order: tuple[Box, ...]) -> None:
        self._order, self._added, self._sliced = order, 1, False
        self._peak = _peak(self._total)
        self.message = _(
            "This is {box} alone. What will another box do to the spread?", box=order[0].label
        )

    @property
    def _boxes(self) -> tuple[Box, ...]:
        return self._order[: self._added]

    @property
    def _total(self) -> Distribution[float]:
        return total_of(self._boxes)

    def settings(self) -> Settings:
        return {"first": self._order[0].value}

    def do_first(self, box: object) -> None:
        self._start(one_of(box, ORDERS, _("Start with")))

    def do_step(self, _value: object) -> None:
        if self._added == len(UPPER):
            self._start(self._order)
            return
        box, before = self._order[self._added], self._total
        self._peak, self._sliced = _peak(before), not self._sliced
        if self._sliced:
            self.message = _(
                "One slice for each score in {box}: as thick as its chance, and moved right by "
                "its points.",
                box=box.label,
            )
            return
        self._added += 1
        self.message = paragraph(
            _(
                "A box with standard deviation {own} took the total's from {before} to {after}.",
                own=numbers.decimal(points_in(box).standard_deviation, 2),
                before=numbers.decimal(before.standard_deviation, 2),
                after=numbers.decimal(self._total.standard_deviation, 2),
            ),
            _("That was the last box.") if self._added == len(UPPER) else None,
        )

    def work(self) -> Work:
        # The slices land at the old scale, so that no chance seems to be gained or lost.
        if self._peak != _peak(self._total):
            yield _DROP
            self._peak = _peak(self._total)

    def view(self) -> Content:
        total = self._total
        plot = Plot(
            _("Points in {count} of the upper boxes", count=self._added + self._sliced),
            _POINTS_SHOWN,
            pgettext("a probability", "Chance"),
            (0, _HEADROOM * self._peak),
            _STACK_HEIGHT,
            y_ticks=() if self._sliced else (0, round(self._peak, 2)),
        )
        orders = {name: order[0].label for name, order in ORDERS.items()}
        return [
            plot.show(
                self._description(), self._slices(plot), self._rulers(plot), table=self._table(plot)
            ),
            controls.row(controls.main_button(self._next_step(), "step")),
            self.status(),
            big_numbers(
                {
                    _("mean"): numbers.decimal(total.mean, 1),
                    _("variance"): numbers.decimal(total.variance, 1),
                    _("standard deviation"): numbers.decimal(total.standard_deviation, 2),
                }
            ),
            controls.segments(_("Start with"), "first", orders, self._order[0].value),
        ]

    def _table(self, plot: Plot) -> Html:
        *earlier, box = self._order[: self._added + self._sliced]
        before, own = total_of(tuple(earlier)), points_in(box)
        slices = own if self._sliced else {}
        rows = (
            (
                total,
                *(numbers.percent(p * before.get(total - n, 0)) for n, p in slices.items()),
                numbers.percent(chance),
            )
            for total, chance in total_of((*earlier, box)).items()
            if total < _POINTS_SHOWN[1]
        )
        names = (_("Slice +{points}", points=points) for points in slices)
        header = plot.x_label, *names, plot.y_label
        return data_table(_("The chance of each total in the picture."), header, rows)

    def _next_step(self) -> str:
        if self._added == len(UPPER):
            return _("Start again")
        return (
            _("Stack them") if self._sliced else _("Add {box}", box=self._order[self._added].label)
        )

    def _description(self) -> str:
        if self._sliced:
            return _(
                "The total so far in six slices, one above the other. Each lies further right "
                "than the one below, by this many points: {points}.",
                points=self._order[self._added].face,
            )
        return _(
            "The chance of each total, highest at {mode}. Its standard deviation is {spread}. "
            "Those of its boxes add up to {added}.",
            mode=self._total.mode,
            spread=numbers.decimal(self._total.standard_deviation, 1),
            added=numbers.decimal(self._added_spreads(), 1),
        )

    def _added_spreads(self) -> float:
        return sum(points_in(box).standard_deviation for box in self._boxes)

    def _slices(self, plot: Plot) -> Iterator[Content]:
        """The newest box's slices. They keep their keys as they drop, and so they glide."""
        *earlier, box = self._order[: self._added + self._sliced]
        before, floor = total_of(tuple(earlier)), plot.y(0)
        scale = (floor - plot.y(self._peak)) / self._peak
        below: dict[int, float] = defaultdict(float)
        lane, cut = floor, floor
        for place, (points, chance) in enumerate(points_in(box).items()):
            steps: list[Steps] = []
            for value, share in before.items():
                if value + points < _POINTS_SHOWN[1]:
                    height = scale * chance * share
                    base = 0.0 if self._sliced else below[value + points]
                    steps += ["M", plot.x(value), -base, "V", -base - height]
                    below[value + points] += height
            shift = plot.x(points) - plot.x(0)
            columns = path("slice.odd" if earlier and place % 2 else "slice", steps)
            label = self._lane(plot, points, chance) if self._sliced else None
            thickness = scale * chance * self._peak
            yield shape(
                "g.lifted" if earlier else "g",
                glide(shift, lane if self._sliced else floor, columns, label),
                style=f"--cut:{round(cut)}px;--lane:{round(lane)}px",
                data_key=f"{self._order[0].value}-{box.value}-{place}",
            )
            lane, cut = lane - max(_LEAST_LANE, thickness + _LANE_GAP), cut - thickness

    @staticmethod
    def _lane(plot: Plot, points: int, chance: float) -> Content:
        """A slice's floor and label, as seen from the slice after its shift."""
        shift = plot.x(points) - plot.x(0)
        left, right = (plot.x(end) - shift for end in _POINTS_SHOWN)
        label = _("+{points} ({chance})", points=points, chance=numbers.percent(chance, 0))
        return shape(
            "g.slice-label", path("grid", "M", left, 0, "H", right), text(label, right, -2, "end")
        )

    def _rulers(self, plot: Plot) -> Iterator[Content]:
        mean = self._total.mean
        rulers = (
            ("line", self._total.standard_deviation, _("mean ± standard deviation")),
            ("dashed", self._added_spreads(), _("if standard deviations added")),
        )
        for line, (kind, spread, label) in enumerate(rulers):
            left, right = plot.x(max(mean - spread, _POINTS_SHOWN[0])), plot.x(mean + spread)
            y = _RULER_TOP + line * _RULER_GAP
            ends = ("M", left, y - 3, "v", 6, "M", right, y - 3, "v", 6)
            yield path(f"{kind}.ruler", "M", left, y, "H", right, ends)
            yield glide(left, y - 6, text(label, 0, 0, "start"), key=kind)


def _peak(total: Distribution[float]) -> float:
    return total[total.mode]
