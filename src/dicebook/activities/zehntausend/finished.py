"""What a finished game of Zehntausend hands over, whether its dice were real or not."""

from collections.abc import Iterator, Sequence

from dicebook.activities.framework.activity import Memo
from dicebook.activities.play.finished import handed_over, result_of
from dicebook.activities.zehntausend import house_rules
from dicebook.zehntausend.game import Game
from dicebook.zehntausend.score_sheet import ScoreSheet, Steps, Written


def hand_over(key: str, sheet: ScoreSheet, computers: Sequence[int] = ()) -> Memo:
    result = result_of("zehntausend", house_rules.as_json(sheet.rules), sheet, computers)
    players = [turn.before.player for turn in sheet.counted if turn.is_played]
    averages = [
        round(score / players.count(player)) if player in players else None
        for player, score in enumerate(sheet.scores)
    ]
    has_rolls = any(turn.steps for turn in sheet.counted)
    return handed_over(key, {**result, "average_turns": averages}, sheet.turns, has_rolls)


def sheet_of(game: Game) -> ScoreSheet:
    return ScoreSheet(game.rules, game.names, tuple(_turns(game)))


def _turns(game: Game) -> Iterator[Written]:
    steps: Steps = ()
    for before, event, after in game.moves:
        if before.throw:
            steps += ((before.throw, event.keep),)
        if after.ended:
            yield 0 if after.ended.bust else after.ended.total, steps
            steps = ()
