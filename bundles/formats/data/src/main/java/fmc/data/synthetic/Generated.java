package fmc.data.synthetic;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.formats.sheet.ArraySheet;
import fmc.formats.sheet.SheetColumns;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/** Rows that a rule makes. Each block has its own random stream, so threads do not matter. */
final class Generated extends ArraySheet {
    static final String ROWS = "The number of rows";
    static final String DIMENSIONS = "The number of columns";

    /** Makes one row. */
    @FunctionalInterface
    interface Rule {
        void fill(long index, SplittableRandom random, double[] row);
    }

    private final long seed;
    private final Rule rule;

    Generated(long rows, SheetColumns heading, long seed, Rule rule) {
        super("data", rows, heading);
        this.seed = seed;
        this.rule = rule;
    }

    /** Rows whose values are all drawn alike, and independently. */
    static Generated independent(int rows, int dimensions, long seed, ToDoubleFunction<SplittableRandom> draw) {
        return new Generated(rows, SheetColumns.numbers(dimensions), seed, (index, random, row) -> {
            for (int c = 0; c < row.length; c++) {
                row[c] = draw.applyAsDouble(random);
            }
        });
    }

    /** A unit Gaussian by Marsaglia's polar method, which gives the same bits on every JDK. */
    static double gaussian(SplittableRandom random) {
        while (true) {
            double u = 2 * random.nextDouble() - 1;
            double v = 2 * random.nextDouble() - 1;
            double square = u * u + v * v;
            if (square > 0 && square < 1) {
                return u * Math.sqrt(-2 * StrictMath.log(square) / square);
            }
        }
    }

    static void addNoise(double[] row, double sigma, SplittableRandom random) {
        for (int c = 0; c < row.length && sigma > 0; c++) {
            row[c] += sigma * gaussian(random);
        }
    }

    @Override
    protected Block block(long first, int count) {
        SplittableRandom random = Seeds.stream(seed, "source", first / Block.ROWS);
        double[] row = new double[heading.width()];
        Matrix values = new Matrix(count, row.length);
        for (int r = 0; r < count; r++) {
            rule.fill(first + r, random, row);
            values.setRow(r, row);
        }
        return Block.of(first, count, row.length, values.values());
    }
}
