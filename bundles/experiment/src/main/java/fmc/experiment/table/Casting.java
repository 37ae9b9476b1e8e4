package fmc.experiment.table;

import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.experiment.binding.Data;
import fmc.formats.Distinct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each column of a training table its role. What the experiment says comes first. Unless it lists the columns,
 * text, ids and classes are kept out of training, and the likeliest of them become the id and the label.
 */
final class Casting {
    private static final Pattern CLASS = Pattern.compile(
            "(?i)(class|classes|labels?|targets?|category|species|outcome|diagnosis)|.*[ ._-](class|label|target)|(class|label|target)[ ._-]?(id|name|code|num|number|no)");

    /** With fewer rows, a column that rises may well be a measurement. */
    private static final int FEWEST_TO_COUNT = 10;

    private static final int MOST_GUESSED_CLASSES = 100;
    private static final int MOST_GUESSES = 8;

    private final Sheets sheets;
    private final Sheet sheet;
    private final List<String> names;
    private final boolean listed;
    private final List<Integer> numbers = new ArrayList<>();
    private final Set<Integer> texts = new LinkedHashSet<>();
    private final List<Integer> spareTexts = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int id;
    private int label;
    private final int weight;

    /** The format's own id. It is the id unless the table has a better one. */
    private final int rowNames;

    Casting(Sheets sheets, Data.Roles roles) {
        this.sheets = sheets;
        sheet = sheets.sheet();
        names = sheet.names();
        listed = roles.columns() != null;
        Set<Integer> ignored = find(roles.ignore(), "data.ignore");
        Set<Integer> chosen = find(Objects.requireNonNullElse(roles.columns(), List.of()), "data.columns");
        for (Transform transform : sheets.shaping()) {
            texts.addAll(find(transform.texts().stream().map(Column::named).toList(), "transforms"));
        }
        Predicate<Integer> free = c -> !ignored.contains(c) && !chosen.contains(c) && !texts.contains(c);
        rowNames = roles.id() == null ? role(null, "data.id", sheet.idColumn(), free) : -1;
        id = role(roles.id(), "data.id", -1, free);
        label = role(roles.label(), "data.label", sheet.labelColumn(), free);
        weight = role(roles.weight(), "data.weight", sheet.weightColumn(), free);
        if (id < 0 && (!listed || rowNames >= 0)) {
            id = namedId(free);
        }
        for (int c : chosen) {
            if (!ignored.contains(c) && !texts.contains(c)) {
                checkTrainable(c);
                numbers.add(c);
            }
        }
        for (int c = 0; c < sheets.width() && !listed; c++) {
            if (free.test(c) && c != id && c != rowNames && c != label && c != weight) {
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
            boolean better = found < 0 || (Ids.isPosition(names.get(found)) && !Ids.isPosition(name));
            if (better
                    && Ids.isNamed(name)
                    && free.test(c)
                    && c != label
                    && c != weight
                    && !sheet.isAuxiliary(c)
                    && !CLASS.matcher(name).matches()) {
                found = c;
            }
        }
        if (found >= 0) {
            leaveOut(found, "its name makes it the id");
        }
        return found;
    }

    private Set<Integer> find(List<Column> columns, String path) {
        Set<Integer> found = new LinkedHashSet<>();
        for (Column column : columns) {
            if (!found.add(InputException.under(path, () -> sheet.find(column)))) {
                throw new InputException(path, "names the column " + column + " twice; keep one");
            }
        }
        return found;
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
        } else if (CLASS.matcher(name).matches()) {
            leaveOut(column, label < 0 ? "its name makes it the label" : "it is named like a class");
            label = label < 0 ? column : label;
        } else if (Ids.isNamed(name)) {
            leaveOut(column, "it is named like an id");
        } else if (sheet.isText(column)) {
            spareTexts.add(column);
        } else {
            numbers.add(column);
        }
    }

