import errno
import json
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from built_site import ROOT
from notebooks import NOTEBOOKS, cells, look_alikes

from dicebook import activities
from dicebook.jupyter_hook import _before_saving
from dicebook.lab.command import main
from dicebook.lab.copies import activity_in


def copied(folder):
    return {
        f"book/{p.relative_to(folder).with_suffix('').as_posix()}" for p in folder.rglob("*.ipynb")
    }


def test_copies_hold_no_dead_buttons(tmp_path):
    main(["lab", str(tmp_path), "--copy-only"])
    assert copied(tmp_path) == set(NOTEBOOKS)
    intro = (tmp_path / "intro.ipynb").read_text("utf-8")
    assert "<button" not in intro
    assert "run this cell" in intro


def test_saving_drops_activities_and_no_other_output():
    outputs = [
        {"data": data} for data in (*look_alikes(), activities.RollFive()._repr_mimebundle_()[0])
    ]
    _before_saving({"type": "notebook", "content": {"cells": [{"outputs": outputs}]}})
    *others, activity = (output["data"] for output in outputs)
    assert others == look_alikes()
    assert list(activity) == ["text/plain"]


def test_every_stored_activity_is_recognised():
    export = json.loads((ROOT / "tests" / "saved-work" / "1.json").read_text("utf-8"))
    stored = export["notebooks"]["intro.ipynb"]["content"]["cells"]
    for cell in (*stored, *(cell for page in NOTEBOOKS for cell in cells(page))):
        for output in cell.get("outputs", ()):
            assert bool(activity_in(output)) == ("data-activity=" in str(output))


def test_a_changed_file_is_kept_and_a_deleted_one_comes_back(tmp_path, capsys):
    main(["lab", str(tmp_path), "--copy-only"])
    (tmp_path / "intro.ipynb").write_text("my notes")
    (tmp_path / "scoring" / "01-kniffel.ipynb").unlink()
    main(["lab", str(tmp_path), "--copy-only"])
    assert (tmp_path / "intro.ipynb").read_text() == "my notes"
    assert copied(tmp_path) == set(NOTEBOOKS)
    assert capsys.readouterr().out.count("Kept your") == 1


def test_a_file_in_place_of_the_folder_gets_a_message(tmp_path, capsys):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match="1"):
        main(["lab", str(tmp_path / "taken"), "--copy-only"])
    assert "Cannot copy the chapters" in capsys.readouterr().err


def test_a_full_disk_leaves_no_half_notebook(tmp_path, monkeypatch, capsys):
    def write_half(path, content, write=Path.write_bytes):
        write(path, content[:100])
        raise OSError(errno.ENOSPC, "No space left")

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", write_half)
        with pytest.raises(SystemExit, match="1"):
            main(["lab", str(tmp_path), "--copy-only"])
    assert "No space left" in capsys.readouterr().err
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.skipif(sys.platform == "win32", reason="there, ~name is always a home folder")
def test_a_tilde_that_names_no_user_is_part_of_the_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["lab", "~Kurs", "--copy-only"])
    assert copied(tmp_path / "~Kurs") == set(NOTEBOOKS)


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        ("--port 8899 --no-browser", "five-dice"),
        ("--no-browser mine --port=8899", "mine"),
    ],
)
def test_options_are_passed_on_to_jupyterlab(words, folder, tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.extend)
    monkeypatch.chdir(tmp_path)
    main(["lab", *words.split()])
    assert {"--port=8899", "--no-browser"} < set(launched)
    assert [path.name for path in tmp_path.iterdir()] == [folder]


@pytest.mark.parametrize("words", ["--ServerApp.port 8899", "one two", "--copy-only --port 1"])
def test_unclear_options_are_refused_before_anything_is_written(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main(["lab", *words.split()])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_wheel_works_alone_in_a_fresh_environment(tmp_path):
    def run(*command):
        # Only the new environment is on the PATH, so there is no Node.
        subprocess.run(command, cwd=tmp_path, check=True, env={"PATH": str(programs)})

    programs = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    venv.create(tmp_path / "env")
    install = [sys.executable, "-m", "pip", "--python", programs / "python", "install", "-q"]
    subprocess.run([*install, "--no-compile", *tmp_path.glob("*.whl")], check=True)

    run(programs / "dicebook", "lab", "mine", "--copy-only")
    assert copied(tmp_path / "mine") == set(NOTEBOOKS)
    run(programs / "jupyter", "execute", "mine/scoring/02-zehntausend.ipynb")

    run(programs / "dicebook", "lab", "--language", "DE", "--copy-only")
    assert copied(tmp_path / "five-dice-de") == set(NOTEBOOKS)
    run(programs / "jupyter", "execute", "--inplace", "five-dice-de/table/kniffel-adviser.ipynb")
    ran = tmp_path / "five-dice-de" / "table" / "kniffel-adviser.ipynb"
    assert "Dreierpasch" in ran.read_text("utf-8")
