"""Runs the guide: its notebook in a real kernel, and its blocks of Python and of R."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from conftest import EXAMPLES, ROOT
from nbclient import NotebookClient


def blocks(language: str) -> str:
    guide = (ROOT / "docs/guide-python.md").read_text(encoding="utf-8")
    return "\n".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```", guide))


def test_the_notebook() -> None:
    notebook = nbformat.read(EXAMPLES / "python/tour.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(snr['designed'] - snr['plain'] > 1, after > 1.1 * before)"))
    NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs[-1].text == "True True\n"
    assert any("fmc report" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert any("image/png" in output.get("data", {}) for output in outputs)


def test_the_python() -> None:
    shutil.copytree(EXAMPLES, "examples")
    names: dict[str, object] = {}
    exec(blocks("python"), names)
    assert names["study"].holds


@pytest.mark.skipif("FMC_RSCRIPT" not in os.environ, reason="FMC_RSCRIPT names no Rscript that has reticulate")
def test_the_r() -> None:
    check = """
        nearest <- apply(X, 1, function(row) which.min(colSums((t(som$cluster_centers_) - row)^2)))
        stopifnot(all(codes == nearest), identical(dim(som$u_matrix_), c(6L, 8L)), file.exists("report.html"))
    """
    Path("guide.R").write_text(blocks("r") + check)
    subprocess.run(
        [os.environ["FMC_RSCRIPT"], "guide.R"], env=os.environ | {"RETICULATE_PYTHON": sys.executable}, check=True
    )
