"""The coach's account of one player's game: what the dice gave, and what decisions cost."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.card import Card
from dicebook.kniffel.game import Enter, Game
from dicebook.kniffel.position import Position
from dicebook.kniffel.rules import Rules, entries
from dicebook.kniffel.solver.advice import Choice
from dicebook.kniffel.solver.solution import Solution, solve
from dicebook.play.log import Roll
from dicebook.support.arguments import whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import Throw, ThrowLike, parse, parse_keep, spell, without
from dicebook.wording.sentences import _


@dataclass(frozen=True)
class Decision:
    """The choice `chosen` and the `best` one, for a throw with `rolls_left` in `turn` 1 to 13."""

    turn: int
    throw: Throw
    rolls_left: int
    chosen: Choice
    best: Choice

    @property
    def loss(self) -> float:
        """The expected points given away; 0 for a choice that ties with the best."""
        return self.best.value - self.chosen.value


@dataclass(frozen=True)
class _Undecided:
    throw: Throw
    rolls_left: int
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Review:
    """A game so far. ``Review(solution)`` is its start; `rolled` and `chose` give the next one.

    The `decisions` so far are measured against the `solution`. At the end, the score is
    ``solution.expected_score + luck - loss``.
    """

    solution: Solution
    decisions: tuple[Decision, ...] = ()
    luck: float = 0.0
    """The sum over all rolls of the best value after the roll less the value expected before."""
    _card: Card = field(default=Card(), repr=False)
    _undecided: _Undecided | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.solution, Solution):
            raise Refusal(
                _(
                    "A review needs the result of kniffel.solve, not {value}.",
                    value=quoted(self.solution),
                )
            )

    @staticmethod
    def of(game: Game, player: int = 0) -> "Review":
        """The review of the moves of one `player`, counted from 0, in a `game`.

        >>> game = Game()
        >>> game.roll(thrown="11666"), game.enter("Full House").points
        ((1, 1, 6, 6, 6), 25)
        >>> Review.of(game).decisions[0].best.keep
        (6, 6, 6)
        """
        if not isinstance(game, Game):
            raise Refusal(_("Expected a kniffel.Game, not {value}.", value=quoted(game)))
        player = whole_number(player, "player", 0, len(game.seats) - 1)
        events = tuple(move.event for move in game.moves if move.before.player == player)
        return _reviewed(game.rules, events)

    @property
    def loss(self) -> float:
        """The expected points that all decisions gave away."""
        return sum((decision.loss for decision in self.decisions), 0.0)

    def mistakes(self, count: int) -> tuple[Decision, ...]:
        """Up to `count` decisions that lost something, costliest first."""
        count = whole_number(count, "count", 0, 1000)
        costly = (decision for decision in self.decisions if decision.loss > 0)
        return tuple(sorted(costly, key=lambda decision: -decision.loss)[:count])

    def rolled(self, position: Position, throw: ThrowLike, rolls_left: int) -> Self:
        """Record a roll in a `position`: all five dice after it, and the `rolls_left` then.

        It must follow from what is recorded, or luck and loss would not add up to the score.
        """
        throw = parse(throw, DICE)
        choices = self.solution.advise(position, throw, rolls_left)
        if self._undecided:
            raise Refusal(
                _("Record the decision on {throw} first.", throw=spell(self._undecided.throw))
            )
        if position != self._card.position:
            raise Refusal(_("That position does not follow from the recorded game."))
        kept, due, expected = self._before_roll()
        without(throw, kept)  # refuses a throw that lacks the kept dice
        if rolls_left != due:
            raise Refusal(
                _(
                    "{name} must be {due} after this roll, not {value}.",
                    name="rolls_left",
                    due=due,
                    value=quoted(rolls_left),
                )
            )
        luck = self.luck + choices[0].value - expected
        return replace(self, luck=luck, _undecided=_Undecided(throw, due, choices))

    def chose(self, *, box: Box | str | None = None, keep: ThrowLike | None = None) -> Self:
        """Record the decision on the last roll: either a `box` or the dice to `keep`."""
        roll, card = self._undecided, self._card
        if roll is None:
            raise Refusal(_("There is no throw to decide on. Record a roll first."))
        chosen = _find(roll, box, keep)
        turn = len(card.entries) + 1
        decision = Decision(turn, roll.throw, roll.rolls_left, chosen, roll.choices[0])
        if chosen.box:
            entry = entries(card.position, roll.throw, self.solution.rules)[chosen.box]
            card = Card((*card.entries, entry))
        return replace(self, decisions=(*self.decisions, decision), _card=card, _undecided=None)

    def _before_roll(self) -> tuple[Throw, int, float]:
        """The dice kept, the rolls left after the coming one, and the value expected of it."""
        if self.decisions and (last := self.decisions[-1]).chosen.keep is not None:
            return last.chosen.keep, last.rolls_left - 1, last.chosen.value
        return (), ROLLS - 1, self.solution.value(self._card.position)


# Cached, so that each new event costs one step and not the whole game again.
@lru_cache(maxsize=1024)
def _reviewed(rules: Rules, events: tuple[Roll | Enter, ...]) -> Review:
    if not events:
        return Review(solve(rules))
    review, event = _reviewed(rules, events[:-1]), events[-1]
    if isinstance(event, Enter):
        return review.chose(box=event.box)
    if review._undecided:
        review = review.chose(keep=event.keep)
    _kept, rolls_left, _expected = review._before_roll()
    return review.rolled(review._card.position, event.keep + event.fell, rolls_left)


def _find(roll: _Undecided, box: Box | str | None, keep: ThrowLike | None) -> Choice:
    if (box is None) == (keep is None):
        raise Refusal(_("Give a box or a keep, and not both."))
    box = None if box is None else Box(box)
    keep = None if keep is None else parse_keep(keep)
    for choice in roll.choices:
        if (choice.box, choice.keep) == (box, keep):
            return choice
    raise Refusal(
        _(
            "{choice} is not a legal choice for {throw} at this point of the turn.",
            choice=box.label if box else spell(keep or ()) or "()",
            throw=spell(roll.throw),
        )
    )
