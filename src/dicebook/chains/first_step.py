"""Any small chain's waits and long run, from what its first step does.

Plain fractions, so that a browser needs no SymPy. Inside, states go by their places.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from fractions import Fraction
from math import inf, lcm
from operator import mul

from dicebook.chains.reach import closed_classes, reachable
from dicebook.chains.transitions import Row, Transitions, read_transitions
from dicebook.support.arguments import several
from dicebook.support.equations import determined
from dicebook.support.long_fractions import printable
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_SMALL_STATES = 30


def mean_waits(
    matrix: Iterable[object], targets: Iterable[Hashable], states: Iterable[Hashable] | None = None
) -> dict[Hashable, Fraction | float]:
    """From each state, the mean number of steps until the chain is in one of the `targets`.

    It is infinite if the chain may never get there. `matrix` and `states` are as for a
    `MarkovChain`, with up to 30 states and no symbols.

    >>> mean_waits({"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 0.6, "wet": 0.4}}, ["wet"])
    {'dry': Fraction(5, 1), 'wet': Fraction(0, 1)}
    """
    chain, goals = _read(matrix, states, None), several(targets, "targets")
    if unknown := [goal for goal in goals if goal not in chain.states]:
        raise Refusal(
            _(
                "{value} is not one of the states {states}. Each state needs a row.",
                value=quoted(unknown[0]),
                states=quoted(chain.states),
            )
        )
    found = waits(chain.rows, [chain.states.index(goal) for goal in goals])
    return dict(zip(chain.states, found, strict=True))


def long_run(
    matrix: Iterable[object],
    states: Iterable[Hashable] | None = None,
    start: Hashable | Iterable[object] | None = None,
) -> dict[Hashable, Fraction]:
    """The share of its steps that the chain can be expected to spend in each state.

    Unlike a stationary distribution, there is always just one, since it takes the `start` into
    account. For an absorbing chain it says where that ends. `matrix`, `states` and `start` are as
    for a `MarkovChain`, with up to 30 states and no symbols.

    >>> long_run([[1, 0, 0], ["1/3", 0, "2/3"], [0, 0, 1]], start=1)
    {0: Fraction(1, 3), 1: Fraction(0, 1), 2: Fraction(2, 3)}
    """
    chain = _read(matrix, states, start)
    return dict(zip(chain.states, shares(chain.rows, chain.start), strict=True))


def starting_in(state: int, rows: Sequence[Row]) -> Row:
    return tuple(Fraction(place == state) for place in range(len(rows)))


def after(rows: Sequence[Row], start: Row, steps: int) -> Row:
    """The chance of each state after so many steps."""
    # Whole numbers over one denominator spare a gcd at every step.
    scale, total = (lcm(*(p.denominator for row in r for p in row)) for r in (rows, [start]))
    columns = [[int(chance * scale) for chance in column] for column in zip(*rows, strict=True)]
    counts = [int(chance * total) for chance in start]
    for _step in range(steps):
        counts = [sum(map(mul, counts, column)) for column in columns]
    return tuple(printable(Fraction(count, total * scale**steps)) for count in counts)


def arrival_chances(rows: Sequence[Row], targets: Collection[int]) -> list[Fraction]:
    """From each state, the chance of ever being in one of the `targets`."""
    onward = reachable(rows)
    open_ = [
        i for i, ends in enumerate(onward) if i not in targets and not ends.isdisjoint(targets)
    ]
    found = _solved(rows, open_, [Fraction(sum(rows[i][j] for j in targets)) for i in open_])
    return [found.get(i, Fraction(i in targets)) for i in range(len(rows))]


def waits(rows: Sequence[Row], targets: Collection[int]) -> list[Fraction | float]:
    chances = arrival_chances(rows, targets)
    sure = [i for i, chance in enumerate(chances) if chance == 1 and i not in targets]
    found = _solved(rows, sure, [Fraction(1)] * len(sure))
    return [Fraction(0) if i in targets else found.get(i, inf) for i in range(len(rows))]


def shares(rows: Sequence[Row], start: Row) -> list[Fraction]:
    found = [Fraction(0)] * len(rows)
    for closed in closed_classes(rows):
        arrives = sum(map(mul, start, arrival_chances(rows, closed)))
        for state, share in stationary(rows, closed).items():
            found[state] = arrives * share
    return found


def stationary(rows: Sequence[Row], closed: Sequence[int]) -> dict[int, Fraction]:
    """The shares within a closed class that a step leaves as they are."""
    balances = [({i: rows[i][j] - (i == j) for i in closed}, Fraction(0)) for j in closed]
    return determined([*balances, (dict.fromkeys(closed, Fraction(1)), Fraction(1))])


def _solved(
    rows: Sequence[Row], states: Sequence[int], constants: Sequence[Fraction]
) -> dict[int, Fraction]:
    """x = constant + Q x, where Q has the moves among these states."""
    factors = [{j: (i == j) - rows[i][j] for j in states} for i in states]
    return determined(zip(factors, constants, strict=True))


def _read(matrix: object, states: object, start: object) -> Transitions:
    chain = read_transitions(matrix, states, start)
    if len(chain.states) > MAX_SMALL_STATES or not chain.in_fractions:
        raise Refusal(
            _("This needs a chain of at most {limit} states, in numbers.", limit=MAX_SMALL_STATES)
        )
    return chain
