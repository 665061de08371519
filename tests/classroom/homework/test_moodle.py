"""The question bank, read as Moodle's documentation says that Moodle reads it."""

from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from dicebook import Refusal
from dicebook.classroom import FAMILIES, Homework
from dicebook.classroom.homework.moodle import question_bank


def first_fit(question, response):
    for answer in question.iter("answer"):
        if abs(response - float(answer.findtext("text"))) <= float(answer.findtext("tolerance")):
            feedback = BeautifulSoup(answer.findtext("feedback/text"), "html.parser").text
            return answer.get("fraction"), feedback
    return None


def test_a_category_a_family_each_with_its_different_variants():
    text = Homework(range(1, 22), 1, "otter").moodle_xml(variants=4)
    assert text.splitlines()[0] == '<?xml version="1.0" encoding="UTF-8"?>'
    quiz = ElementTree.fromstring(text.encode())
    assert quiz.tag == "quiz"
    assert [q.get("type") for q in quiz] == ["category", *["numerical"] * 4] * len(FAMILIES)
    paths = [question.findtext("category/text") for question in quiz[::5]]
    assert paths == [
        f"$course$/Five Dice/Chapter {f.chapter:02}: {f.title}" for f in FAMILIES.values()
    ]
    chapters = [path.partition(":")[0] for path in paths]
    assert chapters == sorted(chapters)
    for part in ("name", "questiontext"):
        assert len({q.findtext(f"{part}/text") for q in quiz} - {None}) == 4 * len(FAMILIES)


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_three_digits_are_right_and_each_mistake_gets_its_feedback(family):
    problems = [family.problem(seed) for seed in range(20)]
    _category, *questions = ElementTree.fromstring(question_bank([(family, problems)]).encode())
    for problem, question in zip(problems, questions, strict=True):
        digits = 3 if problem.tolerance else 12
        assert first_fit(question, float(f"{float(problem.answer):.{digits}g}"))[0] == "100"
        assert (first_fit(question, float(problem.answer) * 1.006) or "0")[0] == "0"
        for wrong, hint in problem.mistakes.items():
            assert first_fit(question, float(wrong)) == ("0", hint)
        solution = BeautifulSoup(question.findtext("generalfeedback/text"), "html.parser")
        assert [line.text for line in solution("p")] == problem.solution.splitlines()


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_two_digits_and_a_percentage_are_told_why_they_get_no_mark(family):
    problems = [family.problem(seed) for seed in range(10)]
    _category, *questions = ElementTree.fromstring(question_bank([(family, problems)]).encode())
    for problem, question in zip(problems, questions, strict=True):
        assert "full-width digits" in question.findtext("questiontext/text")
        assert question.find(".//unit") is None
        answer = float(problem.answer)
        if problem.tolerance:
            mark, feedback = first_fit(question, float(f"{answer:.2g}"))
            assert mark == "100" or "two digits" in feedback
        for digits in (2, 3) if 0 < answer < 1 else ():
            mark, feedback = first_fit(question, float(f"{100 * answer:.{digits}g}"))
            assert mark == "0"
            assert "percentage" in feedback or feedback in problem.mistakes.values()


def test_the_secret_word_chooses_the_variants():
    otter, again, beaver = (Homework([7], 1, s).moodle_xml(2) for s in ("otter", "Otter", "beaver"))
    assert otter == again != beaver
    with pytest.raises(Refusal, match="1 to 50"):
        Homework([7], 1, "otter").moodle_xml(51)
