"""The Zehntausend adviser as a scorekeeper, and under the wider rules."""

import random
import tracemalloc

import pytest
from playing import play, play_at_random, tap_in, text, view

from dicebook import activities, zehntausend
from dicebook.activities.framework import record
from dicebook.play.log import Roll
from dicebook.throws import Cup
from dicebook.zehntausend.game import Bank, Situation


def enter(adviser, points):
    return play(play(adviser, "typed", str(points)), "points")


def scorekeeper(names="Anna, Ben", *turns, **rules):
    adviser = play(activities.ZehntausendAdviser(rules), "names", {"names": names})
    for points in turns:
        assert not enter(adviser, points).problem
    return adviser


def totals(adviser):
    return [
        int(b.get_text().replace(",", "").replace("−", "-"))
        for b in view(adviser).select(".db-tile b")
    ]


def correct(adviser, place, points):
    return enter(play(adviser, "open", place), points)


@pytest.mark.parametrize("ending", ["at_once", "last_round", "finish_round"])
def test_dice_that_are_tapped_in_give_the_real_game_s_scores(ending):
    rules = {"target": 1500, "opening_minimum": 350, "bust_penalty": 200, "ending": ending}
    adviser = scorekeeper("Anna, Ben, Cem", must_confirm=True, **rules)
    now, cup, rng = Situation(adviser.rules, (0, 0, 0)), Cup(4), random.Random(4)
    keep, penalties = (), 0
    while not now.winners:
        throw = cup.roll(now.dice_to_roll(keep))
        now = now.after(Roll(keep, throw))
        for face in throw:
            adviser.act("add", face)
        keep = rng.choice(list(now.options())) if now.throw else ()
        if not keep:
            penalties += now.ended.penalty
            adviser.act("bust")
        elif now.can_bank(keep) and rng.random() < 0.6:
            adviser.act("keep_and_bank", "".join(map(str, keep)))
            now, keep = now.after(Bank(keep)), ()
        else:
            adviser.act("keep_and_roll", "".join(map(str, keep)))
        assert (adviser.problem, adviser.notes.sheet.scores) == ("", now.scores)
    assert penalties
    assert totals(adviser) == list(now.scores)
    assert f"{adviser.notes.sheet.names[now.winners[0]]} won" in text(adviser)


def test_the_keys_enter_a_turn_s_points_and_refuse_what_the_rules_forbid():
    adviser = play(scorekeeper(opening_minimum=350), "entering", "points")
    for key in ("3", "00"):
        play(adviser, "digits", key)
    assert "needs 350" in play(adviser, "points").problem
    play(play(play(adviser, "delete_digit"), "digits", "5"), "points")
    assert "305" in adviser.problem
    play(play(play(play(adviser, "delete_digit"), "delete_digit"), "digits", "50"), "points")
    assert (totals(adviser), text(adviser)) == ([350, 0], "Anna banked 350. Ben is to play.")


def test_the_last_round_says_what_takes_the_lead():
    adviser = scorekeeper("Anna, Ben, Cem", 500, 1000, target=1000, ending="last_round")
    assert "Last turn: 1,050 takes the lead." in text(adviser, "[data-key=stakes]")
    enter(play(adviser, "bust"), 500)
    assert "Ben won with 1,000" in text(adviser)
    assert enter(adviser, 500).problem


def test_a_correction_that_undoes_an_opening_loses_nothing_and_says_why():
    adviser = correct(scorekeeper("Anna, Ben", 400, 500, 100, 50, opening_minimum=350), 0, "0")
    assert totals(adviser) == [0, 550]
    assert "Anna banked 100 in round 2, but needed 350" in text(adviser, ".db-conflicts")
    correct(adviser, 0, "450")
    assert (totals(adviser), text(adviser, ".db-conflicts")) == ([550, 550], "")


def test_a_correction_that_ends_the_game_early_keeps_the_later_turns():
    adviser = correct(scorekeeper("Anna, Ben", 100, 200, 300, target=1000), 0, "1000")
    assert "Anna won" in text(adviser)
    assert "before the last 2 turns" in text(adviser, ".db-conflicts")
    assert totals(adviser) == [1000, 0]
    assert totals(play(adviser, "rule", {"target": "2000"})) == [1300, 200]


