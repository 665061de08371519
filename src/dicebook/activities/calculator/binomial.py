"""The binomial distribution, forwards and backwards to n or p."""

from fractions import Fraction
from math import ceil, floor, log, log1p, log10

from dicebook.activities.calculator import counts, sections
from dicebook.activities.calculator.counts import Event
from dicebook.activities.calculator.form import FINEST, Field, Form, Slip, Typed, at
from dicebook.activities.calculator.named_counts import binomial_count
from dicebook.activities.calculator.result import Example, Question, Result, chance, step, words
from dicebook.activities.calculator.scripts import fraction, script
from dicebook.activities.calculator.writing import DIGITS, Number, beside, formula, line, short
from dicebook.statistics.backwards import least_chance, least_trials, most_trials
from dicebook.statistics.binomial import MAX_TRIALS, binomial
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _


class _Condition:
    """P(X `side` k) `reach` `target`, which is P(X ≥ `hits`) ≥ `share` if it `rises`, else ≤."""

    def __init__(self, form: Form, most: int) -> None:
        self.side, self.reach, self.target = form["side"], form["reach"], form.share("target")
        is_shifted = self.side in ">≤"
        self.event = Event.of(self.side, k := form.whole("k", 1 - is_shifted, most - is_shifted))
        self.hits = k + is_shifted
        self.share = self.target if self.side in "≥>" else 1 - self.target
        self.rises = (self.side in "≥>") == (self.reach == "≥")

    def opening(self) -> Html:
        sentence = _("X counts the hits, and is binomial. Write down the condition.")
        return step(sentence, f"{self.event.name} {self.reach} {short(self.target)}")

    def no_hit(self, miss: str) -> Html:
        """For one hit. `miss` is the chance that all trials miss."""
        return step(
            _("This turns on whether every trial misses."),
            f"{miss} {'≤' if self.rises else '≥'} {short(1 - self.share)}",
        )

    def chance(self, n: int, p: Number) -> Number:
        [(low, high)] = self.event.ranges
        found: Number = binomial(n, p).between(max(low, 0), min(high, n))
        return found if isinstance(p, Fraction) else float(found)


def _fields(typed: Typed) -> list[Field]:
    own = [Field("n", _("Trials n")), Field("p", _("Chance of a hit p"))]
    more = {"n": _("the number of trials n"), "p": _("the chance of a hit p")}
    return [*(f for f in own if f.name != typed.get("find")), *counts.fields(typed, more)]


def _solve(form: Form) -> Result:
    if form["find"] in ("n", "p"):
        return _trials(form) if form["find"] == "n" else _hit_chance(form)
    return counts.solve(binomial_count(form.whole("n", 1, MAX_TRIALS), form.chance("p")), form)


def _trials(form: Form) -> Result:
    p, asked = form.share("p"), _Condition(form, MAX_TRIALS)
    find = least_trials if asked.rises else most_trials
    hits, target = (asked.hits, asked.share) if asked.rises else (asked.hits - 1, 1 - asked.share)
    with at("target"):
        n = find(hits, p, target)
    if not n:
        raise Slip("target", _("Even one trial is too many for that."))
    count, failing = binomial_count(n, p), n - 1 if asked.rises else n + 1
    answer, steps = count.chance(asked.event.ranges), [asked.opening()]
    if asked.hits == 1:
        quotient = log(1 - asked.share) / log1p(-p)
        logarithms = line("", "ln({}) ÷ ln({})", 1 - asked.share, 1 - p, result=quotient)
        steps += [
            asked.no_hit(formula("{}^n", 1 - p)),
            step(
                _("Take logarithms. Dividing by a negative one turns the sign round."),
                f"n {'≥' if asked.rises else '≤'}{logarithms[2:]}",
            ),
        ]
    tried = {failing: asked.chance(failing, p)} if failing <= MAX_TRIALS else {}
    lines = (
        beside(asked.target, f"n = {short(m)}: {asked.event.name}", v)
        for m, v in (tried | {n: answer}).items()
    )
    steps.append(step(_("Try whole numbers. Here one n fails, and the next one fits."), *lines))
    label = _("The least n") if asked.rises else _("The greatest n")
    call = f"classroom.{find.__name__}({hits}, {fraction(p)}, {fraction(target)})"
    return Result(
        [words(label, numbers.whole(n), n), chance(asked.event.name, answer)],
        counts.picture(count, asked.event.ranges),
        steps,
        sections.TRIES,
        script(f"answer = {call}", "print(answer)"),
        table=lambda: counts.printable(count),
    )


def _hit_chance(form: Form) -> Result:
    n = form.whole("n", 1, MAX_TRIALS)
    asked = _Condition(form, n)
    border = least_chance(n, asked.hits, asked.share)
    if min(border, 1 - border) < 1000 * FINEST:
        raise Slip("target", _("The answer is within a millionth of 0 or 1."))
    # Rounded to the safe side, so that the printed p does meet the condition.
    unit = Fraction(10) ** (floor(log10(min(border, 1 - border))) + 1 - DIGITS)
    steps_of_unit = round(border / unit, 5)
    p = unit * (ceil(steps_of_unit) if asked.rises else floor(steps_of_unit))
    failing = p - unit if asked.rises else p + unit
    count, steps = binomial_count(n, p), [asked.opening()]
    answer = count.chance(asked.event.ranges)
    if asked.hits == 1:
        root = line("", "1 − {}^(1/{})", 1 - asked.share, str(n), result=border)
        steps += [
            asked.no_hit(formula("(1 − p)^{}", str(n))),
            step(_("Take the root."), f"p {'≥' if asked.rises else '≤'}{root[2:]}"),
        ]
    tried = {failing: asked.chance(n, failing), p: answer}
    lines = (
        beside(asked.target, f"p = {short(q)}: {asked.event.name}", v) for q, v in tried.items()
    )
    steps.append(step(_("Narrow p down. Here one value fails, and the next one fits."), *lines))
    label = _("The least p, rounded up") if asked.rises else _("The greatest p, rounded down")
    call = f"classroom.least_chance({n}, {asked.hits}, {fraction(asked.share)})"
    return Result(
        [words(label, short(p), border), chance(asked.event.name, answer)],
        counts.picture(count, asked.event.ranges),
        steps,
        sections.TRIES,
        script(f"answer = {call}", "print(answer)"),
        table=lambda: counts.printable(count),
    )


def _examples() -> list[Example]:
    sixes = counts.DEFAULTS | {"n": "100", "p": "1/6", "k": "20", "upper": "25", "target": "95%"}
    seats = {"find": "n", "p": "90%", "side": "≤", "k": "180"}
    return [
        Example(_("20 sixes in 100 throws"), sixes),
        Example(_("How many throws for a six?"), sixes | {"find": "n", "k": "1"}),
        Example(_("How many bookings for 180 seats?"), sixes | seats),
        Example(_("Which chance is enough?"), sixes | {"find": "p", "n": "10", "k": "8"}),
    ]


BINOMIAL = Question(N_("Binomial: hits in n trials"), _fields, _solve, _examples)
