package fmc.ingest.roles;

import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.data.Dataset;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.config.binding.DataSettings;
import fmc.ingest.sources.ListedColumns;
import fmc.ingest.sources.OpenedFiles;
import fmc.ingest.table.RowTimes;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each column of a training table its role, as far as names show it; {@link RoleInference} then looks at the values.
 * What the experiment says comes first. Unless it lists the columns, text, ids and classes are kept out of training, and
 * the likeliest of them become the id and the label.
 */
public final class ColumnRoles {
    private static final Pattern CLASS = Pattern.compile(
            "(?i)(class|classes|labels?|targets?|category|species|outcome|diagnosis)|.*[ ._-](class|label|target)|(class|label|target)[ ._-]?(id|name|code|num|number|no)");

    private final OpenedFiles sheets;
    private final Sheet sheet;
    private final List<String> names;
    private final List<String> notes = new ArrayList<>();

    /** The columns that are named like an id or a class, but whose first cells show that they are measurements. */
    private final Set<Integer> measurements;

    /** Whether the experiment lists the columns to train on. */
    final boolean listed;

    final List<Integer> numbers = new ArrayList<>();

    /** The columns of text that transforms read, and those that nothing has a use for yet. */
    final Set<Integer> texts = new LinkedHashSet<>();

    final List<Integer> spareTexts = new ArrayList<>();

    /** Each of these is −1 while no column has the role. */
    int id;

    int label;
    int time;
    final int weight;
    private final boolean ordered;

    /** The columns that are cells of a grid or a matrix, and so are measurements whatever they are called or hold. */
    final Set<Integer> cells = new HashSet<>();

    /** The format's own id. It is the id unless the table has a better one. */
    final int rowNames;

    public ColumnRoles(OpenedFiles sheets, DataSettings.Roles roles) {
        this.sheets = sheets;
        sheet = sheets.sheet();
        names = sheet.names();
        listed = roles.columns() != null;
        ListedColumns listing = new ListedColumns(sheets, roles);
        Set<Integer> ignored = listing.ignored;
        Set<Integer> chosen = listing.chosen;
        for (Transform transform : sheets.shaping()) {
            transform
                    .texts()
                    .forEach(name ->
                            texts.add(InputException.under("transforms", () -> sheet.find(Column.named(name)))));
        }
        sheet.fields().forEach(field -> Arrays.stream(field.indicesIn(names)).forEach(cells::add));
        if (sheet.sharesUnit()) {
            sheet.lists().values().forEach(cells::addAll);
        }
        measurements = listed ? Set.of() : cells.isEmpty() ? measurements() : cells;
        Predicate<Integer> free = c -> !ignored.contains(c) && !chosen.contains(c) && !texts.contains(c);
        time = role(roles.time(), "data.time", -1, free);
        ordered = Boolean.TRUE.equals(roles.ordered());
        rowNames = roles.id() == null ? role(null, "data.id", sheet.idColumn(), free) : -1;
        id = role(roles.id(), "data.id", -1, free);
        label = role(roles.label(), "data.label", sheet.labelColumn(), free);
        weight = role(roles.weight(), "data.weight", sheet.weightColumn(), free);
        if (rowNames >= 0 && !IdColumns.isPosition(names.get(rowNames))) {
            id = rowNames;
        } else if (id < 0 && (!listed || rowNames >= 0)) {
            id = namedId(free);
        }
        for (int c : chosen) {
            if (!ignored.contains(c) && !texts.contains(c)) {
                checkTrainable(c);
                numbers.add(c);
            }
        }
        for (int c = 0; c < sheets.width() && !listed; c++) {
            if (free.test(c) && c != id && c != rowNames && c != label && c != weight && c != time) {
                cast(c);
            }
        }
        List<String> extras = listed ? List.of() : sheets.extras();
        if (!extras.isEmpty()) {
            notes.add("not trained on, since " + sheets.place() + " lacks them and the first file decides the columns: "
                    + Table.listed(extras));
        }
        if (numbers.isEmpty() && texts.isEmpty()) {
            throw new InputException(
                    sheets.place(),
                    "has no column of measurements left to train on; name some under \"columns\", or check that its numbers are not text");
        }
    }

    /** The first column that is named like an id; one that is named like a position comes after any other. */
    private int namedId(Predicate<Integer> free) {
        int found = -1;
        for (int c = 0; c < sheets.width(); c++) {
            String name = names.get(c);
            boolean better = found < 0 || (IdColumns.isPosition(names.get(found)) && !IdColumns.isPosition(name));
            if (better
                    && IdColumns.isNamed(name)
                    && free.test(c)
                    && !measurements.contains(c)
                    && c != label
                    && c != weight
                    && !sheet.isAuxiliary(c)
                    && !isClass(c)) {
                found = c;
            }
        }
        if (found >= 0) {
            leaveOut(found, "its name makes it the id");
        }
        return found;
    }

