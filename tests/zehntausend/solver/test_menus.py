import pytest

from dicebook.zehntausend import PRESETS, Rules, bust_probability
from dicebook.zehntausend.solver.menus import Menu, bust_weight, dice_counts, menus


def test_the_menus_of_two_dice():
    assert set(menus(2, Rules())) == {
        Menu(8, ((100, 1),)),
        Menu(8, ((50, 1),)),
        Menu(1, ((200, 5), (100, 1))),
        Menu(2, ((150, 5), (100, 1))),
        Menu(1, ((100, 5), (50, 1))),
    }


@pytest.mark.parametrize("rules", PRESETS.values())
def test_what_offers_no_menu_is_a_bust(rules):
    for dice in dice_counts(rules):
        assert bust_weight(dice, rules) == bust_probability(dice, rules) * 6**dice
