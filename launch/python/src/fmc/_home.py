"""Finds fmc's start script, which chooses the JDK and its options."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from fmc.errors import FmcError

_PACKAGE = Path(__file__).resolve().parent
_HOME = _PACKAGE / "home"


def start_script() -> list[str]:
    """The script in the wheel, or else that of the checkout which holds this file. The latter builds if it must."""
    if os.name != "posix":
        raise FmcError("the Python package needs Linux or macOS; on Windows, use it under WSL")
    return ["/bin/sh", str(_HOME / "bin" / "fmc" if _HOME.is_dir() else _PACKAGE.parents[2] / "fmc")]


def environment() -> dict[str, str]:
    variables = dict(os.environ)
    # A notebook's kernel often runs without its environment being activated, and conda puts its JDK there.
    variables["PATH"] = os.pathsep.join([*os.get_exec_path(), str(Path(sys.prefix, "bin"))])
    if _HOME.is_dir():
        variables["FMC_HOME"] = str(_HOME)
    return variables


def java_settings() -> dict[str, str]:
    """The variables that the start script and the JVM read."""
    return {name: value for name, value in os.environ.items() if "JAVA_" in name or name.startswith(("FMC_", "TMPDIR"))}
