"""The duel solver beside value iteration, and its time by rules and target.

Times are CPU times. At the full target the run takes minutes; pass a smaller one for a quick look.
"""

import argparse

import numpy as np
from measure import Run, measure

from dicebook.zehntausend import Rules
from dicebook.zehntausend.rules import RANGES, STEP
from dicebook.zehntausend.solver.batch import Batch, Floats
from dicebook.zehntausend.solver.duel_table import Endings

SETUP = """
from dataclasses import replace
import numpy
from dicebook.zehntausend import PRESETS, Rules, solve_duel
"""
# Enough pairs at a time to hide NumPy's cost per call, and few enough to stay in the CPU's cache.
PAIRS = 400


def value_iteration(rules: Rules) -> tuple[Floats, int]:
    """Sweep the whole table from 0.5 until it moves by under 1e-9; also count the sweeps.

    It uses the solver's own vectorised turn, so only the order of the work differs.
    """
    goal, batch, endings = rules.target // STEP, Batch(rules), Endings(rules)
    wins = np.full((goal, goal), 0.5)
    pairs = np.indices(wins.shape).reshape(2, -1)
    chunks = np.array_split(pairs, max(1, wins.size // PAIRS), axis=1)
    change, sweeps = 1.0, 0
    while change >= 1e-9:
        swept = np.empty_like(wins)
        endings.enter(pairs[0], pairs[1], wins.ravel())
        for mine, theirs in chunks:
            bust = 1 - wins[theirs, mine]
            tops = endings.tops(mine, theirs, bust)
            bank = endings.banks(mine, theirs, tops.max() + batch.reach)
            swept[mine, theirs] = batch.turn_values(tops, bank, bust)
        wins, change, sweeps = swept, abs(swept - wins).max(), sweeps + 1
    return wins, sweeps


def cpu_time(code: str, setup: str = SETUP) -> Run:
    """Like `measure`, but without the time in which other programs had the processor."""
    timed = f"cpu = time.process_time(); {code}; result = time.process_time() - cpu, result"
    _seconds, megabytes, (seconds, result) = measure(timed, setup)
    return Run(seconds, megabytes, result)


def solve(rules: str) -> Run:
    return cpu_time(f"result = solve_duel({rules}).win_probability(0, 0)")


def require_agreement(ours: float, other: float, tolerance: float) -> None:
    if abs(ours - other) > tolerance:
        raise SystemExit(f"The two solvers disagree: {ours} and {other}.")


def compare_with_value_iteration(target: int, ours: Run) -> None:
    code = f"wins, sweeps = value_iteration(Rules(target={target})); result = wins[0, 0], sweeps"
    swept = cpu_time(code, f"{SETUP}from zehntausend_duel import value_iteration")
    chance, sweeps = swept.result
    require_agreement(ours.result, chance, 1e-7)
    print(f"Five dice to {target:,}: the first player wins {ours.result:.6f}")
    print(f"  by diagonals    {ours.seconds:7.2f} s {ours.megabytes:4.0f} MB")
    print(f"  value iteration {swept.seconds:7.2f} s {swept.megabytes:4.0f} MB, {sweeps} sweeps")
    print(f"  {swept.seconds / ours.seconds:.1f} times as fast")


def time_other_rules(target: int) -> None:
    print("Other rules")
    for name, rules in {
        "six_dice": f"replace(PRESETS['six_dice'], target={target})",
        "farkle": f"replace(PRESETS['farkle'], target={target})",
        "greed": "'greed'",
        "five_dice, confirming roll": f"Rules(target={target}, must_confirm=True)",
        "farkle_boxed": f"replace(PRESETS['farkle_boxed'], target={target})",
        "zilch, no penalty": f"replace(PRESETS['zilch'], target={target}, bust_penalty=0)",
    }.items():
        run = solve(rules)
        print(f"  {name:26} {run.seconds:7.2f} s {run.megabytes:4.0f} MB  {run.result:.6f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=int, nargs="?", default=Rules().target)
    target = Rules(target=parser.parse_args().target).target
    targets = {max(STEP, round(target * share / STEP) * STEP) for share in (0.25, 0.5, 1, 2)}
    allowed = sorted(points for points in targets if points <= RANGES["target"][1])
    runs = {points: solve(f"Rules(target={points})") for points in allowed}
    print("Zehntausend duel")
    compare_with_value_iteration(target, runs[target])
    time_other_rules(target)
    print("Time against the target")
    for points, run in runs.items():
        ratio = run.seconds / runs[target].seconds
        print(f"  {points:6,} {run.seconds:7.2f} s {ratio:6.2f} × {run.megabytes:4.0f} MB")


if __name__ == "__main__":
    main()
