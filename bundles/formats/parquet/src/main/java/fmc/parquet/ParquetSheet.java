package fmc.parquet;

import fmc.api.data.Feed;
import fmc.api.source.Sheet;
import fmc.contracts.memory.MemoryBudget;
import fmc.formats.cells.Cells;
import fmc.formats.files.Limits;
import fmc.formats.sheet.AbstractSheet;
import fmc.formats.sheet.PartSheet;
import fmc.formats.sheet.RequestedColumns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A file or a folder as one table. It reads the columns that are asked for, and finds them in each part by name. */
final class ParquetSheet extends AbstractSheet implements PartSheet {
    private final ParquetTable table;
    private final List<TablePart> parts;
    private final ParquetColumns columns;

    private ParquetSheet(ParquetTable table, List<TablePart> parts, ParquetColumns columns) {
        super(table.path().toString(), columns.heading);
        this.table = table;
        this.parts = parts;
        this.columns = columns;
    }

    /** A sheet for each table of one data set. They agree on each field's columns, and empty parts have no say. */
    static List<Sheet> of(List<ParquetTable> tables) {
        Path root = tables.stream()
                .map(ParquetTable::folder)
                .reduce(ParquetSheet::shared)
                .orElseThrow();
        List<TablePart> stored =
                tables.stream().flatMap(table -> filled(table).stream()).toList();
        Predicate<Field> idle = idleRanges(stored);
        List<List<TablePart>> parts = tables.stream()
                .map(table -> filled(table).stream()
                        .map(part -> part.without(idle).under(root))
                        .toList())
                .toList();
        List<TablePart> all = stored.isEmpty()
                ? tables.get(0).parts()
                : parts.stream().flatMap(List::stream).toList();
        Map<String, ParquetColumns.Merged> merged = ParquetColumns.merge(all);
        List<Sheet> sheets = new ArrayList<>();
        for (int t = 0; t < tables.size(); t++) {
            List<TablePart> own = parts.get(t);
            Set<String> fields = (own.isEmpty() ? all.subList(0, 1) : own)
                    .stream()
                            .flatMap(part -> part.fields().keySet().stream())
                            .collect(Collectors.toCollection(LinkedHashSet::new));
            ParquetTable table = tables.get(t);
            sheets.add(
                    new ParquetSheet(table, own, new ParquetColumns(table.path().toString(), fields, merged)));
        }
        return sheets;
    }

    private static List<TablePart> filled(ParquetTable table) {
        return table.parts().stream().filter(part -> part.rows() > 0).toList();
    }

    private static Path shared(Path folder, Path other) {
        Path parent = folder.getParent();
        return other.startsWith(folder) || parent == null ? folder : shared(parent, other);
    }

    /** An index that counts names the rows only if every part has it, and if it does not just count from 0 in each. */
    private static Predicate<Field> idleRanges(List<TablePart> parts) {
        Set<String> telling = parts.stream()
                .flatMap(part -> part.fields().values().stream())
                .filter(field -> field instanceof RangeField range
                        ? !range.isDefault()
                        : field.name().equals(RangeField.UNNAMED))
                .map(Field::name)
                .distinct()
                .filter(name -> parts.stream().allMatch(part -> part.fields().containsKey(name)))
                .collect(Collectors.toSet());
        return field -> field instanceof RangeField && !telling.contains(field.name());
    }

    @Override
    public List<Sheet> completed(List<Sheet> sheets) {
        return sheets.stream().allMatch(ParquetSheet.class::isInstance)
                ? of(sheets.stream().map(sheet -> ((ParquetSheet) sheet).table).toList())
                : sheets;
    }

    @Override
    public boolean isText(int column) {
        return columns.isText(column);
    }

    @Override
    public Map<String, List<Integer>> lists() {
        return columns.lists;
    }

    @Override
    public boolean isSparse() {
        return parts.stream().flatMap(part -> part.fields().values().stream()).anyMatch(Field::isSparse);
    }

    @Override
    public Map<String, Integer> aliases() {
        return columns.aliases;
    }

    @Override
    public List<String> notes() {
        return table.notes();
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        return feed(new RequestedColumns(heading, numbers, texts, weight), MemoryBudget.current());
    }

    Feed feed(RequestedColumns selection, MemoryBudget memory) {
        if (!parts.isEmpty()) {
            Limits.checkSparse(
                    place(), parts.stream().mapToLong(TablePart::rows).sum(), Math.max(1, selection.numbers().length));
        }
        return Feed.joined(parts.stream()
                .<Feed>map(part -> GroupFeed.of(part.groups(), spans(part, selection), selection, memory))
                .toList());
    }

    /** The fields of a part that a selection needs. */
    private List<GroupFeed.Span> spans(TablePart part, RequestedColumns selection) {
        IntPredicate wanted = column -> selection.wantsNumber(column) || selection.wantsText(column);
        List<GroupFeed.Span> spans = new ArrayList<>();
        columns.places.forEach((name, places) -> {
            Field field = part.fields().get(name);
            List<String> own = field == null || (field.isBlank() && !(field instanceof PartitionField))
                    ? List.of()
                    : field.columns();
            Set<String> filled = Set.copyOf(own);
            places.forEach((column, at) -> {
                if (wanted.test(at) && !filled.contains(column) && (field == null || !field.isOpen())) {
                    throw part.groups()
                            .file
                            .fault("has no column " + Cells.show(column) + ", which other files of the data have;"
                                    + " choose the columns that all files share with \"columns\" or \"ignore\"");
                }
            });
            int[] at = own.stream()
                    .mapToInt(column -> Objects.requireNonNull(places.get(column)))
                    .toArray();
            if (field != null && Arrays.stream(at).anyMatch(wanted)) {
                spans.add(new GroupFeed.Span(field, at));
            }
        });
        return spans;
    }
}
