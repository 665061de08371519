"""The sheet of a real table: its turns, the keys for their points, and what it has to say."""

from collections.abc import Iterator, Sequence

from dicebook.activities.framework import controls
from dicebook.activities.zehntausend.notes import Counted, ZehntausendNotes
from dicebook.support.markup import Content, grid, tag, unseen
from dicebook.wording import numbers
from dicebook.wording.sentences import _, ngettext, paragraph
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import BUSTS_FOR_PENALTY, STEP

KEYS = (*"123456789", "50", "0", "00")


def points_pad(typed: str, confirm: str) -> Content:
    """Keys for a turn's points, so that a phone's keyboard need not cover the sheet."""
    keys = (controls.button(key, "digits", key) for key in KEYS)
    return tag(
        "div.pad",
        controls.number_field(_("Points of the turn"), "typed", typed),
        controls.button("⌫", "rub_out", aria_label=_("Delete the last digit")),
        keys,
        controls.move_button(_("Bust"), "bust"),
        controls.next_move_button(confirm, "points"),
    )


def turn_form(notes: ZehntausendNotes, place: int, typed: str) -> Content:
    """An earlier turn, opened for correction."""
    number, player = divmod(place, len(notes.names))
    heading = _(
        "{name}, round {number}: {points}",
        name=notes.names[player],
        number=number + 1,
        points=notes.turns[place] or _("bust"),
    )
    hint = _("Was a turn left out, or entered twice? Insert or erase one, and later turns follow.")
    return tag(
        "div.form.entry",
        tag("div.row.apart", tag("b", heading), controls.move_button(_("Back"), "close")),
        points_pad(typed, _("Correct")),
        tag("p.hint", hint),
        controls.row(
            controls.move_button(_("Insert a turn before"), "insert"),
            controls.move_button(_("Erase"), "erase"),
        ),
        data_key="entry",
    )


def score_sheet(notes: ZehntausendNotes) -> Content:
    """A row a round, the newest first. Each turn is a button that opens it."""
    count = len(notes.names)
    cells = [_cell(place, turn) for place, turn in enumerate(notes.counted)]
    cells += [None] * (-len(cells) % count)
    rows = [
        (first // count + 1, *cells[first : first + count]) for first in range(0, len(cells), count)
    ]
    caption = _("Each turn above the total after it. Tap a turn to correct it.")
    return tag("div.ledger", grid((_("Round"), *notes.names), reversed(rows), caption))


def _cell(place: int, turn: Counted) -> Content:
    penalty = turn.after.ended.penalty if turn.after.ended and not turn.is_late else 0
    points = turn.points or (numbers.whole(-penalty) if penalty else _("bust"))
    total = None if turn.is_late else tag("small", turn.after.scores[turn.before.player])
    label = [points, " ", unseen(_("(does not count)")) if turn.is_disputed else None, total]
    kind = "cell.doubted" if turn.is_disputed else "cell"
    return controls.move_button(label, "open", place, kind=kind)


def conflicts(notes: ZehntausendNotes) -> Iterator[str]:
    """The turns that a correction or a change of rules has left without their grounds."""
    for place, turn in enumerate(notes.counted):
        if turn.is_late:
            yield ngettext(
                "The game was over before the last turn. It stays on the sheet, but does not "
                "count.",
                "The game was over before the last {count} turns. They stay on the sheet, but do "
                "not count.",
                len(notes.turns) - place,
            )
            return
        if turn.is_disputed:
            yield _(
                "{name} banked {points} in round {number}, but needed {least}. It stays on the "
                "sheet, and counts as a bust.",
                name=notes.names[turn.before.player],
                points=turn.points,
                number=place // len(notes.names) + 1,
                least=turn.before.least_bank,
            )


def outcome(name: str, before: Situation, after: Situation) -> str:
    """What a player's turn has brought."""
    gain = after.scores[before.player] - before.score
    if gain > 0:
        return _("{name} banked {total}.", name=name, total=gain)
    if gain < 0:
        return _("{name} went bust again, which costs {penalty}.", name=name, penalty=-gain)
    return _("{name} went bust.", name=name)


def stakes(now: Situation) -> str:
    """What the player to move should know before the turn."""
    rules = now.rules
    if now.turns_left is not None:
        aim = _("Last turn: {total} takes the lead.", total=now.winning_total)
    else:
        aim = _("{total} more reaches the target.", total=rules.target - now.score)
    return paragraph(
        aim,
        _("A bank needs {least}.", least=now.least_bank) if now.least_bank > STEP else None,
        _("Another bust costs {penalty}.", penalty=rules.bust_penalty)
        if now.busts_in_a_row == BUSTS_FOR_PENALTY - 1
        else None,
    )


def result(names: Sequence[str], end: Situation) -> str:
    """Who has won."""
    [winner] = end.winners
    return ngettext(
        "Game over: {name} won with {count} point.",
        "Game over: {name} won with {count} points.",
        end.scores[winner],
        name=names[winner],
    )
