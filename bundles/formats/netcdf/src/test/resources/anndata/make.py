"""Writes the test files in this folder with anndata."""
import anndata as ad
import numpy as np
import pandas as pd
import scipy.sparse as sp

ad.settings.allow_write_nullable_strings = True
r = np.arange(1100)
rows = np.zeros((len(r), 3), np.float32)
rows[r, r % 3] = r % 7
var = pd.DataFrame(index=["ID1", "CD4", "class"])
obs = pd.DataFrame({
    "kind": pd.Categorical([["B", "T", None][i % 3] for i in r]),
    "depth": 0.25 * (r % 4),
    "age": pd.array([i % 2 or None for i in r], "Int64"),
    "kept": r % 2 == 0,
}, index=[f"c{i}" for i in r])
cells = ad.AnnData(sp.csr_matrix(rows), obs, var, obsm={"X_pca": np.column_stack([r, 0 * r + 0.5])},
                   layers={"columns": sp.csc_matrix(rows.astype(np.int64)), "packed": rows})
cells.raw = cells
cells.write_h5ad("cells.h5ad", compression="gzip")
ad.AnnData(rows.astype(np.int8), var=var).write_h5ad("plain.h5ad")
