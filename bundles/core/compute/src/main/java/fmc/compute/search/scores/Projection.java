package fmc.compute.search.scores;

import fmc.compute.search.common.SearchCost;
import fmc.compute.simd.Arithmetic;

/** Shortens a vector to its place on some nearly orthonormal axes, followed by no less than the length of what they leave of it. */
public final class Projection {
    final int axes;

    /**
     * The error of the inner product of two short vectors, as a share of their lengths' product: that of each one's place, the
     * axes' skew, and the rounding of the short sum.
     */
    final double rounding;

    final float[] vectors;
    private final CodeRuns runs;

    /**
     * @param vectors the axes A, row by row
     * @param skew bounds the norm of A Aᵀ − I, over the axes that are not zero
     * @param productRounding the error of one coordinate, as a share of the vector's length
     */
    Projection(float[] vectors, int axes, double skew, double productRounding) {
        this.vectors = vectors;
        runs = CodeRuns.ofAxes(vectors, axes, vectors.length / axes);
        this.axes = axes;
        rounding = 1.02 * (2 * Math.sqrt(axes) * productRounding + skew + (axes + 12) * 0x1p-24);
    }

    static double work(int axes, int width) {
        return SearchCost.ofRuns(CodeRuns.padded(axes), width) + 2 * axes;
    }

    /** Room for {@link #shorten} to work in. */
    float[] scratch() {
        return new float[Chunk.ROWS * runs.padded()];
    }

    /**
     * Shortens at most a chunk of a list of rows, and writes each at its place in another list.
     *
     * @param squares no less than the squared length of each row of the list
     */
    void shorten(
            Arithmetic arithmetic,
            float[] rows,
            int[] list,
            int count,
            double[] squares,
            float[] scratch,
            float[] into,
            int[] places) {
        runs.score(arithmetic, rows, list, count, scratch, runs.padded());
        for (int i = 0; i < count; i++) {
            finish(scratch, i * runs.padded(), squares[i], into, places[i] * (axes + 1));
        }
    }

    /** Shortens every code. */
    float[] shorten(CentredCodes codes) {
        float[] shortCodes = new float[codes.size * (axes + 1)];
        float[] scratch = scratch();
        double[] squares = new double[Chunk.ROWS];
        float[] rest = new float[codes.width];
        Chunk chunk = new Chunk();
        for (int from = 0; from < codes.size; from += Chunk.ROWS) {
            chunk.take(null, from, codes.size);
            for (int i = 0; i < chunk.count; i++) {
                squares[i] = codes.lengths[from + i] * codes.lengths[from + i] + 1e-36;
            }
            shorten(codes.arithmetic, codes.rows, chunk.rows, chunk.count, squares, scratch, shortCodes, chunk.rows);
            for (int i = 0; i < chunk.count; i++) {
                measureRest(codes, from + i, shortCodes, rest);
            }
        }
        return shortCodes;
    }

    /**
     * A rest that was found by subtracting squares is no less than √rounding of the code's length. Where that shows, as on a
     * smooth map, the code's place is taken from the code itself. What that leaves is at least the rest, whatever the place.
     */
    private void measureRest(CentredCodes codes, int code, float[] shortCodes, float[] rest) {
        int at = code * (axes + 1);
        double length = codes.lengths[code];
        if (shortCodes[at + axes] > 3 * Math.sqrt(rounding) * length) {
            return;
        }
        System.arraycopy(codes.rows, code * rest.length, rest, 0, rest.length);
        for (int a = 0; a < axes; a++) {
            codes.arithmetic.addScaled(-shortCodes[at + a], vectors, a * rest.length, rest, 0, rest.length);
        }
        int[] first = new int[Arithmetic.BATCH];
        float[] square = new float[Arithmetic.BATCH];
        codes.arithmetic.dots(rest, rest, rest.length, first, first, 1, square);
        // Each step rounds by u of the length, twice, and squares below 1e-38 are lost.
        shortCodes[at + axes] =
                (float) (1.01 * Math.sqrt(square[0] + 1e-37 * rest.length) + (2 * axes + 4) * 0x1p-24 * length);
    }

    private void finish(float[] coordinates, int from, double square, float[] into, int to) {
        float sum = 0;
        for (int a = 0; a < axes; a++) {
            float coordinate = coordinates[from + a];
            into[to + a] = coordinate;
            sum += coordinate * coordinate;
        }
        into[to + axes] = (float) Math.sqrt(square * (1 + rounding) - sum);
    }
}
