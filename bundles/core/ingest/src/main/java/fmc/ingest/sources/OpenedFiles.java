package fmc.ingest.sources;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Feed;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.compute.search.JitWarmUp;
import fmc.compute.stats.WeightsAndGaps;
import fmc.config.binding.HeldTable;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.JoinedSheet;
import fmc.formats.sparse.OpenEndedSheet;
import fmc.ingest.checks.FillValues;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A data set's files, prepared one by one and then joined.
 *
 * @param width the columns of the first file; the name of a row's file comes after them if there are several
 * @param shaping the transforms that changed what is read
 * @param parts each file's own sheet
 * @param onNote is told what the user should know, as the files are opened and read
 */
public record OpenedFiles(
        Sheet sheet,
        int width,
        DataOrigin origin,
        List<Transform> shaping,
        List<Sheet> parts,
        RowChecks checks,
        Consumer<String> onNote) {
    private static final int MOST_NOTES = 8;

    /** From here on, the data is large enough to need the vector loops. */
    private static final long MANY_VALUES = 700_000;

    public static OpenedFiles of(DataOrigin origin, List<Sheet> opened, RowChecks checks, Consumer<String> onNote) {
        List<Path> paths = origin.paths();
        List<Transform> transforms = origin.transforms();
        List<Sheet> sheets = new ArrayList<>(opened);
        TrainedColumns model = origin.model();
        if (model != null) {
            sheets.replaceAll(sheet ->
                    sheet instanceof OpenEndedSheet open ? open.withColumns(model.columns(), model.named()) : sheet);
        }
        List<Transform> shaping = new ArrayList<>();
        for (int t = 0; t < transforms.size(); t++) {
            Transform transform = transforms.get(t);
            boolean prepares = false;
            for (int f = 0; f < sheets.size(); f++) {
                Sheet before = sheets.get(f);
                try {
                    sheets.set(f, transform.prepare(before));
                } catch (InputException e) {
                    throw e.place().isEmpty() && !paths.isEmpty()
                            ? e.under(paths.get(f).toString())
                            : e;
                }
                prepares |= !sheets.get(f).equals(before);
            }
            if (prepares && shaping.size() < t) {
                throw new InputException("transforms." + t, "works on each file as it is read; put it first");
            }
            if (prepares) {
                shaping.add(transform);
            }
        }
        transforms.stream().filter(transform -> !transform.texts().isEmpty()).forEach(shaping::add);
        OpenedFiles all = new OpenedFiles(
                sheets.size() == 1 ? sheets.get(0) : new JoinedSheet(origin.files(), sheets),
                // The one sheet of a series has the column of files already.
                sheets.get(0).names().size() - (sheets.size() < origin.files().size() ? 1 : 0),
                origin,
                shaping,
                sheets,
                checks,
                onNote);
        sheets.stream()
                .flatMap(one -> one.notes().stream())
                .distinct()
                .limit(MOST_NOTES)
                .forEach(onNote);
        if (model != null) {
            all.seek(model);
        }
        return all;
    }

    public List<String> files() {
        return origin.files();
    }

    /** Where the first file keeps a model's columns of numbers. */
    public int[] numbersOf(TrainedColumns layout) {
        return layout.require(layout.numbers(), parts.get(0), width, place());
    }

    /** Has every other file searched for the model's markers. */
    private void seek(TrainedColumns layout) {
        int[] found = numbersOf(layout);
        for (int n = 0; n < found.length; n++) {
            TrainedColumns.Field field = layout.numbers().get(n);
            if (sheet instanceof JoinedSheet joined && !field.marker().isEmpty()) {
                joined.seek(found[n], field.marked());
            }
        }
    }

    /** The columns of measurements that only later files have. */
    public List<String> extras() {
        Set<String> known = new HashSet<>(sheet.names());
        List<String> extras = new ArrayList<>();
        for (Sheet part : parts.subList(1, parts.size())) {
            for (int c = 0; c < part.names().size() && part.named() && sheet.named(); c++) {
                String name = part.names().get(c);
                boolean moved = sheet.markers().containsValue(part.markers().getOrDefault(name, ""));
                if (!part.isText(c) && !part.isAuxiliary(c) && !moved && known.add(name)) {
                    extras.add(name);
                }
            }
        }
        return extras;
    }

    @Nullable
    public String fileColumn() {
        return files().size() > 1 ? sheet.names().get(width) : null;
    }

    public String place() {
        return files().isEmpty() ? "data" : files().get(0);
    }

    /** Reads numbers, and texts under the names given, along with the name of each row's file. */
    public Dataset read(List<String> columns, int[] numbers, Map<String, Integer> texts, int weight, Runner runner) {
        Map<String, Integer> wanted = new HashMap<>(texts);
        Stream.ofNullable(fileColumn()).forEach(name -> wanted.put(name, width));
        Feed feed = feed(numbers, wanted, weight);
        Store store = origin.sources().get(0) instanceof HeldTable
                ? runner.keep(feed)
                : runner.read(recipe(origin, numbers, wanted, weight).madeHereAs(feed));
        if (store.rows() == 0) {
            throw new InputException(place(), "has no rows; give at least one");
        }
        return checks.apply(denseIfGapped(new Dataset(columns, store)), this);
    }

    /** Only dense rows can leave out a missing value. */
    private Dataset denseIfGapped(Dataset rows) {
        if (!rows.isSparse() || !WeightsAndGaps.of(rows).gaps()) {
            return rows;
        }
        try {
            rows.store().sample().checkDense();
        } catch (InputException e) {
            throw new InputException(
                    place(),
                    "has missing values, which sparse rows cannot hold, and too many columns to be held with its zeros;"
                            + " fill them in, or leave out their rows");
        }
        onNote.accept("some values are missing, so the sparse rows are held with all their zeros");
        return rows.derived(rows.columns(), Block::toDense);
    }

    private static Recipe<Feed> recipe(DataOrigin origin, int[] numbers, Map<String, Integer> texts, int weight) {
        return () -> of(origin, origin.open(), RowChecks.NONE, note -> {}).feed(numbers, texts, weight);
    }

    private Feed feed(int[] numbers, Map<String, Integer> texts, int weight) {
        int[] distinct = texts.values().stream()
                .mapToInt(Integer::intValue)
                .distinct()
                .sorted()
                .toArray();
        List<String> names = sheet.names();
        double[] fills = origin.cleaning().missing().stream()
                .filter(Cells::isNumber)
                .mapToDouble(Double::parseDouble)
                .toArray();
        AtomicLong values = new AtomicLong();
        boolean sparse = sheet.isSparse() && fills.length == 0;
        return sheet.feed(numbers, distinct, weight).map(given -> {
            Block block = sparse
                    ? given.toSparse()
                    : InputException.under(fills.length == 0 ? "data" : "data.missing", given::toDense);
            if (values.addAndGet((long) block.rows() * (block.width() + 5)) > MANY_VALUES) {
                JitWarmUp.expect(block);
            }
            Map<String, String[]> renamed = new HashMap<>();
            texts.forEach((name, column) -> renamed.put(name, Table.text(block, names.get(column))));
            return (fills.length == 0 ? block : FillValues.blanked(block, fills)).withTexts(renamed);
        });
    }
}
