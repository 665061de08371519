from base64 import b64encode
from itertools import pairwise

import numpy as np
import pytest
from playing import play, text, view

from dicebook import activities
from dicebook.classroom import WOLF


def pasting(rows):
    return play(activities.FairnessTest(), "paste", {"throws": rows})


def as_file(rows):
    return {"name": "7b.csv", "size": len(rows), "content": b64encode(rows.encode()).decode()}


def ticked(test):
    return text(test, "[data-act=column][aria-pressed=true]").replace("✓", "")


def test_class_data_pasted_or_from_a_file_gives_the_same_result():
    rows = "Name;W1;W2;W3;W4;W5\n" + "Käthe;6;6;6;1;2\n" * 40
    pasted = play(activities.FairnessTest(), "paste", {"throws": rows})
    file = {"name": "a.csv", "size": 9, "content": b64encode(rows.encode("cp1252")).decode()}
    chosen = play(activities.FairnessTest(), "file", file)
    assert "40 throws of 5 dice. Faces: suspicious" in text(pasted)
    assert text(pasted, ".db-bars, dd") == text(chosen, ".db-bars, dd")


def test_the_headline_reports_patterns_that_fail_while_faces_pass():
    rows = "".join(f"{face}" * 5 + "\n" for face in range(1, 7)) * 10
    test = play(activities.FairnessTest(), "paste", {"throws": rows})
    assert text(test).endswith("Faces: nothing unusual. Patterns: suspicious.")


@pytest.mark.parametrize(
    ("action", "value", "words"),
    [
        ("paste", {"throws": "5\t2\n3\t7\n"}, "Row 2, column B"),
        ("file", as_file("5,2\n3,7"), "7b.csv: Row 2, column B"),
        ("file", {"name": "a.csv", "size": 10**9}, "a.csv: It is larger than"),
        ("counts", dict.fromkeys("123456", "many"), "Count of 1s"),
    ],
)
def test_bad_data_is_named_and_no_old_result_stays_under_it(action, value, words):
    test = play(activities.FairnessTest(), "sample")
    assert view(test).select(".db-bars")
    assert words in text(play(test, action, value), ".db-problem")
    assert not view(test).select(".db-bars")


def test_pressing_test_after_choosing_a_file_tests_that_file():
    test = play(activities.FairnessTest(), "file", as_file("5,2\n3,6"))
    assert "7b.csv: 2 throws of 2 dice" in text(play(test, "paste", {"throws": ""}))


def test_the_first_rows_show_what_is_read_and_a_tap_changes_a_column():
    test = pasting("Class 7b\nName,Die 1,Die 2,Die 3\n<b>Anna,3,5,1\nBen,6,6,2")
    assert (ticked(test), text(test, ".db-skipped th")) == ("B C D", "1 2")
    assert text(test, "tr:not(.db-skipped) td") == "<b>Anna 3 5 1 Ben 6 6 2"
    assert "2 throws of 2 dice" in text(play(test, "column", "1"))
    assert text(test, "tr:not(.db-skipped) .db-read") == "5 1 6 2"
    assert "Row 3, column A" in text(play(test, "column", "0"), ".db-problem")
    assert "2 throws of 2 dice" in text(play(test, "column", "0"))


def test_a_tap_on_a_row_skips_it_and_another_takes_that_back():
    test = pasting("Name,Die\n" + "Anna,3\n" * 9 + "Ben,7")
    assert "Row 11, column B" in test.problem
    for action, said in (("skip", "9 throws"), ("row", "Row 11, column B")):
        button = view(test).select("tbody button")[-1]
        assert (button["data-act"], button["data-value"]) == (action, "11")
        assert said in text(play(test, action, "11"))


def test_without_a_header_it_says_which_columns_are_the_dice():
    assert "columns B and C were taken" in text(pasting("Anna,3,5\nBen,6,2"))
    assert "were taken" not in text(pasting("Name,Red,Blue\nAnna,3,5\nBen,6,2"))


@pytest.mark.parametrize(
    ("rows", "question", "answer", "result"),
    [
        ("Table,Red,Blue\n2,3,5\n1,6,6", "Column A could", ["columns"], "2 throws of 2 dice"),
        ("Table,Red,Blue\n2,3,5\n1,6,6", "Column A could", ["column", 0], "2 throws of 3 dice"),
        ("Name,Die\nAnna,3\nBen,2\nTotal,5", "Row 4 says", ["skip", 4], "2 throws of 1 die"),
        ("1,2,3\n4,4,2", "Row 1 counts up", ["keep", 1], "2 throws of 3 dice"),
        ("1,2,3,4,5,6\n3,4,2,5,3,3", "throws, or counts", ["tally", 1], "a tally of 20 throws"),
    ],
)
def test_a_doubt_is_a_question_with_buttons(rows, question, answer, result):
    test = pasting(rows)
    assert question in text(test)
    assert not view(test).select(".db-bars, .db-problem")
    assert view(test).select(f"[data-act={answer[0]}]")
    assert result in text(play(test, *answer))


def test_counts_in_the_boxes_or_in_a_tally_give_the_same_result():
    counts = dict(zip("123456", map(str, WOLF["white"]), strict=True))
    typed = play(activities.FairnessTest(), "counts", counts)
    pasted = pasting("Face,Total\n" + "\n".join(map(",".join, counts.items())))
    assert text(typed, "dd") == text(pasted, "dd")
    assert text(typed, "dd").startswith("270.96 5 ")


def test_the_counting_lesson_s_tally_is_tested_by_pattern():
    rows = "All different,63\nOne pair,284\nTwo pairs,134\nThree alike,91\nFull house,16"
    assert "600 throws. Patterns: nothing unusual" in text(pasting(rows + "\nFour alike,12"))


def test_forty_throws_have_a_bar_for_all_different():
    test = pasting("12346\n" * 9 + "11256\n" * 19 + "33455\n" * 8 + "44426\n" * 4)
    assert "All different9 (expected 3.7)" in text(test, ".db-bar")
    assert text(test).endswith("Faces: nothing unusual. Patterns: suspicious.")


def test_the_shaded_share_of_the_curve_is_the_p_value():
    def area(points):
        return abs(sum((x - u) * (y + v) for (x, y), (u, v) in pairwise([*points, points[0]]))) / 2

    counts = dict(zip("123456", ["5", "8", "9", "10", "12", "16"], strict=True))
    chart = view(play(activities.FairnessTest(), "counts", counts)).svg
    tail, whole = (
        np.reshape(chart.select_one(kind)["d"].split()[1:], (-1, 2)).astype(float)
        for kind in (".db-solid", ".db-line")
    )
    assert area(tail) / area(whole) == pytest.approx(0.2206, abs=0.005)
    assert "22.1%" in chart["aria-label"]
