package fmc.model.tables;

import fmc.api.data.Runner;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import fmc.formats.sheet.ColumnNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What the tables share: distinct names for their columns, and making batches side by side. */
public final class Batches {
    /** About the most cells in a batch, so that every thread can hold one with its text. */
    private static final int CELLS = 1 << 15;

    private Batches() {}

    /** Makes the batch of the rows from one up to another. */
    public interface Slicer {
        RowBatch between(int from, int to);
    }

    /** The same columns, with a later one renamed wherever two share a name. */
    public static List<OutputColumn> distinct(List<OutputColumn> columns) {
        List<String> names =
                ColumnNames.distinct(columns.stream().map(OutputColumn::name).toList());
        return IntStream.range(0, names.size())
                .mapToObj(c -> new OutputColumn(
                        names.get(c), columns.get(c).type(), columns.get(c).max()))
                .toList();
    }

    /** Splits so many rows into batches, applies a function to those side by side, and hands the results over in order. */
    public static <T> void inSlices(
            Runner runner,
            int count,
            int width,
            Slicer rows,
            OutputTable.BatchFunction<T> function,
            OutputTable.Sink<T> sink)
            throws IOException {
        int step = Math.max(1, CELLS / width);
        drain(
                results -> runner.inOrder(
                        (count + step - 1) / step,
                        i -> function.apply(rows.between(i * step, Math.min(count, (i + 1) * step))),
                        results),
                sink);
    }

    /** Gives a sink the results of some work that cannot throw an {@link IOException} itself. */
    public static <T> void drain(Consumer<Consumer<T>> work, OutputTable.Sink<T> sink) throws IOException {
        IOException[] failure = new IOException[1];
        try {
            work.accept(result -> {
                try {
                    sink.accept(result);
                } catch (IOException e) {
                    failure[0] = e;
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            if (failure[0] == null) {
                throw e;
            }
            throw failure[0];
        }
    }
}
