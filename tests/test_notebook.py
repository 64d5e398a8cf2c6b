"""The notebook runs from top to bottom."""

from pathlib import Path

import nbformat
from builders import EXAMPLES
from nbclient import NotebookClient

import glossator


def test_the_tour_is_stored_without_outputs_and_runs(monkeypatch):
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    monkeypatch.setenv("PYTHONPATH", str(Path(glossator.__file__).parents[1]))
    NotebookClient(notebook, resources={"metadata": {"path": EXAMPLES}}).execute()
    assert all(cell.outputs for cell in code)
