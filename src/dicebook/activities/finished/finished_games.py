"""The activity that shows finished games, and lets the reader put them right."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from dicebook.activities.finished import paper, report, sheets
from dicebook.activities.finished.collection import Collection
from dicebook.activities.finished.entry import KINDS, KNIFFEL, Finished
from dicebook.activities.finished.example import simulated_year
from dicebook.activities.finished.pictures import written, year_picture
from dicebook.activities.finished.spreadsheet import spreadsheet
from dicebook.activities.finished.standings import tallies
from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.framework.work import NO_FILES, Fetch, Pause, Unavailable, Work
from dicebook.play.seats import MAX_PLAYERS
from dicebook.support.arguments import chosen_word
from dicebook.support.markup import Content, join, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, Html, _, listed, ngettext, translate

_TABS = {"results": N_("Results"), "games": N_("Games"), "add": N_("Add"), "players": N_("Players")}
_LISTED = 20


class FinishedGames(Activity):
    """Wins, averages and records of finished games, and whether they show who plays best.

    The website keeps every game that ends on it. A notebook has only those that are typed in.
    """

    title = N_("Finished games")

    def __init__(self) -> None:
        self._own = Collection({})
        self._example: Collection | None = None
        self._kind = self._rules = self._opened = ""
        """What the reader has chosen. Until then, the latest game decides."""
        self._tab, self._year, self._listed, self._rows = "results", 0, _LISTED, 2
        self._sheets: dict[str, str] = {}
        self._wanted: set[str] = set()
        self._added = 0
        self._wants_file, self._can_review = False, True
        self._file: Content = None
        self._files = count()
        self._results: tuple[object, Html] = None, Html()
        super().__init__("")

    @property
    def collection(self) -> Collection:
        """The games on show."""
        return self._example or self._own

    @property
    def kind(self) -> str:
        games = self.collection.games
        return self._kind or (games[-1].kind if games else KNIFFEL)

    def _chosen(self) -> list[Finished]:
        """The games of one kind and under one set of rules, since no others can be compared."""
        kind = self.kind
        games = [game for game in self.collection.games if game.kind == kind]
        chosen = [game for game in games if game.rules == self._rules]
        return chosen or [game for game in games if game.rules == games[-1].rules]

    def _labels(self, kind: str) -> dict[str, str]:
        labels = sheets.presets(kind)
        played = (game.rules for game in self.collection.games if game.kind == kind)
        own = dict.fromkeys(rules for rules in played if rules not in labels)
        return labels | {r: _("Own rules {number}", number=n) for n, r in enumerate(own, 1)}

    def _people(self) -> Counter[str]:
        return Counter(name for game in self._own.games for name in game.people)

    # The store

    def do_stored(self, stored: Memo) -> None:
        """What the website has: all games less their sheets, or the sheets that were wanted."""
        if "games" in stored:
            self._own.take(stored["games"])
            self._sheets.clear()
        self._sheets |= stored["sheets"]

    def do_look(self, _value: object) -> None:
        """The store may have changed, so the work starts afresh."""

    def for_store(self) -> Memo:
        wanted, self._wanted = self._wanted, set()
        return {"changed": self._own.tell(), "wants": sorted(wanted)}

    def _asking_for(self, key: str) -> Work:
        while key not in self._sheets:
            self._wanted.add(key)
            yield Pause(0)

    def work(self) -> Work:
        if (game := self.collection.find(self._opened)) and game.stored.get("source"):
            yield from self._asking_for(game.key)
        if self._wants_file:
            try:
                yield Fetch("openpyxl", NO_FILES)
            except Unavailable:
                self._wants_file, self.message = False, ""
                raise
            self._wants_file = False
            content = spreadsheet(self._own.games, {kind: self._labels(kind) for kind in KINDS})
            self._file = tag(
                "a",
                _("Download it again"),
                href=f"data:application/octet-stream;base64,{b64encode(content).decode()}",
                download=pgettext("file name", "five-dice-games") + ".xlsx",
                data_key=next(self._files),
            )
            self.message = _("The file is among your downloads.")

    def _unreviewed(self) -> list[Finished]:
        return [game for game in self._own.games if game.stored["losses"] is None]

    def spare_work(self) -> Work | None:
        waiting = self._unreviewed()
        return self._reviewing(waiting[-1]) if waiting and self._can_review else None

    def _reviewing(self, game: Finished) -> Work:
        """Once for each game: the result is stored with it."""
        yield from self._asking_for(game.key)
        try:
            found = yield from sheets.review(game, self._sheets[game.key])
        except Unavailable:
            self._can_review = False  # or the refusal would hide every later message
            raise
        self._own.write({game.key: {**game.stored, **found}})

    # Looking

    def _show(self, tab: str) -> None:
        self._tab, self._opened, self._listed, self._file, self.message = tab, "", _LISTED, None, ""

    def do_tab(self, tab: object) -> None:
        self._show(chosen_word(tab, _TABS, _("Show")))
        self._example = None

    def do_kind(self, kind: object) -> None:
        self._kind = chosen_word(kind, KINDS, _("Game"))
        self._show(self._tab)

    def do_rules(self, rules: object) -> None:
        self._rules = str(rules)
        self._show(self._tab)

    def do_year(self, year: object) -> None:
        self._year = read_whole(year, _("Year"), 1, 9999)

    def do_example(self, _value: object) -> None:
        self._example, self._kind = None if self._example else Collection(simulated_year()), ""
        self._show("results")
        self.message = _("Here is a year of Sundays.") if self._example else ""

    def do_older(self, _value: object) -> None:
        self._listed += 5 * _LISTED

    def do_open(self, key: object) -> None:
        self._opened, self.message = self._game(key).key, ""

    def do_close(self, _value: object) -> None:
        self._opened = ""

    def do_file(self, _value: object) -> None:
        if not self._own.games:
            raise Refusal(_("There is no game yet."))
        self._wants_file, self.message = True, _("Writing the file…")

    # Changing

    def _game(self, key: object) -> Finished:
        if game := self._own.find(key):
            return game
        raise Refusal(_("That game is no longer here."))

    def do_more_players(self, _value: object) -> None:
        self._rows = min(max(self._rows, len(self._usual_players())) + 1, MAX_PLAYERS)

    def do_add(self, typed: Mapping[str, str]) -> None:
        kind, day = self.kind, paper.read_day(typed["day"])
        if (rules := typed["rules"]) not in self._labels(kind):
            raise Refusal(_("Choose the rules first."))
        totals = paper.read_totals(kind, rules, typed, self._people())
        self._own.add(paper.from_totals(kind, rules, day, totals))
        self._kind, self._rules, self._added = kind, rules, self._added + 1
        scores = listed(_("{name}: {value}", name=name, value=n) for name, n in totals.items())
        self.message = _("The game is added: {scores}.", scores=scores)

    def do_remove(self, key: object) -> None:
        game = self._game(key)
        self._own.remove(game)
        self._kind, self._opened, self.message = game.kind, "", _("The game is removed.")

    def do_day(self, typed: Mapping[str, str]) -> None:
        if not typed["day"]:
            raise Refusal(_("Pick the day in the calendar first."))
        game, day = self._game(self._opened), paper.read_day(typed["day"])
        self._own.change({game.key: {**game.stored, "date": day.isoformat()}})
        self._kind, self._rules, self.message = game.kind, game.rules, _("The day is changed.")

    def do_rename(self, typed: Mapping[str, str]) -> None:
        old, people = typed["old"], self._people()
        if old not in people:
            raise Refusal(_("That player is no longer here."))
        new = paper.read_name(typed["new"], [name for name in people if name != old])
        if new == old:
            raise Refusal(_("Type another name first."))
        self._own.rename(old, new)
        if new in people:
            self.message = _("The games of {old} now count for {new}.", old=old, new=new)
        else:
            self.message = _("{old} is now called {new}.", old=old, new=new)

    def do_undo(self, _value: object) -> None:
        self._own.undo()
        self.message = _("Taken back.")

    # The view

    def view(self) -> Content:
        unkept = _(
            "A notebook keeps nothing. Games from other cells do not arrive here, and what you "
            "add lasts until this cell runs again. Save a spreadsheet first, or use the website."
        )
        games = self._chosen()
        undo = controls.careful_button(
            _("Undo the last change"), "undo", data_lead=not self._opened
        )
        tabs = {tab: translate(label) for tab, label in _TABS.items()}
        kinds = {kind: translate(label) for kind, label in KINDS.items()}
        has_kinds = self._tab != "players" and not self._example
        body = getattr(self, f"_{self._tab}_tab")(games)
        return tag(
            "div.form.finished",
            tag("p.hint.notebook-only", unkept),
            tag(
                "div.row.apart",
                controls.segments(_("Show"), "tab", tabs, self._tab),
                controls.segments(_("Game"), "kind", kinds, self.kind) if has_kinds else None,
            ),
            tag("div.news", self.status(), undo if self._own.can_undo else None),
            tag("div.form", self._notices(), data_key="notices"),
            tag("div.form", body, data_key=self._tab),
            data_games=True,
        )

    def _notices(self) -> Content:
        if self._example:
            note = _("A simulated example: these people and scores are made up, and never saved.")
            back = controls.button(_("Close the example"), "example")
            return tag("div.row.apart.example", tag("b", note), back)
        damaged = ngettext(
            "{count} game is damaged or comes from a newer edition. It is kept, but not counted.",
            "{count} games are damaged or come from a newer edition. They are kept, but not "
            "counted.",
            self._own.unreadable,
        )
        return tag("p.warning", damaged) if self._own.unreadable else None

    def _invitation(self) -> Content:
        def way(label: str, page: str) -> Content:
            return tag("a.button.link", label, href=f"../{page}.html")

        game = "scoring/01-kniffel" if self.kind == KNIFFEL else "scoring/02-zehntausend"
        promise = _(
            "Every game that you finish in this book comes here by itself. See who wins most, who "
            "holds the record, and whether it is luck or skill."
        )
        return tag(
            "div.felt.welcome",
            dice.small((6, 6, 6, 6, 6)),
            tag("p", tag("b", _("Who plays best at your table?"))),
            tag("p", promise),
            controls.row(
                controls.main_button(_("See a simulated year"), "example"),
                way(_("Keep score"), f"table/{self.kind}-adviser"),
                way(_("Play on the screen"), game),
                controls.button(_("Add a game from paper"), "tab", "add"),
            ),
        )

    def _rules_choice(self, games: Sequence[Finished]) -> Content:
        kind = self.kind
        played = Counter(game.rules for game in self.collection.games if game.kind == kind)
        if len(played) < 2:
            return None
        labels = self._labels(kind)
        options = {
            rules: ngettext(
                "{rules}: {count} game", "{rules}: {count} games", n, rules=labels[rules]
            )
            for rules, n in played.items()
        }
        label = _("Rules (each set is counted by itself)")
        return controls.select(label, options, games[0].rules, data_act="rules")

    def _results_tab(self, games: Sequence[Finished]) -> Content:
        if not games:
            return self._invitation()
        # A review asks for the view many times a second.
        if self._results[0] != (shown := (games, self._year)):
            self._results = shown, join(self._report(games))
        waiting = len(self._unreviewed())
        note = ngettext(
            "Luck and skill are still being weighed in {count} game.",
            "Luck and skill are still being weighed in {count} games.",
            waiting,
        )
        return [
            self._rules_choice(games),
            tag("div.form", self._results[1], data_key="report"),
            tag("p.hint", note) if waiting and self._can_review else None,
        ]

    def _report(self, games: Sequence[Finished]) -> Content:
        players, years = tallies(games), sorted({game.day.year for game in games})
        year = self._year if self._year in years else years[-1]
        choice = controls.drop_down(
            {y: str(y) for y in years}, year, data_act="year", aria_label=_("Year"), translate="no"
        )
        return [
            report.table(games, players),
            report.records(games, players),
            tag("div.row.apart.year", report.heading(_("The year")), tag("div.field", choice)),
            year_picture([game for game in games if game.day.year == year], list(players)),
            report.who_plays_best(games, players),
            report.luck_and_skill(self.kind, players),
        ]

    def _games_tab(self, games: Sequence[Finished]) -> Content:
        if game := self._own.find(self._opened):
            return self._one_game(game)
        if not games:
            return self._invitation()
        older = controls.button(_("Older games"), "older") if len(games) > self._listed else None
        return [
            self._rules_choice(games),
            tag("p.caption", _("Newest first. A star marks the winner. Tap a game to open it.")),
            tag("div", map(_listed_game, games[: -self._listed - 1 : -1])),
            controls.row(older, controls.button(_("Save all as a spreadsheet"), "file")),
            tag("p", self._file, data_key="download"),
        ]

    def _one_game(self, game: Finished) -> Content:
        sheet = self._sheets.get(game.key)
        change = (
            paper.day_field(_("Day"), game.day.isoformat()),
            controls.submit(_("Change the day")),
        )
        about = tag("b", written(game.day), " · ", self._labels(game.kind)[game.rules])
        from_paper = tag("p.hint", _("This game was added from paper, so it has no sheet."))
        return tag(
            "div.form.entry",
            tag("div.row.apart", about, controls.move_button(_("Back"), "close", leads=True)),
            _scores(game),
            sheet and sheets.shown(game, sheet) if game.stored.get("source") else from_paper,
            controls.form("day", controls.row(change)),
            controls.row(controls.move_button(_("Remove this game"), "remove", game.key)),
            data_key=game.key,
        )

    def _usual_players(self) -> list[str]:
        games = self._own.games
        return max(games, key=lambda game: game.added).people if games else []

    def _add_tab(self, games: Sequence[Finished]) -> Content:
        names, labels = self._usual_players(), self._labels(self.kind)
        rules = controls.select(
            _("Rules"), labels, games and games[0].rules, name="rules", data_key=self.kind
        )
        return paper.form(names, max(self._rows, len(names)), rules, self._added)

    def _players_tab(self, _games: Sequence[Finished]) -> Content:
        if not (people := self._people()):
            return self._invitation()
        options = {
            name: ngettext("{name}: {count} game", "{name}: {count} games", games, name=name)
            for name, games in people.most_common()
        }
        old = controls.select(_("Player"), options, None, name="old", data_key=listed(people))
        new = controls.text_field(_("New name"), name="new", autocapitalize="words")
        hint = _(
            "This changes the name in all of that player's games. If one person has played under "
            "two names, give one of them the other: their games are then counted together."
        )
        row = controls.row(old, new, controls.submit(_("Rename"), "button.main"))
        return controls.form("rename", row), tag("p.hint", hint)


def _listed_game(game: Finished) -> Content:
    label = tag("small", written(game.day)), " ", _scores(game)
    return controls.move_button(label, "open", game.key, kind="box.played")


def _scores(game: Finished) -> Content:
    def score(seat: int, name: str) -> Content:
        has_won = game.is_contest and seat in game.winners
        return tag("b" if has_won else "span", "★ " * has_won, name, " ", game.scores[seat]), " "

    return tag("span.scores", (score(*player) for player in enumerate(game.players)))
