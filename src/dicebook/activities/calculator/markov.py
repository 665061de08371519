"""A Markov chain that the reader fills in: some steps, a wait and the long run."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, lcm
from operator import mul

from dicebook.activities.calculator import chain_steps, pictures, sections
from dicebook.activities.calculator.chain_steps import unknowns, weighted
from dicebook.activities.calculator.form import Field, Form, Grid, Slip, Typed, names_in
from dicebook.activities.calculator.result import (
    Example,
    Finding,
    Question,
    Result,
    amount,
    chance,
    maths,
    step,
)
from dicebook.activities.calculator.scripts import script
from dicebook.activities.calculator.writing import added, brief, line, short, stated
from dicebook.chains import first_step
from dicebook.chains.reach import closed_classes
from dicebook.chains.transitions import Row
from dicebook.support.markup import grid
from dicebook.wording.sentences import N_, Html, _

MAX_STATES = 6
MAX_STEPS = 1000
_MAX_BITS = 40_000


def _fields(typed: Typed) -> list[Field | Grid]:
    names = names_in(typed.get("states", ""))[:MAX_STATES]
    rows = [
        (name, [Field(f"p{i}{j}", f"{name} → {other}") for j, other in enumerate(names)])
        for i, name in enumerate(names)
    ]
    caption = _("Each row has the chances of moving on from its state. A gap gets what is left.")
    states = {str(place): name for place, name in enumerate(names)}
    return [
        Field("states", _("States, with commas between"), wide=True),
        Grid(caption, [_("From"), *names], rows),
        Field("start", _("Start in"), states),
        Field("target", _("Ask about"), states),
        Field("steps", _("Steps")),
    ]


def _row(form: Form, fields: Sequence[str]) -> Row:
    given = {field: form.exact(field, 0, 1) for field in fields if form[field]}
    gaps, rest = [field for field in fields if field not in given], 1 - sum(given.values())
    if rest < 0 or (rest and not gaps):
        total = short(1 - rest)
        raise Slip([*given][-1], _("The chances must add up to 1, not {total}.", total=total))
    if rest and gaps[1:]:
        raise Slip(gaps[0], _("The other entries do not settle this one. Please fill in one more."))
    return tuple(Fraction(given.get(field, rest)) for field in fields)


def _solve(form: Form) -> Result:
    names = form.names("states", MAX_STATES)
    fields = [[f"p{i}{j}" for j in range(len(names))] for i in range(len(names))]
    rows = [_row(form, row) for row in fields]
    start, target = int(form["start"]), int(form["target"])
    bits = lcm(*(p.denominator for row in rows for p in row)).bit_length()
    count = form.whole("steps", 1, min(MAX_STEPS, _MAX_BITS // bits))
    first, state = first_step.starting_in(start, rows), names[target]
    before = first_step.after(rows, first, count - 1)
    then, shares = first_step.after(rows, before, 1), first_step.shares(rows, first)
    means = first_step.waits(rows, [target])
    waiting, wait_steps = _wait(rows, names, start, target, means)
    findings = [
        chance(_("In “{state}” after step {steps}", state=state, steps=count), then[target]),
        *waiting,
        chance(_("Share of “{state}” in the long run", state=state), shares[target]),
    ]
    header = [
        _("State"),
        _("After step {steps}", steps=count),
        _("Long run"),
        _("Mean steps to “{state}”", state=state),
    ]
    figures = zip(names, then, shares, means, strict=True)
    overview = ([name, *(maths(brief(value)) for value in rest)] for name, *rest in figures)
    shown = [
        chain_steps.diagram(rows, names, [""] * len(names), target),
        pictures.column_chart(
            pictures.columns_of(dict(enumerate(map(float, then))), lambda place: place == target),
            _("State"),
            _("The chances after the last step. Yours is shaded and underlined."),
            names,
        ),
        grid(header, overview, _("Every state")),
    ]
    steps = [
        _moves(rows, first, before, count, target, state),
        *wait_steps,
        *_long_run(rows, names, start, shares),
    ]
    matrix = "".join(f"    {[str(p) for p in row]},\n" for row in rows)
    python = script(
        f"states = {names}",
        f"matrix = [\n{matrix}]",
        f"chain = chains.MarkovChain(matrix, states, start={names[start]!r})",
        f"answer = chain.distribution({count}, labelled=True)[{state!r}]",
        "print(float(answer))",
        f"print(chains.mean_waits(matrix, [{state!r}], states))",
        f"print(chains.long_run(matrix, states, start={names[start]!r}))",
    )
    filled = {
        f: short(p)
        for fs, row in zip(fields, rows, strict=True)
        for f, p in zip(fs, row, strict=True)
    }
    return Result(findings, shown, steps, sections.LONG_RUN, python, filled=filled)


def _moves(
    rows: Sequence[Row], first: Row, before: Row, count: int, target: int, state: str
) -> Html:
    early = {k: first_step.after(rows, first, k) for k in range(min(count - 1, 3))}
    lines = [
        f"v({k}) = ({'; '.join(map(short, chances))})"
        for k, chances in (early | {count - 1: before}).items()
    ]
    column = [row[target] for row in rows]
    pairs = [value for pair in zip(before, column, strict=True) if all(pair) for value in pair]
    pattern = added(["{} × {}"] * (len(pairs) // 2)) or "0"
    last = line(
        f"P({state})",
        pattern,
        *pairs,
        result=sum(map(mul, before, column)),
    )
    sentence = _("Multiply the row of chances by the matrix, once for each step.")
    return step(sentence, *lines, last)


def _wait(
    rows: Sequence[Row],
    names: Sequence[str],
    start: int,
    target: int,
    means: Sequence[Fraction | float],
) -> tuple[list[Finding], list[Html]]:
    """The wait for the target, or back to it. If it may never come, its chance and the end."""
    state, opening = (
        names[target],
        _(
            "Call m the mean wait from each state. It is one step, plus the wait from where that "
            "step leads."
        ),
    )
    mean = 1 + sum(p * m for p, m in zip(rows[start], means, strict=True) if p)
    if mean != inf:
        steps = chain_steps.wait_steps(rows, names, means, [target], opening)
        if start != target:
            return [amount(_("Mean steps to “{state}”", state=state), mean)], steps
        pairs = [v for pair in zip(rows[start], means, strict=True) if all(pair) for v in pair]
        back = line("m", " + ".join(["1", *["{} × {}"] * (len(pairs) // 2)]), *pairs, result=mean)
        steps = [
            *(steps if pairs else []),
            step(_("The way back starts with one step, too."), back),
        ]
        return [amount(_("Mean steps back to “{state}”", state=state), mean)], steps
    chances = first_step.arrival_chances(rows, [target])
    ever = sum(map(mul, rows[start], chances))
    if start == target:
        label = _("Chance of ever coming back to “{state}”", state=state)
    else:
        label = _("Chance of ever reaching “{state}”", state=state)
    findings, steps = [chance(label, ever)], _arrival_steps(rows, names, chances, [target])
    ends = [place for place, row in enumerate(rows) if row[place] == 1]
    until_the_end = first_step.waits(rows, ends)
    if 0 < until_the_end[start] < inf:
        findings.append(amount(_("Mean steps until it is absorbed"), until_the_end[start]))
        steps += chain_steps.wait_steps(rows, names, until_the_end, ends, opening)
    return findings, steps


def _arrival_steps(
    rows: Sequence[Row], states: Sequence[str], chances: Sequence[Fraction], targets: Sequence[int]
) -> list[Html]:
    names = unknowns("a", states)
    open_ = [i for i, ever in enumerate(chances) if ever and i not in targets]
    equations = (
        f"{name} = {' + '.join(weighted(row, names))}" if i in open_ else stated(name, chances[i])
        for i, (name, row) in enumerate(zip(names, rows, strict=True))
    )
    sentence = _(
        "The chain may never get there, so the mean wait is infinite. Call a the chance that it "
        "does, from each state."
    )
    solved = [stated(names[i], chances[i]) for i in open_]
    return [
        step(sentence, *equations),
        *([step(_("Solve these equations."), *solved)] if solved else []),
    ]


def _long_run(
    rows: Sequence[Row], states: Sequence[str], start: int, shares: Sequence[Fraction]
) -> list[Html]:
    names = unknowns("π", states)
    solved = [stated(name, share) for name, share in zip(names, shares, strict=True)]
    classes = closed_classes(rows)
    if len(classes) == 1:
        columns = zip(names, zip(*rows, strict=True), strict=True)
        balances = (f"{name} = {' + '.join(weighted(c, names)) or '0'}" for name, c in columns)
        sentence = _(
            "In the long run, a step leaves the shares π as they are, and they add up to 1."
        )
        return [
            step(sentence, *balances, f"{' + '.join(names)} = 1"),
            step(_("Solve these equations."), *solved),
        ]
    lines = [
        line(names[state], "{} × {}", arrives, share, result=shares[state])
        for closed in classes
        for arrives in [first_step.arrival_chances(rows, closed)[start]]
        for state, share in first_step.stationary(rows, closed).items()
    ]
    sentence = _(
        "The chain can end up in several sets of states that it never leaves. In the long run, a "
        "state has the chance of reaching its set, times its share within that set."
    )
    return [step(sentence, *lines)]


def _examples() -> list[Example]:
    weather = {"states": _("sun, cloud, rain"), "start": "0", "target": "2", "steps": "3"}
    weather |= {"p00": "60%", "p01": "30%", "p10": "30%", "p11": "40%", "p20": "20%", "p21": "30%"}
    ruin = {"states": "0, 1, 2, 3", "start": "1", "target": "3", "steps": "4", "p00": "1"}
    ruin |= {"p10": "1/2", "p12": "1/2", "p21": "1/2", "p23": "1/2", "p33": "1"}
    return [Example(_("The weather in three days"), weather), Example(_("Gambler's ruin"), ruin)]


CHAIN = Question(N_("A Markov chain"), _fields, _solve, _examples)
