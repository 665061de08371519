"""An interval for a mean, and two means compared."""

from math import inf
from typing import NamedTuple

from dicebook.activities.calculator import pictures, sections
from dicebook.activities.calculator.form import LARGEST, Field, Form, Slip, Typed, at
from dicebook.activities.calculator.intervals import confidence_field, confidence_of
from dicebook.activities.calculator.normal import curve, middle_in_python, z_step
from dicebook.activities.calculator.pictures import Range
from dicebook.activities.calculator.result import (
    Example,
    Question,
    Result,
    amount,
    chance,
    interval,
    step,
)
from dicebook.activities.calculator.scripts import decimal, decimals, script
from dicebook.activities.calculator.writing import Number, added, formula, line, short, stated
from dicebook.statistics import normal
from dicebook.statistics.means import (
    MAX_VALUES,
    Sample,
    compare_means,
    mean_interval,
    t_around,
    t_density,
)
from dicebook.wording.sentences import N_, Html, _

_SHOWN, _FARTHEST = 4, 14


class _Given(NamedTuple):
    """A sample, with its figures as exact as they were typed, and how they come about."""

    sample: Sample
    mean: Number
    spread: Number
    lines: list[str]
    python: str


def _sources() -> dict[str, str]:
    return {"values": _("the values"), "summary": _("size, mean and standard deviation")}


def _read(form: Form, number: str, mark: str = "") -> _Given:
    """The fields that end in `number`. The `mark` follows each symbol."""
    if form["source"] != "values":
        size, mean = form.whole(f"n{number}", 2, MAX_VALUES), form.number(f"mean{number}")
        spread = form.number(f"deviation{number}", 0, LARGEST)
        letter = "σ" if form["source"] == "known" else "s"
        lines = [
            f"n{mark} = {short(size)}",
            stated(f"x̄{mark}", mean),
            stated(letter + mark, spread),
        ]
        python = f"classroom.Sample({size}, {decimal(mean)}, {decimal(spread)})"
        return _Given(Sample(size, float(mean), float(spread)), mean, spread, lines, python)
    values = form.values(f"values{number}")
    sample, size = Sample.of(values), len(values)
    mean, spread = sum(values) / size, sample.standard_deviation
    shown = values if size <= 8 else [*values[:8], values[-1]]
    terms = added([formula("{}", v) if v >= 0 else f"({short(v)})" for v in shown], 8)
    squares = added([formula("({} − {})²", value, mean, unit=spread) for value in shown], 3)
    lines = [
        line(f"x̄{mark}", "({}) ÷ {}", terms, size, result=mean, unit=spread),
        line(f"s{mark}", "√(({}) ÷ {})", squares, size - 1, result=spread),
    ]
    return _Given(sample, mean, spread, lines, decimals(values))


def _t_curve(degrees: float, t: float, event: list[Range], caption: str) -> Html:
    room = min(max(_SHOWN, abs(t) + 0.5), _FARTHEST)
    label = _("t, in standard errors")
    return pictures.area_chart(
        lambda x: t_density(x, degrees), (-room, room), event, label, caption
    )


def _one_fields(typed: Typed) -> list[Field]:
    sources = _sources() | {"known": _("size, mean and the true σ")}
    if typed.get("source") == "values":
        own = [Field("values", _("Values"), wide=True)]
    else:
        own = [
            Field("n", _("Size n")),
            Field("mean", _("Sample mean")),
            Field("deviation", _("Standard deviation")),
        ]
    return [Field("source", _("You have"), sources, wide=True), *own, confidence_field()]


def _one(form: Form) -> Result:
    given, share = _read(form, ""), confidence_of(form)
    size, error = given.sample.size, given.sample.standard_error
    spread_field = "values" if form["source"] == "values" else "deviation"
    if not error:
        raise Slip(spread_field, _("Without any spread, there is nothing to measure by."))
    if form["source"] == "known":
        factor, finding = normal.z_around(float(share)), z_step(share)
        ends = given.mean - factor * error, given.mean + factor * error
        caption = _("The normal curve around the sample's mean. The interval is shaded.")
        picture = curve(given.mean, error, [ends], _("Sample mean"), caption, spread_field)
        code = [
            f"error = {decimal(given.spread)} / sqrt({size})",
            f"X = NormalDist({decimal(given.mean)}, error)",
            middle_in_python(share),
        ]
    else:
        factor, ends = t_around(share, size - 1), mean_interval(given.sample, share)
        sentence = _(
            "The spread is only estimated, so look up Student's t instead of z. Its degrees of "
            "freedom are one less than the size."
        )
        finding = step(sentence, line("ν", "{} − 1", size, result=size - 1), stated("t", factor))
        caption = _("Student's curve. The part that the interval spans is shaded and underlined.")
        picture = _t_curve(size - 1, factor, [(-factor, factor)], caption)
        code = [f"answer = classroom.mean_interval({given.python}, {decimal(share)})"]
    both = (
        line(
            name, f"{{}} {sign} {{}} × {{}}", given.mean, factor, error, result=end, unit=error * 10
        )
        for name, sign, end in zip(("μ₁", "μ₂"), "−+", ends, strict=True)
    )
    steps = [
        step(_("Start from the sample's mean and standard deviation."), *given.lines),
        step(
            _("Work out the standard error of the mean."),
            line("SE", "{} ÷ √{}", given.spread, size, result=error),
        ),
        finding,
        step(_("Go so many standard errors from the mean, each way."), *both),
    ]
    findings = [
        interval(_("Confidence interval"), ends),
        amount(_("Sample mean"), given.mean, error * 10),
        amount(_("Standard error"), error),
    ]
    return Result(findings, picture, steps, sections.MEANS, script(*code, "print(answer)"))


