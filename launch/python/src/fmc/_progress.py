"""The line that shows how far a long fit has come."""

from __future__ import annotations

import sys
import time
from collections.abc import Mapping
from typing import Any

_CELLS = 24
_QUIET_SECONDS = 1


def _is_watched() -> bool:
    """Whether this is a terminal's or a notebook's own process. Workers would draw over each other."""
    multiprocessing = sys.modules.get("multiprocessing")
    if multiprocessing is not None and multiprocessing.current_process().name != "MainProcess":
        return False
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class ProgressBar:
    """Draws on standard error, and clears its line at the end. With `verbose` None, it waits a second first."""

    def __init__(self, verbose: bool | None) -> None:
        self._shown = _is_watched() if verbose is None else bool(verbose)
        self._due = time.monotonic() + (_QUIET_SECONDS if verbose is None else 0)
        self._first: tuple[float, float] | None = None
        self._drawn = 0

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._drawn:
            print("\r" + " " * self._drawn, end="\r", file=sys.stderr, flush=True)

    def __call__(self, message: Mapping[str, Any]) -> None:
        (done, total), (run, runs) = message["progress"], message["run"]
        now, share = time.monotonic(), (run + done / max(total, 1)) / runs
        began, start = self._first = self._first or (now, share)
        if self._shown and now >= self._due:
            line = f"[{'#' * int(_CELLS * share):.<{_CELLS}}] epoch {done}/{total}"
            line += f" of run {run + 1}/{runs}" if runs > 1 else ""
            line += f", {(now - began) * (1 - share) / (share - start):.0f} s left" if share > start else ""
            print("\r" + line.ljust(self._drawn), end="", file=sys.stderr, flush=True)
            self._drawn = len(line)
