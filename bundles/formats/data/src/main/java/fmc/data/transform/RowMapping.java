package fmc.data.transform;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.SparseMatrix;
import java.util.Arrays;
import java.util.List;

/** A mapping that makes each row from that row alone. */
abstract class RowMapping extends BlockMapping {
    RowMapping(List<String> columns) {
        super(columns);
    }

    /** Writes the row that comes out, or throws an {@link InputException} without a place. */
    abstract void map(double[] row, double[] into);

    /** The same for a float32 row, in place. It gives false if the row must go through float64, as by default all do. */
    boolean map(float[] row) {
        return false;
    }

    /** The same in place for the entries of a sparse row, if this mapping {@link #takesSparseRows}. */
    void mapEntries(int[] columns, double[] values) {
        throw new UnsupportedOperationException("this mapping does not keep zeros");
    }

    private Block applySparse(Block block, SparseMatrix rows) {
        double[] mapped = new double[rows.size()];
        for (int r = 0; r < rows.rows(); r++) {
            double[] values = rows.values(r);
            try {
                mapEntries(Arrays.copyOfRange(rows.columns(), rows.start(r), rows.end(r)), values);
            } catch (InputException e) {
                throw fault(block, r, e.problem());
            }
            System.arraycopy(values, 0, mapped, rows.start(r), values.length);
        }
        return checked(block.withValues(rows.withValues(mapped)));
    }

    @Override
    public Block apply(Block block) {
        SparseMatrix sparse = block.sparse();
        if (sparse != null && takesSparseRows()) {
            return applySparse(block, sparse);
        }
        float[] values = block.floats();
        float[] row = new float[block.width()];
        float[] mapped = null;
        for (int r = 0; values != null && r < block.rows(); r++) {
            System.arraycopy(values, r * row.length, row, 0, row.length);
            if (!map(row)) {
                return super.apply(block);
            }
            mapped = mapped == null ? new float[values.length] : mapped;
            System.arraycopy(row, 0, mapped, r * row.length, row.length);
        }
        return mapped == null
                ? super.apply(block)
                : Block.of(block.first(), block.rows(), row.length, mapped)
                        .withWeights(block.weights())
                        .withTexts(block.texts());
    }

    @Override
    double[] values(Block block) {
        double[] row = new double[block.width()];
        double[] mapped = new double[columns().size()];
        Matrix values = new Matrix(block.rows(), mapped.length);
        for (int r = 0; r < block.rows(); r++) {
            try {
                map(block.row(r, row), mapped);
            } catch (InputException e) {
                throw fault(block, r, e.problem());
            }
            values.setRow(r, mapped);
        }
        return values.values();
    }
}
