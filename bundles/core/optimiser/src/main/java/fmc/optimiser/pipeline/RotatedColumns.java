package fmc.optimiser.pipeline;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.api.data.Runner;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Float32Product;
import fmc.compute.simd.Simd;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.costs.Lazy;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One branch's columns of x R, for an orthogonal R. Rows keep their precision, as they do under a transform. Blocks and data sets
 * remember their columns under the latest rotation alone, since training makes a new one in each epoch.
 */
public final class RotatedColumns implements Serializable {
    private static final long serialVersionUID = 1;

    /** A squared length past which float32 sums could overflow. */
    private static final double TOO_LONG = 1e70;

    private final long fingerprint;
    private final int first;
    private final Matrix axes;
    private final transient Supplier<Float32Product> narrow;

    /** Keys the parts of some rows under one rotation, by their first column. */
    private record Latest<T>(long fingerprint) implements MemoKey<Map<Integer, T>> {
        @Override
        public boolean replacesOthers() {
            return true;
        }
    }

    private RotatedColumns(long fingerprint, int first, Matrix axes) {
        this.fingerprint = fingerprint;
        this.first = first;
        this.axes = axes;
        narrow = new Lazy<>(() -> new Float32Product(axes, new double[axes.rows()]));
    }

    /** The branches, each seeing its run of the rotated columns. */
    static List<CompiledBranch> seenBy(List<CompiledBranch> branches, Matrix rotation) {
        long fingerprint = 0;
        for (double value : rotation.values()) {
            fingerprint = Long.rotateLeft((fingerprint ^ Double.doubleToRawLongBits(value)) * 0x9E3779B97F4A7C15L, 29);
        }
        List<CompiledBranch> rotated = new ArrayList<>();
        for (CompiledBranch branch : branches) {
            List<Integer> run = branch.columns().indices();
            Matrix part = new Matrix(rotation.rows(), run.size());
            MatrixProducts.copyColumns(rotation, run.get(0), part, 0, run.size());
            rotated.add(branch.seeing(
                    new BranchColumns(run, false, new RotatedColumns(fingerprint, run.get(0), part.transpose()))));
        }
        return rotated;
    }

    private Object readResolve() {
        return new RotatedColumns(fingerprint, first, axes);
    }

    /** A unit vector for each of these columns. */
    public Matrix axes() {
        return axes;
    }

    Block of(Block block) {
        return block.memo(new Latest<Block>(fingerprint), ConcurrentHashMap::new)
                .computeIfAbsent(first, key -> rotate(block));
    }

    /** They are not lent a run's {@code SearchSession}, which would keep bounds for rows that are searched only once. */
    Dataset of(Dataset data, List<String> names) {
        Map<Integer, Dataset> parts = data.memo(new Latest<Dataset>(fingerprint), ConcurrentHashMap::new);
        Dataset known = parts.get(first);
        if (known == null) {
            Dataset made = new Dataset(names, data.store().view(this::of));
            known = Objects.requireNonNullElse(parts.putIfAbsent(first, made), made);
        }
        return known;
    }

    private Block rotate(Block block) {
        int rows = block.rows();
        int width = axes.rows();
        float[] floats = block.floats();
        if (floats == null || WeightsAndGaps.of(block).longest() > TOO_LONG) {
            Matrix whole = new Matrix(rows, block.width());
            IntStream.range(0, rows).forEach(r -> whole.setRow(r, block.row(r)));
            return block.withValues(
                    width,
                    MatrixProducts.of(whole, axes.transpose(), Runner.serial()).values());
        }
        Float32Product product = narrow.get();
        Arithmetic arithmetic = Simd.forWork((double) rows * block.width() * block.width());
        float[] values = new float[rows * width];
        int step = 16 * Arithmetic.PANEL;
        float[] results = product.room(Math.min(rows, step));
        for (int from = 0; from < rows; from += step) {
            int to = Math.min(rows, from + step);
            product.multiply(floats, from, to, results, arithmetic);
            for (int r = from; r < to; r++) {
                System.arraycopy(results, (r - from) * product.stride(), values, r * width, width);
            }
        }
        return Block.of(block.first(), rows, width, values).withWeights(block.weights());
    }
}
