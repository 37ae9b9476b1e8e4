package fmc.data.sparse;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Feed;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.data.text.LineReader;
import fmc.data.text.TextFile;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import fmc.formats.sparse.MatrixSheet;
import fmc.formats.sparse.ScatteredEntries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads a Matrix Market file. The rows stay sparse. If 10x Genomics' lists of barcodes and features lie beside it, each cell is a row, with the genes' names.")
public record MatrixMarket(
        @Param("The file") Path path,

        @Param(
                value = "Whether the file's columns are the rows to train on; left out, only for 10x Genomics' files",
                otherwise = "null")
        @Nullable
        Boolean transpose,

        @Param(value = TextFile.ENCODING, otherwise = "\"UTF-8\"")
        String encoding)
        implements Source {
    private static final Pattern TEN_X = Pattern.compile("(.*)matrix\\.mtx(\\.gz)?");

    @Override
    public Sheet open(long seed) {
        TextFile text = TextFile.of(path, encoding);
        MarketHeader header = text.lines(MarketHeader::read);
        List<List<String>> barcodes = Boolean.FALSE.equals(transpose) ? List.of() : beside("barcodes");
        List<List<String>> features = barcodes.isEmpty() ? List.of() : beside("features", "genes");
        boolean cells = !features.isEmpty();
        if (cells && (barcodes.size() != header.columns() || features.size() != header.rows())) {
            throw text.file()
                    .fault("has " + header.rows() + " rows and " + header.columns()
                            + " columns, but the lists beside it have "
                            + features.size() + " features and " + barcodes.size()
                            + " barcodes; use the lists that belong to it, or set \"transpose\" to false");
        }
        boolean turned = cells || Boolean.TRUE.equals(transpose);
        long rows = turned ? header.columns() : header.rows();
        long width = turned ? header.rows() : header.columns();
        Limits.checkSparse(path.toString(), rows, width);
        // An entry takes at least two bytes, so a false count cannot ask for many passes.
        long count = Math.min(header.count(), text.file().size() * (text.file().isPacked() ? 2 : 1));
        Feed matrix = new ScatteredEntries(
                        path.toString(), rows, (int) width, header.mirror() == 0 ? count : 2 * count, false)
                .feed(sink -> text.lines(lines -> MarketHeader.read(lines)
                        .scan(lines, turned ? (row, column, value) -> sink.add(column, row, value) : sink)));
        if (!cells) {
            return new MatrixSheet(
                    path.toString(),
                    SheetColumns.numbers((int) width),
                    header.coordinate(),
                    matrix,
                    List.of(),
                    List.of());
        }
        // A feature's line has its id, and then its symbol.
        List<String> genes = features.stream()
                .map(line -> line.get(Math.min(1, line.size() - 1)))
                .toList();
        String[] ids = barcodes.stream().map(line -> line.get(0)).toArray(String[]::new);
        return new MatrixSheet(
                path.toString(),
                SheetColumns.numbers(genes),
                header.coordinate(),
                matrix,
                List.of(new MatrixSheet.Annotation("barcode", ColumnRole.ID, () -> ids)),
                List.of("each column of " + path.getFileName()
                        + " is a cell, as the lists beside it show, and so is a row here"));
    }

    /** The cells of the lines of a list that 10x Genomics puts beside its matrix, or none. */
    private List<List<String>> beside(String... stems) {
        Matcher name = TEN_X.matcher(String.valueOf(path.getFileName()));
        return Stream.of(stems)
                .filter(stem -> name.matches())
                .flatMap(stem ->
                        Stream.of(".tsv.gz", ".tsv").map(end -> path.resolveSibling(name.group(1) + stem + end)))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(list -> TextFile.of(list, encoding).lines(MatrixMarket::cells))
                .orElse(List.of());
    }

    private static List<List<String>> cells(LineReader lines) throws IOException {
        List<List<String>> all = new ArrayList<>();
        for (String line = lines.next(); line != null; line = lines.next()) {
            all.add(Stream.of(line.split("\t", -1)).limit(2).map(lines::name).toList());
        }
        return all;
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "matrix-market",
            extensions = {"mtx", "mtx.gz"})
    public static final class Provider implements StageProvider {}
}
