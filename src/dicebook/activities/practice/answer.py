"""An exercise's answer box."""

import re
from collections.abc import Mapping
from fractions import Fraction

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.answers.formulas import check_formula
from dicebook.answers.verdict import Verdict, check_answer, checked_mistakes
from dicebook.support.arguments import of_type
from dicebook.support.markup import Content, named, tag
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import N_, _, all_of, paragraph

_NUMBER = re.compile(r"\s*[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)\s*", re.IGNORECASE)


class Answer(Activity):
    """Checks the reader's answer to a `question`. `mistakes` maps wrong answers to their hints.

    The `answer` is a number, or with `letters` a formula, as `classroom.check_formula` takes it.
    With `choices`, which maps each to the reason why it is right or wrong, it is one of those.
    A whole number is a count and has no margin, unless it is a float. A question that asks for a
    `bound`, "at least" or "at most", takes one.
    """

    title = N_("Check your answer")
    look = "answer"

    def __init__(
        self,
        question: str,
        answer: object,
        mistakes: Mapping[object, str] | None = None,
        *,
        letters: str | None = None,
        choices: Mapping[str, str] | None = None,
        bound: str | None = None,
    ) -> None:
        self._question, self._answer = of_type(question, str, "question"), _as_text(answer)
        self._hints = {_as_text(wrong): hint for wrong, hint in checked_mistakes(mistakes).items()}
        self._choices = {str(text): why for text, why in checked_mistakes(choices).items()}
        self._letters, self._bound, self._chosen = letters, bound, ""
        self.correct: bool | None = None
        self._solved: bool | None = None
        # Judging once refuses an answer or a mistake that cannot be read.
        if not self._judge(self._answer).correct and self._choices:
            raise Refusal(
                _("The answer must be one of the choices, not {value}.", value=quoted(answer))
            )
        options = {"letters": letters, "choices": self._choices, "bound": bound}
        kind = {name: option for name, option in options.items() if option}
        super().__init__("", question=question, answer=self._answer, mistakes=self._hints, **kind)

    def do_check(self, fields: Mapping[str, str]) -> None:
        verdict = self._judge(fields["answer"])
        self.correct, self._chosen = verdict.correct, fields["answer"]
        self.message = paragraph(verdict.reading, verdict.message)
        if not verdict.unclear:
            self._solved = self._solved or verdict.correct

    def do_choose(self, place: object) -> None:
        place = read_whole(place, _("Choice"), 0, len(self._choices) - 1)
        self.do_check({"answer": list(self._choices)[place]})

    def do_edit(self, _value: object) -> None:
        self.correct, self.message = None, ""

    def memo(self) -> Memo:
        # The contents show this, on pages that have no Python to judge with.
        memo = {} if self._solved is None else {"solved": self._solved}
        if self.correct is None:
            return memo
        if self._chosen in self._choices:
            return {**memo, "choice": list(self._choices).index(self._chosen)}
        return {**memo, "checked": self._chosen}

    def recall(self, memo: Memo) -> None:
        self._solved = memo.get("solved")
        if "choice" in memo:
            self.do_choose(memo["choice"])
        elif "checked" in memo:
            self.do_check({"answer": memo["checked"]})
            # The field may hold other text, typed when Python was not there to hear of it.
            asked = _("You answered {answer}.", answer=quoted(memo["checked"]))
            self.message = paragraph(asked, self.message)

    def _judge(self, text: str) -> Verdict:
        if self._choices:
            right, reason = text == self._answer and text in self._choices, self._choices.get(text)
            return Verdict(right, paragraph(_("Correct!") if right else _("Not this one."), reason))
        if self._letters is not None:
            return check_formula(text, self._answer, self._letters, self._hints, bound=self._bound)
        hints = {_as_number(wrong): hint for wrong, hint in self._hints.items()}
        return check_answer(text, _as_number(self._answer), hints, bound=self._bound)

    def view(self) -> Content:
        verdict = controls.judged(self.status(), self.correct)
        return [self._buttons() if self._choices else self._field(), verdict]

    @property
    def _subject(self) -> str:
        return f"{self.place} {self._question}" if self.place else self._question

    def spoken_name(self) -> str:
        return named(super().spoken_name(), self._subject)

    def _buttons(self) -> Content:
        buttons = (
            controls.button(text, "choose", place, kind="choice", aria_pressed=text == self._chosen)
            for place, text in enumerate(self._choices)
        )
        question = tag("span", self._question, aria_hidden=True)
        return tag("div.field", question, buttons, role="group", aria_label=self._subject)

    def _field(self) -> Content:
        formula = self._letters and _("a formula in {letters}", letters=all_of(self._letters))
        return controls.answer_form(self._question, self._subject, formula)


def _as_text(answer: object) -> str:
    """An answer as it travels in the page, where fractions must survive JSON."""
    # A float's last digits differ between processors, and the first view must not.
    return f"{answer:#.10g}" if isinstance(answer, float) else str(answer)


def _as_number(text: str) -> Fraction | float:
    if not _NUMBER.fullmatch(text):
        raise Refusal(
            _("An answer is a fraction or a finite number, not {value}.", value=quoted(text))
        )
    # A float stays one, so that 70/3 still equals 23.33333333.
    return float(text) if "." in text else Fraction(text)
