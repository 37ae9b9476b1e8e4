"""Both ways of installing run the main job outside the checkout. numpy and scikit-learn are this environment's."""

import base64
import csv
import hashlib
import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from conftest import ROOT

MAIN_JOB = """
import pickle, sys, fmc
from sklearn.datasets import load_iris
assert fmc.__file__.startswith(sys.prefix) and fmc.__version__[0].isdigit()
X = load_iris().data
som = fmc.SOM(shape=(5, 5)).fit(X)
som.save("model.fmc")
assert (fmc.load("model.fmc").predict(X) == som.labels_).all()
assert "fmc report" in som._repr_html_()
"""
PLUG_IN = """
fmc.command("plugin", "new", "kernel", "mine")
fmc.command("plugin", "build", "mine")
assert fmc.SOM((2, 2), kernel="mine", plugins="mine.jar").fit(X).hits_.sum() == 150
"""


def wheel() -> Path:
    wheels = list((ROOT / "launch/target").glob("fmc-*.whl"))
    assert len(wheels) == 1, "mvn package makes the wheel"
    return wheels[0]


def test_the_wheel_records_every_file() -> None:
    with zipfile.ZipFile(wheel()) as archive:
        (record,) = (name for name in archive.namelist() if name.endswith(".dist-info/RECORD"))
        listed = {name: digest for name, digest, _ in csv.reader(archive.read(record).decode().splitlines())}
        assert sorted(listed) == sorted(archive.namelist())
        for name in listed.keys() - {record}:
            digest = base64.urlsafe_b64encode(hashlib.sha256(archive.read(name)).digest())
            assert listed[name] == "sha256=" + digest.decode().rstrip("=")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job(source: str) -> None:
    def run(*command: str | Path) -> str:
        environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "FMC_HOME")}
        done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this checkout is no git repository")
    prefix = Path("my env").absolute()
    venv.create(prefix, system_site_packages=True)
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin/python"]
    run(
        *pip,
        "install",
        "--no-index",
        wheel() if source == "wheel" else f"git+{ROOT.as_uri()}#subdirectory=launch/python",
    )
    run(prefix / "bin/python", "-c", MAIN_JOB + (PLUG_IN if source == "wheel" else ""))
    assert run(prefix / "bin/fmc", "encode", "model.fmc", "--help").startswith("Usage: fmc encode")
    run(*pip, "uninstall", "--yes", "fmc")
    assert list(prefix.rglob("fmc*")) == []