def in_mid_turn(adviser):
    """With 200 set aside, and one of the next three dice tapped in."""
    return tap_in(play(tap_in(adviser, "11234"), "keep_and_roll", "11"), "5")


def test_a_turn_that_was_left_out_or_entered_twice_moves_the_later_ones_and_says_so():
    adviser = play(play(scorekeeper("Anna, Ben", 100, 300, 400), "open", 1), "insert")
    assert "moved to the next player" in text(adviser)
    assert totals(correct(adviser, 1, 200)) == [400, 600]
    assert totals(play(play(in_mid_turn(adviser), "open", 0), "take_out")) == [600, 300]
    assert "player before. The turn under way now belongs to Ben." in text(adviser)
    assert totals(play(adviser, "undo")) == [400, 600]


@pytest.mark.parametrize(("place", "left"), [(0, [400, 300]), (1, [500, 0]), (2, [100, 300])])
def test_erasing_a_turn_hands_no_points_to_another_player(place, left):
    adviser = in_mid_turn(scorekeeper("Anna, Ben", 100, 300, 400))
    assert totals(play(play(adviser, "open", place), "erase")) == left
    assert "Ben banked 250" in text(play(tap_in(adviser, "23"), "keep_and_bank", "5"))


def test_the_last_turn_is_played_again_once_it_is_erased():
    adviser = play(play(scorekeeper("Anna, Ben", 100, 300), "open", 1), "erase")
    assert totals(enter(adviser, 350)) == [100, 350]


@pytest.mark.parametrize("names", ["", "Anna, Ben"])
def test_a_change_of_rules_keeps_the_turn_s_points(names):
    adviser = in_mid_turn(scorekeeper(names))
    assert "keeps the points" in text(play(adviser, "rule", {"opening_minimum": "350"}))
    assert (adviser.notes.total, adviser.notes.faces, adviser.notes.dice) == ("200", (5,), 3)
    assert text(play(adviser, "rules", "six_dice")).endswith("ap in 4 dice.")
    assert adviser.notes.total == "200"


def test_a_change_of_rules_keeps_typed_points_and_says_if_it_ends_the_game():
    adviser = play(play(scorekeeper("Anna, Ben", 1000), "typed", "350"), "rule", {"target": "5000"})
    assert totals(play(adviser, "points")) == [1000, 350]
    play(in_mid_turn(adviser), "rule", {"target": "1000"})
    assert "turn that Anna began does not count" in text(adviser, ".db-conflicts")
    assert "so far: 200" in text(play(adviser, "rule", {"target": "2000"}), ".db-hint")


def test_renaming_joining_leaving_and_starting_anew_are_separate_acts():
    adviser = in_mid_turn(scorekeeper("Anna, Ben", 100, 300, 400))
    play(play(adviser, "rename", {"0": "Anne"}), "join", {"newcomer": "Cem"})
    assert text(adviser, ".db-tile") == "Anne 500 Ben(to play) 300 Cem 0"
    assert not view(adviser).select("[data-act=move_up]")
    assert play(adviser, "names", {"names": "Dora, Emil, Finn"}).problem
    assert (totals(play(adviser, "leave", 0)), adviser.notes.total) == ([300, 0], "200")
    assert (totals(play(adviser, "leave", 0)), adviser.notes.total) == ([0], "0")
    play(play(play(adviser, "undo"), "undo"), "again")
    assert text(play(adviser, "move_up", 2), ".db-tile") == "Anne(to play) 0 Cem 0 Ben 0"


def test_memory_grows_no_faster_than_the_turns():
    def memory(turns):
        adviser = scorekeeper()
        tracemalloc.start()
        for _turn in range(turns):
            adviser.act("bust")
        used, _peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return used

    # Four times the turns would need sixteen times the memory, if it grew with their square.
    assert memory(120) < 8 * memory(30)


