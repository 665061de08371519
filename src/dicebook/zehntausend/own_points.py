"""The players' own values for sets of dice, as `Rules.points` takes them."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeAlias

from dicebook.support.arguments import whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import FACES, Throw, ThrowLike, parse, spell
from dicebook.wording.sentences import _

STEP = 50
"""Every score is a multiple of this."""
MAX_POINTS = 10_000
MAX_SETS = 1_000
"""More than the 923 sets of one to six dice."""

Points: TypeAlias = Mapping[str, int] | Mapping[Throw, int] | Iterable[tuple[ThrowLike, int]]


def checked_points(points: object) -> tuple[tuple[str, int], ...]:
    """Sets of dice with their values, in one spelling and order, so that equal rules are equal."""
    entries = points.items() if isinstance(points, Mapping) else points
    if not isinstance(entries, Iterable) or isinstance(entries, str | bytes):
        raise _not_sets_with_values(points)
    values: dict[Throw, int] = {}
    for count, entry in enumerate(islice(entries, MAX_SETS + 1)):
        if count == MAX_SETS:
            raise Refusal(_("points holds at most {limit} sets of dice.", limit=MAX_SETS))
        if not isinstance(entry, tuple | list) or len(entry) != 2:
            raise _not_sets_with_values(points)
        throw = parse(entry[0])
        if len(throw) > len(FACES):
            raise Refusal(_("{throw} has more than six dice.", throw=spell(throw)))
        name = _("The value of {throw}", throw=spell(throw))
        value = whole_number(entry[1], name, 0, MAX_POINTS, STEP)
        if values.setdefault(throw, value) != value:
            raise Refusal(
                _(
                    "{throw} has two values, {first} and {second}. Choose one.",
                    throw=spell(throw),
                    first=values[throw],
                    second=value,
                )
            )
    ordered = sorted(values, key=lambda throw: (len(throw), throw))
    return tuple(("".join(map(str, throw)), values[throw]) for throw in ordered)


def _not_sets_with_values(points: object) -> Refusal:
    return Refusal(
        _(
            "points gives sets of dice their values, like {example}, not {value}.",
            example="{'111': 300}",
            value=quoted(points),
        )
    )
