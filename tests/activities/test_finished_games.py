"""Every finished game is kept once, and the page says no more of the players than it can."""

import json
import random
from base64 import b64decode
from datetime import date
from io import BytesIO

import pytest
from built_site import ROOT
from evenings import (
    Site,
    as_released,
    as_stored,
    kniffel_on_screen,
    many_games,
    reloaded,
    scored,
    table_of,
)
from openpyxl import load_workbook
from playing import finish_zehntausend, play, text, view
from scipy import stats

from dicebook import activities, kniffel, zehntausend
from dicebook.activities.finished import standings
from dicebook.activities.finished.entry import Finished
from dicebook.activities.finished.paper import from_totals
from dicebook.activities.framework import link_code, record
from dicebook.play.seats import Seat


def on_paper(*totals, kind="kniffel", rules="basic"):
    return {
        f"{rules}{n}": from_totals(kind, rules, date(2026, 1, 1), one) | {"added": n, "changed": n}
        for n, one in enumerate(totals)
    }


def read(games):
    return [Finished.read(key, game) for key, game in games.items()]


def test_a_game_keeps_its_key_through_undo_a_reload_and_the_way_back_from_a_new_game():
    game, box = kniffel_on_screen()
    assert game.for_store() == {}
    assert not view(game).select("a")
    key, first = as_stored(play(game, "enter", box))
    assert view(game).select_one("a")["href"] == "../table/finished-games.html"
    assert (first["names"], first["scores"]) == (["Anna", "Ben"], [*game.game.scores])
    assert as_stored(reloaded(game)) == (key, first)
    assert as_stored(play(play(game, "undo"), "enter", box)) == (key, first)
    assert play(game, "new").key != key
    assert as_stored(play(reloaded(game), "resume")) == (key, first)


def test_a_corrected_sheet_replaces_its_game_and_the_same_scores_again_are_another():
    adviser = scored(table_of(), 500, 10_000)
    key, first = as_stored(adviser)
    corrected_key, corrected = as_stored(scored(play(adviser, "open", 0), 600))
    assert (corrected_key, corrected["scores"]) == (key, [600, 10_000])
    assert corrected["source"] != first["source"]
    second_key, _second = as_stored(scored(play(adviser, "again"), 500, 10_000))
    # Back in the first game, "Play again" must not give the second one's key away.
    while play(adviser, "undo").notes.key != key:
        pass
    assert len({key, second_key, play(adviser, "again").notes.key}) == 3


@pytest.mark.parametrize(
    "move", [("leave", 0), ("join", {"newcomer": "Dora"}), ("rule", {"target": "5000"})]
)
def test_preparing_the_next_game_leaves_the_last_as_it_was_played(move):
    adviser = play(scored(table_of("Anna, Ben, Cem"), 500, 500, 10_000), *move)
    assert adviser.notes.sheet.winners
    assert adviser.for_store() == {}
    assert as_stored(scored(play(adviser, "again"), 10_000))


def test_games_from_before_there_were_keys_get_the_same_ones_in_every_tab():
    game, box = kniffel_on_screen()
    adviser = scored(play(scored(table_of(), 10_000), "again"), 500, 10_000)
    for activity in (play(game, "enter", box), adviser):
        tabs = type(activity)(), type(activity)()
        for tab in tabs:
            record.read(as_released(activity), tab)
        assert as_stored(tabs[0]) == as_stored(tabs[1]) == as_stored(reloaded(tabs[0]))
    for _step in range(3):
        play(tabs[0], "undo")
    assert as_stored(tabs[0])[0] != as_stored(tabs[1])[0]


def test_luck_and_skill_are_the_coach_s_and_are_worked_out_once():
    game, box = kniffel_on_screen()
    key, stored = as_stored(play(game, "enter", box))
    site = Site({key: stored})
    for seat in range(2):
        review = kniffel.Review.of(game.game, seat)
        found = Finished.read(key, site.store[key]).luck_and_skill(seat)
        assert found == pytest.approx((review.luck, -review.loss), abs=0.002)
    assert (site.sheets_read, Site(site.store).sheets_read) == ([key], [])
    sheet = text(play(site.act("tab", "games"), "open", key), ".db-ledger tr:last-child td")
    assert sheet == " ".join(map(str, game.game.scores))


def test_a_computer_is_marked_and_a_sheet_of_zehntausend_comes_to_the_game_s_totals():
    seats = [Seat("Anna"), Seat("Hal", computer=True)]
    game = activities.ZehntausendGame(seats, seed=1)
    list(finish_zehntausend(game))
    key, stored = as_stored(game)
    site = Site({key: stored})
    assert {row.rsplit(" ", 4)[0] for row in site.table()} == {"Anna", "Hal (computer)"}
    site.act("tab", "games")
    totals = [int(t.replace(",", "")) for t in text(site.act("open", key), "td small").split()]
    assert sorted(totals[-2:]) == sorted(game.game.scores)
    assert text(site.act("tab", "players"), "option") == "Anna: 1 game"


