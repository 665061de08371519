"""Guesses, a chapter's practice and mixed practice."""

import json
from collections import Counter

import pytest
from built_site import ROOT
from playing import MAKERS, play, text, view

from dicebook import Refusal, activities
from dicebook.activities.framework import link_code, record
from dicebook.activities.practice import drill
from dicebook.classroom import FAMILIES
from dicebook.classroom.problems.family import Draft, InParts, family
from website.extension import course


def answer(practice, right):
    """Every part rightly, or the first one wrongly."""
    parts = practice.posed.parts if right else practice.posed.parts[:1]
    for place, part in enumerate(parts):
        wrong = str(next(iter(part.mistakes))) if part.choices else "-777.7"
        if part.answer is not None:
            play(practice, "check", {f"answer{place or ''}": part.answer_text if right else wrong})
    return practice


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
    assert practice.results == {"unlike_dice": result}


def kinds(mixed, times=400):
    return Counter(play(mixed, "next").family.name for _ in range(times))


def chapter(number, missed=0, **results):
    return {"number": number, "missed": missed, "results": results}


def test_mixed_practice_keeps_to_the_chapters_begun_and_favours_what_went_wrong():
    begun = [chapter(5, chase="rw"), chapter(12, rare_hits="wrrr"), chapter(20)]
    found = kinds(play(activities.MixedPractice(seed=1), "survey", begun))
    assert set(found) == {name for name, one in FAMILIES.items() if one.chapter in (5, 12, 20)}
    (first, often), (_second, seldom) = found.most_common(2)
    assert first == "chase"
    assert often > 3 * seldom


def test_mixed_practice_keeps_to_the_route():
    def chapters(mixed):
        return {FAMILIES[name].chapter for name in kinds(mixed)}

    mixed = activities.MixedPractice(seed=1, route="school")
    assert chapters(play(mixed, "survey", [chapter(5), chapter(8), chapter(24)])) == {5, 24}
    assert chapters(play(mixed, "reach", 11)) == {1, 2, 4, 5, 24, 11}
    assert chapters(play(mixed, "route", "chains")) == set(range(1, 12)) - {6}
    assert "Chapters 1 to 11" in mixed.html()
    with pytest.raises(ValueError, match="school"):
        activities.MixedPractice(route="schol")


def test_a_missed_exercise_brings_its_chapter_back():
    found = kinds(play(activities.MixedPractice(seed=1), "survey", [chapter(5), chapter(9, 1)]))
    assert found["geometric_spread"] + found["still_waiting"] > 0.6 * found.total()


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


@family(1, "Doubling")
def doubling(_draw):
    parts = [
        Draft("What is 3 + 4?", ["Add them.", "3 + 4 = 7"], 7, {12: "Do not multiply."}),
        Draft("Double it.", ["Take it twice.", "14"], 14, {}, follow=lambda own: 2 * own[0]),
        Draft(
            "Is that above 20?",
            ["Compare."],
            2,
            {1: "Look again."},
            choices=["Yes.", "<b>No."],
            follow=lambda own: 1 if own[1] > 20 else 2,
        ),
        Draft("Say why.", ["Fourteen is less."], None, {}),
    ]
    return InParts("Take two numbers.", parts, {})


@pytest.fixture
def in_parts(monkeypatch):
    monkeypatch.setattr(drill, "FAMILIES", {"doubling": doubling})
    practice = activities.MixedPractice()
    practice.recall({**practice.memo(), "family": "doubling", "checked": []})
    return practice


def reloaded(practice):
    fresh = practice.afresh()
    record.read(record.write(practice), fresh)
    return fresh


def verdicts(practice):
    return [
        "right" if part.select(".db-right") else "wrong" if part.select(".db-wrong") else ""
        for part in view(practice).select(".db-part")
    ]


def test_each_part_has_its_own_box_and_verdict_and_follows_from_the_reader_s_answers(in_parts):
    assert text(in_parts, ".db-question") == "Take two numbers."
    assert text(in_parts, ".db-asked").startswith("(a) What is 3 + 4? (b) Double it. (c) Is")
    assert text(in_parts, ".db-choice") == "(1) Yes. (2) <b>No."
    play(play(in_parts, "check", {"answer": "12"}), "check", {"answer1": "25"})
    assert verdicts(in_parts) == ["wrong", "wrong", "", ""]
    play(play(in_parts, "check", {"answer1": "24"}), "choose", "answer2:1")
    assert verdicts(in_parts) == ["wrong", "right", "right", ""]
    assert "Do not multiply. Read as 24. Right, given your own earlier answer." in text(in_parts)
    assert view(reloaded(in_parts)).contents == view(in_parts).contents
    assert in_parts.results == {"doubling": "w"}

    assert verdicts(play(in_parts, "edit", "answer")) == ["", "right", "right", ""]
    assert verdicts(play(in_parts, "check", {"answer": "7"})) == ["right", "wrong", "right", ""]
    assert text(in_parts, ".db-activity > .db-fold p") == "(b) Take it twice."
    assert answer(in_parts, True).results == {"doubling": "l"}
    assert text(in_parts).endswith("Every part that can be checked is right.")


def test_a_problem_in_parts_counts_only_when_all_are_right_and_a_link_asks_until_then(in_parts):
    practice = reloaded(play(in_parts, "check", {"answer": "7"}))
    assert (practice.results, practice.in_progress) == ({}, True)
    answer(practice, True)
    assert (practice.results, practice.in_progress) == ({"doubling": "r"}, False)


