"""The parts of a practice problem, each with a field, choices, or room for a sentence."""

from dicebook.activities.framework import controls
from dicebook.activities.practice.attempt import Attempt
from dicebook.answers.verdict import Verdict
from dicebook.classroom.problems.problem import Part, Problem, numbered_choices, part_label
from dicebook.support.arguments import one_of
from dicebook.support.markup import Content, lines, named, tag
from dicebook.wording.sentences import _, paragraph


def _field_name(place: int) -> str:
    # The website keeps typed text under this name, and did so before problems had parts.
    return f"answer{place or ''}"


def place_of(name: str, problem: Problem) -> int:
    """The part to which the field of this name belongs."""
    places = {_field_name(place): place for place in range(len(problem.parts))}
    return one_of(name, places, _("Your answer"))


def labelled(text: str, place: int, problem: Problem) -> str:
    return f"{part_label(place, len(problem.parts))} {text}".strip()


def said(part: Part, verdict: Verdict | None) -> str:
    if verdict is None:
        return ""
    return verdict.message if part.choices else paragraph(verdict.reading, verdict.message)


def boxes(attempt: Attempt, subject: str, key: str) -> Content:
    """An only part has just its box, since its question and its verdict stand around that."""
    problem = attempt.problem
    if len(problem.parts) == 1:
        return tag("div.part", _box(attempt, 0, subject, key))
    return [
        tag(
            "div.part",
            tag("div.asked", lines(labelled(part.question, place, problem))),
            _box(attempt, place, labelled(subject, place, problem), key),
            _outcome(attempt, place),
            data_key=f"{key}-{place}",
        )
        for place, part in enumerate(problem.parts)
    ]


def _box(attempt: Attempt, place: int, subject: str, key: str) -> Content:
    part, name = attempt.problem.parts[place], _field_name(place)
    if part.choices:
        chosen = attempt.checked[place]
        buttons = (
            controls.button(
                text,
                "choose",
                f"{name}:{number}",
                kind="choice",
                aria_pressed=str(number) == chosen,
            )
            for number, text in enumerate(numbered_choices(part), 1)
        )
        return tag("div.field", buttons, role="group", aria_label=named(_("Your answer"), subject))
    if part.answer is not None:
        return controls.answer_form(_("Your answer"), subject, key=key, name=name)
    label, compare = _("Your sentence"), _("Compare with a model")
    return controls.form(
        "check",
        controls.text_area(label, name=name, data_key=key, aria_label=named(label, subject)),
        controls.submit(compare, aria_label=named(compare, subject)),
    )


def _outcome(attempt: Attempt, place: int) -> Content:
    part = attempt.problem.parts[place]
    if part.answer is None and attempt.checked[place] is not None:
        unjudged = _("Your sentence is not marked. Does it say the same as this one?")
        model = tag("div.solution", tag("p.hint", unjudged), lines(part.solution))
        return tag("div", model, role="status")
    if part.answer is None:
        return tag("div", role="status")
    line = tag("p.status", said(part, attempt.verdicts[place]), role="status")
    return controls.judged(line, attempt.rights[place])
