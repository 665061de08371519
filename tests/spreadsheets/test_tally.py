import pytest

from dicebook import Refusal
from dicebook.classroom import WOLF, compare_counts, counts_from_text, throws_from_text
from dicebook.throws import Pattern

COUNTS = {1: 3, 2: 4, 3: 0, 4: 12, 5: 3, 6: 8}


def down(header, *columns):
    rows = zip(range(1, 7), *columns, strict=True)
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def test_wolf_s_own_counts():
    text = down("Face, Total", WOLF["white"])
    assert round(compare_counts(counts_from_text(text)).statistic) == 271
    with pytest.raises(Refusal, match="This is a tally"):
        throws_from_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "3 4 0 12 3 8",
        "3\n4\n0\n12\n3\n8",
        "３，４，０，１２，３，８",
        down("Our tally\n\nFace,Count", COUNTS.values()) + "Total,30",
        down("目,度数,相対度数", COUNTS.values(), [0.1] * 6),
        down("Face,Anna,Ben,Total", [1, 1, 0, 5, 1, 4], [2, 3, 0, 7, 2, 4], COUNTS.values()),
        "Augenzahl;1;2;3;4;5;6;Summe\nAnzahl;3;4;0;12;3;8;30",
        "Name,1,2,3,4,5,6\nAnna,1,1,0,5,1,4\nBen,2,3,0,7,2,4\nTotal,3,4,0,12,3,8",
        "Sixes,8\nFives,3\nFours,12\nTwos,4\nOnes,3",
    ],
)
def test_layouts_give_the_same_counts(text):
    assert counts_from_text(text) == COUNTS


def test_throws_are_counted_by_face():
    assert counts_from_text("33355\n12466") == {1: 1, 2: 1, 3: 3, 4: 1, 5: 2, 6: 2}


def test_patterns_a_row_a_pupil():
    text = "Name,All different,One pair,Two pairs\nAnna,2,9,5\nBen,1,12,4"
    found = {Pattern.ALL_DIFFERENT: 3, Pattern.ONE_PAIR: 21, Pattern.TWO_PAIRS: 9}
    assert counts_from_text(text) == dict.fromkeys(Pattern, 0) | found


def test_two_dice_side_by_side_are_not_added_up_unasked():
    text = down("Face,White,Red", WOLF["white"], WOLF["red"])
    with pytest.raises(Refusal, match="Which of the columns B and C"):
        counts_from_text(text)
    assert tuple(counts_from_text(text, "C").values()) == WOLF["red"]


def test_six_small_numbers_are_asked_about():
    with pytest.raises(Refusal, match="throws, or counts"):
        counts_from_text("3,4,2,5,3,3")
    assert counts_from_text("3,4,2,5,3,3", tally=True)[4] == 5
    assert counts_from_text("3,4,2,5,3,3", tally=False)[4] == 1


def test_seven_numbered_rows_are_no_tally():
    text = "Kid,Age,Dice\n" + "".join(f"{number},12,33355\n" for number in range(1, 8))
    assert throws_from_text(text) == [(3, 3, 3, 5, 5)] * 7


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (down("Face,Count", [3, 4, "", 12, 3, 8]), "Row 4, column B is empty"),
        (down("Face,Count", [""] * 6), "Row 2, column B is empty"),
        (down("Face,Count,Expected", [""] * 6, [100] * 6), "Row 2, column B is empty"),
        (down("Face,Count,Percent", ["|||"] * 6, range(11, 17)), "Row 2, column B holds"),
        (down("Face,Expected", [100] * 6), "Which of the columns B"),
        (down("Face,Total", [3, "", "", "", "", 8]), "Row 3, column B is empty"),
        (down("Face,Count", ["|||"] * 6), "Row 2, column B holds"),
        ("Face,Count\n#REF!,3\n2,4\n3,0\n4,12\n5,3\n6,8", "Row 2, column A holds '#REF!'"),
        ("Count,Face\n3,1\n4,2\n0,x\n12,4\n3,5\n8,6", "Row 4, column B holds 'x'. Expected a face"),
        (down("Face,Count", [3, 4, 1.5, 12, 3, 8]), "Row 4, column B holds '1.5'"),
        ("Name,1,2,3,4,5,6\nA,1,1,0,5,1,4\nB,2,3,0,7,2,4\nAll,3,4,0,12,3,8", "Row 4 is the sum"),
    ],
)
def test_what_is_wrong_is_named(text, words):
    with pytest.raises(Refusal, match=words):
        counts_from_text(text)


