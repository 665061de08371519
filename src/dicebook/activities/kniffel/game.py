"""A whole game of Kniffel on a score card."""

from collections.abc import Sequence

from dicebook import kniffel
from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_place
from dicebook.activities.framework.work import Work
from dicebook.activities.kniffel import presets
from dicebook.activities.kniffel.coach import account, last_decision
from dicebook.activities.kniffel.score_card import all_cards, score_card
from dicebook.activities.play.finished import handed_over, result_of
from dicebook.activities.play.seats import PlayersLike, result, seating
from dicebook.activities.play.tray import Tray
from dicebook.activities.play.whole_game import WholeGame
from dicebook.kniffel.boxes import DICE, Box
from dicebook.kniffel.game import Enter, Game, Situation
from dicebook.kniffel.rules import Rules
from dicebook.play.game import require_running
from dicebook.play.log import Move
from dicebook.play.seats import Seat
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import IllegalMove
from dicebook.throws import Throw, spell
from dicebook.wording.sentences import N_, _, ngettext, paragraph


class KniffelGame(WholeGame[Game]):
    """A game for 1 to 8 `players` (a count, names or seats), or against the ``"computer"``.

    With `coach`, each decision is compared with the best one.
    """

    title = N_("Play Kniffel")

    def __init__(
        self,
        players: PlayersLike = 1,
        rules: presets.RulesLike = "basic",
        *,
        coach: bool = False,
        seed: int | None = None,
    ) -> None:
        rules = presets.read_rules(rules)
        super().__init__(players, rules, presets.as_json(rules), coach, seed)

    def lay_out(self, seats: Sequence[Seat], rules: Rules, seed: int | None) -> tuple[Game, Tray]:
        return Game(seats, rules, seed=seed), Tray.blank(DICE)

    def rules_setting(self) -> Settings:
        return presets.setting(self.game.rules)

    def linked_rules(self, text: str) -> Rules:
        return presets.read_rules(text)

    def for_store(self) -> Memo:
        if not (game := self.game).over:
            return {}
        outcome = result_of("kniffel", presets.as_json(game.rules), game, self.computers)
        return handed_over(self.key, outcome, _lines(game), to_review=True)

    def do_hold(self, place: object) -> None:
        self.require_person()
        require_running(self.game.situation)
        if not self.game.throw:
            raise IllegalMove(_("Roll first. Then tap the dice that you want to hold."))
        if not self.game.rolls_left:
            raise IllegalMove(_("There is no roll left to hold dice for. Choose a box."))
        self.tray = self.tray.toggled(read_place(place, DICE))

    def do_enter(self, box: str) -> None:
        self.require_person()
        self._enter(Box(box))

    def do_rules(self, rules: presets.RulesLike) -> None:
        self.begin(self.game.seats, presets.read_rules(rules))

    def solving(self) -> Work:
        return presets.solving(self.game.rules)

    def lingers(self, move: Move[Situation]) -> bool:
        # That leaves time to undo the entry.
        return isinstance(move.event, Enter)

    def computer_step(self) -> None:
        game = self.game
        best = kniffel.solve(game.rules).advise(game.card.position, game.throw, game.rolls_left)[0]
        if best.box:
            self._enter(best.box)
        elif best.keep == self.tray.keep:
            self.roll()
        else:
            self.tray, name = self.tray.picking(best.keep or ()), game.names[game.player]
            if best.keep:
                self.message = _("{name} holds {dice}.", name=name, dice=spell(best.keep))
            else:
                self.message = _("{name} holds nothing.", name=name)

    def roll(self) -> None:
        game = self.game
        self.tray = self.tray.rolled_beside(game.roll(self.tray.keep))
        faces = spell(self.tray.faces)
        if self.computers_turn:
            self.message = _("{name} rolled {dice}.", name=game.names[game.player], dice=faces)
        elif game.rolls_left:
            self.message = _(
                "{dice}. Tap dice to hold them and roll again, or choose a box.", dice=faces
            )
        else:
            self.message = _("{dice}. That was the last roll: choose a box.", dice=faces)

    def _enter(self, box: Box) -> None:
        game = self.game
        player, had_bonus = game.player, game.card.bonus
        entry = game.enter(box)
        self.tray, bonus = self.tray.picking(()), game.cards[player].bonus - had_bonus
        self.message = paragraph(
            _("You scored {points} in {box}.", points=entry.points, box=box.label)
            if self.is_reader(player)
            else _(
                "{name} scored {points} in {box}.",
                name=game.names[player],
                points=entry.points,
                box=box.label,
            ),
            ngettext(
                "The further Kniffel adds {count} point.",
                "The further Kniffel adds {count} points.",
                entry.extra,
            )
            if entry.extra
            else None,
            _("That earns the bonus of {bonus}!", bonus=bonus) if bonus else None,
            self._ending() if game.over else None,
        )

    def _ending(self) -> str:
        game = self.game
        if len(game.seats) > len(game.winners) == 1 and self.is_reader(game.winners[0]):
            return ngettext(
                "Game over: you won with {count} point.",
                "Game over: you won with {count} points.",
                max(game.scores),
            )
        return result(game.names, game.scores, game.winners)

    def verdict(self, move: Move[Situation]) -> Content:
        game = self.game
        reviewed = filter(self.is_person, range(len(game.seats))) if game.over else ()
        return [last_decision(game, move.before.player), (account(game, p) for p in reviewed)]

    def view(self) -> Content:
        game = self.game
        # The card just written in stays on show until the next roll.
        owner = game.moves[-1].before.player if game.can_undo else game.player
        heading = (
            _("Your card") if self.is_reader(owner) else _("Card of {name}", name=game.names[owner])
        )
        must_enter = not game.rolls_left and not self.computers_turn
        return [
            self.scoreboard(),
            tag(
                "div.board",
                tag("div", self._dice(), self.status(), self.coaching()),
                score_card(game.cards[owner], game.options(), heading, game.rules, must_enter),
            ),
            self.footer(),
            all_cards(game.names, game.cards) if len(game.seats) > 1 else None,
            fold(
                _("Players and rules"),
                presets.rules_choice(game.rules),
                seating(game.seats),
                key="setup",
            ),
        ]

    def _dice(self) -> Content:
        game, tray = self.game, self.tray
        again = ngettext("Roll ({count} left)", "Roll ({count} left)", game.rolls_left)
        turn = _(
            "{name}: turn {turn} of {turns}",
            name=game.names[game.player],
            turn=len(game.card.entries) + 1,
            turns=len(Box),
        )
        return self.felt(
            dice.pickable(tray.faces, "hold", tray.picked, _("held"), tray.rolls),
            controls.row(
                self.next_move_button(again if game.throw else _("Roll"), game.rolls_left > 0),
                self.undo_button(),
            ),
            tag("p.hint", _("Game over") if game.over else turn),
        )


def _lines(game: Game) -> list[list[object]]:
    """Each card as the lines of a score sheet."""
    lines: list[list[object]] = [[] for _seat in game.seats]
    steps: list[tuple[Throw, Throw]] = []
    for before, event, after in game.moves:
        if isinstance(event, Enter):
            entry = after.cards[before.player].entries[-1]
            lines[before.player].append((entry.box, entry.points, entry.extra, before.throw, steps))
            steps = []
        elif before.throw:
            steps.append((before.throw, event.keep))
    return lines
