"""Links that carry an activity's settings."""

import json
import random
import zlib
from itertools import combinations_with_replacement

import pytest
from built_site import ROOT
from playing import MAKERS, TYPED, play, play_at_random, text, view

from dicebook import Refusal, activities
from dicebook.activities.framework import link_code
from dicebook.activities.framework.activity import Activity
from dicebook.activities.zehntausend import rules_link
from dicebook.language import translations
from dicebook.wording.catalogue import translated_by
from dicebook.zehntausend import PRESETS, Rules

# These have been given out. Add to them, and never change one.
RELEASED = json.loads((ROOT / "tests" / "released" / "links.json").read_text("utf-8"))
OLD = "1.dice-6.target-5000.multiples-fixed.must_confirm-True.5-0.111-300.202e72ed"
OURS = Rules(6, 5000, multiples="fixed", points={"111": 300, "5": 0}, must_confirm=True)
SETS = (s for n in range(1, 7) for s in combinations_with_replacement(range(1, 7), n))
TAKERS = [activities.ZehntausendGame, activities.ZehntausendAdviser, activities.ZehntausendSheet]
each_released = pytest.mark.parametrize(
    ("kind", "code", "settings"), RELEASED, ids=[kind for kind, *_rest in RELEASED]
)


def link(**settings):
    return link_code.write("id", settings)


def link_to(activity):
    return link(**activity.settings())


def signed(body):
    return f"{body}.{zlib.crc32(body.encode()):08x}"


def opened(activity, code):
    activity.act("link", code)
    return activity


def test_every_kind_of_activity_has_a_released_link():
    assert {kind for kind, *_rest in RELEASED} == set(activities.__all__) - {"Activity"}


@each_released
def test_a_released_link_still_opens(kind, code, settings):
    activity = MAKERS[kind]()
    assert not settings or activity.settings() != settings
    assert (opened(activity, code).problem, activity.settings()) == ("", settings)
    assert bool(text(activity, ".db-opened")) == bool(settings)


@pytest.mark.parametrize("taker", TAKERS)
@pytest.mark.parametrize(
    ("code", "rules"),
    [
        (f"{OLD}).", OURS),
        ("1.zilch.17e6b673", PRESETS["zilch"]),
        ("1.ending-last_round.a9fe1b37", Rules(ending="last_round")),
    ],
)
def test_a_link_of_version_1_sets_the_rules_and_can_be_taken_back(taker, code, rules):
    mine = Rules(target=4000)
    activity = opened(taker(rules=mine), code)
    assert activity.rules == rules
    assert "house rules are in force" in text(activity, ".db-opened")
    activity.act("leave_link")
    assert (activity.rules, text(activity, ".db-opened")) == (mine, "")


@pytest.mark.parametrize(
    ("action", "code"), [("link", OLD), ("passed_link", link_to(TAKERS[0](3, OURS)))]
)
def test_house_rules_alone_leave_the_players_and_the_coach(action, code):
    game = activities.ZehntausendGame("computer", coach=True)
    seats = game.game.seats
    game.act(action, code)
    assert (game.rules, game.game.seats, game.coach) == (OURS, seats, True)


@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), OURS, Rules(points=dict.fromkeys(SETS, 10_000))]
)
def test_a_link_carries_any_house_rules(rules):
    carried = link_code.read(link(rules=rules_link.write(rules)))
    assert rules_link.read(carried.settings["rules"]) == rules


def controls_of(root):
    """What the sliders, segments and lists show."""
    chosen = "[type=range], .db-segments [aria-pressed=true], select[data-act] [selected]"
    return [one.get("value") or one.get("data-value") for one in root.select(chosen)]


# Some of their controls belong to the reader's own game, data, homework or puzzle.
_PERSONAL = (
    "KniffelAdviser",
    "ZehntausendAdviser",
    "HomeworkDesk",
    "FairnessTest",
    "OverlapCounter",
)


@pytest.mark.parametrize("name", sorted(name for name in MAKERS if MAKERS[name]().settings()))
def test_after_any_play_the_link_sets_another_activity_alike(name):
    sender = MAKERS[name]()
    for root in play_at_random(sender, random.Random(2), 6):
        taker = opened(MAKERS[name](), link_to(sender))
        assert (taker.problem, taker.settings()) == ("", sender.settings())
        assert name in _PERSONAL or controls_of(view(taker)) == controls_of(root)


def test_any_text_survives_in_plain_characters():
    settings = {"a-b.c": "晴れ 1/6, −2 % ~7e #&<>\n🎲", "": "", "x": "-.-"}
    code = link_code.write("own-sheet", settings)
    assert code.isascii()
    assert set(filter(lambda sign: not sign.isalnum(), code)) <= set("~-_.,")
    recoded = code.replace("~", "%7E").replace(",", "%2C") + "%E3%80%82"
    assert link_code.read(code).settings == link_code.read(recoded).settings == settings


