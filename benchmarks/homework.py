"""Setting and marking homework takes the same time a student, however large the class."""

from measure import Run, measure

PROBLEMS = 10
CODE = """
from dicebook.classroom import Homework
work = Homework(range(1, 22), {problems}, "otter", [f"Student {{n}}" for n in range({students})])
work.sheets_html(), work.key_html()
def typed(problem, slips):
    return f"{{float(next(iter(problem.mistakes)) if slips else problem.answer):.6g}}"
rows = (
    [name, *(typed(problem, place % 2) for place, problem in enumerate(sheet))]
    for name, sheet in work.all_sheets().items()
)
text = "\\n".join(map("\\t".join, rows))
# Marking comes on another day, and so makes the sheets again.
marks = Homework(work.chapters, work.problems, "otter", work.names).mark_text(text)
marks.xlsx()
result = sum(map(marks.score, marks))
"""


def set_and_mark(students: int) -> Run:
    run = measure(CODE.format(problems=PROBLEMS, students=students))
    assert run.result == students * PROBLEMS // 2
    return run


def main() -> None:
    runs = {students: set_and_mark(students) for students in (100, 300, 1000)}
    unit = runs[100].seconds / 100
    for students, run in runs.items():
        print(
            f"{students:5,} students, {PROBLEMS} problems: {run.seconds:5.2f} s, "
            f"{run.megabytes:3.0f} MB, time a student {run.seconds / students / unit:.2f} times "
            "the smallest class's"
        )


if __name__ == "__main__":
    main()
