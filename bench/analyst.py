"""What an analyst would write in Python: analyst.py DIR map, DIR parquet, or DIR search|scan DATA CODES.

Prints the seconds of reading, or of searching.
"""
import sys
from pathlib import Path

import peers  # first, since it sets the thread counts

import numpy as np


def csv_to_map(folder: Path) -> float:
    from pyarrow import csv
    tables = []
    seconds = peers.timed(lambda: tables.append(csv.read_csv(folder / "narrow.csv")))
    x = np.stack([column.to_numpy() for column in tables[0].columns], axis=1, dtype=np.float32)
    fit = peers.blas_som(peers.Job(x, np.load(folder / "narrow-100.init.npy"), 10, 10, 10, 5, 1))
    np.save(folder / "analyst.npy", fit.codes)
    return seconds


def read_parquet(folder: Path) -> float:
    from pyarrow import csv, parquet
    if not (folder / "narrow.parquet").exists():
        parquet.write_table(csv.read_csv(folder / "narrow.csv"), folder / "narrow.parquet")
    return peers.timed(lambda: parquet.read_table(folder / "narrow.parquet"))


def scan(folder: Path, data: str, codes: str) -> float:
    import faiss
    x = np.load(folder / f"{data}.npy")
    return peers.timed(lambda: faiss.knn(x, x[:int(codes)], 1))


def search(folder: Path, data: str, codes: str) -> float:
    import faiss
    x = np.load(folder / f"{data}.npy")
    index = faiss.IndexFlatL2(x.shape[1])
    index.add(faiss_codes(x, int(codes)))
    return min(peers.timed(lambda: index.search(x, 1)) for _ in range(8))


def faiss_codes(x: np.ndarray, codes: int) -> np.ndarray:
    import faiss
    model = faiss.Kmeans(x.shape[1], codes, niter=5)
    model.train(x)
    return model.centroids


if __name__ == "__main__":
    print({"map": csv_to_map, "parquet": read_parquet, "scan": scan, "search": search}[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:]))
