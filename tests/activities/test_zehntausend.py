import re
from math import pi

import pytest
from playing import finish_zehntausend, load_dice, pick_the_most, play, tap_in, text, view

from dicebook import activities, zehntausend
from dicebook.activities.zehntausend.threshold_play import Thresholds


def finish(game):
    list(finish_zehntausend(game))
    return game


@pytest.mark.parametrize(
    ("players", "rules"),
    [(1, "farkle"), (8, {"target": 1000}), ("computer", "five_dice")],
)
def test_a_whole_game(players, rules):
    game = finish(activities.ZehntausendGame(players, rules, coach=True, seed=1))
    assert f"won with {max(game.game.scores):,}!" in text(game)


def test_among_three_the_computer_says_how_it_plays():
    rules = zehntausend.Rules(target=1500, opening_minimum=350, low_straight=1000)
    game = activities.ZehntausendGame(["Anna", "Computer", "Ben"], rules, seed=1)
    assert "best average turn" in text(game, ".db-hint")
    game.scheduler.fetched = set()
    game.act("work")
    assert not view(game).has_attr("data-needs")
    assert any(turn.player == 1 for turn in finish(game).game.turns)


def test_illegal_moves_are_explained_and_change_nothing():
    game = play(activities.ZehntausendGame(rules={"opening_minimum": 5000}, seed=1), "roll")
    faces = game.tray.faces
    assert "at least one" in text(play(game, "roll"))
    assert "first bank needs 5,000" in text(play(pick_the_most(game), "bank"))
    play(game, "pick", min(set(range(5)) - game.tray.picked))
    assert "must score" in text(play(game, "roll"))
    assert (game.tray.faces, game.game.turn_total) == (faces, 0)


def test_an_impossible_rule_keeps_the_game():
    activity = play(activities.ZehntausendGame(seed=1), "roll")
    game = activity.game
    play(activity, "rules", {"target": "300", "opening_minimum": "350"})
    assert "(350) cannot be above the target" in activity.problem
    assert activity.game is game


def test_a_bust_stays_on_show_until_the_reader_lets_the_computer_roll(monkeypatch):
    load_dice(monkeypatch, "22346", "23466")
    game = play(activities.ZehntausendGame("computer"), "roll")
    assert (game.tray.faces, len(game.game.turns)) == ((2, 2, 3, 4, 6), 1)
    assert len(play(game, "roll").game.turns) == 2


def test_a_bank_can_be_undone():
    game = play(activities.ZehntausendGame(2, seed=1), "roll")
    before = view(game).select(".db-felt, .db-seats")
    assert any(play(pick_the_most(game), "bank").game.scores)
    assert view(play(game, "undo")).select(".db-felt, .db-seats") == before


def test_the_coach_compares_a_move_with_the_best():
    game = play(activities.ZehntausendGame(coach=True, seed=1), "roll")
    best = zehntausend.solve_turn().advise(game.tray.faces)[0]
    assert f"{float(best.value):.1f}" in text(play(pick_the_most(game), "bank"), ".db-coach")


@pytest.mark.parametrize(
    ("throw", "parts"),
    [
        ("12345", "1-2-3-4-5 for 500"),
        ("12356", "a 1 for 100 and a 5 for 50"),
        ("44415", "4-4-4 for 400, a 1 for 100 and a 5 for 50"),
    ],
)
def test_a_pick_is_told_as_one_sentence(throw, parts, monkeypatch):
    load_dice(monkeypatch, throw)
    assert text(pick_the_most(play(activities.ZehntausendGame(), "roll"))) == f"Picked: {parts}."


def test_the_explorer_splits_a_score():
    explorer = play(activities.ScoreExplorer(), "type", {"throw": "６、５、４、３、２、１"})
    assert text(explorer) == "1-2-3-4-5-6 scores 850."
    assert "High straight2-3-4-5-6750A 11100" in text(explorer, "tbody")
    assert "not 7" in text(play(explorer, "type", {"throw": "7"}))
    assert "''" not in play(explorer, "type", {"throw": ""}).problem != ""
    assert text(play(explorer, "turn", 0)) == "2-2-3-4-5-6 scores 750."


