"""Wins, averages and records of games under one set of rules, and who plays best."""

from collections.abc import Iterator, Mapping, Sequence

from dicebook.activities.finished import standings
from dicebook.activities.finished.entry import KNIFFEL, ZEHNTAUSEND, Finished
from dicebook.activities.finished.pictures import intervals_picture, written
from dicebook.activities.finished.standings import LEAST_GAMES, UNBOUNDED, Lead, Tally, Verdict
from dicebook.activities.framework import link_code
from dicebook.statistics.means import mean_interval
from dicebook.support.markup import Content, grid, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, all_of, ngettext, paragraph, translate

_CHAPTER, _ITS_ACTIVITY = "../data/23-who-plays-best.html", "5c0e23aa"
_FEWEST_SCORES, _MOST_SCORES = 2, 500
_BEYOND_REACH = 10_000
_SPLITS = {
    KNIFFEL: N_(
        "Points a game, where every roll is known. Luck is what the dice added to the average of "
        "perfect play, and skill is what the decisions cost: 0 is perfect."
    ),
    ZEHNTAUSEND: N_(
        "Points a game, where the rolls are known. Only its first half counts. Luck is what the "
        "dice added to the best average turns, and skill is what the decisions cost: 0 is perfect."
    ),
}


def heading(text: str) -> Content:
    return tag("p.heading", text, role="heading", aria_level=2)


def table(games: Sequence[Finished], players: Mapping[str, Tally]) -> Content:
    ranked = sorted(players.items(), key=lambda item: (-item[1].wins, -_mean(item[1].scores)))
    rows = (
        (name, len(one.scores), tag("b", one.wins), round(_mean(one.scores)), max(one.scores))
        for name, one in ranked
    )
    caption = ngettext("{count} game", "{count} games", len(games))
    return grid((_("Player"), _("Games"), _("Wins"), _("Average"), _("Best")), rows, caption)


def records(games: Sequence[Finished], players: Mapping[str, Tally]) -> Content:
    """Of equal scores or margins, the first holds the record."""

    def card(label: str, value: int, *holder: Content) -> Content:
        return tag("div", tag("dt", label), tag("dd", tag("b", value), *holder))

    def of_game(label: str, game: Finished, value: int) -> Content:
        best = max(game.scores)
        names = (name for name, n in zip(game.players, game.scores, strict=True) if n == best)
        return card(label, value, tag("span", all_of(names)), tag("small", written(game.day)))

    highest = max(games, key=lambda game: max(game.scores))
    cards = [of_game(_("Highest score"), highest, max(highest.scores))]
    if contests := [game for game in games if game.is_contest]:
        widest, run = max(contests, key=_margin), max(t.longest_run for t in players.values())
        runners = all_of(name for name, tally in players.items() if tally.longest_run == run)
        if _margin(widest):
            cards.append(of_game(_("Widest margin"), widest, _margin(widest)))
        cards.append(card(_("Most wins in a row"), run, tag("span", runners)))
    return tag("dl.records", cards)


def _margin(game: Finished) -> int:
    *_rest, second, first = sorted(game.scores)
    return first - second


def who_plays_best(games: Sequence[Finished], players: Mapping[str, Tally]) -> Content:
    counts = {name: len(tally.scores) for name, tally in players.items()}
    names = standings.contenders(players, counts)
    if len(names) < 2:
        sentence = _(
            "Too early to say. The comparison begins when two players have {least} games each "
            "under these rules.",
            least=LEAST_GAMES,
        )
        answer: Content = tag("p.coach", sentence)
    elif games[0].kind == KNIFFEL:
        answer = _by_scores({name: players[name].scores for name in names})
    else:
        answer = _by_wins(games, {name: players[name] for name in names})
    return heading(_("Who plays best?")), answer


def _by_scores(scores: Mapping[str, Sequence[int]]) -> Content:
    verdict, picture = _compared(
        scores, _("Average scores, each with its 95% confidence interval"), _("Average score")
    )
    leader, rival = verdict.leader, verdict.closest.rival
    label = _(
        "{first} against {second}: test these scores yourself in chapter 23",
        first=leader,
        second=rival,
    )
    answer = _answer(verdict, _("The best scores: {name}.", name=leader), _in_points(verdict))
    return answer, picture, _way_to_chapter(label, first=scores[leader], second=scores[rival])


def _way_to_chapter(label: str, **scores: Sequence[int]) -> Content:
    if min(map(len, scores.values())) < _FEWEST_SCORES:
        return None
    settings = {name: ",".join(map(str, own[-_MOST_SCORES:])) for name, own in scores.items()}
    link = tag("a", label, href=f"{_CHAPTER}#link={link_code.write(_ITS_ACTIVITY, settings)}")
    return tag("p.link.onward", link)


