"""Runs fmc and the peers as processes, and prints tables of what they report."""
from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mkdata import Case

HERE = Path(__file__).resolve().parent
FMC = HERE.parent / "launch" / "fmc"
Json = dict[str, Any]

# A child's peak memory starts at its parent's size, so a small process stands between.
METER = """
import os, sys, time
begin = time.perf_counter()
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print("", time.perf_counter() - begin, usage.ru_maxrss, sep="\\t")
sys.exit(status != 0)
"""


@dataclass(frozen=True)
class Finished:
    out: str
    seconds: float
    megabytes: float


def process(command: Sequence[object], java: str | None = None) -> Finished:
    """A command's output, wall time and peak memory."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    done = subprocess.run([sys.executable, "-S", "-c", METER, *map(str, command)], capture_output=True, text=True,
                          env=environment | ({"JAVA_HOME": java} if java else {}))
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    out, seconds, kilobytes = done.stdout.rsplit("\t", 2)
    return Finished(out, float(seconds), int(kilobytes) / 1024)


@dataclass(frozen=True)
class Bench:
    data: Path
    javas: list[str]
    repeats: int

    @property
    def out(self) -> Path:
        return self.data / "out"

    def fmc(self, java: str, experiment: Json, runs: int = 1) -> Json:
        """The last of some runs in one process. Each reads its own link to the data, so none reuses another's rows."""
        shutil.rmtree(self.out, ignore_errors=True)
        files = []
        for run in range(runs):
            source = self.data / experiment["data"]["path"]
            link = self.data / f"link{run}{source.suffix}"
            link.unlink(missing_ok=True)
            os.link(source, link)
            files.append(self.data / f"run{run}.json")
            files[-1].write_text(json.dumps({"report": False} | experiment | {"data": {"path": link.name}}))
        done = process([FMC, "run", *files, "--out", self.out], java)
        folder = self.out / files[-1].stem if runs > 1 else self.out
        return json.loads((folder / "result.json").read_text()) | {"megabytes": done.megabytes, "wall": done.seconds}

    def peer(self, name: str, case: Case, scored: bool = False) -> Json:
        """With `scored`, it has the peer's error too, and its wall time includes working that out."""
        sizes = ["--rows", case.side, "--cols", case.side] if case.side else ["--codes", case.codes]
        done = process([sys.executable, HERE / "peers.py", name, self.data / f"{case.data}.npy", *sizes, "--epochs", case.epochs,
                        "--init", self.data / f"{case.name}.init.npy", *([] if scored else ["--unscored"])])
        return json.loads(done.out.splitlines()[-1]) | {"wall": done.seconds}

    def median(self, measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(self.repeats))

    def versions(self) -> list[str]:
        lines = [(Path(java) / "release").read_text().split('JAVA_VERSION="')[1] for java in self.javas]
        return ["JDK " + line.replace('"', ".").split(".")[0] for line in lines]


def header(*cells: object) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)


def versus(ours: float, theirs: float) -> str:
    return f"{ours:.2f} ({theirs / ours:.1f}×)"
