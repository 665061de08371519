"""What a run of finished games says about its players, and whether it shows who plays best."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import ceil, comb, inf, sqrt
from typing import NamedTuple

from dicebook.activities.finished.entry import Finished
from dicebook.play.seats import MAX_PLAYERS
from dicebook.statistics.intervals import confidence_interval
from dicebook.statistics.means import Sample, compare_means
from dicebook.statistics.normal import z_around

LEAST_GAMES = 5
"""With fewer, one Kniffel would make a guest the leader, and Student's t would be a poor guide."""
_ERROR, _POWER = 0.05, 0.8
_NO_SPREAD = 1e-9  # equal decimals may leave a trace of rounding


@dataclass
class Tally:
    """One player's games. A game alone is no contest, and a shared win counts for each."""

    scores: list[int] = field(default_factory=list)
    luck: list[float] = field(default_factory=list)
    skill: list[float] = field(default_factory=list)
    wins: int = 0
    run: int = 0
    longest_run: int = 0
    is_computer: bool = False


def tallies(games: Sequence[Finished]) -> dict[str, Tally]:
    """Of games in order. Whoever has played most comes first."""
    found: dict[str, Tally] = {}
    for game in games:
        for seat, name in enumerate(game.players):
            tally = found.get(name) or found.setdefault(name, Tally())
            tally.scores.append(game.scores[seat])
            tally.is_computer = seat in game.stored["computers"]
            if parts := game.luck_and_skill(seat):
                tally.luck.append(parts[0])
                tally.skill.append(parts[1])
            if game.is_contest:
                if seat in game.winners:
                    tally.wins, tally.run = tally.wins + 1, tally.run + 1
                    tally.longest_run = max(tally.longest_run, tally.run)
                else:
                    tally.run = 0
    return dict(sorted(found.items(), key=lambda item: -len(item[1].scores)))


def contenders(players: Mapping[str, Tally], games: Mapping[str, int]) -> list[str]:
    """Those with enough `games`. A computer is compared only with a person who has no rival."""
    regulars = [name for name in players if games[name] >= LEAST_GAMES]
    people = [name for name in regulars if not players[name].is_computer]
    return (people if len(people) > 1 else regulars)[:MAX_PLAYERS]


def sample_of(values: Sequence[float]) -> Sample:
    """Without the checks of `Sample.of`, which thousands of games would make slow."""
    mean = sum(values) / len(values)
    squares = sum([(value - mean) ** 2 for value in values])
    return Sample(len(values), mean, sqrt(squares / (len(values) - 1)))


class Lead(NamedTuple):
    """The leader against one `rival`. The `interval` allows for every pair that could be picked."""

    rival: str
    size: float
    interval: tuple[float, float]
    is_clear: bool
    more_games: int | None
    """For each, to show a true lead of this size four times in five. None without a lead."""


UNBOUNDED = (-inf, inf)
"""The interval from values that never varied, and so say nothing of how far luck can go."""


class Verdict(NamedTuple):
    leader: str
    leads: Sequence[Lead]
    """The smallest first."""

    @property
    def closest(self) -> Lead:
        """The lead on which the verdict hangs. If it is clear, all are."""
        return next((lead for lead in self.leads if not lead.is_clear), self.leads[0])


def _confidence(players: int) -> float:
    """By Bonferroni's rule, since it is the data that picks the leader."""
    return 1 - _ERROR / comb(players, 2)


def by_means(samples: Mapping[str, Sample]) -> Verdict:
    """Two or more players by Welch's test, for values that do not depend on the opponent."""
    leader, *rivals = sorted(samples, key=lambda name: -samples[name].mean)
    confidence, best = _confidence(len(samples)), samples[leader]
    z, z_power = z_around(confidence), z_around(2 * _POWER - 1)

    def lead(rival: str) -> Lead:
        other = samples[rival]
        gap = best.mean - other.mean
        if max(best.standard_deviation, other.standard_deviation) < _NO_SPREAD:
            return Lead(rival, gap, UNBOUNDED, False, None)
        interval = compare_means(best, other).interval(confidence)
        # Counting fewer games makes up for the normal curve standing in for Student's.
        more = _games_until(gap / (z + z_power), best, other, z * z / 4) if gap else None
        return Lead(rival, gap, interval, interval[0] > 0, more)

    return Verdict(leader, [*map(lead, rivals)])


def _games_until(error: float, first: Sample, second: Sample, uncounted: float) -> int:
    """How many more for each bring the standard error of their difference down to `error`."""
    # With m more games, u / (a + m) + v / (b + m) = 1, which is a quadratic equation in m.
    u, v = ((sample.standard_deviation / error) ** 2 for sample in (first, second))
    a, b = first.size - uncounted, second.size - uncounted
    return _more((u + v - a - b + sqrt((u - v - a + b) ** 2 + 4 * u * v)) / 2)


def by_wins(games: Sequence[Finished], players: Mapping[str, Tally]) -> Verdict:
    """Two or more players by the sign test. A lead is a share of the games that either won."""
    together: Counter[tuple[str, str]] = Counter()
    beaten: Counter[tuple[str, str]] = Counter()
    for (names, winners), count in Counter((game.players, game.winners) for game in games).items():
        for (seat, name), (other_seat, other) in product(enumerate(names), repeat=2):
            together[name, other] += count
            beaten[name, other] += count * (seat in winners and other_seat not in winners)

    def shares(name: str) -> list[float]:
        duels = ((beaten[name, other], beaten[other, name]) for other in players if other != name)
        return sorted(won / (won + lost) if won + lost else 0.5 for won, lost in duels)

    # The best at their worst. Wins over guests must not make a leader of one whom a rival beats.
    leader = max(players, key=shares)
    confidence = _confidence(len(players))
    z, z_power = z_around(confidence), z_around(2 * _POWER - 1)

    def lead(rival: str) -> Lead:
        won, lost = beaten[leader, rival], beaten[rival, leader]
        if not (decided := won + lost):
            return Lead(rival, 0.5, (0.0, 1.0), False, None)
        share, more = won / decided, None
        interval = confidence_interval(won, decided, confidence, "clopper-pearson")
        if (gap := share - 0.5) > 0:
            # The last term makes up for counts being whole.
            needed = ((z / 2 + z_power * sqrt(share * (1 - share))) / gap) ** 2 + 1 / gap
            more = _more((needed - decided) * together[leader, rival] / decided)
        return Lead(rival, share, interval, interval[0] > 0.5, more)

    leads = (lead(name) for name in players if name != leader)
    return Verdict(leader, sorted(leads, key=lambda lead: lead.size))


def _more(games: float) -> int:
    """Rounded up to two digits, which is more than such a guess deserves."""
    whole = max(1, ceil(games))
    step = int(10 ** max(0, len(str(whole)) - 2))
    return -(-whole // step) * step
