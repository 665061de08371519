"""Setting and marking homework takes the same time a student, however large the class."""

from measure import Run, measure

FROM_CHAPTERS = 'Homework(range(1, 22), 10, "otter", names)'
TOPICS = [
    *("bayes", "exact_hits", "urn", "histogram", "sigma_rules", "prediction_interval"),
    *("whole_test", "two_sided_test", "mean_interval", "chi_square_decision"),
]
IN_PARTS = f'Homework.of({TOPICS}, secret="otter", names=names, room=3)'
CODE = """
from dicebook.classroom import Homework
names = [f"Student {{n}}" for n in range({students})]
work = {homework}
work.sheets_html(), work.key_html(), work.sheets_docx(), work.key_docx()
def typed(problem, slips):
    answers = [part.answer for part in problem.parts]
    # A slip in the last part of every other problem, where nothing can follow from it.
    if slips:
        answers[-1] = next(iter(problem.parts[-1].mistakes), 0)
    return [f"{{float(answer):.6g}}" for answer in answers]
rows = (
    [name, *(cell for place, problem in enumerate(sheet) for cell in typed(problem, place % 2))]
    for name, sheet in work.all_sheets().items()
)
text = "\\n".join(map("\\t".join, rows))
# Marking comes on another day, and so makes the sheets again.
marks = {homework}.mark_text(text)
marks.xlsx()
sheet = work.sheet(names[0])
due = sum(part.points for problem in sheet for part in problem.parts)
due -= sum(p.parts[-1].points for p in sheet[1::2])
result = [float(sum(map(marks.points, marks))), due * len(names)]
"""


def set_and_mark(homework: str, students: int) -> Run:
    run = measure(CODE.format(homework=homework, students=students))
    points, due = run.result
    assert points == due
    return run


def main() -> None:
    runs = {students: set_and_mark(FROM_CHAPTERS, students) for students in (100, 300, 1000)}
    unit = runs[100].seconds / 100
    for students, run in runs.items():
        print(
            f"{students:5,} students, 10 problems: {run.seconds:5.2f} s, "
            f"{run.megabytes:3.0f} MB, time a student {run.seconds / students / unit:.2f} times "
            "the smallest class's"
        )
    run = set_and_mark(IN_PARTS, 300)
    print(
        f"  300 students, 10 problems, most in parts: {run.seconds:5.2f} s, {run.megabytes:3.0f} MB"
    )


if __name__ == "__main__":
    main()
