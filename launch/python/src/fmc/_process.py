"""The JVM as a child process, and the messages on the pipes to it. fmc.python.Wire, in Java, describes those."""

from __future__ import annotations

import contextlib
import json
import os
import select
import signal
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fmc._home import environment, java_settings, start_script

Json = dict[str, Any]

_PREFIX = struct.Struct("=iq")
_PIPE_BYTES = 1 << 20
_SECONDS_TO_END = 2

# This JVM lives long, so it compiles sooner than a command's. Memory is taken only as it is used, and a heap that
# starts large is not collected whole each time that it grows.
_JAVA_OPTIONS = (
    "-XX:Tier3InvocationThreshold=100 -XX:Tier3MinInvocationThreshold=50 -XX:Tier3CompileThreshold=1000 "
    "-XX:InitialRAMPercentage=15"
)


class EndedError(Exception):
    """The JVM has closed its pipes."""


def _pipe() -> tuple[int, int]:
    ends = os.pipe()
    if sys.platform == "linux":
        import fcntl

        # A larger pipe lets both sides copy at once. The system may refuse one.
        with contextlib.suppress(OSError):
            fcntl.fcntl(ends[0], fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return ends


def _bytes_of(array: NDArray[Any]) -> memoryview:
    return array.reshape(-1).view(np.uint8).data


class Process:
    """Only anonymous pipes and a file with no name lead to it, so a kill leaves nothing for others to read."""

    def __init__(self) -> None:
        script = start_script()
        self.mid_message = False
        """Whether a message is partly sent or received. If that is interrupted, the pipes cannot be used again."""
        self.has_answered = False
        self._settings = java_settings()
        self._printed = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._passed_on = 0
        requests, self._out = _pipe()
        self._in, replies = _pipe()
        try:
            # Its own session keeps the terminal's and the notebook's Ctrl-C from reaching it.
            self._child = subprocess.Popen(
                [*script, "--client", "python", str(os.getpid()), f"/dev/fd/{requests}", f"/dev/fd/{replies}"],
                stdin=subprocess.DEVNULL,
                stdout=self._printed,
                stderr=self._printed,
                pass_fds=(requests, replies),
                env=environment() | {"JAVA_OPTS": f"{_JAVA_OPTIONS} {os.environ.get('JAVA_OPTS', '')}"},
                start_new_session=True,
            )
        finally:
            os.close(requests)
            os.close(replies)
        self._ready = select.poll()
        self._ready.register(self._in, select.POLLIN)

    def is_usable(self) -> bool:
        """It may have been started ahead of its first call, and JAVA_HOME or JAVA_OPTS set in between."""
        return self._child.poll() is None and (self.has_answered or self._settings == java_settings())

    def send(self, header: Mapping[str, object], arrays: Iterable[NDArray[Any]] = ()) -> None:
        text = json.dumps(header).encode()
        parts = [_bytes_of(np.ascontiguousarray(array)) for array in arrays]
        head = _PREFIX.pack(len(text), sum(map(len, parts))) + text
        self.mid_message = True
        try:
            for part in (memoryview(head), *parts):
                sent = 0
                while sent < len(part):
                    sent += os.write(self._out, part[sent:])
        except BrokenPipeError:
            raise EndedError from None
        self.mid_message = False

    def receive(self, arrays: dict[str, tuple[NDArray[Any], int]], timeout: float | None = None) -> Json:
        """The next message's header. A part of an array is read into `arrays`, beside the bytes filled so far."""
        if not self._ready.poll(None if timeout is None else 1000 * max(timeout, 0)):
            raise TimeoutError
        self.mid_message = True
        length, size = _PREFIX.unpack(self._read(_PREFIX.size))
        header: Json = json.loads(self._read(length))
        if "array" in header:
            array, filled = arrays.get(header["array"]) or (np.empty(header["shape"], header["type"]), 0)
            self._fill(_bytes_of(array)[filled : filled + size])
            arrays[header["array"]] = array, filled + size
        self.mid_message = False
        return header

    def _read(self, length: int) -> bytearray:
        data = bytearray(length)
        self._fill(memoryview(data))
        return data

    def _fill(self, buffer: memoryview) -> None:
        while len(buffer):
            count = os.readv(self._in, [buffer])
            if count == 0:
                raise EndedError
            buffer = buffer[count:]

    def printed(self) -> str:
        """What Java has printed since the last call."""
        file = self._printed.fileno()
        data = os.pread(file, os.fstat(file).st_size - self._passed_on, self._passed_on)
        self._passed_on += len(data)
        return data.decode(errors="replace")

    def stop(self) -> int:
        """Ends it, and gives its exit status. It is asked first, so that it can remove its temporary files."""
        os.close(self._out)
        os.close(self._in)
        self._printed.close()
        for seconds, then in ((0.2, signal.SIGTERM), (_SECONDS_TO_END, signal.SIGKILL)):
            try:
                return self._child.wait(seconds)
            except subprocess.TimeoutExpired:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(self._child.pid, then)
        return self._child.wait()

    def disown(self) -> None:
        """Lets go of it in a forked process, whose parent goes on using it."""
        os.close(self._out)
        os.close(self._in)
        self._printed.close()
        self._child.returncode = 0