@pytest.mark.parametrize("code", [OLD, link(trials="12", name="é")])
def test_no_part_of_a_link_can_be_lost_or_changed_unnoticed(code):
    for place in range(len(code)):
        head, tail = code[:place], code[place + 1 :]
        for damaged in (head, head + tail, f"{head}Z{tail}"):
            with pytest.raises(Refusal, match="link is damaged"):
                link_code.read(damaged)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (signed("3.id.trials-5"), "newer edition"),
        (signed("2.id.trials-5.trials-6"), "damaged"),
        (signed("2.id.trials-~c3"), "damaged"),
        (signed("2.id.trials"), "damaged"),
        (signed("0.id"), "damaged"),
        (signed("2"), "damaged"),
        (signed("2.id.trials-" + "5" * link_code.MAX_LENGTH), "too long"),
        (link(drop="10000"), "no setting"),
        (link(trials="12", percent="100"), "from 1 to 99"),
    ],
    ids=range(9),
)
def test_a_refused_link_says_why_and_changes_nothing(code, reason):
    board = activities.GaltonBoard()
    assert reason in text(opened(board, code))
    assert board.settings() == activities.GaltonBoard().settings()


def test_settings_that_no_link_could_open_give_none():
    with pytest.raises(Refusal, match="too long for a link"):
        link(text="晴" * 3000)


@each_released
def test_nonsense_in_any_setting_is_refused_whole(kind, code, settings):
    activity = MAKERS[kind]()
    before = activity.settings(), activity.memo()
    # The calculator takes any text into its fields, and tells a slip there.
    for name in [*(["question"] if kind == "Calculator" else settings), "stop"]:
        for nonsense in ("9" * 99, "<1>&", "points-1", "-50"):
            opened(activity, link(**settings | {name: nonsense}))
            assert "cannot be used" in text(activity), (name, nonsense)
            assert (activity.settings(), activity.memo()) == before
        for typed in TYPED:  # Whether it is taken or refused, it is no fault of the program.
            opened(MAKERS[kind](), link(**settings | {name: typed})).html()


def test_a_link_asks_before_it_ends_a_game():
    activity = play(activities.ZehntausendGame(seed=1), "roll")
    game = activity.game
    assert "goes on unchanged" in text(play(activity, "link", OLD), ".db-opened")
    assert play(activity, "close_link").game is game
    assert play(play(activity, "link", link_to(activity)), "take_link").game is game
    assert not text(play(activity, "link", link(rules="target-1")), ".db-opened")
    assert play(play(activity, "link", OLD), "take_link").rules == OURS
    assert play(activity, "resume").game is game


def desk():
    made = activities.HomeworkDesk()
    for move in ("chapter", 1), ("topics", 1), ("word", "walrus"), ("class", "Anna"), ("make",):
        play(made, *move)
    return made


WORK = {
    "Calculator": lambda: play(activities.Calculator(), "set", {"dice": "3d8"}),
    "FairnessTest": lambda: play(activities.FairnessTest(), "paste", {"throws": "1 2 3 4 5"}),
    "HomeworkDesk": desk,
    "KniffelAdviser": lambda: play(activities.KniffelAdviser(), "write", {"ones": "3"}),
    "KniffelGame": lambda: activities.KniffelGame(["Anna", "Ben"]),
    "Practice": lambda: play(activities.Practice(), "check", {"answer": "123"}),
    "ScoreExplorer": lambda: activities.ScoreExplorer(rules=Rules(6, 4000)),
    "ZehntausendAdviser": lambda: activities.ZehntausendAdviser(Rules(target=4000)),
    "ZehntausendGame": lambda: activities.ZehntausendGame(rules=Rules(target=4000)),
    "ZehntausendSheet": lambda: activities.ZehntausendSheet(Rules(target=4000)),
}


@pytest.mark.parametrize("name", WORK)
def test_saved_work_is_replaced_only_when_the_reader_says_so(name):
    code, settings = next(rest for kind, *rest in RELEASED if kind == name)
    activity = WORK[name]()
    saved = activity.memo()
    assert opened(activity, code).memo() == saved
    assert view(activity).select("[data-opened=offer] [data-act=take_link]")
    activity.act("take_link")
    assert activity.settings() == settings


def test_a_link_carries_no_name_secret_or_answer():
    assert desk().settings() == {"chapters": "1"}
    assert WORK["KniffelGame"]().settings() == {"rules": "basic", "players": "pp", "coach": "0"}
    assert WORK["FairnessTest"]().settings() == {}
    assert WORK["Practice"]().settings() == activities.Practice().settings()


def test_a_link_keeps_a_desks_homeworks():
    taken = play(opened(desk(), link(chapters="4")), "take_link")
    assert taken.memo()["homeworks"] == desk().memo()["homeworks"]


def test_practice_is_sent_as_the_very_problem():
    sender = play(activities.Practice(12), "another")
    assert opened(activities.Practice(12), link_to(sender)).posed.given == sender.posed.given


def test_a_link_is_the_same_in_every_language():
    english = link_to(activities.ZehntausendGame("computer", OURS))
    with translated_by(translations("de")):
        assert link_to(activities.ZehntausendGame("computer", OURS)) == english
        assert opened(activities.ZehntausendGame(), english).game.seats[0].name == "Du"


def test_three_members_are_all_that_an_activity_needs():
    class Note(Activity):
        title, said = "Note", ""
        in_progress = property(lambda self: self.said == "mine")

        def __init__(self):
            super().__init__("")

        def settings(self):
            return {"said": self.said}

        def set_up(self, settings):
            self.said = settings["said"]

        def view(self):
            return self.status()

    note = opened(Note(), link(said="mine"))
    assert opened(note, link(said="晴れ")).said == "mine"
    assert play(note, "take_link").said == "晴れ"
