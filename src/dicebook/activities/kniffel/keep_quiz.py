"""Pick a keep, see what it costs, then see how little one result says about it."""

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_place, read_whole
from dicebook.activities.play.tray import Tray
from dicebook.kniffel.boxes import DICE, Box
from dicebook.kniffel.scoring import score
from dicebook.kniffel.turn import keep_scores
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, grid, tag
from dicebook.throws import Cup, Throw, parse, spell
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph

PUZZLES = (
    (Box.CHANCE, "13446", 2),
    (Box.CHANCE, "13446", 1),
    (Box.LARGE_STRAIGHT, "12356", 2),
    (Box.THREE_OF_A_KIND, "11166", 2),
    (Box.FULL_HOUSE, "22225", 1),
    (Box.FOUR_OF_A_KIND, "11266", 2),
    (Box.SMALL_STRAIGHT, "11346", 1),
)
_KEEPS_SHOWN = 4


class KeepQuiz(Activity):
    """Last turns of a game, each with one box open. After the set puzzles come random ones."""

    title = N_("What would you keep?")

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(
            _("Tap the dice that you would hold, then check."), seed=checked_seed(seed)
        )
        self._cup = Cup(seed)
        self._throws = [parse(throw) for _box, throw, _rolls_left in PUZZLES]
        self._pose(0)

    def _pose(self, number: int) -> None:
        if number == len(self._throws):
            self._throws.append(parse(self._cup.roll(DICE)))
        self._number = number
        self._box, _throw, self._rolls_left = PUZZLES[number % len(PUZZLES)]
        self._tray = Tray(self._throws[number], rolls=())
        self._values: dict[Throw, float] = {}

    def settings(self) -> Settings:
        return {
            "puzzle": str(self._number % len(PUZZLES) + 1),
            "dice": "".join(map(str, self._tray.faces)),
        }

    def set_puzzle(self, number: str) -> None:
        self._turn_to(read_whole(number, _("A puzzle"), 1, len(PUZZLES)) - 1)

    def set_dice(self, faces: str) -> None:
        self._throws[self._number] = parse(faces, DICE)
        self._turn_to(self._number)

    def do_hold(self, place: object) -> None:
        self._tray, self._values = self._tray.toggled(read_place(place, DICE)), {}
        keep = self._tray.keep
        self.message = _("Holding {dice}.", dice=spell(keep)) if keep else _("Holding nothing.")

    def do_check(self, _value: object) -> None:
        values, keep = keep_scores(self._tray.faces, self._box, self._rolls_left), self._tray.keep
        self._values = {k: float(values[k]) for k in sorted(values, key=lambda k: -values[k])}
        cost = max(values.values()) - values[keep]
        self.message = paragraph(
            _("Your keep averages {mean} points.", mean=numbers.decimal(values[keep], 2)),
            _("The best gets {cost} more.", cost=numbers.decimal(cost, 2))
            if cost
            else _("Nothing is better!"),
        )

    def do_play(self, _value: object) -> None:
        self.do_check(None)
        mine, best = self._play_out(self._tray.keep), self._play_out(next(iter(self._values)))
        self.message = _(
            "This time your keep ended in {yours} for {your_points}, "
            "and the best keep in {best} for {best_points}.",
            yours=spell(mine),
            your_points=score(mine, self._box),
            best=spell(best),
            best_points=score(best, self._box),
        )

    def do_next(self, _value: object) -> None:
        self._turn_to(self._number + 1)

    def do_previous(self, _value: object) -> None:
        self._turn_to(max(self._number - 1, 0))

    def _turn_to(self, number: int) -> None:
        self._pose(number)
        self.message = _(
            "{dice}, for {box}. What would you hold?",
            dice=spell(self._tray.faces),
            box=self._box.label,
        )

    def _play_out(self, keep: Throw) -> Throw:
        for rolls_left in reversed(range(self._rolls_left)):
            throw = keep if len(keep) == DICE else parse(keep + self._cup.roll(DICE - len(keep)))
            if rolls_left:
                values = keep_scores(throw, self._box, rolls_left)
                keep = max(values, key=values.__getitem__)
        return throw

    def view(self) -> Content:
        tray, number = self._tray, self._number + 1
        lead = ngettext(
            "Only {box} is open. {count} roll left.",
            "Only {box} is open. {count} rolls left.",
            self._rolls_left,
            box=tag("b", self._box.label),
        )
        main = (_("Play it out"), "play") if self._values else (_("Check"), "check")
        if number <= len(PUZZLES):
            place = _("Puzzle {number} of {total}", number=number, total=len(PUZZLES))
        else:
            place = _("Puzzle {number}, with random dice", number=number)
        return [
            tag(
                "div.felt",
                tag("p.lead", lead),
                dice.pickable(tray.faces, "hold", tray.picked, _("held")),
                controls.row(controls.main_button(*main)),
            ),
            tag(
                "div.pager",
                controls.button(_("Back"), "previous", allowed=number > 1),
                tag("span", place),
                controls.button(_("Next"), "next"),
            ),
            self.status(),
            self._ranking() if self._values else None,
        ]

    def _ranking(self) -> Content:
        best, yours = max(self._values.values()), self._tray.keep

        def row(keep: Throw, value: float) -> tuple[str, ...]:
            name = dice.small(keep) if keep else _("nothing")
            marked = _("{keep} ← yours", keep=name) if keep == yours else name
            return marked, numbers.decimal(value, 2), numbers.decimal(best - value, 2)

        rows = (
            row(keep, value)
            for rank, (keep, value) in enumerate(self._values.items())
            if rank < _KEEPS_SHOWN or keep == yours
        )
        return grid((_("Keep"), _("Average"), _("Cost")), rows, _("The best keeps, in points"))
