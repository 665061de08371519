"""A tree diagram from the reader's own numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from textwrap import wrap
from typing import Any

from dicebook.figures import picture
from dicebook.figures.picture import CENTRED, GREEN, GREY, PALE, Axes, Data, Picture
from dicebook.statistics.tree import Branch, is_short_fraction, paths, read_tree
from dicebook.wording import numbers
from dicebook.wording.sentences import _, any_of, listed, paragraph

# By the number of stages: the size of the type, and the letters that fit a line of a name.
_TYPE = {1: (11, 16), 2: (11, 9), 3: (9, 6)}


def tree_diagram(branches: Mapping[Any, Any]) -> Picture:
    """A tree of up to 3 stages and 27 paths, with the chance of each path at its end.

    `branches` maps each name to its chance, or to a pair of its chance and the branches that follow
    it. The chances at each fork add up to 1. If all are short fractions, they are shown as such.

    >>> tree = {"rain": (0.3, {"late": 0.4, "on time": 0.6}), "dry": 0.7}
    >>> print(tree_diagram(tree).alt)
    A tree diagram. Path rain, late: 30% × 40% = 12%. ... Path dry: 70%.
    """
    tree = read_tree(branches)
    ways = list(paths(tree))
    every = [branch for way in ways for branch in way]
    pen = _Pen(max(map(len, ways)), all(is_short_fraction(branch.chance) for branch in every))
    lines = max(len(pen.lines(branch.name)) for branch in every)

    def draw(axes: Axes) -> None:
        axes.plot(0, pen.fork(axes, tree, 0, 0), "o", color=GREEN)
        end, backing = 1.3 * pen.stages + 0.25, {"fc": "white", "ec": "none", "pad": 2}
        bold = {"ha": "right", "va": "center", "weight": "bold"}
        for row, way in enumerate(ways):
            axes.plot([len(way), end], [row, row], color=GREY, lw=0.8, ls=":")
            axes.text(end, row, pen.product(way), bold, size=pen.size, bbox=backing)
        stages = range(1, pen.stages + 1)
        names = [_("Stage {number}", number=stage) for stage in stages]
        axes.set_xticks([*stages, end - 0.08 * pen.stages], [*names, _("Path")])
        axes.set(xlim=(-0.05, end), ylim=(len(ways) - 0.4, -0.6))
        axes.set_xlabel(_("Multiply along each path"))
        picture.only_x_axis(axes)

    def data() -> Data:
        rows = (
            (
                listed(branch.name for branch in way),
                *(pen.write(branch.chance) for branch in way),
                *[None] * (pen.stages - len(way)),
                pen.product(way),
            )
            for way in ways
        )
        stages = (_("Stage {number}", number=stage + 1) for stage in range(pen.stages))
        caption = _(
            "The chances along each path. The first fork: {names}.",
            names=any_of(branch.name for branch in tree),
        )
        return caption, (_("Path"), *stages, _("Product")), rows

    return Picture(
        draw,
        _(
            "The first fork: {names}. Each branch carries its chance, given what came "
            "before. The product stands at the end of the path.",
            names=any_of(branch.name for branch in tree),
        ),
        _("A tree diagram. {paths}", paths=paragraph(*map(pen.describe, ways))),
        height=0.9 + len(ways) * max(0.5 if len(ways) <= 8 else 0.36, 0.2 * lines + 0.15),
        data=data,
    )


@dataclass(frozen=True)
class _Pen:
    """Writes and draws for a tree of so many `stages`, in `exact` fractions or in per cent."""

    stages: int
    exact: bool

    @property
    def size(self) -> int:
        return _TYPE[self.stages][0]

    def write(self, chance: Fraction | float) -> str:
        if self.exact:
            return str(chance)
        return numbers.with_percent_sign(numbers.significant(100 * chance, 4))

    def product(self, way: Sequence[Branch]) -> str:
        return self.write(prod(branch.chance for branch in way))

    def describe(self, way: Sequence[Branch]) -> str:
        factors = numbers.with_signs(" × ".join(self.write(branch.chance) for branch in way))
        chance = f"{factors} = {self.product(way)}" if len(way) > 1 else factors
        names = listed(branch.name for branch in way)
        return _("Path {names}: {chance}.", names=names, chance=chance)

    def lines(self, name: str) -> list[str]:
        """A word may be half as long again as a line before it is cut. Its type then shrinks."""
        letters, longest = _TYPE[self.stages][1], max(map(len, name.split()))
        return wrap(name, min(max(letters, longest), letters * 3 // 2))

    def fork(self, axes: Axes, fork: Sequence[Branch], stage: int, row: int) -> float:
        """Draws the fork whose first path has this `row`, and returns the height of its root."""
        heights = []
        for branch in fork:
            heights.append(self.fork(axes, branch.follow, stage + 1, row) if branch.follow else row)
            row += len(list(paths([branch])))
        root = (heights[0] + heights[-1]) / 2
        # Beyond the name at its root, a branch turns and then runs level under its chance.
        start, bend, middle = (
            (stage + 0.2, stage + 0.33, stage + 0.53) if stage else (0, 0.25, 0.48)
        )
        for branch, y in zip(fork, heights, strict=True):
            axes.plot([stage, start, bend, stage + 1], [root, root, y, y], color=GREY, lw=1.2)
            chance = self.write(branch.chance)
            axes.text(middle, y - 0.04, chance, ha="center", va="bottom", size=self.size - 1)
            self._name(axes, stage + 1, y, branch.name)
        return root

    def _name(self, axes: Axes, x: float, y: float, name: str) -> None:
        lines = self.lines(name)
        size = self.size * min(1, _TYPE[self.stages][1] / max(map(len, lines)))
        box = {"boxstyle": "round,pad=0.25", "fc": PALE, "ec": GREEN}
        axes.text(x, y, "\n".join(lines), CENTRED, size=size, bbox=box, parse_math=False)
