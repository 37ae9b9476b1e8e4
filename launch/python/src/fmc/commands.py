"""The installed stages, and the command line."""

from __future__ import annotations

import json
import subprocess
import sys
from typing import Any

from fmc import _jvm, _settings
from fmc._home import environment, start_script
from fmc._settings import Plugins, StrPath
from fmc.errors import FmcError, InputError

_BAD_INPUT = 2


def stages(kind: str | None = None, *, plugins: Plugins = None) -> list[dict[str, Any]]:
    """Every stage with its parameters, or those of one kind, such as "kernel"."""
    found = json.loads(_jvm.call({"do": "stages", **_settings.session(plugins, 1)}).value)
    kinds = sorted({stage["kind"] for stage in found})
    if kind not in (None, *kinds):
        raise InputError(f'kind: there is no "{kind}"; the choices are {", ".join(kinds)}')
    return [stage for stage in found if kind in (None, stage["kind"])]


def command(*arguments: StrPath | float) -> str:
    """Runs one of fmc's commands in a process of its own, and gives its output.

    For example, `fmc.command("plugin", "build", "cauchy", "--out", "cauchy.jar")`.
    """
    done = subprocess.run(
        [*start_script(), *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env=environment(),
        check=False,
    )
    if done.returncode:
        raise (InputError if done.returncode == _BAD_INPUT else FmcError)((done.stdout + done.stderr).strip())
    print(done.stderr, end="", file=sys.stderr)
    return done.stdout
