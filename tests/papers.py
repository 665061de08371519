"""A class test with one of everything, and what a Word file holds."""

import io
import zipfile
from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

from dicebook import classroom
from dicebook.classroom.homework.paper import Paper
from dicebook.classroom.problems.problem import Part, in_parts

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
OWN_LINES = ["Is 1/2 + x² = <b>3</b> & </w:t>?", "", "  =1+1 {0}"]
TOPICS = ("exact_hits", "sample_size", "still_waiting", "odds_update")


def sheet(seed):
    """Worth 2 + 1 + 3 points, then 4, and then 1 for each topic."""
    first = replace(classroom.FAMILIES["two_dice"].problem(seed).parts[0], points=2)
    choice = Part("Which?", Fraction(2), "P(X ≥ 3) ≈ 0.12", choices=("Fewer.", "More, p > 1/6."))
    sentence = Part("Say why.", None, "By symmetry.", points=3)
    own = Part("\x07" + "\n".join(OWN_LINES), Fraction(7), "Take 3/4.", points=4)
    return [
        in_parts("Look.\n0: 0.4%\n1: ██ 99.6%", [first, choice, sentence], {"seed": seed}),
        in_parts("", [own], {}),
        *(classroom.FAMILIES[name].problem(seed) for name in TOPICS),
    ]


def class_test(**changes):
    grades = [("good", 9.5), ("<poor>", 0)]
    sheets = {"A": sheet(1), "B": sheet(2)}
    return Paper(sheets, "No. 123", "otter", "Test 1", True, True, 2, grades)._replace(**changes)


def parts_of(docx):
    with zipfile.ZipFile(io.BytesIO(docx)) as file:
        return {name: ElementTree.fromstring(file.read(name)) for name in file.namelist()}


def body_of(docx):
    return parts_of(docx)["word/document.xml"]
