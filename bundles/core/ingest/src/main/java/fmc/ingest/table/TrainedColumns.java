package fmc.ingest.table;

import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.source.GridField;
import fmc.api.source.RowLayout;
import fmc.api.source.Sheet;
import fmc.config.binding.DataSettings;
import fmc.formats.sheet.MarkerColumn;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a model was trained on, and how to find them in another table.
 *
 * @param named whether the training table had column names
 * @param width how many columns the training table had in all
 * @param texts the columns that transforms read as text
 * @param grids the fields that the training table's columns form
 */
public record TrainedColumns(
        boolean named,
        int width,
        List<Field> numbers,
        List<Field> texts,
        @Nullable Field id,
        @Nullable Field label,
        @Nullable Field weight,
        List<GridField> grids,
        RowTimes times) {
    /** For columns that form no grid, in rows with no known times. */
    public TrainedColumns(
            boolean named,
            int width,
            List<Field> numbers,
            List<Field> texts,
            @Nullable Field id,
            @Nullable Field label,
            @Nullable Field weight) {
        this(named, width, numbers, texts, id, label, weight, List.of(), RowTimes.UNKNOWN);
    }

    /** A column's name and position in the training table, and its marker if it had one. */
    public record Field(String name, int position, String marker) {
        /** The position of labels that came from a file of their own. */
        public static final int ELSEWHERE = -1;

        public Field(String name, int position) {
            this(name, position, "");
        }

        /** What to call it for a reader, as in CD3 (FL1-A). */
        public String title() {
            return marker.isEmpty() ? name : marker + " (" + name + ")";
        }

        /** Its marker, or else its name. */
        public String measured() {
            return marker.isEmpty() ? name : marker;
        }

        public MarkerColumn marked() {
            return new MarkerColumn(name, marker);
        }
    }

    public List<String> columns() {
        return numbers.stream().map(Field::name).toList();
    }

    /** The column that has the rows' times, if any has. */
    public @Nullable Field dates() {
        return times.column() != null ? times.column() : id;
    }

    /** What transforms are told about the rows. */
    public RowLayout forTransforms() {
        Field dates = dates();
        return new RowLayout(grids, dates == null ? null : dates.name());
    }

    /** The same, less some columns of numbers. */
    public TrainedColumns without(List<String> columns) {
        Set<String> unwanted = Set.copyOf(columns);
        return with(numbers.stream()
                .filter(field -> !unwanted.contains(field.name()))
                .toList());
    }

    public TrainedColumns with(List<Field> otherNumbers) {
        return new TrainedColumns(named, width, otherNumbers, texts, id, label, weight, grids, times);
    }

    /** What heads each column of numbers in a table: its marker, unless it has none or another column has it too. */
    public static List<String> headings(List<Field> fields) {
        Map<String, Long> uses = fields.stream().collect(Collectors.groupingBy(Field::measured, Collectors.counting()));
        return fields.stream()
                .map(field -> uses.getOrDefault(field.measured(), 0L) > 1 ? field.title() : field.measured())
                .toList();
    }

    /** The same, except that a sheet's own column of labels or weights is never taken for anything else. */
    public TrainedColumns withOwnRolesOf(Sheet sheet) {
        if (sheet.labelColumn() < 0 && sheet.weightColumn() < 0) {
            return this;
        }
        return new TrainedColumns(
                named,
                width,
                numbers,
                texts,
                id,
                unplaced(
                        label == null && sheet.labelColumn() >= 0
                                ? new Field(sheet.names().get(sheet.labelColumn()), width)
                                : label),
                sheet.weightColumn() < 0 ? unplaced(weight) : null,
                grids,
                times);
    }

    /** A field that can be found by its name alone. */
    private @Nullable Field unplaced(@Nullable Field field) {
        return field == null ? null : new Field(field.name(), width);
    }

    public TrainedColumns withLabel(@Nullable Field other) {
        return new TrainedColumns(named, width, numbers, texts, id, other, weight, grids, times);
    }

    /** The label, if it is a column of the training table. */
    @Nullable
    Field labelColumn() {
        return label == null || label.position() == Field.ELSEWHERE ? null : label;
    }

    /** Where a sheet keeps the columns that are needed: by name if both tables have names, or else by position. */
    public int[] require(List<Field> fields, Sheet sheet, int sheetWidth, String place) {
        if (fields.isEmpty()) {
            return new int[0];
        }
        // A grid has too many cells to search the names for each.
        Map<String, String> cells = NewGrids.cellNames(grids, sheet, place);
        Map<String, Integer> indices = new HashMap<>();
        sheet.names().forEach(name -> indices.put(name, indices.size()));
        ToIntFunction<Field> finder = finder(sheet, sheetWidth);
        int[] found = fields.stream()
                .mapToInt(field -> cells.containsKey(field.name())
                        ? indices.getOrDefault(cells.get(field.name()), -1)
                        : finder.applyAsInt(field))
                .toArray();
        for (int f = 0; f < found.length; f++) {
            if (found[f] >= 0) {
                continue;
            }
            if (byName(sheet)) {
                throw new InputException(
                        place,
                        "has no column \"" + fields.get(f).name()
                                + (fields.get(f).marker().isEmpty()
                                        ? ""
                                        : "\" or \"" + fields.get(f).marker())
                                + "\", which the model was trained on; add it, or correct its name");
            }
            throw new InputException(
                    place,
                    "has " + sheetWidth + " columns, but the model was trained on " + numbers.size()
                            + (width == numbers.size() ? "" : " of " + width)
                            + "; without names on both sides, give the same columns in the same order");
        }
        MarkerColumn.requireDistinct(found, sheet, "the model");
        return found;
    }

    /** Where a sheet keeps a column, or −1. */
    public int find(Field field, Sheet sheet, int sheetWidth) {
        return finder(sheet, sheetWidth).applyAsInt(field);
    }

    private ToIntFunction<Field> finder(Sheet sheet, int sheetWidth) {
        if (byName(sheet)) {
            return field -> {
                int own = field.marked().in(sheet, "the model");
                return own >= 0 ? own : sheet.aliases().getOrDefault(field.name(), -1);
            };
        }
        if (sheetWidth == width) {
            return field -> field.position() < width ? field.position() : -1;
        }
        int[] measured = IntStream.range(0, sheetWidth)
                .filter(c -> !sheet.isText(c) && !sheet.isAuxiliary(c))
                .toArray();
        Map<Integer, Integer> byPosition = new HashMap<>();
        for (int n = 0; n < numbers.size() && measured.length == numbers.size(); n++) {
            byPosition.putIfAbsent(numbers.get(n).position(), measured[n]);
        }
        return field -> byPosition.getOrDefault(field.position(), -1);
    }

    private boolean byName(Sheet sheet) {
        return sheet.named() && (named || new HashSet<>(sheet.names()).containsAll(columns()));
    }

    /** Some roles with these columns named in them, so that nothing is left to infer. */
    public DataSettings.Roles asRoles(DataSettings.Roles given) {
        Field column = labelColumn();
        return new DataSettings.Roles(
                inputs().stream().map(Column::named).toList(),
                given.ignore(),
                id == null ? given.id() : Column.named(id.name()),
                column == null ? given.label() : Column.named(column.name()),
                given.labels(),
                weight == null ? given.weight() : Column.named(weight.name()),
                given.balance(),
                given.keepLabels(),
                times.column() == null
                        ? given.time()
                        : Column.named(times.column().name()),
                given.ordered());
    }

    /** The names of all that training reads: the columns of numbers, or their fields if they are whole ones, and then those of text. */
    public List<String> inputs() {
        List<String> cells =
                grids.stream().flatMap(field -> field.columns().stream()).toList();
        return Stream.concat(
                        cells.equals(columns()) ? grids.stream().map(GridField::name) : columns().stream(),
                        texts.stream().map(Field::name))
                .toList();
    }
}
