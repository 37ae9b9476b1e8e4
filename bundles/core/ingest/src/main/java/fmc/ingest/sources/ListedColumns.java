package fmc.ingest.sources;

import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.source.GridField;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.config.binding.DataSettings;
import fmc.formats.sheet.ColumnSelector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that an experiment's {@code columns} and {@code ignore} stand for. */
public final class ListedColumns {
    private final Sheet sheet;
    private final int width;
    private final ColumnSelector selector;

    /** The id, the label and the weight, whether the experiment or the format names them. */
    private final Set<Integer> given = new HashSet<>();

    private final Set<Integer> formats = new HashSet<>();

    public final Set<Integer> ignored;
    public final Set<Integer> chosen;

    public ListedColumns(OpenedFiles sheets, DataSettings.Roles roles) {
        sheet = sheets.sheet();
        width = sheets.width();
        Map<String, List<Integer>> lists = new HashMap<>(sheet.lists());
        for (GridField field : sheet.fields()) {
            lists.put(
                    field.name(),
                    Arrays.stream(field.indicesIn(sheet.names())).boxed().toList());
        }
        selector = new ColumnSelector(sheet.names(), sheet.aliases(), lists);
        reserve(roles.id(), "data.id", sheet.idColumn());
        reserve(roles.label(), "data.label", sheet.labelColumn());
        reserve(roles.weight(), "data.weight", sheet.weightColumn());
        reserve(roles.time(), "data.time", -1);
        ignored = find(roles.ignore(), "data.ignore", false);
        chosen = find(Objects.requireNonNullElse(roles.columns(), List.of()), "data.columns", true);
    }

    /** The names of the columns of text that are listed to be trained on, and have no other role. */
    public static List<String> texts(DataSettings data, List<Sheet> opened, List<Transform> transforms, long seed) {
        ListedColumns listing = new ListedColumns(
                OpenedFiles.of(DataOrigin.of(data, seed, transforms, null), opened, RowChecks.NONE, note -> {}),
                data.roles());
        return listing.chosen.stream()
                .filter(c -> listing.sheet.isText(c) && !listing.ignored.contains(c) && !listing.given.contains(c))
                .map(listing.sheet.names()::get)
                .toList();
    }

    private void reserve(@Nullable Column column, String path, int own) {
        if (column == null) {
            formats.add(own);
        } else {
            given.add(InputException.under(path, () -> sheet.find(column)));
        }
    }

    /** Ranges and patterns may overlap. Among the columns to train on, they pass over those that have another role. */
    private Set<Integer> find(List<Column> entries, String path, boolean training) {
        Set<Integer> found = new LinkedHashSet<>();
        Set<Integer> literal = new HashSet<>();
        for (Column entry : entries) {
            List<Integer> columns = new ArrayList<>(InputException.under(path, () -> selector.select(entry)));
            if (!selector.isLiteral(entry)) {
                columns.removeIf(c -> c >= width || (training && (given.contains(c) || formats.contains(c))));
            } else if (!literal.add(columns.get(0))) {
                throw new InputException(path, "names the column " + entry + " twice; keep one");
            }
            found.addAll(columns);
        }
        return found;
    }
}
