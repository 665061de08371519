"""The geometry of a Galton board: its pegs, the ways between them, and the bins below."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from dicebook.support.plot import WIDTH, Steps, path
from dicebook.wording.sentences import Html

APEX, MOUTH, BASE = 20, 146, 244
"""The heights of the first peg, of the bins' tops and of their bottoms."""
_WIDEST_STREAM, _THINNEST = 40, 0.15


@dataclass(frozen=True)
class Pegs:
    """A ball that has passed `row` rows with so many `hits` is at ``(x(row, hits), y(row))``."""

    rows: int

    @property
    def gap(self) -> float:
        """The width of a bin."""
        return min(54, (WIDTH - 8) / (self.rows + 1))

    def x(self, row: int, hits: float) -> float:
        return WIDTH / 2 + (hits - row / 2) * self.gap

    def y(self, row: int) -> float:
        return APEX + row * ((MOUTH - APEX) / self.rows)

    def dots(self) -> Html:
        places = ((row, hits) for row in range(self.rows) for hits in range(row + 1))
        steps = (("M", self.x(row, hits), self.y(row), "h0") for row, hits in places)
        return path("pegs", steps, stroke_width=min(7, round(self.gap / 6, 1)))

    def streams(self, chance: float) -> Html:
        """Every way from a peg to the next, as wide as the chance that a ball takes it."""
        steps: list[Steps] = []
        for row, hits, hit, share in self._flows(chance):
            if (width := share * _WIDEST_STREAM) > _THINNEST:
                start, end = self.x(row, hits) - width / 2, self.x(row + 1, hits + hit) - width / 2
                steps += ["M", start, self.y(row), "h", width]
                steps += ["L", end + width, self.y(row + 1), "H", end]
        return path("streams", steps)

    def ways_to(self, hits: int) -> Html:
        """Every way that ends in this bin: a lattice of slanted lines."""
        misses = self.rows - hits
        lines = [((k, k), (k + misses, k)) for k in range(hits + 1)]
        lines += [((k, 0), (k + hits, hits)) for k in range(misses + 1)]
        ends = ([(self.x(row, k), self.y(row)) for row, k in line] for line in lines)
        return path("ways", (("M", start, "L", end) for start, end in ends))

    def route(self, kind: str, trials: Sequence[bool], **attributes: object) -> Html:
        """A ball's bounces, from above the first peg to the bottom of its bin."""
        steps: list[Steps] = ["M", WIDTH / 2, 0, "V", APEX]
        hits = 0
        for row, hit in enumerate(trials):
            hits += hit
            x = self.x(row + 1, hits)
            steps += ["Q", x, self.y(row), x, self.y(row + 1)]
        return path(kind, steps, "V", BASE, pathLength=100, **attributes)

    def _flows(self, chance: float) -> Iterator[tuple[int, int, bool, float]]:
        shares = [1.0]
        for row in range(self.rows):
            for hits, share in enumerate(shares):
                yield row, hits, False, share * (1 - chance)
                yield row, hits, True, share * chance
            above = pairwise([0.0, *shares, 0.0])
            shares = [left * chance + right * (1 - chance) for left, right in above]
