from fractions import Fraction

from pseudo_locale import catalogue

from dicebook.wording import numbers
from dicebook.wording.catalogue import translated_by


def written():
    return [
        numbers.whole(-1_296_000),
        numbers.decimal(Fraction(24587, 20), 2),
        numbers.decimal(7.625, 1, signed=True),
        numbers.decimal(-0.001, 2),
        numbers.significant(11.0901, 4),
        numbers.percent(0.046, 1),
    ]


def test_in_english():
    assert written() == ["−1,296,000", "1,229.35", "+7.6", "0.00", "11.09", "4.6%"]


def test_the_catalogue_gives_the_marks():
    with translated_by(catalogue()):
        assert written() == ["−1’296’000", "1’229·35", "+7·6", "0·00", "11·09", "4·6‰"]


def test_a_number_in_full_has_no_exponent():
    full = map(numbers.in_full, (9.645e-05, -1.5e16, Fraction(2469, 2), -0.0))
    assert list(full) == ["0.00009645", "−15,000,000,000,000,000", "1,234.5", "0"]


def test_a_percentage_never_rounds_to_certainty():
    chances = [0, 1e-9, 1 / 1296, 0.046, 0.5, 0.9996, 1 - 1e-9, 1]
    expected = ["0%", "<0.001%", "0.077%", "4.60%", "50.0%", "99.96%", ">99.99%", "100%"]
    assert list(map(numbers.percent, chances)) == expected
