package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.data.Dataset;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.stats.ColumnStatistics;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.WorstRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Grows a codebook by splitting reference vectors, and retrains it after each round. Linde, Buzo and Gray (1980). */
@Description("Starts from one code, and splits the cells with the most error until there are enough. It is not random.")
public record Split(
        @Param(value = "The epochs after each round of splits", otherwise = "10", min = 1, max = 10_000)
        int epochs) implements Initialiser {
    /** A new vector is this share of the way from its parent to the parent's worst row. */
    private static final double NUDGE = 0.01;

    @Override
    public Matrix codebook(Start start) {
        Dataset data = start.data();
        ErrorFunction error = start.error();
        int size = start.lattice().size();
        Matrix codebook = start.refined(Matrix.of(ColumnStatistics.of(data).mean()), 1);
        while (codebook.rows() < size) {
            Matrix current = codebook;
            Map<Integer, double[]> towards = new HashMap<>();
            WorstRows.of(
                            error,
                            current,
                            data,
                            size - current.rows(),
                            () -> CodeCosts.of(error, TransitionOperator.of(current.rows(), List.of()), current, data))
                    .forEach(worst -> towards.put(worst.code(), worst.row()));
            if (towards.isEmpty()) {
                // Every row is served exactly, so the rest are copies.
                double[][] vectors = codebook.toRows();
                return Matrix.byRow(size, j -> vectors[j % vectors.length]);
            }
            codebook = start.refined(split(codebook, towards), epochs);
        }
        return codebook;
    }

    private static Matrix split(Matrix codebook, Map<Integer, double[]> towards) {
        List<double[]> vectors = new ArrayList<>();
        for (int k = 0; k < codebook.rows(); k++) {
            double[] parent = codebook.row(k);
            double[] row = towards.get(k);
            vectors.add(parent);
            if (row != null) {
                vectors.add(IntStream.range(0, row.length)
                        .mapToDouble(c -> parent[c] + NUDGE * (row[c] - parent[c]))
                        .toArray());
            }
        }
        return Matrix.of(vectors.toArray(double[][]::new));
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "split")
    public static final class Provider implements StageProvider {}
}
