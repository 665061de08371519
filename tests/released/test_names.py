"""A program that follows the reference of the release a326c39 keeps working.

names.txt has what that reference shows, and then what else readers' copies of the notebooks use.
"""

import pkgutil
from inspect import Parameter, signature
from pathlib import Path

import pytest

from dicebook.classroom import Homework

NAMES = Path(__file__).with_name("names.txt").read_text("utf-8").splitlines()
# Each has its upgrade step in the changelog.
BROKEN = {"classroom.Marks", "classroom.check_answer"}


def breaks(old, new):
    """Why a call that fitted the function `old` might not fit `new`."""
    before, now = signature(old).parameters, signature(new).parameters
    for place, (name, was) in enumerate(before.items()):
        if name not in now:
            yield f"{name} is gone"
        elif was.kind != Parameter.KEYWORD_ONLY and (
            now[name].kind != was.kind or list(now).index(name) != place
        ):
            yield f"{name} has moved"
        elif was.default not in (Parameter.empty, now[name].default):
            yield f"{name} has another default"
    for name in now.keys() - before.keys():
        if now[name].default is Parameter.empty and not name.startswith("_"):
            yield f"{name} is now required"


def test_every_documented_name_takes_what_it_took():
    faults = []
    for line in NAMES:
        name, _bracket, parameters = line.removesuffix(")").partition("(")
        found = pkgutil.resolve_name(f"dicebook.{name}")
        if line.endswith(")"):
            faults += [(name, why) for why in breaks(eval(f"lambda {parameters}: 0"), found)]
    # Its default now depends on the chapters, and is the same for all that there were.
    faults.remove(("classroom.Homework", "version has another default"))
    assert Homework(range(1, 22), 6, "otter").version == 1
    assert {name for name, _why in faults} == BROKEN, faults


@pytest.mark.parametrize(
    ("changed", "broken"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, False),
        (lambda b=1, a=0: 0, True),
        (lambda a, b=2: 0, True),
        (lambda a, c=1: 0, True),
        (lambda a, *, b=1: 0, True),
        (lambda a, b=1, *, c: 0, True),
    ],
)
def test_a_break_is_noticed(changed, broken):
    assert any(breaks(lambda a, b=1: 0, changed)) == broken
