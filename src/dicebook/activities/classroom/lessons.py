"""For each lesson: what its worksheet collects, and how that compares with the theory."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from dicebook.activities.classroom import result_charts as charts
from dicebook.chains.counting import matching_mean, matching_wait
from dicebook.spreadsheets.cells import count_in, faces
from dicebook.spreadsheets.worksheet import Blank, Numbers, Worksheet
from dicebook.statistics.binomial import binomial
from dicebook.statistics.chi_squared import chi_square, chi_square_tail
from dicebook.statistics.fairness import LEAST_EXPECTED
from dicebook.statistics.significance import BinomialTest
from dicebook.support.markup import Content, big_numbers, grid
from dicebook.throws import FACES, Pattern, pattern, pattern_weights, weights
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _, paragraph
from dicebook.zehntausend.rules import STEP
from dicebook.zehntausend.solver.policy import threshold_distribution

_DICE, _TURNS, _DICE_TESTED = 5, 10, 100
_COUNTS = range(1001)
_SURPRISING = 0.05
_SIX = Fraction(1, len(FACES))
# A loaded die is rolled again until it shows more than 2.
_LOADED_SIX = Fraction(1, sum(face > 2 for face in FACES))


class Shown(NamedTuple):
    chart: Content
    figures: Content
    """The numbers that the class copies down."""
    comparison: str = ""
    """With the theory: what is drawn, and how the class compares."""


class Lesson(NamedTuple):
    worksheet: Callable[[], Worksheet]
    show: Callable[[Sequence[Numbers], bool], Shown]
    """From the entries' numbers, and whether to lay the theory over them."""


def _column(entries: Iterable[Numbers], place: int) -> list[int]:
    return [number for entry in entries if (number := entry[place]) is not None]


def _pooled(worksheet: Worksheet, entries: Sequence[Numbers]) -> dict[str, int]:
    return {blank.label: sum(_column(entries, i)) for i, blank in enumerate(worksheet.blanks)}


def _expected(counts: Mapping[str, int], chances: Iterable[Fraction]) -> list[float]:
    return [float(chance * sum(counts.values())) for chance in chances]


def fit(counts: Iterable[int], chances: Iterable[Fraction]) -> float | None:
    """The χ² test's p-value, with the rarest classes pooled. None if only one class is left."""
    classes = sorted(zip(chances, counts, strict=True))
    throws = sum(count for _chance, count in classes)
    while classes[1:] and throws * classes[0][0] < LEAST_EXPECTED:
        (rarest, few), (rare, some), *rest = classes
        classes = sorted([(rarest + rare, few + some), *rest])
    if not classes[1:]:
        return None
    pooled_chances, pooled_counts = zip(*classes, strict=True)
    return chi_square_tail(chi_square(pooled_counts, pooled_chances), len(classes) - 1)


def _tally_compared(counts: Mapping[str, int], chances: Iterable[Fraction]) -> str:
    drawn = _("The outlines show what the theory expects.")
    if (p_value := fit(counts.values(), chances)) is None:
        return paragraph(drawn, _("There are too few results to compare yet."))
    if p_value < _SURPRISING:
        odd = _("By chance alone, fewer than 1 class in 20 is this far off. Check the entries.")
        return paragraph(drawn, odd)
    usual = _(
        "The gaps are nothing unusual: by chance alone, about {share} of classes are further off.",
        share=numbers.percent(min(p_value, 0.99), 0),
    )
    return paragraph(drawn, usual)


def _pattern_of(cell: str) -> int | None:
    return list(Pattern).index(pattern(throw)) if len(throw := faces(cell)) == _DICE else None


def _patterns() -> Worksheet:
    return Worksheet(tuple(Blank(kind.label, kind, _COUNTS) for kind in Pattern), True, _pattern_of)


def _show_patterns(entries: Sequence[Numbers], theory: bool) -> Shown:
    counts, ways = _pooled(_patterns(), entries), pattern_weights()
    chances = [Fraction(ways[kind], sum(ways.values())) for kind in Pattern]
    expected = _expected(counts, chances) if theory else None
    return Shown(
        charts.tally_bars(_("Pattern"), _("Number of throws"), counts, expected),
        big_numbers({_("Throws in all"): sum(counts.values())}),
        _tally_compared(counts, chances) if theory else "",
    )


def _hits_in(cell: str) -> int | None:
    return hits if (hits := count_in(cell)) in range(_DICE + 1) else None


def _hits() -> Worksheet:
    blanks = (
        Blank(
            _("Hits: {count}", count=hits),
            rf"^((hits?|treffer|当たり)\W*)?{hits} ?(hits?|treffer|[個回])?$",
            _COUNTS,
        )
        for hits in range(_DICE + 1)
    )
    return Worksheet(tuple(blanks), True, _hits_in)


