"""A distribution over three states is a point of a triangle, whose corners are the states."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.activities.chains.crowd import Shares
from dicebook.activities.chains.diagram_picture import text_at
from dicebook.support.markup import tag
from dicebook.support.plot import data_table, glide, path, path_data, picture, shape, text
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import Html, _, listed, paragraph

CROWD_MARKS = "○□◇"
_CORNERS = (170 + 30j, 285 + 229j, 55 + 229j)
_NAME_OFFSETS = (-16j, 26j, 26j)
_TRIANGLE_HEIGHT = 262


def show(
    names: Sequence[str], trails: Sequence[Sequence[Shares]], resting: Sequence[Fraction] | None
) -> Html:
    """Each crowd at the end of its trail, and a cross for the stationary distribution."""
    now = [_point(trail[-1]) for trail in trails]
    marks = (
        shape("circle.crowd-0", r=7),
        shape("rect.crowd-1", x=-8, y=-8, width=16, height=16),
        path("crowd-2", "M", 0, -11, 11, 0, 0, 11, -11, 0, "Z"),
    )
    key = [_cross(244 + 50j), text(_("stationary"), 254, 54, "start")]
    return picture(
        _description(names, trails),
        _TRIANGLE_HEIGHT,
        path("all-shares", "M", _CORNERS, "Z"),
        path("between-crowds", "M", now, "Z"),
        (
            text_at(_("all in {state}", state=name), corner + offset)
            for name, corner, offset in zip(names, _CORNERS, _NAME_OFFSETS, strict=True)
        ),
        text(_("Step {number}", number=len(trails[0]) - 1), 4, 18, "start"),
        tag("g", [_cross(_point(resting)), key] if resting else None),
        (_trail(number, trail) for number, trail in enumerate(trails)),
        tag("g.crowd-marks", (glide(p.real, p.imag, m) for p, m in zip(now, marks, strict=True))),
        table=_table(names, trails),
    )


def _table(names: Sequence[str], trails: Sequence[Sequence[Shares]]) -> Html:
    rows = (
        (numbers.whole(step), start, *map(numbers.percent, shares))
        for step, crowds in enumerate(zip(*trails, strict=True))
        for start, shares in zip(names, crowds, strict=True)
    )
    states = (_("In {state}", state=name) for name in names)
    header = _("Step"), pgettext("where a chain starts", "Start"), *states
    return data_table(_("Each crowd's shares after each step."), header, rows)


def _point(shares: Sequence[float | Fraction]) -> complex:
    a, b, c = (float(share) * corner for share, corner in zip(shares, _CORNERS, strict=True))
    return a + b + c


def _trail(number: int, trail: Sequence[Shares]) -> Html:
    """Its last stretch appears only when the crowd has glided along it."""
    points = list(map(_point, trail))
    older, last = path_data(points[:-1]), path_data(points[-2:])
    return tag(
        f"g.crowd-trail.crowd-{number}",
        shape("polyline", points=older),
        shape("polyline.just-walked", points=last, pathLength=1, data_key=len(trail)),
    )


def _cross(point: complex) -> Html:
    return path("line", "M", point, "m -4 -4 8 8 m 0 -8 -8 8")


def _description(names: Sequence[str], trails: Sequence[Sequence[Shares]]) -> str:
    crowds = (
        _(
            "The crowd from {state} has the shares {shares}.",
            state=name,
            shares=listed(map(numbers.percent, trail[-1])),
        )
        for name, trail in zip(names, trails, strict=True)
    )
    return paragraph(_("A triangle with a state at each corner, and three crowds in it."), *crowds)