def _by_wins(games: Sequence[Finished], players: Mapping[str, Tally]) -> Content:
    verdict = standings.by_wins(games, players)
    leader, lead = verdict.leader, verdict.closest
    finding = _(
        "{leader} against {rival}: {share} of their games that one of the two won. The true share "
        "may be anything from {low} to {high}.",
        leader=leader,
        rival=lead.rival,
        share=_percent(lead.size),
        low=_percent(lead.interval[0]),
        high=_percent(lead.interval[1]),
    )
    if lead.interval == (0, 1):
        finding = _(
            "{leader} and {rival} have not yet beaten each other.", leader=leader, rival=lead.rival
        )
    rows = {
        _("against {rival}", rival=one.rival): (one.interval[0], one.size, one.interval[1])
        for one in verdict.leads
        if one.interval != (0, 1)
    }
    caption = _("{name} against each rival: the share of wins, with its interval", name=leader)
    why = _("Totals stop near the target, so Zehntausend is judged by wins.")
    label = _(
        "{first} against {second}: test their points per turn yourself in chapter 23",
        first=leader,
        second=lead.rival,
    )
    first, second = (_average_turns(games, name) for name in (leader, lead.rival))
    return [
        _answer(verdict, _("The best head to head: {name}.", name=leader), finding),
        intervals_picture(caption, _("Share of wins"), rows, _percent, 0.5) if rows else None,
        tag("p.hint", why),
        _way_to_chapter(label, first=first, second=second),
    ]


def _average_turns(games: Sequence[Finished], name: str) -> list[int]:
    own = (game.average_turn(game.players.index(name)) for game in games if name in game.players)
    return [average for average in own if average is not None]


def luck_and_skill(kind: str, players: Mapping[str, Tally]) -> Content:
    title = heading(_("Luck or skill?"))
    if not (reviewed := {name: tally for name, tally in players.items() if tally.skill}):
        how = _(
            "Play on the screen, or enter every roll in the scorekeeper, and this page tells luck "
            "from skill. That settles the question in far fewer games."
        )
        return title, tag("p.hint", how)
    rows = (
        (name, len(one.skill), _signed(_mean(one.luck)), tag("b", _points(_mean(one.skill))))
        for name, one in sorted(reviewed.items(), key=lambda item: -_mean(item[1].skill))
    )
    split = grid((_("Player"), _("Games"), _("Luck"), _("Skill")), rows, translate(_SPLITS[kind]))
    names = standings.contenders(reviewed, {name: len(t.skill) for name, t in reviewed.items()})
    if len(names) < 2:
        return title, split
    verdict, picture = _compared(
        {name: reviewed[name].skill for name in names},
        _("Skill, each with its 95% confidence interval"),
        _("Skill, in points a game"),
    )
    finding = paragraph(_("This compares only what the decisions cost."), _in_points(verdict))
    answer = _answer(verdict, _("The best decisions: {name}.", name=verdict.leader), finding)
    return title, answer, split, picture


def _compared(
    values: Mapping[str, Sequence[float]], caption: str, axis: str
) -> tuple[Verdict, Content]:
    samples = {name: standings.sample_of(own) for name, own in values.items()}
    rows = {}
    for name, sample in sorted(samples.items(), key=lambda item: -item[1].mean):
        low, high = mean_interval(sample)
        rows[name] = low, sample.mean, high
    return standings.by_means(samples), intervals_picture(caption, axis, rows, _points)


def _in_points(verdict: Verdict) -> str:
    lead = verdict.closest
    if lead.interval == UNBOUNDED:
        return _(
            "The results of {leader} and {rival} never vary, so no interval can be given.",
            leader=verdict.leader,
            rival=lead.rival,
        )
    return _(
        "{leader} against {rival}: a lead of {gap} points a game. The true lead may be anything "
        "from {low} to {high}.",
        leader=verdict.leader,
        rival=lead.rival,
        gap=_points(lead.size),
        low=_signed(lead.interval[0]),
        high=_signed(lead.interval[1]),
    )


def _answer(verdict: Verdict, if_clear: str, finding: str) -> Content:
    lead = verdict.closest
    opening = if_clear if lead.is_clear else _("These games cannot tell yet.")
    return tag(
        "div.coach",
        tag("p", tag("b", opening)),
        tag("p", paragraph(finding, *_outlook(lead, len(verdict.leads) + 1))),
    )


def _outlook(lead: Lead, players: int) -> Iterator[str]:
    if lead.interval == UNBOUNDED:
        return
    if players > 2:
        yield _("That allows for picking the best of {players} players.", players=players)
    if lead.is_clear:
        yield _("Luck alone would rarely give such a lead.")
    elif lead.more_games is None:
        yield _("Without a lead, nobody can say how many more games it would take.")
    elif lead.more_games > _BEYOND_REACH:
        yield _(
            "If the lead is as small as it looks, showing it would take over {limit} games.",
            limit=_BEYOND_REACH,
        )
    else:
        yield ngettext(
            "If the lead is as large as it looks, about {count} more game would probably show it.",
            "If the lead is as large as it looks, about {count} more games would probably show it.",
            lead.more_games,
        )


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _points(value: float) -> str:
    return numbers.decimal(value, 1)


def _signed(value: float) -> str:
    return numbers.decimal(value, 1, signed=True)


def _percent(share: float) -> str:
    return numbers.percent(share, 0)
