"""Finished games as the website stores them, for the tests and the benchmark."""

import json
import random
from datetime import date, timedelta

from dicebook import activities
from dicebook.activities.finished.paper import from_totals


def kniffel_on_screen(players=("Anna", "Ben"), seed=1):
    """A game that lacks only its last entry, and the box for that."""
    activity = activities.KniffelGame(list(players), seed=seed)
    while True:
        for action, value in (("roll", None), ("hold", 0), ("roll", None), ("roll", None)):
            activity.act(action, value)
        box = next(iter(activity.game.options()))
        if sum(len(card.entries) for card in activity.game.cards) == 13 * len(players) - 1:
            return activity, box
        activity.act("enter", box)


def as_stored(activity, day="2026-03-01"):
    """What the script makes of an activity's finished game."""
    [(key, game)] = json.loads(json.dumps(activity.for_store()["finished"])).items()
    return key, game | {"date": day, "added": 1, "changed": 1}


def many_games(count):
    """Simulated totals for four players over five years, each with a whole sheet and its review."""
    names, rng = ("Anna", "Ben", "Cem", "Dora"), random.Random(1)
    activity, box = kniffel_on_screen(names)
    activity.act("enter", box)
    _key, played = as_stored(activity)
    games = {}
    for number in range(count):
        losses = [round(rng.gammavariate(4, 5), 3) for _name in names]
        totals = {n: round(rng.gauss(246 - x, 40)) for n, x in zip(names, losses, strict=True)}
        day = date(2021, 1, 1) + timedelta(days=1825 * number // count)
        reviewed = {"losses": losses, "perfect": 245.871, "source": played["source"]}
        games[f"{number:016x}"] = played | from_totals("kniffel", "basic", day, totals) | reviewed
    return games
