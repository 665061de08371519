"""A box that checks the answer to an exercise."""

import re
from collections.abc import Mapping
from fractions import Fraction

from dicebook.activities.activity import Activity
from dicebook.activities.parts import controls
from dicebook.activities.parts.markup import Content, tag
from dicebook.classroom.answers.verdict import check_answer, checked_mistakes
from dicebook.limits import of_type
from dicebook.refusal import Refusal, quoted
from dicebook.wording.sentences import N_, _

_NUMBER = re.compile(r"\s*[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)\s*", re.IGNORECASE)


class Answer(Activity):
    """Asks for `question`'s numeric `answer`; `mistakes` maps known wrong answers to hints."""

    title = N_("Check your answer")
    look = "answer"

    def __init__(
        self, question: str, answer: object, mistakes: Mapping[object, str] | None = None
    ) -> None:
        hints = {_as_text(wrong): hint for wrong, hint in checked_mistakes(mistakes).items()}
        self._question = of_type(question, str, "question")
        super().__init__("", question=question, answer=_as_text(answer), mistakes=hints)
        self._answer = _as_number(_as_text(answer))
        self._mistakes = {_as_number(wrong): hint for wrong, hint in hints.items()}
        self.correct: bool | None = None

    def do_check(self, fields: Mapping[str, str]) -> None:
        verdict = check_answer(fields["answer"], self._answer, self._mistakes)
        self.correct, self.message = verdict.correct, verdict.message

    def do_edit(self, _value: object) -> None:
        self.correct, self.message = None, ""

    def view(self) -> Content:
        field = controls.text_field(
            self._question,
            name="answer",
            placeholder=_("number, fraction or %"),
            spellcheck="false",
            data_edit="edit",
        )
        verdict = {None: "div", True: "div.right", False: "div.wrong"}[self.correct]
        return [
            controls.form("check", controls.row(field, controls.submit(_("Check")))),
            tag(verdict, self.status()),
        ]


def _as_text(number: object) -> str:
    """A number as it travels in the page, where fractions must survive JSON."""
    # A float's last digits differ between processors, and the first view must not.
    return f"{number:#.10g}" if isinstance(number, float) else str(number)


def _as_number(text: str) -> Fraction | float:
    # A float stays one, so that 70/3 still equals 23.33333333.
    if not _NUMBER.fullmatch(text):
        raise Refusal(
            _("An answer is a fraction or a finite number, not {value}.", value=quoted(text))
        )
    return float(text) if "." in text else Fraction(text)
