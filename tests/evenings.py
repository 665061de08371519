"""Finished games as the website stores them, for the tests and the benchmark."""

import json
import random
from datetime import date, timedelta

from playing import play, view

from dicebook import activities
from dicebook.activities.finished.paper import from_totals
from dicebook.activities.framework import record
from dicebook.play.saving import checksum


class Site:
    """The page with a store, as finished.js joins them."""

    def __init__(self, games=()):
        self.store, self.page, self.sheets_read = dict(games), activities.FinishedGames(), []
        self._sheets = {key: game.get("sheet", "") for key, game in self.store.items()}
        listed = {key: self._without_sheet(game) for key, game in self.store.items()}
        self.page.do_stored({"games": listed, "sheets": {}})
        self.act("work")

    @staticmethod
    def _without_sheet(game):
        return {name: value for name, value in game.items() if name != "sheet"}

    def act(self, action, value=None):
        while action:
            self.page.act(action, value)
            told = json.loads(json.dumps(self.page.for_store()))
            for key, game in told["changed"].items():
                sheet = {} if game.get("removed") else {"sheet": self._sheets.get(key, "")}
                self.store[key] = game | sheet
            self.sheets_read += told["wants"]
            self.page.do_stored({"sheets": {key: self._sheets[key] for key in told["wants"]}})
            action, value = self.page.scheduler.wait and "work", None
        return self.page

    def add(self, *rows, day="", rules="basic"):
        typed = {"day": day, "rules": rules}
        for place, (name, total) in enumerate(rows):
            typed |= {f"name{place}": name, f"total{place}": str(total)}
        return self.act("add", typed)

    def table(self):
        rows = view(self.act("tab", "results")).select_one(".db-table").select("tbody tr")
        return [" ".join(row.stripped_strings) for row in rows]


def reloaded(activity):
    fresh = type(activity)()
    record.read(record.write(activity), fresh)
    return fresh


def as_released(activity):
    saved = json.loads(record.write(activity))
    for part in (*saved["memo"].get("notes", ()), saved["memo"].get("present", {})):
        part.pop("key", None)
        if isinstance(activity, activities.ZehntausendAdviser):
            part.pop("steps", None)
    del saved["check"]
    saved["version"] = 2
    return json.dumps(saved | {"check": checksum(saved)})


def scored(adviser, *turns):
    for points in turns:
        play(play(adviser, "typed", points), "points")
    return adviser


def table_of(names="Anna, Ben"):
    return play(activities.ZehntausendAdviser(), "names", {"names": names})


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
