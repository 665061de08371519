"""A whole game of Zehntausend."""

from collections.abc import Mapping, Sequence
from typing import Self

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.links import LinkWords
from dicebook.activities.framework.typed import read_place
from dicebook.activities.framework.work import Work
from dicebook.activities.play.seats import PlayersLike, seating
from dicebook.activities.play.tray import Tray
from dicebook.activities.play.whole_game import WholeGame
from dicebook.activities.zehntausend import commentary, house_rules, rules_link
from dicebook.activities.zehntausend.coach import verdict
from dicebook.activities.zehntausend.duel_solver import DuelSolver
from dicebook.activities.zehntausend.finished import hand_over, sheet_of
from dicebook.activities.zehntausend.strategist import Strategist
from dicebook.play.game import require_running
from dicebook.play.log import Move
from dicebook.play.seats import Seat
from dicebook.support.markup import Content, fold, grid, join, tag
from dicebook.support.refusal import IllegalMove
from dicebook.throws import spell
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, all_of, ngettext, paragraph
from dicebook.zehntausend.game import Game, Situation
from dicebook.zehntausend.rules import Rules
from dicebook.zehntausend.scoring import idle_dice, split

_TURNS_LISTED = 12


class ZehntausendGame(WholeGame[Game]):
    """A game for 1 to 8 `players` (a count, names or seats), or against the ``"computer"``.

    With `coach`, each decision is compared with the best one.
    """

    title = N_("Play Zehntausend")

    def __init__(
        self,
        players: PlayersLike = 1,
        rules: house_rules.RulesLike = "five_dice",
        *,
        coach: bool = False,
        seed: int | None = None,
    ) -> None:
        rules = house_rules.read_rules(rules)
        self._duel = DuelSolver(self._advised)
        self.parts = (self._duel,)
        super().__init__(players, rules, house_rules.as_json(rules), coach, seed)

    def lay_out(self, seats: Sequence[Seat], rules: Rules, seed: int | None) -> tuple[Game, Tray]:
        return Game(seats, rules, seed=seed), Tray.blank(rules.dice)

    @property
    def rules(self) -> Rules:
        return self.game.rules

    def spare_work(self) -> Work | None:
        return self._duel.work()

    def _advised(self) -> Situation | None:
        return self.game.situation if self.solved and (self.coach or self.has_computer) else None

    def rules_setting(self) -> Settings:
        return {"rules": rules_link.write(self.rules)}

    def linked_rules(self, text: str) -> Rules:
        return rules_link.read(text)

    @property
    def holds_work(self) -> bool:
        return super().holds_work or not house_rules.preset_name(self.rules)

    def link_words(self, linked: Self) -> LinkWords:
        return rules_link.words(linked.rules, self.rules, self.in_progress)

    def for_store(self) -> Memo:
        return hand_over(self.key, sheet_of(self.game), self.computers) if self.game.over else {}

    def do_pick(self, place: object) -> None:
        self.require_person()
        require_running(self.game.situation)
        if not self.game.throw:
            raise IllegalMove(_("Roll first. Then tap the dice that you want to set aside."))
        self._pick(self.tray.toggled(read_place(place, len(self.tray.faces))))

    def do_bank(self, _value: object) -> None:
        self.require_person()
        self._bank()

    def do_rules(self, rules: house_rules.RulesLike) -> None:
        self.begin(self.game.seats, house_rules.read_rules(rules))

    def do_rule(self, typed: Mapping[str, object]) -> None:
        self.do_rules(house_rules.changed(self.game.rules, typed))

    def solving(self) -> Work:
        return Strategist(self.game.situation).solving()

    def lingers(self, move: Move[Situation]) -> bool:
        # The computer's dice would cover the bust before its player had seen it.
        return move.after.ended is not None and move.after.ended.bust

    def computer_step(self) -> None:
        choices = Strategist(self.game.situation).advise()
        if not self.tray.picked:
            self._pick(self.tray.picking(choices[0].keep))
        # If the duel has been solved since the pick, another keep may now come first.
        elif next(choice for choice in choices if choice.keep == self.tray.keep).banks:
            self._bank()
        else:
            self.roll()

    def roll(self) -> None:
        game = self.game
        player, all_scored = game.player, bool(game.throw) and self.tray.keep == game.throw
        self.tray = self.tray.rolled_alone(game.roll(self.tray.keep))
        faces, ended = spell(self.tray.faces), game.situation.ended
        if ended is None:
            outcome = commentary.blank_throw(game.situation) or (
                None if self.computers_turn else _("Tap the dice to set aside.")
            )
        elif ended.total:
            outcome = ngettext(
                "Bust! {count} point is lost.", "Bust! {count} points are lost.", ended.total
            )
        else:
            outcome = _("Bust! Nothing scores.")
        self.message = paragraph(
            _("Every die scored!") if all_scored else None,
            _("You rolled {dice}.", dice=faces)
            if self.is_reader(player)
            else _("{name} rolled {dice}.", name=game.names[player], dice=faces),
            outcome,
            self._sequel() if ended else None,
        )

    def _bank(self) -> None:
        game, player = self.game, self.game.player
        total = game.bank(self.tray.keep)
        self.tray, name, score = self.tray.picking(()), game.names[player], game.scores[player]
        if game.winner == player and self.is_reader(player):
            self.message = _("You banked {total} and won with {score}!", total=total, score=score)
        elif game.winner == player:
            self.message = _(
                "{name} banked {total} and won with {score}!", name=name, total=total, score=score
            )
        elif self.is_reader(player):
            self.message = paragraph(_("You banked {total}.", total=total), self._sequel())
        else:
            banked = _("{name} banked {total}.", name=name, total=total)
            self.message = paragraph(banked, self._sequel())

    def _sequel(self) -> str:
        """What else the end of a turn has brought."""
        game, result = self.game, None
        if game.winner is not None:
            name, score = game.names[game.winner], game.scores[game.winner]
            result = (
                _("You won with {score}!", score=score)
                if self.is_reader(game.winner)
                else _("{name} won with {score}!", name=name, score=score)
            )
        return paragraph(commentary.after_turn(game.moves[-1]), result)

    def _pick(self, tray: Tray) -> None:
        game, keep, self.tray = self.game, tray.keep, tray
        if not keep:
            self.message = _("No die is picked.")
        elif keep not in game.options():
            self.message = _("The {dice} would not score.", dice=spell(idle_dice(keep, game.rules)))
        else:
            # A combination's label is a heading, and cannot stand within a sentence.
            parts = all_of(
                _("a {face} for {points}", face=part.throw[0], points=part.points)
                if len(part.throw) == 1
                else _("{dice} for {points}", dice=spell(part.throw), points=part.points)
                for part in split(keep, game.rules)
            )
            if self.computers_turn:
                self.message = _(
                    "{name} picked: {parts}.", name=game.names[game.player], parts=parts
                )
            else:
                picked = _("Picked: {parts}.", parts=parts)
                self.message = paragraph(picked, commentary.confirming(game.situation, keep))

    def verdict(self, move: Move[Situation]) -> Content:
        return verdict(move)

    def view(self) -> Content:
        game = self.game
        heading = _("Players and house rules: {rules}", rules=house_rules.rules_label(game.rules))
        settings = seating(game.seats), house_rules.fields(game.rules), rules_link.button()
        return [
            self.scoreboard(),
            self._dice(),
            self.status(),
            tag("div", self.coaching(), self._about_computer()),
            self.progress(_("Solving these rules"), stoppable=False),
            self._duel.view(),
            self.footer(),
            fold(heading, settings, key="rules"),
            self._history() if game.turns else None,
        ]

    def _dice(self) -> Content:
        tray, points = self.tray, self.game.options().get(self.tray.keep, 0)
        mark = pgettext("on a picked die", "keep")
        must_pick = bool(self.game.throw) and not points and not self.computers_turn
        return self.felt(
            tag("p.lead", self._headline(points)),
            dice.pickable(tray.faces, "pick", tray.picked, mark, tray.rolls, leads=must_pick),
            controls.row(self._buttons(points)),
            tag("p.hint.aside", self._footnote()),
        )

    def _headline(self, points: int) -> Content:
        game, ended = self.game, self.game.situation.ended
        if game.winner is not None:
            name = game.names[game.winner]
            return tag(
                "b",
                _("★ You won!") if self.is_reader(game.winner) else _("★ {name} won!", name=name),
            )
        if ended is None:
            return _("This turn: {total}", total=tag("b", game.turn_total + points))
        return tag("b", _("Bust!") if ended.bust else _("Banked {total}", total=ended.total))

    def _buttons(self, points: int) -> Content:
        game, total = self.game, self.game.turn_total + points
        can_roll = points > 0 or not game.throw
        left = game.dice_after(self.tray.keep)
        label = (
            ngettext("Roll {count} die", "Roll {count} dice", left) if can_roll else _("Roll on")
        )
        roll = self.next_move_button(label, can_roll)
        if self.computers_turn:
            return roll
        if not game.throw:
            return [roll, self.undo_button()]
        label = _("Bank {total}", total=total) if points else _("Bank")
        can_bank = game.situation.can_bank(self.tray.keep)
        return [roll, controls.move_button(label, "bank", allowed=can_bank)]

    def _footnote(self) -> Content:
        game = self.game
        if game.set_aside:
            keeps = join([dice.small(keep), " "] for keep in game.set_aside)
            state = _("Set aside: {dice}", dice=keeps)
        else:
            state = commentary.goal(game.rules)
        return [state, ([" · ", note] for note in commentary.stakes(game.situation))]

    def _about_computer(self) -> Content:
        strategist = Strategist(self.game.situation)
        if self.has_computer and strategist.plays_to_win:
            return tag("p.hint", _("The computer plays for the best chance of winning."))
        if self.has_computer and not strategist.is_duel:
            note = _(
                "The computer plays for the best average turn. It plays to win only in a game for "
                "two."
            )
            return tag("p.hint", note)
        return None

    def _history(self) -> Content:
        game = self.game
        rows = (
            (game.names[turn.player], commentary.ending(turn), turn.total)
            for turn in reversed(game.turns[-_TURNS_LISTED:])
        )
        turns = grid((_("Player"), _("Ending"), _("Total")), rows, _("Newest first"))
        return fold(_("Last turns"), turns, key="turns")
