"""A simulated year of Kniffel, for a reader who has no games yet."""

from collections.abc import Mapping
from datetime import date, timedelta
from random import Random

from dicebook.activities.finished.entry import KNIFFEL
from dicebook.activities.finished.paper import from_totals
from dicebook.activities.framework.activity import Memo
from dicebook.wording.sentences import _

_FIRST_SUNDAY, _PERFECT, _LUCK = date(2025, 1, 5), 246, 40
_MEAN_LOSSES = (12, 20, 32)


def simulated_year() -> Mapping[str, Memo]:
    """Luck is drawn from a bell curve and each loss from a gamma curve. No dice are played."""
    random, names, games = Random(1), (_("Anna"), _("Ben"), _("Grandma")), {}
    for week in sorted(random.sample(range(52), 30)):
        losses = [random.gammavariate(6, mean / 6) for mean in reversed(_MEAN_LOSSES)]
        scores = [round(random.gauss(_PERFECT - loss, _LUCK)) for loss in losses]
        day = _FIRST_SUNDAY + timedelta(weeks=week)
        game = from_totals(KNIFFEL, "basic", day, dict(zip(names, scores, strict=True)))
        games[str(week)] = {**game, "added": week, "losses": losses, "perfect": _PERFECT}
    return games
