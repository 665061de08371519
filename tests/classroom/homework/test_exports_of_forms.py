"""Spreadsheets of answers as form tools export them. The pupils are made up."""

import json
from pathlib import Path

import pytest

from dicebook.classroom import Homework
from dicebook.language import use_language

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
EXPORTS = Path(__file__).with_name("exports")
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    use_language("en")


@pytest.mark.parametrize("file", EXPECTED)
def test_an_export_gets_its_marks(file):
    case = EXPECTED[file]
    use_language(case["language"])
    marks = Homework([4, 5], 3, "otter", case["names"]).mark(EXPORTS / file)
    queried = {query.name for query in marks.asked}
    if doubted := case.get("must_query", case.get("query_must_name")):
        assert doubted in queried
    # The row of Anna K has her namesake's name, so it is queried and she is suggested.
    if "query_must_name" in case:
        assert "Could it be 'Anna K'?" in marks.queries[0]
        case["right"].pop("Anna K")
    for name, right in case["right"].items():
        assert marks.score(name) + (marks.unclear(name) if "unclear_ok" in case else 0) == right
    if len(case["right"]) == len(case["names"]) and "unclear_ok" not in case:
        assert marks.queries == ()
    assert not any("Could it be" in query for query in marks.queries if "never_suggest" in case)
