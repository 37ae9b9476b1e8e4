"""Writes the test files in this folder with SciPy."""
import numpy as np
import scipy.sparse as sp

rows = np.array([[0, 2, 0, 0], [0, 0, 0, 0], [1, 0, 0, -3]])
sp.save_npz("csr.npz", sp.csr_array(rows.astype(np.float32)))
sp.save_npz("csc.npz", sp.csc_matrix(rows.astype(float)), compressed=False)
sp.save_npz("coo.npz", sp.coo_array(rows.astype(np.int8)))
sp.save_npz("dia.npz", sp.dia_matrix(rows))
sp.save_npz("unsorted.npz", sp.csr_matrix(([2, -1, 1, -2, 0], [1, 3, 0, 3, 2], [0, 1, 1, 5]), (3, 4)))
np.savez("dense.npz", rows=rows)
np.savez("outside.npz", format="csr", shape=(3, 4), data=[1.0], indices=[4], indptr=[0, 1, 1, 1])