    private void leaveOut(int column, String why) {
        notes.add(quoted(column) + " is not trained on: " + why
                + (sheet.isText(column) ? "" : " (to train on it, list it under \"columns\")"));
    }

    private String quoted(int column) {
        return "\"" + names.get(column) + "\"";
    }

    /** Reads the rows, and settles the roles that only the values can show. */
    Table read(boolean fromFile, Runner runner) {
        if (listed || label >= 0 || !spareTexts.isEmpty() || !endsWithOddOneOut()) {
            return readRoles(fromFile, runner);
        }
        int last = numbers.get(numbers.size() - 1);
        Dataset cells = sheets.read(
                List.of(names.get(numbers.get(0))),
                new int[] {numbers.get(0)},
                Map.of(names.get(last), last),
                -1,
                runner);
        Set<String> seen = words(cells, names.get(last));
        if (seen.size() > 1
                && seen.size() <= Math.min(MOST_GUESSED_CLASSES, cells.rows() / 2)
                && seen.stream().allMatch(cell -> cell.matches("-?\\d*(\\.0*)?"))) {
            label = numbers.remove(numbers.size() - 1);
            leaveOut(label, "it holds a few whole numbers, after columns that are all named alike, so it is the label");
        }
        return readRoles(fromFile, runner);
    }

    private static Set<String> words(Dataset rows, String column) {
        return Distinct.of(rows, MOST_GUESSED_CLASSES, block -> Arrays.stream(Table.text(block, column)));
    }

    /** As in pixel_0_0, …, pixel_7_7, digit. */
    private boolean endsWithOddOneOut() {
        List<String> stems = numbers.stream().map(c -> Table.stem(names.get(c))).toList();
        return stems.size() > Table.FEWEST_ALIKE
                && Set.copyOf(stems).size() == 2
                && stems.indexOf(stems.get(stems.size() - 1)) == stems.size() - 1;
    }

    private Table readRoles(boolean fromFile, Runner runner) {
        List<Integer> guesses =
                id < 0 || label < 0 ? spareTexts.subList(0, Math.min(spareTexts.size(), MOST_GUESSES)) : List.of();
        boolean guessing = fromFile && !listed && !sheet.sharesUnit();
        List<Integer> hinted = numbers.stream()
                .filter(c -> guessing && Ids.isHinted(names.get(c)))
                .toList();
        int fallback = id < 0 ? rowNames : -1;
        Map<String, Integer> wanted = new HashMap<>();
        Stream.of(texts, guesses, hinted, List.of(id, label, fallback))
                .flatMap(Collection::stream)
                .filter(c -> c >= 0)
                .forEach(c -> wanted.put(names.get(c), c));
        Dataset rows = sheets.read(
                numbers.stream().map(names::get).toList(),
                numbers.stream().mapToInt(c -> c).toArray(),
                wanted,
                weight,
                runner);
        // Row names that are words were chosen by someone; numbers are what a program adds.
        if (fallback >= 0 && !Ids.isWhole(Table.text(rows.blocks().get(0), names.get(fallback))[0])) {
            id = fallback;
        }
        guessFromText(rows, guesses);
        if (fromFile && !listed) {
            rows = withoutEmpty(rows);
        }
        rows = withoutHinted(rows, hinted);
        if (guessing && rows.rows() >= FEWEST_TO_COUNT) {
            rows = withoutCounters(rows);
            noteDistinct(rows);
        }
        id = id < 0 ? fallback : id;
        wanted.values().removeIf(c -> c == id || c == label || texts.contains(c));
        rows = withoutTexts(rows, List.copyOf(wanted.keySet()));
        Layout layout = new Layout(
                sheet.named(), sheets.width(), fields(numbers), fields(texts), field(id), field(label), field(weight));
        return new Table(rows, layout, sheets.files(), sheets.fileColumn(), List.copyOf(notes));
    }

