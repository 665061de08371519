"""A confidence interval for a chance, and a prediction interval for a count."""

from fractions import Fraction
from math import sqrt

from dicebook.activities.calculator import counts, pictures, sections
from dicebook.activities.calculator.counts import Event
from dicebook.activities.calculator.form import Field, Form, Slip, Typed
from dicebook.activities.calculator.named_counts import binomial_count
from dicebook.activities.calculator.normal import z_step
from dicebook.activities.calculator.result import (
    Example,
    Question,
    Result,
    chance,
    interval,
    step,
    words,
)
from dicebook.activities.calculator.scripts import decimal, fraction, script
from dicebook.activities.calculator.testing import longest_tail
from dicebook.activities.calculator.writing import Number, beside, formula, line, short, stated
from dicebook.statistics import normal
from dicebook.statistics.backwards import MAX_TAIL_TRIALS
from dicebook.statistics.binomial import MAX_TRIALS
from dicebook.statistics.intervals import confidence_interval, prediction_interval, wald, wilson
from dicebook.wording.sentences import N_, Html, _

_FEW = 10


def confidence_field() -> Field:
    return Field("confidence", _("Confidence"))


def confidence_of(form: Form) -> Number:
    if (share := form.share("confidence")) < Fraction(1, 2):
        raise Slip("confidence", _("The confidence is the chance to be right: at least a half."))
    return share


def _methods() -> dict[str, str]:
    return {
        "wilson": _("Wilson"),
        "wald": _("Wald (share ± z standard errors)"),
        "clopper-pearson": _("Clopper–Pearson (exact)"),
    }


def _chance_fields(_typed: Typed) -> list[Field]:
    return [
        Field("hits", _("Hits seen")),
        Field("n", _("Trials n")),
        confidence_field(),
        Field("method", _("Method"), _methods(), wide=True),
    ]


def _for_a_chance(form: Form) -> Result:
    n, method, share = form.whole("n", 1, MAX_TAIL_TRIALS), form["method"], confidence_of(form)
    hits, names = form.whole("hits", 0, n), _methods()
    found = {one: confidence_interval(hits, n, share, one) for one in names}
    seen, ends = Fraction(hits, n), found[method]
    picture = pictures.interval_chart(
        {names[one]: found[one] for one in names},
        names[method],
        float(seen),
        _("Chance of a hit p"),
        _("The interval by each method. Yours is shaded, and the dashed line is the share seen."),
    )
    first = step(_("Work out the share of hits."), line("h", "{} ÷ {}", hits, n, result=seen))
    if method == "clopper-pearson":
        steps = _exact_steps(hits, n, share, ends)
    else:
        steps = [z_step(share), *_curve_steps(hits, n, share, method, ends)]
    call = f"classroom.confidence_interval({hits}, {n}, {decimal(share)}, {method!r})"
    warning = _("With fewer than ten hits or misses, Wald's interval is unreliable. Use another.")
    return Result(
        [interval(_("Confidence interval"), ends), chance(_("Share of hits"), seen)],
        picture,
        [first, *steps],
        sections.INTERVAL,
        script(f"answer = {call}", "print(answer)"),
        warning if method == "wald" and min(hits, n - hits) < _FEW else None,
    )


def _curve_steps(
    hits: int, n: int, share: Number, method: str, ends: tuple[float, float]
) -> list[Html]:
    z, seen = normal.z_around(float(share)), Fraction(hits, n)
    middle, margin = (wald if method == "wald" else wilson)(hits, n, z)
    if method == "wald":
        sentence = _("The margin is z standard errors, worked out from the share.")
        lines = [line("d", "{} × √({} × {} ÷ {})", z, seen, 1 - seen, n, result=margin)]
    else:
        sentence = _(
            "Find each p that is z of its own standard errors from the share. This quadratic "
            "equation has the solutions m − d and m + d."
        )
        lines = [
            formula("({} − p)² = {}^2 × p × (1 − p) ÷ {}", seen, z, n),
            stated("m", middle, margin),
            stated("d", margin),
        ]
    centre = seen if method == "wald" else middle
    both = (
        line(name, f"{{}} {sign} {{}}", centre, margin, result=end, unit=10 * margin)
        if 0 < end < 1
        else stated(name, int(end))
        for name, sign, end in zip(("p₁", "p₂"), "−+", ends, strict=True)
    )
    return [step(sentence, *lines), step(_("Go so far each way, but not past 0 or 1."), *both)]


