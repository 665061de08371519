import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import Refusal
from dicebook.zehntausend import Rules
from dicebook.zehntausend.score_sheet import ABSENT, ScoreSheet

RULES = st.builds(
    Rules,
    target=st.sampled_from([1000, 10_000]),
    opening_minimum=st.sampled_from([0, 350]),
    bust_penalty=st.sampled_from([0, 500]),
    ending=st.sampled_from(["at_once", "last_round", "finish_round"]),
    points=st.sampled_from([{}, {"111": 300}]),
)
SHEETS = st.builds(
    ScoreSheet,
    RULES,
    st.integers(1, 8).map(lambda count: tuple("ABCDEFGH"[:count])),
    st.lists(st.sampled_from([None, 0, 0, 100, 400]), min_size=1, max_size=30).map(tuple),
)


def columns(sheet):
    """Each player's turns, without the gaps."""
    count = len(sheet.names)
    return {
        name: [points for points in sheet.turns[player::count] if points not in (None, ABSENT)]
        for player, name in enumerate(sheet.names)
    }


@given(SHEETS, st.data())
def test_erasing_a_turn_moves_no_other_and_writing_it_again_restores_the_sheet(sheet, data):
    place = data.draw(st.integers(0, len(sheet.turns) - 1))
    erased, owner = sheet.erase(place), sheet.names[place % len(sheet.names)]
    assert columns(erased) | {owner: []} == columns(sheet) | {owner: []}
    assert (erased.turns[place], erased.player) == (None, sheet.player)
    assert erased.correct(place, sheet.turns[place]) == sheet
    assert sheet.insert(place).take_out(place) == sheet


@given(SHEETS, st.data())
def test_no_turn_changes_hands_when_a_player_joins_or_leaves(sheet, data):
    to_play = sheet.names[sheet.player]
    if len(sheet.names) < 8 and (sheet.winners or not sheet.situation.turns_left):
        joined = sheet.add("New")
        assert columns(joined) == columns(sheet) | {"New": []}
        assert joined.names[joined.player] == to_play
        assert joined.remove(len(sheet.names)) == sheet
    if len(sheet.names) > 1:
        left = sheet.remove(data.draw(st.integers(0, len(sheet.names) - 1)))
        assert columns(left) == {name: columns(sheet)[name] for name in left.names}
        assert left.names[left.player] == to_play or to_play not in left.names


@given(SHEETS)
def test_a_sheet_comes_back_from_json(sheet):
    assert ScoreSheet.from_json(json.loads(json.dumps(sheet.as_json()))) == sheet


def test_turns_that_move_pass_over_a_latecomer():
    sheet = ScoreSheet(Rules(), ("A", "B"), (100, 100, 200, 300, 400))
    assert sheet.add("C").take_out(1).scores == (*sheet.take_out(1).scores, 0) == (400, 600, 0)
    assert sheet.add("C").insert(1).scores == (*sheet.insert(1).scores, 0)


def test_nobody_joins_the_final_turns():
    sheet = ScoreSheet(Rules(target=1000, ending="last_round"), ("A", "B"), (100, 1000))
    with pytest.raises(Refusal, match="final turns"):
        sheet.add("C")
    assert sheet.write(0).add("C").winners == (1,)


def test_a_gap_is_no_bust_and_ends_no_run_of_busts():
    sheet = ScoreSheet(Rules(bust_penalty=500), ("A",), (0, 0, None))
    assert (sheet.scores, sheet.write(0).scores) == ((0,), (-500,))
    assert replace(sheet, names=("A", "B"), turns=(50,) * 6).add("C").scores == (150, 150, 0)


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda sheet: sheet.write(300), "needs 350"),
        (lambda sheet: sheet.write(375), "multiple of 50"),
        (lambda sheet: sheet.write(1000).write(0), "over"),
        (lambda sheet: sheet.write(0).move_up(1), "before the first turn"),
    ],
)
def test_what_a_sheet_refuses(act, cause):
    with pytest.raises(Refusal, match=cause):
        act(ScoreSheet(Rules(target=1000, opening_minimum=350), ("A", "B")))
