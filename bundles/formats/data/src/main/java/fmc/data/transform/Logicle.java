package fmc.data.transform;

import fmc.api.Column;
import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.source.Transform;
import fmc.compute.stats.ColumnStatistics;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "The logicle scale of flow cytometry, from 0 to \"decades\": linear around zero, and logarithmic above. What is left out comes from the data.")
public record Logicle(
        @Param(
                value = "T, the value at the top of the scale; left out, the greatest in any of the columns",
                otherwise = "null",
                above = 0)
        @Nullable
        Double top,

        @Param(
                value =
                        "W, the decades that are nearly linear: one for all the columns, or one each. Left out, each is wide enough for 95% of its negative values",
                otherwise = "null",
                min = 0)
        @Nullable
        List<Double> width,

        @Param(value = "M, the decades that the scale spans", otherwise = "4.5", min = 1, max = 10)
        double decades,

        @Param(value = "A, further decades of negative values", otherwise = "0", min = 0, max = 10)
        double extra,

        @Param(value = FittedStateChecks.COLUMNS, otherwise = "null") @Nullable
        List<Column> columns)
        implements Transform {
    /** The share of a column's negative values that may lie below the linear part. */
    private static final double BELOW = 0.05;

    /** Negative values are counted in bins of the width that they would need, from 0 to M / 2. */
    private static final int BINS = 512;

    public Logicle {
        if (width != null && width.stream().anyMatch(one -> 2 * one > decades)) {
            throw new InputException("width", "must be at most half of \"decades\"");
        }
    }

    @Override
    public Learned fit(Dataset data) {
        int[] chosen = FittedStateChecks.chosen(columns, data.columns());
        double t = top != null ? top : greatest(ColumnStatistics.of(data), chosen);
        double[] tops = new double[chosen.length];
        Arrays.fill(tops, t);
        double[] widths =
                width != null ? FittedStateChecks.each("width", width, chosen.length) : widths(data, chosen, t);
        return new Learned(Map.of("top", Matrix.of(tops), "width", Matrix.of(widths)), Map.of());
    }

    private static double greatest(ColumnStatistics statistics, int[] chosen) {
        return Arrays.stream(chosen)
                .mapToDouble(c -> statistics.max()[c])
                .filter(max -> max > 0)
                .max()
                .orElse(1);
    }

    /** W = (M − log₁₀(T / |r|)) / 2, where r is the 5% quantile of the negative values, as in flowCore's estimateLogicle. */
    private double[] widths(Dataset data, int[] chosen, double t) {
        double span = decades;
        double[] weights = data.sum(chosen.length * BINS, (sums, block) -> {
            for (int r = 0; r < block.rows(); r++) {
                for (int c = 0; c < chosen.length; c++) {
                    double x = block.get(r, chosen[c]);
                    if (x < 0) {
                        double share = 1 + Logarithm.of(-x / t) / (span * LogicleScale.LN_10);
                        sums[c * BINS + (int) Math.max(0, Math.min(BINS - 1, share * BINS))] += block.weight(r);
                    }
                }
            }
        });
        return IntStream.range(0, chosen.length)
                .mapToDouble(c -> upperQuantile(Arrays.copyOfRange(weights, c * BINS, (c + 1) * BINS)) * span / 2)
                .toArray();
    }

    /** The place, from 0 to 1, above which that share of a histogram's weight lies; 0 if it has none. */
    private static double upperQuantile(double[] bins) {
        double left = BELOW * Arrays.stream(bins).sum();
        for (int b = BINS - 1; b > 0; b--) {
            if (bins[b] > left) {
                return (b + 1 - left / bins[b]) / BINS;
            }
            left -= bins[b];
        }
        return 0;
    }

    @Override
    public Mapping mapping(List<String> names, Learned learned) {
        int[] chosen = FittedStateChecks.chosen(columns, names);
        Matrix tops = FittedStateChecks.numbers(learned, "top", chosen.length);
        Matrix widths = FittedStateChecks.numbers(learned, "width", chosen.length);
        Map<List<Double>, LogicleScale> distinct = new HashMap<>();
        LogicleScale[] scales = new LogicleScale[chosen.length];
        Arrays.setAll(
                scales,
                c -> distinct.computeIfAbsent(
                        List.of(tops.get(0, c), widths.get(0, c)),
                        both -> new LogicleScale(both.get(0), both.get(1), decades, extra)));
        return new CellMapping(names, chosen) {
            @Override
            double forward(int place, double x) {
                return scales[place].forward(x);
            }

            @Override
            double back(int place, double y) {
                return scales[place].back(y);
            }
        };
    }

    @Override
    public boolean leavesScaleOpen() {
        return true;
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "logicle")
    public static final class Provider implements StageProvider {}
}
