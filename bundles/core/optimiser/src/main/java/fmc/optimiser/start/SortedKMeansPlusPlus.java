package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/**
 * Runs k-means++ on the distinct rows in sorted order, each with its total weight. The draws then depend on the data's
 * distribution alone. Sorting needs the rows in memory, so a larger table goes to k-means++ as it is.
 */
@Description(
        "Like kmeans++, but on up to 2,048 rows the start does not depend on their order, and a weight of 2 gives the same start as a row that is repeated.")
public record SortedKMeansPlusPlus() implements Initialiser {
    private static final int MOST_ROWS = 2048;

    @Override
    public Matrix codebook(Start start) {
        Dataset data = start.data();
        return new KMeansPlusPlus(null).codebook(data.rows() > MOST_ROWS ? start : new OtherRows(start, sorted(data)));
    }

    private static Dataset sorted(Dataset data) {
        Map<double[], Double> totals = new TreeMap<>(Arrays::compare);
        for (Block block : data.blocks()) {
            for (int r = 0; r < block.rows(); r++) {
                if (block.weight(r) > 0) {
                    totals.merge(block.row(r), block.weight(r), Double::sum);
                }
            }
        }
        Matrix rows = Matrix.of(totals.keySet().toArray(double[][]::new));
        double[] weights =
                totals.values().stream().mapToDouble(weight -> weight).toArray();
        return new Dataset(data.columns(), Block.split(rows, weights), Runner.serial());
    }

    /** A start with other rows in place of its own. */
    private record OtherRows(Start start, Dataset data) implements Start {
        @Override
        public Lattice lattice() {
            return start.lattice();
        }

        @Override
        public ErrorFunction error() {
            return start.error();
        }

        @Override
        public long seed() {
            return start.seed();
        }

        @Override
        public Matrix transformed(Matrix vectors, List<String> names) {
            return start.transformed(vectors, names);
        }

        @Override
        public Matrix refined(Matrix codebook, int epochs) {
            return start.refined(codebook, epochs);
        }
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "sorted-kmeans++")
    public static final class Provider implements StageProvider {}
}
