package fmc.data.transform;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import java.util.List;

/** A mapping that makes each row from that row alone. */
abstract class RowMapping extends BlockMapping {
    RowMapping(List<String> columns) {
        super(columns);
    }

    /** Writes the row that comes out, or throws an {@link InputException} without a place. */
    abstract void map(double[] row, double[] into);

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
