"""The same seed takes the same path, so that a fault which random play finds is found again."""

import json
import os
import random
import subprocess
import sys
from zlib import crc32

import pytest
from built_site import ROOT
from playing import MAKERS, play_at_random

from dicebook import activities, zehntausend

OWN_RULES = zehntausend.Rules(target=600, turn_minimum=150)


def against_the_computer():
    return activities.ZehntausendGame("computer", OWN_RULES, coach=True, seed=1)


def path(activity, steps):
    return [crc32(str(root).encode()) for root in play_at_random(activity, random.Random(1), steps)]


def paths():
    makers = MAKERS | {"own rules": against_the_computer}
    return {name: path(make(), 8) for name, make in makers.items()}


@pytest.mark.slow
def test_a_new_process_with_other_hashes_takes_the_path_of_one_that_has_solved_before():
    zehntausend.solve_duel(OWN_RULES)
    zehntausend.solve_turn(OWN_RULES)
    found = os.pathsep.join(str(ROOT / folder) for folder in ("src", "tests", "scripts", "."))
    environment = os.environ | {"PYTHONPATH": found, "PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, __file__], env=environment)
    assert paths() == json.loads(printed)


def test_a_duel_that_is_on_disk_is_still_to_be_solved():
    zehntausend.solve_duel(OWN_RULES)
    views = play_at_random(against_the_computer(), random.Random(1), 8)
    assert not any("best chance of winning" in root.get_text() for root in views)


if __name__ == "__main__":
    print(json.dumps(paths()))
