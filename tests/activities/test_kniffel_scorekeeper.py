"""The Kniffel adviser as a scorekeeper, and its play for enough points."""

import random

import pytest
from playing import play, play_at_random, tap_in, text, view

from dicebook import activities, kniffel
from dicebook.activities.framework import record
from dicebook.activities.play.tray import Tray
from dicebook.kniffel import Box
from dicebook.throws import without


def scorekeeper(names="Anna, Ben", entering="rolls", rules="basic"):
    adviser = play(activities.KniffelAdviser(rules), "names", {"names": names})
    return play(adviser, "entering", entering)


def write(adviser, player, box, points):
    """Open a box, and tap the points."""
    play(adviser, "open", f"{player} {box}")
    [chip] = [c for c in view(adviser).select("[data-act=points]") if c.get_text() == str(points)]
    return play(adviser, "points", chip["data-value"])


def plain(box):
    """Just enough for the bonus, and the least below it."""
    return 5 if box is Box.CHANCE else 3 * box.face


def score(adviser, faces, box):
    assert not play(tap_in(adviser, faces), "enter", box).problem


def totals(adviser):
    return [int(total.get_text()) for total in view(adviser).select(".db-tile b")]


def reloaded(adviser):
    fresh = activities.KniffelAdviser()
    record.read(record.write(adviser), fresh)
    return play(fresh, "work")


def test_a_game_entered_roll_by_roll_has_the_real_game_s_scores_and_review():
    game, adviser = kniffel.Game(["Anna", "Ben"], seed=3), scorekeeper()
    rng = random.Random(1)
    while not game.over:
        keep = ()
        for _roll in range(rng.randint(1, 3)):
            notes = adviser.notes
            for place in Tray(notes.faces, ()).picking(keep).picked ^ set(notes.held):
                adviser.act("hold", place)
            game.roll(keep)
            for face in without(game.throw, keep):
                adviser.act("add", face)
            keep = tuple(rng.sample(game.throw, rng.randint(0, 4)))
        game.enter(box := rng.choice(list(game.options())))
        adviser.act("enter", box)
    for shown in (play(adviser, "work"), reloaded(adviser)):
        assert totals(shown) == list(game.scores)
        assert f"{game.names[game.winners[0]]} won with {max(game.scores)}" in text(shown)
        rows = view(shown).select_one("[data-key=review] table").select("tbody tr")
        cells = {row.th.get_text(): [c.get_text() for c in row("td")] for row in rows}
        for player, name in enumerate(game.names):
            review = kniffel.Review.of(game, player)
            luck, skill, _score = (float(cell.replace("−", "-")) for cell in cells[name])
            assert (luck, skill) == pytest.approx((review.luck, -review.loss), abs=0.011)


def test_points_alone_earn_the_bonus_and_can_end_in_a_tie():
    adviser = scorekeeper(entering="points")
    for box in Box:
        for player in (0, 1):
            write(adviser, player, box, plain(box))
    assert totals(adviser) == [63 + 35 + 5] * 2
    assert "Anna and Ben tied with 103" in text(adviser)
    assert "Enter every roll" in text(adviser, "[data-key=review]")
    write(adviser, 0, "ones", 2)
    assert "Ben won" in text(adviser)
    assert totals(adviser) == [67, 103]
    assert totals(play(reloaded(adviser), "undo")) == [103, 103]


def test_a_correction_leaves_the_turn_that_is_under_way():
    adviser = scorekeeper(entering="last")
    score(adviser, "33345", "threes")
    play(play(tap_in(adviser, "12"), "open", "0 threes"), "move", "chance")
    assert totals(adviser) == [18, 0]
    assert (adviser.notes.sheet.player, adviser.notes.faces) == (1, (1, 2))


def test_an_erased_entry_is_played_again():
    adviser = scorekeeper(entering="points")
    write(write(adviser, 0, "sixes", 18), 1, "ones", 2)
    play(play(write(adviser, 0, "chance", 20), "open", "0 chance"), "erase")
    assert totals(adviser) == [18, 2]
    assert text(adviser) == "Anna has Chance open again. Anna, tap the box that you fill."


