"""How near a typed number must be: the one rule for chapter boxes, practice and homework."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from dicebook.answers.tree import Tree, is_whole, without_brackets

MARGIN = Fraction(1, 200)
"""Three significant digits are never further off than this share."""
WORKING_ERROR = Fraction(1, 10**12)
"""Two calculations of one value differ by no more, though Φ is worked out as a float."""
_TWO_DIGITS = 10
# A calculation that comes out in more places than this was not made from a few rounded figures.
_MOST_PLACES = 6

Form = Literal["decimal", "percentage", "one in", "fraction", "calculation"]


class Figure(NamedTuple):
    """A typed `value`, and what its `form` says of how exact it is meant to be."""

    value: Fraction
    form: Form
    digits: int | None = None
    """Its significant digits as a number, 770 for 0.0770; for "1 in N", those of N."""
    cut_off: bool = False

    @property
    def is_coarse(self) -> bool:
        """Whether it has only one significant digit."""
        return self.digits is not None and self.digits < _TWO_DIGITS


class Target(NamedTuple):
    """An answer or a known mistake."""

    value: Fraction
    error: Fraction = Fraction(0)
    """What is only a computer's rounding, as a share."""
    margin: Fraction = Fraction(0)


def figure(tree: Tree, value: Fraction, cut_off: bool) -> Figure:
    kind, parts, text = tree = without_brackets(tree)
    if kind == "number":
        return Figure(value, "decimal", int(text.partition("e")[0].replace(".", "")), cut_off)
    if kind == "/" and all(is_whole(_unsigned(part)) for part in parts):
        return Figure(value, "fraction")
    if kind in ("minus", "scale", "%") or (kind == "*" and _is_power_of_ten(parts[1])):
        scaled = figure(parts[0], value, cut_off)
        is_percentage = scaled.form == "decimal" and "%" in (kind, parts[-1].kind)
        return scaled._replace(form="percentage") if is_percentage else scaled
    if (
        kind == "in"
        and parts[0].text == "1"
        and (n := figure(parts[1], value, False)).form == "decimal"
    ):
        return n._replace(form="one in")
    if kind == "in" and all(map(is_whole, parts)):
        return Figure(value, "fraction")
    return Figure(value, "calculation", _digits_of(value) if _has_decimals(tree) else None)


def _unsigned(tree: Tree) -> Tree:
    return tree.parts[0] if tree.kind == "minus" else tree


def _is_power_of_ten(tree: Tree) -> bool:
    power = tree.parts[0] if tree.kind == "%" else tree
    return power.kind == "^" and power.parts[0].text == "10"


def _has_decimals(tree: Tree) -> bool:
    return "." in tree.text or tree.kind == "%" or any(map(_has_decimals, tree.parts))


def _digits_of(value: Fraction) -> int | None:
    """1 − 0.975 is as good as the 0.025 that it comes to."""
    shifted = (abs(value) * 10**places for places in range(_MOST_PLACES + 1))
    digits = next((int(digits) for digits in shifted if digits.denominator == 1), 0)
    return digits if digits >= _TWO_DIGITS else None


def equals(typed: Figure, target: Target) -> bool:
    return abs(typed.value - target.value) <= abs(target.value) * target.error


def rounds_to(typed: Figure, target: Target) -> bool:
    """Whether it is the target to its own digits, however few they are.

    Schools round a half up and Python rounds it to even, so both neighbours pass.
    """
    if equals(typed, target):
        return True
    if not typed.digits or not target.value:
        return False
    units = 1 if typed.cut_off and abs(typed.value) < abs(target.value) else Fraction(1, 2)
    given, due = typed.value, target.value
    if typed.form == "one in":
        given, due = 1 / given, 1 / due
    return abs(given - due) <= units * abs(given) / typed.digits + abs(due) * target.error


def is_close(typed: Figure, target: Target) -> bool:
    """Whether it is within the margin. A fraction claims to be exact, and so does 509 for 510."""
    is_other_whole = typed.value.denominator == target.value.denominator == 1
    if typed.form == "fraction" or is_other_whole:
        return False
    return abs(typed.value - target.value) <= abs(target.value) * target.margin


def agree(figures: Sequence[Figure]) -> bool:
    """Whether they could all state one value."""
    targets = (Target(one.value, WORKING_ERROR, MARGIN) for one in figures)
    return any(all(rounds_to(f, t) or is_close(f, t) for f in figures) for t in targets)
