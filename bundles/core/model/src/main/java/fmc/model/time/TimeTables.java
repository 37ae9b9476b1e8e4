package fmc.model.time;

import fmc.api.InputException;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.contracts.charts.TimeStatistics;
import fmc.model.tables.BatchBuilder;
import fmc.model.tables.SmallTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * {@link TimeStatistics} as tables.
 *
 * @param group what a group is called: code or cluster
 */
public record TimeTables(TimeStatistics statistics, String group) {
    /** Why rows that have times may have no spells. */
    public static final String NO_SERIES =
            "there are no spells or transitions, since the rows do not follow each other in time; sort them by place and then by date, or set data.ordered to true";

    /** The tables that these rows have, by the name of their file in a run's folder. */
    public Map<String, OutputTable> byFile() {
        Map<String, OutputTable> tables = new LinkedHashMap<>();
        statistics.periods().forEach(periods -> tables.put("per-" + periods.kind() + ".csv", frequencies(periods)));
        if (statistics.sequence() != null) {
            tables.put("spells.csv", spells());
            tables.put("transitions.csv", transitions());
        }
        return tables;
    }

    /** A row for each period and group, zeros included. The kind is month, season or year. */
    public OutputTable frequencies(String kind) {
        return frequencies(statistics.periods().stream()
                .filter(periods -> periods.kind().equals(kind))
                .findFirst()
                .orElseThrow(() -> new InputException("frequencies by " + kind
                        + " need a date for each row; name a column of dates such as 2020-01-31 in data.time")));
    }

    private OutputTable frequencies(TimeStatistics.Periods periods) {
        int groups = periods.counts().isEmpty() ? 0 : periods.counts().get(0).length;
        boolean numbered = periods.names().stream().allMatch(name -> name.matches("\\d+"));
        BatchBuilder batch = new BatchBuilder(periods.names().size() * groups, 4);
        for (int p = 0; p < periods.names().size(); p++) {
            String name = periods.names().get(p);
            for (int g = 0; g < groups; g++) {
                (numbered ? batch.integer(Long.parseLong(name)) : batch.text(name))
                        .integer(g)
                        .integer(periods.counts().get(p)[g])
                        .number(periods.frequencies().get(p)[g]);
            }
        }
        return new SmallTable(
                List.of(
                        numbered ? OutputColumn.integer(periods.kind()) : OutputColumn.text(periods.kind()),
                        OutputColumn.integer(group),
                        OutputColumn.integer("count"),
                        OutputColumn.real("frequency")),
                batch.build());
    }

    /** A row for each group, with its rows, its spells, and their mean and greatest lengths in steps. */
    public OutputTable spells() {
        TimeStatistics.Sequence sequence = sequence();
        BatchBuilder batch = new BatchBuilder(sequence.rows().length, 5);
        for (int g = 0; g < sequence.rows().length; g++) {
            batch.integer(g)
                    .integer(sequence.rows()[g])
                    .integer(sequence.spells()[g])
                    .number((double) sequence.rows()[g] / (double) sequence.spells()[g])
                    .integer(sequence.longest()[g]);
        }
        return new SmallTable(
                List.of(
                        OutputColumn.integer(group),
                        OutputColumn.integer("count"),
                        OutputColumn.integer("spells"),
                        OutputColumn.real("meanLength"),
                        OutputColumn.integer("longest")),
                batch.build());
    }

    /** A row for each group: how many of its rows have one a step later, and the share of those that is in each group. */
    public OutputTable transitions() {
        long[][] counts = sequence().transitions();
        List<OutputColumn> columns =
                new ArrayList<>(List.of(OutputColumn.integer(group), OutputColumn.integer("count")));
        BatchBuilder batch = new BatchBuilder(counts.length, counts.length + 2);
        for (int g = 0; g < counts.length; g++) {
            long total = Arrays.stream(counts[g]).sum();
            columns.add(OutputColumn.real("to" + g));
            batch.integer(g)
                    .integer(total)
                    .numbers(Arrays.stream(counts[g])
                            .mapToDouble(count -> (double) count / (double) total)
                            .toArray());
        }
        return new SmallTable(columns, batch.build());
    }

    private TimeStatistics.Sequence sequence() {
        TimeStatistics.Sequence sequence = statistics.sequence();
        if (sequence == null) {
            throw new InputException(NO_SERIES);
        }
        return sequence;
    }
}
