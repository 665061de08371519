from itertools import combinations_with_replacement

import pytest
from playing import play, text, view

from dicebook import Refusal, activities
from dicebook.activities.zehntausend import link_code
from dicebook.zehntausend import PRESETS, Rules

OURS = Rules(6, 5000, multiples="fixed", points={"111": 300, "5": 0}, must_confirm=True)
CODE = link_code.write(OURS)
SETS = (s for n in range(1, 7) for s in combinations_with_replacement(range(1, 7), n))
TAKERS = [activities.ZehntausendGame, activities.ZehntausendSheet]


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS.values(),
        OURS,
        Rules(ending="last_round"),
        Rules(points=dict.fromkeys(SETS, 10_000)),
    ],
)
def test_a_link_carries_the_rules(rules):
    assert link_code.read(link_code.write(rules)) == rules


def test_a_link_that_has_been_given_out_still_opens():
    code = "1.dice-6.target-5000.multiples-fixed.must_confirm-True.5-0.111-300.202e72ed"
    assert link_code.read(f"{code}).") == OURS


def test_no_part_of_a_link_can_be_lost_unnoticed():
    for place in range(len(CODE)):
        for damaged in (CODE[:place], CODE[:place] + CODE[place + 1 :]):
            with pytest.raises(Refusal, match="link is damaged"):
                link_code.read(damaged)


def test_a_newer_link_is_not_called_damaged(monkeypatch):
    monkeypatch.setattr(link_code, "LINK_VERSION", 2)
    code = link_code.write(OURS)
    monkeypatch.undo()
    with pytest.raises(Refusal, match="newer edition"):
        link_code.read(code)


@pytest.mark.parametrize("taker", TAKERS)
def test_the_link_that_one_activity_gives_sets_another_and_can_be_taken_back(taker):
    code = view(activities.ZehntausendSheet(OURS)).select_one("[data-link]")["data-link"]
    activity = play(taker(rules="greed"), "link", code)
    assert activity.rules == OURS
    assert "6 dice, to 5,000" in text(activity, ".db-opened")
    assert play(activity, "leave_link").rules == PRESETS["greed"]
    assert not text(activity, ".db-opened")
    assert "damaged" in text(play(activity, "link", code[:-3]))
    assert activity.rules == PRESETS["greed"]


def test_a_link_asks_before_it_ends_a_game():
    activity = play(activities.ZehntausendGame(seed=1), "roll")
    game = activity.game
    assert "goes on unchanged" in text(play(activity, "link", CODE), ".db-opened")
    assert play(activity, "close_link").game is game
    assert play(play(activity, "link", link_code.write(Rules())), "take_link").game is game
    assert play(play(activity, "link", CODE), "take_link").rules == OURS
    assert play(activity, "resume").game is game


def test_an_address_is_shown_only_while_it_fits_the_rules():
    sheet = play(activities.ZehntausendSheet(OURS), "shared", {"address": CODE, "copied": False})
    assert view(sheet).select_one(".db-link input")["value"] == CODE
    assert not view(play(sheet, "rules", "zilch")).select(".db-link input")
