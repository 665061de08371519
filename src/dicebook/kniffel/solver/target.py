"""Play for the best chance of enough points, whatever that costs on average."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dicebook.kniffel.position import Position
from dicebook.kniffel.rules import Rules, as_rules
from dicebook.kniffel.solver.advice import Choice, TurnSearch
from dicebook.kniffel.solver.states import states_of
from dicebook.support.arguments import of_type, whole_number
from dicebook.support.cache import Solves
from dicebook.throws import ThrowLike
from dicebook.wording.sentences import _

if TYPE_CHECKING:
    from dicebook.kniffel.solver.target_table import TargetTable

MAX_NEED = 10**6
_KEPT_CHANCES = 5_000_000  # 40 MB: the endgames of eight players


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

        `rolls_left` is 0 to 2. Equally good choices stand in the order of `Solution.advise`.
        """
        need = _checked(need)
        search = TurnSearch(
            self.position,
            states_of(self.rules),
            lambda state, gain: self._table.chance(state, need - gain),
        )
        return search.choices(throw, rolls_left)


def solve_target(position: Position, rules: Rules | str = "basic") -> Goal:
    """Solve a game from `position` on, for every number of points that a player could need.

    Six open boxes take seconds at most, and a whole game minutes. Later positions of the same
    game are then free.

    >>> from dicebook.kniffel import Box
    >>> goal = solve_target(Position(set(Box) - {"kniffel", "large_straight", "chance"}, 63))
    >>> round(goal.chance(77), 3)
    0.05
    >>> goal.advise("23466", rolls_left=2, need=77)[0].keep
    (6, 6)
    """
    from dicebook.support.progress import run_with_progress

    rules = as_rules(rules)
    key = _key(of_type(position, Position, "position"), rules)
    run_with_progress(_tables.steps(key), _("Solving for every target"))
    return Goal(position, rules, _tables.result(key))


def target_steps(position: Position, rules: Rules) -> Iterator[float]:
    """Solve in small steps that can be broken off, yielding the share done after each."""
    return _tables.steps(_key(position, rules))


def is_solved(position: Position, rules: Rules) -> bool:
    """Whether `solve_target` would answer at once. Asking needs no NumPy."""
    return _key(position, rules) in _tables.solved


def _key(position: Position, rules: Rules) -> tuple[Rules, int]:
    """The rules and the first state of a solved table that holds the position, or of a new one."""
    state = states_of(rules).number(position)
    holding = (key for key, table in _tables.solved.items() if table.holds(rules, state))
    return next(holding, (rules, state))


def _solve(key: tuple[Rules, int]) -> "TargetTable":
    from dicebook.kniffel.solver.target_table import TargetTable

    return TargetTable(*key)


_tables: Solves[tuple[Rules, int], "TargetTable"] = Solves(
    _solve, _KEPT_CHANCES, size=lambda table: table.size
)


def _checked(need: int) -> int:
    return whole_number(need, "need", -MAX_NEED, MAX_NEED)
