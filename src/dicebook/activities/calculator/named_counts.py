"""The binomial, hypergeometric, geometric and Poisson distributions."""

from collections.abc import Callable
from fractions import Fraction
from math import exp, expm1, fsum, inf, log1p
from typing import Any

from dicebook.activities.calculator import counts, sections
from dicebook.activities.calculator.counts import Count
from dicebook.activities.calculator.form import Field, Form, Typed
from dicebook.activities.calculator.result import Example, Question, Result, step
from dicebook.activities.calculator.scripts import decimal, fraction
from dicebook.activities.calculator.writing import Number, formula, line, root, short
from dicebook.classroom.problems.calculation import ways
from dicebook.distribution import Distribution
from dicebook.statistics.binomial import MAX_TRIALS, binomial
from dicebook.statistics.geometric import Geometric
from dicebook.statistics.poisson import MAX_MEAN, poisson
from dicebook.statistics.urns import MAX_BALLS, MAX_DRAWN, hypergeometric
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, paragraph


def _roughly(distribution: Distribution[Any]) -> Callable[[int, int], float]:
    chances = dict(distribution.rounded().items())
    last = max(chances)
    return lambda low, high: fsum(chances.get(k, 0) for k in range(low, min(high, last) + 1))


def binomial_count(n: int, p: Number, reason: str | None = None) -> Count:
    distribution, mean, variance = binomial(n, p), n * p, n * p * (1 - p)
    sentence = _(
        "X counts the hits in {trials} independent trials, each with the chance {chance}. So it is "
        "binomial.",
        trials=n,
        chance=short(p),
    )
    general = formula("P(X = k) = {} × {}^k × {}^{}⁻ᵏ", ways(str(n), "k"), p, 1 - p, str(n))
    return Count(
        distribution,
        0,
        n,
        mean,
        variance,
        _roughly(distribution),
        lambda k: ("{} × {}^{} × {}^{}", ways(str(n), str(k)), p, str(k), 1 - p, str(n - k)),
        step(paragraph(reason, sentence), general),
        [
            line("μ", "{} × {}", n, p, result=mean),
            line("σ", "√({} × {} × {})", n, p, 1 - p, result=root(variance)),
        ],
        _("Hits"),
        f"classroom.binomial({n}, {fraction(p)})",
        sections.BINOMIAL,
        is_exact=isinstance(p, Fraction),
    )


def _urn_fields(typed: Typed) -> list[Field]:
    back = {"no": _("without replacement"), "yes": _("with replacement")}
    return [
        Field("total", _("Balls in all")),
        Field("good", _("Of those, hits")),
        Field("drawn", _("Balls drawn")),
        Field("back", _("Drawing"), back, wide=True),
        *counts.fields(typed),
    ]


def _urn(form: Form) -> Result:
    total = form.whole("total", 1, MAX_BALLS)
    good = form.whole("good", 0, total)
    if form["back"] == "yes":
        reason = _("Each ball is put back, so every draw meets the same urn.")
        count = binomial_count(form.whole("drawn", 1, MAX_TRIALS), Fraction(good, total), reason)
        return counts.solve(count, form)
    drawn, others = form.whole("drawn", 1, min(total, MAX_DRAWN)), total - good
    distribution, share = hypergeometric(drawn, good, total), Fraction(good, total)
    shrinking = Fraction(total - drawn, max(total - 1, 1))
    mean, variance = drawn * share, drawn * share * (1 - share) * shrinking

    def term(k: int | str) -> tuple[str, ...]:
        rest = f"({drawn} − k)" if isinstance(k, str) else drawn - k
        pairs = ((good, k), (others, rest), (total, drawn))
        return "{} × {} ÷ {}", *(ways(str(things), str(chosen)) for things, chosen in pairs)

    sentence = _(
        "X counts the hits that are drawn. Every selection is equally likely, so count those with "
        "k hits, and divide by all."
    )
    count = Count(
        distribution,
        min(distribution),
        max(distribution),
        mean,
        variance,
        _roughly(distribution),
        term,
        step(sentence, f"P(X = k) = {formula(*term('k'))}"),
        [
            line("μ", "{} × {}", drawn, share, result=mean),
            line("σ", "√({} × {} × {})", mean, 1 - share, shrinking, result=root(variance)),
        ],
        _("Hits"),
        f"classroom.hypergeometric(drawn={drawn}, good={good}, total={total})",
        sections.URN,
    )
    return counts.solve(count, form)


def _geometric(form: Form) -> Result:
    p = form.share("p")
    wait, rate = Geometric(p), log1p(-p)
    variance = (1 - p) / p**2
    sentence = _(
        "X counts the trials up to and including the first hit. For X = k, the first k − 1 miss "
        "and the next one hits."
    )
    count = Count(
        wait,
        1,
        inf,
        1 / p,
        variance,
        lambda low, high: exp((low - 1) * rate) * -expm1((high - low + 1) * rate),
        lambda k: ("{}^{} × {}", 1 - p, str(k - 1), p),
        step(sentence, formula("P(X = k) = {}^k⁻¹ × {}", 1 - p, p)),
        [
            line("μ", "1 ÷ {}", p, result=1 / p),
            line("σ", "√({}) ÷ {}", 1 - p, p, result=root(variance)),
        ],
        _("Trials"),
        f"classroom.Geometric({fraction(p)})",
        sections.GEOMETRIC,
        lambda k: ("1 − {}^{}", 1 - p, str(k)),
        isinstance(p, Fraction),
    )
    return counts.solve(count, form)


def _poisson(form: Form) -> Result:
    mean = form.positive("mean", MAX_MEAN)
    distribution = poisson(mean)
    sentence = _("X counts rare hits that come independently, {mean} on average.", mean=short(mean))
    count = Count(
        distribution,
        0,
        inf,
        mean,
        mean,
        _roughly(distribution),
        lambda k: ("{}^{} ÷ {}! × e^(−{})", mean, str(k), str(k), mean),
        step(sentence, formula("P(X = k) = {}^k ÷ k! × e^(−{})", mean, mean)),
        [f"μ = λ = {short(mean)}", line("σ", "√{}", mean, result=root(mean))],
        _("Hits"),
        f"classroom.poisson({decimal(mean)})",
        sections.POISSON,
        is_exact=False,
    )
    return counts.solve(count, form)


def _urn_examples() -> list[Example]:
    lotto = {"total": "49", "good": "6", "drawn": "6", "back": "no", "k": "3", "target": "95%"}
    return [Example(_("Three right in 6 from 49"), counts.DEFAULTS | lotto)]


def _geometric_examples() -> list[Example]:
    six = {"p": "1/6", "event": "≤", "side": "≤", "k": "3", "target": "95%"}
    return [Example(_("A six within three tries"), counts.DEFAULTS | six)]


def _poisson_examples() -> list[Example]:
    goals = {"mean": numbers.in_full(2.7), "event": "≤", "side": "≤", "k": "1", "target": "95%"}
    return [Example(_("At most one goal"), counts.DEFAULTS | goals)]


URN = Question(N_("Drawing from an urn"), _urn_fields, _urn, _urn_examples)
GEOMETRIC = Question(
    N_("Geometric: the wait for a hit"),
    lambda typed: [Field("p", _("Chance of a hit p")), *counts.fields(typed)],
    _geometric,
    _geometric_examples,
)
POISSON = Question(
    N_("Poisson: rare hits"),
    lambda typed: [Field("mean", _("Mean λ")), *counts.fields(typed)],
    _poisson,
    _poisson_examples,
)
