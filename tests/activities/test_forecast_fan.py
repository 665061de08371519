import re
from itertools import product

import numpy as np
import pytest
from playing import play, text, view
from scipy import stats

from dicebook.activities import ForecastFan

HITS = np.indices([6] * 6).reshape(6, -1)
CHANCES = stats.binom.pmf(HITS, 5, 91 / 216).prod(axis=0)
each_game = pytest.mark.parametrize(("first", "bonus"), list(product(("ones", "sixes"), (0, 1))))


def fan_of(first, bonus):
    fan = ForecastFan(seed=1)
    fan.set_up({"first": first, "bonus": str(bonus)})
    return fan


def faces_from(first):
    return np.arange(1, 7) if first == "ones" else np.arange(6, 0, -1)


def scores_of(first, bonus):
    """Of all 6⁶ cards."""
    totals = faces_from(first) @ HITS
    return totals + 35 * bonus * (totals >= 63)


def column(fan, place):
    rows = view(fan).select("[data-key=data] tbody tr")
    return [float(row.select("td")[place].text.strip("%")) for row in rows]


@each_game
def test_the_decided_shares_are_those_of_all_cards(first, bonus):
    scores, variances = scores_of(first, bonus), []
    for turns in range(7):
        chances = CHANCES.reshape(6**turns, -1)
        forecasts = np.average(scores.reshape(chances.shape), axis=1, weights=chances)
        variances += [chances.sum(axis=1) @ (forecasts - CHANCES @ scores) ** 2]
    shares = 100 * np.array(variances) / variances[-1]
    assert column(play(fan_of(first, bonus), "play", 100), 2) == pytest.approx(shares, abs=0.051)


def test_the_share_that_the_reader_guesses_shows_only_after_its_turn():
    fan = ForecastFan(seed=1)
    for _turn in range(3):
        assert "15%" not in str(view(fan))
        assert "15.4%" not in str(view(fan))
        play(fan, "play", 1)
    assert "15%" in str(view(fan))


@each_game
def test_each_turn_shows_the_mean_and_spread_of_the_cards_that_are_still_possible(first, bonus):
    fan, scores, chances = fan_of(first, bonus), scores_of(first, bonus), CHANCES
    for face, hits in zip(faces_from(first), HITS, strict=True):
        points = int(re.search(r": (\d+)\.", text(play(fan, "play", 1)))[1])
        chances = chances * (face * hits == points)
        mean = np.average(scores, weights=chances)
        spread = np.average((scores - mean) ** 2, weights=chances) ** 0.5
        assert list(map(float, text(fan, "dd").split())) == pytest.approx([mean, spread], abs=0.051)
        assert text(fan).endswith(f"to {mean:.1f}.")


def test_the_average_forecast_stays_level_until_the_game_is_changed():
    fan = play(fan_of("sixes", 1), "play", 3000)
    assert column(fan, 1) == pytest.approx([CHANCES @ scores_of("sixes", 1)] * 7, abs=1)
    assert play(fan, "first", "twos").problem
    assert len(view(fan).select(".db-earlier")) == 100
    assert not view(play(fan, "bonus")).select(".db-earlier, .db-average")
