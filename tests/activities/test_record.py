"""A stored activity goes on as it was, in this release and in every later one."""

import json
import random
from base64 import b64encode
from itertools import accumulate, count
from operator import or_

import pytest
from built_site import ROOT
from notebooks import NOTEBOOKS, cells, first_views
from playing import MAKERS, play, play_at_random, tap_in, text, view

import dicebook
from dicebook import Refusal, activities
from dicebook.activities.framework import record
from dicebook.play.saving import checksum
from website.browser import host

REMEMBERING = sorted(name for name, make in MAKERS.items() if make().memo() is not None)
SAMPLES = sorted(ROOT.glob("tests/saved-work/*.json"))
NO_GAME = {"game": "", "faces": [], "picked": []}
IDS = map(str, count())


def reloaded(activity, make):
    fresh = make()
    record.read(record.write(activity), fresh)
    return play(fresh, "work")


def controls(activity):
    """What can be used, and how it is set."""
    found = view(activity).select("[data-act]:not(form), option[selected]")
    return [(control.attrs, control.get_text()) for control in found]


def on_a_page(name):
    key = next(IDS)

    def ask(**request):
        request |= {"id": key, "name": name, "arguments": "{}"}
        return json.loads(host.answer(json.dumps(request)))

    return ask


def test_what_remembers():
    assert {type(MAKERS[name]()).__name__ for name in REMEMBERING} == {
        *("ClassResults", "NameShuffle"),
        *("KniffelGame", "ZehntausendGame", "KniffelAdviser", "ZehntausendAdviser"),
        *("ScoreExplorer", "ZehntausendSheet", "FairnessTest", "Answer"),
        *("Guess", "Practice", "MixedPractice", "HomeworkDesk", "Calculator"),
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", REMEMBERING)
@pytest.mark.parametrize("seed", range(3))
def test_a_record_holds_all_of_the_memo_at_any_moment(name, seed):
    activity = MAKERS[name]()
    for _ in play_at_random(activity, random.Random(seed), 20):
        fresh = MAKERS[name]()
        record.read(record.write(activity), fresh)
        assert record.write(fresh) == record.write(activity)


def test_a_game_goes_on_with_its_held_dice_and_the_game_before_it():
    game = activities.KniffelGame(["Anna", "Ben"], "schmidt", seed=1)
    play(play(play(game, "roll"), "hold", 1), "hold", 4)
    again = reloaded(game, activities.KniffelGame)
    assert controls(again) == controls(game)
    assert play(again, "roll").tray.faces == play(game, "roll").tray.faces

    moves = game.game.moves
    again = reloaded(play(game, "new"), activities.KniffelGame)
    assert play(again, "resume").game.moves == moves


def test_an_adviser_can_still_undo():
    adviser = play(tap_in(activities.KniffelAdviser(), "12345"), "follow", 0)
    again = reloaded(adviser, activities.KniffelAdviser)
    assert again.notes.card.total == 40
    assert controls(play(again, "undo")) == controls(play(adviser, "undo"))


def test_class_data_keeps_the_reader_s_answers_to_its_questions():
    content = b"Table,Red,Blue\n2,3,5\n1,6,6"
    file = {"name": "a.csv", "size": len(content), "content": b64encode(content).decode()}
    test = play(play(activities.FairnessTest(), "file", file), "column", 0)
    assert view(test).select(".db-bars")
    assert reloaded(test, activities.FairnessTest).html() == test.html()


def test_a_recalled_verdict_names_the_text_that_it_judged():
    box = reloaded(play(MAKERS["Answer"](), "check", {"answer": "2/12"}), MAKERS["Answer"])
    assert box.correct
    assert "2/12" in text(box)


def resealed(saved, **changes):
    fields = {key: value for key, value in json.loads(saved).items() if key != "check"} | changes
    return json.dumps(fields | {"check": checksum(fields)})


def test_no_change_to_a_single_character_is_misread():
    saved = record.write(play(activities.ScoreExplorer(), "turn", 0))
    for place, character in enumerate(saved):
        other = "4" if character == "3" else "3"
        with pytest.raises(Refusal, match=r"damaged|newer"):
            record.read(saved[:place] + other + saved[place + 1 :], activities.ScoreExplorer())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda saved: saved[:-20], "damaged"),
        (lambda _saved: "[" * 100_000, "damaged"),
        (lambda _saved: "[1]", "damaged"),
        (lambda saved: resealed(saved, memo={"present": NO_GAME}), "damaged"),
        (lambda saved: resealed(saved, activity="ZehntausendGame"), "damaged"),
        (lambda saved: resealed(saved, version=record.VERSION + 1, memo=None), "newer"),
    ],
)
def test_what_cannot_be_read_leaves_a_fresh_activity_and_a_note(spoil, cause):
    ask = on_a_page("KniffelGame")
    answer = ask(record=spoil(ask(action="roll")["record"]))
    assert cause in answer["unreadable"]
    assert answer["html"] == activities.KniffelGame().html()


def test_a_fault_of_the_program_is_not_called_damaged_work(monkeypatch):
    ask = on_a_page("KniffelGame")
    saved = ask(action="roll")["record"]
    monkeypatch.setattr(activities.KniffelGame, "recall", lambda _self, memo: memo + 1)
    with pytest.raises(TypeError):
        ask(record=saved)


