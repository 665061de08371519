from fractions import Fraction

import pytest
from playing import play, text, view

from dicebook import activities, chains
from dicebook.activities.chance.roll_five import early_throws
from website.browser.host import revive


def test_rolling_until_five_match():
    roller = play(activities.RollFive(seed=1), "until")
    assert len(set(view(roller).select_one(".db-dice")["aria-label"].split("-"))) == 1
    throws, matches, average = text(roller, "dd").split()
    assert (matches, average) == ("1", throws)


def test_throws_that_are_handed_over_count_as_any_others():
    roller = activities.RollFive()
    assert view(roller).select(".db-f0, .db-tumble") == []
    roller.act("thrown", [[1, 2, 3, 4, 4], [2] * 5, [5, 3, 5, 3, 1]])
    roller.act("thrown", [[6] * 5, [1, 2, 3, 4, 7]])
    assert roller.problem
    assert text(roller, "dd").split() == ["3", "1", "2"]
    assert view(roller).select_one(".db-dice")["aria-label"] == "5-3-5-3-1"


def test_the_script_is_given_python_s_sentence_for_every_throw():
    given = early_throws()["sentences"]
    said = [(throw, sentence) for sentence, throws in given.items() for throw in throws.split()]
    assert len(dict(said)) == len(said) == 252
    for throw, sentence in said:
        roller = activities.RollFive()
        roller.act("thrown", [list(map(int, throw))])
        assert roller.message == sentence.format(dice="-".join(throw)) or len(set(throw)) == 1


def test_a_die_shows_all_six_faces():
    roller = activities.RollFive(seed=1)
    fronts = set()
    for _ in range(10):
        for cube in view(play(roller, "roll")).select(".db-cube"):
            sides = [side["class"][1] for side in cube("i")]
            assert sorted(sides) == [f"db-f{face}" for face in range(1, 7)]
            fronts.add(sides[0])
    assert len(fronts) == 6


def test_the_tally_follows_the_outcomes_and_not_the_hands():
    tally = play(activities.PatternTally(seed=1), "throw", "10000")
    one_pair = view(play(tally, "theory", "outcomes")).select("text")[3].text
    assert one_pair.endswith("(46.3%)")
    assert float(one_pair.split("%")[0]) == pytest.approx(46.3, abs=1.5)
    assert view(play(tally, "theory", "hands")).select("text")[3].text.endswith("(23.8%)")


def test_the_waiting_time_follows_its_sliders():
    waiting = activities.WaitingTime()
    assert text(waiting, "dd") == "7 10 11.09 4.60%"
    play(play(waiting, "dice", "2"), "sides", "2")
    assert text(waiting, "dd") == "1 1 2 87.5%"
    play(play(waiting, "dice", "10"), "sides", "20")
    assert f"{float(chains.matching_chain(10, 20).expected_steps()):.2f}" in text(waiting)


def test_an_answer_box_gives_its_own_hint():
    box = activities.Answer("Chance", Fraction(1, 1296), {Fraction(1, 7776): "One face only."})
    play(box, "check", {"answer": "(1/6)^5"})
    assert text(box, ".db-wrong") == "Read as 1/7776 ≈ 0.000129. One face only."
    assert play(box, "check", {"answer": "0,077 %"}).correct


@pytest.mark.parametrize(
    ("typed", "number"),
    [("70/3", 70 / 3), ("1 - 0.95^30", 1 - 0.95**30), ("1/6^9", 6.0**-9), ("-12", -12.0)],
)
def test_an_exact_answer_matches_a_float_here_and_on_the_site(typed, number):
    box = activities.Answer("?", number, {number + 1: "One too many."})
    revived = revive("Answer", view(box)["data-arguments"])
    assert revived.html() == box.html()
    for host in (box, revived):
        assert play(host, "check", {"answer": typed}).correct
        assert play(host, "check", {"answer": f"{typed} + 1"}).message.endswith(". One too many.")


def test_an_answer_box_looks_the_same_on_every_processor():
    amd, intel = (
        activities.Answer("?", answer, {wrong: "No."}).html()
        for answer, wrong in (
            (0.039990044468811256, 0.9748135252261331),
            (0.03999004446881157, 0.9748135252261328),
        )
    )
    assert amd == intel


def test_a_verdict_clears_when_the_answer_is_edited():
    box = play(activities.Answer("?", Fraction(1, 6)), "check", {"answer": "1/6"})
    play(box, view(box).input["data-edit"])
    assert (box.correct, text(box), view(box).select(".db-right")) == (None, "", [])
