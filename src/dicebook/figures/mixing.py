"""How fast a walker under the Metropolis rule forgets its start."""

import numpy as np

from dicebook.chains.metropolis import TARGETS
from dicebook.figures.picture import GREEN, GREY, INK, ORANGE, Axes, Data, Picture, log_x_axis
from dicebook.wording import numbers
from dicebook.wording.sentences import _, all_of, translate

_STEPS, _NEAR = 10_000, 0.01
_WALKS = (("dice", 1), ("hills", 1), ("hills", 6), ("islands", 1))
_STYLES = (("-", GREEN), ("-", ORANGE), ("--", ORANGE), (":", INK))


def _misplaced(landscape: str, stride: int) -> list[float]:
    """At the start and after each step."""
    target = TARGETS[landscape]
    matrix = np.array(target.rows(stride), dtype=float)
    crowd, found = np.eye(len(matrix))[0], []
    for _step in range(_STEPS + 1):
        found.append(target.misplaced(crowd.tolist()))
        crowd = crowd @ matrix
    return found


def mixing_curves() -> Picture:
    """The share of a crowd of walkers that is out of place, step by step, for four walks.

    >>> print(mixing_curves().alt)
    Four falling curves... 50%.
    """
    curves = {
        _(
            "{weights}, longest jump {stride}",
            weights=translate(TARGETS[landscape].name),
            stride=stride,
        ): _misplaced(landscape, stride)
        for landscape, stride in _WALKS
    }
    *mixing, stuck = curves.values()
    needed = all_of(numbers.whole(sum(share >= _NEAR for share in curve)) for curve in mixing)

    def draw(axes: Axes) -> None:
        for (label, curve), (style, color) in zip(curves.items(), _STYLES, strict=True):
            width = 3.2 if (style, color) == _STYLES[0] else 1.8
            percents = 100 * np.array(curve[1:])
            axes.plot(range(1, _STEPS + 1), percents, style, color=color, lw=width, label=label)
        axes.grid(axis="y", color=GREY, alpha=0.2)
        log_x_axis(axes, _("Steps"), (1, _STEPS), (1, 10, 100, 1000, _STEPS))
        axes.set(ylabel=_("Misplaced (%)"), ylim=(0, 100), yticks=(0, 25, 50, 75, 100))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), fontsize=10)

    def data() -> Data:
        steps = [factor * 10**power for power in range(4) for factor in (1, 2, 5)] + [_STEPS]
        rows = ((n, *(numbers.percent(curve[n], 1) for curve in curves.values())) for n in steps)
        return _("The misplaced share after some of the steps."), (_("Steps"), *curves), rows

    return Picture(
        draw,
        _(
            "A crowd of walkers who all start at the left end. The first three walks leave less "
            "than {near} of it misplaced after {steps} steps. The last never does. Each mark on "
            "the lower axis is ten times the one before.",
            near=numbers.percent(_NEAR, 0),
            steps=needed,
        ),
        _(
            "Four falling curves. Three reach the bottom, after about {steps} steps. The fourth "
            "levels off at {share}.",
            steps=needed,
            share=numbers.percent(stuck[-1], 0),
        ),
        height=4.2,
        data=data,
    )
