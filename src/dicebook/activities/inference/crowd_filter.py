"""Bayes' rule as a sieve: of a crowd of players, keep those who match the evidence."""

from functools import cache

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity
from dicebook.activities.framework.link_code import Settings
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.inference.crowd_picture import show_crowd
from dicebook.chains.counting import matching_distribution
from dicebook.statistics.binomial import count_chances
from dicebook.support.markup import Content, big_numbers, tag
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.sentences import N_, _, ngettext, paragraph

_EVERYONE = 2000
_TURNS_A_GAME = 13
_CHEATS = range(51)
# With more, there may be nobody left in a crowd of this size.
_KNIFFELS = range(5)
_LAST_GAME = 10


class CrowdFilter(Activity):
    """2,000 players, of whom `cheats` in 100 (0 to 50) take a secret fourth roll.

    The reader keeps those who get just so many `kniffels` (0 to 4) in 13 turns.
    """

    title = N_("Who gets a result like hers?")

    def __init__(self, cheats: int = 5, kniffels: int = 3) -> None:
        self._earlier: tuple[int, ...] = ()
        self._filtered = False
        self._set(cheats, kniffels)
        super().__init__(self.message, cheats=self._cheats, kniffels=self._kniffels)

    def settings(self) -> Settings:
        return {"cheats": str(self._cheats), "kniffels": str(self._kniffels)}

    def do_cheats(self, cheats: object) -> None:
        self._set(cheats, self._kniffels)

    def do_kniffels(self, kniffels: object) -> None:
        self._set(self._cheats, kniffels)

    def _set(self, cheats: object, kniffels: object) -> None:
        self._cheats = read_whole(cheats, _("Cheats"), _CHEATS[0], _CHEATS[-1])
        self._kniffels = read_whole(kniffels, _("Kniffels"), _KNIFFELS[0], _KNIFFELS[-1])
        self.message = self._summary()

    def do_next(self, _value: object) -> None:
        """Filter the crowd, or make a new one in the proportions of those who are left."""
        if self._filtered:
            if len(self._earlier) + 1 == _LAST_GAME:
                raise Refusal(_("She has played her last game. Start again."))
            self._earlier += (self._kniffels,)
        self._filtered = not self._filtered
        self.message = self._summary()

    def do_reset(self, _value: object) -> None:
        self._earlier, self._filtered = (), False
        self.message = paragraph(_("Back at the start."), self._summary())

    def view(self) -> Content:
        left = self._left() if self._filtered else None
        picture = show_crowd(self._crowd(), left, len(self._earlier) + 1, self._kniffels)
        after = numbers.percent(self._share(*self._earlier, self._kniffels)) if left else "?"
        step = _("Watch another game") if left else _("Keep those like her")
        choices = {kniffels: kniffels for kniffels in _KNIFFELS}
        button = controls.row(controls.main_button(step, "next"))
        settings = [
            controls.segments(_("Her Kniffels in this game"), "kniffels", choices, self._kniffels),
            controls.slider(_("Cheats in 100, at the start"), "cheats", self._cheats, _CHEATS),
            big_numbers(
                {
                    _("cheats in the crowd"): numbers.percent(self._share(*self._earlier)),
                    _("cheats among those like her"): after,
                }
            ),
            controls.row(controls.button(_("Start again"), "reset")),
        ]
        return [
            tag("div.crowd-filter", button, picture, tag("div.settings", settings)),
            self.status(),
        ]

    def _share(self, *games: int) -> float:
        """The share of cheats among the players with these results, not rounded to people."""
        cheats, honest = float(self._cheats), 100.0 - self._cheats
        for kniffels in games:
            cheats *= _chances(4)[kniffels]
            honest *= _chances(3)[kniffels]
        return cheats / (cheats + honest)

    def _crowd(self) -> tuple[int, int]:
        cheats = round(_EVERYONE * self._share(*self._earlier))
        return cheats, _EVERYONE - cheats

    def _left(self) -> tuple[int, int]:
        cheats, honest = self._crowd()
        kniffels = self._kniffels
        return round(cheats * _chances(4)[kniffels]), round(honest * _chances(3)[kniffels])

    def _summary(self) -> str:
        if self._filtered:
            cheats, honest = self._left()
            return _(
                "{of_cheats} of cheats and {of_honest} of honest players get her result. Players "
                "left: {left}. Cheats among them: {cheats}.",
                of_cheats=numbers.percent(_chances(4)[self._kniffels]),
                of_honest=numbers.percent(_chances(3)[self._kniffels]),
                left=cheats + honest,
                cheats=cheats,
            )
        if self._earlier:
            share = numbers.percent(self._share(*self._earlier))
            crowd = _("A new crowd, mixed like those who were left: {share} cheat.", share=share)
        else:
            crowd = _(
                "Of {players} players, {cheats} cheat.", players=_EVERYONE, cheats=self._crowd()[0]
            )
        result = ngettext("She gets {count} Kniffel.", "She gets {count} Kniffels.", self._kniffels)
        return paragraph(crowd, result)


@cache
def _chances(rolls: int) -> list[float]:
    """The chance of each number of Kniffels in a game, with so many `rolls` a turn."""
    return count_chances(_TURNS_A_GAME, float(matching_distribution(rolls)[-1]))
