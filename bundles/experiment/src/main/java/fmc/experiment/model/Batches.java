package fmc.experiment.model;

import fmc.api.Matrix;
import fmc.api.chain.TableEncoder;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.train.Encoded;
import fmc.experiment.table.Table;
import java.util.AbstractList;
import java.util.List;

/** Rows in memory as blocks that are copied, transformed and checked on demand, while they are in a core's cache. */
final class Batches extends AbstractList<Block> {
    private final Fit fit;
    private final Matrix rows;
    private final Runner runner;
    private final List<String> columns;

    Batches(Fit fit, Matrix rows, Runner runner) {
        this.fit = fit;
        this.rows = rows;
        this.runner = runner;
        columns = fit.contents().layout().columns();
    }

    List<Encoded> encode() {
        // A table must see all its rows at once to know them.
        Dataset data = fit.chain().pipeline().encoder() instanceof TableEncoder
                ? fit.admit(Table.of(rows, columns, runner).rows())
                : new Dataset(fit.preparation().columns(), this, runner);
        return data.map(block -> fit.chain().encode(data, block, fit.seed()));
    }

    @Override
    public Block get(int index) {
        return fit.admit(new Dataset(columns, List.of(Table.block(rows, index)), runner))
                .blocks()
                .get(0);
    }

    @Override
    public int size() {
        return Table.blocksIn(rows);
    }
}
