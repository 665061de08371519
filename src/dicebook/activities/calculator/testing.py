"""The binomial test, exactly and by the normal curve."""

from fractions import Fraction
from math import inf, sqrt
from typing import NamedTuple

from dicebook.activities.calculator import counts, sections
from dicebook.activities.calculator.counts import Count, Event
from dicebook.activities.calculator.form import Field, Form, Slip, Typed
from dicebook.activities.calculator.named_counts import binomial_count
from dicebook.activities.calculator.pictures import Range
from dicebook.activities.calculator.result import (
    Example,
    Finding,
    Question,
    Result,
    as_percent,
    chance,
    maths,
    step,
    words,
)
from dicebook.activities.calculator.scripts import decimal, script
from dicebook.activities.calculator.writing import (
    Number,
    beside,
    formula,
    line,
    rounded,
    short,
    stated,
)
from dicebook.statistics.binomial import MAX_TRIALS
from dicebook.statistics.significance import TIE_FACTOR, BinomialTest, NormalTest
from dicebook.support.markup import Content, grid
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _, any_of, paragraph

_HYPOTHESES = {"more": ("≤", ">"), "fewer": ("≥", "<"), "both": ("=", "≠")}
_LEAST_VARIANCE = 9

Critical = tuple[int | None, int | None]


class _Asked(NamedTuple):
    test: BinomialTest
    curve: NormalTest
    claimed: Count
    p: Number
    level: Number
    hits: int | None
    truth: Number | None


def _fields(_typed: Typed) -> list[Field]:
    sides = {
        "more": _("more hits (right-sided)"),
        "fewer": _("fewer hits (left-sided)"),
        "both": _("more or fewer (two-sided)"),
    }
    corrections = {"no": _("without continuity correction"), "yes": _("with continuity correction")}
    return [
        Field("n", _("Trials n")),
        Field("p", _("Claimed chance p₀")),
        Field("side", _("You suspect"), sides, wide=True),
        Field("level", _("Level α")),
        Field("hits", _("Hits seen (optional)")),
        Field("truth", _("True chance (optional)")),
        Field("corrected", _("The normal curve"), corrections, wide=True),
    ]


def _read(form: Form) -> _Asked:
    n, p, level = form.whole("n", 1, MAX_TRIALS), form.share("p"), form.share("level")
    if level > Fraction(1, 2):
        raise Slip("level", _("The level is the risk of a false alarm, so it is at most a half."))
    hits = form.whole("hits", 0, n) if form["hits"] else None
    truth = form.share("truth") if form["truth"] else None
    test = BinomialTest(n, p, form["side"], level)
    if truth is not None and not {"more": truth > p, "fewer": truth < p}.get(test.side, truth != p):
        truth = None
    curve = test.by_normal_curve(corrected=form["corrected"] == "yes")
    return _Asked(test, curve, binomial_count(n, p), p, level, hits, truth)


