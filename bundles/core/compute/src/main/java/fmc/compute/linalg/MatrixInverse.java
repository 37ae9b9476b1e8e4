package fmc.compute.linalg;

import fmc.api.Matrix;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.linsol.lu.LinearSolverLu_DDRM;

/** Inverts a matrix whose values are of the order of 1. */
public final class MatrixInverse {
    private static final double LEAST_PIVOT = 1e-12;

    private MatrixInverse() {}

    /** The inverse of a square matrix; nothing if it is singular, or nearly so. */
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

    /** For independent rows S, the pseudo-inverse Sᵀ(SSᵀ)⁻¹: x times it is the y that makes y · S nearest to x. */
    public static Optional<Matrix> ofWide(Matrix matrix) {
        if (matrix.rows() == 0 || matrix.rows() > matrix.columns()) {
            return Optional.empty();
        }
        DMatrixRMaj rows = DMatrixRMaj.wrap(matrix.rows(), matrix.columns(), matrix.values());
        double[] products = CommonOps_DDRM.multTransB(rows, rows, null).data;
        return of(new Matrix(matrix.rows(), matrix.rows(), products))
                .map(inverse -> new Matrix(
                        matrix.columns(),
                        matrix.rows(),
                        CommonOps_DDRM.multTransA(
                                        rows, DMatrixRMaj.wrap(inverse.rows(), inverse.rows(), inverse.values()), null)
                                .data));
    }
}
