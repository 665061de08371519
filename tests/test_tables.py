from array import array
from unittest.mock import Mock

import pytest

from dicebook import tables


@pytest.fixture
def solve():
    return Mock(return_value=array("d", [1.5, 2.5]).tobytes())


def test_a_table_is_solved_once_for_each_set_of_rules(solve, tmp_path, monkeypatch):
    folder = tmp_path / "new"
    monkeypatch.setenv(tables.FOLDER_VARIABLE, str(folder))
    for rules in ("basic", "basic", "other"):
        assert list(tables.read_or_solve("kniffel", rules, solve)) == [1.5, 2.5]
    assert solve.call_count == 2
    names = {tables.file_name("kniffel", rules) for rules in ("basic", "other")}
    assert {path.name for path in folder.iterdir()} == names


def test_nothing_is_stored_without_a_folder(solve, tmp_path, monkeypatch):
    monkeypatch.delenv(tables.FOLDER_VARIABLE)
    monkeypatch.chdir(tmp_path)
    assert list(tables.read_or_solve("kniffel", "basic", solve)) == [1.5, 2.5]
    assert not list(tmp_path.iterdir())


def test_a_failed_solve_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv(tables.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(MemoryError):
        tables.read_or_solve("kniffel", "basic", Mock(side_effect=MemoryError))
    assert not list(tmp_path.iterdir())
