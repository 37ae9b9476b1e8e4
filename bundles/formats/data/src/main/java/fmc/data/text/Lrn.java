package fmc.data.text;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.RecordSheet;
import fmc.formats.sheet.SheetColumns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads an ESOM .lrn file. Its key is the id, its class the label, and columns of type 0 are not trained on.")
public record Lrn(
        @Param("The file") Path path,

        @Param(value = TextFile.ENCODING, otherwise = "\"UTF-8\"")
        String encoding) implements Source {
    private record Header(long rows, SheetColumns heading) {}

    @Override
    public Sheet open(long seed) {
        TextFile text = TextFile.of(path, encoding);
        SheetColumns heading = text.lines(Lrn::header).heading;
        return new RecordSheet(path.toString(), "line", heading, Notation.POINT) {
            @Override
            protected void scan(Sink sink) {
                text.lines(lines -> {
                    long promised = header(lines).rows;
                    long rows = 0;
                    for (String line = lines.next('#'); line != null; line = lines.next('#')) {
                        sink.row(lines.number(), cells(line, heading.width()));
                        rows++;
                    }
                    if (rows != promised) {
                        throw text.file()
                                .fault("has " + rows + " rows, but its header says " + promised
                                        + "; copy it again if it is cut short, or else correct the header");
                    }
                    return lines;
                });
            }
        };
    }

    /** The column count is not used, since writers disagree on whether it includes the key. */
    private static Header header(LineReader lines) throws IOException {
        String rows = headerLine(lines);
        if (!rows.matches("\\d{1,18}")) {
            throw lines.fault("should give the number of rows, as in \"% 150\"; correct it");
        }
        Limits.check(lines.place(), Math.max(1, Long.parseLong(rows)), 1);
        headerLine(lines);
        List<ColumnRole> roles = new ArrayList<>();
        for (String type : LineReader.words(headerLine(lines))) {
            roles.add(
                    switch (type) {
                        case "0" -> ColumnRole.AUXILIARY;
                        case "1" -> ColumnRole.NUMBER;
                        case "3" -> ColumnRole.LABEL;
                        case "9" -> ColumnRole.ID;
                        default ->
                            throw lines.fault("has the column type " + Cells.show(type)
                                    + "; use 9 for the key, 1 for data, 3 for a class or 0 to ignore");
                    });
        }
        Limits.check(lines.place(), 1, roles.size());
        List<String> names = cells(headerLine(lines), roles.size());
        if (names.size() != roles.size()) {
            throw lines.fault("has " + names.size() + " names for " + roles.size()
                    + " column types; give one each, between tabs");
        }
        if (Long.parseLong(rows) == 0) {
            throw lines.next('#') == null
                    ? Limits.empty(lines.place())
                    : lines.fault("has a row, but its header says that there are none; correct the header");
        }
        return new Header(
                Long.parseLong(rows),
                new SheetColumns(names.stream().map(lines::name).toList(), true, roles));
    }

    private static String headerLine(LineReader lines) throws IOException {
        String line = lines.next('#');
        if (line == null || !line.startsWith("%")) {
            throw lines.fault(
                    "a .lrn file starts with four lines that begin with %: rows, columns, types and names; add them");
        }
        return Cells.trim(line.substring(1));
    }

    /** Tabs part the cells, which may then hold spaces; some writers use spaces instead. */
    private static List<String> cells(String line, int width) {
        String[] tabbed = line.split("\t", -1);
        return tabbed.length == width ? Arrays.stream(tabbed).map(Cells::trim).toList() : LineReader.words(line);
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "lrn",
            extensions = {"lrn", "lrn.gz"})
    public static final class Provider implements StageProvider {}
}
