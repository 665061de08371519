"""The normal distribution: a chance, or backwards to a bound, μ or σ."""

from collections.abc import Sequence
from math import inf
from statistics import NormalDist

from dicebook.activities.calculator import pictures, sections
from dicebook.activities.calculator.counts import FAR_TAIL, two_sided
from dicebook.activities.calculator.form import Field, Form, Slip, Typed
from dicebook.activities.calculator.pictures import Range
from dicebook.activities.calculator.result import (
    Example,
    Finding,
    Question,
    Result,
    amount,
    chance,
    interval,
    maths,
    step,
)
from dicebook.activities.calculator.scripts import decimal, script
from dicebook.activities.calculator.writing import Number, formula, line, rounded, short, stated
from dicebook.statistics import normal
from dicebook.support.markup import grid
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _

_SHOWN, _FARTHEST = 4, 8
_FINEST_SHARE = 1e-9


def _fields(typed: Typed) -> list[Field]:
    find = typed.get("find")
    finds = {
        "chance": _("a chance"),
        "x": _("the bound x, or a quantile"),
        "middle": _("the range around the mean"),
        "mean": _("the mean μ"),
        "deviation": _("the standard deviation σ"),
    }
    sides = {"≤": _("at most x"), "≥": _("at least x")}
    own = [Field("mean", _("Mean μ")), Field("deviation", _("Standard deviation σ"))]
    bound, target = Field("x", _("Bound x")), Field("target", _("With this chance"))
    if find == "chance" and typed.get("event") in two_sided():
        bounds = [Field("x", _("Lower bound a")), Field("upper", _("Upper bound b"))]
    else:
        bounds = [bound]
    if find == "chance":
        asked = [Field("event", _("X is"), sides | two_sided()), *bounds]
    else:
        asked = [] if find == "middle" else [Field("side", _("X is"), sides), bound]
        asked.append(target)
    every = [*own, Field("find", _("Find"), finds, wide=True), *asked]
    return [field for field in every if field.name != find]


def _solve(form: Form) -> Result:
    if form["find"] == "chance":
        return _chance(form)
    return _middle(form) if form["find"] == "middle" else _backwards(form)


def _given(form: Form) -> tuple[Number, Number]:
    return form.number("mean"), form.positive("deviation")


def _chance(form: Form) -> Result:
    (mean, spread), sign, x = _given(form), form["event"], form.number("x")
    bounds = [x, form.number("upper")] if sign in two_sided() else [x]
    if bounds[-1] < x:
        raise Slip("upper", _("The upper bound must not be below the lower one."))
    a, b = short(x), short(bounds[-1])
    events: dict[str, tuple[str, str, list[tuple[Number, Number]]]] = {
        "≤": (f"P(X ≤ {a})", "{0}", [(-inf, x)]),
        "≥": (f"P(X ≥ {a})", "1 − {0}", [(x, inf)]),
        "between": (f"P({a} ≤ X ≤ {b})", "{1} − {0}", [(x, bounds[-1])]),
        "outside": (f"P(X < {a}) + P(X > {b})", "{0} + 1 − {1}", [(-inf, x), (bounds[-1], inf)]),
    }
    name, pattern, ranges = events[sign]
    event = [(float(low), float(high)) for low, high in ranges]
    answer = sum(normal.area(*(float((end - mean) / spread) for end in ends)) for ends in ranges)
    scores = [(bound - mean) / spread for bound in bounds]
    standard = (
        line("z", "({} − {}) ÷ {}", bound, mean, spread, result=z)
        for bound, z in zip(bounds, scores, strict=True)
    )
    areas = pattern.format(*(f"Φ({rounded(z, 6)})" for z in scores))
    values = pattern.format(*(short(normal.area(high=float(z)), 10 * answer) for z in scores))
    looked_up = "" if sign == "≤" or answer < FAR_TAIL else f" ≈ {values}"
    steps = [
        step(_("Measure each bound from the mean, in standard deviations."), *standard),
        step(
            _("Φ(z) is the area to the left of z. Look it up."),
            stated(f"{name} ≈ {areas}{looked_up}", answer),
        ),
    ]
    calls = pattern.replace("−", "-").format(*(f"X.cdf({decimal(bound)})" for bound in bounds))
    code = [f"X = NormalDist({decimal(mean)}, {decimal(spread)})", f"answer = {calls}"]
    return _result([chance(name, answer)], mean, spread, event, steps, code)


def _middle(form: Form) -> Result:
    (mean, spread), share = _given(form), form.share("target")
    z = normal.z_around(float(share))
    ends = float(mean - z * spread), float(mean + z * spread)
    steps = [
        z_step(share),
        step(
            _("Go so many standard deviations from the mean, each way."),
            line("a", "{} − {} × {}", mean, z, spread, result=ends[0], unit=spread),
            line("b", "{} + {} × {}", mean, z, spread, result=ends[1], unit=spread),
        ),
    ]
    code = [
        f"X = NormalDist({decimal(mean)}, {decimal(spread)})",
        middle_in_python(share),
    ]
    return _result([interval(_("The range"), ends)], mean, spread, [ends], steps, code)


