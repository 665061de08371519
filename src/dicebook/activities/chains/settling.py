"""Three crowds start in the three states of a chain that the reader edits. Do they meet?"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from dicebook.activities.chains import crowd, diagram_picture, triangle
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import Pause, Work
from dicebook.chains.diagram import lay_out
from dicebook.chains.reach import reachable
from dicebook.support.arguments import chosen_word, one_of
from dicebook.support.markup import Content, grid, tag
from dicebook.support.plot import data_table
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, listed, ngettext, paragraph, translate

_STATES, _SIDES = range(3), 6
_MOST_STEPS, _STEPS_A_RUN, _STEP_MILLISECONDS = 60, 10, 750
# Each example's label and, for each state, the state that each face of its die leads to.
_EXAMPLES: dict[str, tuple[str, tuple[int, ...]]] = {
    "mixer": (N_("Mixer"), (0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 0)),
    "sticky": (N_("Sticky"), (0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 2, 2, 2, 2, 2, 2, 1)),
    "cycle": (N_("Cycle"), (1,) * 6 + (2,) * 6 + (0,) * 6),
    "traps": (N_("Traps"), (0,) * 6 + (1, 1, 1, 0, 2, 2) + (2,) * 6),
}

Rows = Sequence[tuple[Fraction, ...]]


class SettlingChain(Activity):
    """A chain of three states to edit, and the paths of its distribution from each start.

    It begins as the `example` "mixer", "sticky", "cycle" or "traps".
    """

    title = N_("Does the start matter?")

    def __init__(self, example: str = "mixer") -> None:
        example = chosen_word(example, _EXAMPLES, "example")
        _label, self._faces = _EXAMPLES[example]
        self._steps = self._run_to = 0
        super().__init__(self._summary(), example=example)

    def settings(self) -> Settings:
        return {"faces": "".join(str(state + 1) for state in self._faces)}

    def set_faces(self, states: str) -> None:
        """The state, counted from 1, that each face of each die leads to."""
        if len(states) != len(self._faces):
            raise Refusal(_("Each face of the three dice needs a state."))
        self._faces = tuple(read_whole(state, _("Face"), 1, len(_STATES)) - 1 for state in states)
        self._go_to(0)

    def do_step(self, _value: object) -> None:
        self._go_to(min(self._steps + 1, _MOST_STEPS))

    def do_run(self, _value: object) -> None:
        self.do_step(None)
        self._run_to = min(self._steps + _STEPS_A_RUN - 1, _MOST_STEPS)
        self.message = _("The crowds are moving.") if self._running else self.message

    def do_stop(self, _value: object) -> None:
        self._go_to(self._steps)

    def do_restart(self, _value: object) -> None:
        self._go_to(0)

    def do_example(self, name: object) -> None:
        _label, self._faces = one_of(name, _EXAMPLES, _("Examples"))
        self._go_to(0)

    def do_face(self, place: object) -> None:
        """Make a face, counted from 0 over all three dice, lead to the next state."""
        place = read_whole(place, _("Face"), 0, len(self._faces) - 1)
        faces = list(self._faces)
        faces[place] = (faces[place] + 1) % len(_STATES)
        self._faces = tuple(faces)
        self._go_to(self._steps)
        self.message = paragraph(self._face_sentence(place), self.message)

    def work(self) -> Work:
        while self._running:
            yield Pause(_STEP_MILLISECONDS)
            self._steps += 1
            if not self._running:
                self.message = self._summary()

    def view(self) -> Content:
        names, trails, more = _names(), self._trails(), self._steps < _MOST_STEPS
        resting = _stationary(self._rows) if self._steps else None
        run = controls.button(_("Run {count} steps", count=_STEPS_A_RUN), "run", allowed=more)
        watching = [
            triangle.show(names, trails, resting),
            controls.row(
                controls.main_button(pgettext("a button", "Step"), "step", allowed=more),
                controls.button(_("Stop"), "stop") if self._running else run,
                controls.button(_("Restart"), "restart", allowed=self._steps > 0),
            ),
            self.status(),
        ]
        chosen = next((name for name in _EXAMPLES if _EXAMPLES[name][1] == self._faces), None)
        labels = {name: translate(label) for name, (label, _faces) in _EXAMPLES.items()}
        editing = [
            controls.segments(_("Examples"), "example", labels, chosen),
            tag("p.hint", _("Each state has its own die. Tap a face to change where it leads.")),
            [self._die(state) for state in _STATES],
        ]
        shares = (
            (f"{mark} {name}", *map(numbers.percent, trail[-1]))
            for mark, name, trail in zip(triangle.CROWD_MARKS, names, trails, strict=True)
        )
        header = (
            pgettext("where a chain starts", "Start"),
            *(_("In {state}", state=name) for name in names),
        )
        now = grid(header, shares, _("Where each crowd is now"))
        parts = (watching, editing, self._diagram(), now)
        return tag("div.settling", (tag("div", part) for part in parts))

    @property
    def _running(self) -> bool:
        return self._steps < self._run_to

    @property
    def _rows(self) -> Rows:
        dice = (self._faces[_SIDES * state : _SIDES * (state + 1)] for state in _STATES)
        return [tuple(Fraction(die.count(j), _SIDES) for j in _STATES) for die in dice]

    def _go_to(self, steps: int) -> None:
        self._steps = self._run_to = steps
        self.message = self._summary()

    def _trails(self) -> list[list[crowd.Shares]]:
        """For each start, the distribution after each step so far."""
        starts = ([float(i == j) for j in _STATES] for i in _STATES)
        return [crowd.follow(start, self._rows, self._steps) for start in starts]

    def _summary(self) -> str:
        if not self._steps:
            return _("Three crowds stand in three different states. Will they meet?")
        pairs = combinations((trail[-1] for trail in self._trails()), 2)
        gap = max(abs(a - b) for one, other in pairs for a, b in zip(one, other, strict=True))
        apart = ngettext(
            "After {count} step, their shares differ by up to {gap} percentage points.",
            "After {count} steps, their shares differ by up to {gap} percentage points.",
            self._steps,
            gap=numbers.decimal(100 * gap, 1),
        )
        return paragraph(_fate(self._rows), apart)

    def _die(self, state: int) -> Content:
        names = _names()
        faces = (
            controls.button(
                names[self._faces[place]],
                "face",
                place,
                kind=f"button.leads-to-{self._faces[place]}",
                aria_label=self._face_sentence(place),
            )
            for place in range(_SIDES * state, _SIDES * (state + 1))
        )
        return tag("div.state-die", tag("span", f"{names[state]} →", aria_hidden=True), faces)

    def _face_sentence(self, place: int) -> str:
        state, face = divmod(place, _SIDES)
        return _(
            "From {state}, a {face} leads to {target}.",
            state=_names()[state],
            face=face + 1,
            target=_names()[self._faces[place]],
        )

    def _diagram(self) -> Content:
        names, diagram = _names(), lay_out(self._rows, ring=True)
        moves = listed(
            _("{state} to {target}: {chance}", state=names[i], target=names[j], chance=arrow.label)
            for (i, j), arrow in diagram.arrows.items()
        )
        letters = (
            diagram_picture.text_at(name, centre + 6j)
            for name, centre in zip(names, diagram.centres, strict=True)
        )
        description = _("The chain's state diagram. {moves}", moves=moves)
        table = data_table(
            _("The arrows between the states {states}.", states=listed(names)),
            (_("From"), _("To"), pgettext("a probability", "Chance")),
            ((names[i], names[j], arrow.label) for (i, j), arrow in diagram.arrows.items()),
        )
        inside = tag("g.state-names", letters)
        return diagram_picture.show(diagram, description, inside=inside, table=table)


def _names() -> tuple[str, str, str]:
    return pgettext("a state", "A"), pgettext("a state", "B"), pgettext("a state", "C")


def _stationary(rows: Rows) -> list[Fraction] | None:
    """By Cramer's rule, from the minors of I − T. They all vanish unless there is just one."""
    minors = [
        (1 - rows[j][j]) * (1 - rows[k][k]) - rows[j][k] * rows[k][j]
        for j, k in ((1, 2), (0, 2), (0, 1))
    ]
    return [minor / sum(minors) for minor in minors] if any(minors) else None


def _fate(rows: Rows) -> str:
    """Crowds meet if any two walkers, each moving by the chain, can be in one state at once."""
    resting = _stationary(rows)
    if resting is None:
        return _("The crowds never all meet: the chain has separate traps.")
    pairs = [(i, j) for i in _STATES for j in _STATES]
    together = {pairs.index((state, state)) for state in _STATES}
    both = [tuple(rows[i][k] * rows[j][m] for k, m in pairs) for i, j in pairs]
    if any(onward.isdisjoint(together) for onward in reachable(both)):
        return _("The crowds never all meet: they go round and round.")
    return _("The crowds close in on the shares {shares}.", shares=listed(map(str, resting)))
