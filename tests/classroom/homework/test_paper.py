"""The sheets and the key, as HTML and as Word files."""

import io
import re
import zipfile
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from papers import OWN_LINES, M, W, body_of, class_test, parts_of, sheet

from dicebook.classroom.documents import docx
from dicebook.classroom.documents.blocks import Run
from dicebook.classroom.homework import paper, word
from dicebook.classroom.problems.problem import in_parts
from dicebook.language import translations
from dicebook.wording.catalogue import translated_by

PUPILS = {"is_by_group": False, "sheets": {"Anna": sheet(1), "Ben": sheet(2)}}
# The children that are used here, in the order of ECMA-376. Word opens no other.
ORDER = {
    "body": "p|tbl sectPr",
    "p": "pPr r|oMath|oMathPara",
    "r": "rPr t|tab",
    "pPr": "pStyle keepNext keepLines pageBreakBefore widowControl numPr pBdr tabs spacing ind "
    "outlineLvl",
    "rPr": "nor rStyle rFonts b i color sz lang",
    "numPr": "ilvl numId",
    "sectPr": "pgSz pgMar",
    "tbl": "tblPr tblGrid tr",
    "tblPr": "tblStyle tblW tblBorders tblLayout tblCellMar tblLook",
    "tblBorders": "top left bottom right insideH insideV",
    "tblCellMar": "left right",
    "tr": "trPr tc",
    "trPr": "cantSplit trHeight",
    "tc": "tcPr p",
    "styles": "docDefaults style",
    "docDefaults": "rPrDefault pPrDefault",
    "style": "name basedOn qFormat pPr rPr tblPr tcPr tblStylePr",
    "numbering": "abstractNum num",
    "abstractNum": "multiLevelType lvl",
    "lvl": "start numFmt lvlText lvlJc pPr rPr",
    "num": "abstractNumId lvlOverride",
    "settings": "compat mathPr",
    "mathPr": "mathFont dispDef defJc",
    "oMathPara": "oMathParaPr oMath",
    "f": "fPr num den",
    "d": "dPr e",
    "dPr": "begChr endChr",
    "rad": "radPr deg e",
    "sSup": "e sup",
    "sSub": "e sub",
    "sPre": "sub sup e",
}
IN_ANY_ORDER = {f"{M}{name}" for name in ("oMath", "e", "num", "den", "sub", "sup")}


def pages(html):
    return BeautifulSoup(html, "html.parser").select(".db-page")


def texts(part, selector):
    return [found.text for found in part.select(selector)]


def test_a_group_s_sheet_has_its_name_line_points_choices_and_room_and_no_answer():
    first, second = pages(paper.students_sheets(class_test()))
    assert texts(first, ".db-title, .db-student, .db-fields span, .db-word") == [
        *("Test 1", "Group A", "Name", "Class", "Date"),
        "Points: ______ of 14",
    ]
    assert texts(second, ".db-student") == ["Group B"]
    parts = first.li.select(".db-passage")
    assert [texts(part, ".db-part > span") for part in parts] == [
        ["(2 points)", "(a)"],
        ["(1 point)", "(b)"],
        ["(3 points)", "(c)"],
    ]
    assert [len(part.select(".db-line")) for part in parts] == [4, 0, 6]
    assert texts(first, ".db-choice") == ["☐(1) Fewer.", "☐(2) More, p > 1/6."]
    assert texts(first, ".db-figure") == ["0: 0.4%", "1: ██ 99.6%"]
    assert not re.search("otter|symmetry|Take|good", first.text)


def test_a_pupil_s_sheet_says_which_answer_goes_where():
    anna, _ben = pages(paper.students_sheets(class_test(**PUPILS, has_points=False, room=0)))
    assert "in this order: 1a, 1b, 1c, 2, 3, 4, 5, 6." in anna.text
    assert texts(anna, ".db-blank")[:3] == ["Answer 1a", "Answer 1b", "Answer"]
    assert len(anna.select(".db-line")) == 2  # for the sentence
    assert not anna.select(".db-fields, .db-aside, .db-word")


