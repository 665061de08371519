"""The rule presets, and the one statement of where a throw may go and what it earns there.

The presets differ only in what five alike does once the Kniffel box is filled.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from dicebook.kniffel.boxes import DICE, LOWER, UPPER, Box
from dicebook.kniffel.position import Entry, Position
from dicebook.kniffel.scoring import FIXED_POINTS, MOST_POINTS, plain_points
from dicebook.support.arguments import of_type, one_of, whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import ThrowLike, parse
from dicebook.wording.sentences import N_, _

MAX_EXTRA = 10_000


@dataclass(frozen=True)
class Rules:
    """One of the `PRESETS` or rules of your own, with a `name` for code and a `label` to show."""

    name: str
    label: str
    joker: bool = False
    """Five alike fits Full House and the straights while the matching upper box is filled."""
    forced: bool = False
    """It must go to the matching upper box, else to a lower box, else anywhere."""
    extra: int = 0
    """Extra points for it while the Kniffel box holds 50; 0 to 10,000."""
    extra_in_upper_only: bool = False
    """The extra points come only in the matching upper box."""
    maximum_in_any_box: bool = False
    """While the Kniffel box holds 50, it scores the most that its box can hold."""

    def __post_init__(self) -> None:
        for name in ("name", "label"):
            if not isinstance(text := getattr(self, name), str):
                raise Refusal(_("{name} is text, not {value}.", name=name, value=quoted(text)))
        for name in ("joker", "forced", "extra_in_upper_only", "maximum_in_any_box"):
            object.__setattr__(self, name, yes_or_no(getattr(self, name), name))
        object.__setattr__(self, "extra", whole_number(self.extra, "extra", 0, MAX_EXTRA))


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        rules.name: rules
        for rules in (
            Rules("basic", N_("Basic (no joker)")),
            Rules("yahtzee", N_("Yahtzee (forced joker)"), joker=True, forced=True, extra=100),
            Rules("yahtzee_free_joker", N_("Yahtzee (free joker)"), joker=True, extra=100),
            Rules(
                "schmidt",
                N_("Schmidt (travel edition)"),
                joker=True,
                forced=True,
                extra=50,
                extra_in_upper_only=True,
            ),
            Rules("schmidt_any_box", N_("Schmidt (any box)"), extra=50, maximum_in_any_box=True),
        )
    }
)


def as_rules(rules: Rules | str) -> Rules:
    """Rules as they are, or the preset of that name."""
    return rules if isinstance(rules, Rules) else one_of(rules, PRESETS, "rules")


def saved_rules(**fields: Any) -> Rules:  # noqa: ANN401
    """The rules of a saved game, in which one preset may have its former label."""
    rules = Rules(**fields)
    is_former = (rules.name, rules.label) == ("schmidt", "Schmidt")
    return replace(rules, label=PRESETS["schmidt"].label) if is_former else rules


def entries(position: Position, throw: ThrowLike, rules: Rules | str = "basic") -> dict[Box, Entry]:
    """Every box where the throw may go in this `position`, with what it earns there.

    >>> entries(Position(["kniffel"], 0, True), "44444", "yahtzee")[Box.FOURS]
    Entry(box=<Box.FOURS: 'fours'>, points=20, extra=100)
    """
    throw, rules = parse(throw, DICE), as_rules(rules)
    boxes = of_type(position, Position, "position").open
    if Box.KNIFFEL in boxes or not plain_points(throw, Box.KNIFFEL):
        return {box: Entry(box, plain_points(throw, box)) for box in boxes}

    matching = UPPER[throw[0] - 1]
    if rules.forced:
        lower = tuple(box for box in boxes if box in LOWER)
        boxes = (matching,) if matching in boxes else lower or boxes
    joker_points = FIXED_POINTS if rules.joker and matching in position.filled else {}
    if rules.maximum_in_any_box and position.kniffel_holds_50:
        joker_points = MOST_POINTS
    extra = rules.extra if position.kniffel_holds_50 else 0
    return {
        box: Entry(
            box,
            joker_points.get(box, plain_points(throw, box)),
            extra if box is matching or not rules.extra_in_upper_only else 0,
        )
        for box in boxes
    }
