"""Playing to win under rules whose table does not come with the website."""

from itertools import count

import pytest
from playing import finish_zehntausend, load_dice, pick_the_most, play, text, view

from dicebook import activities, zehntausend
from dicebook.activities.framework import scheduler
from dicebook.activities.zehntausend import duel_solver
from dicebook.activities.zehntausend.strategist import Strategist
from dicebook.zehntausend.solver import duel

RULES = zehntausend.Rules(target=600, must_confirm=True)


@pytest.fixture(autouse=True)
def nothing_solved(monkeypatch):
    monkeypatch.delenv("DICEBOOK_TABLES", raising=False)
    monkeypatch.setattr(duel._duels, "solved", {})
    monkeypatch.setattr(duel._duels, "_unfinished", {})


@pytest.fixture
def steps(monkeypatch):
    """The share done after each step of solving so far. Several steps may have the same."""
    shares = []

    def watched(rules):
        for share in duel.duel_steps(rules):
            shares.append(share)
            yield share

    monkeypatch.setattr(duel_solver, "duel_steps", watched)
    return shares


@pytest.fixture
def under_way(monkeypatch):
    """Makes a game whose duel is partly solved, with a clock that allows one step at a time."""

    def make(players=2):
        monkeypatch.setattr(scheduler, "perf_counter", count(step=0.5).__next__)
        game = activities.ZehntausendGame(players, RULES, coach=True)
        for _ in range(5000):
            game.act("work")
            if game._duel._attempt and game._duel._attempt.share > 0.05:
                return game
        raise AssertionError("The solving never begins.")

    return make


def test_the_coach_gives_the_average_until_the_duel_is_solved(monkeypatch, under_way):
    load_dice(monkeypatch, "11234")
    game = under_way()
    for move in (("roll",), ("pick", 0), ("bank",)):
        game.act(*move)
    assert "Average points for the turn" in text(game, ".db-coach")
    assert view(game).has_attr("data-spare")
    coach = text(play(game, "work"), ".db-coach")
    best = zehntausend.solve_duel(RULES).advise("11234", 0, 0, 0)[0]
    assert f"Chance of winning: {best.value:.1%}" in coach
    assert not text(game, ".db-solving")


def test_stopping_lasts_and_loses_nothing(under_way, steps):
    game = under_way()
    done = len(steps)
    shown = view(game).select_one(".db-solving progress")["value"]
    assert float(shown) == pytest.approx(steps[-1], abs=0.01)
    play(play(game, "stop_solving"), "new")
    assert "stopped" in text(game, ".db-solving")
    assert not duel.is_solved(RULES)
    game.act("solve")
    game.act("work")
    assert steps[done - 1] <= steps[done] < 1
    assert Strategist(play(game, "work").game.situation).plays_to_win


def test_a_stored_duel_is_loaded_by_solving_and_not_by_asking(monkeypatch, tmp_path):
    monkeypatch.setenv("DICEBOOK_TABLES", str(tmp_path))
    zehntausend.solve_duel(RULES)
    duel._duels.solved.clear()
    strategist = Strategist(zehntausend.Situation(RULES, (0, 0)))
    assert not strategist.plays_to_win
    assert not duel._duels.solved
    assert len(list(strategist.solving())) == 1  # the website's fetch, and no step
    assert strategist.plays_to_win


def test_the_computer_moves_while_the_duel_is_being_solved(monkeypatch, under_way, steps):
    load_dice(monkeypatch, "11234", "11123")
    game = under_way("computer")
    for move in (("roll",), ("pick", 0), ("bank",)):
        game.act(*move)
    done = len(steps)
    while not game.game.throw:
        game.act("work")
    assert done < len(steps)
    assert steps[-1] < 1


def test_without_numpy_the_game_goes_on_and_the_reader_can_try_again():
    game = activities.ZehntausendGame("computer", RULES, seed=1)
    game.scheduler.fetched, needs = set(), []
    while "solvers" not in needs:
        game.act("work")
        needs += view(game).get_attribute_list("data-needs")
    assert needs[0].startswith("kept/zehntausend-")
    assert "best play could not be loaded" in text(play(game, "work", True), ".db-solving")
    list(finish_zehntausend(game))
    assert "best chance of winning" in text(play(game, "solve"), ".db-hint")


def test_rules_that_the_duel_refuses_are_played_for_the_average_and_say_why():
    rules = {"target": 600, "bust_penalty": 50}
    game = play(activities.ZehntausendGame("computer", rules, seed=1), "work")
    assert "penalty" in text(game, ".db-solving")
    assert not view(game).select("[data-act=solve]")
    list(finish_zehntausend(game))
    assert game.game.over


@pytest.mark.parametrize(("players", "coach"), [(2, False), (1, True), (3, True)])
def test_no_duel_is_solved_that_nobody_needs(players, coach):
    game = activities.ZehntausendGame(players, RULES, coach=coach, seed=1)
    pick_the_most(play(game, "roll"))
    assert not duel.is_solved(RULES)
