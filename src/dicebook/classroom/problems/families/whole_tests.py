"""Chapter 20 as exams set it: a test from its hypotheses to its conclusion."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import sqrt
from typing import NamedTuple

from dicebook.classroom.problems import look_up, stories
from dicebook.classroom.problems.calculation import Number, as_percent, worked, written
from dicebook.classroom.problems.choices import Choices, comparison, conclusion
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, InParts, family
from dicebook.statistics.significance import BinomialTest
from dicebook.wording.sentences import N_, _, paragraph, translate

_SIZES = range(20, 101, 5)
_ENTRIES = 5
_OUTWARDS = {"more": 1, "fewer": -1}
_BOUNDS = {"more": "at least", "fewer": "at most"}
_OTHER = {"more": "fewer", "fewer": "more"}
_SIGNS = {"more": ">", "fewer": "<", "both": "≠"}
_SUSPICIONS = {
    "more": (
        N_("Before the data are in, you suspect that the true share p is higher."),
        N_("You set out to show that the stated figure understates the true share p."),
    ),
    "fewer": (
        N_("Before the data are in, you suspect that the true share p is lower."),
        N_("You set out to show that the stated figure overstates the true share p."),
    ),
    "both": (
        N_("Before the data are in, you suspect that the true share p is different."),
        N_("You want to know whether the true share p is off, in either direction."),
    ),
}


class _Tail(NamedTuple):
    """The counts on one `side` that are rejected, if their chance may be up to `level`."""

    trials: int
    chance: Fraction
    level: Fraction
    side: str

    @property
    @cache  # noqa: B019 - there are only some hundreds of tails
    def critical(self) -> int:
        """0 if the test never rejects. No step depends on a machine's library of functions."""
        low, high = BinomialTest(self.trials, self.chance, self.side, self.level).critical_counts
        return low or high or 0

    @property
    def inside(self) -> int:
        """The count next to the critical one that is not rejected."""
        return self.critical - _OUTWARDS[self.side]

    def row(self, count: int) -> int:
        """The row of the table from which the chance of `count` and beyond is read."""
        return count - (self.side == "more")

    def beyond(self, count: int) -> Fraction:
        entry = look_up.cumulative(self.trials, self.chance)[self.row(count)]
        return 1 - entry if self.side == "more" else entry

    @property
    @cache  # noqa: B019
    def is_clear(self) -> bool:
        """Whether the table can be quoted around the critical count, and its digits settle that."""
        if not _ENTRIES - 2 <= self.critical <= self.trials - _ENTRIES + 2:
            return False
        return self.beyond(self.critical) < self.level < self.beyond(self.inside)

    @property
    @cache  # noqa: B019
    def is_nearest(self) -> bool:
        """Whether the entry nearest to the level happens to be the right one."""
        return self.beyond(self.critical) + self.beyond(self.inside) >= 2 * self.level

    def could_be(self, count: Fraction) -> bool:
        """Whether a wrong critical count is near enough to go on from."""
        is_near = abs(count - self.critical) < _ENTRIES and 0 < count < self.trials
        is_outwards = _OUTWARDS[self.side] * (count - self.trials * self.chance) > 0
        return count.denominator == 1 and is_near and is_outwards

    def rejects(self, seen: int, critical: Number) -> bool:
        return _OUTWARDS[self.side] * (seen - critical) >= 0

    def table(self, draw: Draw) -> str:
        first = self.row(min(self.critical, self.inside)) - draw.whole(0, _ENTRIES - 2)
        return look_up.binomial_table(self.trials, self.chance, range(first, first + _ENTRIES))

    def draft(self, question: str, method: str, mistakes: dict[Number, str]) -> Draft:
        lines = []
        for count in (self.inside, self.critical):
            tail = self.beyond(count)
            if self.side == "more":
                line = _(
                    "P(X ≥ {count}) = 1 − P(X ≤ {row}) ≈ {chance}.",
                    count=count,
                    row=self.row(count),
                    chance=written(tail),
                )
            else:
                line = _("P(X ≤ {count}) ≈ {chance}.", count=count, chance=written(tail))
            lines.append(line)
        last = _(
            "Only the second is at most {level}, so the critical count is {count}.",
            level=written(self.level),
            count=self.critical,
        )
        too_likely = _(
            "With that count, the tail's chance is too high. Remember that the count itself "
            "belongs to the tail."
        )
        too_short = _("The tail can take in another count, and still be unlikely enough.")
        return Draft(
            question,
            [method, *lines, last],
            self.critical,
            {
                self.inside: too_likely,
                self.critical + _OUTWARDS[self.side]: too_short,
            }
            | mistakes,
            bound=_BOUNDS[self.side],
            points=2,
        )


