"""The coach: what each decision cost, and how much of the final score was luck."""

from collections.abc import Callable

from dicebook import kniffel
from dicebook.activities.framework import dice
from dicebook.support.markup import Content, grid, tag
from dicebook.throws import Throw
from dicebook.wording import numbers
from dicebook.wording.sentences import _, paragraph

_MISTAKES_LISTED = 3
_NO_LOSS = 1e-9
_LEAST_PRINTED = 0.005


def describe(choice: "kniffel.Choice", write: Callable[[Throw], str] = dice.small) -> str:
    """A choice in a few words, to stand alone or after a colon."""
    if choice.box:
        return _("score {box}", box=choice.box.label)
    return _("keep {dice}", dice=write(choice.keep)) if choice.keep else _("roll all five")


def last_decision(game: kniffel.Game, player: int) -> Content:
    """Whether a player's last decision was best, and if not, what was."""
    last = kniffel.Review.of(game, player).decisions[-1]
    if last.loss < _NO_LOSS:
        return _("✓ Best choice: {choice}.", choice=describe(last.chosen))
    loss = numbers.decimal(max(last.loss, 0.01), 2)
    return paragraph(
        _(
            "Best choice for {throw}: {choice}.",
            throw=dice.small(last.throw),
            choice=describe(last.best),
        ),
        _("Yours cost {loss} points on average.", loss=tag("b", loss))
        if last.loss >= _LEAST_PRINTED
        else _("Yours cost under {loss} points on average.", loss=tag("b", loss)),
    )


def account(game: kniffel.Game, player: int) -> Content:
    """A finished game, split into luck and decisions."""
    review, score = kniffel.Review.of(game, player), game.scores[player]
    mean, loss = round(review.solution.expected_score, 2), round(review.loss, 2)
    # The luck shown takes up the rounding, so that the column adds up as printed.
    rows = [
        (_("Average of perfect play"), numbers.decimal(mean, 2)),
        (_("Luck of the dice"), numbers.decimal(score - mean + loss, 2, signed=True)),
        (_("Decisions"), numbers.decimal(-loss, 2)),
        (_("Final score"), tag("b", numbers.decimal(score, 2))),
    ]
    mistakes = (tag("li", _mistake(decision)) for decision in review.mistakes(_MISTAKES_LISTED))
    caption = _("{name}: luck and decisions", name=game.names[player])
    return [
        grid((_("Part"), _("Points")), rows, caption),
        [tag("p.caption", _("Costliest mistakes")), tag("ol", mistakes)] if loss else None,
    ]


def _mistake(decision: "kniffel.Decision") -> str:
    return _(
        "Turn {turn}, {throw}. You chose: {chosen}. Better by {loss} points: {best}.",
        turn=decision.turn,
        throw=dice.small(decision.throw),
        chosen=describe(decision.chosen),
        loss=numbers.decimal(decision.loss, 2),
        best=describe(decision.best),
    )
