"""In a made-up language, nothing that a reader sees is left in English, and all still plays."""

import random
import re
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from drawing import FIGURES, picture
from matplotlib.text import Text
from playing import MAKERS, finish_kniffel, finish_zehntausend, play, play_at_random, tap_in, view
from pseudo_locale import catalogue, unmarked

from dicebook import Distribution, Refusal, activities, chains, classroom, kniffel, zehntausend
from dicebook.activities.classroom.lessons import LESSONS
from dicebook.activities.framework.host_notes import host_notes
from dicebook.estimate import Estimate
from dicebook.support.plot import data_table
from dicebook.wording.catalogue import translated_by
from dicebook.wording.sentences import _

# A refusal repeats what was typed, shows how to type it, or gives the letter of a column.
# The sample's title counts as typed.
AS_TYPED = r"'[^' ]*( \d+)?'|'Simulated [^']*'|\d{4,}|1\.000|(?<![A-Za-z])[A-Z](?![A-Za-z])"
FROM_PAPER = {
    "day": "",
    "rules": "greed",
    "name0": "あ",
    "total0": "5000",
    "name1": "い",
    "total1": "50",
}


@pytest.fixture(autouse=True)
def _in_the_pseudo_locale():
    with translated_by(catalogue()):
        yield


def in_english(activity, root=None):
    root = root or view(activity)
    for foreign in root.select("[lang=de], [translate=no], style"):
        foreign.decompose()
    labels = [
        tag.get(name, "") for tag in (root, *root()) for name in ("aria-label", "placeholder")
    ]
    for note in root.select(".db-problem, .db-slip, .db-wrong, .db-status:has(~ .db-as-read)"):
        note.string = re.sub(AS_TYPED, "", note.text)
    # 33355 and the nines may have been typed as a name or a text, and p is a formula's letter.
    shown = " ".join([*root.strings, *labels, repr(activity)])
    shown = re.sub(r"\([a-l]\)|(?<=\d)[a-l]\b|\b[AB]\b", "", shown)  # parts and groups
    return [word for word in unmarked(re.sub("33355|9{99}", "", shown)) if word != "p"]


@pytest.mark.parametrize(
    "text", ["Roll", "1,296", "4.6", "5%", "10000", "ЖаbжЖ", "жабж"], ids=range(7)
)
def test_the_check_notices(text):
    assert unmarked(text)
    assert not unmarked(_("Banked {total}", total=10_000))


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(MAKERS))
def test_any_view(name):
    activity = MAKERS[name]()
    assert in_english(activity) == []
    for root in play_at_random(activity, random.Random(1), 50):
        assert in_english(activity, root) == []


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 3, "computer"])
def test_whole_games(players):
    first = activities.KniffelGame(players, "yahtzee", coach=True, seed=1)
    second = activities.ZehntausendGame(
        players, {"target": 2000, "turn_minimum": 300}, coach=True, seed=1
    )
    for activity, finish in ((first, finish_kniffel), (second, finish_zehntausend)):
        for _move in finish(activity):
            assert in_english(activity) == []


@pytest.mark.parametrize(
    ("name", "faces", "moves"),
    [
        ("KniffelAdviser", "66623", [("rolls_left", 0), ("follow", 0)]),
        (
            "ZehntausendAdviser",
            "11234",
            [("theirs", "9000"), ("mine", "9900"), ("keep_and_bank", "11")],
        ),
        ("ZehntausendAdviser", "22346", [("rules", "farkle"), ("card",)]),
        (
            "KniffelAdviser",
            "",
            [
                ("names", {"names": "あ, い"}),
                ("open", "0 sixes"),
                ("points", 1),
                ("open", "0 sixes"),
            ],
        ),
        (
            "ZehntausendAdviser",
            "",
            [
                ("names", {"names": "あ"}),
                ("bust",),
                ("bust",),
                ("open", 0),
                ("typed", "10000"),
                ("points",),
            ],
        ),
        ("FairnessTest", "", [("sample",), ("paste", {"throws": "1 2"})]),
        ("FairnessTest", "", [("paste", {"throws": "1,2\n4,4"}), ("keep", 1), ("column", 0)]),
        ("FairnessTest", "", [("paste", {"throws": "1,5\n2,4"}), ("columns",)]),
        ("FairnessTest", "", [("paste", {"throws": "1,2,3,4,5,6\n3,4,2,5,3,3"}), ("tally", 1)]),
        ("FinishedGames", "", [("example",)]),
        (
            "FinishedGames",
            "",
            [
                ("kind", "zehntausend"),
                *[("add", FROM_PAPER)] * 6,
                *[("tab", tab) for tab in ("games", "players", "add")],
            ],
        ),
        ("KeepQuiz", "", [("check",), ("play",), *[("next",)] * 7]),
        ("RollFive", "", [("until",)]),
    ],
)
def test_views_that_random_play_seldom_reaches(name, faces, moves):
    activity = tap_in(MAKERS[name](), faces)
    assert in_english(activity) == []
    for move in moves:
        assert not play(activity, *move).problem
        assert in_english(activity) == []