def _two_fields(typed: Typed) -> list[Field]:
    if typed.get("source") == "values":
        own = [
            Field("values1", _("First sample"), wide=True),
            Field("values2", _("Second sample"), wide=True),
        ]
    else:
        own = [
            field
            for number in (1, 2)
            for field in (
                Field(f"n{number}", _("Size of sample {number}", number=number)),
                Field(f"mean{number}", _("Mean of sample {number}", number=number)),
                Field(f"deviation{number}", _("Standard deviation {number}", number=number)),
            )
        ]
    return [Field("source", _("You have"), _sources(), wide=True), *own, confidence_field()]


def _two(form: Form) -> Result:
    one, other, share = _read(form, "1", "₁"), _read(form, "2", "₂"), confidence_of(form)
    with at("values2" if form["source"] == "values" else "deviation2"):
        found = compare_means(one.sample, other.sample)
    t, error, difference = found.statistic, found.standard_error, one.mean - other.mean
    parts = [value for given in (one, other) for value in (given.spread, given.sample.size)]
    weights = [v for g in (one, other) for v in (g.sample.standard_error, g.sample.size - 1)]
    factor, ends = t_around(share, found.degrees), found.interval(share)
    both = (
        line(
            name, f"{{}} {sign} {{}} × {{}}", difference, factor, error, result=end, unit=error * 10
        )
        for name, sign, end in zip(("d₁", "d₂"), "−+", ends, strict=True)
    )
    steps = [
        step(_("Start from each sample's mean and standard deviation."), *one.lines, *other.lines),
        step(
            _("The variances of the two means add. Measure the difference in standard errors."),
            line("SE", "√({}^2 ÷ {} + {}^2 ÷ {})", *parts, result=error),
            line("t", "({} − {}) ÷ {}", one.mean, other.mean, error, result=t, unit=error),
        ),
        step(
            _("Welch's formula gives the degrees of freedom, from the three standard errors."),
            line("ν", "{}^4 ÷ ({}^4 ÷ {} + {}^4 ÷ {})", error, *weights, result=found.degrees),
        ),
        step(
            _("The p-value is the area of both tails of Student's curve."),
            stated(f"P(|T| ≥ {short(abs(t))})", found.p_value),
        ),
        step(_("For the interval, look up t and go so many standard errors each way."), *both),
    ]
    findings = [
        chance(_("p-value, two-sided"), found.p_value),
        chance(_("p-value, on the side seen"), found.p_value / 2),
        amount(_("Difference of the means"), difference, error * 10),
        interval(_("Confidence interval"), ends),
    ]
    caption = _("If the true means are equal. The p-value is shaded and underlined.")
    python = script(
        f"first = {one.python}",
        f"second = {other.python}",
        "test = classroom.compare_means(first, second)",
        "answer = test.p_value",
        f"print(answer, test.interval({decimal(share)}))",
    )
    picture = _t_curve(found.degrees, t, [(-inf, -abs(t)), (abs(t), inf)], caption)
    return Result(findings, picture, steps, sections.MEANS, python)


_SCORES = ("212; 248; 187; 301; 236; 259", "198; 221; 176; 240; 205")
_SHARED = {"source": "values", "confidence": "95%"}


def _one_examples() -> list[Example]:
    typed = {"values": _SCORES[0], "n": "25", "mean": "240", "deviation": "55"}
    return [Example(_("Six scores: which mean?"), _SHARED | typed)]


def _two_examples() -> list[Example]:
    typed = {"values1": _SCORES[0], "n1": "25", "mean1": "240", "deviation1": "55"}
    typed |= {"values2": _SCORES[1], "n2": "30", "mean2": "215", "deviation2": "45"}
    return [Example(_("Who scores more?"), _SHARED | typed)]


ONE_MEAN = Question(N_("Confidence interval for a mean"), _one_fields, _one, _one_examples)
TWO_MEANS = Question(N_("Two means compared"), _two_fields, _two, _two_examples)