def test_ties_games_alone_and_other_rules():
    basic = on_paper({"Anna": 200, "Ben": 200}, {"Anna": 300}, {"Anna": 250, "Ben": 100})
    site = Site(on_paper({"Anna": 500, "Ben": 600}, rules="yahtzee") | basic)
    assert site.table() == ["Anna 3 2 250 300", "Ben 2 1 150 200"]
    assert text(site.page, ".db-records b") == "300 150 2"
    site.act("rules", "yahtzee")
    assert site.table() == ["Ben 1 1 600 600", "Anna 1 0 500 500"]


def test_totals_and_names_as_people_type_them():
    site = Site()
    site.act("kind", "zehntausend")
    site.add(("Anna", "10.350"), ("", ""), ("Ben", "500"), rules="five_dice")
    site.add((" ａｎｎａ ", "１０，０５０"), ("BEN", "9 000"), rules="five_dice", day="2025-02-28")
    assert site.table() == ["Anna 2 2 10,200 10,350", "Ben 2 0 4,750 9,000"]
    assert {game["date"] for game in site.store.values()} == {"2025-02-28", str(date.today())}


@pytest.mark.parametrize(
    ("rows", "day", "cause"),
    [
        ([("Anna", "")], "", "needs a number"),
        ([("", "200")], "", "needs a name"),
        ([("Anna", "2120")], "", "1,575"),
        ([("Anna", "376")], "", "Under these rules"),
        ([("\u200b", "200")], "", "needs a name"),
        ([("Anna", "21.5")], "", "whole number"),
        ([("Anna", 200), ("anna", 100)], "", "different name"),
        ([], "", "name and total"),
        ([("Anna", 200)], "2999-01-01", "future"),
        ([("Anna", 200)], "2025-02-30", "no date"),
    ],
)
def test_a_slip_on_paper_adds_nothing(rows, day, cause):
    site = Site()
    assert cause in site.add(*rows, day=day).problem
    assert not site.store


def test_merging_and_removing_with_undo():
    site = Site(on_paper({"Anna": 200, "Ben": 100}, {"Ana": 100, "Ben": 300}))
    before = site.table()
    assert "same game" in site.act("rename", {"old": "Anna", "new": "ben"}).problem
    site.act("rename", {"old": "Ana", "new": "anna"})
    assert Site(site.store).table() == ["Ben 2 1 200 300", "Anna 2 1 150 200"]
    site.act("remove", "basic1")
    assert "Ben" not in json.dumps(site.store["basic1"])
    assert Site(site.store).table() == ["Anna 1 1 200 200", "Ben 1 0 100 100"]
    site.act("undo"), site.act("undo")
    assert Site(site.store).table() == before
    assert "nothing to undo" in site.act("undo").problem


@pytest.mark.parametrize(
    "damage",
    [
        *({"version": 2}, {"scores": [1]}, {"winners": [5]}, {"date": 3}, {"losses": ["x", 1]}),
        *({"losses": losses, "perfect": 246} for losses in ([-1, 1], [1, 1, 1])),
        {"losses": [1, 1], "perfect": 0},
    ],
)
def test_a_damaged_game_is_left_alone_and_the_rest_count(damage):
    games = on_paper({"Anna": 200, "Ben": 100}, {"Anna": 100, "Ben": 300})
    games["basic1"] |= damage
    site = Site(games)
    assert site.table() == ["Anna 1 1 200 200", "Ben 1 0 100 100"]
    assert "1 game is damaged" in text(site.page, ".db-warning")
    assert site.store == games


def test_the_spreadsheet_has_every_game_and_runs_no_name():
    site = Site(on_paper({"=1+1": 200, "<1>": 100}))
    site.act("tab", "games")
    link = view(site.act("file")).select_one("a[download]")["href"]
    sheet = load_workbook(BytesIO(b64decode(link.partition(",")[2])))["Kniffel"]
    assert [row[3:6] for row in sheet.values][1:] == [("=1+1", 200, 1), ("<1>", 100, 0)]
    assert sheet["D2"].data_type == "s"


def test_the_example_says_what_it_is_and_is_never_saved():
    site = Site()
    assert "simulated" in text(site.act("example"), ".db-example")
    assert view(site.page).select(".db-records")
    assert not site.store
    assert not view(site.act("example")).select(".db-records")


def test_no_sheet_is_read_for_many_games_and_the_chapter_gets_the_latest_scores():
    site = Site(many_games(510))
    assert site.sheets_read == []
    address, code = view(site.page).select_one(".db-onward a")["href"].split("#link=")
    assert (address, code.split(".")[1]) == ("../data/23-who-plays-best.html", "5c0e23aa")
    latest = zip(*(game["scores"] for game in [*site.store.values()][-500:]), strict=True)
    settings = link_code.read(code).settings
    assert [*settings] == ["first", "second"]
    assert {*settings.values()} < {",".join(map(str, scores)) for scores in latest}


def samples(rng, means, games):
    scores = ([rng.gauss(mean, 40) for _game in range(games)] for mean in means)
    return dict(zip("ABCD", scores, strict=False))


def verdict_on(scores):
    return standings.by_means({name: standings.sample_of(own) for name, own in scores.items()})


