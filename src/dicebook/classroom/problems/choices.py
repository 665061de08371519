"""Parts that are answered by choosing a sentence."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

from dicebook.classroom.problems.calculation import Number, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft
from dicebook.wording.sentences import N_, _, paragraph, translate

T = TypeVar("T")


class Choices(Generic[T]):
    """Sentences in random order. A family knows each by its meaning, and never by its number."""

    def __init__(self, draw: Draw, sentences: Mapping[T, str]) -> None:
        self._meanings = draw.some(list(sentences), len(sentences))
        self._sentences = sentences

    def meaning(self, number: Fraction) -> T:
        return self._meanings[int(number) - 1]

    def part(
        self,
        question: str,
        steps: Sequence[str],
        right: T,
        hint: Callable[[T], str],
        points: int = 1,
        follow: Callable[[Sequence[Any]], T | None] | None = None,
    ) -> Draft:
        """`hint` is asked about each wrong meaning. `follow` gives a meaning too."""
        numbers = {meaning: number for number, meaning in enumerate(self._meanings, 1)}
        last = _(
            "Choose ({number}): {sentence}", number=numbers[right], sentence=self._sentences[right]
        )

        def followed(own: Sequence[Any]) -> int | None:
            due = follow(own) if follow else None
            return None if due is None else numbers[due]

        return Draft(
            question,
            [*steps, last],
            numbers[right],
            {number: hint(meaning) for meaning, number in numbers.items() if meaning != right},
            choices=[self._sentences[meaning] for meaning in numbers],
            points=points,
            follow=followed if follow else None,
        )


def conclusion(
    draw: Draw,
    doubt: str,
    rejects: bool,
    steps: Sequence[str],
    follow: Callable[[Sequence[Any]], bool | None],
    news: str = "",
) -> Draft:
    """The end of a test, after the `news` of its result. `doubt` is what the alternative says.

    Each decision comes with the right words, and with words that claim too much.
    """
    sentences = {
        (True, True): _(
            "Reject H₀. There is significant evidence for this: “{doubt}”.", doubt=doubt
        ),
        (True, False): _(
            "Reject H₀. The test has proved this for certain: “{doubt}”.", doubt=doubt
        ),
        (False, True): _(
            "Do not reject H₀. There is too little evidence for this: “{doubt}”.", doubt=doubt
        ),
        (False, False): _(
            "Do not reject H₀. The test has proved H₀, and rules this out: “{doubt}”.", doubt=doubt
        ),
    }

    def hint(meaning: tuple[bool, bool]) -> str:
        if meaning[0] != rejects:
            return _("Check again whether the result lies in the rejection region.")
        if rejects:
            return _("A test proves nothing for certain. A true H₀ is sometimes rejected too.")
        return _("Too little evidence against H₀ does not show that it is true.")

    return Choices(draw, sentences).part(
        paragraph(news, _("Which conclusion is right?")),
        steps,
        (rejects, True),
        hint,
        points=2,
        follow=lambda own: None if (due := follow(own)) is None else (due, True),
    )


def comparison(result: Number, critical: Number) -> str:
    """The step on which a conclusion rests."""
    message = (
        N_("Here {result} is below {critical}.")
        if result < critical
        else N_("Here {result} is above {critical}.")
    )
    return translate(message, result=written(result), critical=written(critical))
