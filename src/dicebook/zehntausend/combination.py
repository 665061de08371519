"""Every combination that a set of rules knows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations as choices

from dicebook.throws import FACES, Throw, groups
from dicebook.wording.sentences import N_, translate
from dicebook.zehntausend.rules import MULTIPLES, Rules, as_rules

_BY_GROUPS = {
    (1,): N_("A {face}"),
    (3,): N_("Three {face}s"),
    (4,): N_("Four {face}s"),
    (5,): N_("Five {face}s"),
    (6,): N_("Six {face}s"),
    (2, 2, 2): N_("Three pairs"),
    (3, 3): N_("Two triples"),
}
_STRAIGHTS = {
    FACES[:5]: N_("Low straight"),
    FACES[1:]: N_("High straight"),
    FACES: N_("Full straight"),
}


@dataclass(frozen=True)
class Combination:
    """Dice that score together."""

    name: str
    throw: Throw
    points: int

    @property
    def label(self) -> str:
        """The `name` in the reader's language."""
        return translate(_naming(self.throw), face=self.throw[0])


def combinations(rules: Rules | str = "five_dice") -> tuple[Combination, ...]:
    """Every combination that scores under these rules.

    >>> combinations()[2]
    Combination(name='Three 1s', throw=(1, 1, 1), points=1000)
    """
    return _combinations(as_rules(rules))


@lru_cache(maxsize=64)
def _combinations(rules: Rules) -> tuple[Combination, ...]:
    return tuple(
        Combination(_naming(throw).format(face=throw[0]), throw, points)
        for throw, points in _candidates(rules)
        if points and len(throw) <= rules.dice
    )


def _naming(throw: Throw) -> str:
    return _STRAIGHTS.get(throw) or _BY_GROUPS[groups(throw)]


def _candidates(rules: Rules) -> Iterator[tuple[Throw, int]]:
    yield (1,), 100
    yield (5,), 50
    for face in FACES:
        triple = 1000 if face == 1 else 100 * face
        for count, factor in enumerate(MULTIPLES[rules.multiples], start=3):
            yield (face,) * count, triple * factor
    yield FACES[:5], rules.low_straight
    yield FACES[1:], rules.high_straight
    yield FACES, rules.full_straight
    for faces in choices(FACES, 3):
        yield tuple(sorted(faces * 2)), rules.three_pairs
    for two in choices(FACES, 2):
        yield tuple(sorted(two * 3)), rules.two_triples
