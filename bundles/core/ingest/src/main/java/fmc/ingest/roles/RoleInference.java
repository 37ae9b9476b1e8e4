package fmc.ingest.roles;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.formats.cells.Cells;
import fmc.formats.dates.DateOrder;
import fmc.formats.sheet.DistinctWords;
import fmc.ingest.sources.OpenedFiles;
import fmc.ingest.table.ColumnRanges;
import fmc.ingest.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a training table's rows, and settles the roles that only the values can show. */
public final class RoleInference {
    /** With fewer rows, a measurement may well pass a test of its values by chance. */
    static final int FEWEST_ROWS = 10;

    /** What a label is called after columns that are all named alike. Elsewhere these may be measurements. */
    private static final Pattern OUTCOME = Pattern.compile("(?i)y|digit|letter|group|type|kind");

    /** How well the other columns must tell the classes apart, to show a label that has no such name. */
    private static final double SEPARATED = 0.5;

    private static final int MOST_GUESSED_CLASSES = 100;
    private static final int MOST_GUESSES = 8;

    private static final Pattern NAMED_AS_TIME = Pattern.compile("(?i).*(date|time|day|month).*");

    private final OpenedFiles sheets;
    private final List<String> names;
    private final ColumnRoles roles;
    private final Runner runner;

    /** Whether the experiment leaves the choice of a file's columns to us. */
    private final boolean free;

    /** Each column's place among the numbers that were read. They are all kept until every role is settled. */
    private final Map<Integer, Integer> places = new HashMap<>();

    /** The columns that are parts of a list or of sparse rows, and so are measurements whatever they hold. */
    private final Set<Integer> inLists = new HashSet<>();

    public RoleInference(OpenedFiles sheets, ColumnRoles roles, boolean fromFile, Runner runner) {
        this.sheets = sheets;
        this.roles = roles;
        this.runner = runner;
        names = sheets.sheet().names();
        free = fromFile && !roles.listed;
        sheets.sheet().lists().values().forEach(inLists::addAll);
        inLists.addAll(roles.cells);
        if (sheets.sheet().isSparse()) {
            inLists.addAll(roles.numbers);
        }
    }

    public Table table() {
        int oddOne = !roles.listed
                        && roles.label < 0
                        && roles.spareTexts.isEmpty()
                        && roles.cells.isEmpty()
                        && !sheets.sheet().isSparse()
                ? oddOneOut()
                : -1;
        boolean joined = !roles.spareTexts.isEmpty() && EncodeColumns.mayBeIn(names);
        List<Integer> guesses = roles.id < 0 || roles.label < 0
                ? roles.spareTexts.stream()
                        .filter(c -> !(joined && EncodeColumns.isPrediction(names.get(c))))
                        .limit(MOST_GUESSES)
                        .toList()
                : List.of();
        boolean guessing = free && !sheets.sheet().sharesUnit();
        List<Integer> hinted = roles.numbers.stream()
                .filter(c -> guessing && !inLists.contains(c) && IdColumns.isHinted(names.get(c)))
                .toList();
        int fallback = roles.id < 0 ? roles.rowNames : -1;
        List<Integer> blankable = free ? blankableCounters() : List.of();
        List<Integer> maybeDates = roles.spareTexts.stream()
                .filter(c -> guesses.contains(c)
                        || NAMED_AS_TIME.matcher(names.get(c)).matches())
                .limit(MOST_GUESSES)
                .toList();
        Map<String, Integer> texts = new HashMap<>();
        Stream.of(
                        roles.texts,
                        guesses,
                        hinted,
                        blankable,
                        maybeDates,
                        List.of(roles.id, roles.label, roles.time, fallback, oddOne))
                .flatMap(Collection::stream)
                .filter(c -> c >= 0)
                .forEach(c -> texts.put(names.get(c), c));
        roles.numbers.forEach(column -> places.put(column, places.size()));
        Dataset rows = read(roles.numbers, texts, roles.weight);
        // Row names that are words were chosen by someone; numbers are what a program adds.
        if (fallback >= 0 && !IdColumns.isWhole(Table.text(rows.blocks().get(0), names.get(fallback))[0])) {
            roles.id = fallback;
        }
        guessFromText(rows, guesses);
        noteEmpty(rows);
        if (guessing) {
            EncodeColumns.among(rows, names, open(rows)).forEach(c -> drop(c, "it is what \"fmc encode\" writes"));
        }
        if (roles.numbers.contains(oddOne)) {
            tryAsLabel(rows, oddOne);
        }
        dropHinted(rows, hinted);
        int idBefore = roles.id;
        // Pixels have names, and may well rise by one.
        if ((guessing || (free && !sheets.sheet().named())) && rows.rows() >= FEWEST_ROWS) {
            dropCounters(rows, blankable);
        }
        if (guessing) {
            CodedColumns.among(sheets.sheet(), open(rows)).forEach(this::drop);
            noteDistinct(rows);
        }
        int counter = roles.id == idBefore || blankable.contains(roles.id) ? -1 : roles.id;
        roles.id = roles.id < 0 ? fallback : roles.id;
        if (roles.time < 0 && !(roles.id >= 0 && holdsDates(rows, roles.id))) {
            roles.time = maybeDates.stream()
                    .filter(c -> holdsDates(rows, c))
                    .findFirst()
                    .orElse(-1);
        }
        texts.values().removeIf(c -> c == roles.id || c == roles.label || c == roles.time || roles.texts.contains(c));
        return roles.table(trimmed(rows, List.copyOf(texts.keySet()), counter));
    }

