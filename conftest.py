"""Settings for the tests and for nbval, which is why they stand above both folders."""

import gc
import os
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    max_examples=100,
    database=None,
)
settings.load_profile("quick")

# The build keeps its solved tables here too, so each is solved once.
os.environ.setdefault("DICEBOOK_TABLES", str(Path(__file__).parent / "_build" / "tables"))
os.environ["TQDM_DISABLE"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # further threads only spin, on a core that is needed
gc.set_threshold(50_000)  # parsed pages are many small objects


def pytest_addoption(parser):
    parser.addoption(
        "--every-notebook", action="store_true", help="run every notebook in JupyterLite, not one"
    )


@pytest.fixture(autouse=True)
def _counting_clock(monkeypatch):
    """A slice of an activity's work is some 400 steps, however fast the machine is."""
    clock = count(step=2**-14).__next__
    monkeypatch.setattr("dicebook.activities.framework.scheduler.perf_counter", clock)
