import numpy as np
import pytest

from dicebook.support.arguments import checked_seed, one_of, several, whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted

BOXES = {"Fünfer": 5, "Große Straße": 40}


@pytest.mark.parametrize("value", [1000, 1e3, np.int16(1000)])
def test_whole_numbers_become_ints(value):
    number = whole_number(value, "trials", 1, 1000)
    assert (number, type(number)) == (1000, int)


@pytest.mark.parametrize("value", [0, 1001, 1.5, True, np.True_, "3", None, np.nan, np.inf])
def test_a_refusal_names_the_value_and_the_limit(value):
    with pytest.raises(ValueError, match="trials must be a whole number from 1 to 1,000") as error:
        whole_number(value, "trials", 1, 1000)
    assert repr(value) in str(error.value)


def test_steps():
    assert whole_number(350, "target", 50, 500, step=50) == 350
    with pytest.raises(ValueError, match="a multiple of 50"):
        whole_number(375, "target", 50, 500, step=50)


def test_yes_and_no_become_bools():
    assert yes_or_no(np.True_, "coach") is True
    assert yes_or_no(False, "coach") is False


@pytest.mark.parametrize("value", ["no", "False", "", None, 2, 0.5, [], [True]])
def test_nothing_else_counts_as_yes_or_no(value):
    with pytest.raises(Refusal, match="coach must be True or False"):
        yes_or_no(value, "coach")


@pytest.mark.parametrize("text", ["Anna", b"Anna"])
def test_text_is_not_taken_apart_as_a_list(text):
    with pytest.raises(Refusal, match="names must be a list"):
        several(text, "names")


def test_long_values_are_cut_short():
    assert quoted(10**5000) == "a huge number"
    assert len(quoted("x" * 5000)) < 50


def test_seeds():
    assert [checked_seed(seed) for seed in (None, 0, 2**64 - 1)] == [None, 0, 2**64 - 1]
    with pytest.raises(ValueError, match="not -1"):
        checked_seed(-1)


@pytest.mark.parametrize(("name", "value"), [("FUENFER", 5), (" grosse_strasse", 40)])
def test_names_in_any_spelling(name, value):
    assert one_of(name, BOXES, "box") == value


@pytest.mark.parametrize(
    ("name", "words"), [("funfer", "Did you mean 'Fünfer'"), (7, "Choose Fünfer or Große")]
)
def test_an_unknown_name_gets_advice(name, words):
    with pytest.raises(ValueError, match=f"box cannot be {name!r}. {words}"):
        one_of(name, BOXES, "box")
