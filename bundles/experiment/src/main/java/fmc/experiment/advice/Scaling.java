package fmc.experiment.advice;

import fmc.api.chain.ErrorFunction;
import fmc.api.run.Wishes.Scale;
import fmc.compute.Summary;
import fmc.experiment.table.Table;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a table's columns are best scaled, and why. */
record Scaling(Scale scale, String reason) {
    /** What programs call columns that have no names. */
    private static final Set<String> PLACEHOLDERS =
            Set.of("", "x", "v", "c", "f", "a", "var", "col", "column", "feature", "feat", "attr", "att", "attribute");

    /** The most that two variances may differ, as a ratio, in a bare array of one unit. */
    private static final double LIKE_VARIANCES = 100;

    /**
     * Chooses for a table.
     *
     * @param oneUnit whether its columns are known to have one unit
     * @param quantiser whether the codes are a plain set, whose errors are wanted in the data's units
     * @param error null for the default
     */
    static Scaling of(Table table, boolean oneUnit, boolean quantiser, @Nullable ErrorFunction error) {
        List<String> columns = table.rows().columns();
        if (error != null && !ignoresOrigin(error, columns.size())) {
            return new Scaling(Scale.NONE, "the error depends on where zero is, so the values are left as they are");
        }
        boolean alike = oneUnit
                || columns.size() == 1
                || (quantiser && !table.layout().named() && spreadAlike(Summary.of(table.rows())))
                || (columns.size() >= Table.FEWEST_ALIKE
                        && (namedAlike(columns) || rangedAlike(Summary.of(table.rows()))));
        String these = "the " + columns.size() + " columns ";
        if (!alike) {
            return new Scaling(
                    Scale.STANDARD,
                    these
                            + "may have different units, so each is standardised (--scale shared keeps their proportions)");
        } else if (columns.size() == 1) {
            return new Scaling(Scale.NONE, "one column needs no scaling");
        }
        return new Scaling(
                quantiser ? Scale.NONE : Scale.SHARED,
                these + "seem to have one unit, so they " + (quantiser ? "are not scaled" : "share one scale")
                        + " (--scale standard gives each its own)");
    }

    /** Whether moving both vectors below zero leaves their error as it was, so that centring is harmless. */
    private static boolean ignoresOrigin(ErrorFunction error, int width) {
        double[][] points = new double[4][width];
        for (int c = 0; c < width; c++) {
            points[0][c] = 1 + c % 2;
            points[1][c] = 2.5 - c % 2;
            points[2][c] = points[0][c] - 8;
            points[3][c] = points[1][c] - 8;
        }
        if (Arrays.stream(points).anyMatch(point -> error.objection(point).isPresent())) {
            return false;
        }
        double here = error.between(points[0], points[1]);
        return Math.abs(error.between(points[2], points[3]) - here) <= 1e-9 * Math.abs(here);
    }

    /** Whether the names differ only in their numbers, as pixel_0_1 and pixel_7_7 do. */
    private static boolean namedAlike(List<String> columns) {
        Set<String> stems = columns.stream().map(Table::stem).collect(Collectors.toSet());
        return stems.size() == 1 && !PLACEHOLDERS.containsAll(stems);
    }

    /** Whether most of many columns cover a good part of the range that they all span together. */
    private static boolean rangedAlike(Summary summary) {
        double span = Arrays.stream(summary.max()).max().orElse(0)
                - Arrays.stream(summary.min()).min().orElse(0);
        int width = summary.min().length;
        long wide = IntStream.range(0, width)
                .filter(c -> summary.max()[c] - summary.min()[c] >= span / 2)
                .count();
        return width >= 2 * Table.FEWEST_ALIKE && 3 * wide >= 2L * width;
    }

    private static boolean spreadAlike(Summary summary) {
        DoubleSummaryStatistics variances = Arrays.stream(summary.variance())
                .filter(variance -> variance > 0)
                .summaryStatistics();
        return variances.getMax() <= LIKE_VARIANCES * variances.getMin();
    }
}