def _show_hits(entries: Sequence[Numbers], theory: bool) -> Shown:
    law = binomial(_DICE, 2 * _SIX)
    counts = {numbers.whole(hits): sum(_column(entries, hits)) for hits in law}
    expected = _expected(counts, law.values()) if theory else None
    return Shown(
        charts.tally_chart(_("Hits in a throw"), _("Number of throws"), counts, expected),
        big_numbers({_("Throws in all"): sum(counts.values())}),
        _tally_compared(counts, law.values()) if theory else "",
    )


def _verdicts() -> Worksheet:
    cheat, honest = "(?=.*(cheat|schumm|いかさま))", "(?=.*(honest|ehrlich|正直))"
    accused, cleared = "(?=.*(accus|beschuldigt|クロ))", "(?=.*(clear|entlastet|シロ))"
    cells = (
        Blank(_("Cheat, accused"), cheat + accused, _COUNTS),
        Blank(_("Cheat, cleared"), cheat + cleared, _COUNTS),
        Blank(_("Honest, accused"), honest + accused, _COUNTS),
        Blank(_("Honest, cleared"), honest + cleared, _COUNTS),
    )
    return Worksheet(cells, is_tally=True)


def _show_verdicts(entries: Sequence[Numbers], theory: bool) -> Shown:
    counts, pairs = _pooled(_verdicts(), entries), weights(2)
    base = Fraction(sum(n for throw, n in pairs.items() if sum(throw) > 10), sum(pairs.values()))
    wrong, right = _SIX, 1 - _SIX
    chances = [base * right, base * wrong, (1 - base) * wrong, (1 - base) * right]
    caught, missed, wronged, cleared = counts.values()
    table = grid(
        ["", _("Accused"), _("Cleared"), _("Total")],
        [
            [_("Cheat"), caught, missed, caught + missed],
            [_("Honest"), wronged, cleared, wronged + cleared],
            [_("Total"), caught + wronged, missed + cleared, sum(counts.values())],
        ],
        _("The class's two-way table"),
    )
    expected = _expected(counts, chances) if theory else None
    chart = charts.tally_bars(_("Player and verdict"), _("Number of players"), counts, expected)
    if not theory:
        return Shown(chart, table)
    among = (caught + wronged) and _(
        "Cheats make up {share} of our accused, and {chance} in theory.",
        share=numbers.percent(caught / (caught + wronged), 0),
        chance=numbers.percent(chances[0] / (chances[0] + chances[2]), 0),
    )
    return Shown(chart, table, paragraph(_tally_compared(counts, chances), among or None))


def _waits() -> Worksheet:
    heading = (
        r"wait|game|rolls|warte|spiel\b|würfe|待ち|ゲーム|回目|(round|trial|runde|versuch) ?\d"
    )
    labels = _("First wait"), _("Second wait")
    return Worksheet(tuple(Blank(label, heading, range(1, 151)) for label in labels), repeats=True)


def _show_waits(entries: Sequence[Numbers], theory: bool) -> Shown:
    waits = [wait for entry in entries for wait in entry if wait is not None]
    span = range(1, max([35, *waits]) + 1)
    expected, comparison, mean = None, "", fmean(waits or [0])
    if theory:
        law = matching_wait()
        expected = {wait: len(waits) * float(law[wait]) for wait in span}
        true, reach = float(matching_mean(_DICE, len(FACES))), 2 * law.standard_deviation
        reach /= sqrt(len(waits))
        comparison = paragraph(
            _("The line shows what the theory expects."),
            _(
                "The true mean is {mean}, and that of so many waits is usually {low} to {high}.",
                mean=numbers.decimal(true, 2),
                low=numbers.decimal(max(1, true - reach), 1),
                high=numbers.decimal(true + reach, 1),
            ),
            _("Ours is in that range.") if abs(mean - true) <= reach else _("Ours is outside it."),
        )
    marks = {mean: _("our mean")} if waits else {}
    kind = _("Rolls until all five match")
    figures: dict[str, str | int] = {
        _("Number of waits"): len(waits),
        _("Class mean"): numbers.decimal(mean, 2),
    }
    return Shown(
        charts.pile_chart(kind, _("Number of waits"), waits, span, expected, marks),
        big_numbers(figures) if waits else None,
        comparison,
    )


