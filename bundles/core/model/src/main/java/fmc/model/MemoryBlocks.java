package fmc.model;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.train.Encoded;
import fmc.ingest.table.Table;
import java.util.AbstractList;
import java.util.List;

/** Rows in memory as blocks that are copied, transformed and checked on demand, while they are in a core's cache. */
final class MemoryBlocks extends AbstractList<Block> {
    private final BoundModel model;
    private final Matrix rows;

    private final List<String> columns;

    MemoryBlocks(BoundModel model, Matrix rows) {
        this.model = model;
        this.rows = rows;

        columns = model.contents().layout().columns();
    }

    Encoded encode(Runner runner) {
        int branches = model.branches().size();
        Encoded all =
                new Encoded(new int[branches][rows.rows()], new int[branches][rows.rows()], new double[rows.rows()]);
        if (rows.rows() == 0) {
            return all;
        }
        // A table must see all its rows at once to know them.
        Dataset data = model.chain().pipeline().hasTable()
                ? model.transformAndCheck(Table.of(rows, columns, runner).rows())
                : new Dataset(model.fittedTransforms().columns(), this, runner);
        List<Encoded> parts = data.map(block -> model.chain().encode(data, block, model.seed()));
        for (int p = 0; p < parts.size(); p++) {
            Encoded part = parts.get(p);
            int count = part.distances().length;
            for (int b = 0; b < branches; b++) {
                System.arraycopy(part.codes()[b], 0, all.codes()[b], p * Block.ROWS, count);
                System.arraycopy(part.nearest()[b], 0, all.nearest()[b], p * Block.ROWS, count);
            }
            System.arraycopy(part.distances(), 0, all.distances(), p * Block.ROWS, count);
        }
        return all;
    }

    @Override
    public Block get(int index) {
        return model.transformAndCheck(new Dataset(columns, List.of(Table.block(rows, index)), Runner.serial()))
                .blocks()
                .get(0);
    }

    @Override
    public int size() {
        return Block.count(rows.rows());
    }
}