def test_a_correction_that_takes_a_joker_s_grounds_loses_nothing_and_says_why():
    adviser = scorekeeper("Anna", "last", "yahtzee")
    score(adviser, "44444", "kniffel")
    score(adviser, "44444", "fours")
    write(adviser, 0, "kniffel", 0)
    assert totals(adviser) == [120]
    assert "20+100 in Fours, but 4-4-4-4-4 now earns 20" in text(adviser, ".db-conflicts")
    assert text(adviser, ".db-doubted") == "20+100"
    write(adviser, 0, "kniffel", 50)
    assert (totals(adviser), text(adviser, ".db-conflicts")) == ([170], "")


def test_other_rules_query_extra_points_and_keep_them():
    adviser = write(scorekeeper("Anna", "points", "yahtzee"), 0, "kniffel", 50)
    play(write(adviser, 0, "twos", "10+100"), "rules", "basic")
    assert "do not allow" in text(adviser, ".db-conflicts")
    assert totals(play(adviser, "rules", "schmidt")) == [110]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"roll0": "12345", "roll2": "12345"}, "every roll"),
        ({"roll0": "12345", "keep0": "66", "roll1": "66123"}, "6"),
        ({"roll0": "12345", "keep0": "12", "roll1": "66666"}, "1"),
        ({"roll0": "1234"}, "5"),
        ({}, "no dice"),
    ],
)
def test_impossible_dice_for_an_entry_change_nothing(typed, cause):
    adviser = play(write(scorekeeper(entering="points"), 0, "sixes", 12), "open", "0 sixes")
    assert cause in play(adviser, "rolls", typed).problem
    assert totals(adviser) == [12, 0]
    play(adviser, "rolls", {"roll0": "66123", "keep0": "66", "roll1": "66612"})
    assert totals(adviser) == [18, 0]


def test_an_old_entry_that_is_erased_and_entered_again_leaves_the_turn_where_it_was():
    adviser = scorekeeper("Anna, Ben, Clara", "points")
    for box in ("ones", "twos"):
        for player in range(3):
            write(adviser, player, box, 2)
    assert "Ben, tap" in text(play(play(adviser, "open", "1 ones"), "erase"))
    assert "Anna, tap" in text(write(adviser, 1, "ones", 3))


@pytest.mark.parametrize("player", [0, 1])
def test_the_dice_stay_with_their_player_whatever_is_erased_and_whoever_joins(player):
    adviser = tap_in(write(write(scorekeeper(), 0, "ones", 2), 1, "ones", 2), "66")
    write(play(play(adviser, "open", f"{player} ones"), "erase"), player, "ones", 3)
    play(play(adviser, "join", {"newcomer": "Cem"}), "move_up", 1)
    assert text(adviser) == "Anna, tap in 3 dice."
    assert text(play(adviser, "leave", 1)).endswith("Cem, tap in 5 dice.")


def test_held_dice_stay_held_until_they_are_released():
    adviser = tap_in(scorekeeper(), "13236")
    tap_in(play(play(adviser, "hold", 1), "hold", 3), "35")
    tap_in(play(adviser, "remove", 0), "46")
    assert adviser.notes.faces == (3, 3, 5, 4, 6)
    assert [die["data-value"] for die in view(adviser).select(".db-die[aria-pressed=true]")] == [
        "0"
    ]
    assert tap_in(play(adviser, "hold", 1), "1").notes.faces == (3, 3, 1)