def test_only_a_change_is_saved():
    ask = on_a_page("ScoreExplorer")
    actions = [("work", None), ("turn", 0), ("work", None), ("type", {"throw": "x"})]
    saves = ["record" in ask(action=action, value=value) for action, value in actions]
    assert saves == [False, True, False, False]


def test_data_that_is_too_large_to_save_is_still_read():
    answer = on_a_page("FairnessTest")(action="paste", value={"throws": "1 2 3 4 5\n" * 100_000})
    assert "record" not in answer
    assert "too large" in answer["unsaved"]
    assert "db-problem" not in answer["html"]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_each_record_of_an_earlier_release_still_has_its_activity_and_opens_whole(sample):
    book = {c.id: first for page in NOTEBOOKS for c in cells(page) for first in first_views(c)}
    work = json.loads(sample.read_text("utf-8"))
    assert {key.partition("/")[0] for key in work["fields"]} <= set(book)
    for key, saved in work["activities"].items():
        activity = host.revive(*book[key])
        record.read(saved, activity)
        now, then = json.loads(record.write(activity))["memo"], json.loads(saved)
        assert whole(now) == whole(record.migrate(then))


def whole(memo):
    """An adviser's later notes need hold only what has changed, and a game has its own version."""
    games = {key: memo[key] for key in ("present", "earlier") if memo.get(key)}
    games = {key: kept | {"game": saved_anew(kept["game"])} for key, kept in games.items()}
    return memo | games | {"notes": list(accumulate(memo.get("notes", ()), or_))}


def saved_anew(saved):
    return getattr(dicebook, json.loads(saved)["game"]).Game.load(saved).save()


def test_the_advisers_of_version_1_go_on_where_they_were():
    saved = json.loads(SAMPLES[0].read_text("utf-8"))["activities"]
    kniffel, zehntausend = activities.KniffelAdviser(), activities.ZehntausendAdviser()
    record.read(saved["54dce596"], kniffel)
    assert (kniffel.notes.faces, kniffel.notes.card.points("large_straight")) == ((6, 6), 40)
    for _ in range(3):
        play(kniffel, "undo")
    assert text(kniffel) == "Best: score Large straight."
    record.read(saved["6071b349"], zehntausend)
    assert play(zehntausend, "work").notes.faces == (1, 1, 2, 3, 4)
    assert play(zehntausend, "keep_and_bank", "11").notes.mine == "1,700"


def records_in(sample):
    return json.loads((ROOT / "tests/saved-work" / sample).read_text("utf-8"))["activities"]


def advisers_in(sample):
    both = activities.KniffelAdviser(), activities.ZehntausendAdviser()
    for key, adviser in zip(("54dce596", "6071b349"), both, strict=True):
        record.read(records_in(sample)[key], adviser)
    return both


def test_there_is_a_sample_of_every_activity_that_remembers():
    saved = [json.loads(r) for sample in SAMPLES for r in records_in(sample.name).values()]
    kinds = {type(MAKERS[name]()).__name__ for name in REMEMBERING}
    assert {old["activity"] for old in saved} == kinds


def test_the_quick_advisers_of_version_2_go_on_where_they_were():
    kniffel, zehntausend = advisers_in("2-every-activity.json")
    notes = kniffel.notes
    assert (notes.card.total, notes.need, notes.sheet.rules.name) == (170, 90, "yahtzee")
    assert (notes.faces, notes.rolls_left) == ((2, 3, 4, 5), 1)
    now = zehntausend.situation
    assert (now.scores, now.turn_total, now.throw, now.busts) == ((1200, 900), 200, (2, 5), (2, 0))
    assert dicebook.zehntausend.score("111", now.rules) == 300


def test_the_scorekeepers_of_version_2_go_on_where_they_were():
    kniffel, zehntausend = advisers_in("2-scorekeepers.json")
    assert text(kniffel, ".db-tile") == "Anna 2 Ben 120 Cem(to play) 18"
    assert "Ben has 20+100 in Fours" in text(kniffel, ".db-conflicts")
    assert "Cem scored 12 in Threes. Anna, tap" in text(play(kniffel, "enter", "threes"))
    assert text(play(play(tap_in(kniffel, "12345"), "enter", "chance"), "work")).endswith(
        "Ben, tap in 5 dice."
    )
    assert text(zehntausend, ".db-tile") == "Anna −500 Ben −500 Cem(to play) 750"
    assert "Anna banked 100 in round 2, but needed 350" in text(zehntausend, ".db-conflicts")
    assert (zehntausend.notes.total, zehntausend.shown.advises) == ("200", True)


@pytest.mark.parametrize("sample", ["2.json", "2-scorekeepers.json"])
def test_undo_goes_back_through_the_same_turns_as_in_version_2(sample):
    kniffel, _zehntausend = advisers_in(sample)
    saved = json.loads(records_in(sample)["54dce596"])["memo"]["notes"]
    for then in reversed(list(accumulate(saved, or_))):
        assert not kniffel.problem
        assert (kniffel.notes.sheet.player, [*kniffel.notes.faces]) == (
            then["player"],
            then["faces"],
        )
        kniffel.act("undo")
    assert "nothing to undo" in kniffel.problem
