package fmc.experiment.table;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.formats.Distinct;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a training table's rows, and settles the roles that only the values can show. */
final class Screening {
    /** With fewer rows, a column that rises may well be a measurement. */
    private static final int FEWEST_TO_COUNT = 10;

    private static final int MOST_GUESSED_CLASSES = 100;
    private static final int MOST_GUESSES = 8;

    private final Sheets sheets;
    private final List<String> names;
    private final Casting roles;
    private final Runner runner;

    /** Whether the experiment leaves the choice of a file's columns to us. */
    private final boolean free;

    /** Each column's place among the numbers that were read. They are all kept until every role is settled. */
    private final Map<Integer, Integer> places = new HashMap<>();

    Screening(Sheets sheets, Casting roles, boolean fromFile, Runner runner) {
        this.sheets = sheets;
        this.roles = roles;
        this.runner = runner;
        names = sheets.sheet().names();
        free = fromFile && !roles.listed;
    }

    Table table() {
        if (!roles.listed && roles.label < 0 && roles.spareTexts.isEmpty() && endsWithOddOneOut()) {
            tryLastAsLabel();
        }
        List<Integer> guesses = roles.id < 0 || roles.label < 0
                ? roles.spareTexts.stream().limit(MOST_GUESSES).toList()
                : List.of();
        boolean guessing = free && !sheets.sheet().sharesUnit();
        List<Integer> hinted = roles.numbers.stream()
                .filter(c -> guessing && Ids.isHinted(names.get(c)))
                .toList();
        int fallback = roles.id < 0 ? roles.rowNames : -1;
        Map<String, Integer> texts = new HashMap<>();
        Stream.of(roles.texts, guesses, hinted, List.of(roles.id, roles.label, fallback))
                .flatMap(Collection::stream)
                .filter(c -> c >= 0)
                .forEach(c -> texts.put(names.get(c), c));
        roles.numbers.forEach(column -> places.put(column, places.size()));
        Dataset rows = read(roles.numbers, texts, roles.weight);
        // Row names that are words were chosen by someone; numbers are what a program adds.
        if (fallback >= 0 && !Ids.isWhole(Table.text(rows.blocks().get(0), names.get(fallback))[0])) {
            roles.id = fallback;
        }
        guessFromText(rows, guesses);
        if (free) {
            dropEmpty(rows);
        }
        dropHinted(rows, hinted);
        int idBefore = roles.id;
        if (guessing && rows.rows() >= FEWEST_TO_COUNT) {
            dropCounters(rows);
            noteDistinct(rows);
        }
        int counter = roles.id == idBefore ? -1 : roles.id;
        roles.id = roles.id < 0 ? fallback : roles.id;
        texts.values().removeIf(c -> c == roles.id || c == roles.label || roles.texts.contains(c));
        return roles.table(trimmed(rows, List.copyOf(texts.keySet()), counter));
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

    /** As in pixel_0_0, …, pixel_7_7, digit. */
    private boolean endsWithOddOneOut() {
        List<String> stems = namesOf(roles.numbers).stream().map(Table::stem).toList();
        return stems.size() > Table.FEWEST_ALIKE
                && Set.copyOf(stems).size() == 2
                && stems.indexOf(stems.get(stems.size() - 1)) == stems.size() - 1;
    }

    private void tryLastAsLabel() {
        int last = roles.numbers.get(roles.numbers.size() - 1);
        Dataset cells = read(roles.numbers.subList(0, 1), Map.of(names.get(last), last), -1);
        Set<String> seen = words(cells, names.get(last));
        if (areClasses(seen, cells) && seen.stream().allMatch(cell -> cell.matches("-?\\d*(\\.0*)?"))) {
            roles.label = roles.numbers.remove(roles.numbers.size() - 1);
            roles.leaveOut(
                    last, "it holds a few whole numbers, after columns that are all named alike, so it is the label");
        }
    }

    private static Set<String> words(Dataset rows, String column) {
        return Distinct.of(rows, MOST_GUESSED_CLASSES, block -> Arrays.stream(Table.text(block, column)));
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

    private void dropEmpty(Dataset rows) {
        Extents extents = Extents.of(rows);
        List<Integer> empty =
                roles.numbers.stream().filter(c -> !extents.hasValue(place(c))).toList();
        if (!empty.isEmpty() && empty.size() < rows.width()) {
            roles.numbers.removeAll(new HashSet<>(empty));
            roles.note(roles.quoted(empty.get(0))
                    + (empty.size() > 1 ? " and " + (empty.size() - 1) + " more columns are" : " is")
                    + " not trained on: no row has a value there");
        }
    }

    private void dropHinted(Dataset rows, List<Integer> hinted) {
        for (int column : hinted) {
            if (roles.numbers.contains(column)
                    && roles.numbers.size() > 1
                    && Ids.areDistinct(rows, names.get(column))) {
                dropId(column, "it is named like an id, and its whole numbers never repeat");
            }
        }
    }

    private void dropCounters(Dataset rows) {
        int first = sheets.sheet().idColumn() == 0 ? 1 : 0;
        for (int n = roles.numbers.size() - 1; n >= 0 && roles.numbers.size() > 1; n--) {
            int column = roles.numbers.get(n);
            if (Counters.counts(rows, place(column), column == first, sheets.fileColumn())) {
                dropId(column, "its whole numbers never repeat, and run in order or without gaps");
            }
        }
    }

    private void dropId(int column, String why) {
        roles.numbers.remove(Integer.valueOf(column));
        roles.leaveOut(column, why + (roles.id < 0 ? ", so it is the id" : ""));
        roles.id = roles.id < 0 ? column : roles.id;
    }

    private void noteDistinct(Dataset rows) {
        List<String> distinct = Ids.distinct(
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
