package fmc.model;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.api.run.CodedRows;
import fmc.api.run.Output;
import fmc.api.train.Encoded;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.ingest.table.Table;
import fmc.model.labels.Assignments;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A model at work on a caller's table, whose rows are in this process. */
public final class AppliedRows implements CodedRows {
    /** The most distances that one thread holds at a time. */
    private static final int MOST_DISTANCES = 1 << 18;

    private final BoundModel model;
    private final Table table;
    private final Assignments assignments;
    private final Dataset rows;
    private final SessionServices services;
    private final Set<String> notes;

    /** The assignments are those of the table's rows, transformed. */
    public AppliedRows(BoundModel model, Table table, Assignments assignments, SessionServices services) {
        this.model = model;
        this.table = table;
        this.assignments = assignments;
        rows = assignments.rows();
        this.services = services;
        notes = new LinkedHashSet<>(table.notes());
    }

    @Override
    public long count() {
        return rows.rows();
    }

    @Override
    public int branches() {
        return model.branches().size();
    }

    private record EncodedBlock(Block block, Encoded encoded) {}

    @Override
    public Usage encode(Consumer<Encoded> blocks) {
        List<double[]> hits = model.chain().state().codebooks().stream()
                .map(codebook -> new double[codebook.rows()])
                .toList();
        double[] squaredError = {0};
        rows.<EncodedBlock>inOrder(block -> new EncodedBlock(block, assignments.encode(block)), done -> {
            int[][] vectors = Assignments.vectorsOf(model.chain(), done.encoded());
            for (int b = 0; b < vectors.length; b++) {
                addHits(done.block(), vectors[b], hits.get(b));
            }
            squaredError[0] += squaredError(done.block(), done.encoded().distances());
            blocks.accept(done.encoded());
        });
        return new Usage(hits, squaredError[0]);
    }

    private static void addHits(Block block, int[] vectors, double[] hits) {
        for (int r = 0; r < vectors.length; r++) {
            if (vectors[r] >= 0) {
                hits[vectors[r]] += block.weight(r);
            }
        }
    }

    private static double squaredError(Block block, double[] distances) {
        double sum = 0;
        for (int r = 0; r < distances.length; r++) {
            sum += Double.isNaN(distances[r]) ? 0 : block.weight(r) * distances[r] * distances[r];
        }
        return sum;
    }

    @Override
    public void distances(int branch, Consumer<Matrix> blocks) {
        if (model.chain().pipeline().decodesByAdding()) {
            throw new InputException(
                    "a row is decoded as a sum of vectors, so it has no distance from one alone; encode it instead");
        }
        BiasedCodebook codebook =
                new BiasedCodebook(model.chain().state().codebooks().get(branch));
        int[] columns = model.branches().get(branch).columnsIn(rows.columns());
        Arithmetic arithmetic = Simd.forWork(Simd.searchWork(count(), codebook.size(), columns.length));
        // A power of two divides a block, so no slice spans two.
        int step = Integer.highestOneBit(Math.max(1, Math.min(Block.ROWS, MOST_DISTANCES / codebook.size())));
        rows.runner()
                .inOrder(
                        Math.toIntExact((count() + step - 1) / step),
                        slice -> {
                            long first = (long) slice * step;
                            Block block = rows.store().get((int) (first / Block.ROWS));
                            int from = (int) (first % Block.ROWS);
                            Block part = block.slice(from, Math.min(block.rows(), from + step));
                            return distances(part.select(columns), codebook, arithmetic);
                        },
                        blocks);
    }

    private static Matrix distances(Block block, BiasedCodebook codebook, Arithmetic arithmetic) {
        Matrix distances = new Matrix(block.rows(), codebook.size());
        SparseMatrix sparse = block.sparse();
        double[] row = new double[block.width()];
        double[] costs = new double[codebook.size()];
        for (int r = 0; r < block.rows(); r++) {
            double scale = 1;
            if (sparse != null) {
                costs = codebook.sparse().costs(sparse, r);
            } else {
                codebook.costs(block.row(r, row), costs, arithmetic);
                // With no value at all this is 0 × ∞, which is NaN.
                scale = (double) row.length / BiasedCodebook.observed(row);
            }
            for (int k = 0; k < costs.length; k++) {
                distances.set(r, k, Math.sqrt(costs[k] * scale));
            }
        }
        return distances;
    }

    @Override
    public Map<String, Double> metrics() {
        ModelMetrics scores = ModelMetrics.of(model, table, assignments, services.runner());
        notes.addAll(scores.notes());
        return scores.metrics();
    }

    @Override
    public void report(Output to) {
        String views = services.requireCharts().views(ChartInputs.withRows("model", model, table, services.runner()));
        services.write(to, out -> services.requireCharts().writePage(views, out));
    }

    @Override
    public List<String> notes() {
        return List.copyOf(notes);
    }
}
