"""Calls to the one JVM of this process. It starts when it is needed, and again if it has ended."""

from __future__ import annotations

import atexit
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from fmc._process import EndedError, Json, Process
from fmc._table import Table
from fmc.errors import FmcError, InputError, warn

_SECONDS_TO_CANCEL = 1
_ERRORS: dict[str, type[Exception]] = {"input": InputError, "memory": MemoryError, "file": OSError, "other": FmcError}

lock = threading.RLock()
"""Held for each call, so threads take turns."""

released: deque[int] = deque()
"""The models that Python has done with. The next call tells Java, since a finaliser may run in the middle of one."""

_process: Process | None = None


@dataclass(frozen=True)
class Reply:
    value: Any
    arrays: dict[str, NDArray[Any]]


def start() -> Process:
    """Starts the JVM if it is not running, without waiting for it."""
    global _process
    with lock:
        if _process is not None and not _process.is_usable():
            _stop()
        if _process is None:
            _process = Process()
        return _process


def shutdown() -> None:
    """Ends the JVM, which gives its memory back. The next call starts another, and fitted models go on working."""
    with lock:
        _stop()


def _stop() -> int:
    global _process
    process, _process = _process, None
    return 0 if process is None else process.stop()


def call(
    request: Mapping[str, object],
    arrays: Iterable[NDArray[Any]] = (),
    table: Table | None = None,
    progress: Callable[[Json], None] | None = None,
) -> Reply:
    """Sends a request, and feeds Java the table's rows until it has answered."""
    received: dict[str, tuple[NDArray[Any], int]] = {}
    with lock:
        process = start()
        header = {**request, "release": [released.popleft() for _ in range(len(released))]}
        if table is not None:
            header["table"] = table.description()
        try:
            process.send(header, arrays)
            while "done" not in (message := process.receive(received)) and "error" not in message:
                if "want" in message and table is not None:
                    process.send(*table.part(message))
                elif "progress" in message and progress is not None:
                    progress(message)
        except EndedError:
            raise _ended(process) from None
        except BaseException:
            _cancel(process, received)
            raise
        process.has_answered = True
        printed = process.printed()
    if printed:
        print(printed, end="", file=sys.stderr)
    warn(message["notes"])
    if "error" in message:
        raise _ERRORS[message["error"]](message["message"])
    return Reply(message["done"], {name: array for name, (array, _) in received.items()})


def _cancel(process: Process, received: dict[str, tuple[NDArray[Any], int]]) -> None:
    """Stops the work in hand. The JVM stays warm if it agrees in time, and is ended if not."""
    agreed = False
    try:
        if not process.mid_message:
            deadline = time.monotonic() + _SECONDS_TO_CANCEL
            process.send({"cancel": True})
            while not agreed:
                agreed = "cancelled" in process.receive(received, deadline - time.monotonic())
    except (EndedError, TimeoutError):
        pass
    finally:
        if not agreed:
            _stop()


def _ended(process: Process) -> FmcError:
    printed = process.printed().strip()[-2000:]
    status = _stop()
    if not process.has_answered and status > 0:
        return FmcError(
            "Java could not start. fmc needs a JDK, 17 or later, on the PATH or at JAVA_HOME; "
            f'"conda install openjdk" gives one.\n{printed}'
        )
    cause = "was killed, perhaps for want of memory" if status == -9 else f"ended with the status {status}"
    return FmcError(f"Java {cause}. The next call starts it again.\n{printed}".strip())


def _after_fork() -> None:
    global _process, lock
    if _process is not None:
        _process.disown()
    _process, lock = None, threading.RLock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
# It takes no lock, which a daemon thread could hold for a whole fit.
atexit.register(_stop)
