package fmc.xlsx;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.cells.SampleRow;
import fmc.formats.files.DataFile;
import fmc.formats.layout.TableLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A workbook's rows as lines of text. Cells that are stored as text count as quoted. */
final class Workbook {
    private final DataFile file;
    private final WorkbookParts parts;
    private final Map<String, Tab> tabs = new LinkedHashMap<>();
    private final CellValues values;
    private boolean from1904;

    /** Whether it asks to be calculated when it is opened. Programs that cannot calculate do, and save 0 meanwhile. */
    private boolean stale;

    private record Tab(String path, boolean visible) {}

    Workbook(DataFile file) {
        this.file = file;
        parts = new WorkbookParts(file);
        String path = WorkbookParts.Link.path(parts.links(""), "officeDocument").orElseThrow(parts::damaged);
        List<WorkbookParts.Link> links = parts.links(path);
        parts.load(path, xml -> {
            from1904 |= xml.is("workbookPr") && xml.flag("date1904");
            stale |= xml.is("calcPr") && xml.flag("fullCalcOnLoad");
            if (xml.is("sheet")) {
                String sheet = links.stream()
                        .filter(link -> link.id().equals(xml.attribute("id")))
                        .map(WorkbookParts.Link::path)
                        .findFirst()
                        .orElse("");
                tabs.put(
                        xml.attribute("name"),
                        new Tab(sheet, xml.attribute("state").matches("|visible")));
            }
        });
        values = new CellValues(parts, links, from1904);
    }

    /** The first rows of the named sheet, or of every visible one. */
    Map<String, List<SampleRow>> samples(@Nullable String wanted, int skip) {
        Map<String, List<SampleRow>> samples = new LinkedHashMap<>();
        tabs.forEach((name, tab) -> {
            if (wanted == null ? tab.visible : name.equals(wanted)) {
                samples.put(name, sample(tab, skip));
            }
        });
        if (samples.isEmpty()) {
            throw file.fault("has no " + (wanted == null ? "visible sheet" : "sheet " + Cells.show(wanted))
                    + "; set \"sheet\" to one of " + tabs.keySet());
        }
        return samples;
    }

    private List<SampleRow> sample(Tab tab, int skip) {
        List<SampleRow> sample = new ArrayList<>();
        parts.stream(tab.path, xml -> {
            SheetRows rows = new SheetRows(xml, values, skip);
            for (SampleRow line = rows.next();
                    line != null;
                    line = sample.size() < TableLayout.SAMPLE ? rows.next() : null) {
                sample.add(line);
            }
        });
        return sample;
    }

    /** Gives a sheet's rows to the sink, and refuses formulas that were never calculated. */
    void scan(String name, long skip, Consumer<SampleRow> sink) {
        parts.stream(Objects.requireNonNull(tabs.get(name)).path, xml -> {
            SheetRows rows = new SheetRows(xml, values, skip);
            for (SampleRow line = rows.next(); line != null && rows.valueless().isEmpty(); line = rows.next()) {
                sink.accept(line);
            }
            Optional<String> unsaved = rows.valueless().or(() -> rows.zeroed().filter(cell -> stale));
            if (unsaved.isPresent()) {
                throw new InputException(
                        file + ", sheet " + Cells.show(name) + ", cell " + unsaved.get(),
                        "has a formula with no saved value, as it was never calculated; open the workbook in a"
                                + " spreadsheet, recalculate it and save it");
            }
        });
    }
}
