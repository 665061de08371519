"""The strategy race's pictures show the turns that were played."""

import re
from math import sqrt

import pytest
from bs4 import BeautifulSoup
from playing import play, text, view

from dicebook import activities
from dicebook.activities.kniffel.race_pictures import Run, finish_line, funnels, lane
from dicebook.support.markup import join


def drawn(content):
    return BeautifulSoup(join(content), "html.parser")


def steps(picture, kind):
    found = re.findall(r"M (\d+) (\d+) h ?(\d+)", picture.select(kind)[-1]["d"])
    return [tuple(map(int, step)) for step in found]


@pytest.mark.parametrize(
    ("turns", "rows", "lit"),
    [
        (3, 4, [1]),
        (100, 4, [1, 7, 100]),
        (101, 8, [1, 7, 100]),
        (10_000, 40, [1, 7, 100, 9999]),
        (10_007, 40, [93, 9992, 10_000]),
    ],
)
def test_the_wall_has_a_tile_a_turn_and_lights_the_kniffels(turns, rows, lit):
    wall = drawn(lane(Run(turns, [1, 7, 100, 9999, 10_007]), 0, 10))
    assert sum(length for _, _, length in steps(wall, ".db-tiles")) == min(turns, 10_000)
    assert [rows * column + row + 1 for column, row, _ in steps(wall, ".db-lit")] == lit


def test_the_finish_line_stays_ahead():
    assert list(map(finish_line, (0, 10, 11, 21, 460, 501))) == [10, 10, 20, 50, 500, 1000]


def test_the_runners_and_the_lights_agree_with_the_status():
    race = play(play(activities.StrategyRace(seed=1), "play", 100), "play", 2000)
    hits = re.findall(r"(?:nothing|sixes|most) (\d+)", text(race))
    assert text(race, ".db-glide text").split() == hits
    assert [str(len(steps(lane, ".db-lit"))) for lane in view(race).select(".db-lane")] == hits


def test_the_first_view_shows_what_each_strategy_keeps():
    lanes = view(activities.StrategyRace()).select(".db-lane")
    assert [len(lane.select(".db-kept .db-cube")) for lane in lanes] == [0, 1, 3]


def test_a_share_ends_at_its_value_and_a_funnel_is_four_standard_errors_wide():
    runs = {name: Run(10_000, range(20, 10_001, 20)) for name in "abc"}
    chart = drawn(funnels(runs, dict.fromkeys("abc", 0.05)))
    end = [float(n) for n in chart.select(".db-heavy")[-1]["d"].split()[-2:]]
    outline = [float(n) for n in chart.select_one(".db-faint")["d"].split()[1:]]
    right, top, _, bottom = outline[len(outline) // 2 - 2 :][:4]
    per_share = 250 / 0.1
    assert end == pytest.approx([right, (top + bottom) / 2], abs=0.1)
    assert (bottom - top) / per_share == pytest.approx(4 * sqrt(0.05 * 0.95 / 10_000), rel=0.01)


def test_the_funnels_lead_to_the_exact_chances():
    race = play(activities.StrategyRace(), "picture", "shares")
    chances = re.findall(r"heading for ([\d.]+)%", view(race).svg["aria-label"])
    assert chances == ["0.23", "1.33", "4.60"]