def test_a_sentence_is_not_judged_but_gets_its_model_once_it_is_written(in_parts):
    in_parts.act("check", {"answer3": " "})
    assert in_parts.problem == "Write your own sentence first."
    assert "Fourteen" not in in_parts.html()
    practice = reloaded(play(in_parts, "check", {"answer3": "No idea."}))
    assert text(practice, ".db-part .db-solution").endswith("Fourteen is less.")
    assert (verdicts(practice), practice.results) == ([""] * 4, {})


@pytest.mark.parametrize("choice", ["answer2:3", "answer2:0", "answer:1", "answer9:1", ""])
def test_a_choice_that_is_not_on_offer_changes_nothing(in_parts, choice):
    before = in_parts.memo()
    in_parts.act("choose", choice)
    assert in_parts.problem
    assert in_parts.memo() == before


def released(key, practice):
    sample = ROOT / "tests" / "saved-work" / "2-replaced-families.json"
    record.read(json.loads(sample.read_text("utf-8"))["activities"][key], practice)
    return practice


def test_a_replaced_family_s_open_problem_stays_and_the_next_is_of_its_replacement():
    practice = reloaded(released("ec59ae5b", activities.Practice(17)))
    assert "faces 1 to 7. If it shows 1," in text(practice, ".db-question")
    assert text(practice, ".db-wrong").startswith("Read as 77.")
    assert view(practice).input["data-key"] == "two_rolls_ahead-225820135221983"
    assert text(practice, "option[selected]") == "Looking two rolls ahead"
    twin = play(activities.Practice(17), "link", link_code.write("id", practice.settings()))
    assert twin.posed.question == practice.posed.question
    play(practice, "check", {"answer": "108/7"})
    answer(play(practice, "another"), True)
    assert practice.results == {"two_rolls_ahead": "rl", "bank_or_roll_on": "r"}
    assert "Solved here: 3 of 3." in text(practice, ".db-hint")


def test_a_replaced_family_s_results_count_for_its_topic():
    mixed = released("56b29766", activities.MixedPractice(seed=1))
    assert mixed.posed.check("0.4375").correct
    assert kinds(mixed, 100)["keep_or_roll_both"] > 30
    surveyed = play(activities.MixedPractice(seed=1), "survey", [chapter(5, two_draws="w")])
    assert kinds(play(surveyed, "reach", 21), 100)["two_colours"] > 30
    # The scripts add up the results under these names.
    assert {"best_keep", "keep_or_roll_both"} <= set(course.chapters()[14]["families"])


@pytest.mark.parametrize(
    ("topics", "names"),
    [
        (["bayes"], {"bayes"}),
        (("Bayes", "rerolls", "moving threshold"), {"bayes", "moving_threshold"}),
    ],
)
def test_practice_keeps_to_its_topics_whatever_else_has_gone_wrong(topics, names):
    mixed = activities.MixedPractice(1, topics=topics)
    assert mixed.family.name in names
    play(mixed, "survey", [chapter(5, chase="ww")])
    assert set(kinds(reloaded(mixed), 30)) == names
    assert mixed.posed.given != play(mixed, "next").posed.given


@pytest.mark.parametrize(
    ("topics", "said"), [("bayes", "must be a list"), (["bays"], "Did you mean"), ([19], "topic")]
)
def test_a_topic_must_be_one_of_the_book_s(topics, said):
    with pytest.raises(Refusal, match=said):
        activities.MixedPractice(topics=topics)


def test_topics_are_chosen_by_name_and_kept_until_they_are_given_up():
    mixed = activities.MixedPractice(seed=1)
    assert "Bayes' rule" in text(mixed, "[aria-label='Chapter 19'] button")
    for name in ("bayes", "chase", "ruin", "chase"):
        play(mixed, "topic", name)
    mixed = reloaded(mixed)
    assert text(mixed, ".db-topics [aria-pressed=true]") == "Gambler's ruin Bayes' rule"
    assert text(mixed, "option[selected]") == "The chosen topics"
    assert set(kinds(mixed, 10)) == {"bayes", "ruin"}
    for action in (("no_topics",), ("reach", 2)):
        found = kinds(play(reloaded(mixed), *action), 10)
        assert max(FAMILIES[name].chapter for name in found) <= 2


def test_a_class_s_link_gives_each_pupil_other_problems_on_its_topics():
    code = link_code.write("id", activities.MixedPractice(topics=["exact_hits"]).settings())
    pupils = [play(activities.MixedPractice(seed), "link", code) for seed in range(5)]
    assert {pupil.family.name for pupil in pupils} == {"exact_hits"}
    assert len({pupil.posed.question for pupil in pupils}) == 5

    other = play(activities.MixedPractice(seed=1), "reach", 12)
    play(pupils[0], "link", link_code.write("id", other.settings()))
    assert pupils[0].settings() == other.settings()
    assert play(pupils[0], "leave_link").settings() == {"topics": "exact_hits"}


@pytest.mark.parametrize(
    "settings", [{"topics": ""}, {"topics": "bayes,nonsense"}, {"topics": "bayes", "problem": "1"}]
)
def test_a_link_with_a_bad_topic_changes_nothing(settings):
    mixed = activities.MixedPractice(topics=["ruin"])
    before = mixed.memo()
    mixed.act("link", link_code.write("id", settings))
    assert mixed.problem.startswith("This link cannot be used")
    assert mixed.memo() == before
