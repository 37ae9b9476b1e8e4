package fmc.compute;

import fmc.api.data.Block;
import fmc.api.data.Dataset;

/**
 * What training must know of the rows, from one quick pass.
 *
 * @param weight the total weight of the rows that have any value
 * @param cells the same, with each row counted by the share of its values that are not missing
 * @param gaps whether any value is missing
 * @param longest the greatest squared length of a row
 */
public record Coverage(double weight, double cells, boolean gaps, double longest) {
    public static Coverage of(Dataset data) {
        return data.fact(Coverage.class, Coverage.class, () -> measure(data));
    }

    private static Coverage measure(Dataset data) {
        Coverage all = new Coverage(0, 0, false, 0);
        for (Coverage part : data.map(Coverage::of)) {
            all = new Coverage(
                    all.weight + part.weight,
                    all.cells + part.cells,
                    all.gaps || part.gaps,
                    Math.max(all.longest, part.longest));
        }
        return all;
    }

    public static Coverage of(Block block) {
        return scanned(block).coverage();
    }

    /** Each row's squared length; NaN if it has gaps. */
    static float[] lengths(Block block) {
        return scanned(block).lengths();
    }

    private record Scanned(Coverage coverage, float[] lengths) {}

    private static Scanned scanned(Block block) {
        return block.cached(Scanned.class, Scanned.class, () -> scan(block));
    }

    private static Scanned scan(Block block) {
        float[] lengths = new float[block.rows()];
        double weight = 0;
        double cells = 0;
        double longest = 0;
        boolean gaps = false;
        for (int r = 0; r < lengths.length; r++) {
            double length = length(block, r);
            lengths[r] = (float) length;
            double share = 1;
            if (Double.isNaN(length)) {
                double[] row = block.row(r);
                gaps = true;
                share = (double) Targets.observed(row) / row.length;
                length = 0;
                for (double value : row) {
                    length += Double.isNaN(value) ? 0 : value * value;
                }
            }
            weight += share > 0 ? block.weight(r) : 0;
            cells += share * block.weight(r);
            longest = length > longest ? length : longest;
        }
        return new Scanned(new Coverage(weight, cells, gaps, longest), lengths);
    }

    /** Two sums at once, so that neither waits for the other. */
    private static double length(Block block, int row) {
        double even = 0;
        double odd = 0;
        int c = 0;
        for (; c + 1 < block.width(); c += 2) {
            even += block.get(row, c) * block.get(row, c);
            odd += block.get(row, c + 1) * block.get(row, c + 1);
        }
        return even + odd + (c < block.width() ? block.get(row, c) * block.get(row, c) : 0);
    }
}