def _totals() -> Worksheet:
    blanks = (
        Blank(
            _("Bank from"),
            r"bank|rule|threshold|limit|\bab\b|regel|schwelle|grenze|確定|作戦",
            range(0, 5001, STEP),
            is_needed=True,
        ),
        Blank(
            _("Total"),
            r"^(?!.*(bank|bust|\bab\b|fehlw|確定|バースト)).*(total|sum|score|points|punkte|合計|得点)",
            range(0, 30_001, STEP),
            is_needed=True,
        ),
        Blank(_("Busts"), "bust|fehlw|バースト", range(_TURNS + 1)),
    )
    return Worksheet(blanks)


class _TenTurns(NamedTuple):
    usual: tuple[float, float, float]
    """The mean total, between the totals that are two standard deviations from it."""
    busts: float


@cache
def _ten_turns(rule: int) -> _TenTurns:
    turn = threshold_distribution(rule).rounded()
    mean, reach = _TURNS * turn.mean, 2 * sqrt(_TURNS * turn.variance)
    return _TenTurns((max(0.0, mean - reach), mean, mean + reach), _TURNS * turn[0])


def _show_totals(entries: Sequence[Numbers], theory: bool) -> Shown:
    results = list(zip(_column(entries, 0), _column(entries, 1), strict=True))
    busts = _column(entries, 2)
    best = max((total for _rule, total in results), default=0)
    figures = big_numbers({_("Top total"): best, _("Busts"): sum(busts)}) if results else None
    if not theory:
        return Shown(charts.totals_chart(results, None), figures)
    rules = range(0, max([1000, *_column(entries, 0)]) + 1, STEP)
    usual = {rule: _ten_turns(rule).usual for rule in rules}
    wisest = max(rules, key=lambda rule: usual[rule][1])
    due = sum(_ten_turns(rule or 0).busts for rule, _total, told in entries if told is not None)
    comparison = paragraph(
        _(
            "The line is each rule's mean, and the band its usual range. Totals in the band: "
            "{inside} of {count}.",
            inside=sum(usual[rule][0] <= total <= usual[rule][2] for rule, total in results),
            count=len(results),
        ),
        _(
            "Banking from {rule} has the highest mean, {mean}.",
            rule=wisest,
            mean=numbers.decimal(usual[wisest][1], 0),
        ),
        _("Expected busts: {count}.", count=numbers.decimal(due, 1)) if busts else None,
    )
    return Shown(charts.totals_chart(results, usual), figures, comparison)


def _sixes() -> Worksheet:
    span = range(_DICE_TESTED + 1)
    plain = Blank(_("Sixes, plain round"), "plain|fair|normal|通常", span)
    return Worksheet((plain, Blank(_("Sixes, loaded round"), "loaded|gezinkt|いかさま", span)))


def _show_sixes(entries: Sequence[Numbers], theory: bool) -> Shown:
    test, rounds = BinomialTest(_DICE_TESTED, _SIX, "more"), [_column(entries, i) for i in (0, 1)]
    everyone, limit = [*rounds[0], *rounds[1]], test.critical_counts[1] or _DICE_TESTED
    span = range(min([5, *everyone]), max([40, *everyone]) + 1)
    # An empty chart must not give away the rule, which the class is to find first.
    marks = {limit - 0.5: _("reject from {count}", count=limit)} if everyone else {}
    pictures, rows, comparisons = [], list[list[Content]](), []
    names = pgettext("a round", "Plain"), pgettext("a round", "Loaded")
    for blank, name, sixes, chance in zip(
        _sixes().blanks, names, rounds, (_SIX, _LOADED_SIX), strict=True
    ):
        law, rejections = binomial(_DICE_TESTED, float(chance)), sum(map(test.rejects, sixes))
        expected = {k: len(sixes) * law[k] for k in span} if theory and sixes else None
        pictures.append(
            charts.pile_chart(blank.label, _("Tests"), sixes, span, expected, marks, 125)
        )
        rows.append([name, _DICE_TESTED * len(sixes), sum(sixes)])
        if expected:
            comparisons.append(
                _(
                    "{round}: rejections in {rejections} of {tests}, against {mean} in theory.",
                    round=name,
                    rejections=rejections,
                    tests=len(sixes),
                    mean=numbers.decimal(len(sixes) * test.power(chance), 1),
                )
            )
    header = ["", _("Dice"), pgettext("how many", "Sixes")]
    drawn = _("The line shows what the theory expects.") if theory else None
    return Shown(pictures, grid(header, rows, _("Pooled")), paragraph(drawn, *comparisons))


LESSONS = {
    "counting": Lesson(_patterns, _show_patterns),
    "markov": Lesson(_waits, _show_waits),
    "stopping": Lesson(_totals, _show_totals),
    "bayes": Lesson(_verdicts, _show_verdicts),
    "binomial": Lesson(_hits, _show_hits),
    "testing": Lesson(_sixes, _show_sixes),
}
