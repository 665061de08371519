"""Add and subtract events, until every region of their Venn diagram is counted once."""

from itertools import groupby

from dicebook.activities.chance.overlap_puzzles import VENN_PUZZLES, Events, Puzzle, covers
from dicebook.activities.chance.venn import common_part
from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.support.arguments import chosen_word
from dicebook.support.markup import Content, tag
from dicebook.support.plot import data_table, glide, picture, shape, text
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import N_, _, all_of, listed, ngettext, paragraph, translate

_MINUS = "\N{MINUS SIGN}"
_PILE_HEIGHT = 18


class OverlapCounter(Activity):
    """Inclusion–exclusion by hand. The `puzzle` is "two_dice", "straight" or "three_dice"."""

    title = N_("Count every outcome once")

    def __init__(self, puzzle: str = "straight") -> None:
        self._moves = 0
        self.do_puzzle(puzzle)
        super().__init__(self.message, puzzle=self._name)

    def settings(self) -> Settings:
        return {"puzzle": self._name}

    def do_puzzle(self, name: object) -> None:
        self._name = chosen_word(name, VENN_PUZZLES, _("A puzzle"))
        self.do_reset(None)

    def do_reset(self, _value: object) -> None:
        self._signs = dict.fromkeys(self._puzzle.regions, 0) | {(0,): 1}
        self._moved: tuple[Events, int] | None = None
        self.message = _("A is added already. Go on until each region holds exactly one chip.")

    def do_add(self, place: object) -> None:
        self._toggle(place, 1)

    def do_subtract(self, place: object) -> None:
        self._toggle(place, -1)

    def do_step(self, _value: object) -> None:
        for events, sign in self._signs.items():
            if sign != (right := 1 if len(events) % 2 else -1):
                self._enter(events, right)
                return
        raise Refusal(_("Each region is counted once already. Try another puzzle."))

    @property
    def _puzzle(self) -> Puzzle:
        return VENN_PUZZLES[self._name]

    def _toggle(self, place: object, sign: int) -> None:
        events = list(self._signs)[read_whole(place, _("Event"), 0, len(self._signs) - 1)]
        self._enter(events, 0 if self._signs[events] == sign else sign)

    def _enter(self, events: Events, sign: int) -> None:
        self._moved, self._signs[events] = (events, sign - self._signs[events]), sign
        self._moves += 1
        move = {1: N_("Added {event}."), -1: N_("Subtracted {event}."), 0: N_("Left out {event}.")}
        self.message = paragraph(translate(move[sign], event=_formula(events)), self._verdict())

    def _times(self, region: Events) -> int:
        return sum(sign for events, sign in self._signs.items() if covers(events, region))

    def _total(self) -> int:
        return sum(sign * self._puzzle.size(events) for events, sign in self._signs.items())

    def _verdict(self) -> str:
        regions = self._puzzle.regions
        over = sum(size for region, size in regions.items() if self._times(region) > 1)
        under = sum(size for region, size in regions.items() if self._times(region) < 1)
        if not over and not under:
            return _("Solved: all {total} outcomes count once.", total=self._total())
        too_often = ngettext(
            "{count} outcome is counted too often.", "{count} outcomes are counted too often.", over
        )
        missing = ngettext("{count} outcome is missing.", "{count} outcomes are missing.", under)
        return paragraph(too_often if over else None, missing if under else None)

    def view(self) -> Content:
        puzzles = {name: translate(puzzle.label) for name, puzzle in VENN_PUZZLES.items()}
        terms = groupby(enumerate(self._signs), key=lambda term: len(term[1]))
        unsolved = any(self._times(region) != 1 for region in self._signs)
        return [
            controls.segments(_("Puzzle"), "puzzle", puzzles, self._name),
            tag("p.caption", translate(self._puzzle.question)),
            self._diagram(),
            tag("p.running-sum", self._sum()),
            tag("div", (tag("div.terms", (self._term(*t) for t in row)) for _size, row in terms)),
            tag("div" if unsolved or self.problem else "div.right", self.status()),
            controls.row(
                controls.main_button(_("Show me a step"), "step", allowed=unsolved),
                controls.button(_("Start again"), "reset"),
            ),
        ]

    def _sum(self) -> Content:
        terms = [
            f"{'+' if sign > 0 else _MINUS}\N{NO-BREAK SPACE}"
            + numbers.whole(self._puzzle.size(events))
            for events, sign in self._signs.items()
            if sign
        ]
        working = " ".join([*terms, "= "]).removeprefix("+") if len(terms) > 1 else None
        return [working, tag("b", self._total())]

    def _term(self, place: int, events: Events) -> Content:
        name, size, sign = _formula(events), self._puzzle.size(events), self._signs[events]
        add = _("Add {event}, of size {size}", event=name, size=size)
        subtract = _("Subtract {event}, of size {size}", event=name, size=size)
        buttons = (
            controls.button("+", "add", place, aria_pressed=sign > 0, aria_label=add),
            controls.button(_MINUS, "subtract", place, aria_pressed=sign < 0, aria_label=subtract),
        )
        label = tag("span", tag("b", name), " ", tag("small", size), aria_hidden=True)
        return tag("div.term", label, tag("div.segments", buttons))

    def _diagram(self) -> Content:
        puzzle, times = self._puzzle, {region: self._times(region) for region in self._signs}
        parts = [
            # Overlaps come later, and hide the parts of the circles that lie beneath them.
            (self._outline(f"region.{_shade(times[region])}", region) for region in times),
            (self._outline("line", (place,)) for place in range(len(puzzle.circles))),
            tag("g", self._last_move()),
            (text(translate(circle.name), *circle.name_at) for circle in puzzle.circles),
            (glide(*puzzle.spots[r], _pile(times[r], size)) for r, size in puzzle.regions.items()),
        ]
        venn = tag("g.venn", parts, data_key=self._name)
        table = data_table(
            _("The regions of the diagram."),
            (_("In just these events"), _("Outcomes"), _("Times counted")),
            ((all_of(_letters(r)), size, times[r]) for r, size in puzzle.regions.items()),
        )
        return picture(self._description(), puzzle.height, venn, table=table)

    def _description(self) -> str:
        regions = listed(
            _(
                "in just {events}: {size} outcomes with a count of {times}",
                events=all_of(_letters(region)),
                size=size,
                times=self._times(region),
            )
            for region, size in self._puzzle.regions.items()
        )
        names = listed(translate(circle.name) for circle in self._puzzle.circles)
        return _("Overlapping circles. {names}. Regions: {regions}.", names=names, regions=regions)

    def _last_move(self) -> Content:
        """The event of the last move, which is laid on the diagram or lifted off it."""
        if self._moved is None:
            return None
        events, change = self._moved
        return self._outline("laid" if change > 0 else "taken", events, data_key=self._moves)

    def _outline(self, kind: str, events: Events, **attributes: object) -> Content:
        centres = [self._puzzle.circles[place].centre for place in events]
        return common_part(kind, centres, **attributes)


def _letters(events: Events) -> list[str]:
    letters = pgettext("an event", "A"), pgettext("an event", "B"), pgettext("an event", "C")
    return [letters[place] for place in events]


def _formula(events: Events) -> str:
    return "\N{INTERSECTION}".join(_letters(events))


def _shade(times: int) -> str:
    return "uncounted" if times < 1 else "counted" if times == 1 else "overcounted"


def _pile(times: int, size: int) -> Content:
    """A chip for each time that a region is counted, or an empty ring for each that it owes."""
    kind = "ellipse.chip" if times > 0 else "ellipse.owed"
    rise = min(6.0, _PILE_HEIGHT / max(abs(times), 1))
    chips = (shape(kind, cy=-rise * level, rx=12, ry=5) for level in range(abs(times)))
    return [tag("g", chips), text([size, "×", tag("tspan", times)], 0, 18)]
