"""Fills the gaps of a tree or a two-way table, one step at a time, as a pupil would.

Its entries are tied by rules: one is the sum of some others, or the product of two.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from dicebook.support.equations import determined


class Rule(NamedTuple):
    """The entry `whole` is the sum of its `parts`, or their product."""

    whole: Hashable
    parts: tuple[Hashable, ...]
    is_product: bool = False

    def of(self, entries: Mapping[Any, Fraction]) -> Fraction:
        """What the parts come to."""
        values = [entries[part] for part in self.parts]
        return Fraction(prod(values) if self.is_product else sum(values))


class Filling(NamedTuple):
    """The `entries` that are known in the end, and how far the given ones lead."""

    entries: Mapping[Any, Fraction]
    steps: Sequence[tuple[Any, Rule | None]]
    """Each entry that was found, with its rule; None if it took several rules at once."""
    broken: Rule | None
    """A rule that the entries contradict, or can keep only with a negative entry."""


def fill(given: Mapping[Any, Fraction], rules: Sequence[Rule]) -> Filling:
    entries, steps = dict(given), list[tuple[Any, Rule | None]]()
    while not (broken := next((r for r in rules if _is_broken(r, entries)), None)):
        if not (found := next(_next_steps(entries, rules), None)):
            break
        entry, entries[entry], rule = found
        steps.append((entry, rule))
    return Filling(entries, steps, broken)


def _gaps(rule: Rule, entries: Mapping[Any, Fraction]) -> list[Hashable]:
    return [entry for entry in (rule.whole, *rule.parts) if entry not in entries]


def _is_broken(rule: Rule, entries: Mapping[Any, Fraction]) -> bool:
    known = [entries[part] for part in rule.parts if part in entries]
    if any(value < 0 for value in known):
        return True
    if rule.whole not in entries:
        return False
    if len(known) == len(rule.parts):
        return rule.of(entries) != entries[rule.whole]
    if rule.is_product:  # of chances, so it exceeds neither
        return any(value < entries[rule.whole] for value in known)
    return sum(known) > entries[rule.whole]


def _next_steps(
    entries: Mapping[Any, Fraction], rules: Sequence[Rule]
) -> Iterator[tuple[Hashable, Fraction, Rule | None]]:
    for rule in rules:
        gaps = _gaps(rule, entries)
        known = [entries[part] for part in rule.parts if part in entries]
        if gaps == [rule.whole]:
            yield rule.whole, rule.of(entries), rule
        elif rule.is_product and rule.whole in gaps and 0 in known:
            yield rule.whole, Fraction(0), rule
        elif rule.is_product and len(gaps) == 1 and all(known):
            yield gaps[0], entries[rule.whole] / known[0], rule
        elif not rule.is_product and gaps and rule.whole in entries:
            # If nothing is left, every gap is 0.
            rest = entries[rule.whole] - sum(known)
            if rest == 0 or len(gaps) == 1:
                yield gaps[0], rest, rule
    settled = determined(filter(None, (_linear(rule, entries) for rule in rules)))
    for entry in (e for rule in rules for e in _gaps(rule, entries) if e in settled):
        yield entry, settled[entry], None


def _linear(
    rule: Rule, entries: Mapping[Any, Fraction]
) -> tuple[dict[Hashable, Fraction], Fraction] | None:
    """The rule as an equation in its gaps, unless it multiplies two of them."""
    factors = dict.fromkeys(rule.parts, Fraction(1))
    if rule.is_product:
        first, second = sorted(rule.parts, key=lambda part: part not in entries)
        if first not in entries:
            return None
        factors = {second: entries[first]}
    factors[rule.whole] = Fraction(-1)
    right = -sum((f * entries[e] for e, f in factors.items() if e in entries), Fraction(0))
    return {entry: factor for entry, factor in factors.items() if entry not in entries}, right
