package fmc.ingest.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the rows at a table's top or bottom that hold a {@link Statistic} of each column. */
final class StatisticRows {
    /** The chance below which a row is a statistic. */
    private static final double UNLIKELY = 1e-4;

    private static final int FIRST_ROWS = 8;
    private static final int LAST_ROWS = 12;
    private static final int FEWEST_PARTS = 3;

    private final Agreement agreement;

    private StatisticRows(Agreement agreement) {
        this.agreement = agreement;
    }

    /** The numbers of such rows, each with what it is. A table does not go on after its first statistic. */
    static Map<Long, String> in(List<RowOrSum> rows, Agreement agreement) {
        StatisticRows table = new StatisticRows(agreement);
        Map<Long, String> found = new TreeMap<>();
        int count = rows.size();
        for (int at = Math.max(count - LAST_ROWS, FEWEST_PARTS); at < count && found.isEmpty(); at++) {
            Optional<Statistic> statistic = table.identify(rows.get(at), rows.subList(0, at));
            if (statistic.isPresent()) {
                String what = statistic.get().description + " of the rows above it";
                rows.subList(at, count).forEach(entry -> found.put(entry.row(), "follows " + what));
                found.put(rows.get(at).row(), "is " + what);
            }
        }
        found.putAll(table.atTop(rows.subList(0, count - found.size())));
        return found;
    }

    /** The longest run of first rows that are all statistics of the rest. */
    private Map<Long, String> atTop(List<RowOrSum> rows) {
        for (int count = Math.min(FIRST_ROWS, rows.size() - FEWEST_PARTS); count > 0; count--) {
            Map<Long, String> found = new TreeMap<>();
            for (RowOrSum entry : rows.subList(0, count)) {
                Optional<Statistic> statistic = identify(entry, rows.subList(count, rows.size()));
                if (statistic.isEmpty()) {
                    break;
                }
                found.put(entry.row(), "is " + statistic.get().description + " of the other rows");
            }
            if (found.size() == count) {
                return found;
            }
        }
        return Map.of();
    }

    private Optional<Statistic> identify(RowOrSum entry, List<RowOrSum> parts) {
        List<Comparison> columns = new ArrayList<>();
        for (int c = 0; c < entry.values().length; c++) {
            if (entry.has(c)) {
                columns.add(new Comparison(entry, c, parts));
            }
        }
        for (Statistic statistic : Statistic.values()) {
            // A label that other rows have too is a class, such as "average" among ratings.
            boolean labelled =
                    entry.hasLabel(statistic.label) && parts.stream().noneMatch(part -> part.hasLabel(statistic.label));
            List<Double> chances = new ArrayList<>();
            for (int c = 0; c < columns.size() && (labelled || statistic.showsUnlabelled()); c++) {
                double chance = columns.get(c).chance(statistic, labelled);
                if (chance <= 1) {
                    chances.add(chance);
                }
            }
            boolean most = 3 * chances.size() >= 2 * columns.size();
            boolean enough = labelled ? most || statistic == Statistic.MEAN : most && chances.size() > 1;
            if (enough && Agreement.combined(chances, columns.size()) * agreement.ofLabel(entry, labelled) < UNLIKELY) {
                return Optional.of(statistic);
            }
        }
        return Optional.empty();
    }

    /** One value beside the rest of its column. In a long table only the count and the mean are of all the rows. */
    private final class Comparison {
        /** The chance that is given to a value that does not agree. */
        private static final double DISAGREES = Double.POSITIVE_INFINITY;

        /** A value that this share of the rows have is one of their levels. */
        private static final double LEVEL = 0.25;

        private final RowOrSum entry;
        private final int column;
        private final double value;
        private double count;
        private double sum;

        /** The rows that were looked at one by one, and how many of them lie below and above the value. */
        private int seen;

        private int below;
        private int above;

        /** Their offsets from the value: the sums of the sizes and of the squares, and the extremes. */
        private double scatter;

        private double squares;
        private double least = Double.POSITIVE_INFINITY;
        private double most = Double.NEGATIVE_INFINITY;

        Comparison(RowOrSum entry, int column, List<RowOrSum> parts) {
            this.entry = entry;
            this.column = column;
            value = entry.values()[column];
            for (RowOrSum part : parts) {
                count += part.counts()[column];
                sum += part.values()[column];
                if (part.has(column)) {
                    double offset = part.values()[column] - value;
                    seen++;
                    below += offset < 0 ? 1 : 0;
                    above += offset > 0 ? 1 : 0;
                    scatter += Math.abs(offset);
                    squares += offset * offset;
                    least = Math.min(least, offset);
                    most = Math.max(most, offset);
                }
            }
        }

        /** The chance that a measurement would agree so well with a statistic. */
        double chance(Statistic statistic, boolean labelled) {
            double variance = (squares / seen - Math.pow(sum / count - value, 2)) * seen / (seen - 1);
            boolean partial = seen < count;
            return switch (statistic) {
                // The centre point of a designed experiment is the mean of its levels.
                case MEAN -> !labelled && Math.abs(least + most) < 1e-9 * most ? 1 : ofNumber(sum / count, labelled);
                case DEVIATION ->
                    Math.min(
                            ofNumber(Math.sqrt(variance), labelled),
                            ofNumber(Math.sqrt(variance * (seen - 1) / seen), labelled));
                case ERROR -> ofNumber(Math.sqrt(variance / count), labelled);
                case VARIANCE -> ofNumber(variance, labelled);
                case COUNT -> value == count ? ofNumber(count, labelled) : DISAGREES;
                case MINIMUM -> ofExtreme(least, partial && below == 0);
                case MAXIMUM -> ofExtreme(most, partial && above == 0);
                case LIMIT -> above == 0 ? 1.0 / (seen + 1) : DISAGREES;
                case LOWER_QUARTILE -> ofQuantile(0.25);
                case MEDIAN -> ofQuantile(0.5);
                case UPPER_QUARTILE -> ofQuantile(0.75);
            };
        }

        /** A labelled number need only be near: a pivot table's margin holds a weighted mean. */
        private double ofNumber(double expected, boolean labelled) {
            double gap = Math.abs(value - expected);
            if (!Agreement.isNear(value, expected) || (!labelled && gap > agreement.slack(column, entry, 0))) {
                return DISAGREES;
            }
            // Gaps that were filled with the mean make it a common value.
            double common = Math.max((double) (seen - below - above) / seen, agreement.shareOfSame(entry, column));
            // One of a column's few levels is no evidence: the levels ±1 have a standard deviation of 1.
            if (!labelled && common >= LEVEL) {
                return 1;
            }
            return Math.min(1, Math.max((2 * gap + agreement.step(column)) * seen / (3 * scatter), common));
        }

        private double ofExtreme(double offset, boolean beyondSeen) {
            return beyondSeen || Math.abs(offset) <= agreement.slack(column, entry, 0) ? 1.0 / (seen + 1) : DISAGREES;
        }

        /** Programs interpolate quantiles differently, so only the rank is compared. Of a long table it is a sample's. */
        private double ofQuantile(double share) {
            double leeway = seen < count ? 0.05 * seen : 1;
            return below <= share * seen + leeway && above <= (1 - share) * seen + leeway
                    ? Math.min(1, 2 * leeway / seen)
                    : DISAGREES;
        }
    }
}
