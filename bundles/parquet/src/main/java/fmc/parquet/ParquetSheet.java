package fmc.parquet;

import fmc.api.data.Feed;
import fmc.formats.HeadedSheet;
import fmc.formats.Heading;
import fmc.formats.Layout;
import fmc.formats.Limits;
import fmc.formats.Role;
import fmc.formats.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;

/** Reads the columns that are asked for. */
final class ParquetSheet extends HeadedSheet {
    private static final String PANDAS_INDEX = "__index_level_0__";

    private final RowGroups groups;
    private final List<Span> spans;

    private ParquetSheet(RowGroups groups, Heading heading, List<Span> spans) {
        super(groups.file.toString(), heading);
        this.groups = groups;
        this.spans = spans;
    }

    static ParquetSheet of(RowGroups groups) {
        long rows = groups.firstRow(groups.count());
        Limits.check(groups.file.toString(), rows, groups.schema().getColumns().size());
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
            int width = spread ? groups.read(filled, column, field::length) : 1;
            Limits.check(groups.file.toString(), rows, names.size() + width);
            spans.add(new Span(field, names.size(), width));
            for (int i = 0; i < width; i++) {
                names.add(spread ? field.name() + "." + i : field.name());
                roles.add(field.name().equals(PANDAS_INDEX) ? Role.ID : field.numeric ? Role.NUMBER : Role.TEXT);
            }
        }
        Limits.checkInflation(groups.file.toString(), groups.file.size(), rows * names.size());
        for (Span span : spans) {
            if (roles.get(span.first()) == Role.TEXT
                    && span.field().holdsStrings()
                    && Layout.holdsNumbers(groups.read(filled, span.field().column, span.field()::sample))) {
                roles.set(span.first(), Role.NUMBER);
            }
        }
        return new ParquetSheet(groups, new Heading(names, true, roles), spans);
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        return feed(
                new Selection(heading, numbers, texts, weight),
                Runtime.getRuntime().maxMemory());
    }

    /** As if the heap had so many bytes. */
    Feed feed(Selection selection, long heap) {
        List<Span> wanted = spans.stream()
                .filter(span -> span.columns().anyMatch(c -> selection.wantsNumber(c) || selection.wantsText(c)))
                .toList();
        return new GroupFeed(groups, wanted, selection, heap, 0, groups.count());
    }
}
