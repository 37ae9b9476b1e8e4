package fmc.data.csv;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.data.text.SomPak;
import fmc.data.text.TextFile;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import fmc.formats.layout.Footnotes;
import fmc.formats.layout.TableLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads a table of delimited text, such as CSV or TSV, gzipped or not. Settings left out are worked out from the first rows.")
public record Csv(
        @Param("The file") Path path,

        @Param(value = "The character between cells; a space stands for any run of blanks", otherwise = "null")
        @Nullable
        String delimiter,

        @Param(value = "The decimal mark, a point or a comma", otherwise = "null") @Nullable
        String decimal,

        @Param(value = TableLayout.HEADER, otherwise = "null") @Nullable
        Boolean header,

        @Param(value = TableLayout.HEADER_ROWS, otherwise = "null", min = 1) @Nullable
        Integer headerRows,

        @Param(value = "The lines to pass over before the table", otherwise = "0", min = 0)
        int skip,

        @Param(value = TextFile.ENCODING, otherwise = "\"UTF-8\"")
        String encoding)
        implements Source {
    public Csv {
        delimiter = "tab".equals(delimiter) || "\\t".equals(delimiter) ? "\t" : delimiter;
        if (delimiter != null && (delimiter.length() != 1 || ",;\t| :~^!&/".indexOf(delimiter.charAt(0)) < 0)) {
            throw new InputException("delimiter", "must be \"tab\", a space, or one of , ; | : ~ ^ ! & /");
        }
    }

    @Override
    public Sheet open(long seed) {
        return open(seed, Cleaning.DEFAULT);
    }

    @Override
    public Sheet open(long seed, Cleaning cleaning) {
        TextFile text = TextFile.of(path, encoding);
        FileHead head = text.utf8(in -> FileHead.read(in, text.file(), skip));
        byte between = delimiter == null ? head.delimiter() : (byte) delimiter.charAt(0);
        if (delimiter == null && header == null && skip == 0 && between == ' ' && SomPak.recognises(text)) {
            return new SomPak(path, encoding).open(seed);
        }
        FileHead.Sample sample = head.sample(between, TableLayout.SAMPLE);
        if (sample.fault() != null) {
            throw sample.fault();
        }
        FileTail tail = sample.whole() ? FileTail.of(sample) : FileTail.read(text, between);
        int footnote = Footnotes.start(tail.lines(), sample.lines());
        if (cleaning.keepsEmptyRows() && tail.lines().stream().skip(footnote).allMatch(line -> line.filled() == 0)) {
            footnote = tail.lines().size();
        }
        long limit = tail.offset(footnote);
        List<SampleRow> lines = sample.before(limit);
        TableLayout.Given given = new TableLayout.Given(header, headerRows, cleaning.missing());
        TableLayout layout = TableLayout.of(path.toString(), "line", lines, given, sample.whole());
        List<SampleRow> rows = lines.subList(layout.start(), lines.size());
        List<String> notes = new ArrayList<>(layout.notes());
        notes.addAll(Footnotes.notes(
                path.toString(), tail.lines().subList(footnote, tail.lines().size())));
        return new CsvSheet(
                text,
                layout.heading(),
                new Dialect(
                        between,
                        Notation.of(decimal, rows, between == ';', cleaning.missing()),
                        cleaning.totals(),
                        head.bytesOf(sample, layout.repeatable())),
                new CsvSheet.Extent(
                        sample.offsets().get(layout.start()), limit, rows.get(0).number()),
                notes);
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "csv",
            extensions = {"csv", "tsv", "tab", "txt", "data", "csv.gz", "tsv.gz", "tab.gz", "txt.gz", "data.gz"})
    public static final class Provider implements StageProvider {}
}
