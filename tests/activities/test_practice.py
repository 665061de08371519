"""Guesses, a chapter's practice and mixed practice."""

from collections import Counter

import pytest
from playing import MAKERS, play, text, view

from dicebook import Refusal, activities
from dicebook.activities.framework import record


def answer(drill, right):
    return play(drill, "check", {"answer": drill.posed.answer_text if right else "-777.7"})


def test_the_chapter_comes_back_to_the_guess_even_after_a_reload():
    questions = {"Sixes?": ["few", "many"], "Fair?": ["yes", "no", "<maybe>"]}
    guess = activities.Guess(questions)
    back = guess.look_back(("many", "Count them."), ("no", "Test it."))
    assert "many" not in text(back, "*")
    assert text(play(back, "compare")) == "You made no guess this time."
    saved = record.write(play(play(play(guess, "choose", 0), "choose", 1), "choose", 4))
    record.read(saved, activities.Guess(questions))
    play(back, "compare")
    assert text(back, ".db-hit") == "Your guess: many"
    assert text(back, ".db-miss") == "Your guess: <maybe>"
    assert text(back).startswith("One surprise.")
    with pytest.raises(Refusal, match="one of the choices"):
        guess.look_back(("many", ""), ("perhaps", ""))


def test_another_one_is_of_the_same_kind_with_an_empty_field_and_no_solution():
    practice = play(activities.Practice(12, seed=1), "family", "rare_hits")
    before, key = practice.posed, view(practice).input["data-key"]
    assert text(play(practice, "reveal"), ".db-solution p") == " ".join(before.solution.split())
    play(practice, "another")
    assert practice.family.name == "rare_hits"
    assert practice.posed.given != before.given
    assert view(practice).input["data-key"] != key
    assert not view(practice).select(".db-solution")


def test_a_known_mistake_gets_its_hint():
    practice = activities.Practice(19)
    wrong, hint = next(iter(practice.posed.mistakes.items()))
    said = text(play(practice, "check", {"answer": str(wrong)}), ".db-wrong")
    assert said == f"Read as 3/31 ≈ 0.0968. {hint}"


@pytest.mark.parametrize(
    ("moves", "result"),
    [
        (["right"], "r"),
        (["right", "right", "wrong", "reveal"], "r"),
        (["unreadable", "right"], "r"),
        (["wrong", "wrong", "right"], "l"),
        (["wrong"], "w"),
        (["reveal", "right"], "w"),
        (["wrong", "another", "right", "another", "another", "reveal"], "wrw"),
    ],
)
def test_a_problem_counts_once_also_across_reloads(moves, result):
    practice = activities.Practice(1, seed=1)
    for move in moves:
        if move in ("right", "wrong"):
            answer(practice, move == "right")
        else:
            play(practice, *(("check", {"answer": "?"}) if move == "unreadable" else (move,)))
        saved, practice = record.write(practice), activities.Practice(1, seed=2)
        record.read(saved, practice)
    assert practice.results == {"two_dice": result}


def kinds(mixed, times=400):
    return Counter(play(mixed, "next").family.name for _ in range(times))


def chapter(number, missed=0, **results):
    return {"number": number, "missed": missed, "results": results}


def test_mixed_practice_keeps_to_the_chapters_begun_and_favours_what_went_wrong():
    begun = [chapter(5, chase="rw"), chapter(12, rare_hits="wrrr"), chapter(20)]
    found = kinds(play(activities.MixedPractice(seed=1), "survey", begun))
    assert len(found) == 5 + 4 + 4
    (first, often), (_second, seldom) = found.most_common(2)
    assert first == "chase"
    assert often > 3 * seldom


def test_a_missed_exercise_brings_its_chapter_back():
    found = kinds(play(activities.MixedPractice(seed=1), "survey", [chapter(5), chapter(9, 1)]))
    assert found["wait_spread"] + found["still_waiting"] > 0.6 * found.total()


def test_mixed_practice_lets_go_of_what_has_come_right():
    mixed = play(activities.MixedPractice(seed=1), "reach", 21)
    weak = answer(mixed, False).family.name
    assert kinds(mixed, 100)[weak] > 30
    while mixed.results[weak] != "wrrr":
        if play(mixed, "next").family.name == weak:
            answer(mixed, True)
    assert kinds(mixed, 100)[weak] < 8


def test_an_exercise_stays_solved_and_an_unreadable_answer_is_no_miss():
    box = MAKERS["Answer"]()
    solved = [
        play(box, "check", {"answer": typed}).memo().get("solved")
        for typed in ("?", "1/5", "1/6", "1/5")
    ]
    assert solved == [None, False, True, True]
