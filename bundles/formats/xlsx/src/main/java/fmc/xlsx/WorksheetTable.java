package fmc.xlsx;

import fmc.api.InputException;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import fmc.formats.layout.Footnotes;
import fmc.formats.layout.TableLayout;
import fmc.formats.layout.TotalLabels;
import fmc.formats.sheet.RecordSheet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table on one worksheet, without the margins, titles and footnotes around it. */
final class WorksheetTable extends RecordSheet {
    private final Workbook workbook;
    private final Area area;
    private final Cleaning.Totals totals;
    private final List<String> notes;
    private final TableLayout layout;

    /**
     * Where the table lies.
     *
     * @param margin the empty columns to its left
     * @param sample its first rows of data, with their margin
     */
    private record Area(String sheet, int margin, List<SampleRow> sample) {}

    private WorksheetTable(
            Workbook workbook, String place, Area area, TableLayout layout, Notation notation, Cleaning.Totals totals) {
        super(place, "row", layout.heading(), notation);
        this.workbook = workbook;
        this.area = area;
        this.totals = totals;
        this.layout = layout;
        notes = new ArrayList<>(layout.notes());
    }

    /** Works the layout out from a worksheet's first lines. */
    static Sheet open(
            Workbook workbook,
            String sheet,
            String place,
            List<SampleRow> lines,
            TableLayout.Given given,
            @Nullable String decimal,
            Cleaning.Totals totals) {
        boolean whole = lines.size() < TableLayout.SAMPLE;
        List<SampleRow> sample = lines.subList(0, whole ? footnotes(lines, lines) : lines.size());
        int margin = sample.stream()
                .mapToInt(line ->
                        (int) line.cells().stream().takeWhile(String::isEmpty).count())
                .min()
                .orElse(0);
        List<SampleRow> table = cut(sample, margin, extent(sample));
        TableLayout layout = TableLayout.of(place, "row", table, given, whole);
        List<SampleRow> texts = table.stream()
                .skip(layout.start())
                .map(WorksheetTable::textOnly)
                .toList();
        Area area = new Area(sheet, margin, sample.subList(layout.start(), sample.size()));
        WorksheetTable opened = new WorksheetTable(
                workbook, place, area, layout, Notation.of(decimal, texts, false, given.missing()), totals);
        opened.notes.addAll(Footnotes.notes(place, lines.subList(sample.size(), lines.size())));
        return opened;
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    /** The last lines are held back until it is known whether they are footnotes. */
    @Override
    protected void scan(Sink sink) {
        Deque<SampleRow> held = new ArrayDeque<>();
        workbook.scan(area.sheet(), area.sample().get(0).number() - 1, line -> {
            held.add(line);
            if (held.size() > Footnotes.MOST_LINES + 2) {
                hand(held.remove(), sink);
            }
        });
        List<SampleRow> last = List.copyOf(held);
        last = last.subList(0, footnotes(last, area.sample()));
        last.forEach(line -> hand(line, sink));
        SampleRow bottom = last.get(last.size() - 1);
        if (totals == Cleaning.Totals.REFUSE && TotalLabels.isTotal(bottom.cell(area.margin()))) {
            throw TotalLabels.refusal(place() + ", row " + bottom.number());
        }
    }

    private void hand(SampleRow line, Sink sink) {
        SampleRow row = cut(line, area.margin(), Math.max(line.extent(), area.margin() + heading.width()));
        if (line.filled() > row.filled()) {
            throw new InputException(
                    place() + ", row " + line.number(), "has a cell to the left of the table; move or delete it");
        }
        if (!layout.repeatsHeader(row) && (totals != Cleaning.Totals.DROP || !TotalLabels.isTotal(row.cell(0)))) {
            sink.row(row.number(), row.cells(), column -> !row.quoted().get(column));
        }
    }

    /** Where the footnotes start. A worksheet's rows have no length of their own, so all get the same. */
    private static int footnotes(List<SampleRow> last, List<SampleRow> sample) {
        int width = Math.max(extent(last), extent(sample));
        return Footnotes.start(cut(last, 0, width), cut(sample, 0, width));
    }

    private static int extent(List<SampleRow> lines) {
        return lines.stream().mapToInt(SampleRow::extent).max().orElse(0);
    }

    private static List<SampleRow> cut(List<SampleRow> lines, int from, int to) {
        return lines.stream().map(line -> cut(line, from, to)).toList();
    }

    private static SampleRow cut(SampleRow line, int from, int to) {
        return new SampleRow(
                line.number(),
                IntStream.range(from, to).mapToObj(line::cell).toList(),
                line.quoted().get(from, to));
    }

    /** Numbers that are stored as such say nothing about how those in text are written. */
    private static SampleRow textOnly(SampleRow line) {
        List<String> cells = IntStream.range(0, line.cells().size())
                .mapToObj(c -> line.quoted().get(c) ? line.cell(c) : "")
                .toList();
        return new SampleRow(line.number(), cells, line.quoted());
    }
}
