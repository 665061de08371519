"""A box of the Kniffel card, or a pattern, within so many rolls."""

from fractions import Fraction

from dicebook.activities.calculator import pictures, sections
from dicebook.activities.calculator.form import Field, Form, Typed
from dicebook.activities.calculator.result import (
    Example,
    Question,
    Result,
    amount,
    chance,
    maths,
    step,
)
from dicebook.activities.calculator.scripts import printed, script
from dicebook.activities.calculator.writing import added, brief, equals, formula, line, short
from dicebook.kniffel.boxes import DICE, Box
from dicebook.kniffel.turn import expected_score, first_roll_cases, probability
from dicebook.support.markup import Content, grid
from dicebook.throws import FACES, Pattern, spell
from dicebook.wording.sentences import N_, Html, _

MAX_ROLLS = 30
_OUTCOMES = len(FACES) ** DICE
_GOALS: dict[str, Box | Pattern] = {
    **{box.value: box for box in Box},
    **{pattern.name: pattern for pattern in Pattern},
}


def _fields(_typed: Typed) -> list[Field]:
    goals = {
        name: _("Box: {box}", box=goal.label)
        if isinstance(goal, Box)
        else _("Pattern: {pattern}", pattern=goal.label)
        for name, goal in _GOALS.items()
    }
    return [Field("goal", _("Play five dice for"), goals, True), Field("rolls", _("Rolls"))]


def _solve(form: Form) -> Result:
    goal, rolls = _GOALS[form["goal"]], form.whole("rolls", 1, MAX_ROLLS)
    answer = probability(goal, rolls)
    if isinstance(goal, Box):
        findings = [
            chance(_("Best chance of points in this box"), answer),
            amount(_("Mean points, if you play for those"), expected_score(goal, rolls)),
        ]
    else:
        findings = [chance(_("Best chance of just this pattern"), answer)]
    within = {n: float(probability(goal, n)) for n in range(1, max(rolls, 5) + 1)}
    picture = pictures.column_chart(
        pictures.columns_of(within, lambda n: n == rolls),
        _("Rolls"),
        _("The best chance within each number of rolls. Yours is shaded and underlined."),
    )
    name = repr(goal.value) if isinstance(goal, Box) else f"throws.Pattern.{goal.name}"
    python = script(f"answer = kniffel.probability({name}, rolls={rolls})", printed(answer))
    steps = _one_roll(answer) if rolls == 1 else _by_cases(goal, rolls, answer)
    return Result(findings, picture, steps, sections.BEST_KEEP, python)


def _outcomes() -> Html:
    return step(
        _("Tell the dice apart. Then all outcomes are equally likely, and there are this many."),
        f"{formula('{}^{}', len(FACES), str(DICE))} {equals(_OUTCOMES)}",
    )


def _one_roll(answer: Fraction) -> list[Html]:
    count = answer * _OUTCOMES
    share = line("P", "{} ÷ {}", count, _OUTCOMES, result=answer)
    return [
        _outcomes(),
        step(_("Count the outcomes in the event."), short(count)),
        step(_("Divide by the number of all outcomes."), share),
    ]


def _by_cases(goal: Box | Pattern, rolls: int, answer: Fraction) -> list[Html]:
    cases = first_roll_cases(goal, rolls)
    rows: list[list[Content]] = [
        [spell(case.keep) or _("nothing"), case.outcomes, maths(brief(case.chance))]
        for case in cases
    ]
    header = [_("Keep, for example"), _("Outcomes"), _("Chance from there")]
    terms = added([formula("{} × {}", case.outcomes, case.chance) for case in cases])
    sorting = _(
        "Sort the first roll's outcomes by the chance that their best keep leaves. Those chances "
        "come in the same way, from one roll fewer."
    )
    return [
        _outcomes(),
        step(sorting, grid(header, rows, _("After the first roll"))),
        step(
            _("Weigh each chance by its outcomes, and divide by all outcomes."),
            line("P", "({}) ÷ {}", terms, _OUTCOMES, result=answer),
        ),
    ]


def _examples() -> list[Example]:
    return [
        Example(_("A large straight in three rolls"), {"goal": "large_straight", "rolls": "3"}),
        Example(_("Two pairs in two rolls"), {"goal": "TWO_PAIRS", "rolls": "2"}),
    ]


TURN = Question(N_("A Kniffel box or a pattern"), _fields, _solve, _examples)
