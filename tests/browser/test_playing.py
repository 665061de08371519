import io

import openpyxl
import pytest
from browsing import (
    KNIFFEL,
    TIME_STANDS_STILL,
    ZEHNTAUSEND,
    ZEHNTAUSEND_ADVISER,
    press,
    status,
    tap_in,
    type_into,
    unfold_rules,
)
from built_site import settle
from playwright.sync_api import expect

pytestmark = pytest.mark.returning


def pick_what_scores(game):
    dice = game.locator("[data-act=pick]").all()
    faces = [die.locator(".db-face").first.get_attribute("class")[-1] for die in dice]
    for die, face in zip(dice, faces, strict=True):
        if face in "15" or faces.count(face) >= 3:
            die.click()


def roll_until_something_scores(game):
    press(game, "[data-act=roll]")
    while game.locator(".db-spent").count():
        press(game, "[data-act=roll]")


def test_a_whole_coached_game_of_kniffel(visit):
    game = visit("book/decisions/16-perfect-game")
    for _ in range(13):
        for control in ("[data-act=roll]", "[data-act=hold]", "[data-act=roll]"):
            press(game, control)
        press(game, "[data-act=enter]:not([aria-disabled])")
    expect(game.locator(".db-winner")).to_be_visible()
    expect(game.locator(".db-coach li")).to_have_count(3)


def test_a_whole_game_of_zehntausend_under_house_rules(visit):
    game = visit(ZEHNTAUSEND)
    unfold_rules(game)
    type_into(game.locator("[name=target]"), "５００")
    while not game.locator(".db-winner").count():
        roll_until_something_scores(game)
        pick_what_scores(game)
        press(game, "[data-act=bank]")
        expect(game.locator("[data-lead]")).to_be_focused()
    assert 500 <= int(game.locator(".db-winner b").text_content().replace(",", "")) < 5000


def test_the_computer_plays_on_under_other_names(visit):
    game = visit(KNIFFEL)
    press(game, "summary")
    game.locator("[data-act=players]").select_option("computer")
    names = game.locator("[data-act=names]")
    expect(names).to_have_value("You, Computer")
    type_into(names, "Anna, Computer")
    for control in ("[data-act=roll]", "[data-value=chance]", "[data-act=roll]"):
        press(game, control)
    expect(game.locator("[data-act=hurry]")).to_be_visible()
    expect(game.locator(".db-seat.db-current")).to_contain_text("Anna")
    expect(game.locator(".db-filled")).to_have_count(1)


def test_a_typed_rule_is_in_force_whatever_is_pressed_next(visit):
    game = visit(ZEHNTAUSEND)
    unfold_rules(game)
    type_into(game.locator("[name=target]"), "3000")
    game.locator("[data-act=players]").focus()
    game.locator("[data-act=players]").select_option("3")
    expect(game.locator(".db-seat")).to_have_count(3)
    expect(game.locator(".db-aside")).to_contain_text("3,000")

    adviser = visit(ZEHNTAUSEND_ADVISER)
    unfold_rules(adviser)
    type_into(adviser.locator("[name=target]"), "3000")
    # Some browsers leave the focus in the field when a button is tapped.
    adviser.locator("[data-act=card]").dispatch_event("click")
    expect(adviser.locator(".db-printable")).to_contain_text("3,000")


def test_a_refused_rule_is_not_left_on_show_and_its_refusal_is(visit):
    adviser = visit(ZEHNTAUSEND_ADVISER)
    unfold_rules(adviser)
    type_into(adviser.locator("[name=target]"), "3025")
    press(adviser, "[data-act=card]")
    expect(adviser.locator(".db-problem")).to_contain_text("3025")
    expect(adviser.locator("[name=target]")).to_have_value("10,000")
    expect(adviser.locator(".db-printable")).to_have_count(0)