SEEN = [88, 112, 95, 101, 79, 125]
ACROSS = "Face,1,2,3,4,5,6\n{},88,112,95,101,79,125\n"


@pytest.mark.parametrize(
    "text",
    [
        ACROSS.format("Observed") + "Theoretical" + ",100" * 6,
        ACROSS.format("absolute Häufigkeit") + "erwartete Häufigkeit" + ",100" * 6,
        ACROSS.format("Count") + "Percentage,15,19,16,17,13,21",
        ACROSS.format("7b") + "Expected" + ",100" * 6,
        ACROSS.format("Total"),
        down("Face,Frequency,Cumulative frequency", SEEN, [88, 200, 295, 396, 475, 600]),
        down("Augenzahl,Deine Strichliste,Klasse", [3, 4, 0, 5, 3, 5], SEEN),
        down("Face,Tally,Frequency", ["|||"] * 6, SEEN),
        down("Throws,600\nFace,Count", SEEN) + "Total,600",
    ],
)
def test_what_is_worked_out_from_the_counts_is_not_added(text):
    assert list(counts_from_text(text).values()) == SEEN


@pytest.mark.parametrize(
    ("text", "question", "settling"),
    [
        (down("Face,Frequency,Total throws", SEEN, [600] * 6), "B and C", {"columns": "B"}),
        (
            down("Score,Frequency,Total", SEEN, [88, 224, 285, 404, 395, 750]),
            'columns="B"',
            {"columns": "B"},
        ),
        (ACROSS.format("Count") + "Last year,9,8,7,9,8,7", "Row 3 may not", {"skip_rows": [3]}),
        (ACROSS.format("Ours") + "Model" + ",100" * 6, "Row 3 may not", {"skip_rows": [3]}),
        (ACROSS.format("Ours") + "Of 100,15,19,16,17,13,21", "Row 3 may not", {"skip_rows": [3]}),
        (ACROSS.format("Anna") + "Total,90,112,95,101,79,125", "Row 3 may not", {"skip_rows": [3]}),
        (ACROSS.format("Ours") + "Pips,88,224,285,404,395,750", "Row 3 may", {"skip_rows": [3]}),
        (down("Face,Count", SEEN) + "Total,610", "which make 600", {"skip_rows": [8]}),
    ],
)
def test_a_line_with_no_reason_to_be_added_is_asked_about(text, question, settling):
    with pytest.raises(Refusal, match=question):
        counts_from_text(text)
    assert list(counts_from_text(text, **settling).values()) == SEEN


def test_a_row_in_doubt_can_be_added():
    text = ACROSS.format("Count") + "Ben,1,1,1,1,1,2"
    assert counts_from_text(text, keep_rows=[3])[6] == 127


@pytest.mark.parametrize("total", ["", "Total,14,14,17,13,15,17"])
def test_kai_sum_is_a_pupil(total):
    text = "Name,1,2,3,4,5,6\nIda Berg,3,5,4,6,7,5\nKai Sum,6,4,5,5,4,6\nUdo Falk,5,5,8,2,4,6\n"
    assert list(counts_from_text(text + total).values()) == [14, 14, 17, 13, 15, 17]


PUPILS = "Name,1,2,3,4,5,6\nAnna,3,5,2,4,6,10\nBen,6,4,5,7,3,5\n"


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (PUPILS + "All,10,9,7,11,9,15", 4),
        (PUPILS + "Alle,9,9,7,11,9,15\nCem,4,4,8,5,5,4", 4),
        (PUPILS + "A,9,9,7,11,9,15\nCem,4,4,8,5,5,4\nDora,5,6,3,4,7,5\nB,9,10,11,9,12,9", 4),
        (PUPILS + "Highest,6,5,5,7,6,10", 4),
        ("Würfe,1,2,3,4,5,6\n30,2,5,4,6,5,8\n60,5,8,9,10,12,16", 2),
        ("Face,1,2,3,4,5,6\nPrediction,9,11,10,12,10,8\nResult,5,8,9,10,12,16", 2),
    ],
)
def test_subtotals_running_counts_and_rows_of_another_size_are_asked_about(text, row):
    with pytest.raises(Refusal, match=f"Row {row} "):
        counts_from_text(text)


def test_circled_digits_are_faces():
    assert counts_from_text(PUPILS.replace("1,2,3,4,5,6", "①,②,③,④,⑤,⑥")) == counts_from_text(
        PUPILS
    )
