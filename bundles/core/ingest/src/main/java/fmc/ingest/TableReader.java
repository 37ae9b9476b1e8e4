package fmc.ingest;

import fmc.api.Column;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.config.binding.DataSettings;
import fmc.ingest.labels.SeparateLabels;
import fmc.ingest.roles.ColumnRoles;
import fmc.ingest.roles.RoleInference;
import fmc.ingest.sources.DataOrigin;
import fmc.ingest.sources.OpenedFiles;
import fmc.ingest.sources.RowChecks;
import fmc.ingest.table.FileBalance;
import fmc.ingest.table.RowTimes;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads tables. It keeps the last one that it read for training, so that a sweep reads its files once. */
public final class TableReader {

    private @Nullable Opened opened;
    private @Nullable Cached cached;

    private record Opened(String key, List<Sheet> sheets) {}

    /**
     * The last table that was read, and what it was read with.
     *
     * @param shaping the transforms that changed what was read
     */
    private record Cached(Table table, Runner runner, DataSettings.Roles roles, List<Transform> shaping) {
        /** The roles may be those that were given, or those that were inferred from them. */
        boolean suits(Runner otherRunner, DataSettings.Roles otherRoles, List<Transform> otherShaping) {
            return runner.equals(otherRunner)
                    && shaping.equals(otherShaping)
                    && (roles.equals(otherRoles)
                            || table.layout().asRoles(roles).equals(otherRoles));
        }
    }

    /** Opens each file as a sheet, without reading its rows. */
    public List<Sheet> open(DataSettings data, long seed) {
        // A file's rows do not depend on the seed, but a synthetic source's do.
        String key = (data.isGenerated() ? seed : 0) + " " + data.sourceKey();
        if (opened == null || !opened.key().equals(key)) {
            cached = null;
            opened = new Opened(key, DataOrigin.of(data, seed, List.of(), null).open());
        }
        return opened.sheets();
    }

    /** Reads the rows to train on, and gives each column a role. */
    public Table forTraining(DataSettings data, List<Transform> transforms, long seed, Runner runner) {
        Set<String> notes = new LinkedHashSet<>();
        OpenedFiles sheets = OpenedFiles.of(
                DataOrigin.of(data, seed, transforms, null), open(data, seed), RowChecks.of(data, true), notes::add);
        if (cached == null || !cached.suits(runner, data.roles(), sheets.shaping())) {
            // The old rows must go before the new ones are read, or both would have to fit in memory.
            cached = null;
            Table read = new RoleInference(sheets, new ColumnRoles(sheets, data.roles()), !data.isGenerated(), runner)
                    .table();
            List<String> allNotes =
                    Stream.concat(notes.stream(), read.notes().stream()).toList();
            Table table = SeparateLabels.joined(
                    new Table(read.rows(), read.layout(), read.files(), read.fileColumn(), allNotes),
                    data.labels(),
                    null);
            cached = new Cached(FileBalance.apply(table, data.roles()), runner, data.roles(), sheets.shaping());
        }
        return cached.table();
    }

    /**
     * Reads new rows, with the columns that a model was trained on. The model's id column is read too, if it is there.
     *
     * @param scored whether to read labels and weights too
     */
    public static Table matching(
            DataSettings data,
            TrainedColumns layout,
            List<Transform> transforms,
            long seed,
            boolean scored,
            Runner runner) {
        DataOrigin origin = DataOrigin.of(data, seed, transforms, layout);
        Set<String> notes = new LinkedHashSet<>();
        OpenedFiles sheets = OpenedFiles.of(origin, origin.open(), RowChecks.of(data, scored), notes::add);
        Sheet sheet = sheets.sheet();
        DataSettings.Roles given = data.roles();
        TrainedColumns.Field id = given.id() == null ? layout.id() : field(sheet, given.id());
        int[] numbers = sheets.numbersOf(layout);
        int[] needed = layout.require(layout.texts(), sheet, sheets.width(), sheets.place());
        Map<String, Integer> texts = new HashMap<>();
        for (int t = 0; t < needed.length; t++) {
            texts.put(layout.texts().get(t).name(), needed[t]);
        }
        if (id != null) {
            texts.put(id.name(), locate(sheets, layout, id, given.id(), sheet.idColumn()));
        }
        TrainedColumns.Field label = scored && layout.label() == null && given.label() != null
                ? field(sheet, given.label())
                : layout.label();
        if (scored && label != null) {
            texts.put(label.name(), locate(sheets, layout, label, given.label(), sheet.labelColumn()));
        }
        TrainedColumns.Field time = given.time() == null ? layout.times().column() : field(sheet, given.time());
        if (time != null) {
            texts.put(time.name(), locate(sheets, layout, time, given.time(), -1));
        }
        texts.values().removeIf(column -> column < 0);
        int weight = scored ? locate(sheets, layout, layout.weight(), given.weight(), sheet.weightColumn()) : -1;
        TrainedColumns found = new TrainedColumns(
                layout.named(),
                layout.width(),
                layout.numbers(),
                layout.texts(),
                id,
                label,
                layout.weight(),
                layout.grids(),
                new RowTimes(
                        time,
                        Objects.requireNonNullElse(
                                given.ordered(), layout.times().ordered()),
                        sheet.calendar()));
        Table table = new Table(
                sheets.read(layout.columns(), numbers, texts, weight, runner),
                found,
                sheets.files(),
                sheets.fileColumn(),
                List.copyOf(notes));
        return scored ? FileBalance.apply(SeparateLabels.joined(table, data.labels(), label), given) : table;
    }

    private static TrainedColumns.Field field(Sheet sheet, Column column) {
        int position = sheet.find(column);
        return new TrainedColumns.Field(sheet.names().get(position), position);
    }

    /** The column that the user names, or else the one that training had, or else the format's own. */
    private static int locate(
            OpenedFiles sheets,
            TrainedColumns layout,
            TrainedColumns.@Nullable Field field,
            @Nullable Column given,
            int own) {
        int found = given != null
                ? sheets.sheet().find(given)
                : field == null ? -1 : layout.find(field, sheets.sheet(), sheets.width());
        return found < 0 ? own : found;
    }
}
