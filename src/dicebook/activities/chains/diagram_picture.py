"""A state diagram in SVG, and the crowd on it."""

from cmath import rect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import pi, sqrt

from dicebook.activities.chains.crowd import SIZE
from dicebook.chains.diagram import WIDTH, Arrow, Diagram, shortened
from dicebook.support.markup import Content, tag
from dicebook.support.plot import path, path_data, picture, shape, text
from dicebook.wording.sentences import Html

_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_LETTER_WIDTH = 6.4
_ROOMY_STATES = 6
_STREAM_MILLISECONDS = 600


def show(
    diagram: Diagram,
    description: str,
    captions: Sequence[tuple[str, str]] = (),
    inside: Content = None,
    into: int | None = None,
    *,
    table: Html,
) -> Html:
    """The diagram with a name and a number for each state. The arrows `into` one stand out."""
    lines = [at.imag + dy for at in diagram.captions for dy in (-12, 20)] if captions else []
    top, bottom = min([diagram.top, *lines]), max([diagram.bottom, *lines])
    letters = int(WIDTH / len(diagram.centres) / _LETTER_WIDTH)
    arrows = (
        tag(
            "g.arrow.chosen" if target == into else "g.arrow",
            path("shaft", "M", arrow.curve[0], "C", arrow.curve[1:]),
            path("head", "M", arrow.head, "Z"),
        )
        for (_source, target), arrow in diagram.arrows.items()
    )
    parts = [
        tag("g", arrows),
        (shape("circle.state", cx=c.real, cy=c.imag, r=diagram.radius) for c in diagram.centres),
        tag("g.arrow-labels", map(_label, diagram.arrows.values())),
        (
            tag(
                "g.state-caption" if len(captions) <= _ROOMY_STATES else "g.state-caption.tight",
                text_at(shortened(name, letters), at),
                text_at(number, at + 15j),
            )
            for (name, number), at in zip(captions, diagram.captions, strict=False)
        ),
        inside,
    ]
    shifted = tag("g", parts, transform=f"translate(0 {round(-top)})")
    return picture(description, round(bottom - top), shifted, table=table)


def crowd_at_rest(diagram: Diagram, counts: Sequence[int]) -> Html:
    """So many dots in each state."""
    seats = (_seat(diagram, state, k) for state, count in enumerate(counts) for k in range(count))
    return _crowd(diagram, path("sitting", (f"M {seat} h 0.1" for seat in seats)), key="still")


def crowd_in_motion(diagram: Diagram, flows: Sequence[Sequence[int]], key: object) -> Html:
    """Dots that travel along the arrows, so many on each. A new `key` sets them off again."""
    return _crowd(diagram, _journeys(diagram, flows), key)


def text_at(words: str, point: complex) -> Html:
    return text(words, point.real, point.imag)


def _label(arrow: Arrow) -> Content:
    """A chance, on a patch that hides the line behind it."""
    width = _LETTER_WIDTH * len(arrow.label)
    x, y = arrow.label_at.real, arrow.label_at.imag
    return [
        shape("rect", x=x - width / 2, y=y - 5, width=width, height=10),
        text(arrow.label, x, y + 3.5),
    ]


def _journeys(diagram: Diagram, flows: Sequence[Sequence[int]]) -> Iterator[Html]:
    """A dot is the first dash of its path, which therefore runs backwards from its new seat."""
    left, taken = [0] * len(flows), [0] * len(flows)
    # Those who stay have the inner seats, before and after.
    for i, j in sorted(diagram.arrows, key=lambda move: move[0] != move[1]):
        end, *curve = reversed(diagram.arrows[i, j].curve)
        trapped = i == j and sum(source == i for source, _target in diagram.arrows) == 1
        way_back = path_data([end, "C", curve])
        for k in range(flows[i][j]):
            new_seat = _seat(diagram, j, taken[j])
            if trapped:
                yield path("sitting", f"M {new_seat} h 0.1")
            else:
                steps = f"M {new_seat} {way_back} L {_seat(diagram, i, left[i])}"
                delay = f"animation-delay:{_STREAM_MILLISECONDS * k // flows[i][j]}ms"
                yield path("staying" if i == j else "leaving", steps, pathLength=1, style=delay)
            left[i] += 1
            taken[j] += 1


def _crowd(diagram: Diagram, dots: Content, key: object) -> Html:
    return shape("g.chain-crowd", dots, stroke_width=0.145 * diagram.radius, data_key=key)


def _seat(diagram: Diagram, state: int, number: int) -> str:
    return _seat_in(diagram.centres[state], diagram.radius, number)


@lru_cache(maxsize=1024)
def _seat_in(centre: complex, radius: float, number: int) -> str:
    """Seats spiral outwards as a sunflower's seeds do, so a crowd's area shows its size."""
    distance = 0.88 * radius * sqrt((number + 0.5) / SIZE)
    return path_data([centre + rect(distance, number * _GOLDEN_ANGLE)])
