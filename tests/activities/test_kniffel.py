import re

import pytest
from playing import finish_kniffel, load_dice, play, tap_in, text, view

from dicebook import Seat, activities, kniffel
from website.browser.host import revive


def finish(game):
    list(finish_kniffel(game))
    return game


@pytest.mark.parametrize("players", [1, 8])
def test_a_whole_game(players):
    game = finish(activities.KniffelGame(players, seed=1))
    assert f"with {max(card.total for card in game.game.cards)} points" in text(game)


def test_held_dice_stay_in_their_places():
    game = play(activities.KniffelGame(seed=1), "roll")
    before = game.tray.faces
    play(play(play(game, "hold", 1), "hold", 4), "roll")
    assert game.tray.faces != before
    assert (game.tray.faces[1], game.tray.faces[4]) == (before[1], before[4])


def test_the_card_previews_each_open_box():
    game = play(activities.KniffelGame(seed=1), "roll")
    for box in kniffel.Box:
        points = kniffel.score(game.tray.faces, box)
        assert text(game, f"[data-value={box}] .db-preview") == f"+{points}"


@pytest.mark.parametrize(
    ("moves", "explanation"),
    [
        ([("hold", 0)], "Roll first"),
        ([("enter", "chance")], "Roll the dice before"),
        ([("roll", None)] * 4, "all three rolls"),
        ([("roll", None), ("enter", "ones")] * 2, "already filled"),
        ([("roll", None), *(("hold", i) for i in range(5)), ("roll", None)], "All five dice"),
        ([("roll", None), ("enter", "ones"), ("roll", None), ("undo", None)], "before the next"),
        ([("roll", None), ("rules", "poker")], "cannot be 'poker'"),
    ],
)
def test_an_illegal_move_is_explained_and_changes_nothing(moves, explanation):
    game = activities.KniffelGame(seed=1)
    for move in moves[:-1]:
        play(game, *move)
    before = view(game).select(".db-felt, .db-card")
    assert explanation in text(play(game, *moves[-1]))
    assert view(game).select(".db-felt, .db-card") == before


def test_undo_restores_the_throw_and_the_card():
    game = play(activities.KniffelGame(2, coach=True, seed=1), "roll")
    before = view(game).select(".db-felt, .db-card, .db-coach")
    play(play(game, "enter", "chance"), "undo")
    assert view(game).select(".db-felt, .db-card, .db-coach") == before


def test_a_new_game_can_be_taken_back():
    game = play(play(activities.KniffelGame(seed=1), "roll"), "enter", "chance")
    total = game.game.card.total
    assert play(game, "new").game.card.total == 0
    assert play(game, "resume").game.card.total == total > 0


def test_names_stay_text():
    assert "<i>Ann" not in activities.KniffelGame(["<i>Ann</i>", "B"]).html()


@pytest.mark.parametrize("rules", kniffel.PRESETS)
def test_the_coach_accounts_for_every_point_even_when_called_late(rules):
    game = play(finish(activities.KniffelGame(rules=rules, seed=2)), "coach")
    cells = text(game, ".db-coach td").replace("−", "-").split()
    mean, luck, decisions, score = map(float, cells)
    assert mean + luck + decisions == pytest.approx(score) == game.game.card.total
    assert mean == round(kniffel.solve(rules).expected_score, 2)
    assert len(view(game).select(".db-coach li")) == 3


def test_the_computer_makes_only_best_moves():
    review = kniffel.Review.of(finish(activities.KniffelGame("computer", seed=3)).game, player=1)
    assert len(review.decisions) > 13
    assert all(decision.chosen == decision.best for decision in review.decisions)


@pytest.mark.parametrize(
    ("names", "computers"),
    [
        ("Anna, Computer", [False, True]),
        ("ｃｏｍｐｕｔｅｒ、 Anna", [True, False]),
        ("Anna, Computer 1, Computer 2", [False, True, True]),
        ("Anna, Ben", [False, False]),
        ("Anna, Robo", [False, True]),
    ],
)
def test_the_computer_keeps_its_seat_when_names_change(names, computers):
    activity = play(activities.KniffelGame(["You", Seat("Robo", True)], seed=1), "names", names)
    assert [seat.computer for seat in activity.game.seats] == computers
    game = finish(activity).game
    assert [not kniffel.Review.of(game, i).loss for i in range(len(computers))] == computers


@pytest.mark.parametrize(
    ("names", "goes_on"),
    [("Anna, Bo", True), ("Bo, Ada", False), ("Ada, Computer", False), ("Cem, Dora", False)],
)
def test_only_a_corrected_name_keeps_the_game(names, goes_on):
    game = play(play(activities.KniffelGame(["Ada", "Bo"]), "roll"), "names", names).game
    assert (", ".join(game.names), bool(game.moves)) == (names, goes_on)


def test_players_who_had_no_names_get_them_and_play_on():
    game = play(play(activities.KniffelGame(3), "roll"), "names", "Ada, Bo, Cem").game
    assert (game.names, len(game.moves)) == (("Ada", "Bo", "Cem"), 1)


def test_a_seat_and_not_its_name_says_who_plays_it():
    activity = activities.KniffelGame([Seat("You", computer=True), Seat("Computer")])
    revived = revive("KniffelGame", view(activity)["data-arguments"])
    assert [seat.computer for seat in play(revived, "new").game.seats] == [True, False]


