"""What both games have in common: seats, real dice, undo, and saving."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import IllegalMove, Refusal, Roll, Seat, kniffel, zehntausend
from dicebook.play import saving

GAMES = pytest.mark.parametrize("module", [kniffel, zehntausend])
OWN_RULES = {
    kniffel: kniffel.Rules("ours", "Unsere Regeln", joker=True, extra=70),
    zehntausend: zehntausend.Rules(dice=6, target=2000, opening_minimum=350),
}
SAMPLES = Path(__file__).parents[1] / "saved-games"


def end_turn(game, option):
    return (game.enter if isinstance(game, kniffel.Game) else game.bank)(option)


def play_on(game, seed, steps):
    """Any moves, legal or not, with the game's dice and with real ones."""
    rng = random.Random(seed)
    for _ in range(steps):
        option = rng.choice([*game.options()] or [()])
        keep = option if isinstance(option, tuple) else game.throw[: rng.randrange(5)]
        thrown = rng.choices(range(1, 7), k=len(game.throw) - len(keep) or 5)
        moves = game.moves
        try:
            match rng.randrange(7):
                case 0 | 1:
                    end_turn(game, option)
                case 2:
                    game.undo()
                case 3:
                    game.roll(keep, thrown=thrown)
                case _:
                    game.roll(keep)
        except Refusal:
            assert game.moves == moves
    return game


@GAMES
@settings(max_examples=30)
@given(players=st.integers(1, 8), seed=st.integers(0, 2**64 - 1), steps=st.integers(0, 120))
def test_a_loaded_game_is_the_same_and_goes_on_with_the_same_dice(module, players, seed, steps):
    seats = [Seat(f'<"雪{i}>', computer=i % 2 == 1) for i in range(players)]
    game = play_on(module.Game(seats, OWN_RULES[module], seed=seed), seed, steps)
    loaded = module.Game.load(game.save())
    assert (loaded.seats, loaded.rules, loaded.save()) == (game.seats, game.rules, game.save())
    assert play_on(loaded, 1, 30).moves == play_on(game, 1, 30).moves


@GAMES
def test_real_dice_take_the_place_of_the_cup_and_can_be_taken_back(module):
    game = module.Game(seed=1)
    assert game.roll(thrown="４、１、２、１、３") == game.throw == (1, 1, 2, 3, 4)
    game.roll("11", thrown=[5, 6, 6])
    assert game.moves[-1].event == Roll((1, 1), (5, 6, 6), given=True)
    game.undo()
    game.undo()
    assert game.roll() == module.Game(seed=1).roll()
    with pytest.raises(IllegalMove):
        game.undo()


@GAMES
@pytest.mark.parametrize("thrown", ["24", "2466", "247", "", 246])
def test_the_wrong_real_dice_change_nothing(module, thrown):
    game = module.Game()
    game.roll(thrown="11234")
    with pytest.raises(Refusal):
        game.roll("11", thrown=thrown)
    assert len(game.moves) == 1


def test_a_winning_bank_can_be_undone():
    game = zehntausend.Game(2, zehntausend.Rules(target=100))
    game.roll(thrown="12234")
    game.bank("1")
    assert game.winners == (0,)
    game.undo()
    assert (game.over, game.scores, game.turns, game.player) == (False, (0, 0), (), 0)


@GAMES
@pytest.mark.parametrize(
    "players", [0, 9, [], list("abcdefghi"), ["a", " a"], [""], ["a" * 21], [3], "Anna", None]
)
def test_impossible_players(module, players):
    with pytest.raises(Refusal):
        module.Game(players)


def test_the_samples_of_every_version_open():
    assert {json.loads(path.read_text())["version"] for path in SAMPLES.iterdir()} == set(
        range(1, saving.GAME_VERSION + 1)
    )
    first = kniffel.Game.load((SAMPLES / "kniffel-1.json").read_text())
    assert first.seats == (Seat("Käthe"), Seat("Robo", computer=True))
    assert (first.rules.name, first.scores, first.player) == ("yahtzee", (25, 17), 0)
    assert first.roll() == (3, 4, 5, 1, 1)
    second = zehntausend.Game.load((SAMPLES / "zehntausend-1.json").read_text())
    assert (second.rules, second.scores) == (zehntausend.PRESETS["farkle"], (1000, 0))
    assert (second.turns[-1], second.throw) == (zehntausend.Turn(1, 100, True), (1, 2, 3, 4, 6, 6))
    third = zehntausend.Game.load((SAMPLES / "zehntausend-2.json").read_text())
    assert (third.rules.points, third.rules.ending) == ((("111", 300),), "last_round")
    assert (third.scores, third.situation.turns_left) == ((-500, 1000), 1)


@GAMES
def test_a_saved_game_may_be_laid_out_afresh(module):
    game = play_on(module.Game(seed=1), 1, 20)
    text = json.dumps(json.loads(game.save()), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert module.Game.load(f"\ufeff{text}\r\n").moves == game.moves


@GAMES
def test_every_cut_and_every_changed_digit_is_refused(module):
    text = play_on(module.Game(2, seed=1), 1, 12).save()
    changed = [
        f"{text[: digit.start()]}{int(digit[0]) % 6 + 1}{text[digit.end() :]}"
        for digit in re.finditer(r"\d", text)
    ]
    for damaged in (*changed, *(text[:end] for end in range(len(text)))):
        with pytest.raises(Refusal):
            module.Game.load(damaged)


def rewritten(**changes):
    """A saved game whose checksum is right, whatever it holds."""
    saved = json.loads(kniffel.Game().save())
    return saving.write(
        "kniffel", {k: saved[k] for k in ("rules", "seats", "seed", "events")} | changes
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (zehntausend.Game().save(), "of 'zehntausend', not of 'kniffel'"),
        (kniffel.Game().save().replace('"version": 2', '"version": 3'), "newer release"),
        (kniffel.Game().save()[:-9], "part of it is missing"),
        ('{"cells": [], "nbformat": 4}', "not a saved game"),
        ("[" * 100_000, "not a saved game"),
        ("", "not a saved game"),
        (" " * 1_000_001, "at most 1,000,000"),
        (None, "is text"),
        (rewritten(events=[{"enter": {"box": "ones"}}]), "damaged"),
        (rewritten(events=[{"roll": {"keep": [], "fell": [1, 2]}}]), "damaged"),
        (rewritten(events=[{"bank": {"keep": [1]}}]), "damaged"),
        (rewritten(events=7), "damaged"),
        (rewritten(seats=[]), "damaged"),
        (rewritten(seats=["Anna"]), "damaged"),
        (rewritten(rules={"name": "x", "label": "x", "extra": "lots"}), "damaged"),
    ],
    ids=range(15),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        kniffel.Game.load(text)
