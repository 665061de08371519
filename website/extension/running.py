"""Runs notebooks for their outputs, and leaves out what changes from run to run."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from dicebook.lab.copies import WIDGET_VIEW
from dicebook.support import cache
from website.extension.steps import TABLES

# JupyterLite asks for a kernel unless both of these name the language.
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


@contextmanager
def kernel(folder: Path) -> Iterator[Callable[[nbformat.NotebookNode], None]]:
    """Gives a function that runs a notebook. The next finds the imports done, but no names."""
    environment = {cache.FOLDER_VARIABLE: str(TABLES), **os.environ, "TQDM_DISABLE": "1"}
    environment["OPENBLAS_NUM_THREADS"] = "1"  # further threads only spin, on a core that is needed
    client = NotebookClient(
        nbformat.v4.new_notebook(), timeout=300, record_timing=False, coalesce_streams=True
    )
    with client.setup_kernel(cwd=folder, env=environment):
        yield partial(_run_cells, client)


def _run_cells(client: NotebookClient, notebook: nbformat.NotebookNode) -> None:
    client.kc.execute("get_ipython().reset()", silent=True)
    client.nb = notebook
    client.execute(cleanup_kc=False)
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            # A widget's id is random, and means nothing once its kernel has stopped.
            output.get("data", {}).pop(WIDGET_VIEW, None)
