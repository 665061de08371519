import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import load_dice

from dicebook import Refusal
from dicebook.zehntausend import Game, Rules, Turn


def state(game):
    return game.scores, game.player, game.throw, game.set_aside, game.turn_total, game.turns


def test_a_bust_loses_the_total_and_passes_the_dice(monkeypatch):
    load_dice(monkeypatch, "11234", "234")
    game = Game(2)
    game.roll()
    game.roll("11")
    assert state(game) == ((0, 0), 1, (), (), 0, (Turn(0, 200, bust=True),))


def test_when_all_dice_score_all_are_rolled_again(monkeypatch):
    load_dice(monkeypatch, "22234", "15", "53346")
    game = Game()
    game.roll()
    game.roll("222")
    game.roll("15")
    assert game.set_aside == ((2, 2, 2), (1, 5))
    assert game.bank("5") == 400
    assert game.scores == (400,)


def test_combinations_never_span_throws(monkeypatch):
    load_dice(monkeypatch, "11234", "134")
    game = Game()
    game.roll()
    game.roll("11")
    assert game.bank("1") == 300


def test_both_minimums(monkeypatch):
    load_dice(monkeypatch, "44423", "15", "12234")
    game = Game(rules=Rules(opening_minimum=500, turn_minimum=200))
    game.roll()
    with pytest.raises(ValueError, match="first bank needs 500"):
        game.bank("444")
    game.roll("444")
    game.bank("15")
    game.roll()
    with pytest.raises(ValueError, match="Every bank needs 200"):
        game.bank("1")
    assert game.scores == (550,)


def test_only_a_legal_bank_wins_and_it_ends_the_game(monkeypatch):
    load_dice(monkeypatch, "33324", "11234", "22346", "12234", "1234")
    game = Game(1, Rules(target=600, turn_minimum=200))
    for keep in ("333", "11"):
        game.roll()
        game.bank(keep)
    game.roll()
    game.roll()
    with pytest.raises(ValueError, match="Every bank needs 200"):
        game.bank("1")
    game.roll("1")
    assert not game.over
    game.bank("1")
    assert (game.winner, game.scores) == (0, (700,))
    with pytest.raises(ValueError, match="game is over"):
        game.roll()


@pytest.mark.parametrize("players", range(1, 9))
def test_players_take_turns(players, monkeypatch):
    load_dice(monkeypatch, *["22346"] * (players + 1))
    game = Game(players)
    for _ in range(players + 1):
        game.roll()
    assert [turn.player for turn in game.turns] == [*range(players), 0]


@pytest.mark.parametrize("move", [Game.roll, Game.bank])
@pytest.mark.parametrize(
    ("keep", "reason"),
    [("", "at least one"), ("12", "2 would not"), ("5", "cannot take 5"), ("7", "not 7")],
)
def test_an_illegal_keep_is_explained_and_changes_nothing(move, keep, reason, monkeypatch):
    load_dice(monkeypatch, "12234")
    game = Game()
    with pytest.raises(ValueError, match="Roll the dice first"):
        move(game, "1")
    game.roll()
    before = state(game)
    with pytest.raises(ValueError, match=reason):
        move(game, keep)
    assert state(game) == before


@given(
    players=st.integers(1, 6),
    rules=st.sampled_from(
        [Rules(target=500), Rules(dice=6, target=1000, opening_minimum=350, turn_minimum=150)]
    ),
    seed=st.integers(0, 10**6),
    moves=st.lists(
        st.tuples(st.sampled_from([Game.roll, Game.bank]), st.integers(0, 8)), min_size=20
    ),
)
def test_any_moves_keep_the_books_straight(players, rules, seed, moves):
    game, twin = Game(players, rules, seed=seed), Game(players, rules, seed=seed)
    for move, pick in moves:
        offered = [*game.options(), (), (2,)]
        keep = offered[pick % len(offered)]
        try:
            move(game, keep)
        except Refusal:
            pass
        else:
            move(twin, keep)
        # The twin never sees an illegal move, so not even the dice to come may change.
        assert state(game) == state(twin)

    scores = [0] * players
    for number, turn in enumerate(game.turns):
        assert turn.player == number % players
        assert max(scores) < rules.target
        if not turn.bust:
            assert turn.total >= rules.least_bank(scores[turn.player])
            scores[turn.player] += turn.total
    assert game.scores == tuple(scores)
    assert game.over == (max(scores) >= rules.target)
