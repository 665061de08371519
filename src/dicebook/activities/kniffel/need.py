"""“I need N points”: the adviser's play for enough points, beside its play for the best average."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from dicebook import kniffel
from dicebook.activities.framework import controls
from dicebook.activities.framework.work import SOLVER_PACKAGES, Progress, Wait
from dicebook.activities.kniffel.coach import describe
from dicebook.activities.kniffel.notes import KniffelNotes
from dicebook.kniffel.position import Position
from dicebook.kniffel.rules import Rules
from dicebook.kniffel.solver.advice import Choice
from dicebook.kniffel.solver.target import is_solved, target_steps
from dicebook.play.seats import MAX_PLAYERS
from dicebook.support.markup import Content, tag
from dicebook.throws import spell
from dicebook.wording import numbers
from dicebook.wording.sentences import _, ngettext, paragraph

MOST_NEEDED = 2000


@dataclass(frozen=True)
class Prospects:
    """The chances of `need` more points."""

    need: int
    best: float
    """Before the turn's first roll."""
    usual: float
    """The same for a player who goes on playing for the best average."""
    chances: tuple[float, ...]
    """After each of the adviser's choices, which stand in the order of their averages."""

    @property
    def order(self) -> list[int]:
        """The places of the choices, the best chance first, and of equal ones the best average."""
        return sorted(range(len(self.chances)), key=lambda place: -self.chances[place])

    def verdict(self, choices: Sequence[Choice]) -> str:
        """Whether the need changes the best choice."""
        first = self.order[0]
        best, usual = describe(choices[first], spell), describe(choices[0], spell)
        if not self.chances[first]:
            return _("Your goal is out of reach. Best on average: {choice}.", choice=usual)
        if not first:
            return _("Best for your goal and on average: {choice}.", choice=best)
        return _("Best for your goal: {best}. Best on average: {usual}.", best=best, usual=usual)

    def summary(self) -> str:
        if not self.best:
            return _("No play can bring that many.")
        return ngettext(
            "At the start of this turn, the chance of {count} more point is {best} if you play for "
            "it, and {usual} if you play for the best average.",
            "At the start of this turn, the chance of {count} more points is {best} if you play "
            "for them, and {usual} if you play for the best average.",
            self.need,
            best=numbers.percent(self.best),
            usual=numbers.percent(self.usual),
        )


def weighed(
    notes: KniffelNotes, need: int, choices: Sequence[Choice]
) -> Generator[Wait, None, Prospects]:
    """The work of finding the prospects of the player to move."""
    position, rules = notes.card.position, notes.sheet.rules
    if not is_solved(position, rules):
        yield SOLVER_PACKAGES
        yield from map(Progress, target_steps(position, rules))
    goal = kniffel.solve_target(position, rules)
    advice = goal.advise(notes.faces, notes.rolls_left, need) if choices else ()
    chances = {(choice.box, choice.keep): choice.value for choice in advice}
    return Prospects(
        need,
        goal.chance(need),
        _usual_chance(position, rules, need),
        tuple(chances[choice.box, choice.keep] for choice in choices),
    )


# Every tap of a turn asks again.
@lru_cache(maxsize=MAX_PLAYERS)
def _usual_chance(position: Position, rules: Rules, need: int) -> float:
    to_come = kniffel.solve(rules).distribution(position)
    return min(sum(chance for points, chance in to_come.items() if points >= need), 1)


def need_field(notes: KniffelNotes, prospects: Prospects | None) -> Content:
    """Where the need is typed. It counts down as the card fills."""
    goal, need = notes.goal, notes.need
    field = controls.number_field(
        _("I need this many more points"), "need", numbers.whole(need) if need else ""
    )
    if goal is None:
        hint = _("To beat a score, say what you lack. Count a bonus that is still to come.")
    elif need:
        aim = _("Your goal is a total of {total}.", total=goal)
        hint = paragraph(aim, prospects.summary() if prospects else None)
    else:
        hint = _("You have reached your goal of {total}.", total=goal)
    return [controls.row(field), tag("p.hint", hint, aria_live="polite")]
