"""The asserts of a coding exercise."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING

from dicebook.wording.sentences import _

if TYPE_CHECKING:
    from dicebook.answers._check_replay import Returned

# Watching makes code several times slower, so it ends after so many calls and returns.
_MAX_EVENTS = 500_000


class CheckFailed(AssertionError):
    """Its text is the whole report."""

    def _render_traceback_(self) -> list[str]:
        """What IPython and the website show in place of a traceback."""
        return str(self).splitlines()


@contextmanager
def checks() -> Iterator[None]:
    """Say whether the asserts inside pass. Code that is not written yet does not stop a notebook.

    An assert that fails raises an `AssertionError` with the call, what it gave and what was
    expected. An exception from inside a call goes on, with a note that names the call.

    >>> with checks():
    ...     assert 6**5 == 7776
    All checks pass.
    """
    try:
        # Between this frame and the reader's lies that of contextlib.
        with _watch(sys._getframe(2)) as returned:
            yield
    except NotImplementedError:
        print(_("Not written yet. Fill in the function."))
    except CheckFailed:
        raise  # an inner block has explained it
    except Exception as error:
        # Only now, and with an underscore, so that the website's activities never load it.
        from dicebook.answers._check_report import explain

        if report := explain(error, returned):
            raise CheckFailed("\n".join(report)) from None
        raise
    else:
        print(_("All checks pass."))


@contextmanager
def _watch(block: FrameType) -> Iterator["Returned"]:
    """Keep what the calls in `block` return, since a second call might return something else."""
    returned: Returned = {}
    events = 0

    def keep(frame: FrameType, event: str, value: object) -> None:
        nonlocal events
        events += 1
        if event == "return" and frame.f_back is block:
            returned[block.f_lasti, frame.f_code] = value
        elif events > _MAX_EVENTS:
            sys.setprofile(None)
            returned.clear()  # in a loop, these would pass for the values of a later round

    if sys.getprofile() is None:
        sys.setprofile(keep)
    try:
        yield returned
    finally:
        if sys.getprofile() is keep:
            sys.setprofile(None)
