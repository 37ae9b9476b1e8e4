"""Lets pip build the wheel, as PEP 517 describes. It runs Maven on the checkout that holds this folder."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path
from typing import NoReturn

_ROOT = Path(__file__).resolve().parents[2]


class UnsupportedOperation(Exception):
    """PEP 517's name for what a backend cannot do."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    maven = shutil.which("mvn")
    if maven is None:
        raise SystemExit("fmc: building needs a JDK, 17 or later, and Maven; install them, so that mvn is on the PATH")
    options = ["--batch-mode", "--quiet", "-Dquick", "-Parchives", "-Dassembly.skipAssembly", "-Dmaven.test.skip=true"]
    if subprocess.run([maven, *options, "package"], cwd=_ROOT, stdin=subprocess.DEVNULL, check=False).returncode:
        raise SystemExit("fmc: the build failed; see Maven's messages above. It needs a JDK, 17 or later")
    wheel = max((_ROOT / "launch" / "target").glob("fmc-*.whl"), key=lambda path: path.stat().st_mtime)
    shutil.copyfile(wheel, Path(wheel_directory, wheel.name))
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> NoReturn:
    raise UnsupportedOperation("the source is the whole checkout; build a wheel, or install from git")
