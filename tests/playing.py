"""Playing an activity as the page's script does."""

from contextlib import contextmanager
from functools import cache, partial
from inspect import signature
from itertools import count
from random import Random
from unittest.mock import patch

from bs4 import BeautifulSoup

from dicebook import activities, zehntausend
from dicebook.activities.classroom import homework_draft
from dicebook.activities.framework import scheduler
from dicebook.activities.practice import guess
from dicebook.activities.zehntausend.strategist import SHIPPED
from dicebook.kniffel.solver import target
from dicebook.support.cache import stored
from dicebook.throws import Cup, parse
from dicebook.zehntausend.solver import duel, turn


def view(activity):
    html = activity.html()
    assert "<1>" not in html  # one of the TYPED, which the parser would forgive
    return BeautifulSoup(html, "html.parser").section


def text(activity, selector=".db-status"):
    return " ".join(" ".join(part.get_text() for part in view(activity).select(selector)).split())


def play(activity, action, value=None):
    """Act, then let long work and the computer's moves run to their end."""
    activity.act(action, value)
    for _ in range(20_000):
        if "data-next=" not in activity.html():
            return activity
        activity.act("work")
    raise AssertionError("The activity never comes to rest.")


def _seeded(kind):
    return partial(kind, seed=1) if "seed" in signature(kind).parameters else kind


_KINDS = {name: getattr(activities, name) for name in activities.__all__ if name != "Activity"}
MAKERS = {name: _seeded(kind) for name, kind in _KINDS.items()} | {
    "Guess": lambda: activities.Guess({"?": ["1", "2"], "??": ["3", "4"]}),
    "LookBack": lambda: activities.LookBack({"?": ["1", "!"]}),
    "Answer": lambda: activities.Answer("?", "1/6"),
    "formula": lambda: activities.Answer("?", "1/p", letters="p"),
    "choice": lambda: activities.Answer("?", "2", choices={"1": "!", "2": "!!"}),
    "coached Kniffel": lambda: activities.KniffelGame("computer", coach=True, seed=1),
    "coached Zehntausend": lambda: activities.ZehntausendGame("computer", coach=True, seed=1),
}
TYPED = ["", "0", "5", "350", "１，０００", "33355", "-50", "9" * 99, "<1>&"]


def use(control, rng):
    """The value that the script would send for a control."""
    if control.name == "form":
        return {field["name"]: use(field, rng) for field in control.select("[name]")}
    if control.name == "select":
        value = rng.choice(control.select("option:not([disabled])"))["value"]
    elif control.get("type") == "range":
        span = range(int(control["min"]), int(control["max"]) + 1, int(control["step"]))
        value = str(rng.choice(span))
    elif control.get("type") == "file":
        return {"name": "1", "size": 3, "content": "MSwy"}
    elif control.name == "button":
        return control.get("data-value")
    else:
        value = rng.choice([control.get("value", ""), rng.choice(TYPED)])
    return {control["name"]: value} if control.get("name") and control.get("data-act") else value


def any_move(root, rng):
    if root.has_attr("data-next") and rng.random() < 0.5:
        return "work", None
    control = rng.choice([tag for tag in root.find_all() if tag.has_attr("data-act")])
    return control["data-act"], use(control, rng)


def _knowing_only(solves, solved=()):
    return patch.multiple(solves, solved=dict(solved), _unfinished={})


@cache
def _usual_turn():
    with _knowing_only(turn._turns):
        zehntausend.solve_turn()
        return turn._turns.solved


def _shipped_table(_game, rules):
    if rules not in (zehntausend.PRESETS[name] for name in SHIPPED):
        return None
    with _knowing_only(duel._duels), patch.object(duel, "stored", stored):
        return zehntausend.solve_duel(rules).table


@contextmanager
def _same_start():
    """What is on offer depends on what is solved, and on where a slice of work ends.

    Neither may be up to the machine or to earlier tests. The usual turn and the website's duels
    are solved, so that advice is soon reached, and all else is not.
    """
    with (
        _knowing_only(turn._turns, _usual_turn()),
        _knowing_only(duel._duels),
        _knowing_only(target._tables),
        patch.object(duel, "stored", _shipped_table),
        patch.dict(guess._guessed, clear=True),
        patch.object(homework_draft, "SystemRandom", partial(Random, 1)),
        patch.object(scheduler, "perf_counter", count(step=2**-9).__next__),
    ):
        yield


def play_at_random(activity, rng, steps):
    """Use any control at any time, and yield the view after each: parsing it is the slow part."""
    with _same_start():
        move = any_move(view(activity), rng)
        for _ in range(steps):
            activity.act(*move)
            root = view(activity)
            move = any_move(root, rng)
            yield root


def tap_in(adviser, faces):
    for face in faces:
        play(adviser, "add", face)
    return adviser


def finish_kniffel(activity):
    """Roll twice and take the first box on offer, until the game is over; yield after each turn."""
    while not activity.game.over:
        play(activity, "roll")
        if activity.game.throw:
            play(play(activity, "hold", 0), "roll")
            play(activity, "enter", next(iter(activity.game.options())))
        yield


def pick_the_most(activity):
    options = activity.game.options()
    for place in activity.tray.picking(max(options, key=options.get)).picked:
        play(activity, "pick", place)
    return activity


def finish_zehntausend(activity):
    """Bank whenever that is allowed, until the game is over; yield after each move."""
    while not activity.game.over:
        if not activity.game.throw or play(pick_the_most(activity), "bank").problem:
            play(activity, "roll")
        yield


def load_dice(monkeypatch, *throws):
    """Make the dice fall as given, and check that the game rolls as many."""
    waiting = iter(throws)
    monkeypatch.setattr(Cup, "roll", lambda _cup, dice: parse(next(waiting), dice))
