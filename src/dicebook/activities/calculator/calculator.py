"""The calculator: examples, a question's fields, and its result."""

from collections.abc import Mapping
from typing import Any

from dicebook.activities.calculator import views
from dicebook.activities.calculator.form import Field, Form, Grid, Slip, Typed
from dicebook.activities.calculator.result import Example, Result
from dicebook.activities.calculator.topics import QUESTIONS, TOPICS
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import Work
from dicebook.support.arguments import chosen_word
from dicebook.support.markup import Content, named, storable, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import N_, _, translate

MAX_TEXT = 10_000


class Calculator(Activity):
    """Dice, distributions, tests, intervals, trees and chains, each with its working.

    What the reader has typed for a question is kept apart from what is shown, so that neither an
    example nor a link replaces it. If the reader changes one of those, the entries before stay too.
    """

    title = N_("Calculator")

    def __init__(self) -> None:
        self._own: dict[str, list[Typed]] = {}
        self._has_table = False
        self._ask("dice")
        self._outcome: Result | Slip | None = QUESTIONS["dice"].solve(Form(self._typed))
        super().__init__("")

    def do_topic(self, place: object) -> None:
        _label, questions = TOPICS[read_whole(place, _("Topic"), 0, len(TOPICS) - 1)]
        if self._name not in questions:
            self._ask(next(iter(questions)))

    def do_question(self, name: object) -> None:
        self._ask(chosen_word(name, QUESTIONS, _("Question")))

    def do_example(self, place: object) -> None:
        examples = self._examples()
        name, example = examples[read_whole(place, _("Example"), 0, len(examples) - 1)]
        self._ask(name, example.typed)

    def do_set(self, typed: Mapping[str, object]) -> None:
        # A field may have gone with the answer to an earlier change.
        names = {field.name for field in _fields(self._name, self._typed)}
        shown = _checked({name: text for name, text in typed.items() if name in names})
        self._keep({**self._typed, **shown})

    def do_empty(self, _value: object) -> None:
        grids = (part for part in self._parts() if isinstance(part, Grid))
        emptied = {field.name: "" for part in grids for field in part.fields}
        self._ask(self._name, {**self._typed, **emptied})

    def do_own(self, _value: object) -> None:
        if others := self._put_aside():
            self._own[self._name].sort(key=lambda typed: typed != others[0])
            self._ask(self._name)

    def do_show(self, _value: object) -> None:
        """Each field has been sent when it was left, so this only leads on to the result."""

    def do_table(self, _value: object) -> None:
        self._has_table = not self._has_table

    def _ask(self, name: str, typed: Typed | None = None) -> None:
        self._name, self._outcome = name, None
        self._typed = typed or [*self._own.get(name, ()), QUESTIONS[name].examples()[0].typed][0]

    def _keep(self, typed: Typed) -> None:
        self._own[self._name] = [typed, *self._put_aside()[:1]]
        self._ask(self._name)

    def _put_aside(self) -> list[Typed]:
        """The reader's own entries for this question, other than those on show."""
        return [typed for typed in self._own.get(self._name, ()) if typed != self._typed]

    @property
    def in_progress(self) -> bool:
        return self._typed in self._own.get(self._name, ())

    def work(self) -> Work:
        if self._outcome is not None:
            return
        question, form = QUESTIONS[self._name], Form(self._typed)
        try:
            for field in _fields(self._name, self._typed):
                if field.options and form[field.name] not in field.options:
                    raise Slip(field.name, _("Please choose from this list."))
            if need := question.needs(form):
                yield need
            self._outcome = question.solve(form)
        except Refusal as refusal:
            if not isinstance(refusal, Slip):
                raise
            self._outcome = refusal

    def settings(self) -> Settings:
        names = (field.name for field in _fields(self._name, self._typed))
        return {"question": self._name} | {n: self._typed[n] for n in names if self._typed.get(n)}

    def set_up(self, settings: Settings) -> None:
        typed = _checked(settings)
        name = chosen_word(typed.pop("question", None), QUESTIONS, _("Question"))
        fields = _fields(name, typed)
        self.known(typed, *(field.name for field in fields))
        # Fields that are not shown yet start as in the example.
        usual = QUESTIONS[name].examples()[0].typed
        self._ask(name, {**usual, **{field.name: "" for field in fields}, **typed})

    def memo(self) -> Memo:
        own = {name: list(map(dict, kept)) for name, kept in self._own.items()}
        return {"question": self._name, "shown": dict(self._typed), "own": own}

    def recall(self, memo: Memo) -> None:
        name = chosen_word(memo["question"], QUESTIONS, _("Question"))
        self._own = {question: list(map(_checked, kept)) for question, kept in memo["own"].items()}
        self._ask(name, _checked(memo["shown"]))

    def _topic(self) -> int:
        return next(place for place, (_label, qs) in enumerate(TOPICS) if self._name in qs)

    def _examples(self) -> list[tuple[str, Example]]:
        questions = TOPICS[self._topic()][1]
        return [(name, example) for name, q in questions.items() for example in q.examples()]

    def _parts(self) -> list[Field | Grid]:
        return list(QUESTIONS[self._name].fields(self._typed))

    def view(self) -> Content:
        topics = {place: translate(label) for place, (label, _questions) in enumerate(TOPICS)}
        questions = {name: translate(q.label) for name, q in TOPICS[self._topic()][1].items()}
        examples = (
            controls.button(
                example.label,
                "example",
                place,
                aria_pressed=(name, example.typed) == (self._name, self._typed),
                data_move=True,
            )
            for place, (name, example) in enumerate(self._examples())
        )
        parts, outcome = self._parts(), self._outcome
        has_grid = any(isinstance(part, Grid) for part in parts)
        self.message = self._news()
        return tag(
            "div.calculator",
            controls.segments(_("Topic"), "topic", topics, self._topic()),
            tag("p.hint", _("Tap an example, or fill in a question of your own.")),
            tag("div.examples", examples, role="group", aria_label=_("Examples")),
            controls.select(_("Question"), questions, self._name, data_act="question"),
            tag("div.form", views.form(parts, self._typed, outcome), data_key=self._name),
            controls.row(
                controls.move_button(_("Work it out"), "show", kind="button.main"),
                controls.button(_("Empty the table"), "empty") if has_grid else None,
                controls.button(_("Back to my own entries"), "own") if self._put_aside() else None,
            ),
            tag("div.spoken", self.status(), translate="no", data_key="news"),
            views.waiting(self.message) if outcome is None and not self.problem else None,
            views.result(outcome, self._has_table) if isinstance(outcome, Result) else None,
        )

    def _news(self) -> str:
        if isinstance(outcome := self._outcome, Result):
            return named(*outcome.findings[0].written)
        if outcome is None:
            return _("Working it out…")
        labels = {field.name: field.label for field in _fields(self._name, self._typed)}
        return named(labels[outcome.field], str(outcome))


def _fields(name: str, typed: Typed) -> list[Field]:
    parts = QUESTIONS[name].fields(typed)
    return [
        field for part in parts for field in (part.fields if isinstance(part, Grid) else [part])
    ]


def _checked(typed: Mapping[str, Any]) -> dict[str, str]:
    if any(not isinstance(text, str) or len(text) > MAX_TEXT for text in typed.values()):
        raise Refusal(_("That is too long. Please use at most {limit} characters.", limit=MAX_TEXT))
    return {name: " ".join(storable(text).splitlines()) for name, text in typed.items()}
