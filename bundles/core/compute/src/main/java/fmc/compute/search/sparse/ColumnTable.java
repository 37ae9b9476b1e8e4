package fmc.compute.search.sparse;

import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Vectors in float32, column by column, so that each entry of a sparse row adds one run of numbers to its products with all of
 * them. A rare column is zero in most of a quantiser's vectors, so such a column has a list of the others instead.
 */
final class ColumnTable {
    /** Smaller values count as zero, so that no product is subnormal, which is slow. */
    static final double TINY = 0x1p-60;

    /** A column has a run unless fewer than one in so many vectors have a value in it. */
    private static final int RARE = 8;

    /** The columns that one task copies, which keeps its writes in the cache. */
    private static final int STRIPE = 512;

    private final BiasedCodebook vectors;
    private final double factor;
    private final Arithmetic arithmetic;
    private final int stride;
    private final List<SharedTasks> preparation;

    /** For each column, the number of its run. For one with a list, the complement of where that starts. */
    private final int[] places;

    private float[] runs = {};

    /** Each list is its length, and then a code and the bits of its value for each member. */
    private int[] lists = {};

    /** The table holds the vectors times a factor. */
    ColumnTable(BiasedCodebook vectors, double factor, Arithmetic arithmetic) {
        this.vectors = vectors;
        this.factor = factor;
        this.arithmetic = arithmetic;
        stride = (vectors.size() + arithmetic.lanes() - 1) / arithmetic.lanes() * arithmetic.lanes();
        places = new int[vectors.width()];
        preparation = List.of(
                new SharedTasks(vectors.size(), vectors.sparse()::support),
                new SharedTasks(1, task -> layOut()),
                new SharedTasks((places.length + STRIPE - 1) / STRIPE, stripe -> fill(stripe * STRIPE)));
    }

    /** The length of a row's products, which is the number of vectors rounded up. */
    int stride() {
        return stride;
    }

    private void layOut() {
        int everywhere = 0;
        for (int k = 0; k < vectors.size(); k++) {
            int[] support = vectors.sparse().support(k);
            if (support.length == places.length) {
                everywhere++;
            } else {
                count(support);
            }
        }
        int runCount = 0;
        int listed = 0;
        for (int c = 0; c < places.length; c++) {
            int count = places[c] + everywhere;
            boolean rare = count * RARE < vectors.size();
            places[c] = rare ? ~listed : runCount++;
            listed += rare ? 1 + 2 * count : 0;
        }
        runs = new float[Math.multiplyExact(runCount, stride)];
        lists = new int[listed];
    }

    private void count(int[] columns) {
        for (int column : columns) {
            places[column]++;
        }
    }

    private void fill(int first) {
        for (int k = 0; k < vectors.size(); k++) {
            fill(k, vectors.sparse().support(k), first);
        }
    }

    private void fill(int code, int[] support, int first) {
        double[] values = vectors.means().values();
        int found = Arrays.binarySearch(support, first);
        for (int s = found < 0 ? ~found : found; s < support.length && support[s] < first + STRIPE; s++) {
            double value = values[code * places.length + support[s]];
            float narrow = Math.abs(value) > TINY ? (float) (factor * value) : 0;
            int place = places[support[s]];
            if (place >= 0) {
                runs[place * stride + code] = narrow;
            } else {
                int at = ~place + 1 + 2 * lists[~place]++;
                lists[at] = code;
                lists[at + 1] = Float.floatToRawIntBits(narrow);
            }
        }
    }

    /** The products of some rows, for one thread. The first threads to ask fill the table together. */
    Products of(SparseMatrix rows) {
        if (rows.width() != places.length) {
            throw new IllegalArgumentException("rows of " + rows.width() + " against a " + vectors.means());
        }
        preparation.forEach(SharedTasks::finish);
        return new Products(rows);
    }

    final class Products {
        private final SparseMatrix rows;

        /** A row's entries, with those that have runs at the start and the others at the end. */
        private final int[] ownPlaces;

        private final float[] ownValues;

        private Products(SparseMatrix rows) {
            this.rows = rows;
            int most = IntStream.range(0, rows.rows())
                    .map(r -> rows.end(r) - rows.start(r))
                    .max()
                    .orElse(0);
            ownPlaces = new int[most];
            ownValues = new float[most];
        }

        /** Writes a row's inner product with each vector. */
        void write(int row, float[] products) {
            int front = 0;
            int back = ownPlaces.length - 1;
            // Each entry is written at both ends and kept at one, since a branch would be mispredicted.
            for (int i = rows.start(row), end = rows.end(row); i < end; i++) {
                int place = places[rows.column(i)];
                float value = (float) rows.value(i);
                ownPlaces[front] = place;
                ownValues[front] = value;
                ownPlaces[back] = place;
                ownValues[back] = value;
                front += ~place >>> 31;
                back -= place >>> 31;
            }
            arithmetic.sparseScore(ownValues, ownPlaces, 0, front, runs, products);
            for (int i = back + 1; i < ownPlaces.length; i++) {
                addList(~ownPlaces[i], ownValues[i], products);
            }
        }

        private void addList(int start, float value, float[] products) {
            int[] all = lists;
            for (int at = start + 1, end = at + 2 * all[start]; at < end; at += 2) {
                products[all[at]] += value * Float.intBitsToFloat(all[at + 1]);
            }
        }
    }
}
