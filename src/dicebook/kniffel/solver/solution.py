"""The solved game, and all that can be asked of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from dicebook.distribution import Distribution
from dicebook.kniffel.boxes import Box
from dicebook.kniffel.position import Position
from dicebook.kniffel.rules import Rules, as_rules
from dicebook.kniffel.solver.advice import Choice, TurnSearch
from dicebook.kniffel.solver.states import START, states_of
from dicebook.support.arguments import of_type
from dicebook.support.cache import read_or_solve
from dicebook.throws import ThrowLike

# Modules that need NumPy are imported where they are used: a browser takes seconds to load it.
if TYPE_CHECKING:
    from dicebook.kniffel.solver.arrays import Floats
    from dicebook.kniffel.solver.simulation import Games


@dataclass(frozen=True)
class Statistics:
    """The best play in figures: the score's `standard_deviation`, and where its mean comes from.

    That is the `box_means`, the `bonus_probability` times 35, and the extra points' `extra_mean`.
    """

    standard_deviation: float
    bonus_probability: float
    box_means: Mapping[Box, float]
    extra_mean: float


@dataclass(frozen=True)
class Solution:
    """Play for the highest mean score under some `rules`. `solve` makes one."""

    rules: Rules
    _table: "memoryview[float]" = field(repr=False, compare=False)

    @property
    def states(self) -> int:
        """How many states were solved."""
        return len(self._table)

    @property
    def expected_score(self) -> float:
        """The mean score of a whole game."""
        return self._table[START]

    def value(self, position: Position) -> float:
        """The mean of the points to come from `position`, with the bonus if not yet earned."""
        return self._table[states_of(self.rules).number(of_type(position, Position, "position"))]

    def advise(self, position: Position, throw: ThrowLike, rolls_left: int) -> tuple[Choice, ...]:
        """Every legal choice in `position` with 0 to 2 `rolls_left`, best first.

        On a tie a box comes first.
        """
        search = TurnSearch(
            of_type(position, Position, "position"),
            states_of(self.rules),
            lambda state, gain: gain + self._table[state],
        )
        return search.choices(throw, rolls_left)

    def statistics(self) -> Statistics:
        """The spread of the score and where its points come from: computed, not simulated."""
        return self._statistics

    def distribution(self, position: Position) -> Distribution[float]:
        """The chance of each number of points to come from `position`: computed, not simulated.

        Points are counted as in `value`. A whole game takes some seconds.

        >>> round(solve().distribution(Position(set(Box) - {"kniffel"}))[50], 4)
        0.046
        """

        def compute() -> bytes:
            from dicebook.kniffel.solver.scores import score_chances

            return score_chances(self.rules, self._table, position).tobytes()

        if of_type(position, Position, "position").filled:
            chances = memoryview(compute()).cast("d")
        else:  # a whole game follows from the rules alone
            chances = read_or_solve("kniffel", ("scores", self.rules), compute)
        return Distribution({points: chance for points, chance in enumerate(chances) if chance})

    def simulate(self, games: int = 100_000, seed: int | None = None) -> "Games":
        """Play 1 to 1,000,000 `games` with random dice, always taking the best choice."""
        from dicebook.kniffel.solver.simulation import play_games

        return play_games(self.rules, self._table, games, seed)

    def forecasts(self, games: int = 100_000, seed: int | None = None) -> "Floats":
        """The forecasts in the `games` that `simulate` plays with this `seed`, in a row for each.

        A forecast is the points so far plus the `value` of the rest. Column n is after n turns.

        >>> solve().forecasts(10, seed=1).shape
        (10, 14)
        """
        from dicebook.kniffel.solver.simulation import follow_forecasts

        return follow_forecasts(self.rules, self._table, games, seed)

    @cached_property
    def _statistics(self) -> Statistics:
        def compute() -> bytes:
            from dicebook.kniffel.solver.statistics import exact_statistics

            return exact_statistics(self.rules, self._table).tobytes()

        spread, bonus, *means, extra = read_or_solve("kniffel", ("statistics", self.rules), compute)
        return Statistics(
            spread, bonus, MappingProxyType(dict(zip(Box, means, strict=True))), extra
        )


def solve(rules: Rules | str = "basic") -> Solution:
    """Solve the game for one player. The first call takes about a second; the rest are free.

    >>> round(solve().expected_score, 2)
    245.87
    >>> solve().advise(Position(), "11666", rolls_left=2)[0].keep
    (6, 6, 6)
    """
    return _solve(as_rules(rules))


@cache
def _solve(rules: Rules) -> Solution:
    def compute() -> bytes:
        from dicebook.kniffel.solver.induction import solve_table

        return solve_table(rules).tobytes()

    return Solution(rules, read_or_solve("kniffel", rules, compute))
