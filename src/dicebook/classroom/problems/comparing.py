"""A decision between two choices, asked so that no rule of thumb gives the answer."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.classroom.problems.calculation import worked
from dicebook.classroom.problems.family import Draft
from dicebook.wording.sentences import _, paragraph


def lead_of_best(best_play: Draft, story: str, chances: Sequence[Fraction]) -> Draft:
    """From a draft that asks for the larger of two `chances`, one that asks for their difference.

    Of two choices, "always take the first" is right about every other time. The difference needs
    both to be worked out.
    """
    worse, better = sorted(chances)
    asked = _("By how much is the better choice ahead? Give the difference of the two chances.")
    return Draft(
        paragraph(story, asked),
        [*best_play.steps, worked("{} − {}", better, worse, result=better - worse)],
        better - worse,
        dict.fromkeys(chances, _("That is the chance with one choice. Compare it with the other.")),
        best_play.given,
    )
