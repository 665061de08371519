"""The question bank, read as Moodle's documentation and its importer say that Moodle reads it."""

import re
from fractions import Fraction
from html import unescape
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from dicebook import Refusal
from dicebook.classroom import FAMILIES, Homework
from dicebook.classroom.homework.moodle import question_bank
from dicebook.classroom.problems.families import VERSIONS
from dicebook.classroom.problems.problem import Part, in_parts

GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}", re.DOTALL)
IN_A_GAP = re.compile(r"%(\d+)%(.+?)(?<!\\)#(.*)", re.DOTALL)


def shown(html):
    return BeautifulSoup(html, "html.parser").text


def from_a_gap(text):
    return shown(re.sub(r"\\([#}])", r"\1", unescape(text)))


def boxes(question):
    """For each box its points, and its answers with their marks and their feedback."""
    if question.get("type") == "numerical":
        answers = [
            (
                answer.get("fraction"),
                f"{answer.findtext('text')}:{answer.findtext('tolerance')}",
                shown(answer.findtext("feedback/text")),
            )
            for answer in question.iter("answer")
        ]
        return [(int(question.findtext("defaultgrade")), answers)]
    assert question.get("type") == "cloze"
    return [
        (
            int(points),
            [tuple(map(from_a_gap, IN_A_GAP.fullmatch(a).groups())) for a in listed.split("~")],
        )
        for points, _kind, listed in GAP.findall(question.findtext("questiontext/text"))
    ]


def first_fit(answers, response):
    for mark, number, feedback in answers:
        value, tolerance = map(float, number.split(":"))
        if abs(response - value) <= tolerance:
            return mark, feedback
    return "0", ""


def exported(*problems):
    return ElementTree.fromstring(question_bank([], problems).encode())[1:]


def test_a_category_a_family_each_with_its_different_variants():
    text, families = Homework(range(1, 22), 1, "otter").moodle_xml(variants=4), VERSIONS[1]
    assert text.splitlines()[0] == '<?xml version="1.0" encoding="UTF-8"?>'
    quiz = ElementTree.fromstring(text.encode())
    assert quiz.tag == "quiz"
    assert [q.get("type") for q in quiz] == ["category", *["numerical"] * 4] * len(families)
    paths = [question.findtext("category/text") for question in quiz[::5]]
    assert paths == [f"$course$/Five Dice/Chapter {f.chapter:02}: {f.title}" for f in families]
    chapters = [path.partition(":")[0] for path in paths]
    assert chapters == sorted(chapters)
    for part in ("name", "questiontext"):
        assert len({q.findtext(f"{part}/text") for q in quiz} - {None}) == 4 * len(families)


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_each_part_has_its_points_its_answer_and_feedback_for_each_mistake(family):
    problems = [family.problem(seed) for seed in range(10)]
    for problem, question in zip(problems, exported(*problems), strict=True):
        checked = [part for part in problem.parts if part.answer is not None]
        for part, (points, answers) in zip(checked, boxes(question), strict=True):
            assert points == part.points
            (assert_marks_choices if part.choices else assert_marks_numbers)(part, answers)
        text = shown(GAP.sub("", question.findtext("questiontext/text")))
        asked = [problem.setting, *(part.question for part in problem.parts)]
        assert all(line in text for lines in asked for line in lines.splitlines())
        assert "full-width digits" in text
        assert ("no points here" in text) == (len(checked) < len(problem.parts))
        assert question.find(".//unit") is None
        solution = BeautifulSoup(question.findtext("generalfeedback/text"), "html.parser")
        assert [line.text for line in solution("p")] == problem.solution.splitlines()


def assert_marks_choices(part, answers):
    assert answers == [
        ("100", f"({n}) {choice}", "Correct!")
        if n == part.answer
        else ("0", f"({n}) {choice}", part.mistakes[n])
        for n, choice in enumerate(part.choices, 1)
    ]


def assert_marks_numbers(part, answers):
    """Three digits are right. Two digits and a percentage are told why they get no mark."""
    answer = float(part.answer)
    assert first_fit(answers, float(f"{answer:.{3 if part.tolerance else 12}g}"))[0] == "100"
    assert first_fit(answers, answer * 1.006)[0] == "0"
    for wrong, hint in part.mistakes.items():
        assert first_fit(answers, float(f"{float(wrong):.15g}")) == ("0", hint)
    if part.tolerance:
        mark, feedback = first_fit(answers, float(f"{answer:.2g}"))
        assert mark == "100" or "two digits" in feedback
    for digits in (2, 3) if 0 < answer < 1 else ():
        mark, feedback = first_fit(answers, float(f"{100 * answer:.{digits}g}"))
        assert mark == "0"
        assert "percentage" in feedback or feedback in part.mistakes.values()


def test_the_signs_of_a_gap_and_of_html_stay_text_in_it():
    odd = "X ~ B {1} #2 <b>'&amp;"
    part = Part("Which?", Fraction(2), "", {Fraction(1): odd}, choices=(odd, "=2"))
    [question] = exported(in_parts("", [part], {}))
    kept = odd.replace("~", "\N{TILDE OPERATOR}")
    assert boxes(question) == [(1, [("0", f"(1) {kept}", kept), ("100", "(2) =2", "Correct!")])]


def test_a_teacher_s_own_question_is_an_essay_or_keeps_even_a_tiny_answer():
    why = Part("Why {1:NUMERICAL:=1} <b>?", None, "", points=3)
    tiny = Part("How likely?", 1.5e-12, "", tolerance=Fraction(1, 200), points=2)
    essay, number = exported(in_parts("", [why], {}), in_parts("", [tiny], {}))
    assert (essay.get("type"), essay.findtext("defaultgrade")) == ("essay", "3")
    assert shown(essay.findtext("questiontext/text")) == why.question
    [(points, answers)] = boxes(number)
    assert (points, first_fit(answers, 1.5e-12)[0], first_fit(answers, 0)[0]) == (2, "100", "0")


def test_the_secret_word_chooses_the_variants():
    otter, again, beaver = (Homework([7], 1, s).moodle_xml(2) for s in ("otter", "Otter", "beaver"))
    assert otter == again != beaver
    with pytest.raises(Refusal, match="1 to 50"):
        Homework([7], 1, "otter").moodle_xml(51)
