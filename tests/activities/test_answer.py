"""Answer boxes that take a choice or a formula, and the checks of a coding exercise."""

import pytest
from playing import play, text, view

from dicebook import Refusal, activities
from dicebook.classroom import checks
from website.browser.host import revive

CHOICES = {"Add <b>": "They overlap.", "Multiply": "They are independent.", "7": "Too many."}


def on_the_site(box):
    return revive("Answer", view(box)["data-arguments"])


def test_each_choice_gets_its_reason_and_shows_as_text():
    box = on_the_site(activities.Answer("What now?", "Multiply", choices=CHOICES))
    assert not any(reason in view(box).text for reason in CHOICES.values())
    for place, (choice, reason) in enumerate(CHOICES.items()):
        assert play(box, "choose", str(place)).correct == (choice == "Multiply")
        assert text(box, "[aria-pressed=true]") == choice
        assert text(box).endswith(reason)


def test_the_answer_must_be_among_the_choices():
    with pytest.raises(Refusal, match="one of the choices"):
        activities.Answer("What now?", "Divide", choices=CHOICES)


def test_a_formula_box_names_its_letters_and_knows_its_mistakes():
    box = on_the_site(activities.Answer("Mean", "n*p", {"n/p": "That is a wait."}, letters="np"))
    assert view(box).input["placeholder"] == "a formula in n and p"
    play(box, "check", {"answer": "n:p"})
    assert text(box, ".db-wrong") == "Read as n/p. That is a wait."
    assert play(box, "check", {"answer": "pn"}).correct


def test_a_box_on_the_site_keeps_its_bound_and_knows_a_count_from_a_mean():
    least = on_the_site(activities.Answer("Donors", 42, bound="at least"))
    assert text(play(least, "check", {"answer": "n > 41"})) == "Read as 42. Correct!"
    assert not play(least, "check", {"answer": "41.99"}).correct
    assert play(on_the_site(activities.Answer("Mean", 42.0)), "check", {"answer": "41.99"}).correct


def test_code_that_is_not_written_yet_lets_the_notebook_go_on(capsys):
    with checks():
        raise NotImplementedError
    assert capsys.readouterr().out.startswith("Not written yet.")


def test_wrong_code_fails_its_checks(capsys):
    with pytest.raises(AssertionError), checks():
        assert 6**5 == 7777
    assert capsys.readouterr().out == ""
