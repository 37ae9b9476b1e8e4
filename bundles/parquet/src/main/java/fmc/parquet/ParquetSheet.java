package fmc.parquet;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.formats.CellException;
import fmc.formats.HeadedSheet;
import fmc.formats.Heading;
import fmc.formats.Layout;
import fmc.formats.Limits;
import fmc.formats.Role;
import fmc.formats.Rows;
import fmc.formats.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Reads the columns that are asked for, a row group to a thread. */
final class ParquetSheet extends HeadedSheet {
    private static final String PANDAS_INDEX = "__index_level_0__";

    private final RowGroups groups;
    private final List<Span> spans;
    private final long[] firstRows;

    /** The sheet's columns that a field fills. */
    private record Span(Field field, int first, int width) {
        boolean holds(int column) {
            return column >= first && column < first + width;
        }
    }

    private ParquetSheet(RowGroups groups, Heading heading, List<Span> spans, long[] firstRows) {
        super(groups.file.toString(), heading);
        this.groups = groups;
        this.spans = spans;
        this.firstRows = firstRows;
    }

    static ParquetSheet of(RowGroups groups) {
        long[] firstRows = new long[groups.count() + 1];
        for (int g = 0; g < groups.count(); g++) {
            firstRows[g + 1] = firstRows[g] + groups.rows(g);
        }
        long rows = firstRows[groups.count()];
        Limits.check(groups.file.toString(), rows, groups.schema().getColumns().size(), 0);
        int filled = IntStream.range(0, groups.count())
                .filter(g -> groups.rows(g) > 0)
                .findFirst()
                .orElseThrow();
        List<Span> spans = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<Role> roles = new ArrayList<>();
        for (ColumnDescriptor column : groups.schema().getColumns()) {
            Field field = new Field(column);
            boolean spread = field.list && field.numeric;
            int width = spread ? groups.read(filled, List.of(column), readers -> field.length(readers.get(0))) : 1;
            Limits.check(groups.file.toString(), rows, names.size() + width, 0);
            spans.add(new Span(field, names.size(), width));
            for (int i = 0; i < width; i++) {
                names.add(spread ? field.name() + "." + i : field.name());
                roles.add(field.name().equals(PANDAS_INDEX) ? Role.ID : field.numeric ? Role.NUMBER : Role.TEXT);
            }
        }
        Limits.checkInflation(groups.file.toString(), groups.file.size(), rows * names.size());
        for (Span span : spans) {
            if (roles.get(span.first) == Role.TEXT
                    && span.field.holdsStrings()
                    && Layout.holdsNumbers(groups.read(
                            filled, List.of(span.field.column), readers -> span.field.sample(readers.get(0))))) {
                roles.set(span.first, Role.NUMBER);
            }
        }
        return new ParquetSheet(groups, new Heading(names, true, roles), spans, firstRows);
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        Selection selection = new Selection(heading, numbers, texts, weight);
        List<Span> wanted = spans.stream()
                .filter(span -> IntStream.range(span.first, span.first + span.width)
                        .anyMatch(c -> selection.wantsNumber(c) || selection.wantsText(c)))
                .toList();
        boolean narrow = wanted.stream()
                .allMatch(span -> span.field.type == PrimitiveTypeName.FLOAT
                        || Arrays.stream(numbers).noneMatch(span::holds));
        List<ColumnDescriptor> columns =
                wanted.stream().map(span -> span.field.column).toList();
        return new Stretch(
                g -> groups.rows(g) == 0
                        ? List.of()
                        : groups.read(g, columns, readers -> runs(g, wanted, readers, selection, narrow)),
                0,
                groups.count());
    }

    /** The row groups from one index up to another. */
    private final class Stretch implements Feed {
        private final IntFunction<List<Block>> group;
        private final int from;
        private final int to;

        Stretch(IntFunction<List<Block>> group, int from, int to) {
            this.group = group;
            this.from = from;
            this.to = to;
        }

        @Override
        public void read(Runner runner, Consumer<Block> out) {
            runner.<List<Block>>inOrder(to - from, g -> group.apply(from + g), runs -> runs.forEach(out));
        }

        /** A value counts as four bytes. */
        @Override
        public List<Feed> split(long bytes) {
            long rows = bytes / Float.BYTES / heading.width();
            List<Feed> pieces = new ArrayList<>();
            for (int start = from, end = from + 1; end <= to; end++) {
                if (end == to || firstRows[end + 1] - firstRows[start] > rows) {
                    pieces.add(new Stretch(group, start, end));
                    start = end;
                }
            }
            return pieces;
        }
    }

    private List<Block> runs(
            int group, List<Span> wanted, List<ColumnReader> readers, Selection selection, boolean narrow) {
        List<Block> runs = new ArrayList<>();
        Rows rows = new Rows(selection, 1);
        for (long row = firstRows[group] + 1; row <= firstRows[group + 1]; row++) {
            try {
                for (int f = 0; f < wanted.size(); f++) {
                    Span span = wanted.get(f);
                    span.field.read(readers.get(f), span.first, span.width, selection, rows);
                }
                rows.add();
            } catch (CellException e) {
                throw e.at(place() + ", row " + row, heading);
            }
            if (row % Block.ROWS == 0 || row == firstRows[group + 1]) {
                runs.add(narrow ? rows.takeFloats(0) : rows.take(0));
            }
        }
        return runs;
    }
}
