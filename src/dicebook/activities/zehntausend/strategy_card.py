"""One printed page: the points, when to bank, and when to take both scoring dice."""

from collections.abc import Sequence
from itertools import groupby

from dicebook.activities.zehntausend.house_rules import rules_label
from dicebook.activities.zehntausend.rules_in_words import points_grid, rules_of_play
from dicebook.support.markup import Content, grid, tag
from dicebook.throws import Throw, spell, subsets, weights
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import Html, _, listed, ngettext, paragraph
from dicebook.zehntausend.rules import BUSTS_FOR_PENALTY, STEP, Rules
from dicebook.zehntausend.scoring import best_splits, bust_probability, keeps, score, worth
from dicebook.zehntausend.solver.menus import dice_counts, offers_of
from dicebook.zehntausend.solver.policy import best_offer
from dicebook.zehntausend.solver.turn import bank_totals, solve_turn, turn_tables

_PAIRS = ((1, 1), (1, 5), (5, 5))
_HIGHEST_COMPARED = 20_000
"""The totals up to which the keeps are compared."""


def strategy_card(rules: Rules) -> Html:
    """The card for the best average turn under these rules."""
    return tag(
        "div.printable",
        tag("p.title", _("Zehntausend strategy card: {rules}", rules=rules_label(rules))),
        tag("p", _introduction(rules)),
        _banking(rules),
        _two_scoring_dice(rules),
        points_grid(rules),
    )


def _introduction(rules: Rules) -> str:
    return paragraph(
        rules_of_play(rules),
        _("This card is for the turns after the first bank.")
        if rules.least_bank(0) > rules.least_bank(STEP)
        else None,
        _(
            "Best play averages {mean} points a turn.",
            mean=numbers.decimal(solve_turn(rules).expected_score, 1),
        ),
        _("Far behind, be bolder than this; far ahead, more careful. Always bank a win."),
        None if rules.ending == "at_once" else _("In a final turn, roll on until you lead."),
    )


def _banking(rules: Rules) -> Content:
    turn, headings = solve_turn(rules), [_("Bank from")]
    if rules.bust_penalty:
        headings += [
            ngettext("After {count} bust", "After {count} busts", busts)
            for busts in range(1, BUSTS_FOR_PENALTY)
        ]
    rows = (
        (
            _dice(dice),
            numbers.percent(bust_probability(dice, rules)),
            *(turn.bank_from(dice, busts) or _never() for busts in range(len(headings))),
        )
        for dice in dice_counts(rules)
    )
    return grid(
        (_("Left to roll"), _("Bust"), *headings),
        rows,
        _("When to bank. The total includes the dice you are setting aside."),
    )


def _two_scoring_dice(rules: Rules) -> Content:
    """Left out where 1s and 5s do not play their usual part, or the totals grow too high."""
    plain = {
        dice: [_throw_with_just(pair, dice, rules) for pair in _PAIRS]
        for dice in dice_counts(rules)[2:]
    }
    throws = {dice: list(filter(None, row)) for dice, row in plain.items() if all(row)}
    modest = all(
        t <= _HIGHEST_COMPARED for dice, t in bank_totals(rules).items() if dice < rules.dice
    )
    if not (throws and modest and score("1", rules) >= score("5", rules)):
        return None
    totals = _reachable_totals(rules)
    rows = (
        (_dice(dice), *(_when_both(throw, totals[dice], rules) for throw in row))
        for dice, row in throws.items()
    )
    caption = paragraph(
        _(
            "When just these two dice score: take both if you had this many points in the "
            "turn before the throw. Otherwise take one (the 1, if you can) and roll."
        ),
        _("This holds when your last turn was no bust.") if rules.bust_penalty else None,
    )
    return grid((_("Rolled"), *map(spell, _PAIRS)), rows, caption)


def _throw_with_just(pair: Throw, dice: int, rules: Rules) -> Throw | None:
    """A throw in which each die of the pair scores, and no other."""
    wanted = set(subsets(pair)) - {()}
    throws = (tuple(sorted(pair + others)) for others in weights(dice - len(pair)))
    return next((throw for throw in throws if keeps(throw, rules).keys() == wanted), None)


def _never() -> str:
    return pgettext("on the strategy card", "never")


def _dice(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count)


def _reachable_totals(rules: Rules) -> dict[int, list[int]]:
    """For each number of dice, the totals with which any legal play can roll them.

    Each list goes past the horizon, from where taking every point and banking is always best.
    """
    gains = {(len(keep), worth(split)) for keep, split in best_splits(rules).items() if keep}
    totals: dict[int, set[int]] = {dice: set() for dice in dice_counts(rules)}
    totals[rules.dice].add(0)
    for total in range(0, min(solve_turn(rules).horizon + STEP, _HIGHEST_COMPARED), STEP):
        for dice in (dice for dice in totals if total in totals[dice]):
            for kept, points in gains:
                if kept <= dice:
                    totals[rules.dice_left(dice, kept)].add(total + points)
    return {dice: sorted(reached) for dice, reached in totals.items()}


def _when_both(throw: Throw, totals: Sequence[int], rules: Rules) -> Content:
    """The totals at which the best keep is both scoring dice. A minimum can break them up."""
    offers, rank = offers_of(throw, rules), turn_tables(rules)[0].rank
    runs = groupby(totals, lambda total: best_offer(total, offers, rank) == offers[0])
    spans = [_span(list(run), totals[-1]) for takes_both, run in runs if takes_both]
    return listed(tag("span.unbroken", span) for span in spans) or _never()


def _span(run: Sequence[int], highest: int) -> str:
    if run[-1] == highest:
        return _("{low}+", low=run[0])
    return _("{low}–{high}", low=run[0], high=run[-1]) if run[1:] else numbers.whole(run[0])
