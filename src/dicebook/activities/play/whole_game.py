"""What the activities for whole games share: the computer's turns, undo, and starting afresh."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Generic, TypeVar

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_switch
from dicebook.activities.framework.work import Pause, Unavailable, Work
from dicebook.activities.play.finished import new_key, way_to_finished_games
from dicebook.activities.play.seats import (
    PlayersLike,
    has_names,
    only_renames,
    read_nameless,
    read_names,
    read_seats,
    scoreboard,
    without_names,
)
from dicebook.activities.play.tray import Tray
from dicebook.play.game import LoggedGame
from dicebook.play.log import Move
from dicebook.play.seats import Seat
from dicebook.support.arguments import checked_seed, yes_or_no
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import IllegalMove, Refusal
from dicebook.wording.sentences import _, paragraph

_COMPUTER_PAUSE = Pause(1200)

G = TypeVar("G", bound=LoggedGame[Any])


class WholeGame(Activity, Generic[G]):
    """A new game keeps the old one at hand until the first roll, in case it was a slip."""

    def __init__(
        self, players: PlayersLike, rules: object, as_json: object, coach: bool, seed: int | None
    ) -> None:
        seats = read_seats(players)
        self.coach = yes_or_no(coach, "coach")
        self._seed = checked_seed(seed)
        self._abandoned: tuple[G, Tray, str] | None = None
        self._take_up(*self.lay_out(seats, rules, self._seed), new_key())
        super().__init__(
            _("Roll the dice to begin."),
            coach=self.coach,
            seed=self._seed,
            players=list(map(asdict, seats)),
            rules=as_json,
        )

    def lay_out(self, seats: Sequence[Seat], rules: Any, seed: int | None) -> tuple[G, Tray]:  # noqa: ANN401
        """A new game with its dice."""
        raise NotImplementedError

    def roll(self) -> None:
        """Roll what is not picked, and say what came."""
        raise NotImplementedError

    def solving(self) -> Work:
        """Get what the coach and the computer need."""
        raise NotImplementedError

    def computer_step(self) -> None:
        """One visible step towards the best choice for the throw."""
        raise NotImplementedError

    def lingers(self, move: Move[Any]) -> bool:
        """Whether a person's turn that ended so stays on show until the reader goes on."""
        raise NotImplementedError

    def is_person(self, player: int) -> bool:
        return not self.game.seats[player].computer

    def is_reader(self, player: int) -> bool:
        """Whether this is the only person playing, who can then be called "you"."""
        return [i for i in range(len(self.game.seats)) if self.is_person(i)] == [player]

    @property
    def has_computer(self) -> bool:
        return any(seat.computer for seat in self.game.seats)

    @property
    def computers_turn(self) -> bool:
        return not self.is_person(self.game.player) and not self.game.over

    @property
    def computer_is_playing(self) -> bool:
        """Whether it is the computer's turn, and that turn waits for no tap."""
        if not self.computers_turn or not self.game.moves:
            return False
        last = self.game.moves[-1]
        return not (self.is_person(last.before.player) and self.lingers(last))

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo and self.is_person(self.game.moves[-1].before.player)

    def require_person(self) -> None:
        if self.computers_turn:
            raise IllegalMove(_("It is the computer's turn."))

    def work(self) -> Work:
        if not self.coach and not self.has_computer:
            return
        try:
            yield from self.solving()
        except Refusal as failure:
            self._do_without(failure)
            return
        self.solved = True
        while self.computer_is_playing:
            yield _COMPUTER_PAUSE
            self._computer_goes_on()

    def _do_without(self, failure: Refusal) -> None:
        reason = str(failure)
        if self.computer_is_playing and isinstance(failure, Unavailable):
            self.problem = paragraph(reason, _("The computer cannot play without it."))
        elif not isinstance(failure, Unavailable) and self.has_computer:
            self.problem = paragraph(reason, _("The computer cannot play under these rules."))
        elif self.coach:
            self.problem = paragraph(reason, _("The game goes on without the coach."))
        self.coach = False

    def _computer_goes_on(self) -> None:
        if self.game.throw:
            self.computer_step()
        else:
            self.roll()

    def rules_setting(self) -> Settings:
        """The rules in force as a link carries them, if it can."""
        raise NotImplementedError

    def linked_rules(self, text: str) -> object:
        """The rules that a link names."""
        raise NotImplementedError

    def settings(self) -> Settings:
        players = without_names(self.game.seats)
        return {**self.rules_setting(), "players": players, "coach": str(int(self.coach))}

    def set_up(self, settings: Settings) -> None:
        present = self.settings()
        given = {**present, **self.known(settings, "rules", "players", "coach")}
        seats, rules = self.game.seats, self.game.situation.rules
        if given["players"] != present["players"]:
            seats = read_nameless(given["players"])
        if "rules" in given:
            rules = self.linked_rules(given["rules"])
        self.coach = read_switch(given["coach"], _("Coach"))
        if (seats, rules) != (self.game.seats, self.game.situation.rules):
            self.begin(seats, rules)

    @property
    def in_progress(self) -> bool:
        return bool(self.game.moves) and not self.game.over

    @property
    def holds_work(self) -> bool:
        return bool(self.game.moves) or has_names(self.game.seats)

    def do_roll(self, _value: object) -> None:
        if self.computer_is_playing:
            self.require_person()
        self.roll()

    def do_hurry(self, _value: object) -> None:
        """Play the computer's present turn to its end."""
        while self.solved and self.computer_is_playing:
            self._computer_goes_on()
            if not self.game.throw:
                return

    def do_undo(self, _value: object) -> None:
        if self.game.can_undo and not self.can_undo:
            raise IllegalMove(_("The computer's moves cannot be taken back."))
        self.game.undo()
        self.message = _("Taken back. Choose again.")

    def do_coach(self, _value: object) -> None:
        self.coach = not self.coach

    def do_new(self, _value: object) -> None:
        self.begin(self.game.seats, self.game.situation.rules)

    def do_players(self, players: PlayersLike) -> None:
        self.begin(read_seats(players), self.game.situation.rules)

    def do_names(self, names: str) -> None:
        seats = read_names(names, self.game.seats)
        if only_renames(self.game.seats, seats):
            self.game.seats, self.message = seats, _("The names are changed.")
        else:
            self.do_players(seats)

    def do_resume(self, _value: object) -> None:
        if self._abandoned is None or self.game.moves:
            raise Refusal(_("There is no earlier game to go back to."))
        self._take_up(*self._abandoned)
        self._abandoned = None
        self.message = _("Back in the earlier game.")

    def begin(self, seats: Sequence[Seat], rules: object) -> None:
        """Start a new game. With a seed, it differs from the last and is still repeatable."""
        if self._seed is not None:
            self._seed = (self._seed + 1) % 2**64
        if self.game.moves:
            self._abandoned = self.game, self.tray, self.key
        self._take_up(*self.lay_out(seats, rules, self._seed), new_key())
        self.message = _("A new game. Roll the dice.")

    def _take_up(self, game: G, tray: Tray, key: str) -> None:
        self.game, self.tray, self.key, self.solved = game, tray, key, False

    @property
    def computers(self) -> list[int]:
        return [player for player, seat in enumerate(self.game.seats) if seat.computer]

    def memo(self) -> Memo:
        # The game before can be resumed only until the first roll.
        earlier = None if self.game.moves else self._abandoned
        return {
            "present": _memo_of(self.game, self.tray, self.key),
            "earlier": earlier and _memo_of(*earlier),
            "coach": self.coach,
            "seed": self._seed,
        }

    def recall(self, memo: Memo) -> None:
        def loaded(memo: Memo) -> tuple[G, Tray, str]:
            faces = tuple(memo["faces"])
            tray = Tray(faces, (0,) * len(faces), frozenset(memo["picked"]))
            return self.game.load(memo["game"]), tray, memo["key"]

        self._take_up(*loaded(memo["present"]))
        self._abandoned = memo["earlier"] and loaded(memo["earlier"])
        self.coach, self._seed = memo["coach"], memo["seed"]
        if self.game.moves:
            self.message = _("Here is your game, as you left it.")

    def scoreboard(self) -> Content:
        game = self.game
        return scoreboard(game.seats, game.scores, game.player, game.winners)

    def felt(self, *children: Content) -> Content:
        """The cloth under the dice, which are dimmed between turns."""
        return tag(
            "div.felt.spent" if self.game.moves and not self.game.throw else "div.felt", children
        )

    def next_move_button(self, roll_label: str, can_roll: bool = True) -> Content:
        """The button that moves the game on, whoever's turn it is."""
        if self.game.over:
            return controls.next_move_button(_("Play again"), "new")
        if self.computer_is_playing:
            stuck = self.problem and not self.solved
            return controls.next_move_button(_("Try again") if stuck else _("Skip ahead"), "hurry")
        label = _("Let the computer roll") if self.computers_turn else roll_label
        return controls.next_move_button(label, "roll", can_roll)

    def undo_button(self) -> Content:
        return controls.careful_button(_("Undo"), "undo", allowed=self.can_undo)

    def coaching(self) -> Content:
        """The coach's box."""
        if not self.coach:
            return None
        decided = [
            move
            for move in self.game.moves
            if move.before.throw and self.is_person(move.before.player)
        ]
        note: Content = _(
            "After each decision I will tell you the best choice, and what yours cost."
        )
        if decided:
            note = self.verdict(decided[-1]) if self.solved else _("The coach is getting ready…")
        return tag("div.coach", note, aria_live="polite")

    def verdict(self, move: Move[Any]) -> Content:
        """What the coach says of a person's latest decision."""
        raise NotImplementedError

    def footer(self) -> Content:
        """The controls that are not moves."""
        resumable = self._abandoned is not None and not self.game.moves
        row = controls.row(
            controls.switch(_("Coach"), "coach", self.coach),
            controls.move_button(_("New game"), "new"),
            controls.move_button(_("Back to the last game"), "resume") if resumable else None,
        )
        return way_to_finished_games() if self.game.over else None, row


def _memo_of(game: LoggedGame[Any], tray: Tray, key: str) -> Memo:
    return {"game": game.save(), "faces": tray.faces, "picked": sorted(tray.picked), "key": key}
