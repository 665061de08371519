"""The NumPy twin of `induction`: one turn, for many pairs of scores at once.

Totals count steps of 50 points. The last axis of every array runs over the pairs.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicebook.zehntausend.rules import STEP, Rules
from dicebook.zehntausend.solver.chase import chase_chance
from dicebook.zehntausend.solver.menus import Offer, bust_weight, dice_counts, menus

Floats: TypeAlias = NDArray[np.float64]
Scores: TypeAlias = NDArray[np.intp]
Offers: TypeAlias = frozenset[Offer]
Better: TypeAlias = Callable[..., object]
"""Called like `np.maximum`, with two arrays and `out`."""

FORBIDDEN = -1.0
"""The worth of a bank that is not allowed: less than any chance, so it is never chosen."""

_GROUP_SIZE = 32  # Pairs join a block in groups of this many, since each new block costs a copy.
_MAX_CELLS = 8_000  # Totals times pairs in a block, which is one step for a browser.
_SLACK = 1e-11  # Chances closer than this may be out of order by rounding.


class Batch:
    """The menus of one set of rules, laid out as arrays.

    At first, a keep that frees all the dice is taken to beat every poorer keep. That halves the
    work and is usually true. Every turn checks it, and goes over to the full menus if it is not.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, self._dice = rules, rules.dice
        self._confirmed = chase_chance(STEP, 0, rules.dice, rules) if rules.must_confirm else None
        self._lay_out(hot_first=rules.ending == "at_once" and not rules.must_confirm)

    def _lay_out(self, hot_first: bool) -> None:
        rules, self._hot_first = self._rules, hot_first
        chances: dict[Offers, Floats] = {}
        for dice in dice_counts(rules):
            for weight, offers in menus(dice, rules, every_keep=rules.ending == "last_round"):
                menu = frozenset(_down_to_hot(offers, rules) if hot_first else offers)
                chances.setdefault(menu, np.zeros(rules.dice))[dice - 1] += weight / 6**dice

        # A row of work for each offer, then for each set of offers, and last for a bust.
        offers, levels = tuple(sorted(frozenset().union(*chances))), _levels(list(chances))
        sets = [*(frozenset([offer]) for offer in offers), *(s for level in levels for s in level)]
        row = {each: index for index, each in enumerate(sets)}
        self.reach = offers[-1].points // STEP
        self._leads_to = np.array(
            [points // STEP * rules.dice + left - 1 for points, left in offers]
        )
        self._levels = [
            np.array([[row[half] for half in halves] for halves in level.values()]).T.copy()
            for level in levels
        ]
        busts = np.array([bust_weight(dice, rules) / 6**dice for dice in dice_counts(rules)])
        self._chances = np.column_stack([*(chances.get(s, 0 * busts) for s in sets), busts])

    def turn_values(
        self, tops: Scores, bank: Floats, bust: Floats, better: Better = np.maximum
    ) -> Floats:
        """The result of `turn_steps` in one go."""
        steps = self.turn_steps(tops, bank, bust, better)
        try:
            while True:
                next(steps)
        except StopIteration as finished:
            values: Floats = finished.value
            return values

    def turn_steps(
        self, tops: Scores, bank: Floats, bust: Floats, better: Better = np.maximum
    ) -> Generator[None, None, Floats]:
        """The value before the turn's first roll.

        `bank[total]` and `bust` are what those pay. From a pair's top on, banking must be best
        where it is allowed, and `bank` must go `reach` totals beyond the highest top. They may
        have an axis of layers before the pairs, if `better` lets the first layer decide.
        """
        known = np.empty((0, self._dice, *bank.shape[1:-1], 0))
        for low, high, width in _blocks(tops):
            # By total and dice count. Each value starts as a bank, until a roll beats it.
            best = np.repeat(bank[low : high + self.reach, None, ..., :width], self._dice, axis=1)
            if self._confirmed is not None:
                best[:, -1] *= self._confirmed
                best[:, -1] += (1 - self._confirmed) * bust[..., :width]
                best[: high - low, -1] = FORBIDDEN
            best[high - low :][: len(known), ..., : known.shape[-1]] = known
            self._roll_back(best, high - low, bust[..., :width], better)
            if self._hot_first and not _hot_is_best(best[: high - low + 1]):
                self._lay_out(hot_first=False)
                return (yield from self.turn_steps(tops, bank, bust, better))
            known = best[: self.reach]
            yield
        values: Floats = known[0, -1].copy()
        return values

    def _roll_back(self, best: Floats, totals: int, bust: Floats, better: Better) -> None:
        """Improve the first `totals` rows of `best`. The loop allocates no array."""
        work = np.empty((self._chances.shape[1], *bust.shape))
        work[-1] = bust
        start = len(self._leads_to)
        offers, rolls = work[:start], np.empty_like(best[0])
        spare = np.empty((2 * len(work), *bust.shape))
        levels = []
        for rows in self._levels:
            halves = spare[: rows.size].reshape(*rows.shape, *bust.shape)
            levels.append((rows, halves, *halves, work[start : start + rows.shape[1]]))
            start += rows.shape[1]
        states = best.reshape(-1, *bust.shape)
        flat_work, flat_rolls = work.reshape(len(work), -1), rolls.reshape(self._dice, -1)
        for total in reversed(range(totals)):
            # In its default mode, take would write to a copy first.
            states[total * self._dice :].take(self._leads_to, 0, offers, "clip")
            for rows, halves, first, second, out in levels:
                work.take(rows, 0, halves, "clip")
                better(first, second, out=out)
            self._chances.dot(flat_work, flat_rolls)
            now = best[total]
            better(now, rolls, out=now)


def _blocks(tops: Scores) -> Iterator[tuple[int, int, int]]:
    """Ranges of totals, highest first, each with how many pairs take part in it."""
    # High tops come first, roughly. A pair that joins before its own top only banks.
    falling = np.maximum.accumulate(tops[::-1])[::-1]
    starts = [*falling[::_GROUP_SIZE].tolist(), 0]
    for group, (high, low) in enumerate(pairwise(starts), start=1):
        width = min(group * _GROUP_SIZE, len(tops))
        for end in range(high, low, -(_MAX_CELLS // width)):
            yield max(low, end - _MAX_CELLS // width), end, width


def _down_to_hot(offers: tuple[Offer, ...], rules: Rules) -> Iterator[Offer]:
    for offer in offers:
        yield offer
        if offer.dice_left == rules.dice:
            return


def _hot_is_best(best: Floats) -> bool:
    """Whether all the dice are worth as much as any fewer, and no less at a higher total."""
    deciding = best if best.ndim == 3 else best[:, :, 0]
    hot = deciding[:, -1] + _SLACK
    return bool((deciding.max(axis=1) <= hot).all() and (deciding[:-1, -1] <= hot[1:]).all())


def _levels(wanted: list[Offers]) -> list[dict[Offers, tuple[Offers, Offers]]]:
    """Each menu as the union of two smaller sets, so that its best offer costs one comparison.

    The sets of a level are made of single offers and of sets from earlier levels.
    """
    depth = {frozenset([offer]): 0 for offer in sorted(frozenset().union(*wanted))}
    levels: list[dict[Offers, tuple[Offers, Offers]]] = []

    def add(whole: Offers) -> Offers:
        if whole not in depth:
            parts = [part for part in depth if part < whole]
            first = max(parts, key=lambda part: (len(part), -depth[part]))
            rest = whole - first
            covers = [part for part in parts if rest <= part]
            second = min(covers, key=depth.__getitem__) if covers else add(rest)
            level = max(depth[first], depth[second])
            if level == len(levels):
                levels.append({})
            levels[level][whole], depth[whole] = (first, second), level + 1
        return whole

    for menu in sorted(wanted, key=len):
        add(menu)
    return levels
