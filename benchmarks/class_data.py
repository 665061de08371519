"""Reading a class's throws takes linear time: the time a row stays level as files grow."""

from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
from measure import Run, measure

from dicebook.classroom import MAX_THROWS
from dicebook.throws import Cup

SETUP = "import charset_normalizer, openpyxl; from dicebook.classroom import read_throws"
READ = """
try:
    result = len(read_throws({path!r}))
except ValueError:
    result = None
"""


def write(path: Path, throws: int) -> None:
    cup = Cup(1)
    rows = ([f"Pupil {i // 20 + 1}", *cup.roll(5)] for i in range(throws))
    if path.suffix == ".csv":
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        return
    book = openpyxl.Workbook(write_only=True)
    worksheet = book.create_sheet()
    for row in rows:
        worksheet.append(row)
    book.save(path)


def read(suffix: str, throws: int) -> Run:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"class.{suffix}")
        write(path, throws)
        run = measure(READ.format(path=str(path)), SETUP)
    assert run.result == (throws if throws <= MAX_THROWS else None)
    return run


def main() -> None:
    for suffix, sizes in (("csv", (10_000, 100_000, MAX_THROWS)), ("xlsx", (5000, 50_000))):
        runs = {size: read(suffix, size) for size in sizes}
        unit = runs[sizes[0]].seconds / sizes[0]
        for size, run in runs.items():
            print(
                f"{suffix:4} {size:>9,} throws: {run.seconds:5.2f} s, {run.megabytes:3.0f} MB, "
                f"time a row {run.seconds / size / unit:.2f} times the smallest file's"
            )
    too_many = MAX_THROWS * 11 // 10
    print(f"csv  {too_many:>9,} throws: refused in {read('csv', too_many).seconds:.2f} s")


if __name__ == "__main__":
    main()