def _suspicion(draw: Draw, side: str, level: Fraction) -> str:
    return paragraph(
        draw.sentence(*_SUSPICIONS[side]),
        _("You test at the {level} level.", level=as_percent(level)),
    )


def _setting(draw: Draw, story: str, suspicion: str, *tested: _Tail) -> str | None:
    """It quotes both tails, so that the table does not give the side away."""
    low, high = (tested[0]._replace(side=side) for side in ("fewer", "more"))
    if not (low.is_clear and high.is_clear) or high.critical - low.critical < 2 * _ENTRIES - 1:
        return None
    # Left to itself, that shortcut would mostly work.
    if any(tail.is_nearest for tail in tested) and draw.whole(1, 20) > 1:
        return None
    return "\n".join([paragraph(story, suspicion), low.table(draw), high.table(draw)])


def _one_sided(draw: Draw) -> tuple[stories.Claim, _Tail, str | None]:
    count, level = draw.one(_SIZES), Fraction(draw.one((1, 5, 5, 10)), 100)
    claim = stories.claim(draw, count)
    tail = _Tail(count, claim.chance, level, draw.one(("more", "fewer")))
    return claim, tail, _setting(draw, claim.story, _suspicion(draw, tail.side, level), tail)


def _critical_count(tail: _Tail) -> Draft:
    return tail.draft(
        _("What is the critical count: the count in the rejection region nearest to the mean?"),
        _(
            "The rejection region is the longest tail on the suspected side whose chance is at "
            "most the level. For an upper tail, use P(X ≥ k) = 1 − P(X ≤ k − 1)."
        ),
        {
            tail._replace(side=_OTHER[tail.side]).critical: _("That is the other tail."),
            tail._replace(level=tail.level / 2).critical: _(
                "That tail is too short. A one-sided test gives it the whole level."
            ),
        },
    )


@family(20, N_("The rejection region"))
def rejection_region(draw: Draw) -> Draft | None:
    _claim, tail, setting = _one_sided(draw)
    if setting is None:
        return None
    draft = _critical_count(tail)
    return draft._replace(question=f"{setting}\n{draft.question}", given=tail._asdict(), points=1)