@pytest.mark.parametrize("topic", range(4))
def test_the_calculator_s_examples(topic):
    calculator = play(activities.Calculator(), "topic", topic)
    for example in view(calculator).select("[data-act=example]"):
        assert in_english(play(calculator, "example", example["data-value"])) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_class_s_results(lesson):
    panel = activities.ClassResults(lesson)
    for move in [
        ("add", dict(zip("0123456", ["50", "50", *"12345"], strict=True))),
        ("theory",),
        ("paste", {"results": "1\n2\n2\n2\n3\n2"}),
        ("paste", {"results": "あ,50,50\nい,100,50"}),
    ]:
        assert not play(panel, *move).problem
        assert in_english(panel) == []


def test_homework_from_its_choices_to_its_marks():
    desk = play(activities.HomeworkDesk(), "chapter", 6)
    for move in [
        (
            "set",
            {
                "chapters": "6",
                "problems": "3",
                "version": "1",
                "secret": "1",
                "names": "あ\nい\nう\nお",
            },
        ),
        ("paper", "sheets"),
        ("paper", "key"),
        ("step", "mark"),
        ("paste", {"answers": "あ;7;?;\nい;7;7;7\nう;7\nう;8\nえ;7;7;7"}),
        ("spreadsheet",),
        ("skip", 2),
        ("delete",),
        ("undo",),
        ("copy",),
        ("remove", 0),
        ("reword", 0),
        ("own", {"question0": "あ", "answer0": "", "points0": "2", "solution0": ""}),
        ("boundaries", "あ: 2, い: 0"),
        ("make",),
        ("step", "mark"),
        ("student", "あ"),
        ("give", {"あ 1": "1.5"}),
    ]:
        assert not play(desk, *move).problem
        assert in_english(desk) == []


def test_the_translated_word_for_the_computer_seats_it():
    activity = play(activities.KniffelGame(), "names", f"1, {_('Computer')}")
    assert [seat.computer for seat in activity.game.seats] == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGURES)
def test_figures(name):
    made = picture(name)
    texts = [text.get_text() for text in made.figure().findobj(Text) if text.get_visible()]
    assert unmarked(" ".join([*texts, made.caption, made.alt])) == []
    table = BeautifulSoup(data_table(*made.data()), "html.parser")
    assert unmarked(table.get_text(" ")) == []


@pytest.mark.parametrize(
    "typed",
    [
        "1/6",
        "0.17",
        "0.2",
        "16.7",
        "0.166",
        "1-0.833",
        "5",
        "",
        "(",
        "1)",
        "1/0",
        "?",
        "2^0.5",
        "999!",
    ],
)
def test_verdicts(typed):
    assert unmarked(classroom.check_answer(typed, Fraction(1, 6)).message) == []


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (kniffel.Game, ["1", "1"]),
        (kniffel.Game, ["1"] * 9),
        (kniffel.Game.load, "1"),
        (kniffel.Game().enter, "ones"),
        (kniffel.Position, 1),
        (lambda throw: kniffel.score(throw, "ones"), "1234"),
        (zehntausend.score, "7"),
        (zehntausend.score, "111111"),
        (zehntausend.Game().bank, "1"),
        (lambda least: zehntausend.Rules(target=1000, turn_minimum=least), 2000),
        (chains.AbsorbingChain, [[0, 1], [1, 0]]),
        (classroom.throws_from_text, "5\t2\n3\t7"),
        (classroom.compare_patterns, ["12345"]),
        (Distribution, {1: 0.25}),
    ],
)
def test_refusals(call, argument):
    with pytest.raises(Refusal) as refusal:
        call(argument)
    assert unmarked(re.sub(AS_TYPED, "", str(refusal.value))) == []


def test_notes_of_the_scripts_and_printed_results():
    notes = [re.sub(r"\{\w+\}", "", note) for note in host_notes().values()]
    wait, estimate = chains.matching_wait(), Estimate.of_share(1, 2000)
    assert unmarked(" ".join([*notes, repr(wait), repr(wait.chart()), str(estimate)])) == []
