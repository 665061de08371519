"""The year as a calendar, and each player's interval."""

from calendar import monthrange
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from dicebook.activities.finished.entry import Finished
from dicebook.support import plot
from dicebook.support.markup import Content, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, Html, _, listed, ngettext, translate

_MONTHS = (
    *(N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun")),
    *(N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec")),
)
_COLOURS = 6
_LEFT, _TOP, _ACROSS, _DOWN = 29, 4, 10, 15
_SHARED, _ALONE, _GUEST = "=", "·", "+"


def written(day: date) -> Html:
    month = translate(_MONTHS[day.month - 1])
    year = tag("span", str(day.year), translate="no")
    words = _("{day} {month} {year}", day=day.day, month=month, year=year)
    return tag("time", words, datetime=day.isoformat())


def year_picture(games: Sequence[Finished], players: Sequence[str]) -> Content:
    """One year's games. Each day has the letter of the player who won most on it."""
    days: dict[date, list[str]] = {}
    for game in games:
        winners = [game.players[seat] for seat in game.winners] if game.is_contest else []
        days.setdefault(game.day, []).extend(winners)
    played, year = Counter(game.day for game in games), games[0].day.year
    letters = _letters(players[:_COLOURS])
    kinds = {letter: f"player{place}" for place, letter in enumerate(letters.values())}
    marks = {day: _mark(winners, letters) for day, winners in days.items()}
    blanks = (
        ("M", _LEFT + 0.5, _TOP + _DOWN * month + 7, "h", _ACROSS * monthrange(year, month + 1)[1])
        for month in range(12)
    )
    texts = {mark: plot.text(mark, 5, 10, translate="no") for mark in set(marks.values())}
    # Without `tag`, since a year may have hundreds of these.
    cells = "".join(
        f'<g class="db-day db-{kinds.get(mark, "nobody")}" transform="translate('
        f'{_LEFT + _ACROSS * (day.day - 1)} {_TOP + _DOWN * (day.month - 1)})">'
        f'<rect width="10" height="14" rx="2"></rect>{texts[mark]}</g>'
        for day, mark in marks.items()
    )
    bottom = _TOP + 12 * _DOWN
    labels = [
        (plot.text(translate(m), 26, _TOP + _DOWN * i + 11, "end") for i, m in enumerate(_MONTHS)),
        (plot.text(day, _LEFT + _ACROSS * day - 5, bottom + 11) for day in range(5, 31, 5)),
        plot.text(_("Day of the month"), _LEFT + 155, bottom + 26),
    ]
    meanings = {letter: name for name, letter in letters.items()}
    meanings |= {_GUEST: _("someone else"), _SHARED: _("level"), _ALONE: _("played alone")}
    used = set(marks.values())
    legend = (
        tag("span", tag(f"b.{kinds.get(mark, 'nobody')}", mark, translate="no"), " ", meaning)
        for mark, meaning in meanings.items()
        if mark in used
    )
    caption = _("Who won most on each day")
    description = ngettext(
        "A calendar of the year, with games on {count} day.",
        "A calendar of the year, with games on {count} days.",
        len(days),
    )
    drawing = plot.drawing(
        description, bottom + 30, plot.path("blanks", blanks), Html(cells), labels
    )
    table = plot.data_table(
        _("The year's games, month by month"),
        (_("Month"), _("Games"), _("Days"), _("Wins")),
        (_month_row(month, days, played) for month in sorted({day.month for day in days})),
    )
    return plot.with_table([tag("p.caption", caption), drawing, tag("p.legend", legend)], table)


def _month_row(
    month: int, days: Mapping[date, list[str]], played: Mapping[date, int]
) -> Sequence[Content]:
    own = [day for day in days if day.month == month]
    wins = Counter(name for day in own for name in days[day]).most_common()
    counts = listed(_("{name}: {wins}", name=name, wins=count) for name, count in wins)
    return translate(_MONTHS[month - 1]), sum(played[day] for day in own), len(own), counts


def _letters(names: Sequence[str]) -> dict[str, str]:
    """Each name's first letter, or else the first of it that is still free."""
    letters: dict[str, str] = {}
    for name in names:
        candidates = (*filter(str.isalnum, name.upper()), *"123456")
        letters[name] = next(letter for letter in candidates if letter not in letters.values())
    return letters


def _mark(winners: Sequence[str], letters: Mapping[str, str]) -> str:
    if not winners:
        return _ALONE
    [(name, wins), *second] = Counter(winners).most_common(2)
    return _SHARED if second and second[0][1] == wins else letters.get(name, _GUEST)


def intervals_picture(
    caption: str,
    axis: str,
    rows: Mapping[str, tuple[float, float, float]],
    write: Callable[[float], str],
    even: float | None = None,
) -> Content:
    """For each name a lowest value, an estimate and a highest, and an upright at `even`."""
    low, high = min(row[0] for row in rows.values()), max(row[2] for row in rows.values())
    room = (high - low) / 20 or 1
    span = (low - room, high + room) if even is None else (0, 1)
    ticks = numbers.significant if even is None else plot.as_percent
    height = 54 + 30 * len(rows)
    axes = plot.Plot(
        axis,
        span,
        _("Player"),
        (0, len(rows)),
        height,
        y_ticks=(),
        x_format=ticks,
        left=24,
        right=320,
    )
    shapes: list[Content] = []
    if even is not None:
        shapes.append(plot.path("dashed", "M", axes.x(even), axes.y(0), "V", axes.y(len(rows))))
    for place, (name, values) in enumerate(rows.items()):
        left, middle, right = map(axes.x, values)
        y = axes.y(len(rows) - place - 0.7)
        anchor = "start" if middle < 100 else "end" if middle > 250 else "middle"
        label = _("{name}: {value}", name=name, value=write(values[1]))
        shapes += (
            plot.path("range", "M", left, y, "H", right),
            plot.shape("circle.estimate", cx=middle, cy=y, r=4.5),
            plot.text(label, middle, y - 8, anchor),
        )
    table = plot.data_table(
        caption,
        (_("Player"), _("From"), axis, _("To")),
        ((name, *map(write, values)) for name, values in rows.items()),
    )
    description = _("An interval for each player. The table below has the numbers.")
    return tag("p.caption", caption), axes.show(description, shapes, table=table)
