package fmc.ingest;

import com.google.gson.JsonObject;
import fmc.api.Column;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.config.binding.DataSettings;
import fmc.ingest.roles.ColumnRoles;
import fmc.ingest.roles.RoleInference;
import fmc.ingest.sources.DataOrigin;
import fmc.ingest.sources.OpenedFiles;
import fmc.ingest.sources.RowChecks;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads tables. It keeps the last one that it read for training, so that a sweep reads its files once. */
public final class TableReader {

    private String openedKey = "";
    private List<Sheet> opened = List.of();
    private final Set<String> roleKeys = new HashSet<>();
    private List<Transform> shaping = List.of();
    private @Nullable Table kept;
    private @Nullable Runner keeper;
    private long nanos;

    /** A sheet for each file. {@code resolved} is the JSON that the data was bound from. */
    public List<Sheet> peek(DataSettings data, JsonObject resolved, long seed) {
        JsonObject source = resolved.deepCopy();
        DataSettings.Roles.KEYS.forEach(source::remove);
        // A file's rows do not depend on the seed, but a synthetic source's do.
        String key = (data.files().isEmpty() ? seed : 0) + " " + source;
        if (!key.equals(openedKey)) {
            kept = null;
            long began = System.nanoTime();
            opened = DataOrigin.of(data, seed, List.of(), null).open();
            nanos += System.nanoTime() - began;
            openedKey = key;
        }
        return opened;
    }

    /** The rows to train on, with a role for each column. */
    public Table forTraining(
            DataSettings data, JsonObject resolved, List<Transform> transforms, long seed, Runner runner) {
        peek(data, resolved, seed);
        long began = System.nanoTime();
        OpenedFiles sheets =
                OpenedFiles.of(DataOrigin.of(data, seed, transforms, null), opened, RowChecks.of(data, true));
        if (kept == null
                || !runner.equals(keeper)
                || !roleKeys.contains(roleKey(resolved))
                || !sheets.shaping().equals(shaping)) {
            kept = null;
            kept = new RoleInference(
                            sheets,
                            new ColumnRoles(sheets, data.roles()),
                            !data.files().isEmpty(),
                            runner)
                    .table();
            kept = new Table(
                    kept.rows(),
                    kept.layout(),
                    kept.files(),
                    kept.fileColumn(),
                    Stream.concat(sheets.notes().stream(), kept.notes().stream())
                            .toList());
            keeper = runner;
            shaping = sheets.shaping();
            JsonObject spelledOut = resolved.deepCopy();
            kept.layout().writeRoles(spelledOut);
            roleKeys.clear();
            Collections.addAll(roleKeys, roleKey(resolved), roleKey(spelledOut));
        }
        nanos += System.nanoTime() - began;
        return kept;
    }

    /** The time spent on reading for training since this was last asked, whoever did the reading. */
    public double takeSeconds() {
        double seconds = (double) nanos / 1e9;
        nanos = 0;
        return seconds;
    }

    private static String roleKey(JsonObject resolved) {
        return DataSettings.Roles.KEYS.stream().map(resolved::get).toList().toString();
    }

    /**
     * New rows, with the columns that a model was trained on. Its id is read if it is there.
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
        OpenedFiles sheets = OpenedFiles.of(origin, origin.open(), RowChecks.of(data, scored));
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
        if (scored && layout.label() != null) {
            texts.put(
                    layout.label().name(), locate(sheets, layout, layout.label(), given.label(), sheet.labelColumn()));
        }
        texts.values().removeIf(column -> column < 0);
        int weight = scored ? locate(sheets, layout, layout.weight(), given.weight(), sheet.weightColumn()) : -1;
        TrainedColumns found = new TrainedColumns(
                layout.named(), layout.width(), layout.numbers(), layout.texts(), id, layout.label(), layout.weight());
        return new Table(
                sheets.read(layout.columns(), numbers, texts, weight, runner),
                found,
                sheets.files(),
                sheets.fileColumn(),
                List.copyOf(sheets.notes()));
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
