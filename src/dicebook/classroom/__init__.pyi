from dicebook.answers.checks import checks
from dicebook.answers.formulas import check_formula
from dicebook.answers.verdict import Verdict, check_answer
from dicebook.classroom.homework.homework import Homework
from dicebook.classroom.homework.marks import Marks
from dicebook.classroom.problems.families import FAMILIES
from dicebook.classroom.problems.family import Family
from dicebook.classroom.problems.problem import Problem
from dicebook.spreadsheets.dice import MAX_THROWS
from dicebook.spreadsheets.sources import (
    MAX_BYTES,
    counts_from_text,
    read_counts,
    read_throws,
    sample_throws,
    throws_from_bytes,
    throws_from_text,
)
from dicebook.spreadsheets.wolf import WOLF
from dicebook.statistics.binomial import binomial
from dicebook.statistics.chi_squared import chi_square, chi_square_density, chi_square_tail
from dicebook.statistics.fairness import Comparison, compare_counts, compare_faces, compare_patterns
from dicebook.statistics.intervals import confidence_interval
from dicebook.statistics.significance import BinomialTest
from dicebook.statistics.simulation import detection_chance, simulate_p_value, simulate_statistics
from dicebook.statistics.two_way import TwoWayTable

__all__ = [
    "FAMILIES",
    "MAX_BYTES",
    "MAX_THROWS",
    "WOLF",
    "BinomialTest",
    "Comparison",
    "Family",
    "Homework",
    "Marks",
    "Problem",
    "TwoWayTable",
    "Verdict",
    "binomial",
    "check_answer",
    "check_formula",
    "checks",
    "chi_square",
    "chi_square_density",
    "chi_square_tail",
    "compare_counts",
    "compare_faces",
    "compare_patterns",
    "confidence_interval",
    "counts_from_text",
    "detection_chance",
    "read_counts",
    "read_throws",
    "sample_throws",
    "simulate_p_value",
    "simulate_statistics",
    "throws_from_bytes",
    "throws_from_text",
]