def _solve(form: Form) -> Result:
    asked = _read(form)
    test, count, n = asked.test, asked.claimed, asked.test.trials
    region = _ranges(test.critical_counts)
    first_error = count.chance(region)
    findings = [
        words(_("Rejection region"), _named(test.critical_counts), test.critical_counts),
        chance(_("Type I error"), first_error),
    ]
    caption = _("If the null hypothesis is true. The rejection region is shaded and underlined.")
    shown, steps = [counts.picture(count, region, caption)], _region_steps(asked, first_error)
    code = [
        f"test = classroom.BinomialTest({n}, {decimal(asked.p)}, {test.side!r}, "
        f"level={decimal(asked.level)})",
        "answer = test.critical_counts",
        "print(test)",
    ]
    if asked.truth is not None:
        other, kept = binomial_count(n, asked.truth), Event("", region).opposite
        missed = other.chance(kept)
        findings.append(chance(_("Type II error"), missed))
        caption = _(
            "If the true chance is {chance}. The type II error is shaded and underlined.",
            chance=short(asked.truth),
        )
        shown.append(counts.picture(other, kept, caption))
        [(low, high)] = other.clipped(kept) or [(1, 0)]
        name = f"p = {short(asked.truth)}: β = {Event.of('between', low, high).name}"
        sentence = _("A type II error is to miss the rejection region, under the true chance.")
        steps.append(step(sentence, stated(name, missed)))
        code.append(f"print(1 - test.power({decimal(asked.truth)}))")
    unused = _("A type II error needs a true chance that lies on the side you suspect.")
    notes = [unused if form["truth"] and asked.truth is None else None]
    if asked.hits is not None:
        more, lines, note = _verdict(asked, asked.hits)
        findings[1:1] = more
        notes.append(note)
        steps.append(lines)
        conventions = ("", ', "unlikely"') if test.side == "both" else ("",)
        code += [f"print(test.p_value({asked.hits}{one}))" for one in conventions]
    code.append(f"print(test.by_normal_curve(corrected={asked.curve.corrected}).critical_counts)")
    return Result(
        findings,
        [*shown, _compared(asked)],
        [*steps, _curve_step(asked)],
        sections.TEST,
        script(*code),
        paragraph(*notes),
        lambda: counts.printable(count),
    )


def _ranges(critical: Critical) -> list[Range]:
    low, high = critical
    return [*([] if low is None else [(-inf, low)]), *([] if high is None else [(high, inf)])]


def _named(critical: Critical) -> str:
    pairs = zip("≤≥", critical, strict=True)
    tails = [f"X {sign} {numbers.whole(k)}" for sign, k in pairs if k is not None]
    return any_of(tails) if tails else _("empty")


def _region_steps(asked: _Asked, first_error: Number) -> list[Html]:
    test, p = asked.test, short(asked.p)
    null, other = _HYPOTHESES[test.side]
    steps = [
        step(_("State the hypotheses."), f"H₀: p {null} {p}", f"H₁: p {other} {p}"),
        asked.claimed.opening,
    ]
    allowed = asked.level / 2 if test.side == "both" else asked.level
    if test.side == "both":
        halved = line("α/2", "{} ÷ 2", asked.level, result=allowed)
        steps.append(step(_("Give half the level to each tail."), halved))

    def against(sign: str, k: int, verdict: str) -> str | None:
        event = Event.of(sign, k)
        tail = beside(allowed, event.name, asked.claimed.chance(event.ranges))
        return f"{tail} {verdict} {short(allowed)}" if 0 <= k <= test.trials else None

    low, high = test.critical_counts
    lines = []
    if test.side != "more":
        last = -1 if low is None else low
        lines += [against("≤", last, "≤"), against("≤", last + 1, ">")]
    if test.side != "fewer":
        first = test.trials + 1 if high is None else high
        lines += [against("≥", first - 1, ">"), against("≥", first, "≤")]
    sentence = _("A type I error is to land in the rejection region, under the claimed chance.")
    region = " + ".join(Event.of(s, k).name for s, k in (("≤", low), ("≥", high)) if k is not None)
    return [
        *steps,
        step(longest_tail(allowed), *lines),
        step(sentence, stated(region or "P(∅)", first_error)),
    ]


def longest_tail(bound: Number) -> str:
    return _("Find the longest tail whose chance is at most {bound}.", bound=short(bound))


def _decision(rejects: bool) -> str:
    return _("Reject H₀") if rejects else _("Do not reject H₀")


