"""All that needs a finished game's rules or its sheet: their name, a look, and the review."""

import json
from collections.abc import Generator, Sequence

from dicebook import kniffel, zehntausend
from dicebook.activities.finished import turn_review
from dicebook.activities.finished.entry import KNIFFEL, Finished, rules_from
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.work import Unavailable, Wait
from dicebook.activities.kniffel.review import reviewing
from dicebook.activities.kniffel.score_card import cards_table
from dicebook.activities.zehntausend.house_rules import rules_label
from dicebook.activities.zehntausend.scorekeeper import turn_as_written
from dicebook.kniffel.score_sheet import ScoreSheet as KniffelSheet
from dicebook.support.markup import Content, grid, tag
from dicebook.wording.sentences import _, translate
from dicebook.zehntausend.score_sheet import ScoreSheet as ZehntausendSheet

# A sheet has no checksum, and may come from anyone's file.
_DAMAGE = (ValueError, TypeError, KeyError, IndexError)


def presets(kind: str) -> dict[str, str]:
    """Each preset's label."""
    if kind == KNIFFEL:
        return {name: translate(rules.label) for name, rules in kniffel.PRESETS.items()}
    return {name: rules_label(rules) for name, rules in zehntausend.PRESETS.items()}


def shown(game: Finished, text: str) -> Content:
    try:
        if game.kind == KNIFFEL:
            return tag("div.ledger", cards_table(game.players, _kniffel(game, text).cards))
        return _turns(game, text)
    except _DAMAGE:
        return tag("p.hint", _("This game's sheet is damaged. Its totals still count."))


def review(game: Finished, text: str) -> Generator[Wait, None, Memo]:
    """The work of finding what each player's decisions cost."""
    try:
        if game.kind == KNIFFEL:
            return (yield from _review_cards(_kniffel(game, text)))
        return (yield from turn_review.review(_zehntausend(game, text)))
    except Unavailable:
        raise
    except _DAMAGE:
        return {"losses": []}


def _review_cards(sheet: KniffelSheet) -> Generator[Wait, None, Memo]:
    if not (replayed := (yield from reviewing(sheet))):
        return {"losses": []}
    losses = {seat: round(kniffel.Review.of(one).loss, 3) for seat, one in replayed.items()}
    perfect = round(kniffel.solve(sheet.rules).expected_score, 3)
    return {"losses": [*map(losses.get, range(len(sheet.names)))], "perfect": perfect}


def _kniffel(game: Finished, text: str) -> KniffelSheet:
    blank = KniffelSheet(names=game.players).as_json()
    return KniffelSheet.from_json(
        blank | {"rules": rules_from(game.rules), "lines": json.loads(text)}
    )


def _zehntausend(game: Finished, text: str) -> ZehntausendSheet:
    saved = {"rules": rules_from(game.rules), "names": game.players, "turns": json.loads(text)}
    return ZehntausendSheet.from_json(saved)


def _turns(game: Finished, text: str) -> Content:
    count = len(game.players)
    cells = [tag("div.cell", turn_as_written(turn)) for turn in _zehntausend(game, text).counted]
    padded: Sequence[Content] = [*cells, *[None] * (-len(cells) % count)]
    rows = [(i // count + 1, *padded[i : i + count]) for i in range(0, len(padded), count)]
    caption = _("Each turn above the total after it.")
    return tag("div.ledger", grid((_("Round"), *game.players), rows, caption))
