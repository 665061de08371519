"""What both kinds of practice share: one problem after another, and how each has gone."""

import re
from collections.abc import Mapping
from random import Random

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.classroom.problems.families import FAMILIES
from dicebook.classroom.problems.family import Family
from dicebook.support.arguments import checked_seed, of_type, whole_number
from dicebook.support.markup import Content, fold, lines, named, tag
from dicebook.wording.sentences import _, paragraph

AT_ONCE, LATER, MISSED = "r", "l", "w"
"""A problem's result: right at the first try, right after a wrong one, or not solved."""


class Drill(Activity):
    """`results` holds, for each family's name, a letter for each problem that was tried."""

    look = "answer.practice"

    def __init__(self, first: Family, seed: int | None, **arguments: object) -> None:
        self._random = Random(checked_seed(seed))
        self.results: dict[str, str] = {}
        self._pose(first, 0)
        super().__init__("", **arguments, seed=seed)

    def _pose(self, family: Family, seed: int) -> None:
        self.family, self._seed, self.posed = family, seed, family.problem(seed)
        self._checked: str | None = None
        self._correct: bool | None = None
        self._tried = self._revealed = False

    def pose_another(self, family: Family) -> None:
        before = self.posed.given
        while self.posed.given == before:
            self._pose(family, self._random.getrandbits(48))
        self.message = _("Here is a new problem.")

    def settings(self) -> Settings:
        return {"family": self.family.name, "problem": str(self._seed)}

    def set_problem(self, seed: str) -> None:
        # A seed is longer than any number that a reader types.
        number = int(seed) if re.fullmatch("[0-9]{1,20}", seed) else seed
        self._pose(self.family, whole_number(number, _("Problem"), 0, 2**64 - 1))
        self.message = ""

    @property
    def in_progress(self) -> bool:
        return self._tried and not (self._correct or self._revealed)

    def do_another(self, _value: object) -> None:
        self.pose_another(self.family)

    def do_check(self, fields: Mapping[str, str]) -> None:
        if self._judge(fields["answer"]) and not self._revealed:
            self._record_result(bool(self._correct))

    def _judge(self, typed: str) -> bool:
        """Show the verdict, and say whether the answer was clear enough to count."""
        verdict = self.posed.check(typed)
        self._checked, self._correct = typed, verdict.correct
        self.message = paragraph(verdict.reading, verdict.message)
        return not verdict.unclear

    def do_edit(self, _value: object) -> None:
        self._checked, self._correct, self.message = None, None, ""

    def do_reveal(self, _value: object) -> None:
        self._record_result(False)
        self._revealed = True
        if not self._correct:
            self._checked, self._correct = None, None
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
            "checked": self._checked,
            "tried": self._tried,
            "revealed": self._revealed,
            "results": dict(self.results),
        }

    def recall(self, memo: Memo) -> None:
        self._pose(FAMILIES[memo["family"]], memo["seed"])
        self.results = {name: of_type(past, str, name) for name, past in memo["results"].items()}
        self._tried, self._revealed = memo["tried"], memo["revealed"]
        if memo["checked"] is not None:
            self._judge(memo["checked"])

    def task(self, *buttons: Content) -> Content:
        """The problem and its answer box, above the `buttons` that lead on."""
        key, first_step = f"{self.family.name}-{self._seed}", self.posed.solution.splitlines()[0]
        solution = tag(
            "div.solution", lines(self.posed.solution), role="status", data_key="solution"
        )
        reveal = controls.button(_("Show the solution"), "reveal")
        label = _("Hint")
        hint = fold(label, tag("p", first_step), key=key, name=named(label, self.spoken_name()))
        return [
            tag("div.question", lines(self.posed.question), tabindex=-1, data_lead=True),
            controls.answer_form(_("Your answer"), self.spoken_name(), key=key),
            controls.judged(self.status(), self._correct),
            solution if self._revealed else hint,
            controls.row(*buttons, None if self._revealed else reveal),
            self._tally(),
        ]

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
