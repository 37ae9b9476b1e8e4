package fmc.parquet;

import fmc.formats.cells.Notation;
import fmc.formats.sheet.CellException;
import fmc.parquet.pages.ColumnBatch;
import fmc.parquet.pages.Leaf;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.column.ColumnReader;

/**
 * A map, with a column for each key, in the order in which they first come. A key that a row lacks is missing there.
 *
 * @param suffix the path of the value within a struct, if the map's values are structs
 */
record MapField(String title, String suffix, Leaf key, Leaf value, List<String> keys) implements Field {
    /** A map with more is a bag of words or of ids, and far too sparse to spread over columns. */
    private static final int MOST_KEYS = 100_000;

    static Field of(String title, String suffix, Leaf key, Leaf value, RowGroups groups) {
        Set<String> keys = new LinkedHashSet<>();
        for (int g = 0; g < groups.count() && keys.size() <= MOST_KEYS; g++) {
            if (groups.rows(g) > 0) {
                groups.read(g, key, reader -> gather(key, reader, keys));
            }
        }
        return keys.size() > MOST_KEYS
                ? new UnreadField(title + suffix, !value.numeric, "maps with more than " + MOST_KEYS + " keys in all")
                : new MapField(title, suffix, key, value, List.copyOf(keys));
    }

    private static Set<String> gather(Leaf key, ColumnReader reader, Set<String> keys) {
        for (long left = reader.getTotalValueCount(); left > 0 && keys.size() <= MOST_KEYS; left--) {
            if (key.isPresent(reader)) {
                keys.add(key.text(reader));
            }
            reader.consume();
        }
        return keys;
    }

    @Override
    public String name() {
        return title + suffix;
    }

    @Override
    public List<String> columns() {
        return keys.isEmpty()
                ? List.of(name())
                : keys.stream().map(word -> title + "." + word + suffix).toList();
    }

    @Override
    public boolean isText() {
        return !value.numeric;
    }

    @Override
    public boolean isBlank() {
        return keys.isEmpty();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isFloat() {
        return value.isFloat();
    }

    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        ColumnReader words = groups.reader(group, key);
        ColumnReader values = groups.reader(group, value);
        Map<String, Integer> indices = new HashMap<>();
        keys.forEach(word -> indices.put(word, indices.size()));
        boolean[] seen = new boolean[places.length];
        return Cursor.byRow(List.of(), row -> {
            Arrays.fill(seen, false);
            do {
                if (key.isPresent(words)) {
                    int k = indices.getOrDefault(key.text(words), -1);
                    if (seen[k]) {
                        throw new CellException(
                                places[k], "the map has this key twice; keep one, or \"ignore\" its columns");
                    }
                    seen[k] = true;
                    value.cell(values, batch, row, places[k], Notation.POINT);
                } else {
                    values.consume();
                }
                words.consume();
            } while (words.getCurrentRepetitionLevel() > 0);
            for (int k = 0; k < places.length; k++) {
                if (!seen[k]) {
                    batch.set(row, places[k], Double.NaN);
                }
            }
        });
    }
}
