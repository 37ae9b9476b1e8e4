"""The tests use the checkout's build, which `mvn package` makes, and keep their files out of the user's folders."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "examples"

Array = NDArray[Any]
Start = Callable[[str], "subprocess.Popen[str]"]


def pytest_configure(config: pytest.Config) -> None:
    home = tempfile.TemporaryDirectory()
    config.add_cleanup(home.cleanup)
    os.environ.update(
        FMC_HOME=str(ROOT / "launch/target/fmc"),
        FMC_PLUGINS=f"{home.name}/plugins",
        IPYTHONDIR=f"{home.name}/ipython",
        XDG_CACHE_HOME=home.name,
        PYTHONPATH=str(ROOT / "launch/python/src"),
    )


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def iris() -> pd.DataFrame:
    return pd.read_csv(EXAMPLES / "iris.csv")


@pytest.fixture
def X(iris: pd.DataFrame) -> Array:
    return np.ascontiguousarray(iris.iloc[:, :4])


@pytest.fixture
def start(tmp_path: Path) -> Iterator[Start]:
    """Runs some code in another Python, whose temporary folder is `tmp`. Both its outputs go to `stdout`."""
    (tmp_path / "tmp").mkdir()
    started: list[subprocess.Popen[str]] = []

    def python(code: str) -> subprocess.Popen[str]:
        temporary = {"TMPDIR": str(tmp_path / "tmp"), "JAVA_OPTS": f"-Djava.io.tmpdir={tmp_path / 'tmp'}"}
        started.append(
            subprocess.Popen(
                [sys.executable, "-u", "-c", textwrap.dedent(code)],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                env=os.environ | temporary,
                start_new_session=True,
            )
        )
        return started[-1]

    yield python
    for process in started:
        with process:
            process.kill()


def output(process: subprocess.Popen[str]) -> str:
    """All that a process prints. It must succeed."""
    text, _ = process.communicate(timeout=120)
    assert process.returncode == 0, text
    return text


def distances(rows: Array, centres: Array) -> Array:
    return np.linalg.norm(rows[:, None].astype(float) - centres, axis=2)
