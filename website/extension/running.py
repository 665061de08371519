"""Runs a notebook for its outputs, and leaves out what changes from run to run."""

import os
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


def run_cells(notebook: nbformat.NotebookNode, folder: Path) -> None:
    environment = {cache.FOLDER_VARIABLE: str(TABLES), **os.environ, "TQDM_DISABLE": "1"}
    client = NotebookClient(notebook, timeout=300, record_timing=False, coalesce_streams=True)
    client.execute(cwd=folder, env=environment)
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            # A widget's id is random, and means nothing once its kernel has stopped.
            output.get("data", {}).pop(WIDGET_VIEW, None)
