"""Every combination that a set of rules knows."""

from dataclasses import dataclass
from functools import lru_cache

from dicebook.throws import FACES, Throw, groups, spell
from dicebook.wording.sentences import N_, translate
from dicebook.zehntausend.rules import Rules, as_rules, blank_throws, scoring_sets

_BY_GROUPS = {
    (1,): N_("A {face}"),
    (2,): N_("Two {face}s"),
    (3,): N_("Three {face}s"),
    (4,): N_("Four {face}s"),
    (5,): N_("Five {face}s"),
    (6,): N_("Six {face}s"),
    (2, 2, 2): N_("Three pairs"),
    (3, 3): N_("Two triples"),
    (4, 2): N_("Four and a pair"),
    (3, 2): N_("Full house"),
}
_ANY_SET = N_("The set {dice}")
_NOTHING = N_("Nothing")
_STRAIGHTS = {
    FACES[:5]: N_("Low straight"),
    FACES[1:]: N_("High straight"),
    FACES: N_("Full straight"),
}


@dataclass(frozen=True)
class Combination:
    """Dice that score together, with their English `name` and their `points`."""

    name: str
    throw: Throw
    points: int

    @property
    def label(self) -> str:
        """The `name` in the reader's language."""
        naming = _NOTHING if self.name == _NOTHING else _naming(self.throw)
        return translate(naming, face=self.throw[0], dice=spell(self.throw))


def combinations(rules: Rules | str = "five_dice") -> tuple[Combination, ...]:
    """Every combination that scores under these rules.

    >>> combinations()[2]
    Combination(name='Three 1s', throw=(1, 1, 1), points=1000)
    """
    return _combinations(as_rules(rules))


@lru_cache(maxsize=64)
def _combinations(rules: Rules) -> tuple[Combination, ...]:
    named = (
        Combination(_naming(throw).format(face=throw[0], dice=spell(throw)), throw, points)
        for throw, points in scoring_sets(rules).items()
    )
    blanks = blank_throws(rules) if rules.nothing else ()
    return (*named, *(Combination(_NOTHING, throw, rules.nothing) for throw in blanks))


def _naming(throw: Throw) -> str:
    return _STRAIGHTS.get(throw) or _BY_GROUPS.get(groups(throw), _ANY_SET)