def _verdict(asked: _Asked, hits: int) -> tuple[list[Finding], Html, str | None]:
    test, rejects = asked.test, asked.test.rejects(hits)
    events = {"more": Event.of("≥", hits), "fewer": Event.of("≤", hits)}
    tails = {side: asked.claimed.chance(event.ranges) for side, event in events.items()}
    decision = words(_("Decision"), _decision(rejects), rejects)
    if test.side != "both":
        sentence = _("The p-value is the chance of this count or a more extreme one.")
        lines = step(sentence, stated(events[test.side].name, tails[test.side]))
        return [decision, chance(_("p-value"), tails[test.side])], lines, None
    side = min(tails, key=tails.__getitem__)
    doubled, unlikely = min(2 * tails[side], 1), test.p_value(hits, "unlikely")
    lines = step(
        _("Double the smaller tail, up to 1 at most. That is the p-value."),
        line(formula("2 × {}", events[side].name), "2 × {}", tails[side], result=2 * tails[side]),
        stated("p", 1) if 2 * tails[side] > 1 else None,
    )
    conventions = _(
        "Two-sided p-values have two conventions. The decision here doubles the smaller tail. "
        "Adding up the chances of all counts that are no likelier, as SciPy does, gives {value}.",
        value=rounded(unlikely),
    )
    if (unlikely <= asked.level * TIE_FACTOR) == rejects:
        agreement = _("Both lead to the same decision.")
    else:
        agreement = _("That leads to the opposite decision, so choose before you see the data.")
    findings = [
        decision,
        chance(_("p-value, by doubling"), doubled),
        chance(_("p-value, the other convention"), unlikely),
    ]
    return findings, lines, paragraph(conventions, agreement)


def _compared(asked: _Asked) -> Content:
    test, curve, hits, truth = asked.test, asked.curve, asked.hits, asked.truth
    both = (test, curve)
    rows: list[list[Content]] = [
        [_("Rejection region"), *(maths(_named(one.critical_counts)) for one in both)],
        [_("Type I error"), *(as_percent(one.power(asked.p)) for one in both)],
    ]
    if truth is not None:
        rows.append([_("Type II error"), *(as_percent(1 - one.power(truth)) for one in both)])
    if hits is not None:
        values = [one.p_value(hits) for one in both]
        rows += [
            [_("p-value"), *map(rounded, values)],
            [_("Decision"), *(_decision(value <= asked.level * TIE_FACTOR) for value in values)],
        ]
    really = _(
        "The curve's region really has a type I error of {chance}.",
        chance=as_percent(asked.claimed.chance(_ranges(curve.critical_counts))),
    )
    rough = _("With σ at most 3, the curve is only a rough guide.")
    caption = paragraph(really, rough if asked.claimed.variance <= _LEAST_VARIANCE else None)
    return grid([_("Result"), _("Exactly"), _("By the curve")], rows, caption)


def _curve_step(asked: _Asked) -> Html:
    curve, mean, spread = asked.curve, asked.claimed.mean, sqrt(asked.claimed.variance)
    lines = list(asked.claimed.moments)
    for sign, limit in zip("−+", curve.limits, strict=True):
        if abs(limit) != inf:
            pattern = f"{{}} {sign} {{}} × {{}}"
            lines.append(
                line(f"μ {sign} zσ", pattern, mean, curve.critical_z, spread, result=limit)
            )
    if asked.hits is not None:
        z = curve.statistic(asked.hits)
        moved = Fraction(round(2 * (mean + z * spread)), 2) if z else mean
        lines.append(line("z", "({} − {}) ÷ {}", moved, mean, spread, result=z))
    sentence = _(
        "By the normal curve, the test rejects beyond {z} standard deviations from the mean.",
        z=rounded(curve.critical_z),
    )
    half = _("With the correction, each count reaches half a unit towards the mean.")
    return step(paragraph(sentence, half if curve.corrected else None), *lines)


def _examples() -> list[Example]:
    sixes = {"n": "100", "p": "1/6", "side": "more", "level": "5%", "corrected": "no"}
    either = {"n": "50", "side": "both", "hits": "14", "truth": ""}
    return [
        Example(_("Too many sixes?"), sixes | {"hits": "24", "truth": "1/4"}),
        Example(_("14 sixes in 50, two-sided"), sixes | either),
    ]


TEST = Question(N_("A binomial test"), _fields, _solve, _examples)
