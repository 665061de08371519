"""Setting and printing homework."""

import json
import os
import subprocess
import sys
import zlib

import pytest
from bs4 import BeautifulSoup
from built_site import ROOT

from dicebook import Refusal
from dicebook.classroom import Homework
from dicebook.classroom.problems.families import VERSIONS

CHOICES = {"chapters": [4, 5], "problems": 8, "secret": "otter"}


def numbers_of(problem):
    """What a sheet on paper holds a later release to. Its wording may be mended."""
    answers = (f"{float(part.answer):.8g}" for part in problem.parts if part.answer is not None)
    return f"{dict(problem.given)} {' '.join(answers)}"


def fingerprints(version):
    sheets = {
        f"{chapters} {problems} {secret} {name}": [
            repr(work := Homework(chapters, problems, secret, version=version))[-4:-1],
            *map(numbers_of, work.sheet(name)),
        ]
        for chapters, problems, secret, name in [
            ([4, 5], 8, "otter", "Anna"),
            ([6, 20], 5, "Größe 7", "Jürgen Groß-O’Brien"),
            ([9], 6, "かわうそ", "山田　ﾊﾅｺ"),
            (range(1, 22), 30, "x", "B"),
        ]
    }
    families = {
        family.name: zlib.crc32(str([numbers_of(family.problem(n)) for n in range(200)]).encode())
        for family in VERSIONS[version]
        if family.name not in {older.name for older in VERSIONS.get(version - 1, ())}
    }
    return {"sheets": sheets, "families": families}


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS)
def test_a_version_s_sheets_never_change(version):
    recorded = ROOT / "tests" / "homework-versions" / f"{version}.json"
    assert fingerprints(version) == json.loads(recorded.read_text("utf-8"))


def test_another_process_makes_the_same_sheet():
    code = (
        f"from dicebook.classroom import Homework; print(ascii(Homework(**{CHOICES}).sheet('A')))"
    )
    found = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert found.strip() == ascii(Homework(**CHOICES).sheet("A"))


def test_spelling_and_the_class_list_change_nothing_and_every_real_choice_does():
    sheet = Homework(**CHOICES).sheet("Anna Groß")
    assert Homework((5, 4, 4), 8, " OTTER", ["Ben"]).sheet("ａｎｎａ\u00a0 GROSS\u200b") == sheet
    for change in ({"chapters": [4]}, {"problems": 9}, {"secret": "otters"}):
        other = Homework(**CHOICES | change)
        assert other.sheet("Anna Groß")[0] != sheet[0]
        assert repr(other)[-4:] != repr(Homework(**CHOICES))[-4:]


def test_a_class_gets_the_same_topics_with_different_numbers():
    work = Homework(**CHOICES, names=[f"Student {n}" for n in range(30)])
    sheets = work.all_sheets().values()
    assert len({tuple(problem.answer for problem in sheet) for sheet in sheets}) == 30
    assert len({tuple(tuple(problem.given) for problem in sheet) for sheet in sheets}) == 1
    assert sorted(family.chapter for family in work.families) == [4] * 4 + [5] * 4


@pytest.mark.parametrize("chapter", range(1, 22))
def test_the_longest_sheet_on_one_chapter_repeats_no_problem(chapter):
    work = Homework([chapter], 30, "otter")
    assert len({problem.question for problem in work.sheet("Anna")}) == 30
    due = range(1, 6) if chapter == 6 else [chapter]
    assert set(work.families) == {family for family in VERSIONS[1] if family.chapter in due}


@pytest.mark.parametrize(
    "pasted",
    [
        "Anna Berg\nBen",
        "Name\r\n\r\n Anna   Berg \r\nBen\r\n",
        "Anna Berg, Ben,",
        "Anna Berg、Ben",
        "1. Anna Berg\n2) Ben",
        "First name\tSurname\nAnna\tBerg\nBen\t",
        "姓\t名\nAnna\tBerg\nBen",
    ],
)
def test_a_class_list_as_it_is_pasted(pasted):
    assert Homework(**CHOICES, names=pasted).names == ("Anna Berg", "Ben")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"chapters": []}, "at least one chapter"),
        ({"chapters": [28]}, "1 to 27"),
        ({"chapters": [4, 22], "version": 1}, "no problems on chapter 22"),
        ({"problems": 31}, "1 to 30"),
        ({"secret": " - "}, "secret word"),
        ({"version": max(VERSIONS) + 1}, "version"),
        ({"names": ["Anna", "anna "]}, "count as the same name"),
        ({"names": ["?"]}, "A name has"),
        ({"names": map(str, range(1001))}, "at most 1,000"),
    ],
)
def test_refusals(change, cause):
    with pytest.raises(Refusal, match=cause):
        Homework(**CHOICES | change)


def test_the_sheets_hold_no_answers_or_secret_and_the_key_holds_every_answer():
    work = Homework(**CHOICES, names=["<b>Anna</b> & co", "Ben"])
    sheets, key = (BeautifulSoup(h, "html.parser") for h in (work.sheets_html(), work.key_html()))
    for name, page, row in zip(
        work.names, sheets.select(".db-page"), key.select(".db-key"), strict=True
    ):
        assert page.p.text == row.b.text == name
        assert "version 1" in page.text
        for problem, item, answer in zip(work.sheet(name), page("li"), row("span"), strict=True):
            assert item.text == problem.question.replace("\n", "") + "Answer"
            assert answer.text.endswith(problem.answer_text)
    assert "otter" not in str(sheets)
    assert "Secret word: otter" in key.text
    with pytest.raises(Refusal, match="names first"):
        Homework(**CHOICES).key_html()
