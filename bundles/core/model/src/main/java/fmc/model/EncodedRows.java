package fmc.model;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.data.Runner;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.run.Model;
import fmc.ingest.table.Table;
import fmc.model.files.FileContent;
import fmc.model.tables.Batches;
import fmc.model.tables.ChosenWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code fmc encode} is asked for. It is portable, so that blocks can be encoded in whichever process holds them.
 *
 * @param raw the rows in the data's units
 * @param rows the same rows, transformed
 * @param texts the columns of text that are copied to the result
 * @param top how many cheapest codes each row gets
 * @param codesAlone whether the writer holds one array, and so takes nothing but codes
 */
record EncodedRows(
        BoundModel model,
        Dataset raw,
        Dataset rows,
        List<String> texts,
        Set<Model.Extra> extras,
        int top,
        boolean codesAlone) {
    /** With more columns, a whole block of the result is too large for each thread to hold. */
    private static final int WIDE = 256;

    /** Refuses what this model or this writer cannot give, before any row is read. */
    static void check(BoundModel model, Set<Model.Extra> extras, int top, boolean codesAlone) {
        boolean imputed = extras.contains(Model.Extra.IMPUTED);
        boolean received = extras.contains(Model.Extra.RECEIVED);
        if (top < 0) {
            throw new InputException("top", "must not be negative");
        } else if (imputed
                && !model.fittedTransforms().inDataUnits(model.decoded().space())) {
            throw new InputException(
                    "transforms." + (model.decoded().space() - 1),
                    "has no inverse, so gaps cannot be filled in the data's units; train without it, or do not impute");
        } else if (codesAlone && (imputed || (received && top > 0))) {
            throw new InputException("an array holds one kind of code alone; write CSV or Parquet for "
                    + (imputed ? "--impute" : "both --top and --transmit"));
        } else if (codesAlone && !received && !model.hasVectorPerCode()) {
            throw new InputException(
                    "this model's kernels turn the codes that are sent into others, and an array cannot say which it holds; add --transmit, or write CSV or Parquet");
        }
    }

    static EncodedRows of(BoundModel model, Table table, Set<Model.Extra> extras, int top, boolean codesAlone) {
        List<String> texts = Stream.of(table.fileColumn(), table.id())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return new EncodedRows(
                model, table.rows(), model.transformAndCheck(table.rows()), texts, extras, top, codesAlone);
    }

    /** Every row, as read from these files. */
    OutputTable table(List<Path> inputs) {
        return new AllBlocks(this, new EncodedColumns(this), inputs);
    }

    /** Makes a file of any stretch of the transformed blocks. */
    Function<List<Block>, FileContent> parts(ChosenWriter writer) {
        EncodedColumns encoder = new EncodedColumns(this);
        return blocks -> writer.content(new LocalBlocks(encoder, blocks, rows.runner()));
    }

    /** All the blocks, which are encoded side by side, wherever they are. */
    private record AllBlocks(EncodedRows request, EncodedColumns encoder, List<Path> inputs) implements OutputTable {
        @Override
        public List<OutputColumn> columns() {
            return encoder.columns();
        }

        @Override
        public long rows() {
            return request.rows.rows();
        }

        @Override
        public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
            Dataset rows = request.rows;
            if (columns().size() > WIDE && rows.store().residence() != Residence.CLUSTER) {
                new LocalBlocks(encoder, rows.blocks(), rows.runner()).inOrder(function, results);
            } else {
                Batches.drain(done -> rows.inOrder(new EncodeThenApply<>(request, encoder, function), done), results);
            }
        }

        /** Only a row with a gap can lack a code, and looking for gaps costs far less than encoding. */
        @Override
        public boolean hasMissingIntegers() throws IOException {
            if (request.rows.isSparse()) {
                return false;
            }
            double[] gaps = request.rows.sum(1, (sums, block) -> sums[0] += hasGap(block) ? 1 : 0);
            return gaps[0] > 0 && OutputTable.super.hasMissingIntegers();
        }

        private static boolean hasGap(Block block) {
            for (int r = 0; r < block.rows(); r++) {
                for (int c = 0; c < block.width(); c++) {
                    if (Double.isNaN(block.get(r, c))) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    /** Consecutive blocks in this process. It takes one at a time, and makes slices of that side by side. */
    private record LocalBlocks(EncodedColumns encoder, List<Block> blocks, Runner runner) implements OutputTable {
        @Override
        public List<OutputColumn> columns() {
            return encoder.columns();
        }

        @Override
        public long rows() {
            int last = blocks.size() - 1;
            return last < 0 ? 0 : (long) last * Block.ROWS + blocks.get(last).rows();
        }

        @Override
        public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
            for (Block block : blocks) {
                Batches.inSlices(runner, block.rows(), columns().size(), encoder.encode(block), function, results);
            }
        }
    }

    /** A writer's function of an encoded block. In a process that it is sent to, it sets the columns up once. */
    private static final class EncodeThenApply<T> implements BlockFunction<T> {
        private static final long serialVersionUID = 1;

        private final EncodedRows request;
        private final OutputTable.BatchFunction<T> function;
        private transient volatile @Nullable EncodedColumns made;

        EncodeThenApply(EncodedRows request, EncodedColumns made, OutputTable.BatchFunction<T> function) {
            this.request = request;
            this.made = made;
            this.function = function;
        }

        @Override
        public T apply(Block block) {
            EncodedColumns encoder = made;
            if (encoder == null) {
                encoder = new EncodedColumns(request);
                made = encoder;
            }
            return function.apply(encoder.encode(block).between(0, block.rows()));
        }
    }
}
