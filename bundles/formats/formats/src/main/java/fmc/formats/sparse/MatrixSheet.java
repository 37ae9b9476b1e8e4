package fmc.formats.sparse;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.formats.cells.Notation;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A matrix, whose columns have one unit and are all measurements, and then any columns that describe its rows, none of which is a {@link ColumnRole#NUMBER}. */
public final class MatrixSheet extends SparseSheet {
    /** What stands for all the matrix's columns in a list of columns. */
    public static final String MATRIX = "X";

    /**
     * A column beside the matrix.
     *
     * @param cells reads a cell for every row
     */
    public record Annotation(String name, ColumnRole role, Supplier<String[]> cells) {}

    private final int width;
    private final boolean sparse;
    private final Feed matrix;
    private final List<Annotation> annotations;
    private final List<String> notes;

    /**
     * @param columns the matrix's own
     * @param matrix gives runs that know their first row
     */
    public MatrixSheet(
            String place,
            SheetColumns columns,
            boolean sparse,
            Feed matrix,
            List<Annotation> annotations,
            List<String> notes) {
        super(place, joined(columns, annotations), Notation.POINT);
        width = columns.width();
        this.sparse = sparse;
        this.matrix = matrix;
        this.annotations = annotations;
        this.notes = notes;
    }

    /** Sparse rows, with no names. */
    public MatrixSheet(String place, int width, Feed matrix) {
        this(place, SheetColumns.numbers(width), true, matrix, List.of(), List.of());
    }

    private static SheetColumns joined(SheetColumns columns, List<Annotation> annotations) {
        return annotations.isEmpty()
                ? columns
                : new SheetColumns(
                        Stream.concat(
                                        columns.names().stream(),
                                        annotations.stream().map(Annotation::name))
                                .toList(),
                        columns.named(),
                        Stream.concat(
                                        columns.roles().stream(),
                                        annotations.stream().map(Annotation::role))
                                .toList());
    }

    @Override
    protected void read(RequestedColumns wanted, Runner runner, Consumer<Block> runs) {
        Map<String, String[]> whole = new LinkedHashMap<>();
        for (int c = width; c < heading.width(); c++) {
            if (wanted.wantsText(c) || wanted.wantsNumber(c)) {
                whole.put(names().get(c), annotations.get(c - width).cells().get());
            }
        }
        matrix.read(runner, run -> {
            Map<String, String[]> texts = new LinkedHashMap<>();
            int first = Math.toIntExact(run.first());
            whole.forEach((name, cells) -> texts.put(name, Arrays.copyOfRange(cells, first, first + run.rows())));
            runs.accept(run.withTexts(texts));
        });
    }

    @Override
    public boolean isSparse() {
        return sparse;
    }

    @Override
    public boolean sharesUnit() {
        return true;
    }

    @Override
    public Map<String, List<Integer>> lists() {
        return Map.of(MATRIX, IntStream.range(0, width).boxed().toList());
    }

    @Override
    public List<String> notes() {
        return notes;
    }
}
