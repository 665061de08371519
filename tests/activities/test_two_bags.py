import pytest
from playing import play, text, view
from scipy import stats

from dicebook import Refusal
from dicebook.activities import TwoBags


def columns(bags):
    """Each bag's chances and shares: for red at each draw, and then for each number of red dice."""
    rows = view(bags).select("[data-key=data] tbody tr")
    cells = ([float(cell.text.strip("%<>")) / 100 for cell in row.select("td")] for row in rows)
    return list(zip(*cells, strict=True))


@pytest.mark.parametrize(("red", "draws"), [(4, 3), (1, 2), (9, 10)])
def test_the_chances_are_exact_and_the_rounds_come_close(red, draws):
    bags = play(TwoBags(red, draws, seed=1), "draw", 2000)
    back, back_shares, out, out_shares = columns(bags)
    by_draw, counts = [red / 10] * draws, range(draws + 1)
    assert back == pytest.approx([*by_draw, *stats.binom.pmf(counts, draws, red / 10)], abs=6e-4)
    assert out == pytest.approx([*by_draw, *stats.hypergeom.pmf(counts, 10, red, draws)], abs=6e-4)
    assert back_shares == pytest.approx(back, abs=0.04)
    assert out_shares == pytest.approx(out, abs=0.04)
    assert text(bags).startswith("2,000 rounds")


def test_one_bag_empties_die_by_die_and_the_other_never_does():
    bags = TwoBags(4, 10, seed=1)
    for drawn in range(1, 11):
        back, out = view(play(bags, "draw", 1)).select(".db-panel-of-bag")
        assert len(back.select(":scope > .db-red")) == 4
        assert not back.select(":scope > .db-gone")
        assert len(out.select(":scope > .db-gone")) == len(out.select(".db-drawn > *")) == drawn
        left = len(out.select(":scope > .db-red"))
        assert left + len(out.select(".db-drawn .db-red")) == 4
        assert (f"now {left}/{10 - drawn}." if drawn < 10 else "round is over") in text(bags)
    assert columns(bags)[3][10 + 4] == 1
    assert len(view(play(bags, "draw", 1)).select(".db-drawn > *")) == 2


def test_new_settings_start_afresh_and_wrong_ones_change_nothing():
    bags = play(TwoBags(seed=1), "draw", 100)
    before = columns(bags)
    for action, value in (("red", 0), ("red", 10), ("draws", 11), ("draw", "x")):
        assert play(bags, action, value).problem
        assert columns(bags) == before
    assert not any(columns(play(bags, "red", 5))[1])
    with pytest.raises(Refusal, match="Draws in a round"):
        TwoBags(draws=1)
