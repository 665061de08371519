"""What each figure draws, against values that are found another way."""

import ast
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from drawing import FIGURES, picture

from dicebook import chains, classroom, figures, kniffel, zehntausend
from dicebook.throws import Pattern, pattern

OUTCOMES = list(product(range(1, 7), repeat=5))
CHAIN = chains.matching_chain()


def axes_of(figure):
    [axes] = (picture(figure) if isinstance(figure, str) else figure).figure().axes
    return axes


def heights(bars):
    return [bar.get_height() for bar in bars]


def widths(bars):
    return [bar.get_width() for bar in bars]


def texts(artists):
    return [artist.get_text() for artist in artists]


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGURES)
def test_every_axis_with_a_scale_is_labelled(name):
    axes = axes_of(name)
    assert axes.get_xlabel()
    assert axes.get_ylabel() or not len(axes.get_yticks())


def test_without_matplotlib_a_figure_is_a_note(monkeypatch):
    monkeypatch.setattr("dicebook.figures.picture.find_spec", lambda _: None)
    assert "<img" not in figures.box_shares()._repr_html_()


def test_no_alt_text_has_a_result_typed_in():
    alts = [
        node.args[2].args[0].value
        for path in Path(figures.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Picture"
    ]
    assert len(alts) == len(FIGURES)
    assert [alt for alt in alts if re.search(r"\d(?!s\b)", alt)] == []  # "three 1s" names a face


def test_box_shares():
    axes = axes_of("box_shares")
    boxes = {box.label: box for box in kniffel.LOWER}
    for name, width in zip(texts(axes.get_yticklabels()), widths(axes.patches), strict=True):
        scoring = sum(kniffel.score(o, boxes.get(name, "sixes")) > 0 for o in OUTCOMES)
        assert width == pytest.approx(100 * scoring / 7776)


def test_bust_chances():
    axes = axes_of("bust_chances")
    throws = [list(product(range(1, 7), repeat=dice)) for dice in range(1, 7)]
    blank = [[t for t in outcomes if not {1, 5} & set(t)] for outcomes in throws]
    busts = [[t for t in outcomes if max(map(t.count, t)) < 3] for outcomes in blank]
    for drawn, found in ((heights(axes.patches), busts), (axes.lines[0].get_ydata(), blank)):
        assert drawn == pytest.approx(
            [100 * len(f) / len(t) for f, t in zip(found, throws, strict=True)]
        )


def test_throw_scores():
    counts = Counter(min(zehntausend.score(outcome), 1300) for outcome in OUTCOMES)
    drawn = {
        round(bar.get_center()[0]): bar.get_height() for bar in axes_of("throw_scores").patches
    }
    assert drawn == pytest.approx({points: 100 * count / 7776 for points, count in counts.items()})


def test_pattern_counts():
    hands = {tuple(sorted(outcome)) for outcome in OUTCOMES}
    for bars, counted in zip(axes_of("pattern_counts").containers, (OUTCOMES, hands), strict=True):
        counts = Counter(map(pattern, counted))
        assert widths(bars) == pytest.approx(
            [100 * counts[kind] / len(counted) for kind in Pattern]
        )


def test_turn_tree():
    rows = {}
    for text in axes_of("turn_tree").texts:
        x, y = text.get_position()
        rows.setdefault(x, {})[y] = text.get_text()
    chances = [float(text.rstrip("%")) for text in rows[3.85].values()]
    assert sum(chances) == pytest.approx(100 * float(CHAIN.absorbed_within(3)), abs=0.005)
    branches = [
        (first, text) for first, text in enumerate(rows[0.55].values()) for _ in range(5 - first)
    ]
    for y, (chance, (first, text)) in enumerate(zip(chances, branches, strict=True)):
        assert rows[1.55][y] == str(CHAIN.matrix[first, int(rows[2][y]) - 1])
        path = Fraction(text) * Fraction(rows[1.55][y]) * Fraction(rows[2.5][y])
        assert chance == pytest.approx(100 * path, abs=0.0005)


def test_running_estimate():
    made = figures.running_estimate(seed=5)
    exact, estimate = axes_of(made).lines
    chance = float(CHAIN.absorbed_within(3))
    assert exact.get_ydata() == pytest.approx([100 * chance] * 2)
    errors = np.sqrt(chance * (1 - chance) / estimate.get_xdata())
    assert (abs(estimate.get_ydata() / 100 - chance) < 4 * errors).all()
    assert f"{estimate.get_ydata()[-1]:.2f}%" in made.alt


def test_chance_ladder():
    within = [1 / float(CHAIN.absorbed_within(rolls)) for rolls in (3, 2, 1)]
    odds = [6 / 4, 216 / 60, 7776 / 600, within[0], 7776 / 300, *within[1:]]
    assert widths(axes_of("chance_ladder").patches) == pytest.approx(odds) == sorted(odds)


def test_state_diagram():
    # tests/figures/test_state_diagrams.py checks that each label lies on its arrow.
    arrows = [str(chance) for chance in CHAIN.matrix if chance]
    assert texts(axes_of("state_diagram").texts) == [*arrows, *"12345"]


def test_waiting_time():
    axes = axes_of("waiting_time")
    assert heights(axes.patches) == pytest.approx(
        [100 * float(CHAIN.absorbed_at(n)) for n in range(1, 36)]
    )
    marks = [lines.get_segments()[0][0][0] for lines in axes.collections]
    assert marks == pytest.approx([7, 10, float(CHAIN.expected_steps())])


def test_next_roll_chance():
    ceiling, curve = (line.get_ydata() for line in axes_of("next_roll_chance").lines)
    exact = [CHAIN.absorbed_at(n) / (1 - CHAIN.absorbed_within(n - 1)) for n in range(1, 26)]
    assert curve == pytest.approx([100 * float(chance) for chance in exact])
    assert max(curve) < ceiling[0] == pytest.approx(100 / 6)


def test_decision_tree():
    axes = axes_of("decision_tree")
    values = [text.split("\n")[1] for text in texts(axes.texts) if "\n" in text]
    assert values == [f"{value:.2f}" for value in (14 / 3, 17 / 4, 7 / 2)]
    rolled_on = [line.get_xydata()[0].tolist() for line in axes.lines if line.get_ls() == "--"]
    assert rolled_on == [*([1, face] for face in (1, 2, 3, 4)), *([3, face] for face in (1, 2, 3))]


def test_score_chances():
    axes, sums = axes_of("score_chances"), Counter(map(sum, OUTCOMES))
    assert heights(axes.patches) == pytest.approx([100 * sums[n] / 6**5 for n in range(5, 31)])
    ordered = sorted(sums.elements())
    assert texts(axes.texts) == [str(ordered[6**5 // 20]), str(ordered[-(6**5) // 20])]


def test_chances_by_need():
    best, usual = (line.get_ydata() for line in axes_of("chances_by_need").lines)
    # For 30 in Chance one keeps only sixes, and for the mean also fives and late fours.
    assert [best[30], usual[30]] == pytest.approx([100 * (91 / 216) ** 5, 100 / 3**5])
    assert [best[5], usual[5], best[31], usual[31]] == pytest.approx([100, 100, 0, 0])


def test_game_scores_follow_the_games_given():
    def games(*scores):
        return kniffel.Games(np.array(scores), np.zeros(1), np.zeros(1))

    made = figures.game_scores(games(301, 302, 303, 330), games(100, 122))
    for stairs, shares in zip(
        axes_of(made).patches, ({300: 75, 330: 25}, {100: 50, 120: 50}), strict=True
    ):
        values, edges, _ = stairs.get_data()
        assert {edge: share for edge, share in zip(edges, values, strict=False) if share} == shares
    assert re.findall(r"\d+", made.alt) == ["309", "111"]


def test_bank_map():
    turn, (rolling, _) = zehntausend.solve_turn(), axes_of("bank_map").containers
    for dice, limit in enumerate(map(int, widths(rolling)), start=1):
        assert turn.roll_value(limit - 50, dice) > limit - 50
        assert turn.roll_value(limit, dice) <= limit


@pytest.mark.parametrize("mine", [7000, 2000])
def test_thresholds_by_lead(mine):
    made, duel = figures.thresholds_by_lead(mine), zehntausend.solve_duel()
    for dice, curve in zip((4, 3, 2), axes_of(made).lines[::2], strict=True):
        assert str(dice) in curve.get_label()
        for lead, total in curve.get_xydata()[::10].astype(int).tolist():
            theirs = mine - lead
            banked = 1 if mine + total >= 10_000 else 1 - duel.win_probability(theirs, mine + total)
            assert banked >= duel.roll_value(mine, theirs, total, dice)
            assert total == duel.bank_from(dice, mine, theirs)
    assert f"{duel.bank_from(3, mine, 9900):,}" in made.alt


def test_wolf_counts():
    axes = axes_of("wolf_counts")
    assert [tuple(line.get_ydata()) for line in axes.lines[1:]] == list(classroom.WOLF.values())
    [band] = axes.patches
    fair = np.random.default_rng(1).binomial(20_000, 1 / 6, 20_000) - band.get_y()
    assert ((fair > 0) & (fair < band.get_height())).mean() == pytest.approx(19 / 20, abs=0.01)


@pytest.mark.parametrize("counts", [[5, 8, 9, 10, 12, 16], classroom.WOLF["red"]])
def test_fair_statistics_follow_the_counts_given(counts):
    comparison = classroom.compare_counts(counts)
    made = figures.fair_statistics(comparison)
    axes = axes_of(made)
    curve, observed = axes.lines
    assert observed.get_xdata()[0] == float(comparison.statistic) < axes.get_xlim()[1]
    assert curve.get_xdata()[np.argmax(curve.get_ydata())] == pytest.approx(3, abs=0.1)
    assert sum(heights(axes.patches)[7:]) == pytest.approx(
        classroom.chi_square_tail(7, 5), abs=0.02
    )
    assert f"{float(comparison.statistic):.4g}" in made.alt
