"""The cards of a real table: one to write in, all side by side, and luck and skill at the end."""

from collections.abc import Iterator, Mapping, Sequence

from dicebook import kniffel
from dicebook.activities.framework import controls
from dicebook.activities.kniffel.coach import account
from dicebook.activities.kniffel.notes import KniffelNotes, Lines, disputed, written
from dicebook.activities.kniffel.score_card import card_layout
from dicebook.kniffel.boxes import LOWER, UPPER, Box
from dicebook.kniffel.game import Game
from dicebook.kniffel.position import Entry
from dicebook.kniffel.rules import Rules, entries
from dicebook.support.markup import Content, fold, grid, tag, unseen
from dicebook.throws import Throw, without
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _, all_of, listed, ngettext


def players_card(notes: KniffelNotes, leads: bool) -> Content:
    """An open box takes the throw if there is one. Any other tap opens the box."""
    card = notes.card
    options = entries(card.position, notes.faces, notes.rules) if notes.is_complete else {}
    lead = next(iter(options or card.position.open), None) if leads else None

    def button(box: Box) -> Content:
        name, points = [tag("span.name", box.label), " "], card.points(box)
        if points is None and notes.is_complete:
            return _offer(name, box, options.get(box), box is lead)
        label = (
            unseen(pgettext("a box of the card", "open")) if points is None else tag("b", points)
        )
        kind = "box" if points is None else "box.filled"
        place = f"{notes.player} {box}"
        return controls.move_button([name, label], "open", place, kind=kind, leads=box is lead)

    heading = tag("p.hint.owner", _("Card of {name}", name=notes.names[notes.player]))
    return card_layout(card, {box: button(box) for box in Box}, notes.rules, heading)


def _offer(name: Content, box: Box, entry: Entry | None, leads: bool) -> Content:
    label = [name, tag("span.preview", f"+{written(entry)}") if entry else None]
    kind = "box.offer" if entry and (entry.points or entry.extra) else "box"
    return controls.move_button(label, "enter", box, kind=kind, allowed=bool(entry), leads=leads)


def score_sheet(notes: KniffelNotes) -> Content:
    """Every card side by side. Each entry is a button that opens it."""
    cards = notes.cards
    filled = [{entry.box: entry for entry in card.entries} for card in cards]
    doubted = [
        {line.entry.box for line, _due in disputed(lines, notes.rules)} for lines in notes.lines
    ]

    def cell(player: int, box: Box) -> Content:
        entry = filled[player].get(box)
        kind = "cell.doubted" if box in doubted[player] else "cell"
        text = written(entry) if entry else "–"
        return controls.move_button(text, "open", f"{player} {box}", kind=kind)

    def rows(boxes: Sequence[Box]) -> list[Sequence[Content]]:
        return [(box.label, *(cell(player, box) for player in range(len(cards)))) for box in boxes]

    bonus: Sequence[Content] = (_("Bonus"), *(card.bonus for card in cards))
    total: Sequence[Content] = (tag("b", _("Total")), *(tag("b", card.total) for card in cards))
    body = [*rows(UPPER), bonus, *rows(LOWER), total]
    caption = _("Tap an entry to correct it.")
    return tag("div.ledger", grid((_("Box"), *notes.names), body, caption))


def result(notes: KniffelNotes) -> str:
    """Who has won."""
    score, names = notes.cards[notes.winners[0]].total, [notes.names[i] for i in notes.winners]
    if len(notes.names) == 1:
        return ngettext("Game over, with {count} point.", "Game over, with {count} points.", score)
    if len(names) > 1:
        return ngettext(
            "Game over: {names} tied with {count} point.",
            "Game over: {names} tied with {count} points.",
            score,
            names=all_of(names),
        )
    return ngettext(
        "Game over: {name} won with {count} point.",
        "Game over: {name} won with {count} points.",
        score,
        name=names[0],
    )


def can_review(lines: Lines, rules: Rules) -> bool:
    """Whether a card is full, and follows from rolls that are all known."""
    known = all(line.steps is not None for line in lines)
    return len(lines) == len(Box) and known and not any(disputed(lines, rules))


def replayed(name: str, lines: Lines, rules: Rules) -> Iterator[Game]:
    """One player's game after each of its turns, reviewed as far as that."""
    game = Game([name], rules)
    for line in lines:
        kept: Throw = ()
        for throw, keep in (*(line.steps or ()), (line.throw, ())):
            game.roll(kept, thrown=without(throw, kept))
            kept = keep
        game.enter(line.entry.box)
        kniffel.Review.of(game)
        yield game


def luck_and_skill(notes: KniffelNotes, games: Mapping[int, Game]) -> Content:
    """The reviewed `games` by player, and what keeps others from a review."""
    if not notes.names:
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
        (tag("p.hint", gap) for gap in _gaps(notes)),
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


def _gaps(notes: KniffelNotes) -> Iterator[str]:
    if all(line.steps is None for lines in notes.lines for line in lines):
        yield _("Enter every roll of a game, and it ends with each player's luck and skill.")
        return
    for name, lines in zip(notes.names, notes.lines, strict=True):
        unknown = [line.entry.box.label for line in lines if line.steps is None]
        if 2 * len(unknown) > len(lines):
            yield _("{name} has no review, since most rolls are unknown.", name=name)
        elif unknown:
            yield _(
                "{name} has no review until the rolls for these boxes are added: {boxes}.",
                name=name,
                boxes=listed(unknown),
            )