    private Set<Integer> measurements() {
        Set<Integer> found = words();
        List<Integer> indices = IntStream.range(0, sheets.width())
                .filter(c -> !sheet.isText(c) && c != sheet.idColumn() && IdColumns.mayBeQuantity(names.get(c)))
                .boxed()
                .toList();
        FirstCells.of(sheet, indices).forEach((column, cells) -> {
            if (cells.stream().anyMatch(ColumnRoles::hasFraction)) {
                found.add(column);
            }
        });
        return found;
    }

    private static boolean hasFraction(String cell) {
        return cell.matches(".*[.,]0*[1-9].*");
    }

    /** In a wide table, the columns that are named like an id or a class, and hold the counts or the weights of a word. */
    private Set<Integer> words() {
        List<Integer> named = IntStream.range(0, sheets.width() < Table.FEWEST_WORDS ? 0 : sheets.width())
                .filter(c -> !sheet.isText(c) && (IdColumns.isNamed(names.get(c)) || isClass(c)))
                .boxed()
                .toList();
        Set<Integer> found = new HashSet<>();
        FirstCells.of(sheet, named).forEach((column, cells) -> {
            long zeros =
                    cells.stream().filter(cell -> cell.matches("0([.,]0*)?")).count();
            // No id is mostly zero. A rare class is, but it has no fractions, and no place in the alphabet.
            if (2 * zeros > cells.size()
                    && (!isClass(column)
                            || isInAlphabet(column)
                            || cells.stream().anyMatch(ColumnRoles::hasFraction))) {
                found.add(column);
            }
        });
        return found;
    }

    /** Whether its name is in order with the three on either side. */
    private boolean isInAlphabet(int column) {
        return column >= 3
                && column + 3 < sheets.width()
                && IntStream.range(column - 3, column + 3)
                        .allMatch(c -> names.get(c).compareTo(names.get(c + 1)) < 0);
    }

    private boolean isClass(int column) {
        return CLASS.matcher(names.get(column)).matches();
    }

    private int role(@Nullable Column given, String path, int own, Predicate<Integer> free) {
        return given != null
                ? InputException.under(path, () -> sheet.find(given))
                : own >= 0 && free.test(own) ? own : -1;
    }

    private void checkTrainable(int column) {
        if (column == id || column == label || column == weight) {
            throw new InputException(
                    "data.columns", quoted(column) + " is also the id, label or weight; give it one role");
        }
        if (sheet.isText(column)) {
            throw new InputException(
                    "data.columns",
                    quoted(column) + " holds text; leave it out, or add the transform \"one-hot\" for it");
        }
    }

    private void cast(int column) {
        String name = names.get(column);
        if (sheet.isAuxiliary(column)) {
            leaveOut(column, "the file's format says that it is no measurement");
        } else if (measurements.contains(column)) {
            numbers.add(column);
        } else if (isClass(column)) {
            leaveOut(column, label < 0 ? "its name makes it the label" : "it is named like a class");
            label = label < 0 ? column : label;
        } else if (IdColumns.isNamed(name)) {
            leaveOut(column, "it is named like an id");
        } else if (sheet.isText(column)) {
            spareTexts.add(column);
        } else {
            numbers.add(column);
        }
    }

    void note(String note) {
        notes.add(note);
    }

    void leaveOut(int column, String why) {
        notes.add(quoted(column) + " is not trained on: " + why
                + (sheet.isText(column) ? "" : " (to train on it, list it under \"columns\")"));
    }

    String quoted(int column) {
        return "\"" + names.get(column) + "\"";
    }

    /** The table of some rows that have these roles. */
    Table table(Dataset rows) {
        TrainedColumns layout = new TrainedColumns(
                sheet.named(),
                sheets.width(),
                fields(numbers),
                fields(texts),
                field(id),
                field(label),
                field(weight),
                sheet.fields(),
                new RowTimes(field(time), ordered, sheet.calendar()));
        return new Table(rows, layout, sheets.files(), sheets.fileColumn(), List.copyOf(notes));
    }

    private List<TrainedColumns.Field> fields(Collection<Integer> columns) {
        return columns.stream()
                .map(c -> new TrainedColumns.Field(
                        names.get(c), c, sheet.markers().getOrDefault(names.get(c), "")))
                .toList();
    }

    private TrainedColumns.@Nullable Field field(int column) {
        return column < 0 ? null : new TrainedColumns.Field(names.get(column), column);
    }
}
