"""Drawing without putting back, for chapters 12 and 24."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from dicebook.classroom.problems.calculation import ways, worked
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, InParts, family
from dicebook.statistics.binomial import binomial
from dicebook.statistics.urns import hypergeometric
from dicebook.wording.sentences import N_, _, paragraph


class _Urn(NamedTuple):
    drawn: int
    good: int
    total: int

    def story(self, draw: Draw) -> str:
        return draw.sentence(
            N_(
                "An urn holds {total} balls, of which {good} are red. You draw {drawn} without "
                "putting any back, and X counts the red ones among them."
            ),
            N_(
                "In a class of {total} pupils, {good} play an instrument. Lots are drawn for a "
                "team of {drawn}, and X counts its members who play one."
            ),
            N_(
                "A drawer holds {total} batteries, of which {good} are flat. You take out {drawn} "
                "at random, and X counts the flat ones among them."
            ),
            N_(
                "A raffle has {total} tickets left, of which {good} win. You buy {drawn}, and X "
                "counts your winning tickets."
            ),
            total=self.total,
            good=self.good,
            drawn=self.drawn,
        )

    def exactly(self, wanted: int) -> Draft:
        drawn, good, total = self
        answer = hypergeometric(*self)[wanted]
        mistakes = {
            binomial(drawn, Fraction(good, total))[wanted]: _(
                "That would be right if each one were put back. Here the chance changes."
            )
        }
        if wanted:
            mistakes[answer / comb(drawn, wanted)] = _(
                "That is one path. The hits can come in other places too."
            )
            mistakes[Fraction(comb(good, wanted), comb(total, drawn))] = _(
                "Count the ways to choose the others too."
            )
        selections = ways(good, wanted), ways(total - good, drawn - wanted), ways(total, drawn)
        return Draft(
            _("What is the chance that X is exactly {wanted}?", wanted=wanted),
            [
                _(
                    "Every selection is equally likely. Multiply the ways to choose those that X "
                    "counts by the ways to choose the others, and divide by the number of all "
                    "selections. Each of the three is a binomial coefficient."
                ),
                worked("{} × {} ÷ {}", *selections, result=answer),
            ],
            answer,
            mistakes,
            {**self._asdict(), "wanted": wanted},
        )


@family(24, N_("Drawing from an urn"))
def urn(draw: Draw) -> Draft:
    drawn, total = draw.whole(4, 6), draw.whole(14, 30)
    filled = _Urn(drawn, draw.whole(5, total // 2), total)
    draft = filled.exactly(draw.whole(2, drawn - 1))
    return draft._replace(question=paragraph(filled.story(draw), draft.question))


@family(12, N_("Binomial or not?"))
def urn_tail(draw: Draw) -> InParts | None:
    drawn, total = draw.whole(3, 6), draw.whole(14, 30)
    filled = _Urn(drawn, draw.whole(3, total // 3), total)
    hits = hypergeometric(*filled)
    answer = hits.at_least(2)
    # A small difference of two rounded chances would have too few digits left.
    if answer < Fraction(1, 5):
        return None

    def follow(own: Sequence[Fraction]) -> Fraction | None:
        return 1 - own[0] - own[1] if min(own) > 0 and sum(own) < 1 else None

    tail = Draft(
        _("What is the chance that X is at least 2?"),
        [_("Take the complement."), worked("1 − {} − {}", hits[0], hits[1], result=answer)],
        answer,
        {
            1 - answer: _("That is the chance of the opposite."),
            1 - hits[0]: _("That is the chance of at least one."),
            hits[2]: _("That is the chance of exactly that many."),
        },
        follow=follow,
    )
    reason = _(
        "Nothing is put back, so the chance of a hit depends on the earlier draws. A binomial "
        "count needs independent trials."
    )
    none, one = filled.exactly(0), filled.exactly(1)
    return InParts(
        filled.story(draw),
        [
            none,
            one._replace(
                steps=[_("Count the selections in the same way."), one.steps[-1]], points=2
            ),
            tail,
            Draft(_("Explain in one sentence why X is not binomial."), [reason], None, {}),
        ],
        filled._asdict(),
    )
