import pytest

from dicebook.zehntausend import Choice, Rules
from dicebook.zehntausend.solver.advice import ranked_choices


@pytest.mark.parametrize(
    ("bank", "value", "banks"),
    [(None, 0.5, False), (0.4, 0.5, False), (0.5, 0.5, True), (0.6, 0.6, True)],
)
def test_banking_wins_ties(bank, value, banks):
    choice = Choice((1,), 100, 4, roll=0.5, bank=bank)
    assert (choice.value, choice.banks) == (value, banks)


def test_equal_values_rank_by_points_and_then_by_dice():
    choices = ranked_choices("15523", 0, Rules(), lambda *_: 0.5, lambda _: None)
    assert [choice.keep for choice in choices] == [(1, 5, 5), (1, 5), (5, 5), (1,), (5,)]
