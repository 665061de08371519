"""A game from paper, of which only the totals are known."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

from dicebook import kniffel, zehntausend
from dicebook.activities.finished.entry import KNIFFEL, rules_from
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.play.finished import VERSION
from dicebook.play.seats import MAX_PLAYERS, Seat, as_seats
from dicebook.support.markup import Content, tag
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _
from dicebook.zehntausend.rules import MAX_TOTAL, STEP

_KNIFFEL_TOTALS = (5, 1575)  # the lowest card, and thirteen Kniffels with every extra point
_MOST_WITHOUT_EXTRA, _FURTHER_KNIFFELS = 375, 12
_FIRST_DAY = date(1900, 1, 1)
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'"))


def from_totals(kind: str, rules: str, day: date, totals: Mapping[str, int]) -> Memo:
    scores = list(totals.values())
    return {
        "version": VERSION,
        "game": kind,
        "rules": rules_from(rules),
        "date": day.isoformat(),
        "names": list(totals),
        "computers": [],
        "scores": scores,
        "winners": [seat for seat, score in enumerate(scores) if score == max(scores)],
        "losses": [],
        "source": "",
    }


def read_totals(
    kind: str, rules: str, typed: Mapping[str, str], known: Iterable[str]
) -> dict[str, int]:
    """The rows of the form that are not empty."""
    limits = _KNIFFEL_TOTALS if kind == KNIFFEL else (-MAX_TOTAL, MAX_TOTAL, STEP)
    known, rows = list(known), []
    for row in range(MAX_PLAYERS):
        name, total = (typed.get(f"{field}{row}", "").strip() for field in ("name", "total"))
        if name or total:
            name = read_name(name, known)
            known.append(name)
            rows.append((name, read_whole(total, _("Total of {name}", name=name), *limits)))
    if not rows:
        raise Refusal(_("Type each player's name and total first."))
    as_seats([name for name, _total in rows])  # refuses a name that comes twice
    for name, points in rows:
        if _is_ruled_out(kind, rules, points):
            raise Refusal(
                _(
                    "Under these rules, {name} cannot have {total} points. Check the total and "
                    "the rules.",
                    name=name,
                    total=points,
                )
            )
    return dict(rows)


def _is_ruled_out(kind: str, rules: str, total: int) -> bool:
    """By a preset. One slip would otherwise hold the record for good."""
    if kind == KNIFFEL:
        preset = kniffel.PRESETS.get(rules)
        return preset is not None and total > _MOST_WITHOUT_EXTRA + _FURTHER_KNIFFELS * preset.extra
    return (
        total < 0 and rules in zehntausend.PRESETS and not zehntausend.PRESETS[rules].bust_penalty
    )


def read_name(typed: str, known: Sequence[str]) -> str:
    """A known player's name in another case, width or spacing is that player's."""
    name = Seat(typed if _plain(typed) else "").name
    alike = (other for other in known if _plain(other) == _plain(name))
    return name if name in known else next(alike, name)


def _plain(name: str) -> str:
    """Phones curl an apostrophe, and pasted text may hold characters that cannot be seen."""
    folded = unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def read_day(typed: str) -> date:
    """What a date field sends. An empty one means today."""
    today = date.today()
    try:
        day = date.fromisoformat(typed) if typed else today
    except ValueError:
        raise Refusal(
            _("{value} is no date. Pick one in the calendar.", value=quoted(typed))
        ) from None
    if not _FIRST_DAY <= day <= today + timedelta(days=1):
        raise Refusal(_("That day is in the future, or too long ago. Check its year."))
    return day


def day_field(label: str, value: str = "") -> Content:
    return tag(
        "label.field", tag("span", label), tag("input", type="date", name="day", value=value)
    )


def form(names: Sequence[str], rows: int, rules: Content, added: int) -> Content:
    """The names stay from one game to the next. The totals go whenever one is `added`."""

    def row(place: int) -> Content:
        name = names[place] if place < len(names) else ""
        label = _("Player {number}", number=place + 1)
        return tag(
            "div.pairs",
            controls.text_field(label, name, name=f"name{place}", autocapitalize="words"),
            controls.text_field(
                _("Total"),
                name=f"total{place}",
                inputmode="numeric",
                data_key=added,
                aria_label=_("Total of {name}", name=label),
            ),
        )

    more = controls.button(_("Another player"), "more_players") if rows < MAX_PLAYERS else None
    return controls.form(
        "add",
        controls.row(day_field(_("Day, if not today")), rules),
        tag("div.form", map(row, range(rows))),
        controls.row(controls.submit(_("Add the game"), "button.main"), more),
        tag("p.hint", _("The highest total wins. Clear the name of anyone who did not play.")),
    )
