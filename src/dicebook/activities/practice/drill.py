"""What both kinds of practice share: one problem after another, and how each has gone."""

import re
from collections.abc import Iterable, Mapping
from random import Random

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.practice import parts
from dicebook.activities.practice.attempt import Attempt
from dicebook.classroom.problems.families import FAMILIES, family_named
from dicebook.classroom.problems.family import Family
from dicebook.support.arguments import checked_seed, chosen_word, of_type, whole_number
from dicebook.support.markup import Content, fold, lines, named, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

AT_ONCE, LATER, MISSED = "r", "l", "w"
"""A problem's result: right at the first try, right after a wrong one, or not solved."""


class Drill(Activity):
    """`results` holds, for each family's name, a letter for each problem that was tried."""

    look = "answer.practice"

    def __init__(
        self, offered: Iterable[Family], first: Family, seed: int | None, **arguments: object
    ) -> None:
        self._random = Random(checked_seed(seed))
        self._linkable = [name for family in offered for name in family._names]
        self.results: dict[str, str] = {}
        self._pose(first, 0)
        super().__init__("", **arguments, seed=seed)

    def _pose(self, family: Family, seed: int) -> None:
        self.family, self._seed, self.posed = family, seed, family.problem(seed)
        self._attempt = Attempt(self.posed)
        self._tried = self._revealed = False

    def pose_another(self, family: Family) -> None:
        before = self.posed.given
        while self.posed.given == before:
            self._pose(family, self._random.getrandbits(48))
        self.message = _("Here is a new problem.")

    def settings(self) -> Settings:
        return {"family": self.family.name, "problem": str(self._seed)}

    def set_family(self, name: str) -> None:
        # A link is to the very problem, even if its family has been replaced since.
        self.pose_another(FAMILIES[chosen_word(name, self._linkable, _("Kind of problem"))])

    def set_problem(self, seed: str) -> None:
        # A seed is longer than any number that a reader types.
        number = int(seed) if re.fullmatch("[0-9]{1,20}", seed) else seed
        self._pose(self.family, whole_number(number, _("Problem"), 0, 2**64 - 1))
        self.message = ""

    @property
    def in_progress(self) -> bool:
        is_begun = self._tried or any(self._attempt.rights)
        return is_begun and not (self._attempt.is_solved or self._revealed)

    def do_another(self, _value: object) -> None:
        self.pose_another(family_named(self.family.name))

    def do_check(self, fields: Mapping[str, str]) -> None:
        [(name, typed)] = fields.items()
        self._check(parts.place_of(name, self.posed), typed)

    def do_choose(self, choice: str) -> None:
        name, _colon, number = choice.partition(":")
        place = parts.place_of(name, self.posed)
        chosen = read_whole(number, _("Choice"), 1, len(self.posed.parts[place].choices))
        self._check(place, str(chosen))

    def _check(self, place: int, typed: str) -> None:
        if self.posed.parts[place].answer is None and not typed.strip():
            raise Refusal(_("Write your own sentence first."))
        self._attempt = self._attempt.with_answer(place, typed)
        self._tell()
        verdict = self._attempt.verdicts[place]
        if verdict is None or verdict.unclear or self._revealed:
            return
        # A right step counts only once it is the last one open, and a wrong one at once.
        if self._attempt.is_solved or not verdict.correct:
            self._record_result(verdict.correct)

    def _tell(self) -> None:
        """An only part's verdict takes the status line. Several parts have a line each."""
        if len(self.posed.parts) == 1:
            self.message = parts.said(self.posed.parts[0], self._attempt.verdicts[0])
        elif self._attempt.is_solved:
            self.message = _("Every part that can be checked is right.")
        else:
            self.message = ""

    def do_edit(self, name: str) -> None:
        self._attempt = self._attempt.while_editing(parts.place_of(name, self.posed))
        self._tell()

    def do_reveal(self, _value: object) -> None:
        self._record_result(False)
        self._revealed = True
        if not self._attempt.is_solved:
            if len(self.posed.parts) == 1:
                self._attempt = Attempt(self.posed)
            self.message = _("Follow the steps, and then try another one on your own.")

    def _record_result(self, right: bool) -> None:
        past = self.results.get(self.family.name, "")
        if not self._tried:
            past += AT_ONCE if right else MISSED
        elif right and past.endswith(MISSED):
            past = past[:-1] + LATER
        self.results[self.family.name], self._tried = past, True

    def memo(self) -> Memo:
        return {
            "family": self.family.name,
            "seed": self._seed,
            "checked": self._attempt.checked,
            "tried": self._tried,
            "revealed": self._revealed,
            "results": dict(self.results),
        }

    def recall(self, memo: Memo) -> None:
        self._pose(FAMILIES[memo["family"]], memo["seed"])
        self.results = {name: of_type(past, str, name) for name, past in memo["results"].items()}
        self._tried, self._revealed = memo["tried"], memo["revealed"]
        self._attempt = Attempt(self.posed, dict(enumerate(memo["checked"])))
        self._tell()

    def task(self, *buttons: Content) -> Content:
        """The problem and its answer boxes, above the `buttons` that lead on."""
        posed, attempt, key = self.posed, self._attempt, f"{self.family.name}-{self._seed}"
        is_alone = len(posed.parts) == 1
        opening = [posed.setting, posed.parts[0].question if is_alone else ""]
        solution = tag("div.solution", lines(posed.solution), role="status", data_key="solution")
        reveal = controls.button(_("Show the solution"), "reveal")
        is_right = attempt.rights[0] if is_alone else attempt.is_solved or None
        return [
            tag("div.question", map(lines, opening), tabindex=-1, data_lead=True),
            parts.boxes(attempt, self.spoken_name(), key),
            controls.judged(self.status(), is_right),
            solution if self._revealed else self._hint(key),
            controls.row(*buttons, None if self._revealed else reveal),
            self._tally(),
        ]

    def _hint(self, key: str) -> Content:
        """The first step of the first part that is not yet right."""
        place = self._attempt.next_place
        label, first_step = _("Hint"), self.posed.parts[place].solution.splitlines()[0]
        shown = tag("p", parts.labelled(first_step, place, self.posed))
        return fold(label, shown, key=f"{key}-{place}", name=named(label, self.spoken_name()))

    def _tally(self) -> Content:
        every = "".join(self.results.values())
        if not every:
            return None
        sentence = _(
            "Solved here: {solved} of {tried}. At the first try: {at_once}.",
            solved=len(every) - every.count(MISSED),
            tried=len(every),
            at_once=every.count(AT_ONCE),
        )
        return tag("p.hint", sentence)
