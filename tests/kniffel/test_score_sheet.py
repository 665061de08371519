import json
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import Refusal
from dicebook.kniffel import PRESETS, Box, Rules
from dicebook.kniffel.score_sheet import Line, ScoreSheet, possible_points


def sheet_of(names, rules=PRESETS["basic"]):
    return ScoreSheet(rules).start_anew([*names])


def play(sheet, turns=1):
    for _turn in range(turns):
        box = sheet.cards[sheet.player].position.open[0]
        sheet = sheet.write(sheet.player, Line(box, possible_points(box)[1]))
    return sheet


def order(sheet, turns):
    return "".join(sheet.names[play(sheet, turn).player] for turn in range(turns))


@st.composite
def sheets(draw):
    """Under way, with latecomers, changed places and turns out of order."""
    sheet = play(sheet_of("ABCDEFGH"[: draw(st.integers(1, 8))]))
    for step in range(draw(st.integers(0, 25))):
        act, player = draw(st.integers(0, 9)), draw(st.integers(0, len(sheet.names) - 1))
        if act == 0 and len(sheet.names) < 8:
            sheet = sheet.add(f"Late {step}")
        elif act == 1:
            sheet = sheet.call(player)
        elif act == 2:
            sheet = sheet.move_up(player)
        elif sheet.cards[sheet.player].position.open:
            sheet = play(sheet)
    return sheet


def cards(sheet):
    return {name: set(lines) for name, lines in zip(sheet.names, sheet.lines, strict=True)}


@given(sheets())
def test_erasing_any_entry_and_writing_it_again_restores_the_cards_and_the_turn(sheet):
    for player, lines in enumerate(sheet.lines):
        for line in lines:
            erased = sheet.erase(player, line.box)
            again = erased.write(player, line)
            assert erased.line(player, line.box) is None
            assert again == sheet


@given(sheets(), st.data())
def test_a_card_follows_its_player(sheet, data):
    player = data.draw(st.integers(0, len(sheet.names) - 1))
    assert cards(sheet.move_up(player)) == cards(sheet)
    renamed = sheet.rename(player, "New")
    assert (renamed.lines, renamed.player) == (sheet.lines, sheet.player)
    if len(sheet.names) < 8:
        assert cards(sheet.add("New")) == cards(sheet) | {"New": set()}
    if len(sheet.names) > 1:
        left = sheet.remove(player)
        assert cards(left) == {name: cards(sheet)[name] for name in left.names}
        assert left.player < len(left.names) == len(sheet.names) - 1


@given(sheets(), st.sampled_from([*PRESETS.values(), Rules("ours", "Ours", extra=70)]))
def test_a_sheet_comes_back_from_json(sheet, rules):
    sheet = sheet.change_rules(rules)
    line = sheet.score(0, Box.CHANCE, (1, 2, 3, 4, 4), Box.ONES)._replace(steps=(((6,) * 5, ()),))
    sheet = sheet.erase(0, Box.CHANCE).write(0, line)
    assert ScoreSheet.from_json(json.loads(json.dumps(sheet.as_json()))) == sheet


@pytest.mark.parametrize("boxes", [(Box.THREES, Box.KNIFFEL), (Box.KNIFFEL, Box.THREES)])
@pytest.mark.parametrize("erased", [(0,), (1,), (0, 1), (1, 0)])
def test_five_alike_that_is_entered_again_earns_what_it_did(boxes, erased):
    def enter(sheet, box):
        return sheet.write(0, sheet.score(0, box, (3,) * 5))

    sheet = play(reduce(enter, boxes, sheet_of("A", PRESETS["yahtzee"])))
    assert sheet.scores == (66 + 100 * (boxes[0] is Box.KNIFFEL),)
    without = reduce(lambda sheet, place: sheet.erase(0, boxes[place]), erased, sheet)
    assert reduce(enter, (boxes[place] for place in sorted(erased)), without) == sheet


def test_another_box_takes_the_place_of_an_erased_one():
    sheet = play(sheet_of("A"), 3).erase(0, Box.TWOS).write(0, Line(Box.CHANCE, 20))
    assert [line.box for line in play(sheet).lines[0]] == ["ones", "chance", "threes", "twos"]


def test_a_look_at_a_full_card_does_not_keep_the_turn():
    sheet = play(sheet_of("ABC"), 37).call(0)
    assert sheet.write(1, Line(Box.CHANCE, 20)).player == 2


def test_whose_turn_it_is():
    sheet = sheet_of("ABC")
    assert order(sheet, 7) == "ABCABCA"
    assert order(sheet.call(1), 7) == "BCABCAB"
    assert order(play(sheet).call(2), 6) == "CBABCA"
    assert order(play(sheet, 6).add("D"), 6) == "DDABCD"
    assert order(play(sheet, 6).erase(1, Box.ONES), 4) == "BABC"


def test_the_game_ends_with_the_last_card_wherever_it_lies():
    sheet = play(sheet_of("AB").call(1), 25)
    assert (sheet.player, sheet.winners, play(sheet).winners) == (0, (), (0, 1))


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda sheet: sheet.write(0, Line(Box.ONES, 2)), "already filled"),
        (lambda sheet: sheet.write(0, Line(Box.FULL_HOUSE, 24)), "cannot hold 24"),
        (lambda sheet: sheet.correct(0, Box.TWOS, Line(Box.ONES, 2)), "already filled"),
        (lambda sheet: sheet.rename(0, "B"), "different name"),
        (lambda sheet: sheet.add(" "), "needs a name"),
        (lambda sheet: sheet.remove(0).remove(0), "1 to 8 players"),
        (lambda sheet: sheet.start_anew([*"ABCDEFGH"]).add("I"), "1 to 8 players"),
    ],
)
def test_what_a_sheet_refuses(act, cause):
    with pytest.raises(Refusal, match=cause):
        act(play(sheet_of("AB"), 4))