def test_the_keyboard_alone_plays_a_turn_and_keeps_its_place(tab, visit):
    game = visit(KNIFFEL)
    game.locator("[data-act=roll]").focus()
    for key in ("Enter", "Shift+Tab", "Space", "Tab", "Enter", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
        settle(tab)
    expect(game.locator(".db-filled")).to_have_attribute("data-value", "ones")
    expect(game.locator("[data-act=roll]")).to_be_focused()


@pytest.mark.parametrize("haste", ["three clicks", "a held key"])
def test_haste_spends_one_roll(tab, visit, haste):
    roll = visit(KNIFFEL).locator("[data-act=roll]")
    if haste == "three clicks":
        tab.evaluate(TIME_STANDS_STILL)
        roll.click(click_count=3, delay=30)
    else:
        roll.focus()
        for _ in range(4):
            tab.keyboard.down("Enter")
            settle(tab)
    settle(tab)
    assert "2" in roll.text_content()


@pytest.mark.parametrize("key", [None, "Enter"])
def test_a_run_of_quick_presses_spends_one_roll(tab, visit, key):
    roll = visit(KNIFFEL).locator("[data-act=roll]")
    roll.focus()
    tab.evaluate(TIME_STANDS_STILL)
    for _ in range(3):
        roll.press(key) if key else roll.click()
        settle(tab)
        tab.evaluate("window.now += 300")
    assert "2" in roll.text_content()


def test_focus_follows_the_next_move(visit):
    game = visit(KNIFFEL)
    for _ in range(3):
        press(game, "[data-act=roll]")
    expect(game.locator("[data-value=ones]")).to_be_focused()

    game = visit(ZEHNTAUSEND)
    roll_until_something_scores(game)
    expect(game.locator("[data-act=pick]").first).to_be_focused()

    adviser = visit(ZEHNTAUSEND_ADVISER)
    tap_in(adviser, "22346")
    expect(adviser.locator("[data-act=new]")).to_be_focused()


def test_a_verdict_clears_when_the_text_is_edited(tab, visit):
    visit("book/data/21-fair-dice")
    box = tab.locator("[data-activity=Answer]").first
    type_into(box.locator("input"), "4")
    tab.keyboard.press("Enter")
    expect(box.locator(".db-right")).to_be_visible()
    tab.keyboard.type("56")
    expect(box.locator(".db-right")).to_have_count(0)
    expect(box.locator("input")).to_have_value("456")


def test_a_tap_settles_a_column_of_class_data(visit):
    test = visit("book/data/21-fair-dice")
    test.locator("textarea").fill("Table,Red,Blue\n2,3,5\n1,6,6")
    press(test, "[type=submit]")
    expect(test.locator(".db-bars")).to_have_count(0)
    press(test, "[data-act=column][data-value='0']")
    expect(test.locator("[data-act=column][aria-pressed=true]")).to_have_count(3)
    expect(test.locator(".db-bars")).to_be_visible()


def test_a_double_tap_on_a_choice_follows_it_once_and_returns_to_the_keys(tab, visit):
    adviser = visit("book/table/kniffel-adviser")
    tap_in(adviser, "12346")
    press(adviser, "[data-key=others] summary")
    choice = adviser.locator("[data-act=follow]:not(:has(.db-small))").last
    choice.scroll_into_view_if_needed()
    box, address = choice.bounding_box(), tab.url
    tab.evaluate("addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1))")
    tab.evaluate(TIME_STANDS_STILL)
    for _ in range(2):
        tab.mouse.click(box["x"] + 40, box["y"] + 20)
        adviser.locator("[data-act=follow]").first.wait_for(state="detached")
    assert (tab.evaluate("window.clicks"), tab.url) == (1, address)
    expect(adviser.locator(".db-filled")).to_have_count(1)
    expect(adviser.locator("[data-act=add]").first).to_be_focused()
    for part in (".db-tray", ".db-keys", ".db-status"):
        expect(adviser.locator(part)).to_be_in_viewport(ratio=0.9)


def test_a_press_straight_after_typing_is_not_lost(visit):
    adviser = visit(ZEHNTAUSEND_ADVISER)
    tap_in(adviser, "11234")
    type_into(adviser.locator("[data-act=mine]"), "25")
    three = adviser.locator("[data-act=dice][data-value='3']")
    three.click(delay=200)
    expect(three).to_have_attribute("aria-pressed", "true")


def test_a_slider_survives_its_own_drag(tab, visit):
    activity = visit("book/chain/09-every-roll")
    slider = activity.locator("[data-act=sides]")
    slider.hover(position={"x": 20, "y": 15})
    box = slider.bounding_box()
    tab.mouse.down()
    for share in (0.3, 0.6, 1):
        tab.mouse.move(box["x"] + share * box["width"], box["y"] + 15)
        settle(tab)
    tab.mouse.up()
    expect(activity.locator(".db-slider b").last).to_have_text("20")


def test_dice_tumble_unless_motion_is_reduced(tab, visit):
    roller = visit("book/intro")
    press(roller, "[data-act=roll]")
    cube = roller.locator(".db-cube").first
    expect(cube).to_have_css("animation-name", "none")
    tab.emulate_media(reduced_motion="no-preference")
    expect(cube).to_have_css("animation-name", "db-tumble")


def test_long_work_lets_others_answer_and_can_be_stopped(tab, visit):
    test = visit("book/data/21-fair-dice")
    file = {"name": "big.csv", "mimeType": "text/csv", "buffer": b"1,2,3,4,5\n" * 900_000}
    test.locator("[type=file]").set_input_files(file)
    expect(test.locator("progress")).to_be_visible()
    box = tab.locator("[data-activity=Answer]").first
    box.locator("input").fill("4")
    box.locator("input").press("Enter")
    expect(box.locator(".db-right")).to_be_visible()
    press(test, "[data-act=stop]")
    expect(test.locator("progress, .db-bars")).to_have_count(0)


def test_a_workbook_is_read_in_the_browser(tab, visit, site):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for _ in range(12):
        book.active.append(["Anna", 1, 2, 3, 4, 6])
    book.save(content)
    test = visit("book/data/21-fair-dice")
    file = {"name": "class.xlsx", "mimeType": "application/zip", "buffer": content.getvalue()}
    test.locator("[type=file]").set_input_files(file)
    expect(status(test)).to_contain_text("class.xlsx: 12 ")
    expect(test.locator(".db-value").first).to_contain_text("12 ")
    assert all(url.startswith((site, "data:")) for url in tab.requests)