    private static Dataset withoutTexts(Dataset rows, List<String> unwanted) {
        return unwanted.isEmpty()
                ? rows
                : rows.view(rows.columns(), block -> {
                    Map<String, String[]> kept = new HashMap<>(block.texts());
                    unwanted.forEach(kept::remove);
                    return block.withTexts(kept);
                });
    }

    /** The label is the last text with a few repeated values; the id is the first that does not repeat in its first block. */
    private void guessFromText(Dataset rows, List<Integer> guesses) {
        int classes = -1;
        for (int column : guesses) {
            Set<String> seen = words(rows, names.get(column));
            if (seen.size() == Math.min(Block.ROWS, rows.rows()) && id < 0) {
                id = column;
            } else if (seen.size() > 1 && seen.size() <= Math.min(MOST_GUESSED_CLASSES, rows.rows() / 2)) {
                classes = column;
            }
        }
        label = label < 0 ? classes : label;
        for (int column : spareTexts) {
            leaveOut(
                    column,
                    "it holds text" + (column == id ? ", and is the id" : column == label ? ", and is the label" : ""));
        }
    }

    private Dataset withoutEmpty(Dataset rows) {
        int[] kept = IntStream.range(0, rows.width())
                .filter(Extents.of(rows)::hasValue)
                .toArray();
        if (kept.length == 0 || kept.length == rows.width()) {
            return rows;
        }
        List<Integer> filled = Arrays.stream(kept).mapToObj(numbers::get).toList();
        numbers.removeAll(new HashSet<>(filled));
        notes.add(quoted(numbers.get(0))
                + (numbers.size() > 1 ? " and " + (numbers.size() - 1) + " more columns are" : " is")
                + " not trained on: no row has a value there");
        numbers.clear();
        numbers.addAll(filled);
        return rows.derived(filled.stream().map(names::get).toList(), block -> block.select(kept));
    }

    private Dataset withoutHinted(Dataset all, List<Integer> hinted) {
        Dataset rows = all;
        for (int column : hinted) {
            int n = numbers.indexOf(column);
            if (n >= 0 && numbers.size() > 1 && Ids.areDistinct(rows, names.get(column))) {
                numbers.remove(n);
                leaveOut(
                        column,
                        "it is named like an id, and its whole numbers never repeat"
                                + (id < 0 ? ", so it is the id" : ""));
                rows = Counters.remove(rows, n, false);
                id = id < 0 ? column : id;
            }
        }
        return rows;
    }

    private void noteDistinct(Dataset rows) {
        List<String> distinct = IntStream.range(0, rows.width())
                .filter(n -> Ids.areDistinct(rows, n))
                .mapToObj(rows.columns()::get)
                .toList();
        if (!distinct.isEmpty()) {
            notes.add("trained on, though their whole numbers never repeat: " + Table.listed(distinct)
                    + " (if one is an id, name it under \"id\" or \"ignore\")");
        }
    }

    private Dataset withoutCounters(Dataset all) {
        Dataset rows = all;
        for (int n = numbers.size() - 1; n >= 0 && numbers.size() > 1; n--) {
            if (!Counters.counts(rows, n, numbers.get(n) == (sheet.idColumn() == 0 ? 1 : 0), sheets.fileColumn())) {
                continue;
            }
            int column = numbers.remove(n);
            leaveOut(
                    column,
                    "its whole numbers never repeat, and run in order or without gaps"
                            + (id < 0 ? ", so it is the id" : ""));
            rows = Counters.remove(rows, n, id < 0);
            id = id < 0 ? column : id;
        }
        return rows;
    }

    private List<Layout.Field> fields(Collection<Integer> columns) {
        return columns.stream()
                .map(c -> new Layout.Field(names.get(c), c, sheet.markers().getOrDefault(names.get(c), "")))
                .toList();
    }

    private Layout.@Nullable Field field(int column) {
        return column < 0 ? null : new Layout.Field(names.get(column), column);
    }
}