def _exact_steps(hits: int, n: int, share: Number, ends: tuple[float, float]) -> list[Html]:
    tail = (1 - share) / 2
    lines = (
        stated(f"{Event.of(sign, hits).name} = {short(tail)}  ⇒  {name}", end, ends[1] - ends[0])
        if 0 < end < 1
        else stated(name, int(end))
        for name, sign, end in zip(("p₁", "p₂"), "≥≤", ends, strict=True)
    )
    sentence = _(
        "X is binomial with {trials} trials. Narrow down the two chances at which the count seen "
        "just falls into a tail. With no hits or no misses, that end is 0 or 1.",
        trials=n,
    )
    return [_tail_step(share), step(sentence, *lines)]


def _tail_step(share: Number) -> Html:
    halved = line("α/2", "(1 − {}) ÷ 2", share, result=(1 - share) / 2)
    return step(_("Each tail may have half of the rest."), halved)


def _count_fields(_typed: Typed) -> list[Field]:
    methods = {"normal": _("By the normal curve"), "exact": _("Exactly")}
    return [
        Field("n", _("Trials n")),
        Field("p", _("Chance of a hit p")),
        confidence_field(),
        Field("method", _("Method"), methods, wide=True),
    ]


def _for_a_count(form: Form) -> Result:
    n, p, share = form.whole("n", 1, MAX_TRIALS), form.share("p"), confidence_of(form)
    count, method = binomial_count(n, p), form["method"]
    low, high = prediction_interval(n, p, share, method)
    if low > high:
        raise Slip("method", _("No count is that close to the mean. Work it out exactly."))
    event, shares = Event.of("between", low, high), (low / n, high / n)
    if method == "exact":
        tails = [("<", low), ("<", low + 1), (">", high - 1), (">", high)]
        events = (Event.of(*tail) for tail in tails)
        lines = (beside((1 - share) / 2, one.name, count.chance(one.ranges)) for one in events)
        steps = [_tail_step(share), step(longest_tail((1 - share) / 2), *lines)]
    else:
        z, spread = normal.z_around(float(share)), sqrt(count.variance)
        limits = count.mean - z * spread, count.mean + z * spread
        shares = max(limits[0] / n, 0), min(limits[1] / n, 1)
        lines = (
            line(f"μ {sign} zσ", f"{{}} {sign} {{}} × {{}}", count.mean, z, spread, result=limit)
            for sign, limit in zip("−+", limits, strict=True)
        )
        steps = [
            step(_("The mean and the standard deviation have formulas."), *count.moments),
            z_step(share),
            step(_("Go so many standard deviations from the mean, each way."), *lines),
        ]
    covered = count.chance(event.ranges)
    check = step(
        _("Take the counts in between, and check their chance."), stated(event.name, covered)
    )
    call = f"classroom.prediction_interval({n}, {fraction(p)}, {decimal(share)}, {method!r})"
    return Result(
        [
            words(_("Hits to expect"), _("{low} to {high}", low=low, high=high), (low, high)),
            interval(_("As a share of the trials"), shares),
            chance(event.name, covered),
        ],
        counts.picture(count, event.ranges),
        [count.opening, *steps, check],
        sections.PREDICTION,
        script(f"answer = {call}", "print(answer)"),
        table=lambda: counts.printable(count),
    )


def _chance_examples() -> list[Example]:
    typed = {"hits": "24", "n": "100", "confidence": "95%", "method": "wilson"}
    return [Example(_("24 in 100: which chances fit?"), typed)]


def _count_examples() -> list[Example]:
    typed = {"n": "600", "p": "1/6", "confidence": "95%", "method": "normal"}
    return [Example(_("How many sixes in 600 throws?"), typed)]


FOR_A_CHANCE = Question(
    N_("Confidence interval for a chance"), _chance_fields, _for_a_chance, _chance_examples
)
FOR_A_COUNT = Question(
    N_("Prediction interval for a count"), _count_fields, _for_a_count, _count_examples
)
