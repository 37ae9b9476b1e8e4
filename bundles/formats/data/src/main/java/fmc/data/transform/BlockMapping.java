package fmc.data.transform;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.source.Transform;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.Infinities;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A mapping that makes a block's values at once, and refuses a result that is infinite. */
abstract class BlockMapping implements Transform.Mapping {
    private final List<String> columns;

    BlockMapping(List<String> columns) {
        this.columns = List.copyOf(columns);
    }

    /** The values that come out, row by row. */
    abstract double[] values(Block block);

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public Block apply(Block block) {
        int width = columns.size();
        return checked(block.withValues(width, values(block)));
    }

    /** Some rows that have been mapped, unless a value is infinite. */
    final Block checked(Block mapped) {
        int width = columns.size();
        // Values stay float32 only if all are finite.
        long infinite = mapped.isFloat32() ? -1 : Infinities.first(mapped);
        if (infinite >= 0) {
            throw fault(
                    mapped,
                    (int) (infinite / width),
                    Cells.show(columns.get((int) (infinite % width)))
                            + " becomes too large when it is transformed; correct the value, or mark it as missing");
        }
        return mapped;
    }

    static InputException fault(Block block, int row, String problem) {
        return new InputException("row " + (block.first() + row + 1) + " of the data", problem);
    }

    @Override
    public Optional<UnaryOperator<double[]>> inverse() {
        return Optional.empty();
    }
}