def test_rules_of_one_s_own_stay_in_force():
    ours = kniffel.Rules("yahtzee", "Ours", joker=True, extra=70)
    activity = activities.KniffelGame(rules=ours)
    revived = revive("KniffelGame", view(activity)["data-arguments"])
    assert play(revived, "new").game.rules == activity.game.rules == ours
    assert activities.KniffelAdviser(ours).notes.sheet.rules == ours


def test_the_card_adds_up_to_the_score_after_a_further_kniffel(monkeypatch):
    load_dice(monkeypatch, "44444", "66666")
    game = activities.KniffelGame(rules="yahtzee")
    for box in ("kniffel", "sixes"):
        play(play(game, "roll"), "enter", box)
    assert sum(map(int, text(game, ".db-card b").split())) == int(text(game, ".db-seat b")) == 180


def test_without_its_table_the_computer_waits_for_another_try():
    game = activities.KniffelGame("computer", seed=1)
    game.scheduler.fetched = set()
    for move in (("roll",), ("enter", "chance"), ("roll",)):
        game.act(*move)
        assert not game.problem
        game.act("work", True)
    assert "best play could not be loaded" in game.problem
    assert len(play(game, "hurry").game.cards[1].entries) == 1


def tapped(faces, adviser=None):
    return tap_in(adviser or activities.KniffelAdviser(), faces)


def test_the_adviser_follows_a_turn_and_fills_the_card():
    adviser = tapped("11666")
    assert text(adviser) == "Best: keep 6-6-6."
    assert "254.60" in text(adviser, ".db-offer")
    play(tapped("62", play(adviser, "follow", 0)), "rolls_left", 0)
    assert "Write 24 in Sixes" in text(play(adviser, "follow", 0))
    assert text(adviser, "[name=sixes] [selected]") == "24"
    assert text(play(adviser, "undo")) == "Best: score Sixes."


def test_the_adviser_keeps_a_real_card():
    adviser = activities.KniffelAdviser()
    for entry in ({"twos": "6"}, {"fours": "12"}, {"threes": "9"}, {"twos": ""}):
        play(adviser, "write", entry)
    position = kniffel.Position(["threes", "fours"], 21)
    assert tapped("12345", adviser).choices == kniffel.solve().advise(position, "12345", 2)
    assert text(adviser, ".db-sum small").startswith("21 ")
    assert play(adviser, "write", {"twos": "5"}).problem
    assert adviser.notes.card.position == position


def test_the_adviser_follows_a_game_to_its_score():
    game, adviser = kniffel.Game(1, "yahtzee", seed=5), activities.KniffelAdviser("yahtzee")
    keep = ()
    while not game.over:
        best = tapped(game.roll(keep), adviser).choices[0]
        play(adviser, "follow", 0)
        keep = best.keep or ()
        if best.box:
            game.enter(best.box)
    assert adviser.notes.card == game.card
    assert str(game.card.total) in text(adviser)


def test_the_adviser_offers_every_choice_and_undoes_step_by_step():
    adviser = tapped("66623")
    assert len(view(adviser).select("[data-act=follow]")) == 13 + 4 * 2 * 2 - 1
    play(play(adviser, "undo"), "undo")
    assert adviser.notes.faces == (6, 6, 6)


def test_the_adviser_mentions_extra_points():
    adviser = tapped(
        "44444", play(activities.KniffelAdviser("yahtzee"), "write", {"kniffel": "50"})
    )
    assert "Write 20 in Fours, and 100 extra" in text(play(adviser, "follow", 0))
    assert text(adviser, ".db-extra b") == "100"
    assert play(adviser, "rules", "basic").notes.card.extra == 0


def test_the_card_just_filled_stays_on_show_until_the_next_roll():
    game = play(play(activities.KniffelGame(seed=1), "names", "Ada、 Bo,"), "roll")
    assert text(play(game, "enter", "chance"), ".db-owner") == "Card of Ada"
    assert text(play(game, "roll"), ".db-owner") == "Card of Bo"


def test_the_computer_can_be_hurried():
    game = play(play(activities.KniffelGame("computer", seed=1), "roll"), "enter", "chance")
    game.act("roll")
    game.act("hurry")
    assert text(game).startswith("Computer scored")


def test_the_quiz_prices_a_keep():
    quiz = play(play(play(activities.KeepQuiz(seed=1), "hold", 3), "hold", 4), "check")
    assert text(quiz) == "Your keep averages 22.75 points. The best gets 0.25 more."
    assert "the best keep in" in text(play(quiz, "play"))


def test_the_puzzles_are_numbered_and_can_be_gone_back_to():
    quiz = activities.KeepQuiz(seed=1)
    pages = [view(quiz).select(".db-felt, .db-pager")]
    pages += [view(play(quiz, "next")).select(".db-felt, .db-pager") for _ in range(9)]
    assert [re.search(r"\d+", pager.text)[0] for _, pager in pages] == [*map(str, range(1, 11))]
    for page in [*pages[-2::-1], pages[0]]:
        assert view(play(quiz, "previous")).select(".db-felt, .db-pager") == page


def test_the_race_orders_the_strategies():
    race = play(activities.StrategyRace(seed=1), "play", 10_000)
    shares = [float(part.text.split("%")[0]) for part in view(race).select(".db-value")]
    assert shares == pytest.approx([0.23, 1.33, 4.60], abs=0.5)
