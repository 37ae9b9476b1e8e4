package fmc.model.tables;

import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import java.io.IOException;
import java.util.List;

/** A table that is held whole, as one about the codes can be. */
public record SmallTable(List<OutputColumn> columns, RowBatch batch) implements OutputTable {
    @Override
    public long rows() {
        return batch.rows();
    }

    @Override
    public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
        results.accept(function.apply(batch));
    }
}