@family(20, N_("A whole test"))
def whole_test(draw: Draw) -> InParts | None:
    claim, tail, setting = _one_sided(draw)
    if setting is None:
        return None
    side, other, stated = tail.side, _OTHER[tail.side], written(tail.chance)
    rejects, step = draw.coin(), _OUTWARDS[side] * draw.whole(1, 2)
    if rejects:
        seen = tail.critical + step
    else:
        # A count that is extreme on the other side tempts to choose the side by the data.
        seen = draw.one((tail.critical, tail._replace(side=other).critical)) - step

    def against(null: str, alternative: str) -> str:
        return _(
            "H₀: p {null} {chance} against H₁: p {alternative} {chance}.",
            null=null,
            alternative=alternative,
            chance=stated,
        )

    def hint(wrong: str) -> str:
        if wrong == "swapped":
            return _("H₀ is the stated share. What you suspect goes into H₁.")
        if wrong == "both":
            return _("You suspect one direction only, so the test is one-sided.")
        return _("The side follows from the suspicion, and never from the data.")

    pairs = {one: against("=", sign) for one, sign in _SIGNS.items()}
    hypotheses = Choices(draw, pairs | {"swapped": against(draw.one("<>"), "=")})
    sides = Choices(
        draw,
        {
            "more": _("On the right, at the high counts."),
            "fewer": _("On the left, at the low counts."),
            "both": _("On both sides, at the high and the low counts."),
        },
    )

    def own_side(own: Sequence[Fraction]) -> str | None:
        return chosen if (chosen := hypotheses.meaning(own[0])) in _SIGNS else None

    def own_tail(own: Sequence[Fraction]) -> _Tail | None:
        chosen = sides.meaning(own[1])
        return None if chosen == "both" else tail._replace(side=chosen)

    def own_critical(own: Sequence[Fraction]) -> tuple[int, str] | None:
        return (one.critical, _BOUNDS[one.side]) if (one := own_tail(own)) else None

    def own_decision(own: Sequence[Fraction]) -> bool | None:
        one = own_tail(own)
        return one.rejects(seen, own[2]) if one and one.could_be(own[2]) else None

    region = translate(
        N_("The test rejects if X ≥ {critical}, and X is {seen}.")
        if side == "more"
        else N_("The test rejects if X ≤ {critical}, and X is {seen}."),
        critical=tail.critical,
        seen=seen,
    )
    parts = [
        hypotheses.part(
            _("Which are the hypotheses?"),
            [_("H₀ is the stated share. What you suspect goes into H₁.")],
            side,
            hint,
        ),
        sides.part(
            _("Where does the rejection region lie?"),
            [_("H₀ is rejected at the counts that speak for H₁.")],
            side,
            hint,
            follow=own_side,
        ),
        _critical_count(tail)._replace(follow=own_critical),
        _decision(draw, claim.doubts[side], seen, rejects, region, own_decision),
    ]
    return InParts(setting, parts, tail._asdict() | {"seen": seen})


def _decision(
    draw: Draw,
    doubt: str,
    seen: int,
    rejects: bool,
    region: str,
    follow: Callable[[Sequence[Fraction]], bool | None],
) -> Draft:
    steps = [_("See whether the count lies in the rejection region."), region]
    return conclusion(
        draw, doubt, rejects, steps, follow, _("X turns out to be {seen}.", seen=seen)
    )


@family(20, N_("A two-sided test"))
def two_sided_test(draw: Draw) -> InParts | None:
    count, level = draw.one(_SIZES), Fraction(draw.one((5, 10)), 100)
    claim = stories.claim(draw, count)
    low, high = tails = [_Tail(count, claim.chance, level / 2, side) for side in ("fewer", "more")]
    if (setting := _setting(draw, claim.story, _suspicion(draw, "both", level), *tails)) is None:
        return None
    near, rejects = draw.one(tails), draw.coin()
    seen = near.critical + _OUTWARDS[near.side] * (draw.whole(1, 2) if rejects else -1)
    risks = [tail.beyond(tail.critical) for tail in tails]
    risk = risks[0] + risks[1]
    # Below this, the table's four places and a calculator's would differ by more than the margin.
    if risk < Fraction(25, 1000):
        return None

    def end(tail: _Tail, question: str, method: str) -> Draft:
        whole_level = _("A two-sided test gives each tail only half of the level.")
        return tail.draft(question, method, {tail._replace(level=level).critical: whole_level})

    def is_region(own: Sequence[Fraction]) -> bool:
        return low.could_be(own[0]) and high.could_be(own[1])

    def own_risk(own: Sequence[Fraction]) -> Fraction | None:
        return low.beyond(int(own[0])) + high.beyond(int(own[1])) if is_region(own) else None

    false_alarm = Draft(
        _("If H₀ is true, what is the chance that this test rejects it?"),
        [_("Add the chances of the two tails."), worked("{} + {}", *risks, result=risk)],
        risk,
        {
            level: _("That is the level. Counts are whole, so the tails stay below it."),
            **dict.fromkeys(risks, _("That is one tail only.")),
        },
        follow=own_risk,
    )
    region = _(
        "The test rejects if X ≤ {low} or X ≥ {high}, and X is {seen}.",
        low=low.critical,
        high=high.critical,
        seen=seen,
    )
    parts = [
        end(
            low,
            _("What is the highest count in the lower part of the rejection region?"),
            _(
                "A two-sided test gives each tail half of the level. Find the longest lower tail "
                "whose chance is at most that half."
            ),
        ),
        end(
            high,
            _("What is the lowest count in its upper part?"),
            _("Do the same for the upper tail, with P(X ≥ k) = 1 − P(X ≤ k − 1)."),
        ),
        false_alarm,
        _decision(
            draw,
            claim.doubts["both"],
            seen,
            rejects,
            region,
            lambda own: not own[0] < seen < own[1] if is_region(own) else None,
        ),
    ]
    return InParts(
        setting, parts, {"trials": count, "chance": claim.chance, "level": level, "seen": seen}
    )


