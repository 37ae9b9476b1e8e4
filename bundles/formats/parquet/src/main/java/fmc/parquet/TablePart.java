package fmc.parquet;

import fmc.formats.files.DataFile;
import fmc.formats.sheet.ColumnNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One file of a table, with its fields in order, under names that are distinct. */
record TablePart(RowGroups groups, Map<String, Field> fields) {
    static TablePart of(Path file, List<String> missing) {
        RowGroups groups = new RowGroups(new DataFile(file));
        List<Field> found = ParquetSchema.of(groups, missing);
        List<String> names =
                ColumnNames.distinct(found.stream().map(Field::name).toList());
        Map<String, Field> fields = new LinkedHashMap<>();
        found.forEach(field -> fields.put(names.get(fields.size()), field));
        return new TablePart(groups, fields);
    }

    long rows() {
        return groups.firstRow(groups.count());
    }

    /** With the partition columns that it has in a table that starts at a folder. A stored column comes first. */
    TablePart under(Path root) {
        Map<String, Field> all = new LinkedHashMap<>(fields);
        PartitionField.above(groups.file.path().toAbsolutePath(), root)
                .forEach(field -> all.putIfAbsent(field.name(), field));
        return new TablePart(groups, all);
    }

    TablePart without(Predicate<Field> unwanted) {
        Map<String, Field> kept = new LinkedHashMap<>(fields);
        kept.values().removeIf(unwanted);
        return new TablePart(groups, kept);
    }
}
