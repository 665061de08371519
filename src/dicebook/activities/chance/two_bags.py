"""A bag that empties as dice are drawn, beside one into which each die goes back."""

from random import Random

from dicebook.activities.chance.bag_picture import DICE, Bag, show_bags
from dicebook.activities.framework import controls
from dicebook.activities.framework.experiment import Experiment, batch_buttons
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.support.arguments import checked_seed
from dicebook.support.markup import Content, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph

_RED, _DRAWS = range(1, DICE), range(2, DICE + 1)


class TwoBags(Experiment):
    """Two bags of ten dice, of which 1 to 9 are `red`. A round makes 2 to 10 `draws` from each.

    One bag gets each die back before the next draw, and the other does not.
    """

    title = N_("Draw from two bags")

    def __init__(self, red: int = 4, draws: int = 3, seed: int | None = None) -> None:
        self._random, self._draws_made = Random(seed := checked_seed(seed)), 0
        self._fill(red, draws)
        super().__init__(self.message, red=self._red, draws=self._draws, seed=seed)

    def settings(self) -> Settings:
        return {"red": str(self._red), "draws": str(self._draws)}

    def do_red(self, red: object) -> None:
        self._fill(red, self._draws)

    def do_draws(self, draws: object) -> None:
        self._fill(self._red, draws)

    def do_draw(self, rounds: object) -> None:
        """A batch is of whole rounds, but a single step draws just one die from each bag."""
        self.start_batch(rounds, _("Rounds"))
        if self.due > 1:
            return
        self.due = 0
        self._draw()
        bag = self._bags[-1]
        self.message = paragraph(
            _("The bag that empties gave a red die.")
            if bag.is_red(bag.drawn[-1])
            else _("The bag that empties gave a white die."),
            _("The round is over, and is counted in the columns.")
            if bag.is_done
            else _(
                "Its chance of red is now {now}. The other bag stays at {start}.",
                now=bag.share_in_words,
                start=self._bags[0].share_in_words,
            ),
        )

    def _fill(self, red: object, draws: object) -> None:
        self._red = read_whole(red, _("Red dice"), _RED[0], _RED[-1])
        self._draws = read_whole(draws, _("Draws in a round"), _DRAWS[0], _DRAWS[-1])
        self._bags = [Bag(self._red, self._draws, puts_back) for puts_back in (True, False)]
        self.due = 0
        self.message = _("The two bags start alike. Draw a die from each, and see what is left.")

    def _draw(self) -> None:
        self._draws_made += 1
        for bag in self._bags:
            bag.draw(self._random)

    def trial(self) -> None:
        self._draw()
        while not self._bags[0].is_done:
            self._draw()

    def summary(self) -> str:
        back, out = (numbers.percent(bag.shares_by_draw[1], 1) for bag in self._bags)
        return paragraph(
            ngettext("{count} round so far.", "{count} rounds so far.", self._bags[0].rounds),
            _(
                "The second die was red in {back} of them with the first put back, and in {out} "
                "with it kept out.",
                back=back,
                out=out,
            ),
        )

    def view(self) -> Content:
        settings = tag(
            "div.settings",
            self.status(),
            controls.slider(_("Red dice"), "red", self._red, _RED),
            controls.slider(_("Draws in a round"), "draws", self._draws, _DRAWS),
        )
        # While a batch runs, the dice would only flicker.
        picture = show_bags(self._bags, None if self.due else self._draws_made)
        return [
            tag("div.two-bags", batch_buttons(_("Draw a die"), "draw"), picture, settings),
            self.progress(_("Drawing")),
        ]
