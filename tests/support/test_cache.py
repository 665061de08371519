from array import array
from unittest.mock import Mock

import pytest

from dicebook.support import cache


@pytest.fixture
def solve():
    return Mock(return_value=array("d", [1.5, 2.5]).tobytes())


def test_a_table_is_solved_once_for_each_set_of_rules(solve, tmp_path, monkeypatch):
    folder = tmp_path / "new"
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(folder))
    for rules in ("basic", "basic", "other"):
        assert list(cache.read_or_solve("kniffel", rules, solve)) == [1.5, 2.5]
    assert solve.call_count == 2
    names = {cache.file_name("kniffel", rules) for rules in ("basic", "other")}
    assert {path.name for path in folder.iterdir()} == names


def test_nothing_is_stored_without_a_folder(solve, tmp_path, monkeypatch):
    monkeypatch.delenv(cache.FOLDER_VARIABLE)
    monkeypatch.chdir(tmp_path)
    assert list(cache.read_or_solve("kniffel", "basic", solve)) == [1.5, 2.5]
    assert not list(tmp_path.iterdir())


def test_a_failed_solve_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(MemoryError):
        cache.read_or_solve("kniffel", "basic", Mock(side_effect=MemoryError))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "damage",
    [
        lambda good: bytes(len(good)),
        lambda good: good[:-3],
        lambda good: b"",
        lambda good: b"\1" + good[1:],
    ],
    ids=["zeros", "cut", "empty", "changed"],
)
def test_a_damaged_table_is_solved_again_and_mended(damage, solve, tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path))
    cache.read_or_solve("kniffel", "basic", solve)
    [path] = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    for _ in range(2):
        assert list(cache.read_or_solve("kniffel", "basic", solve)) == [1.5, 2.5]
    assert solve.call_count == 2


def test_a_folder_that_cannot_be_written_does_not_lose_the_result(solve, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path / "file" / "tables"))
    assert list(cache.read_or_solve("kniffel", "basic", solve)) == [1.5, 2.5]


def test_the_folder_may_be_in_the_home_folder(solve, tmp_path, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    monkeypatch.setenv(cache.FOLDER_VARIABLE, "~/tables")
    cache.read_or_solve("kniffel", "basic", solve)
    assert (tmp_path / "tables" / cache.file_name("kniffel", "basic")).exists()