    private boolean holdsDates(Dataset rows, int column) {
        String[] cells = rows.blocks().get(0).texts().get(names.get(column));
        return cells != null && DateOrder.of(cells).isPresent();
    }

    private Dataset read(List<Integer> numbers, Map<String, Integer> texts, int weight) {
        return sheets.read(namesOf(numbers), numbers.stream().mapToInt(c -> c).toArray(), texts, weight, runner);
    }

    private List<String> namesOf(List<Integer> columns) {
        return columns.stream().map(names::get).toList();
    }

    private int place(int column) {
        return Objects.requireNonNull(places.get(column));
    }

    /** The columns that are still to be trained on, and whose values may yet show that they are no measurements. */
    private SortedMap<Integer, ColumnValues> open(Dataset rows) {
        SortedMap<Integer, ColumnValues> open = new TreeMap<>();
        Block start = rows.blocks().get(0);
        roles.numbers.stream()
                .filter(c -> !inLists.contains(c))
                .forEach(c -> open.put(c, new ColumnValues(rows, start, place(c))));
        return open;
    }

    /** Leaves a column out, unless it is the last. */
    private void drop(int column, String why) {
        if (roles.numbers.size() > 1) {
            roles.numbers.remove(Integer.valueOf(column));
            roles.leaveOut(column, why);
        }
    }

    /** The last column, if all the others are named alike, as in pixel_0_0, …, pixel_7_7, digit; or else −1. */
    private int oddOneOut() {
        List<String> stems = namesOf(roles.numbers).stream().map(Table::stem).toList();
        return stems.size() > Table.FEWEST_ALIKE
                        && Set.copyOf(stems).size() == 2
                        && stems.indexOf(stems.get(stems.size() - 1)) == stems.size() - 1
                ? roles.numbers.get(stems.size() - 1)
                : -1;
    }

    /** Classes are a few whole numbers. An age or a count is too, so either the name or the other columns must agree. */
    private void tryAsLabel(Dataset rows, int column) {
        ColumnValues values = new ColumnValues(rows, rows.blocks().get(0), place(column));
        if (!values.areWholeFrom(-1)) {
            return;
        }
        Set<String> seen = words(rows, names.get(column));
        if (areClasses(seen, rows)
                && (OUTCOME.matcher(names.get(column)).matches() || areGroups(values, seen.size()))) {
            drop(column, "it numbers a few groups of rows, after columns that are all named alike, so it is the label");
            roles.label = column;
        }
    }

    /** Whether there are two values, or a run from 0 or 1, and the other columns tell them apart. */
    private boolean areGroups(ColumnValues values, int count) {
        int[] others = roles.numbers.stream()
                .mapToInt(this::place)
                .filter(c -> c != values.column())
                .toArray();
        return (count == 2 || values.all(value -> value <= count))
                && GroupSeparation.of(values.rows(), values.column(), others) >= SEPARATED;
    }

    private static Set<String> words(Dataset rows, String column) {
        return DistinctWords.of(rows, MOST_GUESSED_CLASSES, block -> Arrays.stream(Table.text(block, column)));
    }

    private static boolean areClasses(Set<String> seen, Dataset rows) {
        return seen.size() > 1 && seen.size() <= Math.min(MOST_GUESSED_CLASSES, rows.rows() / 2);
    }

    /** The label is the last text with a few repeated values; the id is the first that does not repeat in its first block. */
    private void guessFromText(Dataset rows, List<Integer> guesses) {
        int classes = -1;
        for (int column : guesses) {
            Set<String> seen = words(rows, names.get(column));
            if (seen.size() == Math.min(Block.ROWS, rows.rows()) && roles.id < 0) {
                roles.id = column;
            } else if (areClasses(seen, rows)) {
                classes = column;
            }
        }
        roles.label = roles.label < 0 ? classes : roles.label;
        for (int column : roles.spareTexts) {
            roles.leaveOut(
                    column,
                    "it holds text"
                            + (column == roles.id
                                    ? ", and is the id"
                                    : column == roles.label ? ", and is the label" : ""));
        }
    }