def test_the_threshold_rule_is_valued_exactly():
    rule = activities.ThresholdRule()
    for dice in "12345":
        play(rule, "threshold", {dice: "300"})
    assert f"{float(zehntausend.threshold_value(300)):.1f}" in text(rule)


def test_the_best_thresholds_do_not_become_the_reader_s_record():
    rule = play(activities.ThresholdRule(), "threshold", {"3": "300"})
    mine, record, _ = text(rule, "dd").split()
    for move in (("copy",), ("threshold", {"5": "3100"})):
        now, still, _ = text(play(rule, *move), "dd").split()
        assert float(now) > float(still) == float(record) == float(mine)


@pytest.mark.parametrize(
    "lines", [(50,) * 5, (200, 200, 400, 950, 3150), (1000, 50, 1000, 2000, 50)]
)
def test_the_turns_on_the_map_end_as_the_solver_says(lines):
    rule = Thresholds(dict(enumerate(lines, start=1)))
    visits, scores = rule.visits(), zehntausend.threshold_distribution(lines)
    ends = {spot: chance for spot, chance in visits.items() if rule.banks(spot)}
    assert {spot.total for spot in ends} == set(scores) - {0}
    for score in set(scores) - {0}:
        banked = sum(chance for spot, chance in ends.items() if spot.total == score)
        assert banked == pytest.approx(float(scores[score]))


def bank_lines(rule):
    """Each column's left end, height and right end."""
    steps = (line["d"].split() for line in view(rule).select(".db-bank-line"))
    return [(float(left), float(y), float(right)) for _, left, y, _, right in steps]


def is_above_its_line(lines, x, y):
    [line] = (height for left, height, right in lines if left < x < right)
    return y < line


def test_the_circles_above_the_lines_are_the_turns_that_bank():
    rule = play(activities.ThresholdRule(), "copy")
    lines, area = bank_lines(rule), 0
    for circle in view(rule)("circle"):
        above = is_above_its_line(lines, float(circle["cx"]), float(circle["cy"]))
        assert above == (circle["class"] == ["db-banked"])
        area += above * pi * float(circle["r"]) ** 2
    bust = float(zehntausend.threshold_distribution([200, 200, 400, 950, 3150])[0])
    assert area / (pi * 20**2) == pytest.approx(1 - bust, abs=0.02)
    assert f"{bust:.0%} go bust" in text(rule, "svg")


@pytest.mark.parametrize(
    ("throws", "told"),
    [
        (["22346"], ["2-2-3-4-6 is a bust at once."]),
        (["66623"], ["2-3-6-6-6 reaches the line. You bank 600."]),
        (
            ["11523", "56", "5", "22346"],
            [
                "1-1-2-3-5 brings the total to 250. On with 2 dice.",
                "5-6 brings the total to 300. On with 1 die.",
                "5 brings the total to 350. On with 5 dice.",
                "2-2-3-4-6 is a bust, and 350 points are lost.",
            ],
        ),
    ],
)
def test_a_lone_turn_is_told_roll_by_roll(throws, told, monkeypatch):
    load_dice(monkeypatch, *throws)
    rule = activities.ThresholdRule()
    rule.act("play", "1")
    for sentence in told:
        rule.act("work")
        assert text(rule) == sentence
    assert not view(rule).has_attr("data-next")


def test_crowds_end_above_the_lines_or_on_the_floor_and_average_the_rule_s_mean():
    rule, means = play(activities.ThresholdRule(seed=1), "copy"), []
    for _ in range(20):
        root, lines = view(play(rule, "play", "100")), bank_lines(rule)
        banked, busts = root.select(".db-glide:has(.db-banked)"), len(root.select(".db-cross"))
        assert len(banked) + busts == 100
        assert text(rule).endswith(f"Busts: {busts} of 100.")
        for mark in banked:
            assert is_above_its_line(lines, *map(float, re.findall(r"[\d.]+", mark["style"])))
        means.append(float(text(rule).split()[3]))
    scores = zehntausend.threshold_distribution([200, 200, 400, 950, 3150])
    assert abs(sum(means) / 20 - scores.mean) < 3 * scores.standard_deviation / 2000**0.5


