"""A crowd flows along the arrows of a chain's diagram, one step at a time."""

from collections.abc import Hashable, Iterable

from dicebook.activities.chains import crowd, diagram_picture
from dicebook.activities.chains.stepper_words import KniffelWords, Words
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.chains.counting import matching_rows
from dicebook.chains.diagram import lay_out, read_small, written
from dicebook.support.markup import Content, grid, tag
from dicebook.support.plot import data_table
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, listed

_LAST_STEP = 30


class ChainStepper(Activity):
    """A crowd on a state diagram, and the sum of products that gave the share of one state.

    It shows the Kniffel chain, or any `chain` of up to 8 states whose chances are plain numbers:
    a `chains.MarkovChain`, or its matrix. `states` names the states, and `start` is the one in
    which the crowd begins, or a chance for each.

    >>> stepper = ChainStepper([[0.8, 0.2], [0.6, 0.4]], ["dry", "wet"], start="wet")
    >>> stepper.act("step", 1)
    >>> stepper.message
    'After 1 step, the likeliest state is dry, with 60.0%.'
    """

    title = N_("Step the distribution")

    def __init__(
        self,
        chain: object = None,
        states: Iterable[Hashable] | None = None,
        start: Hashable | Iterable[object] | None = None,
    ) -> None:
        kniffel = chain is None and states is None and start is None
        if chain is None:
            chain, states = matching_rows(), range(1, 6) if states is None else states
        given = read_small(chain, states, start)
        if not given.in_fractions:
            raise Refusal(_("A crowd needs chances that are plain numbers, not symbols or roots."))
        names = [str(state) for state in given.states]
        if len(set(names)) < len(names):
            raise Refusal(_("Two states have the same name: {names}.", names=listed(names)))
        self._words = KniffelWords(names) if kniffel else Words(names)
        self._diagram, self._labels = lay_out(given.rows), written(given.rows)
        self._rows = [list(map(float, row)) for row in given.rows]
        self._shares = crowd.follow(list(map(float, given.start)), self._rows, _LAST_STEP)
        self._counts, self._flows = [crowd.apportion(self._shares[0])], []
        for shares in self._shares[1:]:
            self._flows.append(flows := crowd.move(self._counts[-1], self._rows, shares))
            self._counts.append([sum(column) for column in zip(*flows, strict=True)])
        self._steps, self._explained, self._flowing = 0, len(names) - 1, False
        own = {
            "chain": [list(map(str, row)) for row in given.rows],
            "states": names,
            "start": list(map(str, given.start)),
        }
        super().__init__(self._words.summary(0, self._shares[0]), **({} if kniffel else own))

    def settings(self) -> Settings:
        return {"rolls": str(self._steps), "explain": str(self._explained + 1)}

    def do_rolls(self, rolls: object) -> None:
        steps = read_whole(rolls, self._words.so_far(), 0, _LAST_STEP)
        self._steps, self._flowing = steps, steps == self._steps + 1
        self.message = self._words.summary(steps, self._shares[steps])

    def do_step(self, step: object) -> None:
        steps = self._steps + read_whole(step, _("Step"), -1, 1)
        self.do_rolls(min(max(steps, 0), _LAST_STEP))

    def do_explain(self, state: object) -> None:
        """States count from 1, in their order."""
        self._explained = read_whole(state, _("Explain state"), 1, len(self._rows)) - 1

    def view(self) -> Content:
        steps = self._steps
        return [
            self._picture(),
            tag("p.hint", _("A dot is about one hundredth of the crowd.")),
            controls.row(
                controls.main_button(self._words.onward(), "step", 1, steps < _LAST_STEP),
                controls.button(_("Back"), "step", -1, allowed=steps > 0),
            ),
            controls.slider(self._words.so_far(), "rolls", steps, range(_LAST_STEP + 1)),
            self.status(),
            self._explanation() if steps else None,
        ]

    def _picture(self) -> Content:
        steps, diagram = self._steps, self._diagram
        shares = map(numbers.percent, self._shares[steps])
        captions = list(zip(self._words.captions(), shares, strict=True))
        spread = listed(_("{name}: {share}", name=name, share=share) for name, share in captions)
        description = _("A state diagram with the crowd spread over it. {shares}", shares=spread)
        if self._flowing:
            dots = diagram_picture.crowd_in_motion(diagram, self._flows[steps - 1], key=steps)
        else:
            dots = diagram_picture.crowd_at_rest(diagram, self._counts[steps])
        into = self._explained if steps else None
        table = data_table(
            _("Each state's share of the crowd now, and the chances on its arrows."),
            (_("From"), _("Share now"), *(_("To {state}", state=n) for n in self._words.names)),
            ((*caption, *row) for caption, row in zip(captions, self._labels, strict=True)),
        )
        return diagram_picture.show(diagram, description, captions, dots, into, table=table)

    def _explanation(self) -> Content:
        target, before = self._explained, self._shares[self._steps - 1]
        rows = [
            (
                name,
                numbers.percent(before[i]),
                numbers.with_signs(f"× {self._labels[i][target]}"),
                f"= {numbers.percent(before[i] * self._rows[i][target])}",
            )
            for i, name in enumerate(self._words.captions())
            if self._rows[i][target]
        ]
        total = numbers.percent(self._shares[self._steps][target])
        names = dict(enumerate(self._words.names, 1))
        chance = pgettext("a probability, with very little room", "Chance")
        choice = controls.segments(_("Explain state"), "explain", names, target + 1)
        header = (_("From"), chance, _("Move"), _("Product"))
        rows.append((_("Sum"), "", "", total))
        caption = self._words.ways_in(target, self._steps)
        return [tag("div.wrapping", choice), grid(header, rows, caption)]