def test_renaming_joining_and_leaving_are_separate_acts():
    adviser = write(write(scorekeeper(entering="points"), 0, "sixes", 18), 1, "ones", 2)
    play(play(adviser, "rename", {"1": "Bernd"}), "join", {"newcomer": "<Cem>"})
    assert text(adviser) == "<Cem> joins. <Cem>, tap the box that you fill."
    assert text(play(adviser, "move_up", 1), ".db-tile") == "Bernd 2 Anna 18 <Cem>(to play) 0"
    for move in (
        ("rename", {"0": "Anna"}),
        ("rename", {"0": ""}),
        ("join", {"newcomer": "Dora, Emil"}),
        ("names", {"names": "Dora, Emil"}),
        ("write", {"twos": "2"}),
    ):
        assert play(adviser, *move).problem
        assert totals(adviser) == [2, 18, 0]
    assert totals(play(adviser, "leave", 1)) == [2, 0]
    assert totals(play(adviser, "stop_keeping")) == []
    assert totals(play(play(adviser, "undo"), "undo")) == [2, 18, 0]


def test_players_get_advice_only_on_request():
    adviser = tap_in(scorekeeper(), "12345")
    assert not view(adviser).select("[data-act=follow]")
    assert text(play(adviser, "advice")) == "Best: score Large straight."
    assert totals(play(adviser, "follow", 0)) == [40, 0]


def test_any_use_of_the_scorekeeper_survives_a_reload():
    adviser, rng = scorekeeper("Anna, Ben, Cem", rules="yahtzee"), random.Random(2)
    for _step in play_at_random(adviser, rng, 40):
        fresh = activities.KniffelAdviser()
        record.read(record.write(adviser), fresh)
        assert fresh.notes == adviser.notes


def endgame(*open_boxes):
    adviser = activities.KniffelAdviser()
    for box in set(Box) - set(open_boxes):
        adviser.act("write", {box: plain(box)})
    return adviser


def test_a_need_changes_the_best_choice_and_counts_down():
    adviser = play(endgame("kniffel", "large_straight", "chance"), "need", "77")
    assert "is 5.01% if you play for them, and 2.70% if" in text(adviser, "[data-key=need]")
    tap_in(adviser, "23466")
    assert text(adviser) == "Best for your goal: keep 6-6. Best on average: keep 2-3-4-6."
    goal = kniffel.solve_target(adviser.notes.card.position)
    best = view(adviser).select_one("[data-act=follow]")
    assert best.b.get_text() == f"{goal.advise('23466', 2, 77)[0].value:.2%}"
    assert play(adviser, "follow", best["data-value"]).notes.faces == (6, 6)
    play(tap_in(adviser, "666"), "follow", 0)
    assert view(reloaded(adviser)).select_one("[data-act=need]")["value"] == "27"
    play(tap_in(adviser, "12345"), "follow", 0)
    assert "reached your goal of 175" in text(adviser, "[data-key=need]")


def test_a_need_that_cannot_be_met_leaves_the_usual_advice():
    adviser = tap_in(play(endgame("chance"), "need", "31"), "66612")
    assert text(adviser) == "Your goal is out of reach. Best on average: keep 6-6-6."
    assert "Points needed" in play(adviser, "need", "lots").problem
    assert text(play(adviser, "need", "")) == "Best: keep 6-6-6."


def test_a_need_is_taken_from_six_open_boxes_on():
    assert view(endgame(*list(Box)[:6])).select("[data-act=need]")
    early = endgame(*list(Box)[:7])
    assert not view(early).select("[data-act=need]")
    assert "open boxes" in play(early, "need", "50").problem


def test_the_usual_advice_stands_if_the_solver_cannot_be_fetched():
    adviser = tap_in(endgame("ones", "full_house"), "22333")
    adviser.scheduler.fetched = {"kniffel/basic"}
    adviser.act("need", "26")
    while not view(adviser).has_attr("data-needs"):
        adviser.act("work")
    adviser.act("work", True)
    assert "best play could not be loaded" in text(adviser)
    assert "Full House" in text(adviser, ".db-offer")


def test_dice_that_go_to_another_player_say_so():
    assert "now belongs to Ben" in text(play(tap_in(scorekeeper(), "123"), "player", 1))


def test_the_way_of_entering_neither_releases_dice_nor_hides_a_throw():
    adviser = play(play(tap_in(scorekeeper(), "12345"), "hold", 0), "entering", "rolls")
    assert adviser.notes.held == (0,)
    assert not view(play(adviser, "entering", "points")).select("[data-act=enter]")