def test_the_interval_is_welch_s_widened_for_all_pairs():
    scores = samples(random.Random(1), (260, 230, 200), 12)
    verdict = verdict_on(scores)
    for lead in verdict.leads:
        welch = stats.ttest_ind(scores[verdict.leader], scores[lead.rival], equal_var=False)
        assert lead.interval == pytest.approx(welch.confidence_interval(1 - 0.05 / 3))


def test_the_games_still_needed_give_four_chances_in_five():
    scores = {"A": [200, 240, 280] * 3, "B": [185, 225, 265] * 3}
    games = 9 + verdict_on(scores).closest.more_games
    shift = 15 / (stats.tstd(scores["A"]) * (2 / games) ** 0.5)
    power = stats.nct.sf(stats.t.ppf(0.975, 2 * games - 2), 2 * games - 2, shift)
    assert 0.79 < power < 0.82


def test_zehntausend_is_judged_by_wins_whatever_the_totals():
    def verdict(won, lost):
        totals = [{"A": 10_000, "B": 9_950}] * won + [{"A": 0, "B": 15_000}] * lost
        games = read(on_paper(*totals, kind="zehntausend", rules="five_dice"))
        return standings.by_wins(games, standings.tallies(games))

    assert (verdict(5, 0).closest.is_clear, verdict(5, 0).closest.more_games) == (False, 1)
    assert verdict(6, 0).closest.is_clear
    leader, [lead] = verdict(13, 7)
    assert (leader, lead.is_clear) == ("A", False)
    assert lead.interval == pytest.approx(stats.binomtest(13, 20).proportion_ci())
    games = 20 + lead.more_games
    assert 0.76 < stats.binom.sf(stats.binom.ppf(0.975, games, 0.5), games, 0.65) < 0.85


def test_equal_scores_name_no_best_player_and_a_guest_is_not_compared():
    site = Site(on_paper(*[{"Anna": 200, "Ben": 200}] * 5, {"Anna": 200, "Guest": 375}))
    answer = text(site.page, ".db-coach")
    assert "cannot tell" in answer
    assert "Guest" not in answer


def test_a_total_is_refused_only_under_rules_that_cannot_give_it():
    site = Site()
    assert not site.add(("Anna", 375)).problem
    assert not site.add(("Anna", 1575), rules="yahtzee").problem
    site.act("kind", "zehntausend")
    for name, rules in zehntausend.PRESETS.items():
        problem = site.add(("Anna", 10_000), ("Ben", "−500"), rules=name).problem
        assert bool(problem) == (not rules.bust_penalty)


@pytest.mark.parametrize(
    "spellings", [("山田 太郎", "山田太郎"), ("O'Neil", "O\u2019Neil"), ("Anna", "Anna\u200b")]
)
def test_names_that_read_alike_are_one_player(spellings):
    site = Site()
    for name in spellings:
        site.add((name, 200))
    assert site.table() == [f"{spellings[0]} 2 0 200 200"]


def test_an_empty_day_does_not_move_a_game_to_today():
    site = Site(games := on_paper({"Anna": 200}))
    site.act("open", "basic0")
    assert "Pick the day" in site.act("day", {"day": ""}).problem
    assert site.store == games


def test_results_that_never_vary_prove_no_lead():
    answer = text(Site(on_paper(*[{"Anna": 201, "Ben": 200}] * 5)).page, ".db-coach")
    assert "cannot tell" in answer
    assert "never vary" in answer
    assert not verdict_on({"A": [-0.1] * 7, "B": [-0.7] * 7}).closest.is_clear


def test_a_game_that_nobody_won_by_a_margin_sets_no_such_record():
    assert "margin" not in text(Site(on_paper({"Anna": 200, "Ben": 200})).page, ".db-records")


def test_the_games_still_needed_count_all_that_a_regular_has_played():
    scores = {"A": [200, 240, 280] * 100, "B": [185, 225, 265] * 3}
    more = verdict_on(scores).closest.more_games
    error = sum(stats.tvar(own) / (len(own) + more) for own in scores.values()) ** 0.5
    assert 0.78 < stats.nct.sf(stats.t.ppf(0.975, 8 + more), 8 + more, 15 / error) < 0.82


def test_wins_over_guests_do_not_hide_who_beats_whom():
    totals = [{"Anna": 0, "Ben": 10_000}] * 6
    for guest in "CDEFGHIJKL":
        totals += [{"Anna": 10_000, guest: 0}] * 3 + [{"Ben": 0, guest: 10_000}]
    site = Site(on_paper(*totals, kind="zehntausend", rules="five_dice"))
    assert text(site.page, ".db-coach b") == "The best head to head: Ben."
    assert "against Anna: 100%" in text(site.page, "svg text")


def test_the_sample_of_version_1_opens_whole():
    work = json.loads((ROOT / "tests/saved-work/3-finished-games.json").read_text("utf-8"))
    site = Site(work["games"])
    assert (len(site.page.collection.games), site.page.collection.unreadable) == (3, 0)
    site.act("tab", "games")
    for key in (key for key, game in work["games"].items() if game.get("sheet")):
        assert view(site.act("open", key)).select(".db-ledger")
