import random

import pytest

from dicebook.kniffel import PRESETS, Game, Position, Review, solve


def play(rules, seed, pick):
    game, review, keep = Game(1, rules, seed=seed), Review(solve(rules)), ()
    while not game.over:
        game.roll(keep)
        situation = game.card.position, game.throw, game.rolls_left
        choice = pick(review.solution.advise(*situation))
        review = review.rolled(*situation).chose(box=choice.box, keep=choice.keep)
        keep = choice.keep or ()
        if choice.box:
            game.enter(choice.box)
    assert Review.of(game) == review
    return game.card.total, review


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("seed", range(3))
def test_luck_and_loss_explain_the_score(rules, seed):
    score, review = play(rules, seed, random.Random(seed).choice)
    assert score == pytest.approx(solve(rules).expected_score + review.luck - review.loss, abs=1e-7)
    losses = sorted((decision.loss for decision in review.decisions), reverse=True)
    assert [decision.loss for decision in review.mistakes(3)] == losses[:3]
    assert losses[-1] >= 0
    assert {decision.turn for decision in review.decisions} == set(range(1, 14))


def test_the_best_play_is_all_luck():
    score, review = play("yahtzee", 1, lambda choices: choices[0])
    assert (review.loss, review.mistakes(3)) == (0, ())
    assert review.luck == pytest.approx(score - review.solution.expected_score)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda r: r.rolled(Position(), "12345", 1), "decision on 1-1-6-6-6"),
        (lambda r: r.chose(), "box or a keep"),
        (lambda r: r.chose(keep="55"), "5-5 is not a legal"),
        (lambda r: r.chose(keep="").chose(box="ones"), "roll first"),
        (lambda r: r.chose(keep="66").rolled(Position(), "12345", 1), "cannot take 6-6"),
        (lambda r: r.chose(keep="66").rolled(Position(), "12366", 0), "must be 1"),
        (lambda r: r.chose(box="ones").rolled(Position(), "12345", 2), "recorded game"),
    ],
)
def test_a_step_must_follow_from_the_last(step, message):
    with pytest.raises(ValueError, match=message):
        step(Review(solve()).rolled(Position(), "11666", 2))
