import shutil
from array import array
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import sleep
from unittest.mock import Mock

import pytest

from dicebook import Refusal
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


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("kniffel/scoring.py", {"kniffel"}),
        ("kniffel/solver/induction.py", {"kniffel"}),
        ("zehntausend/rules.py", {"zehntausend"}),
        ("zehntausend/solver/duel_table.py", {"zehntausend"}),
        ("throws/__init__.py", {"kniffel", "zehntausend"}),
    ],
)
def test_an_edit_of_the_source_renames_the_tables_that_it_bears_on(
    edited, stale, tmp_path, monkeypatch
):
    games, package = ("kniffel", "zehntausend"), Path(cache.__file__).parents[1]
    before = {game: cache.file_name(game, "basic") for game in games}
    for folder in (*games, "throws"):
        shutil.copytree(package / folder, tmp_path / folder, ignore=lambda *_: ["__pycache__"])
    with (tmp_path / edited).open("a") as source:
        source.write("# edited")
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "support" / "cache.py"))
    monkeypatch.setattr(cache, "_fingerprint", cache._fingerprint.__wrapped__)
    assert {game for game in games if cache.file_name(game, "basic") != before[game]} == stale


def capitals(word):
    """A solve of three steps."""
    yield from (0.25, 0.5, 0.75)
    return word.upper()


def test_steps_go_on_where_they_stopped_and_a_result_needs_none():
    solves = cache.Solves(capitals, room=1)
    steps = solves.steps("a")
    assert next(steps) == 0.25
    steps.close()
    assert not solves.solved
    assert list(solves.steps("a")) == [0.5, 0.75]
    assert (list(solves.steps("a")), solves.result("a")) == ([], "A")


def test_two_solves_in_turns_both_get_on():
    solves = cache.Solves(capitals, room=1)
    both = zip(solves.steps("a"), solves.steps("b"), strict=True)
    assert [next(both) for _ in range(3)] == [(0.25, 0.25), (0.5, 0.5), (0.75, 0.75)]
    assert not list(both)
    assert solves.solved == {"a": "A", "b": "B"}


def test_the_results_used_last_stay_as_far_as_there_is_room():
    solves = cache.Solves(capitals, room=4, size=len)
    for word in ("aa", "bb", "aa", "c", "a long one"):
        solves.result(word)
    assert list(solves.solved) == ["aa", "c", "a long one"]
    next(solves.steps("d"))
    assert not solves.solved


@pytest.mark.parametrize("error", [KeyboardInterrupt, Refusal, MemoryError])
def test_a_solve_that_an_error_has_ended_begins_again(error):
    errors = [error]

    def fails_once(word):
        yield 0
        if errors:
            raise errors.pop()
        return word.upper()

    solves = cache.Solves(fails_once, room=1)
    waiting = solves.steps("a")
    next(waiting)
    with pytest.raises(error):
        solves.result("a")
    assert not solves.solved
    assert list(waiting) == [0]
    assert solves.result("a") == "A"


def test_threads_can_ask_for_the_same_solve():
    def slowly(word):
        sleep(0.02)
        return (yield from capitals(word))

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(cache.Solves(slowly, room=1).result, "aa")) == ["A", "A"]
