package fmc.data;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.data.csv.Csv;
import fmc.local.LocalRunner;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A whole sheet, read as an experiment would by default. */
public record ReadTable(Sheet sheet, Dataset data) {
    public static final double NA = Double.NaN;
    public static final Runner THREADS = new LocalRunner(3);

    public static ReadTable of(Source source) {
        return of(source.open(1));
    }

    public static ReadTable of(Sheet sheet) {
        int width = sheet.names().size();
        int[] numbers = IntStream.range(0, width)
                .filter(c -> !sheet.isText(c) && !sheet.isAuxiliary(c))
                .toArray();
        int[] texts = IntStream.range(0, width).filter(sheet::isText).toArray();
        List<String> names = Arrays.stream(numbers).mapToObj(sheet.names()::get).toList();
        return new ReadTable(sheet, new Dataset(names, THREADS.keep(sheet.feed(numbers, texts, sheet.weightColumn()))));
    }

    public static List<Block> read(Feed feed, Runner runner) {
        return new Dataset(List.of(), runner.keep(feed)).blocks();
    }

    public static Csv csv(Path file) {
        return new Csv(file, null, null, null, null, 0, "UTF-8");
    }

    public List<String> columns() {
        return data.columns();
    }

    /** Every number, row by row. */
    public double[] values() {
        return data.blocks().stream()
                .flatMapToDouble(block ->
                        IntStream.range(0, block.rows()).mapToObj(block::row).flatMapToDouble(Arrays::stream))
                .toArray();
    }

    public double[] weights() {
        return IntStream.range(0, (int) data.rows()).mapToDouble(data::weight).toArray();
    }

    public List<String> text(String column) {
        return data.blocks().stream()
                .flatMap(block -> Arrays.stream(block.texts().get(column)))
                .toList();
    }
}
