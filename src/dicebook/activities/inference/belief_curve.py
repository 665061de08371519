"""A belief about a mystery die, which sharpens throw by throw."""

import random
from math import ceil

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import Pause, Work
from dicebook.activities.inference.belief_picture import Belief
from dicebook.support.arguments import checked_seed, one_of
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, paragraph

_MAX_THROWS = 1000
_BATCHES = (1, 10, 100)
_CANDIDATES = {"5": 5, "20": 20, "all": 0}
_PRIORS = {"flat": (1, 1), "fair": (10, 50)}
_FACES_SHOWN = 8
_FRAMES, _FRAME_MS = 10, 220


class BeliefCurve(Activity):
    """Up to 1,000 throws of a die whose chance of a six is hidden, and the posterior after each."""

    title = N_("Sharpen a belief")
    _revealed: bool
    _goal: int
    """How many throws there will be when all that are due have been made."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed := checked_seed(seed))
        self._candidates, self._prior = "5", "flat"
        self._take_die()
        super().__init__(self._summary(), seed=seed)

    def settings(self) -> Settings:
        return {"candidates": self._candidates, "prior": self._prior}

    def do_candidates(self, candidates: object) -> None:
        self._candidates = one_of(candidates, {name: name for name in _CANDIDATES}, _("Candidates"))
        self.message = self._summary()

    def do_prior(self, prior: object) -> None:
        self._prior = one_of(prior, {name: name for name in _PRIORS}, _("Prior"))
        self.message = self._summary()

    def do_reveal(self, _value: object) -> None:
        self._revealed = not self._revealed
        self.message = self._summary()

    def do_new(self, _value: object) -> None:
        self._take_die()
        self.message = self._summary()

    def do_throw(self, throws: object) -> None:
        count = read_whole(throws, _("Throws"), 1, max(_BATCHES))
        if len(self._faces) == _MAX_THROWS:
            raise Refusal(
                _("This die has had {throws} throws. Take a new one.", throws=_MAX_THROWS)
            )
        self._earlier = len(self._faces)
        # A second press adds to what is still due, so that no throw is lost.
        self._goal = min(self._goal + count, _MAX_THROWS)
        self._throw_some()

    def work(self) -> Work:
        while len(self._faces) < self._goal:
            yield Pause(_FRAME_MS)
            self._throw_some()

    def view(self) -> Content:
        belief, truth = self._belief(len(self._faces)), self._truth if self._revealed else None
        buttons = controls.row(
            controls.main_button(["× ", n] if n > 1 else _("Throw"), "throw", n) for n in _BATCHES
        )
        candidates: dict[str, str | int] = {
            name: count or pgettext("candidates", "All") for name, count in _CANDIDATES.items()
        }
        priors = {"flat": pgettext("prior", "Flat"), "fair": pgettext("prior", "Nearly fair")}
        latest = self._faces[-_FACES_SHOWN:]
        settings = [
            tag("p.latest", dice.small(latest) if latest else _("No throws yet.")),
            big_numbers({_("throws"): len(self._faces), _("sixes"): self._faces.count(6)}),
            controls.row(
                controls.segments(_("Candidates"), "candidates", candidates, self._candidates),
                controls.segments(_("Prior"), "prior", priors, self._prior),
            ),
            controls.row(
                controls.switch(_("Reveal the chance"), "reveal", self._revealed),
                controls.button(_("New die"), "new"),
            ),
        ]
        picture = belief.show(self._belief(self._earlier), truth)
        return [
            tag("div.belief-curve", buttons, picture, tag("div.settings", settings)),
            self.status(),
        ]

    def _take_die(self) -> None:
        self._truth = self._random.randint(5, 95) / 100
        self._faces: list[int] = []
        self._earlier = self._goal = 0
        self._revealed = False

    def _throw_some(self) -> None:
        """One frame's throws. Only the last frame is announced, to spare a screen reader."""
        step = ceil((self._goal - self._earlier) / _FRAMES)
        for _throw in range(min(step, self._goal - len(self._faces))):
            is_six = self._random.random() < self._truth
            self._faces.append(6 if is_six else self._random.randint(1, 5))
        if len(self._faces) == self._goal:
            self.message = self._summary()

    def _belief(self, throws: int) -> Belief:
        (a, b), sixes = _PRIORS[self._prior], self._faces[:throws].count(6)
        return Belief(a + sixes, b + throws - sixes, _CANDIDATES[self._candidates])

    def _summary(self) -> str:
        sentences = [self._belief(len(self._faces)).in_words()]
        if self._revealed:
            sentences += [_("The true chance is {chance}.", chance=numbers.percent(self._truth, 0))]
        return paragraph(*sentences)