def test_the_key_works_every_group_through_and_only_the_first_pupil():
    test = class_test()
    answers, *worked = pages(paper.teachers_key(test))
    assert texts(answers, "td") == ["good", "9.5", "<poor>", "0"]
    assert texts(answers, ".db-key span")[1:4] == ["1. (b) (2)", "1. (c) Judged by hand", "2. 7"]
    for page, problems in zip(worked, test.sheets.values(), strict=True):
        parts = [part for problem in problems for part in problem.parts]
        assert "own earlier answer" in page.text
        for part, shown in zip(parts, page.select(".db-passage"), strict=True):
            assert texts(shown, ".db-worked") == part.solution.splitlines()
            [result] = texts(shown, ".db-result")
            assert result.startswith(f"({part.points} point")
            assert part.answer_text in result
    assert len(pages(paper.teachers_key(class_test(**PUPILS)))) == 2


def test_the_room_for_a_part_ends_at_about_a_page():
    heavy = in_parts("", [replace(sheet(1)[1].parts[0], points=100)], {})
    [page] = pages(paper.students_sheets(class_test(sheets={"A": [heavy]})))
    assert len(page.select(".db-line")) == paper.MAX_LINES


@pytest.mark.parametrize("changes", [{}, PUPILS])
def test_a_word_file_says_what_the_html_does(monkeypatch, changes):
    monkeypatch.setattr(docx, "with_formulas", lambda line: [Run(line)])
    test = class_test(**changes)
    for html, file in ((paper.students_sheets, word.sheets), (paper.teachers_key, word.key)):
        shown, body = pages(html(test)), body_of(file(test))
        for aside in (aside for page in shown for aside in page.select(".db-aside")):
            aside.parent.append(aside)  # it floats, and so comes first
        said = "".join(page.text for page in shown)
        assert "".join("".join(body.itertext()).split()) == "".join(said.split())
        assert len(list(body.iter(f"{W}pageBreakBefore"))) == len(shown) - 1


def test_a_teacher_s_words_stay_text():
    name = "<w:p>\x00 & " + "Wolfeschlegelstein" * 5
    test = class_test(sheets={name: [sheet(1)[1]] * 30}, title="1/2 <i>\x1b", has_points=False)
    for file in (word.sheets(test), word.key(test)):
        body = body_of(file)
        lines = ["".join(line.itertext()) for line in body.iter(f"{W}p")]
        assert lines[0] == "1/2 <i>"
        assert name.replace("\x00", "") in lines
        assert "\n".join(lines).count("\n".join(OWN_LINES)) == 30
        assert not list(body.iter(f"{M}oMath"))
    [page] = pages(paper.students_sheets(test))
    assert texts(page.li, ".db-question") == OWN_LINES


@pytest.mark.parametrize(("language", "code"), [("en", "en-GB"), ("de", "de-DE"), ("ja", "ja-JP")])
def test_a_word_file_keeps_to_the_schema_and_has_its_styles_and_language(language, code):
    with translated_by(translations(language)):
        files = [parts_of(write(class_test())) for write in (word.sheets, word.key)]
    for parts in files:
        body, styles = parts["word/document.xml"], parts["word/styles.xml"]
        assert styles.find(f".//{W}lang").get(f"{W}val") == code
        for element in (e for name in parts if name.endswith(".xml") for e in parts[name].iter()):
            names = [child.tag.partition("}")[2] for child in element]
            if (
                element.tag.startswith((W, M))
                and element.tag not in IN_ANY_ORDER
                and len({*names}) > 1
            ):
                order = ORDER[element.tag.partition("}")[2]].split()
                pattern = "".join(f"(({one}) )*" for one in order)
                assert re.fullmatch(pattern, " ".join(names) + " "), element.tag

        def named(*tags, body=body):
            return {one.get(f"{W}val") for tag in tags for one in body.iter(f"{W}{tag}")}

        assert named("pStyle", "rStyle", "tblStyle") <= {one.get(f"{W}styleId") for one in styles}
        lists = {one.get(f"{W}numId") for one in parts["word/numbering.xml"].findall(f"{W}num")}
        assert named("numId") == lists == {"1", "2"}


def test_the_same_paper_gives_the_same_bytes_at_any_time():
    file = word.key(class_test())
    assert file == word.key(class_test()) != word.key(class_test(secret="seal"))
    assert {entry.date_time[0] for entry in zipfile.ZipFile(io.BytesIO(file)).infolist()} == {1980}
