import numpy as np
import pytest

from dicebook import figures


def test_simpson_lines():
    [axes] = figures.simpson_lines().figure().axes
    ann, ben = (line.get_xydata() for line in axes.lines)
    assert ann == pytest.approx(np.array([(0, 30), (20, 37), (100, 65)]))
    assert ben == pytest.approx(np.array([(0, 25), (80, 53), (100, 60)]))


def test_jensen_chord():
    [axes] = figures.jensen_chord().figure().axes
    curve, chord, on_chord, on_curve = (line.get_xydata() for line in axes.lines)
    assert np.vstack([curve, chord, on_curve]).prod(axis=1) == pytest.approx(1)
    assert on_chord[0] == pytest.approx(chord.mean(axis=0))
    assert on_curve[0] == pytest.approx([on_chord[0, 0], 6])


def test_best_line():
    [axes] = figures.best_line().figure().axes
    [discs], (line, forecasts) = axes.collections, axes.lines
    (first, last), areas = np.array(discs.get_offsets()).T, discs.get_sizes()
    means = [np.average(last, weights=areas * (first == face)) for face in range(1, 7)]
    assert forecasts.get_ydata() == pytest.approx(means) == [3.5, 3.5, 3.5, 4, 5, 6]
    fitted = np.polyfit(first, last, 1, w=areas**0.5)
    assert line.get_ydata() == pytest.approx(np.polyval(fitted, range(1, 7)))
