package fmc.model;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.source.Sheet;
import fmc.config.binding.DataSettings;
import fmc.formats.sheet.CompensatedNames;
import fmc.ingest.sources.DataOrigin;
import fmc.ingest.sources.OpenedFiles;
import fmc.ingest.sources.RowChecks;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The table for statistics: a row for each file and group, with the group's count, its share of the file, and its median
 * of every measurement, trained on or not. It holds the rows of one file at a time.
 */
final class FileStatistics {
    private final NewDataReader reader;
    private final BoundModel model;

    /** The measurements of all the files: the model's, and then the others as they are met. */
    private final List<TrainedColumns.Field> measurements;

    /**
     * One file's figures.
     *
     * @param places the place of each of its columns among all the measurements
     * @param counts by branch and group
     * @param medians by branch
     */
    private record Figures(List<Integer> places, List<long[]> counts, List<Matrix> medians) {}

    FileStatistics(NewDataReader reader) {
        this.reader = reader;
        model = reader.model();
        measurements = new ArrayList<>(model.contents().layout().numbers());
    }

    OutputTable table(DataSettings data) {
        Map<String, Optional<Figures>> files = new LinkedHashMap<>();
        NewDataReader.byFile(data)
                .forEach((name, file) -> files.put(name, NewDataReader.unlessEmpty(() -> figures(file))));
        GroupColumns groups = new GroupColumns(model);
        List<OutputColumn> columns = new ArrayList<>(List.of(OutputColumn.text("file")));
        columns.addAll(groups.columns());
        columns.addAll(List.of(OutputColumn.integer("count"), OutputColumn.real("share")));
        TrainedColumns.headings(measurements).forEach(heading -> columns.add(OutputColumn.real(heading)));
        return groups.table(
                columns,
                b -> files.size() * groups.count(b),
                (batch, b) -> files.forEach((name, file) -> {
                    long[] counts = file.map(figures -> figures.counts().get(b)).orElse(new long[groups.count(b)]);
                    double total = (double) Arrays.stream(counts).sum();
                    for (int g = 0; g < counts.length; g++) {
                        groups.add(groups.start(batch, b).text(name), g)
                                .integer(counts[g])
                                .number((double) counts[g] / total)
                                .numbers(medians(file, b, g));
                    }
                }));
    }

    private double[] medians(Optional<Figures> file, int branch, int group) {
        double[] row = new double[measurements.size()];
        Arrays.fill(row, Double.NaN);
        file.ifPresent(figures -> {
            for (int c = 0; c < figures.places().size(); c++) {
                row[figures.places().get(c)] = figures.medians().get(branch).get(group, c);
            }
        });
        return row;
    }

    private Figures figures(DataSettings file) {
        TrainedColumns layout = model.contents().layout();
        int trained = layout.numbers().size();
        List<TrainedColumns.Field> fields = new ArrayList<>(layout.numbers());
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, trained).boxed().toList());
        for (TrainedColumns.Field other : others(file)) {
            fields.add(other);
            places.add(place(other, places));
        }
        Table all = reader.read(file, layout.with(fields), true);
        int[] first = IntStream.range(0, trained).toArray();
        Dataset own =
                fields.size() == trained ? all.rows() : all.rows().view(layout.columns(), block -> block.select(first));
        GroupSummaries summaries = new GroupSummaries(model, all, model.assignments(model.transformAndCheck(own)));
        List<Integer> branches =
                IntStream.range(0, model.branches().size()).boxed().toList();
        return new Figures(
                places,
                branches.stream().map(b -> summaries.fileCounts(b)[0]).toList(),
                branches.stream().map(summaries::medians).toList());
    }

    /** A marker is one measurement on whichever channel a file has it. Where a file has it twice, the channels tell. */
    private int place(TrainedColumns.Field field, List<Integer> taken) {
        int place = IntStream.range(0, measurements.size())
                .filter(m ->
                        !taken.contains(m) && measurements.get(m).measured().equalsIgnoreCase(field.measured()))
                .boxed()
                .min(Comparator.comparing(m -> !measurements.get(m).name().equals(field.name())))
                .orElse(measurements.size());
        if (place == measurements.size()) {
            measurements.add(field);
        }
        return place;
    }

    /** The file's measurements that have no role in the model. */
    private List<TrainedColumns.Field> others(DataSettings file) {
        TrainedColumns layout = model.contents().layout();
        DataOrigin origin =
                DataOrigin.of(file, model.seed(), model.fittedTransforms().transforms(), null);
        Sheet sheet = OpenedFiles.of(origin, origin.open(), RowChecks.of(file, false), note -> {})
                .sheet();
        int width = sheet.names().size();
        if (!(layout.named() && sheet.named()) && width != layout.width()) {
            return List.of();
        }
        Set<Integer> used = Stream.of(
                        layout.numbers().stream(),
                        layout.texts().stream(),
                        Stream.of(layout.id(), layout.label(), layout.weight()))
                .flatMap(Function.identity())
                .filter(Objects::nonNull)
                .map(field -> layout.find(field, sheet, width))
                .collect(Collectors.toSet());
        return IntStream.range(0, width)
                .filter(c -> !used.contains(c) && !sheet.isText(c) && !sheet.isAuxiliary(c))
                .mapToObj(c -> field(sheet, c))
                .toList();
    }

    /** A cytometer's channel with no marker goes by its raw name, so that Comp-FL1 and FL1 are one measurement. */
    private static TrainedColumns.Field field(Sheet sheet, int column) {
        String name = sheet.names().get(column);
        String marker = sheet.markers().getOrDefault(name, "");
        String raw = CompensatedNames.original(name)
                .filter(original -> marker.isEmpty() && sheet.aliases().getOrDefault(original, -1) == column)
                .orElse(name);
        return new TrainedColumns.Field(raw, column, marker);
    }
}
