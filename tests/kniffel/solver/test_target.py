from functools import cache
from unittest.mock import Mock

import pytest
from reference import REFERENCE

from dicebook import Refusal
from dicebook.kniffel import PRESETS, Box, Entry, Position, Rules, entries, solve, solve_target
from dicebook.kniffel.solver import arrays, target, target_table
from dicebook.throws import subsets, weights

BASIC = PRESETS["basic"]
ENDGAME = Position(set(Box) - {"kniffel", "large_straight", "chance"}, 63)


@pytest.fixture(autouse=True)
def nothing_solved(monkeypatch):
    monkeypatch.setattr(target._tables, "solved", {})
    monkeypatch.setattr(target._tables, "_unfinished", {})


@cache
def outcomes(keep):
    rolled = weights(5 - len(keep))
    return [(tuple(sorted(keep + new)), ways / 6 ** len(new)) for new, ways in rolled.items()]


@cache
def keep_chance(rules, position, need, keep, rolls):
    if need <= 0 or not position.open:
        return float(need <= 0)
    return sum(p * best(rules, position, need, throw, rolls - 1) for throw, p in outcomes(keep))


@cache
def best(*question):
    return max(recursion(*question).values())


def recursion(rules, position, need, throw, rolls_left):
    chances = {
        box: keep_chance(rules, position.after(entry), need - position.gain(entry), (), 3)
        for box, entry in entries(position, throw, rules).items()
    }
    for keep in subsets(throw)[:-1] if rolls_left else ():
        chances[keep] = keep_chance(rules, position, need, keep, rolls_left)
    return chances


@pytest.mark.parametrize("case", [case for case in REFERENCE["kniffel_targets"] if case["filled"]])
def test_the_reference_values(case):
    position = Position(case["filled"], case["upper_total"], case["kniffel_holds_50"])
    goal = solve_target(position, case["rules"])
    for need, chance in case["chance"]:
        assert goal.chance(need) == pytest.approx(chance, abs=1e-12)


@pytest.mark.parametrize("rules", ["yahtzee", "schmidt", "schmidt_any_box"])
def test_every_choice_against_plain_recursion(rules):
    position = Position(set(Box) - {"fours", "large_straight"}, 51, True)
    goal = solve_target(position, rules)
    for need in (50, 95 + PRESETS[rules].extra):
        assert goal.chance(need) == pytest.approx(keep_chance(rules, position, need, (), 3))
        for throw in [(4, 4, 4, 4, 4), (2, 2, 2, 2, 2), (2, 3, 4, 4, 5)]:
            for rolls_left in range(3):
                choices = goal.advise(throw, rolls_left, need=need)
                values = {choice.box or choice.keep: choice.value for choice in choices}
                assert values == pytest.approx(recursion(rules, position, need, throw, rolls_left))
                assert list(values.values()) == sorted(values.values(), reverse=True)


def test_what_is_certain_or_impossible_is_exactly_so():
    goal = solve_target(ENDGAME)
    assert [goal.chance(need) for need in (-7, 0, 5, 121, 10**6)] == [1, 1, 1, 0, 0]
    assert goal.chance(120) > 0
    full = solve_target(Position(Box))
    assert (full.chance(0), full.chance(1)) == (1, 0)


def test_with_one_box_that_pays_all_or_nothing_both_aims_agree():
    position = Position(set(Box) - {"full_house"})
    assert 25 * solve_target(position).chance(25) == pytest.approx(solve().value(position))


def test_the_faintest_hope_is_still_played_for():
    position = Position(set(Box) - {"ones", "twos", "threes", "fours", "fives", "sixes", "chance"})
    position = position.after(Entry(Box.ONES, 0))
    first = solve_target(position).advise("12366", 1, need=165)[0]
    assert first.keep == (6, 6)
    assert 0 < first.value < 1e-10


def test_work_that_was_broken_off_goes_on_and_serves_later_positions(monkeypatch):
    expected = [solve_target(ENDGAME).chance(need) for need in range(122)]
    target._tables.solved.clear()
    monkeypatch.setattr(target_table, "BATCH", 37)
    begun = next(target.target_steps(ENDGAME, BASIC))
    assert not target.is_solved(ENDGAME, BASIC)
    shares = [begun, *target.target_steps(ENDGAME, BASIC)]
    assert shares == sorted(set(shares))
    assert shares[-1] == 1
    assert [solve_target(ENDGAME).chance(need) for need in range(122)] == pytest.approx(expected)
    later = ENDGAME.after(Entry(Box.CHANCE, 20))
    assert target.is_solved(later, BASIC)
    assert not target.is_solved(later, PRESETS["yahtzee"])
    assert list(target.target_steps(later, BASIC)) == []
    assert solve_target(later).chance(90) == pytest.approx(keep_chance("basic", later, 90, (), 3))


def test_an_interrupt_loses_only_its_own_step(monkeypatch):
    shares = list(target.target_steps(ENDGAME, BASIC))
    expected = solve_target(ENDGAME).chance(77)
    target._tables.solved.clear()
    next(target.target_steps(ENDGAME, BASIC))
    with monkeypatch.context() as patch:
        patch.setattr(target_table, "first_throw_values", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            solve_target(ENDGAME)
    assert list(target.target_steps(ENDGAME, BASIC)) == shares[1:]
    assert solve_target(ENDGAME).chance(77) == expected


def test_old_tables_make_room(monkeypatch):
    monkeypatch.setattr(target._tables, "_room", 0)
    first, second = (Position(set(Box) - {box}) for box in ("chance", "kniffel"))
    goal = solve_target(first)
    solve_target(second)
    assert (target.is_solved(first, BASIC), target.is_solved(second, BASIC)) == (False, True)
    assert goal.chance(5) == 1


def test_refusals(monkeypatch):
    goal = solve_target(ENDGAME)
    for call, cause in [
        (lambda: solve_target("chance"), "position"),
        (lambda: goal.chance(7.5), "need"),
        (lambda: goal.advise("12345", 3, need=7), "rolls_left"),
        (lambda: solve_target(Position(Box)).advise("12345", 0, need=7), "filled"),
    ]:
        with pytest.raises(Refusal, match=cause):
            call()
    monkeypatch.setattr(arrays, "MAX_CHANCES", 10_000)
    with pytest.raises(Refusal, match="fewer open boxes"):
        solve_target(ENDGAME, Rules("rich", "Rich", extra=10_000))
