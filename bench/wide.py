"""Inputs that the search was not tuned on, the other stages, and growth with size."""
from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import Bench, Json, header, row, versus
from mkdata import Case


def embeddings(count: int = 200_000, width: int = 128) -> np.ndarray:
    """Unit-length latent semantic vectors of real text: distinct lines of prose in the installed Python packages."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize
    files = sorted(Path(np.__file__).parents[2].rglob("*.py"))
    lines = (line.strip() for file in files for line in file.read_text("utf-8", "replace").splitlines())
    prose = list(dict.fromkeys(line for line in lines if sum(map(str.isalpha, line.split())) >= 4))[:count]
    words = TfidfVectorizer(min_df=5, dtype=np.float32).fit_transform(prose)
    return normalize(TruncatedSVD(width, n_iter=2, random_state=0).fit_transform(words))


def unseen(bench: Bench, experiment: Callable[[Case], Json]) -> None:
    from skimage import data
    grey = np.lib.stride_tricks.sliding_window_view(data.camera(), (16, 16))[::2, ::2].reshape(-1, 256)
    inputs = {"16×16 patches of a grey photograph": grey, "text embeddings": embeddings()}
    header("fresh process, s", "fastest peer", "s", *bench.versions())
    for name, x in inputs.items():
        np.save(bench.data / "unseen.npy", x.astype(np.float32))
        for case in (Case("unseen", 256), Case("unseen", 625, 25)):
            start = np.random.default_rng(0).permutation(np.unique(x[::7], axis=0))[:case.codes]
            np.save(bench.data / f"{case.name}.init.npy", start.astype(np.float32))
            names = ("blas-som",) if case.side else ("faiss", "sklearn-lloyd", "sklearn-elkan")
            peer = min((bench.peer(p, case) for p in names), key=lambda found: found["seconds"])
            times = (bench.median(lambda: bench.fmc(java, experiment(case))["seconds"]["train"]) for java in bench.javas)
            row(f"{name}, {len(x):,} × {x.shape[1]}, " + ("25×25 map" if case.side else "256 codes"), peer["peer"],
                peer["seconds"], *(versus(time, peer["seconds"]) for time in times))


def features(bench: Bench) -> None:
    x = np.load(bench.data / "narrow.npy", mmap_mode="r")[:200_000]
    np.save(bench.data / "plain.npy", x)
    np.save(bench.data / "positive.npy", np.exp(x / 2))
    np.save(bench.data / "gaps.npy", np.where(np.random.default_rng(0).random(x.shape) < 0.05, np.float32("nan"), x))
    sheet: Json = {"lattice": {"type": "hex", "shape": [10, 10]}}
    halves = [sheet | {"name": name, "columns": list(range(at, at + 8))} for name, at in (("a", 0), ("b", 8))]
    cases: dict[str, tuple[str, Json, Json]] = {"the defaults": ("plain", sheet, {})}
    cases |= {f"`{init}`": ("plain", sheet | {"init": init}, {}) for init in ("sample", "kmeans++", "split")}
    cases |= {f"`{name}`": ("plain", sheet | {"encoder": name}, {}) for name in ("soft", "sampled")}
    cases |= {f"`{name}`": ("positive", sheet | {"error": name}, {}) for name in ("cosine", "kullback-leibler", "manhattan")}
    cases |= {
        "`bubble`": ("plain", sheet | {"kernels": [{"type": "bubble", "radius": {"from": 5, "to": 1}}]}, {}),
        "`online`": ("plain", sheet, {"type": "online"}),
        "5% of values missing": ("gaps", sheet, {}),
        "two `independent` maps": ("plain", {"branches": halves}, {}),
        "two maps under `swap`": ("plain", {"branches": halves, "coupling": "swap", "encoder": "minimum-distortion"}, {}),
    }
    header("200,000 × 16, 10×10 map, 10 epochs, fresh process, s", "training", "metrics and files")
    for name, (data, pipeline, optimiser) in cases.items():
        job = {"data": {"path": f"{data}.npy"}, "pipeline": pipeline, "optimiser": {"type": "batch", "epochs": 10} | optimiser}
        seconds = bench.fmc(bench.javas[0], job)["seconds"]
        row(name, seconds["train"], seconds["total"] - seconds["train"] - seconds["load"])


def scaling(bench: Bench) -> None:
    x = np.load(bench.data / "narrow.npy", mmap_mode="r")
    header("16 columns, 10 epochs, fresh process", "training, s", "peak MB")
    for rows, side in ((len(x) // 10, 10), (len(x), 10), (400_000, 300)):
        np.save(bench.data / "scaling.npy", x[:rows])
        result = bench.fmc(bench.javas[0], {"data": {"path": "scaling.npy"}, "optimiser": {"type": "batch", "epochs": 10},
                                            "pipeline": {"lattice": {"type": "hex", "shape": [side, side]}}})
        row(f"{rows:,} rows, {side}×{side} map", result["seconds"]["train"], f"{result['megabytes']:.0f}")
