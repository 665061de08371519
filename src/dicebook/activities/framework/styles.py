"""The activities' CSS, which every host loads as one text."""

from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"


def all_styles() -> str:
    files = [*sorted(STATIC.glob("*.css")), *sorted(STATIC.glob("pictures/*.css"))]
    return "\n".join(file.read_text("utf-8") for file in files)
