package fmc.compute.linalg;

import fmc.api.Matrix;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.linsol.lu.LinearSolverLu_DDRM;

/** Inverts a square matrix whose values are of the order of 1. */
public final class MatrixInverse {
    private static final double LEAST_PIVOT = 1e-12;

    private MatrixInverse() {}

    /** Nothing if it is singular, or nearly so. */
    public static Optional<Matrix> of(Matrix matrix) {
        int size = matrix.rows();
        LUDecompositionAlt_DDRM factors = new LUDecompositionAlt_DDRM();
        LinearSolverLu_DDRM solver = new LinearSolverLu_DDRM(factors);
        if (!solver.setA(DMatrixRMaj.wrap(size, size, matrix.values().clone()))
                || !IntStream.range(0, size)
                        .allMatch(i -> Math.abs(factors.getLU().get(i, i)) > LEAST_PIVOT)) {
            return Optional.empty();
        }
        DMatrixRMaj inverse = new DMatrixRMaj(size, size);
        solver.invert(inverse);
        return Optional.of(new Matrix(size, size, inverse.data));
    }
}
