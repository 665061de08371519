"""Luck and skill at the end of a game with real dice, for each card whose rolls are all known."""

from collections.abc import Generator, Iterator, Mapping, Sequence

from dicebook import kniffel
from dicebook.activities.framework.work import Progress, Wait
from dicebook.activities.kniffel import presets
from dicebook.activities.kniffel.coach import account
from dicebook.kniffel.boxes import Box
from dicebook.kniffel.game import Game
from dicebook.kniffel.score_sheet import ScoreSheet
from dicebook.support.markup import Content, fold, grid, tag
from dicebook.throws import Throw, without
from dicebook.wording import numbers
from dicebook.wording.sentences import _, listed


def reviewing(sheet: ScoreSheet) -> Generator[Wait, None, dict[int, Game]]:
    """The work of playing each such card again, as a game of its own."""
    games = {
        player: Game([name], sheet.rules)
        for player, name in enumerate(sheet.names or [_("You")])
        if all(line.steps is not None for line in sheet.lines[player])
        and not any(sheet.disputed(player))
    }
    if games:
        yield from presets.solving(sheet.rules)
    for done, (player, game) in enumerate(games.items()):
        for line in sheet.lines[player]:
            kept: Throw = ()
            for throw, keep in (*(line.steps or ()), (line.throw, ())):
                game.roll(kept, thrown=without(throw, kept))
                kept = keep
            game.enter(line.box)
            kniffel.Review.of(game)
            yield Progress((done + len(game.card.entries) / len(Box)) / len(games))
    return games


def luck_and_skill(sheet: ScoreSheet, games: Mapping[int, Game]) -> Content:
    """The reviewed `games` by player, and what keeps others from a review."""
    if not sheet.names:
        return (tag("div.coach", account(game, 0)) for game in games.values())
    ranked = sorted(games.values(), key=lambda game: -game.scores[0])
    return [
        _comparison(ranked) if ranked else None,
        (
            fold(
                _("Review for {name}", name=game.names[0]),
                tag("div.coach", account(game, 0)),
                key=f"review {player}",
            )
            for player, game in games.items()
        ),
        (tag("p.hint", gap) for gap in _gaps(sheet)),
    ]


def _comparison(games: Sequence[Game]) -> Content:
    mean = round(kniffel.solve(games[0].rules).expected_score, 2)

    def row(game: Game) -> Sequence[Content]:
        score, loss = game.scores[0], round(kniffel.Review.of(game).loss, 2)
        luck = numbers.decimal(score - mean + loss, 2, signed=True)
        return game.names[0], luck, numbers.decimal(-loss, 2), tag("b", score)

    caption = _(
        "Perfect play averages {mean}. Luck is what the dice added to that, and skill is what the "
        "decisions cost: 0 is perfect.",
        mean=numbers.decimal(mean, 2),
    )
    return grid((_("Player"), _("Luck"), _("Skill"), _("Score")), map(row, games), caption)


def _gaps(sheet: ScoreSheet) -> Iterator[str]:
    if all(line.steps is None for lines in sheet.lines for line in lines):
        yield _("Enter every roll of a game, and it ends with each player's luck and skill.")
        return
    for name, lines in zip(sheet.names, sheet.lines, strict=True):
        unknown = [line.box.label for line in lines if line.steps is None]
        if 2 * len(unknown) > len(lines):
            yield _("{name} has no review, since most rolls are unknown.", name=name)
        elif unknown:
            yield _(
                "{name} has no review until the rolls for these boxes are added: {boxes}.",
                name=name,
                boxes=listed(unknown),
            )
