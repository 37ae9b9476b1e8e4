package fmc.data.sparse;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Runner;
import fmc.api.data.SparseMatrix;
import fmc.api.source.Sheet;
import fmc.data.text.LineReader;
import fmc.data.text.TextFile;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.PartSheet;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import fmc.formats.sparse.MatrixSheet;
import fmc.formats.sparse.OpenEndedSheet;
import fmc.formats.sparse.SparseSheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An svmlight file's rows: a column for each index from a first to a last, then the label, and then the query if rows have one.
 * The file does not state its columns, so other files of the data, or a model, may add some.
 */
final class SvmLightSheet extends SparseSheet implements PartSheet, OpenEndedSheet {
    private static final String PREFIX = "x";
    private static final String QUERY = "qid";

    /**
     * What one pass over the file shows.
     *
     * @param given the first index, if the user says what it is
     * @param least the least index that is used, and {@code most} the greatest
     */
    private record Survey(TextFile text, @Nullable Integer given, int least, int most, boolean queries) {}

    private final Survey survey;
    private final int first;
    private final int last;
    private final List<String> notes;

    private SvmLightSheet(Survey survey, int first, int last, boolean named, List<String> notes) {
        super(survey.text.file().toString(), heading(survey, first, last, named), Notation.POINT);
        this.survey = survey;
        this.first = first;
        this.last = last;
        this.notes = notes;
    }

    private static SheetColumns heading(Survey survey, int first, int last, boolean named) {
        List<String> names = new ArrayList<>(IntStream.rangeClosed(first, last)
                .mapToObj(index -> PREFIX + index)
                .toList());
        List<ColumnRole> roles = new ArrayList<>(Collections.nCopies(names.size(), ColumnRole.NUMBER));
        names.add("label");
        roles.add(ColumnRole.LABEL);
        SheetColumns heading = new SheetColumns(names, named, roles);
        return survey.queries ? heading.and(QUERY, ColumnRole.AUXILIARY) : heading;
    }

    static Sheet open(TextFile text, @Nullable Integer given) {
        Survey survey = text.lines(lines -> survey(text, given, lines));
        int first = given != null ? given : Math.min(1, survey.least);
        return new SvmLightSheet(survey, first, Math.max(first, survey.most), true, List.of());
    }

    private static Survey survey(TextFile text, @Nullable Integer given, LineReader lines) throws IOException {
        int[] range = {Integer.MAX_VALUE, -1};
        boolean queries = false;
        long rows = 0;
        for (String line = lines.next('#'); line != null; line = lines.next('#'), rows++) {
            queries |= !walk(line, lines, (value, index) -> {
                        range[0] = Math.min(range[0], index);
                        range[1] = Math.max(range[1], index);
                    })
                    .query()
                    .isEmpty();
            if (given != null && range[0] < given) {
                throw lines.fault("uses the index 0; leave out \"firstIndex\", or set it to 0");
            }
        }
        Limits.checkSparse(text.file().toString(), rows, 1);
        return new Survey(text, given, range[0], range[1], queries);
    }

    private record Head(String label, String query) {}

    /** Gives each pair of a line to {@code pairs}: the scanner at its value, and its index. */
    private static Head walk(String line, LineReader lines, ObjIntConsumer<NumberScanner> pairs) {
        NumberScanner words = new NumberScanner(line, lines);
        boolean more = words.next();
        // A row with several labels has commas between them, and one with none starts with a pair.
        String label = words.isKey() ? "" : words.word();
        String query = "";
        for (more = label.isEmpty() ? more : words.next(); more; more = words.next()) {
            long index = words.index();
            boolean isQuery = index < 0 && words.word().equals(QUERY);
            if (!words.isKey() || (index < 0 && !isQuery) || !words.next() || words.isKey()) {
                throw lines.fault(
                        "after its label, a row is pairs such as 12:0.5; correct it at " + Cells.show(words.word()));
            } else if (index > Limits.SPARSE_COLUMNS) {
                throw lines.fault("has the index " + index + ", and the limit is " + Limits.SPARSE_COLUMNS
                        + "; number the columns without gaps, or hash them into fewer");
            } else if (isQuery) {
                query = words.word();
            } else {
                pairs.accept(words, (int) index);
            }
        }
        return new Head(label, query);
    }

    @Override
    protected void read(RequestedColumns wanted, Runner runner, Consumer<Block> runs) {
        survey.text.lines(lines -> {
            SparseMatrix.Builder block = new SparseMatrix.Builder(last - first + 1);
            List<Head> heads = new ArrayList<>();
            long done = 0;
            for (String line = lines.next('#'); line != null; ) {
                heads.add(walk(line, lines, (value, index) -> {
                    if (index >= first && index <= last) {
                        block.add(index - first, value.number());
                    }
                }));
                block.endRow();
                line = lines.next('#');
                if (line == null || heads.size() == Block.ROWS) {
                    runs.accept(Block.of(done, block.build(false)).withTexts(texts(heads)));
                    done += heads.size();
                    heads.clear();
                }
            }
            return done;
        });
    }

    private Map<String, String[]> texts(List<Head> heads) {
        String[] labels = heads.stream().map(Head::label).toArray(String[]::new);
        return survey.queries
                ? Map.of("label", labels, QUERY, heads.stream().map(Head::query).toArray(String[]::new))
                : Map.of("label", labels);
    }

    @Override
    public List<Sheet> completed(List<Sheet> parts) {
        List<SvmLightSheet> all = parts.stream().map(SvmLightSheet.class::cast).toList();
        int least = all.stream().mapToInt(part -> part.first).min().orElseThrow();
        int most = all.stream().mapToInt(part -> part.last).max().orElseThrow();
        return all.stream()
                .<Sheet>map(part -> new SvmLightSheet(part.survey, least, most, true, notes))
                .toList();
    }

    /** A model that was trained on such a file has its indices in its names. Any other takes the columns in order. */
    @Override
    public Sheet withColumns(List<String> columns, boolean named) {
        if (named
                && columns.stream()
                        .allMatch(Pattern.compile(PREFIX + "\\d{1,7}").asMatchPredicate())) {
            IntSummaryStatistics known = columns.stream()
                    .mapToInt(name -> Integer.parseInt(name.substring(PREFIX.length())))
                    .summaryStatistics();
            List<String> unseen = survey.least < known.getMin() || survey.most > known.getMax()
                    ? List.of(place() + " has indices outside the model's " + known.getMin() + " to " + known.getMax()
                            + ", whose values are left out")
                    : List.of();
            return new SvmLightSheet(survey, known.getMin(), known.getMax(), true, unseen);
        }
        if (survey.given == null && first > 0 && last < columns.size()) {
            throw new InputException(
                    place(),
                    "does not show whether the model's first column has the index 0 or 1; set data.firstIndex");
        }
        return new SvmLightSheet(survey, first, Math.max(last, first + columns.size() - 1), false, List.of());
    }

    @Override
    public boolean sharesUnit() {
        return true;
    }

    @Override
    public Map<String, List<Integer>> lists() {
        return Map.of(
                MatrixSheet.MATRIX,
                IntStream.rangeClosed(0, last - first).boxed().toList());
    }

    @Override
    public List<String> notes() {
        return notes;
    }
}
