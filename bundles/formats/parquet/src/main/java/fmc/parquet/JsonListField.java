package fmc.parquet;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import fmc.formats.sheet.CellException;
import fmc.parquet.pages.ColumnBatch;
import fmc.parquet.pages.Leaf;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.column.ColumnReader;
import org.jspecify.annotations.Nullable;

/** Equally long lists of numbers that are stored as JSON, which is how fastparquet writes lists. */
record JsonListField(Leaf leaf, int length) implements Field {
    /** Empty unless the first value is such a list. */
    static Optional<Field> of(Leaf leaf, RowGroups groups) {
        return groups.first(leaf, leaf::sample)
                .map(cells -> parse(cells.get(0)))
                .filter(values -> values.length > 0)
                .map(values -> new JsonListField(leaf, values.length));
    }

    /** Null for anything but a list of numbers and nulls. */
    private static double @Nullable [] parse(String json) {
        if (!json.startsWith("[") || !(JsonParser.parseString(json) instanceof JsonArray list)) {
            return null;
        }
        double[] values = new double[list.size()];
        for (int i = 0; i < values.length; i++) {
            JsonElement element = list.get(i);
            if (element instanceof JsonPrimitive number && number.isNumber()) {
                values[i] = number.getAsDouble();
            } else if (element.isJsonNull() || element.equals(new JsonPrimitive("NaN"))) {
                values[i] = Double.NaN;
            } else {
                return null;
            }
        }
        return values;
    }

    @Override
    public String name() {
        return leaf.name();
    }

    @Override
    public List<String> columns() {
        return ListField.elements(name(), length);
    }

    @Override
    public Optional<String> list() {
        return Optional.of(name());
    }

    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        ColumnReader reader = groups.reader(group, leaf);
        double[] missing = new double[length];
        Arrays.fill(missing, Double.NaN);
        ObjIntConsumer<double[]> setter = batch.setter(places);
        return Cursor.byRow(List.of(), row -> {
            String json = leaf.nextText(reader);
            double[] values = json.isEmpty() || json.equals("[]") ? missing : parse(json);
            if (values == null) {
                throw new CellException(places[0], "is not a list of numbers; correct it, or \"ignore\" its columns");
            } else if (values.length != length) {
                throw ListField.uneven(places);
            }
            setter.accept(values, row);
        });
    }
}
