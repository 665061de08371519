"""Duels with a free table, dice that cannot bust, a confirming roll and a last round."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice, product

import pytest
from reference import REFERENCE

from dicebook import Refusal
from dicebook.throws import weights
from dicebook.zehntausend import PRESETS, Game, Rules, average_player_wins, keeps, solve_duel
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.solver.average import average_advice
from dicebook.zehntausend.solver.duel import duel_refusal, duel_steps, is_solved

EVERY_DIE_SCORES = dict.fromkeys("123456", 50)
SMALL = {"points": {"111": 300}, "multiples": "none", "low_straight": 0, "high_straight": 0}
GAMES = {
    "last round": Rules(target=300, opening_minimum=200, ending="last_round", **SMALL),
    "confirming roll": Rules(target=300, turn_minimum=150, must_confirm=True, nothing=50, **SMALL),
    "all at once": Rules(target=200, must_confirm=True, nothing=100, ending="last_round", **SMALL),
}


@pytest.mark.parametrize("case", REFERENCE["wider_duels"], ids=lambda case: str(case["rules"]))
def test_reference_values(case):
    duel = solve_duel(Rules(**case["rules"]))
    for mine, theirs, chance in case["win_probability"]:
        assert duel.win_probability(mine, theirs) == pytest.approx(chance, abs=1e-9)
        assert duel.roll_value(mine, theirs, 0, duel.rules.dice) == pytest.approx(chance, abs=1e-9)


@cache
def moves(dice, rules):
    """For each set of (points, dice left) that a throw can allow: its chance, and such a throw."""
    chances, throws = Counter(), {}
    for throw, weight in weights(dice).items():
        kept = frozenset((p, dice - len(k) or rules.dice) for k, p in keeps(throw, rules).items())
        chances[kept] += weight / 6**dice
        throws[kept] = throw
    return [(kept, chance, throws[kept]) for kept, chance in chances.items()]


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES.keys())
def test_a_plain_recursion_over_the_games_own_rules_gives_the_table_back(rules):
    duel = solve_duel(rules)

    def worth(after, player):
        if after.winners:
            return float(player in after.winners)
        mover, other = after.score, after.scores[player]
        return 1 - duel.win_probability(mover, other)

    def turn(scores, turns_left):
        start = Situation(rules, scores, turns_left=turns_left)

        @cache
        def best(total, dice):
            allowed = total >= start.least_bank and rules.may_bank(dice)
            bank = worth(start.after_points(total), 0) if allowed else 0
            return bank if bank == 1 or total > 9000 else max(bank, roll(total, dice))

        def roll(total, dice):
            return sum(
                chance * max((best(total + p, left) for p, left in kept), default=bust)
                for kept, chance, _throw in moves(dice, rules)
            )

        bust = worth(start.after_points(0), 0)
        for total in range(9000, 0, -1000):  # keeps the recursion shallow
            best(total, rules.dice)
        return roll

    some = (0, 100, rules.target - 50)
    beyond = (rules.target, 1000) if rules.ending == "last_round" else ()
    for scores in product(some, some + beyond):
        roll = turn(scores, 1 if scores[1] in beyond else None)
        assert duel.win_probability(*scores) == pytest.approx(roll(0, rules.dice), abs=1e-8)
        for state in [(100, 1), (250, 3), (900, 5)]:
            assert duel.roll_value(*scores, *state) == pytest.approx(roll(*state), abs=1e-8)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES.keys())
def test_the_policy_wins_as_often_as_it_says_in_the_real_game(rules, play_turn):
    duel, games, won = solve_duel(rules), 800, 0
    advise = cache(duel.advise_in)
    for seed in range(games):
        game = Game(2, rules, seed=seed)
        while not game.over:
            play_turn(game, lambda game: advise(game.situation)[0])
        won += game.winner == 0
    assert abs(won / games - duel.win_probability(0, 0)) < 3.5 * 0.5 / games**0.5


@pytest.mark.parametrize("name", ["last round", "confirming roll"])
def test_the_matchup_against_a_plain_recursion_over_the_advice(name):
    rules = replace(GAMES[name], target=200, nothing=0)
    policies = average_advice, solve_duel(rules).advise_in

    @cache
    def turn(player, start):
        rolling, ends = Counter({(0, rules.dice): 1.0}), Counter()
        while rolling:
            total, dice = min(rolling)
            share = rolling.pop((total, dice))
            for kept, chance, throw in moves(dice, rules) if share > 1e-11 else ():
                if not kept:
                    ends[0] += share * chance
                    continue
                choice = policies[player](replace(start, throw=throw, turn_total=total))[0]
                if choice.banks:
                    ends[total + choice.points] += share * chance
                else:
                    rolling[total + choice.points, choice.dice_left] += share * chance
        return ends

    def banks_and_wins(player, mine, theirs):
        return sum(
            chance * (1 - wins(1 - player, theirs, mine + total))
            for total, chance in turn(player, Situation(rules, (mine, theirs))).items()
            if total
        )

    @cache
    def wins(player, mine, theirs):
        if theirs >= rules.target:
            return solve_duel(rules).win_probability(mine, theirs) if name == "last round" else 0
        bust = turn(player, Situation(rules, (mine, theirs)))[0]
        reply_bust = turn(1 - player, Situation(rules, (theirs, mine)))[0]
        reply_fails = 1 - reply_bust - banks_and_wins(1 - player, theirs, mine)
        return (banks_and_wins(player, mine, theirs) + bust * reply_fails) / (1 - bust * reply_bust)

    assert average_player_wins(rules) == pytest.approx((wins(0, 0, 0), 1 - wins(1, 0, 0)), abs=1e-8)


def test_the_last_turn_rolls_until_it_leads():
    duel = solve_duel(GAMES["last round"])
    tie, lead = (duel.advise("12346", total, 100, 400)[0] for total in (200, 250))
    assert (tie.bank, tie.banks, lead.bank, lead.banks) == (0, False, 1, True)
    assert duel.bank_from(1, 100, 400) == 350


def test_a_total_that_must_be_confirmed_is_not_banked():
    duel = solve_duel(GAMES["confirming roll"])
    assert duel.advise("1", 1000, 0, 0)[0].bank is None
    assert duel.bank_from(5, 0, 0) is None


def test_a_player_who_cannot_bust_banks_the_win():
    duel = solve_duel(Rules(target=300, points=EVERY_DIE_SCORES, must_confirm=True))
    assert duel.win_probability(0, 250) == pytest.approx(1)
    assert duel.advise("12346", 300, 0, 0)[0].banks


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (PRESETS["zilch"], "penalty"),
        (Rules(ending="finish_round"), "round is finished"),
        (Rules(points=EVERY_DIE_SCORES, ending="last_round"), "200,000"),
        (
            Rules(
                points={"1": 0, "5": 0} | {f * 3: 0 for f in "123456"},
                multiples="none",
                must_confirm=True,
            ),
            "never",
        ),
        (Rules(dice=6, target=20_000, three_pairs=10_000, ending="last_round"), "target above"),
    ],
)
def test_refusals(rules, named):
    assert named in duel_refusal(rules)
    for solve in (solve_duel, average_player_wins):
        with pytest.raises(Refusal, match=named):
            solve(rules)


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_without_a_penalty_is_solved_up_to_the_highest_target(name):
    assert duel_refusal(replace(PRESETS[name], bust_penalty=0, target=20_000)) is None


def test_steps_that_are_broken_off_go_on_where_they_stopped(monkeypatch):
    monkeypatch.setenv("DICEBOOK_TABLES", "")
    rules = replace(GAMES["last round"], target=450)
    first = list(islice((share for share in duel_steps(rules) if share), 5))
    assert not is_solved(rules)
    shares = first + list(duel_steps(rules))
    assert shares == sorted(shares)
    assert 0.5 < shares[-1] <= 1
    assert is_solved(rules)
