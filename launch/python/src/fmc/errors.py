"""What fmc raises, and what it warns with."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterable


class InputError(ValueError):
    """The data or the settings are at fault. The message names the place, the cause and the cure."""


class FmcError(RuntimeError):
    """Java could not start, it ended, or a stage failed."""


class FmcWarning(UserWarning):
    """One of fmc's notes, such as that a column was left out."""


def warn(notes: Iterable[str]) -> None:
    """Issues each note from the user's own line, which is the first outside fmc and scikit-learn."""
    for note in notes:
        frame, level = inspect.currentframe(), 1
        while frame is not None and frame.f_globals.get("__name__", "").partition(".")[0] in ("fmc", "sklearn"):
            frame, level = frame.f_back, level + 1
        warnings.warn(note, FmcWarning, stacklevel=level)
