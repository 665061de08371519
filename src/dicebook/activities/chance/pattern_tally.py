"""Throw many times, and let the piles decide between two ways of counting."""

from collections import Counter, deque

from dicebook.activities.chance.hand_piles import Piles, blocks
from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.support.arguments import checked_seed, chosen_word
from dicebook.support.markup import Content, tag
from dicebook.throws import Cup, Pattern, Throw, pattern, pattern_weights
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph, translate

# Each prediction's label, and what it says.
_THEORIES = {
    "none": (N_("None"), N_("No prediction is shown.")),
    "hands": (
        N_("252 hands"),
        N_("If all 252 hands are equally likely, all piles grow equally high."),
    ),
    "outcomes": (
        N_("7,776 outcomes"),
        N_("If all 7,776 outcomes are equally likely, a hand with more orders piles up faster."),
    ),
}
_SEEN_TO_FALL = 100


class PatternTally(Experiment):
    """Throws of five dice pile up on their hands, which stand sorted into the seven patterns."""

    title = N_("Tally the patterns")

    def __init__(self, seed: int | None = None) -> None:
        question = _("Will the throws spread evenly over the 252 hands? Throw and see.")
        super().__init__(question, seed=checked_seed(seed))
        self._cup = Cup(seed)
        self._theory = "none"
        self._clear()

    def _clear(self) -> None:
        self._tally: Counter[Throw] = Counter()
        self._latest: deque[Throw] = deque(maxlen=_SEEN_TO_FALL)
        self._faces: tuple[int, ...] = (0,) * 5
        self.due = 0

    def settings(self) -> Settings:
        return {"theory": self._theory}

    def do_throw(self, times: object) -> None:
        self.start_batch(times, _("Throws"))
        self._latest.clear()

    def do_theory(self, name: object) -> None:
        self._theory = chosen_word(name, _THEORIES, _("A prediction"))
        _label, claim = _THEORIES[self._theory]
        self.message = translate(claim)

    def do_reset(self, _value: object) -> None:
        self._clear()
        self.message = _("The tally is empty again.")

    def trial(self) -> None:
        self._faces = self._cup.roll(5)
        self._latest.append(hand := tuple(sorted(self._faces)))
        self._tally[hand] += 1

    def summary(self) -> str:
        return paragraph(
            ngettext(
                "{count} throw so far, {hits} with five alike.",
                "{count} throws so far, {hits} with five alike.",
                self._tally.total(),
                hits=self._count(Pattern.FIVE_ALIKE),
            ),
            _("The last: {pattern}.", pattern=pattern(self._faces).phrase),
        )

    def view(self) -> Content:
        roll = None if self.due else self._tally.total()
        theories = {name: translate(label) for name, (label, _claim) in _THEORIES.items()}
        return [
            tag(
                "div.hand-piles",
                tag("div.felt", dice.still(self._faces, roll), batch_buttons(_("Throw"), "throw")),
                self._picture(),
                tag("div", self.status(), self.progress(_("Throwing"))),
            ),
            controls.row(
                controls.segments(_("Show a prediction"), "theory", theories, self._theory),
                controls.button(_("Reset"), "reset"),
            ),
        ]

    def _count(self, kind: Pattern) -> int:
        return sum(self._tally[hand] for hand in blocks()[kind].hands)

    def _chances(self) -> dict[Pattern, float]:
        """Each pattern's chance, if the chosen theory is right."""
        if self._theory == "none":
            return {}
        hands = {kind: len(block.hands) for kind, block in blocks().items()}
        cases = hands if self._theory == "hands" else pattern_weights()
        return {kind: count / sum(cases.values()) for kind, count in cases.items()}

    def _picture(self) -> Content:
        total, chances = self._tally.total(), self._chances()
        # Before the first throw, a prediction still has a shape to show.
        throws = total or sum(pattern_weights().values())
        piles = Piles(
            self._tally,
            () if self.due else self._latest,
            {kind: throws * chance / len(blocks()[kind].hands) for kind, chance in chances.items()},
        )
        notes = {kind: self._note(kind, chances.get(kind)) for kind in Pattern}
        heights = (
            _(
                "{pattern}: {share}, mean pile {height}.",
                pattern=kind.label,
                share=notes[kind],
                height=numbers.decimal(self._count(kind) / len(block.hands), 1),
            )
            for kind, block in blocks().items()
        )
        overview = _("A pile of throws on each of the 252 hands, sorted by pattern.")
        description = paragraph(overview, *heights)
        caption = paragraph(
            _("Each tube is one hand, like 1-2-2-4-6."),
            _("The ring marks the last throw.") if total else None,
            _("Lines and brackets show the prediction.") if chances else None,
        )
        return tag("div.shelves", piles.show(description, notes), tag("p.caption", caption))

    def _note(self, kind: Pattern, chance: float | None) -> str:
        total = self._tally.total()
        seen = _share(self._count(kind) / max(total, 1))
        if chance is None:
            hands = len(blocks()[kind].hands)
            return seen if total else ngettext("{count} hand", "{count} hands", hands)
        return _("{seen} ({predicted})", seen=seen, predicted=_share(chance))


def _share(share: float) -> str:
    """Short enough for the three labels of the lowest shelf."""
    return numbers.percent(share, 0 if share in (0, 1) else 1 if share >= 0.01 else 2)
