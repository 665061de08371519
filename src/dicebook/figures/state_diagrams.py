"""State diagrams: of the Kniffel chain, and of the reader's own."""

from dicebook.chains.counting import matching_rows
from dicebook.chains.diagram import WIDTH, along, lay_out, read_small, shortened
from dicebook.figures import picture
from dicebook.figures.picture import CENTRED, GREEN, INK, ORANGE, PALE, Axes, Data, Picture
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _, all_of, listed

_INCHES_A_UNIT = 4.9 / WIDTH
_SAMPLES = 40


def chain_diagram(chain: object = None) -> Picture:
    """The states of a chain, and an arrow for each step.

    `chain` is a `chains.MarkovChain` of up to 8 states, or its matrix; None is the Kniffel chain.

    >>> print(chain_diagram({"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 1}}).alt)
    A state diagram. ... dry to dry: 0.8, dry to wet: 0.2, wet to dry: 1.
    """
    given = read_small(matching_rows(), range(1, 6)) if chain is None else read_small(chain)
    names, diagram = [str(state) for state in given.states], lay_out(given.rows)

    def draw(axes: Axes) -> None:
        from matplotlib.patches import Circle

        for (i, j), arrow in diagram.arrows.items():
            color = ORANGE if i == j else GREEN
            line = [along(arrow.curve, k / _SAMPLES) for k in range(_SAMPLES + 1)]
            axes.plot([p.real for p in line], [p.imag for p in line], color=color, lw=1.2)
            axes.fill([p.real for p in arrow.head], [p.imag for p in arrow.head], color=color)
            picture.on_white(axes, arrow.label_at.real, arrow.label_at.imag, arrow.label)
        for i, (name, centre) in enumerate(zip(names, diagram.centres, strict=True)):
            absorbing, at = given.rows[i][i] == 1, (centre.real, centre.imag)
            axes.add_patch(Circle(at, diagram.radius, fc=GREEN if absorbing else PALE, ec=GREEN))
            words, size = _fit(name, diagram.radius)
            color = "white" if absorbing else INK
            axes.text(*at, words, CENTRED, size=size, color=color)
        for text in axes.texts:
            text.set_parse_math(False)  # a name may have dollar signs in it
        axes.set(xlim=(0, WIDTH), ylim=(diagram.bottom + 4, diagram.top - 4), aspect="equal")
        axes.set(xticks=[], xlabel=_("States, and the chance of each step"))
        axes.spines["bottom"].set_visible(False)
        picture.only_x_axis(axes)

    moves = listed(
        _("{state} to {target}: {chance}", state=names[i], target=names[j], chance=arrow.label)
        for (i, j), arrow in diagram.arrows.items()
    )

    def data() -> Data:
        rows = ((names[i], names[j], arrow.label) for (i, j), arrow in diagram.arrows.items())
        header = _("From"), _("To"), pgettext("a probability", "Chance")
        return _("The arrows between the states {states}.", states=listed(names)), header, rows

    return Picture(
        draw,
        _("Each arrow is one step. The chances on the arrows that leave a state add up to 1."),
        _("A state diagram. Its arrows and their chances are {moves}.", moves=moves),
        height=round((diagram.bottom - diagram.top) * _INCHES_A_UNIT + 0.45, 1),
        data=data,
    )


def state_diagram() -> Picture:
    """The five states, and the chance of each move.

    >>> print(state_diagram().alt)
    Five circles ... 5/54, 5/9, 25/36, 5/6 and 1.
    """
    diagram = chain_diagram()

    def draw(axes: Axes) -> None:
        diagram.draw(axes)
        axes.set_xlabel(_("State: size of the largest group"))

    return Picture(
        draw,
        _(
            "The chain. Each arrow is one roll, labelled with its chance; a loop means no "
            "progress. No arrow points left, and none leaves state 5."
        ),
        _(
            "Five circles in a row, one for each state. Each has a loop to itself and an arrow to "
            "every higher state. The loops have the chances {chances}.",
            chances=all_of(str(row[state]) for state, row in enumerate(matching_rows())),
        ),
        diagram.height,
        data=diagram.data,
    )


def _fit(name: str, radius: float) -> tuple[str, float]:
    """A name on up to two lines, and the size of type at which it fits its circle."""
    lines = [shortened(line, round(radius / 2.6)) for line in name.split(maxsplit=1)]
    longest = max(map(len, lines), default=1)
    return "\n".join(lines), min(13 if len(lines) == 1 else 10, 2.9 * radius / longest)
