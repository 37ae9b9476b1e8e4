package fmc.data.transform;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.source.Transform;
import fmc.formats.Cells;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A mapping that makes each row from that row alone, and refuses a result that is infinite. */
abstract class Rowwise implements Transform.Mapping {
    private final List<String> columns;

    Rowwise(List<String> columns) {
        this.columns = List.copyOf(columns);
    }

    /** Writes the row that comes out, or throws an {@link InputException} without a place. */
    abstract void map(double[] row, double[] into);

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public Block apply(Block block) {
        double[] row = new double[block.width()];
        double[] mapped = new double[columns.size()];
        Matrix values = new Matrix(block.rows(), mapped.length);
        for (int r = 0; r < block.rows(); r++) {
            try {
                map(block.row(r, row), mapped);
                requireFinite(mapped);
            } catch (InputException e) {
                throw new InputException("row " + (block.first() + r + 1) + " of the data", e.problem());
            }
            values.setRow(r, mapped);
        }
        return block.withValues(mapped.length, values.values());
    }

    private void requireFinite(double[] mapped) {
        for (int c = 0; c < mapped.length; c++) {
            if (Math.abs(mapped[c]) == Double.POSITIVE_INFINITY) {
                throw new InputException(Cells.show(columns.get(c))
                        + " becomes too large when it is transformed; correct the value, or mark it as missing");
            }
        }
    }

    @Override
    public Optional<UnaryOperator<double[]>> inverse() {
        return Optional.empty();
    }
}
