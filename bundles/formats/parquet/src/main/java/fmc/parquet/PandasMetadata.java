package fmc.parquet;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import fmc.formats.sheet.ColumnRole;
import fmc.parquet.pages.Leaf;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What pandas says of its columns in a file's metadata: which are the index, and which numbers are no quantities. */
final class PandasMetadata {
    /** These names mark an index even after another program has dropped the metadata. */
    private static final Pattern UNNAMED = Pattern.compile("__index_level_\\d+__");

    private final Set<String> index = new HashSet<>();
    private final Set<String> coded = new HashSet<>();
    private @Nullable RangeField range;

    PandasMetadata(RowGroups groups) {
        String json = groups.metadata("pandas");
        JsonObject all =
                json == null ? new JsonObject() : JsonParser.parseString(json).getAsJsonObject();
        for (JsonElement level : list(all, "index_columns")) {
            if (level instanceof JsonObject counted) {
                range = range(counted, groups.firstRow(groups.count()));
            } else if (level.isJsonPrimitive()) {
                index.add(level.getAsString());
            }
        }
        for (JsonElement element : list(all, "columns")) {
            if (element instanceof JsonObject column && isCoded(column)) {
                coded.add(text(column, "field_name", text(column, "name", "")));
            }
        }
    }

    /** Null if it does not fit the rows, as when they were filtered after pandas described them. */
    private static @Nullable RangeField range(JsonObject json, long rows) {
        long start = Long.parseLong(text(json, "start", "0"));
        long step = Long.parseLong(text(json, "step", "1"));
        long stop = Long.parseLong(text(json, "stop", "0"));
        return step != 0 && -Math.floorDiv(start - stop, step) == rows
                ? new RangeField(text(json, "name", RangeField.UNNAMED), start, step)
                : null;
    }

    /** Categories that have no order, and periods, which are dates. */
    private static boolean isCoded(JsonObject column) {
        boolean ordered = column.get("metadata") instanceof JsonObject more
                && text(more, "ordered", "").equals("true");
        return (text(column, "pandas_type", "").equals("categorical") && !ordered)
                || text(column, "numpy_type", "").startsWith("period[");
    }

    private static JsonArray list(JsonObject json, String key) {
        return json.get(key) instanceof JsonArray list ? list : new JsonArray();
    }

    private static String text(JsonObject json, String key, String otherwise) {
        return json.get(key) instanceof JsonPrimitive value ? value.getAsString() : otherwise;
    }

    /** The fields in their roles. The id of an index with several levels is one more field, which joins them. */
    List<Field> applyTo(List<Field> fields) {
        List<Leaf> levels = new ArrayList<>();
        for (Field field : fields) {
            if (field instanceof ScalarField scalar && isIndex(scalar.leaf())) {
                levels.add(scalar.leaf());
            }
        }
        List<Field> all = new ArrayList<>();
        for (Field field : fields) {
            if (field instanceof ScalarField scalar && isIndex(scalar.leaf())) {
                all.add(scalar.as(levels.size() == 1 ? ColumnRole.ID : ColumnRole.AUXILIARY));
            } else if (field instanceof ScalarField scalar && !scalar.isText() && coded.contains(scalar.name())) {
                all.add(scalar.as(ColumnRole.AUXILIARY));
            } else {
                all.add(field);
            }
        }
        if (levels.size() > 1) {
            String name = levels.stream()
                            .anyMatch(level -> UNNAMED.matcher(level.name()).matches())
                    ? "index"
                    : levels.stream().map(Leaf::name).collect(Collectors.joining("/"));
            all.add(new JoinedTextField(name, ColumnRole.ID, levels, "/"));
        } else if (levels.isEmpty() && range != null) {
            all.add(range);
        }
        return all;
    }

    private boolean isIndex(Leaf leaf) {
        String top = leaf.column.getPath()[0];
        return index.contains(top) || UNNAMED.matcher(top).matches();
    }
}
