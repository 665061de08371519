"""All finished games as an xlsx file, with a row for each player of each game."""

from collections.abc import Iterator, Mapping, Sequence

from dicebook.activities.finished.entry import KINDS, KNIFFEL, Finished
from dicebook.wording.sentences import _, translate


def spreadsheet(games: Sequence[Finished], labels: Mapping[str, Mapping[str, str]]) -> bytes:
    """A worksheet for each kind of game. `labels` names the rules of each kind."""
    # Only now, since a browser fetches openpyxl for this.
    from dicebook.classroom.homework.xlsx import write_xlsx

    def rows(kind: str) -> Iterator[Sequence[str | float]]:
        halves = _("Luck, first half"), _("Skill, first half")
        parts = (_("Luck"), _("Skill")) if kind == KNIFFEL else halves
        yield _("Game"), _("Day"), _("Rules"), _("Player"), _("Score"), _("Wins"), *parts
        for number, game in enumerate((game for game in games if game.kind == kind), 1):
            about = number, game.day.isoformat(), labels[kind][game.rules]
            for seat, name in enumerate(game.players):
                won = int(game.is_contest and seat in game.winners)
                split = (round(part, 2) for part in game.luck_and_skill(seat) or ())
                yield *about, name, game.scores[seat], won, *split

    played = {game.kind for game in games}
    return write_xlsx({translate(KINDS[kind]): rows(kind) for kind in KINDS if kind in played})
