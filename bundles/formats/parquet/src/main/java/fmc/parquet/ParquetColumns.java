package fmc.parquet;

import fmc.formats.files.Limits;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The sheet's columns that some fields fill. */
final class ParquetColumns {
    /**
     * A field in all the parts that have it.
     *
     * @param field the one that tells its type
     * @param columns all that it fills in any of them
     */
    record Merged(Field field, Set<String> columns) {}

    final SheetColumns heading;
    final Map<String, List<Integer>> lists = new LinkedHashMap<>();
    final Map<String, Integer> aliases = new HashMap<>();

    /** By each field's name, the place of each of its columns. */
    final Map<String, Map<String, Integer>> places = new LinkedHashMap<>();

    private final List<Field> owners = new ArrayList<>();

    ParquetColumns(String place, Collection<String> fields, Map<String, Merged> merged) {
        List<String> names = new ArrayList<>();
        boolean sparse = false;
        for (String name : fields) {
            Merged whole = Objects.requireNonNull(merged.get(name));
            sparse |= whole.field.isSparse();
            long width = (long) names.size() + whole.columns.size();
            if (sparse) {
                Limits.checkSparse(place, 1, width);
            } else {
                Limits.check(place, 1, width);
            }
            Map<String, Integer> own = new LinkedHashMap<>();
            for (String column : whole.columns) {
                if (whole.field instanceof VectorField) {
                    aliases.put(name + ".values." + own.size(), names.size());
                }
                own.put(column, names.size());
                names.add(column);
                owners.add(whole.field);
            }
            places.put(name, own);
            whole.field.list().ifPresent(title -> lists.putIfAbsent(title, List.copyOf(own.values())));
        }
        List<ColumnRole> roles = owners.stream().map(Field::role).toList();
        heading = new SheetColumns(names, true, roles);
    }

    /** Each field of some parts. One that is blank says nothing, and a folder's name is text if any of its kind is. */
    static Map<String, Merged> merge(List<TablePart> parts) {
        Map<String, Merged> all = new HashMap<>();
        for (TablePart part : parts) {
            part.fields().forEach((name, field) -> {
                Merged known = all.get(name);
                if (known == null || (known.field.isBlank() && !field.isBlank())) {
                    all.put(name, new Merged(field, new LinkedHashSet<>(field.columns())));
                } else if (field instanceof PartitionField && field.isText()) {
                    all.put(name, new Merged(field, known.columns));
                } else if (!field.isBlank()) {
                    known.columns.addAll(field.columns());
                }
            });
        }
        return all;
    }

    boolean isText(int column) {
        return owners.get(column).isText();
    }
}