    private void noteEmpty(Dataset rows) {
        List<String> empty = ColumnRanges.of(rows).empty(rows.columns());
        if (!empty.isEmpty() && empty.size() < rows.width()) {
            roles.note("no row has a value in " + Cells.show(empty.get(0))
                    + (empty.size() > 1
                            ? " or in " + (empty.size() - 1) + " more columns, which stay"
                            : ", which stays")
                    + " missing in every code");
        }
    }

    private void dropHinted(Dataset rows, List<Integer> hinted) {
        for (int column : hinted) {
            if (roles.numbers.contains(column)
                    && roles.numbers.size() > 1
                    && IdColumns.areDistinct(rows, names.get(column))) {
                dropId(column, "it is named like an id, and its whole numbers never repeat");
            }
        }
    }

    /** The columns that start as counters do, if fill values are listed. They are read as text too, which has no gaps. */
    private List<Integer> blankableCounters() {
        if (sheets.sheet().sharesUnit()
                || sheets.origin().cleaning().missing().stream().noneMatch(Cells::isNumber)) {
            return List.of();
        }
        List<Integer> found = new ArrayList<>();
        FirstCells.of(sheets.sheet(), roles.numbers).forEach((column, cells) -> {
            if (cells.stream().allMatch(IdColumns::isWhole) && Set.copyOf(cells).size() == cells.size()) {
                found.add(column);
            }
        });
        return found;
    }

    /** The rows with one column of numbers, taken from its text. */
    private static Dataset asWritten(Dataset rows, String column) {
        return rows.view(
                List.of(column),
                block -> block.withValues(
                        1,
                        Arrays.stream(Table.text(block, column))
                                .mapToDouble(cell -> Cells.isNumber(cell) ? Double.parseDouble(cell) : Double.NaN)
                                .toArray()));
    }

    private void dropCounters(Dataset rows, List<Integer> blankable) {
        int first = sheets.sheet().idColumn() == 0 ? 1 : 0;
        List<Integer> counters = roles.numbers.stream()
                .filter(c -> !inLists.contains(c))
                .filter(c -> blankable.contains(c)
                        ? CounterColumns.counts(asWritten(rows, names.get(c)), 0, c == first, sheets.fileColumn())
                        : CounterColumns.counts(rows, place(c), c == first, sheets.fileColumn()))
                .sorted(Comparator.reverseOrder())
                .toList();
        // An array has one column of row numbers at most.
        for (int column : sheets.sheet().sharesUnit() && counters.size() > 1 ? List.<Integer>of() : counters) {
            if (roles.numbers.size() > 1) {
                dropId(column, "its whole numbers never repeat, and count the rows");
            }
        }
    }

    private void dropId(int column, String why) {
        roles.numbers.remove(Integer.valueOf(column));
        roles.leaveOut(column, why + (roles.id < 0 ? ", so it is the id" : ""));
        roles.id = roles.id < 0 ? column : roles.id;
    }

    private void noteDistinct(Dataset rows) {
        if (rows.rows() < FEWEST_ROWS || rows.isSparse()) {
            return;
        }
        List<String> distinct = IdColumns.distinct(
                        rows, roles.numbers.stream().map(this::place).toList())
                .stream()
                .map(rows.columns()::get)
                .toList();
        if (!distinct.isEmpty()) {
            roles.note("trained on, though their whole numbers never repeat: " + Table.listed(distinct)
                    + " (if one is an id, name it under \"id\" or \"ignore\")");
        }
    }

    /**
     * The rows with only the numbers to train on, copied once at most.
     *
     * @param counter the column of numbers that is to stay on as text, or −1
     */
    private Dataset trimmed(Dataset rows, List<String> unwanted, int counter) {
        int[] kept = roles.numbers.stream().mapToInt(this::place).toArray();
        Map<String, Integer> spelled = counter < 0 ? Map.of() : Map.of(names.get(counter), place(counter));
        BlockFunction<Block> retexted = block -> {
            Map<String, String[]> texts = new HashMap<>(block.texts());
            unwanted.forEach(texts::remove);
            spelled.forEach((name, place) -> texts.put(
                    name,
                    IntStream.range(0, block.rows())
                            .mapToObj(r -> Long.toString((long) block.get(r, place)))
                            .toArray(String[]::new)));
            return block.withTexts(texts);
        };
        if (kept.length < rows.width()) {
            return rows.derived(
                    namesOf(roles.numbers), block -> retexted.apply(block).select(kept));
        }
        return unwanted.isEmpty() ? rows : rows.view(rows.columns(), retexted);
    }
}
