"""Python's values as the JSON and the paths that Java takes."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fmc.errors import InputError

StrPath = str | os.PathLike[str]
Plugins = StrPath | Iterable[StrPath] | None
"""A plug-in's jar, a folder of them, or several of either."""


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise InputError(f"{value!r} cannot be part of an experiment; use numbers, strings, lists and dicts")


def to_json(value: object) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except InputError:
        raise
    except ValueError:
        raise InputError("NaN and infinity cannot be part of an experiment; give finite numbers") from None


def with_words_kept(transforms: list[Any] | None) -> list[Any] | None:
    """Python has its own marks for gaps, so text such as "NA" in a one-hot column is a value."""
    return transforms and [
        {"missing": [], **stage} if isinstance(stage, Mapping) and stage.get("type") == "one-hot" else stage
        for stage in transforms
    ]


def changes(settings: Mapping[str, object] | None) -> list[str]:
    """Settings by path, as the command line's --set takes them."""
    return [f"{path}={to_json(value)}" for path, value in (settings or {}).items()]


def absolute(path: StrPath) -> str:
    """Java's current folder does not follow os.chdir."""
    return str(Path(path).expanduser().absolute())


def places(plugins: Plugins) -> list[str]:
    return [absolute(place) for place in ([plugins] if isinstance(plugins, str | os.PathLike) else plugins or [])]


def session(plugins: Plugins, n_threads: int | None) -> dict[str, object]:
    """What opens a session. joblib sets OMP_NUM_THREADS in its workers, so that together they fill the machine once."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if n_threads is None and limit.isdecimal() and int(limit) > 0:
        n_threads = int(limit)
    return {"plugins": places(plugins), "threads": None if n_threads is None else int(n_threads)}
