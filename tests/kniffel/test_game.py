import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import Refusal
from dicebook.kniffel import PRESETS, Box, Game


def view(game):
    return game.cards, game.player, game.throw, game.rolls_left, game.can_undo


def test_three_rolls_and_one_entry_a_box():
    game = Game(seed=1)
    for _ in range(3):
        game.roll()
    with pytest.raises(ValueError, match="all three rolls"):
        game.roll()
    game.enter("chance")
    game.roll()
    with pytest.raises(ValueError, match="already filled"):
        game.enter("chance")


def test_undo_lasts_until_the_next_roll():
    game = Game(2, seed=1)
    game.roll()
    before = view(game)
    game.enter("ones")
    game.undo()
    assert view(game) == before
    game.enter("twos")
    game.roll()
    with pytest.raises(ValueError, match="before the next roll"):
        game.undo()


@pytest.mark.parametrize("players", range(1, 9))
def test_a_whole_game(players):
    game = Game(players, seed=players)
    for turn in range(13 * players):
        assert (game.player, game.over, game.winners) == (turn % players, False, ())
        game.roll()
        game.enter(next(iter(game.options())))
    assert game.cards[game.winners[0]].total == max(card.total for card in game.cards)
    with pytest.raises(ValueError, match="over"):
        game.roll()


MOVES = st.one_of(
    st.tuples(st.just("roll"), st.lists(st.integers(1, 6), max_size=2)),
    st.tuples(st.just("enter"), st.sampled_from(Box)),
    st.just(("undo",)),
)


@given(st.sampled_from(list(PRESETS)), st.lists(MOVES, min_size=10, max_size=60))
def test_an_illegal_move_changes_nothing_not_even_later_dice(rules, moves):
    game, legal_only = Game(2, rules, seed=3), Game(2, rules, seed=3)
    for name, *arguments in moves:
        try:
            getattr(game, name)(*arguments)
        except Refusal:
            pass
        else:
            getattr(legal_only, name)(*arguments)
        assert view(game) == view(legal_only)