@pytest.mark.parametrize("move", [("threshold", {"2": "150"}), ("copy",), ("reset",), ("stop",)])
def test_turns_under_way_do_not_outlast_their_rule(move):
    rule = activities.ThresholdRule(seed=1)
    rule.act("play", 100)
    rule.act("work")
    rule.act(*move)
    assert not view(rule).has_attr("data-next")
    assert not view(rule).select(".db-glide")


@pytest.mark.parametrize(
    "move", [("play", 0), ("play", 101), ("threshold", {"6": 50}), ("threshold", {"1": 75})]
)
def test_a_refused_move_leaves_the_map_as_it_was(move):
    rule = play(activities.ThresholdRule(seed=1), "play", 100)
    before = view(rule).svg
    assert play(rule, *move).problem
    assert view(rule).svg == before


def tapped(faces, rules="five_dice"):
    return tap_in(activities.ZehntausendAdviser(rules), faces)


def test_the_adviser_values_each_keep_and_follows_the_turn():
    adviser = tapped("11234")
    assert text(adviser, "td") == "Roll ★ 255.8 Bank 100.0 Roll 243.7 Bank 200.0"
    assert text(play(play(adviser, "mine", "500"), "keep_and_roll", "1")) == "Tap in 4 dice."
    for face in "666":
        assert not play(adviser, "add", face).choices
    assert text(play(adviser, "add", "2")) == "Best: keep 6-6-6 and bank 700."
    assert play(adviser, "keep_and_bank", "666").notes.mine == "1,200"


def test_with_both_scores_the_adviser_plays_to_win():
    adviser = tapped("66623")
    assert text(adviser).endswith("bank 600.")
    play(play(adviser, "mine", "9,000"), "theirs", "9800")
    assert text(adviser).endswith("roll 2 dice.")
    assert text(adviser, "td") == "Roll ★ 21.4% Bank 9.13%"


def test_a_winning_bank_comes_first():
    adviser = play(tapped("11234"), "mine", "9800")
    assert text(adviser, ".db-table .db-main") == "Bank ★ wins"
    assert "wins the game" in text(play(adviser, "keep_and_bank", "11"))


def test_a_mistyped_score_blocks_the_advice_until_it_is_corrected():
    adviser = play(play(tapped("1123"), "mine", "4025"), "add", "4")
    assert "“Your score” must be a multiple of 50" in text(adviser)
    assert not adviser.choices
    assert play(adviser, "mine", "4050").choices


def test_with_no_score_given_the_first_bank_needs_its_minimum():
    adviser = tapped("444236", "farkle")
    assert adviser.choices[0].bank is None
    assert "needs 500" in play(adviser, "keep_and_bank", "444").problem
    assert play(adviser, "mine", "500").choices[0].bank == 400
    assert play(adviser, "mine", "").choices[0].bank is None


def test_after_a_bust_the_adviser_leads_to_a_new_turn():
    adviser = tapped("22346")
    [lead] = view(adviser).select("[data-lead]")
    assert lead["data-act"] == "new"
    assert lead.text in text(adviser)


@pytest.mark.parametrize("faces", ["11234", "15523", "11155", "22215"])
@pytest.mark.parametrize("mine", [0, 9700, 9850, 9950])
def test_the_adviser_is_the_best_average_player_near_the_target_too(faces, mine):
    adviser = play(tapped(faces), "mine", mine)
    assert adviser.choices[0] == zehntausend.average_choice(faces, 0, mine)


def test_the_card_follows_the_rules():
    adviser = play(activities.ZehntausendAdviser("six_dice"), "card")
    assert "12,650" in text(adviser, ".db-printable")
    assert "18,100" in text(play(adviser, "rules", "farkle"), ".db-printable")
