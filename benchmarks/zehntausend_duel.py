"""The duel solver beside value iteration, and its time against the target.

At the full target value iteration takes minutes; pass a smaller one for a quick look.
"""

import argparse

import numpy as np
from measure import Run, measure

from dicebook.zehntausend import Rules
from dicebook.zehntausend.rules import RANGES, STEP
from dicebook.zehntausend.solver.duel_table import Batch, Floats

SETUP = """
import dicebook.zehntausend.solver.duel_table
from dicebook.zehntausend import Rules, solve_duel
from zehntausend_duel import value_iteration
"""
# Enough pairs at a time to hide NumPy's cost per call, and few enough to stay in the CPU's cache.
PAIRS = 400


def value_iteration(rules: Rules) -> tuple[Floats, int]:
    """Sweep the whole table from 0.5 until it moves by under 1e-9; also count the sweeps.

    It uses the solver's own vectorised turn, so only the order of the work differs.
    """
    batch = Batch(rules)
    wins = np.full((batch.goal, batch.goal), 0.5)
    pairs = np.indices(wins.shape).reshape(2, -1)
    chunks = np.array_split(pairs, max(1, wins.size // PAIRS), axis=1)
    change, sweeps = 1.0, 0
    while change >= 1e-9:
        swept = np.empty_like(wins)
        for mine, theirs in chunks:
            bank, bust = batch.banked(wins, mine, theirs), 1 - wins[theirs, mine]
            swept[mine, theirs] = batch.turn_values(mine, bank, bust)
        wins, change, sweeps = swept, abs(swept - wins).max(), sweeps + 1
    return wins, sweeps


def solve(target: int) -> Run:
    return measure(f"result = solve_duel(Rules(target={target})).win_probability(0, 0)", SETUP)


def compare(target: int, ours: Run) -> None:
    code = f"wins, sweeps = value_iteration(Rules(target={target})); result = wins[0, 0], sweeps"
    swept = measure(code, SETUP)
    chance, sweeps = swept.result
    if abs(chance - ours.result) > 1e-7:
        raise SystemExit(f"The two methods disagree: {ours.result} and {chance}.")
    print(f"Zehntausend duel, five dice to {target:,}: the first player wins {ours.result:.6f}")
    print(f"  by diagonals    {ours.seconds:7.2f} s {ours.megabytes:4.0f} MB")
    print(f"  value iteration {swept.seconds:7.2f} s {swept.megabytes:4.0f} MB, {sweeps} sweeps")
    print(f"  {swept.seconds / ours.seconds:.1f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=int, nargs="?", default=Rules().target)
    target = Rules(target=parser.parse_args().target).target
    targets = {max(STEP, round(target * share / STEP) * STEP) for share in (0.25, 0.5, 1, 2)}
    runs = {points: solve(points) for points in sorted(targets) if points <= RANGES["target"][1]}
    compare(target, runs[target])
    print("Time against the target")
    for points, run in runs.items():
        ratio = run.seconds / runs[target].seconds
        print(f"  {points:6,} {run.seconds:7.2f} s {ratio:6.2f} × {run.megabytes:4.0f} MB")


if __name__ == "__main__":
    main()
