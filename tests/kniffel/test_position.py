import pytest

from dicebook.kniffel import UPPER, Box, Entry, Position


def test_totals_above_63_count_as_63():
    assert Position(UPPER, 80) == Position(UPPER, 63)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["twos"], 3), "cannot add up to 3"),
        (([], 63), "cannot add up to 63"),
        ((["twos"], -2), "not -2"),
        (([], 0, True), "still open"),
        ((["kniffel"], 0, "yes"), "'yes'"),
        (("twos",), "list of boxes"),
        ((["sevens"],), "'sevens'"),
    ],
)
def test_impossible_positions(arguments, message):
    with pytest.raises(ValueError, match=message):
        Position(*arguments)


@pytest.mark.parametrize(
    ("entry", "after", "gain"),
    [
        (Entry(Box.SIXES, 12), Position(["fours", "fives", "sixes"], 57), 12),
        (Entry(Box.SIXES, 30, 100), Position(["fours", "fives", "sixes"], 63), 165),
        (Entry(Box.CHANCE, 30), Position(["fours", "fives", "chance"], 45), 30),
        (Entry(Box.KNIFFEL, 50), Position(["fours", "fives", "kniffel"], 45, True), 50),
        (Entry(Box.KNIFFEL, 0), Position(["fours", "fives", "kniffel"], 45), 0),
    ],
)
def test_what_an_entry_makes_of_a_position(entry, after, gain):
    before = Position(["fours", "fives"], 45)
    assert (before.after(entry), before.gain(entry)) == (after, gain)


@pytest.mark.parametrize("entry", [Entry(Box.FOURS, 4), Entry(Box.TWOS, 3), Entry(Box.TWOS, 12)])
def test_an_impossible_entry(entry):
    with pytest.raises(ValueError, match=entry.box.label):
        Position(["fours"]).after(entry)
