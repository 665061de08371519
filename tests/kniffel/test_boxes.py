import pytest

from dicebook.kniffel import Box
from dicebook.language import use_language


@pytest.mark.parametrize("box", Box)
def test_a_box_answers_to_all_its_names(box):
    assert {Box(name) for name in (box.value, box.label, box.german, box.german.upper())} == {box}


@pytest.mark.parametrize(("language", "glossed"), [("en", 10), ("de", 0), ("ja", 0)])
def test_only_the_english_card_adds_german_names(language, glossed):
    use_language(language)
    glosses = [box.gloss for box in Box if box.gloss]
    use_language("en")
    assert len(glosses) == glossed


def test_other_spellings():
    assert Box("grosse strasse") is Box.LARGE_STRAIGHT
    assert Box("Fuenfer") is Box.FIVES
    assert Box("Yahtzee") is Box.KNIFFEL


def test_an_unknown_box_suggests_the_nearest():
    with pytest.raises(ValueError, match=r"'ful_hose'.*'full_house'"):
        Box("ful_hose")
