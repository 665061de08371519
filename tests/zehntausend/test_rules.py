import pytest

from dicebook.zehntausend import PRESETS, Rules
from dicebook.zehntausend.rules import as_rules


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"dice": 4}, "not 4"),
        ({"dice": 7}, "not 7"),
        ({"dice": True}, "not True"),
        ({"target": 0}, "not 0"),
        ({"target": 20_050}, "not 20050"),
        ({"target": "1000"}, "not '1000'"),
        ({"turn_minimum": 325}, "not 325"),
        ({"opening_minimum": 5050}, "not 5050"),
        ({"low_straight": -50}, "not -50"),
        ({"three_pairs": 10_050}, "not 10050"),
        ({"two_triples": float("nan")}, "not nan"),
        ({"multiples": "doubel"}, "Did you mean 'double'"),
        ({"target": 300, "opening_minimum": 350}, r"the first bank \(350\)"),
        ({"target": 300, "turn_minimum": 350}, r"every bank \(350\)"),
    ],
)
def test_impossible_rules_are_refused(fields, named):
    with pytest.raises(ValueError, match=named):
        Rules(**fields)


@pytest.mark.parametrize(
    ("opening", "turn", "first", "later"),
    [(0, 0, 50, 50), (500, 200, 500, 200), (200, 350, 350, 350)],
)
def test_least_bank(opening, turn, first, later):
    rules = Rules(opening_minimum=opening, turn_minimum=turn)
    assert (rules.least_bank(0), rules.least_bank(500)) == (first, later)


def test_presets_go_by_name():
    assert as_rules("Five dice") == Rules()
    assert as_rules("farkle") is PRESETS["farkle"]
    with pytest.raises(ValueError, match="Did you mean 'farkle'"):
        as_rules("farkel")
