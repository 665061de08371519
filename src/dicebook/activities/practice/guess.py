"""A chapter's opening guess, and the place where the chapter comes back to it."""

from collections.abc import Mapping, Sequence

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.support.arguments import of_type, several
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import N_, _, ngettext

# The website revives each activity on its own, so a `LookBack` finds its guesses here, by question.
_guessed: dict[str, str] = {}


class Guess(Activity):
    """Takes a guess at each of some `questions`, which map to their choices."""

    title = N_("Your guess")
    look = "answer.guess"

    def __init__(self, questions: Mapping[str, Sequence[str]]) -> None:
        self._questions = _texts(questions, "questions")
        self._chosen: list[int | None] = [None] * len(self._questions)
        for question in self._questions:
            _guessed.pop(question, None)
        super().__init__("", questions=self._questions)

    def look_back(self, *answers: tuple[str, str]) -> "LookBack":
        """The return to these guesses, with `answers`: each question's right choice and why."""
        for choices, (right, _reason) in zip(self._questions.values(), answers, strict=True):
            if right not in choices:
                raise Refusal(
                    _("The answer must be one of the choices, not {value}.", value=quoted(right))
                )
        return LookBack(dict(zip(self._questions, answers, strict=True)))

    def do_choose(self, place: object) -> None:
        options = [
            (n, k) for n, own in enumerate(self._questions.values()) for k in range(len(own))
        ]
        self._take(*options[read_whole(place, _("Choice"), 0, len(options) - 1)])

    def _take(self, number: int, choice: int) -> None:
        question, choices = list(self._questions.items())[number]
        _guessed[question], self._chosen[number] = choices[choice], choice
        if None in self._chosen:
            self.message = _("Noted. What about the other question?")
        else:
            self.message = _("Noted. The chapter comes back to this at its end.")

    def memo(self) -> Memo:
        return {"choices": list(self._chosen)}

    def recall(self, memo: Memo) -> None:
        for number, choice in enumerate(memo["choices"]):
            if choice is not None:
                self._take(number, choice)

    def view(self) -> Content:
        groups, first = [], 0
        for (question, choices), chosen in zip(self._questions.items(), self._chosen, strict=True):
            buttons = [
                controls.button(text, "choose", first + k, kind="choice", aria_pressed=k == chosen)
                for k, text in enumerate(choices)
            ]
            label = tag("span", question, aria_hidden=True)
            groups.append(
                tag("div.field", label, controls.row(buttons), role="group", aria_label=question)
            )
            first += len(choices)
        return [groups, self.status()]


class LookBack(Activity):
    """Holds the reader's guesses against the `answers`: by question, the right choice and why."""

    title = N_("Back to your guess")
    look = "answer.look-back"

    def __init__(self, answers: Mapping[str, Sequence[str]]) -> None:
        self._answers = _texts(answers, "answers")
        if any(len(answer) != 2 for answer in self._answers.values()):
            raise Refusal(_("Each question needs its right choice and a reason."))
        self._seen: dict[str, str] | None = None
        super().__init__("", answers=self._answers)

    def do_compare(self, _value: object) -> None:
        self._seen = {asked: _guessed[asked] for asked in self._answers if asked in _guessed}
        wrong = sum(guess != self._answers[asked][0] for asked, guess in self._seen.items())
        if not self._seen:
            self.message = _("You made no guess this time.")
        elif wrong:
            self.message = ngettext(
                "One surprise. Can you say what led you astray?",
                "{count} surprises. Can you say what led you astray?",
                wrong,
            )
        else:
            self.message = _("Well guessed, and now you know why.")

    def view(self) -> Content:
        if self._seen is None:
            ask = tag("p", _("What would you say now? Decide, and then look."))
            questions = tag("ul", (tag("li", question) for question in self._answers))
            return [
                ask,
                questions,
                controls.main_button(_("Compare with my guess"), "compare"),
                self.status(),
            ]
        parts = [
            tag(
                "div.outcome",
                tag("p.hint", question),
                tag("p", tag("b", _("The answer: {answer}", answer=right))),
                _remark(self._seen.get(question), right),
                tag("p", reason),
            )
            for question, (right, reason) in self._answers.items()
        ]
        return [parts, self.status(), controls.button(_("Compare again"), "compare")]


def _remark(guess: str | None, right: str) -> Content:
    if guess is None:
        return None
    return tag("p.hit" if guess == right else "p.miss", _("Your guess: {guess}", guess=guess))


def _texts(given: object, name: str) -> dict[str, list[str]]:
    return {
        of_type(question, str, name): [of_type(text, str, name) for text in several(texts, name)]
        for question, texts in of_type(given, dict, name).items()
    }
