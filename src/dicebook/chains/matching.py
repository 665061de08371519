"""The keep-the-most chain, and the wait for a sequence, in SymPy."""

from collections.abc import Iterable

import sympy as sp

from dicebook.chains.absorbing import AbsorbingChain
from dicebook.chains.counting import count_outcomes, matching_rows
from dicebook.chains.sequences import sequence_rows
from dicebook.support.arguments import whole_number
from dicebook.throws import MAX_DICE


def matching_chain(dice: int = 5, sides: int | sp.Symbol = 6) -> AbsorbingChain:
    """Keep the largest group and roll the rest, until all 2 to 10 `dice` are alike.

    The states are 1 to `dice` alike, starting at 1. `sides` is 2 to 1,000, or a SymPy symbol.

    >>> matching_chain().expected_steps()
    191283/17248
    """
    dice = whole_number(dice, "dice", 2, MAX_DICE)
    states = range(1, dice + 1)
    if not isinstance(sides, sp.Symbol):
        return AbsorbingChain(matching_rows(dice, sides), states)
    rows = [
        [sp.factor(count) / sides ** (dice - held) for count in count_outcomes(dice, held, sides)]
        for held in states
    ]
    return AbsorbingChain(rows, states)


def pattern_chain(pattern: str | Iterable[int], sides: int = 6) -> AbsorbingChain:
    """Roll one die with 2 to 1,000 `sides` until up to 20 faces come in a row, as in the `pattern`.

    The states count how many of those faces the latest rolls match, starting at 0.

    >>> pattern_chain("66").expected_steps(), pattern_chain("6, 5").expected_steps()
    (42, 36)
    """
    return AbsorbingChain(sequence_rows(pattern, sides))