def test_advice_on_request_is_for_the_player_to_move():
    adviser = tap_in(scorekeeper("Anna, Ben", 9800, 9000, 0), "11234")
    assert "%" not in text(adviser, "[data-key=moves]")
    best = zehntausend.solve_duel().advise("11234", 0, 9000, 9800)[0]
    assert f"{best.value:.1%}" in text(play(adviser, "advice"), "[data-key=moves] .db-main")


def test_a_roll_that_must_be_confirmed_offers_no_bank():
    adviser = tap_in(scorekeeper("Anna", must_confirm=True), "11155")
    for _advice in range(2):
        assert "must roll" in text(adviser, "[data-key=moves] tbody tr:first-child")
        play(adviser, "advice")
    assert "roll them all again" in play(adviser, "keep_and_bank", "11155").problem


def test_a_reader_who_asks_alone_pays_the_penalty_and_has_a_last_turn():
    adviser = activities.ZehntausendAdviser({"bust_penalty": 500, "ending": "last_round"})
    for _bust in range(3):
        play(tap_in(adviser, "22346"), "new")
    assert "costs you 500" in text(adviser)
    assert adviser.situation.score == -500
    tap_in(play(play(adviser, "mine", "8000"), "theirs", "10000"), "11123")
    assert "roll" in text(adviser)
    assert "bank" in text(play(adviser, "theirs", "0"))


def test_rules_with_no_advice_still_keep_score():
    adviser = scorekeeper("Anna", points=dict.fromkeys("2346", 50))
    assert play(adviser, "card").problem
    assert text(enter(adviser, 500)).startswith("Anna banked 500.")


def test_a_minimum_that_few_turns_reach_is_warned_of():
    assert "never end" in text(scorekeeper(opening_minimum=5000), ".db-warning")


def test_any_use_of_the_scorekeeper_survives_a_reload():
    adviser = scorekeeper("Anna, Ben, Cem", 100, 0, 300, points={"111": 300})
    for _step in play_at_random(adviser, random.Random(2), 40):
        fresh = activities.ZehntausendAdviser()
        record.read(record.write(adviser), fresh)
        assert fresh.notes == adviser.notes


def test_under_own_rules_the_advice_is_for_the_average_until_the_duel_is_solved(monkeypatch):
    monkeypatch.delenv("DICEBOOK_TABLES", raising=False)
    adviser = tap_in(scorekeeper("Anna, Ben", target=650, low_straight=450), "11234")
    adviser.act("advice")
    while not adviser.choices:
        adviser.act("work")
    assert "Average points" in text(play(adviser, "stop_solving"), "[data-key=moves]")
    assert "Chance of winning" in text(play(adviser, "solve"), "[data-key=moves]")


def test_a_link_sets_the_rules_but_not_over_a_game():
    code = "1.zilch.17e6b673"
    assert play(scorekeeper(), "link", code).rules == zehntausend.PRESETS["zilch"]
    adviser = play(scorekeeper("Anna, Ben", 100), "link", code)
    assert (totals(adviser), adviser.rules) == ([100, 0], zehntausend.Rules())
    play(adviser, "take_link")
    assert (totals(adviser), adviser.rules) == ([0, 0], zehntausend.PRESETS["zilch"])
    assert totals(play(adviser, "undo")) == [100, 0]


@pytest.mark.parametrize(
    "moves",
    [
        [("rename", {"1": "Bea"})],
        [("join", {"newcomer": "Cem"})],
        [("leave", 1)],
        [("open", 0), ("typed", "50"), ("points",)],
        [("open", 1), ("erase",)],
        [("rules", "six_dice")],
    ],
)
def test_points_on_the_display_outlast_what_does_not_end_the_turn(moves):
    adviser = play(scorekeeper("Anna, Ben", 100, 200), "entering", "points")
    for move in [("typed", "350"), *moves]:
        assert not play(adviser, *move).problem
    assert "Anna banked 350" in text(play(adviser, "points"))
    assert not view(adviser).select_one("[data-act=typed]")["value"]


def test_the_order_of_play_is_fixed_once_the_first_turn_has_begun():
    adviser = scorekeeper()
    assert view(adviser).select("[data-act=move_up]")
    assert not view(tap_in(adviser, "1")).select("[data-act=move_up]")
