"""A set of rules as it is printed on a card or a score sheet."""

from collections.abc import Iterator, Sequence

from dicebook.support.markup import Content, grid, tag
from dicebook.throws import FACES, spell
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, ngettext, paragraph, translate
from dicebook.zehntausend.combination import combinations
from dicebook.zehntausend.rules import STEP, Rules, blank_throws, own_sets
from dicebook.zehntausend.scoring import score

_ENDINGS = {
    "last_round": N_("Once someone reaches the target, everyone else has one more turn."),
    "finish_round": N_("Once someone reaches the target, the round is played to its end."),
}


def rules_of_play(rules: Rules) -> str:
    """All but the points."""
    first, later = rules.least_bank(0), rules.least_bank(STEP)
    return paragraph(
        ngettext(
            "{count} die, to {target}.",
            "{count} dice, to {target}.",
            rules.dice,
            target=rules.target,
        ),
        _("Every bank needs {least}.", least=later) if later > STEP else None,
        _("The first bank needs {least}.", least=first) if first > later else None,
        _("Whoever sets the last die aside must roll all again.") if rules.must_confirm else None,
        _("The third bust in a row costs {points}.", points=rules.bust_penalty)
        if rules.bust_penalty
        else None,
        translate(_ENDINGS[rules.ending]) if rules.ending in _ENDINGS else None,
    )


def points_grid(rules: Rules) -> Content:
    """Dice alike in a grid, and every other combination below it."""
    sizes = range(3, rules.dice + 1)
    rows: list[Sequence[Content]] = [
        (face, *(score([face] * n, rules) for n in (1, *sizes))) for face in FACES
    ]
    alike = pgettext("a narrow column", "{count} alike")
    header = (
        pgettext("a narrow column", "Face"),
        _("One"),
        *(alike.format(count=n) for n in sizes),
    )
    return [grid(header, rows, _("Points")), tag("p", paragraph(*_other_combinations(rules)))]


def _other_combinations(rules: Rules) -> Iterator[str]:
    own, blanks = own_sets(rules), blank_throws(rules)
    named = {
        part.label: part.points
        for part in combinations(rules)
        if len(set(part.throw)) > 1 and part.throw not in (*own, *blanks)
    }
    for name, points in named.items():
        yield _("{combination}: {points}.", combination=name, points=points)
    for throw, points in own.items():
        in_grid = len(set(throw)) == 1 and len(throw) != 2
        if in_grid or len(throw) > rules.dice:
            continue
        if points:
            yield _("{combination}: {points}.", combination=spell(throw), points=points)
        else:
            yield _("{dice} is no combination.", dice=spell(throw))
    if rules.nothing and blanks:
        yield _("A throw of all the dice with nothing else in it: {points}.", points=rules.nothing)
