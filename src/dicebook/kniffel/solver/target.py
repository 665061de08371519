"""Play for the best chance of enough points, whatever that costs on average."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dicebook.kniffel.position import Position
from dicebook.kniffel.rules import Rules, as_rules
from dicebook.kniffel.solver.advice import Choice, TurnSearch
from dicebook.kniffel.solver.states import states_of
from dicebook.support.arguments import of_type, whole_number
from dicebook.throws import ThrowLike
from dicebook.wording.sentences import _

if TYPE_CHECKING:
    from dicebook.kniffel.solver.target_table import TargetTable

MAX_NEED = 10**6
_KEPT_CHANCES = 5_000_000  # 40 MB: the endgames of a full table of players

_tables: list["TargetTable"] = []  # the one used last comes last


@dataclass(frozen=True)
class Goal:
    """Play for enough points from a `position` under some `rules`. `solve_target` makes one.

    A `need` is counted like `Solution.value`: the points still to come, with the upper bonus if it
    is not yet earned. A need of 0 or less is met already.
    """

    position: Position
    rules: Rules
    _table: "TargetTable" = field(repr=False, compare=False)

    def chance(self, need: int) -> float:
        """The best chance of at least `need` more points, before the turn's first roll."""
        return self._table.chance(states_of(self.rules).number(self.position), _checked(need))

    def advise(self, throw: ThrowLike, rolls_left: int, need: int) -> tuple[Choice, ...]:
        """Every legal choice, best first. Its value is the chance of at least `need` more points.

        Choices that are equally good stand in the same order as in `Solution.advise`.
        """
        need = _checked(need)
        search = TurnSearch(
            self.position,
            states_of(self.rules),
            lambda state, gain: self._table.chance(state, need - gain),
        )
        return search.choices(throw, rolls_left)


def solve_target(position: Position, rules: Rules | str = "basic") -> Goal:
    """Solve the rest of a game for every number of points that a player could need.

    Six open boxes take seconds at most, and a whole game minutes. Later positions of the same
    game are then free.

    >>> from dicebook.kniffel import Box
    >>> goal = solve_target(Position(set(Box) - {"kniffel", "large_straight", "chance"}, 63))
    >>> round(goal.chance(77), 3)
    0.05
    >>> goal.advise("23466", rolls_left=2, need=77)[0].keep
    (6, 6)
    """
    from dicebook.support.progress import with_progress

    rules = as_rules(rules)
    table = _table_for(position, rules)
    for _batch in with_progress(range(table.batches_left), _("Solving for every target")):
        table.solve_batch()
    return Goal(position, rules, table)


def target_steps(position: Position, rules: Rules | str = "basic") -> Iterator[float]:
    """Do the work of `solve_target` in small steps, yielding the share done after each.

    Work that was broken off goes on where it stopped.
    """
    table = _table_for(position, as_rules(rules))
    while table.batches_left:
        table.solve_batch()
        yield table.share_solved


def is_solved(position: Position, rules: Rules | str = "basic") -> bool:
    """Whether `solve_target` would answer at once. Asking needs no NumPy."""
    table = _kept_table(position, as_rules(rules))
    return table is not None and not table.batches_left


def _kept_table(position: Position, rules: Rules) -> "TargetTable | None":
    """One that is solved and holds the position, or else one that was begun for it."""
    state = states_of(rules).number(of_type(position, Position, "position"))
    tables = [table for table in _tables if table.rules == rules and table.holds(state)]
    solved = (table for table in tables if not table.batches_left)
    return next(solved, None) or next((table for table in tables if table.start == state), None)


def _table_for(position: Position, rules: Rules) -> "TargetTable":
    from dicebook.kniffel.solver.target_table import TargetTable

    table = _kept_table(position, rules) or TargetTable(rules, states_of(rules).number(position))
    _tables[:] = [*(other for other in _tables if other is not table), table]
    while sum(other.size for other in _tables[:-1]) > _KEPT_CHANCES:
        del _tables[0]
    return table


def _checked(need: int) -> int:
    return whole_number(need, "need", -MAX_NEED, MAX_NEED)
