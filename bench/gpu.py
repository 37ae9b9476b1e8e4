"""Checks the engine "gpu" against float64, and times it beside PyTorch and the local engine. See docs/gpu.md.

Run it with a Python that has NumPy and PyTorch. It exits 1 if any winner is wrong, or if the two engines' models differ.
"""
from __future__ import annotations

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from harness import FMC, Json, header, process, row

# Rows, columns, codes, and the wanted ratio to PyTorch.
EPOCHS = ((1 << 24, 16, 128, 3.0), (1 << 23, 64, 1024, 3.0), (1 << 21, 128, 4096, 1.5), (1 << 20, 768, 4096, 1.5))
WHOLE = (1_000_000, 768, 4096, 5.0)
TIMED = 10
MORE = 200  # epochs, which must take far longer than one process's start differs from another's


def shrunk(rows: int, columns: int, codes: int, wanted: float, by: int) -> tuple[int, int, int, float]:
    return rows // by, columns, min(codes, rows // by // 32), wanted


def made_up(folder: Path, rows: int, columns: int, codes: int) -> np.ndarray:
    """Writes Gaussian rows whose i-th axis has the spread 1/sqrt(i), as embeddings roughly do, and a start from among them."""
    x = np.random.default_rng(0).standard_normal((rows, columns), dtype=np.float32)
    x *= np.arange(1, columns + 1, dtype=np.float32) ** -0.5
    np.save(folder / "rows.npy", x)
    np.save(folder / "start.npy", x[:codes])
    return x


def train(folder: Path, engine: object, codes: int, epochs: int, out: str) -> Json:
    experiment = {"data": {"path": "rows.npy"}, "engine": engine, "report": False, "optimiser": {"epochs": epochs, "tolerance": 0},
                  "pipeline": {"lattice": {"type": "set", "size": codes}, "init": {"type": "given", "path": "start.npy"}}}
    (folder / "experiment.json").write_text(json.dumps(experiment))
    wall = process([FMC, "run", folder / "experiment.json", "--out", folder / out, "--force"]).seconds
    result: Json = json.loads((folder / out / "result.json").read_text())
    return result | {"wall": wall}


def chunks(x: torch.Tensor, codes: int) -> tuple[torch.Tensor, ...]:
    """Parts whose scores take 2^28 numbers."""
    return x.split(max(1, (1 << 28) // codes))


def torch_epoch(x: torch.Tensor, codebook: torch.Tensor) -> torch.Tensor:
    biases = codebook.square().sum(1)
    winners = torch.cat([torch.addmm(biases, part, codebook.T, alpha=-2).argmin(1) for part in chunks(x, len(codebook))])
    counts = torch.bincount(winners, minlength=len(codebook))[:, None]
    return torch.where(counts > 0, torch.zeros_like(codebook).index_add_(0, winners, x) / counts, codebook)


def torch_seconds(x: torch.Tensor, codes: int) -> float:
    """One epoch with the rows already on the device. Reading a value waits for it."""
    codebook = torch_epoch(x, x[:codes])
    codebook[0, 0].item()
    began = time.perf_counter()
    for _ in range(TIMED):
        codebook = torch_epoch(x, codebook)
    codebook[0, 0].item()
    return (time.perf_counter() - began) / TIMED


def wrong_winners(folder: Path, engine: Json, x: torch.Tensor) -> int:
    """The rows whose code from `fmc encode` costs more than the least, in float64, by more than float64's own rounding."""
    process([FMC, "encode", folder / "gpu", folder / "rows.npy", "--set", f"engine={json.dumps(engine)}", "--out", folder / "codes.npy"])
    process([FMC, "export", folder / "gpu", "--out", folder / "codebook.npy"])
    codebook = torch.from_numpy(np.load(folder / "codebook.npy")).to(x.device, torch.float64)
    codes = torch.from_numpy(np.load(folder / "codes.npy").astype(np.int64)).to(x.device).reshape(-1, 1)
    (folder / "codes.npy").unlink()
    wrong = 0
    for part, chosen in zip(chunks(x, len(codebook)), chunks(codes, len(codebook)), strict=True):
        scores = torch.addmm(codebook.square().sum(1), part.double(), codebook.T, alpha=-2)
        wrong += int((scores.gather(1, chosen)[:, 0] > scores.amin(1) + 1e-12).sum())
    return wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--device", help='the engine\'s device; with "cpu", PyTorch uses the processor too')
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="use an N-th of the rows, and fewer codes to suit")
    args = parser.parse_args()
    engine: Json = {"type": "gpu"} | ({"device": int(args.device) if args.device.isdigit() else args.device} if args.device else {})
    torch.set_float32_matmul_precision("high")  # TF32
    failed = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        header("an epoch, ms", "PyTorch, TF32", "`gpu`", "ratio", "wanted", "wrong winners")
        for rows, columns, codes, wanted in (shrunk(*size, args.shrink) for size in EPOCHS):
            x = torch.from_numpy(made_up(folder, rows, columns, codes)).to("cpu" if args.device == "cpu" else "cuda")
            theirs = torch_seconds(x, codes)
            # The first run fills the driver's cache of kernels. The difference of the others leaves out compiling and uploading.
            more = max(TIMED, MORE // args.shrink)
            _, few, many = (train(folder, engine, codes, epochs, "gpu")["seconds"]["train"] for epochs in (1, 2, 2 + more))
            ours, wrong = (many - few) / more, wrong_winners(folder, engine, x)
            row(f"{len(x):,} × {columns}, {codes:,} codes", 1000 * theirs, 1000 * ours, theirs / ours, wanted, wrong)
            failed |= wrong > 0
            del x
            torch.cuda.empty_cache()
        rows, columns, codes, wanted = shrunk(*WHOLE, args.shrink)
        made_up(folder, rows, columns, codes)
        local, device = train(folder, "local", codes, 20, "local"), train(folder, engine, codes, 20, "gpu")
        same = (folder / "local" / "codebook.csv").read_bytes() == (folder / "gpu" / "codebook.csv").read_bytes()
        header("a whole run of 20 epochs, s", "`local`", device["device"], "ratio", "wanted", "same model")
        row(f"{rows:,} × {columns}, {codes:,} codes", local["wall"], device["wall"], local["wall"] / device["wall"], wanted, same)
    sys.exit(failed or not same)


if __name__ == "__main__":
    main()
