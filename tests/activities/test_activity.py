"""What holds for every activity."""

import json
import random

import pytest
from playing import MAKERS, play_at_random, text, view

from dicebook import activities
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import Fetch, Pause, Progress
from dicebook.lab.copies import WIDGET_VIEW
from website.browser.host import answer, revive


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(MAKERS))
def test_any_control_at_any_time_gets_an_answer(name):
    for seed in range(2):
        for root in play_at_random(MAKERS[name](), random.Random(seed), 25):
            assert len(root.select(".db-status:not(.db-part .db-status)")) == 1


@pytest.mark.parametrize("name", sorted(MAKERS))
def test_the_first_view_follows_from_the_arguments(name):
    activity = MAKERS[name]()
    root = view(activity)
    assert revive(root["data-activity"], root["data-arguments"]).html() == activity.html()


def test_the_website_keeps_each_activity_apart():
    def roll(key):
        request = {"id": key, "name": "RollFive", "arguments": '{"seed": 1}', "action": "roll"}
        return answer(json.dumps(request))

    first, second, other = roll("a"), roll("a"), roll("b")
    assert first == other != second


def test_an_unknown_action_is_an_error():
    with pytest.raises(ValueError, match="no action 'fly'"):
        activities.RollFive().act("fly")


def test_the_widget_follows_the_activity_and_can_be_observed():
    activity, seen = activities.RollFive(seed=1), []
    activity.widget().observe(lambda change: seen.append(change.new), "html")
    activity.act("roll")
    assert seen == [activity.html()]


def test_a_cell_shows_the_first_view_with_the_metadata_that_colab_needs(monkeypatch):
    colab = {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    monkeypatch.setattr("anywidget._util.get_repr_metadata", lambda: colab)
    activity = activities.RollFive()
    data, metadata = activity._repr_mimebundle_()
    assert (data["text/html"], data["text/plain"]) == (activity.html(), repr(activity))
    assert data[WIDGET_VIEW]["model_id"] == activity.widget().model_id
    assert metadata == colab


def test_a_fault_of_the_program_is_not_shown_as_the_reader_s_mistake(monkeypatch):
    monkeypatch.setattr(activities.RollFive, "do_roll", lambda *_: max([]))
    with pytest.raises(ValueError, match="empty"):
        list(play_at_random(activities.RollFive(), random.Random(1), 25))


class Waiter(activities.Activity):
    title = "Wait"

    def __init__(self):
        super().__init__("")
        self.scheduler.fetched, self.share, self.stopped = set(), 0, False

    def do_stop(self, value):
        self.stopped = True

    def do_poke(self, value):
        read_whole(value, "?", 0, 0)

    def work(self):
        yield Fetch("something", "It is gone.")
        yield Pause(700)
        while not self.stopped:
            self.share += 1e-9
            yield Progress(self.share)

    def view(self):
        return [self.status(), self.progress("Waiting")]


def waits_for(activity, action="work", value=None):
    activity.act(action, value)
    root = view(activity)
    return root.get("data-needs"), root.get("data-next"), bool(root.select("progress"))


def test_work_waits_for_one_thing_after_another_and_an_action_starts_it_afresh():
    waiter = Waiter()
    assert waits_for(waiter) == ("something", "0", False)
    assert waits_for(waiter) == (None, "700", False)
    assert waits_for(waiter) == waits_for(waiter, "poke", "refused") == (None, "0", True)
    assert waits_for(waiter, "poke", 0) == waits_for(waiter, "stop") == (None, "700", False)
    assert waits_for(waiter) == (None, None, False)


def test_a_failed_fetch_ends_the_work_and_the_next_action_tries_again():
    waiter = Waiter()
    waiter.act("work")
    assert waits_for(waiter, "work", True) == (None, None, False)
    assert text(waiter, ".db-problem") == "It is gone."
    assert waits_for(waiter, "poke", 0) == ("something", "0", False)


@pytest.mark.parametrize(("name", "action"), [("PatternTally", "throw"), ("StrategyRace", "play")])
def test_long_work_can_be_stopped(name, action, monkeypatch):
    monkeypatch.setattr("dicebook.activities.framework.scheduler._SLICE_SECONDS", 0)
    activity = MAKERS[name]()
    assert waits_for(activity, action, 10_000) == (None, "0", True)
    assert waits_for(activity, "stop") == (None, None, False)


@pytest.mark.parametrize("typed", ["10000", "10,000", "10.000", "10 000", " １００００ ", 10000])
def test_whole_numbers_as_people_type_them(typed):
    assert read_whole(typed, "Target", 50, 20_000, 50) == 10_000


@pytest.mark.parametrize("typed", ["1.5", "ten", "1,00", "-50", "75", True])
def test_other_text_is_refused_by_name(typed):
    with pytest.raises(ValueError, match="“Target” must be"):
        read_whole(typed, "Target", 50, 20_000, 50)
