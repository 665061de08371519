"""The asserts of a coding exercise."""

from collections.abc import Iterator
from contextlib import contextmanager

from dicebook.wording.sentences import _


@contextmanager
def checks() -> Iterator[None]:
    """Say whether the asserts inside pass. Code that is not written yet does not stop a notebook.

    >>> with checks():
    ...     assert 6**5 == 7776
    All checks pass.
    """
    try:
        yield
    except NotImplementedError:
        print(_("Not written yet. Fill in the function."))
    else:
        print(_("All checks pass."))
