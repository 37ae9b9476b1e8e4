package fmc.contracts.charts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of each group lie in time. A group is a cluster, or a reference vector if there are no clusters.
 *
 * @param periods by month, by season and by year; none if the rows have no dates
 * @param sequence null if the rows do not follow each other in time
 */
public record TimeStatistics(
        List<Periods> periods, @Nullable Sequence sequence) {
    /**
     * The rows in each of some periods, by period and then by group.
     *
     * @param kind month, season or year
     * @param names of the periods that have rows, in order
     * @param frequencies each group's share of a period's weight
     */
    public record Periods(String kind, List<String> names, List<long[]> counts, List<double[]> frequencies) {}

    /**
     * Spells and transitions. A spell is a run of rows in one group, each a step after the last.
     *
     * @param step in words, such as "1 day"
     * @param breaks the places where a row is not a step after the one before it
     * @param rows each group's rows that have a time
     * @param spells how many spells each group has
     * @param longest the steps in each group's longest spell
     * @param transitions by group, how often each group comes a step later
     */
    public record Sequence(
            String step, long breaks, long[] rows, long[] spells, long[] longest, long[][] transitions) {}
}
