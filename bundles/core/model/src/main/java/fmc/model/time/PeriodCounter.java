package fmc.model.time;

import fmc.contracts.charts.TimeStatistics;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts each group's rows in each month, season or year. */
final class PeriodCounter {
    private static final List<String> SEASONS = List.of("DJF", "MAM", "JJA", "SON");

    private final String kind;
    private final IntUnaryOperator periodOfMonth;
    private final IntFunction<String> name;
    private final int groups;

    /** By period: each group's rows, and then their weights. */
    private final SortedMap<Integer, double[]> sums = new TreeMap<>();

    private int lastMonth;
    private double @Nullable [] lastSums;

    private PeriodCounter(String kind, IntUnaryOperator periodOfMonth, IntFunction<String> name, int groups) {
        this.kind = kind;
        this.periodOfMonth = periodOfMonth;
        this.name = name;
        this.groups = groups;
    }

    static List<PeriodCounter> ofEachKind(int groups) {
        return List.of(
                new PeriodCounter("month", month -> Math.floorMod(month, 12) + 1, Integer::toString, groups),
                new PeriodCounter("season", month -> Math.floorMod(month + 1, 12) / 3, SEASONS::get, groups),
                new PeriodCounter("year", month -> Math.floorDiv(month, 12), Integer::toString, groups));
    }

    /** The month is counted from January of the year 0. */
    void add(int month, int group, double weight) {
        if (lastSums == null || month != lastMonth) {
            lastSums = sums.computeIfAbsent(periodOfMonth.applyAsInt(month), period -> new double[2 * groups]);
            lastMonth = month;
        }
        lastSums[group]++;
        lastSums[groups + group] += weight;
    }

    TimeStatistics.Periods result() {
        return new TimeStatistics.Periods(
                kind,
                sums.keySet().stream().map(name::apply).toList(),
                sums.values().stream()
                        .map(own -> Arrays.stream(own, 0, groups)
                                .mapToLong(Math::round)
                                .toArray())
                        .toList(),
                sums.values().stream().map(this::frequencies).toList());
    }

    private double[] frequencies(double[] own) {
        double total = Arrays.stream(own, groups, 2 * groups).sum();
        return Arrays.stream(own, groups, 2 * groups)
                .map(weight -> weight / total)
                .toArray();
    }
}