def middle_in_python(share: Number) -> str:
    return f"answer = X.inv_cdf({decimal((1 - share) / 2)}), X.inv_cdf({decimal((1 + share) / 2)})"


def z_step(share: Number) -> Html:
    """The z that has this share between −z and z."""
    return step(
        _("Half of the rest lies at each end. Read the table of Φ backwards."),
        line("Φ(z)", "1 − (1 − {}) ÷ 2", share, result=(1 + share) / 2),
        stated("z", normal.z_around(float(share))),
    )


def _backwards(form: Form) -> Result:
    find, is_upper, share = form["find"], form["side"] == "≥", form.share("target")
    left = 1 - share if is_upper else share
    z = NormalDist().inv_cdf(float(left))
    mean, x = (0.0 if find == name else form.number(name) for name in ("mean", "x"))
    spread = 0.0 if find == "deviation" else form.positive("deviation")
    values: tuple[Number, Number, Number]
    if find == "x":
        answer = x = mean + z * spread
        label, symbol, pattern, values = _("Bound x"), "x", "{} + {} × {}", (mean, z, spread)
    elif find == "mean":
        answer = mean = x - z * spread
        label, symbol, pattern, values = _("Mean μ"), "μ", "{} − {} × {}", (x, z, spread)
    elif (x - mean) * z > 0:
        answer = spread = (x - mean) / z
        label, symbol, pattern = _("Standard deviation σ"), "σ", "({} − {}) ÷ {}"
        values = (x, mean, z)
    else:
        sentence = _(
            "No single σ gives that. A tail has less than half the area only if its bound lies "
            "beyond the mean, and just half if the bound is the mean."
        )
        raise Slip("target", sentence)
    area = line("Φ(z)", "1 − {}", share, result=left) if is_upper else stated("Φ(z)", left)
    steps = [
        step(
            _("Φ(z) is the area to the left of z. Read its table backwards."), area, stated("z", z)
        ),
        step(
            _("Solve the equation that links x and z."),
            formula("z = (x − μ) ÷ σ"),
            line(symbol, pattern, *values, result=answer, unit=spread),
        ),
    ]
    literals = ("z" if value is z else f"({decimal(value)})" for value in values)
    signs = pattern.translate(str.maketrans("−×÷", "-*/"))
    code = [
        f"z = NormalDist().inv_cdf({decimal(left)})",
        f"answer = {signs.format(*(_bare(text) for text in literals))}",
    ]
    event = (float(x), inf) if is_upper else (-inf, float(x))
    return _result([amount(label, answer, spread)], mean, spread, [event], steps, code)


def _bare(literal: str) -> str:
    """Less the brackets that a plain number does not need."""
    return literal if "/" in literal or literal.startswith("(-") else literal.strip("()")


def _result(
    findings: Sequence[Finding],
    mean: Number,
    spread: Number,
    event: Sequence[Range],
    steps: Sequence[Html],
    code: Sequence[str],
) -> Result:
    caption = _("The normal curve. The event is shaded and underlined.")
    picture = curve(mean, spread, event, _("Value"), caption, "deviation")
    python = script(*code, "print(answer)")
    return Result(findings, picture, steps, sections.NORMAL, python, table=_printable)


def curve(
    mean: Number, spread: Number, event: Sequence[Range], label: str, caption: str, field: str
) -> Html:
    """It is wide enough for the event's bounds, unless they are very far out."""
    if spread < abs(float(mean)) * _FINEST_SHARE:
        raise Slip(field, _("The spread must be at least a billionth of the mean."))
    scores = [
        abs(float((end - mean) / spread)) for ends in event for end in ends if abs(end) != inf
    ]
    room = float(spread) * min(max([_SHOWN, *(z + 0.5 for z in scores)]), _FARTHEST)
    height = NormalDist(float(mean), float(spread)).pdf
    return pictures.area_chart(height, (mean - room, mean + room), event, label, caption)


def _printable() -> Html:
    header = [maths("z"), *(numbers.decimal(hundredth / 100, 2) for hundredth in range(10))]
    rows = (
        [
            numbers.decimal(tenth / 10, 1),
            *(numbers.decimal(normal.area(high=tenth / 10 + h / 100), 4) for h in range(10)),
        ]
        for tenth in range(35)
    )
    caption = _("Φ(z), where z is the row plus the column. For a negative z, take Φ(−z) from 1.")
    return grid(header, rows, caption)


def _examples() -> list[Example]:
    heights = {"mean": "170", "deviation": "8", "find": "chance", "event": "between", "side": "≥"}
    heights |= {"x": "160", "upper": "185", "target": "10%"}
    bags = {"find": "mean", "deviation": "4", "side": "≤", "x": "500", "target": "1%"}
    return [
        Example(_("Heights from 160 to 185"), heights),
        Example(_("The tallest tenth"), heights | {"find": "x"}),
        Example(_("How full to fill the bags?"), heights | bags),
    ]


NORMAL = Question(N_("Normal: the bell curve"), _fields, _solve, _examples)
