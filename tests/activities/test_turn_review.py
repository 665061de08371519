"""Luck and skill in Zehntausend: luck averages 0, and skill is what the decisions cost."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from evenings import Site, as_released, as_stored, reloaded, scored, table_of
from playing import finish_zehntausend, play, tap_in, text, view

from dicebook import activities, zehntausend
from dicebook.activities.finished import turn_review
from dicebook.activities.finished.entry import Finished
from dicebook.activities.framework import link_code, record
from dicebook.activities.zehntausend.finished import hand_over, sheet_of
from dicebook.zehntausend.score_sheet import ABSENT, ScoreSheet

PLAIN = zehntausend.Rules(opening_minimum=0)
ROUNDS = 16  # for 5,000 points at 327.5 a turn


def review(sheet):
    work = turn_review.review(sheet)
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def alone(*turns, rules=PLAIN):
    return ScoreSheet(rules, ("Anna",), turns)


def best_average_game(seed, rules="five_dice", banks_from=None):
    """Ben plays the best average turn. So does Anna, unless she `banks_from` a total."""
    game = zehntausend.Game(["Anna", "Ben"], rules, seed=seed)
    while not game.over:
        if not game.throw:
            game.roll()
            continue
        choice = zehntausend.average_choice(
            game.throw, game.turn_total, game.scores[game.player], rules
        )
        is_timid = banks_from and not game.player and game.turn_total + choice.points >= banks_from
        banks = choice.banks or (is_timid and choice.bank)
        (game.bank if banks else game.roll)(choice.keep)
    return game


@pytest.mark.parametrize(("penalty", "busts"), [(0, 0), (1000, 0), (1000, 2)])
def test_over_all_throws_a_poor_player_has_no_luck_and_loses_what_the_best_turn_adds(
    penalty, busts
):
    rules, before = replace(PLAIN, bust_penalty=penalty), [(0, ())] * busts
    luck = loss = points = 0
    for throw, ways in Counter(tuple(sorted(t)) for t in product(range(1, 7), repeat=5)).items():
        keeps = zehntausend.keeps(throw, rules)
        keep = max(keeps, key=keeps.get, default=None)
        turn = (keeps[keep], ((throw, keep),)) if keep else (0, ())
        found = review(alone(*before, turn, rules=rules))
        luck, loss = luck + ways * found["luck"][0], loss + ways * found["losses"][0] / ROUNDS
        points += ways * turn[0]
    earlier = review(alone(*before, rules=rules))["luck"][0] or 0
    assert luck / 6**5 == pytest.approx(earlier, abs=0.002)
    if not penalty:
        best = zehntausend.solve_turn(rules).expected_score
        assert loss / 6**5 == pytest.approx(best - points / 6**5, abs=0.002)


def test_a_roll_that_was_too_bold_costs_the_same_whether_it_busts_or_not():
    bold = ((1, 1, 1, 5, 6), (1, 1, 1, 5))
    best = zehntausend.solve_turn(PLAIN)
    cost = float(1050 - best.roll_value(1050, 1))
    bust, lucky = (0, (bold,)), (1100, (bold, ((5,), (5,))))
    assert review(alone(bust))["losses"] == [pytest.approx(ROUNDS * cost, abs=0.001)]
    hot_dice = float(best.roll_value(1100, 5)) - 1100
    assert review(alone(lucky))["losses"] == [pytest.approx(ROUNDS * (cost + hot_dice), abs=0.001)]


@pytest.mark.parametrize("rules", ["five_dice", "farkle"])
def test_the_best_average_player_loses_nothing_and_a_timid_one_does(rules):
    timid, best = review(sheet_of(best_average_game(1, rules, banks_from=100)))["losses"]
    assert timid > 0 == best


def test_only_the_first_half_counts_and_no_turn_of_the_race():
    slow = ScoreSheet(PLAIN, ("Anna", "Ben"), (100, 100) * 40)
    assert len(turn_review.judged_turns(slow, 1)) == ROUNDS
    fast = replace(slow, turns=(2500, 100) * 4)
    assert [len(turn_review.judged_turns(fast, player)) for player in (0, 1)] == [3, 2]


def test_a_few_turns_without_rolls_are_taken_to_cost_the_same_and_many_leave_no_review():
    timid = (100, (((1, 2, 3, 4, 6), (1,)),))
    whole = review(alone(*[timid] * 5))
    assert review(alone(*[timid] * 4, 100)) == whole
    assert review(alone(*[ABSENT] * 12, timid))["losses"] == whole["losses"]
    assert review(alone(*[timid] * 3, 100, 100)) == {"losses": [None], "luck": [None]}


@pytest.mark.parametrize(
    "turn",
    [
        (200, (((1, 2, 3, 4, 6), (1,)),)),
        (100, ()),
        (0, (((1, 2, 3, 4, 6), (2,)),)),
        (0, (((1, 2, 3, 4, 6), (1,)), ((1, 2), (1,)))),
        (0, (((2, 2, 3, 4, 6), ()),)),
    ],
)
def test_steps_that_the_rules_do_not_give_are_not_judged(turn):
    assert review(alone(turn))["losses"] == [None]


def test_a_bust_with_dice_that_cannot_bust_is_not_judged():
    assert review(alone((0, ()), rules=zehntausend.PRESETS["zilch"]))["losses"] == [None]


def test_real_dice_tapped_in_give_the_same_review_as_on_the_screen():
    game = activities.ZehntausendGame(["Anna", "Ben"], {"target": 2000}, seed=2)
    list(finish_zehntausend(game))
    adviser = play(table_of(), "rule", {"target": "2000"})
    for before, event, after in game.game.moves:
        if before.throw:
            move = "keep_and_roll" if hasattr(event, "fell") else "keep_and_bank"
            play(tap_in(adviser, before.throw), move, "".join(map(str, event.keep)))
        if after.ended and after.ended.bust:
            play(adviser, "bust")
        if not after.winners and len(adviser.notes.steps) == 1:
            adviser = reloaded(adviser)
    site = Site(map(as_stored, (game, adviser)))
    on_screen, real = (Finished.read(*stored) for stored in site.store.items())
    assert on_screen.luck_and_skill(0)[1] < 0
    assert [*map(real.luck_and_skill, (0, 1))] == [*map(on_screen.luck_and_skill, (0, 1))]


def steps_of(adviser):
    return [turn.steps for turn in adviser.notes.sheet.counted]


def rolling_on(adviser):
    return play(tap_in(adviser, "61112"), "keep_and_roll", "111")


def test_rolls_stay_with_their_turn_until_its_points_are_corrected():
    step = ((1, 1, 1, 2, 6), (1, 1, 1))
    adviser = play(play(rolling_on(table_of()), "bust"), "bust")
    assert steps_of(adviser) == [(step,), ()]
    assert steps_of(play(play(adviser, "open", 0), "bust")) == [(step,), ()]
    assert steps_of(play(play(adviser, "open", 0), "insert")) == [None, (step,), ()]
    assert steps_of(scored(play(adviser, "open", 1), 1000)) == [None, None, ()]
    assert steps_of(play(adviser, "undo")) == [None, (step,), ()]


def test_rolls_outlast_another_target_but_not_another_way_to_play_a_turn():
    adviser = play(play(rolling_on(table_of()), "bust"), "rule", {"target": "5000"})
    assert steps_of(adviser) != [None]
    play(rolling_on(adviser), "rule", {"opening_minimum": "1000"})
    assert steps_of(play(adviser, "bust")) == [None, None]


def test_advice_takes_dice_even_where_points_are_entered():
    adviser = play(play(table_of(), "entering", "points"), "advice")
    assert steps_of(play(adviser, "bust")) == [()]


def test_a_bust_has_no_rolls_if_some_were_left_out():
    by_points = play(rolling_on(table_of()), "entering", "points")
    typed = play(rolling_on(table_of()), "total", "1200")
    undecided = tap_in(rolling_on(table_of()), "1")
    for adviser in (by_points, typed, undecided):
        assert steps_of(play(adviser, "bust")) == [None]


def test_a_turn_under_way_in_a_released_record_has_no_rolls_but_the_next_has():
    adviser = activities.ZehntausendAdviser()
    record.read(as_released(rolling_on(table_of())), adviser)
    assert steps_of(play(play(adviser, "bust"), "bust")) == [None, ()]


def test_the_page_names_the_better_player_and_hands_average_turns_to_the_chapter():
    games = [best_average_game(seed, banks_from=100) for seed in range(6)]
    handed = (hand_over(str(n), sheet_of(game))["finished"] for n, game in enumerate(games))
    days = {"date": "2026-03-01", "added": 1, "changed": 1}
    site = Site(json.loads(json.dumps({k: g | days for one in handed for k, g in one.items()})))
    assert "The best decisions: Ben." in text(site.page, ".db-coach b")
    code = view(site.page).select_one(".db-onward a")["href"].split("#link=")[1]
    averages = {
        ",".join(
            str(round(game.scores[player] / sum(turn.player == player for turn in game.turns)))
            for game in games
        )
        for player in (0, 1)
    }
    assert {*link_code.read(code).settings.values()} == averages


@pytest.mark.parametrize("damage", [{"luck": []}, {"luck": ["x", 1]}, {"average_turns": [1]}])
def test_a_damaged_review_is_not_counted(damage):
    key, stored = as_stored(scored(table_of(), 500, 10_000))
    whole = stored | {"losses": [1, 2], "luck": [3, 4]}
    assert Finished.read(key, whole).luck_and_skill(1) == (4, -2)
    assert Finished.read(key, whole | damage) is None