@family(20, N_("A test by the normal curve"))
def z_test(draw: Draw) -> InParts | None:
    count, level = draw.whole(100, 600, 20), Fraction(draw.one((1, 5, 5, 10)), 100)
    claim, rejects = stories.claim(draw, count), draw.coin()
    side = draw.one(("more", "fewer", "both", "both"))
    sign = _OUTWARDS.get(side) or draw.one((-1, 1))
    chance, mean = claim.chance, count * claim.chance
    spread = sqrt(mean * (1 - chance))
    critical, mistaken = (look_up.critical_z(level / tails) for tails in (1, 2))
    if side == "both":
        critical, mistaken = mistaken, critical
    # Near the critical value, and yet beyond the reach of rounding or of a continuity correction.
    gap = draw.whole(1, 2) + Fraction(1, 4)
    distance = round(critical * spread + (gap if rejects else -gap))
    seen, score = int(mean) + sign * distance, sign * distance / spread
    # A student who keeps three digits of the standard deviation, and two places of z, must pass.
    rough = round(distance / round(spread, 1 if spread >= 10 else 2), 2)
    if abs(rough / abs(score) - 1) > 0.0045:
        return None
    setting = paragraph(
        claim.story,
        _suspicion(draw, side, level),
        _("X turns out to be {seen}.", seen=seen),
        _("Use the normal curve, with no continuity correction."),
    )
    standard = Draft(
        _("If H₀ is true, what is the standard score z of this count?"),
        [
            _(
                "Under H₀, X has the mean n × p and the standard deviation √(n × p × (1 − p)). "
                "Subtract the mean from the count, and divide by the standard deviation."
            ),
            worked("{} × {}", count, chance, result=mean),
            worked("√({} × {} × {})", count, chance, 1 - chance, result=spread),
            worked("({} − {}) ÷ {}", seen, mean, spread, result=score),
        ],
        score,
        {
            score / spread: _("Divide by the standard deviation, and not by the variance."),
            -score: _("Mind the sign: subtract the mean from the count."),
        },
        points=2,
    )
    tails = _("A one-sided test gives its tail the whole level. A two-sided one gives each half.")
    threshold = Draft(
        _(
            "How many standard deviations away from the mean does the rejection region begin? "
            "Give a positive number."
        ),
        [
            tails,
            _(
                "The area to the left is {area}, so z is {z}.",
                area=written(1 - (level / 2 if side == "both" else level)),
                z=written(critical),
            ),
        ],
        critical,
        {mistaken: tails},
        bound="at least",
    )

    def follow(own: Sequence[Fraction]) -> bool | None:
        is_entry = any(
            abs(abs(own[1]) - look_up.critical_z(t)) < Fraction(1, 20) for t in look_up.TAILS
        )
        return abs(own[0]) >= abs(own[1]) if is_entry and abs(own[0]) < 10 else None

    steps = [_("Compare the size of z with the critical value."), comparison(abs(score), critical)]
    doubt = claim.doubts[side]
    if draw.coin():
        asked = _("Say in one sentence what a type I error would mean here.")
        model = _("You would conclude this although it is false: “{doubt}”.", doubt=doubt)
    else:
        asked = _("Say in one sentence what a type II error would mean here.")
        model = _("You would fail to find this although it is true: “{doubt}”.", doubt=doubt)
    return InParts(
        "\n".join([setting, look_up.normal_table()]),
        [
            standard,
            threshold,
            conclusion(draw, doubt, rejects, steps, follow),
            Draft(asked, [model], None, {}),
        ],
        {"trials": count, "chance": chance, "level": level, "side": side, "seen": seen},
    )
